// Watches: how an agent sleeps under a condition until something that it has read changes.
//
// What it has read of itself is a mask of marks, which each write is held against. What it has read of
// another agent is a link to that one, which goes off when the field is published or the agent dies. Both are
// made anew whenever the condition is tested, and a needless turn is harmless, so neither is state of the
// world.
#ifndef PL_RUNTIME_WATCHES_H
#define PL_RUNTIME_WATCHES_H

#include "runtime/links.h"

// Another agent, with the marks of its fields. Its life is always watched.
typedef struct Watch {
    ploy_agent agent;
    uint64_t marks;
} Watch;

// Adds to what the agent watches of itself, until its next turn.
void pl_watch_self(const Actor *actor, uint64_t marks);

// Makes these living agents all that a frame watches. It uses up `watches`.
void pl_watch_others(const Actor *actor, Ref ref, Watch *watches, uint32_t count);

// Stirs those who watch a field of this row that differs from its published copy.
void pl_watchers_compare(World *world, const Shard *shard, uint32_t row);

// Stirs those who watch an agent that is being destroyed, and ends their links.
void pl_watchers_dismiss(const Actor *doomed);

// Stirs all agents that watch one of these marks of their own.
void pl_watchers_stir_all(World *world, uint64_t marks);

#endif
