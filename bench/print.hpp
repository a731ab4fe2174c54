// Results on standard output, for people and for programs.
#pragma once

#include "harness.hpp"

namespace bench {

struct Outcome {
    const Row *row;
    Report report;
};

// A row's cases, with each contestant's figure. In a quick run, only whether it reached the checksum.
void print_table(const Outcome &outcome, bool quick);

// One line a row: its ratio beside First and Goal.
void print_summary(const std::vector<Outcome> &outcomes);

// One object on one line. `ratio` and `value` are null where there is none to show, as in a quick run.
void print_json(const Outcome &outcome, bool quick);

} // namespace bench
