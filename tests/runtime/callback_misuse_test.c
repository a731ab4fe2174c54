// Calls from the wrong kind of callback, and wrong steps.
#include "stage.h"

#define REFUSED_WITH(result, context, function, ...)                                                         \
    do {                                                                                                     \
        assert_true(function(context, __VA_ARGS__) result);                                                  \
        expect_error(context, PLOY_ERROR_REFUSED, #function);                                                \
    } while (0)
#define REFUSED(...) REFUSED_WITH(== PLOY_ERROR_REFUSED, __VA_ARGS__)

static PLOY_BARE_TYPE(Late);
static PLOY_BARE_EVENT(Late);

HANDLER(ignore, void, void) {}

DEED(do_the_hosts_work) {
    ploy_context *const contexts[] = {frame, world};
    for (size_t i = 0; i < 2; i++) {
        REFUSED(contexts[i], ploy_type_register, &Late_type, NULL);
        REFUSED(contexts[i], ploy_event_register, &Late_event);
        REFUSED(contexts[i], ploy_strategy_register, &Say_strategy, NULL);
        REFUSED(contexts[i], ploy_world_cap_deliveries, 1);
        REFUSED_WITH(== NULL, contexts[i], ploy_world_post, 99);
        assert_int_equal(ploy_world_hash(contexts[i]), 0);
        expect_error(contexts[i], PLOY_ERROR_REFUSED, "ploy_world_hash");
    }
    note(frame, "refused");
}

TEST(no_callback_can_register_post_or_hash) {
    ploy_agent peon = unit(DO(do_the_hosts_work, PLOY_NONE));
    run(1);
    poke(peon, do_the_hosts_work, PLOY_NONE);
    expect("1 Unit#1: refused\n"
           "1 Unit#1: refused\n");
    assert_null(ploy_type_find(world, "Late"));
}

DEED(reach_out_in_think) {
    ploy_task_info info;
    char text[64];
    REFUSED(frame, ploy_host_value_set, other, 1);
    REFUSED(frame, ploy_task_get, other, 0, &info);
    REFUSED(frame, ploy_queue_get, other, 0, &info);
    REFUSED_WITH(== 0, frame, ploy_task_count, other);
    REFUSED_WITH(== 0, frame, ploy_queue_count, other);
    REFUSED_WITH(== 0, frame, ploy_agent_print, other, text, sizeof text);
    REFUSED_WITH(.bits == 0, frame, ploy_listen, &Ping_event, other, ignore, NULL);
    REFUSED_WITH(== 0, frame, ploy_started_count, &Do_strategy);
    REFUSED_WITH(== 0, frame, ploy_trace_count, PLOY_TRACE_STARTED);
    REFUSED(frame, ploy_unlisten, (ploy_listener){1});
    REFUSED(frame, ploy_raise, other, other, &Ping_event, NULL);
    assert_int_equal(ploy_wake(frame), PLOY_ERROR_REFUSED);

    // Nobody would know whose effects or draws these are.
    REFUSED(world, ploy_destroy, other);
    REFUSED(world, ploy_emit, &Ping_event, NULL);
    REFUSED(world, ploy_order, other, WAIT(1), NULL);
    REFUSED_WITH(.bits == 0, world, ploy_spawn, &Unit_type, NULL);
    REFUSED_WITH(== 0, world, ploy_random_below, 1000);
    note(frame, "refused");
}

TEST(think_cannot_see_or_touch_what_depends_on_its_order) {
    ploy_agent monk = spawn(&Monk_type, WAIT(9));
    enqueue(monk, WAIT(1));
    unit(DO(reach_out_in_think, monk));
    run(2);
    expect("1 Unit#2: refused\n");
    assert_int_equal(ploy_agent_count(world, NULL), 2);
    assert_int_equal(ploy_queue_count(world, monk), 1);
}

DEED(attach_to_the_frame) {
    REFUSED(frame, ploy_hold, other);
    REFUSED(frame, ploy_keep, &Ping_event, PLOY_ANYONE, 1);
    REFUSED(frame, ploy_connect, &Ping_event, PLOY_ANYONE);
    assert_int_equal(ploy_ticket_take(frame).serial, 0);
    assert_int_equal(ploy_wake(frame), PLOY_ERROR_REFUSED);
    note(frame, "refused");
}

TEST(cleanup_or_handler_of_a_type_has_no_frame_to_attach_things_to) {
    ploy_agent prize = bonus(), peon = unit(TIMEOUT(1, AT_END(attach_to_the_frame, prize)));
    run(2);
    poke(peon, attach_to_the_frame, prize);
    destroy(prize);
    ping(PLOY_ANYONE, 1);
    expect("2 Unit#2: refused\n"
           "2 Unit#2: refused\n");
}

static void change_things(ploy_frame *frame) {
    REFUSED_WITH(== 0, frame, ploy_random_below, 1000);
    REFUSED(frame, ploy_destroy, ploy_me(frame));
    REFUSED(frame, ploy_emit, &Ping_event, NULL);
    REFUSED(frame, ploy_hold, ploy_me(frame));
    REFUSED(frame, ploy_disconnect, &Ping_event, PLOY_ANYONE);
    note(frame, "refused");
}

static bool meddling_test(ploy_frame *frame, const void *args MAYBE_UNUSED) {
    change_things(frame);
    return true;
}

static bool Meddler_where_Ping(ploy_frame *frame, const void *state MAYBE_UNUSED,
                               const void *payload MAYBE_UNUSED) {
    change_things(frame);
    return false;
}

static ploy_step await_ping(ploy_frame *frame, void *state MAYBE_UNUSED) {
    return ploy_await(frame, &Ping_event, PLOY_ANYONE);
}

static PLOY_BARE_STRATEGY(Meddles, .test = meddling_test);
static PLOY_BARE_STRATEGY(Meddler, .update = await_ping, PLOY_HANDLERS(PLOY_WHERE(Meddler, Ping)));

TEST(test_or_filter_can_change_nothing) {
    OK(PLOY_REGISTER(world, &Meddles_strategy, &Meddler_strategy));
    ploy_agent peon = unit(PLOY_GUARD(PLOY_IS(Meddles), PLOY_JUST(Meddler)));
    run(1);
    ping(peon, 1);
    expect("1 Unit#1: refused\n"
           "1 Unit#1: refused\n");
    assert_true(ploy_alive(world, peon));
}

SCRIPT(wrong_arguments) {
    ploy_agent local;
    assert_null(ploy_self(frame, &Monk_type));
    expect_error(frame, PLOY_ERROR_ARGUMENT, "ploy_self");
    assert_int_equal(ploy_connect(frame, &Poke_event, PLOY_ANYONE), PLOY_ERROR_ARGUMENT);
    expect_error(frame, PLOY_ERROR_ARGUMENT, "ploy_connect");
    assert_int_equal(ploy_connect(frame, NULL, PLOY_ANYONE), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_keep(frame, &Late_event, PLOY_ANYONE, 1), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_connect(frame, &Ping_event, PLOY_NONE), PLOY_ERROR_GONE);
    assert_int_equal(ploy_hold(frame, (ploy_agent){UINT64_MAX}), PLOY_ERROR_GONE);
    ploy_spawn(frame, &Unit_type, PLOY_DEF(ploy_spawn_def, .into = &local));
    expect_error(frame, PLOY_ERROR_ARGUMENT, "ploy_spawn");
    ploy_spawn(frame, &Unit_type, PLOY_DEF(ploy_spawn_def, .into = (ploy_agent *)(void *)my));
    expect_error(frame, PLOY_ERROR_ARGUMENT, "ploy_spawn");
    say(frame, "goes on");
    return PLOY_CONTINUE;
}

TEST(failed_call_that_gives_no_step_leaves_the_frame_running) {
    unit(PLAY(wrong_arguments));
    run(2);
    expect("1 Unit#1: goes on\n"
           "2 Unit#1: goes on\n");
    assert_int_equal(ploy_agent_count(world, NULL), 1);
}

static PLOY_BARE_STRATEGY(Unknown, .update = await_ping);
static PLOY_BARE_STRATEGY(Preach, .update = await_ping, .for_type = &Monk_type);
static ploy_step stolen_step;

SCRIPT(steal_a_step) {
    return stolen_step = ploy_call(frame, WAIT(1));
}

enum { WRONG_STEPS = 17 };

SCRIPT(wrong_step) {
    switch (my->n) {
    case 0: return 0xDEADBEEF;
    case 1: return stolen_step;
    case 2: return ploy_call(frame, NULL);
    case 3: return ploy_push(frame, PLOY_JUST(Unknown));
    case 4: return ploy_become(frame, PLOY_JUST(Preach));
    case 5: return ploy_fail(frame, PLOY_SUCCEEDED, 0);
    case 6: return ploy_fail(frame, PLOY_RUNAWAY, 0);
    case 7: return ploy_succeed(frame, &(const ploy_value){.kind = (ploy_kind)99});
    case 8: return ploy_pass_on(frame);
    case 9: return ploy_wait(frame, NULL);
    case 10: return ploy_wait(frame, &(const ploy_duration){.ticks = 1, .seconds = 1});
    case 11: return ploy_await(frame, &Late_event, PLOY_ANYONE);
    case 12: return ploy_ticket_wait(frame);
    case 13: return ploy_call(frame, NAP("forgotten", 1)) ? PLOY_CONTINUE : PLOY_FAIL;
    case 14: return ploy_misuse(frame, "the speed is negative");
    case 15: return ploy_misuse(frame, NULL);
    default: return ploy_call(frame, NAP("first", 1)) ? ploy_call(frame, NAP("second", 1)) : PLOY_FAIL;
    }
}

TEST(wrong_step_fails_the_whole_task_and_the_log_has_the_cause) {
    OK(PLOY_REGISTER(world, &Preach_strategy));
    allow_errors();
    ploy_agent peon = unit(PLAY(steal_a_step));
    run(1);
    for (int i = 0; i < WRONG_STEPS; i++) {
        size_t errors = logged(PLOY_TRACE_ERROR);
        order(peon, PLOY_TRY(REPORT(PLAY(wrong_step, .n = i)), SAY("caught")));
        run(1);
        if (logged(PLOY_TRACE_FAILED) != (size_t)i + 1) fail_msg("wrong step %d went unnoticed", i);
        assert_int_equal(entry(PLOY_TRACE_FAILED, (size_t)i)->outcome, PLOY_MISUSED);
        assert_true(logged(PLOY_TRACE_ERROR) > errors);
        assert_int_equal(probes_running, 0);
    }
    expect("");
}

static void step_in_start(ploy_frame *frame, void *state MAYBE_UNUSED) {
    REFUSED_WITH(!= PLOY_CONTINUE, frame, ploy_call, SAY("called"));
    note(frame, "refused");
}

static PLOY_BARE_STRATEGY(Hasty, .start = step_in_start, .covered = step_in_start, .uncovered = step_in_start,
                          .update = await_ping);

TEST(only_an_update_can_take_a_step) {
    OK(PLOY_REGISTER(world, &Hasty_strategy));
    ploy_agent peon = unit(PLOY_JUST(Hasty));
    run(1);
    interrupt(peon, WAIT(0), 1);
    run(2);
    expect("1 Unit#1: refused\n"
           "1 Unit#1: refused\n"
           "2 Unit#1: refused\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(no_callback_can_register_post_or_hash),
        STAGED(think_cannot_see_or_touch_what_depends_on_its_order),
        STAGED(cleanup_or_handler_of_a_type_has_no_frame_to_attach_things_to),
        STAGED(test_or_filter_can_change_nothing),
        STAGED(failed_call_that_gives_no_step_leaves_the_frame_running),
        STAGED(wrong_step_fails_the_whole_task_and_the_log_has_the_cause),
        STAGED(only_an_update_can_take_a_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
