// Connected regions. A diagonal step needs both tiles beside it, so straight steps alone decide what
// connects.
#include "space/grid.h"

static uint32_t take_region_label(ploy_grid *grid) {
    uint32_t label = grid->free_label;
    if (!label) return ++grid->label_count;
    grid->free_label = grid->region_sizes[label];
    return label;
}

static void drop_region_label(ploy_grid *grid, uint32_t label) {
    grid->region_sizes[label] = grid->free_label;
    grid->free_label = label;
}

// A breadth-first flood that turns one label into another. Its cells are chained through `flood_links`, so
// two floods can run at once in the one array. Cell 0 is in the border, and ends a chain.
typedef struct RegionFlood {
    uint32_t from, to;
    uint32_t first, next, last; // `next` is the first cell whose neighbours have not been looked at
    uint32_t count;
} RegionFlood;

static RegionFlood flood_start(ploy_grid *grid, int32_t seed, uint32_t to) {
    uint32_t cell = (uint32_t)seed;
    RegionFlood flood = {grid->labels[cell], to, cell, cell, cell, 1};
    grid->labels[cell] = to;
    grid->flood_links[cell] = 0;
    return flood;
}

// Takes in `cell` if it has the old label. True if it has another flood's.
PL_INLINE bool flood_touch(ploy_grid *grid, RegionFlood *flood, uint32_t cell) {
    uint32_t label = grid->labels[cell];
    if (label != flood->from) return label != flood->to && label;
    grid->labels[cell] = flood->to;
    grid->flood_links[cell] = 0;
    grid->flood_links[flood->last] = cell;
    flood->last = cell;
    flood->count++;
    return false;
}

// Spreads from one cell. True if that cell touches another flood of the same region.
PL_INLINE bool flood_step(ploy_grid *grid, RegionFlood *flood) {
    uint32_t cell = flood->next, stride = (uint32_t)grid->stride;
    bool met = flood_touch(grid, flood, cell + 1);
    met |= flood_touch(grid, flood, cell - 1);
    met |= flood_touch(grid, flood, cell + stride);
    met |= flood_touch(grid, flood, cell - stride);
    flood->next = grid->flood_links[cell];
    return met;
}

// Gives `to` to the cells connected to `seed` that share its label, and returns how many they are.
static uint32_t flood_whole(ploy_grid *grid, int32_t seed, uint32_t to) {
    RegionFlood flood = flood_start(grid, seed, to);
    while (flood.next) flood_step(grid, &flood);
    return flood.count;
}

static void flood_undo(ploy_grid *grid, const RegionFlood *flood) {
    for (uint32_t cell = flood->first; cell; cell = grid->flood_links[cell]) grid->labels[cell] = flood->from;
    drop_region_label(grid, flood->to);
}

void pl_regions_build(ploy_grid *grid) {
    const uint32_t unlabelled = UINT32_MAX;
    int32_t count = (int32_t)grid->cell_count;
    for (int32_t cell = 0; cell < count; cell++) grid->labels[cell] = pl_solid(grid, cell) ? 0 : unlabelled;
    for (int32_t cell = 0; cell < count; cell++) {
        if (grid->labels[cell] != unlabelled) continue;
        uint32_t label = take_region_label(grid);
        grid->region_sizes[label] = flood_whole(grid, cell, label);
    }
}

// The cell has opened: it and the regions around it join the largest of those.
static void join_regions(ploy_grid *grid, int32_t cell) {
    uint32_t largest = 0; // the size of label 0 is always 0
    for (uint32_t way = 0; way < PL_WAYS; way++) {
        uint32_t label = grid->labels[cell + pl_way_step(grid->stride, way)];
        if (grid->region_sizes[label] > grid->region_sizes[largest]) largest = label;
    }
    if (!largest) {
        largest = take_region_label(grid);
        grid->region_sizes[largest] = 0;
    }
    for (uint32_t way = 0; way < PL_WAYS; way++) {
        int32_t neighbour = cell + pl_way_step(grid->stride, way);
        uint32_t label = grid->labels[neighbour];
        if (!label || label == largest) continue;
        grid->region_sizes[largest] += flood_whole(grid, neighbour, largest);
        drop_region_label(grid, label);
    }
    grid->labels[cell] = largest;
    grid->region_sizes[largest]++;
}

