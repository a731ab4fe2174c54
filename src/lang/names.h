// A hash table from a name within a scope to a symbol. Any address can stand for a scope.
#ifndef PL_LANG_NAMES_H
#define PL_LANG_NAMES_H

#include "base/arena.h"

typedef struct NameEntry {
    const void *scope;
    const char *name;
    struct Symbol *symbol; // NULL once the name means nothing again
} NameEntry;

// Zeroed, it is empty.
typedef struct NameTable {
    PL_ARRAY(NameEntry) entries; // in the order of their coming, which no address can change
    uint32_t *buckets;           // the index of an entry plus 1, or 0. At most half are taken.
    uint32_t bucket_count;       // a power of two
} NameTable;

// NULL if there is none.
struct Symbol *pl_names_find(const NameTable *table, const void *scope, const char *name);

// Keeps the name itself and no copy. If memory is short, nothing changes.
void pl_names_set(Arena *arena, NameTable *table, const void *scope, const char *name, struct Symbol *symbol);

#endif
