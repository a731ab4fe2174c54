// Building towns and manning them, for a game or a siege.
//
// Every place is given by its walk to the hall. In the open that makes a town an octagon; among rocks it
// takes whatever shape the ground allows, and the rock serves as part of its wall.
#ifndef NIGHTWATCH_TOWN_H
#define NIGHTWATCH_TOWN_H

#include "sim/night.h"

typedef struct Survey {
    Night *night;
    float radius;       // the walk from a hall to its wall
    float longest_walk; // on the whole map
    ploy_tile *zone;    // the tiles that mark_zone found, with room for all of the mainland
    uint32_t zone_size, zone_room;
} Survey;

// Chooses the sites, works out the ways to them, fits the radius to the land, and notes the night's setting.
// End a survey even if this has failed.
ploy_status survey_begin(Survey *survey, Night *night, float radius, uint32_t towns, ploy_error *error);
void survey_end(Survey *survey);

// Lists the open tiles whose walk is from `least` to `most`, and picks a spot in one of them.
void mark_zone(Survey *survey, float least, float most);
ploy_vec2 spot_in_zone(const Survey *survey);

// The least walk from the hall to a zombie that has not risen.
float horde_walk(const Night *night, float longest_walk);

// Somewhere within `radius` of `middle` whose walk is from `least` to `most`; failing that, the middle.
ploy_vec2 spot_round(Night *night, ploy_vec2 middle, float radius, float least, float most);

// These return false if they fail, and the world has the cause.
bool build_towns(Survey *survey, float wall_strength);
// Posts people between two shares of the way from the hall to the wall.
bool post(Survey *survey, Kind kind, uint32_t count, float least, float most);

// Notes how many there are of each kind, for the report.
void note_dusk(Night *night);

// Whether a town's first wall stands, or stood, on this tile.
bool suits_wall(const Night *night, ploy_tile tile);

static inline bool is_open(const Night *night, ploy_tile tile) {
    return !(ploy_grid_kind(night->grid, tile) & PLOY_TILE_SOLID);
}

static inline float walk_from(const Night *night, ploy_tile tile) {
    return walk_to_town(&night->ways, ploy_tile_centre(tile));
}

// The tiles within `reach` of a middle along both axes, for `for (int32_t i = 0; i < square_size(reach);
// i++)`.
static inline int32_t square_size(int32_t reach) {
    return (2 * reach + 1) * (2 * reach + 1);
}

static inline ploy_tile square_tile(ploy_tile middle, int32_t reach, int32_t i) {
    return (ploy_tile){middle.x - reach + i % (2 * reach + 1), middle.y - reach + i / (2 * reach + 1)};
}

// The reach of a square that has all of the map within a distance of its middle.
static inline int32_t square_reach(const Night *night, float distance) {
    int32_t side = night->ways.width > night->ways.height ? night->ways.width : night->ways.height;
    return distance < (float)side ? (int32_t)distance + 1 : side;
}

#endif
