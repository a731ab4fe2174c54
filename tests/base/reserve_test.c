#include <ploy/ploy.h>

#include "support/allocator.h"
#include "support/check.h"

static ploy_reserve *reserve_of(size_t bytes, test_allocator *memory) {
    return ploy_reserve_create(
        PLOY_DEF(ploy_reserve_def, .bytes = bytes, .allocator = test_allocator_hook(memory)), NULL);
}

static uint32_t draw(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    return *state >> 8;
}

// Makes, resizes and frees blocks that are each filled with a byte of their own.
static void churn(ploy_reserve *reserve, uint32_t seed) {
    enum { BLOCKS = 64 };
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (int step = 0; step < 3000; step++) {
        uint32_t i = draw(&seed) % BLOCKS, bits = draw(&seed) % 14;
        size_t size = bits ? 1 + draw(&seed) % (1U << bits) : 0;
        blocks[i] = ploy_reserve_resize(reserve, blocks[i], sizes[i], size);
        assert_true((blocks[i] != NULL) == (size != 0));
        assert_int_equal((uintptr_t)blocks[i] % 16, 0);
        for (size_t at = 0; blocks[i] && at < size; at++) {
            if (at < sizes[i] && blocks[i][at] != i) fail_msg("step %d: a block has lost its bytes", step);
            blocks[i][at] = (unsigned char)i;
        }
        sizes[i] = size;
    }
    for (int i = 0; i < BLOCKS; i++) ploy_reserve_resize(reserve, blocks[i], sizes[i], 0);
}

TEST(what_was_needed_once_is_enough_and_no_more_than_enough) {
    for (uint32_t seed = 1; seed <= 5; seed++) {
        test_allocator memory = {0};
        ploy_reserve *reserve = reserve_of(1000, &memory);
        churn(reserve, seed);
        size_t needed = ploy_reserve_needed(reserve);
        ploy_reserve_free(reserve);
        for (size_t lack = 0; lack < 2; lack++) {
            reserve = reserve_of(needed - lack, &memory);
            size_t before = memory.allocations;
            churn(reserve, seed);
            assert_int_equal(memory.allocations - before, lack);
            ploy_reserve_free(reserve);
        }
        test_allocator_assert_clean(&memory);
    }
}

static PLOY_BARE_TYPE(Mote);

TEST(world_in_a_reserve_never_calls_the_allocator) {
    test_allocator memory = {0};
    ploy_reserve *reserve = reserve_of(8 << 20, &memory);
    size_t before = memory.allocations, needed = 0;
    for (int level = 0; level < 3; level++) {
        ploy_world *world =
            ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = {ploy_reserve_resize, reserve}), NULL);
        OK(PLOY_REGISTER(world, &Mote_type));
        const ploy_spawn_def *napping =
            PLOY_DEF(ploy_spawn_def, .doing = PLOY_WAIT(PLOY_TICKS(2)), .only = true);
        for (int i = 0; i < 10000; i++) assert_true(ploy_spawn(world, &Mote_type, napping).bits);
        for (int i = 0; i < 3; i++) OK(ploy_world_tick(world, 1));
        assert_int_equal(ploy_agent_count(world, NULL), 0);
        OK(ploy_world_free(world));
        if (level) assert_int_equal(ploy_reserve_needed(reserve), needed);
        needed = ploy_reserve_needed(reserve);
    }
    assert_int_equal(memory.allocations, before);
    ploy_reserve_free(reserve);
    test_allocator_assert_clean(&memory);
}

TEST(failure_leaves_the_block_and_leaks_nothing) {
    for (size_t at = 1; at <= 2; at++) {
        test_allocator memory = {.fail_at = at};
        assert_null(reserve_of(64, &memory));
        test_allocator_assert_clean(&memory);
    }
    test_allocator memory = {.fail_at = 3};
    ploy_reserve *reserve = reserve_of(64, &memory);
    char *block = ploy_reserve_resize(reserve, NULL, 0, 5);
    memcpy(block, "kept", 5);
    assert_null(ploy_reserve_resize(reserve, block, 5, 1000));
    assert_null(ploy_reserve_resize(reserve, block, 5, SIZE_MAX));
    assert_string_equal(block, "kept");
    assert_int_equal(ploy_reserve_needed(reserve), 16);
    ploy_reserve_free(reserve);
    test_allocator_assert_clean(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_needed_once_is_enough_and_no_more_than_enough),
        cmocka_unit_test(world_in_a_reserve_never_calls_the_allocator),
        cmocka_unit_test(failure_leaves_the_block_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
