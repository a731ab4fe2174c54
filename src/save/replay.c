// Playing a recording's timeline in a world, and seeking in it.
#include "save/replay.h"

#include <inttypes.h>

#include "base/error.h"
#include "runtime/keepers.h"
#include "runtime/witness.h"
#include "save/replay_calls.h"
#include "save/saver.h"
#include "save/saves.h"

struct ploy_replay {
    Witness witness;
    World *world;
    ploy_replay_def def;
    Timeline timeline;
    uint32_t next; // piece
    bool is_playing;
    bool is_astray; // the world is not what the pieces before that have made it
};

// Playing one piece. Each function sets the worker's error on failure.

static ploy_status check_keeper_hashes(World *world, const Document *d, Item rest, const char *function) {
    for (Item item; pl_take_item(d, &rest, &item);) {
        const Keeper *keeper = pl_keeper_find(world, item.key);
        uint64_t hash, recorded = 0;
        if (!keeper) continue;
        if (!pl_keeper_hash(world, keeper, &hash))
            return pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
        if (!pl_load_values(&item, PLOY_KIND_UINT64, &recorded, 1) || hash != recorded)
            return pl_error(&world->worker.error, PLOY_ERROR_DIVERGED,
                            "%s: after tick %" PRId64 " the keeper `%s` is not as it was recorded", function,
                            world->tick, keeper->def.name);
    }
    return PLOY_OK;
}

static ploy_status check_hashes(World *world, const RecordedPiece *piece, const Record *root,
                                const char *function) {
    if (ploy_world_hash(&world->host) != piece->hash)
        return pl_error(&world->worker.error, PLOY_ERROR_DIVERGED,
                        "%s: after tick %" PRId64 " the world is not as it was recorded", function,
                        piece->tick);
    return check_keeper_hashes(world, root->document, *pl_get(root, "keeper_hashes", TAG_RECORD), function);
}

// A round that fails did so when it was recorded, or else the hash will tell.
static ploy_status run_recorded_tick(World *world, const ploy_replay_def *def, const Record *root,
                                     const char *function) {
    double seconds = pl_get_value_of(root, "seconds", PLOY_KIND_DOUBLE).as.f64;
    if (!pl_get_yes(root, "round")) return ploy_world_tick(&world->host, seconds);
    ploy_world_round(&world->host, def->round, def->round_user, seconds);
    return world->broken
               ? pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory in a round", function)
               : PLOY_OK;
}

ploy_status pl_piece_play(World *world, const RecordedPiece *piece, const ploy_replay_def *def,
                          const char *function) {
    if (piece->save.data)
        return pl_world_load(world, piece->save, &(ploy_load_def){.saved_scripts = true}, function);
    Document d;
    ploy_status status = pl_document_open(&d, &world->def.allocator, piece->bytes.data, piece->bytes.size,
                                          PL_RECORDING_MAGIC, function, &world->worker.error);
    Record root;
    pl_record_open(&root, &d, status ? &(Item){0} : &d.root);
    const Item *calls = pl_get(&root, "calls", TAG_LIST);
    if (!status) status = pl_replay_calls(world, &d, calls, function);
    if (calls->size) pl_witness(world, DEED_LOAD, NULL); // most of those were not told
    if (!status && piece->kind == PIECE_TICK) status = run_recorded_tick(world, def, &root, function);
    if (!status && piece->kind == PIECE_TICK) status = check_hashes(world, piece, &root, function);
    pl_document_close(&d);
    return status;
}

// Plays a piece, and passes over any key frames and empty pieces after it.
static ploy_status play_next(ploy_replay *replay, const char *function) {
    const Timeline *timeline = &replay->timeline;
    const RecordedPiece *piece = &timeline->pieces.items[replay->next];
    replay->is_playing = true;
    ploy_status status = pl_piece_play(replay->world, piece, &replay->def, function);
    replay->is_playing = false;
    if (status && piece->save.data) return status;
    replay->is_astray = status || (replay->is_astray && !piece->save.data);
    do replay->next++;
    while (replay->next < timeline->pieces.count && (timeline->pieces.items[replay->next].kind == PIECE_KEY ||
                                                     timeline->pieces.items[replay->next].is_empty));
    return status;
}

ploy_status pl_replay_read(World *world, Timeline *timeline, const ploy_replay_def *def,
                           const char *function) {
    ploy_error *error = &world->worker.error;
    ploy_status status = pl_timeline_read(timeline, &world->def.allocator, def->recording, function, error);
    for (uint32_t i = 0; !status && !def->round && i < timeline->pieces.count; i++) {
        if (timeline->pieces.items[i].is_round)
            status = pl_error(
                error, PLOY_ERROR_FORMAT,
                "%s: it has rounds of a game's own, and `round` is NULL; it may be another game's", function);
    }
    return status;
}

