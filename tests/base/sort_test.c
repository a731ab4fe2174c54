#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/hash.h"
#include "base/sort.h"

// The values count up, so comparing them too gives what a stable sort must.
static int compare_keyed(const void *a, const void *b) {
    const Keyed *x = a, *y = b;
    return x->key != y->key ? (x->key > y->key) - (x->key < y->key)
                            : (x->value > y->value) - (x->value < y->value);
}

static void sort_is_stable_and_agrees_with_qsort(void **state) {
    (void)state;
    const ploy_allocator allocator = {0};
    KeyedArray array = {0}, spare = {0};
    static Keyed expected[3000];
    for (uint32_t seed = 0; seed < 200; seed++) {
        uint32_t count = pl_random_at(1, seed, 0) % (seed % 2 ? 3000 : 40);
        uint32_t in_order = seed % 3 ? 0 : count / 2, key_bits = 1 + seed % 40;
        assert_true(PL_RESERVE(&allocator, array, count + 1));
        array.count = count;
        for (uint32_t i = 0; i < count; i++) {
            uint64_t key = i < in_order ? i : pl_hash(seed, i) >> (64 - key_bits);
            expected[i] = array.items[i] = (Keyed){key << 24, i};
        }
        qsort(expected, count, sizeof *expected, compare_keyed);
        assert_true(pl_sort_keyed(&allocator, &array, &spare, 24));
        assert_memory_equal(array.items, expected, count * sizeof *expected);
    }
    PL_ARRAY_FREE(&allocator, array);
    PL_ARRAY_FREE(&allocator, spare);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(sort_is_stable_and_agrees_with_qsort)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
