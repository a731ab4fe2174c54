// The observer and the stopwatch: who is shown what happens inside a world. Both are hooks, so that a game
// without a debugger links none of that. Neither changes anything that the rules can see.
//
// In think they are called on all workers at once. An actor's worker is then the caller's alone.
#ifndef PL_RUNTIME_OBSERVER_H
#define PL_RUNTIME_OBSERVER_H

#include "runtime/effects.h"
#include "runtime/links.h"

struct Task;

typedef enum Stage { STAGE_POSTS, STAGE_THINK, STAGE_SETTLE, STAGE_OVER } Stage;

typedef struct Observer {
    void (*tick_reaches)(World *world, Stage stage);
    void (*program_switched)(World *world); // the one before is not yet freed
    void (*loaded)(World *world);

    // Frames. Each that ends has first been shown to one of the last three, or a frame around it has.
    void (*started)(const Actor *actor, const Frame *frame);
    void (*ended)(const Actor *actor, const Frame *frame, ploy_outcome outcome);
    // A frame is about to end, by itself if it `is_origin` and otherwise because its child has.
    void (*unwinding)(const Actor *actor, const Frame *frame, const Ending *ending, bool is_origin);
    void (*cancelling)(const Actor *actor, const Frame *frame);
    // A reload is about to restart a frame; or, with NULL, to cancel a task or destroy the agent.
    void (*pruning)(const Actor *actor, const Frame *frame);

    // A script's check is about to cancel its arm for that of the CHOOSE at this index.
    void (*choosing)(const Actor *actor, const Frame *check, uint32_t pc);
    void (*awaited)(const Actor *actor, const Message *message);
    void (*claim_refused)(const Actor *actor, ploy_agent target);

    // Tasks. One is placed when it is admitted, which may be long after it was given.
    void (*giving)(const Actor *actor, const struct Task *task);
    void (*placing)(const Actor *actor, const struct Task *task);
    void (*covering)(const Actor *actor, const struct Task *task, bool is_covered);

    // Effects. The first may append to the draft, and then sets `has_origin`. An event of think is applied as
    // it joins the backlog, and one of settle is no effect.
    void (*raising)(const ploy_context *context, const Draft *draft);
    void (*applying)(World *world, const Effect *effect);
    void (*sending)(const ploy_context *context, const Message *message);
} Observer;

// What a worker does besides its agents' turns and lanes.
typedef enum Chore { CHORE_NONE, CHORE_BEATS, CHORE_RECHECKS } Chore;

// All but the last say what a worker's time goes to from now on.
typedef struct Stopwatch {
    void (*turn)(const Actor *actor);
    void (*frame)(const Actor *actor, const Frame *frame);
    void (*lane)(const Actor *actor, const Lane *lane);
    void (*chore)(World *world, const Worker *worker, Chore chore);
    void (*polled)(const Actor *actor, const Frame *frame);
} Stopwatch;

// As PL_SHOW(world->observer, loaded, world). Without a hook the arguments are not evaluated.
#define PL_SHOW(hook, sight, ...) (PL_UNLIKELY(hook) ? (hook)->sight(__VA_ARGS__) : (void)0)

#endif
