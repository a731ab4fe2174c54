// Building the towns, manning them and placing the hordes.
//
// Every place is given by its walk to the hall. In the open that makes a town an octagon; among rocks it
// takes whatever shape the ground allows, and the rock serves as part of its wall.
#include "sim/agents.h"
#include "sim/host.h"
#include "sim/site.h"

enum {
    LEAST_RADIUS = 4,   // of a town
    LEAST_GARRISON = 3, // of each kind of townsfolk
    HOUSE_SPACING = 3,
};

// The share of the longest walk on the map that a town may take up. The hordes need the rest.
#define MOST_OF_THE_LAND 0.45f

typedef struct Survey {
    Night *night;
    ploy_tile halls[NIGHT_MAX_TOWNS];
    uint32_t towns;
    float radius;       // the walk from a hall to its wall
    float longest_walk; // on the whole map
    ploy_tile *zone;    // the tiles that mark_zone found, with room for all of the mainland
    uint32_t zone_size;
} Survey;

static float walk_from(const Survey *survey, ploy_tile tile) {
    return walk_to_town(&survey->night->ways, ploy_tile_centre(tile));
}

static bool is_open(const Survey *survey, ploy_tile tile) {
    return !(ploy_grid_kind(survey->night->grid, tile) & PLOY_TILE_SOLID);
}

// Lists the open tiles whose walk is from `least` to `most`.
static void mark_zone(Survey *survey, float least, float most) {
    const Ways *ways = &survey->night->ways;
    survey->zone_size = 0;
    for (int32_t i = 0; i < ways->width * ways->height; i++) {
        ploy_tile tile = {i % ways->width, i / ways->width};
        float walk = walk_from(survey, tile);
        if (walk >= least && walk <= most && is_open(survey, tile)) survey->zone[survey->zone_size++] = tile;
    }
}

// From -1 to 1.
static ploy_vec2 random_offset(ploy_world *world) {
    float x = 2 * ploy_random_unit(world) - 1;
    return ploy_vec2_make(x, 2 * ploy_random_unit(world) - 1);
}

static ploy_vec2 spot_in_zone(const Survey *survey) {
    ploy_world *world = survey->night->world;
    ploy_vec2 centre = ploy_tile_centre(survey->zone[ploy_random_below(world, survey->zone_size)]);
    return ploy_vec2_add(centre, ploy_vec2_scale(random_offset(world), 0.4f));
}

// ---- The town

// The wall is the first tiles that are not inside, but for a gate on each of the four streets.
static bool suits_wall(const Survey *survey, ploy_tile tile, ploy_tile from_hall) {
    if (walk_from(survey, tile) < survey->radius || from_hall.x == 0 || from_hall.y == 0) return false;
    const ploy_tile sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        if (walk_from(survey, (ploy_tile){tile.x + sides[i].x, tile.y + sides[i].y}) < survey->radius)
            return true;
    }
    return false;
}

// Houses stand in rows beside the streets, and only where one can walk all round them.
static bool suits_house(const Survey *survey, ploy_tile tile, ploy_tile from_hall) {
    if (walk_from(survey, tile) > survey->radius - 2 || from_hall.x == 0 || from_hall.y == 0) return false;
    if (from_hall.x % HOUSE_SPACING || from_hall.y % HOUSE_SPACING) return false;
    for (int i = 0; i < 9; i++) {
        if (!is_open(survey, (ploy_tile){tile.x + i % 3 - 1, tile.y + i / 3 - 1})) return false;
    }
    return true;
}

static bool build_towns(Survey *survey) {
    Night *night = survey->night;
    for (uint32_t i = 0; i < survey->towns; i++) {
        if (!build_hall(night, survey->halls[i], survey->radius).bits) return false;
    }
    mark_zone(survey, 0, survey->radius + 2);
    for (uint32_t i = 0; i < survey->zone_size; i++) {
        ploy_tile tile = survey->zone[i], hall = nearest_hall(survey->halls, survey->towns, tile);
        ploy_tile from_hall = {tile.x - hall.x, tile.y - hall.y};
        if (suits_wall(survey, tile, from_hall) && !build(night, KIND_WALL, tile).bits) return false;
        if (suits_house(survey, tile, from_hall) && !build(night, KIND_HOUSE, tile).bits) return false;
    }
    return true;
}

// Posts people between two walks from the hall. The zone is at least two tiles deep, so it has open ones.
static bool post(Survey *survey, Kind kind, uint32_t count, float least, float most) {
    mark_zone(survey, least, most);
    for (uint32_t i = 0; i < count; i++) {
        if (!spawn_townsman(survey->night, kind, spot_in_zone(survey)).bits) return false;
    }
    return true;
}

static uint32_t garrison(const Survey *survey, uint32_t zombies, float share) {
    return LEAST_GARRISON * survey->towns + (uint32_t)ploy_float_to_int((float)zombies * share);
}

static bool raise_towns(Survey *survey, uint32_t zombies) {
    const Rules *rules = &survey->night->rules;
    uint32_t footmen = garrison(survey, zombies, rules->footman_share);
    uint32_t archers = garrison(survey, zombies, rules->archer_share);
    uint32_t peons = garrison(survey, zombies, rules->peon_share);
    float wall = survey->radius - 0.01f;
    return build_towns(survey) && post(survey, KIND_FOOTMAN, footmen, 0, wall) &&
           post(survey, KIND_ARCHER, archers, 0.4f * wall, wall) &&
           post(survey, KIND_PEON, peons, 0, 0.6f * wall);
}

