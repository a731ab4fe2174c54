// Flow fields: the cheapest way from every tile to the nearest of some goals, for hordes that share them.
//
// A field describes the grid as it was at the last build. A lookup writes nothing, so any number of threads
// may look up at once. A NULL field, or one that has not been built, leads nowhere.
#ifndef PLOY_SPACE_FLOW_H
#define PLOY_SPACE_FLOW_H

#include <ploy/space/grid.h>

// The costs of one step, and the cost of a place from which no goal can be reached.
#define PLOY_FLOW_STRAIGHT 70u
#define PLOY_FLOW_DIAGONAL 99u
#define PLOY_FLOW_UNREACHABLE UINT32_MAX

typedef struct ploy_flow ploy_flow;

// Makes a field for grids of this one's size, with this one's allocator, or returns NULL. It keeps no pointer
// to the grid, and takes 17 bytes a tile.
PLOY_API ploy_flow *ploy_flow_create(const ploy_grid *grid, ploy_error *error);

// Frees a field. NULL is fine.
PLOY_API void ploy_flow_free(ploy_flow *flow);

typedef struct ploy_flow_def {
    uint32_t size; // sizeof(ploy_flow_def)

    // Tiles of the grid. A goal may be solid, such as a house: the field then leads walkers up against it.
    uint32_t goal_count;
    const ploy_tile *goals;

    // 0: breakable tiles block as rock does. Otherwise the field leads through them, at this extra cost for
    // each, so 20 * PLOY_FLOW_STRAIGHT breaks a wall to save a walk of more than 20 tiles. The walker is then
    // blocked by that tile, and can attack it. The field is still right to follow once the tile is open.
    uint32_t break_cost;
} ploy_flow_def;

// Works out the field, in time proportional to the number of tiles. It never allocates. Steps are those of
// paths.h, and a step into a solid tile is never diagonal. A way that would cost PLOY_FLOW_UNREACHABLE or
// more counts as none.
PLOY_API ploy_status ploy_flow_build(ploy_flow *flow, const ploy_grid *grid, const ploy_flow_def *def,
                                     ploy_error *error);

// The way to go: one of 8 vectors of length 1, or (0, 0) on a goal and where no goal can be reached. Steps of
// up to 0.9 tiles that way arrive from any position, and are blocked only by tiles that the field means to
// break.
PLOY_API ploy_vec2 ploy_flow_direction(const ploy_flow *flow, ploy_vec2 position);

// The neighbouring tile to go to. False on a goal and where no goal can be reached. Its centre is in a clear
// line from `position`, so head for that to take long steps, or to free a walker that has strayed into rock.
PLOY_API bool ploy_flow_next(const ploy_flow *flow, ploy_vec2 position, ploy_tile *next);

// The cost from the tile at `position` to the nearest goal: 0 on a goal, or PLOY_FLOW_UNREACHABLE.
PLOY_API uint32_t ploy_flow_cost(const ploy_flow *flow, ploy_vec2 position);

#endif
