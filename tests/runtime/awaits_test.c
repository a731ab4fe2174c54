// The refinements of `await`: filters, and events that are kept.
#include "stage.h"

typedef struct Picky {
    int32_t least;
} Picky;

static bool Picky_where_Ping(ploy_frame *frame MAYBE_UNUSED, const void *state, const void *payload) {
    return ((const Ping *)payload)->n >= ((const Picky *)state)->least;
}

static ploy_step picky(ploy_frame *frame, void *state MAYBE_UNUSED) {
    const Ping *heard = PLOY_HEARD(frame, Ping);
    if (!heard) return ploy_await(frame, &Ping_event, PLOY_ANYONE);
    say(frame, "picked %d", heard->n);
    return PLOY_SUCCEED_AT_ONCE;
}

static PLOY_STRATEGY(Picky, .update = picky, PLOY_MEMBERS(PLOY_PARAM(Picky, least)),
                     PLOY_HANDLERS(PLOY_WHERE(Picky, Ping)));

TEST(where_lets_an_await_pass_over_events_without_waking) {
    OK(PLOY_REGISTER(world, &Picky_strategy));
    ploy_agent peon = unit(PLOY_DO(Picky, 5));
    run(1);
    ping(peon, 4);
    run(1);
    assert_int_equal(ploy_awake_count(world), 0);
    ping(PLOY_ANYONE, 6);
    ping(peon, 7);
    run(1);
    expect("3 Unit#1: picked 6\n");
}

SCRIPT(keep_three) {
    if (my->turn) return ploy_pass_on(frame);
    OK(ploy_keep(frame, &Ping_event, my->other, 3));
    return ploy_call(frame, plan_at(my->n));
}
#define KEEPING(from, plan) PLAY(keep_three, .other = (from), .n = plan_number(plan))
#define HEAR_ANY HEAR(PLOY_ANYONE)

TEST(keep_saves_the_second_of_two_events_in_one_tick) {
    unit(PLOY_LIST(HEAR_ANY, HEAR_ANY));
    unit(KEEPING(PLOY_ANYONE, PLOY_LIST(HEAR_ANY, HEAR_ANY, HEAR_ANY)));
    unit(PLOY_LIST(EMIT(1), EMIT(2)));
    run(3);
    expect("2 Unit#1: heard 1\n"
           "2 Unit#2: heard 1\n"
           "2 Unit#2: heard 2\n");
}

TEST(keep_drops_and_traces_what_it_has_no_room_for_and_ends_with_its_frame) {
    ploy_agent peon = unit(PLOY_LIST(KEEPING(PLOY_ANYONE, AFTER(1, HEAR_ANY, HEAR_ANY)), HEAR_ANY));
    run(1);
    for (int n = 1; n <= 4; n++) ping(peon, n);
    run(2);
    expect("2 Unit#1: heard 1\n"
           "2 Unit#1: heard 2\n");
    assert_int_equal(logged(PLOY_TRACE_LIMIT), 1);
}

TEST(keep_serves_each_await_the_first_event_that_it_wants) {
    OK(PLOY_REGISTER(world, &Picky_strategy));
    ploy_agent tower = bonus();
    unit(PLOY_ALL(AFTER(1, HEAR_ANY),
                  KEEPING(PLOY_ANYONE, AFTER(1, PLOY_DO(Picky, 3), HEAR(tower), HEAR_ANY))));
    run(1);
    ping(PLOY_ANYONE, 1);
    ping_from(tower, 2);
    ping(PLOY_ANYONE, 3);
    run(2);
    expect("2 Unit#2: picked 3\n"
           "2 Unit#2: heard 2\n"
           "2 Unit#2: heard 1\n");
}

SCRIPT(keep_one) {
    if (my->turn) return ploy_pass_on(frame);
    OK(ploy_keep(frame, &Ping_event, PLOY_ANYONE, 1));
    return ploy_call(frame, plan_at(my->n));
}

TEST(keep_has_its_own_room_though_one_around_it_is_full) {
    ploy_agent peon =
        unit(PLAY(keep_one, .n = plan_number(KEEPING(PLOY_ANYONE, AFTER(1, HEAR_ANY, HEAR_ANY)))));
    run(1);
    ping(peon, 1);
    ping(peon, 2);
    run(1);
    expect("2 Unit#1: heard 1\n"
           "2 Unit#1: heard 2\n");
}

TEST(keeps_for_two_senders_give_their_events_in_the_order_of_arrival) {
    ploy_agent a = bonus(), b = bonus();
    unit(KEEPING(a, KEEPING(b, AFTER(1, HEAR_ANY, HEAR_ANY))));
    run(1);
    ping_from(b, 1);
    ping_from(a, 2);
    run(1);
    expect("2 Unit#3: heard 1\n"
           "2 Unit#3: heard 2\n");
}

TEST(keep_has_the_last_words_of_a_sender_that_is_gone) {
    ploy_agent orc = unit(NULL);
    unit(REPORT(KEEPING(orc, AFTER(2, HEAR(orc), HEAR(orc)))));
    run(1);
    poke(orc, cry_and_die, PLOY_NONE);
    run(2);
    expect("3 Unit#2: heard 7\n"
           "3 Unit#2: got lost\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(where_lets_an_await_pass_over_events_without_waking),
        STAGED(keep_saves_the_second_of_two_events_in_one_tick),
        STAGED(keep_drops_and_traces_what_it_has_no_room_for_and_ends_with_its_frame),
        STAGED(keep_serves_each_await_the_first_event_that_it_wants),
        STAGED(keep_has_its_own_room_though_one_around_it_is_full),
        STAGED(keeps_for_two_senders_give_their_events_in_the_order_of_arrival),
        STAGED(keep_has_the_last_words_of_a_sender_that_is_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
