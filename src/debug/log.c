#include "debug/log.h"

#include <inttypes.h>
#include <stdio.h>

enum { NOTABLE_LINES_A_TICK = 64, ORDINARY_LINES_A_TICK = 4 };

static LogRing *ring_for(Log *log, ploy_trace_kind kind) {
    return kind == PLOY_TRACE_PRINT || PLOY_TRACE_MISTAKES >> kind & 1 ? &log->notable : &log->ordinary;
}

static LogLine *add_log_line(Log *log, LogRing *ring, ploy_trace_kind kind) {
    LogLine *line = &ring->lines[ring->count++ % LOG_RING_LINES];
    *line = (LogLine){++log->lines, ring->tick, kind};
    return line;
}

static bool log_wants(Tap *tap, ploy_trace_kind kind) {
    Log *log = (Log *)tap;
    if (log->is_deaf) return false;
    LogRing *ring = ring_for(log, kind);
    uint64_t most = ring == &log->notable ? NOTABLE_LINES_A_TICK : ORDINARY_LINES_A_TICK;
    if (ring->tick != log->world->tick) ring->seen = 0;
    ring->tick = log->world->tick;
    if (ring->seen++ == most) {
        LogLine *line = add_log_line(log, ring, kind);
        (void)snprintf(line->text, sizeof line->text,
                       "(more than %" PRIu64 " of these in a tick are left out)", most);
    }
    return ring->seen <= most;
}

static const char *after_colon(const char *text) {
    const char *colon = strstr(text, ": ");
    return colon ? colon + 2 : text;
}

static void log_hears(Tap *tap, const ploy_trace *trace) {
    Log *log = (Log *)tap;
    LogLine *line = add_log_line(log, ring_for(log, trace->kind), trace->kind);
    const char *text = after_colon(trace->text); // the tick and the agent go by themselves
    if (trace->agent.bits) text = after_colon(text);
    line->agent = trace->agent;
    (void)snprintf(line->text, sizeof line->text, "%s",
                   trace->kind == PLOY_TRACE_PRINT ? trace->message : text);
    if (snprintf(line->file, sizeof line->file, "%s", trace->file) < (int)sizeof line->file)
        line->line = (uint32_t)trace->place;
}

void pl_log_begin(Log *log, World *world) {
    log->tap = (Tap){log_wants, log_hears};
    log->world = world;
    world->tap = &log->tap;
    pl_log_mask_renew(world);
}

void pl_log_end(Log *log) {
    log->world->tap = NULL;
    pl_log_mask_renew(log->world);
}

// The oldest line after that number, or NULL. `at` goes through the ring.
static const LogLine *log_line_after(const LogRing *ring, uint64_t *at, int64_t number) {
    if (ring->count - *at > LOG_RING_LINES) *at = ring->count - LOG_RING_LINES;
    while (*at < ring->count && ring->lines[*at % LOG_RING_LINES].number <= number) ++*at;
    return *at < ring->count ? &ring->lines[*at % LOG_RING_LINES] : NULL;
}

void pl_log_answer(Log *log, Question *q) {
    static const char *const kinds[] = {[PLOY_TRACE_ERROR] = "error",
                                        [PLOY_TRACE_LIMIT] = "limit",
                                        [PLOY_TRACE_DROPPED] = "dropped",
                                        [PLOY_TRACE_FAILED] = "failed",
                                        [PLOY_TRACE_IDLE_FAILED] = "idle failed",
                                        [PLOY_TRACE_PRINT] = "print"};
    int64_t after = pl_given_integer(q, q->takes, "after", 0, PL_JSON_MOST_INTEGER);
    uint64_t places[2] = {0};
    pl_json_array(q->out, "lines");
    for (;;) {
        const LogLine *line = log_line_after(&log->notable, &places[0], after);
        const LogLine *other = log_line_after(&log->ordinary, &places[1], after);
        if (!line || (other && other->number < line->number)) line = other;
        if (!line) break;
        after = line->number;
        pl_json_object(q->out, NULL);
        pl_json_integer(q->out, "number", line->number);
        pl_json_integer(q->out, "tick", line->tick);
        pl_json_string(q->out, "kind", kinds[line->kind]);
        pl_json_string(q->out, "text", line->text);
        pl_answer_agent(q->out, "agent", q->world, line->agent);
        pl_answer_place(q->out, "place", line->file, line->line, 1);
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}
