// Blocks come in four sizes for each power of two. They are cut from the store in turn, and never joined or
// split, so every call takes the same few steps. Ploy's arrays double and its pages are all alike, which
// makes the same sizes come up again and again.
#include <ploy/base/reserve.h>

#include <string.h>

#include "base/atomic.h"
#include "base/error.h"
#include "base/memory.h"

enum { GRAIN = 16, SIZES_PER_DOUBLING = 4, BLOCK_SIZES = SIZES_PER_DOUBLING * 64, SMALLEST_PAGE = 4096 };

// Begins a block that is free.
typedef struct SpareBlock {
    struct SpareBlock *next;
} SpareBlock;

// Comes before a block that the store had no room for.
typedef struct Overflow {
    _Alignas(GRAIN) struct Overflow *next;
    size_t size;
} Overflow;

struct ploy_reserve {
    Atomic lock;
    ploy_allocator allocator;
    unsigned char *store;
    size_t capacity, used, needed;
    Overflow *overflows;
    SpareBlock *spares[BLOCK_SIZES];
};

typedef struct BlockSize {
    uint32_t index;
    size_t bytes;
} BlockSize;

// `wanted` is from 1 to SIZE_MAX / 2.
static BlockSize block_size_for(size_t wanted) {
    size_t grains = (wanted - 1) / GRAIN;
    uint32_t doublings = 0;
    for (; grains >= 2 * SIZES_PER_DOUBLING; grains /= 2) doublings++;
    return (BlockSize){doublings * SIZES_PER_DOUBLING + (uint32_t)grains, ((grains + 1) * GRAIN)
                                                                              << doublings};
}

static void *take_overflow(ploy_reserve *reserve, size_t bytes) {
    Overflow *overflow = pl_resize(&reserve->allocator, NULL, 0, sizeof *overflow + bytes);
    if (!overflow) return NULL;
    *overflow = (Overflow){reserve->overflows, sizeof *overflow + bytes};
    reserve->overflows = overflow;
    return overflow + 1;
}

static void *take_reserved(ploy_reserve *reserve, BlockSize size) {
    pl_lock(&reserve->lock);
    void *block = reserve->spares[size.index];
    if (block) {
        reserve->spares[size.index] = reserve->spares[size.index]->next;
    } else if (size.bytes <= reserve->capacity - reserve->used) {
        block = reserve->store + reserve->used;
        reserve->used += size.bytes;
        reserve->needed += size.bytes;
    } else if ((block = take_overflow(reserve, size.bytes)) != NULL) {
        reserve->needed += size.bytes;
    }
    pl_unlock(&reserve->lock);
    return block;
}

static void give_back_reserved(ploy_reserve *reserve, SpareBlock *block, BlockSize size) {
    pl_lock(&reserve->lock);
    block->next = reserve->spares[size.index];
    reserve->spares[size.index] = block;
    pl_unlock(&reserve->lock);
}

void *ploy_reserve_resize(void *reserve, void *block, size_t old_size, size_t new_size) {
    if (!reserve || new_size > SIZE_MAX / 2) return NULL;
    if (block && new_size && block_size_for(old_size).index == block_size_for(new_size).index) return block;
    void *moved = new_size ? take_reserved(reserve, block_size_for(new_size)) : NULL;
    if (!block || (new_size && !moved)) return moved;
    if (moved) memcpy(moved, block, old_size < new_size ? old_size : new_size);
    give_back_reserved(reserve, block, block_size_for(old_size));
    return moved;
}

ploy_reserve *ploy_reserve_create(const ploy_reserve_def *def, ploy_error *error) {
    ploy_reserve_def own;
    if (pl_def_read(&own, sizeof own, def, __func__, error)) return NULL;
    ploy_reserve *reserve = pl_alloc(&own.allocator, 1, sizeof *reserve);
    if (reserve) {
        reserve->allocator = own.allocator;
        reserve->capacity = own.bytes;
        reserve->store = pl_alloc(&own.allocator, own.bytes, 1);
        // A compiler may leave the zeroing to the system, which puts it off until each page is first written.
        for (size_t at = 0; reserve->store && at < own.bytes; at += SMALLEST_PAGE)
            ((volatile unsigned char *)reserve->store)[at] = 0;
        if (reserve->store) return reserve;
        ploy_reserve_free(reserve);
    }
    pl_error(error, PLOY_ERROR_MEMORY, "ploy_reserve_create: out of memory");
    return NULL;
}

void ploy_reserve_free(ploy_reserve *reserve) {
    if (!reserve) return;
    const ploy_allocator allocator = reserve->allocator;
    for (Overflow *overflow = reserve->overflows, *next; overflow; overflow = next) {
        next = overflow->next;
        pl_resize(&allocator, overflow, overflow->size, 0);
    }
    pl_free(&allocator, reserve->store, reserve->capacity, 1);
    pl_free(&allocator, reserve, 1, sizeof *reserve);
}

size_t ploy_reserve_needed(ploy_reserve *reserve) {
    if (!reserve) return 0;
    pl_lock(&reserve->lock);
    size_t needed = reserve->needed;
    pl_unlock(&reserve->lock);
    return needed;
}
