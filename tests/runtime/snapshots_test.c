// Snapshots (S1): a world that is put back goes on as it did, and nothing else happens.
#include "support/fair.h"

enum { TICKS = 60 };

static ploy_snapshot *taken(ploy_world *world) {
    ploy_snapshot *snapshot = ploy_snapshot_create(world);
    OK(ploy_snapshot_take(world, snapshot));
    return snapshot;
}

// What a fair does that nobody disturbs. Index t is for the tick that leads from t to t + 1.
typedef struct Course {
    uint64_t states[TICKS + 1], digests[TICKS];
} Course;

static Course course_of(fair_def def) {
    Course course;
    fair f;
    fair_open(&f, def);
    course.states[0] = fair_state(&f);
    for (int t = 0; t < TICKS; t++) {
        course.digests[t] = fair_tick(&f);
        course.states[t + 1] = fair_state(&f);
    }
    fair_close(&f);
    return course;
}

// Only the last state is looked at, since hashing a world also tidies it.
static void follow(fair *f, const Course *course, int ticks) {
    for (int64_t t = ploy_now(f->world); ticks-- && t < TICKS; t++)
        assert_alike(fair_tick(f), course->digests[t], f->def.seed, t);
}

static void expect_on(fair *f, const Course *course) {
    assert_alike(fair_state(f), course->states[ploy_now(f->world)], f->def.seed, ploy_now(f->world));
}

TEST(restoring_at_any_tick_and_running_on_gives_the_same) {
    for (uint64_t seed = 0; seed < fair_seeds(20); seed++) {
        Course course = course_of(fair_variant(seed));
        fair f;
        fair_open(&f, fair_variant(seed));
        ploy_snapshot *snapshots[TICKS];
        for (int t = 0; t < TICKS; t++) {
            snapshots[t] = taken(f.world);
            follow(&f, &course, 1);
        }
        // Each once, backwards and forwards.
        for (int i = 0; i < TICKS; i++) {
            int t = i * 37 % TICKS;
            uint64_t callbacks = f.callbacks;
            OK(ploy_snapshot_restore(f.world, snapshots[t]));
            assert_int_equal(f.callbacks, callbacks);
            assert_int_equal(ploy_now(f.world), t);
            assert_int_equal(ploy_snapshot_tick(snapshots[t]), t);
            if (i % 2) expect_on(&f, &course);
            follow(&f, &course, 10);
            expect_on(&f, &course);
        }
        fair_close(&f);
    }
}

TEST(a_future_that_is_undone_leaves_nothing_behind) {
    for (uint64_t seed = 0; seed < fair_seeds(20); seed++) {
        Course course = course_of(fair_variant(seed));
        fair f;
        fair_open(&f, fair_variant(seed));
        ploy_snapshot *snapshot = ploy_snapshot_create(f.world);
        for (int t = 0; t < TICKS; t++) {
            OK(ploy_snapshot_take(f.world, snapshot));
            ploy_random(f.world);
            fair_run(&f, t % 7);
            OK(ploy_snapshot_restore(f.world, snapshot));
            follow(&f, &course, 1);
        }
        expect_on(&f, &course);
        fair_close(&f);
    }
}

TEST(a_timer_far_ahead_goes_off_when_it_did) {
    static PLOY_BARE_TYPE(Sleeper);
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Sleeper_type));
    ploy_spawn(world, &Sleeper_type,
               PLOY_DEF(ploy_spawn_def, .doing = PLOY_WAIT(PLOY_TICKS(700)), .only = true));
    OK(ploy_world_tick(world, 1));
    ploy_snapshot *asleep = taken(world);
    for (int pass = 0; pass < 2; pass++) {
        while (ploy_agent_count(world, NULL) && ploy_now(world) < 1000) OK(ploy_world_tick(world, 1));
        assert_int_equal(ploy_now(world), 701);
        OK(ploy_snapshot_restore(world, asleep));
    }
    OK(ploy_world_free(world));
}

TEST(once_warm_neither_taking_nor_restoring_allocates) {
    for (uint64_t seed = 0; seed < fair_seeds(8); seed++) {
        fair f;
        fair_open(&f, fair_variant(seed));
        ploy_snapshot *early = taken(f.world), *late = ploy_snapshot_create(f.world);
        for (int pass = 0; pass < 4; pass++) {
            fair_run(&f, 30);
            size_t allocations = f.memory.allocations;
            OK(ploy_snapshot_take(f.world, late));
            OK(ploy_snapshot_restore(f.world, early));
            OK(ploy_snapshot_restore(f.world, late));
            OK(ploy_snapshot_restore(f.world, early));
            OK(ploy_snapshot_take(f.world, early));
            if (pass) assert_alike(f.memory.allocations, allocations, seed, 0);
        }
        fair_close(&f);
    }
}

