// Think, the first half of a tick (T1, T2).
#ifndef PL_RUNTIME_THINK_H
#define PL_RUNTIME_THINK_H

#include "runtime/world.h"

// Gives each agent that is not asleep its turn, and lists the shards of those in `thinkers`.
void pl_think(World *world, float elapsed);

#endif
