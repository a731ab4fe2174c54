#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/hash.h"

// The first two outputs of SplitMix64 from the seed 0.
static void mixing_is_that_of_splitmix64(void **state) {
    (void)state;
    const uint64_t step = UINT64_C(0x9e3779b97f4a7c15);
    assert_int_equal(pl_mix(step), UINT64_C(0xe220a8397b1dcdaf));
    assert_int_equal(pl_mix(step * 2), UINT64_C(0x6e789e6aa1b965f4));
}

static void a_hash_depends_on_order_and_on_zeroes(void **state) {
    (void)state;
    assert_int_not_equal(pl_hash_text("ab"), pl_hash_text("ba"));
    assert_int_not_equal(pl_hash(0, 0), pl_hash(pl_hash(0, 0), 0));
}

// Of 4,096 fair coins, 2,048 give or take 32 are heads. The range allows five times that.
static void each_bit_of_a_stream_is_fair_and_unlike_the_next_streams(void **state) {
    (void)state;
    for (uint32_t bit = 0; bit < 32; bit++) {
        uint32_t set = 0, unlike = 0;
        for (uint32_t index = 0; index < 4096; index++) {
            set += pl_random_at(7, 0, index) >> bit & 1;
            unlike += (pl_random_at(7, 0, index) ^ pl_random_at(7, 1, index)) >> bit & 1;
        }
        assert_in_range(set, 2048 - 160, 2048 + 160);
        assert_in_range(unlike, 2048 - 160, 2048 + 160);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mixing_is_that_of_splitmix64),
        cmocka_unit_test(a_hash_depends_on_order_and_on_zeroes),
        cmocka_unit_test(each_bit_of_a_stream_is_fair_and_unlike_the_next_streams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
