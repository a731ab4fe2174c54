// Making a grid, and reading and changing its tiles.
#include "space/grid.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

static int32_t tile_coordinate(float value) {
    return value >= 0 && value < (float)PLOY_GRID_MAX_SIDE ? (int32_t)value : -1;
}

ploy_tile ploy_tile_at(ploy_vec2 point) {
    return (ploy_tile){tile_coordinate(point.x), tile_coordinate(point.y)};
}

ploy_vec2 ploy_tile_centre(ploy_tile tile) {
    return (ploy_vec2){(float)tile.x + 0.5f, (float)tile.y + 0.5f};
}

// A chequerboard has the most regions. Label 0 is none, and a repair borrows two more.
static size_t most_region_labels(const ploy_grid *grid) {
    return grid->cell_count / 2 + 3;
}

static ploy_status check_grid_def(const ploy_grid_def *def, ploy_error *error) {
    if (def->width < 1 || def->height < 1)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_grid_create: the size is %d by %d; set a width and a height of at least 1",
                        (int)def->width, (int)def->height);
    if (def->width > PLOY_GRID_MAX_SIDE || def->height > PLOY_GRID_MAX_SIDE)
        return pl_error(error, PLOY_ERROR_LIMIT,
                        "ploy_grid_create: the size is %d by %d, but a side can be at most %d",
                        (int)def->width, (int)def->height, PLOY_GRID_MAX_SIDE);
    for (int32_t at = 0; def->kinds && at < def->width * def->height; at++) {
        if (!pl_is_tile_kind(def->kinds[at]))
            return pl_error(error, PLOY_ERROR_ARGUMENT,
                            "ploy_grid_create: tile (%d, %d) has kind %d, which is not a ploy_tile_kind",
                            (int)(at % def->width), (int)(at / def->width), def->kinds[at]);
    }
    return PLOY_OK;
}

static ploy_grid *allocate_grid(const ploy_grid_def *def) {
    const ploy_allocator *allocator = &def->allocator;
    ploy_grid *grid = pl_alloc(allocator, 1, sizeof *grid);
    if (!grid) return NULL;
    grid->allocator = *allocator;
    grid->width = def->width;
    grid->height = def->height;
    grid->stride = def->width + 2;
    grid->extent = pl_extent_of((ploy_vec2){(float)def->width, (float)def->height});
    grid->cell_count = (uint32_t)(grid->stride * (def->height + 2));
    grid->kinds = pl_alloc(allocator, grid->cell_count, sizeof *grid->kinds);
    grid->room = pl_alloc(allocator, grid->cell_count, sizeof *grid->room);
    grid->jumps = pl_alloc(allocator, grid->cell_count, sizeof *grid->jumps);
    grid->labels = pl_alloc(allocator, grid->cell_count, sizeof *grid->labels);
    grid->flood_links = pl_alloc(allocator, grid->cell_count, sizeof *grid->flood_links);
    grid->region_sizes = pl_alloc(allocator, most_region_labels(grid), sizeof *grid->region_sizes);
    if (grid->kinds && grid->room && grid->jumps && grid->labels && grid->flood_links && grid->region_sizes)
        return grid;
    ploy_grid_free(grid);
    return NULL;
}

void pl_grid_rebuild(ploy_grid *grid) {
    memset(grid->room, 0, grid->cell_count * sizeof *grid->room);
    memset(grid->jumps, 0, grid->cell_count * sizeof *grid->jumps);
    grid->label_count = grid->free_label = 0;
    pl_room_build(grid);
    pl_regions_build(grid);
    pl_jumps_build(grid);
}

static void fill_grid(ploy_grid *grid, const uint8_t *kinds) {
    memset(grid->kinds, PLOY_TILE_ROCK, grid->cell_count);
    grid->hash = pl_hash(pl_hash(0, (uint64_t)grid->width), (uint64_t)grid->height);
    for (int32_t y = 0; y < grid->height; y++) {
        for (int32_t x = 0; x < grid->width; x++) {
            int32_t cell = pl_cell(grid->stride, (ploy_tile){x, y});
            grid->kinds[cell] = kinds ? *kinds++ : (uint8_t)PLOY_TILE_OPEN;
            grid->hash += pl_cell_hash(grid, cell);
        }
    }
    pl_grid_rebuild(grid);
}

ploy_grid *ploy_grid_create(const ploy_grid_def *def, ploy_error *error) {
    ploy_grid_def known;
    if (pl_def_read(&known, sizeof known, def, "ploy_grid_create", error) != PLOY_OK) return NULL;
    if (check_grid_def(&known, error) != PLOY_OK) return NULL;

    ploy_grid *grid = allocate_grid(&known);
    if (!grid) {
        pl_error(error, PLOY_ERROR_MEMORY, "ploy_grid_create: no memory for %d by %d tiles", (int)known.width,
                 (int)known.height);
        return NULL;
    }
    fill_grid(grid, known.kinds);
    return grid;
}

