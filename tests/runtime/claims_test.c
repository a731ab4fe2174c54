// Rules C1 and C2, and the refinements of claims: queues, costs and slots.
#include "stage.h"

#define QUEUE_FOR(bed, body) PLOY_CLAIM(bed, body, .queued = true)

TEST(c1_oldest_asker_wins_and_the_claim_ends_with_its_agent) {
    ploy_agent bed = bonus();
    for (int i = 0; i < 2; i++) {
        ploy_agent pawn = unit(NULL);
        order(pawn, PLOY_LOOP(PLOY_TRY(
                        PLOY_LIST(PLOY_CLAIM(bed, PLOY_LIST(SAY("asleep"), WAIT(2))), DESTROY(pawn), WAIT(1)),
                        SAY("taken"))));
    }
    run(9);
    expect("2 Unit#2: asleep\n"
           "2 Unit#3: taken\n"
           "3 Unit#3: taken\n"
           "4 Unit#3: taken\n"
           "5 Unit#3: asleep\n");
}

TEST(c1_answer_comes_at_the_end_of_settle_and_tells_on_the_next_tick) {
    ploy_agent bed = bonus(), other_bed = bonus();
    unit(PLOY_CLAIM(bed, NAP("a", 9)));
    ploy_agent loser = unit(PLOY_CLAIM(bed, NAP("b", 9)));
    unit(PLOY_CLAIM(other_bed, NAP("c", 9)));
    assert_int_equal(ploy_claim_count(world, bed), 0);
    run(1);
    assert_int_equal(ploy_claim_count(world, bed), 1);
    assert_int_equal(ploy_task_count(world, loser), 1);
    run(1);
    expect("2 Unit#3: a starts\n"
           "2 Unit#5: c starts\n");
    const traced *failure = entry(PLOY_TRACE_FAILED, 0);
    assert_int_equal(failure->outcome, PLOY_TAKEN);
    assert_int_equal(failure->tick, 2);
    assert_same(failure->agent, loser);
    assert_same(failure->other, bed);
}

TEST(c1_older_asker_does_not_take_a_claim_away) {
    ploy_agent bed = bonus();
    unit(AFTER(1, REPORT(PLOY_CLAIM(bed, SAY("old")))));
    unit(PLOY_CLAIM(bed, WAIT(9)));
    run(3);
    expect("3 Unit#2: got taken\n");
}

DEED(dismiss) {
    ploy_orders_cancel(frame, other);
}

TEST(c1_request_that_is_cancelled_before_its_answer_is_withdrawn) {
    ploy_agent bed = bonus();
    unit(PLOY_RACE(PLOY_CLAIM(bed, SAY("raced")), WAIT(0)));
    ploy_agent dismissed = unit(PLOY_CLAIM(bed, SAY("dismissed"))),
               slain = unit(PLOY_CLAIM(bed, SAY("slain")));
    unit(PLOY_LIST(DO(dismiss, dismissed), DESTROY(slain), PLOY_CLAIM(bed, SAY("wins"))));
    run(2);
    expect("2 Unit#5: wins\n");
}

TEST(c1_claim_on_an_agent_that_dies_before_the_answer_is_lost) {
    ploy_agent bed = bonus();
    unit(REPORT(PLOY_CLAIM(bed, SAY("asleep"))));
    unit(DESTROY(bed));
    run(1);
    ploy_agent new_bed = bonus();
    run(1);
    expect("2 Unit#2: got lost\n");
    assert_int_equal(ploy_claim_count(world, new_bed), 0);
}

DEED(take_cover) {
    PLOY_INTERRUPT(frame, ploy_me(frame), WAIT(2));
}

TEST(c1_covered_asker_is_answered_all_the_same) {
    ploy_agent bed = bonus();
    unit(PLOY_LIST(DO(take_cover, PLOY_NONE), PLOY_CLAIM(bed, SAY("asleep"))));
    unit(PLOY_LIST(DO(take_cover, PLOY_NONE), REPORT(PLOY_CLAIM(bed, SAY("asleep")))));
    run(1);
    assert_int_equal(ploy_claim_count(world, bed), 1);
    run(4);
    expect("4 Unit#2: asleep\n"
           "4 Unit#3: got taken\n");
}

