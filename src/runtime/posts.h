// Calls that the host has posted for ticks to come (T7).
#ifndef PL_RUNTIME_POSTS_H
#define PL_RUNTIME_POSTS_H

#include "runtime/world.h"

enum { MOST_POSTED_TICKS = 4096 };

// Makes sure of so many posts, in use or not. False if memory is short.
bool pl_posts_reserve(World *world, uint32_t count);

// Makes a tick to come the one that is being posted for. It reports nothing.
ploy_status pl_post_open(World *world, int64_t tick);

// The effects of that tick.
Buffer *pl_post_buffer(World *world);

// Applies what was posted for the next tick.
void pl_posts_apply(World *world);

void pl_posts_free(World *world, Posts *posts, uint32_t made);

#endif
