// Races bench_entry contestants, and weighs them.
#pragma once

#include "harness.hpp"
#include "workloads.h"

namespace bench {

struct Heat {
    Race rules;
    uint32_t size = 0;    // for `create`
    uint32_t warm_up = 0; // the count of one untimed `run` before the blocks, if any
    uint32_t count = 0;   // that of each timed `run`
};

struct HeatResult {
    Case time;
    std::vector<double> heap_bytes; // for each figure; all 0 where the heap cannot be measured
};

class Lineup {
public:
    // Takes an array from ploy_side.h. Throws unless exactly one variant decides.
    void add_ploy(const bench_entry *variants);
    void add(const bench_entry &entry, Role role);
    HeatResult race(const Heat &heat) const;

private:
    std::vector<std::pair<bench_entry, Role>> entries;
};

// Such as "10,000 agents".
std::string counted(uint32_t count, const std::string &things);

} // namespace bench
