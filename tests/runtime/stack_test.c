// Rules K1 to K4: orders, the queue, idle, interrupts and being covered.
#include "stage.h"

static void enqueue_tagged(ploy_agent agent, const ploy_plan *plan, uint64_t tag) {
    OK(PLOY_ORDER(world, agent, plan, .queued = true, .tag = tag));
}

TEST(k1_order_cancels_the_current_one_and_the_queue_but_no_interrupt) {
    ploy_agent peon = unit(NAP("old", FOREVER));
    enqueue(peon, SAY("queued"));
    run(1);
    interrupt(peon, ACT("flee", 2), 1);
    run(1);
    order(peon, SAY("new"));
    run(4);
    expect("1 Unit#1: old starts\n"
           "2 Unit#1: flee 1\n"
           "2 Unit#1: old cancelled\n"
           "3 Unit#1: flee 2\n"
           "3 Unit#1: flee succeeded\n"
           "4 Unit#1: new\n");
}

TEST(k1_queued_order_cancels_idle_and_idle_then_starts_afresh) {
    ploy_agent soldier = spawn(&Idler_type, NULL);
    run(1);
    enqueue(soldier, SAY("order"));
    run(1);
    expect("1 Idler#1: idle starts\n"
           "1 Idler#1: idle cancelled\n"
           "2 Idler#1: order\n"
           "2 Idler#1: idle starts\n");
}

TEST(k1_orders_follow_each_other_however_they_end) {
    ploy_agent a = bonus(), b = bonus(), c = bonus(), soldier = spawn(&Idler_type, HOLD("a", 2, a));
    enqueue(soldier, HOLD("b", 2, b));
    enqueue(soldier, PLOY_LIST(SAY("trip"), FAIL_NOW));
    enqueue(soldier, HOLD("c", 2, c));
    destroy(b);
    assert_int_equal(ploy_queue_count(world, soldier), 2);
    run(40);
    expect("1 Idler#4: a starts\n"
           "3 Idler#4: a succeeded\n"
           "3 Idler#4: trip\n"
           "3 Idler#4: c starts\n"
           "5 Idler#4: c succeeded\n"
           "5 Idler#4: idle starts\n"
           "35 Idler#4: idle succeeded\n"
           "35 Idler#4: idle starts\n");
}

static PLOY_BARE_TYPE(Grumbler, .idle = PROBE(Say, "grumbles"));
static PLOY_BARE_TYPE(Fumbler, .base = &Unit_type, .idle = PLOY_LIST(SAY("fumbles"), X_IS(1)));

TEST(k1_idle_runs_once_a_tick_whether_it_succeeds_or_fails) {
    spawn(&Grumbler_type, NULL);
    spawn(&Fumbler_type, NULL);
    run(2);
    expect("1 Grumbler#1: grumbles\n"
           "1 Fumbler#2: fumbles\n"
           "2 Grumbler#1: grumbles\n"
           "2 Fumbler#2: fumbles\n");
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_FAILED), 0);
}

TEST(k1_idle_is_covered_and_resumes_like_an_order) {
    ploy_agent soldier = spawn(&Idler_type, NULL);
    run(1);
    interrupt(soldier, WAIT(5), 1);
    run(35);
    expect("1 Idler#1: idle starts\n"
           "36 Idler#1: idle succeeded\n"
           "36 Idler#1: idle starts\n");
}

TEST(k1_queue_holds_64_orders) {
    ploy_agent peon = unit(WAIT(1));
    for (int i = 0; i < 64; i++) enqueue(peon, SET_X(i + 1));
    assert_int_equal(PLOY_ORDER(world, peon, SET_X(99), .queued = true), PLOY_ERROR_LIMIT);
    assert_int_equal(ploy_queue_count(world, peon), 64);
    run(2);
    assert_int_equal(x_of(peon), 64);
    assert_int_equal(logged(PLOY_TRACE_DROPPED), 1);
}

