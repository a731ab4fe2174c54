// The `paths` row: every problem of every .scen file, and the price of keeping a map ready for them.
#include <ploy/space/paths.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <random>
#include <stdexcept>

#include "harness.hpp"
#include "paths_astar.hpp"
#include "paths_problems.hpp"

namespace {

using bench::PathProblem;
using bench::Role;
using Grid = std::unique_ptr<ploy_grid, void (*)(ploy_grid *)>;

Grid own_grid(ploy_grid *grid, const ploy_error &error) {
    if (!grid) throw std::runtime_error(error.message);
    return {grid, ploy_grid_free};
}

Grid load_map(const std::string &path) {
    ploy_error error{};
    return own_grid(ploy_grid_load_map(path.c_str(), nullptr, &error), error);
}

std::vector<std::uint8_t> kinds_of(const ploy_grid *grid) {
    std::vector<std::uint8_t> kinds;
    for (int y = 0; y < ploy_grid_height(grid); y++)
        for (int x = 0; x < ploy_grid_width(grid); x++)
            kinds.push_back(static_cast<std::uint8_t>(ploy_grid_kind(grid, {x, y})));
    return kinds;
}

class Searcher {
public:
    Searcher() : searcher_(ploy_searcher_create(nullptr, nullptr), ploy_searcher_free), waypoints_(4096) {
        if (!searcher_) throw std::bad_alloc();
    }

