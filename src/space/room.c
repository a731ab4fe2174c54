// How much open ground surrounds each tile, so that a short line on open ground is settled by one read.
#include "space/grid.h"

// A higher limit settles longer lines, and makes a change of tile dearer by its square.
enum { ROOM_LIMIT = 10 };

// The least room among the three cells around `middle` in its row.
static int32_t least_room_of_three(const uint8_t *middle) {
    return pl_tiles_min(middle[0], pl_tiles_min(middle[-1], middle[1]));
}

// Works out the room from `low` to `high`, given that it is right all around them. This is the two-pass
// distance transform: from above and the left, and then from below and the right.
static void measure_room(ploy_grid *grid, ploy_tile low, ploy_tile high) {
    int32_t stride = grid->stride;
    int32_t count = high.x - low.x + 1;
    for (int32_t y = low.y; y <= high.y; y++) {
        int32_t first = pl_cell(stride, (ploy_tile){low.x, y});
        const uint8_t *kinds = grid->kinds + first;
        uint8_t *row = grid->room + first;
        int32_t room = row[-1];
        for (int32_t x = 0; x < count; x++) {
            int32_t above = pl_tiles_min(least_room_of_three(row + x - stride) + 1, ROOM_LIMIT);
            room = pl_tiles_min(room + 1, kinds[x] == PLOY_TILE_OPEN ? above : 0);
            row[x] = (uint8_t)room;
        }
    }
    for (int32_t y = high.y; y >= low.y; y--) {
        uint8_t *row = grid->room + pl_cell(stride, (ploy_tile){low.x, y});
        int32_t room = row[count];
        for (int32_t x = count - 1; x >= 0; x--) {
            room = pl_tiles_min(room + 1, pl_tiles_min(least_room_of_three(row + x + stride) + 1, row[x]));
            row[x] = (uint8_t)room;
        }
    }
}

void pl_room_build(ploy_grid *grid) {
    measure_room(grid, (ploy_tile){0, 0}, (ploy_tile){grid->width - 1, grid->height - 1});
}

void pl_room_repair(ploy_grid *grid, ploy_tile tile) {
    ploy_tile low = {pl_tiles_max(tile.x - ROOM_LIMIT + 1, 0), pl_tiles_max(tile.y - ROOM_LIMIT + 1, 0)};
    ploy_tile high = {pl_tiles_min(tile.x + ROOM_LIMIT, grid->width) - 1,
                      pl_tiles_min(tile.y + ROOM_LIMIT, grid->height) - 1};
    measure_room(grid, low, high);
}
