// Keepers: the host's own state, which goes into snapshots and saves as bytes.
#ifndef PL_RUNTIME_KEEPERS_H
#define PL_RUNTIME_KEEPERS_H

#include "runtime/world.h"

typedef struct Keeper {
    ploy_keeper_def def; // with the world's own copy of the name
} Keeper;

// Adds a keeper's bytes to a buffer, from a multiple of 8 on, and pads them. Returns how many they are, or -1
// if memory is short.
int64_t pl_keeper_save(World *world, const Keeper *keeper, Buffer *to);

// Sets the worker's error on failure.
ploy_status pl_keeper_load(World *world, const Keeper *keeper, const void *bytes, size_t count,
                           const char *function);

// The same for all, each after its count in 8 bytes. The second stops where the bytes do.
bool pl_keepers_save(World *world, Buffer *to);
ploy_status pl_keepers_load(World *world, const Buffer *from, const char *function);

// NULL if there is none of that name.
const Keeper *pl_keeper_find(const World *world, const char *name);

void pl_keepers_free(World *world);

#endif
