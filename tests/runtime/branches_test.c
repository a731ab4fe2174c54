// Rules B1 to B3: forks, guards, timeouts and `prefer`.
#include "stage.h"

TEST(b1_arms_run_in_text_order_whatever_wakes_them) {
    ploy_agent peon = unit(PLOY_ALL(AFTER(1, SAY("a")), PLOY_ALL(ACT("b", 2), HEAR(PLOY_ANYONE)),
                                    PLOY_LIST(PLOY_WAIT(PLOY_SECONDS(0.25f)), SAY("d"))));
    run(1);
    ping(peon, 3);
    run(1);
    expect("1 Unit#1: b 1\n"
           "2 Unit#1: a\n"
           "2 Unit#1: b 2\n"
           "2 Unit#1: b succeeded\n"
           "2 Unit#1: heard 3\n"
           "2 Unit#1: d\n");
}

TEST(b1_race_ends_as_its_first_arm_to_end_and_later_arms_get_no_turn) {
    unit(REPORT(PLOY_RACE(ACT("a", FOREVER), AFTER(1, FAIL_NOW), ACT("c", 2))));
    run(3);
    expect("1 Unit#1: a 1\n"
           "1 Unit#1: c 1\n"
           "2 Unit#1: a 2\n"
           "2 Unit#1: c cancelled\n"
           "2 Unit#1: a cancelled\n"
           "3 Unit#1: got failed\n");
}

TEST(b1_tie_in_a_race_goes_to_the_earlier_arm) {
    unit(REPORT(PLOY_RACE(NAP("a", 2), AFTER(2, FAIL_NOW))));
    run(3);
    expect("1 Unit#1: a starts\n"
           "3 Unit#1: a succeeded\n"
           "3 Unit#1: got succeeded\n");
}

TEST(b1_all_succeeds_with_its_last_arm_and_runs_no_arm_twice) {
    unit(REPORT(PLOY_ALL(NAP("a", 3), SAY("b"), NAP("c", 1))));
    run(5);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: b\n"
           "1 Unit#1: c starts\n"
           "2 Unit#1: c succeeded\n"
           "4 Unit#1: a succeeded\n"
           "4 Unit#1: got succeeded\n");
}

TEST(b1_all_fails_with_the_reason_of_its_first_arm_to_fail) {
    unit(REPORT(PLOY_ALL(SAY("a"), TIMEOUT(2, WAIT(9)), AFTER(2, SAY("too late"), FAIL_NOW))));
    run(4);
    expect("1 Unit#1: a\n"
           "3 Unit#1: got timeout\n");
}

TEST(b1_fork_in_a_loop_starts_each_pass_with_all_its_arms) {
    unit(PLOY_LOOP(PLOY_ALL(SAY("a"), PLOY_RACE(WAIT(2), AFTER(1, SAY("b"), WAIT(9))))));
    run(4);
    expect("1 Unit#1: a\n"
           "2 Unit#1: b\n"
           "3 Unit#1: a\n"
           "4 Unit#1: b\n");
}

TEST(b1_fork_can_have_a_thousand_arms) {
    static const ploy_plan *arms[1000];
    const ploy_plan *const waits[] = {WAIT(1), WAIT(3), WAIT(2)};
    for (int i = 0; i < 1000; i++) arms[i] = waits[i % 3];
    const ploy_plan all = {.strategy = &ploy_all_strategy, .parts = arms, .part_count = 1000};
    unit(REPORT(&all));
    run(5);
    expect("4 Unit#1: got succeeded\n");
}

TEST(b2_checks_come_before_the_body_on_entry) {
    unit(PLOY_LIST(REPORT(PLOY_GUARD(X_IS(1), NAP("a", 1))), REPORT(PLOY_UNTIL(X_IS(0), NAP("b", 1))),
                   REPORT(TIMEOUT(0, NAP("c", 1))), REPORT(TIMEOUT(-1, NAP("d", 1)))));
    run(1);
    expect("1 Unit#1: got guard\n"
           "1 Unit#1: got succeeded\n"
           "1 Unit#1: got timeout\n"
           "1 Unit#1: got timeout\n");
}

TEST(b2_checks_come_before_the_body_on_every_tick) {
    unit(REPORT(PLOY_GUARD(BEFORE_TICK(2), ACT("a", 2))));
    unit(REPORT(PLOY_UNTIL(FROM_TICK(2), ACT("b", 2))));
    unit(REPORT(TIMEOUT(1, NAP("c", 1))));
    run(1);
    forget();
    run(2);
    expect("2 Unit#1: a cancelled\n"
           "2 Unit#1: got guard\n"
           "2 Unit#2: b cancelled\n"
           "2 Unit#2: got succeeded\n"
           "2 Unit#3: c cancelled\n"
           "2 Unit#3: got timeout\n");
}

