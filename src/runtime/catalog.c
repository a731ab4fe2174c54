#include "runtime/catalog.h"

#include <string.h>

#include "base/hash.h"

typedef struct Owned {
    struct Owned *next;
    uint64_t size;
} Owned;

enum { FIRST_SLOT_COUNT = 64, SLOTS_PER_ENTRY = 8 }; // an entry has three keys

void *pl_entry_own(const ploy_allocator *allocator, Entry *entry, const void *bytes, size_t size) {
    Owned *block = pl_alloc(allocator, 1, sizeof *block + size);
    if (!block) return NULL;
    *block = (Owned){entry->owned, size};
    entry->owned = block;
    return bytes ? memcpy(block + 1, bytes, size) : block + 1;
}

void pl_entry_disown(const ploy_allocator *allocator, Entry *entry) {
    while (entry->owned) {
        Owned *block = entry->owned;
        entry->owned = block->next;
        pl_free(allocator, block, 1, sizeof *block + (size_t)block->size);
    }
}

bool pl_entry_own_text(const ploy_allocator *allocator, Entry *entry, const char **text) {
    if (!*text) return true;
    *text = pl_entry_own(allocator, entry, *text, strlen(*text) + 1);
    return *text != NULL;
}

// The newest key gets its first choice of slot, since a game's own descriptions are looked up most. A later
// entry takes over an address that was used before, as happens when the host has freed a description.
static void index_key(Catalog *catalog, uint64_t key, Entry *entry) {
    CatalogSlot *slot = pl_catalog_slot(catalog, key), *home = &catalog->slots[pl_catalog_home(catalog, key)];
    *slot = *home;
    *home = (CatalogSlot){key, entry};
}

// A vacant one is only found by its name, and only if no other has that.
static void index_entry(Catalog *catalog, Entry *entry) {
    if (entry->is_vacant && pl_catalog_slot(catalog, entry->name_hash | 1)->entry) return;
    index_key(catalog, entry->name_hash | 1, entry);
    if (entry->is_vacant) return;
    index_key(catalog, (uintptr_t)entry->copy, entry);
    index_key(catalog, (uintptr_t)entry->key, entry);
}

void pl_catalog_reindex(Catalog *catalog) {
    memset(catalog->slots, 0, catalog->slot_count * sizeof *catalog->slots);
    for (uint32_t i = 0; i < catalog->entries.count; i++) index_entry(catalog, catalog->entries.items[i]);
}

static bool resize_slots(const ploy_allocator *allocator, Catalog *catalog, uint32_t count) {
    CatalogSlot *slots = pl_alloc(allocator, count, sizeof *slots);
    if (!slots) return false;
    pl_free(allocator, catalog->slots, catalog->slot_count, sizeof *slots);
    catalog->slots = slots;
    catalog->slot_count = count;
    pl_catalog_reindex(catalog);
    return true;
}

bool pl_catalog_init(const ploy_allocator *allocator, Catalog *catalog) {
    return resize_slots(allocator, catalog, FIRST_SLOT_COUNT);
}

static Entry *entry_named(const Catalog *catalog, const char *name, bool is_vacant) {
    Entry *entry = name ? pl_catalog_slot(catalog, pl_hash_text(name) | 1)->entry : NULL;
    return entry && entry->is_vacant == is_vacant && strcmp(entry->name, name) == 0 ? entry : NULL;
}

Entry *pl_catalog_find_name(const Catalog *catalog, const char *name) {
    return entry_named(catalog, name, false);
}

Entry *pl_catalog_reoccupy(Catalog *catalog, const void *key, const char *name) {
    Entry *entry = entry_named(catalog, name, true);
    if (!entry) return NULL;
    entry->key = key;
    entry->is_vacant = false;
    index_entry(catalog, entry);
    return entry;
}

Entry *pl_catalog_add(const ploy_allocator *allocator, Catalog *catalog, size_t size, size_t copy_offset,
                      const void *key, const char *name) {
    uint32_t id = catalog->entries.count + 1;
    if (!PL_RESERVE(allocator, catalog->entries, id)) return NULL;
    if (id * SLOTS_PER_ENTRY > catalog->slot_count &&
        !resize_slots(allocator, catalog, catalog->slot_count * 2))
        return NULL;

    size_t name_size = strlen(name) + 1;
    char *block = pl_alloc(allocator, 1, size + name_size);
    if (!block) return NULL;
    Entry *entry = (void *)block;
    *entry = (Entry){key,
                     block + copy_offset,
                     memcpy(block + size, name, name_size),
                     pl_hash_text(name),
                     .size = (uint32_t)(size + name_size),
                     .id = (uint16_t)id};
    catalog->entries.items[catalog->entries.count++] = entry;
    index_entry(catalog, entry);
    return entry;
}

void pl_catalog_truncate(const ploy_allocator *allocator, Catalog *catalog, uint32_t count) {
    if (catalog->entries.count <= count) return;
    while (catalog->entries.count > count) {
        Entry *entry = catalog->entries.items[--catalog->entries.count];
        pl_entry_disown(allocator, entry);
        pl_free(allocator, entry, 1, entry->size);
    }
    pl_catalog_reindex(catalog);
}

void pl_catalog_free(const ploy_allocator *allocator, Catalog *catalog) {
    pl_catalog_truncate(allocator, catalog, 0);
    PL_ARRAY_FREE(allocator, catalog->entries);
    pl_free(allocator, catalog->slots, catalog->slot_count, sizeof *catalog->slots);
}
