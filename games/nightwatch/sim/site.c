#include "sim/site.h"

#include "sim/host.h"

enum {
    LEAST_GROUND = 200, // connected tiles for each town
    SURVEY_STEPS = 4,   // a site is judged by a lattice of tiles, this many to each side
};

// How much room a site at the edge of its district must have over one in the middle, to be as good.
#define EDGE_PENALTY 0.25f

typedef struct District {
    ploy_tile corner;
    int32_t width, height;
} District;

// The share of the tiles round a site that can be walked to from it.
static float room_round(const ploy_grid *grid, ploy_tile site, float radius) {
    int open = 0, all = 0;
    for (int y = -SURVEY_STEPS; y <= SURVEY_STEPS; y++) {
        for (int x = -SURVEY_STEPS; x <= SURVEY_STEPS; x++, all++) {
            ploy_vec2 offset = ploy_vec2_scale(ploy_vec2_make((float)x, (float)y), radius / SURVEY_STEPS);
            open +=
                ploy_grid_connected(grid, site, ploy_tile_at(ploy_vec2_add(ploy_tile_centre(site), offset)));
        }
    }
    return (float)open / (float)all;
}

static ploy_tile middle_of(District district) {
    return (ploy_tile){district.corner.x + district.width / 2, district.corner.y + district.height / 2};
}

static int32_t longer_side(District district) {
    return district.width > district.height ? district.width : district.height;
}

static float penalty_for(ploy_tile site, District district) {
    float off_middle = ploy_vec2_distance(ploy_tile_centre(site), ploy_tile_centre(middle_of(district)));
    return EDGE_PENALTY * 2 * off_middle / (float)longer_side(district);
}

static ploy_tile best_site(const ploy_grid *grid, District district, ploy_tile mainland, float radius) {
    ploy_tile best = mainland;
    ploy_grid_nearest_connected(grid, middle_of(district), mainland, &best);
    float best_score = room_round(grid, best, radius) - penalty_for(best, district);

    int32_t spacing = 1 + longer_side(district) / 128;
    for (int32_t y = 0; y < district.height; y += spacing) {
        for (int32_t x = 0; x < district.width; x += spacing) {
            ploy_tile site = {district.corner.x + x, district.corner.y + y};
            float penalty = penalty_for(site, district);
            if (1 - penalty <= best_score || !ploy_grid_connected(grid, site, mainland)) continue;
            float score = room_round(grid, site, radius) - penalty;
            if (score <= best_score) continue;
            best_score = score;
            best = site;
        }
    }
    return best;
}

ploy_status choose_sites(const ploy_grid *grid, float radius, ploy_tile *halls, uint32_t count,
                         ploy_error *error) {
    ploy_tile mainland;
    uint32_t ground = ploy_grid_largest_region(grid, &mainland) ? ploy_grid_region_size(grid, mainland) : 0;
    if (ground < LEAST_GROUND * count)
        return night_error(error, PLOY_ERROR_ARGUMENT,
                           "the map is too small: it needs %u tiles of connected ground, and has %u",
                           (unsigned)(LEAST_GROUND * count), (unsigned)ground);

    // The districts are the cells of a lattice, about as wide as they are high.
    int32_t width = ploy_grid_width(grid), height = ploy_grid_height(grid), towns = (int32_t)count;
    int32_t columns = ploy_float_to_int(ploy_sqrt((float)(towns * width) / (float)height) + 0.5f);
    columns = columns < 1 ? 1 : columns > towns ? towns : columns;
    int32_t rows = (towns + columns - 1) / columns;
    for (int32_t i = 0; i < towns; i++) {
        District district = {{i % columns * width / columns, i / columns * height / rows},
                             (width + columns - 1) / columns,
                             (height + rows - 1) / rows};
        halls[i] = best_site(grid, district, mainland, radius);
    }
    return PLOY_OK;
}
