// The stage on which the runtime's tests play: a world on the leak-checking allocator, a journal and a trace.
//
//     TEST(k1_order_replaces_the_current_one) {
//         ploy_agent peon = unit(NAP("dig", FOREVER));
//         run(1);
//         order(peon, SAY("hello"));
//         run(1);
//         expect("1 Unit#1: dig starts\n"
//                "1 Unit#1: dig cancelled\n"
//                "2 Unit#1: hello\n");
//     }
//
// A test that is listed with STAGED also fails if memory leaks, if a probe's start has no cleanup, or if a
// call fails without the test having said that it would.
#ifndef TEST_RUNTIME_STAGE_H
#define TEST_RUNTIME_STAGE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>
#include <ploy/ploy.h>

#include "probes.h"

#define TEST(name) static void name(void **state MAYBE_UNUSED)
#define STAGED(name) cmocka_unit_test_setup_teardown(name, stage_setup, stage_teardown)
int stage_setup(void **state);
int stage_teardown(void **state);

// The world

extern ploy_world *world;

// Frees the world, forgets the journal and the trace, and makes a new world that knows the probes.
void stage_open(const ploy_world_def *def);
#define REOPEN(...) stage_open(PLOY_DEF(ploy_world_def, __VA_ARGS__))

// Frees the world, and keeps the journal.
void stage_close(void);

// Host calls that must succeed. The ticks of `run` last a quarter of a second.
#define OK(call) assert_int_equal(call, PLOY_OK)
void run(int ticks);
void tick(double seconds);
ploy_agent spawn(const ploy_type *type, const ploy_plan *doing); // registers the type first
ploy_agent unit(const ploy_plan *doing);
ploy_agent bonus(void);
void destroy(ploy_agent agent);
void order(ploy_agent agent, const ploy_plan *plan);
void enqueue(ploy_agent agent, const ploy_plan *plan);
void interrupt(ploy_agent agent, const ploy_plan *plan, int32_t priority);
void ping(ploy_agent receiver, int32_t n);                       // or to PLOY_ANYONE
void ping_from(ploy_agent sender, int32_t n);                    // to all
void poke(ploy_agent receiver, deed_fn *deed, ploy_agent other); // has a Unit's handler do the deed
void set_x(ploy_agent agent, int32_t x);
int32_t x_of(ploy_agent agent);

// Has the host note "order TAG OUTCOME" as each order ends, or "hears N" for each Ping.
void follow_orders(void);
ploy_listener follow_pings(ploy_agent from);

// The journal

// Adds the line "TICK AGENT: TEXT". Updates use `say`: agents may think in any order (T2), so the lines of
// think are sorted oldest first. All other callbacks use `note`.
void say(ploy_frame *frame, const char *format, ...);
void note(ploy_context *context, const char *format, ...);

// Compares the journal with a text, and empties it.
#define expect(text) expect_at(text, __FILE__, __LINE__)
void expect_at(const char *text, const char *file, int line);
void forget(void);
const char *journal(void);

// For lines. A name is good until the next call.
const char *word_for(ploy_outcome outcome);
const char *name_of(ploy_context *context, ploy_agent agent);

// The trace

typedef struct traced {
    ploy_trace_kind kind;
    ploy_outcome outcome;
    int64_t tick;
    int32_t place;
    ploy_agent agent, other, cause;
    char strategy[32], cause_strategy[32], text[400];
} traced;

// How many entries of a kind the log has had, and one of the first few hundred, which must exist.
size_t logged(ploy_trace_kind kind);
const traced *entry(ploy_trace_kind kind, size_t index);

// Says that calls fail on purpose in this test.
void allow_errors(void);

// Checks that the last error has this status, and names this function.
#define expect_error(context, status, function) expect_error_at(context, status, function, __FILE__, __LINE__)
void expect_error_at(ploy_context *context, ploy_status status, const char *function, const char *file,
                     int line);

#define assert_same(a, b) assert_int_equal((a).bits, (b).bits)
#define assert_contains(text, part) assert_contains_at(text, part, __FILE__, __LINE__)
void assert_contains_at(const char *text, const char *part, const char *file, int line);

#endif
