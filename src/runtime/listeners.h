// The listeners of frames: handlers, awaits and keeps (E3, E4).
#ifndef PL_RUNTIME_LISTENERS_H
#define PL_RUNTIME_LISTENERS_H

#include "runtime/links.h"

// Connects the handlers that a starting frame's strategy declares. False if memory is short.
bool pl_listeners_connect_declared(const Actor *actor, Ref ref);

// Lets one listener hear a message.
void pl_listener_hear(World *world, LinkId id, const Message *message);

// Ends a frame's await, with its hold.
void pl_await_cancel(const Actor *actor, Frame *frame);

#endif
