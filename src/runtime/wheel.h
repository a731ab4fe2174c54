// A timer wheel for the rows of one shard. Each row has at most one timer. Moments are in any whole unit.
#ifndef PL_RUNTIME_WHEEL_H
#define PL_RUNTIME_WHEEL_H

#include "base/memory.h"
#include "runtime/rows.h"

#define PL_NEVER INT64_MAX

enum { WHEEL_SPOKES = 255 };

// A timer within one turn of `now` is one byte, which names the spoke of its moment, and the rows on a spoke
// are found with memchr. Linked lists would be shorter to read, but in a large world each link is a cache
// miss that has to wait for the one before. Later timers are only looked at when the earliest of them draws
// near, so a long sleep costs no more than a short one.
typedef struct Wheel {
    int64_t now, earliest_far;
    uint64_t occupied[(WHEEL_SPOKES + 63) / 64]; // a spoke whose timers were cancelled may still be here
    uint32_t spoke;                              // of `now`
    uint32_t row_count;
    uint32_t *far_dues; // their low bits; NULL until there is one
    Rows far;
    unsigned char spokes[]; // + 1, or 0 for none
} Wheel;

Wheel *pl_wheel_create(const ploy_allocator *allocator, uint32_t row_count, int64_t now);
void pl_wheel_free(const ploy_allocator *allocator, Wheel *wheel);

// Cancels all timers, and sets the present moment.
void pl_wheel_clear(Wheel *wheel, int64_t now);

// Makes room for timers beyond one turn. False if memory is short.
bool pl_wheel_reserve_far(const ploy_allocator *allocator, Wheel *wheel);

// `ahead` is from 1 to WHEEL_SPOKES.
static inline void pl_wheel_set_near(Wheel *wheel, uint32_t row, uint32_t ahead) {
    uint32_t spoke = wheel->spoke + ahead;
    spoke -= spoke >= WHEEL_SPOKES ? WHEEL_SPOKES : 0;
    wheel->occupied[spoke / 64] |= UINT64_C(1) << spoke % 64;
    wheel->spokes[row] = (unsigned char)(spoke + 1);
}

void pl_wheel_set_far(const ploy_allocator *allocator, Wheel *wheel, uint32_t row, int64_t due);

// Sets the timer of a row that has none, for a moment after the wheel's `now`. A distant one goes off early
// if it is very distant or memory is short.
static inline void pl_wheel_set(const ploy_allocator *allocator, Wheel *wheel, uint32_t row, int64_t due) {
    if (due - wheel->now <= WHEEL_SPOKES)
        pl_wheel_set_near(wheel, row, (uint32_t)(due - wheel->now));
    else
        pl_wheel_set_far(allocator, wheel, row, due);
}

static inline void pl_wheel_cancel(Wheel *wheel, uint32_t row) {
    wheel->spokes[row] = 0;
    if (wheel->far.summary) pl_rows_remove(&wheel->far, row);
}

// Moves on to `now`, and adds to `due` the rows whose timers go off.
void pl_wheel_turn(Wheel *wheel, int64_t now, Rows *due);

// The next moment at which a turn may have anything to do, or PL_NEVER.
int64_t pl_wheel_next(const Wheel *wheel);

#endif
