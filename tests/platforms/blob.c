#include "blob.h"

#include <stdlib.h>
#include <string.h>

bool blob_add(void *blob, const void *bytes, size_t count) {
    Blob *to = blob;
    if (to->size + count > to->capacity) {
        size_t capacity = 2 * (to->size + count);
        char *data = realloc(to->data, capacity);
        if (!data) return false;
        to->data = data;
        to->capacity = capacity;
    }
    if (count) memcpy(to->data + to->size, bytes, count);
    to->size += count;
    return true;
}

uint64_t hash_on(uint64_t hash, const char *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    return hash;
}
