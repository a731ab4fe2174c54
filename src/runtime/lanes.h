// Lanes: the fast path of think.
//
// Most agents spend most ticks in one frame that returns PLOY_CONTINUE. Such a frame joins its strategy's
// lane in the shard, and its state moves there, next to those of the others. A tick then touches only the
// lane and the fields, and neither the frame nor its task, until the frame returns any other step.
//
// Nor does the commonest of those: a *plain* frame, which has no cleanup and no links and was called by a
// strategy in C or by a script with more to do, succeeds and has used the tick. Nothing can follow from that
// until its caller's update, so the frame is only taken from its lane. It is freed when the tree is next
// looked at, usually by that update's turn, which has to fetch both frames anyway and at once reuses the
// block for the next call.
#ifndef PL_RUNTIME_LANES_H
#define PL_RUNTIME_LANES_H

#include "runtime/frames.h"

static inline bool pl_lane_exists(const Shard *shard, uint16_t strategy) {
    return strategy < shard->lane_of.count && shard->lane_of.items[strategy];
}

static inline Lane *pl_lane_of(const Shard *shard, uint16_t strategy) {
    return &shard->lanes.items[shard->lane_of.items[strategy] - 1];
}

// A strategy's lane with room for one more, or for as many as `like` has. NULL if memory is short.
Lane *pl_lane_make_room(const Actor *actor, uint16_t id);
Lane *pl_lane_reserve(const ploy_allocator *allocator, Shard *shard, const Lane *like);

// Puts the agent's leaf, which is `frame`, in a lane. False if memory is short.
PL_INLINE bool pl_lane_join(const Actor *actor, Agent *agent, Frame *frame) {
    const Shard *shard = actor->shard;
    Lane *lane = pl_lane_exists(shard, frame->strategy) ? pl_lane_of(shard, frame->strategy) : NULL;
    if (PL_UNLIKELY(!lane || lane->count == lane->capacity)) lane = pl_lane_make_room(actor, frame->strategy);
    if (PL_UNLIKELY(!lane)) return false;

    bool is_plain = lane->strategy->ends_plainly && !pl_logs(actor->world, PLOY_TRACE_ENDED) &&
                    !(agent->flags & ~AGENT_TIMERS) && !frame->links && frame->parent &&
                    (pl_frame(actor, frame->parent)->flags & (FRAME_IN_C | FRAME_EAGER)) == FRAME_IN_C;
    uint8_t flags = is_plain ? AGENT_IN_LANE | AGENT_PLAIN : AGENT_IN_LANE;
    lane->not_plain += !is_plain;
    uint16_t place = lane->count++;
    lane->rows[place] = (uint16_t)actor->row;
    agent->place = place;
    frame->flags |= FRAME_IN_LANE;
    pl_copy(lane->states + (size_t)place * lane->stride, frame + 1, lane->stride);
    agent->flags |= flags;
    return true;
}

// Moves a lane's last frame to the place of one that leaves.
PL_INLINE void pl_lane_remove(const Shard *shard, Lane *lane, size_t place) {
    size_t last = --lane->count, stride = lane->stride;
    if (place == last) return;
    uint16_t moved = lane->rows[place] = lane->rows[last];
    shard->agents[moved].place = (uint16_t)place;
    pl_copy(lane->states + place * stride, lane->states + last * stride, stride);
}

// Takes the leaf out, and puts its state back behind it.
void pl_lane_leave(const Actor *actor);

// Takes out a plain leaf that has succeeded, and leaves the rest to pl_agent_catch_up.
PL_INLINE void pl_lane_drop(const Actor *actor, Lane *lane, Agent *agent, size_t place) {
    actor->worker->traced[PLOY_TRACE_ENDED]++;
    pl_lane_remove(actor->shard, lane, place);
    agent->flags = AGENT_PLAIN;
}

// Takes out a leaf that has succeeded and used the tick, if it is plain. Where all are, this only writes to
// the agent, and so does not wait for its memory.
PL_INLINE bool pl_lane_succeed_plainly(const Actor *actor, Lane *lane, size_t place) {
    Agent *agent = pl_agent(actor);
    if (lane->not_plain && !(agent->flags & AGENT_PLAIN)) return false;
    pl_rows_add(&actor->shard->awake, actor->row);
    pl_lane_drop(actor, lane, agent, place);
    return true;
}

// A frame in a lane that gains a link, or whose end is to be logged, is plain no longer.
static inline void pl_lane_make_notable(const Actor *actor, const Frame *frame) {
    if (!(frame->flags & FRAME_IN_LANE) || !(pl_agent(actor)->flags & AGENT_PLAIN)) return;
    pl_lane_of(actor->shard, frame->strategy)->not_plain++;
    pl_agent(actor)->flags &= (uint8_t)~AGENT_PLAIN;
}

// Frees a leaf that has succeeded plainly, if the agent has one. This must come before anything looks at the
// shape of its top task.
PL_INLINE void pl_agent_catch_up(const Actor *actor) {
    Agent *agent = pl_agent(actor);
    if ((agent->flags & (AGENT_IN_LANE | AGENT_PLAIN)) != AGENT_PLAIN) return;
    Ref ref = agent->leaf;
    const Frame *frame = pl_frame(actor, ref);
    Frame *caller = pl_frame(actor, frame->parent);
    agent->leaf = frame->parent;
    caller->child = 0;
    pl_heap_give(&actor->shard->heap, ref, pl_frame_strategy(actor, frame)->frame_class);
    caller->outcome = PLOY_SUCCEEDED;
    agent->flags &= (uint8_t)~AGENT_PLAIN;
}

// Leaves an agent's tree as if there were no lanes.
PL_INLINE void pl_agent_gather(const Actor *actor) {
    if (pl_agent(actor)->flags & AGENT_IN_LANE)
        pl_lane_leave(actor);
    else
        pl_agent_catch_up(actor);
}

void pl_lanes_free(const ploy_allocator *allocator, Shard *shard);

#endif
