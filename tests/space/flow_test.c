#include "tiles.h"

#include <math.h>

#include <ploy/space/flow.h>

#include "support/allocator.h"

// A random grid with a field toward up to three goals, which may be solid.
typedef struct Scene {
    ploy_grid *grid;
    ploy_flow *flow;
    ploy_tile goals[3];
    ploy_flow_def def;
} Scene;

static void make_scene(Scene *scene, uint64_t *seed) {
    static const uint32_t break_costs[] = {0, 0, 1, 29, 200, 5000, UINT32_MAX / 3, UINT32_MAX};
    scene->grid = tiles_random_grid(seed);
    scene->flow = ploy_flow_create(scene->grid, NULL);
    for (size_t i = 0; i < 3; i++) scene->goals[i] = tiles_random_tile(seed, scene->grid);
    scene->def = (ploy_flow_def){.size = sizeof scene->def, .goals = scene->goals, .goal_count = 3};
    assert_int_equal(ploy_flow_build(scene->flow, scene->grid, &scene->def, NULL), PLOY_OK);

    // Nothing of the first build may show through the second.
    tiles_change(seed, scene->grid);
    scene->def.goal_count = 1 + (uint32_t)tiles_random(seed, 3);
    scene->def.break_cost = break_costs[tiles_random(seed, 8)];
    assert_int_equal(ploy_flow_build(scene->flow, scene->grid, &scene->def, NULL), PLOY_OK);
}

static void free_scene(Scene *scene) {
    ploy_flow_free(scene->flow);
    ploy_grid_free(scene->grid);
}

static bool is_goal(const Scene *scene, ploy_tile tile) {
    for (uint32_t i = 0; i < scene->def.goal_count; i++)
        if (tiles_same(scene->goals[i], tile)) return true;
    return false;
}

// The cost of going by the neighbour `to`, if the field is right about that neighbour.
static uint64_t cost_by_way_of(const Scene *scene, ploy_tile from, ploy_tile to) {
    const ploy_grid *grid = scene->grid;
    uint64_t cost = ploy_flow_cost(scene->flow, ploy_tile_centre(to));
    if (from.x == to.x || from.y == to.y)
        return cost + PLOY_FLOW_STRAIGHT + (tiles_solid(grid, to) && cost ? scene->def.break_cost : 0);
    bool blocked = tiles_solid(grid, to) || tiles_solid(grid, (ploy_tile){from.x, to.y}) ||
                   tiles_solid(grid, (ploy_tile){to.x, from.y});
    return blocked ? PLOY_FLOW_UNREACHABLE : cost + PLOY_FLOW_DIAGONAL;
}

// Steps cost more than nothing, so only the true costs are each the least by way of any neighbour.
static uint64_t least_cost(const Scene *scene, ploy_tile tile) {
    if (is_goal(scene, tile)) return 0;
    bool breakable = scene->def.break_cost && ploy_grid_kind(scene->grid, tile) & PLOY_TILE_BREAKABLE;
    uint64_t least = PLOY_FLOW_UNREACHABLE;
    if (tiles_solid(scene->grid, tile) && !breakable) return least;
    for (int32_t i = 0; i < 9; i++) {
        uint64_t cost = cost_by_way_of(scene, tile, (ploy_tile){tile.x + i % 3 - 1, tile.y + i / 3 - 1});
        if (cost < least) least = cost;
    }
    return least;
}

static void each_tile_has_the_least_cost_and_points_that_way(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        Scene scene;
        make_scene(&scene, &seed);
        for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++) {
            ploy_tile tile = {at % TILES_SIDE, at / TILES_SIDE}, next = tile;
            ploy_vec2 centre = ploy_tile_centre(tile), way = ploy_flow_direction(scene.flow, centre);
            uint32_t cost = ploy_flow_cost(scene.flow, centre);
            assert_int_equal(cost, least_cost(&scene, tile));
            bool leads = ploy_flow_next(scene.flow, centre, &next);
            assert_int_equal(leads, cost != 0 && cost != PLOY_FLOW_UNREACHABLE);
            if (leads) assert_int_equal(cost_by_way_of(&scene, tile, next), cost);
            double dx = next.x - tile.x, dy = next.y - tile.y, length = leads ? hypot(dx, dy) : 1;
            assert_true(fabs(way.x - dx / length) < 1e-6 && fabs(way.y - dy / length) < 1e-6);
        }
        free_scene(&scene);
    }
}

