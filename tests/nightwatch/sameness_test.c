// A night is the same however it is played: rewound, or on several threads.
#include "scene.h"

#include "support/allocator.h"

enum { MARKS = 7, TICKS_APART = 8 * SECOND + 1 };

// The hashes of a night that is played straight through, with no snapshot taken.
static void play_unbroken(uint64_t hashes[MARKS]) {
    Night *night = scene_siege((NightDef){0});
    uint64_t grid_at_dusk = ploy_grid_hash(night->grid);
    for (int mark = 0; mark < MARKS; mark++) {
        if (mark) scene_tick(night, TICKS_APART);
        hashes[mark] = night_hash(night);
    }
    // Each part of the state has changed, so none can be forgotten unnoticed.
    assert_int_not_equal(ploy_grid_hash(night->grid), grid_at_dusk);
    assert_int_not_equal(night->state.bonuses_grabbed, 0);
    assert_int_not_equal(night->state.outcome, NIGHT_UNDECIDED);
    scene_close(night);
}

static void take_at_each_mark(Night *night, ploy_snapshot *snapshots[MARKS]) {
    for (int mark = 0; mark < MARKS; mark++) {
        if (mark) scene_tick(night, TICKS_APART);
        if (!snapshots[mark]) snapshots[mark] = ploy_snapshot_create(night->world);
        assert_int_equal(ploy_snapshot_take(night->world, snapshots[mark]), PLOY_OK);
    }
}

// Goes to each mark, backwards and forwards, and plays on to the next.
static void jump_about(Night *night, ploy_snapshot *snapshots[MARKS], const uint64_t hashes[MARKS]) {
    const int marks[MARKS - 1] = {4, 0, 5, 1, 3, 2};
    for (int i = 0; i < MARKS - 1; i++) {
        assert_int_equal(ploy_snapshot_restore(night->world, snapshots[marks[i]]), PLOY_OK);
        assert_int_equal(night_hash(night), hashes[marks[i]]);
        scene_tick(night, TICKS_APART);
        assert_int_equal(night_hash(night), hashes[marks[i] + 1]);
    }
}

static void a_night_that_is_restored_at_any_mark_goes_on_as_an_unbroken_one(void **state) {
    Night *night = scene_siege((NightDef){0});
    ploy_snapshot *snapshots[MARKS] = {0};
    take_at_each_mark(night, snapshots);
    jump_about(night, snapshots, *state);
    scene_close(night);
}

static void once_warm_neither_restoring_nor_playing_again_nor_taking_allocates(void **state) {
    const uint64_t *hashes = *state;
    test_allocator memory = {0};
    Night *night = scene_siege((NightDef){.allocator = test_allocator_hook(&memory)});
    ploy_snapshot *snapshots[MARKS] = {0};
    take_at_each_mark(night, snapshots);

    size_t allocations = 0;
    for (int round = 0; round < 2; round++) {
        allocations = memory.allocations;
        for (int mark = MARKS - 2; mark >= 0; mark--) {
            assert_int_equal(ploy_snapshot_restore(night->world, snapshots[mark]), PLOY_OK);
            scene_tick(night, TICKS_APART);
            assert_int_equal(ploy_snapshot_take(night->world, snapshots[mark + 1]), PLOY_OK);
            assert_int_equal(night_hash(night), hashes[mark + 1]);
        }
        jump_about(night, snapshots, hashes);
    }
    assert_int_equal(memory.allocations, allocations);
    scene_close(night);
    test_allocator_assert_clean(&memory);
}

static void two_or_seven_threads_play_and_replay_the_night_of_one(void **state) {
    for (uint32_t threads = 2; threads <= 7; threads += 5) {
        ploy_error error;
        ploy_pool *pool = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = threads), &error);
        if (!pool && error.status == PLOY_ERROR_REFUSED) skip();
        assert_non_null(pool);
        Night *night =
            scene_siege((NightDef){.workers = threads, .parallel = ploy_pool_run, .parallel_user = pool});
        assert_int_equal(ploy_worker_count(night->world), threads);
        ploy_snapshot *snapshots[MARKS] = {0};
        take_at_each_mark(night, snapshots);
        jump_about(night, snapshots, *state);
        scene_close(night);
        ploy_pool_free(pool);
    }
}

static int note_unbroken_hashes(void **state) {
    static uint64_t hashes[MARKS];
    play_unbroken(hashes);
    *state = hashes;
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_night_that_is_restored_at_any_mark_goes_on_as_an_unbroken_one),
        cmocka_unit_test(once_warm_neither_restoring_nor_playing_again_nor_taking_allocates),
        cmocka_unit_test(two_or_seven_threads_play_and_replay_the_night_of_one),
    };
    return cmocka_run_group_tests(tests, note_unbroken_hashes, NULL);
}
