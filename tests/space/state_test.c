// Writing down a grid or a crowd, and putting it back.
#include "tiles.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <ploy/space.h>

#include "support/allocator.h"

typedef struct Bytes {
    uint8_t *items;
    size_t count;
} Bytes;

static Bytes state_of(const ploy_grid *grid) {
    size_t count = ploy_grid_state_size(grid);
    Bytes bytes = {malloc(count), count};
    assert_int_equal(ploy_grid_state_write(grid, bytes.items, count, NULL), PLOY_OK);
    return bytes;
}

// Half of the values that it sets are 0.
static void change_values(uint64_t *seed, ploy_grid *grid, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        uint64_t value = tiles_random(seed, 2) ? *seed : 0;
        assert_int_equal(ploy_grid_set_value(grid, tiles_random_tile(seed, grid), value, NULL), PLOY_OK);
    }
}

static ploy_grid *copy_with_values(const ploy_grid *grid) {
    ploy_grid *copy = tiles_copy(grid);
    for (int32_t i = 0, width = ploy_grid_width(grid); i < width * ploy_grid_height(grid); i++) {
        ploy_tile tile = {i % width, i / width};
        ploy_grid_set_value(copy, tile, ploy_grid_value(grid, tile), NULL);
    }
    return copy;
}

static void assert_same_tiles(const ploy_grid *a, const ploy_grid *b) {
    assert_int_equal(ploy_grid_hash(a), ploy_grid_hash(b));
    assert_int_equal(ploy_grid_state_size(a), ploy_grid_state_size(b));
    for (int32_t i = 0, width = ploy_grid_width(a); i < width * ploy_grid_height(a); i++) {
        ploy_tile tile = {i % width, i / width};
        assert_int_equal(ploy_grid_kind(a, tile), ploy_grid_kind(b, tile));
        assert_int_equal(ploy_grid_value(a, tile), ploy_grid_value(b, tile));
        assert_int_equal(ploy_grid_region_size(a, tile), ploy_grid_region_size(b, tile));
    }
}

static void assert_same_answers(uint64_t *seed, const ploy_grid *a, const ploy_grid *b) {
    ploy_searcher *searcher = ploy_searcher_create(NULL, NULL);
    for (int i = 0; i < 30; i++) {
        ploy_vec2 from = tiles_random_point(seed, a), to = tiles_random_point(seed, a);
        assert_int_equal(ploy_grid_can_walk(a, from, to), ploy_grid_can_walk(b, from, to));
        ploy_tile ways[2][8] = {0};
        ploy_path paths[2];
        ploy_path_find(searcher, a, ploy_tile_at(from), ploy_tile_at(to), ways[0], 8, &paths[0], NULL);
        ploy_path_find(searcher, b, ploy_tile_at(from), ploy_tile_at(to), ways[1], 8, &paths[1], NULL);
        assert_int_equal(paths[0].found, paths[1].found);
        assert_int_equal(paths[0].total, paths[1].total);
        assert_memory_equal(ways[0], ways[1], sizeof ways[0]);
    }
    ploy_searcher_free(searcher);
}

static void a_grid_that_is_put_back_after_few_changes_or_many_answers_as_it_did(void **state) {
    (void)state;
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round;
        ploy_grid *grid = tiles_random_grid(&seed);
        change_values(&seed, grid, round % 3 ? 40 : 0);
        ploy_grid *before = copy_with_values(grid);
        Bytes bytes = state_of(grid);
        for (int32_t i = tiles_random(&seed, round % 2 ? 4 : 200); i > 0; i--) tiles_change(&seed, grid);
        change_values(&seed, grid, tiles_random(&seed, 20));

        assert_int_equal(ploy_grid_state_read(grid, bytes.items, bytes.count, NULL), PLOY_OK);
        assert_same_tiles(grid, before);
        assert_same_answers(&seed, grid, before);
        // Later repairs start from what the reading has left.
        for (int i = 0; i < 10; i++) {
            uint64_t same_seed = seed;
            tiles_change(&seed, grid);
            tiles_change(&same_seed, before);
        }
        assert_same_tiles(grid, before);
        free(bytes.items);
        ploy_grid_free(before);
        ploy_grid_free(grid);
    }
}

static void the_bytes_are_laid_out_as_the_docs_say(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn(".~*|#-W|");
    ploy_grid_set_value(grid, (ploy_tile){2, 1}, 0x0102030405060708, NULL);
    uint8_t due[] = {
        'P', 'L', 'G', 1, 3, 0, 2, 0, 1, 0, 0, 0, // the mark, the size and the number of values
        0,   0,   0,   0, 0, 0, 0, 0,             // the hash
        0,   1,   2,   3, 5, 7,                   // the kinds
        5,   0,   0,   0, 8, 7, 6, 5, 4, 3, 2, 1, // a tile and its value
    };
    for (int i = 0; i < 8; i++) due[12 + i] = (uint8_t)(ploy_grid_hash(grid) >> 8 * i);
    Bytes bytes = state_of(grid);
    assert_int_equal(bytes.count, sizeof due);
    assert_memory_equal(bytes.items, due, sizeof due);
    free(bytes.items);
    ploy_grid_free(grid);
}

