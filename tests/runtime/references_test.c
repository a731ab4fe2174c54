// Rules R1 to R6: holds, losses and destruction.
#include "stage.h"

TEST(r1_parameter_with_claim_and_await_hold) {
    ploy_agent prize = bonus();
    unit(REPORT(HOLD("a", FOREVER, prize)));
    unit(REPORT(PLOY_WITH(prize, WAIT(99))));
    unit(REPORT(PLOY_CLAIM(prize, WAIT(99))));
    unit(REPORT(HEAR(prize)));
    unit(REPORT(PLOY_AWAIT_FROM(Ping, prize)));
    run(2);
    destroy(prize);
    run(1);
    expect("1 Unit#2: a starts\n"
           "2 Unit#2: a lost\n"
           "3 Unit#2: got lost\n"
           "3 Unit#3: got lost\n"
           "3 Unit#4: got lost\n"
           "3 Unit#5: got lost\n"
           "3 Unit#6: got lost\n");
}

TEST(r1_await_that_has_heard_holds_no_longer) {
    ploy_agent crier = bonus();
    unit(REPORT(HEAR(crier)));
    unit(REPORT(PLOY_LIST(PLOY_AWAIT_FROM(Ping, crier), WAIT(1))));
    run(1);
    ping_from(crier, 1);
    destroy(crier);
    run(2);
    expect("2 Unit#2: heard 1\n"
           "2 Unit#2: got succeeded\n"
           "3 Unit#3: got succeeded\n");
}

SCRIPT(look) {
    say(frame, PLOY_READ(frame, my->other, Unit) ? "there" : "gone");
    return PLOY_CONTINUE;
}

TEST(r1_weak_reference_reads_none_and_never_a_successor) {
    ploy_agent pal = unit(NULL), peon = PLOY_SPAWN_DOING(world, Unit, PLAY(look, .other = pal), .pal = pal);
    run(1);
    destroy(pal);
    ploy_agent successor = unit(NULL);
    run(1);
    expect("1 Unit#2: there\n"
           "2 Unit#2: gone\n");
    ploy_value field = {0};
    OK(ploy_field_get(world, peon, "pal", &field));
    assert_same(field.as.agent, PLOY_NONE);
    assert_true(successor.bits > peon.bits);
}

TEST(r1_id_is_never_used_again_however_often_its_slot_is) {
    ploy_agent first = bonus(), last = first;
    for (uint64_t number = 2; number < 70000; number++) {
        destroy(last);
        ploy_agent next = ploy_spawn(world, &Bonus_type, NULL);
        assert_true(next.bits > last.bits && ploy_agent_number(next) == number && !ploy_alive(world, first));
        last = next;
    }
}

SCRIPT(hold_and_call) {
    if (my->turn) return ploy_pass_on(frame);
    OK(ploy_hold(frame, my->other));
    return ploy_call(frame, plan_at(my->n));
}
#define HOLDING(agent, plan) PLAY(hold_and_call, .other = (agent), .n = plan_number(plan))

TEST(r1_hold_ends_with_its_frame) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_LIST(HOLDING(prize, WAIT(1)), PLOY_WITH(prize, WAIT(1)), WAIT(2))));
    run(3);
    destroy(prize);
    run(2);
    expect("5 Unit#2: got succeeded\n");
}

typedef struct Escort {
    ploy_agent wards[3];
} Escort;

static ploy_step escort(ploy_frame *frame, void *state MAYBE_UNUSED) {
    return ploy_sleep(frame);
}

static PLOY_STRATEGY(Escort, .update = escort, PLOY_MEMBERS(PLOY_PARAM(Escort, wards)));

TEST(r1_array_parameter_holds_each_of_its_agents_even_twice) {
    OK(PLOY_REGISTER(world, &Escort_strategy));
    ploy_agent a = bonus(), b = bonus();
    unit(REPORT(PLOY_DO(Escort, {a, b, b})));
    run(1);
    destroy(b);
    destroy(a);
    run(2);
    expect("2 Unit#3: got lost\n");
}

