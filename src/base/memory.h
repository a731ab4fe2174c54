// Allocation through the host's hook. Every function reports failure and then leaves things as they were.
#ifndef PL_BASE_MEMORY_H
#define PL_BASE_MEMORY_H

#include <ploy/base/types.h>

// Calls the hook, or the C library for a zeroed one.
void *pl_resize(const ploy_allocator *allocator, void *block, size_t old_size, size_t new_size);

// A zeroed block of `count` items, or NULL if memory is short or the size overflows.
void *pl_alloc(const ploy_allocator *allocator, size_t count, size_t item_size);

// Frees a block with the sizes that it was allocated with. NULL is fine.
void pl_free(const ploy_allocator *allocator, void *block, size_t count, size_t item_size);

// Makes an array hold at least `needed` items, by doubling. `items` is the address of its pointer. New items
// are not zeroed. Call it through PL_RESERVE.
bool pl_grow(const ploy_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
             size_t item_size);

// A growable array of T. Zeroed, it is empty.
#define PL_ARRAY(T)                                                                                          \
    struct {                                                                                                 \
        T *items;                                                                                            \
        uint32_t count, capacity;                                                                            \
    }

// True when `array` has room for `needed` items in all.
#define PL_RESERVE(allocator, array, needed)                                                                 \
    ((needed) <= (array).capacity ||                                                                         \
     pl_grow(allocator, &(array).items, &(array).capacity, needed, sizeof *(array).items))

#define PL_ARRAY_FREE(allocator, array)                                                                      \
    pl_free(allocator, (array).items, (array).capacity, sizeof *(array).items)

#endif
