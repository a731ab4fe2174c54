// The rows duel-classic, duel-switch, memory, churn and dormant.
#include "minds.hpp"
#include "peers.h"
#include "ploy_side.h"

namespace {

using namespace bench;

constexpr uint32_t most_agents_against_switch = 100000;
constexpr Size churn_size{1000000, 40, 2290128612}, quick_churn_size{3000, 40, 673038657};
constexpr Size dormant_size{1000000, 40, 2997705539}, quick_dormant_size{3000, 40, 666422235};

HeatResult race_minds(bench_minds workload, const Size &size) {
    Lineup lineup;
    lineup.add_ploy(bench_ploy_minds(workload));
    lineup.add(bench_classic(workload), Role::peer);
    if (workload == BENCH_DUEL) lineup.add(bench_switch_duel(), Role::shown);
    return lineup.race(heat_of(size));
}

// One result for each of duel_sizes, or for the first alone in a quick run. Three rows share them.
const std::vector<HeatResult> &duels(const Options &options) {
    static const std::vector<HeatResult> results = [&] {
        std::vector<HeatResult> all;
        for (const Size &size : duel_sizes) {
            all.push_back(race_minds(BENCH_DUEL, size));
            if (options.quick) break;
        }
        return all;
    }();
    return results;
}

Report duel_classic(const Options &options) {
    std::vector<Case> cases;
    for (const HeatResult &duel : duels(options)) cases.push_back(duel.time);
    return Report{.cases = cases};
}

Report duel_switch(const Options &options) {
    Report report = duel_classic(options);
    for (std::size_t i = 0; i < report.cases.size(); i++) {
        report.cases[i].counts = duel_sizes[i].agents <= most_agents_against_switch;
        for (Figure &figure : report.cases[i].figures)
            if (figure.role != Role::ploy) figure.role = figure.name == "switch" ? Role::peer : Role::shown;
    }
    return report;
}

Report memory(const Options &options) {
    Report report = duel_classic(options);
    for (std::size_t i = 0; i < report.cases.size(); i++) {
        Case &result = report.cases[i];
        result.unit = "bytes per agent";
        for (std::size_t j = 0; j < result.figures.size(); j++) {
            const double bytes = duels(options)[i].heap_bytes[j];
            if (bytes <= 0 && !options.quick)
                return {.skipped = "counting bytes needs the malloc of glibc 2.33 or later"};
            result.figures[j].value = bytes / duel_sizes[i].agents;
        }
    }
    return report;
}

Report churn(const Options &options) {
    return Report{.cases = {race_minds(BENCH_CHURN, options.quick ? quick_churn_size : churn_size).time}};
}

Report dormant(const Options &options) {
    return Report{
        .cases = {race_minds(BENCH_DORMANT, options.quick ? quick_dormant_size : dormant_size).time}};
}

const Registration registrations[] = {
    Registration({.name = "duel-classic",
                  .about = "duelling agents, against the textbook strategy list in C++",
                  .first = 1.5,
                  .goal = 3,
                  .run = duel_classic}),
    Registration({.name = "duel-switch",
                  .about = "duelling agents, against a hand-written state machine in C",
                  .first = 0.6,
                  .goal = 1.25,
                  .run = duel_switch}),
    Registration({.name = "memory",
                  .about = "all heap bytes of the duel, against the textbook strategy list",
                  .first = 0.55,
                  .goal = 1.1,
                  .run = memory}),
    Registration({.name = "churn",
                  .about = "agents that wake for one tick in 100, against the textbook strategy list",
                  .first = 3,
                  .goal = 8,
                  .run = churn}),
    Registration({.name = "dormant",
                  .about = "99 agents in 100 wait for an event, against the textbook strategy list",
                  .first = 20,
                  .goal = 60,
                  .run = dormant}),
};

} // namespace
