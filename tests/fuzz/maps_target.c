// Maps. An error names its line. On a grid that was read, regions, paths and a flow field are three methods
// that must agree, before and after some tiles change.
#include <stdio.h>
#include <stdlib.h>

#include <ploy/space.h>

#include "base/hash.h"
#include "fuzz.h"
#include "support/allocator.h"

enum { WAYPOINTS = 64, WALKERS = 4, CHANGES = 6 };

typedef struct Land {
    ploy_grid *grid;
    ploy_flow *flow;
    ploy_searcher *searcher;
    uint64_t stream;
} Land;

static ploy_tile any_tile(Land *land) {
    uint64_t bits = pl_mix(++land->stream);
    return (ploy_tile){(int32_t)(bits & 0xFFFF) % ploy_grid_width(land->grid),
                       (int32_t)(bits >> 48) % ploy_grid_height(land->grid)};
}

static void check_way(const Land *land, ploy_tile start, ploy_tile goal) {
    ploy_tile waypoints[WAYPOINTS], next;
    ploy_path path;
    OK(ploy_path_find(land->searcher, land->grid, start, goal, waypoints, WAYPOINTS, &path, NULL));
    assert_int_equal(path.found, ploy_grid_connected(land->grid, start, goal));
    ploy_vec2 at = ploy_tile_centre(start);
    uint32_t cost = ploy_flow_cost(land->flow, at);
    if (ploy_grid_region_size(land->grid, start)) assert_int_equal(path.found, cost != PLOY_FLOW_UNREACHABLE);
    if (!path.found) return;

    // A diagonal of 99/70 is longer than the root of 2 by less than one part in 10,000.
    double length = path.length * PLOY_FLOW_STRAIGHT;
    assert_true(cost >= length - 0.001 && cost <= length * 1.0001);
    for (uint32_t i = 0; i < path.count; i++) {
        assert_true(ploy_grid_can_walk(land->grid, at, ploy_tile_centre(waypoints[i])));
        at = ploy_tile_centre(waypoints[i]);
    }
    for (at = ploy_tile_centre(start); ploy_flow_next(land->flow, at, &next); at = ploy_tile_centre(next)) {
        uint32_t left = ploy_flow_cost(land->flow, ploy_tile_centre(next));
        assert_true(cost - left == PLOY_FLOW_STRAIGHT || cost - left == PLOY_FLOW_DIAGONAL);
        cost = left;
    }
    assert_int_equal(cost, 0);
}

static void check_ways(Land *land) {
    ploy_tile goal;
    if (!ploy_grid_nearest_open(land->grid, any_tile(land), &goal)) return;
    OK(ploy_flow_build(land->flow, land->grid, PLOY_DEF(ploy_flow_def, 1, &goal), NULL));
    for (int i = 0; i < WALKERS; i++) check_way(land, any_tile(land), goal);
}

static void check_land(ploy_grid *grid, ploy_allocator allocator) {
    static const ploy_tile_kind kinds[] = {PLOY_TILE_OPEN, PLOY_TILE_WALL, PLOY_TILE_WATER};
    uint64_t hash = ploy_grid_hash(grid);
    Land land = {grid, ploy_flow_create(grid, NULL),
                 ploy_searcher_create(PLOY_DEF(ploy_searcher_def, allocator), NULL), hash};
    size_t size = ploy_grid_state_size(grid);
    void *state = malloc(size);
    OK(ploy_grid_state_write(grid, state, size, NULL));
    check_ways(&land);
    for (int i = 0; i < CHANGES; i++) OK(ploy_grid_set_kind(grid, any_tile(&land), kinds[i % 3], NULL));
    check_ways(&land);
    OK(ploy_grid_state_read(grid, state, size, NULL));
    assert_int_equal(ploy_grid_hash(grid), hash);
    check_ways(&land);
    free(state);
    ploy_searcher_free(land.searcher);
    ploy_flow_free(land.flow);
}

static bool run_map(ploy_bytes input) {
    test_allocator memory = {0};
    const ploy_map_def *def = PLOY_DEF(ploy_map_def, "m", test_allocator_hook(&memory));
    ploy_error error;
    ploy_grid *grid = ploy_grid_parse_map(input.data, input.size, def, &error);
    bool is_read = grid != NULL;
    if (is_read) {
        assert_true((size_t)(ploy_grid_width(grid) * ploy_grid_height(grid)) < input.size);
        check_land(grid, def->allocator);
        ploy_grid_free(grid);
    } else {
        assert_true(error.status == PLOY_ERROR_FORMAT || error.status == PLOY_ERROR_LIMIT);
        assert_true(strncmp(error.message, "m:", 2) == 0 && strtol(error.message + 2, NULL, 10) > 0);
    }
    test_allocator_assert_clean(&memory);
    return is_read;
}

// Writes a whole map, as a change to its size seldom leaves the header and the rows in step.
static void draw_map(fuzz_mutant *mutant) {
    char header[64];
    size_t width = 1 + fuzz_draw(mutant, 1 + fuzz_draw(mutant, 140)),
           height = 1 + fuzz_draw(mutant, 1200 / width);
    size_t length =
        (size_t)snprintf(header, sizeof header, "type octile\nheight %zu\nwidth %zu\nmap\n", height, width);
    size_t obstacles = fuzz_draw(mutant, 50), size = length + height * (width + 1);
    if (size > mutant->room) return;
    memcpy(mutant->bytes, header, length);
    for (mutant->size = length; mutant->size < size; mutant->size++) {
        bool ends_row = (mutant->size - length) % (width + 1) == width;
        mutant->bytes[mutant->size] = ends_row ? '\n' : fuzz_draw(mutant, 100) < obstacles ? '@' : '.';
    }
}

static void mutate_map(fuzz_mutant *mutant) {
    size_t way = fuzz_draw(mutant, 8);
    if (way == 0) draw_map(mutant);
    if (way == 1) fuzz_mutate_text(mutant);
    for (size_t i = 1; i < way && mutant->size; i++) {
        uint8_t *tile = &mutant->bytes[fuzz_draw(mutant, mutant->size)];
        if (*tile == '.' || *tile == '@') *tile = *tile == '.' ? '@' : '.';
    }
}

const fuzz_target maps_target = {run_map, 10000, {"../games/nightwatch/maps/*.map"}, .mutate = mutate_map};
