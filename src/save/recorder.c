// Writing a recording: a run of documents, called pieces. One has calls of the host, or a tick, or a key
// frame; or it says that the world has gone back to where an earlier piece ended.
#include <stdio.h>

#include "base/error.h"
#include "runtime/keepers.h"
#include "save/saver.h"
#include "save/scribe.h"

enum { USUAL_KEY_INTERVAL = 600 };

typedef struct Recorder {
    Witness witness;
    World *world;
    ploy_record_def def;
    ploy_error failure; // after which nothing is written
    Scribe scribe;
    Writer key_frame;
    RecordingPlace place;
    uint32_t ticks_since_key;
    bool is_in_round, is_astray; // the second: the round has done what it will not do again
} Recorder;

// Pieces

// `error` is the cause.
static void stop_recording(Recorder *r, const ploy_error *error) {
    if (r->failure.status) return;
    ploy_error last = r->world->worker.error;
    r->failure = r->world->worker.error = *error;
    pl_fail_as_set(&r->world->host);
    r->world->worker.error = last;
}

static void stop_if_starved(Recorder *r) {
    if (r->scribe.is_starved) stop_recording(r, &(ploy_error){PLOY_ERROR_MEMORY, "recording: out of memory"});
}

static void write_piece(Recorder *r) {
    ploy_error error;
    stop_if_starved(r);
    if (r->failure.status) return;
    if (!pl_writer_finish(&r->scribe.w, "recording", &error)) {
        r->place.offset += r->scribe.w.bytes.count;
        if (r->def.write(r->def.write_user, r->scribe.w.bytes.items, r->scribe.w.bytes.count)) return;
        pl_error(&error, PLOY_ERROR_FILE, "recording: a piece could not be written, and so it has stopped");
    }
    stop_recording(r, &error);
}

// Ticks and key frames

static void put_hashes(Recorder *r) {
    World *world = r->world;
    pl_scribe_take_as_known(&r->scribe);
    pl_put_number(&r->scribe.w, "tick", world->tick);
    pl_put_value(&r->scribe.w, "hash", PLOY_KIND_UINT64, &(uint64_t){ploy_world_hash(&world->host)});
    Opening record = pl_put_record(&r->scribe.w, "keeper_hashes");
    for (uint32_t i = 0; i < r->scribe.keeper_hashes.count; i++)
        pl_put_value(&r->scribe.w, world->keepers.items[i].def.name, PLOY_KIND_UINT64,
                     &r->scribe.keeper_hashes.items[i]);
    pl_put_end(&r->scribe.w, record);
}

static void flush_calls(Recorder *r) {
    if (!pl_scribe_has_calls(&r->scribe)) return;
    pl_scribe_end_calls(&r->scribe);
    write_piece(r);
}

// A replay loads a start, and passes over any other key frame.
static void write_key_frame(Recorder *r, bool is_start) {
    World *world = r->world;
    ploy_error last = world->worker.error;
    flush_calls(r);
    if (world->broken || r->failure.status) return;
    if (pl_save_world(world, &r->key_frame, SAVE_WHOLE, "recording")) stop_recording(r, &world->worker.error);
    world->worker.error = last;
    pl_scribe_end_calls(&r->scribe);
    pl_put_yes(&r->scribe.w, "start", is_start);
    pl_put_array(&r->scribe.w, "save", PLOY_KIND_BYTE, r->key_frame.bytes.items, r->key_frame.bytes.count);
    put_hashes(r);
    write_piece(r);
    r->ticks_since_key = 0;
}

// A tick that broke the world is left out: no replay would come to that state, and only a restore or a load
// can follow it.
static void write_tick(Recorder *r, double seconds, bool is_round) {
    if (r->world->broken) return;
    pl_scribe_end_calls(&r->scribe);
    pl_put_value(&r->scribe.w, "seconds", PLOY_KIND_DOUBLE, &seconds);
    pl_put_yes(&r->scribe.w, "round", is_round);
    put_hashes(r);
    write_piece(r);
    if (++r->ticks_since_key >= r->def.key_interval) write_key_frame(r, false);
}

static void write_restore(Recorder *r, const RecordingPlace *place) {
    if (place->recording != r->place.recording) {
        write_key_frame(r, true);
        return;
    }
    flush_calls(r);
    pl_scribe_end_calls(&r->scribe);
    pl_put_number(&r->scribe.w, "rewind", (int64_t)place->offset);
    write_piece(r);
    pl_scribe_take_as_known(&r->scribe);
}

// Deeds

