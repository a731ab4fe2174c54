// The crew: the workers that share think when there are several.
//
// The world's own worker is then not among them. In think it serves only the calls that a callback makes with
// the world and not with its frame, under the world's lock, and afterwards it takes over all that they have.
#ifndef PL_RUNTIME_CREW_H
#define PL_RUNTIME_CREW_H

#include "runtime/world.h"

// Goes through the world's own worker and its crew.
#define PL_FOR_EACH_WORKER(world, each)                                                                      \
    for (Worker *each = &(world)->worker; each; /* NOLINT(bugprone-macro-parentheses): a name */             \
         (each) = pl_next_worker(world, each))

static inline Worker *pl_next_worker(const World *world, const Worker *worker) {
    uint32_t next = worker == &world->worker ? 0 : worker->number + 1;
    return next < world->crew_size ? world->crew[next] : NULL;
}

// False if memory is short.
bool pl_crew_create(World *world);
void pl_crew_free(World *world);

// What one worker does with some shards that have work.
typedef void ThinkGroup(World *world, Worker *worker, const uint16_t *indexes, uint32_t count);

// Has all the world's `thinkers` think, at most `group` at a time.
void pl_crew_think(World *world, ThinkGroup *think, uint32_t group);

// These enclose what a callback does to anything that the workers share.
static inline bool pl_crew_is_thinking(const World *world) {
    return world->crew_size && world->phase == PHASE_THINK;
}

static inline void pl_crew_lock(World *world) {
    if (pl_crew_is_thinking(world)) pl_lock(&world->lock);
}

static inline void pl_crew_unlock(World *world) {
    if (pl_crew_is_thinking(world)) pl_unlock(&world->lock);
}

#endif
