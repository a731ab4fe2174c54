// What the rows about minds share: how a size is raced, and the sizes of the duel.
#pragma once

#include "lineup.hpp"

namespace bench {

constexpr uint32_t warm_up_ticks = 128;

struct Size {
    uint32_t agents, ticks_per_block, checksum;
};

constexpr Size duel_sizes[] = {
    {1000, 1000, 3030551915}, {10000, 200, 1604373741}, {100000, 40, 198630754}, {1000000, 8, 3778347987}};

inline Heat heat_of(const Size &size) {
    return {.rules = {.label = counted(size.agents, "agents"),
                      .unit = nanoseconds("agent and tick"),
                      .work = static_cast<double>(size.agents) * size.ticks_per_block,
                      .checksum = size.checksum},
            .size = size.agents,
            .warm_up = warm_up_ticks,
            .count = size.ticks_per_block};
}

} // namespace bench