TEST(c1_agent_can_claim_itself) {
    ploy_agent pawn = unit(NULL);
    order(pawn, PLOY_CLAIM(pawn, NAP("a", 9)));
    unit(REPORT(PLOY_CLAIM(pawn, SAY("b"))));
    run(2);
    destroy(pawn);
    expect("2 Unit#1: a starts\n"
           "2 Unit#2: got taken\n"
           "2 Unit#1: a cancelled\n");
}

TEST(c2_claim_lasts_until_the_last_granted_block_ends_covered_or_not) {
    ploy_agent bed = bonus(),
               pawn = unit(PLOY_ALL(PLOY_CLAIM(bed, WAIT(1)), PLOY_CLAIM(bed, PLOY_CLAIM(bed, WAIT(9)))));
    run(4);
    assert_int_equal(ploy_claim_count(world, bed), 1);
    interrupt(pawn, PLOY_CLAIM(bed, NAP("on top", 2)), 1);
    unit(REPORT(PLOY_CLAIM(bed, SAY("other"))));
    run(2);
    OK(ploy_orders_cancel(world, pawn));
    run(1);
    assert_int_equal(ploy_claim_count(world, bed), 1);
    run(1);
    assert_int_equal(ploy_claim_count(world, bed), 0);
    expect("6 Unit#2: on top starts\n"
           "6 Unit#3: got taken\n"
           "8 Unit#2: on top succeeded\n");
}

TEST(c2_claim_ends_however_its_block_does) {
    ploy_agent beds[5], prize = bonus();
    for (int i = 0; i < 5; i++) beds[i] = bonus();
    unit(PLOY_CLAIM(beds[0], AFTER(1, FAIL_NOW)));
    unit(TIMEOUT(2, PLOY_CLAIM(beds[1], WAIT(9))));
    unit(PLOY_CLAIM(beds[2], PLOY_WITH(prize, WAIT(9))));
    ploy_agent covered = unit(PLOY_RESTARTABLE(PLOY_CLAIM(beds[3], WAIT(9))));
    ploy_agent unstarted = unit(AFTER(1, PLOY_CLAIM(beds[4], WAIT(9))));
    run(2);
    for (int i = 0; i < 5; i++) assert_int_equal(ploy_claim_count(world, beds[i]), 1);
    destroy(prize);
    interrupt(covered, WAIT(9), 1);
    destroy(unstarted);
    run(1);
    for (int i = 0; i < 5; i++) assert_int_equal(ploy_claim_count(world, beds[i]), 0);
}

DEED(count_claims) {
    say(frame, "%d claim", (int)ploy_claim_count(frame, other));
}

TEST(t2_claim_that_ends_in_think_counts_until_settle) {
    ploy_agent bed = bonus();
    unit(AFTER(1, DO(count_claims, bed)));
    unit(PLOY_CLAIM(bed, WAIT(0)));
    unit(AFTER(1, DO(count_claims, bed), WAIT(1), DO(count_claims, bed)));
    run(3);
    expect("2 Unit#2: 1 claim\n"
           "2 Unit#4: 1 claim\n"
           "3 Unit#4: 0 claim\n");
}

TEST(queued_claims_take_turns_by_when_they_asked_and_then_by_age) {
    ploy_agent bed = bonus();
    unit(AFTER(2, QUEUE_FOR(bed, SAY("last"))));
    unit(QUEUE_FOR(bed, AFTER(3, SAY("first"))));
    unit(QUEUE_FOR(bed, SAY("second")));
    unit(QUEUE_FOR(bed, SAY("third")));
    run(9);
    expect("5 Unit#3: first\n"
           "6 Unit#4: second\n"
           "7 Unit#5: third\n"
           "8 Unit#2: last\n");
}

TEST(queued_claim_is_not_overtaken_by_one_that_asks_as_the_slot_falls_free) {
    ploy_agent bed = bonus();
    unit(PLOY_LIST(PLOY_CLAIM(bed, WAIT(1)), REPORT(PLOY_CLAIM(bed, SAY("again")))));
    unit(QUEUE_FOR(bed, SAY("waited")));
    run(5);
    expect("4 Unit#2: got taken\n"
           "4 Unit#3: waited\n");
}