TEST(k1_host_reads_and_edits_the_queue) {
    ploy_agent peon = unit(SAY("current"));
    enqueue_tagged(peon, SAY("a"), 1);
    enqueue_tagged(peon, SAY("b"), 2);
    enqueue_tagged(peon, SAY("c"), 3);
    enqueue_tagged(peon, SAY("d"), 4);
    OK(ploy_queue_move(world, peon, 3, 0)); // d a b c
    OK(ploy_queue_move(world, peon, 1, 3)); // d b c a
    OK(ploy_queue_move(world, peon, 2, 2));
    OK(ploy_queue_remove(world, peon, 1));

    ploy_task_info info = {0};
    OK(ploy_queue_get(world, peon, 1, &info));
    assert_int_equal(info.tag, 3);
    assert_int_equal(info.kind, PLOY_TASK_ORDER);
    assert_ptr_equal(info.strategy, ploy_strategy_find(world, "Say"));
    assert_string_equal(((const Probe *)info.state)->name, "c");
    enqueue(peon, SAY("e"));
    run(1);
    expect("1 Unit#1: current\n"
           "1 Unit#1: d\n"
           "1 Unit#1: c\n"
           "1 Unit#1: a\n"
           "1 Unit#1: e\n");
}

TEST(k1_host_learns_once_how_each_order_ended) {
    follow_orders();
    ploy_agent prize = bonus(),
               peon = ploy_spawn(world, &Unit_type, PLOY_DEF(ploy_spawn_def, .doing = WAIT(0), .tag = 1));
    enqueue_tagged(peon, FAIL_NOW, 2);
    enqueue_tagged(peon, PLOY_WITH(prize, WAIT(9)), 3);
    enqueue_tagged(peon, WAIT(9), 4);
    enqueue_tagged(peon, PLOY_WITH(prize, WAIT(9)), 5);
    interrupt(peon, WAIT(0), 1);
    run(1);
    expect("1 host: order 1 succeeded\n"
           "1 host: order 2 failed\n");
    destroy(prize);
    expect("1 host: order 5 dropped\n"
           "1 host: order 3 lost\n");
    OK(PLOY_ORDER(world, peon, WAIT(9), .tag = 6));
    assert_int_equal(PLOY_ORDER(world, peon, PLOY_WITH(prize, WAIT(9)), .tag = 7), PLOY_ERROR_GONE);
    destroy(peon);
    run(2);
    expect("1 host: order 4 cancelled\n"
           "1 host: order 7 dropped\n"
           "1 host: order 6 cancelled\n");
}

HANDLER(count_ending, int, ploy_order_ended) {
    my[event->tag]++;
}

DEED(slay_then_order) {
    ploy_destroy(frame, other);
    PLOY_ORDER(frame, other, WAIT(1), .tag = 7);
}

TEST(k1_host_learns_of_queued_orders_that_never_start) {
    int endings[8] = {0};
    ploy_listen(world, &ploy_order_ended_event, PLOY_ANYONE, count_ending, endings);
    ploy_agent peon = unit(WAIT(9));
    enqueue_tagged(peon, WAIT(9), 1);
    enqueue_tagged(peon, WAIT(9), 2);
    OK(ploy_queue_remove(world, peon, 0));
    OK(PLOY_ORDER(world, peon, WAIT(9), .tag = 3));
    enqueue_tagged(peon, WAIT(9), 4);
    OK(ploy_orders_cancel(world, peon));
    enqueue_tagged(peon, WAIT(9), 5);
    enqueue_tagged(peon, WAIT(9), 6);
    poke(unit(NULL), slay_then_order, peon);
    for (int tag = 0; tag < 8; tag++) assert_int_equal(endings[tag], 1);
}

TEST(k1_cancelling_the_orders_leaves_the_agent_idle_under_its_interrupts) {
    ploy_agent soldier = spawn(&Idler_type, NAP("order", FOREVER));
    enqueue(soldier, SAY("queued"));
    run(1);
    interrupt(soldier, SAY("interrupt"), 1);
    OK(ploy_orders_cancel(world, soldier));
    run(1);
    expect("1 Idler#1: order starts\n"
           "1 Idler#1: order cancelled\n"
           "2 Idler#1: interrupt\n"
           "2 Idler#1: idle starts\n");
}

