// A world that is restored to before it grew, and grows again.
#include "stage.h"
#include "support/allocator.h"

enum { CROWD = 100, TICKS = 6 };

// Spawns agents that fill two shards with frames, lanes, timers and links, and gives the hash after a while.
static uint64_t grow(ploy_world *own, bool is_busy) {
    ploy_agent last = ploy_spawn(own, &Bonus_type, NULL);
    for (int i = 0; i < (is_busy ? CROWD : 3); i++) {
        const ploy_plan *busy = i % 2 ? PLOY_CLAIM(last, WAIT(i)) : TIMEOUT(i, PLOY_AWAIT_FROM(Ping, last));
        last = PLOY_SPAWN_DOING(own, Unit, is_busy ? busy : WAIT(2), .hp = i);
        assert_int_equal(ploy_host_value(own, last), 0);
        if (is_busy) OK(ploy_host_value_set(own, last, 7));
    }
    for (int t = 0; t < TICKS; t++) OK(ploy_world_tick(own, 0.25));
    return ploy_world_hash(own);
}

static ploy_world *empty_world(test_allocator *memory) {
    ploy_world *own =
        ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(memory)), NULL);
    OK(probes_register(own));
    return own;
}

TEST(once_warm_neither_growing_again_nor_restoring_allocates) {
    test_allocator memory = {0};
    ploy_world *own = empty_world(&memory);
    ploy_snapshot *before = ploy_snapshot_create(own), *after = ploy_snapshot_create(own);
    OK(ploy_snapshot_take(own, before));
    uint64_t hash = grow(own, true);
    OK(ploy_snapshot_take(own, after));

    size_t allocations = 0;
    for (int round = 0; round < 2; round++) {
        allocations = memory.allocations;
        OK(ploy_snapshot_restore(own, before));
        assert_int_equal(grow(own, true), hash);
        OK(ploy_snapshot_restore(own, after));
    }
    assert_int_equal(memory.allocations, allocations);
    OK(ploy_world_free(own));
    test_allocator_assert_clean(&memory);
}

TEST(nothing_of_the_undone_future_is_left_when_it_grows_in_another_way) {
    test_allocator memory = {0};
    ploy_world *own = empty_world(&memory), *fresh = empty_world(&memory);
    ploy_snapshot *before = ploy_snapshot_create(own);
    OK(ploy_snapshot_take(own, before));
    grow(own, true);
    OK(ploy_snapshot_restore(own, before));
    for (int round = 0; round < 20; round++)
        assert_int_equal(grow(own, round % 4 == 3), grow(fresh, round % 4 == 3));
    OK(ploy_world_free(own));
    OK(ploy_world_free(fresh));
    test_allocator_assert_clean(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(once_warm_neither_growing_again_nor_restoring_allocates),
        cmocka_unit_test(nothing_of_the_undone_future_is_left_when_it_grows_in_another_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
