#include "tiles.h"

#include <float.h>
#include <math.h>
#include <string.h>

// ---- The brute force: each tile is tested against the line by itself, in exact fractions.

#define UNIT (INT64_C(1) << 24)

typedef struct Line {
    int64_t x, y, dx, dy;
} Line;

// One end of a range of t, where t goes from 0 to 1 along the line.
typedef struct Bound {
    int64_t over, under;
    bool included;
} Bound;

static int64_t compare(Bound a, Bound b) {
    return a.over * b.under - b.over * a.under;
}

// Narrows the range to where `start + t * length` is in [tile, tile + 1).
static bool narrow(Bound *low, Bound *high, int64_t start, int64_t length, int32_t tile) {
    int64_t near = tile * UNIT - start, far = near + UNIT;
    if (length == 0) return near <= 0 && far > 0;
    Bound enter = length > 0 ? (Bound){near, length, true} : (Bound){-far, -length, false};
    Bound leave = length > 0 ? (Bound){far, length, false} : (Bound){-near, -length, true};
    if (compare(enter, *low) > 0 || (compare(enter, *low) == 0 && !enter.included)) *low = enter;
    if (compare(leave, *high) < 0 || (compare(leave, *high) == 0 && !leave.included)) *high = leave;
    return compare(*low, *high) < 0 || (compare(*low, *high) == 0 && low->included && high->included);
}

static bool holds_a_point(Line line, int32_t x, int32_t y) {
    Bound low = {0, 1, true}, high = {1, 1, true};
    return narrow(&low, &high, line.x, line.dx, x) && narrow(&low, &high, line.y, line.dy, y);
}

static bool crosses_corner(Line line, int32_t x, int32_t y) {
    return (x * UNIT - line.x) * line.dy == (y * UNIT - line.y) * line.dx &&
           ((holds_a_point(line, x - 1, y - 1) && holds_a_point(line, x, y)) ||
            (holds_a_point(line, x - 1, y) && holds_a_point(line, x, y - 1)));
}

static bool touches(ploy_vec2 from, ploy_vec2 to, ploy_tile tile) {
    int64_t x = (int64_t)(from.x * UNIT), y = (int64_t)(from.y * UNIT);
    Line line = {x, y, (int64_t)(to.x * UNIT) - x, (int64_t)(to.y * UNIT) - y};
    return holds_a_point(line, tile.x, tile.y) || crosses_corner(line, tile.x, tile.y) ||
           crosses_corner(line, tile.x + 1, tile.y) || crosses_corner(line, tile.x, tile.y + 1) ||
           crosses_corner(line, tile.x + 1, tile.y + 1);
}

static bool is_clear(const ploy_grid *grid, ploy_vec2 from, ploy_vec2 to, unsigned bit) {
    for (int32_t y = 0; y < ploy_grid_height(grid); y++) {
        for (int32_t x = 0; x < ploy_grid_width(grid); x++) {
            ploy_tile tile = {x, y};
            if (ploy_grid_kind(grid, tile) & bit && touches(from, to, tile)) return false;
        }
    }
    return true;
}

static bool same_point(ploy_vec2 a, ploy_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

static double distance(ploy_vec2 a, ploy_vec2 b) {
    return hypot((double)a.x - b.x, (double)a.y - b.y);
}

// ---- Sight

static void sight_equals_brute_force_both_ways_while_tiles_change(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        for (int i = 0; i < 300; i++) {
            if (i % 50 == 49) tiles_change(&seed, grid);
            ploy_vec2 a = tiles_random_point(&seed, grid), b = tiles_random_point(&seed, grid);
            bool sees = is_clear(grid, a, b, PLOY_TILE_OPAQUE), walks = is_clear(grid, a, b, PLOY_TILE_SOLID);
            assert_true(ploy_grid_can_see(grid, a, b) == sees && ploy_grid_can_see(grid, b, a) == sees);
            assert_true(ploy_grid_can_walk(grid, a, b) == walks && ploy_grid_can_walk(grid, b, a) == walks);
        }
        ploy_grid_free(grid);
    }
}

static void one_new_obstacle_on_open_ground_is_seen_from_all_around(void **state) {
    (void)state;
    ploy_grid_def def = {.size = sizeof def, .width = 64, .height = 64};
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    ploy_tile rock = {32, 32};
    ploy_grid_set_kind(grid, rock, PLOY_TILE_ROCK, NULL);
    for (int32_t at = 0; at < 64 * 64; at++)
        assert_false(
            ploy_grid_can_see(grid, ploy_tile_centre((ploy_tile){at % 64, at / 64}), ploy_tile_centre(rock)));
    ploy_grid_free(grid);
}

