// The questions that the probe answers.
#include "debug/debugger.h"

enum { MOST_GIVEN_BREAKPOINTS = 4096 };

const Breakpoint *pl_given_breakpoints(Question *q, uint32_t *count) {
    const Json *list = pl_given(q, q->takes, "breakpoints", JSON_ARRAY);
    *count = 0;
    if (list->count > MOST_GIVEN_BREAKPOINTS)
        pl_refuse(q, "A game takes %d breakpoints at most.", MOST_GIVEN_BREAKPOINTS);
    Breakpoint *breakpoints =
        q->refusal ? NULL : pl_arena_take(q->arena, list->count + 1, sizeof *breakpoints);
    if (!breakpoints) pl_refuse_for_memory(q);
    for (const Json *item = list->first; breakpoints && item; item = item->next) {
        Breakpoint *breakpoint = &breakpoints[(*count)++];
        breakpoint->place.file = pl_given_text(q, item, "file");
        breakpoint->place.line = (uint32_t)pl_given_integer(q, item, "line", 1, UINT32_MAX);
        breakpoint->place.column = (uint32_t)pl_given_integer(q, item, "column", 1, UINT32_MAX);
        if (pl_is_given(item, "agent")) breakpoint->agent = pl_given_agent(q, item, "agent");
    }
    return breakpoints;
}

void pl_set_breakpoints(Debugger *d, Question *q, const Breakpoint *breakpoints, uint32_t count) {
    if (!pl_probe_set_breakpoints(d->probe, breakpoints, count)) pl_refuse_for_memory(q);
    pl_json_array(q->out, "found");
    for (uint32_t i = 0; i < count; i++)
        pl_json_bool(q->out, NULL, pl_probe_can_stop_at(d->probe, breakpoints[i].place));
    pl_json_end_array(q->out);
}

void pl_on_breakpoints(Debugger *d, Question *q) {
    uint32_t count;
    const Breakpoint *breakpoints = pl_given_breakpoints(q, &count);
    if (!q->refusal) pl_set_breakpoints(d, q, breakpoints, count);
}

void pl_on_timeline(Debugger *d, Question *q) {
    ploy_agent agent = pl_given_agent(q, q->takes, "agent");
    int64_t from = pl_given_integer(q, q->takes, "from", -PL_JSON_MOST_INTEGER, PL_JSON_MOST_INTEGER);
    int64_t to = pl_given_integer(q, q->takes, "to", from, PL_JSON_MOST_INTEGER);
    if (!q->refusal) pl_probe_write_timeline(d->probe, q->out, agent, from, to);
}

void pl_on_why(Debugger *d, Question *q) {
    int64_t ending = pl_given_integer(q, q->takes, "ending", 0, PL_JSON_MOST_INTEGER);
    if (!q->refusal) pl_probe_write_why(d->probe, q->out, (uint64_t)ending);
}

void pl_on_profile(Debugger *d, Question *q) {
    bool restarts = pl_is_given(q->takes, "restart") && pl_given_bool(q, q->takes, "restart");
    if (q->refusal) return;
    pl_probe_write_profile(d->probe, q->out, restarts);
    d->is_profiling = true;
    d->profiled_at = d->now;
}
