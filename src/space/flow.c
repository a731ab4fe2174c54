// Flow fields, built by Dijkstra's algorithm from the goals outwards.
//
// A step has one of only three costs. Tiles are settled in order of cost, so those that are reached by steps
// of one cost are reached in order too, and three plain queues do the work of a heap.
#include <ploy/space/flow.h>

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "space/grid.h"

enum { FLOW_STRAIGHT_QUEUE, FLOW_DIAGONAL_QUEUE, FLOW_BREAK_QUEUE, FLOW_QUEUES };

// A heading is 0 for none, 1 + a pl_way, or FLOW_DIAGONALS + a pl_way for the diagonal between it and the
// next.
enum { FLOW_DIAGONALS = 1 + PL_WAYS, FLOW_HEADING_BITS = 15, FLOW_SETTLED = 16 };

#define FLOW_SLANT 0.70710678f

static const struct {
    ploy_tile step;
    ploy_vec2 direction;
} flow_headings[] = {
    {{0, 0}, {0, 0}},
    {{1, 0}, {1, 0}},
    {{0, 1}, {0, 1}},
    {{-1, 0}, {-1, 0}},
    {{0, -1}, {0, -1}},
    {{1, 1}, {FLOW_SLANT, FLOW_SLANT}},
    {{-1, 1}, {-FLOW_SLANT, FLOW_SLANT}},
    {{-1, -1}, {-FLOW_SLANT, -FLOW_SLANT}},
    {{1, -1}, {FLOW_SLANT, -FLOW_SLANT}},
};

// Cells are laid out as the grid's are.
struct ploy_flow {
    int32_t width, height, stride;
    pl_extent extent;
    uint32_t cell_count;
    uint8_t *headings; // with FLOW_SETTLED
    uint32_t *costs;
    int32_t *queue_cells; // scratch. A cell enters each queue at most once, since a later offer is no better.
    ploy_allocator allocator;
};

static void flow_clear(ploy_flow *flow) {
    memset(flow->headings, 0, flow->cell_count);
    memset(flow->costs, 0xff, flow->cell_count * sizeof *flow->costs);
}

ploy_flow *ploy_flow_create(const ploy_grid *grid, ploy_error *error) {
    if (!grid) {
        pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_flow_create: the grid is NULL");
        return NULL;
    }
    ploy_flow *flow = pl_alloc(&grid->allocator, 1, sizeof *flow);
    if (flow) {
        *flow = (ploy_flow){.width = grid->width,
                            .height = grid->height,
                            .stride = grid->stride,
                            .extent = grid->extent,
                            .cell_count = grid->cell_count,
                            .allocator = grid->allocator};
        flow->headings = pl_alloc(&flow->allocator, flow->cell_count, sizeof *flow->headings);
        flow->costs = pl_alloc(&flow->allocator, flow->cell_count, sizeof *flow->costs);
        flow->queue_cells = pl_alloc(&flow->allocator, flow->cell_count, FLOW_QUEUES * sizeof(int32_t));
    }
    if (!flow || !flow->headings || !flow->costs || !flow->queue_cells) {
        ploy_flow_free(flow);
        pl_error(error, PLOY_ERROR_MEMORY, "ploy_flow_create: no memory for %d by %d tiles", (int)grid->width,
                 (int)grid->height);
        return NULL;
    }
    flow_clear(flow);
    return flow;
}

void ploy_flow_free(ploy_flow *flow) {
    if (!flow) return;
    ploy_allocator allocator = flow->allocator;
    pl_free(&allocator, flow->headings, flow->cell_count, sizeof *flow->headings);
    pl_free(&allocator, flow->costs, flow->cell_count, sizeof *flow->costs);
    pl_free(&allocator, flow->queue_cells, flow->cell_count, FLOW_QUEUES * sizeof(int32_t));
    pl_free(&allocator, flow, 1, sizeof *flow);
}

// ---- Building

typedef struct FlowQueue {
    int32_t *head, *tail;
} FlowQueue;

typedef struct FlowBuild {
    const uint8_t *kinds;
    uint8_t *headings;
    uint32_t *costs;
    int32_t stride;
    uint32_t break_cost;
    FlowQueue queues[FLOW_QUEUES];
} FlowBuild;

PL_INLINE void flow_offer(FlowBuild *build, int32_t cell, uint64_t cost, uint32_t heading, FlowQueue *queue) {
    if (cost >= build->costs[cell]) return;
    uint8_t kind = build->kinds[cell];
    if (kind & PLOY_TILE_SOLID && !(kind & PLOY_TILE_BREAKABLE && build->break_cost)) return;
    build->costs[cell] = (uint32_t)cost;
    build->headings[cell] = (uint8_t)heading;
    *queue->tail++ = cell;
}

PL_INLINE void flow_offer_straight(FlowBuild *build, int32_t into, uint32_t way, uint64_t cost,
                                   FlowQueue *queue) {
    flow_offer(build, into - pl_way_step(build->stride, way), cost, 1 + way, queue);
}

PL_INLINE void flow_offer_diagonal(FlowBuild *build, int32_t into, uint32_t way, uint64_t cost) {
    int32_t a = pl_way_step(build->stride, way), b = pl_way_step(build->stride, (way + 1) % PL_WAYS);
    if ((build->kinds[into - a] | build->kinds[into - b]) & PLOY_TILE_SOLID) return;
    flow_offer(build, into - a - b, cost, FLOW_DIAGONALS + way, &build->queues[FLOW_DIAGONAL_QUEUE]);
}