// Memory

TEST(a_world_that_broke_at_any_allocation_is_mended) {
    size_t broken = 0;
    for (uint64_t seed = 0; seed < fair_seeds(3); seed++) {
        Course course = course_of(fair_variant(seed));
        for (size_t n = 1, failures = 1; failures; n++) {
            fair f;
            fair_open(&f, fair_variant(seed));
            fair_run(&f, (int)seed % 3);
            ploy_snapshot *snapshot = taken(f.world);
            f.memory.fail_at = f.memory.allocations + n;
            f.memory.keep_failing = n % 2;
            fair_run(&f, 6);
            broken += ploy_world_tick(f.world, 0) == PLOY_ERROR_BROKEN;
            failures = f.memory.failures;
            f.memory.fail_at = 0;
            OK(ploy_snapshot_restore(f.world, snapshot));
            follow(&f, &course, 10);
            expect_on(&f, &course);
            fair_close(&f);
        }
    }
    assert_true(broken > 20);
}

TEST(a_snapshot_that_finds_no_memory_is_empty) {
    Course course = course_of(fair_variant(3));
    fair f;
    fair_open(&f, fair_variant(3));
    fair_run(&f, 20);
    size_t n = 1;
    for (;; n++) {
        ploy_snapshot *snapshot = ploy_snapshot_create(f.world);
        f.memory.fail_at = f.memory.allocations + n;
        ploy_status status = ploy_snapshot_take(f.world, snapshot);
        if (!status) break;
        assert_int_equal(status, PLOY_ERROR_MEMORY);
        assert_int_equal(ploy_snapshot_tick(snapshot), -1);
        assert_int_equal(ploy_snapshot_size(snapshot), 0);
        assert_int_equal(ploy_snapshot_restore(f.world, snapshot), PLOY_ERROR_ARGUMENT);
        ploy_snapshot_free(snapshot);
    }
    assert_true(n > 3);
    f.memory.fail_at = f.memory.allocations + 1;
    assert_null(ploy_snapshot_create(f.world));
    follow(&f, &course, 10);
    fair_close(&f);
}

// A load frees all that the world had, so the restore after it has to get that anew.
TEST(a_restore_that_finds_no_memory_changes_nothing) {
    for (uint64_t seed = 0; seed < fair_seeds(2); seed++) {
        Course course = course_of(fair_variant(seed));
        fair f, young;
        ploy_bytes save;
        fair_open(&young, fair_variant(seed));
        fair_run(&young, 1);
        OK(ploy_world_save(young.world, &save));
        fair_open(&f, fair_variant(seed));
        fair_run(&f, 40);
        ploy_snapshot *snapshot = taken(f.world);
        size_t n = 0;
        for (ploy_status status = PLOY_ERROR_MEMORY; status;) {
            OK(ploy_world_load(f.world, save.data, save.size, NULL));
            f.memory.fail_at = f.memory.allocations + ++n;
            status = ploy_snapshot_restore(f.world, snapshot);
            f.memory.fail_at = 0;
            assert_int_equal(status, ploy_now(f.world) == 40 ? PLOY_OK : PLOY_ERROR_MEMORY);
            follow(&f, &course, 4);
            expect_on(&f, &course);
        }
        assert_true(n > 5);
        fair_close(&f);
        fair_close(&young);
    }
}

// Keepers

typedef struct Purse {
    ploy_world *world;
    char coins[8];
    int64_t tick_at_load;
    ploy_status verdict, meddling;
} Purse;

static void save_purse(void *user, ploy_store *store) {
    Purse *purse = user;
    for (const char *coin = purse->coins; *coin; coin++) *(char *)ploy_store_add(store, 1) = *coin;
    purse->meddling = ploy_world_tick(purse->world, 1);
}

static ploy_status load_purse(void *user, const void *bytes, size_t count) {
    Purse *purse = user;
    assert_int_equal((uintptr_t)bytes % 8, 0);
    memset(purse->coins, 0, sizeof purse->coins);
    memcpy(purse->coins, bytes, count);
    purse->tick_at_load = ploy_now(purse->world);
    purse->meddling = ploy_emit(purse->world, &ploy_destroyed_event, NULL);
    return purse->verdict;
}

