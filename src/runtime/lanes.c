#include "runtime/lanes.h"

static Lane *lane_of(const Shard *shard, uint16_t strategy) {
    return &shard->lanes.items[shard->lane_of.items[strategy] - 1];
}

// A lane's states and rows are one block, with the rows behind.
static size_t lane_item_size(const Lane *lane) {
    return lane->stride + sizeof *lane->rows;
}

static PL_COLD bool add_lane(const ploy_allocator *allocator, Shard *shard, const Strategy *strategy) {
    uint32_t id = strategy->entry.id;
    if (!PL_RESERVE(allocator, shard->lane_of, id + 1) ||
        !PL_RESERVE(allocator, shard->lanes, shard->lanes.count + 1))
        return false;
    while (shard->lane_of.count <= id) shard->lane_of.items[shard->lane_of.count++] = 0;
    shard->lanes.items[shard->lanes.count++] =
        (Lane){.strategy = strategy, .stride = strategy->def.state_size};
    shard->lane_of.items[id] = (uint16_t)shard->lanes.count;
    return true;
}

static PL_COLD bool grow_lane(const ploy_allocator *allocator, Lane *lane) {
    uint16_t capacity = lane->capacity ? (uint16_t)(lane->capacity * 4) : 16;
    unsigned char *states = pl_alloc(allocator, capacity, lane_item_size(lane));
    if (!states) return false;
    uint16_t *rows = (uint16_t *)(states + (size_t)capacity * lane->stride);
    if (lane->count) {
        memcpy(states, lane->states, (size_t)lane->count * lane->stride);
        memcpy(rows, lane->rows, lane->count * sizeof *rows);
    }
    pl_free(allocator, lane->states, lane->capacity, lane_item_size(lane));
    lane->states = states;
    lane->rows = rows;
    lane->capacity = capacity;
    return true;
}

bool pl_lane_join(const Actor *actor) {
    Shard *shard = actor->shard;
    Agent *agent = pl_agent(actor);
    Frame *frame = pl_frame(actor, agent->leaf);
    bool exists = frame->strategy < shard->lane_of.count && shard->lane_of.items[frame->strategy];
    if (!exists && !add_lane(pl_allocator(actor), shard, pl_frame_strategy(actor, frame))) return false;
    Lane *lane = lane_of(shard, frame->strategy);
    if (lane->count == lane->capacity && !grow_lane(pl_allocator(actor), lane)) return false;

    uint16_t place = lane->count++;
    lane->rows[place] = (uint16_t)actor->row;
    pl_copy(lane->states + (size_t)place * lane->stride, frame + 1, lane->stride);
    agent->place = place;
    agent->flags |= AGENT_IN_LANE;
    frame->flags |= FRAME_IN_LANE;
    return true;
}

void pl_lane_leave(const Actor *actor) {
    Shard *shard = actor->shard;
    Agent *agent = pl_agent(actor);
    Frame *frame = pl_frame(actor, agent->leaf);
    Lane *lane = lane_of(shard, frame->strategy);
    uint16_t place = agent->place, last = --lane->count;
    unsigned char *state = lane->states + (size_t)place * lane->stride;
    pl_copy(frame + 1, state, lane->stride);
    agent->flags &= (uint16_t)~AGENT_IN_LANE;
    frame->flags &= (uint16_t)~FRAME_IN_LANE;
    if (place == last) return;
    pl_copy(state, lane->states + (size_t)last * lane->stride, lane->stride);
    lane->rows[place] = lane->rows[last];
    shard->agents[lane->rows[place]].place = place;
}

void *pl_lane_state(const Actor *actor, const Frame *frame) {
    const Lane *lane = lane_of(actor->shard, frame->strategy);
    return lane->states + (size_t)pl_agent(actor)->place * lane->stride;
}

void pl_lanes_free(const ploy_allocator *allocator, Shard *shard) {
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        const Lane *lane = &shard->lanes.items[i];
        pl_free(allocator, lane->states, lane->capacity, lane_item_size(lane));
    }
    PL_ARRAY_FREE(allocator, shard->lanes);
    PL_ARRAY_FREE(allocator, shard->lane_of);
}
