// Holds and losses (R1 to R6).
#ifndef PL_RUNTIME_HOLDS_H
#define PL_RUNTIME_HOLDS_H

#include "runtime/links.h"

// Makes a frame hold a living agent. False, having reported it, if memory is short.
bool pl_hold(const Actor *actor, Ref ref, ploy_agent agent, uint8_t link_flags);

// Ends a frame's holds on an agent, but for that of an await.
void pl_hold_release(const Actor *actor, Ref ref, ploy_agent agent);

// Takes the holds that a frame which has not started needs, with those of the parts that it cannot do
// without (R6). If one of those agents is gone, it is marked FRAME_BEREFT. False if memory is short.
bool pl_hold_needs(const Actor *actor, Ref top);

// Whether such a frame needs an agent that is none or gone. The first of those goes to `missing`, unless
// NULL.
bool pl_hold_lacks(const Actor *actor, Ref top, ploy_agent *missing);

// Fails all who hold an agent that is being destroyed, oldest first (R2, R3, R5).
void pl_holders_unwind(const Actor *doomed);

#endif
