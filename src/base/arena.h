// Memory that is taken piece by piece and freed all at once.
#ifndef PL_BASE_ARENA_H
#define PL_BASE_ARENA_H

#include <stdarg.h>

#include "base/compiler.h"
#include "base/memory.h"

// With all but the allocator zeroed, it is empty.
typedef struct Arena {
    ploy_allocator allocator;
    struct ArenaBlock *blocks;
    size_t room;  // left in the first block
    bool starved; // an allocation has failed. It stays set, so a long job can look once at its end.
} Arena;

// A zeroed piece of `count` items, aligned to 8 bytes; NULL if memory is short.
void *pl_arena_take(Arena *arena, size_t count, size_t item_size);
#define PL_NEW(arena, T) ((T *)pl_arena_take(arena, 1, sizeof(T)))

// These give a text that ends with a NUL, and "" if memory is short.
const char *pl_arena_text(Arena *arena, const char *bytes, size_t length);
const char *pl_arena_print(Arena *arena, const char *format, ...) PL_PRINTF(2, 3);
const char *pl_arena_print_list(Arena *arena, const char *format, va_list arguments) PL_PRINTF(2, 0);

// Adds an item to a PL_ARRAY that lives in the arena. False if memory is short. The array may move.
#define PL_PUSH(arena, array, ...)                                                                           \
    (((array).count < (array).capacity ||                                                                    \
      pl_arena_grow(arena, &(array).items, &(array).capacity, sizeof *(array).items)) &&                     \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

bool pl_arena_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size);

void pl_arena_free(Arena *arena);

#endif
