// What the rest of the runtime needs of snapshots.
#ifndef PL_RUNTIME_SNAPSHOTS_H
#define PL_RUNTIME_SNAPSHOTS_H

#include "runtime/world.h"

// NULL if memory is short.
ploy_snapshot *pl_snapshot_create(World *world);

// The public functions, without their checks. Each sets the worker's error on failure. The second leaves the
// host's listeners that name an agent to pl_host_listeners_rejoin.
ploy_status pl_snapshot_take(World *world, ploy_snapshot *snapshot, const char *function);
ploy_status pl_snapshot_restore(World *world, const ploy_snapshot *snapshot, const char *function);

// Forgets what a tick or a settle was in the middle of, and what is only a cache of other agents than these.
void pl_world_calm(World *world);

void pl_snapshots_free(World *world);

// Gives back most of the memory that it does not use.
void pl_snapshot_trim(ploy_snapshot *snapshot);

// All the memory that it has taken, used or not; 0 for NULL.
size_t pl_snapshot_footprint(const ploy_snapshot *snapshot);

#endif
