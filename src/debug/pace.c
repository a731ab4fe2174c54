// Pausing, stepping and seeking: who runs the next tick, and when.
#include <inttypes.h>

#include "debug/debugger.h"

enum { MOST_STEPS_OWED = 1000, MOST_SPEED = 64 };

void pl_pace_set_paused(Debugger *d, bool is_paused) {
    Pace *pace = &d->pace;
    pace->is_paused = is_paused;
    pace->steps = 0;
    if (is_paused) return;
    pace->is_paused_by_game = false;
    d->trouble.status = PLOY_OK;
    pl_probe_clear_hits(d->probe);
}

void pl_pace_notice_hits(Debugger *d) {
    if (!d->pace.is_seeking && pl_probe_hit_count(d->probe)) pl_pace_set_paused(d, true);
}

void pl_pace_seek(Debugger *d, int64_t tick) {
    pl_pace_set_paused(d, true);
    d->pace.is_seeking = true;
    d->pace.is_released = false;
    d->pace.goal = tick;
    d->trouble.status = PLOY_OK;
}

void pl_pace_release(Debugger *d) {
    Pace *pace = &d->pace;
    pl_probe_set_breakpoints(d->probe, NULL, 0);
    pl_probe_clear_hits(d->probe);
    pl_buffer_clear_out(d, &d->upload);
    pace->speed = 1;
    pace->steps = 0;
    pace->is_paused = pace->is_paused && pace->is_paused_by_game;
    if (pace->is_moved_by_game) return;
    pace->is_seeking = false;
    pace->is_released = true;
}

// Going on

// If memory is short for that, the next poll tries again.
static void go_home(Debugger *d) {
    History *h = &d->history;
    d->has_jumped |= h->is_away || h->home;
    d->pace.is_released = h->home ? pl_recording_close(d) != PLOY_OK : !pl_history_return(h);
}

// True if the world is now in the present, and the tick is the game's to run.
static bool play_in_past(Debugger *d) {
    History *h = &d->history;
    if (!pl_take_newest_scripts(d)) {
        pl_pace_set_paused(d, true);
        return false;
    }
    if (!h->is_away) return true;
    int64_t before = d->world->tick;
    d->log.is_deaf = !h->home;
    bool has_ticked = pl_history_play_tick(h);
    d->log.is_deaf = false;
    d->has_played = true;
    d->has_jumped |= d->world->tick != before + 1;
    bool is_at_end = h->is_away && !h->present && d->world->tick == pl_history_last_tick(h);
    if (is_at_end || h->failure.status) pl_pace_set_paused(d, true);
    if (has_ticked && d->pace.steps) d->pace.steps--;
    pl_pace_notice_hits(d);
    return !has_ticked;
}

static void seek_on(Debugger *d) {
    History *h = &d->history;
    int64_t before = d->world->tick;
    bool was_away = h->is_away;
    d->log.is_deaf = true;
    d->pace.is_seeking = pl_history_approach(h, d->pace.goal);
    d->log.is_deaf = false;
    d->has_jumped |= was_away || h->is_away || d->world->tick != before;
    pl_probe_clear_hits(d->probe);
}

bool pl_pace_work(Debugger *d) {
    Pace *pace = &d->pace;
    if (pace->is_released)
        go_home(d);
    else if (pace->is_seeking)
        seek_on(d);
    else if (pace->steps && d->history.is_away)
        play_in_past(d);
    return pace->is_seeking || (pace->steps && d->history.is_away);
}

bool pl_pace_tick(Debugger *d) {
    Pace *pace = &d->pace;
    if (pace->is_released || pace->is_seeking || (pace->is_paused && !pace->steps)) return false;
    if (d->history.is_away && !play_in_past(d)) return false;
    if (pace->steps) pace->steps--;
    return true;
}

// The questions

void pl_on_presence(Debugger *d, Question *q) {
    bool is_watched = pl_given_bool(q, q->takes, "isWatched");
    if (!q->refusal && !is_watched) pl_pace_release(d);
}

