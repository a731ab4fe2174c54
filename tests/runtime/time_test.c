// Rules T1 to T5: the two phases of a tick, and what runs in which tick.
#include "stage.h"

TEST(t1_effects_of_think_wait_for_settle) {
    ploy_agent monk = spawn(&Monk_type, NULL);
    unit(PLOY_LIST(SEND(monk, 1), SAY("sent")));
    unit(SAY("thinks"));
    run(1);
    expect("1 Unit#2: sent\n"
           "1 Unit#3: thinks\n"
           "1 Monk#1: hears 1\n");
}

TEST(t1_agent_destroyed_in_a_tick_has_still_thought_in_it) {
    ploy_agent killer = unit(NULL);
    ploy_agent monk = spawn(&Monk_type, NULL);
    order(killer, DESTROY(unit(PLOY_LIST(SEND(monk, 1), ACT("walk", FOREVER)))));
    run(2);
    expect("1 Unit#3: walk 1\n"
           "1 Unit#3: walk cancelled\n"
           "1 Monk#2: hears 1\n");
}

SCRIPT(copy_x) {
    Unit *self = PLOY_SELF(frame, Unit);
    self->x = PLOY_READ(frame, my->other, Unit)->x;
    return PLOY_CONTINUE;
}

TEST(t2_neither_agent_gains_by_thinking_first) {
    ploy_agent a = PLOY_SPAWN(world, Unit, .x = 1), b = PLOY_SPAWN(world, Unit, .x = 2);
    order(a, PLAY(copy_x, .other = b));
    order(b, PLAY(copy_x, .other = a));
    for (int i = 1; i <= 4; i++) {
        run(1);
        assert_int_equal(x_of(a), i % 2 ? 2 : 1);
        assert_int_equal(x_of(b), i % 2 ? 1 : 2);
    }
}

SCRIPT(write_and_read_back) {
    ploy_value by_name = {0};
    PLOY_SELF(frame, Unit)->x++;
    ploy_field_get(frame, ploy_me(frame), "x", &by_name);
    say(frame, "self %d, by name %d, by id %d", PLOY_SELF(frame, Unit)->x, by_name.as.i32,
        PLOY_READ(frame, ploy_me(frame), Unit)->x);
    return PLOY_CONTINUE;
}

TEST(t2_self_is_current_and_an_id_is_frozen_even_if_it_is_ones_own) {
    unit(PLAY(write_and_read_back));
    run(2);
    expect("1 Unit#1: self 1, by name 1, by id 0\n"
           "2 Unit#1: self 2, by name 2, by id 1\n");
}

DEED(tell_x) {
    note(frame, "sees %d", PLOY_READ(frame, other, Unit)->x);
}

DEED(add_ten) {
    PLOY_WRITE(frame, other, Unit)->x += 10;
}

TEST(t2_settle_reads_what_think_wrote) {
    ploy_agent writer = unit(NULL);
    unit(ON_PING(tell_x, writer));
    order(writer, PLOY_LIST(SET_X(5), EMIT(0)));
    run(1);
    expect("1 Unit#2: sees 5\n");
}

TEST(t2_next_think_sees_the_writes_of_think_handlers_and_the_host) {
    ploy_agent seen = unit(PLOY_LIST(SET_X(1), WAIT(1), EMIT(0)));
    unit(PLOY_ALL(PLOY_LOOP(DO(tell_x, seen)), ON_PING(add_ten, seen)));
    run(3);
    PLOY_WRITE(world, seen, Unit)->x = 100;
    run(1);
    set_x(seen, 200);
    run(2);
    expect("1 Unit#2: sees 0\n"
           "2 Unit#2: sees 1\n"
           "3 Unit#2: sees 11\n"
           "4 Unit#2: sees 100\n"
           "5 Unit#2: sees 200\n"
           "6 Unit#2: sees 200\n");
}

DEED(sum_spans) {
    int32_t sum = 0;
    PLOY_SELF(frame, Unit)->x += 100;
    for (ploy_span span = {0}; ploy_span_next(frame, &Unit_type, &span);)
        for (size_t i = 0; i < span.count; i++)
            if (span.agents[i].bits) sum += ((const Unit *)((const char *)span.fields + i * span.stride))->x;
    say(frame, "sum %d", sum);
}

TEST(t2_spans_are_frozen_in_think) {
    set_x(unit(PLOY_LOOP(DO(sum_spans, PLOY_NONE))), 1);
    set_x(spawn(&Monk_type, NULL), 2);
    run(2);
    expect("1 Unit#1: sum 3\n"
           "2 Unit#1: sum 103\n");
}

