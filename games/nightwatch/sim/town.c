#include "sim/town.h"

#include "sim/agents.h"
#include "sim/host.h"
#include "sim/site.h"

enum { LEAST_RADIUS = 4, HOUSE_SPACING = 3 };

// The share of the longest walk on the map that a town may take up. The hordes need the rest.
#define MOST_OF_THE_LAND 0.45f

// ---- The land

static float find_longest_walk(const Ways *ways) {
    uint32_t longest = 0;
    for (int32_t i = 0; i < ways->width * ways->height; i++) {
        ploy_tile tile = {i % ways->width, i / ways->width};
        uint32_t cost = ploy_flow_cost(ways->flow, ploy_tile_centre(tile));
        if (cost != PLOY_FLOW_UNREACHABLE && cost > longest) longest = cost;
    }
    return (float)longest / PLOY_FLOW_STRAIGHT;
}

ploy_status survey_begin(Survey *survey, Night *night, float radius, uint32_t towns, ploy_error *error) {
    *survey = (Survey){.night = night};
    if (night->ways.flow) return night_error(error, PLOY_ERROR_REFUSED, "this night has a town already");
    if (radius < LEAST_RADIUS) radius = LEAST_RADIUS;
    Setting *setting = &night->setting;
    ploy_status status = choose_sites(night->grid, radius, setting->halls, towns, error);
    if (status == PLOY_OK)
        status = ways_build(&night->ways, night->grid, setting->halls, towns, &night->allocator, error);
    if (status != PLOY_OK) return status;

    survey->longest_walk = find_longest_walk(&night->ways);
    float room = MOST_OF_THE_LAND * survey->longest_walk;
    if (room < LEAST_RADIUS)
        return night_error(error, PLOY_ERROR_ARGUMENT,
                           "the map is too cramped: the hordes must start %.0f tiles from the town's hall, "
                           "and no ground is further than %.1f",
                           (double)(LEAST_RADIUS / MOST_OF_THE_LAND), (double)survey->longest_walk);
    setting->town_radius = survey->radius = radius < room ? radius : room;
    setting->land_hash = ploy_grid_hash(night->grid);
    setting->towns = towns;

    survey->zone_room = ploy_grid_region_size(night->grid, setting->halls[0]);
    survey->zone = night_alloc(&night->allocator, survey->zone_room * sizeof *survey->zone, error);
    return survey->zone ? PLOY_OK : PLOY_ERROR_MEMORY;
}

void survey_end(Survey *survey) {
    night_give_back(&survey->night->allocator, survey->zone, survey->zone_room * sizeof *survey->zone);
}

void mark_zone(Survey *survey, float least, float most) {
    const Night *night = survey->night;
    survey->zone_size = 0;
    for (int32_t i = 0; i < night->ways.width * night->ways.height; i++) {
        ploy_tile tile = {i % night->ways.width, i / night->ways.width};
        float walk = walk_from(night, tile);
        if (walk >= least && walk <= most && is_open(night, tile)) survey->zone[survey->zone_size++] = tile;
    }
}

// From -1 to 1.
static ploy_vec2 random_offset(ploy_world *world) {
    float x = 2 * ploy_random_unit(world) - 1;
    return ploy_vec2_make(x, 2 * ploy_random_unit(world) - 1);
}

ploy_vec2 spot_in_zone(const Survey *survey) {
    ploy_world *world = survey->night->world;
    ploy_vec2 centre = ploy_tile_centre(survey->zone[ploy_random_below(world, survey->zone_size)]);
    return ploy_vec2_add(centre, ploy_vec2_scale(random_offset(world), 0.4f));
}

float horde_walk(const Night *night, float longest_walk) {
    float radius = night->setting.town_radius;
    float least = radius + night->rules.horde_distance, halfway = (radius + longest_walk) / 2;
    return least < halfway ? least : halfway;
}

ploy_vec2 spot_round(Night *night, ploy_vec2 middle, float radius, float least, float most) {
    for (int tries = 0; tries < 16; tries++) {
        ploy_vec2 offset = random_offset(night->world);
        ploy_vec2 spot = ploy_vec2_add(middle, ploy_vec2_scale(offset, radius));
        float walk = walk_to_town(&night->ways, spot);
        if (ploy_vec2_dot(offset, offset) <= 1 && walk >= least && walk <= most &&
            is_open(night, ploy_tile_at(spot)))
            return spot;
    }
    return middle;
}

// ---- The town

static ploy_tile offset_from_hall(const Night *night, ploy_tile tile) {
    ploy_tile hall = nearest_hall(night->setting.halls, night->setting.towns, tile);
    return (ploy_tile){tile.x - hall.x, tile.y - hall.y};
}

// The wall is the first tiles that are not inside, but for a gate on each of the four streets.
bool suits_wall(const Night *night, ploy_tile tile) {
    float radius = night->setting.town_radius, walk = walk_from(night, tile);
    if (walk < radius || walk > radius + 2) return false;
    ploy_tile from_hall = offset_from_hall(night, tile);
    if (from_hall.x == 0 || from_hall.y == 0) return false;
    const ploy_tile sides[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int i = 0; i < 4; i++) {
        if (walk_from(night, (ploy_tile){tile.x + sides[i].x, tile.y + sides[i].y}) < radius) return true;
    }
    return false;
}

// Houses stand in rows beside the streets, and only where one can walk all round them.
static bool suits_house(const Night *night, ploy_tile tile) {
    ploy_tile from_hall = offset_from_hall(night, tile);
    if (walk_from(night, tile) > night->setting.town_radius - 2 || from_hall.x == 0 || from_hall.y == 0)
        return false;
    if (from_hall.x % HOUSE_SPACING || from_hall.y % HOUSE_SPACING) return false;
    for (int32_t i = 0; i < square_size(1); i++) {
        if (!is_open(night, square_tile(tile, 1, i))) return false;
    }
    return true;
}

bool build_towns(Survey *survey, float wall_strength) {
    Night *night = survey->night;
    for (uint32_t i = 0; i < night->setting.towns; i++) {
        if (!build_hall(night, night->setting.halls[i], survey->radius).bits) return false;
    }
    mark_zone(survey, 0, survey->radius + 2);
    for (uint32_t i = 0; i < survey->zone_size; i++) {
        ploy_tile tile = survey->zone[i];
        if (suits_wall(night, tile) && !build_wall(night, tile, wall_strength).bits) return false;
        if (suits_house(night, tile) && !build(night, KIND_HOUSE, tile).bits) return false;
    }
    return true;
}

// The zone must be two tiles deep in the least town, so that it has open ones.
bool post(Survey *survey, Kind kind, uint32_t count, float least, float most) {
    float wall = survey->radius - 0.01f;
    mark_zone(survey, least * wall, most * wall);
    for (uint32_t i = 0; i < count; i++) {
        if (!spawn_townsman(survey->night, kind, spot_in_zone(survey)).bits) return false;
    }
    return true;
}

void note_dusk(Night *night) {
    for (int kind = 0; kind < KIND_COUNT; kind++) night->state.at_dusk[kind] = night_count(night, (Kind)kind);
    night->state.hall_health_at_dusk = night_hall_health(night);
}
