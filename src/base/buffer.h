// A growable run of records of different sizes, each aligned to 8 bytes.
#ifndef PL_BASE_BUFFER_H
#define PL_BASE_BUFFER_H

#include <string.h>

#include "base/memory.h"

typedef PL_ARRAY(unsigned char) Buffer;

static inline size_t pl_padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

// Adds room for `size` bytes, not zeroed, and returns it; NULL if memory is short. The buffer may move.
static inline void *pl_buffer_add(const ploy_allocator *allocator, Buffer *buffer, size_t size) {
    size_t start = buffer->count, end = start + pl_padded(size);
    if (!PL_RESERVE(allocator, *buffer, end)) return NULL;
    buffer->count = (uint32_t)end;
    return buffer->items + start;
}

// memcpy for sizes that are usually small and not known when compiling, where a call would cost more than
// the copy. The two ends overlap in the middle.
static inline void pl_copy(void *to, const void *from, size_t size) {
    unsigned char *out = to;
    const unsigned char *in = from;
    if (size > 32) {
        memcpy(out, in, size);
    } else if (size >= 16) {
        memcpy(out, in, 16);
        memcpy(out + size - 16, in + size - 16, 16);
    } else if (size >= 8) {
        memcpy(out, in, 8);
        memcpy(out + size - 8, in + size - 8, 8);
    } else if (size >= 4) {
        memcpy(out, in, 4);
        memcpy(out + size - 4, in + size - 4, 4);
    } else if (size) {
        out[0] = in[0];
        out[size / 2] = in[size / 2];
        out[size - 1] = in[size - 1];
    }
}

// Zeroes a block that is usually small, and has room for a whole number of 8 bytes.
static inline void pl_zero_words(void *to, size_t size) {
    if (size > 16) {
        memset(to, 0, size);
    } else if (size) {
        memset(to, 0, 8);
        memset((unsigned char *)to + pl_padded(size) - 8, 0, 8);
    }
}

// pl_copy, with zeros for a NULL source.
static inline void pl_copy_or_zero(void *to, const void *from, size_t size) {
    if (from)
        pl_copy(to, from, size);
    else if (size)
        memset(to, 0, size);
}

#endif
