// The public functions.
#include "debug/debugger.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "debug/clock.h"
#include "runtime/context.h"

enum { USUAL_HISTORY_BYTES = 256 << 20, MOST_QUESTIONS_A_POLL = 16 };

// In seconds.
#define POLL_SECONDS 0.02
#define LONGEST_COUNTED_WAIT 0.5
#define PROFILE_SECONDS 5.0 // for which it goes on after it was asked for

// Making and freeing

static void free_debugger(Debugger *d) {
    World *world = d->world;
    pl_witness_dismiss(world, &d->witness);
    pl_log_end(&d->log);
    pl_history_free(&d->history);
    pl_probe_free(d->probe);
    pl_edition_drop(world, &d->shown);
    pl_edition_drop(world, &d->newest);
    pl_buffer_clear_out(d, &d->upload);
    pl_buffer_clear_out(d, &d->recording);
    pl_json_writer_free(&d->talk.out);
    pl_websocket_free(d->socket);
    pl_free(&world->def.allocator, d, 1, sizeof *d);
}

static void tell_debugger(Witness *witness, Deed deed, const void *detail) {
    Debugger *d = (Debugger *)witness;
    if (deed == DEED_FREE) {
        free_debugger(d);
        return;
    }
    if (!d->history.is_playing && pl_is_upheaval(deed)) {
        pl_edition_renew(d->world, &d->newest);
        d->is_recording_edited = true;
    }
    bool was_away = d->history.is_away;
    pl_history_tell(&d->history, deed, detail);
    if (was_away && !d->history.is_away) d->pace.is_seeking = false;
}

static size_t history_budget(const World *world, uint64_t wanted) {
    uint64_t limit = world->def.max_memory, memory = limit && limit < SIZE_MAX ? limit : SIZE_MAX;
    if (!wanted) wanted = USUAL_HISTORY_BYTES;
    return (size_t)(wanted < memory / 4 ? wanted : memory / 4);
}

// Sets the worker's error on failure.
static bool find_transport(Debugger *d) {
    ploy_error *error = &d->world->worker.error;
    ploy_transport *own = &d->transport;
    if (!d->def.transport) {
        d->socket = pl_websocket_create(pl_debugger_allocator(d), d->def.address, &d->now, error);
        *own = pl_websocket_transport(d->socket);
        return d->socket != NULL;
    }
    if (pl_def_read(own, sizeof *own, d->def.transport, "ploy_debugger_create, for the transport", error))
        return false;
    if (own->connection && own->send && own->receive) return true;
    return !pl_error(error, PLOY_ERROR_ARGUMENT,
                     "ploy_debugger_create: a transport needs all three functions");
}

ploy_debugger *ploy_debugger_create(ploy_world *handle, const ploy_debugger_def *def) {
    ploy_debugger_def own;
    if (pl_needs_whole_world(handle, __func__) || pl_def_for(handle, &own, sizeof own, def, __func__))
        return NULL;
    if (!own.address) own.address = getenv("PLOY_STUDIO");
    if (!own.transport && (!own.address || !*own.address)) return NULL;
    World *world = handle->actor.world;
    if (world->rounds || (world->witness && world->witness->is_debugger)) {
        pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_debugger_create: the world %s",
                world->rounds ? "is in a round" : "has a debugger already");
        return NULL;
    }

    size_t budget = history_budget(world, own.history_bytes);
    Debugger *d = pl_alloc(&world->def.allocator, 1, sizeof *d);
    Probe *probe = d ? pl_probe_create(world, budget / 4) : NULL;
    if (!probe) {
        pl_free(&world->def.allocator, d, 1, sizeof *d);
        pl_starve(&handle->actor, __func__);
        return NULL;
    }
    d->witness = (Witness){tell_debugger, true};
    d->world = world;
    d->def = own;
    d->probe = probe;
    d->polled_at = pl_seconds();
    d->talk.out.allocator = &world->def.allocator;
    d->pace = (Pace){.is_paused = own.starts_paused, .speed = 1};
    (void)snprintf(d->name, sizeof d->name, "%s", own.name && *own.name ? own.name : "Game");
    pl_history_init(&d->history, world, probe, budget,
                    (ploy_replay_def){.round = own.round, .round_user = own.round_user});
    pl_edition_renew(world, &d->newest);
    pl_log_begin(&d->log, world);
    pl_witness_call(world, &d->witness);
    if (find_transport(d)) return d;
    free_debugger(d);
    pl_fail_as_set(handle);
    return NULL;
}

static ploy_status check_debugger(const Debugger *d, const char *function) {
    if (!d) return PLOY_ERROR_ARGUMENT;
    ploy_world *handle = &d->world->host;
    if (!d->is_busy && !d->world->rounds) return pl_needs_host(handle, function);
    return pl_fail(handle, PLOY_ERROR_REFUSED,
                   "%s: this cannot be called in a round, or from the debugger's hooks", function);
}

