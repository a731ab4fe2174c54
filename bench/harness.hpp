// What a row of ploy-bench is written with. A row is a file in rows/ that registers itself:
//
//     bench::Report run(const bench::Options &options) {
//         Mine mine(options.quick ? 100 : 100000);
//         Theirs theirs(options.quick ? 100 : 100000);
//         bench::Report report;
//         report.cases.push_back(bench::race(
//             {.label = "uniform", .unit = bench::milliseconds("tick"), .work = ticks_per_block},
//             {{"ploy", bench::Role::ploy, [&] { mine.run(); }, [&] { return mine.checksum(); }},
//              {"theirs", bench::Role::peer, [&] { theirs.run(); }, [&] { return theirs.checksum(); }}}));
//         return report;
//     }
//     const bench::Registration row({.name = "mine", .about = "...", .first = 2, .goal = 4, .run = run});
//
// A row that cannot go on throws std::runtime_error with a message for the user.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace bench {

// How many timed blocks each contestant runs. Its figure is their median.
constexpr int blocks = 5;

struct Options {
    bool quick = false;                 // use small sizes: only the checksums matter
    std::string maps;                   // the folder of .map and .scen files, or empty if there is none
    std::vector<std::string> arguments; // the row's own, if it has a `command`
};

// A case's ratio is the peer's figure over Ploy's, so a case has at most one of each.
enum class Role { ploy, peer, shown };

struct Contestant {
    std::string name;
    Role role = Role::shown;
    std::function<void()> block;             // the work that is timed
    std::function<std::uint64_t()> checksum; // asked once, after the last block
    std::function<void()> prepare = nullptr; // if set, runs untimed before each block
};

struct Unit {
    std::string name;
    double per_second = 1;
};

Unit nanoseconds(const std::string &per);
Unit microseconds(const std::string &per);
Unit milliseconds(const std::string &per);

// What one contestant scored. Less is better.
struct Figure {
    std::string name;
    Role role = Role::shown;
    double value = 0;
    std::uint64_t checksum = 0;
    bool correct = true; // if not, the value is never shown and the run fails
};

// One size or layout of a row. `race` makes these; fill one in by hand for a figure that is not a time.
struct Case {
    std::string label;
    std::string unit;
    std::vector<Figure> figures;
    bool counts = true; // whether it takes part in the row's ratio
};

struct Race {
    std::string label;
    Unit unit;
    double work = 1; // how many of the unit's things one block does
    // What all must reach. Without it, the peer's checksum is taken as right, or else the first contestant's.
    std::optional<std::uint64_t> checksum = std::nullopt;
    bool counts = true;
};

// Runs the contestants' blocks in turn, so that a change in the machine's load falls on all alike.
Case race(const Race &rules, const std::vector<Contestant> &contestants);

struct Report {
    std::vector<Case> cases;
    std::vector<std::string> notes; // such as a contestant that was left out
    std::string skipped;            // if not empty, why the row could not run at all
};

// The report of a row that needs Options::maps and finds it empty.
Report skipped_for_lack_of_maps();

// Nothing, if Ploy or the peer is absent or missed the checksum.
std::optional<double> ratio(const Case &result);

// That of the worst case that counts. Nothing, if any of them has none.
std::optional<double> ratio(const Report &report);

// Whether every contestant reached its checksum.
bool correct(const Report &report);

struct Row {
    std::string name;
    std::string about;          // one line: the workload and the peer
    double first = 0, goal = 0; // the ratios due when the feature is built, and after tuning
    std::function<Report(const Options &)> run;

    // A row may own the arguments that follow its name. When there are any, `command` is called instead of
    // `run`. It prints what it likes, and returns the exit status.
    std::string usage = {}; // such as "MAP SCEN --lengths"
    std::function<int(const Options &)> command = nullptr;
};

// Define one at namespace scope to add a row.
struct Registration {
    explicit Registration(Row row);
};

// All rows, by name.
const std::vector<Row> &rows();

} // namespace bench
