#include "tiles.h"

#include <string.h>

// For each tile, the first tile of its region as 1 + y * TILES_SIDE + x, or 0. And how many tiles have each.
typedef struct Regions {
    int32_t of[TILES_SIDE * TILES_SIDE];
    uint32_t sizes[TILES_SIDE * TILES_SIDE + 1];
} Regions;

static ploy_tile tile_number(int32_t at) {
    return (ploy_tile){at % TILES_SIDE, at / TILES_SIDE};
}

// NOLINTNEXTLINE(misc-no-recursion): the simplest flood fill, on a small grid
static void fill(const ploy_grid *grid, Regions *regions, int32_t x, int32_t y, int32_t region) {
    if (tiles_solid(grid, (ploy_tile){x, y}) || regions->of[y * TILES_SIDE + x]) return;
    regions->of[y * TILES_SIDE + x] = region;
    regions->sizes[region]++;
    for (int32_t step = -1; step <= 1; step += 2) {
        fill(grid, regions, x + step, y, region);
        fill(grid, regions, x, y + step, region);
    }
}

static void find_regions(const ploy_grid *grid, Regions *regions) {
    memset(regions, 0, sizeof *regions);
    for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++)
        fill(grid, regions, at % TILES_SIDE, at / TILES_SIDE, at + 1);
}

static void assert_regions_right(const ploy_grid *grid, uint64_t *seed) {
    Regions regions;
    find_regions(grid, &regions);
    int32_t largest = 0;
    for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++) {
        int32_t region = regions.of[at];
        assert_int_equal(ploy_grid_region_size(grid, tile_number(at)), regions.sizes[region]);
        if (!region) continue;
        assert_true(ploy_grid_connected(grid, tile_number(at), tile_number(region - 1)));
        ploy_tile other = tiles_random_tile(seed, grid);
        assert_int_equal(ploy_grid_connected(grid, tile_number(at), other),
                         regions.of[other.y * TILES_SIDE + other.x] == region);
        if (regions.sizes[region] > regions.sizes[largest]) largest = region;
    }
    ploy_tile found;
    assert_int_equal(ploy_grid_largest_region(grid, &found), largest > 0);
    if (largest) assert_true(tiles_same(found, tile_number(largest - 1)));
}

static void regions_equal_a_flood_fill_after_every_change(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        for (int change = 0; change < 120; change++) {
            assert_regions_right(grid, &seed);
            tiles_change(&seed, grid);
        }
        ploy_grid_free(grid);
    }
}

static void one_tile_parts_a_crossing_in_four_and_joins_it_again(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn("##.##|##.##|.....|##.##|");
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        ploy_grid_set_kind(grid, (ploy_tile){2, 2}, round % 2 ? PLOY_TILE_OPEN : PLOY_TILE_FENCE, NULL);
        assert_int_equal(ploy_grid_region_size(grid, (ploy_tile){0, 2}), round % 2 ? 8 : 2);
        assert_regions_right(grid, &seed);
    }
    ploy_grid_free(grid);
}

static void a_chequerboard_has_a_region_for_each_open_tile(void **state) {
    (void)state;
    ploy_grid_def def = {.size = sizeof def, .width = TILES_SIDE, .height = TILES_SIDE};
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++) {
        ploy_tile tile = tile_number(at);
        if ((tile.x + tile.y) % 2) ploy_grid_set_kind(grid, tile, PLOY_TILE_ROCK, NULL);
    }
    uint64_t seed = 3;
    assert_int_equal(ploy_grid_region_size(grid, (ploy_tile){5, 5}), 1);
    assert_regions_right(grid, &seed);
    ploy_grid_free(grid);
}

// The nearest tile of `region`, or of any for 0, as a number. -1 if there is none.
static int32_t nearest(const Regions *regions, ploy_tile target, int32_t region) {
    int32_t best = -1, best_square = INT32_MAX;
    for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++) {
        int32_t dx = tile_number(at).x - target.x, dy = tile_number(at).y - target.y;
        if (!regions->of[at] || (region && regions->of[at] != region) || dx * dx + dy * dy >= best_square)
            continue;
        best = at;
        best_square = dx * dx + dy * dy;
    }
    return best;
}

static void the_nearest_tile_equals_a_look_at_all(void **state) {
    (void)state;
    uint64_t seed = 4;
    for (int round = 0; round < 200; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        Regions regions;
        find_regions(grid, &regions);
        for (int i = 0; i < 30; i++) {
            ploy_tile target = tiles_random_tile(&seed, grid), from = tiles_random_tile(&seed, grid), found;
            int32_t expected = nearest(&regions, target, 0);
            assert_int_equal(ploy_grid_nearest_open(grid, target, &found), expected >= 0);
            if (expected >= 0) assert_true(tiles_same(found, tile_number(expected)));

            int32_t region = regions.of[from.y * TILES_SIDE + from.x];
            assert_int_equal(ploy_grid_nearest_connected(grid, target, from, &found), region > 0);
            if (region) assert_true(tiles_same(found, tile_number(nearest(&regions, target, region))));
        }
        ploy_grid_free(grid);
    }
}

static void a_target_outside_is_first_moved_inside(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn(".##|.#.|");
    ploy_tile found;
    assert_true(ploy_grid_nearest_open(grid, (ploy_tile){INT32_MAX, INT32_MIN}, &found));
    assert_true(tiles_same(found, (ploy_tile){2, 1}));
    assert_false(ploy_grid_nearest_open(grid, found, NULL) || ploy_grid_largest_region(grid, NULL));
    ploy_grid_free(grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(regions_equal_a_flood_fill_after_every_change),
        cmocka_unit_test(one_tile_parts_a_crossing_in_four_and_joins_it_again),
        cmocka_unit_test(a_chequerboard_has_a_region_for_each_open_tile),
        cmocka_unit_test(the_nearest_tile_equals_a_look_at_all),
        cmocka_unit_test(a_target_outside_is_first_moved_inside),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
