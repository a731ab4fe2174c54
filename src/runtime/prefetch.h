// Asking for memory before think needs it. Nothing here changes a result.
//
// In a large world nothing of a shard is in the cache when its turn comes, and one miss costs as much as a
// whole walk. An agent, its leaf and the leaf's caller are each found through the one before, so those misses
// can only overlap between agents.
#ifndef PL_RUNTIME_PREFETCH_H
#define PL_RUNTIME_PREFETCH_H

#include "runtime/frames.h"

enum { CACHE_LINE = 64, PREFETCH_AHEAD = 8 };

// Whether so many rows are so large a part of a shard that treating all is cheaper than picking them out.
static inline bool pl_is_most_of(const Shard *shard, size_t row_count) {
    return row_count * 4 > shard->used;
}

PL_INLINE void pl_prefetch_frame(const Shard *shard, Ref ref) {
    if (!ref) return;
    const char *frame = pl_heap_at(&shard->heap, ref);
    PL_PREFETCH(frame);
    PL_PREFETCH(frame + sizeof(Frame));
}

PL_INLINE void pl_prefetch_caller(const Shard *shard, uint32_t row) {
    const Agent *agent = &shard->agents[row];
    if (agent->flags & (AGENT_IN_LANE | AGENT_PLAIN))
        pl_prefetch_frame(shard, ((const Frame *)pl_heap_at(&shard->heap, agent->leaf))->parent);
    PL_PREFETCH(shard->fields + (size_t)row * shard->stride);
}

PL_INLINE void pl_prefetch_identity(const Shard *shard, uint32_t row) {
    PL_PREFETCH(&shard->agents[row]);
    PL_PREFETCH(&shard->ids[row]);
}

// For a loop that walks `rows` and has come to `at`: keeps the next few on their way.
PL_INLINE void pl_prefetch_ahead(const Shard *shard, const uint16_t *rows, uint32_t count, uint32_t at) {
    if (at + 3 * PREFETCH_AHEAD < count) PL_PREFETCH(&shard->agents[rows[at + 3 * PREFETCH_AHEAD]]);
    if (at + 2 * PREFETCH_AHEAD < count)
        pl_prefetch_frame(shard, shard->agents[rows[at + 2 * PREFETCH_AHEAD]].leaf);
    if (at + PREFETCH_AHEAD < count) pl_prefetch_caller(shard, rows[at + PREFETCH_AHEAD]);
}

// For such a loop that is about to begin, with agents that are at hand.
void pl_prefetch_first(const Shard *shard, const uint16_t *rows, uint32_t count);

// For a few shards that are about to think, side by side: before their timers are turned, and after.
enum { SHARD_GROUP = 8 };
void pl_prefetch_timers(Shard *const *shards, uint32_t count);
void pl_prefetch_turns(Shard *const *shards, uint32_t count);

// How many bytes of a shard's fields to ask for in order, since its lanes will need most of them out of
// order.
size_t pl_prefetch_field_bytes(const Shard *shard);

#endif