TEST(queued_claim_leaves_the_queue_when_it_ends) {
    ploy_agent bed = bonus(), sleeper = unit(PLOY_CLAIM(bed, WAIT(99)));
    unit(REPORT(TIMEOUT(2, QUEUE_FOR(bed, SAY("impatient")))));
    ploy_agent slain = unit(QUEUE_FOR(bed, SAY("slain")));
    unit(REPORT(QUEUE_FOR(bed, NAP("patient", 99))));
    unit(REPORT(QUEUE_FOR(bed, SAY("unlucky"))));
    run(3);
    destroy(slain);
    destroy(sleeper);
    run(2);
    destroy(bed);
    run(1);
    expect("3 Unit#3: got timeout\n"
           "4 Unit#5: patient starts\n"
           "5 Unit#5: patient cancelled\n"
           "6 Unit#5: got lost\n"
           "6 Unit#6: got lost\n");
}

TEST(queued_claims_of_one_agent_are_granted_together) {
    ploy_agent bed = bonus();
    unit(PLOY_CLAIM(bed, WAIT(3)));
    unit(PLOY_ALL(QUEUE_FOR(bed, NAP("a", 9)), AFTER(2, QUEUE_FOR(bed, NAP("b", 9)))));
    unit(AFTER(1, QUEUE_FOR(bed, SAY("between"))));
    run(7);
    expect("6 Unit#3: a starts\n"
           "6 Unit#3: b starts\n");
}

TEST(lowest_cost_wins_and_then_the_oldest) {
    ploy_agent bed = bonus();
    static const float costs[] = {5, 0, -2.5f, -2.5f, -0.0f};
    for (int i = 0; i < 5; i++) unit(PLOY_CLAIM(bed, SAY("sleeps"), .cost = costs[i], .queued = true));
    run(7);
    expect("2 Unit#4: sleeps\n"
           "3 Unit#5: sleeps\n"
           "4 Unit#3: sleeps\n"
           "5 Unit#6: sleeps\n"
           "6 Unit#2: sleeps\n");
}

static PLOY_BARE_TYPE(Mine, .claim_slots = 2);
static PLOY_BARE_TYPE(GoldMine, .base = &Mine_type);

TEST(slots_admit_that_many_agents_however_many_blocks_each_has) {
    ploy_agent mines[] = {spawn(&GoldMine_type, NULL),
                          ploy_spawn(world, &Mine_type, PLOY_DEF(ploy_spawn_def, .claim_slots = 3))};
    for (int i = 0; i < 8; i++)
        unit(PLOY_ALL(PLOY_CLAIM(mines[i % 2], WAIT(9)), PLOY_CLAIM(mines[i % 2], WAIT(9))));
    run(2);
    assert_int_equal(ploy_claim_count(world, mines[0]), 2);
    assert_int_equal(ploy_claim_count(world, mines[1]), 3);
    assert_int_equal(logged(PLOY_TRACE_FAILED), 3);
    assert_int_equal(ploy_agent_number(entry(PLOY_TRACE_FAILED, 0)->agent), 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(c1_oldest_asker_wins_and_the_claim_ends_with_its_agent),
        STAGED(c1_answer_comes_at_the_end_of_settle_and_tells_on_the_next_tick),
        STAGED(c1_older_asker_does_not_take_a_claim_away),
        STAGED(c1_request_that_is_cancelled_before_its_answer_is_withdrawn),
        STAGED(c1_claim_on_an_agent_that_dies_before_the_answer_is_lost),
        STAGED(c1_covered_asker_is_answered_all_the_same),
        STAGED(c1_agent_can_claim_itself),
        STAGED(c2_claim_lasts_until_the_last_granted_block_ends_covered_or_not),
        STAGED(c2_claim_ends_however_its_block_does),
        STAGED(t2_claim_that_ends_in_think_counts_until_settle),
        STAGED(queued_claims_take_turns_by_when_they_asked_and_then_by_age),
        STAGED(queued_claim_is_not_overtaken_by_one_that_asks_as_the_slot_falls_free),
        STAGED(queued_claim_leaves_the_queue_when_it_ends),
        STAGED(queued_claims_of_one_agent_are_granted_together),
        STAGED(lowest_cost_wins_and_then_the_oldest),
        STAGED(slots_admit_that_many_agents_however_many_blocks_each_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
