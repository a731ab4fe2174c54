// Bytes that grow, and a hash of bytes.
#ifndef PLATFORMS_BLOB_H
#define PLATFORMS_BLOB_H

#include <ploy/ploy.h>

// Zeroed, it is empty. Free `data`.
typedef struct Blob {
    char *data;
    size_t size, capacity;
} Blob;

// False if memory is short. It serves as a recording's hook.
bool blob_add(void *blob, const void *bytes, size_t count);

static inline ploy_bytes blob_bytes(const Blob *blob) {
    return (ploy_bytes){blob->data, blob->size};
}

// FNV-1a.
#define HASH_OF_NOTHING UINT64_C(0xcbf29ce484222325)
uint64_t hash_on(uint64_t hash, const char *bytes, size_t count);

#endif
