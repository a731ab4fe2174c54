// The shorthand of tests that bring their own worlds.
#ifndef TEST_SUPPORT_CHECK_H
#define TEST_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#if defined(__GNUC__)
#define TEST(name) static void name(void **state __attribute__((unused)))
#else
#define TEST(name) static void name(void **state)
#endif

#define OK(call) assert_int_equal(call, PLOY_OK)

// For a property test: says where to look.
#define assert_alike(a, b, seed, tick) ((a) == (b) ? (void)0 : check_fail_at(seed, tick, __FILE__, __LINE__))

static inline void check_fail_at(uint64_t seed, int64_t tick, const char *file, int line) {
    fail_msg("%s:%d: they differ with seed %lu at tick %ld", file, line, (unsigned long)seed, (long)tick);
}

static inline void assert_says(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%s\" is not in \"%s\"", part, text);
}

#endif
