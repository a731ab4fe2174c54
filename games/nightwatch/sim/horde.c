#include "sim/horde.h"

enum {
    SIDE = 440,
    CLEARING = 70, // round the middle, for the town
    PATCHES = 420,
    DISCS_IN_A_PATCH = 5,
};

static int32_t draw_below(uint64_t *random, uint32_t limit) {
    *random = *random * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int32_t)((uint32_t)(*random >> 33) % limit);
}

static void paint_disc(ploy_grid *grid, ploy_tile middle, int32_t radius, ploy_tile_kind kind) {
    for (int32_t y = middle.y - radius; y <= middle.y + radius; y++) {
        for (int32_t x = middle.x - radius; x <= middle.x + radius; x++) {
            int32_t dx = x - middle.x, dy = y - middle.y, far_x = x - SIDE / 2, far_y = y - SIDE / 2;
            bool is_inside = dx * dx + dy * dy <= radius * radius + radius;
            if (is_inside && far_x * far_x + far_y * far_y > CLEARING * CLEARING)
                ploy_grid_set_kind(grid, (ploy_tile){x, y}, kind, NULL);
        }
    }
}

ploy_grid *horde_land(uint64_t seed, ploy_error *error) {
    ploy_grid *grid = ploy_grid_create(PLOY_DEF(ploy_grid_def, .width = SIDE, .height = SIDE), error);
    for (int patch = 0; grid && patch < PATCHES; patch++) {
        ploy_tile_kind kind = draw_below(&seed, 5) ? PLOY_TILE_ROCK : PLOY_TILE_WATER;
        ploy_tile at = {.x = draw_below(&seed, SIDE)};
        at.y = draw_below(&seed, SIDE);
        for (int disc = 0; disc < DISCS_IN_A_PATCH; disc++) {
            paint_disc(grid, at, 1 + draw_below(&seed, 2), kind);
            at.x += draw_below(&seed, 5) - 2;
            at.y += draw_below(&seed, 5) - 2;
        }
    }
    return grid;
}

Rules horde_rules(void) {
    Rules rules = default_rules;
    rules.rising_time = 4;
    rules.horde_depth = 65;
    rules.horde_radius = 7;
    return rules;
}
