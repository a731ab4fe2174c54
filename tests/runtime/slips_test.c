// The slips that come naturally in a first hour each get a message, or simply work.
#include "stage.h"

typedef struct {
    short narrow;
    unsigned short flags;
    signed char tiny;
    long long wide;
} Sizes;

static PLOY_TYPE(Sizes, PLOY_MEMBERS(PLOY_FIELD(Sizes, narrow), PLOY_FIELD(Sizes, flags),
                                     PLOY_FIELD(Sizes, tiny), PLOY_FIELD(Sizes, wide)));
static PLOY_BARE_EVENT(Sighed);

TEST(one_call_registers_any_kind_and_members_can_be_any_integer) {
    OK(PLOY_REGISTER(world, &Sizes_type, &Sighed_event, &Say_strategy));
    OK(ploy_emit(world, &Sighed_event, NULL));
    char text[128];
    ploy_agent_print(world, PLOY_SPAWN(world, Sizes, -300, 40000, -5, -5000000000), text, sizeof text);
    assert_string_equal(text, "Sizes#1 {narrow: -300, flags: 40000, tiny: -5, wide: -5000000000}\n");
}

TEST(description_of_the_wrong_kind_is_refused) {
    allow_errors();
    assert_int_equal(ploy_event_register(world, (const ploy_event *)&Sizes_type), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_strategy_register(world, (const ploy_strategy *)&Sizes_type, NULL),
                     PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "Sizes is another kind of description");
}

TEST(null_part_does_not_cut_a_list_short) {
    allow_errors();
    assert_int_equal(PLOY_ORDER(world, unit(NULL), PLOY_LIST(SAY("a"), NULL, SAY("c"))), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "part 2 of `list` is NULL");
}

SCRIPT(forget_to_return) {
    ploy_step forgotten = my->n ? ploy_wait_ticks(frame, 5) : ploy_call(frame, SAY("never"));
    return forgotten ? PLOY_SUCCEED : PLOY_FAIL;
}

TEST(call_or_wait_that_is_not_returned_is_a_misuse_even_before_a_success) {
    allow_errors();
    for (int32_t n = 0; n < 2; n++) {
        unit(PLAY(forget_to_return, .n = n));
        run(1);
        assert_contains(entry(PLOY_TRACE_ERROR, (size_t)n)->text, "must return the step");
        assert_int_equal(entry(PLOY_TRACE_FAILED, (size_t)n)->outcome, PLOY_MISUSED);
    }
}

SCRIPT(call_after_an_ending) {
    ploy_step forgotten = my->n ? ploy_succeed(frame, PLOY_INT(7)) : ploy_fail(frame, PLOY_FAILED, 7);
    return forgotten ? ploy_call(frame, PLOY_WAIT(PLOY_TICKS(5))) : PLOY_FAIL;
}

TEST(call_in_the_place_of_an_ending_that_was_asked_for_is_a_misuse) {
    allow_errors();
    for (int32_t n = 0; n < 2; n++) {
        unit(PLAY(call_after_an_ending, .n = n));
        run(1);
        assert_int_equal(entry(PLOY_TRACE_FAILED, (size_t)n)->outcome, PLOY_MISUSED);
    }
}

SCRIPT(think_better_of_it) {
    ploy_step dropped = my->n == 0   ? ploy_wait_ticks(frame, 5)
                        : my->n == 1 ? ploy_call(frame, SAY("never"))
                        : my->n == 2 ? ploy_await(frame, &ploy_destroyed_event, ploy_me(frame))
                                     : (ploy_ticket_take(frame), ploy_ticket_wait(frame));
    return dropped ? PLOY_FAIL_AT_ONCE : PLOY_SUCCEED;
}

TEST(failure_gives_up_a_call_or_a_wait_and_can_be_caught) {
    for (int32_t n = 0; n < 4; n++) unit(PLOY_FIRST(PLAY(think_better_of_it, .n = n), SAY("caught")));
    run(9);
    expect("1 Unit#1: caught\n1 Unit#2: caught\n1 Unit#3: caught\n1 Unit#4: caught\n");
}

DEED(read_as_unit) {
    assert_null(PLOY_READ(frame, other, Unit));
    assert_int_equal(logged(PLOY_TRACE_ERROR), 1); // before a careless caller would crash
}

TEST(read_of_the_wrong_type_is_logged_before_it_returns) {
    allow_errors();
    unit(DO(read_as_unit, bonus()));
    run(1);
    assert_contains(entry(PLOY_TRACE_ERROR, 0)->text, "the agent is a Bonus, not a Unit");
    assert_int_equal(logged(PLOY_TRACE_ERROR), 1);
}

DEED(spawn_and_order) {
    ploy_agent unborn = ploy_spawn(frame, &Unit_type, NULL);
    assert_same(unborn, PLOY_UNBORN);
    assert_int_equal(PLOY_ORDER(frame, unborn, SAY("never")), PLOY_ERROR_GONE);
}

TEST(order_to_a_spawn_that_is_only_queued_is_an_error) {
    allow_errors();
    unit(DO(spawn_and_order, PLOY_NONE));
    run(2);
    assert_contains(entry(PLOY_TRACE_ERROR, 0)->text, "use the spawn's `doing` or `into`");
    expect("");
}

static ploy_step stumble(ploy_frame *frame, void *state) {
    (void)state;
    return ploy_fail(frame, PLOY_FAILED, 42);
}

static PLOY_BARE_STRATEGY(Stumble, .update = stumble);
static PLOY_BARE_TYPE(Oaf, .idle = PLOY_JUST(Stumble));

TEST(n1_idle_that_keeps_failing_is_traced_apart_from_failed_tasks) {
    spawn(&Oaf_type, NULL);
    run(3);
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_IDLE_FAILED), 3);
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_FAILED), 0);
    assert_string_equal(entry(PLOY_TRACE_IDLE_FAILED, 0)->text,
                        "tick 1: Oaf#1: idle failed in Stumble at 42: failed");
}

static bool has_x_as_published(ploy_frame *frame, const void *args) {
    (void)args;
    return PLOY_READ(frame, ploy_me(frame), Unit)->x == 1;
}

static PLOY_BARE_STRATEGY(HasX, .test = has_x_as_published, .reads_only_self = true);

TEST(watched_condition_that_reads_its_agent_by_id_sees_an_earlier_write_of_the_tick) {
    OK(PLOY_REGISTER(world, &HasX_strategy));
    unit(PLOY_LIST(SET_X(1), PLOY_UNTIL(PLOY_IS(HasX), WAIT(100)), SAY("seen")));
    run(3);
    expect("2 Unit#1: seen\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(one_call_registers_any_kind_and_members_can_be_any_integer),
        STAGED(description_of_the_wrong_kind_is_refused),
        STAGED(null_part_does_not_cut_a_list_short),
        STAGED(failure_gives_up_a_call_or_a_wait_and_can_be_caught),
        STAGED(call_in_the_place_of_an_ending_that_was_asked_for_is_a_misuse),
        STAGED(call_or_wait_that_is_not_returned_is_a_misuse_even_before_a_success),
        STAGED(read_of_the_wrong_type_is_logged_before_it_returns),
        STAGED(order_to_a_spawn_that_is_only_queued_is_an_error),
        STAGED(n1_idle_that_keeps_failing_is_traced_apart_from_failed_tasks),
        STAGED(watched_condition_that_reads_its_agent_by_id_sees_an_earlier_write_of_the_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
