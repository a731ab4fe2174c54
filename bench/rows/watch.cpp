// The row watch. Its checksum is worked out here, with no waits at all.
#include "minds.hpp"
#include "peers.h"
#include "ploy_side.h"

namespace {

using namespace bench;

uint32_t checksum_after(uint32_t agents, uint32_t ticks) {
    std::vector<uint32_t> hp(agents), falls(agents);
    for (uint32_t i = 0; i < agents; i++) hp[i] = static_cast<uint32_t>(bench_first_hp(i));

    uint32_t random = 0;
    for (uint32_t tick = 1; tick <= ticks; tick++)
        for (uint32_t change = 0; change < agents / BENCH_AGENTS_PER_CHANGE; change++) {
            const uint32_t i = bench_victim(change, agents, &random);
            if (--hp[i] > 0) continue;
            falls[i] = bench_fold(falls[i], tick);
            hp[i] = BENCH_FULL_HP;
        }

    uint32_t checksum = 0;
    for (uint32_t i = 0; i < agents; i++) checksum = bench_fold(checksum, hp[i] + 7 * falls[i]);
    return checksum;
}

Report watch(const Options &options) {
    const uint32_t agents = options.quick ? 3000 : 100000, ticks = 200;
    Lineup lineup;
    lineup.add_ploy(bench_ploy_watch());
    lineup.add(bench_classic_watch(), Role::peer);
    const Size size{agents, ticks, checksum_after(agents, warm_up_ticks + blocks * ticks)};
    return Report{.cases = {lineup.race(heat_of(size)).time}};
}

const Registration
    row({.name = "watch",
         .about = "scripts that wait on their own hit points, against the textbook list polling",
         .first = 3,
         .goal = 15,
         .run = watch});

} // namespace
