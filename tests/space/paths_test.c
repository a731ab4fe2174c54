#include "tiles.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ploy/space/paths.h>

#include "support/allocator.h"
#include "support/shared.h"

enum { MOST_WAYPOINTS = 1024 };

typedef struct Found {
    ploy_path path;
    ploy_tile waypoints[MOST_WAYPOINTS];
} Found;

static int make_searcher(void **state) {
    *state = ploy_searcher_create(NULL, NULL);
    return !*state;
}

static int free_searcher(void **state) {
    ploy_searcher_free(*state);
    return 0;
}

static void find(ploy_searcher *searcher, const ploy_grid *grid, ploy_tile start, ploy_tile goal,
                 Found *found) {
    assert_int_equal(
        ploy_path_find(searcher, grid, start, goal, found->waypoints, MOST_WAYPOINTS, &found->path, NULL),
        PLOY_OK);
}

// Walks the waypoints tile by tile, checking each step, and returns the length.
static double walk(const ploy_grid *grid, ploy_tile *at, const ploy_tile *waypoints, uint32_t count) {
    double length = 0;
    ploy_tile heading = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        int32_t dx = waypoints[i].x - at->x, dy = waypoints[i].y - at->y;
        assert_true((dx || dy) && (!dx || !dy || abs(dx) == abs(dy)));
        ploy_tile step = {(dx > 0) - (dx < 0), (dy > 0) - (dy < 0)};
        assert_false(tiles_same(step, heading));
        heading = step;
        while (!tiles_same(*at, waypoints[i])) {
            ploy_tile next = {at->x + step.x, at->y + step.y};
            assert_false(tiles_solid(grid, next) || tiles_solid(grid, (ploy_tile){next.x, at->y}) ||
                         tiles_solid(grid, (ploy_tile){at->x, next.y}));
            length += step.x && step.y ? sqrt(2) : 1;
            *at = next;
        }
    }
    return length;
}

static void assert_path(const ploy_grid *grid, ploy_tile start, ploy_tile goal, const Found *found,
                        double length, double tolerance) {
    assert_true(found->path.found && found->path.count == found->path.total);
    assert_true(fabs(found->path.length - length) <= tolerance);
    assert_true(fabs(walk(grid, &start, found->waypoints, found->path.count) - found->path.length) < 1e-6);
    assert_true(tiles_same(start, goal));
}

static void paths_are_legal_and_shortest_while_tiles_change(void **state) {
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        for (int change = round % 4 * 20; change > 0; change--) tiles_change(&seed, grid);
        ploy_tile start = tiles_random_tile(&seed, grid);
        tiles_lengths lengths;
        tiles_measure(grid, start, &lengths);
        for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++) {
            ploy_tile goal = {at % TILES_SIDE, at / TILES_SIDE};
            Found found;
            find(*state, grid, start, goal, &found);
            if (lengths.to[goal.y][goal.x] < 0)
                assert_true(!found.path.found && !found.path.count && !found.path.total);
            else
                assert_path(grid, start, goal, &found, lengths.to[goal.y][goal.x], 1e-6);
        }
        ploy_grid_free(grid);
    }
}

static void the_history_of_grid_and_searcher_makes_no_difference(void **state) {
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        for (int change = 0; change < 200; change++) tiles_change(&seed, grid);
        ploy_grid *copy = tiles_copy(grid);
        for (int i = 0; i < 50; i++) {
            ploy_tile start = tiles_random_tile(&seed, grid), goal = tiles_random_tile(&seed, grid);
            ploy_searcher *fresh = ploy_searcher_create(NULL, NULL);
            Found aged, young;
            find(*state, grid, start, goal, &aged);
            find(fresh, copy, start, goal, &young);
            assert_int_equal(aged.path.count, young.path.count);
            assert_memory_equal(aged.waypoints, young.waypoints, aged.path.count * sizeof(ploy_tile));
            ploy_searcher_free(fresh);
        }
        ploy_grid_free(copy);
        ploy_grid_free(grid);
    }
}

static void asking_again_with_a_small_buffer_is_still_shortest(void **state) {
    uint64_t seed = 3;
    for (int round = 0; round < 600; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        ploy_tile at = tiles_random_tile(&seed, grid), goal = tiles_random_tile(&seed, grid);
        ploy_path whole, path;
        assert_int_equal(ploy_path_find(*state, grid, at, goal, NULL, 0, &whole, NULL), PLOY_OK);
        assert_int_equal(whole.count, 0);
        double length = 0;
        do {
            ploy_tile waypoints[2];
            ploy_path_find(*state, grid, at, goal, waypoints, 2, &path, NULL);
            length += walk(grid, &at, waypoints, path.count);
        } while (path.count < path.total);
        assert_true(!whole.found || (tiles_same(at, goal) && fabs(length - whole.length) < 1e-6));
        ploy_grid_free(grid);
    }
}

static void a_walker_gets_from_waypoint_to_waypoint(void **state) {
    uint64_t seed = 4;
    for (int round = 0; round < 1500; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        ploy_vec2 at = tiles_random_point(&seed, grid);
        Found found;
        find(*state, grid, ploy_tile_at(at), tiles_random_tile(&seed, grid), &found);
        for (uint32_t i = 0; i < found.path.count; i++) {
            ploy_vec2 next = ploy_tile_centre(found.waypoints[i]);
            assert_true(ploy_grid_can_walk(grid, at, next));
            for (int steps = 0; !tiles_same(ploy_tile_at(at), found.waypoints[i]); steps++)
                assert_true(steps < 500 &&
                            ploy_grid_move_toward(grid, &at, next, 0.3f, NULL) != PLOY_MOVE_BLOCKED);
        }
        ploy_grid_free(grid);
    }
}

