// Running work on several threads: the hook for an engine's job system, and a small pool for a game without.
#ifndef PLOY_BASE_JOBS_H
#define PLOY_BASE_JOBS_H

#include <ploy/base/types.h>

enum { PLOY_MAX_WORKERS = 64 };

typedef void ploy_job_fn(void *data, uint32_t index);

// Calls `job` once for each index below `count`, on any threads and in any order, and returns when all have
// returned. The jobs never wait for each other, so running them one after another is right too.
typedef void ploy_parallel_fn(void *user, ploy_job_fn *job, void *data, uint32_t count);

// Threads that sleep until there are jobs. Nothing else in Ploy starts a thread.
typedef struct ploy_pool ploy_pool;

typedef struct ploy_pool_def {
    uint32_t size;    // sizeof(ploy_pool_def)
    uint32_t threads; // 1 to PLOY_MAX_WORKERS. The caller's counts, so one fewer are started.
    ploy_allocator allocator;
} ploy_pool_def;

// Returns NULL on failure, with the cause in `error`: PLOY_ERROR_REFUSED where there are no threads to start.
PLOY_API ploy_pool *ploy_pool_create(const ploy_pool_def *def, ploy_error *error);

// Ends its threads. NULL is fine.
PLOY_API void ploy_pool_free(ploy_pool *pool);

// A ploy_parallel_fn whose `user` is a pool. One caller at a time may use a pool, and not from its jobs.
PLOY_API void ploy_pool_run(void *pool, ploy_job_fn *job, void *data, uint32_t count);

#endif
