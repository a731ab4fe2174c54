// The row compile: whether the time to load a script is proportional to its length.
#include <algorithm>
#include <memory>
#include <stdexcept>

#include "compile_shapes.hpp"
#include "lineup.hpp"
#include "ploy_load.h"

namespace {

using namespace bench;

// The longest chain of strategies is far deeper than a world allows by default.
constexpr uint32_t max_depth = 65535, max_task_bytes = 64 << 20;

using World = std::unique_ptr<ploy_world, decltype(&ploy_world_free)>;

World empty_world() {
    const ploy_world_def def{.size = sizeof def, .log = ploy_log_to_file, .max_depth = max_depth};
    ploy_error error;
    World world(ploy_world_create(&def, &error), ploy_world_free);
    if (!world) throw std::runtime_error(error.message);
    return world;
}

// Loads one script into several worlds. Making and freeing those is not timed.
class Loader {
public:
    Loader(Generated generated, uint32_t loads) : script(std::move(generated)), worlds_wanted(loads) {}

    double lines_per_block() const {
        return static_cast<double>(std::count(script.text.begin(), script.text.end(), '\n')) * worlds_wanted;
    }

    void prepare() {
        worlds.clear();
        while (worlds.size() < worlds_wanted) worlds.push_back(empty_world());
    }

    void load() {
        const ploy_source source{"generated.ploy", script.text.data(), script.text.size()};
        const ploy_script_def def{
            .size = sizeof def, .source_count = 1, .sources = &source, .max_task_bytes = max_task_bytes};
        for (const World &world : worlds)
            if (ploy_script_load(world.get(), &def))
                throw std::runtime_error(ploy_last_error(world.get())->message);
    }

    // Runs the last program, and gives how far it is from its total.
    uint32_t miss() {
        ploy_world *world = worlds.back().get();
        for (uint32_t tick = 0; tick < script.ticks; tick++) ploy_world_tick(world, 1.0 / 60);
        uint32_t total = 0;
        for (ploy_span span{}; ploy_span_next(world, nullptr, &span);)
            for (std::size_t i = 0; i < span.count; i++) total += bench_field(world, span.agents[i], "sum");
        return total - script.total;
    }

private:
    Generated script;
    uint32_t worlds_wanted;
    std::vector<World> worlds;
};

// A block loads as many lines at each length, so the short scripts are loaded many times.
Case race_lengths(const Shape &shape, uint32_t shortest) {
    const std::pair<uint32_t, Role> lengths[] = {
        {shortest, Role::peer}, {shortest * 10, Role::ploy}, {shortest * 100, Role::shown}};
    std::vector<std::unique_ptr<Loader>> loaders;
    std::vector<Contestant> contestants;
    for (const auto &[lines, role] : lengths) {
        loaders.push_back(std::make_unique<Loader>(shape.generate(lines), shortest * 100 / lines));
        Loader *loader = loaders.back().get();
        contestants.push_back({counted(lines, "lines"), role, [=] { loader->load(); },
                               [=] { return loader->miss(); }, [=] { loader->prepare(); }});
    }
    Case result = race({.label = shape.name, .unit = nanoseconds("line"), .checksum = 0}, contestants);
    for (std::size_t i = 0; i < loaders.size(); i++) result.figures[i].value /= loaders[i]->lines_per_block();
    return result;
}

Report compile(const Options &options) {
    Report report;
    for (const Shape &shape : shapes())
        report.cases.push_back(race_lengths(shape, options.quick ? 20 : 1000));
    return report;
}

const Registration row({.name = "compile",
                        .about = "the time per line to load a script of 10,000 lines, against one of 1,000",
                        .first = 0.5,
                        .goal = 0.8,
                        .run = compile});

} // namespace