static void tell_game(Debugger *d) {
    bool has_changed = d->has_played || d->has_jumped, has_jumped = d->has_jumped;
    d->has_played = d->has_jumped = false;
    if (has_changed && d->def.changed) d->def.changed(d->def.user, has_jumped);
}

void ploy_debugger_free(ploy_debugger *d) {
    if (check_debugger(d, __func__)) return;
    World *world = d->world;
    d->is_busy = true;
    d->pace.is_moved_by_game = false;
    pl_pace_release(d);
    pl_pace_work(d);
    if (!d->history.is_away && !d->history.home) pl_take_newest_scripts(d);
    tell_game(d);
    bool is_elsewhere = world->is_off_record; // it has branched, or memory is too short to go back
    free_debugger(d);
    world->is_off_record = false;
    if (is_elsewhere) pl_witness(world, DEED_LOAD, NULL);
}

// Polling

static void keep_time(Debugger *d) {
    double real = pl_seconds(), passed = real - d->polled_at;
    d->now += passed < LONGEST_COUNTED_WAIT ? passed : LONGEST_COUNTED_WAIT;
    d->polled_at = real;
    if (d->is_profiling && d->now - d->profiled_at > PROFILE_SECONDS) {
        pl_probe_stop_profile(d->probe);
        d->is_profiling = false;
    }
}

// After a branch that the game has made, or a recording.
static void settle_in_present(Debugger *d) {
    History *h = &d->history;
    if (h->is_away || d->world->broken) return;
    if (!pl_take_newest_scripts(d)) pl_edition_renew(d->world, &d->newest);
    if (d->world->is_off_record && !h->home) pl_history_land(h);
}

// Questions and a seek each get at least one turn, so neither can shut out the other.
static bool poll_studio(Debugger *d) {
    keep_time(d);
    double deadline = d->polled_at + POLL_SECONDS;
    pl_talk_keep_up(d);
    pl_pace_notice_hits(d);
    settle_in_present(d);
    pl_talk_answer_waiting(d);
    bool has_questions = pl_talk_answer_next(d);
    for (int count = 1; has_questions && count < MOST_QUESTIONS_A_POLL && pl_seconds() < deadline; count++)
        has_questions = pl_talk_answer_next(d);
    bool has_work = pl_pace_work(d);
    while (has_work && pl_seconds() < deadline) has_work = pl_pace_work(d);
    pl_talk_answer_waiting(d);
    return has_questions || has_work;
}

bool ploy_debugger_poll(ploy_debugger *d) {
    if (check_debugger(d, __func__)) return false;
    d->is_busy = true;
    bool has_more = poll_studio(d);
    tell_game(d);
    d->is_busy = false;
    return has_more;
}

bool ploy_debugger_update(ploy_debugger *d) {
    if (check_debugger(d, __func__)) return true;
    d->is_busy = true;
    poll_studio(d);
    bool is_games_turn = pl_pace_tick(d);
    tell_game(d);
    d->is_busy = false;
    return is_games_turn;
}

// What the game can ask and do

bool ploy_debugger_is_connected(const ploy_debugger *d) {
    return d && d->talk.connection && !d->talk.is_stalled;
}

void ploy_debugger_pause(ploy_debugger *d, bool is_paused) {
    if (check_debugger(d, __func__)) return;
    if (is_paused != d->pace.is_paused) pl_pace_set_paused(d, is_paused);
    d->pace.is_paused_by_game = is_paused;
}

bool ploy_debugger_is_paused(const ploy_debugger *d) {
    return d && d->pace.is_paused;
}

bool ploy_debugger_is_in_past(const ploy_debugger *d) {
    return d && d->history.is_away;
}

double ploy_debugger_speed(const ploy_debugger *d) {
    return d ? d->pace.speed : 1;
}

ploy_status ploy_debugger_seek(ploy_debugger *d, int64_t tick) {
    ploy_status status = check_debugger(d, __func__);
    if (status) return status;
    pl_pace_seek(d, tick);
    d->pace.is_paused_by_game = d->pace.is_moved_by_game = true;
    return PLOY_OK;
}

ploy_status ploy_debugger_open_recording(ploy_debugger *d, const char *name, const void *bytes, size_t size) {
    ploy_status status = check_debugger(d, __func__);
    if (status) return status;
    ploy_world *handle = &d->world->host;
    if (!name || !bytes)
        return pl_fail(handle, PLOY_ERROR_ARGUMENT, "%s: `name` or `bytes` is NULL", __func__);
    Buffer copy = {0};
    if (!PL_RESERVE(pl_debugger_allocator(d), copy, size)) return pl_starve(&handle->actor, __func__);
    pl_copy(copy.items, bytes, size);
    copy.count = (uint32_t)size;
    status = pl_recording_open(d, name, &copy, __func__);
    pl_buffer_clear_out(d, &copy);
    if (status) return pl_fail_as_set(handle);
    d->pace.is_paused_by_game = d->pace.is_moved_by_game = true;
    return PLOY_OK;
}