// Floods from two cells of one label in turn, until they meet or one runs dry and so is a region of its own.
// The work is thus bounded by the smaller part, or by the way round.
static void part_if_cut_off(ploy_grid *grid, int32_t a, int32_t b) {
    RegionFlood floods[2];
    floods[0] = flood_start(grid, a, take_region_label(grid));
    floods[1] = flood_start(grid, b, take_region_label(grid));
    for (uint32_t turn = 0;; turn ^= 1) {
        RegionFlood *flood = &floods[turn];
        if (flood_step(grid, flood)) {
            flood_undo(grid, flood);
        } else if (!flood->next) {
            grid->region_sizes[flood->to] = flood->count;
            grid->region_sizes[flood->from] -= flood->count;
        } else {
            continue;
        }
        flood_undo(grid, &floods[turn ^ 1]);
        return;
    }
}

// The cell has closed, which may have cut its region into as many as four.
static void part_regions(ploy_grid *grid, int32_t cell) {
    uint32_t label = grid->labels[cell];
    grid->labels[cell] = 0;
    if (--grid->region_sizes[label] == 0) drop_region_label(grid, label);

    // One seed for each run of neighbours that are joined round the cell's corners. Usually that is one or
    // none.
    int32_t seeds[PL_WAYS];
    uint32_t count = 0;
    for (uint32_t way = 0; way < PL_WAYS; way++) {
        int32_t neighbour = cell + pl_way_step(grid->stride, way);
        int32_t turn = pl_way_step(grid->stride, (way + 1) % PL_WAYS);
        bool joined_to_next = !pl_solid(grid, neighbour + turn) && !pl_solid(grid, cell + turn);
        if (!pl_solid(grid, neighbour) && !joined_to_next) seeds[count++] = neighbour;
    }
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t j = i + 1; j < count; j++) {
            if (grid->labels[seeds[i]] == grid->labels[seeds[j]]) part_if_cut_off(grid, seeds[i], seeds[j]);
        }
    }
}

void pl_regions_repair(ploy_grid *grid, int32_t cell) {
    if (pl_solid(grid, cell))
        part_regions(grid, cell);
    else
        join_regions(grid, cell);
}

static uint32_t region_label_at(const ploy_grid *grid, ploy_tile tile) {
    return pl_grid_holds(grid, tile) ? grid->labels[pl_cell(grid->stride, tile)] : 0;
}

bool ploy_grid_connected(const ploy_grid *grid, ploy_tile a, ploy_tile b) {
    uint32_t label = region_label_at(grid, a);
    return label && label == region_label_at(grid, b);
}

uint32_t ploy_grid_region_size(const ploy_grid *grid, ploy_tile tile) {
    return grid ? grid->region_sizes[region_label_at(grid, tile)] : 0;
}

bool ploy_grid_largest_region(const ploy_grid *grid, ploy_tile *found) {
    if (!grid || !found) return false;
    uint32_t largest = 0;
    for (int32_t cell = 0; cell < (int32_t)grid->cell_count; cell++) {
        uint32_t size = grid->region_sizes[grid->labels[cell]];
        if (size <= largest) continue;
        largest = size;
        *found = pl_cell_tile(grid->stride, cell);
    }
    return largest > 0;
}

// Looks in growing square rings for the nearest tile with the label `wanted`, or with any if that is 0.
static bool nearest_in_region(const ploy_grid *grid, ploy_tile target, uint32_t wanted, ploy_tile *found) {
    target.x = pl_tiles_max(0, pl_tiles_min(target.x, grid->width - 1));
    target.y = pl_tiles_max(0, pl_tiles_min(target.y, grid->height - 1));
    int32_t rings = pl_tiles_max(grid->width, grid->height);
    int32_t best_square = INT32_MAX, best_cell = 0;
    for (int32_t ring = 0; ring < rings && ring * ring <= best_square; ring++) {
        int32_t last_y = pl_tiles_min(target.y + ring, grid->height - 1);
        for (int32_t y = pl_tiles_max(target.y - ring, 0); y <= last_y; y++) {
            int32_t dy = y - target.y;
            int32_t step = dy == ring || dy == -ring ? 1 : 2 * ring;
            for (int32_t dx = -ring; dx <= ring; dx += step) {
                ploy_tile tile = {target.x + dx, y};
                uint32_t label = region_label_at(grid, tile);
                if (!label || (wanted && label != wanted)) continue;
                int32_t square = dx * dx + dy * dy, cell = pl_cell(grid->stride, tile);
                if (square > best_square || (square == best_square && cell > best_cell)) continue;
                best_square = square;
                best_cell = cell;
                *found = tile;
            }
        }
    }
    return best_cell > 0;
}

bool ploy_grid_nearest_open(const ploy_grid *grid, ploy_tile target, ploy_tile *found) {
    return grid && found && nearest_in_region(grid, target, 0, found);
}

bool ploy_grid_nearest_connected(const ploy_grid *grid, ploy_tile target, ploy_tile from, ploy_tile *found) {
    uint32_t label = region_label_at(grid, from);
    return label && found && nearest_in_region(grid, target, label, found);
}
