// What the tests of the tile grid share: seeded grids, and slow, simple methods to compare with.
#ifndef TEST_SPACE_TILES_H
#define TEST_SPACE_TILES_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <ploy/space/grid.h>

// The largest side of a random grid.
enum { TILES_SIDE = 32 };

// A number below `bound`. Any `*seed` will do.
int32_t tiles_random(uint64_t *seed, int32_t bound);
ploy_tile tiles_random_tile(uint64_t *seed, const ploy_grid *grid);
ploy_tile_kind tiles_random_obstacle(uint64_t *seed);

// A point in the grid. Many lie on borders or corners of tiles, or one float away from them.
ploy_vec2 tiles_random_point(uint64_t *seed, const ploy_grid *grid);

// A grid of random size with obstacles of every kind, from none to many, scattered or in blocks.
ploy_grid *tiles_random_grid(uint64_t *seed);

// Opens a random tile if it is not open, and otherwise puts an obstacle there.
void tiles_change(uint64_t *seed, ploy_grid *grid);

// A new grid with the same kinds, and so with no history.
ploy_grid *tiles_copy(const ploy_grid *grid);

// A grid from rows that each end in '|'. `#` is rock, `~` water, `*` smoke, `-` a fence and `W` a wall.
ploy_grid *tiles_drawn(const char *rows);

bool tiles_solid(const ploy_grid *grid, ploy_tile tile);
bool tiles_same(ploy_tile a, ploy_tile b);

// The length of the shortest path from `start` to each tile [y][x], or -1, by relaxing until nothing changes.
typedef struct tiles_lengths {
    double to[TILES_SIDE][TILES_SIDE];
} tiles_lengths;
void tiles_measure(const ploy_grid *grid, ploy_tile start, tiles_lengths *lengths);

// Fails the test unless `error` has this status and its message has `words` in it.
void tiles_assert_error(const ploy_error *error, ploy_status status, const char *words);

#endif