TEST(b2_outermost_check_goes_first) {
    unit(REPORT(PLOY_GUARD(BEFORE_TICK(3), TIMEOUT(2, PLOY_UNTIL(FROM_TICK(3), WAIT(9))))));
    unit(REPORT(TIMEOUT(2, PLOY_UNTIL(FROM_TICK(3), PLOY_GUARD(BEFORE_TICK(3), WAIT(9))))));
    unit(REPORT(PLOY_UNTIL(FROM_TICK(3), REPORT(PLOY_GUARD(BEFORE_TICK(3), TIMEOUT(2, WAIT(9)))))));
    run(4);
    expect("3 Unit#1: got guard\n"
           "3 Unit#2: got timeout\n"
           "3 Unit#3: got succeeded\n");
}

TEST(b2_outcome_of_a_body_that_ends_first_stands) {
    unit(PLOY_LIST(REPORT(PLOY_GUARD(X_IS(0), SET_X(1))),
                   REPORT(PLOY_UNTIL(X_IS(2), PLOY_LIST(SET_X(2), FAIL_NOW))), REPORT(TIMEOUT(2, WAIT(1))),
                   WAIT(3), SAY("no late timeout")));
    run(6);
    expect("1 Unit#1: got succeeded\n"
           "1 Unit#1: got failed\n"
           "2 Unit#1: got succeeded\n"
           "5 Unit#1: no late timeout\n");
}

TEST(b2_guard_is_checked_once_a_tick) {
    unit(REPORT(PLOY_GUARD(X_IS(0), PLOY_LIST(SET_X(1), SAY("goes on"), WAIT(9)))));
    run(3);
    expect("1 Unit#1: goes on\n"
           "2 Unit#1: got guard\n");
}

DEED(raise_x) {
    PLOY_WRITE(frame, other, Unit)->x++;
}

DEED(raise_own_x) {
    PLOY_SELF(frame, Unit)->x++;
}

TEST(b2_guard_over_a_sleeping_body_notices_every_kind_of_write) {
    ploy_agent peons[6], helper = unit(NULL);
    const ploy_plan *guarded = REPORT(PLOY_GUARD(X_IS(0), WAIT(99)));
    for (int i = 0; i < 6; i++) peons[i] = unit(guarded);
    run(3);
    PLOY_WRITE(world, peons[0], Unit)->x = 1;
    set_x(peons[1], 1);
    poke(peons[2], raise_own_x, PLOY_NONE);
    poke(helper, raise_x, peons[3]);
    OK(ploy_field_set(ploy_world_post(world, 4), peons[4], "x", PLOY_INT(1)));
    run(2);
    expect("4 Unit#2: got guard\n"
           "4 Unit#3: got guard\n"
           "4 Unit#4: got guard\n"
           "4 Unit#5: got guard\n"
           "4 Unit#6: got guard\n");
}

static PLOY_BARE_TYPE(Hermit, .base = &Unit_type, .private_fields = true);

TEST(b2_guard_sees_a_write_of_an_earlier_arm_at_once_and_of_a_later_one_next_tick) {
    spawn(&Hermit_type, PLOY_ALL(REPORT(PLOY_GUARD(X_IS(0), WAIT(99))), AFTER(2, SET_X(1)),
                                 REPORT(PLOY_UNTIL(X_IS(1), WAIT(99)))));
    run(5);
    expect("3 Hermit#1: got succeeded\n"
           "4 Hermit#1: got guard\n");
}

HANDLER(Tough_on_Ping, Unit, Ping) {
    my->x = event->n;
}

static PLOY_BARE_TYPE(Tough, .base = &Unit_type, PLOY_HANDLERS(PLOY_ON(Tough, Ping)));

TEST(b2_guard_notices_a_write_through_the_data_of_a_handler) {
    ploy_agent peon = spawn(&Tough_type, REPORT(PLOY_GUARD(X_IS(0), WAIT(99))));
    run(3);
    ping(peon, 1);
    run(1);
    expect("4 Tough#1: got guard\n");
}

TEST(b2_guard_notices_a_write_by_a_cleanup_in_a_later_arm) {
    unit(PLOY_ALL(REPORT(PLOY_GUARD(X_IS(0), WAIT(99))),
                  PLOY_TRY(TIMEOUT(2, AT_END(raise_own_x, PLOY_NONE)))));
    run(5);
    expect("4 Unit#1: got guard\n");
}

TEST(b2_condition_is_false_once_its_held_parameter_is_gone) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_GUARD(IS_THERE(prize), WAIT(99))));
    unit(PLOY_PREFER(IS_THERE(prize), WAIT(99), SAY("else")));
    unit(REPORT(PLOY_UNTIL(IS_THERE(PLOY_NONE), AFTER(3, SAY("body")))));
    run(2);
    destroy(prize);
    run(2);
    expect("3 Unit#2: got guard\n"
           "3 Unit#3: else\n"
           "4 Unit#4: body\n"
           "4 Unit#4: got succeeded\n");
}

