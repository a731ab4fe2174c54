// A worker: all that one thread of think writes outside the shard in its hands. Settle uses the world's own.
#ifndef PL_RUNTIME_WORKER_H
#define PL_RUNTIME_WORKER_H

#include <ploy/runtime/inspect.h>

#include "base/buffer.h"
#include "runtime/rows.h"

enum { TRACE_KINDS = PLOY_TRACE_PRINT + 1 };

// Steps are searched this many at a time, and a worker has room for a multiple of it.
enum { STEP_GROUP = 8 };

// What one agent's turn, or one handler, has used up (T4).
typedef struct Spent {
    uint32_t steps, effects;
} Spent;

typedef struct Worker {
    Buffer effects;        // raised in think
    Buffer scratch;        // a plan on its way from one form to another
    Buffer script_scratch; // what a script is spawning or printing
    Spent spent;
    const struct Ending *unwinding; // what frames are being ended with, for the trace
    ploy_agent cleaning;            // whose that is, outside think
    Spent *spent_in_lane;           // by row, for those that leave a lane of scripts
    uint32_t number;                // in the crew
    bool starved;                   // an allocation has failed
    uint32_t awake;
    uint64_t traced[TRACE_KINDS];
    PL_ARRAY(uint64_t) started; // by strategy id

    // For one shard's think (see think.c). Each list has room for all rows of the largest shard.
    uint32_t row_capacity, joiner_count;
    float tick_seconds;
    float *elapsed;  // all the same
    uint16_t *steps; // all PLOY_CONTINUE between lanes
    uint16_t *rows, *places, *groups, *leaving_steps, *joiners;
    Rows touched;       // places in the lane whose frames were changed by a call
    Rows left_to_lanes; // rows that were walked as far as a lane in this tick

    ploy_error error;
} Worker;

// Makes room for a shard of this many rows, outside think. False if memory is short.
bool pl_worker_reserve(const ploy_allocator *allocator, Worker *worker, uint32_t rows);

void pl_worker_begin_tick(Worker *worker, float seconds);
void pl_worker_free(const ploy_allocator *allocator, Worker *worker);

#endif