void pl_on_pause(Debugger *d, Question *q) {
    (void)q;
    pl_pace_set_paused(d, true);
}

void pl_on_resume(Debugger *d, Question *q) {
    (void)q;
    pl_pace_set_paused(d, false);
}

void pl_on_step(Debugger *d, Question *q) {
    (void)q;
    d->pace.is_paused = true;
    d->pace.steps += d->pace.steps < MOST_STEPS_OWED;
    pl_probe_clear_hits(d->probe);
}

void pl_on_seek(Debugger *d, Question *q) {
    int64_t tick = pl_given_integer(q, q->takes, "tick", 0, PL_JSON_MOST_INTEGER);
    if (q->refusal) return;
    pl_pace_seek(d, tick);
    d->pace.is_moved_by_game &= d->history.home != NULL;
}

void pl_on_speed(Debugger *d, Question *q) {
    double factor = pl_given(q, q->takes, "factor", JSON_NUMBER)->number;
    if (!d->def.follows_speed) pl_refuse(q, "This game keeps its own speed.");
    if (factor < 1.0 / MOST_SPEED || factor > MOST_SPEED)
        pl_refuse(q, "The speed can be from 1/%d to %d times the usual.", MOST_SPEED, MOST_SPEED);
    if (!q->refusal) d->pace.speed = factor;
}

// The status

static void write_problem(Debugger *d, JsonWriter *w) {
    const History *h = &d->history;
    char line[sizeof(ploy_error) + 200];
    Text text = pl_text(line, sizeof line);
    if (d->world->broken)
        pl_text_add(&text, "The game's world has run out of memory.");
    else if (d->trouble.status)
        pl_text_add(&text, "The newest scripts do not fit this moment: %s", d->trouble.message);
    else if (h->failure.status)
        pl_text_add(&text, "The past cannot be played: %s", pl_without_function(h->failure.message));
    else if (h->strayed_at && h->is_away && d->world->tick >= h->strayed_at)
        pl_text_add(&text, "Tick %" PRId64 " has come out differently this time. %s", h->strayed_at,
                    h->home ? "The recording may be of another build of the game."
                            : "The game may have state that is in no field, frame or keeper.");
    else if (h->crowded_at)
        pl_text_add(&text, "There is no room for this world's history. See `history_bytes`.");
    pl_json_string(w, "problem", text.length ? line : NULL);
}

void pl_write_status(Debugger *d, JsonWriter *w) {
    // So many bits of a hash are a number that a page can compare.
    const uint64_t mask = (uint64_t)PL_JSON_MOST_INTEGER - 1;
    World *world = d->world;
    const History *h = &d->history;
    pl_json_integer(w, "tick", world->tick);
    pl_json_bool(w, "paused", d->pace.is_paused);
    pl_json_integer(w, "firstTick", pl_history_first_tick(h));
    pl_json_integer(w, "lastTick", pl_history_last_tick(h));
    if (d->pace.is_seeking) pl_json_integer(w, "seeking", d->pace.goal);
    if (d->def.follows_speed) pl_json_real(w, "speed", d->pace.speed, 6);
    pl_json_string(w, "recording", h->home ? d->recording_name : NULL);
    pl_json_integer(w, "alive", world->living);
    pl_json_integer(w, "awake", ploy_awake_count(&world->host));
    pl_json_bool(w, "hasOlderScripts", pl_has_older_scripts(d));
    pl_edition_renew(world, &d->shown);
    pl_json_integer(w, "program", (int64_t)(d->shown.hash & mask));
    if (d->def.grid) pl_json_integer(w, "ground", (int64_t)(ploy_grid_hash(d->def.grid) & mask));
    pl_probe_write_hits(d->probe, w);
    pl_json_integer(w, "hitCount", (int64_t)pl_probe_hit_count(d->probe));
    write_problem(d, w);
}
