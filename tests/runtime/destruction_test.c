// Rule R5, the steps of a destruction, and rule R6, what a list holds.
#include "stage.h"

TEST(r5_last_words_reach_those_who_wait_for_them_first) {
    ploy_agent orc = unit(ON_PING(cry_and_die, PLOY_NONE));
    spawn(&Monk_type, NULL);
    unit(PLOY_LIST(SEND(orc, 0), HEAR(orc)));
    run(3);
    expect("2 Unit#3: heard 7\n"
           "2 Monk#2: hears 7\n");
}

DEED(read_the_dying) {
    const Unit *dying = PLOY_READ(frame, other, Unit);
    note(frame, "reads %d", dying ? dying->x : -1);
}

TEST(r5_events_then_own_tasks_then_holders_and_all_can_read_it) {
    ploy_agent old = unit(NULL), orc = PLOY_SPAWN(world, Unit, .x = 5);
    unit(PLOY_WITH(orc, PLOY_ALL(AT_END(read_the_dying, orc), LISTEN_TO("ear", orc))));
    order(orc, PLOY_ALL(AT_END(read_the_dying, orc), NAP("order", 9)));
    order(old, HOLD("bottom", 9, orc));
    run(1);
    interrupt(orc, NAP("interrupt", 9), 1);
    interrupt(old, HOLD("top", 9, orc), 1);
    run(1);
    forget();
    poke(orc, cry_and_die, PLOY_NONE);
    run(2);
    expect("2 Unit#3: ear hears 7\n"
           "2 Unit#2: interrupt cancelled\n"
           "2 Unit#2: order cancelled\n"
           "2 Unit#2: reads 5\n"
           "2 Unit#1: top lost\n"
           "2 Unit#1: bottom lost\n"
           "2 Unit#3: reads 5\n");
}

TEST(r5_events_of_think_that_still_wait_are_heard_once_and_in_order) {
    ploy_agent killer = unit(NULL), orc = unit(AFTER(1, EMIT(1), EMIT(2)));
    unit(LISTEN_TO("named", orc));
    spawn(&Monk_type, NULL);
    order(killer, AFTER(1, DESTROY(orc)));
    run(3);
    expect("2 Unit#3: named hears 1\n"
           "2 Unit#3: named hears 2\n"
           "2 Monk#4: hears 1\n"
           "2 Monk#4: hears 2\n");
}

TEST(r5_last_words_that_were_sent_reach_only_their_receiver) {
    ploy_agent killer = unit(NULL), orc = unit(NULL), friend = unit(LISTEN_TO("friend", orc));
    unit(LISTEN_TO("stranger", orc));
    order(orc, SEND(friend, 1));
    order(killer, DESTROY(orc));
    run(2);
    expect("1 Unit#3: friend hears 1\n");
}

TEST(r5_event_that_was_heard_already_is_not_heard_again) {
    ploy_agent orc = unit(NULL);
    unit(LISTEN_TO("named", orc));
    order(orc, PLOY_LIST(EMIT(1), DESTROY(orc), EMIT(2)));
    run(2);
    expect("1 Unit#2: named hears 1\n"
           "1 Unit#2: named hears 2\n");
}

TEST(r5_agent_that_holds_itself_is_cancelled_and_not_lost) {
    ploy_agent orc = unit(NULL);
    order(orc, REPORT(HOLD("self", 9, orc)));
    run(1);
    destroy(orc);
    expect("1 Unit#1: self starts\n"
           "1 Unit#1: self cancelled\n");
    assert_int_equal(logged(PLOY_TRACE_FAILED), 0);
}

TEST(r5_agents_whose_cleanups_destroy_each_other_die_once) {
    ploy_agent a = unit(NULL), b = unit(PLOY_ALL(AT_END(slay, a), NAP("b", 9)));
    order(a, PLOY_ALL(AT_END(slay, a), AT_END(slay, b), NAP("a", 9)));
    run(1);
    forget();
    destroy(a);
    expect("1 Unit#1: a cancelled\n"
           "1 Unit#2: b cancelled\n");
    assert_int_equal(ploy_agent_count(world, NULL), 0);
}

DEED(cling_to_life) {
    PLOY_ORDER(frame, ploy_me(frame), NAP("order", 1));
    PLOY_INTERRUPT(frame, ploy_me(frame), NAP("interrupt", 1));
}

TEST(r5_cleanup_cannot_give_its_dying_agent_new_work) {
    ploy_agent orc = unit(AT_END(cling_to_life, PLOY_NONE));
    run(1);
    destroy(orc);
    ploy_agent successor = unit(NULL);
    run(2);
    expect("");
    assert_int_equal(ploy_task_count(world, successor), 0);
}

TEST(r5_chain_of_100000_destructions_does_not_recurse) {
    ploy_agent first = bonus(), last = first;
    for (int i = 0; i < 100000; i++)
        last = ploy_spawn(world, &Bonus_type,
                          PLOY_DEF(ploy_spawn_def, .doing = PLOY_WITH(last, WAIT(9)), .only = true));
    destroy(first);
    assert_int_equal(ploy_agent_count(world, NULL), 0);
}

TEST(r6_list_holds_what_it_has_yet_to_start) {
    ploy_agent prize = bonus(), peon = unit(PLOY_LIST(ACT("walk", 5), HOLD("grab", 1, prize)));
    run(1);
    destroy(prize);
    run(1);
    expect("1 Unit#2: walk 1\n"
           "1 Unit#2: walk cancelled\n");
    assert_int_equal(entry(PLOY_TRACE_FAILED, 0)->outcome, PLOY_LOST);
    assert_int_equal(ploy_task_count(world, peon), 0);
}

