#include "lang/names.h"

#include <string.h>

#include "base/hash.h"

// The bucket that has the name, or the free one that would.
static uint32_t *bucket_of_name(const NameTable *table, const void *scope, const char *name) {
    uint32_t mask = table->bucket_count - 1;
    for (uint32_t at = (uint32_t)pl_hash(pl_hash_text(name), (uintptr_t)scope);; at++) {
        uint32_t *bucket = &table->buckets[at & mask];
        if (!*bucket) return bucket;
        const NameEntry *entry = &table->entries.items[*bucket - 1];
        if (entry->scope == scope && strcmp(entry->name, name) == 0) return bucket;
    }
}

static bool double_name_buckets(Arena *arena, NameTable *table) {
    uint32_t count = table->bucket_count ? table->bucket_count * 2 : 256;
    uint32_t *buckets = pl_arena_take(arena, count, sizeof *buckets);
    if (!buckets) return false;
    table->buckets = buckets;
    table->bucket_count = count;
    for (uint32_t i = 0; i < table->entries.count; i++) {
        const NameEntry *entry = &table->entries.items[i];
        *bucket_of_name(table, entry->scope, entry->name) = i + 1;
    }
    return true;
}

struct Symbol *pl_names_find(const NameTable *table, const void *scope, const char *name) {
    uint32_t found = table->bucket_count ? *bucket_of_name(table, scope, name) : 0;
    return found ? table->entries.items[found - 1].symbol : NULL;
}

void pl_names_set(Arena *arena, NameTable *table, const void *scope, const char *name,
                  struct Symbol *symbol) {
    uint32_t found = table->bucket_count ? *bucket_of_name(table, scope, name) : 0;
    if (found) {
        table->entries.items[found - 1].symbol = symbol;
        return;
    }
    if (table->entries.count >= table->bucket_count / 2 && !double_name_buckets(arena, table)) return;
    if (PL_PUSH(arena, table->entries, (NameEntry){scope, name, symbol}))
        *bucket_of_name(table, scope, name) = table->entries.count;
}
