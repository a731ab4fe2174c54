// Which keys there are. They are dense near the world's tick and thin out with distance, up to a widest gap,
// which bounds the time of a seek. After that the oldest history goes.
#include <float.h>

#include "debug/history.h"
#include "runtime/snapshots.h"

enum {
    KEY_LEAST_INTERVAL = 16,    // ticks
    KEY_BYTES_A_TICK = 2 << 20, // that may be copied, on average
    KEY_WIDEST_GAP = 256,
    KEY_GAP_BY_DISTANCE = 2,
    KEY_FEW = 4,
    KEY_MOST_COUNT = 1024,
};

static int64_t key_tick(const History *h, uint32_t index) {
    return ploy_snapshot_tick(h->keys.items[index]);
}

static uint32_t keys_up_to(const History *h, int64_t tick) {
    uint32_t count = h->keys.count;
    while (count && key_tick(h, count - 1) > tick) count--;
    return count;
}

ploy_snapshot *pl_history_key_at(const History *h, int64_t tick) {
    uint32_t count = keys_up_to(h, tick);
    return count ? h->keys.items[count - 1] : NULL;
}

// Taking and dropping

ploy_snapshot *pl_history_snapshot(History *h) {
    World *world = h->world;
    ploy_error last = world->worker.error;
    ploy_snapshot *snapshot = h->spare ? h->spare : pl_snapshot_create(world);
    h->spare = NULL;
    if (snapshot && !world->broken && !pl_snapshot_take(world, snapshot, "history")) {
        pl_snapshot_trim(snapshot);
        h->key_size = pl_snapshot_footprint(snapshot);
        return snapshot;
    }
    ploy_snapshot_free(snapshot);
    world->worker.error = last;
    return NULL;
}

void pl_history_discard(History *h, ploy_snapshot *snapshot) {
    if (!snapshot) return;
    ploy_snapshot_free(h->spare);
    h->spare = snapshot;
}

static bool add_key(History *h) {
    bool has_room = PL_RESERVE(&h->world->def.allocator, h->keys, h->keys.count + 1);
    ploy_snapshot *key = has_room ? pl_history_snapshot(h) : NULL;
    if (!key) return false;
    uint32_t at = keys_up_to(h, h->world->tick);
    memmove(h->keys.items + at + 1, h->keys.items + at, (h->keys.count++ - at) * sizeof *h->keys.items);
    h->keys.items[at] = key;
    h->key_bytes += h->key_size;
    return true;
}

static void drop_key(History *h, uint32_t at) {
    h->key_bytes -= pl_snapshot_footprint(h->keys.items[at]);
    pl_history_discard(h, h->keys.items[at]);
    memmove(h->keys.items + at, h->keys.items + at + 1, (--h->keys.count - at) * sizeof *h->keys.items);
}

void pl_history_drop_keys_after(History *h, int64_t tick) {
    while (h->keys.count && key_tick(h, h->keys.count - 1) > tick) drop_key(h, h->keys.count - 1);
}

// Making room

// There must always be room for one more snapshot: the next key, or the present.
static bool is_over_budget(const History *h) {
    size_t spare = pl_snapshot_footprint(h->spare);
    size_t strides = (h->home ? 0 : 2 * sizeof(Stride) * h->strides.count) + h->call_bytes;
    size_t others = pl_snapshot_footprint(h->present) + (spare > h->key_size ? spare : h->key_size);
    return h->keys.count >= KEY_MOST_COUNT || strides + h->key_bytes + others > h->budget;
}

// The ticks that would be without a key if that one went.
static int64_t gap_without(const History *h, uint32_t index) {
    bool is_last = index + 1 == h->keys.count;
    if (!index || (is_last && !h->is_away)) return INT32_MAX;
    return (is_last ? pl_history_last_tick(h) : key_tick(h, index + 1)) - key_tick(h, index - 1);
}

// Drops the key whose loss leaves the smallest gap for its distance, if that is below `least`. False if none
// can be spared. A trip can leave wider gaps, since there nothing is forgotten to make room.
static bool thin_keys(History *h, double least) {
    uint32_t chosen = UINT32_MAX;
    int64_t widest = h->is_away ? 2 * KEY_WIDEST_GAP : KEY_WIDEST_GAP, now = h->world->tick;
    for (uint32_t i = 0; i < h->keys.count; i++) {
        int64_t tick = key_tick(h, i), gap = gap_without(h, i);
        const Stride *stride = &h->strides.items[pl_history_moment_at(h, tick)];
        // A recording has its saves to fall back on.
        bool is_needed = stride->ends_in_jump ? !stride->save : gap > widest && !stride->piece;
        double missed = (double)gap / (double)(1 + (tick < now ? now - tick : tick - now));
        if (is_needed || tick == now || missed >= least) continue;
        chosen = i;
        least = missed;
    }
    if (chosen != UINT32_MAX) drop_key(h, chosen);
    return chosen != UINT32_MAX;
}

// History then begins at the next key. False if there is none.
static bool forget_oldest(History *h) {
    uint32_t gone = keys_up_to(h, h->strides.items->tick);
    if (gone == h->keys.count) return false;
    if (gone) drop_key(h, 0);
    Stride *strides = h->strides.items;
    uint32_t first = pl_history_moment_at(h, key_tick(h, 0));
    for (uint32_t i = 0; i < first; i++) pl_history_free_calls(h, &strides[i]);
    memmove(strides, strides + first, (h->strides.count -= first) * sizeof *strides);
    *strides = (Stride){strides->tick, .kind = STRIDE_JUMP, .ends_in_jump = true};
    return true;
}

// The last seconds are what is looked at most, so with keys enough, quick seeks there come before a long
// past.
static bool make_room_in_history(History *h, bool may_forget) {
    while (is_over_budget(h)) {
        double widest = may_forget && h->keys.count > KEY_FEW ? KEY_GAP_BY_DISTANCE : DBL_MAX;
        if (!thin_keys(h, widest) && !(may_forget && forget_oldest(h))) return false;
    }
    return true;
}

static bool is_key_due(const History *h) {
    int64_t since = h->world->tick - ploy_snapshot_tick(pl_history_key_at(h, h->world->tick));
    return since >= KEY_LEAST_INTERVAL && (uint64_t)since >= h->key_size / KEY_BYTES_A_TICK;
}

bool pl_history_keep_up(History *h, bool needs_key) {
    // If the calls since the only key have filled the budget, a new one takes their place.
    if (!needs_key && !is_key_due(h) && make_room_in_history(h, true)) return true;
    bool fits = add_key(h) && make_room_in_history(h, true);
    h->crowded_at = fits ? 0 : h->world->living + 1;
    if (fits) return true;
    pl_history_cut(h, 0);
    ploy_snapshot_free(h->spare);
    h->spare = NULL;
    return false;
}

void pl_history_fill_in(History *h) {
    if (is_key_due(h) && make_room_in_history(h, false)) add_key(h);
}
