// Parsing a text in a test, and looking at what came of it.
#ifndef TEST_LANG_TREES_H
#define TEST_LANG_TREES_H

#include "lang/parse.h"

// cmocka fixtures. The state is an Arena, which the functions below take their memory from.
int test_arena_open(void **state);
int test_arena_close(void **state);
#define TEST_WITH_ARENA(test) cmocka_unit_test_setup_teardown(test, test_arena_open, test_arena_close)

typedef struct test_parsed {
    const SourceFile *file;
    Diagnostics diagnostics;
} test_parsed;

// These fail the test if the tree does not have the shape that syntax.h promises. The file is "test.ploy".
test_parsed test_parse_bytes(Arena *arena, const char *bytes, size_t length);
test_parsed test_parse(Arena *arena, const char *text);

void test_assert_shape(const Syntax *file);

// A list of nodes in brief, such as `(CALL f (ARGUMENT 1)) (FAIL)`. In each are its kind, flags as +NAME,
// name, operator and number, and then its items, declared, target, value, extra, body and otherwise. A NAME
// or INT is just itself, and a BLOCK is `{...}`.
const char *test_sketch(Arena *arena, const Syntax *nodes);

// The diagnostics in order, each as "line:column code", with "; " between.
const char *test_problems(Diagnostics *diagnostics);

// The diagnostics in order, as people see them.
const char *test_messages(Diagnostics *diagnostics);

// `middle` between `count` times `before` and `count` times `after`.
const char *test_nest(Arena *arena, const char *before, const char *middle, const char *after, size_t count);

#endif
