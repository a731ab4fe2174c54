// Chase, Follow and Flee: the strategies that have another body in mind.
#include "yard.h"

#include <math.h>

static void chase_catches_a_slower_runner(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(40, 3));
    ploy_agent hunter = yard_body(&yard, 1, 1, 4), prey = yard_body(&yard, 6, 1, 2);
    yard_order(&yard, prey, PLOY_DO(ploy_move_to, .goal = {39, 1}));
    yard_order(&yard, hunter, PLOY_DO(ploy_chase, .target = prey, .within = 1));
    // He goes for where the prey was as the tick began: on tick t that is 5.5 + t/2, and he gets to 1 + t.
    assert_int_equal(yard_finish(&yard, hunter), 7);
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    assert_at(&yard, hunter, 8, 1);
    yard_close(&yard);
}

static void chase_goes_round_rock_after_a_target_that_moves(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, DRAW("....#.......", "....#...#...", "....#...#...", "....#...#...", "........#..."));
    ploy_agent hunter = yard_body(&yard, 0.5f, 0.5f, 2), prey = yard_body(&yard, 5.5f, 0.5f, 1);
    yard_order(&yard, prey,
               PLOY_LIST(PLOY_DO(ploy_move_to, .goal = {9.5f, 4.5f}), PLOY_WAIT(PLOY_TICKS(999))));
    yard_order(&yard, hunter, PLOY_DO(ploy_chase, .target = prey, .within = 0.5f));
    assert_true(yard_finish(&yard, hunter) < 42); // the walk is under 21 tiles
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    assert_float_equal(yard_gap(&yard, hunter, prey), 0.5f, 0.01f);
    yard_close(&yard);
}

static void chase_fails_when_the_target_escapes_or_cannot_be_reached(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, DRAW("..............~."));
    ploy_agent hunter = yard_body(&yard, 0.5f, 0.5f, 1), prey = yard_body(&yard, 2.5f, 0.5f, 3);
    yard_order(&yard, prey, PLOY_DO(ploy_move_to, .goal = {13, 0.5f}));
    yard_order(&yard, hunter, PLOY_DO(ploy_chase, .target = prey, .give_up = 3.9f));
    assert_int_equal(yard_finish(&yard, hunter), 5);
    assert_failed(&yard, PLOY_STOCK_ESCAPED);

    yard_order(&yard, hunter, PLOY_DO(ploy_chase, .target = yard_body(&yard, 15.5f, 0.5f, 0), .within = 1));
    assert_int_equal(yard_finish(&yard, hunter), 1);
    assert_failed(&yard, PLOY_STOCK_NO_WAY);
    yard_close(&yard);
}

static void chase_and_follow_are_lost_with_their_target(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(20, 3));
    ploy_agent walker = yard_body(&yard, 1, 1, 1);
    for (int follows = 0; follows < 2; follows++) {
        ploy_agent other = yard_body(&yard, 19, 1, 0);
        yard_order(&yard, walker,
                   follows ? PLOY_DO(ploy_follow, .leader = other) : PLOY_DO(ploy_chase, .target = other));
        yard_tick(&yard, 2);
        ploy_destroy(yard.world, other);
        assert_int_equal(yard.outcome, PLOY_LOST);
    }
    yard_close(&yard);
}

static void follow_keeps_its_distance_and_goes_on_when_the_leader_does(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(30, 3));
    ploy_agent squire = yard_body(&yard, 1, 1, 4), knight = yard_body(&yard, 10, 1, 2);
    yard_order(&yard, squire, PLOY_DO(ploy_follow, .leader = knight, .within = 2));
    yard_tick(&yard, 20);
    assert_at(&yard, squire, 8, 1);
    yard_order(&yard, knight, PLOY_DO(ploy_move_to, .goal = {25, 1}));
    yard_tick(&yard, 40);
    assert_at(&yard, squire, 23, 1);
    assert_int_equal(ploy_task_count(yard.world, squire), 1);
    yard_close(&yard);
}

static void flee_runs_straight_away_until_it_is_far_enough(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(20, 20));
    ploy_agent hare = yard_body(&yard, 6, 10, 4), fox = yard_body(&yard, 5, 10, 0);
    yard_order(&yard, hare, PLOY_DO(ploy_flee, .from = fox, .distance = 5.5f));
    assert_int_equal(yard_finish(&yard, hare), 5);
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    assert_at(&yard, hare, 11, 10);
    yard_close(&yard);
}