TEST(r2_walk_stops_when_the_bonus_vanishes_though_it_knows_nothing_of_it) {
    ploy_agent prize = bonus();
    unit(REPORT(HOLDING(prize, PLOY_LIST(ACT("walk", 5), SAY("grabbed")))));
    unit(AFTER(1, DESTROY(prize)));
    run(6);
    expect("1 Unit#2: walk 1\n"
           "2 Unit#2: walk 2\n"
           "2 Unit#2: walk cancelled\n"
           "3 Unit#2: got lost\n");
}

TEST(r2_outermost_holder_fails_and_catchers_inside_it_are_cancelled) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_WITH(prize, PLOY_TRY(REPORT(HOLD("inner", FOREVER, prize)), SAY("caught")))));
    run(1);
    destroy(prize);
    run(2);
    expect("1 Unit#2: inner starts\n"
           "1 Unit#2: inner cancelled\n"
           "2 Unit#2: got lost\n");
}

TEST(r2_outermost_holder_wins_though_it_took_hold_last) {
    ploy_agent prize = bonus(), peon = unit(NULL);
    order(peon, REPORT(HOLDING(prize, PLOY_ALL(REPORT(HOLD("a", 9, prize)), REPORT(HOLD("b", 9, prize))))));
    run(1);
    forget();
    destroy(prize);
    run(1);
    expect("1 Unit#2: b cancelled\n"
           "1 Unit#2: a cancelled\n"
           "2 Unit#2: got lost\n");
}

TEST(r2_loss_visits_arms_in_order_until_one_fails_uncaught) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_ALL(PLOY_TRY(HOLD("a", 9, prize), SAY("caught")), NAP("b", 9), HOLD("c", 9, prize),
                         HOLD("d", 9, prize), NAP("e", 9))));
    run(1);
    forget();
    destroy(prize);
    run(1);
    expect("1 Unit#2: a lost\n"
           "1 Unit#2: c lost\n"
           "1 Unit#2: e cancelled\n"
           "1 Unit#2: d cancelled\n"
           "1 Unit#2: b cancelled\n"
           "2 Unit#2: got lost\n");
}

TEST(r2_arms_go_in_text_order_and_not_in_the_order_that_they_took_hold) {
    ploy_agent prize = bonus();
    unit(PLOY_ALL(AFTER(1, REPORT(HOLD("a", 9, prize))), ACT("b", FOREVER), REPORT(HOLD("c", 9, prize))));
    run(2);
    forget();
    destroy(prize);
    run(1);
    expect("2 Unit#2: a lost\n"
           "2 Unit#2: c lost\n"
           "3 Unit#2: got lost\n"
           "3 Unit#2: b 3\n"
           "3 Unit#2: got lost\n");
}

TEST(r2_loss_caught_above_an_inner_fork_goes_on_to_the_next_outer_arm) {
    ploy_agent prize = bonus();
    unit(PLOY_ALL(PLOY_TRY(PLOY_RACE(NAP("a", 9), HOLD("b", 9, prize)), SAY("left")),
                  PLOY_TRY(HOLD("c", 9, prize), SAY("right"))));
    run(1);
    forget();
    destroy(prize);
    run(1);
    expect("1 Unit#2: b lost\n"
           "1 Unit#2: a cancelled\n"
           "1 Unit#2: c lost\n"
           "2 Unit#2: left\n"
           "2 Unit#2: right\n");
}

TEST(r2_with_else_catches_its_own_loss_and_no_other_failure) {
    ploy_agent a = bonus(), b = bonus();
    unit(REPORT(PLOY_WITH_ELSE(a, WAIT(9), SAY("else"))));
    unit(REPORT(PLOY_WITH_ELSE(b, PLOY_WITH(a, WAIT(9)), SAY("else"))));
    unit(REPORT(PLOY_WITH_ELSE(b, FAIL_NOW, SAY("else"))));
    unit(REPORT(PLOY_WITH_ELSE(PLOY_NONE, SAY("body"), SAY("absent"))));
    run(1);
    destroy(a);
    run(1);
    expect("1 Unit#5: got failed\n"
           "1 Unit#6: absent\n"
           "1 Unit#6: got succeeded\n"
           "2 Unit#3: else\n"
           "2 Unit#3: got succeeded\n"
           "2 Unit#4: got lost\n");
}

