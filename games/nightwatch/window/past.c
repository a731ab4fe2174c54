#include "window/past.h"

#include <string.h>

#define BUDGET ((size_t)384 << 20)
#define BYTES_A_TICK ((size_t)4 << 20) // that may be copied, on average

enum { LEAST_MOMENTS = 2, DENSE_MOMENTS = 32 };

// The moment whose loss leaves the smallest gap for its age. With room for few, it is simply the oldest.
static uint32_t least_missed(const Past *past, int64_t now) {
    uint32_t least = 0;
    double smallest = 0;
    for (uint32_t i = 1; past->count > DENSE_MOMENTS && i + 1 < past->count; i++) {
        const Moment *moment = &past->moments[i];
        double gap = (double)(moment[1].tick - moment[-1].tick) / (double)(now - moment->tick);
        if (least && gap >= smallest) continue;
        least = i;
        smallest = gap;
    }
    return least;
}

static ploy_snapshot *take_out(Past *past, uint32_t index) {
    ploy_snapshot *snapshot = past->moments[index].snapshot;
    past->count--;
    memmove(&past->moments[index], &past->moments[index + 1], (past->count - index) * sizeof(Moment));
    return snapshot;
}

static bool is_full(const Past *past, size_t wanted) {
    for (uint32_t i = 0; i < past->count; i++) wanted += ploy_snapshot_size(past->moments[i].snapshot);
    return past->count == PAST_MOST_MOMENTS || (past->count >= LEAST_MOMENTS && wanted > BUDGET);
}

void past_note(Past *past, ploy_world *world, uint32_t edition) {
    int64_t now = ploy_now(world);
    const Moment *last = past->count ? &past->moments[past->count - 1] : NULL;
    size_t size = last ? ploy_snapshot_size(last->snapshot) : 0;
    if (last && now - last->tick <= (int64_t)(size / BYTES_A_TICK)) return;

    ploy_snapshot *snapshot = NULL; // One that is used again needs no new memory.
    while (is_full(past, size)) {
        ploy_snapshot_free(snapshot);
        snapshot = take_out(past, least_missed(past, now));
    }
    if (!snapshot) snapshot = ploy_snapshot_create(world);
    if (snapshot && ploy_snapshot_take(world, snapshot) == PLOY_OK) {
        past->moments[past->count++] = (Moment){snapshot, now, edition};
    } else {
        ploy_snapshot_free(snapshot);
    }
}

const Moment *past_cut(Past *past, int64_t tick) {
    while (past->count > 1 && past->moments[past->count - 1].tick > tick)
        ploy_snapshot_free(take_out(past, past->count - 1));
    return past->count ? &past->moments[past->count - 1] : NULL;
}

void past_clear(Past *past) {
    while (past->count) ploy_snapshot_free(take_out(past, past->count - 1));
}
