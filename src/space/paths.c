// Shortest paths: A* over the jump points of jumps.h. Diagonal runs are walked, not queued, so the only nodes
// are the start, the goal and tiles at the corners of obstacles.
#include <ploy/space/paths.h>

#include "base/error.h"
#include "base/memory.h"
#include "space/jumps.h"

// Integer costs give the same path everywhere. Their ratio is the square root of 2 to within 5e-10, and with
// them a path over every tile of the largest grid still leaves PATH_NODE_BITS of 64 free.
enum { PATH_STRAIGHT = 33461, PATH_DIAGONAL = 47321, PATH_NODE_BITS = 24 };
#define PATH_NODE_MASK ((UINT32_C(1) << PATH_NODE_BITS) - 1)
_Static_assert(PLOY_GRID_MAX_SIDE <= 1 << PATH_NODE_BITS / 2, "every tile must be able to be a node");

typedef struct PathNode {
    uint64_t cost;
    int32_t cell;
    uint32_t parent; // from there, the path runs diagonally and then straight
    int16_t x, y;
    uint8_t way; // of that straight run
    bool expanded;
} PathNode;

struct ploy_searcher {
    ploy_allocator allocator;
    PL_ARRAY(PathNode) nodes; // the first is the start
    PL_ARRAY(uint64_t) heap;  // keys: the estimated length of a path, over the node that it goes through

    // By cell. An entry counts only if that node exists and has this cell, so it never needs clearing.
    uint32_t *node_at;
    uint32_t cell_capacity;

    // The present search.
    const ploy_grid *grid;
    ploy_tile goal;
    bool out_of_memory;
};

ploy_searcher *ploy_searcher_create(const ploy_searcher_def *def, ploy_error *error) {
    ploy_searcher_def known;
    if (pl_def_read(&known, sizeof known, def, "ploy_searcher_create", error) != PLOY_OK) return NULL;
    ploy_searcher *searcher = pl_alloc(&known.allocator, 1, sizeof *searcher);
    if (!searcher) {
        pl_error(error, PLOY_ERROR_MEMORY, "ploy_searcher_create: no memory");
        return NULL;
    }
    searcher->allocator = known.allocator;
    return searcher;
}

void ploy_searcher_free(ploy_searcher *searcher) {
    if (!searcher) return;
    ploy_allocator allocator = searcher->allocator;
    PL_ARRAY_FREE(&allocator, searcher->nodes);
    PL_ARRAY_FREE(&allocator, searcher->heap);
    pl_free(&allocator, searcher->node_at, searcher->cell_capacity, sizeof *searcher->node_at);
    pl_free(&allocator, searcher, 1, sizeof *searcher);
}

// ---- The open list

