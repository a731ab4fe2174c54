// A stable sort of keyed values, in time proportional to their number.
#ifndef PL_BASE_SORT_H
#define PL_BASE_SORT_H

#include "base/memory.h"

typedef struct Keyed {
    uint64_t key, value;
} Keyed;

typedef PL_ARRAY(Keyed) KeyedArray;

// Sorts by key. The lowest `ignored_bits` of the keys never decide the order, and are skipped for speed.
// `spare` is working space, grown as needed. False, with nothing changed, if memory is short.
bool pl_sort_keyed(const ploy_allocator *allocator, KeyedArray *array, KeyedArray *spare,
                   uint32_t ignored_bits);

// The index of the first of some sorted items whose key is not below `key`, or `count`.
uint32_t pl_keyed_find(const Keyed *items, uint32_t count, uint64_t key);

#endif