// The public functions

static void tell_replay(Witness *witness, Deed deed, const void *detail) {
    ploy_replay *replay = (ploy_replay *)witness;
    (void)detail;
    if (deed == DEED_FREE)
        ploy_replay_close(replay);
    else if (deed != DEED_SNAPSHOT && deed != DEED_PREPARE && !replay->is_playing)
        replay->is_astray = true;
}

ploy_replay *ploy_replay_open(ploy_world *handle, const ploy_replay_def *def) {
    ploy_replay_def own;
    if (pl_needs_host(handle, __func__) || pl_def_for(handle, &own, sizeof own, def, __func__)) return NULL;
    World *world = handle->actor.world;
    const char *objection = pl_objection_to_recordings(world);
    if (objection) {
        pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_replay_open: the world %s", objection);
        return NULL;
    }
    ploy_replay *replay = pl_alloc(&world->def.allocator, 1, sizeof *replay);
    if (!replay) {
        pl_starve(&handle->actor, __func__);
        return NULL;
    }
    *replay = (ploy_replay){{tell_replay}, world, own};
    pl_witness_call(world, &replay->witness);
    ploy_status status = pl_replay_read(world, &replay->timeline, &own, __func__);
    if (!status && !play_next(replay, __func__)) return replay;
    ploy_replay_close(replay);
    pl_fail_as_set(handle);
    return NULL;
}

void ploy_replay_close(ploy_replay *replay) {
    if (!replay) return;
    World *world = replay->world;
    pl_witness_dismiss(world, &replay->witness);
    pl_timeline_free(&replay->timeline);
    pl_free(&world->def.allocator, replay, 1, sizeof *replay);
}

bool ploy_replay_is_over(const ploy_replay *replay) {
    return !replay || replay->next == replay->timeline.pieces.count;
}

static ploy_status check_replay(const ploy_replay *replay, const char *function) {
    if (!replay) return PLOY_ERROR_ARGUMENT;
    ploy_world *handle = &replay->world->host;
    if (replay->is_playing)
        return pl_fail(handle, PLOY_ERROR_REFUSED, "%s: the replay is in the middle of a tick", function);
    return pl_needs_host(handle, function);
}

ploy_status ploy_replay_next(ploy_replay *replay) {
    ploy_status status = check_replay(replay, __func__);
    if (!status) status = pl_needs_whole_world(&replay->world->host, __func__);
    if (status) return status;
    if (ploy_replay_is_over(replay))
        return pl_error(&replay->world->worker.error, PLOY_ERROR_GONE,
                        "ploy_replay_next: the recording is over");
    for (bool has_ticked = false; !status && !has_ticked && !ploy_replay_is_over(replay);) {
        has_ticked = replay->timeline.pieces.items[replay->next].kind == PIECE_TICK;
        status = play_next(replay, __func__);
    }
    return status ? pl_fail_as_set(&replay->world->host) : PLOY_OK;
}

// The piece from which a seek plays, to end with `goal`.
static uint32_t start_of_seek(const ploy_replay *replay, uint32_t goal) {
    const RecordedPiece *pieces = replay->timeline.pieces.items;
    uint32_t key =
        goal + 1 < replay->timeline.pieces.count && pieces[goal + 1].kind == PIECE_KEY ? goal + 1 : goal;
    while (!pieces[key].save.data) key--;
    bool can_go_on =
        !replay->is_astray && !replay->world->broken && replay->next > key && replay->next <= goal;
    return can_go_on ? replay->next : key;
}

ploy_status ploy_replay_seek(ploy_replay *replay, int64_t tick) {
    ploy_status status = check_replay(replay, __func__);
    if (status) return status;
    World *world = replay->world;
    const Timeline *timeline = &replay->timeline;
    uint32_t end = timeline->pieces.count;
    while (end && !(pl_piece_has_tick(&timeline->pieces.items[end - 1]) &&
                    timeline->pieces.items[end - 1].tick == tick))
        end--;
    if (!end)
        return pl_fail(&world->host, PLOY_ERROR_ARGUMENT,
                       "ploy_replay_seek: the recording has no tick %" PRId64 "; it goes from %" PRId64
                       " to %" PRId64,
                       tick, timeline->pieces.items->tick, pl_timeline_last_tick(timeline));

    uint32_t before = replay->next, start = replay->next = start_of_seek(replay, end - 1);
    do {
        world->furthest_tick = INT64_MAX;
        world->is_resimulating = true;
        status = play_next(replay, __func__);
    } while (!status && replay->next < end);
    if (replay->next == start) replay->next = before; // the key frame has not loaded
    ploy_world_forget_future(&world->host);
    return status ? pl_fail_as_set(&world->host) : PLOY_OK;
}
