// Each allocation fails in turn, in each thing that a host does to a world with several workers while it
// records. The other tests of allocation take one worker, or no recording.
#include <stdlib.h>

#include "base/buffer.h"
#include "support/fair.h"

// Short, since each try compiles it. The editions differ in the shape of `idle`, so a reload runs a cleanup.
#define LAMPS(wait)                                                                                          \
    "const GLOW = 2\nevent Out()\n"                                                                          \
    "agent Lamp {\nvar lit: int\non Out { self.lit += 1 }\nidle { defer { emit Out() }; " wait " }\n}\n"     \
    "setup { for i in 0..3 { spawn Lamp() } }\n"
#define FIRST_EDITION LAMPS("wait GLOW ticks")
#define SECOND_EDITION LAMPS("loop { wait until self.lit > GLOW }")

typedef struct Trial {
    fair f;
    Buffer tape;
    ploy_agent imp;
    ploy_snapshot *snapshot; // from before the recording
    ploy_bytes save;         // likewise
} Trial;

typedef ploy_status Act(Trial *t);

static void open_trial(Trial *t) {
    *t = (Trial){0};
    fair_open(&t->f, (fair_def){1, FAIR_UNSCRIPTED, .is_quiet = true, .workers = 3});
    if (fair_take_script(&t->f, FIRST_EDITION)) fail_msg("%s", ploy_last_error(t->f.world)->message);
    for (int i = 0; i < 3; i++) t->imp = ploy_spawn(t->f.world, ploy_type_find(t->f.world, "Imp"), NULL);
    t->snapshot = ploy_snapshot_create(t->f.world);
    OK(ploy_snapshot_take(t->f.world, t->snapshot));
    OK(ploy_world_save(t->f.world, &t->save));
    OK(ploy_world_tick(t->f.world, 0.125));
    OK(ploy_record_begin(t->f.world, PLOY_DEF(ploy_record_def, 2, fair_write_to_buffer, &t->tape)));
}

static void close_trial(Trial *t) {
    fair_close(&t->f);
    free(t->tape.items);
}

// A recording that ends without an error must come to the state that the world has.
static void check_recording(Trial *t) {
    ploy_status status = ploy_record_end(t->f.world);
    if (status) assert_int_equal(status, PLOY_ERROR_MEMORY);
    uint64_t expected = fair_state(&t->f);
    ploy_replay *replay =
        ploy_replay_open(t->f.world, PLOY_DEF(ploy_replay_def, {t->tape.items, t->tape.count}));
    assert_non_null(replay);
    while (!ploy_replay_is_over(replay)) OK(ploy_replay_next(replay));
    if (!status) assert_int_equal(fair_state(&t->f), expected);
}

// With `is_atomic`, a failure that leaves the world whole must leave it as it was.
static void fail_each_allocation(Act *act, bool is_atomic) {
    Trial t;
    open_trial(&t);
    uint64_t before = fair_state(&t.f);
    OK(act(&t));
    uint64_t after = fair_state(&t.f);
    close_trial(&t);

    size_t n = 1;
    for (size_t failures = 1; failures; n++) {
        open_trial(&t);
        t.f.memory.fail_at = t.f.memory.allocations + n;
        t.f.memory.keep_failing = n % 2;
        ploy_status status = act(&t);
        t.f.memory.fail_at = 0;
        failures = t.f.memory.failures;
        uint64_t state = fair_state(&t.f);
        bool is_broken = ploy_world_tick(t.f.world, 0.125) == PLOY_ERROR_BROKEN;
        if (status || is_broken) assert_true(failures && status == PLOY_ERROR_MEMORY);
        if (!status) assert_int_equal(state, after);
        if (status && !is_broken && is_atomic) assert_int_equal(state, before);
        if (is_broken) OK(ploy_world_load(t.f.world, t.save.data, t.save.size, NULL));
        check_recording(&t);
        close_trial(&t);
    }
    assert_true(n > 2);
}

static ploy_status tick_twice(Trial *t) {
    ploy_status status = ploy_world_tick(t->f.world, 0.125);
    return status ? status : ploy_world_tick(t->f.world, 0.125);
}

static ploy_status spawn_a_crowd(Trial *t) {
    ploy_world *world = t->f.world;
    for (int i = 0; i < 8; i++) {
        if (!ploy_spawn(world, ploy_type_find(world, "Imp"), PLOY_DEF(ploy_spawn_def, .host_value = 1)).bits)
            return ploy_last_error(world)->status;
    }
    return PLOY_OK;
}

static ploy_status post_a_death(Trial *t) {
    ploy_context *post = ploy_world_post(t->f.world, ploy_now(t->f.world) + 1);
    return post ? ploy_destroy(post, t->imp) : ploy_last_error(t->f.world)->status;
}

static ploy_status restore(Trial *t) {
    return ploy_snapshot_restore(t->f.world, t->snapshot);
}

static ploy_status load(Trial *t) {
    return ploy_world_load(t->f.world, t->save.data, t->save.size, NULL);
}

static ploy_status reload(Trial *t) {
    return fair_take_script(&t->f, SECOND_EDITION);
}

TEST(a_tick_without_memory_is_whole_or_says_that_it_broke) {
    fail_each_allocation(tick_twice, false);
}

TEST(a_call_without_memory_is_not_replayed) {
    fail_each_allocation(spawn_a_crowd, false);
    fail_each_allocation(post_a_death, true);
}

TEST(a_restore_without_memory_changes_nothing) {
    fail_each_allocation(restore, true);
}

TEST(a_load_without_memory_changes_nothing) {
    fail_each_allocation(load, true);
}

TEST(a_reload_without_memory_is_replayed_as_it_went) {
    fail_each_allocation(reload, false);
}

TEST(reading_recordings_without_memory_leaks_nothing) {
    Trial t;
    open_trial(&t);
    OK(tick_twice(&t));
    ploy_bytes tape = {t.tape.items, t.tape.count};
    for (size_t n = 1, failures = 1; failures; n++) {
        test_allocator memory = {.fail_at = n};
        ploy_allocator allocator = test_allocator_hook(&memory);
        ploy_recording_info info = {sizeof info};
        ploy_parting parting;
        int64_t tick;
        ploy_status status = ploy_recording_inspect(tape.data, tape.size, &info, &allocator, NULL);
        if (!status) status = ploy_recordings_compare(tape, tape, &parting, &tick, &allocator, NULL);
        failures = memory.failures;
        assert_int_equal(status, failures ? PLOY_ERROR_MEMORY : PLOY_OK);
        test_allocator_assert_clean(&memory);
    }
    close_trial(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tick_without_memory_is_whole_or_says_that_it_broke),
        cmocka_unit_test(a_call_without_memory_is_not_replayed),
        cmocka_unit_test(a_restore_without_memory_changes_nothing),
        cmocka_unit_test(a_load_without_memory_changes_nothing),
        cmocka_unit_test(a_reload_without_memory_is_replayed_as_it_went),
        cmocka_unit_test(reading_recordings_without_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
