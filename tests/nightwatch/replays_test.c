// Recording a night with what a player does to it, and playing that again.
#include "mod.h"

#include <string.h>

#include "sim/saves.h"

static Night *recorded_siege(Tape *tape) {
    Night *night = scene_siege((NightDef){0});
    const ploy_record_def *def =
        PLOY_DEF(ploy_record_def, .key_interval = 4 * SECOND, .write = add_to_tape, .write_user = tape);
    assert_int_equal(ploy_record_begin(night->world, def), PLOY_OK);
    return night;
}

static NightReplay replay_of(Night *night, const Tape *tape) {
    assert_int_equal(ploy_record_end(night->world), PLOY_OK);
    NightReplay replay;
    ploy_error error;
    if (night_replay_open(&replay, (ploy_bytes){tape->bytes, tape->size}, &(NightDef){0}, &error) != PLOY_OK)
        fail_msg("%s", error.message);
    return replay;
}

static ploy_status replay_to_the_end(NightReplay *replay, ploy_error *error) {
    ploy_status status = PLOY_OK;
    while (status == PLOY_OK && !ploy_replay_is_over(replay->replay))
        status = night_replay_next(replay, error);
    return status;
}

static void a_replay_follows_building_a_reload_a_rewind_and_a_quick_load(void **state) {
    (void)state;
    Tape tape = {0}, quick = {0};
    Night *night = recorded_siege(&tape);
    scene_tick(night, SECOND);
    ploy_tile hall = night->setting.halls[0];
    assert_true(build(night, KIND_WALL, (ploy_tile){hall.x + 1, hall.y}).bits);
    assert_true(spawn_townsman(night, KIND_ARCHER, ploy_tile_centre((ploy_tile){hall.x - 1, hall.y})).bits);
    scene_tick(night, SECOND);
    ploy_bytes save;
    assert_int_equal(night_save(night, &save, NULL), PLOY_OK);
    add_to_tape(&quick, save.data, save.size);

    scene_tick(night, SECOND);
    Minds minds = mod_with("strategy Beware() for Peon {", "strategy Beware() for Peon {\n Grabbed()");
    assert_int_equal(night_reload(night, &minds, NULL), PLOY_OK);
    scene_tick(night, SECOND);
    assert_int_equal(night_load(night, (ploy_bytes){quick.bytes, quick.size}, NULL, NULL, NULL), PLOY_OK);
    scene_tick(night, 3 * SECOND);
    ploy_snapshot *snapshot = ploy_snapshot_create(night->world);
    assert_int_equal(ploy_snapshot_take(night->world, snapshot), PLOY_OK);
    uint64_t at_five_seconds = night_hash(night);
    scene_tick(night, 2 * SECOND);
    assert_int_equal(ploy_snapshot_restore(night->world, snapshot), PLOY_OK);
    scene_tune(night, "ZOMBIE_SENSE", 20);
    scene_tick(night, 5 * SECOND);

    NightReplay replay = replay_of(night, &tape);
    ploy_error error;
    if (replay_to_the_end(&replay, &error) != PLOY_OK) fail_msg("%s", error.message);
    assert_int_equal(night_hash(replay.night), night_hash(night));
    assert_int_equal(started(replay.night, "Beware"), started(night, "Beware"));
    assert_true(replay.night->setting.is_modded);

    assert_int_equal(night_replay_seek(&replay, (int64_t)5 * SECOND, NULL), PLOY_OK);
    assert_int_equal(night_hash(replay.night), at_five_seconds);
    assert_int_equal(night_replay_seek(&replay, 1, NULL), PLOY_OK);
    assert_false(replay.night->setting.is_modded);
    scene_close(replay.night);
    scene_close(night);
    test_free(tape.bytes);
    test_free(quick.bytes);
}

static void a_replay_names_the_tick_in_which_it_diverges(void **state) {
    (void)state;
    Tape tape = {0};
    Night *night = recorded_siege(&tape);
    scene_tick(night, 10);
    // No keeper has the ways, so the recording does not learn of this.
    memset(night->ways.headings, 0, (size_t)night->ways.width * (size_t)night->ways.height);
    scene_tick(night, 10);

    NightReplay replay = replay_of(night, &tape);
    ploy_error error;
    assert_int_equal(replay_to_the_end(&replay, &error), PLOY_ERROR_DIVERGED);
    assert_non_null(strstr(error.message, "tick 11 "));
    night_free(replay.night);
    scene_close(night);
    test_free(tape.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_follows_building_a_reload_a_rewind_and_a_quick_load),
        cmocka_unit_test(a_replay_names_the_tick_in_which_it_diverges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