static void keep_purse(Purse *purse, const char *name) {
    OK(ploy_keeper_register(purse->world,
                            PLOY_DEF(ploy_keeper_def, name, purse, .save = save_purse, .load = load_purse)));
}

TEST(keepers_get_their_own_bytes_after_the_world_is_back_and_cannot_change_it) {
    ploy_world *world = ploy_world_create(NULL, NULL);
    Purse odd = {world, "abc"}, empty = {world, ""}, late = {world, "late"};
    int16_t plain = 7;
    keep_purse(&odd, "odd");
    keep_purse(&empty, "empty");
    OK(ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, "plain", &plain, sizeof plain)));
    OK(ploy_world_tick(world, 1));
    ploy_snapshot *snapshot = taken(world);
    assert_int_equal(odd.meddling, PLOY_ERROR_REFUSED);

    keep_purse(&late, "late");
    OK(ploy_world_tick(world, 1));
    odd = empty = (Purse){world, "spent"};
    plain = 0;
    OK(ploy_snapshot_restore(world, snapshot));
    assert_string_equal(odd.coins, "abc");
    assert_string_equal(empty.coins, "");
    assert_int_equal(plain, 7);
    assert_int_equal(odd.tick_at_load, 1);
    assert_int_equal(odd.meddling, PLOY_ERROR_REFUSED);
    assert_int_equal(late.tick_at_load, 0);
    OK(ploy_world_free(world));
}

TEST(a_keeper_that_fails_breaks_the_world_until_the_next_restore) {
    Purse purse = {ploy_world_create(NULL, NULL), .verdict = PLOY_ERROR_MEMORY};
    keep_purse(&purse, "purse");
    ploy_snapshot *snapshot = taken(purse.world);
    assert_int_equal(ploy_snapshot_restore(purse.world, snapshot), PLOY_ERROR_MEMORY);
    assert_says(ploy_last_error(purse.world)->message, "`purse`");
    assert_int_equal(ploy_world_tick(purse.world, 1), PLOY_ERROR_BROKEN);
    assert_int_equal(ploy_snapshot_take(purse.world, snapshot), PLOY_ERROR_BROKEN);
    purse.verdict = PLOY_OK;
    OK(ploy_snapshot_restore(purse.world, snapshot));
    OK(ploy_world_tick(purse.world, 1));
    OK(ploy_world_free(purse.world));
}

TEST(a_keeper_needs_a_name_of_its_own_and_one_way_to_its_bytes) {
    typedef struct {
        int32_t listed, forgotten;
    } Pair;
    static const ploy_member half[] = {PLOY_FIELD(Pair, listed), {0}};
    Pair pair;
    Purse purse = {ploy_world_create(NULL, NULL)};
    keep_purse(&purse, "purse");
    const ploy_keeper_def *wrong[] = {
        NULL,
        PLOY_DEF(ploy_keeper_def, NULL, &pair, sizeof pair),
        PLOY_DEF(ploy_keeper_def, "two words", &pair, sizeof pair),
        PLOY_DEF(ploy_keeper_def, "purse", &pair, sizeof pair),
        PLOY_DEF(ploy_keeper_def, "pair", NULL, sizeof pair),
        PLOY_DEF(ploy_keeper_def, "pair", &pair),
        PLOY_DEF(ploy_keeper_def, "pair", &pair, .save = save_purse),
        PLOY_DEF(ploy_keeper_def, "pair", &pair, sizeof pair, save_purse, load_purse),
        PLOY_DEF(ploy_keeper_def, "pair", &pair, 0, save_purse, load_purse, half),
        PLOY_DEF(ploy_keeper_def, "pair", &pair, sizeof pair, .members = half)};
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_int_equal(ploy_keeper_register(purse.world, wrong[i]), PLOY_ERROR_ARGUMENT);
    assert_null(ploy_store_add(NULL, 1));
    OK(ploy_world_free(purse.world));
}

// The host's side

static PLOY_BARE_TYPE(Crier);
static PLOY_BARE_EVENT(Cried);

static ploy_world *town(void) {
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Crier_type, &Cried_event));
    return world;
}

static void count_call(ploy_frame *frame, void *count, const void *payload) {
    (void)frame, (void)payload;
    ++*(int *)count;
}

