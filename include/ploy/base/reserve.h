// A reserve: memory that is set aside and touched up front, so that no tick waits for the system.
#ifndef PLOY_BASE_RESERVE_H
#define PLOY_BASE_RESERVE_H

#include <ploy/base/types.h>

typedef struct ploy_reserve ploy_reserve;

typedef struct ploy_reserve_def {
    uint32_t size; // sizeof(ploy_reserve_def)
    size_t bytes;
    ploy_allocator allocator; // gives those, and whatever is needed beyond them
} ploy_reserve_def;

// Returns NULL on failure, with the cause in `error`.
PLOY_API ploy_reserve *ploy_reserve_create(const ploy_reserve_def *def, ploy_error *error);

// Free all that use it first. NULL is fine.
PLOY_API void ploy_reserve_free(ploy_reserve *reserve);

// An allocator's `resize`, whose `user` is a reserve: `.allocator = {ploy_reserve_resize, reserve}`. Worlds,
// grids and their threads can share one. A block that is freed is kept for the next of about its size, and
// goes back to the system only with the reserve.
PLOY_API void *ploy_reserve_resize(void *reserve, void *block, size_t old_size, size_t new_size);

// The `bytes` that would have been enough so far. Play the largest level, and reserve somewhat more.
PLOY_API size_t ploy_reserve_needed(ploy_reserve *reserve);

#endif