// ---- The hordes

// Somewhere round the middle of a horde that is on the mainland, and at least this walk from the town.
static ploy_vec2 spot_in_horde(const Survey *survey, ploy_vec2 middle, float least) {
    Night *night = survey->night;
    for (int tries = 0; tries < 16; tries++) {
        ploy_vec2 offset = random_offset(night->world);
        ploy_vec2 spot = ploy_vec2_add(middle, ploy_vec2_scale(offset, night->rules.horde_radius));
        float walk = walk_to_town(&night->ways, spot);
        if (ploy_vec2_dot(offset, offset) <= 1 && walk >= least && walk <= survey->longest_walk) return spot;
    }
    return middle;
}

static bool raise_hordes(Survey *survey, uint32_t zombies) {
    Night *night = survey->night;
    const Rules *rules = &night->rules;
    float least = survey->radius + rules->horde_distance,
          halfway = (survey->radius + survey->longest_walk) / 2;
    if (least > halfway) least = halfway;
    float most = least + survey->radius + rules->horde_distance;
    mark_zone(survey, least, most < survey->longest_walk ? most : survey->longest_walk);

    uint32_t horde_size = 1 + (uint32_t)ploy_float_to_int(rules->horde_size - 1);
    for (uint32_t placed = 0; placed < zombies;) {
        ploy_vec2 middle = spot_in_zone(survey);
        float rises = rules->rising_time * (float)placed / (float)zombies;
        for (uint32_t i = 0; i < horde_size && placed < zombies; i++, placed++) {
            ploy_vec2 spot = spot_in_horde(survey, middle, least);
            float heading = PLOY_PI * (2 * ploy_random_unit(night->world) - 1);
            if (!spawn_zombie(night, spot, heading, rises).bits) return false;
        }
    }
    return true;
}

// ---- All together

static float find_longest_walk(const Ways *ways) {
    uint32_t longest = 0;
    for (int32_t i = 0; i < ways->width * ways->height; i++) {
        ploy_tile tile = {i % ways->width, i / ways->width};
        uint32_t cost = ploy_flow_cost(ways->flow, ploy_tile_centre(tile));
        if (cost != PLOY_FLOW_UNREACHABLE && cost > longest) longest = cost;
    }
    return (float)longest / PLOY_FLOW_STRAIGHT;
}

// Chooses the sites, works out the ways to them, and fits the towns to the land.
static ploy_status survey_land(Survey *survey, uint32_t zombies, ploy_error *error) {
    Night *night = survey->night;
    const Rules *rules = &night->rules;
    float radius = rules->town_radius + rules->town_growth * ploy_sqrt((float)zombies / (float)survey->towns);
    if (radius < LEAST_RADIUS) radius = LEAST_RADIUS;
    ploy_status status = choose_sites(night->grid, radius, survey->halls, survey->towns, error);
    if (status == PLOY_OK)
        status =
            ways_build(&night->ways, night->grid, survey->halls, survey->towns, &night->allocator, error);
    if (status != PLOY_OK) return status;

    survey->longest_walk = find_longest_walk(&night->ways);
    float room = MOST_OF_THE_LAND * survey->longest_walk;
    if (room < LEAST_RADIUS)
        return night_error(error, PLOY_ERROR_ARGUMENT,
                           "the map is too cramped: the hordes must start %.0f tiles from the town's hall, "
                           "and no ground is further than %.1f",
                           (double)(LEAST_RADIUS / MOST_OF_THE_LAND), (double)survey->longest_walk);
    survey->radius = radius < room ? radius : room;
    return PLOY_OK;
}

// Before anything is built.
static void note_setting(Night *night, const Survey *survey) {
    Setting *setting = &night->setting;
    setting->land_hash = ploy_grid_hash(night->grid);
    setting->town_radius = survey->radius;
    setting->towns = survey->towns;
    for (uint32_t i = 0; i < survey->towns; i++) setting->halls[i] = survey->halls[i];
}

static void note_dusk(Night *night) {
    for (int kind = 0; kind < KIND_COUNT; kind++) night->state.at_dusk[kind] = night_count(night, (Kind)kind);
    night->state.hall_health_at_dusk = night_hall_health(night);
}

ploy_status night_populate(Night *night, uint32_t zombies, uint32_t towns, ploy_error *error) {
    if (zombies > NIGHT_MAX_ZOMBIES)
        return night_error(error, PLOY_ERROR_LIMIT, "a night has at most %d zombies", NIGHT_MAX_ZOMBIES);
    if (towns < 1 || towns > NIGHT_MAX_TOWNS)
        return night_error(error, PLOY_ERROR_ARGUMENT, "a night has from 1 to %d towns", NIGHT_MAX_TOWNS);
    if (night->ways.flow) return night_error(error, PLOY_ERROR_REFUSED, "this night has a town already");

    Survey survey = {.night = night, .towns = towns};
    ploy_status status = survey_land(&survey, zombies, error);
    if (status != PLOY_OK) return status;
    note_setting(night, &survey);

    size_t zone_bytes = ploy_grid_region_size(night->grid, survey.halls[0]) * sizeof *survey.zone;
    survey.zone = night_alloc(&night->allocator, zone_bytes, error);
    bool done = survey.zone && raise_towns(&survey, zombies) && raise_hordes(&survey, zombies);
    night_give_back(&night->allocator, survey.zone, zone_bytes);
    if (!done) return night_world_error(night->world, error);
    note_dusk(night);
    return PLOY_OK;
}
