// Shortest paths over a grid. Moves go 8 ways; a diagonal costs the square root of 2, and needs both tiles
// beside it to be free.
#ifndef PLOY_SPACE_PATHS_H
#define PLOY_SPACE_PATHS_H

#include <ploy/space/grid.h>

// The scratch memory of a search. Give each thread its own. It serves any grid, and nothing that it keeps
// from one search affects the answer to the next.
typedef struct ploy_searcher ploy_searcher;

typedef struct ploy_searcher_def {
    uint32_t size; // sizeof(ploy_searcher_def)
    ploy_allocator allocator;
} ploy_searcher_def;

// Makes a searcher, or returns NULL. `def` may be NULL.
PLOY_API ploy_searcher *ploy_searcher_create(const ploy_searcher_def *def, ploy_error *error);

// Frees a searcher. NULL is fine.
PLOY_API void ploy_searcher_free(ploy_searcher *searcher);

// What a search found. All zero when there is no path.
typedef struct ploy_path {
    bool found;
    uint32_t count; // waypoints written
    uint32_t total; // waypoints in the whole path
    double length;  // of the whole path, in tiles
} ploy_path;

// Finds a shortest path, and writes its first `capacity` waypoints. `waypoints` may be NULL if `capacity` is
// 0.
//
// The waypoints are the tiles where the path turns, and then the goal; there are none if `start` is the goal.
// From anywhere in the start tile or a waypoint's, ploy_grid_can_walk holds to the centre of the next one. If
// `count` is less than `total`, walk those and search again from there: the whole walk is still a shortest
// one.
//
// Having no path is an answer, not an error: it is given in constant time, also when an end is solid or
// outside the grid. A search allocates only if it is larger than all that this searcher has made before. If
// that fails, or an argument is NULL, it returns an error and `*path` is zeroed.
PLOY_API ploy_status ploy_path_find(ploy_searcher *searcher, const ploy_grid *grid, ploy_tile start,
                                    ploy_tile goal, ploy_tile *waypoints, uint32_t capacity, ploy_path *path,
                                    ploy_error *error);

#endif
