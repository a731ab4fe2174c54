// The registered things of one kind, found by id, by name or by the address of their description.
#ifndef PL_RUNTIME_CATALOG_H
#define PL_RUNTIME_CATALOG_H

#include "base/compiler.h"
#include "base/memory.h"

// What a Type, a Strategy and an Event begin with.
typedef struct Entry {
    const void *key;  // the address that it was registered under; only compared, never read
    const void *copy; // the world's own description, which is a key too
    const char *name;
    uint64_t name_hash;
    void *user;
    struct Owned *owned; // the blocks of its description
    uint32_t size;       // of its own block, which ends with the name
    uint16_t id;         // from 1
    bool of_script;
    bool is_vacant; // it was a script's, and the present program has none of its name: see shelf.h
} Entry;

typedef struct CatalogSlot {
    uint64_t key;
    Entry *entry;
} CatalogSlot;

typedef struct Catalog {
    PL_ARRAY(Entry *) entries; // entry `id` is at id - 1
    CatalogSlot *slots;        // an open hash table of addresses, which are even, and name hashes, made odd
    uint32_t slot_count;
} Catalog;

static inline uint32_t pl_catalog_home(const Catalog *catalog, uint64_t key) {
    return (uint32_t)((key * UINT64_C(0x9e3779b97f4a7c15)) >> 40) & (catalog->slot_count - 1);
}

// The key's slot, or the empty one where it would go.
static inline CatalogSlot *pl_catalog_slot(const Catalog *catalog, uint64_t key) {
    uint32_t at = pl_catalog_home(catalog, key);
    while (PL_UNLIKELY(catalog->slots[at].key != key) && catalog->slots[at].key)
        at = (at + 1) & (catalog->slot_count - 1);
    return &catalog->slots[at];
}

// NULL if it is not registered.
static inline Entry *pl_catalog_find(const Catalog *catalog, const void *description) {
    return pl_catalog_slot(catalog, (uintptr_t)description)->entry;
}

Entry *pl_catalog_find_name(const Catalog *catalog, const char *name);

bool pl_catalog_init(const ploy_allocator *allocator, Catalog *catalog);

// Adds a zeroed struct of `size` bytes that begins with an Entry. Its own description will be `copy_offset`
// bytes into it. NULL if memory is short.
Entry *pl_catalog_add(const ploy_allocator *allocator, Catalog *catalog, size_t size, size_t copy_offset,
                      const void *key, const char *name);

// Gives the vacant entry of this name to a new description. NULL if there is none.
Entry *pl_catalog_reoccupy(Catalog *catalog, const void *key, const char *name);

// Must follow when entries have become vacant or have ceased to be.
void pl_catalog_reindex(Catalog *catalog);

// Frees all entries but the first `count`.
void pl_catalog_truncate(const ploy_allocator *allocator, Catalog *catalog, uint32_t count);
void pl_catalog_free(const ploy_allocator *allocator, Catalog *catalog);

// A block that lives as long as the entry: a copy of `bytes`, or zeroed if that is NULL. NULL if memory is
// short.
void *pl_entry_own(const ploy_allocator *allocator, Entry *entry, const void *bytes, size_t size);

// Replaces *text, unless it is NULL, with such a copy.
bool pl_entry_own_text(const ploy_allocator *allocator, Entry *entry, const char **text);

// Frees all those blocks.
void pl_entry_disown(const ploy_allocator *allocator, Entry *entry);

#endif
