// The inside of a grid. Beside the kinds it keeps three things that are derived from them, each repaired by
// its own file whenever a tile changes: room (room.c), regions (regions.c) and jumps (jumps.c).
#ifndef PL_SPACE_GRID_H
#define PL_SPACE_GRID_H

#include <string.h>

#include <ploy/space/grid.h>

#include "base/compiler.h"
#include "base/hash.h"

// Opposite ways differ in bit 1, and ways at a right angle in bit 0.
typedef enum pl_way { PL_EAST, PL_SOUTH, PL_WEST, PL_NORTH, PL_WAYS } pl_way;

// For each way, how far a straight run from a tile goes. jumps.h has the encoding.
typedef struct pl_jumps {
    uint16_t way[PL_WAYS];
} pl_jumps;

// A width and a height as the bits of floats. Those of floats that are not negative are in the order of their
// values, and those of all others are higher, so one comparison of integers checks a coordinate.
typedef struct pl_extent {
    uint32_t x, y;
} pl_extent;

// A cell is the index of a tile in the arrays below. They have a border of rock one tile wide, so the
// neighbours of a tile can be read without a check.
struct ploy_grid {
    int32_t width, height;
    int32_t stride; // width + 2
    pl_extent extent;
    uint32_t cell_count;
    uint8_t *kinds;
    uint8_t *room; // the distance in king's moves to the nearest tile that is not open, up to a limit
    pl_jumps *jumps;
    uint64_t *values;     // NULL until one is set
    uint32_t value_count; // of those that are not 0

    // Labels depend on the order of past changes, so no answer may reveal them. Solid tiles have label 0.
    uint32_t *labels;
    uint32_t *region_sizes; // by label; for a free label, the next free one
    uint32_t *flood_links;  // scratch: the next cell in a flood's list
    uint32_t label_count, free_label;

    uint64_t hash; // a sum over the tiles, so that it does not depend on the order of changes
    ploy_allocator allocator;
};

PL_INLINE bool pl_grid_holds(const ploy_grid *grid, ploy_tile tile) {
    return grid && (uint32_t)tile.x < (uint32_t)grid->width && (uint32_t)tile.y < (uint32_t)grid->height;
}

PL_INLINE pl_extent pl_extent_of(ploy_vec2 point) {
    pl_extent bits;
    memcpy(&bits, &point, sizeof bits);
    return bits;
}

// False for NaN.
PL_INLINE bool pl_point_within(ploy_vec2 point, pl_extent extent) {
    const uint32_t minus_zero = UINT32_C(1) << 31;
    pl_extent bits = pl_extent_of(point);
    return (PL_LIKELY(bits.x < extent.x) || bits.x == minus_zero) &&
           (PL_LIKELY(bits.y < extent.y) || bits.y == minus_zero);
}

// The tile of a point that is known to be within a grid.
PL_INLINE ploy_tile pl_tile_within(ploy_vec2 point) {
    return (ploy_tile){(int32_t)point.x, (int32_t)point.y};
}

// `tile` is in the grid or its border.
PL_INLINE int32_t pl_cell(int32_t stride, ploy_tile tile) {
    return (tile.y + 1) * stride + tile.x + 1;
}

PL_INLINE ploy_tile pl_cell_tile(int32_t stride, int32_t cell) {
    return (ploy_tile){cell % stride - 1, cell / stride - 1};
}

// What to add to a cell to take one step.
PL_INLINE int32_t pl_way_step(int32_t stride, uint32_t way) {
    int32_t step = way & 1 ? stride : 1;
    return way & 2 ? -step : step;
}

PL_INLINE bool pl_solid(const ploy_grid *grid, int32_t cell) {
    return grid->kinds[cell] & PLOY_TILE_SOLID;
}

PL_INLINE bool pl_is_tile_kind(uint32_t kind) {
    return kind <= PLOY_TILE_ROCK || kind == PLOY_TILE_FENCE || kind == PLOY_TILE_WALL;
}

PL_INLINE uint64_t pl_cell_value(const ploy_grid *grid, int32_t cell) {
    return grid->values ? grid->values[cell] : 0;
}

// What one tile adds to the grid's hash.
PL_INLINE uint64_t pl_tile_hash(int32_t cell, uint8_t kind, uint64_t value) {
    return pl_hash(pl_mix((uint64_t)cell << 8 | kind), value);
}

PL_INLINE uint64_t pl_cell_hash(const ploy_grid *grid, int32_t cell) {
    return pl_tile_hash(cell, grid->kinds[cell], pl_cell_value(grid, cell));
}

PL_INLINE int32_t pl_tiles_min(int32_t a, int32_t b) {
    return a < b ? a : b;
}

PL_INLINE int32_t pl_tiles_max(int32_t a, int32_t b) {
    return a > b ? a : b;
}

PL_INLINE int32_t pl_tiles_apart(int32_t a, int32_t b) {
    return a < b ? b - a : a - b;
}

// True if the grid has its array of values, as it needs for any that is not 0.
bool pl_grid_allocate_values(ploy_grid *grid);

// Sets a tile and keeps the hash and the count of values right, but repairs nothing.
void pl_cell_put(ploy_grid *grid, int32_t cell, uint8_t kind, uint64_t value);

// Works out afresh all that is derived from the kinds.
void pl_grid_rebuild(ploy_grid *grid);

// Each `build` starts from zeroed arrays. Each `repair` is called after the tile's kind has changed in a way
// that matters to it: between open and not for room, and between solid and not for the others.
void pl_room_build(ploy_grid *grid);
void pl_room_repair(ploy_grid *grid, ploy_tile tile);
void pl_regions_build(ploy_grid *grid);
void pl_regions_repair(ploy_grid *grid, int32_t cell);
void pl_jumps_build(ploy_grid *grid);
void pl_jumps_repair(ploy_grid *grid, int32_t cell);

#endif