TEST(t3_caller_and_callee_lose_no_tick) {
    unit(PLOY_LIST(REPORT(REPORT(NAP("a", 2))), SAY("next")));
    run(4);
    expect("1 Unit#1: a starts\n"
           "3 Unit#1: a succeeded\n"
           "3 Unit#1: got succeeded\n"
           "3 Unit#1: got succeeded\n"
           "3 Unit#1: next\n");
}

TEST(t3_task_below_and_next_order_run_in_the_tick_that_the_top_task_ends) {
    ploy_agent peon = unit(SAY("first"));
    enqueue(peon, SAY("second"));
    interrupt(peon, AFTER(1, SAY("interrupt")), 1);
    run(2);
    expect("2 Unit#1: interrupt\n"
           "2 Unit#1: first\n"
           "2 Unit#1: second\n");
}

TEST(t3_wait_of_zero_or_less_goes_on_at_once) {
    unit(
        PLOY_LIST(WAIT(0), WAIT(-5), WAIT(INT32_MIN), PLOY_WAIT(PLOY_SECONDS(-1)), NAP("a", 0), SAY("done")));
    run(1);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: a succeeded\n"
           "1 Unit#1: done\n");
}

TEST(t4_loop_over_an_instant_failure_makes_one_pass_a_tick) {
    unit(REPORT(TIMEOUT(3, PLOY_LOOP(PLOY_TRY(PLOY_LIST(SAY("try"), FAIL_NOW))))));
    run(6);
    expect("1 Unit#1: try\n"
           "2 Unit#1: try\n"
           "3 Unit#1: try\n"
           "4 Unit#1: got timeout\n");
}

TEST(t4_loop_begins_a_pass_in_the_tick_that_a_longer_one_ends) {
    unit(PLOY_LOOP(PLOY_LIST(SAY("pass"), WAIT(2))));
    run(5);
    expect("1 Unit#1: pass\n"
           "3 Unit#1: pass\n"
           "5 Unit#1: pass\n");
}

TEST(t4_loop_ends_with_a_failure_of_its_body) {
    unit(REPORT(PLOY_LOOP(PLOY_LIST(BEFORE_TICK(3), SAY("pass")))));
    run(5);
    expect("1 Unit#1: pass\n"
           "2 Unit#1: pass\n"
           "3 Unit#1: got guard\n");
}

SCRIPT(spin) {
    PLOY_SELF(frame, Unit)->x++;
    return my->turn == my->n ? PLOY_SUCCEED_AT_ONCE : ploy_wait_ticks(frame, 0);
}

TEST(t4_updates_that_hand_on_run_as_fast_as_they_can) {
    ploy_agent spinner = unit(PLAY(spin, .n = 90000));
    run(1);
    assert_int_equal(x_of(spinner), 90001);
    assert_int_equal(logged(PLOY_TRACE_LIMIT), 0);
}

TEST(t4_nothing_catches_a_runaway_and_no_further_task_runs_in_that_tick) {
    ploy_agent spinner =
        unit(PLOY_ALL(NAP("arm", FOREVER), PLOY_TRY(REPORT(PLAY(spin, .n = FOREVER)), SAY("caught"))));
    enqueue(spinner, SAY("next order"));
    run(2);
    expect("1 Unit#1: arm starts\n"
           "1 Unit#1: arm cancelled\n"
           "2 Unit#1: next order\n");
    assert_in_range(x_of(spinner), 99990, 100000);
    assert_int_equal(logged(PLOY_TRACE_LIMIT), 1);
    assert_int_equal(entry(PLOY_TRACE_LIMIT, 0)->outcome, PLOY_RUNAWAY);
    assert_same(entry(PLOY_TRACE_LIMIT, 0)->agent, spinner);
}

SCRIPT(become_myself) {
    return ploy_become(frame, PLAY(become_myself));
}

TEST(t4_endless_become_is_a_runaway) {
    REOPEN(.max_steps = 50);
    ploy_agent peon = unit(SAY("below"));
    interrupt(peon, PLAY(become_myself), 1);
    run(2);
    expect("2 Unit#1: below\n");
    assert_int_equal(entry(PLOY_TRACE_LIMIT, 0)->outcome, PLOY_RUNAWAY);
}

