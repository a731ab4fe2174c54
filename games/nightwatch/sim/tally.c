#include "sim/tally.h"

#include <stdlib.h>
#include <string.h>

#include "sim/bytes.h"
#include "sim/host.h"

// A save has one for each strategy that has started. They are sorted by their keys' bytes, so that the order
// in which strategies were registered does not show.
typedef struct TallyRow {
    uint8_t key[8]; // FNV-1a of the name
    uint8_t count[8];
} TallyRow;

_Static_assert(sizeof(TallyRow) == 16, "a layout has no padding");

static TallyRow make_row(const ploy_strategy *strategy, uint64_t count) {
    uint64_t key = UINT64_C(0xcbf29ce484222325);
    for (const char *at = strategy->name; *at; at++) key = (key ^ (uint8_t)*at) * UINT64_C(0x100000001b3);
    TallyRow row;
    PUT_NUMBER(row.key, key);
    PUT_NUMBER(row.count, count);
    return row;
}

static int compare_keys(const void *one, const void *other) {
    return memcmp(one, other, sizeof((TallyRow){0}.key));
}

static uint64_t count_in(const TallyRow *rows, size_t count, const ploy_strategy *strategy) {
    TallyRow wanted = make_row(strategy, 0);
    const TallyRow *row = count ? bsearch(&wanted, rows, count, sizeof *rows, compare_keys) : NULL;
    return row ? GET_NUMBER(row->count) : 0;
}

uint64_t tally_started(const Tally *tally, ploy_world *world, const ploy_strategy *strategy) {
    return ploy_started_count(world, strategy) + count_in(tally->to_add, tally->count, strategy);
}

void tally_save(const Tally *tally, ploy_world *world, ploy_store *store) {
    const ploy_strategy *strategy;
    size_t count = 0;
    for (uint32_t i = 0; (strategy = ploy_strategy_at(world, i)) != NULL; i++)
        count += tally_started(tally, world, strategy) != 0;
    TallyRow *rows = ploy_store_add(store, count * sizeof *rows), *next = rows;
    if (!rows) return;
    for (uint32_t i = 0; (strategy = ploy_strategy_at(world, i)) != NULL; i++) {
        uint64_t started = tally_started(tally, world, strategy);
        if (started) *next++ = make_row(strategy, started);
    }
    qsort(rows, count, sizeof *rows, compare_keys);
}

static bool are_sorted(const TallyRow *rows, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (compare_keys(&rows[i - 1], &rows[i]) >= 0) return false;
    }
    return true;
}

ploy_status tally_load(Tally *tally, ploy_world *world, ploy_bytes bytes, const ploy_allocator *allocator) {
    const TallyRow *saved = bytes.data;
    size_t saved_count = bytes.size / sizeof *saved;
    if (bytes.size % sizeof *saved || !are_sorted(saved, saved_count)) return PLOY_ERROR_FORMAT;

    uint32_t strategies = 0;
    while (ploy_strategy_at(world, strategies)) strategies++;
    if (strategies > tally->capacity) {
        TallyRow *room = night_alloc(allocator, strategies * sizeof *room, NULL);
        if (!room) return PLOY_ERROR_MEMORY;
        tally_free(tally, allocator);
        *tally = (Tally){.to_add = room, .capacity = strategies};
    }
    for (uint32_t i = 0; i < strategies; i++) {
        const ploy_strategy *strategy = ploy_strategy_at(world, i);
        tally->to_add[i] =
            make_row(strategy, count_in(saved, saved_count, strategy) - ploy_started_count(world, strategy));
    }
    tally->count = strategies;
    qsort(tally->to_add, tally->count, sizeof *tally->to_add, compare_keys);
    return PLOY_OK;
}

void tally_free(Tally *tally, const ploy_allocator *allocator) {
    night_give_back(allocator, tally->to_add, tally->capacity * sizeof *tally->to_add);
}
