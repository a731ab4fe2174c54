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

// What a shard's lanes will need, asked for a little at a time while its awake agents are walked, so that the
// waiting overlaps with work: each lane's arrays, and all the fields if the lanes will need most of them.
typedef struct Stream {
    uint32_t part;             // 0 for the fields, then two for each lane
    size_t offset, step_bytes; // a step of 0 streams nothing
} Stream;

Stream pl_stream_begin(const Shard *shard, uint32_t steps);

// False when there is nothing left.
PL_INLINE bool pl_stream_step(Stream *stream, const Shard *shard) {
    if (!stream->step_bytes || stream->part > 2 * shard->lanes.count) return false;
    const char *bytes = (const char *)shard->fields;
    size_t size = (size_t)shard->used * shard->stride, offset = stream->offset;
    if (stream->part) {
        const Lane *lane = &shard->lanes.items[(stream->part - 1) / 2];
        bytes = stream->part % 2 ? (const char *)lane->states : (const char *)lane->rows;
        size = lane->count * (stream->part % 2 ? lane->stride : sizeof *lane->rows);
    }
    size_t end = offset + stream->step_bytes < size ? offset + stream->step_bytes : size;
    for (; offset < end; offset += CACHE_LINE) PL_PREFETCH(bytes + offset);
    stream->offset = offset < size ? offset : 0;
    stream->part += offset >= size;
    return true;
}

// Asks for the rest, and for the fields of lanes that are too sparse to stream them.
void pl_stream_finish(Stream *stream, const Shard *shard);

#endif
