// An agent's turn in think: a walk through its top task, and on to the next if that ends (T3 to T5, B1).
#ifndef PL_RUNTIME_WALK_H
#define PL_RUNTIME_WALK_H

#include "runtime/frames.h"

// `context` is one for updates, outside a lane, and names the agent.

// Gives an agent its turn. If that comes to a frame with an update for batches, the frame joins its lane, the
// rest of the turn is left to that, and the result is true.
bool pl_walk(ploy_context *context);

// Takes an agent out of its lane, and goes on with its turn from the step that its leaf returned there.
void pl_walk_on(ploy_context *context, ploy_step step);

// A batch over these rows of the context's shard.
ploy_batch pl_batch(ploy_context *context, size_t count, void *states, const uint16_t *rows, uint16_t *steps);

// Gives a turn to an agent that is in no lane, and leaves no update to one.
void pl_walk_without_lanes(ploy_context *context);

#endif