TEST(t5_actions_follow_each_other_without_a_gap_or_a_double_step) {
    unit(PLOY_LIST(ACT("walk", 2), ACT("grab", 1), SAY("done")));
    run(5);
    expect("1 Unit#1: walk 1\n"
           "2 Unit#1: walk 2\n"
           "2 Unit#1: walk succeeded\n"
           "3 Unit#1: grab 1\n"
           "3 Unit#1: grab succeeded\n"
           "4 Unit#1: done\n");
}

SCRIPT(push_walk) {
    say(frame, "update");
    return my->turn ? PLOY_SUCCEED : ploy_push(frame, ACT("walk", 1));
}

TEST(t5_pushed_strategy_and_its_caller_each_run_on_the_next_tick) {
    unit(PLAY(push_walk));
    run(4);
    expect("1 Unit#1: update\n"
           "2 Unit#1: walk 1\n"
           "2 Unit#1: walk succeeded\n"
           "3 Unit#1: update\n");
}

SCRIPT(become_walk) {
    ploy_step step = ploy_become(frame, ACT("walk", 1));
    return my->n ? ploy_use_tick(step) : step;
}

TEST(t5_become_hands_on_unless_it_is_told_to_use_the_tick) {
    unit(PLOY_LIST(PLAY(become_walk), PLAY(become_walk, .n = 1), SAY("done")));
    run(5);
    expect("1 Unit#1: walk 1\n"
           "1 Unit#1: walk succeeded\n"
           "3 Unit#1: walk 1\n"
           "3 Unit#1: walk succeeded\n"
           "4 Unit#1: done\n");
}

TEST(t5_used_tick_holds_back_the_task_below_the_next_order_and_idle) {
    ploy_agent peon = spawn(&Idler_type, ACT("a", 1));
    enqueue(peon, ACT("b", 1));
    interrupt(peon, ACT("top", 1), 1);
    run(4);
    expect("1 Idler#1: top 1\n"
           "1 Idler#1: top succeeded\n"
           "2 Idler#1: a 1\n"
           "2 Idler#1: a succeeded\n"
           "3 Idler#1: b 1\n"
           "3 Idler#1: b succeeded\n"
           "4 Idler#1: idle starts\n");
}

TEST(t5_endings_travel_down_at_once_after_a_used_tick) {
    ploy_agent peon = unit(PLOY_RACE(NAP("other", FOREVER), TIMEOUT(9, PLOY_LIST(ACT("a", 1)))));
    run(1);
    expect("1 Unit#1: other starts\n"
           "1 Unit#1: a 1\n"
           "1 Unit#1: a succeeded\n"
           "1 Unit#1: other cancelled\n");
    assert_int_equal(ploy_task_count(world, peon), 0);
}

SCRIPT(miss) {
    say(frame, "misses");
    return PLOY_FAIL;
}

TEST(t5_alternative_to_a_failed_action_starts_on_the_next_tick) {
    unit(PLOY_TRY(PLOY_FIRST(PLAY(miss), PLAY(miss)), SAY("gives up")));
    run(4);
    expect("1 Unit#1: misses\n"
           "2 Unit#1: misses\n"
           "3 Unit#1: gives up\n");
}

TEST(t5_used_tick_stops_only_its_own_arm) {
    unit(PLOY_ALL(PLOY_LIST(ACT("a", 1), SAY("after a")), PLOY_LIST(SAY("b"), SAY("after b"))));
    run(2);
    expect("1 Unit#1: a 1\n"
           "1 Unit#1: a succeeded\n"
           "1 Unit#1: b\n"
           "1 Unit#1: after b\n"
           "2 Unit#1: after a\n");
}

TEST(t5_what_follows_a_fork_waits_if_any_arm_used_the_tick) {
    unit(PLOY_LIST(PLOY_ALL(ACT("a", 1), SAY("b")), PLOY_RACE(ACT("c", FOREVER), SAY("d")), SAY("done")));
    run(4);
    expect("1 Unit#1: a 1\n"
           "1 Unit#1: a succeeded\n"
           "1 Unit#1: b\n"
           "2 Unit#1: c 1\n"
           "2 Unit#1: d\n"
           "2 Unit#1: c cancelled\n"
           "3 Unit#1: done\n");
}

SCRIPT(strike_and_rest) {
    return ploy_wait_ticks(frame, 9);
}

TEST(t5_step_that_sleeps_uses_the_tick_and_a_built_in_wait_does_not) {
    unit(REPORT(PLOY_ALL(PLAY(strike_and_rest), FAIL_NOW)));
    unit(REPORT(PLOY_ALL(WAIT(9), FAIL_NOW)));
    run(2);
    expect("1 Unit#2: got failed\n"
           "2 Unit#1: got failed\n");
}