static void archers_see_over_a_fence_and_not_through_smoke(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn(".-~.*.|");
    ploy_vec2 west = {0.5f, 0.5f}, middle = {3.5f, 0.5f}, east = {5.5f, 0.5f};
    assert_true(ploy_grid_can_see(grid, west, middle) && !ploy_grid_can_walk(grid, west, middle));
    assert_true(!ploy_grid_can_see(grid, middle, east) && ploy_grid_can_walk(grid, middle, east));
    ploy_grid_free(grid);
}

// ---- Moving

static void assert_stopped_at_first_blocker(const ploy_grid *grid, ploy_vec2 from, ploy_vec2 to,
                                            ploy_vec2 stop, ploy_tile blocker) {
    assert_true(tiles_solid(grid, blocker) && touches(from, to, blocker));
    ploy_tile last = ploy_tile_at(stop);
    assert_true(touches(from, to, last) && ploy_grid_connected(grid, ploy_tile_at(from), last));
    ploy_vec2 centre = ploy_tile_centre(blocker);
    assert_true(fabsf(stop.x - centre.x) < 0.502f && fabsf(stop.y - centre.y) < 0.502f);
    assert_true(distance(from, stop) + distance(stop, to) < distance(from, to) + 0.004);

    // No solid tile that the line touches comes before the last one.
    int32_t first_x = ploy_tile_at(from).x, first_y = ploy_tile_at(from).y;
    for (int32_t y = first_y < last.y ? first_y : last.y; y <= first_y || y <= last.y; y++)
        for (int32_t x = first_x < last.x ? first_x : last.x; x <= first_x || x <= last.x; x++)
            assert_false(tiles_solid(grid, (ploy_tile){x, y}) && touches(from, to, (ploy_tile){x, y}));
}

static void a_move_arrives_or_stops_just_short_of_the_first_solid_tile(void **state) {
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        for (int i = 0; i < 200; i++) {
            ploy_vec2 from = tiles_random_point(&seed, grid), to = tiles_random_point(&seed, grid), at = from;
            if (tiles_solid(grid, ploy_tile_at(from))) continue;
            ploy_tile blocker;
            bool arrived = ploy_grid_try_move(grid, &at, to, &blocker);
            assert_int_equal(arrived, is_clear(grid, from, to, PLOY_TILE_SOLID));
            if (arrived)
                assert_true(same_point(at, to));
            else
                assert_stopped_at_first_blocker(grid, from, to, at, blocker);
        }
        ploy_grid_free(grid);
    }
}

static void nothing_slips_between_diagonal_neighbours(void **state) {
    (void)state;
    ploy_grid *grids[] = {tiles_drawn(".#|#.|"), tiles_drawn("#.|.#|")};
    uint64_t seed = 3;
    for (size_t i = 0; i < 2; i++) {
        ploy_vec2 at = {0.5f + (float)i, 0.5f};
        ploy_tile home = ploy_tile_at(at);
        for (int step = 0; step < 5000; step++) {
            ploy_vec2 to = tiles_random_point(&seed, grids[i]);
            if (step % 2)
                ploy_grid_try_move(grids[i], &at, to, NULL);
            else
                ploy_grid_move_toward(grids[i], &at, to, 0.3f, NULL);
            assert_true(tiles_same(ploy_tile_at(at), home));
        }
        ploy_grid_free(grids[i]);
    }
}

