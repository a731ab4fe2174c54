#include "runtime/prefetch.h"

enum { FIRST_ROWS = 3 * PREFETCH_AHEAD, FIRST_IN_LANE = 64 };

static void prefetch_bytes(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) PL_PREFETCH((const char *)start + at);
}

static void prefetch_leaves(const Shard *shard, const uint16_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count && i < 2 * PREFETCH_AHEAD; i++)
        pl_prefetch_frame(shard, shard->agents[rows[i]].leaf);
}

static void prefetch_callers(const Shard *shard, const uint16_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count && i < PREFETCH_AHEAD; i++) pl_prefetch_caller(shard, rows[i]);
}

void pl_prefetch_first(const Shard *shard, const uint16_t *rows, uint32_t count) {
    prefetch_leaves(shard, rows, count);
    prefetch_callers(shard, rows, count);
}

void pl_prefetch_timers(Shard *const *shards, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) prefetch_bytes(shards[i], offsetof(Shard, awake.words) + CACHE_LINE);
    for (uint32_t i = 0; i < count; i++) {
        const Shard *shard = shards[i];
        prefetch_bytes(shard->lanes.items, shard->lanes.count * sizeof(Lane));
        PL_PREFETCH(shard->lane_of.items);
        for (int wheel = 0; wheel < WHEELS; wheel++)
            prefetch_bytes(shard->wheels[wheel], shard->wheels[wheel] ? 2 * CACHE_LINE : 0);
        for (uint64_t words = shard->awake.summary; words; words &= ~UINT64_C(0xFF) << pl_lowest_bit(words))
            PL_PREFETCH(&shard->awake.words[pl_lowest_bit(words)]);
    }
}

static uint32_t prefetch_agents(const Shard *shard, uint16_t *rows) {
    uint32_t count = pl_rows_peek(&shard->awake, rows, FIRST_ROWS);
    for (uint32_t i = 0; i < count; i++) PL_PREFETCH(&shard->agents[rows[i]]);
    if (count)
        prefetch_bytes(shard->heap.pages.items, shard->heap.pages.count * sizeof *shard->heap.pages.items);
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        const Lane *lane = &shard->lanes.items[i];
        size_t first = lane->count < FIRST_IN_LANE ? lane->count + 1U : FIRST_IN_LANE;
        PL_PREFETCH(lane->states);
        prefetch_bytes(lane->rows, lane->rows ? first * sizeof *lane->rows : 0);
    }
    return count;
}

void pl_prefetch_turns(Shard *const *shards, uint32_t count) {
    uint16_t rows[SHARD_GROUP][FIRST_ROWS];
    uint32_t counts[SHARD_GROUP];
    for (uint32_t i = 0; i < count; i++) counts[i] = prefetch_agents(shards[i], rows[i]);
    for (uint32_t i = 0; i < count; i++) prefetch_leaves(shards[i], rows[i], counts[i]);
    for (uint32_t i = 0; i < count; i++) prefetch_callers(shards[i], rows[i], counts[i]);
}

static bool is_mostly_running(const Shard *shard) {
    size_t running = 0;
    for (uint32_t i = 0; i < shard->lanes.count; i++) running += shard->lanes.items[i].count;
    return pl_is_most_of(shard, running);
}

Stream pl_stream_begin(const Shard *shard, uint32_t steps) {
    if (!is_mostly_running(shard)) return (Stream){0};
    size_t bytes = (size_t)shard->used * shard->stride;
    for (uint32_t i = 0; i < shard->lanes.count; i++)
        bytes += shard->lanes.items[i].count * (shard->lanes.items[i].stride + sizeof(uint16_t));
    return (Stream){.step_bytes = bytes / (steps + 1) + 1};
}

void pl_stream_finish(Stream *stream, const Shard *shard) {
    while (pl_stream_step(stream, shard)) {
    }
    if (stream->step_bytes) return;
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        const Lane *lane = &shard->lanes.items[i];
        for (uint32_t place = 0; place < lane->count; place++)
            PL_PREFETCH(shard->fields + (size_t)lane->rows[place] * shard->stride);
    }
}
