// One lane's arrays: finding it, and taking a place in it or giving one up. See lanes.h.
#ifndef PL_RUNTIME_LANE_H
#define PL_RUNTIME_LANE_H

#include "runtime/frames.h"

static inline bool pl_lane_exists(const Shard *shard, uint16_t strategy) {
    return strategy < shard->lane_of.count && shard->lane_of.items[strategy];
}

static inline Lane *pl_lane_of(const Shard *shard, uint16_t strategy) {
    return &shard->lanes.items[shard->lane_of.items[strategy] - 1];
}

static inline unsigned char *pl_lane_state_at(const Lane *lane, size_t place) {
    return lane->states + place * lane->stride;
}

// Gives the agent the next place, where its state is already. The lane has room.
PL_INLINE void pl_lane_add(Lane *lane, Agent *agent, uint32_t row) {
    uint16_t place = lane->count++;
    lane->rows[place] = (uint16_t)row;
    agent->place = place;
}

// Moves the last one to the place of one that leaves.
PL_INLINE void pl_lane_fill_gap(Agent *agents, const Lane *lane, size_t place, size_t last) {
    if (PL_UNLIKELY(place == last)) return;
    uint16_t moved = lane->rows[place] = lane->rows[last];
    agents[moved].place = (uint16_t)place;
    pl_copy(pl_lane_state_at(lane, place), pl_lane_state_at(lane, last), lane->stride);
}

static inline void pl_lane_remove(const Shard *shard, Lane *lane, size_t place) {
    pl_lane_fill_gap(shard->agents, lane, place, --lane->count);
}

// A frame's update can be left to its lane in the middle of a turn. The worker then keeps what that turn has
// spent so far (T4), if it fits.
static inline bool pl_spent_can_be_kept(const Spent *spent) {
    return spent->steps <= UINT8_MAX && !spent->effects;
}

PL_INLINE void pl_spent_keep(Worker *worker, uint32_t row) {
    worker->steps_before[row] = (uint16_t)((uint32_t)worker->think_stamp << 8 | worker->spent.steps);
}

static inline bool pl_came_to_lane_in_this_turn(const Actor *actor) {
    return actor->worker->steps_before[actor->row] >> 8 == actor->worker->think_stamp;
}

// The steps that an agent in a lane had taken in this tick before it came there.
static inline uint32_t pl_steps_before_lane(const Actor *actor) {
    return pl_came_to_lane_in_this_turn(actor) ? actor->worker->steps_before[actor->row] & UINT8_MAX : 0;
}

#endif