// Steps of up to 0.9 go by the direction, and longer ones by the next tile. Whatever blocks is knocked down.
static void follow(const Scene *scene, ploy_vec2 at, float step) {
    ploy_grid *grid = tiles_copy(scene->grid);
    for (int steps = 0; ploy_flow_cost(scene->flow, at) != 0; steps++) {
        ploy_tile next, blocker;
        assert_true(steps < 20000 && ploy_flow_next(scene->flow, at, &next));
        ploy_vec2 way = ploy_flow_direction(scene->flow, at), to = {at.x + way.x * step, at.y + way.y * step};
        if (ploy_grid_try_move(grid, &at, step > 0.9f ? ploy_tile_centre(next) : to, &blocker)) continue;
        assert_true(tiles_same(blocker, next));
        assert_true(is_goal(scene, blocker) ||
                    (scene->def.break_cost && ploy_grid_kind(grid, blocker) & PLOY_TILE_BREAKABLE));
        ploy_grid_set_kind(grid, blocker, PLOY_TILE_OPEN, NULL);
    }
    assert_true(is_goal(scene, ploy_tile_at(at)));
    ploy_grid_free(grid);
}

static void a_walker_who_follows_the_field_arrives(void **state) {
    (void)state;
    const float steps[] = {0.05f, 0.25f, 0.70710678f, 0.9f, 2};
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        Scene scene;
        make_scene(&scene, &seed);
        for (int i = 0; i < 25; i++) {
            ploy_vec2 at = tiles_random_point(&seed, scene.grid);
            if (ploy_flow_cost(scene.flow, at) != PLOY_FLOW_UNREACHABLE) follow(&scene, at, steps[i % 5]);
        }
        free_scene(&scene);
    }
}

static void a_wall_is_broken_only_if_that_is_cheaper_than_the_gate(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn(".W.|.W.|...|");
    ploy_flow *flow = ploy_flow_create(grid, NULL);
    ploy_flow_def def = {.size = sizeof def, .goal_count = 1, .goals = &(ploy_tile){2, 0}};
    ploy_vec2 at = {0.5f, 0.5f};
    const uint32_t break_costs[] = {0, 3, 5}, costs[] = {6, 5, 6};
    for (size_t i = 0; i < 3; i++) {
        def.break_cost = break_costs[i] * PLOY_FLOW_STRAIGHT;
        ploy_flow_build(flow, grid, &def, NULL);
        assert_int_equal(ploy_flow_cost(flow, at), costs[i] * PLOY_FLOW_STRAIGHT);
        assert_true(ploy_flow_direction(flow, at).x == (i == 1 ? 1.0f : 0.0f));
    }
    ploy_flow_free(flow);
    ploy_grid_free(grid);
}

static void assert_leads_nowhere(const ploy_flow *flow, ploy_vec2 at) {
    ploy_tile next;
    ploy_vec2 way = ploy_flow_direction(flow, at);
    assert_true(way.x == 0 && way.y == 0 && !ploy_flow_next(flow, at, &next));
    assert_int_equal(ploy_flow_cost(flow, at), PLOY_FLOW_UNREACHABLE);
}