PL_INLINE void path_heap_rise(uint64_t *heap, uint32_t hole, uint64_t key) {
    while (hole > 0 && key < heap[(hole - 1) / 2]) {
        heap[hole] = heap[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    heap[hole] = key;
}

// Sinks the hole to a leaf and lets the last key rise from there, which spares a branch that predicts badly.
// If the last key is itself lifted on the way down, the hole ends beyond the heap and stays there.
static uint64_t path_heap_pop(ploy_searcher *searcher) {
    uint64_t *heap = searcher->heap.items;
    uint64_t least = heap[0];
    uint32_t count = --searcher->heap.count, hole = 0;
    for (uint32_t child = 1; child < count; child = 2 * hole + 1) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
        hole = child;
    }
    path_heap_rise(heap, hole, heap[count]);
    return least;
}

PL_INLINE uint64_t path_estimate(ploy_tile from, ploy_tile to) {
    int32_t dx = pl_tiles_apart(from.x, to.x), dy = pl_tiles_apart(from.y, to.y);
    return (uint64_t)pl_tiles_max(dx, dy) * PATH_STRAIGHT +
           (uint64_t)pl_tiles_min(dx, dy) * (PATH_DIAGONAL - PATH_STRAIGHT);
}

// Offers a way to `tile`. If it is the best so far the tile is queued, and any earlier key for it goes stale.
static void path_reach(ploy_searcher *searcher, ploy_tile tile, uint64_t cost, uint32_t parent,
                       uint32_t way) {
    int32_t cell = pl_cell(searcher->grid->stride, tile);
    uint32_t index = searcher->node_at[cell];
    bool known = index < searcher->nodes.count && searcher->nodes.items[index].cell == cell;
    if (known && searcher->nodes.items[index].cost <= cost) return;

    if (!PL_RESERVE(&searcher->allocator, searcher->nodes, searcher->nodes.count + 1) ||
        !PL_RESERVE(&searcher->allocator, searcher->heap, searcher->heap.count + 1)) {
        searcher->out_of_memory = true;
        return;
    }
    if (!known) index = searcher->node_at[cell] = searcher->nodes.count++;
    searcher->nodes.items[index] =
        (PathNode){cost, cell, parent, (int16_t)tile.x, (int16_t)tile.y, (uint8_t)way, false};

    // Of equal estimates the newest node comes first, since it tends to be nearest to the goal.
    uint64_t key = (cost + path_estimate(tile, searcher->goal)) << PATH_NODE_BITS | (PATH_NODE_MASK - index);
    path_heap_rise(searcher->heap.items, searcher->heap.count++, key);
}

// ---- Runs

// Runs straight from `tile`, whose table has `entry` for that way, to the goal or the next jump point.
PL_INLINE void path_run_straight(ploy_searcher *searcher, ploy_tile tile, uint32_t way, uint32_t entry,
                                 uint64_t cost, uint32_t parent) {
    ploy_tile goal = searcher->goal;
    bool vertical = way & 1;
    int32_t sign = way & 2 ? -1 : 1;
    int32_t steps = (int32_t)(entry / PL_JUMP_STEP);
    bool arrives = entry & PL_JUMP_POINT;
    if (PL_UNLIKELY(vertical ? tile.x == goal.x : tile.y == goal.y)) {
        int32_t to_goal = sign * (vertical ? goal.y - tile.y : goal.x - tile.x);
        if (to_goal >= 0 && to_goal <= steps) {
            steps = to_goal;
            arrives = true;
        }
    }
    if (!arrives) return;
    ploy_tile end = {tile.x + (vertical ? 0 : sign * steps), tile.y + (vertical ? sign * steps : 0)};
    path_reach(searcher, end, cost + (uint64_t)steps * PATH_STRAIGHT, parent, way);
}

// Runs diagonally between two ways for as long as it can, and straight on along both from each tile.
static void path_run_diagonal(ploy_searcher *searcher, const PathNode *from, uint32_t parent, uint32_t way,
                              uint32_t other_way) {
    const ploy_grid *grid = searcher->grid;
    uint32_t across = (way & 1 ? other_way : way) & 2, down = (way & 1 ? way : other_way) | 1;
    int32_t dx = across == PL_EAST ? 1 : -1, dy = down == PL_SOUTH ? 1 : -1;
    int32_t cell = from->cell, step = dy * grid->stride + dx;
    ploy_tile tile = {from->x, from->y};
    uint64_t cost = from->cost;
    const pl_jumps *jumps = &grid->jumps[cell];
    while (jumps->way[across] && jumps->way[down] && !pl_solid(grid, cell + step)) {
        cell += step;
        tile.x += dx;
        tile.y += dy;
        cost += PATH_DIAGONAL;
        jumps = &grid->jumps[cell];
        path_run_straight(searcher, tile, across, jumps->way[across], cost, parent);
        path_run_straight(searcher, tile, down, jumps->way[down], cost, parent);
    }
}

static void path_expand(ploy_searcher *searcher, uint32_t index) {
    const ploy_grid *grid = searcher->grid;
    PathNode node = searcher->nodes.items[index]; // a copy, since the array may move
    ploy_tile tile = {node.x, node.y};
    const uint16_t *entries = grid->jumps[node.cell].way;
    if (index == 0) {
        for (uint32_t way = 0; way < PL_WAYS; way++) {
            path_run_straight(searcher, tile, way, entries[way], 0, 0);
            path_run_diagonal(searcher, &node, 0, way, (way + 1) % PL_WAYS);
        }
        return;
    }

    path_run_straight(searcher, tile, node.way, entries[node.way], node.cost, index);
    int32_t step = pl_way_step(grid->stride, node.way);
    for (uint32_t turn = 1; turn < PL_WAYS; turn += 2) {
        uint32_t side = node.way ^ turn;
        if (!pl_passed_corner(grid, node.cell, step, pl_way_step(grid->stride, side))) continue;
        path_run_straight(searcher, tile, side, entries[side], node.cost, index);
        path_run_diagonal(searcher, &node, index, node.way, side);
    }
}

// Returns the goal's node, or 0 if memory ran out. The two ends are connected and differ.
static uint32_t path_search(ploy_searcher *searcher, ploy_tile start) {
    int32_t goal_cell = pl_cell(searcher->grid->stride, searcher->goal);
    searcher->nodes.count = searcher->heap.count = 0;
    searcher->out_of_memory = false;
    path_reach(searcher, start, 0, 0, 0);
    while (!searcher->out_of_memory && searcher->heap.count) {
        uint32_t index = PATH_NODE_MASK - (uint32_t)(path_heap_pop(searcher) & PATH_NODE_MASK);
        PathNode *node = &searcher->nodes.items[index];
        if (node->cell == goal_cell) return index;
        if (node->expanded) continue;
        node->expanded = true;
        path_expand(searcher, index);
    }
    return 0;
}

// ---- Waypoints

typedef struct PathWriter {
    ploy_tile *waypoints;
    uint32_t capacity, total;
    ploy_tile at, heading;
    uint32_t straights, diagonals;
} PathWriter;

static int32_t path_sign(int32_t from, int32_t to) {
    return (to > from) - (to < from);
}

// Goes `steps` toward `to`. Only a new heading makes a new waypoint.
static void path_write_run(PathWriter *writer, ploy_tile to, int32_t steps) {
    if (!steps) return;
    ploy_tile heading = {path_sign(writer->at.x, to.x), path_sign(writer->at.y, to.y)};
    writer->total += heading.x != writer->heading.x || heading.y != writer->heading.y;
    writer->heading = heading;
    writer->at.x += heading.x * steps;
    writer->at.y += heading.y * steps;
    *(heading.x && heading.y ? &writer->diagonals : &writer->straights) += (uint32_t)steps;
    if (writer->total <= writer->capacity) writer->waypoints[writer->total - 1] = writer->at;
}

static ploy_path path_write(PathNode *nodes, uint32_t last, PathWriter writer) {
    // Turn the chain round, so that `parent` leads from the start to the goal.
    uint32_t first = 0;
    while (last) {
        uint32_t parent = nodes[last].parent;
        nodes[last].parent = first;
        first = last;
        last = parent;
    }
    for (uint32_t index = first; index; index = nodes[index].parent) {
        ploy_tile to = {nodes[index].x, nodes[index].y};
        int32_t dx = pl_tiles_apart(writer.at.x, to.x), dy = pl_tiles_apart(writer.at.y, to.y);
        path_write_run(&writer, to, pl_tiles_min(dx, dy));
        path_write_run(&writer, to, pl_tiles_apart(dx, dy));
    }
    return (ploy_path){.found = true,
                       .count = writer.total < writer.capacity ? writer.total : writer.capacity,
                       .total = writer.total,
                       .length = writer.straights + writer.diagonals * 1.4142135623730951};
}

static bool searcher_fit(ploy_searcher *searcher, const ploy_grid *grid) {
    if (grid->cell_count <= searcher->cell_capacity) return true;
    uint32_t *node_at = pl_alloc(&searcher->allocator, grid->cell_count, sizeof *node_at);
    if (!node_at) return false;
    pl_free(&searcher->allocator, searcher->node_at, searcher->cell_capacity, sizeof *node_at);
    searcher->node_at = node_at;
    searcher->cell_capacity = grid->cell_count;
    return true;
}

ploy_status ploy_path_find(ploy_searcher *searcher, const ploy_grid *grid, ploy_tile start, ploy_tile goal,
                           ploy_tile *waypoints, uint32_t capacity, ploy_path *path, ploy_error *error) {
    if (!path) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_path_find: `path` is NULL");
    *path = (ploy_path){0};
    if (!searcher) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_path_find: the searcher is NULL");
    if (!grid) return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_path_find: the grid is NULL");
    if (!waypoints && capacity)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_path_find: `waypoints` is NULL; pass a buffer, or a capacity of 0");

    if (!ploy_grid_connected(grid, start, goal)) return PLOY_OK;
    if (start.x == goal.x && start.y == goal.y) {
        path->found = true;
        return PLOY_OK;
    }
    searcher->grid = grid;
    searcher->goal = goal;
    uint32_t last = searcher_fit(searcher, grid) ? path_search(searcher, start) : 0;
    if (!last) return pl_error(error, PLOY_ERROR_MEMORY, "ploy_path_find: no memory for the search");
    *path = path_write(searcher->nodes.items, last,
                       (PathWriter){.waypoints = waypoints, .capacity = capacity, .at = start});
    return PLOY_OK;
}