static void the_edge_stops_a_step_of_any_length(void **state) {
    (void)state;
    ploy_grid_def def = {.size = sizeof def, .width = PLOY_GRID_MAX_SIDE, .height = 3};
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    const float far[] = {-FLT_MAX, -1e9f, -9000, -1, -FLT_TRUE_MIN, -0.0f, 1.5f, 4096, 12000, 1e9f, FLT_MAX};
    const ploy_vec2 starts[] = {{-0.0f, 0}, {FLT_TRUE_MIN, 1e-20f}, {7.25f, 1.5f}, {4095.9997f, 2.9999998f}};
    for (size_t i = 0; i < (size_t)4 * 11 * 11; i++) {
        ploy_vec2 to = {far[i / 4 % 11], far[i / 44]}, at = starts[i % 4], walker = at;
        bool inside = !tiles_solid(grid, ploy_tile_at(to));
        ploy_tile blocker;
        assert_int_equal(ploy_grid_try_move(grid, &at, to, &blocker), inside);
        assert_true(inside || tiles_solid(grid, blocker));
        assert_int_equal(ploy_grid_can_see(grid, walker, to), inside);
        assert_int_equal(ploy_grid_move_toward(grid, &walker, to, INFINITY, NULL) == PLOY_MOVE_ARRIVED,
                         inside);
        assert_false(tiles_solid(grid, ploy_tile_at(at)) || tiles_solid(grid, ploy_tile_at(walker)));
    }
    ploy_vec2 at = {0.5f, 1.5f};
    ploy_tile blocker;
    assert_false(ploy_grid_try_move(grid, &at, (ploy_vec2){FLT_MAX, 1.5f}, &blocker));
    assert_true(at.x > 4095.99f && at.y == 1.5f && tiles_same(blocker, (ploy_tile){4096, 1}));
    ploy_grid_free(grid);
}

static void points_that_are_not_finite_move_nothing(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn("...|");
    const ploy_vec2 good = {1.5f, 0.5f}, bad[] = {{NAN, 0.5f}, {0.5f, NAN}, {INFINITY, 0}, {0, -INFINITY}};
    for (size_t i = 0; i < 4; i++) {
        ploy_vec2 at = good, lost = bad[i];
        ploy_tile blocker = {0, 0};
        assert_false(ploy_grid_try_move(grid, &at, bad[i], &blocker));
        assert_int_equal(ploy_grid_move_toward(grid, &at, bad[i], 1, NULL), PLOY_MOVE_BLOCKED);
        assert_true(same_point(at, good) && tiles_same(blocker, (ploy_tile){-1, -1}));
        assert_false(ploy_grid_try_move(grid, &lost, good, NULL) ||
                     ploy_grid_try_move(grid, NULL, good, NULL));
        assert_false(ploy_grid_can_see(grid, good, bad[i]) || ploy_grid_can_walk(grid, bad[i], good));
    }
    ploy_vec2 at = good;
    assert_int_equal(ploy_grid_move_toward(grid, &at, (ploy_vec2){0, 0}, NAN, NULL), PLOY_MOVE_UNDER_WAY);
    assert_int_equal(ploy_grid_move_toward(grid, &at, (ploy_vec2){0, 0}, -1, NULL), PLOY_MOVE_UNDER_WAY);
    assert_int_equal(ploy_grid_move_toward(grid, &at, good, 0, NULL), PLOY_MOVE_ARRIVED);
    ploy_grid_free(grid);
}

static void a_walker_can_leave_a_wall_that_was_built_on_it(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn("WW.|");
    ploy_vec2 at = {1.5f, 0.5f};
    assert_false(ploy_grid_try_move(grid, &at, (ploy_vec2){0.5f, 0.5f}, NULL));
    assert_true(ploy_grid_try_move(grid, &at, (ploy_vec2){1.75f, 0.5f}, NULL));
    assert_true(ploy_grid_try_move(grid, &at, (ploy_vec2){2.5f, 0.5f}, NULL));
    ploy_grid_free(grid);
}

static void a_walker_is_told_which_wall_is_in_its_way(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn("..W.|");
    ploy_vec2 at = {0.5f, 0.5f}, goal = {3.5f, 0.5f};
    ploy_tile blocker;
    assert_int_equal(ploy_grid_move_toward(grid, &at, goal, 1, &blocker), PLOY_MOVE_UNDER_WAY);
    assert_true(at.x == 1.5f);
    assert_int_equal(ploy_grid_move_toward(grid, &at, goal, 1, &blocker), PLOY_MOVE_BLOCKED);
    assert_true(tiles_same(blocker, (ploy_tile){2, 0}) && at.x > 1.99f && at.x < 2);
    ploy_grid_free(grid);
}

