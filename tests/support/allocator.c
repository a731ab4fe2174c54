#include "support/allocator.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { RUBBISH = 0xa5 };

// Precedes each block, and keeps it aligned as malloc's are.
typedef struct block_header {
    _Alignas(max_align_t) const test_allocator *owner;
    size_t size;
} block_header;

static block_header *allocate(test_allocator *memory, size_t size) {
    memory->allocations++;
    bool due = memory->keep_failing ? memory->allocations >= memory->fail_at
                                    : memory->allocations == memory->fail_at;
    if (memory->fail_at && due) {
        memory->failures++;
        return NULL;
    }
    block_header *header = size <= PTRDIFF_MAX - sizeof *header ? malloc(sizeof *header + size) : NULL;
    if (!header) return NULL;
    *header = (block_header){.owner = memory, .size = size};
    memset(header + 1, RUBBISH, size);
    memory->live_blocks++;
    memory->live_bytes += size;
    return header;
}

static void release(test_allocator *memory, block_header *header) {
    memory->live_blocks--;
    memory->live_bytes -= header->size;
    free(header);
}

static void *resize(void *user, void *block, size_t old_size, size_t new_size) {
    test_allocator *memory = user;
    block_header *old = block ? (block_header *)block - 1 : NULL;
    if (old && (old->owner != memory || old->size != old_size)) memory->misuses++;

    block_header *fresh = NULL;
    if (new_size) {
        fresh = allocate(memory, new_size);
        if (!fresh) return NULL;
        if (old) memcpy(fresh + 1, block, old->size < new_size ? old->size : new_size);
    }
    if (old) release(memory, old);
    if (memory->live_bytes > memory->peak_bytes) memory->peak_bytes = memory->live_bytes;
    return fresh ? fresh + 1 : NULL;
}

ploy_allocator test_allocator_hook(test_allocator *memory) {
    return (ploy_allocator){.resize = resize, .user = memory};
}

void test_allocator_assert_clean(const test_allocator *memory) {
    if (memory->misuses) fail_msg("%zu blocks came back with the wrong size or owner", memory->misuses);
    if (memory->live_blocks)
        fail_msg("%zu bytes leaked in %zu blocks", memory->live_bytes, memory->live_blocks);
}
