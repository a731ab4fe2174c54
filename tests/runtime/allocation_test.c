// A call of the host that runs out of memory says so and leaves the world whole. A tick, or the
// settle that a call leads to, may break it.
#include "stage.h"
#include "support/allocator.h"

typedef struct {
    int32_t heard;
} Bell;

typedef struct {
    ploy_agent friend;
    char luggage[3000]; // so that a few frames fill a page
} Visit;

static PLOY_BARE_EVENT(Rung);

static void Bell_on_Rung(ploy_frame *frame, void *fields, const void *payload) {
    (void)frame, (void)payload;
    ((Bell *)fields)->heard++;
}

static ploy_step visit(ploy_frame *frame, void *state) {
    (void)state;
    return ploy_wait_ticks(frame, 1000);
}

static PLOY_STRATEGY(Visit, .update = visit,
                     PLOY_MEMBERS(PLOY_PARAM(Visit, friend), PLOY_FIELD(Visit, luggage)));
static PLOY_TYPE(Bell, .idle = PLOY_LOOP(PLOY_AWAIT(Rung)), PLOY_MEMBERS(PLOY_FIELD(Bell, heard)),
                 PLOY_HANDLERS(PLOY_ON(Bell, Rung)));
static PLOY_BARE_TYPE(Pebble);

typedef struct Scene {
    ploy_world *world;
    ploy_agent bell, pebble;
} Scene;

static void ignore_event(ploy_frame *frame, void *user, const void *payload) {
    (void)frame, (void)user, (void)payload;
}

static ploy_status status_of(const Scene *s, uint64_t bits) {
    return bits ? PLOY_OK : ploy_last_error(s->world)->status;
}

enum { CALLS = 14 };

// Each builds on those before it.
static ploy_status make_call(Scene *s, int index) {
    ploy_world *w = s->world;
    const ploy_plan *stay = PLOY_DO(Visit, .friend = s->pebble);
    const ploy_plan *tour = PLOY_LIST(stay, PLOY_RACE(stay, stay), PLOY_CLAIM(s->pebble, stay));
    switch (index) {
    case 0: return ploy_type_register(w, &Bell_type, NULL);
    case 1: return ploy_type_register(w, &Pebble_type, NULL);
    case 2: return PLOY_REGISTER(w, &Visit_strategy);
    case 3: return status_of(s, (s->pebble = ploy_spawn(w, &Pebble_type, NULL)).bits);
    case 4:
        s->bell = ploy_spawn(w, &Bell_type,
                             PLOY_DEF(ploy_spawn_def, .doing = tour, .host_value = 7, .claim_slots = 2));
        return status_of(s, s->bell.bits);
    case 5: return PLOY_ORDER(w, s->bell, tour, .queued = true, .tag = 1);
    case 6: return PLOY_INTERRUPT(w, s->bell, tour);
    case 7: return PLOY_INTERRUPT(w, s->bell, tour, .admission = PLOY_ADMIT_OR_QUEUE);
    case 8: return PLOY_ORDER(w, s->bell, tour);
    case 9: return ploy_emit(w, &Rung_event, NULL);
    case 10: return status_of(s, ploy_listen(w, &Rung_event, s->pebble, ignore_event, NULL).bits);
    case 11: return ploy_host_value_set(w, s->pebble, 9);
    case 12: return status_of(s, ploy_world_post(w, 2) != NULL);
    default: return PLOY_ORDER(ploy_world_post(w, 2), s->bell, tour);
    }
}

static Scene open_scene(test_allocator *memory) {
    Scene scene = {
        ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(memory)), NULL)};
    assert_non_null(scene.world);
    return scene;
}

static uint64_t finish_scene(Scene *s, test_allocator *memory) {
    for (int t = 0; t < 3; t++) OK(ploy_world_tick(s->world, 1));
    uint64_t hash = ploy_world_hash(s->world);
    OK(ploy_world_free(s->world));
    test_allocator_assert_clean(memory);
    return hash;
}

