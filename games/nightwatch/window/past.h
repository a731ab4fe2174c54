// The past of a world, as snapshots within a budget of memory.
//
// When it is full it gives up the snapshot that is least missed, so the last seconds are there tick by tick
// and the minutes before them ever more coarsely.
#ifndef NIGHTWATCH_PAST_H
#define NIGHTWATCH_PAST_H

#include <ploy/ploy.h>

enum { PAST_MOST_MOMENTS = 600 };

typedef struct Moment {
    ploy_snapshot *snapshot;
    int64_t tick;
    uint32_t edition; // of the minds, which the snapshot brings back too
} Moment;

// Zeroed, it is empty. The snapshots are freed with their world.
typedef struct Past {
    Moment moments[PAST_MOST_MOMENTS]; // oldest first
    uint32_t count;
} Past;

// Call it after each tick. A large world is taken less often, and if memory is short not at all.
void past_note(Past *past, ploy_world *world, uint32_t edition);

// Forgets what came after this tick, but for the oldest moment; and returns the newest that is left, or NULL.
const Moment *past_cut(Past *past, int64_t tick);

void past_clear(Past *past);

#endif
