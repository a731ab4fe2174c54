#include "harness.hpp"

#include <algorithm>
#include <array>
#include <chrono>

namespace bench {
namespace {

std::vector<Row> &registry() {
    static std::vector<Row> all;
    return all;
}

const Figure *find(const Case &result, Role role) {
    for (const Figure &figure : result.figures)
        if (figure.role == role) return &figure;
    return nullptr;
}

double seconds_for_block(const Contestant &contestant) {
    if (contestant.prepare) contestant.prepare();
    const auto start = std::chrono::steady_clock::now();
    contestant.block();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

} // namespace

Unit nanoseconds(const std::string &per) {
    return {"ns per " + per, 1e9};
}

Unit microseconds(const std::string &per) {
    return {"us per " + per, 1e6};
}

Unit milliseconds(const std::string &per) {
    return {"ms per " + per, 1e3};
}

Case race(const Race &rules, const std::vector<Contestant> &contestants) {
    Case result{rules.label, rules.unit.name, {}, rules.counts};
    if (contestants.empty()) return result;

    std::vector<std::array<double, blocks>> seconds(contestants.size());
    for (std::size_t block = 0; block < blocks; block++)
        for (std::size_t i = 0; i < contestants.size(); i++)
            seconds[i][block] = seconds_for_block(contestants[i]);

    for (std::size_t i = 0; i < contestants.size(); i++) {
        std::sort(seconds[i].begin(), seconds[i].end());
        const double median = seconds[i][blocks / 2] * rules.unit.per_second / rules.work;
        result.figures.push_back(
            {contestants[i].name, contestants[i].role, median, contestants[i].checksum()});
    }

    const Figure *peer = find(result, Role::peer);
    const std::uint64_t expected =
        rules.checksum.value_or(peer ? peer->checksum : result.figures[0].checksum);
    for (Figure &figure : result.figures) figure.correct = figure.checksum == expected;
    return result;
}

Report skipped_for_lack_of_maps() {
    return {.skipped = "no maps were found; name their folder with --maps DIR"};
}

std::optional<double> ratio(const Case &result) {
    const Figure *ploy = find(result, Role::ploy);
    const Figure *peer = find(result, Role::peer);
    if (!ploy || !peer || !ploy->correct || !peer->correct || ploy->value <= 0) return std::nullopt;
    return peer->value / ploy->value;
}

std::optional<double> ratio(const Report &report) {
    std::optional<double> worst;
    for (const Case &result : report.cases) {
        if (!result.counts) continue;
        const std::optional<double> next = ratio(result);
        if (!next) return std::nullopt;
        worst = std::min(worst.value_or(*next), *next);
    }
    return worst;
}

bool correct(const Report &report) {
    for (const Case &result : report.cases)
        for (const Figure &figure : result.figures)
            if (!figure.correct) return false;
    return true;
}

Registration::Registration(Row row) {
    std::vector<Row> &all = registry();
    const auto after = std::find_if(all.begin(), all.end(), [&](const Row &r) { return r.name > row.name; });
    all.insert(after, std::move(row));
}

const std::vector<Row> &rows() {
    return registry();
}

} // namespace bench