static void a_path_winds_along_the_longest_rows(void **state) {
    ploy_grid_def def = {.size = sizeof def, .width = PLOY_GRID_MAX_SIDE, .height = 81};
    static uint8_t kinds[81][PLOY_GRID_MAX_SIDE];
    for (int32_t y = 1; y < def.height; y += 2)
        memset(&kinds[y][y % 4 == 3], PLOY_TILE_ROCK, sizeof *kinds - 1);
    def.kinds = (const uint8_t *)kinds;
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    ploy_tile start = {0, 0}, goal = {4095, 80};
    Found found;
    find(*state, grid, start, goal, &found);
    assert_path(grid, start, goal, &found, 41 * 4095 + 80, 0);
    ploy_grid_free(grid);
}

static void a_failed_search_can_be_repeated_and_a_warm_one_allocates_nothing(void **state) {
    (void)state;
    uint8_t kinds[20 * 20] = {0};
    for (int32_t at = 0; at < 19 * 20; at++)
        kinds[at] = at % 2 && at / 20 % 2 ? PLOY_TILE_ROCK : PLOY_TILE_OPEN;
    ploy_grid *grid = ploy_grid_create(
        &(ploy_grid_def){.size = sizeof(ploy_grid_def), .width = 20, .height = 20, .kinds = kinds}, NULL);
    ploy_tile start = {0, 0}, goal = {18, 18};
    for (size_t fail_at = 1, failures = 1; failures; fail_at++) {
        test_allocator memory = {.fail_at = fail_at};
        ploy_searcher_def def = {.size = sizeof def, .allocator = test_allocator_hook(&memory)};
        ploy_error error = {0};
        Found found;
        ploy_searcher *searcher = ploy_searcher_create(&def, &error);
        if (searcher) {
            ploy_status status = ploy_path_find(searcher, grid, start, goal, NULL, 0, &found.path, &error);
            assert_true(found.path.found == (status == PLOY_OK));
            memory.fail_at = 0;
            find(searcher, grid, start, goal, &found);
            size_t allocations = memory.allocations;
            find(searcher, grid, start, goal, &found);
            assert_path(grid, start, goal, &found, 36, 0);
            assert_int_equal(memory.allocations, allocations);
        }
        failures = memory.failures;
        assert_int_equal(error.status, failures ? PLOY_ERROR_MEMORY : PLOY_OK);
        ploy_searcher_free(searcher);
        test_allocator_assert_clean(&memory);
    }
    ploy_grid_free(grid);
}

static void missing_arguments_are_named(void **state) {
    ploy_grid *grid = tiles_drawn("..|");
    ploy_tile a = {0, 0}, b = {1, 0};
    ploy_path path;
    ploy_error error;
    ploy_path_find(NULL, grid, a, b, NULL, 0, &path, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "the searcher is NULL");
    ploy_path_find(*state, NULL, a, b, NULL, 0, &path, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "the grid is NULL");
    ploy_path_find(*state, grid, a, b, NULL, 4, &path, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "`waypoints` is NULL");
    ploy_path_find(*state, grid, a, b, NULL, 0, NULL, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "`path` is NULL");
    assert_null(ploy_searcher_create(&(ploy_searcher_def){0}, &error));
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "`size` is 0");
    ploy_grid_free(grid);
}

static void solve_published_problems(ploy_searcher *searcher, const char *map, const char *scen) {
    test_path map_path = test_shared_file(map), scen_path = test_shared_file(scen);
    ploy_grid *grid = ploy_grid_load_map(map_path.text, NULL, NULL);
    FILE *file = fopen(scen_path.text, "r");
    assert_true(grid && file);
    int solved = 0;
    for (char line[256]; fgets(line, sizeof line, file);) {
        double fields[9];
        size_t count = 0;
        for (char *word = strtok(line, " \t\r\n"); word && count < 9; word = strtok(NULL, " \t\r\n"))
            fields[count++] = strtod(word, NULL);
        if (count < 9) continue;
        ploy_tile start = {(int32_t)fields[4], (int32_t)fields[5]},
                  goal = {(int32_t)fields[6], (int32_t)fields[7]};
        Found found;
        find(searcher, grid, start, goal, &found);
        assert_path(grid, start, goal, &found, fields[8], 0.01);
        solved++;
    }
    assert_true(solved > 100);
    fclose(file);
    ploy_grid_free(grid);
}

static void every_published_problem_comes_out_optimal(void **state) {
    solve_published_problems(*state, "maps/arena.map", "maps/arena.map.scen");
    solve_published_problems(*state, "maps/den312d.map", "maps/den312d.map.scen");
    solve_published_problems(*state, "maps/den520d.map", "maps/den520d.map.scen");
    solve_published_problems(*state, "maps/brc202d.map", "maps/brc202d.map.scen");
    solve_published_problems(*state, "maps/Aftershock.map", "maps/Aftershock.map.scen");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_are_legal_and_shortest_while_tiles_change),
        cmocka_unit_test(the_history_of_grid_and_searcher_makes_no_difference),
        cmocka_unit_test(asking_again_with_a_small_buffer_is_still_shortest),
        cmocka_unit_test(a_walker_gets_from_waypoint_to_waypoint),
        cmocka_unit_test(a_path_winds_along_the_longest_rows),
        cmocka_unit_test(a_failed_search_can_be_repeated_and_a_warm_one_allocates_nothing),
        cmocka_unit_test(missing_arguments_are_named),
        cmocka_unit_test(every_published_problem_comes_out_optimal),
    };
    return cmocka_run_group_tests(tests, make_searcher, free_searcher);
}
