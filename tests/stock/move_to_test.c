#include "yard.h"

#include <math.h>

static void walks_at_its_speed_and_ends_on_the_tick_of_arrival(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(10, 10));
    ploy_agent walker = yard_body(&yard, 1, 1, 2);
    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {4, 5}));
    yard_tick(&yard, 1);
    assert_at(&yard, walker, 1.3f, 1.4f);
    yard_finish(&yard, walker);
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    assert_in_range(yard.ended_at, 10, 11); // 5 tiles at half a tile a tick, but for rounding
    assert_true(yard_position(&yard, walker).x == 4 && yard_position(&yard, walker).y == 5);
    yard_close(&yard);
}

static void a_list_of_moves_has_no_idle_tick_and_no_double_step(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(10, 10));
    ploy_agent walker = yard_body(&yard, 1, 1, 4);
    yard_order(&yard, walker,
               PLOY_LIST(PLOY_DO(ploy_move_to, .goal = {1, 1}), PLOY_DO(ploy_move_to, .goal = {2.5f, 1}),
                         PLOY_DO(ploy_move_to, .goal = {2.5f, 1}), PLOY_DO(ploy_move_to, .goal = {2.5f, 3})));
    const ploy_vec2 track[] = {{2, 1}, {2.5f, 1}, {2.5f, 2}, {2.5f, 3}};
    for (int i = 0; i < 4; i++) {
        yard_tick(&yard, 1);
        assert_at(&yard, walker, track[i].x, track[i].y);
    }
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    yard_close(&yard);
}

static void one_long_tick_goes_as_far_round_corners_as_many_short_ones(void **state) {
    (void)state;
    ploy_vec2 ends[2];
    for (int run = 0; run < 2; run++) {
        Yard yard;
        yard_open(&yard, DRAW(".#...", ".#.#.", "...#."));
        ploy_agent walker = yard_body(&yard, 0.5f, 0.5f, 1);
        yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {4.5f, 2.5f}));
        for (int i = 0; i < (run ? 70 : 1); i++) ploy_world_tick(yard.world, run ? 0.1 : 7);
        ends[run] = yard_position(&yard, walker);
        assert_at(&yard, walker, 3.5f, 0.5f);
        yard_close(&yard);
    }
    assert_true(ploy_vec2_distance(ends[0], ends[1]) < 0.002f);
}

static void takes_no_longer_than_a_shortest_path_on_random_grids(void **state) {
    (void)state;
    ploy_searcher *searcher = ploy_searcher_create(NULL, NULL);
    Yard yard;
    yard_open(&yard, yard_field(40, 40));
    for (int round = 0; round < 200; round++) {
        for (int32_t i = 0; round % 10 == 0 && i < 40 * 40; i++)
            yard_set(&yard, i % 40, i / 40,
                     ploy_random_below(yard.world, 10) < 3 ? PLOY_TILE_ROCK : PLOY_TILE_OPEN);
        ploy_tile ends[2];
        for (int i = 0; i < 2; i++) {
            int32_t cell = (int32_t)ploy_random_below(yard.world, 40 * 40);
            ploy_grid_nearest_open(yard.grid, (ploy_tile){cell % 40, cell / 40}, &ends[i]);
        }
        ploy_path path;
        ploy_path_find(searcher, yard.grid, ends[0], ends[1], NULL, 0, &path, NULL);

        float speed = 0.5f + 12 * ploy_random_unit(yard.world);
        ploy_vec2 from = ploy_tile_centre(ends[0]), to = ploy_tile_centre(ends[1]);
        ploy_agent walker = yard_body(&yard, from.x, from.y, speed);
        yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = to));
        int ticks = yard_finish(&yard, walker);
        assert_int_equal(yard.outcome, path.found ? PLOY_SUCCEEDED : PLOY_FAILED);
        assert_true(ticks <= path.length / (speed * YARD_TICK) + 2);
        if (path.found) assert_at(&yard, walker, to.x, to.y);
    }
    yard_close(&yard);
    ploy_searcher_free(searcher);
}