static void without_a_field_a_goal_or_a_place_there_is_no_way(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn("...|");
    ploy_flow *flow = ploy_flow_create(grid, NULL);
    ploy_vec2 inside = {2.5f, 0.5f};
    assert_leads_nowhere(NULL, inside);
    assert_leads_nowhere(flow, inside);
    ploy_flow_def def = {.size = sizeof def, .goal_count = 1, .goals = &(ploy_tile){0, 0}};
    ploy_flow_build(flow, grid, &def, NULL);
    const ploy_vec2 outside[] = {{NAN, 0}, {0, INFINITY}, {-0.5f, 0}, {3, 0}, {1e30f, 0}};
    for (size_t i = 0; i < 5; i++) assert_leads_nowhere(flow, outside[i]);
    def.goal_count = 0;
    assert_int_equal(ploy_flow_build(flow, grid, &def, NULL), PLOY_OK);
    assert_leads_nowhere(flow, inside);
    ploy_flow_free(flow);
    ploy_grid_free(grid);
}

static void a_wrong_build_is_refused_and_keeps_the_field(void **state) {
    (void)state;
    ploy_grid *grid = tiles_drawn("...|"), *other = tiles_drawn("..|");
    ploy_flow *flow = ploy_flow_create(grid, NULL);
    ploy_tile goals[] = {{0, 0}, {3, 0}};
    ploy_flow_def def = {.size = sizeof def, .goal_count = 1, .goals = goals};
    ploy_flow_build(flow, grid, &def, NULL);

    ploy_error error;
    assert_null(ploy_flow_create(NULL, &error));
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "the grid is NULL");
    ploy_flow_build(NULL, grid, &def, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "the field is NULL");
    ploy_flow_build(flow, NULL, &def, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "ploy_flow_build: the grid is NULL");
    ploy_flow_build(flow, grid, NULL, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "the definition is NULL");
    ploy_flow_build(flow, other, &def, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "the field was made for 3 by 1");
    def.goal_count = 2;
    ploy_flow_build(flow, grid, &def, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "goal 1, tile (3, 0), is outside");
    def.goals = NULL;
    ploy_flow_build(flow, grid, &def, &error);
    tiles_assert_error(&error, PLOY_ERROR_ARGUMENT, "`goals` is NULL");

    assert_int_equal(ploy_flow_cost(flow, (ploy_vec2){2.5f, 0.5f}), 2 * PLOY_FLOW_STRAIGHT);
    ploy_flow_free(flow);
    ploy_grid_free(other);
    ploy_grid_free(grid);
}

static void only_making_a_field_allocates_and_a_failure_leaks_nothing(void **state) {
    (void)state;
    test_allocator memory = {0};
    ploy_grid_def def = {
        .size = sizeof def, .width = 3, .height = 3, .allocator = test_allocator_hook(&memory)};
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    ploy_flow *flow = NULL;
    for (size_t nth = 1; !flow; nth++) {
        ploy_error error = {0};
        memory.fail_at = memory.allocations + nth;
        flow = ploy_flow_create(grid, &error);
        assert_int_equal(error.status, flow ? PLOY_OK : PLOY_ERROR_MEMORY);
    }
    size_t allocations = memory.allocations;
    static const ploy_tile goals[500] = {
        {0, 0}}; // the same one over and over, more often than there are tiles
    ploy_flow_def build = {.size = sizeof build, .goal_count = 500, .goals = goals};
    assert_int_equal(ploy_flow_build(flow, grid, &build, NULL), PLOY_OK);
    assert_int_equal(memory.allocations, allocations);
    ploy_grid_free(grid);
    assert_int_equal(ploy_flow_cost(flow, (ploy_vec2){2, 2}), 2 * PLOY_FLOW_DIAGONAL);
    ploy_flow_free(flow);
    test_allocator_assert_clean(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tile_has_the_least_cost_and_points_that_way),
        cmocka_unit_test(a_walker_who_follows_the_field_arrives),
        cmocka_unit_test(a_wall_is_broken_only_if_that_is_cheaper_than_the_gate),
        cmocka_unit_test(without_a_field_a_goal_or_a_place_there_is_no_way),
        cmocka_unit_test(a_wrong_build_is_refused_and_keeps_the_field),
        cmocka_unit_test(only_making_a_field_allocates_and_a_failure_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
