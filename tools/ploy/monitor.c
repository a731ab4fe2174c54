#include "monitor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "console.h"

enum { MOST_PLACES = 20, SHOWN_AT_A_PLACE = 3 };

void begin_monitor(Monitor *monitor, ploy_world *world) {
    for (size_t kind = 0; kind < COUNT_OF(monitor->unwatched); kind++)
        monitor->unwatched[kind] = ploy_trace_count(world, (ploy_trace_kind)kind);
}

// NULL if there are too many places.
static Mistake *mistake_of(Monitor *monitor, const ploy_trace *trace) {
    char place[256];
    snprintf(place, sizeof place, "%d %d %" PRId32 " %s %s", (int)trace->kind, (int)trace->outcome,
             trace->place, trace->strategy, trace->file);
    size_t i = 0;
    while (i < monitor->mistakes.count && strcmp(monitor->mistakes.items[i].place, place) != 0) i++;
    if (i == MOST_PLACES) return NULL;
    if (i == monitor->mistakes.count) APPEND(monitor->mistakes, (Mistake){.place = text_of("%s", place)});
    return &monitor->mistakes.items[i];
}

// Counts a mistake, and says whether to show it.
static bool note_mistake(Monitor *monitor, const ploy_trace *trace) {
    Mistake *mistake = mistake_of(monitor, trace);
    if (!mistake) monitor->elsewhere++;
    if (!mistake || ++mistake->count > SHOWN_AT_A_PLACE) return false;
    free(mistake->last_shown);
    mistake->last_shown = text_of("%s", trace->text);
    return true;
}

void monitor_trace(Monitor *monitor, const ploy_trace *trace, bool show_all) {
    bool is_mistake = PLOY_TRACE_MISTAKES >> trace->kind & 1;
    if (show_all || (is_mistake && note_mistake(monitor, trace))) {
        say(stderr, is_mistake ? RED : PLAIN, "%s", trace->text);
        fputc('\n', stderr);
    }
}

// What is ordinary in a game, but may be why a script seems to do nothing.
static void count_failures(const Monitor *monitor, ploy_world *world) {
    static const struct {
        ploy_trace_kind kind;
        const char *one, *many;
    } kinds[] = {
        {PLOY_TRACE_FAILED, "task failed", "tasks failed"},
        {PLOY_TRACE_IDLE_FAILED, "pass of an idle failed", "passes of an idle failed"},
        {PLOY_TRACE_DROPPED, "order or interrupt was dropped", "orders or interrupts were dropped"},
    };
    bool any = false;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint64_t count = ploy_trace_count(world, kinds[i].kind) - monitor->unwatched[kinds[i].kind];
        if (!count) continue;
        say(stderr, PLAIN, "%s%" PRIu64 " %s", any ? ", " : "ploy: ", count,
            count == 1 ? kinds[i].one : kinds[i].many);
        any = true;
    }
    if (any) say(stderr, PLAIN, "; --trace shows where and why\n");
}

void finish_monitor(Monitor *monitor, ploy_world *world, bool has_shown_all) {
    for (size_t i = 0; i < monitor->mistakes.count; i++) {
        Mistake *mistake = &monitor->mistakes.items[i];
        if (mistake->count > SHOWN_AT_A_PLACE)
            complain("%" PRIu64 " more like: %s", mistake->count - SHOWN_AT_A_PLACE, mistake->last_shown);
        free(mistake->place);
        free(mistake->last_shown);
    }
    free(monitor->mistakes.items);
    if (monitor->elsewhere)
        complain("%" PRIu64 " more at other places; --trace shows them all", monitor->elsewhere);
    if (!has_shown_all) count_failures(monitor, world);
}
