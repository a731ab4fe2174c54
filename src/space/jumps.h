// Jump tables, which let a path search cross open ground without looking at it.
//
// Among equally short paths the search takes only those that go diagonally first, and such a path leaves a
// straight run only at a jump point: a tile just past the corner of an obstacle beside the run. For each tile
// and way, the table has how many steps lead to the next jump point or, if there is none, up to the obstacle
// ahead. An entry is twice that number, plus 1 for a jump point. Solid tiles have 0.
#ifndef PL_SPACE_JUMPS_H
#define PL_SPACE_JUMPS_H

#include "space/grid.h"

enum { PL_JUMP_POINT = 1, PL_JUMP_STEP = 2 };

// True if a run that enters `cell` by `step` has just passed a corner on its `side`.
PL_INLINE bool pl_passed_corner(const ploy_grid *grid, int32_t cell, int32_t step, int32_t side) {
    return grid->kinds[cell - step + side] & ~grid->kinds[cell + side] & PLOY_TILE_SOLID;
}

#endif