TEST(k2_interrupt_must_outrank_the_top_task) {
    ploy_agent peon = unit(SAY("order"));
    OK(ploy_interrupt(world, peon, SAY("one"), NULL));
    assert_int_equal(PLOY_INTERRUPT(world, peon, SAY("equal"), .priority = 1), PLOY_ERROR_REFUSED);
    interrupt(peon, SAY("five"), 5);
    assert_int_equal(PLOY_INTERRUPT(world, peon, SAY("lower"), .priority = 4), PLOY_ERROR_REFUSED);
    interrupt(peon, SAY("highest"), INT32_MAX);
    run(1);
    expect("1 Unit#1: highest\n"
           "1 Unit#1: five\n"
           "1 Unit#1: one\n"
           "1 Unit#1: order\n");
    assert_int_equal(logged(PLOY_TRACE_DROPPED), 2);
}

TEST(k2_host_pushes_unconditionally_and_only_the_top_priority_counts_after) {
    ploy_agent peon = unit(NULL);
    interrupt(peon, SAY("nine"), 9);
    OK(PLOY_INTERRUPT(world, peon, SAY("pushed"), .admission = PLOY_ADMIT_ALWAYS));
    interrupt(peon, SAY("two"), 2);
    run(1);
    expect("1 Unit#1: two\n"
           "1 Unit#1: pushed\n"
           "1 Unit#1: nine\n");
}

TEST(k2_host_cancels_any_task) {
    ploy_agent peon = unit(NAP("order", FOREVER));
    enqueue(peon, SAY("next order"));
    run(1);
    interrupt(peon, NAP("middle", FOREVER), 1);
    run(1);
    interrupt(peon, NAP("top", FOREVER), 2);
    run(1);
    forget();
    OK(ploy_task_cancel(world, peon, 1));
    OK(ploy_task_cancel(world, peon, 1));
    run(1);
    OK(ploy_task_cancel(world, peon, 0));
    run(1);
    expect("3 Unit#1: middle cancelled\n"
           "3 Unit#1: order cancelled\n"
           "4 Unit#1: top cancelled\n"
           "5 Unit#1: next order\n");
}

DEED(take_cover) {
    PLOY_INTERRUPT(frame, ploy_me(frame), WAIT(5));
}

TEST(k3_covered_wait_freezes_and_a_restartable_starts_over) {
    unit(PLOY_RACE(ON_PING(take_cover, PLOY_NONE), AFTER(4, SAY("built"))));
    unit(PLOY_RACE(ON_PING(take_cover, PLOY_NONE), PLOY_RESTARTABLE(NAP("walk", 3))));
    unit(AFTER(1, EMIT(1), WAIT(1), EMIT(2)));
    run(12);
    expect("1 Unit#2: walk starts\n"
           "2 Unit#2: walk cancelled\n"
           "8 Unit#2: walk starts\n"
           "10 Unit#1: built\n"
           "11 Unit#2: walk succeeded\n");
}

TEST(k3_timeouts_and_seconds_stand_still_in_every_arm) {
    ploy_agent peon =
        unit(PLOY_ALL(REPORT(TIMEOUT(3, WAIT(99))), PLOY_LIST(PLOY_WAIT(PLOY_SECONDS(1)), SAY("second")),
                      REPORT(PLOY_TIMEOUT(PLOY_SECONDS(1.5f), WAIT(99)))));
    run(2);
    interrupt(peon, WAIT(10), 1);
    run(20);
    expect("14 Unit#1: got timeout\n"
           "15 Unit#1: second\n"
           "17 Unit#1: got timeout\n");
}

