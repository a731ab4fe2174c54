#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "sample.h"
#include "support/allocator.h"
#include "trees.h"

static void assert_problems(Arena *arena, const char *text, const char *problems) {
    test_parsed parsed = test_parse(arena, text);
    assert_string_equal(test_problems(&parsed.diagnostics), problems);
}

static void each_mistake_of_a_file_is_found(void **state) {
    assert_problems(
        *state,
        "strategy A( {\n"
        "    wait 1 +\n"
        "}\n"
        "stratgy B() {\n"
        "    fail\n"
        "}\n"
        "agent C {\n"
        "    var x int\n"
        "    idle { if x = 1 {\n"
        "        x++\n"
        "    } }\n"
        "}\n",
        "1:11 unclosed-bracket; 2:13 unexpected-token; 4:1 not-a-declaration; 8:11 unexpected-token; "
        "9:17 assignment-as-value; 10:10 foreign-syntax");
}

static void a_missing_brace_is_reported_at_its_opener(void **state) {
    assert_problems(*state, "setup {\n    loop {\n        fail\n    fail\n}\nsetup {}",
                    "2:10 unclosed-bracket");
    assert_problems(*state, "setup {\n    loop {\n        fail\n}\nsetup {}", "2:10 unclosed-bracket");
    assert_problems(*state, "setup {\n    loop { fail\n    fail\n}", "2:10 unclosed-bracket");
    assert_problems(*state, "setup {\nfail\nfail\nagent A {}", "1:7 unclosed-bracket");
    assert_problems(*state, "setup {\n    loop {\n        loop {\n", "3:14 unclosed-bracket");
}

static void indentation_means_nothing_where_braces_add_up(void **state) {
    assert_problems(*state, "  setup {\n      loop {\nfail\n          }\nfail\n}", "");
}

static void a_brace_too_many_is_reported_where_it_stands(void **state) {
    assert_problems(*state, "setup {\n    loop {}\n    }\n    fail\n}\n", "3:5 stray-brace");
    assert_problems(*state, "setup {}\n}\nsetup {}", "2:1 stray-brace");
    assert_problems(*state, "setup {\n    if a\n        fail\n    }\n    fail\n}\n", "2:9 unexpected-token");
}

// The sample with `text` in the place of a stretch of it.
static test_parsed parse_edited_sample(Arena *arena, Span span, const char *text) {
    return test_parse(
        arena, pl_arena_print(arena, "%.*s%s%s", (int)span.start, test_sample, text, test_sample + span.end));
}

static void losing_any_one_token_gives_at_most_one_error(void **state) {
    const SourceFile *sample = test_parse(*state, test_sample).file;
    for (uint32_t i = 0; i < sample->tokens.count; i++) {
        Arena arena = {0};
        const Token *token = &sample->tokens.items[i];
        Span span = token->span;
        span.end += token->begins_line && test_sample[span.end] == ' ';
        test_parsed parsed = parse_edited_sample(&arena, span, "");
        // Without `states`, each of the two states is out of place.
        uint32_t most = strncmp(test_sample + span.start, "states", 6) == 0 ? 2 : 1;
        if (parsed.diagnostics.errors > most) fail_msg("%s", test_messages(&parsed.diagnostics));
        pl_arena_free(&arena);
    }
}

static void a_file_that_is_cut_off_anywhere_gets_at_most_one_error(void **state) {
    (void)state;
    for (size_t length = 0; length <= strlen(test_sample); length++) {
        Arena arena = {0};
        test_parsed parsed = test_parse_bytes(&arena, test_sample, length);
        if (parsed.diagnostics.errors > 1) fail_msg("%s", test_messages(&parsed.diagnostics));
        pl_arena_free(&arena);
    }
}

static void mangled_files_keep_the_shape_of_their_trees(void **state) {
    (void)state;
    static const char signs[] = "{}{}()[]\"\"\n\n\r\t ;,.:=-/\\'#*0e\x80\xC3\xE2\xFF";
    uint64_t seed = 1;
    size_t length = strlen(test_sample);
    for (int round = 0; round < 1500; round++) {
        Arena arena = {0};
        char *text = pl_arena_take(&arena, length + 1, 1);
        memcpy(text, test_sample, length + 1);
        for (uint32_t edits = 1 + test_draw(&seed, round % 2 ? 4 : 60); edits; edits--) {
            size_t count = 1 + test_draw(&seed, 20), at = test_draw(&seed, length - count);
            if (test_draw(&seed, 2))
                text[at] = signs[test_draw(&seed, sizeof signs - 1)];
            else
                memcpy(text + at, test_sample + test_draw(&seed, length - count), count);
        }
        test_parsed parsed = test_parse(&arena, text);
        assert_int_equal(parsed.diagnostics.errors + parsed.diagnostics.warnings > 0,
                         *test_messages(&parsed.diagnostics) != 0);
        pl_arena_free(&arena);
    }
}

static void parsing_stops_soon_after_the_last_error_that_is_kept(void **state) {
    const char *const lines[] = {"$\n", "oops\n", "const = \n", "setup { ) }\n"};
    for (size_t i = 0; i < PL_COUNT(lines); i++) {
        test_parsed parsed = test_parse(*state, test_nest(*state, lines[i], "", "", 5000));
        assert_int_equal(parsed.diagnostics.list.count, 100);
        assert_int_equal(parsed.diagnostics.errors, 101);
    }
}

static void any_allocation_can_fail(void **state) {
    const char *text = pl_arena_print(*state, "%s%s setup { oops; x = (1 + $ }", test_sample, test_sample);
    for (size_t fail_at = 1;; fail_at++) {
        test_allocator memory = {.fail_at = fail_at, .keep_failing = fail_at % 2};
        Arena arena = {.allocator = test_allocator_hook(&memory)};
        Diagnostics diagnostics = {.arena = &arena};
        const SourceFile *file = pl_parse(&diagnostics, "test.ploy", text, strlen(text));
        assert_int_equal(!file, memory.failures > 0);
        pl_diagnostics_deliver(&diagnostics, NULL, NULL, NULL);
        pl_arena_free(&arena);
        test_allocator_assert_clean(&memory);
        if (!memory.failures) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(each_mistake_of_a_file_is_found),
        TEST_WITH_ARENA(a_missing_brace_is_reported_at_its_opener),
        TEST_WITH_ARENA(indentation_means_nothing_where_braces_add_up),
        TEST_WITH_ARENA(a_brace_too_many_is_reported_where_it_stands),
        TEST_WITH_ARENA(losing_any_one_token_gives_at_most_one_error),
        TEST_WITH_ARENA(a_file_that_is_cut_off_anywhere_gets_at_most_one_error),
        TEST_WITH_ARENA(mangled_files_keep_the_shape_of_their_trees),
        TEST_WITH_ARENA(parsing_stops_soon_after_the_last_error_that_is_kept),
        TEST_WITH_ARENA(any_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