void ploy_grid_free(ploy_grid *grid) {
    if (!grid) return;
    ploy_allocator allocator = grid->allocator;
    pl_free(&allocator, grid->kinds, grid->cell_count, sizeof *grid->kinds);
    pl_free(&allocator, grid->room, grid->cell_count, sizeof *grid->room);
    pl_free(&allocator, grid->jumps, grid->cell_count, sizeof *grid->jumps);
    pl_free(&allocator, grid->values, grid->cell_count, sizeof *grid->values);
    pl_free(&allocator, grid->labels, grid->cell_count, sizeof *grid->labels);
    pl_free(&allocator, grid->flood_links, grid->cell_count, sizeof *grid->flood_links);
    pl_free(&allocator, grid->region_sizes, most_region_labels(grid), sizeof *grid->region_sizes);
    pl_free(&allocator, grid, 1, sizeof *grid);
}

int32_t ploy_grid_width(const ploy_grid *grid) {
    return grid ? grid->width : 0;
}

int32_t ploy_grid_height(const ploy_grid *grid) {
    return grid ? grid->height : 0;
}

uint64_t ploy_grid_hash(const ploy_grid *grid) {
    return grid ? grid->hash : 0;
}

ploy_tile_kind ploy_grid_kind(const ploy_grid *grid, ploy_tile tile) {
    if (!pl_grid_holds(grid, tile)) return PLOY_TILE_ROCK;
    return (ploy_tile_kind)grid->kinds[pl_cell(grid->stride, tile)];
}

uint64_t ploy_grid_value(const ploy_grid *grid, ploy_tile tile) {
    return pl_grid_holds(grid, tile) ? pl_cell_value(grid, pl_cell(grid->stride, tile)) : 0;
}

bool pl_grid_allocate_values(ploy_grid *grid) {
    if (!grid->values) grid->values = pl_alloc(&grid->allocator, grid->cell_count, sizeof *grid->values);
    return grid->values != NULL;
}

void pl_cell_put(ploy_grid *grid, int32_t cell, uint8_t kind, uint64_t value) {
    grid->hash += pl_tile_hash(cell, kind, value) - pl_cell_hash(grid, cell);
    grid->kinds[cell] = kind;
    if (!grid->values) return;
    grid->value_count -= grid->values[cell] != 0;
    grid->value_count += value != 0;
    grid->values[cell] = value;
}

static ploy_status refuse_tile(const ploy_grid *grid, ploy_tile tile, const char *function,
                               ploy_error *error) {
    if (!grid) return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: the grid is NULL", function);
    return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: tile (%d, %d) is outside the %d by %d grid", function,
                    (int)tile.x, (int)tile.y, (int)grid->width, (int)grid->height);
}

ploy_status ploy_grid_set_kind(ploy_grid *grid, ploy_tile tile, ploy_tile_kind kind, ploy_error *error) {
    if (!pl_grid_holds(grid, tile)) return refuse_tile(grid, tile, "ploy_grid_set_kind", error);
    if (!pl_is_tile_kind((uint32_t)kind))
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_grid_set_kind: %d is not a ploy_tile_kind; use one such as PLOY_TILE_WALL",
                        (int)kind);

    int32_t cell = pl_cell(grid->stride, tile);
    bool was_open = grid->kinds[cell] == PLOY_TILE_OPEN;
    bool was_solid = pl_solid(grid, cell);
    pl_cell_put(grid, cell, (uint8_t)kind, pl_cell_value(grid, cell));

    if (was_open != (kind == PLOY_TILE_OPEN)) pl_room_repair(grid, tile);
    if (was_solid != pl_solid(grid, cell)) {
        pl_regions_repair(grid, cell);
        pl_jumps_repair(grid, cell);
    }
    return PLOY_OK;
}

ploy_status ploy_grid_set_value(ploy_grid *grid, ploy_tile tile, uint64_t value, ploy_error *error) {
    if (!pl_grid_holds(grid, tile)) return refuse_tile(grid, tile, "ploy_grid_set_value", error);
    if (value && !pl_grid_allocate_values(grid))
        return pl_error(error, PLOY_ERROR_MEMORY, "ploy_grid_set_value: no memory for the tiles' values");
    int32_t cell = pl_cell(grid->stride, tile);
    pl_cell_put(grid, cell, grid->kinds[cell], value);
    return PLOY_OK;
}
