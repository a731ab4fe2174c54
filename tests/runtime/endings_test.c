// Rules F1 to F3: outcomes, catching, and cleanup.
#include "stage.h"

SCRIPT(answer) {
    return ploy_succeed(frame, my->n ? PLOY_INT(my->n) : NULL);
}

SCRIPT(fail_for) {
    return ploy_hand_on(ploy_fail(frame, (ploy_outcome)my->n, 42));
}

SCRIPT(tell_result) {
    if (my->turn == 0) return ploy_call(frame, plan_at(my->n));
    const ploy_value *result = ploy_last_result(frame);
    say(frame, "%s with %d", word_for(ploy_last_outcome(frame)),
        result->kind == PLOY_KIND_NONE ? -1 : result->as.i32);
    return my->turn == 1 ? PLOY_CONTINUE : PLOY_SUCCEED_AT_ONCE;
}
#define TELL_RESULT(plan) PLAY(tell_result, .n = plan_number(plan))

SCRIPT(relay) {
    return my->turn ? ploy_pass_on(frame) : ploy_call(frame, plan_at(my->n));
}
#define RELAY(plan) PLAY(relay, .n = plan_number(plan))

SCRIPT(turn_into) {
    return ploy_become(frame, plan_at(my->n));
}
#define TURN_INTO(plan) PLAY(turn_into, .n = plan_number(plan))

TEST(f1_caller_gets_the_result_in_its_next_update_only) {
    unit(PLOY_LIST(TELL_RESULT(PLAY(answer, .n = 5)), TELL_RESULT(PLAY(answer))));
    run(6);
    expect("2 Unit#1: succeeded with 5\n"
           "3 Unit#1: nothing with -1\n"
           "4 Unit#1: succeeded with -1\n"
           "5 Unit#1: nothing with -1\n");
}

TEST(f1_result_travels_through_pass_on_become_and_decorators) {
    unit(TELL_RESULT(
        RELAY(TURN_INTO(TIMEOUT(9, PLOY_RACE(WAIT(9), PLOY_FIRST(FAIL_NOW, PLAY(answer, .n = 5))))))));
    run(2);
    expect("2 Unit#1: succeeded with 5\n");
}

TEST(f1_result_waits_for_a_caller_that_is_covered_meanwhile) {
    ploy_agent peon = unit(TELL_RESULT(PLAY(answer, .n = 5)));
    run(1);
    interrupt(peon, REPORT(PLAY(answer, .n = 6)), 1);
    run(2);
    expect("3 Unit#1: got succeeded\n"
           "3 Unit#1: succeeded with 5\n");
}

TEST(f1_each_arm_keeps_its_own_result) {
    unit(PLOY_ALL(TELL_RESULT(PLAY(answer, .n = 1)), TELL_RESULT(PLAY(answer, .n = 2))));
    run(2);
    expect("2 Unit#1: succeeded with 1\n"
           "2 Unit#1: succeeded with 2\n");
}

TEST(f1_every_reason_reaches_the_trace_with_its_place) {
    for (int32_t reason = PLOY_FAILED; reason <= PLOY_INTERRUPTED; reason++) {
        unit(RELAY(PLOY_LIST(PLAY(fail_for, .n = reason))));
        run(1);
        const traced *failure = entry(PLOY_TRACE_FAILED, (size_t)(reason - PLOY_FAILED));
        assert_int_equal(failure->outcome, reason);
        assert_int_equal(failure->place, 42);
    }
}

SCRIPT(tell_place) {
    say(frame, "place %d", ploy_last_place(frame));
    return my->turn ? PLOY_SUCCEED : ploy_call(frame, PLOY_LIST(PLAY(fail_for, .n = PLOY_FAILED)));
}

TEST(f1_caller_gets_the_place_of_a_failure) {
    unit(PLAY(tell_place));
    run(1);
    expect("1 Unit#1: place 0\n"
           "1 Unit#1: place 42\n");
}

TEST(f1_reasons_have_the_names_of_the_rules) {
    for (int reason = PLOY_FAILED; reason <= PLOY_RUNAWAY; reason++)
        assert_string_equal(ploy_outcome_name((ploy_outcome)reason), word_for((ploy_outcome)reason));
    assert_non_null(ploy_outcome_name((ploy_outcome)99));
}

TEST(f2_failure_ends_everything_up_to_the_nearest_try) {
    unit(PLOY_TRY(
        PLOY_LIST(PLOY_TRY(PLOY_ALL(NAP("arm", FOREVER), PLOY_LIST(FAIL_NOW, SAY("skipped"))), SAY("inner")),
                  SAY("goes on")),
        SAY("outer")));
    run(1);
    expect("1 Unit#1: arm starts\n"
           "1 Unit#1: arm cancelled\n"
           "1 Unit#1: inner\n"
           "1 Unit#1: goes on\n");
}

