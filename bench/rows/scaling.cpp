// The row scaling: whether each thing costs the same when there are ten times as many.
#include <array>

#include "harness.hpp"
#include "ploy_scaling.h"

namespace {

using namespace bench;

struct Measured {
    std::array<double, BENCH_COSTS> costs{};
    bool correct = true;
};

// Keeps the least of each cost.
void measure_again(Measured &least, const bench_scene &scene, uint32_t size) {
    std::array<double, BENCH_COSTS> costs{};
    least.correct &= scene.measure(&scene, size, costs.data());
    for (std::size_t i = 0; i < costs.size(); i++)
        if (least.costs[i] == 0 || costs[i] < least.costs[i]) least.costs[i] = costs[i];
}

Report scaling(const Options &options) {
    std::vector<std::array<Measured, 2>> scenes;
    for (const bench_scene *scene = bench_scenes(); scene->name; scene++) {
        const uint32_t size = options.quick ? scene->usual_size / 1000 + 2 : scene->usual_size;
        auto &[usual, tenfold] = scenes.emplace_back();
        for (int block = 0; block < (options.quick ? 1 : blocks); block++) {
            measure_again(usual, *scene, size);
            measure_again(tenfold, *scene, size * 10);
        }
    }

    Report report;
    const char *const units[BENCH_COSTS] = {"ns each to load the script and play", "ns each to save and load",
                                            "ns each to reload", "bytes each at the peak"};
    for (std::size_t cost = 0; cost < BENCH_COSTS; cost++) {
        const double scale = cost == BENCH_PEAK_BYTES ? 1 : 1e9;
        for (std::size_t i = 0; i < scenes.size(); i++) {
            const auto &[usual, tenfold] = scenes[i];
            if (cost == BENCH_RELOAD && !bench_scenes()[i].script) continue;
            report.cases.push_back(
                {bench_scenes()[i].name,
                 units[cost],
                 {{"usual", Role::peer, usual.costs[cost] * scale, 0, usual.correct},
                  {"tenfold", Role::ploy, tenfold.costs[cost] * scale, 0, tenfold.correct}}});
        }
    }

    const uint32_t ticks = options.quick ? 1000 : 1000000;
    const double early = bench_bytes_after(ticks / 100), late = bench_bytes_after(ticks);
    report.cases.push_back(
        {"births and deaths",
         "bytes after so many ticks",
         {{"10,000", Role::peer, early, 0, early > 0}, {"1,000,000", Role::ploy, late, 0, late > 0}}});
    return report;
}

const Registration
    row({.name = "scaling",
         .about = "the cost of each agent, listener, holder, frame or tile, among ten times as many",
         .run = scaling});

} // namespace
