// A game is the same however it is played, with all that its player does: rewound, loaded, replayed, or on
// several threads.
#include "scene.h"

#include <string.h>

#include "sim/game.h"
#include "sim/saves.h"
#include "sim/twin.h"

enum { MARKS = 8, TICKS_APART = 10 * SECOND + 1 };

// Two days and two nights within the marks.
static Night *short_game(NightDef def) {
    Rules rules = default_rules;
    rules.nights = 2;
    rules.evening_length = rules.day_length = 11;
    rules.first_night = 22;
    rules.night_growth = 0;
    rules.horde_distance = 3;
    rules.last_horde = 200;
    rules.first_gold = 60;
    def.rules = &rules;
    return scene_game(def);
}

// The built-in player, and beside it one who gives the orders that that never does.
static void take_turn(Night *night) {
    player_take_turn(night);
    int64_t now = ploy_now(night->world);
    if (now % 97 != 0) return;
    const Kind kinds[] = {KIND_FOOTMAN, KIND_ARCHER, KIND_PEON, KIND_ZOMBIE, KIND_BONUS, KIND_WALL};
    ploy_agent oldest[6] = {0};
    for (int i = 0; i < 6; i++) list_by_age(night, kinds[i], &oldest[i], 1);
    if (now / 97 % 5 == 0) game_stop(night, oldest, 3);
    game_order(night, oldest, 3, ploy_tile_centre(night->setting.halls[0]), oldest[3 + now / 97 % 3],
               now % 2);
}

static void play(Night *night, int ticks) {
    for (int i = 0; i < ticks; i++) {
        take_turn(night);
        scene_tick(night, 1);
    }
}

static int note_unbroken_hashes(void **state) {
    static uint64_t hashes[MARKS];
    Night *night = short_game((NightDef){0});
    for (int mark = 0; mark < MARKS; mark++) {
        if (mark) play(night, TICKS_APART);
        hashes[mark] = night_hash(night);
    }
    const char *names[] = {"March", "Halt", "Charge", "Snipe", "Collect", "Deliver", "Crumble", "Pillage"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) assert_true(started(night, names[i]) > 0);
    assert_int_equal(night->state.outcome, NIGHT_STOOD);
    scene_close(night);
    *state = hashes;
    return 0;
}

static void a_game_on_three_threads_that_is_rewound_to_any_mark_goes_on_as_an_unbroken_one(void **state) {
    const uint64_t *hashes = *state;
    ploy_error error;
    ploy_pool *pool = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = 3), &error);
    if (!pool && error.status == PLOY_ERROR_REFUSED) skip();
    Night *night = short_game((NightDef){.workers = 3, .parallel = ploy_pool_run, .parallel_user = pool});
    ploy_snapshot *snapshots[MARKS - 1];
    for (int mark = 0; mark < MARKS - 1; mark++) {
        snapshots[mark] = ploy_snapshot_create(night->world);
        assert_int_equal(ploy_snapshot_take(night->world, snapshots[mark]), PLOY_OK);
        play(night, TICKS_APART);
    }
    for (int mark = MARKS - 2; mark >= 0; mark--) {
        assert_int_equal(ploy_snapshot_restore(night->world, snapshots[mark]), PLOY_OK);
        play(night, TICKS_APART);
        assert_int_equal(night_hash(night), hashes[mark + 1]);
    }
    scene_close(night);
    ploy_pool_free(pool);
}

static void a_game_that_is_saved_and_loaded_at_each_mark_goes_on_as_an_unbroken_one(void **state) {
    const uint64_t *hashes = *state;
    Night *night = short_game((NightDef){0});
    for (int mark = 1; mark < MARKS; mark++) {
        Night *loaded = twin_create(night, &(NightDef){0}, NULL);
        assert_non_null(loaded);
        Standing before = game_standing(night), after = game_standing(loaded);
        assert_true(before.daylight == after.daylight && before.length == after.length);
        scene_close(night);
        night = loaded;
        play(night, TICKS_APART);
        assert_int_equal(night_hash(night), hashes[mark]);
    }
    scene_close(night);
}

static void a_recording_has_all_that_the_player_did(void **state) {
    const uint64_t *hashes = *state;
    Tape tape = {0};
    Night *night = short_game((NightDef){0});
    assert_int_equal(
        ploy_record_begin(night->world, PLOY_DEF(ploy_record_def, .write = add_to_tape, .write_user = &tape)),
        PLOY_OK);
    play(night, (MARKS - 1) * TICKS_APART);
    assert_int_equal(ploy_record_end(night->world), PLOY_OK);
    scene_close(night);

    NightReplay replay;
    assert_int_equal(night_replay_open(&replay, (ploy_bytes){tape.bytes, tape.size}, &(NightDef){0}, NULL),
                     PLOY_OK);
    while (!ploy_replay_is_over(replay.replay)) assert_int_equal(night_replay_next(&replay, NULL), PLOY_OK);
    assert_int_equal(night_hash(replay.night), hashes[MARKS - 1]);
    assert_int_equal(night_replay_seek(&replay, (int64_t)4 * TICKS_APART, NULL), PLOY_OK);
    assert_int_equal(night_hash(replay.night), hashes[4]);
    scene_close(replay.night);
    test_free(tape.bytes);
}

static void a_save_with_an_impossible_calendar_is_refused(void **state) {
    (void)state;
    Night *night = short_game((NightDef){0});
    night->state.calendar.graveyard_count = GAME_MAX_GRAVEYARDS + 1;
    ploy_error error;
    assert_null(twin_create(night, &(NightDef){0}, &error));
    assert_int_equal(error.status, PLOY_ERROR_FORMAT);
    scene_close(night);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_on_three_threads_that_is_rewound_to_any_mark_goes_on_as_an_unbroken_one),
        cmocka_unit_test(a_game_that_is_saved_and_loaded_at_each_mark_goes_on_as_an_unbroken_one),
        cmocka_unit_test(a_recording_has_all_that_the_player_did),
        cmocka_unit_test(a_save_with_an_impossible_calendar_is_refused),
    };
    return cmocka_run_group_tests(tests, note_unbroken_hashes, NULL);
}
