// Paces: agents that think only on every nth tick (T9).
//
// Whatever wakes such an agent leaves it among the awake, as for any other, but think passes it over until
// one of its own ticks. It joins no lane, since those run on every tick.
#ifndef PL_RUNTIME_PACES_H
#define PL_RUNTIME_PACES_H

#include "runtime/world.h"

// What a shard gets when one of its agents first has a pace. The columns follow it.
typedef struct Paces {
    Rows rows;      // that have one
    int64_t *since; // the world's time at the agent's last own tick
    uint8_t *every; // 0 for none; 1 until an agent that is back to every tick has been told what it missed
    uint8_t *next;  // the low byte of its next own tick
} Paces;

static inline uint32_t pl_pace_of(const Actor *actor) {
    return actor->shard->paces ? actor->shard->paces->every[actor->row] : 0;
}

static inline bool pl_shard_is_paced(const Shard *shard) {
    return shard->paces && shard->paces->rows.summary;
}

// False if memory is short.
bool pl_shard_add_paces(const ploy_allocator *allocator, Shard *shard);
void pl_paces_free(const ploy_allocator *allocator, Shard *shard);

// For an agent that is in no lane, and whose shard has paces.
void pl_pace_begin(const Actor *actor, uint32_t every, int64_t since);
void pl_pace_end(Paces *paces, uint32_t row);

// Before a shard thinks: takes those with a pace out of the awake, and into `held`.
void pl_paces_hold_back(Shard *shard, Rows *held);

// Afterwards: puts them back, and gives a turn to those whose tick it is.
void pl_paces_think(ploy_context *context, const Rows *held);

#endif
