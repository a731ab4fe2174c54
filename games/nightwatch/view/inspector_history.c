#include "view/inspector_history.h"

#include <stdlib.h>
#include <string.h>

// As in a processor's cache, an agent's number chooses a set, and any of that set's ways can hold its story.
enum { SETS = 1024, WAYS = 8, NAME_SLOTS = 1024 };

typedef struct Story {
    uint32_t count;
    Ending endings[HISTORY_LENGTH];
} Story;

struct History {
    ploy_agent agents[SETS * WAYS]; // none where a story is free
    Story stories[SETS * WAYS];
    size_t next_to_sweep;
    uint32_t name_count;
    char names[NAME_SLOTS][PLOY_MAX_NAME + 1]; // a hash table, at most half full
};

History *history_create(void) {
    return calloc(1, sizeof(History));
}

void history_free(History *history) {
    free(history);
}

void history_clear(History *history) {
    memset(history->agents, 0, sizeof history->agents);
    memset(history->names, 0, sizeof history->names);
    history->name_count = 0;
}

// The trace's names do not outlast a reload. Equal names get the same copy.
static const char *keep_name(History *history, const char *name) {
    if (!*name) return "";
    uint32_t at = 0;
    for (const char *letter = name; *letter; letter++) at = at * 31 + (unsigned char)*letter;
    for (at %= NAME_SLOTS; *history->names[at]; at = (at + 1) % NAME_SLOTS) {
        if (strncmp(history->names[at], name, PLOY_MAX_NAME) == 0) return history->names[at];
    }
    if (history->name_count == NAME_SLOTS / 2) return "A strategy";
    history->name_count++;
    return strncat(history->names[at], name, PLOY_MAX_NAME);
}

static size_t first_way(ploy_agent agent) {
    return (size_t)(ploy_agent_number(agent) % SETS) * WAYS;
}

static int64_t last_news(const History *history, size_t way) {
    const Story *story = &history->stories[way];
    return history->agents[way].bits && story->count ? story->endings[0].last_tick : -1;
}

// A newcomer takes the room of the one who has been quiet for longest.
static Story *story_of(History *history, ploy_agent agent, ploy_agent spared) {
    size_t first = first_way(agent), stalest = SIZE_MAX;
    for (size_t way = first; way < first + WAYS; way++) {
        if (ploy_same(history->agents[way], agent)) return &history->stories[way];
    }
    for (size_t way = first; way < first + WAYS; way++) {
        if (spared.bits && ploy_same(history->agents[way], spared)) continue;
        if (stalest == SIZE_MAX || last_news(history, way) < last_news(history, stalest)) stalest = way;
    }
    history->agents[stalest] = agent;
    history->stories[stalest].count = 0;
    return &history->stories[stalest];
}

static bool is_routine(const Ending *ending) {
    return ending->outcome == PLOY_SUCCEEDED || ending->outcome == PLOY_CANCELLED ||
           (ending->outcome == PLOY_LOST && !ending->other.bits);
}

static bool is_repeat(const Ending *one, const Ending *other) {
    if (one->strategy != other->strategy || one->outcome != other->outcome) return false;
    if (is_routine(one) && is_routine(other)) return true;
    return ploy_same(one->other, other->other) && ploy_same(one->cause, other->cause) &&
           one->failure == other->failure;
}

// Routine endings and the others each have a right to half of a full story.
static uint32_t least_missed(const Story *story) {
    uint32_t routine = 0, at = HISTORY_LENGTH - 1;
    for (uint32_t i = 0; i < HISTORY_LENGTH; i++) routine += is_routine(&story->endings[i]);
    bool drops_routine = routine > HISTORY_LENGTH / 2;
    while (is_routine(&story->endings[at]) != drops_routine) at--;
    return at;
}

// Ploy's own strategies, such as `all` and `claim`, have names in lower case, and end as the strategy round
// them does. A pass of `idle` that succeeds is no news either.
static bool is_news(const ploy_trace *trace) {
    const char *name = trace->strategy;
    if (trace->kind != PLOY_TRACE_ENDED || !trace->agent.bits || !*name || (*name >= 'a' && *name <= 'z'))
        return false;
    return trace->outcome != PLOY_SUCCEEDED || !strchr(name, '.');
}

void history_note(History *history, const ploy_trace *trace, int64_t tick, ploy_agent spared) {
    if (!is_news(trace)) return;
    bool is_stocks = trace->outcome == PLOY_FAILED && !*trace->file && trace->place <= UINT8_MAX;
    Ending ending = {.strategy = keep_name(history, trace->strategy),
                     .cause_strategy = keep_name(history, trace->cause_strategy),
                     .other = trace->other,
                     .cause = trace->cause,
                     .first_tick = tick,
                     .last_tick = tick,
                     .count = 1,
                     .outcome = (uint8_t)trace->outcome,
                     .failure = is_stocks ? (uint8_t)trace->place : 0};

    Story *story = story_of(history, trace->agent, spared);
    uint32_t at = 0;
    while (at < story->count && !is_repeat(&story->endings[at], &ending)) at++;
    if (at < story->count) {
        ending.first_tick = story->endings[at].first_tick;
        ending.count += story->endings[at].count;
    } else if (story->count < HISTORY_LENGTH) {
        story->count++;
    } else {
        at = least_missed(story);
    }
    memmove(story->endings + 1, story->endings, at * sizeof ending);
    story->endings[0] = ending;
}

uint32_t history_recall(const History *history, ploy_agent agent, const Ending **endings) {
    size_t first = first_way(agent);
    for (size_t way = first; way < first + WAYS && agent.bits; way++) {
        if (!ploy_same(history->agents[way], agent)) continue;
        *endings = history->stories[way].endings;
        return history->stories[way].count;
    }
    *endings = NULL;
    return 0;
}

// It is an insertion sort too, since a repeat that loses its last time moves down.
static void undo_story(Story *story, int64_t tick) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < story->count; i++) {
        Ending ending = story->endings[i];
        if (ending.first_tick > tick) continue;
        if (ending.last_tick > tick) {
            ending.last_tick = ending.first_tick;
            ending.count = 1;
        }
        uint32_t at = kept++;
        for (; at && story->endings[at - 1].last_tick < ending.last_tick; at--)
            story->endings[at] = story->endings[at - 1];
        story->endings[at] = ending;
    }
    story->count = kept;
}

void history_undo(History *history, int64_t tick) {
    for (size_t way = 0; way < (size_t)SETS * WAYS; way++) {
        if (last_news(history, way) > tick) undo_story(&history->stories[way], tick);
    }
}

// The newly dead keep theirs, since a rewind may bring them back.
void history_sweep(History *history, ploy_world *world, ploy_agent spared) {
    enum { WAYS_A_CALL = 32, MOURNING = 300 };
    for (int i = 0; i < WAYS_A_CALL; i++) {
        size_t way = history->next_to_sweep++ % ((size_t)SETS * WAYS);
        ploy_agent agent = history->agents[way];
        bool is_stale = !ploy_same(agent, spared) && last_news(history, way) + MOURNING < ploy_now(world);
        if (is_stale && !ploy_alive(world, agent)) history->agents[way] = PLOY_NONE;
    }
}
