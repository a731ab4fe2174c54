// A small world of bodies on a grid that is drawn in text.
#ifndef TESTS_STOCK_YARD_H
#define TESTS_STOCK_YARD_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <ploy/stock.h>

#define YARD_TICK 0.25

typedef struct Yard {
    ploy_grid *grid;
    ploy_world *world;
    ploy_stock *stock;
    ploy_outcome outcome; // of the last order that ended,
    int64_t ended_at;     // and its tick
    uint64_t misuses;     // that the test has expected
    int32_t place;        // of the last task that failed
    char mistake[256];    // the last that was logged
} Yard;

// Rows of `.` for open ground, `#` for rock and `~` for water. The list ends with NULL.
ploy_grid *yard_draw(const char *const *rows);
#define DRAW(...) yard_draw((const char *const[]){__VA_ARGS__, NULL})

ploy_grid *yard_field(int32_t width, int32_t height);

// Takes the grid. Closing also checks that nothing else was misused.
void yard_open(Yard *yard, ploy_grid *grid);
void yard_close(Yard *yard);

ploy_agent yard_body(Yard *yard, float x, float y, float speed);
ploy_vec2 yard_position(const Yard *yard, ploy_agent agent);
float yard_gap(const Yard *yard, ploy_agent a, ploy_agent b);
void yard_set(Yard *yard, int32_t x, int32_t y, ploy_tile_kind kind);

void yard_order(Yard *yard, ploy_agent agent, const ploy_plan *plan);
void yard_tick(Yard *yard, int ticks);

// Ticks until an order ends, and returns how many ticks that took. On each it checks that the walker has not
// gone further than its speed allows, or into a solid tile.
int yard_finish(Yard *yard, ploy_agent walker);

// Checks that the last order was refused as nonsense, with one error in the log.
void yard_expect_misuse(Yard *yard);

#define assert_at(yard, agent, want_x, want_y)                                                               \
    do {                                                                                                     \
        assert_float_equal(yard_position(yard, agent).x, want_x, 0.002f);                                    \
        assert_float_equal(yard_position(yard, agent).y, want_y, 0.002f);                                    \
    } while (0)

#define assert_failed(yard, failure)                                                                         \
    do {                                                                                                     \
        assert_int_equal((yard)->outcome, PLOY_FAILED);                                                      \
        assert_int_equal((yard)->place, failure);                                                            \
    } while (0)

#endif