TEST(f2_try_succeeds_without_else_and_fails_with_its_else) {
    unit(PLOY_LIST(REPORT(PLOY_TRY(FAIL_NOW)), REPORT(PLOY_TRY(FAIL_NOW, TIMEOUT(0, WAIT(1)))),
                   PLOY_TRY(SAY("fine"), SAY("else"))));
    run(1);
    expect("1 Unit#1: got succeeded\n"
           "1 Unit#1: got timeout\n"
           "1 Unit#1: fine\n");
}

TEST(f2_first_catches_only_while_it_has_an_alternative) {
    unit(PLOY_LIST(PLOY_FIRST(FAIL_NOW, SAY("second"), SAY("third")),
                   REPORT(PLOY_FIRST(FAIL_NOW, PLAY(fail_for, .n = PLOY_TAKEN)))));
    run(1);
    expect("1 Unit#1: second\n"
           "1 Unit#1: got taken\n");
}

TEST(f2_uncaught_failure_ends_its_task_alone) {
    ploy_agent peon = unit(SAY("below"));
    interrupt(peon, PLOY_LIST(FAIL_NOW, SAY("skipped")), 1);
    run(1);
    expect("1 Unit#1: below\n");
    assert_int_equal(logged(PLOY_TRACE_FAILED), 1);
}

TEST(f2_nothing_catches_a_cancellation) {
    ploy_agent peon = unit(PLOY_TRY(PLOY_FIRST(REPORT(NAP("a", FOREVER)), SAY("first")), SAY("try")));
    run(1);
    OK(ploy_task_cancel(world, peon, 0));
    run(2);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: a cancelled\n");
    assert_int_equal(logged(PLOY_TRACE_FAILED), 0);
}

// A strategy that tells of its start and cleanup, and calls a plan.

static void parent_start(ploy_frame *frame, void *state) {
    note(frame, "%s starts", ((Probe *)state)->name);
}

static ploy_step parent_update(ploy_frame *frame, void *state) {
    Probe *my = state;
    if (my->turn++) return ploy_pass_on(frame);
    return my->name[0] == '>' ? ploy_become(frame, plan_at(my->n)) : ploy_call(frame, plan_at(my->n));
}

static void parent_cleanup(ploy_frame *frame, void *state) {
    note(frame, "%s ends", ((Probe *)state)->name);
}

static PLOY_BARE_STRATEGY(Parent, .state_size = sizeof(Probe), .start = parent_start, .update = parent_update,
                          .cleanup = parent_cleanup,
                          PLOY_MEMBERS(PLOY_PARAM(Probe, name), PLOY_PARAM(Probe, n), PLOY_FIELD(Probe, turn),
                                       PLOY_FIELD(Probe, other)));
#define PARENT(name, plan) PROBE(Parent, name, plan_number(plan))

TEST(f3_children_go_before_parents_and_later_arms_before_earlier) {
    OK(PLOY_REGISTER(world, &Parent_strategy));
    ploy_agent peon = unit(PARENT(
        "root", PLOY_ALL(PARENT("left", NAP("a", 9)), PLOY_RACE(NAP("b", 9), PARENT("right", NAP("c", 9))))));
    run(1);
    forget();
    destroy(peon);
    expect("1 Unit#1: c cancelled\n"
           "1 Unit#1: right ends\n"
           "1 Unit#1: b cancelled\n"
           "1 Unit#1: a cancelled\n"
           "1 Unit#1: left ends\n"
           "1 Unit#1: root ends\n");
}

TEST(f3_frame_is_cleaned_up_before_what_it_becomes_starts) {
    OK(PLOY_REGISTER(world, &Parent_strategy));
    unit(REPORT(PARENT(">old", PARENT("new", FAIL_NOW))));
    run(1);
    expect("1 Unit#1: >old starts\n"
           "1 Unit#1: >old ends\n"
           "1 Unit#1: new starts\n"
           "1 Unit#1: new ends\n"
           "1 Unit#1: got failed\n");
}

TEST(f3_failing_arm_cancels_the_others_and_an_unstarted_arm_has_no_cleanup) {
    unit(PLOY_LIST(REPORT(PLOY_ALL(NAP("a", 20), NAP("b", 20), AFTER(1, FAIL_NOW))),
                   PLOY_RACE(SAY("instant"), NAP("c", 20)), SAY("done")));
    run(3);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: b starts\n"
           "2 Unit#1: b cancelled\n"
           "2 Unit#1: a cancelled\n"
           "2 Unit#1: got failed\n"
           "2 Unit#1: instant\n"
           "2 Unit#1: done\n");
}

SCRIPT(push_nap) {
    return ploy_push(frame, NAP("pushed", 1));
}

TEST(f3_what_has_not_started_is_never_cleaned_up) {
    ploy_agent peon = unit(PLAY(push_nap));
    run(1);
    order(peon, NAP("replaced", 1));
    order(peon, NAP("current", 1));
    enqueue(peon, NAP("queued", 1));
    interrupt(peon, NAP("on top", 1), 1);
    destroy(peon);
    expect("");
    assert_int_equal(ploy_started_count(world, &Nap_strategy), 0);
}

