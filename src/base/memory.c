#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void *pl_resize(const ploy_allocator *allocator, void *block, size_t old_size, size_t new_size) {
    if (allocator->resize) return allocator->resize(allocator->user, block, old_size, new_size);
    if (new_size) return realloc(block, new_size);
    free(block);
    return NULL;
}

// A size of 0 would ask the hook to free, so an empty block takes one byte.
static size_t block_size(size_t count, size_t item_size) {
    return count && item_size ? count * item_size : 1;
}

void *pl_alloc(const ploy_allocator *allocator, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / item_size) return NULL;
    size_t size = block_size(count, item_size);
    void *block = pl_resize(allocator, NULL, 0, size);
    if (block) memset(block, 0, size);
    return block;
}

void pl_free(const ploy_allocator *allocator, void *block, size_t count, size_t item_size) {
    if (block) pl_resize(allocator, block, block_size(count, item_size), 0);
}

bool pl_grow(const ploy_allocator *allocator, void *items, uint32_t *capacity, size_t needed,
             size_t item_size) {
    uint64_t wanted = *capacity ? *capacity : 8;
    if (needed > UINT32_MAX / 2) return false;
    while (wanted < needed) wanted *= 2;
    if (wanted > SIZE_MAX / item_size) return false;

    void *block;
    memcpy(&block, items, sizeof block);
    block = pl_resize(allocator, block, *capacity * item_size, (size_t)wanted * item_size);
    if (!block) return false;
    memcpy(items, &block, sizeof block);
    *capacity = (uint32_t)wanted;
    return true;
}
