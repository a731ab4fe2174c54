// Cooldowns. The timer of each is a link of its agent, which outlives any frame.
#ifndef PL_RUNTIME_COOLDOWNS_H
#define PL_RUNTIME_COOLDOWNS_H

#include "runtime/links.h"

// Returns why the body may not run, or PLOY_NO_OUTCOME if it may.
ploy_outcome pl_cooldown_check(const Actor *actor, const ploy_cooldown *cooldown);

// Starts the timer of a cooldown that has been checked.
void pl_cooldown_begin(const Actor *actor, const ploy_cooldown *cooldown);

#endif
