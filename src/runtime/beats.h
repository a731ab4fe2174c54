// Beats: the `every` blocks of a script's type, which run for life, whatever the agent's tasks do.
//
// When one is due follows from the agent's number and the clock alone. So the wheels here are no state of the
// world, and looking at an agent too early is harmless.
#ifndef PL_RUNTIME_BEATS_H
#define PL_RUNTIME_BEATS_H

#include "runtime/world.h"

// A shard has these if its type has beats.
typedef struct Beats {
    Wheel *wheels[WHEELS];
    Rows due; // are looked at in the next think
} Beats;

// For a newborn; and for all agents when a period may have changed.
void pl_beats_begin(const Actor *actor);
void pl_beats_begin_all(World *world);

void pl_beats_cancel(Beats *beats, uint32_t row);

// Runs those that are due, as the context's shard begins to think.
void pl_beats_run(ploy_context *context);

// Brings a shard's pulse forward to its next beat.
void pl_beats_schedule(const Beats *beats, Pulse *pulse);

void pl_beats_free(const ploy_allocator *allocator, Beats *beats);

#endif
