// An agent's timeline: its starts and ends in the journal, paired into runs.
#include <stdio.h>

#include "debug/probe_parts.h"
#include "runtime/lanes.h"
#include "runtime/tasks.h"

enum { MOST_RUNS_SHOWN = 4000 };

// These stand for a start that is before what is remembered, and for an end that has not come.
#define PL_LONG_AGO INT64_C(-2)
#define PL_NOT_YET INT64_MAX

typedef struct Run {
    Fact frame;       // its first fact
    uint16_t end_key; // after a reload it differs
    uint8_t outcome;
    bool is_live;
    int64_t start, end; // moments
    FactId start_id, ending;
    uint32_t first_cover, last_cover; // + 1
    uint32_t shown;                   // its index in the answer, + 1
} Run;

typedef struct Covering {
    int64_t from, to;
    uint32_t next; // + 1
} Covering;

typedef struct Pairing {
    Probe *probe;
    Arena arena;
    PL_ARRAY(Run) runs;
    PL_ARRAY(Covering) covers;
    PL_ARRAY(uint32_t) open; // indexes of runs
} Pairing;

// Pairing

static bool is_like(const Run *run, const Fact *frame) {
    return run->frame.strategy == frame->strategy && run->frame.subject == frame->subject;
}

// False if memory is short.
static bool open_run(Pairing *p, const Fact *frame, int64_t start, FactId id) {
    Run run = {*frame, frame->key, .start = start, .end = PL_NOT_YET, .start_id = id};
    return PL_PUSH(&p->arena, p->runs, run) && PL_PUSH(&p->arena, p->open, p->runs.count - 1);
}

// Where among the open runs the frame's is, or their count. After a reload no key matches.
static uint32_t find_open(const Pairing *p, const Dated *dated) {
    uint32_t found = p->open.count;
    for (uint32_t i = p->open.count; i--;) {
        const Run *run = &p->runs.items[p->open.items[i]];
        if (!is_like(run, &dated->fact)) continue;
        if (run->end_key == dated->fact.key) return i;
        if (found == p->open.count) found = i;
    }
    return found;
}

static void cover_run(Pairing *p, Run *run, int64_t from) {
    if (!PL_PUSH(&p->arena, p->covers, (Covering){from, PL_NOT_YET})) return;
    *(run->last_cover ? &p->covers.items[run->last_cover - 1].next : &run->first_cover) = p->covers.count;
    run->last_cover = p->covers.count;
}

static void pair_fact(Pairing *p, const Dated *dated) {
    uint32_t kind = dated->fact.kind, at = kind == FACT_START ? p->open.count : find_open(p, dated);
    bool is_new = at == p->open.count;
    if (is_new && !open_run(p, &dated->fact, kind == FACT_START ? dated->moment : PL_LONG_AGO,
                            kind == FACT_START ? dated->id : 0))
        return;
    Run *run = &p->runs.items[p->open.items[at]];
    run->end_key = dated->fact.key;
    if (kind == FACT_UNCOVER && is_new) cover_run(p, run, PL_LONG_AGO);
    if (run->last_cover && p->covers.items[run->last_cover - 1].to == PL_NOT_YET)
        p->covers.items[run->last_cover - 1].to = dated->moment;
    if (kind == FACT_COVER) cover_run(p, run, dated->moment);
    if (kind != FACT_END) return;
    run->end = dated->moment;
    run->ending = dated->id;
    run->outcome = dated->fact.detail;
    memmove(p->open.items + at, p->open.items + at + 1, (--p->open.count - at) * sizeof *p->open.items);
}

static void pair_facts(Pairing *p, ploy_agent agent) {
    const Journal *journal = &p->probe->journal;
    PL_ARRAY(FactId) ids = {0};
    Dated dated;
    for (bool is_there = pl_journal_read_newest(journal, agent, &dated); is_there && !p->arena.starved;
         is_there = pl_journal_read_earlier(journal, &dated)) {
        if (dated.fact.kind <= FACT_UNCOVER) (void)PL_PUSH(&p->arena, ids, dated.id);
    }
    while (ids.count && !p->arena.starved) {
        if (pl_journal_read(journal, ids.items[--ids.count], &dated)) pair_fact(p, &dated);
    }
}

// A frame that has run for longer than the journal has no facts.
static void pair_live_frame(Pairing *p, const Actor *actor, const Frame *frame) {
    Fact fact = pl_frame_fact(actor, frame, FACT_START);
    int64_t now = pl_moment_after(actor->world->tick);
    for (uint32_t i = 0; i < p->runs.count; i++) {
        Run *run = &p->runs.items[i];
        if (run->is_live || !is_like(run, &fact) || run->start > now || run->end < now) continue;
        run->is_live = true;
        return;
    }
    if (!open_run(p, &fact, PL_LONG_AGO, 0)) return;
    Run *run = &p->runs.items[p->runs.count - 1];
    run->is_live = true;
    if (frame->flags & FRAME_COVERED) cover_run(p, run, PL_LONG_AGO);
}

