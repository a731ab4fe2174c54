// Making strides of what the host does.
#include "debug/history.h"

#include "base/hash.h"
#include "runtime/keepers.h"

// With more agents, hashing all would show in the time of a tick.
enum { HASHED_IN_EACH_TICK = 256, MOST_HASHED = 4096 };

// This one never leaves the process. So it can take the bytes as they lie, and in lanes that a processor
// mixes side by side.
static bool hash_keeper_quickly(World *world, const Keeper *keeper, uint64_t *hash) {
    Buffer *bytes = &world->worker.scratch;
    bytes->count = 0;
    int64_t count = pl_keeper_save(world, keeper, bytes);
    uint64_t lanes[4] = {(uint64_t)count};
    for (size_t i = 0; count > 0 && i < bytes->count / 8; i++) {
        uint64_t word;
        memcpy(&word, bytes->items + 8 * i, sizeof word);
        lanes[i % 4] = pl_mix(lanes[i % 4] ^ word) + 1;
    }
    *hash = pl_hash(pl_hash(pl_hash(lanes[0], lanes[1]), lanes[2]), lanes[3]);
    return count >= 0;
}

void pl_history_init(History *h, World *world, Probe *probe, size_t budget, ploy_replay_def replay) {
    const ploy_allocator *allocator = &world->def.allocator;
    *h = (History){world,
                   probe,
                   replay,
                   budget,
                   {world, hash_keeper_quickly, {allocator}},
                   .has_jumped = true,
                   .timeline = {allocator}};
}

void pl_history_free(History *h) {
    const ploy_allocator *allocator = &h->world->def.allocator;
    pl_history_cut(h, 0);
    PL_ARRAY_FREE(allocator, h->strides);
    PL_ARRAY_FREE(allocator, h->keys);
    ploy_snapshot_free(h->spare);
    ploy_snapshot_free(h->present);
    ploy_snapshot_free(h->home);
    pl_timeline_free(&h->timeline);
    pl_scribe_free(&h->scribe);
}

// Finding and dropping strides

uint32_t pl_history_moment_at(const History *h, int64_t tick) {
    uint32_t low = 0;
    for (uint32_t high = h->strides.count; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(h->strides.items[middle].tick <= tick ? &low : &high) = middle;
    }
    while (low && h->strides.items[low].kind == STRIDE_CALLS) low--;
    return low;
}

int64_t pl_history_first_tick(const History *h) {
    int64_t now = h->world->tick;
    return h->strides.count && h->strides.items->tick < now ? h->strides.items->tick : now;
}

int64_t pl_history_last_tick(const History *h) {
    return h->is_away ? h->strides.items[h->strides.count - 1].tick : h->world->tick;
}

void pl_history_free_calls(History *h, const Stride *stride) {
    pl_free(&h->world->def.allocator, (void *)stride->calls.data, stride->calls.size, 1);
    h->call_bytes -= stride->calls.size;
}

void pl_history_cut(History *h, uint32_t count) {
    while (h->strides.count > count) pl_history_free_calls(h, &h->strides.items[--h->strides.count]);
    pl_history_drop_keys_after(h, count ? h->strides.items[count - 1].tick : -1);
}

// Adding them. What cannot be kept counts as a jump.

static bool add_stride(History *h, Stride stride) {
    h->has_jumped |= !PL_RESERVE(&h->world->def.allocator, h->strides, h->strides.count + 1);
    if (!h->has_jumped) h->strides.items[h->strides.count++] = stride;
    return !h->has_jumped;
}

static void add_calls(History *h) {
    Scribe *scribe = &h->scribe;
    pl_scribe_catch_up(scribe);
    h->has_jumped |= scribe->is_starved;
    if (!pl_scribe_has_calls(scribe)) return;
    pl_scribe_end_calls(scribe);
    const Buffer *bytes = &scribe->w.bytes;
    bool is_whole = !pl_writer_finish(&scribe->w, "history", NULL);
    void *copy = is_whole ? pl_alloc(scribe->w.allocator, bytes->count, 1) : NULL;
    h->has_jumped |= !copy;
    if (copy &&
        add_stride(h, (Stride){h->world->tick, .calls = {copy, bytes->count}, .kind = STRIDE_CALLS})) {
        memcpy(copy, bytes->items, bytes->count);
        h->call_bytes += bytes->count;
    } else {
        pl_free(scribe->w.allocator, copy, bytes->count, 1);
    }
}