TEST(b2_polled_guard_leaves_the_wait_beneath_it_exact) {
    unit(PLOY_GUARD(FROM_TICK(0), AFTER(300, SAY("wakes"))));
    run(302);
    expect("301 Unit#1: wakes\n");
}

TEST(b3_old_arm_stops_before_the_new_one_starts) {
    unit(PLOY_PREFER(FROM_TICK(3), SAY("flee starts"), NAP("walk", 10)));
    run(4);
    expect("1 Unit#1: walk starts\n"
           "3 Unit#1: walk cancelled\n"
           "3 Unit#1: flee starts\n");
}

TEST(b3_first_true_arm_runs_and_starts_afresh_when_it_is_picked_again) {
    ploy_agent peon = unit(
        PLOY_PREFER(X_IS(1), NAP("a", FOREVER), BEFORE_TICK(9), ACT("b", FOREVER), FROM_TICK(0), SAY("c")));
    run(2);
    set_x(peon, 1);
    run(2);
    set_x(peon, 0);
    run(1);
    expect("1 Unit#1: b 1\n"
           "2 Unit#1: b 2\n"
           "3 Unit#1: b cancelled\n"
           "3 Unit#1: a starts\n"
           "5 Unit#1: a cancelled\n"
           "5 Unit#1: b 1\n");
}

TEST(b3_prefer_ends_as_its_arm_does) {
    unit(PLOY_LIST(REPORT(PLOY_PREFER(X_IS(0), FAIL_NOW, SAY("else"))),
                   REPORT(PLOY_PREFER(X_IS(0), WAIT(1), SAY("else")))));
    run(3);
    expect("1 Unit#1: got failed\n"
           "2 Unit#1: got succeeded\n");
}

TEST(b3_without_a_true_arm_it_fails_with_guard) {
    unit(PLOY_LIST(REPORT(PLOY_PREFER(X_IS(1), SAY("a"))),
                   REPORT(PLOY_PREFER(BEFORE_TICK(2), NAP("b", 9), X_IS(1), SAY("c")))));
    run(3);
    expect("1 Unit#1: got guard\n"
           "1 Unit#1: b starts\n"
           "2 Unit#1: b cancelled\n"
           "2 Unit#1: got guard\n");
}

TEST(b3_loss_in_the_running_arm_fails_the_prefer) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_PREFER(X_IS(0), HOLD("a", 9, prize), SAY("else"))));
    run(1);
    destroy(prize);
    run(1);
    expect("1 Unit#2: a starts\n"
           "1 Unit#2: a lost\n"
           "2 Unit#2: got lost\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(b1_arms_run_in_text_order_whatever_wakes_them),
        STAGED(b1_race_ends_as_its_first_arm_to_end_and_later_arms_get_no_turn),
        STAGED(b1_tie_in_a_race_goes_to_the_earlier_arm),
        STAGED(b1_all_succeeds_with_its_last_arm_and_runs_no_arm_twice),
        STAGED(b1_all_fails_with_the_reason_of_its_first_arm_to_fail),
        STAGED(b1_fork_in_a_loop_starts_each_pass_with_all_its_arms),
        STAGED(b1_fork_can_have_a_thousand_arms),
        STAGED(b2_checks_come_before_the_body_on_entry),
        STAGED(b2_checks_come_before_the_body_on_every_tick),
        STAGED(b2_outermost_check_goes_first),
        STAGED(b2_outcome_of_a_body_that_ends_first_stands),
        STAGED(b2_guard_is_checked_once_a_tick),
        STAGED(b2_guard_over_a_sleeping_body_notices_every_kind_of_write),
        STAGED(b2_guard_sees_a_write_of_an_earlier_arm_at_once_and_of_a_later_one_next_tick),
        STAGED(b2_guard_notices_a_write_through_the_data_of_a_handler),
        STAGED(b2_guard_notices_a_write_by_a_cleanup_in_a_later_arm),
        STAGED(b2_condition_is_false_once_its_held_parameter_is_gone),
        STAGED(b2_polled_guard_leaves_the_wait_beneath_it_exact),
        STAGED(b3_old_arm_stops_before_the_new_one_starts),
        STAGED(b3_first_true_arm_runs_and_starts_afresh_when_it_is_picked_again),
        STAGED(b3_prefer_ends_as_its_arm_does),
        STAGED(b3_without_a_true_arm_it_fails_with_guard),
        STAGED(b3_loss_in_the_running_arm_fails_the_prefer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
