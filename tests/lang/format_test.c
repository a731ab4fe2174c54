#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "sample.h"
#include "support/allocator.h"
#include "trees.h"

typedef struct Formatted {
    Arena *arena;
    const char *text; // NULL until it is written
    int diagnostics;
} Formatted;

static void keep_text(void *user, const char *text, size_t length) {
    Formatted *result = user;
    assert_null(result->text);
    result->text = pl_arena_text(result->arena, text, length);
}

static void count_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    (void)diagnostic;
    ((Formatted *)user)->diagnostics++;
}

static ploy_status format_into(Formatted *result, const char *text, ploy_allocator allocator,
                               ploy_error *error) {
    ploy_source source = {"test.ploy", text, 0};
    ploy_format_def def = {sizeof def, &source, keep_text, result, count_diagnostic, result, allocator};
    return ploy_format(&def, error);
}

static const char *format_once(Arena *arena, const char *text) {
    Formatted result = {.arena = arena};
    ploy_error error;
    if (format_into(&result, text, (ploy_allocator){0}, &error)) fail_msg("%s in:\n%s", error.message, text);
    return result.text;
}

static const char *formatted(Arena *arena, const char *text) {
    const char *once = format_once(arena, text);
    assert_string_equal(format_once(arena, once), once);
    return once;
}

static void assert_layout(Arena *arena, const char *text, const char *expected) {
    assert_string_equal(formatted(arena, text), expected);
}

static void the_standard_layout_stays_as_it_is(void **state) {
    assert_layout(*state, test_sample, test_sample);
    assert_layout(*state, "", "");
}

static void spacing_and_line_ends_become_standard(void **state) {
    assert_layout(*state,
                  "\xEF\xBB\xBF\r\n\r\nfn f ( a:int=- 1, )->U ? [ 2 ]for U\r\n{\r\n\r\n\treturn(a)-f ( - a ) "
                  "[ 0 ] . x;;\r\n\r\n}",
                  "fn f(a: int = -1) -> U?[2] for U {\n    return (a) - f(-a)[0].x\n}\n");
    assert_layout(*state, "setup{for i in 0 .. -n{print( \"a { b+1 } {{\" )}}",
                  "setup { for i in 0..-n { print(\"a {b + 1} {{\") } }\n");
    assert_layout(*state, "setup {\n}\n\n\n\nenum E {a\nb}\n\n", "setup {}\n\nenum E {\n    a,\n    b,\n}\n");
    assert_layout(*state, "setup {\nif a {\nf(); g()\n}\nelse\n{\ng()\n}\n}",
                  "setup {\n    if a {\n        f()\n        g()\n    } else {\n        g()\n    }\n}\n");
}

static void a_block_stays_on_one_line_up_to_110_columns(void **state) {
    const char *text = test_nest(*state, "ö", "", "", 110 - strlen("setup { f(\"\"); g() }"));
    const char *line = pl_arena_print(*state, "setup { f(\"%s\"); g() }\n", text);
    assert_layout(*state, line, line);
    assert_layout(*state, pl_arena_print(*state, "setup { f(\"%s\"); gg() }", text),
                  pl_arena_print(*state, "setup {\n    f(\"%s\")\n    gg()\n}\n", text));
}

// With each `@` made a name of 40 letters.
static const char *stretched(Arena *arena, const char *text) {
    const char *done = "";
    for (const char *at; (at = strchr(text, '@')); text = at + 1)
        done = pl_arena_print(arena, "%s%.*s%s", done, (int)(at - text), text,
                              test_nest(arena, "n", "", "", 40));
    return pl_arena_print(arena, "%s%s", done, text);
}

static void assert_wrapped(Arena *arena, const char *code, const char *expected) {
    assert_layout(arena, stretched(arena, pl_arena_print(arena, "setup {\n%s\n}", code)),
                  stretched(arena, pl_arena_print(arena, "setup {\n%s}\n", expected)));
}

static void long_lines_wrap_at_their_loosest_places(void **state) {
    assert_wrapped(*state, "let x = @(@, @)", "    let x = @(\n        @, @,\n    )\n");
    assert_wrapped(*state, "f(@, g(@, 1), @)", "    f(\n        @,\n        g(@, 1),\n        @,\n    )\n");
    assert_wrapped(*state, "x = [@, @, @]", "    x = [\n        @, @,\n        @,\n    ]\n");
    assert_wrapped(*state, "if @ > 1 and @ or @ and b {\nfail\n}",
                   "    if @ > 1 and @\n            or @ and b {\n        fail\n    }\n");
    assert_wrapped(*state, "x = 2 * (@ + @ + @)", "    x = 2\n        * (@ + @\n            + @)\n");
    assert_wrapped(*state, "await E(@) from @ where @", "    await E(@) from @\n        where @\n");
    assert_wrapped(*state, "if @ { @() } else { @() }", "    if @ { @() }\n    else { @() }\n");
    assert_wrapped(*state, "print(\"@ {f(@, @)}\")", "    print(\"@ {f(@, @)}\")\n");
}