static void note_novelty(ploy_frame *frame, void *text, const void *payload) {
    (void)payload;
    ((char *)text)[strlen(text)] = ploy_resimulating(frame) ? 'o' : 'n';
}

static void cry_for(ploy_world *world, int ticks) {
    while (ticks--) {
        OK(ploy_command(ploy_world_post(world, ploy_now(world) + 1), &Cried_event, NULL));
        OK(ploy_world_tick(world, 1));
    }
}

static ploy_step cry(ploy_frame *frame, void *state) {
    (void)state;
    OK(ploy_command(frame, &Cried_event, NULL));
    return PLOY_CONTINUE;
}

TEST(only_ticks_that_have_been_played_count_as_resimulated) {
    static PLOY_BARE_STRATEGY(Cry, .update = cry);
    char heard[32] = "";
    ploy_world *world = town();
    OK(PLOY_REGISTER(world, &Cry_strategy));
    ploy_listen(world, &Cried_event, PLOY_ANYONE, note_novelty, heard);
    ploy_spawn(world, &Crier_type, PLOY_DEF(ploy_spawn_def, .doing = PLOY_JUST(Cry)));
    ploy_snapshot *start = taken(world);
    cry_for(world, 2);
    OK(ploy_snapshot_restore(world, start));
    cry_for(world, 1);
    OK(ploy_snapshot_restore(world, start));
    assert_true(ploy_resimulating(world));
    cry_for(world, 2);
    assert_false(ploy_resimulating(world));
    cry_for(world, 1);
    assert_string_equal(heard, "nnnn"
                               "oo"
                               "oooo"
                               "nn"); // a post and an update in each tick

    memset(heard, 0, sizeof heard);
    OK(ploy_snapshot_restore(world, start));
    OK(ploy_world_forget_future(world));
    assert_false(ploy_resimulating(world));
    cry_for(world, 1);
    OK(ploy_snapshot_restore(world, start));
    cry_for(world, 2);
    assert_string_equal(heard, "nn"
                               "oonn");
    OK(ploy_world_free(world));
}

TEST(a_listener_of_the_host_goes_on_if_its_agent_lives_in_the_snapshot) {
    ploy_world *world = town();
    int of_old = 0, of_young = 0, of_dead = 0, of_ended = 0, of_anyone = 0;
    ploy_agent old = ploy_spawn(world, &Crier_type, NULL), dead = ploy_spawn(world, &Crier_type, NULL);
    ploy_listener ended = ploy_listen(world, &Cried_event, old, count_call, &of_ended);
    ploy_listen(world, &Cried_event, dead, count_call, &of_dead);
    ploy_snapshot *snapshot = taken(world);

    ploy_agent young = ploy_spawn(world, &Crier_type, NULL);
    ploy_listener lost = ploy_listen(world, &ploy_destroyed_event, young, count_call, &of_young);
    ploy_listen(world, &Cried_event, young, count_call, &of_young);
    ploy_listen(world, &Cried_event, old, count_call, &of_old);
    ploy_listen(world, &Cried_event, old, count_call, &of_old);
    ploy_listen(world, &Cried_event, PLOY_ANYONE, count_call, &of_anyone);
    OK(ploy_unlisten(world, ended));
    OK(ploy_destroy(world, dead));
    OK(ploy_snapshot_restore(world, snapshot));

    assert_int_equal(ploy_spawn(world, &Crier_type, NULL).bits, young.bits);
    OK(ploy_raise(world, old, PLOY_ANYONE, &Cried_event, NULL));
    OK(ploy_raise(world, dead, PLOY_ANYONE, &Cried_event, NULL));
    OK(ploy_raise(world, young, PLOY_ANYONE, &Cried_event, NULL));
    assert_int_equal(of_old, 2);
    assert_int_equal(of_anyone, 3);
    assert_int_equal(of_young + of_dead + of_ended, 0);
    assert_int_equal(ploy_unlisten(world, lost), PLOY_ERROR_GONE);
    OK(ploy_world_free(world));
}

