// Why strategies have ended: the last few endings of each of some thousand agents, in a fixed room.
#ifndef NIGHTWATCH_INSPECTOR_HISTORY_H
#define NIGHTWATCH_INSPECTOR_HISTORY_H

#include <ploy/ploy.h>

enum {
    HISTORY_LENGTH = 8,
    HISTORY_AGENTS = 6000, // for whom there is room
};

typedef struct History History;

// One way in which a strategy has ended, once or many times. The names last until the history is cleared.
typedef struct Ending {
    const char *strategy, *cause_strategy;
    ploy_agent other, cause; // as in the trace
    int64_t first_tick, last_tick;
    uint32_t count;
    uint8_t outcome; // a ploy_outcome
    uint8_t failure; // a ploy_stock_failure, or 0
} Ending;

// NULL if memory is short.
History *history_create(void);
void history_free(History *history);

// Notes a strategy's end as having come in `tick`. `spared` keeps its room whoever else needs some.
void history_note(History *history, const ploy_trace *trace, int64_t tick, ploy_agent spared);

// An agent's endings, the newest first, until the history next changes. Returns how many.
uint32_t history_recall(const History *history, ploy_agent agent, const Ending **endings);

// Forgets what came after a tick. Of repeats that lie on both sides of it, only the first is kept.
void history_undo(History *history, int64_t tick);
void history_clear(History *history);

// Frees the room of some who are gone; a few hundred calls go through all.
void history_sweep(History *history, ploy_world *world, ploy_agent spared);

#endif