TEST(f3_freeing_the_world_cleans_up_every_task) {
    ploy_agent peon = unit(NAP("order", FOREVER));
    spawn(&Idler_type, NULL);
    run(1);
    interrupt(peon, ACT("interrupt", FOREVER), 1);
    run(1);
    forget();
    stage_close();
    expect("2 Unit#1: interrupt cancelled\n"
           "2 Unit#1: order cancelled\n"
           "2 Idler#2: idle cancelled\n");
}

DEED(raise_everything) {
    PLOY_EMIT(frame, Ping, 1);
    PLOY_SPAWN_DOING(frame, Unit, NAP("child", 1), .x = 1);
    ploy_order(frame, other, NAP("ordered", 1), NULL);
    ploy_destroy(frame, other);
    PLOY_COMMAND(frame, Ping, 2);
}

TEST(f3_only_commands_take_effect_while_the_world_is_freed) {
    unit(AT_END(raise_everything, spawn(&Monk_type, NULL)));
    follow_pings(PLOY_ANYONE);
    run(1);
    stage_close();
    expect("1 host: hears 2\n");
}

DEED(try_to_wait) {
    ploy_wait_ticks(frame, 5);
    expect_error(frame, PLOY_ERROR_REFUSED, "ploy_wait_ticks");
    assert_int_not_equal(ploy_call(frame, SAY("called")), PLOY_CONTINUE);
    expect_error(frame, PLOY_ERROR_REFUSED, "ploy_call");
    note(frame, "refused");
}

TEST(f3_cleanup_cannot_wait_or_call) {
    ploy_agent peon = unit(PLOY_TRY(TIMEOUT(1, AT_END(try_to_wait, PLOY_NONE))));
    run(8);
    expect("2 Unit#1: refused\n");
    assert_int_equal(ploy_task_count(world, peon), 0);
}

SCRIPT(descend) {
    PLOY_SELF(frame, Unit)->x += my->turn ? -1 : 1;
    if (my->turn) return ploy_pass_on(frame);
    return my->n > 1 ? ploy_call(frame, PLAY(descend, .n = my->n - 1)) : ploy_call(frame, WAIT(1));
}

SCRIPT(descend_by_forks) {
    if (my->turn) return ploy_pass_on(frame);
    return ploy_call(frame,
                     my->n ? PLOY_RACE(WAIT(99), PLAY(descend_by_forks, .n = my->n - 1, .other = my->other))
                           : HOLD("leaf", 99, my->other));
}

TEST(f3_stack_of_60000_frames_ends_in_every_way_without_recursion) {
    REOPEN(.max_depth = 65535, .max_steps = 1000000);
    ploy_agent returns = unit(PLAY(descend, .n = 60000)), dies = unit(PLAY(descend, .n = 60000));
    run(1);
    assert_int_equal(x_of(returns), 60000);
    assert_int_equal(probes_running, 120000);
    assert_true(ploy_world_hash(world));
    interrupt(dies, WAIT(9), 1);
    destroy(dies);
    run(1);
    assert_int_equal(x_of(returns), 0);
    assert_int_equal(probes_running, 0);
}

TEST(f3_forks_nested_30000_deep_unwind_without_recursion) {
    REOPEN(.max_depth = 65535, .max_steps = 1000000);
    ploy_agent prize = bonus(), peon = unit(REPORT(PLAY(descend_by_forks, .n = 30000, .other = prize)));
    run(2);
    assert_true(ploy_world_hash(world));
    interrupt(peon, WAIT(1), 1);
    destroy(prize);
    run(2);
    expect("1 Unit#2: leaf starts\n"
           "2 Unit#2: leaf lost\n"
           "4 Unit#2: got lost\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(f1_caller_gets_the_result_in_its_next_update_only),
        STAGED(f1_result_travels_through_pass_on_become_and_decorators),
        STAGED(f1_result_waits_for_a_caller_that_is_covered_meanwhile),
        STAGED(f1_each_arm_keeps_its_own_result),
        STAGED(f1_every_reason_reaches_the_trace_with_its_place),
        STAGED(f1_caller_gets_the_place_of_a_failure),
        STAGED(f1_reasons_have_the_names_of_the_rules),
        STAGED(f2_failure_ends_everything_up_to_the_nearest_try),
        STAGED(f2_try_succeeds_without_else_and_fails_with_its_else),
        STAGED(f2_first_catches_only_while_it_has_an_alternative),
        STAGED(f2_uncaught_failure_ends_its_task_alone),
        STAGED(f2_nothing_catches_a_cancellation),
        STAGED(f3_children_go_before_parents_and_later_arms_before_earlier),
        STAGED(f3_frame_is_cleaned_up_before_what_it_becomes_starts),
        STAGED(f3_failing_arm_cancels_the_others_and_an_unstarted_arm_has_no_cleanup),
        STAGED(f3_what_has_not_started_is_never_cleaned_up),
        STAGED(f3_freeing_the_world_cleans_up_every_task),
        STAGED(f3_only_commands_take_effect_while_the_world_is_freed),
        STAGED(f3_cleanup_cannot_wait_or_call),
        STAGED(f3_stack_of_60000_frames_ends_in_every_way_without_recursion),
        STAGED(f3_forks_nested_30000_deep_unwind_without_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
