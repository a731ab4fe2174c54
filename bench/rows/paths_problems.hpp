// Path problems, as Moving AI .scen files hold them.
#pragma once

#include <ploy/space/grid.h>

#include <string>
#include <vector>

namespace bench {

struct PathProblem {
    ploy_tile start, goal;
    double length; // of a shortest path, to 0.01
};

// Reads the problems for the map `grid`. Throws std::runtime_error with the file, line and cause.
std::vector<PathProblem> read_path_problems(const std::string &path, const ploy_grid *grid);

} // namespace bench
