// What a strategy does in its update.
//
// An update returns a ploy_step. A step either uses the tick, because the strategy has acted, or hands the
// tick on, because it has only decided (T5). After a step that hands on, whatever comes next on this branch
// runs in the same tick; after one that uses the tick, it runs in the next.
//
// The functions that give a step are for updates only, and the update must return that step, or give it up
// with PLOY_FAIL or PLOY_FAIL_AT_ONCE. If one is misused, the task fails with PLOY_MISUSED and the log has
// the cause.
#ifndef PLOY_RUNTIME_FRAMES_H
#define PLOY_RUNTIME_FRAMES_H

#include <ploy/runtime/plans.h>

// The same step, of the other kind.
static inline ploy_step ploy_hand_on(ploy_step step) {
    return (ploy_step)(step | PLOY_HANDS_ON);
}
static inline ploy_step ploy_use_tick(ploy_step step) {
    return (ploy_step)(step & ~(unsigned)PLOY_HANDS_ON);
}

// Runs a sub-strategy, and updates this frame again when that has ended, even in failure (F2). A call hands
// the tick on, and a push uses it.
PLOY_API PLOY_USE_RESULT ploy_step ploy_call(ploy_frame *frame, const ploy_plan *plan);
PLOY_API PLOY_USE_RESULT ploy_step ploy_push(ploy_frame *frame, const ploy_plan *plan);

// Ends this frame and runs the plan in its place, so that the caller gets the plan's outcome. Hands on.
PLOY_API PLOY_USE_RESULT ploy_step ploy_become(ploy_frame *frame, const ploy_plan *plan);

#define PLOY_CALL(frame, Name, ...) ploy_call(frame, PLOY_DO(Name, __VA_ARGS__))
#define PLOY_PUSH(frame, Name, ...) ploy_push(frame, PLOY_DO(Name, __VA_ARGS__))
#define PLOY_BECOME(frame, Name, ...) ploy_become(frame, PLOY_DO(Name, __VA_ARGS__))

// Ends with a result, which may be NULL; or with a reason from PLOY_FAILED to PLOY_INTERRUPTED and a place,
// such as __LINE__, for the trace. Both use the tick.
PLOY_API PLOY_USE_RESULT ploy_step ploy_succeed(ploy_frame *frame, const ploy_value *result);
PLOY_API PLOY_USE_RESULT ploy_step ploy_fail(ploy_frame *frame, ploy_outcome reason, int32_t place);

// Gives up on a mistake that no caller should catch, such as an argument that makes no sense: the task fails
// with PLOY_MISUSED, and `why` is logged as an error.
PLOY_API PLOY_USE_RESULT ploy_step ploy_misuse(ploy_frame *frame, const char *why);

// Gives up because the strategy's own allocation has failed. That breaks the world, as one of Ploy's would.
PLOY_API PLOY_USE_RESULT ploy_step ploy_out_of_memory(ploy_frame *frame);

// Ends just as the sub-strategy or ticket did, with its result, or its reason and place. Hands on.
PLOY_API PLOY_USE_RESULT ploy_step ploy_pass_on(ploy_frame *frame);

// In the update that follows the end of a sub-strategy or the answer to a ticket: how that ended. In other
// updates it is PLOY_NO_OUTCOME, and in a cleanup it is how this frame ends.
PLOY_API ploy_outcome ploy_last_outcome(ploy_frame *frame);

// Its result. Never NULL; the kind is PLOY_KIND_NONE if there was none.
PLOY_API const ploy_value *ploy_last_result(ploy_frame *frame);

// The place that its failure gave to ploy_fail, or 0.
PLOY_API int32_t ploy_last_place(ploy_frame *frame);

// The steps that sleep, here and in events.h, use the tick, as an update that strikes and then waits has.
// That shows only in a fork; see ploy_hand_on.

// Sleeps, at no cost, and updates again after that long. Zero or less updates again at once (T3). Called
// after ploy_await or ploy_ticket_wait in the same update, it sets a limit to that wait.
PLOY_API ploy_step ploy_wait(ploy_frame *frame, const ploy_duration *duration);
PLOY_API ploy_step ploy_wait_ticks(ploy_frame *frame, int32_t ticks);
PLOY_API ploy_step ploy_wait_seconds(ploy_frame *frame, float seconds);

// Sleeps until one of this frame's handlers calls ploy_wake.
PLOY_API ploy_step ploy_sleep(ploy_frame *frame);

// From a strategy's handler: updates the frame when its task next runs. A sleep ends early, and a
// sub-strategy is cancelled just before that update, which sees PLOY_CANCELLED.
PLOY_API ploy_status ploy_wake(ploy_frame *frame);

// The seconds that the agent has to account for: those of this tick, or in the turn of an agent with a pace
// all since its last own tick (T9).
PLOY_API float ploy_elapsed(ploy_frame *frame);

// Holds an agent as a parameter does, until the frame ends: if it is destroyed, the frame fails with `lost`.
// It takes time in proportion to the frame's holds and connections. Not in a cleanup.
PLOY_API ploy_status ploy_hold(ploy_frame *frame, ploy_agent agent);

// Ends this frame's holds on an agent, a parameter's included. Other frames keep theirs.
PLOY_API ploy_status ploy_release(ploy_frame *frame, ploy_agent agent);

// Running frames of one strategy and one agent type, in no particular order, for `update_batch`. How many and
// which frames share a batch must not change what happens to any of them.
struct ploy_batch {
    size_t count;
    void *states;         // an array of `count` states
    const uint16_t *rows; // frame i belongs to the agent in row rows[i]
    void *fields;         // row r begins r * stride bytes in
    size_t stride;
    const ploy_agent *agents; // by row
    const float *elapsed;     // by frame
    uint16_t *steps;          // by frame: write each step here; all begin as PLOY_CONTINUE
    void *user;               // as ploy_user
    ploy_context *context;    // Ploy's own
};

// The fields of the agent of frame i, to read and write.
static inline void *ploy_batch_self(const ploy_batch *batch, size_t i) {
    return (char *)batch->fields + batch->rows[i] * batch->stride;
}

// Frame i, for all else that an update can do. It is good until the next call of this function.
PLOY_API ploy_frame *ploy_batch_frame(const ploy_batch *batch, size_t i);

#endif