TEST(k3_seconds_count_the_lengths_of_the_ticks_in_which_the_task_ran) {
    ploy_agent peon = unit(PLOY_LIST(PLOY_WAIT(PLOY_SECONDS(3)), SAY("wakes")));
    tick(50);
    tick(1);
    interrupt(peon, WAIT(1), 1);
    tick(100);
    tick(1); // the interrupt ends, and the order runs
    tick(0.5);
    tick(0.5);
    expect("6 Unit#1: wakes\n");
}

TEST(k3_tick_that_an_interrupt_used_up_is_not_on_the_clock_below) {
    ploy_agent peon = unit(AFTER(3, SAY("wakes")));
    run(1);
    interrupt(peon, ACT("a", 1), 1);
    run(5);
    expect("2 Unit#1: a 1\n"
           "2 Unit#1: a succeeded\n"
           "5 Unit#1: wakes\n");
}

TEST(k3_cover_that_lasts_no_tick_costs_no_time) {
    ploy_agent peon = unit(AFTER(5, SAY("wakes")));
    run(2);
    interrupt(peon, WAIT(9), 1);
    OK(ploy_task_cancel(world, peon, 0));
    run(1);
    interrupt(peon, WAIT(0), 1);
    run(4);
    expect("6 Unit#1: wakes\n");
}

TEST(k3_each_task_of_a_tall_stack_has_its_own_clock) {
    ploy_agent peon = unit(AFTER(300, SAY("bottom")));
    run(100);
    interrupt(peon, AFTER(300, SAY("middle")), 1);
    run(100);
    interrupt(peon, AFTER(300, SAY("top")), 2);
    run(800);
    expect("501 Unit#1: top\n"
           "701 Unit#1: middle\n"
           "901 Unit#1: bottom\n");
}

TEST(k3_guard_is_not_checked_while_covered) {
    ploy_agent peon = unit(REPORT(PLOY_GUARD(X_IS(0), WAIT(99))));
    run(1);
    interrupt(peon, PLOY_LIST(SET_X(1), WAIT(1), SET_X(0)), 1);
    run(3);
    interrupt(peon, PLOY_LIST(SET_X(1), WAIT(2)), 1);
    run(4);
    expect("7 Unit#1: got guard\n");
}

TEST(k3_frames_are_told_once_of_being_covered_and_uncovered) {
    ploy_agent peon = unit(WATCH("a", FOREVER));
    run(1);
    interrupt(peon, SAY("first"), 1);
    interrupt(peon, AFTER(1, SAY("second")), 2);
    run(3);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: a covered\n"
           "3 Unit#1: second\n"
           "3 Unit#1: first\n"
           "3 Unit#1: a uncovered\n");
}

TEST(k3_task_that_is_covered_again_before_it_runs_is_not_told_twice) {
    ploy_agent peon = unit(WATCH("a", FOREVER));
    run(1);
    interrupt(peon, ACT("first", 1), 1);
    run(1);
    interrupt(peon, SAY("second"), 1);
    run(1);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: a covered\n"
           "2 Unit#1: first 1\n"
           "2 Unit#1: first succeeded\n"
           "3 Unit#1: second\n"
           "3 Unit#1: a uncovered\n");
}

TEST(k3_frame_that_has_not_started_or_ends_covered_is_not_uncovered) {
    ploy_agent peon = unit(WATCH("a", FOREVER));
    interrupt(peon, WAIT(0), 1);
    run(1);
    interrupt(peon, WAIT(0), 1);
    order(peon, WATCH("b", FOREVER));
    run(1);
    expect("1 Unit#1: a starts\n"
           "1 Unit#1: a covered\n"
           "1 Unit#1: a cancelled\n"
           "2 Unit#1: b starts\n");
}

TEST(k4_restartables_are_cancelled_later_arms_first_and_the_rest_goes_on) {
    ploy_agent peon =
        unit(PLOY_LIST(SAY("once"), PLOY_ALL(PLOY_RESTARTABLE(NAP("a", 9)), NAP("b", 9),
                                             PLOY_RESTARTABLE(PLOY_RESTARTABLE(WATCH("c", 9))))));
    run(1);
    forget();
    interrupt(peon, WAIT(1), 1);
    run(2);
    expect("1 Unit#1: c cancelled\n"
           "1 Unit#1: a cancelled\n"
           "3 Unit#1: a starts\n"
           "3 Unit#1: c starts\n");
}

