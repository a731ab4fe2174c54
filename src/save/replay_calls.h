// Making the recorded calls of the host again.
#ifndef PL_SAVE_REPLAY_CALLS_H
#define PL_SAVE_REPLAY_CALLS_H

#include "runtime/world.h"
#include "save/document.h"

// A call that failed when it was recorded fails again, which is no failure of this. Sets the worker's error.
ploy_status pl_replay_calls(World *world, Document *d, const Item *list, const char *function);

#endif
