// The words for the runtime's flags and kinds in a save, which stay the same whatever becomes of the numbers.
#ifndef PL_SAVE_VOCABULARY_H
#define PL_SAVE_VOCABULARY_H

#include "runtime/effect_bodies.h"
#include "runtime/links.h"

// A list ends with a NULL key.
typedef struct FlagWord {
    const char *key;
    uint32_t flag;
} FlagWord;

// The flags that are not here follow from the rest, or mean nothing between ticks.
static const FlagWord frame_flag_words[] = {{"started", FRAME_STARTED}, {"spare", FRAME_SPARE},
                                            {"holding", FRAME_HOLDING}, {"awaiting", FRAME_AWAITING},
                                            {"covered", FRAME_COVERED}, {"woken", FRAME_WOKEN},
                                            {"bereft", FRAME_BEREFT},   {NULL, 0}};
static const FlagWord task_flag_words[] = {
    {"covered", TASK_COVERED}, {"queued", TASK_QUEUED}, {"only", TASK_ONLY}, {NULL, 0}};
static const FlagWord link_flag_words[] = {
    {"of_await", LINK_OF_AWAIT}, {"waited", LINK_WAITED}, {"answered", LINK_ANSWERED}, {NULL, 0}};

static const char *const wait_words[] = {
    [WAIT_TICKS] = "ticks",           [WAIT_TIME] = "time",         [WAIT_WORLD_TICKS] = "world_ticks",
    [WAIT_WORLD_TIME] = "world_time", [WAIT_FOR_EVER] = "for_ever", [WAIT_CHANGE] = "change"};
static const char *const task_words[] = {
    [PLOY_TASK_IDLE] = "idle", [PLOY_TASK_ORDER] = "order", [PLOY_TASK_INTERRUPT] = "interrupt"};
static const char *const link_words[] = {
    [LINK_HOLD] = "hold",   [LINK_CLAUSE] = "on",        [LINK_HANDLER] = "handler", [LINK_AWAIT] = "await",
    [LINK_KEEP] = "keep",   [LINK_CLAIM] = "claim",      [LINK_TICKET] = "ticket",   [LINK_DIRECT] = "direct",
    [LINK_SPAWN] = "spawn", [LINK_COOLDOWN] = "cooldown"};
static const char *const effect_words[] = {
    [EFFECT_SPAWN] = "spawn",     [EFFECT_DESTROY] = "destroy", [EFFECT_SET_FIELD] = "set",
    [EFFECT_TASK] = "task",       [EFFECT_EDIT_TASKS] = "edit", [EFFECT_ANSWER] = "answer",
    [EFFECT_COMMAND] = "command", [EFFECT_EVENT] = "event",     [EFFECT_PACE] = "pace"};
static const char *const edit_words[] = {[EDIT_CANCEL] = "cancel",
                                         [EDIT_REMOVE] = "remove",
                                         [EDIT_MOVE] = "move",
                                         [EDIT_CANCEL_ORDERS] = "cancel_orders"};

// The limits of a world that bear on what it does.
#define PL_SAVED_LIMITS(X)                                                                                   \
    X(max_agents)                                                                                            \
    X(max_depth) X(max_steps) X(max_tasks) X(max_orders) X(max_deliveries) X(max_backlog) X(max_chain)

#endif