TEST(r3_covered_task_unwinds_at_once_and_catches_when_it_next_runs) {
    ploy_agent prize = bonus(), peon = unit(REPORT(PLOY_WITH(prize, ACT("walk", FOREVER))));
    unit(AFTER(1, DESTROY(prize)));
    run(1);
    interrupt(peon, ACT("flee", 3), 5);
    run(5);
    expect("1 Unit#2: walk 1\n"
           "2 Unit#2: flee 1\n"
           "2 Unit#2: walk cancelled\n"
           "3 Unit#2: flee 2\n"
           "4 Unit#2: flee 3\n"
           "4 Unit#2: flee succeeded\n"
           "5 Unit#2: got lost\n");
}

TEST(r3_task_without_a_catcher_is_removed_from_the_middle_of_the_stack) {
    ploy_agent prize = bonus(), peon = unit(SAY("order"));
    interrupt(peon, HOLD("middle", FOREVER, prize), 1);
    run(1);
    interrupt(peon, AFTER(1, SAY("top")), 2);
    destroy(prize);
    assert_int_equal(ploy_task_count(world, peon), 2);
    run(2);
    expect("1 Unit#2: middle starts\n"
           "1 Unit#2: middle lost\n"
           "3 Unit#2: top\n"
           "3 Unit#2: order\n");
}

TEST(r3_next_order_takes_the_place_of_a_lost_one_under_an_interrupt) {
    ploy_agent prize = bonus(), peon = unit(HOLD("a", 9, prize));
    enqueue(peon, HOLD("b", 9, prize));
    enqueue(peon, WATCH("c", 9));
    interrupt(peon, WAIT(1), 1);
    destroy(prize);
    run(2);
    expect("2 Unit#2: c starts\n");
}

TEST(r3_caught_loss_can_be_overtaken_by_a_second_one) {
    ploy_agent inner = bonus(), outer = bonus();
    unit(REPORT(PLOY_WITH(outer, PLOY_TRY(HOLD("a", 9, inner), SAY("caught")))));
    run(1);
    destroy(inner);
    destroy(outer);
    run(2);
    expect("1 Unit#3: a starts\n"
           "1 Unit#3: a lost\n"
           "2 Unit#3: got lost\n");
}

TEST(r3_guard_above_the_catcher_is_checked_before_it_runs) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_GUARD(BEFORE_TICK(2), PLOY_FIRST(PLOY_WITH(prize, WAIT(9)), SAY("caught")))));
    run(1);
    destroy(prize);
    run(1);
    expect("2 Unit#2: got guard\n");
}

TEST(r4_call_with_none_or_a_dead_agent_fails_at_once_with_lost) {
    ploy_agent absent[] = {PLOY_NONE, bonus()};
    destroy(absent[1]);
    ploy_agent peon = unit(NULL);
    for (int i = 0; i < 2; i++) {
        order(peon, PLOY_LIST(REPORT(HOLD("a", 1, absent[i])), REPORT(PLOY_WITH(absent[i], SAY("with"))),
                              REPORT(PLOY_CLAIM(absent[i], SAY("claim"))), REPORT(HEAR(absent[i])),
                              REPORT(PLOY_AWAIT_FROM(Ping, absent[i]))));
        run(1);
    }
    expect("1 Unit#2: got lost\n"
           "1 Unit#2: got lost\n"
           "1 Unit#2: got lost\n"
           "1 Unit#2: got lost\n"
           "1 Unit#2: got lost\n"
           "2 Unit#2: got lost\n"
           "2 Unit#2: got lost\n"
           "2 Unit#2: got lost\n"
           "2 Unit#2: got lost\n"
           "2 Unit#2: got lost\n");
}

TEST(r4_order_or_interrupt_with_none_is_dropped_and_disturbs_nothing) {
    ploy_agent peon = unit(WATCH("a", 1));
    enqueue(peon, SAY("queued"));
    run(1);
    assert_int_equal(PLOY_ORDER(world, peon, HOLD("b", 1, PLOY_NONE)), PLOY_ERROR_GONE);
    assert_int_equal(PLOY_INTERRUPT(world, peon, AFTER(1, HOLD("c", 1, PLOY_NONE))), PLOY_ERROR_GONE);
    run(1);
    expect("1 Unit#1: a starts\n"
           "2 Unit#1: a succeeded\n"
           "2 Unit#1: queued\n");
    assert_int_equal(logged(PLOY_TRACE_DROPPED), 2);
}

