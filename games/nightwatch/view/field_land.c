#include "view/field_land.h"

#include <SDL.h>
#include <stdlib.h>

#include "view/art_maths.h"

// How far a street goes on beyond its gate, as a track that fades.
#define TRACK_LENGTH 34.0F

// A building stands on open ground.
static Terrain terrain_of(const ploy_grid *grid, ploy_tile tile) {
    ploy_tile_kind kind = ploy_grid_kind(grid, tile);
    if (!(kind & PLOY_TILE_SOLID) || (kind & PLOY_TILE_BREAKABLE && ploy_grid_value(grid, tile)))
        return TERRAIN_OPEN;
    return kind == PLOY_TILE_WATER ? TERRAIN_WATER : TERRAIN_THICKET;
}

static void shallow_to(Plot *plot, const Plot *neighbour) {
    if (neighbour->depth + 1 < plot->depth) plot->depth = (uint8_t)(neighbour->depth + 1);
}

// One sweep carries the depths down and to the right, and one back.
static void read_tiles(Land *land, const ploy_grid *grid) {
    Plot *plot = land->plots;
    for (int y = 0; y < land->height; y++) {
        for (int x = 0; x < land->width; x++, plot++) {
            Terrain terrain = terrain_of(grid, (ploy_tile){x, y});
            *plot = (Plot){(uint8_t)terrain, terrain == TERRAIN_OPEN ? 0 : LAND_DEEPEST, 0};
            if (x > 0) shallow_to(plot, plot - 1);
            if (y > 0) shallow_to(plot, plot - land->width);
        }
    }
    for (int y = land->height - 1; y >= 0; y--) {
        for (int x = land->width - 1; x >= 0; x--) {
            plot--;
            if (x + 1 < land->width) shallow_to(plot, plot + 1);
            if (y + 1 < land->height) shallow_to(plot, plot + land->width);
        }
    }
}

// A square round the hall, trodden earth up to the wall, and four streets that wander off as tracks.
static float wear_at(ploy_tile from_hall, float walk, float radius) {
    bool runs_across = abs(from_hall.x) > abs(from_hall.y);
    float along = (float)(runs_across ? from_hall.x : from_hall.y);
    float bend = 2.5F * ramp(walk, radius, radius + 10) * sinf(0.21F * along + (runs_across ? 1 : 3));
    float aside = fabsf((float)(runs_across ? from_hall.y : from_hall.x) - bend);
    float square = 1 - 0.62F * ramp(walk, 2, 4.5F), town = 1 - ramp(walk, radius - 1, radius + 2);
    float paving = mix(1, 0.52F, ramp(walk, radius, radius + 4));
    float street =
        paving * (1 - ramp(aside, 0.3F, 1.4F)) * (1 - ramp(walk, radius + 6, radius + TRACK_LENGTH));
    return fmaxf(square * town, street);
}

static void tread_town(Land *land, const Night *night, ploy_tile hall) {
    float radius = night->setting.town_radius;
    int reach = (int)within(radius + TRACK_LENGTH, 0, PLOY_GRID_MAX_SIDE);
    for (int y = SDL_max(hall.y - reach, 0); y < SDL_min(hall.y + reach + 1, land->height); y++) {
        for (int x = SDL_max(hall.x - reach, 0); x < SDL_min(hall.x + reach + 1, land->width); x++) {
            Plot *plot = &land->plots[y * land->width + x];
            if (plot->terrain != TERRAIN_OPEN) continue;
            ploy_tile from_hall = {x - hall.x, y - hall.y};
            float walk = walk_to_town(&night->ways, ploy_tile_centre((ploy_tile){x, y}));
            uint32_t wear = byte_of(wear_at(from_hall, walk, radius));
            plot->wear = (uint8_t)SDL_max(plot->wear, wear);
        }
    }
}

// A night with a town knows the hash of its bare land. Any other is small.
static uint64_t source_of(const Night *night) {
    const Setting *setting = &night->setting;
    uint64_t hash = setting->land_hash ? setting->land_hash : ploy_grid_hash(night->grid);
    for (uint32_t i = 0; i < setting->towns; i++)
        hash = hash * 31 + seed_at(setting->halls[i].x, setting->halls[i].y);
    return hash * 31 + (uint64_t)within(setting->town_radius * 256, 0, 1e9F);
}

void land_survey(Land *land, const Night *night) {
    uint64_t source = source_of(night);
    if (land->plots && land->source == source) return;
    land_free(land);
    int width = ploy_grid_width(night->grid), height = ploy_grid_height(night->grid);
    Plot *plots = calloc((size_t)width * (size_t)height, sizeof *plots);
    if (!plots) return;
    *land = (Land){plots, width, height, source, land->edition};
    read_tiles(land, night->grid);
    for (uint32_t i = 0; i < night->setting.towns; i++) tread_town(land, night, night->setting.halls[i]);
}

void land_free(Land *land) {
    free(land->plots);
    *land = (Land){.edition = land->edition + 1};
}