TEST(host_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated) {
    test_allocator plenty = {0};
    Scene whole = open_scene(&plenty);
    size_t first = plenty.allocations + 1;
    for (int i = 0; i < CALLS; i++) OK(make_call(&whole, i));
    size_t last = plenty.allocations, refusals = 0;
    uint64_t expected = finish_scene(&whole, &plenty);

    for (size_t n = first; n <= last; n++) {
        test_allocator memory = {.fail_at = n};
        Scene scene = open_scene(&memory);
        for (int i = 0; i < CALLS; i++) {
            uint64_t before = ploy_world_hash(scene.world);
            ploy_status status = make_call(&scene, i);
            if (status == PLOY_OK) continue;
            assert_int_equal(status, PLOY_ERROR_MEMORY);
            assert_contains(ploy_last_error(scene.world)->message, "out of memory");
            assert_int_equal(ploy_world_hash(scene.world), before);
            OK(make_call(&scene, i));
            refusals++;
        }
        assert_int_equal(finish_scene(&scene, &memory), expected);
    }
    assert_int_equal(refusals, last - first + 1);
}

TEST(world_that_cannot_be_made_leaks_nothing) {
    for (size_t n = 1;; n++) {
        test_allocator memory = {.fail_at = n};
        ploy_error error = {0};
        ploy_world *made =
            ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(&memory)), &error);
        assert_int_equal(error.status, memory.failures ? PLOY_ERROR_MEMORY : PLOY_OK);
        assert_int_equal(made == NULL, memory.failures);
        OK(ploy_world_free(made));
        test_allocator_assert_clean(&memory);
        if (made) break;
    }
}

TEST(unwinding_holders_and_tasks_needs_no_memory) {
    test_allocator memory = {0};
    Scene scene = open_scene(&memory);
    for (int i = 0; i < CALLS; i++) OK(make_call(&scene, i));
    OK(ploy_world_tick(scene.world, 1));
    memory.fail_at = memory.allocations + 1;
    memory.keep_failing = true;
    OK(ploy_destroy(scene.world, scene.pebble));
    assert_int_equal(ploy_task_count(scene.world, scene.bell), 0);
    OK(ploy_destroy(scene.world, scene.bell));
    assert_int_equal(memory.failures, 0);
    OK(ploy_world_free(scene.world));
    test_allocator_assert_clean(&memory);
}

TEST(tick_that_runs_out_of_memory_leaves_a_world_that_can_be_read_and_freed) {
    test_allocator memory = {0};
    Scene scene = open_scene(&memory);
    for (int i = 0; i < 4; i++) OK(make_call(&scene, i));
    scene.bell = PLOY_SPAWN(scene.world, Bell, .heard = 5);
    memory.fail_at = memory.allocations + 1;
    assert_int_equal(ploy_world_tick(scene.world, 1), PLOY_ERROR_MEMORY);

    assert_int_equal(ploy_world_tick(scene.world, 1), PLOY_ERROR_BROKEN);
    assert_int_equal(ploy_destroy(scene.world, scene.bell), PLOY_ERROR_BROKEN);
    assert_contains(ploy_last_error(scene.world)->message, "ploy_destroy");
    assert_int_equal(PLOY_READ(scene.world, scene.bell, Bell)->heard, 5);
    OK(ploy_world_free(scene.world));
    test_allocator_assert_clean(&memory);
}

// An order that could not be told of its end, or an arrow that could not be destroyed, would stay for ever.
TEST(host_call_whose_consequences_run_out_of_memory_breaks_the_world) {
    test_allocator memory = {0};
    Scene scene = open_scene(&memory);
    for (int i = 0; i < 4; i++) OK(make_call(&scene, i));
    const ploy_plan *stay = PLOY_WITH(scene.pebble, WAIT(100));
    for (int i = 0; i < 1000; i++)
        ploy_spawn(scene.world, &Bell_type, PLOY_DEF(ploy_spawn_def, .doing = stay, .only = true));
    memory.fail_at = memory.allocations + 1;
    assert_int_equal(ploy_destroy(scene.world, scene.pebble), PLOY_ERROR_MEMORY);
    assert_contains(ploy_last_error(scene.world)->message, "broken");
    assert_int_equal(ploy_world_tick(scene.world, 1), PLOY_ERROR_BROKEN);
    OK(ploy_world_free(scene.world));
    test_allocator_assert_clean(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(host_call_that_runs_out_of_memory_changes_nothing_and_can_be_repeated),
        cmocka_unit_test(world_that_cannot_be_made_leaks_nothing),
        cmocka_unit_test(host_call_whose_consequences_run_out_of_memory_breaks_the_world),
        cmocka_unit_test(unwinding_holders_and_tasks_needs_no_memory),
        cmocka_unit_test(tick_that_runs_out_of_memory_leaves_a_world_that_can_be_read_and_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
