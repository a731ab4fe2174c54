// Writing a recording: a run of documents, called pieces. One has calls of the host, or a tick, or a key
// frame; or it says that the world has gone back to where an earlier piece ended.
#include <stdio.h>

#include "base/error.h"
#include "runtime/keepers.h"
#include "runtime/witness.h"
#include "save/saver.h"
#include "save/script_parts.h"

enum { USUAL_KEY_INTERVAL = 600 };

typedef struct Recorder {
    Witness witness;
    World *world;
    ploy_record_def def;
    ploy_error failure; // after which nothing is written
    Writer w, key_frame;
    Opening calls; // its `contents` is 0 while no piece is open
    RecordingPlace place;
    uint32_t ticks_since_key;
    bool is_in_round, is_astray; // the second: the round has done what it will not do again

    // What a replay would have by now, of all that the host can change without being seen.
    PL_ARRAY(ploy_agent) written;
    PL_ARRAY(uint64_t) keeper_hashes;
    uint32_t host_draws, max_deliveries;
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

static void open_piece(Recorder *r) {
    if (r->calls.contents) return;
    pl_writer_begin(&r->w, PL_RECORDING_MAGIC);
    r->calls = pl_put_list(&r->w, "calls");
    r->calls.contents += !r->calls.contents; // memory is short, which shows at its end
}

// The keys of the piece itself can follow.
static void end_calls(Recorder *r) {
    open_piece(r);
    pl_put_end(&r->w, r->calls);
    r->calls.contents = 0;
}

static void write_piece(Recorder *r) {
    ploy_error error;
    if (r->failure.status) return;
    if (!pl_writer_finish(&r->w, "recording", &error)) {
        r->place.offset += r->w.bytes.count;
        if (r->def.write(r->def.write_user, r->w.bytes.items, r->w.bytes.count)) return;
        pl_error(&error, PLOY_ERROR_FILE, "recording: a piece could not be written, and so it has stopped");
    }
    stop_recording(r, &error);
}

static Opening open_call(Recorder *r, const char *call) {
    open_piece(r);
    Opening record = pl_put_record(&r->w, NULL);
    pl_put_name(&r->w, "call", call);
    return record;
}

// What the host can change unseen

static void note_writes(Recorder *r) {
    World *world = r->world;
    for (uint32_t i = 0; i < r->written.count; i++) {
        Actor actor = pl_actor_of(world, r->written.items[i]);
        if (!actor.shard) continue; // a restore has failed
        Opening call = open_call(r, "write");
        pl_put_agent(&r->w, "target", pl_id(&actor));
        pl_save_fields(world, &r->w, "fields", actor.shard->type, pl_fields(&actor));
        pl_put_end(&r->w, call);
    }
    r->written.count = 0;
    if (r->host_draws == world->host_draws && r->max_deliveries == world->def.max_deliveries) return;
    Opening call = open_call(r, "world");
    pl_put_number(&r->w, "draws", r->host_draws = world->host_draws);
    pl_put_number(&r->w, "max_deliveries", r->max_deliveries = world->def.max_deliveries);
    pl_put_end(&r->w, call);
}

// Returns whether the keeper's hash has changed. They are looked at in order.
static bool rehash_keeper(Recorder *r, uint32_t index) {
    uint64_t hash;
    bool is_new = index == r->keeper_hashes.count;
    if (index > r->keeper_hashes.count || !pl_keeper_hash(r->world, &r->world->keepers.items[index], &hash) ||
        !PL_RESERVE(r->w.allocator, r->keeper_hashes, index + 1)) {
        stop_recording(r, &(ploy_error){PLOY_ERROR_MEMORY, "recording: out of memory"});
        return false;
    }
    bool has_changed = is_new || hash != r->keeper_hashes.items[index];
    r->keeper_hashes.count += is_new;
    r->keeper_hashes.items[index] = hash;
    return has_changed;
}

// Keepers can be large, so they are looked at before a tick and not before each call.
static void note_writes_and_keepers(Recorder *r) {
    note_writes(r);
    for (uint32_t i = 0; i < r->world->keepers.count; i++) {
        if (!rehash_keeper(r, i)) continue;
        Opening call = open_call(r, "keeper"), keepers = pl_put_record(&r->w, "keepers");
        pl_save_keeper(r->world, &r->w, &r->world->keepers.items[i]);
        pl_put_end(&r->w, keepers);
        pl_put_end(&r->w, call);
    }
}

static void take_as_known(Recorder *r) {
    r->written.count = 0;
    r->host_draws = r->world->host_draws;
    r->max_deliveries = r->world->def.max_deliveries;
    for (uint32_t i = 0; i < r->world->keepers.count; i++) rehash_keeper(r, i);
}

// Ticks and key frames

static void put_hashes(Recorder *r) {
    World *world = r->world;
    take_as_known(r);
    pl_put_number(&r->w, "tick", world->tick);
    pl_put_value(&r->w, "hash", PLOY_KIND_UINT64, &(uint64_t){ploy_world_hash(&world->host)});
    Opening record = pl_put_record(&r->w, "keeper_hashes");
    for (uint32_t i = 0; i < r->keeper_hashes.count; i++)
        pl_put_value(&r->w, world->keepers.items[i].def.name, PLOY_KIND_UINT64, &r->keeper_hashes.items[i]);
    pl_put_end(&r->w, record);
}

static void flush_calls(Recorder *r) {
    if (!r->calls.contents) return;
    end_calls(r);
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
    end_calls(r);
    pl_put_yes(&r->w, "start", is_start);
    pl_put_array(&r->w, "save", PLOY_KIND_BYTE, r->key_frame.bytes.items, r->key_frame.bytes.count);
    put_hashes(r);
    write_piece(r);
    r->ticks_since_key = 0;
}

static void write_tick(Recorder *r, double seconds, bool is_round) {
    end_calls(r);
    pl_put_value(&r->w, "seconds", PLOY_KIND_DOUBLE, &seconds);
    pl_put_yes(&r->w, "round", is_round);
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
    end_calls(r);
    pl_put_number(&r->w, "rewind", (int64_t)place->offset);
    write_piece(r);
    take_as_known(r);
}

// Deeds

static void note_call(Recorder *r, Deed deed, const void *detail) {
    static const char *const calls[] = {[DEED_EVENT] = "event",
                                        [DEED_HOST_VALUE] = "host_value",
                                        [DEED_ANNOUNCE] = "announce",
                                        [DEED_TUNE] = "tune",
                                        [DEED_RELOAD] = "reload"};
    World *world = r->world;
    Writer *w = &r->w;
    if (deed != DEED_RELOAD) note_writes(r);
    Opening call = open_call(r, calls[deed]);
    if (deed == DEED_POST) pl_put_number(w, "tick", world->posting_tick);
    if (deed == DEED_EFFECT || deed == DEED_POST) pl_save_effect(world, w, detail);
    if (deed == DEED_EVENT) pl_save_message(world, w, detail);
    if (deed == DEED_TUNE) pl_script_parts(world)->save_constants(world, w, "constants");
    if (deed == DEED_RELOAD) pl_script_parts(world)->save_program(world, w, "scripts");
    if (deed == DEED_HOST_VALUE) {
        ploy_agent agent = *(const ploy_agent *)detail;
        pl_put_agent(w, "target", agent);
        pl_put_value(w, "host_value", PLOY_KIND_UINT64, &(uint64_t){ploy_host_value(&world->host, agent)});
    }
    pl_put_end(w, call);
}

static void note_write(Recorder *r, ploy_agent agent) {
    if (r->written.count && ploy_same(r->written.items[r->written.count - 1], agent)) return;
    if (PL_RESERVE(r->w.allocator, r->written, r->written.count + 1))
        r->written.items[r->written.count++] = agent;
    else
        stop_recording(r, &(ploy_error){PLOY_ERROR_MEMORY, "recording: out of memory"});
}

static ploy_error end_recording(Recorder *r) {
    World *world = r->world;
    if (!r->failure.status) {
        note_writes_and_keepers(r);
        end_calls(r);
        pl_put_yes(&r->w, "end", true);
        write_piece(r);
    }
    ploy_error failure = r->failure;
    world->witness = NULL;
    pl_writer_free(&r->w);
    pl_writer_free(&r->key_frame);
    PL_ARRAY_FREE(&world->def.allocator, r->written);
    PL_ARRAY_FREE(&world->def.allocator, r->keeper_hashes);
    pl_free(&world->def.allocator, r, 1, sizeof *r);
    return failure;
}

static void tell_recorder(Witness *witness, Deed deed, const void *detail) {
    Recorder *r = (Recorder *)witness;
    if (deed == DEED_FREE) {
        end_recording(r);
        return;
    }
    r->is_astray |= r->is_in_round && (deed == DEED_RELOAD || deed == DEED_RESTORE || deed == DEED_LOAD);
    if (r->is_in_round || r->failure.status) return;
    switch (deed) {
    case DEED_WRITE: note_write(r, *(const ploy_agent *)detail); break;

    case DEED_TICKED: write_tick(r, *(const double *)detail, false); break;
    case DEED_RESTORE: write_restore(r, detail); break;
    case DEED_LOAD: write_key_frame(r, true); break;
    // Before a tick too, so that the calls which make a game crash are in its recording.
    case DEED_PREPARE:
    case DEED_TICK:
    case DEED_SNAPSHOT:
        note_writes_and_keepers(r);
        flush_calls(r);
        if (deed == DEED_SNAPSHOT) *(RecordingPlace *)detail = r->place;
        break;
    default: note_call(r, deed, detail); break;
    }
}

static Recorder *recorder_of(const World *world) {
    return world->witness && world->witness->tell == tell_recorder ? (Recorder *)world->witness : NULL;
}

// The public functions

ploy_status ploy_record_begin(ploy_world *handle, const ploy_record_def *def) {
    ploy_record_def own;
    ploy_status status = pl_needs_whole_world(handle, __func__);
    if (!status) status = pl_def_for(handle, &own, sizeof own, def, __func__);
    if (status) return status;
    World *world = handle->actor.world;
    if (!own.write) return pl_fail(handle, PLOY_ERROR_ARGUMENT, "ploy_record_begin: it needs `write`");
    if (world->witness || world->rounds)
        return pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_record_begin: the world %s",
                       world->witness ? "records or replays already" : "is in a round");
    if (!own.key_interval) own.key_interval = USUAL_KEY_INTERVAL;

    const ploy_allocator *allocator = &world->def.allocator;
    Recorder *r = pl_alloc(allocator, 1, sizeof *r);
    if (!r) return pl_starve(&handle->actor, __func__);
    *r = (Recorder){{tell_recorder},
                    world,
                    own,
                    .w = {allocator},
                    .key_frame = {allocator},
                    .place = {++world->recordings}};
    world->witness = &r->witness;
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
    Recorder *r = world->rounds ? NULL : recorder_of(world);
    if (r) {
        tell_recorder(&r->witness, DEED_TICK, NULL);
        r->is_in_round = true;
    }
    world->rounds++;
    status = round(user, handle, seconds);
    world->rounds--;
    if (!r) return status;
    if (r->is_astray)
        write_key_frame(r, true);
    else if (!r->failure.status)
        write_tick(r, seconds, true);
    r->is_in_round = r->is_astray = false;
    return status;
}

bool ploy_write_to_file(void *file, const void *bytes, size_t count) {
    return file && fwrite(bytes, 1, count, file) == count && fflush(file) == 0;
}
