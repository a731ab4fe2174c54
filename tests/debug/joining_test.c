// Making a debugger, and what becomes of the game when the studio comes, goes or stalls.
#define _POSIX_C_SOURCE 200809L

#include <stdlib.h>

#include "desk.h"

static const char ticker[] = "agent A {\nvar n: int\nidle {\nself.n += 1\n}\n}\nsetup { spawn A() }\n";

static Desk desk;
static test_allocator memory;

static void join(ploy_debugger_def def) {
    memory = (test_allocator){0};
    assert_true(desk_open(&desk, desk_world(ticker, &memory), def));
}

static void leave(void) {
    desk_close(&desk);
    OK(ploy_world_free(desk.world));
    test_allocator_assert_clean(&memory);
}

// At tick 4 of 10, with a breakpoint that each tick would hit.
static void stop_in_past(void) {
    desk_run(&desk, 10);
    assert_true(desk_bool(
        desk_ask(&desk, "breakpoints", "'breakpoints': [{'file': 'main.ploy', 'line': 4, 'column': 1}]"),
        "found.0"));
    desk_ask(&desk, "seek", "'tick': 4");
}

static void assert_runs_in_present(void) {
    desk_run(&desk, 5);
    assert_int_equal(ploy_now(desk.world), 15);
}

TEST(without_an_address_there_is_no_debugger_and_no_error) {
    memory = (test_allocator){0};
    ploy_world *world = desk_world(ticker, &memory);
    size_t allocations = memory.allocations;
    unsetenv("PLOY_STUDIO");
    assert_null(ploy_debugger_create(world, NULL));
    setenv("PLOY_STUDIO", "", 1);
    assert_null(ploy_debugger_create(world, NULL));
    assert_int_equal(memory.allocations, allocations);
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_ERROR), 0);
    setenv("PLOY_STUDIO", "nowhere", 1);
    assert_null(ploy_debugger_create(world, NULL));
    assert_says(ploy_last_error(world)->message, "the address must be");
    unsetenv("PLOY_STUDIO");
    OK(ploy_world_free(world));
    test_allocator_assert_clean(&memory);
}

TEST(no_debugger_lets_the_game_run) {
    ploy_debugger_pause(NULL, true);
    assert_true(ploy_debugger_update(NULL));
    assert_false(ploy_debugger_poll(NULL) || ploy_debugger_is_paused(NULL) ||
                 ploy_debugger_is_connected(NULL) || ploy_debugger_is_in_past(NULL));
    assert_true(ploy_debugger_speed(NULL) == 1);
    assert_int_equal(ploy_debugger_seek(NULL, 0), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_debugger_open_recording(NULL, "", "", 0), PLOY_ERROR_ARGUMENT);
    ploy_debugger_free(NULL);
}

TEST(a_world_has_one_debugger_and_frees_it) {
    join((ploy_debugger_def){0});
    assert_null(ploy_debugger_create(desk.world, PLOY_DEF(ploy_debugger_def, .transport = &desk.transport)));
    assert_says(ploy_last_error(desk.world)->message, "has a debugger already");
    stop_in_past();
    desk.debugger = NULL;
    leave();
}

TEST(a_transport_needs_all_its_functions) {
    ploy_world *world = desk_world(ticker, NULL);
    assert_null(ploy_debugger_create(
        world, PLOY_DEF(ploy_debugger_def, .transport = PLOY_DEF(ploy_transport, .user = world))));
    assert_says(ploy_last_error(world)->message, "all three functions");
    OK(ploy_world_free(world));
}

TEST(each_connection_is_greeted_once) {
    join((ploy_debugger_def){.name = "Zoë\xFF"});
    desk_run(&desk, 3);
    assert_int_equal(desk.sent, 1);
    assert_string_equal(desk.message, "{\"hello\":\"Zoë\",\"protocol\":1}");
    desk.connection = 0;
    desk_run(&desk, 3);
    assert_false(ploy_debugger_is_connected(desk.debugger));
    desk.connection = 2;
    desk_run(&desk, 3);
    assert_int_equal(desk.sent, 2);
    assert_int_equal(desk_number(desk_say(&desk, "status"), "firstTick"), 0);
    leave();
}

TEST(without_a_browser_or_a_server_the_game_runs_in_its_present) {
    for (int way = 0; way < 3; way++) {
        join((ploy_debugger_def){0});
        stop_in_past();
        if (way == 0) desk_ask(&desk, "presence", "'isWatched': false");
        if (way == 1) desk.connection = 0;
        if (way == 2) {
            ploy_debugger_free(desk.debugger);
            desk.debugger = NULL;
        }
        assert_runs_in_present();
        leave();
    }
}

