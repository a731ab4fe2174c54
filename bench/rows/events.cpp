// The rows deliver and connect. Their checksums are worked out here, with no events at all.
#include "lineup.hpp"
#include "peers.h"
#include "ploy_side.h"

namespace {

using namespace bench;

constexpr uint32_t runs = 1 + blocks; // with the warm-up

// The contestants that this build has. `notes` gets what a reader should know about them.
Lineup lineup_for(bench_events workload, std::vector<std::string> &notes) {
    Lineup lineup;
    notes.clear();
    lineup.add_ploy(bench_ploy_events(workload));
#ifdef BENCH_HAS_SIGC
    lineup.add(bench_sigc(workload), Role::peer);
#else
    notes.emplace_back("libsigc++ was left out of this build, so there is no ratio");
#endif
#ifdef BENCH_HAS_BOOST
    lineup.add(bench_boost(workload), Role::shown);
#else
    notes.emplace_back("Boost.Signals2 was left out of this build");
#endif
#ifdef BENCH_HAS_ENTT
    lineup.add(bench_entt(workload), Role::shown);
    notes.emplace_back("EnTT does less: its connections do not end by themselves");
#else
    notes.emplace_back("EnTT was left out of this build");
#endif
    return lineup;
}

void add_case(Report &report, bench_events workload, const Race &rules, uint32_t size, uint32_t count) {
    const Lineup lineup = lineup_for(workload, report.notes);
    report.cases.push_back(
        lineup.race({.rules = rules, .size = size, .warm_up = count, .count = count}).time);
}

uint32_t checksum_of_equal_sums(uint32_t listeners, uint32_t sum) {
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < listeners; i++) checksum = bench_fold(checksum, sum);
    return checksum;
}

Report deliver(const Options &options) {
    const uint32_t deliveries = options.quick ? 6400 : 3200000;
    Report report;
    for (const uint32_t listeners : {1U, 8U, 64U}) {
        const uint32_t events = deliveries / listeners;
        const auto sum = static_cast<uint32_t>(uint64_t{events} * (events + 1) / 2 * runs);
        add_case(report, BENCH_DELIVER,
                 {.label = counted(listeners, listeners == 1 ? "listener" : "listeners"),
                  .unit = nanoseconds("delivery"),
                  .work = static_cast<double>(deliveries),
                  .checksum = checksum_of_equal_sums(listeners, sum),
                  .counts = listeners > 1},
                 listeners, events);
    }
    return report;
}

Report connect(const Options &options) {
    Report report;
    const uint32_t listeners = 8, rounds = options.quick ? 100 : 25000;
    add_case(report, BENCH_CONNECT,
             {.label = "connect and disconnect",
              .unit = nanoseconds("operation"),
              .work = static_cast<double>(listeners) * rounds,
              .checksum = checksum_of_equal_sums(listeners, runs)},
             listeners, rounds);

    const uint32_t senders = options.quick ? 100 : 1000; // few enough that the peers stay in the cache
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < senders * BENCH_LISTENERS_PER_SENDER; i++)
        checksum = bench_fold(checksum, i / BENCH_LISTENERS_PER_SENDER * runs);
    add_case(report, BENCH_DESTROY,
             {.label = "destroy a sender with " + counted(BENCH_LISTENERS_PER_SENDER, "listeners"),
              .unit = nanoseconds("operation"),
              .work = static_cast<double>(senders),
              .checksum = checksum},
             senders, 1);
    return report;
}

const Registration registrations[] = {
    Registration({.name = "deliver",
                  .about = "delivering an event to its listeners, against libsigc++",
                  .first = 0.5,
                  .goal = 1,
                  .run = deliver}),
    Registration({.name = "connect",
                  .about = "making and ending connections, against libsigc++",
                  .first = 3,
                  .goal = 10,
                  .run = connect}),
};

} // namespace