    // Finds the whole path and returns its length, or -1 if there is none.
    double find(const ploy_grid *grid, const PathProblem &problem) {
        ploy_path path;
        ploy_error error;
        if (ploy_path_find(searcher_.get(), grid, problem.start, problem.goal, waypoints_.data(),
                           static_cast<std::uint32_t>(waypoints_.size()), &path, &error) != PLOY_OK)
            throw std::runtime_error(error.message);
        return path.found ? path.length : -1;
    }

private:
    std::unique_ptr<ploy_searcher, void (*)(ploy_searcher *)> searcher_;
    std::vector<ploy_tile> waypoints_;
};

// The checksum is how many problems come out at the length that the file gives, and must be all of them.
template <typename Find>
bench::Contestant solver(const char *name, Role role, const std::vector<PathProblem> &problems, Find find) {
    const auto right = std::make_shared<std::uint64_t>();
    const auto solve_all = [&problems, find, right] {
        *right = 0;
        for (const PathProblem &problem : problems)
            *right += std::abs(find(problem) - problem.length) <= 0.01;
    };
    return {name, role, solve_all, [right] { return *right; }};
}

bench::Case race_searches(const std::string &name, const ploy_grid *grid,
                          const std::vector<PathProblem> &problems) {
    const int width = ploy_grid_width(grid), height = ploy_grid_height(grid);
    Searcher searcher;
    bench::AStar astar(width, height, kinds_of(grid));
    return bench::race(
        {.label = name + " " + std::to_string(width) + "x" + std::to_string(height),
         .unit = bench::microseconds("path"),
         .work = static_cast<double>(problems.size()),
         .checksum = problems.size(),
         .counts = std::max(width, height) >= 256},
        {solver("ploy", Role::ploy, problems, [&](const PathProblem &p) { return searcher.find(grid, p); }),
         solver("A*", Role::peer, problems,
                [&](const PathProblem &p) { return astar.find(p.start, p.goal); })});
}

bench::Case time_preparing(const std::string &name, const ploy_grid *grid) {
    const std::vector<std::uint8_t> kinds = kinds_of(grid);
    const ploy_grid_def def = {sizeof def, ploy_grid_width(grid), ploy_grid_height(grid), kinds.data(), {}};
    Grid made(nullptr, ploy_grid_free);
    ploy_error error{};
    return bench::race({.label = name + ", prepare",
                        .unit = bench::milliseconds("map"),
                        .checksum = ploy_grid_hash(grid),
                        .counts = false},
                       {{"ploy", Role::ploy, [&] { made = own_grid(ploy_grid_create(&def, &error), error); },
                         [&] { return ploy_grid_hash(made.get()); }, [&] { made.reset(); }}});
}

// Builds walls on random open tiles, and then takes them down.
bench::Case time_changing(const std::string &name, ploy_grid *grid) {
    std::vector<ploy_tile> open;
    for (int y = 0; y < ploy_grid_height(grid); y++)
        for (int x = 0; x < ploy_grid_width(grid); x++)
            if (ploy_grid_kind(grid, {x, y}) == PLOY_TILE_OPEN) open.push_back({x, y});
    std::mt19937 random(1);
    std::shuffle(open.begin(), open.end(), random);
    open.resize(std::min<std::size_t>(open.size(), 1000));

    const auto change = [&] {
        for (const ploy_tile_kind kind : {PLOY_TILE_WALL, PLOY_TILE_OPEN})
            for (const ploy_tile tile : open) ploy_grid_set_kind(grid, tile, kind, nullptr);
    };
    return bench::race({.label = name + ", change",
                        .unit = bench::microseconds("tile"),
                        .work = std::max(1.0, 2 * static_cast<double>(open.size())),
                        .checksum = ploy_grid_hash(grid),
                        .counts = false},
                       {{"ploy", Role::ploy, change, [&] { return ploy_grid_hash(grid); }}});
}

std::vector<std::filesystem::path> problem_files(const std::string &folder) {
    std::vector<std::filesystem::path> files;
    for (const auto &entry : std::filesystem::directory_iterator(folder))
        if (entry.path().extension() == ".scen") files.push_back(entry.path());
    std::sort(files.begin(), files.end());
    return files;
}

// NAME.map goes with NAME.map.scen or NAME.scen.
std::filesystem::path map_of(std::filesystem::path scen) {
    scen.replace_extension();
    return scen.extension() == ".map" ? scen : scen += ".map";
}

std::vector<PathProblem> a_few_of(const std::vector<PathProblem> &problems) {
    std::vector<PathProblem> few;
    for (std::size_t i = 0; i < problems.size(); i += 200) few.push_back(problems[i]);
    return few;
}

bench::Report run(const bench::Options &options) {
    if (options.maps.empty()) return bench::skipped_for_lack_of_maps();
    bench::Report report;
    std::vector<bench::Case> preparing, changing;
    for (const std::filesystem::path &scen : problem_files(options.maps)) {
        const std::filesystem::path map = map_of(scen);
        const std::string name = map.stem().string();
        const Grid grid = load_map(map.string());
        std::vector<PathProblem> problems = bench::read_path_problems(scen.string(), grid.get());
        if (problems.empty()) continue;
        if (options.quick) problems = a_few_of(problems);
        report.cases.push_back(race_searches(name, grid.get(), problems));
        preparing.push_back(time_preparing(name, grid.get()));
        changing.push_back(time_changing(name, grid.get()));
    }
    if (report.cases.empty()) return bench::skipped_for_lack_of_maps();
    report.cases.insert(report.cases.end(), preparing.begin(), preparing.end());
    report.cases.insert(report.cases.end(), changing.begin(), changing.end());
    return report;
}

int print_lengths(const bench::Options &options) {
    std::vector<std::string> files = options.arguments;
    const bool lengths = std::erase(files, "--lengths") > 0;
    if (!lengths || files.size() != 2) {
        std::fprintf(stderr, "ploy-bench: expected `paths MAP SCEN --lengths`, or `paths` alone\n");
        return 2;
    }
    const Grid grid = load_map(files[0]);
    Searcher searcher;
    for (const PathProblem &problem : bench::read_path_problems(files[1], grid.get())) {
        const double length = searcher.find(grid.get(), problem);
        if (length < 0)
            std::printf("-1\n");
        else
            std::printf("%.6f\n", length);
    }
    return 0;
}

const bench::Registration row({.name = "paths",
                               .about = "shortest paths on maps of 256 and up, against A* with a binary heap",
                               .first = 5,
                               .goal = 20,
                               .run = run,
                               .usage = "MAP SCEN --lengths",
                               .command = print_lengths});

} // namespace