uint64_t pl_history_fingerprint(World *world) {
    bool is_hashed =
        world->living <= MOST_HASHED && world->tick % (1 + world->living / HASHED_IN_EACH_TICK) == 0;
    uint64_t counts =
        pl_hash(pl_hash(pl_hash(world->births, world->living), world->connections), world->arrivals);
    return is_hashed ? pl_hash(counts, ploy_world_hash(&world->host)) : counts;
}

static void add_tick(History *h, StrideKind kind, double seconds) {
    World *world = h->world;
    h->has_jumped |= world->broken;
    if (h->has_jumped) return;
    h->has_jumped = world->tick <= h->strides.items[h->strides.count - 1].tick; // a round without a tick
    if (!add_stride(h, (Stride){world->tick, .seconds = seconds, .fingerprint = pl_history_fingerprint(world),
                                .kind = kind}))
        return;
    pl_scribe_take_as_known(&h->scribe);
    h->has_jumped = !pl_history_keep_up(h, false);
}

// Jumps

// The moment of this tick, if there is one, stays as the way here, so that its breakpoints can be hit again.
static void add_jump(History *h) {
    World *world = h->world;
    uint32_t last = pl_history_moment_at(h, world->tick);
    bool keeps_any = h->strides.count && h->strides.items[last].tick <= world->tick;
    pl_history_cut(h, keeps_any ? last + 1 : 0);
    pl_history_drop_keys_after(h, world->tick - 1);
    h->has_jumped = false;
    bool is_there = keeps_any && h->strides.items[last].tick == world->tick;
    if (!is_there && !add_stride(h, (Stride){world->tick, .kind = STRIDE_JUMP})) return;
    Stride *stride = &h->strides.items[h->strides.count - 1];
    stride->ends_in_jump = true;
    stride->save = NULL;

    if (pl_scribe_has_calls(&h->scribe)) pl_scribe_end_calls(&h->scribe); // the key has them
    h->scribe.is_starved = false;
    pl_scribe_take_as_known(&h->scribe);
    h->has_jumped = !pl_history_keep_up(h, true);
}

void pl_history_land(History *h) {
    World *world = h->world;
    if (h->is_away || world->broken) return;
    if (world->is_off_record && !h->home) {
        world->is_off_record = false;
        h->is_playing = true;
        pl_witness(world, DEED_LOAD, NULL);
        h->is_playing = false;
    }
    bool may_fit = !h->crowded_at || world->living < h->crowded_at - h->crowded_at / 4 - 1;
    if (h->has_jumped && may_fit) add_jump(h);
}

void pl_history_branch(History *h) {
    pl_history_cut(h, h->next);
    pl_history_discard(h, h->present);
    const Stride *last = h->next ? &h->strides.items[h->next - 1] : NULL;
    pl_probe_forget_future(h->probe, last && (last->kind == STRIDE_CALLS || last->ends_in_jump));
    h->present = NULL;
    h->is_away = false;
    h->has_jumped = true;
    h->strayed_at = 0;
    h->failure.status = PLOY_OK;
    h->world->furthest_tick = 0;
    h->world->is_resimulating = false;
}

// A branch comes in the middle of the host's call, where no key can be taken. So that waits for the next
// tick.
void pl_history_tell(History *h, Deed deed, const void *detail) {
    if (h->is_playing || deed == DEED_SNAPSHOT) return;
    if (h->is_in_round) {
        h->has_jumped |= pl_is_upheaval(deed);
        h->is_in_round = deed != DEED_ROUNDED;
        if (!h->is_in_round) add_tick(h, STRIDE_ROUND, ((const Round *)detail)->seconds);
        return;
    }
    if (h->is_away) pl_history_branch(h);
    switch (deed) {
    case DEED_ROUNDED: break;
    case DEED_RESTORE:
    case DEED_LOAD: h->has_jumped = true; break;
    case DEED_TICKED: add_tick(h, STRIDE_TICK, *(const double *)detail); break;
    case DEED_PREPARE:
    case DEED_ROUND:
    case DEED_TICK:
        if (!h->has_jumped) add_calls(h);
        pl_history_land(h);
        h->is_in_round = deed == DEED_ROUND && ((const Round *)detail)->play == h->replay.round &&
                         ((const Round *)detail)->user == h->replay.round_user;
        break;
    default:
        if (!h->has_jumped) pl_scribe_note(&h->scribe, deed, detail);
        break;
    }
}