static ploy_error end_recording(Recorder *r) {
    World *world = r->world;
    if (!r->failure.status) {
        if (!world->is_off_record) pl_scribe_catch_up(&r->scribe);
        pl_scribe_end_calls(&r->scribe);
        pl_put_yes(&r->scribe.w, "end", true);
        write_piece(r);
    }
    ploy_error failure = r->failure;
    pl_witness_dismiss(world, &r->witness);
    pl_scribe_free(&r->scribe);
    pl_writer_free(&r->key_frame);
    pl_free(&world->def.allocator, r, 1, sizeof *r);
    return failure;
}

static void end_round(Recorder *r, const Round *round) {
    if (r->is_astray)
        write_key_frame(r, true);
    else if (!r->failure.status)
        write_tick(r, round->seconds, true);
    r->is_in_round = r->is_astray = false;
}

static void tell_recorder(Witness *witness, Deed deed, const void *detail) {
    Recorder *r = (Recorder *)witness;
    if (deed == DEED_FREE) {
        end_recording(r);
        return;
    }
    if (deed == DEED_ROUNDED && r->is_in_round) end_round(r, detail);
    r->is_astray |= r->is_in_round && pl_is_upheaval(deed);
    if (r->is_in_round || r->failure.status) return;
    switch (deed) {
    case DEED_ROUNDED: break;
    case DEED_TICKED: write_tick(r, *(const double *)detail, false); break;
    case DEED_RESTORE: write_restore(r, detail); break;
    case DEED_LOAD: write_key_frame(r, true); break;
    // Before a tick too, so that the calls which make a game crash are in its recording.
    case DEED_PREPARE:
    case DEED_ROUND:
    case DEED_TICK:
    case DEED_SNAPSHOT:
        pl_scribe_catch_up(&r->scribe);
        flush_calls(r);
        if (deed == DEED_SNAPSHOT) *(RecordingPlace *)detail = r->place;
        r->is_in_round = deed == DEED_ROUND;
        break;
    default: pl_scribe_note(&r->scribe, deed, detail); break;
    }
    stop_if_starved(r);
}

static Recorder *recorder_of(const World *world) {
    Witness *witness = world->witness;
    while (witness && witness->tell != tell_recorder) witness = witness->next;
    return (Recorder *)witness;
}

// The public functions

ploy_status ploy_record_begin(ploy_world *handle, const ploy_record_def *def) {
    ploy_record_def own;
    ploy_status status = pl_needs_whole_world(handle, __func__);
    if (!status) status = pl_def_for(handle, &own, sizeof own, def, __func__);
    if (status) return status;
    World *world = handle->actor.world;
    if (!own.write) return pl_fail(handle, PLOY_ERROR_ARGUMENT, "ploy_record_begin: it needs `write`");
    const char *objection = world->rounds ? "is in a round" : pl_objection_to_recordings(world);
    if (objection) return pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_record_begin: the world %s", objection);
    if (!own.key_interval) own.key_interval = USUAL_KEY_INTERVAL;

    const ploy_allocator *allocator = &world->def.allocator;
    Recorder *r = pl_alloc(allocator, 1, sizeof *r);
    if (!r) return pl_starve(&handle->actor, __func__);
    *r = (Recorder){{tell_recorder},
                    world,
                    own,
                    .scribe = {world, pl_keeper_hash, {allocator}},
                    .key_frame = {allocator},
                    .place = {++world->recordings}};
    pl_witness_call(world, &r->witness);
    write_key_frame(r, true);
    if (!r->failure.status) return PLOY_OK;
    world->worker.error = end_recording(r);
    return world->worker.error.status;
}

ploy_status ploy_record_end(ploy_world *handle) {
    ploy_status status = pl_needs_host(handle, __func__);
    if (status) return status;
    World *world = handle->actor.world;
    Recorder *r = recorder_of(world);
    if (!r || world->rounds)
        return pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_record_end: the world %s",
                       r ? "is in a round" : "does not record");
    ploy_error failure = end_recording(r);
    if (failure.status) world->worker.error = failure;
    return failure.status;
}

ploy_status ploy_world_round(ploy_world *handle, ploy_round_fn *round, void *user, double seconds) {
    ploy_status status = pl_needs_whole_world(handle, __func__);
    if (status) return status;
    if (!round) return pl_fail(handle, PLOY_ERROR_ARGUMENT, "ploy_world_round: `round` is NULL");
    World *world = handle->actor.world;
    const Round told = {round, user, seconds};
    if (!world->rounds) pl_witness(world, DEED_ROUND, &told);
    world->rounds++;
    status = round(user, handle, seconds);
    world->rounds--;
    if (!world->rounds) pl_witness(world, DEED_ROUNDED, &told);
    return status;
}

bool ploy_write_to_file(void *file, const void *bytes, size_t count) {
    return file && fwrite(bytes, 1, count, file) == count && fflush(file) == 0;
}
