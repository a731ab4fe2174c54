// The rows `hitches` and `paces`, which have no peer: the worst ticks, and what thinking less often saves.
#include <algorithm>
#include <chrono>
#include <stdexcept>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "harness.hpp"
#include "night_battle.hpp"
#include "ploy_bursts.h"

namespace {

using namespace bench;

template <class Work> double milliseconds_for(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

Case spread_of(const std::string &label, std::vector<double> times) {
    std::sort(times.begin(), times.end());
    auto at = [&](double share) {
        return times[static_cast<std::size_t>(share * static_cast<double>(times.size() - 1))];
    };
    return {label,
            "ms",
            {{"median", Role::shown, at(0.5)},
             {"99th percentile", Role::shown, at(0.99)},
             {"worst", Role::shown, at(1)}},
            false};
}

// Each round has a new world, and memory that the process has not touched, unless a reserve has.
void time_bursts(std::uint32_t agents, int rounds, bool has_reserve, Report &report) {
    std::vector<double> times[BENCH_BURSTS];
    for (int round = 0; round < rounds; round++) {
#ifdef __GLIBC__
        malloc_trim(0);
#endif
        std::unique_ptr<bench_bursts, void (*)(bench_bursts *)> bursts(
            bench_bursts_create(agents, has_reserve), bench_bursts_free);
        for (int burst = 0; burst < BENCH_BURSTS; burst++) {
            bool is_right = false;
            if (bursts)
                times[burst].push_back(
                    milliseconds_for([&] { is_right = bench_burst(bursts.get(), burst); }));
            if (!is_right) throw std::runtime_error(std::string(bench_burst_name(burst)) + " has gone wrong");
        }
    }
    for (int burst = 0; burst < BENCH_BURSTS; burst++)
        report.cases.push_back(spread_of(
            std::string(bench_burst_name(burst)) + (has_reserve ? ", with a reserve" : ""), times[burst]));
}

Report run_hitches(const Options &options) {
    const std::uint32_t agents = options.quick ? 1000 : 100000;
    Report report;
    for (std::uint32_t size : {agents * 3 / 100, agents}) {
        Battle battle(std::max(size, 100u), towns_for(size));
        std::vector<double> times(options.quick ? 10 : 600);
        for (double &time : times) time = milliseconds_for([&] { battle.tick(); });
        report.cases.push_back(spread_of("Nightwatch, " + with_commas(size), times));
    }
    for (bool has_reserve : {false, true}) time_bursts(agents, options.quick ? 1 : 100, has_reserve, report);
    return report;
}

Report run_paces(const Options &options) {
    const std::uint32_t agents = options.quick ? 500 : 100000;
    std::vector<std::unique_ptr<Battle>> battles;
    std::vector<Contestant> contestants;
    for (std::uint32_t pace : {1u, 4u, 16u}) {
        Battle &battle = *battles.emplace_back(std::make_unique<Battle>(agents, 1));
        ploy_world *world = battle.night().world;
        for (ploy_span span = {}; ploy_span_next(world, battle.night().types[KIND_ZOMBIE], &span);) {
            for (std::size_t row = 0; row < span.count; row++) {
                if (span.agents[row].bits) ploy_pace_set(world, span.agents[row], pace);
            }
        }
        contestants.push_back({"pace " + std::to_string(pace), Role::shown,
                               [&battle] { battle.play_block(); },
                               [world] { return ploy_trace_count(world, PLOY_TRACE_ERROR); }});
    }
    return {.cases = {race({.label = "one town",
                            .unit = milliseconds("tick"),
                            .work = Battle::ticks_per_block,
                            .checksum = 0,
                            .counts = false},
                           contestants)}};
}

const Registration
    hitches_row({.name = "hitches",
                 .about = "the worst ticks of Nightwatch, and of bursts of 100,000 births and losses",
                 .run = run_hitches});

const Registration paces_row({.name = "paces",
                              .about = "a whole tick of 100,000 agents, whose zombies think on every nth",
                              .run = run_paces});

} // namespace