DEED(slay_then_order_a_hold) {
    ploy_destroy(frame, other);
    ploy_order(frame, ploy_me(frame), HOLD("late", 1, other), NULL);
}

TEST(r4_order_is_dropped_if_its_argument_dies_earlier_in_the_same_settle) {
    unit(PLOY_LIST(DO(slay_then_order_a_hold, bonus()), WAIT(1), SAY("goes on")));
    run(2);
    expect("2 Unit#2: goes on\n");
    assert_int_equal(logged(PLOY_TRACE_DROPPED), 1);
}

TEST(r4_handler_from_none_connects_nothing) {
    unit(LISTEN_TO("a", PLOY_NONE));
    unit(LISTEN("b"));
    run(1);
    ping(PLOY_ANYONE, 1);
    expect("1 Unit#2: b hears 1\n");
}

DEED(aim_everything) {
    assert_int_equal(PLOY_SEND(frame, other, Ping, 1), PLOY_ERROR_GONE);
    assert_int_equal(ploy_destroy(frame, other), PLOY_ERROR_GONE);
    assert_int_equal(PLOY_ORDER(frame, other, SAY("order")), PLOY_ERROR_GONE);
    assert_int_equal(PLOY_INTERRUPT(frame, other, SAY("interrupt")), PLOY_ERROR_GONE);
    assert_int_equal(ploy_task_cancel(frame, other, 0), PLOY_ERROR_GONE);
    note(frame, "missed");
}

TEST(r4_effect_aimed_at_nobody_does_nothing_and_is_no_error_in_a_callback) {
    ploy_agent dead = spawn(&Monk_type, NULL);
    destroy(dead);
    spawn(&Monk_type, PLOY_LIST(DO(aim_everything, dead), DO(aim_everything, PLOY_NONE)));
    run(2);
    expect("1 Monk#2: missed\n"
           "1 Monk#2: missed\n");
    assert_int_equal(logged(PLOY_TRACE_ERROR), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(r1_parameter_with_claim_and_await_hold),
        STAGED(r1_await_that_has_heard_holds_no_longer),
        STAGED(r1_weak_reference_reads_none_and_never_a_successor),
        STAGED(r1_id_is_never_used_again_however_often_its_slot_is),
        STAGED(r1_hold_ends_with_its_frame),
        STAGED(r1_array_parameter_holds_each_of_its_agents_even_twice),
        STAGED(r2_walk_stops_when_the_bonus_vanishes_though_it_knows_nothing_of_it),
        STAGED(r2_outermost_holder_fails_and_catchers_inside_it_are_cancelled),
        STAGED(r2_outermost_holder_wins_though_it_took_hold_last),
        STAGED(r2_loss_visits_arms_in_order_until_one_fails_uncaught),
        STAGED(r2_arms_go_in_text_order_and_not_in_the_order_that_they_took_hold),
        STAGED(r2_loss_caught_above_an_inner_fork_goes_on_to_the_next_outer_arm),
        STAGED(r2_with_else_catches_its_own_loss_and_no_other_failure),
        STAGED(r3_covered_task_unwinds_at_once_and_catches_when_it_next_runs),
        STAGED(r3_task_without_a_catcher_is_removed_from_the_middle_of_the_stack),
        STAGED(r3_next_order_takes_the_place_of_a_lost_one_under_an_interrupt),
        STAGED(r3_caught_loss_can_be_overtaken_by_a_second_one),
        STAGED(r3_guard_above_the_catcher_is_checked_before_it_runs),
        STAGED(r4_call_with_none_or_a_dead_agent_fails_at_once_with_lost),
        STAGED(r4_order_or_interrupt_with_none_is_dropped_and_disturbs_nothing),
        STAGED(r4_order_is_dropped_if_its_argument_dies_earlier_in_the_same_settle),
        STAGED(r4_handler_from_none_connects_nothing),
        STAGED(r4_effect_aimed_at_nobody_does_nothing_and_is_no_error_in_a_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
