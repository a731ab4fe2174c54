// Plans in their three forms: the caller's pointers, plain bytes that can wait in an effect, and frames.
#ifndef PL_RUNTIME_PLANS_H
#define PL_RUNTIME_PLANS_H

#include "runtime/effects.h"
#include "runtime/frames.h"

// A plan as plain bytes. Its arguments follow, padded, and then its parts.
typedef struct FlatPlan {
    uint32_t size; // with all that follows
    uint16_t strategy, event;
} FlatPlan;

// Up to its parts.
static inline size_t pl_flat_head_size(const Strategy *strategy) {
    return sizeof(FlatPlan) + pl_padded(strategy->args_size);
}

// Checks the shape of a plan and adds it to a buffer. On failure some of it may have been added.
ploy_status pl_plan_flatten(const World *world, const ploy_plan *plan, Buffer *buffer, const char *function,
                            ploy_error *error);

// The same for frames that have not started. False if memory is short.
bool pl_plan_flatten_frames(const Actor *actor, Ref ref, Buffer *buffer);

// Checks that an agent of this type can run all of a plan, and that held agents are of the right types.
ploy_status pl_plan_check(const World *world, const FlatPlan *plan, const Type *type, const char *function,
                          ploy_error *error);

// The same for one strategy. `type` is NULL if the agent that will run it is gone.
ploy_status pl_plan_check_types(const World *world, const Strategy *strategy, const void *args,
                                const Type *type, const char *function, ploy_error *error);

// Flattens and checks a plan onto the end of an effect. On failure it reports why, and discards the draft.
ploy_status pl_plan_append(const ploy_context *context, const ploy_plan *plan, const Type *type,
                           const Draft *draft, const char *function);

// Frames that hold nothing yet and are in no tree. 0, having reported it, if memory is short.
Ref pl_plan_build(const Actor *actor, const FlatPlan *plan);

// All of that at once, for the agent whose callback this is. 0, having reported why, on failure.
Ref pl_plan_to_frames(const ploy_context *context, const ploy_plan *plan, const char *function);

// For a built-in strategy that runs a part more than once. The first keeps a copy of the only part as a spare
// behind it, and the second puts a copy of a spare in front. Each returns PLOY_MISUSED if memory is short.
ploy_outcome pl_plan_keep_spare(const Actor *actor, Ref parent);
ploy_outcome pl_plan_run_copy(const Actor *actor, Ref parent, Ref spare);

#endif