TEST(k4_restart_has_the_original_arguments_and_fresh_variables) {
    ploy_agent peon = unit(PLOY_RESTARTABLE(PLOY_LIST(SAY("again"), ACT("a", 2))));
    for (int i = 0; i < 2; i++) {
        run(1);
        interrupt(peon, WAIT(0), 1);
    }
    run(3);
    expect("1 Unit#1: again\n"
           "1 Unit#1: a 1\n"
           "1 Unit#1: a cancelled\n"
           "2 Unit#1: again\n"
           "2 Unit#1: a 1\n"
           "2 Unit#1: a cancelled\n"
           "3 Unit#1: again\n"
           "3 Unit#1: a 1\n"
           "4 Unit#1: a 2\n"
           "4 Unit#1: a succeeded\n");
}

TEST(k4_restartable_that_has_ended_is_not_run_again) {
    ploy_agent peon = unit(PLOY_LIST(PLOY_RESTARTABLE(ACT("a", 1)), SAY("done")));
    run(1);
    interrupt(peon, WAIT(0), 1);
    run(2);
    expect("1 Unit#1: a 1\n"
           "1 Unit#1: a succeeded\n"
           "2 Unit#1: done\n");
}

TEST(k4_restart_fails_if_its_agent_went_meanwhile) {
    ploy_agent prize = bonus(), peon = unit(REPORT(PLOY_RESTARTABLE(HOLD("a", 9, prize))));
    run(1);
    interrupt(peon, WAIT(1), 1);
    destroy(prize);
    run(2);
    expect("1 Unit#2: a starts\n"
           "1 Unit#2: a cancelled\n"
           "3 Unit#2: got lost\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(k1_order_cancels_the_current_one_and_the_queue_but_no_interrupt),
        STAGED(k1_queued_order_cancels_idle_and_idle_then_starts_afresh),
        STAGED(k1_orders_follow_each_other_however_they_end),
        STAGED(k1_idle_runs_once_a_tick_whether_it_succeeds_or_fails),
        STAGED(k1_idle_is_covered_and_resumes_like_an_order),
        STAGED(k1_queue_holds_64_orders),
        STAGED(k1_host_reads_and_edits_the_queue),
        STAGED(k1_host_learns_once_how_each_order_ended),
        STAGED(k1_host_learns_of_queued_orders_that_never_start),
        STAGED(k1_cancelling_the_orders_leaves_the_agent_idle_under_its_interrupts),
        STAGED(k2_interrupt_must_outrank_the_top_task),
        STAGED(k2_host_pushes_unconditionally_and_only_the_top_priority_counts_after),
        STAGED(k2_host_cancels_any_task),
        STAGED(k3_covered_wait_freezes_and_a_restartable_starts_over),
        STAGED(k3_timeouts_and_seconds_stand_still_in_every_arm),
        STAGED(k3_seconds_count_the_lengths_of_the_ticks_in_which_the_task_ran),
        STAGED(k3_tick_that_an_interrupt_used_up_is_not_on_the_clock_below),
        STAGED(k3_cover_that_lasts_no_tick_costs_no_time),
        STAGED(k3_each_task_of_a_tall_stack_has_its_own_clock),
        STAGED(k3_guard_is_not_checked_while_covered),
        STAGED(k3_frames_are_told_once_of_being_covered_and_uncovered),
        STAGED(k3_task_that_is_covered_again_before_it_runs_is_not_told_twice),
        STAGED(k3_frame_that_has_not_started_or_ends_covered_is_not_uncovered),
        STAGED(k4_restartables_are_cancelled_later_arms_first_and_the_rest_goes_on),
        STAGED(k4_restart_has_the_original_arguments_and_fresh_variables),
        STAGED(k4_restartable_that_has_ended_is_not_run_again),
        STAGED(k4_restart_fails_if_its_agent_went_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
