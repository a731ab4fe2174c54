// Lanes: the fast path of think.
//
// Most agents spend most ticks in one frame that returns PLOY_CONTINUE. Such a frame joins its strategy's
// lane in the shard, and its state moves there, next to those of the others. A tick then touches only the
// lane and the fields, and neither the frame nor its task, until the frame returns any other step.
#ifndef PL_RUNTIME_LANES_H
#define PL_RUNTIME_LANES_H

#include "runtime/frames.h"

// Puts the agent's leaf in a lane. False if memory is short; the agent must then be woken each tick.
bool pl_lane_join(const Actor *actor);

// Takes it out. The lane's last frame moves to its place.
void pl_lane_leave(const Actor *actor);

void pl_lanes_free(const ploy_allocator *allocator, Shard *shard);

#endif