static void comments_stay_with_their_code(void **state) {
    assert_layout(
        *state, "// top  \n\n\n// more\nsetup { // head\n\n// own\nf() ; // tail\n\n\n  // last\n\n}\n// end",
        "// top\n\n// more\nsetup { // head\n    // own\n    f() // tail\n\n    // last\n}\n// end\n");
    assert_wrapped(*state, "f(a // one\n, b) // two",
                   "    f(\n        a, // one\n        b,\n    ) // two\n");
    assert_wrapped(*state, "x = a and // one\nb", "    x = a and // one\n        b\n");
    assert_wrapped(*state, "try {\nf()\n} // one\nelse {}",
                   "    try {\n        f()\n    } // one\n    else {}\n");
}

static void trailing_comments_of_successive_lines_are_aligned(void **state) {
    assert_wrapped(*state, "a = \"ö\" // 1\nlonger = 2// 2\n\nb = 3      // 3",
                   "    a = \"ö\"    // 1\n    longer = 2 // 2\n\n    b = 3 // 3\n");
}

static void tokens_that_would_run_together_are_kept_apart(void **state) {
    assert_wrapped(*state, "x = 1 .y", "    x = 1 .y\n");
    assert_wrapped(*state, "x = if; y = 1", "    x = if;\n    y = 1\n");
    assert_layout(*state, "; /// no documentation\n/// some\nsetup {}",
                  "/// no documentation\n\n/// some\nsetup {}\n");
}

static void a_file_with_errors_is_refused(void **state) {
    Formatted result = {.arena = *state};
    ploy_error error;
    assert_int_equal(format_into(&result, "setup {\n  f(1\n}", (ploy_allocator){0}, &error),
                     PLOY_ERROR_FORMAT);
    assert_null(result.text);
    assert_int_equal(result.diagnostics, 1);
    assert_non_null(strstr(error.message, "test.ploy:2:4: error"));
    assert_int_equal(format_into(&result, NULL, (ploy_allocator){0}, NULL), PLOY_ERROR_ARGUMENT);
    assert_int_equal(ploy_format(NULL, NULL), PLOY_ERROR_ARGUMENT);
}

static void a_layout_that_would_change_the_meaning_is_refused(void **state) {
    Formatted result = {.arena = *state};
    assert_int_equal(format_into(&result, "setup { x = spawn\nis T }", (ploy_allocator){0}, NULL),
                     PLOY_ERROR_FORMAT);
    assert_null(result.text);
    assert_int_equal(result.diagnostics, 0);
}

// The formatter's result has the same tree, and the same comments but for space at their ends.
static void assert_nothing_is_lost(Arena *arena, const SourceFile *file) {
    const char *text = formatted(arena, file->text);
    const SourceFile *result = test_parse(arena, text).file;
    assert_string_equal(test_sketch(arena, result->syntax), test_sketch(arena, file->syntax));
    assert_int_equal(result->comments.count, file->comments.count);
    for (uint32_t i = 0; i < result->comments.count; i++) {
        Span comment = result->comments.items[i];
        const char *original = file->text + file->comments.items[i].start;
        size_t length = comment.end - comment.start;
        assert_memory_equal(text + comment.start, original, length);
        assert_int_equal(length + strspn(original + length, " \t"), strcspn(original, "\r\n"));
    }
    assert_true(!strstr(text, " \n") && !strstr(text, "\n\n\n") && !strchr(text, '\r'));
}

// A line break means something after `return` and around `spawn`, and before a call's bracket; and no line
// can end inside a string.
static bool can_break_before(const SourceFile *file, const Token *token, bool is_in_string) {
    const char *before = file->text + token[-1].span.start;
    return !is_in_string && token->kind != TOKEN_OPEN_PAREN && strncmp(before, "return", 6) != 0 &&
           strncmp(before, "spawn", 5) != 0;
}

static const char *respaced_sample(Arena *arena, const SourceFile *sample, uint64_t *seed, uint32_t rarity) {
    static const char *const gaps[] = {"\n", "\r\n\n\n", " // a \n", "\n// b\n", "//c\n\n  // d\n\n",
                                       " ",  "\t  "};
    PL_ARRAY(char) text = {0};
    bool is_in_string = false;
    for (uint32_t i = 0, copied = 0; i < sample->tokens.count; i++) {
        const Token *token = &sample->tokens.items[i];
        if (i && !test_draw(seed, rarity)) {
            bool can_break = can_break_before(sample, token, is_in_string);
            for (const char *gap = can_break ? gaps[test_draw(seed, PL_COUNT(gaps))] : " "; *gap; gap++)
                assert_true(PL_PUSH(arena, text, *gap));
        }
        for (; copied < token->span.end; copied++) assert_true(PL_PUSH(arena, text, sample->text[copied]));
        is_in_string = token->kind == TOKEN_TEXT_HEAD || (is_in_string && token->kind != TOKEN_TEXT_TAIL);
    }
    return pl_arena_text(arena, text.items, text.count);
}

