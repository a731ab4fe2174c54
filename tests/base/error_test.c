#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/error.h"

// One definition struct, as three versions of a header would have it.
typedef struct older_def {
    uint32_t size, a;
} older_def;

typedef struct our_def {
    uint32_t size, a, b;
} our_def;

typedef struct newer_def {
    uint32_t size, a, b, c;
} newer_def;

static void a_status_has_a_name_even_if_unknown(void **state) {
    (void)state;
    assert_string_equal(ploy_status_name(PLOY_ERROR_GONE), "gone");
    for (int status = PLOY_OK; status <= PLOY_ERROR_BROKEN; status++) {
        assert_non_null(ploy_status_name((ploy_status)status));
        assert_string_not_equal(ploy_status_name((ploy_status)status), "unknown");
    }
    assert_string_equal(ploy_status_name((ploy_status)1000), "unknown");
    assert_string_equal(ploy_status_name((ploy_status)-1), "unknown");
}

static void an_error_is_formatted_and_may_be_null(void **state) {
    (void)state;
    ploy_error error;
    assert_int_equal(pl_error(&error, PLOY_ERROR_LIMIT, "%d too many", 3), PLOY_ERROR_LIMIT);
    assert_int_equal(error.status, PLOY_ERROR_LIMIT);
    assert_string_equal(error.message, "3 too many");
    assert_int_equal(pl_error(NULL, PLOY_ERROR_FILE, "unseen"), PLOY_ERROR_FILE);
}

static void a_long_message_is_cut(void **state) {
    (void)state;
    ploy_error error;
    pl_error(&error, PLOY_ERROR_FORMAT, "%1000d", 1);
    assert_int_equal(strlen(error.message), sizeof error.message - 1);
}

static void members_that_a_caller_lacks_are_zero(void **state) {
    (void)state;
    our_def read = {9, 9, 9};
    assert_int_equal(pl_def_read(&read, sizeof read, &(older_def){sizeof(older_def), 5}, "f", NULL), PLOY_OK);
    assert_int_equal(read.a, 5);
    assert_int_equal(read.b, 0);
    assert_int_equal(pl_def_read(&read, sizeof read, NULL, "f", NULL), PLOY_OK);
    assert_int_equal(read.a, 0);
}

static void a_newer_caller_is_refused_only_if_it_uses_what_is_new(void **state) {
    (void)state;
    our_def read;
    ploy_error error;
    newer_def def = {sizeof def, 5, 6, 0};
    assert_int_equal(pl_def_read(&read, sizeof read, &def, "ploy_thing", &error), PLOY_OK);
    assert_int_equal(read.b, 6);
    def.c = 1;
    assert_int_equal(pl_def_read(&read, sizeof read, &def, "ploy_thing", &error), PLOY_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "link a newer library"));
}

static void a_definition_without_its_size_is_refused(void **state) {
    (void)state;
    const uint32_t sizes[] = {0, 3, 0xdeadbeef};
    for (size_t i = 0; i < PL_COUNT(sizes); i++) {
        our_def read, def = {.size = sizes[i]};
        ploy_error error;
        assert_int_equal(pl_def_read(&read, sizeof read, &def, "ploy_thing", &error), PLOY_ERROR_ARGUMENT);
        assert_non_null(strstr(error.message, "ploy_thing: the definition's `size`"));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_status_has_a_name_even_if_unknown),
        cmocka_unit_test(an_error_is_formatted_and_may_be_null),
        cmocka_unit_test(a_long_message_is_cut),
        cmocka_unit_test(members_that_a_caller_lacks_are_zero),
        cmocka_unit_test(a_newer_caller_is_refused_only_if_it_uses_what_is_new),
        cmocka_unit_test(a_definition_without_its_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
