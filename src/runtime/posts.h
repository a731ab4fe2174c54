// Calls that the host has posted for ticks to come (T7).
#ifndef PL_RUNTIME_POSTS_H
#define PL_RUNTIME_POSTS_H

#include "runtime/world.h"

enum { MOST_POSTED_TICKS = 4096 };

// Makes sure of so many posts, in use or not. False if memory is short.
bool pl_posts_reserve(World *world, uint32_t count);

// The effects of the tick that the host last named in ploy_world_post, which is still to come.
Buffer *pl_post_buffer(World *world);

// Applies what was posted for the next tick.
void pl_posts_apply(World *world);

void pl_posts_free(World *world);

#endif