static void any_flipped_bit_or_wrong_length_is_refused_and_changes_nothing(void **state) {
    (void)state;
    uint64_t seed = 1;
    ploy_grid *source = tiles_drawn("..#..|W-~*.|.....|");
    change_values(&seed, source, 10);
    Bytes bytes = state_of(source);
    ploy_grid *targets[] = {source, tiles_drawn("#....|.....|....W|")};
    for (int i = 0; i < 2; i++) {
        ploy_grid *grid = targets[i], *before = copy_with_values(grid);
        for (size_t bit = 0; bit < 8 * bytes.count; bit++) {
            bytes.items[bit / 8] ^= (uint8_t)(1 << bit % 8);
            assert_int_equal(ploy_grid_state_read(grid, bytes.items, bytes.count, NULL), PLOY_ERROR_FORMAT);
            bytes.items[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
        for (size_t count = 1; count < bytes.count + 30; count++) {
            if (count == bytes.count) continue;
            uint8_t *cut = calloc(count, 1);
            memcpy(cut, bytes.items, count < bytes.count ? count : bytes.count);
            assert_int_equal(ploy_grid_state_read(grid, cut, count, NULL), PLOY_ERROR_FORMAT);
            free(cut);
        }
        assert_same_tiles(grid, before);
        ploy_grid_free(before);
        ploy_grid_free(grid);
    }
    free(bytes.items);
}

static void a_refusal_names_its_cause(void **state) {
    (void)state;
    ploy_grid *wide = tiles_drawn("...|...|"), *tall = tiles_drawn("..|..|..|");
    Bytes bytes = state_of(wide);
    ploy_error error;
    ploy_grid_state_read(tall, bytes.items, bytes.count, &error);
    tiles_assert_error(&error, PLOY_ERROR_FORMAT, "of 3 by 2 tiles, but the grid has 2 by 3");
    ploy_grid_state_read(wide, "type octile\nheight 2\nwidth 3\n", bytes.count, &error);
    tiles_assert_error(&error, PLOY_ERROR_FORMAT, "not from this version");
    ploy_grid_state_read(wide, NULL, 0, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "`bytes` is NULL");
    ploy_grid_state_write(wide, bytes.items, bytes.count - 1, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "room for 25 bytes, and the state has 26");
    ploy_grid_state_write(NULL, bytes.items, bytes.count, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "`grid` is NULL");
    free(bytes.items);
    ploy_grid_free(wide);
    ploy_grid_free(tall);
}

static void only_the_first_value_allocates_and_without_memory_nothing_changes(void **state) {
    (void)state;
    test_allocator memory = {0};
    ploy_grid *grid = ploy_grid_create(
        PLOY_DEF(ploy_grid_def, .width = 3, .height = 1, .allocator = test_allocator_hook(&memory)), NULL);
    ploy_grid *open = tiles_copy(grid), *walled = tiles_drawn(".W.|");
    ploy_grid_set_value(walled, (ploy_tile){1, 0}, 9, NULL);
    Bytes without = state_of(open), with = state_of(walled);

    memory.fail_at = memory.allocations + 1;
    assert_int_equal(ploy_grid_state_read(grid, with.items, with.count, NULL), PLOY_ERROR_MEMORY);
    assert_same_tiles(grid, open);
    size_t allocations = memory.allocations;
    for (int i = 0; i < 3; i++) {
        assert_int_equal(ploy_grid_state_read(grid, with.items, with.count, NULL), PLOY_OK);
        assert_same_tiles(grid, walled);
        assert_int_equal(ploy_grid_state_read(grid, without.items, without.count, NULL), PLOY_OK);
        assert_same_tiles(grid, open);
    }
    assert_int_equal(memory.allocations, allocations + 1);
    free(without.items);
    free(with.items);
    ploy_grid_free(open);
    ploy_grid_free(walled);
    ploy_grid_free(grid);
    test_allocator_assert_clean(&memory);
}

static void a_crowd_lists_the_points_of_its_last_build_in_the_order_of_adding(void **state) {
    (void)state;
    enum { COUNT = 1000, NOWHERE = 77 };
    ploy_vec2 added[COUNT], positions[COUNT];
    uint64_t keys[COUNT], seed = 1;
    uint8_t parties[COUNT];
    ploy_crowd *crowd = ploy_crowd_create(NULL, NULL);
    for (uint32_t i = 0; i < COUNT; i++) {
        float spread = i % 10 ? 0.001f : 10; // so that most are in one crowded cell
        added[i] = (ploy_vec2){spread * (float)tiles_random(&seed, 50), i == NOWHERE ? INFINITY : 1};
        ploy_crowd_add(crowd, added[i], i % 3 * 15, 5000 - i, NULL);
    }
    ploy_crowd_build(crowd, NULL);
    ploy_crowd_clear(crowd);
    ploy_crowd_add(crowd, (ploy_vec2){1, 1}, 1, 1, NULL);

    assert_int_equal(ploy_crowd_list(crowd, positions, keys, parties, COUNT - 1, NULL), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_crowd_list(crowd, positions, NULL, parties, COUNT, NULL), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_crowd_list(crowd, positions, keys, parties, COUNT, NULL), PLOY_OK);
    assert_true(isnan(positions[NOWHERE].x));
    for (uint32_t i = 0; i < COUNT; i++) {
        if (i == NOWHERE) continue;
        assert_true(positions[i].x == added[i].x && positions[i].y == added[i].y);
        assert_int_equal(keys[i], 5000 - i);
        assert_int_equal(parties[i], i % 3 * 15);
    }
    ploy_crowd_free(crowd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_that_is_put_back_after_few_changes_or_many_answers_as_it_did),
        cmocka_unit_test(the_bytes_are_laid_out_as_the_docs_say),
        cmocka_unit_test(any_flipped_bit_or_wrong_length_is_refused_and_changes_nothing),
        cmocka_unit_test(a_refusal_names_its_cause),
        cmocka_unit_test(only_the_first_value_allocates_and_without_memory_nothing_changes),
        cmocka_unit_test(a_crowd_lists_the_points_of_its_last_build_in_the_order_of_adding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
