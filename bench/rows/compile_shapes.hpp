// Generated scripts of any length, in the shapes that could make a compiler take more than linear time.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

// All its agents are of the type Tally, and after `ticks` ticks their fields `sum` add up to `total`.
struct Generated {
    std::string text;
    uint32_t ticks = 0, total = 0;
};

struct Shape {
    const char *name;
    Generated (*generate)(uint32_t lines); // about that many
};

const std::vector<Shape> &shapes();

} // namespace bench
