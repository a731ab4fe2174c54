// Building and repairing the jump tables.
#include "space/jumps.h"

// A cell's entry, given that the next cell's is right.
PL_INLINE uint16_t jump_entry(const ploy_grid *grid, int32_t cell, uint32_t way) {
    int32_t step = pl_way_step(grid->stride, way), side = pl_way_step(grid->stride, way ^ 1);
    if (pl_solid(grid, cell) || pl_solid(grid, cell + step)) return 0;
    int32_t next = cell + step;
    if (pl_passed_corner(grid, next, step, side) || pl_passed_corner(grid, next, step, -side))
        return PL_JUMP_STEP + PL_JUMP_POINT;
    return (uint16_t)(grid->jumps[next].way[way] + PL_JUMP_STEP);
}

void pl_jumps_build(ploy_grid *grid) {
    int32_t count = (int32_t)grid->cell_count;
    for (int32_t cell = 0; cell < count; cell++) {
        grid->jumps[cell].way[PL_WEST] = jump_entry(grid, cell, PL_WEST);
        grid->jumps[cell].way[PL_NORTH] = jump_entry(grid, cell, PL_NORTH);
    }
    for (int32_t cell = count - 1; cell >= 0; cell--) {
        grid->jumps[cell].way[PL_EAST] = jump_entry(grid, cell, PL_EAST);
        grid->jumps[cell].way[PL_SOUTH] = jump_entry(grid, cell, PL_SOUTH);
    }
}

// Redoes the entries of `cell` and the cell before it, which read the changed tile, and then goes on
// backwards for as long as entries change. Those of the border never do.
static void repair_jump_lane(ploy_grid *grid, int32_t cell, uint32_t way) {
    int32_t step = pl_way_step(grid->stride, way);
    grid->jumps[cell].way[way] = jump_entry(grid, cell, way);
    for (cell -= step;; cell -= step) {
        uint16_t entry = jump_entry(grid, cell, way);
        if (entry == grid->jumps[cell].way[way]) return;
        grid->jumps[cell].way[way] = entry;
    }
}

void pl_jumps_repair(ploy_grid *grid, int32_t cell) {
    for (uint32_t way = 0; way < PL_WAYS; way++) {
        int32_t side = pl_way_step(grid->stride, way ^ 1);
        for (int32_t lane = -1; lane <= 1; lane++) repair_jump_lane(grid, cell + lane * side, way);
    }
}
