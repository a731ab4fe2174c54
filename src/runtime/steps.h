// Steps: what an update returns, and the calls with which it prepares one (T5).
//
// Such a call changes the frame there and then, by giving it a child, a wait or a note. The step says only
// which of those is meant, and the walk checks that the two agree.
#ifndef PL_RUNTIME_STEPS_H
#define PL_RUNTIME_STEPS_H

#include "runtime/frames.h"

// A step is an action, PLOY_HANDS_ON, and for an end the outcome above those.
typedef enum Action { ACTION_CONTINUE, ACTION_END, ACTION_CALL, ACTION_BECOME, ACTION_SLEEP } Action;

enum {
    STEP_ACTION = 0x07,
    STEP_OUTCOME_SHIFT = 4,
    STEP_AGAIN = ACTION_CONTINUE | PLOY_HANDS_ON,
    STEP_LOST = ACTION_END | PLOY_HANDS_ON | PLOY_LOST << STEP_OUTCOME_SHIFT,
    STEP_MISUSED = ACTION_END | PLOY_MISUSED << STEP_OUTCOME_SHIFT,
};

_Static_assert(PLOY_SUCCEED == (ACTION_END | PLOY_SUCCEEDED << STEP_OUTCOME_SHIFT), "see frames.h");
_Static_assert(PLOY_FAIL == (ACTION_END | PLOY_FAILED << STEP_OUTCOME_SHIFT), "see frames.h");

// The frame that a step is being prepared for; or NULL, having reported why there can be none.
Frame *pl_step_begin(ploy_context *context, const char *function);

// Makes the frame fail, whatever its update returns. The first reports why; for the second that is done.
ploy_step pl_step_misuse(ploy_context *context, const char *function, const char *why);
ploy_step pl_step_give_up(ploy_context *context);

// The step of a frame that is to sleep until it is woken, or until a limit that it has set.
ploy_step pl_step_sleep(Frame *frame);

#endif