static void stops_within_the_distance_it_is_given(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(10, 3));
    ploy_agent walker = yard_body(&yard, 1, 1, 4);
    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {8, 1}, .within = 2.5f));
    assert_int_equal(yard_finish(&yard, walker), 5);
    assert_at(&yard, walker, 5.5f, 1);
    yard_close(&yard);
}

static void comes_up_to_a_goal_that_is_solid_only_if_near_will_do(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, DRAW(".#....", ".#..#.", "......"));
    ploy_agent walker = yard_body(&yard, 0.5f, 0.5f, 2);
    ploy_vec2 house = {4.5f, 1.5f};
    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = house));
    assert_int_equal(yard_finish(&yard, walker), 1);
    assert_failed(&yard, PLOY_STOCK_NO_WAY);

    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = house, .within = 1));
    yard_finish(&yard, walker);
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    assert_true(ploy_vec2_distance(yard_position(&yard, walker), house) <= 1);
    yard_close(&yard);
}

static void having_no_way_fails_without_using_the_tick(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, DRAW("..~..", "..~.."));
    ploy_agent walker = yard_body(&yard, 0.5f, 0.5f, 4);
    yard_order(&yard, walker,
               PLOY_FIRST(PLOY_DO(ploy_move_to, .goal = {4, 1}), PLOY_DO(ploy_move_to, .goal = {-3, 1e9f}),
                          PLOY_DO(ploy_move_to, .goal = {1.5f, 0.5f})));
    assert_int_equal(yard_finish(&yard, walker), 1);
    assert_at(&yard, walker, 1.5f, 0.5f);
    yard_close(&yard);
}

static void goes_round_a_tile_that_closes_ahead_and_fails_when_the_last_way_does(void **state) {
    (void)state;
    for (int shut = 0; shut < 2; shut++) {
        Yard yard;
        yard_open(&yard, yard_field(8, 2));
        ploy_agent walker = yard_body(&yard, 0.5f, 0.5f, 2);
        yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {7.5f, 0.5f}));
        yard_tick(&yard, 2);
        yard_set(&yard, 4, 0, PLOY_TILE_WALL);
        if (shut) yard_set(&yard, 4, 1, PLOY_TILE_WALL);
        yard_finish(&yard, walker);
        if (shut) assert_failed(&yard, PLOY_STOCK_NO_WAY);
        if (!shut) assert_at(&yard, walker, 7.5f, 0.5f);
        yard_close(&yard);
    }
}

static void steps_off_a_wall_that_is_built_on_it(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(8, 3));
    ploy_agent walker = yard_body(&yard, 1.5f, 1.5f, 1);
    yard_set(&yard, 1, 1, PLOY_TILE_WALL);
    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {7.5f, 1.5f}));
    yard_finish(&yard, walker);
    assert_at(&yard, walker, 7.5f, 1.5f);
    yard_close(&yard);
}

static void plans_anew_when_something_else_has_moved_the_body(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, DRAW("...#...", "...#...", "...#...", "......."));
    ploy_agent walker = yard_body(&yard, 0.5f, 0.5f, 4);
    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {6.5f, 0.5f}));
    yard_tick(&yard, 1);
    PLOY_WRITE(yard.world, walker, ploy_body)->position = (ploy_vec2){4.5f, 0.5f};
    assert_int_equal(yard_finish(&yard, walker), 2);
    yard_close(&yard);
}

static void a_flier_goes_straight_over_rock_and_off_the_grid(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, DRAW(".##."));
    ploy_agent bird = PLOY_SPAWN(yard.world, ploy_body, .position = {0.5f, 0.5f}, .speed = 4, .flies = true);
    yard_order(&yard, bird, PLOY_DO(ploy_move_to, .goal = {6, 0.5f}));
    assert_int_equal(yard_finish(&yard, bird), 6);
    assert_at(&yard, bird, 6, 0.5f);
    yard_close(&yard);
}

