// The command line of ploy-bench.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>

#include "harness.hpp"
#include "print.hpp"

namespace {

using bench::Row;

struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Request {
    bench::Options options;
    std::vector<const Row *> rows;
    bool json = false, help = false, list = false;
};

void print_help() {
    std::printf("Usage: ploy-bench [ROW...] [--json] [--quick] [--maps DIR]\n");
    for (const Row &row : bench::rows())
        if (row.command) std::printf("       ploy-bench %s %s\n", row.name.c_str(), row.usage.c_str());
    std::printf(
        "\nRuns each row, or all of them, for Ploy and its peers in turn, and shows the median of %d "
        "blocks.\n"
        "\n"
        "  --json      print one object a line, each with `row` and `ratio`\n"
        "  --quick     check the checksums at small sizes, and show no figures\n"
        "  --maps DIR  the folder of .map and .scen files; otherwise $PLOY_SHARED/maps,\n"
        "              or ../shared/maps beside the source\n"
        "  --list      list the rows\n"
        "  --help      show this\n"
        "\n"
        "The exit status is 1 if a contestant misses its checksum or a row fails, and 2 for bad arguments.\n",
        bench::blocks);
}

void print_list() {
    for (const Row &row : bench::rows()) std::printf("%-14s %s\n", row.name.c_str(), row.about.c_str());
}

const Row *find_row(const std::string &name) {
    for (const Row &row : bench::rows())
        if (row.name == name) return &row;
    return nullptr;
}

UsageError unknown(const std::string &word) {
    if (word.starts_with("-")) return UsageError("unknown option '" + word + "'; see --help");
    std::string message = "unknown row '" + word + "'; the rows are:";
    for (const Row &row : bench::rows()) message += " " + row.name;
    return UsageError(message);
}

bool is_folder(const std::string &path) {
    std::error_code ignored;
    return std::filesystem::is_directory(path, ignored);
}

std::string default_maps() {
    const char *shared = std::getenv("PLOY_SHARED");
    const std::string folder = std::string(shared && *shared ? shared : PLOY_BENCH_SHARED) + "/maps";
    return is_folder(folder) ? folder : "";
}

Request parse(const std::vector<std::string> &words) {
    Request request;
    request.options.maps = default_maps();
    for (std::size_t i = 0; i < words.size(); i++) {
        const std::string &word = words[i];
        if (word == "--json") {
            request.json = true;
        } else if (word == "--quick") {
            request.options.quick = true;
        } else if (word == "--list") {
            request.list = true;
        } else if (word == "--help" || word == "-h") {
            request.help = true;
        } else if (word == "--maps") {
            if (++i == words.size()) throw UsageError("--maps needs a folder");
            if (!is_folder(words[i])) throw UsageError("--maps: '" + words[i] + "' is not a folder");
            request.options.maps = words[i];
        } else if (const Row *row = find_row(word)) {
            if (!std::count(request.rows.begin(), request.rows.end(), row)) request.rows.push_back(row);
        } else if (request.rows.size() == 1 && request.rows[0]->command) {
            request.options.arguments.push_back(word);
        } else {
            throw unknown(word);
        }
    }
    if (!request.options.arguments.empty() && request.rows.size() > 1)
        throw unknown(request.options.arguments[0]);
    if (request.rows.empty())
        for (const Row &row : bench::rows()) request.rows.push_back(&row);
    return request;
}

int run_rows(const Request &request) {
    const bool quick = request.options.quick;
    std::vector<bench::Outcome> outcomes;
    bool correct = true;
    for (const Row *row : request.rows) {
        outcomes.push_back({row, row->run(request.options)});
        (request.json ? bench::print_json : bench::print_table)(outcomes.back(), quick);
        std::fflush(stdout);
        if (!bench::correct(outcomes.back().report)) {
            std::fprintf(stderr, "ploy-bench: a contestant in row %s missed the checksum\n",
                         row->name.c_str());
            correct = false;
        }
    }
    if (!request.json && !quick) bench::print_summary(outcomes);
    return correct ? 0 : 1;
}

int run(const Request &request) {
    if (request.help || request.list) {
        (request.help ? print_help : print_list)();
        return 0;
    }
    if (!request.options.arguments.empty()) return request.rows[0]->command(request.options);
    return run_rows(request);
}

} // namespace

int main(int argc, char **argv) {
    try {
        return run(parse({argv + 1, argv + argc}));
    } catch (const UsageError &error) {
        std::fprintf(stderr, "ploy-bench: %s\n", error.what());
        return 2;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "ploy-bench: %s\n", error.what());
        return 1;
    }
}
