// The scene in which the tests of scripts play: a world on the leak-checking allocator, and a record of what
// it printed, traced and diagnosed.
//
//     TEST(setup_runs_as_the_program_loads) {
//         load("setup { print(\"hello\") }");
//         expect("0 none: hello\n");
//     }
//
// A test that is listed with STAGED also fails if memory leaks, or if an error or a limit is traced without
// the test having said that it would be.
#ifndef TEST_VM_SCENE_H
#define TEST_VM_SCENE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <ploy/script.h>

#include "support/allocator.h"

#if defined(__GNUC__)
#define MAYBE_UNUSED __attribute__((unused))
#else
#define MAYBE_UNUSED
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define TEST(name) static void name(void **state MAYBE_UNUSED)
#define STAGED(name) cmocka_unit_test_setup_teardown(name, scene_setup, scene_teardown)
int scene_setup(void **state);
int scene_teardown(void **state);

// The world

extern ploy_world *world;
extern test_allocator memory;

// Frees the world, checks for leaks, forgets the record, and makes a new world.
void scene_open(const ploy_world_def *def);
#define REOPEN(...) scene_open(PLOY_DEF(ploy_world_def, __VA_ARGS__))

// Loads `text` as main.ploy, or the sources of `def` if it is NULL, and records the diagnostics.
ploy_status try_load(const char *text, const ploy_script_def *def);
#define TRY_LOAD(text, ...) try_load(text, PLOY_DEF(ploy_script_def, __VA_ARGS__))

// Host calls that must succeed. A tick lasts a quarter of a second.
#define OK(call) assert_int_equal(call, PLOY_OK)
void load(const char *text);
void run(int ticks);
ploy_agent spawn(const char *type, const ploy_plan *doing);
ploy_value field_of(ploy_agent agent, const char *name);
void set_int(ploy_agent agent, const char *name, int32_t value);

// Has `action` called from a listener of the host, and so inside a callback in settle.
void inside_a_callback(void (*action)(void));

// Host calls that must fail. The second is for one that gives NULL, none or false.
#define FAILS(call, status) (allow_mistakes(), assert_int_equal(call, status))
#define GIVES_NOTHING(call, cause)                                                                           \
    (allow_mistakes(), assert_false(call), assert_int_equal(ploy_last_error(world)->status, cause))
void allow_mistakes(void);

// The record

// The lines "TICK AGENT: TEXT" that scripts have printed and callbacks have noted.
const char *journal(void);
void note(ploy_context *context, const char *format, ...);
void forget(void);
#define expect(text) (assert_string_equal(journal(), text), forget())

typedef struct traced {
    ploy_outcome outcome;
    int32_t place;
    int64_t tick;
    ploy_agent agent, other;
    char strategy[128], file[128], message[256], text[1024];
} traced;

// The latest entry of a kind in the trace, of which there must be one.
const traced *last_traced(ploy_trace_kind kind);

typedef struct diagnosed {
    char code[64], file[128], text[2048];
    uint32_t line, column, other_line;
} diagnosed;

// The errors of the latest load, without its warnings. The hook records them for any other call.
size_t error_count(void);
const diagnosed *error_at(size_t index);
void record_diagnostic(void *user, const ploy_diagnostic *diagnostic);

#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
void assert_contains_at(const char *text, const char *part, const char *file, int line);

// Property tests

// From a seeded stream, the next number below `limit`.
uint32_t draw(uint64_t *stream, uint32_t limit);

// For comparing two worlds. If the journals differ, the test fails and shows the program and both of them.
void remember_journal(void);
void expect_remembered_journal(uint64_t seed, const char *program);

#endif
