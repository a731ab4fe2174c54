#include "runtime/catalog.h"

#include <string.h>

#include "base/hash.h"

typedef struct Owned {
    struct Owned *next;
    uint64_t size;
} Owned;

enum { FIRST_SLOT_COUNT = 64, SLOTS_PER_ENTRY = 8 }; // an entry has three keys

static void *own_block(const ploy_allocator *allocator, Owned **list, size_t size) {
    Owned *block = pl_alloc(allocator, 1, sizeof *block + size);
    if (!block) return NULL;
    *block = (Owned){*list, size};
    *list = block;
    return block + 1;
}

static void free_blocks(const ploy_allocator *allocator, Owned *block) {
    while (block) {
        Owned *next = block->next;
        pl_free(allocator, block, 1, sizeof *block + (size_t)block->size);
        block = next;
    }
}

void *pl_entry_own(const ploy_allocator *allocator, Entry *entry, const void *bytes, size_t size) {
    void *block = own_block(allocator, &entry->owned, size);
    if (block && bytes) memcpy(block, bytes, size);
    return block;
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

static void index_entry(Catalog *catalog, Entry *entry) {
    index_key(catalog, entry->name_hash | 1, entry);
    index_key(catalog, (uintptr_t)entry->copy, entry);
    index_key(catalog, (uintptr_t)entry->key, entry);
}

static void index_all_entries(Catalog *catalog) {
    memset(catalog->slots, 0, catalog->slot_count * sizeof *catalog->slots);
    for (uint32_t i = 0; i < catalog->entries.count; i++) index_entry(catalog, catalog->entries.items[i]);
}

static bool resize_slots(const ploy_allocator *allocator, Catalog *catalog, uint32_t count) {
    CatalogSlot *slots = pl_alloc(allocator, count, sizeof *slots);
    if (!slots) return false;
    pl_free(allocator, catalog->slots, catalog->slot_count, sizeof *slots);
    catalog->slots = slots;
    catalog->slot_count = count;
    index_all_entries(catalog);
    return true;
}

bool pl_catalog_init(const ploy_allocator *allocator, Catalog *catalog) {
    return resize_slots(allocator, catalog, FIRST_SLOT_COUNT);
}

Entry *pl_catalog_find_name(const Catalog *catalog, const char *name) {
    Entry *entry = name ? pl_catalog_slot(catalog, pl_hash_text(name) | 1)->entry : NULL;
    return entry && strcmp(entry->name, name) == 0 ? entry : NULL;
}

Entry *pl_catalog_add(const ploy_allocator *allocator, Catalog *catalog, size_t size, size_t copy_offset,
                      const void *key, const char *name) {
    uint32_t id = catalog->entries.count + 1;
    if (!PL_RESERVE(allocator, catalog->entries, id)) return NULL;
    if (id * SLOTS_PER_ENTRY > catalog->slot_count &&
        !resize_slots(allocator, catalog, catalog->slot_count * 2))
        return NULL;

    Owned *owned = NULL;
    Entry *entry = own_block(allocator, &owned, size);
    if (!entry) return NULL;
    *entry = (Entry){key, (char *)entry + copy_offset, name, pl_hash_text(name), NULL, owned, (uint16_t)id};
    if (!pl_entry_own_text(allocator, entry, &entry->name)) {
        free_blocks(allocator, owned);
        return NULL;
    }
    catalog->entries.items[catalog->entries.count++] = entry;
    index_entry(catalog, entry);
    return entry;
}

void pl_catalog_truncate(const ploy_allocator *allocator, Catalog *catalog, uint32_t count) {
    if (catalog->entries.count <= count) return;
    while (catalog->entries.count > count)
        free_blocks(allocator, catalog->entries.items[--catalog->entries.count]->owned);
    index_all_entries(catalog);
}

void pl_catalog_free(const ploy_allocator *allocator, Catalog *catalog) {
    pl_catalog_truncate(allocator, catalog, 0);
    PL_ARRAY_FREE(allocator, catalog->entries);
    pl_free(allocator, catalog->slots, catalog->slot_count, sizeof *catalog->slots);
}
