#include "tiles.h"

#include <math.h>
#include <string.h>

int32_t tiles_random(uint64_t *seed, int32_t bound) {
    *seed = *seed * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int32_t)((*seed >> 32) * (uint64_t)bound >> 32);
}

ploy_tile tiles_random_tile(uint64_t *seed, const ploy_grid *grid) {
    int32_t x = tiles_random(seed, ploy_grid_width(grid));
    return (ploy_tile){x, tiles_random(seed, ploy_grid_height(grid))};
}

ploy_tile_kind tiles_random_obstacle(uint64_t *seed) {
    static const ploy_tile_kind kinds[] = {PLOY_TILE_WATER, PLOY_TILE_SMOKE, PLOY_TILE_ROCK, PLOY_TILE_FENCE,
                                           PLOY_TILE_WALL};
    return kinds[tiles_random(seed, 5)];
}

static float random_coordinate(uint64_t *seed, int32_t tile) {
    float low = (float)tile;
    switch (tiles_random(seed, 6)) {
    case 0: return low;
    case 1: return nextafterf(low + 1, 0);
    case 2: return low + 0.5f;
    case 3: return low + (float)tiles_random(seed, 4) / 4;
    default: return low + (float)tiles_random(seed, 1 << 18) / (1 << 18);
    }
}

ploy_vec2 tiles_random_point(uint64_t *seed, const ploy_grid *grid) {
    ploy_tile tile = tiles_random_tile(seed, grid);
    float x = random_coordinate(seed, tile.x);
    return (ploy_vec2){x, random_coordinate(seed, tile.y)};
}

static ploy_grid *grid_of(int32_t width, int32_t height, const uint8_t *kinds) {
    ploy_grid_def def = {.size = sizeof def, .width = width, .height = height, .kinds = kinds};
    ploy_grid *grid = ploy_grid_create(&def, NULL);
    assert_non_null(grid);
    return grid;
}

ploy_grid *tiles_random_grid(uint64_t *seed) {
    static const int32_t percents[] = {0, 1, 4, 12, 25, 40, 70};
    uint8_t kinds[TILES_SIDE * TILES_SIDE] = {0};
    int32_t width = 1 + tiles_random(seed, TILES_SIDE), height = 1 + tiles_random(seed, TILES_SIDE);
    int32_t block = tiles_random(seed, 2) ? 1 : 5;
    int32_t count = width * height * percents[tiles_random(seed, 7)] / (block == 1 ? 100 : 800);
    for (int32_t i = 0; i < count; i++) {
        int32_t left = tiles_random(seed, width), right = left + tiles_random(seed, block);
        int32_t top = tiles_random(seed, height), bottom = top + tiles_random(seed, block);
        uint8_t kind = (uint8_t)tiles_random_obstacle(seed);
        for (int32_t y = top; y <= bottom && y < height; y++)
            for (int32_t x = left; x <= right && x < width; x++) kinds[y * width + x] = kind;
    }
    return grid_of(width, height, kinds);
}

void tiles_change(uint64_t *seed, ploy_grid *grid) {
    ploy_tile tile = tiles_random_tile(seed, grid);
    bool open = ploy_grid_kind(grid, tile) == PLOY_TILE_OPEN;
    assert_int_equal(
        ploy_grid_set_kind(grid, tile, open ? tiles_random_obstacle(seed) : PLOY_TILE_OPEN, NULL), PLOY_OK);
}

ploy_grid *tiles_copy(const ploy_grid *grid) {
    uint8_t kinds[TILES_SIDE * TILES_SIDE];
    int32_t width = ploy_grid_width(grid), height = ploy_grid_height(grid);
    for (int32_t at = 0; at < width * height; at++)
        kinds[at] = (uint8_t)ploy_grid_kind(grid, (ploy_tile){at % width, at / width});
    return grid_of(width, height, kinds);
}

ploy_grid *tiles_drawn(const char *rows) {
    static const char by_kind[] = ".~*#?-?W";
    uint8_t kinds[TILES_SIDE * TILES_SIDE];
    int32_t count = 0, height = 0;
    for (const char *at = rows; *at; at++) {
        if (*at == '|')
            height++;
        else
            kinds[count++] = (uint8_t)(strchr(by_kind, *at) - by_kind);
    }
    return grid_of((int32_t)strcspn(rows, "|"), height, kinds);
}

bool tiles_solid(const ploy_grid *grid, ploy_tile tile) {
    return ploy_grid_kind(grid, tile) & PLOY_TILE_SOLID;
}

bool tiles_same(ploy_tile a, ploy_tile b) {
    return a.x == b.x && a.y == b.y;
}

static bool relax_from(const ploy_grid *grid, int32_t x, int32_t y, tiles_lengths *lengths) {
    bool changed = false;
    for (int32_t to_y = y - 1; to_y <= y + 1; to_y++) {
        for (int32_t to_x = x - 1; to_x <= x + 1; to_x++) {
            if (tiles_solid(grid, (ploy_tile){to_x, to_y}) || tiles_solid(grid, (ploy_tile){to_x, y}) ||
                tiles_solid(grid, (ploy_tile){x, to_y}))
                continue;
            double length = lengths->to[y][x] + (to_x != x && to_y != y ? sqrt(2) : 1);
            double *known = &lengths->to[to_y][to_x];
            if (*known >= 0 && *known < length + 1e-9) continue;
            *known = length;
            changed = true;
        }
    }
    return changed;
}

void tiles_measure(const ploy_grid *grid, ploy_tile start, tiles_lengths *lengths) {
    for (int32_t at = 0; at < TILES_SIDE * TILES_SIDE; at++)
        lengths->to[at / TILES_SIDE][at % TILES_SIDE] = -1;
    if (tiles_solid(grid, start)) return;
    lengths->to[start.y][start.x] = 0;
    int32_t width = ploy_grid_width(grid), count = width * ploy_grid_height(grid);
    for (bool changed = true, backwards = false; changed; backwards = !backwards) {
        changed = false;
        for (int32_t i = 0; i < count; i++) {
            int32_t at = backwards ? count - 1 - i : i;
            if (lengths->to[at / width][at % width] >= 0)
                changed |= relax_from(grid, at % width, at / width, lengths);
        }
    }
}

void tiles_assert_error(const ploy_error *error, ploy_status status, const char *words) {
    if (error->status != status || !strstr(error->message, words))
        fail_msg("expected %s \"%s\", but got %s \"%s\"", ploy_status_name(status), words,
                 ploy_status_name(error->status), error->message);
}