TEST(a_transport_that_takes_nothing_holds_up_nothing) {
    static const char question[] = "{\"id\": 99, \"ask\": \"program\"}";
    join((ploy_debugger_def){0});
    stop_in_past();
    desk.takes_nothing = true;
    uint32_t received = desk.received;
    for (int i = 0; i < 100; i++) {
        desk.question = question;
        desk.question_length = strlen(question);
        ploy_debugger_poll(desk.debugger);
    }
    assert_int_equal(desk.received, received + 1);
    desk_wait(&desk, PL_PATIENCE);
    assert_false(ploy_debugger_is_connected(desk.debugger));
    assert_runs_in_present();

    desk.question = NULL;
    desk.takes_nothing = false;
    ploy_debugger_poll(desk.debugger);
    assert_says(desk.message, "{\"id\":99,\"answer\"");
    assert_true(ploy_debugger_is_connected(desk.debugger));
    leave();
}

static const char *babble(void *user, size_t *length) {
    ((Desk *)user)->received++;
    *length = 1;
    return "?";
}

TEST(endless_questions_do_not_keep_the_game_from_ticking) {
    join((ploy_debugger_def){0});
    desk.debugger->transport.receive = babble;
    desk_run(&desk, 10);
    assert_int_equal(ploy_now(desk.world), 10);
    assert_in_range(desk.received, 10, 160);
    leave();
}

TEST(a_game_that_starts_paused_waits_only_so_long_for_its_studio) {
    for (uint32_t connection = 0; connection < 2; connection++) {
        join((ploy_debugger_def){0});
        ploy_debugger_free(desk.debugger);
        desk.connection = connection;
        desk.debugger = ploy_debugger_create(
            desk.world, PLOY_DEF(ploy_debugger_def, .transport = &desk.transport, .starts_paused = true));
        assert_false(ploy_debugger_update(desk.debugger));
        desk_wait(&desk, 60);
        assert_int_equal(ploy_debugger_update(desk.debugger), !connection);
        leave();
    }
}

TEST(the_games_own_pause_outlasts_the_studio_which_can_end_it) {
    join((ploy_debugger_def){0});
    ploy_debugger_pause(desk.debugger, true);
    desk_ask(&desk, "presence", "'isWatched': false");
    assert_false(ploy_debugger_update(desk.debugger));
    desk_say(&desk, "resume");
    assert_true(ploy_debugger_update(desk.debugger));
    leave();
}

TEST(a_step_that_the_game_does_not_take_is_answered_in_the_end) {
    static const char question[] = "{\"id\": 5, \"ask\": \"step\"}";
    join((ploy_debugger_def){0});
    desk.question = question;
    desk.question_length = strlen(question);
    ploy_debugger_poll(desk.debugger);
    assert_int_equal(desk.sent, 1);
    desk_wait(&desk, 5);
    assert_says(desk.message, "{\"id\":5,\"answer\":{\"tick\":0,\"paused\":true");
    leave();
}

static ploy_status update_in_round(void *user, ploy_world *world, double seconds) {
    (void)user;
    assert_int_equal(ploy_debugger_seek(desk.debugger, 0), PLOY_ERROR_REFUSED);
    return ploy_world_tick(world, seconds);
}

TEST(it_is_refused_in_a_round_and_recording_is_in_the_past) {
    join((ploy_debugger_def){0});
    OK(ploy_world_round(desk.world, update_in_round, NULL, 1));
    desk_ask(&desk, "seek", "'tick': 0");
    assert_int_equal(ploy_record_begin(desk.world, PLOY_DEF(ploy_record_def, .write = ploy_write_to_file)),
                     PLOY_ERROR_REFUSED);
    assert_says(ploy_last_error(desk.world)->message, "out of its present");
    leave();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_an_address_there_is_no_debugger_and_no_error),
        cmocka_unit_test(no_debugger_lets_the_game_run),
        cmocka_unit_test(a_world_has_one_debugger_and_frees_it),
        cmocka_unit_test(a_transport_needs_all_its_functions),
        cmocka_unit_test(each_connection_is_greeted_once),
        cmocka_unit_test(without_a_browser_or_a_server_the_game_runs_in_its_present),
        cmocka_unit_test(a_transport_that_takes_nothing_holds_up_nothing),
        cmocka_unit_test(endless_questions_do_not_keep_the_game_from_ticking),
        cmocka_unit_test(a_game_that_starts_paused_waits_only_so_long_for_its_studio),
        cmocka_unit_test(the_games_own_pause_outlasts_the_studio_which_can_end_it),
        cmocka_unit_test(a_step_that_the_game_does_not_take_is_answered_in_the_end),
        cmocka_unit_test(it_is_refused_in_a_round_and_recording_is_in_the_past),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
