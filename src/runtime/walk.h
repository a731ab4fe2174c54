// An agent's turn in think: a walk through its top task, and on to the next if that ends (T3 to T5, B1).
#ifndef PL_RUNTIME_WALK_H
#define PL_RUNTIME_WALK_H

#include "runtime/frames.h"

// Gives an agent that is in no lane its turn. If that comes to a frame with an update for batches, the frame
// joins its lane, and the rest of the turn is left to that.
void pl_walk(const Actor *actor);

// Goes on with the turn of an agent that has just left its lane, from the step that its leaf returned there.
void pl_walk_on(const Actor *actor, ploy_step step);

// A batch over these rows of the context's shard.
ploy_batch pl_batch(ploy_context *context, size_t count, void *states, const uint16_t *rows, uint16_t *steps);

#endif