static void space_and_comments_between_any_tokens_change_nothing(void **state) {
    const SourceFile *sample = test_parse(*state, test_sample).file;
    const char *sketch = test_sketch(*state, sample->syntax);
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 120; round++) {
        Arena arena = {0};
        test_parsed parsed = test_parse(&arena, respaced_sample(&arena, sample, &seed, 1 + round % 12));
        assert_string_equal(test_messages(&parsed.diagnostics), "");
        assert_string_equal(test_sketch(&arena, parsed.file->syntax), sketch);
        assert_nothing_is_lost(&arena, parsed.file);
        pl_arena_free(&arena);
    }
}

// The sample's names are short, so here they grow, to make lines wrap everywhere.
static void wrapping_changes_nothing(void **state) {
    const SourceFile *sample = test_parse(*state, test_sample).file;
    uint64_t seed = 2;
    for (int round = 0; round < 60; round++) {
        Arena arena = {0};
        const char *text = round % 2 ? test_sample : respaced_sample(&arena, sample, &seed, 20);
        const SourceFile *file = test_parse(&arena, text).file;
        PL_ARRAY(char) longer = {0};
        for (uint32_t i = 0, copied = 0; i < file->tokens.count; i++) {
            const Token *token = &file->tokens.items[i];
            for (; copied < token->span.end; copied++) assert_true(PL_PUSH(&arena, longer, text[copied]));
            bool can_grow =
                token->kind == TOKEN_NAME && strchr("ABCDEFGHIJKLMNOPQRSTUVWXYZ", text[token->span.start]);
            can_grow |= token->kind == TOKEN_NAME && i && token[-1].kind == TOKEN_DOT;
            can_grow |= token->kind == TOKEN_FLOAT && token->span.end - token->span.start == 3 &&
                        text[copied - 2] == '.';
            for (uint32_t more = can_grow ? test_draw(&seed, 90) : 0; more; more--)
                assert_true(PL_PUSH(&arena, longer, '0'));
        }
        test_parsed parsed = test_parse_bytes(&arena, longer.items, longer.count);
        assert_string_equal(test_messages(&parsed.diagnostics), "");
        assert_nothing_is_lost(&arena, parsed.file);
        pl_arena_free(&arena);
    }
}

static void the_deepest_files_are_formatted(void **state) {
    const char *value = test_nest(*state, "f(1 + ", "2", ", 3)", 125);
    const char *code = test_nest(*state, "loop { ", pl_arena_print(*state, "x = %s", value), " }", 99);
    assert_nothing_is_lost(
        *state, test_parse(*state, pl_arena_print(*state, "setup { x = %s; %s }", value, code)).file);
}

static void any_allocation_can_fail(void **state) {
    for (size_t fail_at = 1;; fail_at++) {
        test_allocator memory = {.fail_at = fail_at};
        Formatted result = {.arena = *state};
        ploy_status status = format_into(&result, test_sample, test_allocator_hook(&memory), NULL);
        test_allocator_assert_clean(&memory);
        assert_int_equal(status, memory.failures ? PLOY_ERROR_MEMORY : PLOY_OK);
        assert_int_equal(!result.text, memory.failures > 0);
        if (!memory.failures) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_WITH_ARENA(the_standard_layout_stays_as_it_is),
        TEST_WITH_ARENA(spacing_and_line_ends_become_standard),
        TEST_WITH_ARENA(a_block_stays_on_one_line_up_to_110_columns),
        TEST_WITH_ARENA(long_lines_wrap_at_their_loosest_places),
        TEST_WITH_ARENA(comments_stay_with_their_code),
        TEST_WITH_ARENA(trailing_comments_of_successive_lines_are_aligned),
        TEST_WITH_ARENA(tokens_that_would_run_together_are_kept_apart),
        TEST_WITH_ARENA(a_file_with_errors_is_refused),
        TEST_WITH_ARENA(a_layout_that_would_change_the_meaning_is_refused),
        TEST_WITH_ARENA(space_and_comments_between_any_tokens_change_nothing),
        TEST_WITH_ARENA(wrapping_changes_nothing),
        TEST_WITH_ARENA(the_deepest_files_are_formatted),
        TEST_WITH_ARENA(any_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