// Offers the step into `cell` to each neighbour that can take it. The ways are written out so that their
// offsets are constants.
PL_INLINE void flow_spread(FlowBuild *build, int32_t cell) {
    uint64_t cost = build->costs[cell];
    bool solid = build->kinds[cell] & PLOY_TILE_SOLID;
    bool breaks = solid && cost > 0; // a goal is not broken through
    uint64_t straight = cost + PLOY_FLOW_STRAIGHT + (breaks ? build->break_cost : 0);
    FlowQueue *queue = &build->queues[breaks ? FLOW_BREAK_QUEUE : FLOW_STRAIGHT_QUEUE];
    flow_offer_straight(build, cell, PL_EAST, straight, queue);
    flow_offer_straight(build, cell, PL_SOUTH, straight, queue);
    flow_offer_straight(build, cell, PL_WEST, straight, queue);
    flow_offer_straight(build, cell, PL_NORTH, straight, queue);
    if (solid) return;
    flow_offer_diagonal(build, cell, PL_EAST, cost + PLOY_FLOW_DIAGONAL);
    flow_offer_diagonal(build, cell, PL_SOUTH, cost + PLOY_FLOW_DIAGONAL);
    flow_offer_diagonal(build, cell, PL_WEST, cost + PLOY_FLOW_DIAGONAL);
    flow_offer_diagonal(build, cell, PL_NORTH, cost + PLOY_FLOW_DIAGONAL);
}

// The cheapest cell that is not settled yet, or 0 if there is none.
PL_INLINE int32_t flow_cheapest(FlowBuild *build) {
    int32_t cheapest = 0; // in the border, so its cost is the highest
    for (FlowQueue *queue = build->queues; queue < build->queues + FLOW_QUEUES; queue++) {
        while (queue->head < queue->tail && build->headings[*queue->head] & FLOW_SETTLED) queue->head++;
        if (queue->head < queue->tail && build->costs[*queue->head] < build->costs[cheapest])
            cheapest = *queue->head;
    }
    return cheapest;
}

static ploy_status check_flow_build(const ploy_flow *flow, const ploy_grid *grid, const ploy_flow_def *def,
                                    ploy_error *error) {
    if (!flow) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_flow_build: the field is NULL");
    if (!grid) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_flow_build: the grid is NULL");
    if (grid->width != flow->width || grid->height != flow->height)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_flow_build: the grid is %d by %d, but the field was made for %d by %d",
                        (int)grid->width, (int)grid->height, (int)flow->width, (int)flow->height);
    if (def->goal_count && !def->goals)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_flow_build: `goals` is NULL, but `goal_count` is %u",
                        (unsigned)def->goal_count);
    for (uint32_t i = 0; i < def->goal_count; i++) {
        if (!pl_grid_holds(grid, def->goals[i]))
            return pl_error(error, PLOY_ERROR_ARGUMENT,
                            "ploy_flow_build: goal %u, tile (%d, %d), is outside the %d by %d grid",
                            (unsigned)i, (int)def->goals[i].x, (int)def->goals[i].y, (int)grid->width,
                            (int)grid->height);
    }
    return PLOY_OK;
}

ploy_status ploy_flow_build(ploy_flow *flow, const ploy_grid *grid, const ploy_flow_def *def,
                            ploy_error *error) {
    if (!def) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_flow_build: the definition is NULL");
    ploy_flow_def known;
    ploy_status status = pl_def_read(&known, sizeof known, def, "ploy_flow_build", error);
    if (status == PLOY_OK) status = check_flow_build(flow, grid, &known, error);
    if (status != PLOY_OK) return status;

    flow_clear(flow);
    FlowBuild build = {.kinds = grid->kinds,
                       .headings = flow->headings,
                       .costs = flow->costs,
                       .stride = flow->stride,
                       .break_cost = known.break_cost};
    for (size_t i = 0; i < FLOW_QUEUES; i++)
        build.queues[i].head = build.queues[i].tail = flow->queue_cells + i * flow->cell_count;
    for (uint32_t i = 0; i < known.goal_count; i++) {
        int32_t cell = pl_cell(flow->stride, known.goals[i]);
        if (flow->costs[cell]) *build.queues[FLOW_STRAIGHT_QUEUE].tail++ = cell;
        flow->costs[cell] = 0;
    }
    for (int32_t cell = flow_cheapest(&build); cell; cell = flow_cheapest(&build)) {
        flow->headings[cell] |= FLOW_SETTLED;
        flow_spread(&build, cell);
    }
    return PLOY_OK;
}

// ---- Looking up

PL_INLINE bool flow_covers(const ploy_flow *flow, ploy_vec2 position) {
    return flow && pl_point_within(position, flow->extent);
}

PL_INLINE uint32_t flow_heading_at(const ploy_flow *flow, ploy_vec2 position) {
    if (!flow_covers(flow, position)) return 0;
    return flow->headings[pl_cell(flow->stride, pl_tile_within(position))] & FLOW_HEADING_BITS;
}

ploy_vec2 ploy_flow_direction(const ploy_flow *flow, ploy_vec2 position) {
    return flow_headings[flow_heading_at(flow, position)].direction;
}

bool ploy_flow_next(const ploy_flow *flow, ploy_vec2 position, ploy_tile *next) {
    uint32_t heading = flow_heading_at(flow, position);
    if (!heading || !next) return false;
    ploy_tile tile = pl_tile_within(position), step = flow_headings[heading].step;
    *next = (ploy_tile){tile.x + step.x, tile.y + step.y};
    return true;
}

uint32_t ploy_flow_cost(const ploy_flow *flow, ploy_vec2 position) {
    if (!flow_covers(flow, position)) return PLOY_FLOW_UNREACHABLE;
    return flow->costs[pl_cell(flow->stride, pl_tile_within(position))];
}