static void assert_walk_arrives(const ploy_grid *grid, ploy_vec2 from, ploy_vec2 goal, float step) {
    ploy_vec2 at = from;
    // A step round a corner ends that step, and there is at most one for each tile.
    int steps_left = (int)(distance(from, goal) * (1.05 / step + 2)) + 3;
    ploy_move_result result;
    do {
        ploy_vec2 before = at;
        result = ploy_grid_move_toward(grid, &at, goal, step, NULL);
        assert_true(distance(before, at) < step + 0.07);
    } while (result == PLOY_MOVE_UNDER_WAY && --steps_left);
    if (result != PLOY_MOVE_ARRIVED || !same_point(at, goal))
        fail_msg("from (%a, %a) to (%a, %a) by %g: stuck at (%a, %a)", from.x, from.y, goal.x, goal.y, step,
                 at.x, at.y);
}

// In the 13 columns from `shift`, opens the tiles that the line touches and one in four of the others.
static void hem_in(ploy_grid *grid, ploy_vec2 from, ploy_vec2 to, int32_t shift, uint64_t *seed) {
    from.x -= (float)shift;
    to.x -= (float)shift;
    for (int32_t at = 0; at < 13 * 12; at++) {
        ploy_tile tile = {at % 13, at / 13};
        ploy_tile_kind kind =
            touches(from, to, tile) || !tiles_random(seed, 4) ? PLOY_TILE_OPEN : PLOY_TILE_ROCK;
        ploy_grid_set_kind(grid, (ploy_tile){tile.x + shift, tile.y}, kind, NULL);
    }
}

static void a_walker_with_a_clear_line_arrives_however_narrow_it_is(void **state) {
    (void)state;
    static uint8_t rock[PLOY_GRID_MAX_SIDE * 12];
    memset(rock, PLOY_TILE_ROCK, sizeof rock);
    ploy_grid_def def = {.size = sizeof def, .width = PLOY_GRID_MAX_SIDE, .height = 12, .kinds = rock};
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    def.width = 12;
    ploy_grid *patch = ploy_grid_create(&def, NULL);

    const int32_t shifts[] = {0, 500, PLOY_GRID_MAX_SIDE - 13}; // floats are coarser further out
    const float steps[] = {0.03f, 0.11f, 0.5f, 0.70710678f, 1, 3.3f};
    uint64_t seed = 4;
    for (int round = 0; round < 6000; round++) {
        int32_t shift = shifts[round % 3];
        ploy_vec2 from = tiles_random_point(&seed, patch), to = tiles_random_point(&seed, patch);
        from.x += (float)shift;
        to.x += (float)shift;
        hem_in(grid, from, to, shift, &seed);
        assert_true(ploy_grid_can_walk(grid, from, to));
        for (size_t i = 0; i < 6; i++) assert_walk_arrives(grid, from, to, steps[i]);
    }
    ploy_grid_free(patch);
    ploy_grid_free(grid);
}

static void every_walk_ends_and_stays_on_open_ground(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 400; round++) {
        ploy_grid *grid = tiles_random_grid(&seed);
        for (int i = 0; i < 100; i++) {
            ploy_vec2 at = tiles_random_point(&seed, grid), goal = tiles_random_point(&seed, grid);
            ploy_tile home = ploy_tile_at(at), blocker = {-1, -1};
            if (tiles_solid(grid, home)) continue;
            float step = i % 2 ? 0.2f : 50;
            for (int steps = 0;
                 ploy_grid_move_toward(grid, &at, goal, step, &blocker) == PLOY_MOVE_UNDER_WAY;)
                assert_true(++steps < 400 && ploy_grid_connected(grid, home, ploy_tile_at(at)));
            assert_true(tiles_solid(grid, blocker) && ploy_grid_connected(grid, home, ploy_tile_at(at)));
        }
        ploy_grid_free(grid);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_equals_brute_force_both_ways_while_tiles_change),
        cmocka_unit_test(one_new_obstacle_on_open_ground_is_seen_from_all_around),
        cmocka_unit_test(archers_see_over_a_fence_and_not_through_smoke),
        cmocka_unit_test(a_move_arrives_or_stops_just_short_of_the_first_solid_tile),
        cmocka_unit_test(nothing_slips_between_diagonal_neighbours),
        cmocka_unit_test(the_edge_stops_a_step_of_any_length),
        cmocka_unit_test(points_that_are_not_finite_move_nothing),
        cmocka_unit_test(a_walker_can_leave_a_wall_that_was_built_on_it),
        cmocka_unit_test(a_walker_is_told_which_wall_is_in_its_way),
        cmocka_unit_test(a_walker_with_a_clear_line_arrives_however_narrow_it_is),
        cmocka_unit_test(every_walk_ends_and_stays_on_open_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