static void pair_live_frames(Pairing *p, ploy_agent agent) {
    Actor actor = pl_actor_of(p->probe->world, agent);
    if (!actor.shard || actor.world->tick + 1 < p->probe->journal.known_from) return;
    pl_agent_catch_up(&actor);
    for (Ref task = pl_agent(&actor)->task; task; task = pl_task(&actor, task)->below) {
        for (Ref ref = pl_task(&actor, task)->root; ref; ref = pl_frame_next_active(&actor, ref)) {
            const Frame *frame = pl_frame(&actor, ref);
            if ((frame->flags & FRAME_STARTED) && !pl_is_built_in(pl_frame_strategy(&actor, frame)))
                pair_live_frame(p, &actor, frame);
        }
    }
}

// Answering

typedef struct Window {
    int64_t from, to, known_from; // ticks
    uint32_t shown;
} Window;

static bool is_in_window(const Run *run, const Window *window) {
    return run->start / 2 <= window->to && run->end / 2 >= window->from;
}

// If there are too many runs, the window loses its oldest part.
static void narrow_window(const Pairing *p, Window *window) {
    uint32_t count = 0;
    for (uint32_t i = p->runs.count; i--;) {
        const Run *run = &p->runs.items[i];
        if (!is_in_window(run, window) || run->start == PL_LONG_AGO || ++count <= MOST_RUNS_SHOWN) continue;
        window->known_from = window->from = run->start / 2 + 1;
        return;
    }
}

// Looks among the runs that have been shown, and drops those that are over from `open`. NULL if it has none.
static const Run *find_caller(Pairing *p, const Run *run) {
    const Run *caller = NULL;
    bool has_key = false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < p->open.count; i++) {
        const Run *other = &p->runs.items[p->open.items[i]];
        if (other->ending && other->ending < run->start_id) continue;
        p->open.items[kept++] = p->open.items[i];
        bool outlasts = !other->ending || (run->ending && run->ending < other->ending);
        bool is_named = other->frame.key == run->frame.task || other->end_key == run->frame.task;
        if (other->frame.subject + 1 != run->frame.subject || !outlasts || (has_key && !is_named)) continue;
        caller = other;
        has_key = is_named;
    }
    p->open.count = kept;
    return caller;
}

static void write_if(JsonWriter *json, const char *key, bool is_known, int64_t value) {
    if (is_known)
        pl_json_integer(json, key, value);
    else
        pl_json_null(json, key);
}

static void write_run(Pairing *p, JsonWriter *json, Window *window, uint32_t index) {
    Run *run = &p->runs.items[index];
    if (!is_in_window(run, window)) return;
    const Run *caller = find_caller(p, run);
    (void)PL_PUSH(&p->arena, p->open, index);
    run->shown = ++window->shown;
    char outcome[32];
    (void)snprintf(outcome, sizeof outcome, "%s%s", run->outcome > PLOY_FAILED ? "failed: " : "",
                   ploy_outcome_name((ploy_outcome)run->outcome));

    pl_json_object(json, NULL);
    pl_json_string(json, "name", pl_strategy(p->probe->world, run->frame.strategy)->entry.name);
    pl_json_integer(json, "depth", run->frame.subject);
    write_if(json, "parent", caller != NULL, caller ? caller->shown - 1 : 0);
    write_if(json, "start", run->start != PL_LONG_AGO, run->start / 2);
    write_if(json, "end", run->ending != 0, run->end / 2);
    pl_json_string(json, "outcome", run->ending ? outcome : NULL);
    write_if(json, "ending", run->ending != 0, (int64_t)run->ending);
    pl_json_array(json, "covered");
    for (uint32_t at = run->first_cover; at; at = p->covers.items[at - 1].next) {
        const Covering *cover = &p->covers.items[at - 1];
        if (cover->from / 2 > window->to || cover->to / 2 < window->from) continue;
        pl_json_array(json, NULL);
        pl_json_integer(json, NULL, cover->from == PL_LONG_AGO ? window->known_from : cover->from / 2);
        write_if(json, NULL, cover->to != PL_NOT_YET, cover->to / 2);
        pl_json_end_array(json);
    }
    pl_json_end_array(json);
    pl_json_end_object(json);
}

// Callers come before what they call: the runs without a start by depth, and then the rest as they started.
static void write_runs(Pairing *p, JsonWriter *json, Window *window) {
    p->open.count = 0;
    for (uint32_t depth = 0, deepest = 0; depth <= deepest; depth++) {
        for (uint32_t i = 0; i < p->runs.count; i++) {
            const Run *run = &p->runs.items[i];
            if (run->start != PL_LONG_AGO) continue;
            if (run->frame.subject > deepest) deepest = run->frame.subject;
            if (run->frame.subject == depth) write_run(p, json, window, i);
        }
    }
    for (uint32_t i = 0; i < p->runs.count; i++) {
        if (p->runs.items[i].start != PL_LONG_AGO) write_run(p, json, window, i);
    }
}

void pl_probe_write_timeline(Probe *probe, JsonWriter *json, ploy_agent agent, int64_t from, int64_t to) {
    Pairing p = {probe, {probe->world->host_allocator}};
    Window window = {from, to, probe->journal.known_from};
    pair_facts(&p, agent);
    pair_live_frames(&p, agent);
    narrow_window(&p, &window);
    pl_json_array(json, "runs");
    write_runs(&p, json, &window);
    pl_json_end_array(json);
    pl_json_integer(json, "knownFrom", window.known_from);
    if (p.arena.starved && !json->failure) json->failure = PLOY_ERROR_MEMORY;
    pl_arena_free(&p.arena);
}
