// Walls, houses and the hall: agents that each close a tile for as long as they stand.
#include "sim/agents.h"

PLOY_BARE_TYPE(Building, .base = &Mortal_type);
PLOY_BARE_TYPE(Wall, .base = &Building_type);
PLOY_BARE_TYPE(House, .base = &Building_type);
PLOY_TYPE(Hall, .base = &Building_type, .idle = PLOY_JUST(Scatter),
          PLOY_MEMBERS(PLOY_FIELD(Hall, town_radius), PLOY_FIELD(Hall, bonus_rate)));

// A building has no party, so zombies do not sense it. They only bump into it.
static Mortal masonry(ploy_tile tile, float health) {
    return (Mortal){.body.position = ploy_tile_centre(tile), .health = health};
}

static ploy_agent build(Night *night, ploy_tile tile, const ploy_type *type, const void *fields) {
    ploy_agent building = ploy_spawn(night->world, type, PLOY_DEF(ploy_spawn_def, .fields = fields));
    if (!building.bits) return PLOY_NONE;
    if (ploy_grid_set_value(night->grid, tile, building.bits, NULL) != PLOY_OK) {
        ploy_destroy(night->world, building);
        return PLOY_NONE;
    }
    ploy_grid_set_kind(night->grid, tile, PLOY_TILE_WALL, NULL);
    return building;
}

ploy_agent build_wall(Night *night, ploy_tile tile) {
    Mortal wall = masonry(tile, night->rules.wall_health);
    return build(night, tile, &Wall_type, &wall);
}

ploy_agent build_house(Night *night, ploy_tile tile) {
    Mortal house = masonry(tile, night->rules.house_health);
    return build(night, tile, &House_type, &house);
}

ploy_agent build_hall(Night *night, ploy_tile tile, float town_radius, float bonus_rate) {
    Hall hall = {masonry(tile, night->rules.hall_health), town_radius, bonus_rate};
    return build(night, tile, &Hall_type, &hall);
}

void clear_ruin(ploy_frame *frame, void *user, const void *payload) {
    Night *night = user;
    ploy_agent ruin = ((const ploy_destroyed *)payload)->agent;
    if (!ploy_agent_is(frame, ruin, &Building_type)) return;

    ploy_tile tile = ploy_tile_at(position_of(frame, ruin));
    if (ploy_grid_value(night->grid, tile) != ruin.bits) return;
    ploy_grid_set_kind(night->grid, tile, PLOY_TILE_OPEN, NULL);
    ploy_grid_set_value(night->grid, tile, 0, NULL);
    if (night->state.outcome == NIGHT_UNDECIDED && ploy_agent_is(frame, ruin, &Hall_type))
        night->state.outcome = NIGHT_FELL;
}
