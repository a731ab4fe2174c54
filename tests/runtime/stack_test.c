// Rules K1 and K2: orders, the queue, idle and interrupts.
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
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
