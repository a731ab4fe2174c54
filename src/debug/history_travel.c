// Leaving the present, playing strides, and coming back.
#include "base/error.h"
#include "debug/history.h"
#include "save/replay.h"

static const char traveller[] = "history";

void pl_history_set_playing(History *h, bool is_playing) {
    h->is_playing = is_playing;
    pl_probe_set_replaying(h->probe, is_playing);
}

ploy_snapshot *pl_history_keep_present(History *h) {
    World *world = h->world;
    if (!world->broken) pl_witness(world, DEED_PREPARE, NULL);
    ploy_snapshot *present = pl_history_snapshot(h);
    if (!present) pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory", traveller);
    h->furthest_tick = world->furthest_tick;
    return present;
}

ploy_status pl_history_arrive(History *h, ploy_snapshot **present) {
    World *world = h->world;
    ploy_status status = ploy_snapshot_restore(&world->host, *present);
    if (status) return status;
    pl_history_discard(h, *present);
    *present = NULL;
    h->is_away = false;
    world->is_off_record = h->home != NULL;
    world->furthest_tick = h->furthest_tick;
    world->is_resimulating = world->tick < world->furthest_tick;
    return PLOY_OK;
}

// Playing. Each of these sets the worker's error on failure.

// To the key or the save of a stride.
static ploy_status jump_to(History *h, uint32_t index) {
    const Stride *stride = &h->strides.items[index];
    const ploy_snapshot *key = pl_history_key_at(h, stride->tick);
    ploy_status status = ploy_snapshot_tick(key) == stride->tick
                             ? ploy_snapshot_restore(&h->world->host, key)
                             : pl_piece_play(h->world, stride->save, &h->replay, traveller);
    if (!status) h->next = index + 1;
    return status;
}

static ploy_status play_own_stride(History *h, const Stride *stride) {
    World *world = h->world;
    if (stride->kind == STRIDE_CALLS)
        return pl_piece_play(world, &(RecordedPiece){stride->calls}, &h->replay, traveller);
    if (stride->kind == STRIDE_TICK)
        ploy_world_tick(&world->host, stride->seconds);
    else
        ploy_world_round(&world->host, h->replay.round, h->replay.round_user, stride->seconds);
    if (world->broken)
        return pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory", traveller);
    return pl_history_fingerprint(world) == stride->fingerprint ? PLOY_OK : PLOY_ERROR_DIVERGED;
}

// A world that has strayed is still worth looking at, and the next key puts it right.
static ploy_status play_stride(History *h) {
    const Stride *stride = &h->strides.items[h->next++];
    if (stride->kind == STRIDE_JUMP) return PLOY_OK;
    ploy_status status = stride->piece ? pl_piece_play(h->world, stride->piece, &h->replay, traveller)
                                       : play_own_stride(h, stride);
    if (status != PLOY_ERROR_DIVERGED) return status;
    if (!h->strayed_at || stride->tick < h->strayed_at) h->strayed_at = stride->tick;
    return PLOY_OK;
}

static ploy_status play_to_next_moment(History *h) {
    ploy_status status = PLOY_OK;
    while (!status && h->strides.items[h->next].kind == STRIDE_CALLS) status = play_stride(h);
    if (!status) status = play_stride(h);
    if (status) return status;
    uint32_t index = h->next - 1;
    if (h->present && index == pl_history_moment_at(h, INT64_MAX)) return pl_history_arrive(h, &h->present);
    if (h->strides.items[index].ends_in_jump) return jump_to(h, index);
    if (h->world->tick == h->strides.items[index].tick && (!h->strayed_at || h->world->tick < h->strayed_at))
        pl_history_fill_in(h);
    return PLOY_OK;
}

// After a failure the world is at no moment, so the next way begins with a jump.
static bool has_gone_well(History *h, ploy_status status) {
    pl_history_set_playing(h, false);
    if (status) h->failure = h->world->worker.error;
    if (status && h->is_away) h->next = 0;
    return !status;
}

bool pl_history_return(History *h) {
    if (!h->is_away || !h->present) return !h->is_away;
    pl_history_set_playing(h, true);
    return has_gone_well(h, pl_history_arrive(h, &h->present));
}

bool pl_history_play_tick(History *h) {
    ploy_status status = PLOY_OK;
    pl_history_set_playing(h, true);
    if (h->next <= pl_history_moment_at(h, INT64_MAX)) {
        status = h->next ? play_to_next_moment(h) : jump_to(h, 0);
        if (!has_gone_well(h, status)) pl_history_return(h);
        return true;
    }
    while (!status && h->next < h->strides.count) status = play_stride(h);
    if (has_gone_well(h, status)) pl_history_branch(h);
    return h->is_away;
}

// The last stride up to `goal` that can be jumped to.
static uint32_t start_for(const History *h, uint32_t goal) {
    int64_t key = ploy_snapshot_tick(pl_history_key_at(h, h->strides.items[goal].tick));
    uint32_t keyed = pl_history_moment_at(h, key);
    while (goal > keyed && !h->strides.items[goal].save) goal--;
    return goal;
}

static bool leave_present(History *h) {
    h->present = pl_history_keep_present(h);
    if (!has_gone_well(h, h->present ? PLOY_OK : PLOY_ERROR_MEMORY)) return false;
    if (h->has_jumped || pl_history_first_tick(h) == h->world->tick) { // there has been no room for any past
        pl_history_discard(h, h->present);
        h->present = NULL;
        return false;
    }
    h->next = h->strides.count;
    return h->is_away = h->world->is_off_record = true;
}

bool pl_history_approach(History *h, int64_t tick) {
    World *world = h->world;
    if (!h->is_away && (tick >= world->tick || !leave_present(h))) return false;
    uint32_t goal = pl_history_moment_at(h, tick);
    if (h->present && goal == pl_history_moment_at(h, INT64_MAX)) {
        pl_history_return(h);
        return false;
    }
    if (h->next == goal + 1) return false;

    uint32_t start = start_for(h, goal);
    h->failure.status = PLOY_OK;
    pl_history_set_playing(h, true);
    int64_t furthest = world->furthest_tick;
    world->furthest_tick = INT64_MAX; // what is passed over is not to be heard
    world->is_resimulating = true;
    ploy_status status = h->next > start && h->next <= goal ? play_to_next_moment(h) : jump_to(h, start);
    world->furthest_tick = h->present ? ploy_snapshot_tick(h->present) : furthest;
    world->is_resimulating = world->tick < world->furthest_tick;
    if (has_gone_well(h, status)) return h->next != goal + 1;
    pl_history_return(h);
    return false;
}
