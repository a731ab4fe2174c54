// Steps: what an update returns, and the calls with which it prepares one (T5).
//
// Such a call changes the frame there and then, by giving it a child, a wait or a note. The step says only
// which of those is meant, and the walk checks that the two agree.
#ifndef PL_RUNTIME_STEPS_H
#define PL_RUNTIME_STEPS_H

#include "runtime/frames.h"

// A step is an action, PLOY_HANDS_ON, and for an end the outcome above those.
enum { STEP_ACTION = 0x07, STEP_OUTCOME_SHIFT = 4 };

#define ACTION_CONTINUE ((ploy_step)0)
#define ACTION_END ((ploy_step)1)
#define ACTION_CALL ((ploy_step)2)
#define ACTION_BECOME ((ploy_step)3)
#define ACTION_SLEEP ((ploy_step)4)

#define STEP_ENDING(outcome) ((ploy_step)(ACTION_END | (unsigned)(outcome) << STEP_OUTCOME_SHIFT))
#define STEP_AGAIN ploy_hand_on(ACTION_CONTINUE)
#define STEP_LOST ploy_hand_on(STEP_ENDING(PLOY_LOST))
#define STEP_MISUSED STEP_ENDING(PLOY_MISUSED)

_Static_assert(PLOY_SUCCEED == STEP_ENDING(PLOY_SUCCEEDED) && PLOY_FAIL == STEP_ENDING(PLOY_FAILED),
               "see define.h");

// Marks the step with which a script has left its lane.
enum { STEP_OF_SCRIPT = 0x8000 };

// What a game has returned, below that mark. A number that is no step stays none.
static inline uint16_t pl_step_narrowed(uint32_t step) {
    return (uint16_t)(step < STEP_OF_SCRIPT ? step : STEP_OF_SCRIPT - 1);
}

// The frame that a step is being prepared for; or NULL, having reported why there can be none.
Frame *pl_step_begin(ploy_context *context, const char *function);

// Makes the frame fail, whatever its update returns. The first reports why; for the second that is done.
ploy_step pl_step_misuse(ploy_context *context, const char *function, const char *why);
ploy_step pl_step_give_up(ploy_context *context);

// The step that ends a frame. The details of an ending travel as its note, and one without any needs none.
ploy_step pl_step_end(ploy_context *context, Frame *frame, const Ending *ending, bool has_details);

// The step of a frame that is to sleep until it is woken, or until a limit that it has set.
ploy_step pl_step_sleep(Frame *frame);

#endif