TEST(what_was_registered_after_a_snapshot_stays) {
    ploy_world *world = ploy_world_create(NULL, NULL);
    ploy_snapshot *bare = taken(world);
    OK(PLOY_REGISTER(world, &Crier_type, &Cried_event));
    for (int pass = 0; pass < 2; pass++) {
        ploy_spawn(world, &Crier_type, PLOY_DEF(ploy_spawn_def, .doing = PLOY_AWAIT(Cried), .only = true));
        ploy_spawn(world, &Crier_type, NULL);
        OK(ploy_world_tick(world, 1));
        if (pass) OK(ploy_emit(world, &Cried_event, NULL));
        OK(ploy_world_tick(world, 1));
        assert_int_equal(ploy_agent_count(world, &Crier_type), 2 - pass);
        OK(ploy_snapshot_restore(world, bare));
    }
    OK(ploy_world_free(world));
}

// Misuse

typedef struct Meddler {
    ploy_world *world;
    ploy_snapshot *snapshot;
    int calls;
} Meddler;

static void meddle(ploy_frame *frame, void *user, const void *payload) {
    (void)payload;
    Meddler *meddler = user;
    ploy_context *contexts[] = {frame, meddler->world};
    for (int i = 0; i < 2; i++, meddler->calls++) {
        assert_int_equal(ploy_snapshot_take(contexts[i], meddler->snapshot), PLOY_ERROR_REFUSED);
        assert_int_equal(ploy_snapshot_restore(contexts[i], meddler->snapshot), PLOY_ERROR_REFUSED);
        assert_int_equal(ploy_world_forget_future(contexts[i]), PLOY_ERROR_REFUSED);
        assert_int_equal(ploy_keeper_register(contexts[i], PLOY_DEF(ploy_keeper_def, "late", user, 1)),
                         PLOY_ERROR_REFUSED);
    }
}

TEST(snapshots_are_refused_inside_a_callback) {
    Meddler meddler = {town()};
    meddler.snapshot = taken(meddler.world);
    ploy_listen(meddler.world, &Cried_event, PLOY_ANYONE, meddle, &meddler);
    cry_for(meddler.world, 1);
    assert_int_equal(meddler.calls, 2);
    assert_int_equal(ploy_snapshot_tick(meddler.snapshot), 0);
    OK(ploy_world_free(meddler.world));
}

TEST(a_snapshot_that_is_missing_empty_or_another_worlds_is_refused) {
    ploy_world *world = town(), *other = town();
    ploy_snapshot *foreign = taken(other), *empty = ploy_snapshot_create(world);
    assert_true(ploy_snapshot_size(foreign) > 0);
    assert_int_equal(ploy_snapshot_take(world, NULL), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_snapshot_restore(world, NULL), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_snapshot_restore(world, empty), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_snapshot_take(world, foreign), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_snapshot_restore(world, foreign), PLOY_ERROR_ARGUMENT);
    assert_says(ploy_last_error(world)->message, "another world's");
    assert_int_equal(ploy_snapshot_take(NULL, empty), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_snapshot_restore(NULL, empty), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_world_forget_future(NULL), PLOY_ERROR_ARGUMENT);
    assert_null(ploy_snapshot_create(NULL));
    assert_int_equal(ploy_snapshot_tick(NULL), -1);
    assert_false(ploy_resimulating(NULL));
    ploy_snapshot_free(NULL);
    OK(ploy_world_free(world));
    OK(ploy_world_free(other));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_at_any_tick_and_running_on_gives_the_same),
        cmocka_unit_test(a_future_that_is_undone_leaves_nothing_behind),
        cmocka_unit_test(a_timer_far_ahead_goes_off_when_it_did),
        cmocka_unit_test(once_warm_neither_taking_nor_restoring_allocates),
        cmocka_unit_test(a_world_that_broke_at_any_allocation_is_mended),
        cmocka_unit_test(a_snapshot_that_finds_no_memory_is_empty),
        cmocka_unit_test(a_restore_that_finds_no_memory_changes_nothing),
        cmocka_unit_test(keepers_get_their_own_bytes_after_the_world_is_back_and_cannot_change_it),
        cmocka_unit_test(a_keeper_that_fails_breaks_the_world_until_the_next_restore),
        cmocka_unit_test(a_keeper_needs_a_name_of_its_own_and_one_way_to_its_bytes),
        cmocka_unit_test(only_ticks_that_have_been_played_count_as_resimulated),
        cmocka_unit_test(a_listener_of_the_host_goes_on_if_its_agent_lives_in_the_snapshot),
        cmocka_unit_test(what_was_registered_after_a_snapshot_stays),
        cmocka_unit_test(snapshots_are_refused_inside_a_callback),
        cmocka_unit_test(a_snapshot_that_is_missing_empty_or_another_worlds_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