TEST(r6_list_lets_go_of_what_has_ended) {
    ploy_agent prize = bonus();
    unit(PLOY_LIST(HOLD("grab", 1, prize), WAIT(2), SAY("home")));
    run(2);
    destroy(prize);
    run(2);
    expect("1 Unit#2: grab starts\n"
           "2 Unit#2: grab succeeded\n"
           "4 Unit#2: home\n");
}

TEST(r6_list_fails_as_a_whole) {
    unit(REPORT(PLOY_LIST(SAY("a"), PLOY_LIST(SAY("b"), FAIL_NOW), SAY("c"))));
    run(2);
    expect("1 Unit#1: a\n"
           "1 Unit#1: b\n"
           "1 Unit#1: got failed\n");
}

TEST(r6_later_need_outranks_a_catcher_that_is_running) {
    ploy_agent prize = bonus();
    unit(REPORT(PLOY_LIST(PLOY_TRY(HOLD("a", 9, prize), SAY("caught")), HOLD("b", 1, prize))));
    run(1);
    destroy(prize);
    run(1);
    expect("1 Unit#2: a starts\n"
           "1 Unit#2: a cancelled\n"
           "2 Unit#2: got lost\n");
}

TEST(r6_plan_holds_through_forks_and_decorators) {
    ploy_agent prize = bonus();
    unit(REPORT(AFTER(9, PLOY_RACE(WAIT(1), TIMEOUT(5, PLOY_LOOP(PLOY_COMMIT(
                                                           PLOY_GUARD(X_IS(0), HOLD("a", 1, prize)))))))));
    run(1);
    destroy(prize);
    run(1);
    expect("2 Unit#2: got lost\n");
}

TEST(r6_plan_does_not_yet_hold_what_could_fail_without_ending_it) {
    ploy_agent prize = bonus();
    unit(AFTER(1, PLOY_FIRST(HOLD("a", 1, prize), SAY("first")), PLOY_TRY(HOLD("b", 1, prize), SAY("try")),
               PLOY_PREFER(X_IS(1), HOLD("c", 1, prize), SAY("prefer")),
               PLOY_WITH_ELSE(prize, HOLD("d", 1, prize), SAY("with"))));
    run(1);
    destroy(prize);
    run(1);
    expect("2 Unit#2: first\n"
           "2 Unit#2: try\n"
           "2 Unit#2: prefer\n"
           "2 Unit#2: with\n");
}

TEST(r6_list_under_a_catcher_holds_once_it_has_started) {
    ploy_agent prize = bonus();
    unit(PLOY_TRY(AFTER(9, HOLD("grab", 1, prize)), SAY("caught")));
    unit(AFTER(1, PLOY_TRY(PLOY_LIST(SAY("sets out"), HOLD("grab", 1, prize)), SAY("stays home"))));
    run(1);
    destroy(prize);
    run(1);
    expect("2 Unit#2: caught\n"
           "2 Unit#3: stays home\n");
}

TEST(r6_loop_fails_when_a_later_pass_lacks_its_agent) {
    ploy_agent prize = bonus(), peon = unit(PLOY_LOOP(PLOY_LIST(PLOY_WITH(prize, SAY("looks")), WAIT(3))));
    run(2);
    destroy(prize);
    run(3);
    expect("1 Unit#2: looks\n");
    assert_int_equal(ploy_task_count(world, peon), 0);
    assert_int_equal(entry(PLOY_TRACE_FAILED, 0)->outcome, PLOY_LOST);
}

SCRIPT(push_hold) {
    if (my->turn == 0) return ploy_push(frame, HOLD("pushed", 1, my->other));
    say(frame, "got %s", word_for(ploy_last_outcome(frame)));
    return PLOY_SUCCEED;
}

TEST(r6_pushed_plan_holds_before_it_starts) {
    ploy_agent prize = bonus();
    unit(PLAY(push_hold, .other = prize));
    run(1);
    destroy(prize);
    run(2);
    expect("2 Unit#2: got lost\n");
}

TEST(r6_plan_is_copied_by_the_call_that_takes_it) {
    Probe args = {"original"};
    const ploy_plan part = {.strategy = &Say_strategy, .args = &args};
    ploy_agent peon = unit(AFTER(1, &part));
    enqueue(peon, &part);
    args = (Probe){"changed"};
    run(2);
    expect("2 Unit#1: original\n"
           "2 Unit#1: original\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(r5_last_words_reach_those_who_wait_for_them_first),
        STAGED(r5_events_then_own_tasks_then_holders_and_all_can_read_it),
        STAGED(r5_events_of_think_that_still_wait_are_heard_once_and_in_order),
        STAGED(r5_last_words_that_were_sent_reach_only_their_receiver),
        STAGED(r5_event_that_was_heard_already_is_not_heard_again),
        STAGED(r5_agent_that_holds_itself_is_cancelled_and_not_lost),
        STAGED(r5_agents_whose_cleanups_destroy_each_other_die_once),
        STAGED(r5_cleanup_cannot_give_its_dying_agent_new_work),
        STAGED(r5_chain_of_100000_destructions_does_not_recurse),
        STAGED(r6_list_holds_what_it_has_yet_to_start),
        STAGED(r6_list_lets_go_of_what_has_ended),
        STAGED(r6_list_fails_as_a_whole),
        STAGED(r6_later_need_outranks_a_catcher_that_is_running),
        STAGED(r6_plan_holds_through_forks_and_decorators),
        STAGED(r6_plan_does_not_yet_hold_what_could_fail_without_ending_it),
        STAGED(r6_list_under_a_catcher_holds_once_it_has_started),
        STAGED(r6_loop_fails_when_a_later_pass_lacks_its_agent),
        STAGED(r6_pushed_plan_holds_before_it_starts),
        STAGED(r6_plan_is_copied_by_the_call_that_takes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
