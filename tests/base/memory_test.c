#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/memory.h"
#include "support/allocator.h"

static void a_block_is_zeroed_and_returned_with_its_size(void **state) {
    (void)state;
    test_allocator memory = {0};
    ploy_allocator allocator = test_allocator_hook(&memory);
    const uint32_t zeroes[5] = {0};
    uint32_t *block = pl_alloc(&allocator, 5, sizeof *block);
    assert_memory_equal(block, zeroes, sizeof zeroes);
    assert_int_equal(memory.live_bytes, sizeof zeroes);
    pl_free(&allocator, block, 5, sizeof *block);
    test_allocator_assert_clean(&memory);
}

static void an_empty_block_is_not_a_failure(void **state) {
    (void)state;
    test_allocator memory = {0};
    ploy_allocator allocator = test_allocator_hook(&memory);
    void *block = pl_alloc(&allocator, 0, 8);
    assert_non_null(block);
    pl_free(&allocator, block, 0, 8);
    pl_free(&allocator, NULL, 3, 8);
    test_allocator_assert_clean(&memory);
}

static void a_size_that_overflows_never_reaches_the_hook(void **state) {
    (void)state;
    test_allocator memory = {0};
    ploy_allocator allocator = test_allocator_hook(&memory);
    assert_null(pl_alloc(&allocator, SIZE_MAX / 2 + 2, 2));
    void *items = NULL;
    uint32_t capacity = 0;
    assert_false(pl_grow(&allocator, &items, &capacity, 8, SIZE_MAX / 4));
    assert_false(pl_grow(&allocator, &items, &capacity, UINT32_MAX, 1));
    assert_int_equal(memory.allocations, 0);
}

static void a_zeroed_allocator_is_the_c_librarys(void **state) {
    (void)state;
    ploy_allocator allocator = {0};
    void *block = pl_alloc(&allocator, 3, 8);
    assert_non_null(block);
    pl_free(&allocator, block, 3, 8);
}

static void an_array_keeps_its_items_whichever_growth_fails(void **state) {
    (void)state;
    enum { ITEMS = 1000 };
    size_t fail_at = 1;
    for (;; fail_at++) {
        test_allocator memory = {.fail_at = fail_at};
        ploy_allocator allocator = test_allocator_hook(&memory);
        PL_ARRAY(uint32_t) array = {0};
        while (array.count < ITEMS && PL_RESERVE(&allocator, array, array.count + 1)) {
            array.items[array.count] = array.count * 3;
            array.count++;
        }
        assert_int_equal(array.count < ITEMS, memory.failures);
        for (uint32_t i = 0; i < array.count; i++) assert_int_equal(array.items[i], i * 3);
        PL_ARRAY_FREE(&allocator, array);
        test_allocator_assert_clean(&memory);
        if (!memory.failures) break;
    }
    assert_in_range(fail_at, 2, 12); // Doubling reaches 1,000 in at most 11 steps.
}

static void the_test_allocator_sees_leaks_and_wrong_sizes(void **state) {
    (void)state;
    test_allocator memory = {0};
    ploy_allocator allocator = test_allocator_hook(&memory);
    void *block = pl_alloc(&allocator, 4, 8);
    assert_int_equal(memory.live_blocks, 1);
    pl_free(&allocator, block, 3, 8);
    assert_int_equal(memory.misuses, 1);
    assert_int_equal(memory.peak_bytes, 32);
}

static void the_test_allocator_fails_once_or_from_then_on(void **state) {
    (void)state;
    for (int keep_failing = 0; keep_failing <= 1; keep_failing++) {
        test_allocator memory = {.fail_at = 2, .keep_failing = keep_failing};
        ploy_allocator allocator = test_allocator_hook(&memory);
        for (int nth = 1; nth <= 3; nth++) {
            void *block = pl_alloc(&allocator, 1, 1);
            assert_int_equal(block == NULL, nth == 2 || (nth == 3 && keep_failing));
            pl_free(&allocator, block, 1, 1);
        }
        test_allocator_assert_clean(&memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_block_is_zeroed_and_returned_with_its_size),
        cmocka_unit_test(an_empty_block_is_not_a_failure),
        cmocka_unit_test(a_size_that_overflows_never_reaches_the_hook),
        cmocka_unit_test(a_zeroed_allocator_is_the_c_librarys),
        cmocka_unit_test(an_array_keeps_its_items_whichever_growth_fails),
        cmocka_unit_test(the_test_allocator_sees_leaks_and_wrong_sizes),
        cmocka_unit_test(the_test_allocator_fails_once_or_from_then_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
