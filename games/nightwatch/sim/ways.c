#include "sim/ways.h"

#include "sim/host.h"

enum { LOOK_AHEAD = 8 }; // tiles

ploy_tile nearest_hall(const ploy_tile *halls, uint32_t count, ploy_tile tile) {
    ploy_tile nearest = tile;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < count; i++) {
        int32_t dx = halls[i].x - tile.x, dy = halls[i].y - tile.y;
        if (dx * dx + dy * dy >= least) continue;
        least = dx * dx + dy * dy;
        nearest = halls[i];
    }
    return nearest;
}

float walk_to_town(const Ways *ways, ploy_vec2 position) {
    return (float)ploy_flow_cost(ways->flow, position) / PLOY_FLOW_STRAIGHT;
}

// The hall itself, if a beeline is clear for a stretch and gains nearly as much as the flow would. Otherwise
// the furthest of the flow's next tiles that is in a clear line.
static ploy_vec2 place_to_head_for(const Ways *ways, const ploy_grid *grid, ploy_vec2 here, ploy_vec2 hall) {
    ploy_vec2 beeline = ploy_vec2_sub(hall, here);
    float length = ploy_vec2_length(beeline), stretch = length < LOOK_AHEAD ? length : LOOK_AHEAD;
    ploy_vec2 ahead = ploy_vec2_add(here, ploy_vec2_scale(ploy_vec2_normalize(beeline), stretch));
    if (walk_to_town(ways, here) - walk_to_town(ways, ahead) >= 0.85f * stretch &&
        ploy_grid_can_walk(grid, here, ahead))
        return hall;

    ahead = here;
    ploy_tile next;
    for (int i = 0; i < LOOK_AHEAD && ploy_flow_next(ways->flow, ahead, &next); i++) {
        if (!ploy_grid_can_walk(grid, here, ploy_tile_centre(next))) break;
        ahead = ploy_tile_centre(next);
    }
    return ahead;
}

ploy_status ways_build(Ways *ways, const ploy_grid *grid, const ploy_tile *halls, uint32_t count,
                       const ploy_allocator *allocator, ploy_error *error) {
    ways->flow = ploy_flow_create(grid, error);
    if (!ways->flow) return PLOY_ERROR_MEMORY;
    ploy_status status = ploy_flow_build(ways->flow, grid,
                                         PLOY_DEF(ploy_flow_def, .goals = halls, .goal_count = count), error);
    if (status != PLOY_OK) return status;

    int32_t width = ploy_grid_width(grid), height = ploy_grid_height(grid);
    ways->headings = night_alloc(allocator, (size_t)width * (size_t)height, error);
    if (!ways->headings) return PLOY_ERROR_MEMORY;
    ways->width = width;
    ways->height = height;
    for (int32_t i = 0; i < width * height; i++) {
        ploy_tile tile = {i % width, i / width};
        ploy_vec2 here = ploy_tile_centre(tile), hall = ploy_tile_centre(nearest_hall(halls, count, tile));
        float heading = ploy_vec2_angle(ploy_vec2_sub(place_to_head_for(ways, grid, here, hall), here));
        ways->headings[i] = (int8_t)ploy_floor(heading / WAY_UNIT + 0.5f);
    }
    return PLOY_OK;
}

void ways_free(Ways *ways, const ploy_allocator *allocator) {
    night_give_back(allocator, ways->headings, (size_t)ways->width * (size_t)ways->height);
    ploy_flow_free(ways->flow);
}
