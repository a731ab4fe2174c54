// How a crowd is laid out.
//
// Each party has a lattice of square cells over its bounding box, with about as many cells as points. The
// points are sorted by cell, row after row, so a run of cells in a row is a run of points. A crowded cell has
// a child: a lattice over just its own points, which reorders them within their run. So any run can be
// scanned without regard to children, which only make it quicker.
#ifndef PL_SPACE_CROWD_INDEX_H
#define PL_SPACE_CROWD_INDEX_H

#include <ploy/space/crowd.h>

#include <math.h>

#include "base/compiler.h"
#include "base/memory.h"

enum {
    PL_CROWD_CROWDED = 128, // a cell with more points than this gets a child
    PL_CROWD_CHUNK = 8,     // points are scanned this many at a time
};

typedef struct pl_crowd_point {
    ploy_vec2 position;
    uint32_t number; // how many were added before it
} pl_crowd_point;

typedef struct pl_crowd_lattice {
    ploy_vec2 low, high; // the bounding box of its points
    ploy_vec2 last;      // the last column and row
    float scale;         // cells per unit of length
    float cell_size;     // 1 / scale
    uint32_t columns, rows;
    uint32_t begin, count; // its run of the sorted points
    // In `words`. With start[c] for the first point of cell c, sums[c + columns] = sums[c] + start[c], from a
    // row of zeros. Two sums give a start, and four the number of points in any rectangle of cells.
    uint32_t sums;
    // In `words`. The child of a crowded cell is children[(start - begin) / PL_CROWD_CROWDED], or 0 for none.
    uint32_t children;
} pl_crowd_lattice;

// A rectangle of cells, with its last column and row.
typedef struct pl_crowd_cells {
    uint32_t x0, y0, x1, y1;
} pl_crowd_cells;

struct ploy_crowd {
    // What the last build made. Queries read only this.
    uint32_t parties; // those that have points
    uint32_t count;
    bool portable;
    PL_ARRAY(pl_crowd_lattice) lattices; // first one for each party, then the children
    PL_ARRAY(uint32_t) words;
    PL_ARRAY(ploy_vec2) positions; // sorted; after each party comes a chunk of NaN for scans to run into
    PL_ARRAY(uint32_t) numbers;    // sorted likewise
    PL_ARRAY(uint64_t) keys;       // sorted likewise

    // What has been added for the next build. A point that is nowhere has only a key.
    PL_ARRAY(uint64_t) added_keys;
    PL_ARRAY(pl_crowd_point) added[PLOY_CROWD_PARTIES];

    // Room for a build to work in.
    PL_ARRAY(uint32_t) cell_of_point;
    PL_ARRAY(pl_crowd_point) unsorted;

    ploy_allocator allocator;
};

static inline bool pl_crowd_is_somewhere(ploy_vec2 position) {
    return fabsf(position.x) <= PLOY_CROWD_EXTENT && fabsf(position.y) <= PLOY_CROWD_EXTENT;
}

// Whether all its points are on one spot. They are then in order of key.
static inline bool pl_crowd_is_pile(const pl_crowd_lattice *lattice) {
    return lattice->low.x == lattice->high.x && lattice->low.y == lattice->high.y;
}

// The column or row of a coordinate. It never falls as the coordinate rises, whatever the rounding, and that
// is what makes searches exact.
static inline uint32_t pl_crowd_cell_along(float coordinate, float low, float scale, float last) {
    float cell = ((coordinate > low ? coordinate : low) - low) * scale;
    return (uint32_t)(int32_t)(cell < last ? cell : last);
}

static inline uint32_t pl_crowd_column(const pl_crowd_lattice *lattice, float x) {
    return pl_crowd_cell_along(x, lattice->low.x, lattice->scale, lattice->last.x);
}

static inline uint32_t pl_crowd_row(const pl_crowd_lattice *lattice, float y) {
    return pl_crowd_cell_along(y, lattice->low.y, lattice->scale, lattice->last.y);
}

// The first point of a cell. The column may be one past the last.
static inline uint32_t pl_crowd_start(const ploy_crowd *crowd, const pl_crowd_lattice *lattice,
                                      uint32_t column, uint32_t row) {
    const uint32_t *sums = crowd->words.items + (lattice->sums + row * lattice->columns + column);
    return sums[lattice->columns] - sums[0];
}

static inline bool pl_crowd_cells_contain(pl_crowd_cells outer, pl_crowd_cells inner) {
    return outer.x0 <= inner.x0 && outer.y0 <= inner.y0 && inner.x1 <= outer.x1 && inner.y1 <= outer.y1;
}

// The sums wrap around, and their differences are right all the same.
static inline uint32_t pl_crowd_count_in(const ploy_crowd *crowd, const pl_crowd_lattice *lattice,
                                         pl_crowd_cells cells) {
    const uint32_t *before = crowd->words.items + (lattice->sums + cells.y0 * lattice->columns);
    const uint32_t *after = crowd->words.items + (lattice->sums + (cells.y1 + 1) * lattice->columns);
    return (after[cells.x1 + 1] - after[cells.x0]) - (before[cells.x1 + 1] - before[cells.x0]);
}

#endif
