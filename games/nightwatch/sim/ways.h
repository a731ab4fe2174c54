// The way to the town from every tile. It is worked out on the bare land and never changes, so it leads round
// rock and water, and straight into walls and houses.
#ifndef NIGHTWATCH_WAYS_H
#define NIGHTWATCH_WAYS_H

#include <ploy/space.h>

// A heading takes one byte, so that the ways of a large map stay in the cache.
#define WAY_UNIT (PLOY_PI / 127)

// Zeroed, it leads east from everywhere.
typedef struct Ways {
    ploy_flow *flow;
    int8_t
        *headings; // by tile, in WAY_UNITs: the flow, straightened so that hordes do not walk in eight lanes
    int32_t width, height;
} Ways;

// Works out the ways to the nearest of some tiles. Call it once, before anything is built on the grid.
PLOY_LINKAGE ploy_status ways_build(Ways *ways, const ploy_grid *grid, const ploy_tile *halls, uint32_t count,
                                    const ploy_allocator *allocator, ploy_error *error);

PLOY_LINKAGE void ways_free(Ways *ways, const ploy_allocator *allocator);

// The nearest of the halls as the crow flies.
PLOY_LINKAGE ploy_tile nearest_hall(const ploy_tile *halls, uint32_t count, ploy_tile tile);

// How many tiles' walk it is to the town; very many where there is no way.
PLOY_LINKAGE float walk_to_town(const Ways *ways, ploy_vec2 position);

static inline float way_to_town(const Ways *ways, ploy_vec2 position) {
    bool on_map = position.x >= 0 && position.x < (float)ways->width && position.y >= 0 &&
                  position.y < (float)ways->height;
    if (!on_map) return 0;
    return WAY_UNIT * (float)ways->headings[(int32_t)position.y * ways->width + (int32_t)position.x];
}

#endif