TEST(t5_loop_over_an_action_acts_once_in_every_tick) {
    unit(PLOY_LOOP(ACT("a", 2)));
    run(4);
    expect("1 Unit#1: a 1\n"
           "2 Unit#1: a 2\n"
           "2 Unit#1: a succeeded\n"
           "3 Unit#1: a 1\n"
           "4 Unit#1: a 2\n"
           "4 Unit#1: a succeeded\n");
}

TEST(t5_arm_that_a_guard_cancels_has_not_used_the_tick) {
    unit(PLOY_LIST(PLOY_UNTIL(FROM_TICK(2), ACT("a", FOREVER)), ACT("b", FOREVER)));
    run(2);
    expect("1 Unit#1: a 1\n"
           "2 Unit#1: a cancelled\n"
           "2 Unit#1: b 1\n");
}

// The duel: run to the enemy, strike until it is dead, and walk home.

SCRIPT(move_to) {
    Unit *self = PLOY_SELF(frame, Unit);
    self->x += my->n > self->x ? 1 : -1;
    say(frame, "at %d", self->x);
    return self->x == my->n ? PLOY_SUCCEED : PLOY_CONTINUE;
}

DEED(suffer) {
    Unit *self = PLOY_SELF(frame, Unit);
    self->hp -= 2;
    note(frame, "hp %d", self->hp);
    if (self->hp <= 0) ploy_destroy(frame, ploy_me(frame));
}

TEST(t5_duel_wastes_no_tick) {
    ploy_agent orc = PLOY_SPAWN_DOING(world, Unit, ON_PING(suffer, PLOY_NONE), .x = 2, .hp = 4);
    unit(PLOY_LIST(
        PLOY_WITH_ELSE(orc, PLOY_LIST(PLAY(move_to, .n = 2), PLOY_LOOP(SEND(orc, 0))), SAY("victory")),
        PLAY(move_to, .n = 0), SAY("home")));
    run(9);
    expect("1 Unit#2: at 1\n"
           "2 Unit#2: at 2\n"
           "3 Unit#1: hp 2\n"
           "4 Unit#1: hp 0\n"
           "5 Unit#2: victory\n"
           "5 Unit#2: at 1\n"
           "6 Unit#2: at 0\n"
           "7 Unit#2: home\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(t1_effects_of_think_wait_for_settle),
        STAGED(t1_agent_destroyed_in_a_tick_has_still_thought_in_it),
        STAGED(t2_neither_agent_gains_by_thinking_first),
        STAGED(t2_self_is_current_and_an_id_is_frozen_even_if_it_is_ones_own),
        STAGED(t2_settle_reads_what_think_wrote),
        STAGED(t2_next_think_sees_the_writes_of_think_handlers_and_the_host),
        STAGED(t2_spans_are_frozen_in_think),
        STAGED(t3_caller_and_callee_lose_no_tick),
        STAGED(t3_task_below_and_next_order_run_in_the_tick_that_the_top_task_ends),
        STAGED(t3_wait_of_zero_or_less_goes_on_at_once),
        STAGED(t4_loop_over_an_instant_failure_makes_one_pass_a_tick),
        STAGED(t4_loop_begins_a_pass_in_the_tick_that_a_longer_one_ends),
        STAGED(t4_loop_ends_with_a_failure_of_its_body),
        STAGED(t4_updates_that_hand_on_run_as_fast_as_they_can),
        STAGED(t4_nothing_catches_a_runaway_and_no_further_task_runs_in_that_tick),
        STAGED(t4_endless_become_is_a_runaway),
        STAGED(t5_actions_follow_each_other_without_a_gap_or_a_double_step),
        STAGED(t5_pushed_strategy_and_its_caller_each_run_on_the_next_tick),
        STAGED(t5_become_hands_on_unless_it_is_told_to_use_the_tick),
        STAGED(t5_used_tick_holds_back_the_task_below_the_next_order_and_idle),
        STAGED(t5_endings_travel_down_at_once_after_a_used_tick),
        STAGED(t5_alternative_to_a_failed_action_starts_on_the_next_tick),
        STAGED(t5_used_tick_stops_only_its_own_arm),
        STAGED(t5_what_follows_a_fork_waits_if_any_arm_used_the_tick),
        STAGED(t5_step_that_sleeps_uses_the_tick_and_a_built_in_wait_does_not),
        STAGED(t5_loop_over_an_action_acts_once_in_every_tick),
        STAGED(t5_arm_that_a_guard_cancels_has_not_used_the_tick),
        STAGED(t5_duel_wastes_no_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