static void flee_gets_away_from_a_slower_hunter_with_its_back_to_the_wall(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(12, 40));
    ploy_agent hare = yard_body(&yard, 11.5f, 20, 3), fox = yard_body(&yard, 9, 20, 1);
    yard_order(&yard, fox, PLOY_DO(ploy_follow, .leader = hare));
    yard_order(&yard, hare, PLOY_DO(ploy_flee, .from = fox, .distance = 6));
    yard_finish(&yard, hare);
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    assert_true(yard_gap(&yard, hare, fox) >= 5.75f); // the fox has had its step too
    yard_close(&yard);
}

static void flee_finds_the_door_and_is_cornered_without_one(void **state) {
    (void)state;
    for (int door = 0; door < 2; door++) {
        Yard yard;
        yard_open(&yard, DRAW("....#.....", "....#.....", "....#.....", "....#....."));
        if (door) yard_set(&yard, 4, 3, PLOY_TILE_OPEN);
        ploy_agent hare = yard_body(&yard, 2.5f, 0.5f, 3), fox = yard_body(&yard, 0.5f, 0.5f, 0);
        yard_order(&yard, hare, PLOY_DO(ploy_flee, .from = fox, .distance = 7));
        yard_finish(&yard, hare);
        if (door) assert_true(yard.outcome == PLOY_SUCCEEDED && yard_gap(&yard, hare, fox) >= 7);
        if (!door) assert_failed(&yard, PLOY_STOCK_CORNERED);
        yard_close(&yard);
    }
}

static void flee_works_from_the_very_same_spot_and_succeeds_when_the_threat_is_gone(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(20, 20));
    ploy_agent hare = yard_body(&yard, 10, 10, 4), fox = yard_body(&yard, 10, 10, 0);
    yard_order(&yard, hare, PLOY_DO(ploy_flee, .from = fox, .distance = 8));
    yard_tick(&yard, 2);
    assert_float_equal(yard_gap(&yard, hare, fox), 2, 0.01f);
    ploy_destroy(yard.world, fox);
    assert_int_equal(yard_finish(&yard, hare), 1);
    assert_int_equal(yard.outcome, PLOY_SUCCEEDED);
    yard_close(&yard);
}

static PLOY_BARE_TYPE(Ghost);

static void all_three_refuse_nonsense(void **state) {
    (void)state;
    Yard yard;
    yard_open(&yard, yard_field(9, 9));
    ploy_type_register(yard.world, &Ghost_type, NULL);
    ploy_agent me = yard_body(&yard, 1, 1, 1), other = yard_body(&yard, 3, 3, 0);
    const ploy_plan *plans[] = {
        PLOY_DO(ploy_chase, .target = other, .within = NAN),
        PLOY_DO(ploy_chase, .target = other, .give_up = -1),
        PLOY_DO(ploy_follow, .leader = other, .within = -1),
        PLOY_DO(ploy_flee, .from = other, .distance = NAN),
        PLOY_DO(ploy_flee, .from = me, .distance = 1),
        PLOY_DO(ploy_flee, .from = ploy_spawn(yard.world, &Ghost_type, NULL), .distance = 1),
    };
    for (int i = 0; i < 6; i++) {
        yard_order(&yard, me, plans[i]);
        assert_int_equal(yard_finish(&yard, me), 1);
        yard_expect_misuse(&yard);
    }
    yard_order(&yard, me, PLOY_DO(ploy_chase, .target = yard_body(&yard, NAN, 1, 0)));
    yard_finish(&yard, me);
    yard_expect_misuse(&yard);
    assert_at(&yard, me, 1, 1);
    yard_close(&yard);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(chase_catches_a_slower_runner),
        cmocka_unit_test(chase_goes_round_rock_after_a_target_that_moves),
        cmocka_unit_test(chase_fails_when_the_target_escapes_or_cannot_be_reached),
        cmocka_unit_test(chase_and_follow_are_lost_with_their_target),
        cmocka_unit_test(follow_keeps_its_distance_and_goes_on_when_the_leader_does),
        cmocka_unit_test(flee_runs_straight_away_until_it_is_far_enough),
        cmocka_unit_test(flee_gets_away_from_a_slower_hunter_with_its_back_to_the_wall),
        cmocka_unit_test(flee_finds_the_door_and_is_cornered_without_one),
        cmocka_unit_test(flee_works_from_the_very_same_spot_and_succeeds_when_the_threat_is_gone),
        cmocka_unit_test(all_three_refuse_nonsense),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
