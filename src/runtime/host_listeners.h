// The host's listeners (E6). They hold function pointers, so they are kept apart from the world's state.
#ifndef PL_RUNTIME_HOST_LISTENERS_H
#define PL_RUNTIME_HOST_LISTENERS_H

#include "runtime/world.h"

enum {
    HEAR_NAMED = 1 << 0,   // those that name the sender
    HEAR_GENERAL = 1 << 1, // those that hear anyone
    HEAR_ALL = HEAR_NAMED | HEAR_GENERAL,
    HEAR_AND_SETTLE = 1 << 2, // apply what each raises before the next
};

void pl_host_listeners_call(World *world, const Message *message, uint32_t how);

// Calls the listeners for a message, in the order in which they connected.
static inline void pl_host_hears(World *world, const Message *message, uint32_t how) {
    if (pl_event(world, message->event)->host_listener_count) pl_host_listeners_call(world, message, how);
}

// Ends all the listeners of an agent's list.
void pl_host_listeners_end(World *world, uint32_t *list);

// When the world gets other shards: makes room in those for the listeners that name an agent (false if memory
// is short), and afterwards gives each back to its agent, or ends it.
bool pl_host_listeners_prepare(World *world, Shard *const *shards, uint32_t count);
void pl_host_listeners_rejoin(World *world);

void pl_host_listeners_free(World *world);

#endif
