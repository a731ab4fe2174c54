#include "compile_shapes.hpp"

#include <algorithm>
#include <string_view>

#include "workloads.h"

namespace bench {
namespace {

constexpr std::string_view tally = "agent Tally { var sum: int }\n";

// Appends `part` with `number` for each #, and the number after it for each @.
void append(std::string &text, std::string_view part, uint32_t number = 0) {
    for (const char c : part)
        if (c == '#' || c == '@')
            text += std::to_string(number + (c == '@'));
        else
            text += c;
}

// Fills `lines` with copies of `part`, which are numbered from 0. Returns how many there are.
uint32_t fill(std::string &text, std::string_view part, uint32_t lines) {
    const auto each = static_cast<uint32_t>(std::count(part.begin(), part.end(), '\n'));
    uint32_t count = 0;
    for (uint32_t written = 0; written < lines; written += each) append(text, part, count++);
    return count;
}

// Each strategy calls one that is declared after it.
Generated call_chain(uint32_t lines) {
    Generated made{.text = std::string(tally), .ticks = 1};
    const uint32_t count = fill(made.text,
                                "strategy Link#(n: int) for Tally {\n"
                                "    let next = n * 31 + #\n"
                                "    self.sum += 1\n"
                                "    Link@(next)\n"
                                "}\n",
                                lines);
    append(made.text, "strategy Link#(n: int) for Tally { self.sum += n }\n", count);
    append(made.text, "setup { spawn Tally() doing Link0(0) }\n");
    for (uint32_t i = 0; i < count; i++) made.total = bench_fold(made.total, i);
    made.total += count;
    return made;
}

// The types share a base, and each hears an event of its own. Only the last has an agent.
Generated types_and_events(uint32_t lines) {
    Generated made{.text = std::string(tally), .ticks = 1};
    const uint32_t count = fill(made.text,
                                "event Paid#(amount: int)\n"
                                "agent Kind#: Tally {\n"
                                "    var rate: int = @\n"
                                "    born { send Paid#(3) to self }\n"
                                "    on Paid#(amount) {\n"
                                "        self.sum += amount * self.rate\n"
                                "    }\n"
                                "}\n",
                                lines);
    append(made.text, "setup { spawn Kind#() }\n", count - 1);
    made.total = 3 * count;
    return made;
}

// Variables, branches, waits and watched conditions, all in one body.
Generated long_strategy(uint32_t lines) {
    Generated made{.text = std::string(tally)};
    append(made.text, "setup { spawn Tally() doing Long() }\nstrategy Long() for Tally {\n");
    const uint32_t count = fill(made.text,
                                "    if self.sum != -# {\n"
                                "        let next = self.sum * 31 + #\n"
                                "        until self.sum == -@ {\n"
                                "            wait 1 tick\n"
                                "        }\n"
                                "        self.sum = next & 0xFFFFFF\n"
                                "    } else {\n"
                                "        wait 1 tick\n"
                                "        self.sum = 1\n"
                                "    }\n",
                                lines);
    append(made.text, "}\n");
    made.ticks = count + 1;
    made.total = 1; // only the first part takes its `else`
    for (uint32_t i = 1; i < count; i++) made.total = bench_fold(made.total, i) & 0xFFFFFF;
    return made;
}

// A level as a tool would write it. Loading it includes running it.
Generated long_setup(uint32_t lines) {
    Generated made{.text = std::string(tally), .ticks = 1};
    append(made.text, "strategy Add(n: int) for Tally { self.sum += n }\nsetup {\n");
    const uint32_t count = fill(made.text, "    spawn Tally(sum: #) doing Add(@)\n", lines);
    append(made.text, "}\n");
    made.total = count * count; // the sum of the first odd numbers
    return made;
}

} // namespace

const std::vector<Shape> &shapes() {
    static const std::vector<Shape> all = {{"a chain of strategies", call_chain},
                                           {"types and events", types_and_events},
                                           {"one long strategy", long_strategy},
                                           {"one long setup", long_setup}};
    return all;
}

} // namespace bench
