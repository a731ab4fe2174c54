// A timer wheel for the rows of one shard. Each row has at most one timer. Moments are in any whole unit.
#ifndef PL_RUNTIME_WHEEL_H
#define PL_RUNTIME_WHEEL_H

#include "base/memory.h"
#include "runtime/rows.h"

#define PL_NEVER INT64_MAX

enum { WHEEL_SPOKES = 256 };

typedef struct Timer {
    uint16_t next;     // a row + 1, or 0
    uint16_t previous; // a row, or SHARD_ROWS + the spoke that it is first on
    uint32_t due;      // the low bits
} Timer;

// A timer within one turn of `now` is on the spoke of its moment. Later ones are on one more list, which is
// only looked at when its earliest draws near, so a long sleep costs no more than a short one.
typedef struct Wheel {
    int64_t now, earliest_far;
    uint64_t occupied[WHEEL_SPOKES / 64];
    uint16_t first[WHEEL_SPOKES + 1];
    Timer timers[];
} Wheel;

Wheel *pl_wheel_create(const ploy_allocator *allocator, uint32_t rows, int64_t now);
void pl_wheel_free(const ploy_allocator *allocator, Wheel *wheel, uint32_t rows);

// Sets the timer of a row that has none, for a moment after the wheel's `now`. A very distant one may go off
// early.
void pl_wheel_set(Wheel *wheel, uint32_t row, int64_t due);
void pl_wheel_cancel(Wheel *wheel, uint32_t row);

// Moves on to `now`, lists the rows whose timers go off, and returns how many.
uint32_t pl_wheel_turn(Wheel *wheel, int64_t now, uint16_t *rows);

// The next moment at which a turn has anything to do, or PL_NEVER.
int64_t pl_wheel_next(const Wheel *wheel);

#endif
