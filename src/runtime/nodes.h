// The built-in strategies: lists, branches and decorators. Unlike a strategy in C, one of these has parts,
// can look at things before its running part has its turn, and can end the moment that part does.
#ifndef PL_RUNTIME_NODES_H
#define PL_RUNTIME_NODES_H

#include "runtime/frames.h"

// Which parts are conditions.
typedef enum Conditions { CONDITION_NONE, CONDITION_FIRST, CONDITION_BEFORE_EACH } Conditions;

// Any hook may be NULL. Those that return an outcome end the frame with it, unless it is PLOY_NO_OUTCOME.
typedef struct Node {
    const ploy_strategy *description;
    uint16_t fewest_parts, most_parts;
    Conditions conditions;
    bool needs_parts; // it fails when one of them does, so it holds their agents from the outset (R6)
    bool checks;      // it wants each turn, even while its part runs

    // What is wrong with these arguments, or NULL.
    const char *(*fault)(const void *args);
    ploy_outcome (*start)(const Actor *actor, Ref ref);
    // Its turn, before that of its active children. It may add details to `ending`, which is blank.
    ploy_outcome (*turn)(const Actor *actor, Ref ref, Ending *ending);
    // A part has ended and is gone. Unless this returns true, the frame ends too, with `ending`.
    bool (*goes_on)(const Actor *actor, Ref ref, Ending *ending);
    // An agent that it holds is being destroyed, and it goes on all the same.
    void (*bear_loss)(const Actor *actor, Ref ref);
    ploy_outcome (*covered)(const Actor *actor, Ref ref);
    void (*cleanup)(const Actor *actor, Ref ref);
} Node;

// clang-format off
#define PL_NODES(X)                                                                                          \
    X(list) X(first) X(race) X(all) X(prefer) X(guard) X(until) X(timeout) X(try) X(loop) X(with)            \
    X(with_else) X(claim) X(restartable) X(fragile) X(commit) X(cooldown) X(direct) X(wait) X(await)         \
    X(removed)
// clang-format on

#define PL_DECLARE_NODE(name) extern const Node pl_##name##_node;
PL_NODES(PL_DECLARE_NODE)

// What a strategy with a `test` does when it is run.
extern const Node pl_condition_node;

// These define the public description of a built-in strategy.
#define PL_BARE_BUILT_IN(id, text)                                                                           \
    const ploy_strategy ploy_##id##_strategy = {                                                             \
        .size = sizeof(ploy_strategy), .name = #id, .describes = PLOY_DESCRIBES_STRATEGY, .doc = (text)}
#define PL_BUILT_IN(id, Args, text, ...)                                                                     \
    const ploy_strategy ploy_##id##_strategy = {.size = sizeof(ploy_strategy),                               \
                                                .name = #id,                                                 \
                                                .describes = PLOY_DESCRIBES_STRATEGY,                        \
                                                .doc = (text),                                               \
                                                .state_size = sizeof(Args),                                  \
                                                PLOY_MEMBERS(__VA_ARGS__)}

#endif