static void waits_while_its_speed_is_zero(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(5, 5));
    ploy_agent walker = yard_body(&yard, 1, 1, 0);
    yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {2, 1}));
    yard_tick(&yard, 5);
    assert_at(&yard, walker, 1, 1);
    PLOY_WRITE(yard.world, walker, ploy_body)->speed = 4;
    assert_int_equal(yard_finish(&yard, walker), 1);
    yard_close(&yard);
}

static void a_crowd_of_walkers_does_what_one_alone_does(void **state) {
    (void)state;
    uint64_t ended[2];
    for (int crowded = 0; crowded < 2; crowded++) {
        Yard yard;
        yard_open(&yard, DRAW(".#...", ".#.#.", "...#."));
        ploy_agent first = PLOY_NONE;
        for (int i = 0; i < (crowded ? 300 : 1); i++) {
            ploy_agent walker = yard_body(&yard, 0.5f, 0.5f, 1 + (float)i / 1000);
            yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {4.5f, 2.5f}));
            if (i == 0) first = walker;
        }
        yard_tick(&yard, 20);
        assert_at(&yard, first, 2.5f, 1.5f);
        yard_set(&yard, 4, 1, PLOY_TILE_ROCK);
        yard_tick(&yard, 30);
        ended[crowded] = ploy_trace_count(yard.world, PLOY_TRACE_FAILED);
        yard_close(&yard);
    }
    assert_int_equal(ended[0], 1);
    assert_int_equal(ended[1], 300);
}

static void refuses_nonsense_and_leaves_the_body_alone(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(5, 5));
    ploy_agent walker = yard_body(&yard, 1, 1, 1);
    const ploy_move_to moves[] = {{{NAN, 1}}, {{1, INFINITY}}, {{2, 2}, -1}, {{2, 2}, NAN}};
    for (int i = 0; i < 4; i++) {
        yard_order(&yard, walker, &(ploy_plan){&ploy_move_to_strategy, &moves[i]});
        assert_int_equal(yard_finish(&yard, walker), 1);
        yard_expect_misuse(&yard);
        assert_at(&yard, walker, 1, 1);
    }
    const ploy_body bodies[] = {{{NAN, 1}, 1}, {{1, 1}, -1}, {{1, 1}, NAN}, {{1, 1}, INFINITY}};
    for (int i = 0; i < 4; i++) {
        *PLOY_WRITE(yard.world, walker, ploy_body) = bodies[i];
        yard_order(&yard, walker, PLOY_DO(ploy_move_to, .goal = {2, 2}));
        yard_tick(&yard, 1);
        yard_expect_misuse(&yard);
    }
    yard_close(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_at_its_speed_and_ends_on_the_tick_of_arrival),
        cmocka_unit_test(a_list_of_moves_has_no_idle_tick_and_no_double_step),
        cmocka_unit_test(one_long_tick_goes_as_far_round_corners_as_many_short_ones),
        cmocka_unit_test(takes_no_longer_than_a_shortest_path_on_random_grids),
        cmocka_unit_test(stops_within_the_distance_it_is_given),
        cmocka_unit_test(comes_up_to_a_goal_that_is_solid_only_if_near_will_do),
        cmocka_unit_test(having_no_way_fails_without_using_the_tick),
        cmocka_unit_test(goes_round_a_tile_that_closes_ahead_and_fails_when_the_last_way_does),
        cmocka_unit_test(steps_off_a_wall_that_is_built_on_it),
        cmocka_unit_test(plans_anew_when_something_else_has_moved_the_body),
        cmocka_unit_test(a_flier_goes_straight_over_rock_and_off_the_grid),
        cmocka_unit_test(waits_while_its_speed_is_zero),
        cmocka_unit_test(a_crowd_of_walkers_does_what_one_alone_does),
        cmocka_unit_test(refuses_nonsense_and_leaves_the_body_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
