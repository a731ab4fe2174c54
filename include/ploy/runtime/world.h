// Making a world, registering things with it, and ticking it.
//
// A call that fails returns a status (or none, NULL, 0 or false), leaves its cause in ploy_last_error, and
// tells the log hook. Two worlds share nothing mutable; the host uses one from one thread at a time. A
// callback must return: no exception or longjmp may pass through Ploy.
//
// A call that finds no memory for its own effect gives PLOY_ERROR_MEMORY and changes nothing. If memory runs
// out later, within a tick or for the handlers, cleanups and further effects that a call leads to, there is
// no way back: the status is the same, and the world is broken. It can then be read, freed with all its
// cleanups, or mended by a snapshot or a save, and any other call gives PLOY_ERROR_BROKEN.
#ifndef PLOY_RUNTIME_WORLD_H
#define PLOY_RUNTIME_WORLD_H

#include <ploy/base/jobs.h>
#include <ploy/runtime/define.h>

typedef struct ploy_trace ploy_trace;

typedef struct ploy_world_def {
    uint32_t size; // sizeof(ploy_world_def)
    // The kinds of trace that `log` gets, as bits 1 << ploy_trace_kind; PLOY_TRACE_USUAL by default.
    uint32_t log_mask;
    // Gets the trace. What think produced comes first in settle, oldest agent first; only a refused read or
    // write of fields comes at once, as the callback may not survive its NULL. The hook can read the world
    // but not change it; with several workers, that one comes on a worker's thread and must not call Ploy.
    // ploy_log_to_file is a ready one.
    void (*log)(void *user, const ploy_trace *trace);
    void *log_user;
    uint64_t seed;
    void *user; // for ploy_user
    ploy_allocator allocator;

    // Limits. Going past one is counted and traced (N1).
    uint32_t max_agents;     // alive at once; 16,000,000 by default and at most. One more is not spawned.
    uint32_t max_depth;      // of the frames in a task; 256 by default, 65,535 at most. Then `runaway`.
    uint32_t max_steps;      // updates and passes of an agent in a tick; 100,000 by default. Then `runaway`.
    uint32_t max_tasks;      // on an agent's stack; 256 by default. One more interrupt is dropped.
    uint32_t max_orders;     // in an agent's queue, and tasks waiting for admission; 64 by default
    uint32_t max_deliveries; // to agents in one tick (E5); no cap by default. The rest wait.
    uint32_t max_backlog;    // events that wait for a later tick; 1,000,000 by default. More are dropped.
    uint32_t max_chain;      // effects that one effect may lead to; 16,000,000 by default. More are dropped.
    uint64_t max_memory;     // bytes, scripts included; no limit by default. Beyond it, allocations fail.

    // Think is split into so many jobs, 1 by default, for `parallel` to run: ploy_pool_run, or the engine's
    // own. No result depends on either. With more than one, the allocator must be safe to call from several
    // threads. docs/embedding/threads.md says which callbacks run where.
    uint32_t workers;
    ploy_parallel_fn *parallel;
    void *parallel_user;
    // Agents are stored, and handed to workers, in runs of one type. A type's first run has room for so many,
    // 64 by default and 4,096 at most, and later ones grow. Fewer spreads a small world over the workers. The
    // bits of ids depend on it, but not their order or the world's hash.
    uint32_t first_run;
} ploy_world_def;

// Makes a world; `def` may be NULL. Returns NULL on failure, with the cause in `error`.
PLOY_API ploy_world *ploy_world_create(const ploy_world_def *def, ploy_error *error);

// Cancels every task, in no particular order of agents, so that all cleanups run, and frees the world. Of
// what the cleanups raise, only commands to the host take effect. The host's listeners hear those, and of the
// tickets that are cancelled. NULL is fine. Refused inside a callback.
PLOY_API ploy_status ploy_world_free(ploy_world *world);

// Runs one tick, think and then settle, of a length from 0 to 3,600 seconds. Refused inside a callback. A
// world can run for 146 years of its own time.
PLOY_API ploy_status ploy_world_tick(ploy_world *world, double seconds);

// Gives a context that records effects for a tick to come (T7): spawns, destructions, orders, interrupts,
// events, ticket answers and ploy_field_set. They are applied in order as that tick begins, as if the host
// made them just before it, except that under a cap the events wait their turn. The context is valid until
// the next ploy_world_post or tick. At most 4,096 ticks can have posts. NULL on failure; refused inside a
// callback.
PLOY_API ploy_context *ploy_world_post(ploy_world *world, int64_t tick);

// Changes the cap on deliveries (E5); 0 lifts it. Refused inside a callback.
PLOY_API ploy_status ploy_world_cap_deliveries(ploy_world *world, uint32_t max_deliveries);

// Each of these registers a description, and all those that it points to. Registering one again is fine; a
// second one with the same name is an error. Refused inside a callback. A strategy that is only called or
// ordered is not pointed to, so register each. A `user` that is not NULL is what ploy_user gives in the
// callbacks of that type or strategy.
PLOY_API ploy_status ploy_type_register(ploy_world *world, const ploy_type *type, void *user);
PLOY_API ploy_status ploy_strategy_register(ploy_world *world, const ploy_strategy *strategy, void *user);
PLOY_API ploy_status ploy_event_register(ploy_world *world, const ploy_event *event);

// Registers each description, of any kind, in a list that ends with NULL, and stops at the first failure:
// PLOY_REGISTER(world, &Unit_type, &Hurt_event, &MoveTo_strategy).
PLOY_API ploy_status ploy_register(ploy_world *world, const void *const *descriptions);
#define PLOY_REGISTER(world, ...) ploy_register(world, (const void *const[]){__VA_ARGS__, NULL})

// The world's own copy of a description, which serves as a handle too. NULL, which is no error, if there is
// none of that name: check it, since to ploy_agent_count and ploy_span_next a NULL type means all.
// A type's copy lists its bases' members and handlers as well as its own, and has no `idle`.
PLOY_API const ploy_type *ploy_type_find(ploy_context *context, const char *name);
PLOY_API const ploy_strategy *ploy_strategy_find(ploy_context *context, const char *name);
PLOY_API const ploy_event *ploy_event_find(ploy_context *context, const char *name);

// The registered strategies in turn, the built-in ones first; NULL past the last.
PLOY_API const ploy_strategy *ploy_strategy_at(ploy_context *context, uint32_t index);

// The number of the tick that is running, or else of the last one; 0 before the first.
PLOY_API int64_t ploy_now(ploy_context *context);

// The sum of the lengths of all ticks so far, in seconds.
PLOY_API double ploy_time(ploy_context *context);

// The user pointer of the type or strategy whose callback this is, or else the world's.
PLOY_API void *ploy_user(ploy_context *context);

// The worker that runs this callback, for scratch memory of one's own: below ploy_worker_count, and 0 outside
// think. No two callbacks with the same number run at once.
PLOY_API uint32_t ploy_worker(ploy_frame *frame);
PLOY_API uint32_t ploy_worker_count(ploy_context *context);

// A ploy_parallel_fn whose `user` is a world: runs jobs through the world's `parallel`, for work between
// ticks. The jobs must not call the world. With one worker, and in think, the caller runs them itself.
PLOY_API void ploy_world_run_jobs(void *world, ploy_job_fn *job, void *data, uint32_t count);

// The last failure of a call on this world; in think, on this frame's worker, so there ask only after a call
// has failed. Never NULL, and valid until the next call.
PLOY_API const ploy_error *ploy_last_error(ploy_context *context);

#endif
