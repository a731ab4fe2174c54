#include "sim/agents.h"

#include "sim/leaves.h"

// The game chooses only the place. The party, the speed and all else are the script's defaults.
static ploy_agent spawn_figure(Night *night, Kind kind, ploy_vec2 position, float heading,
                               const ploy_plan *doing) {
    const ploy_type *type = night->types[kind];
    Figure figure = type->defaults ? *(const Figure *)type->defaults : (Figure){0};
    figure.body.position = position;
    figure.heading = heading;
    return ploy_spawn(night->world, type,
                      PLOY_DEF(ploy_spawn_def, .fields = &figure, .fields_of = &Figure_type, .doing = doing));
}

ploy_agent spawn_townsman(Night *night, Kind kind, ploy_vec2 position) {
    return spawn_figure(night, kind, position, 0, NULL);
}

ploy_agent spawn_zombie(Night *night, ploy_vec2 position, float heading, float seconds_until_it_rises) {
    const ploy_plan *slumber = PLOY_SCRIPT(night->world, "Slumber", PLOY_FLOAT(seconds_until_it_rises));
    return slumber ? spawn_figure(night, KIND_ZOMBIE, position, heading, slumber) : PLOY_NONE;
}

static ploy_agent build_doing(Night *night, Kind kind, ploy_tile tile, const ploy_plan *doing) {
    ploy_agent building = spawn_figure(night, kind, ploy_tile_centre(tile), 0, doing);
    if (!ploy_alive(night->world, building)) return building;
    if (ploy_grid_set_value(night->grid, tile, building.bits, NULL) != PLOY_OK) {
        ploy_destroy(night->world, building);
        return PLOY_NONE;
    }
    ploy_grid_set_kind(night->grid, tile, PLOY_TILE_WALL, NULL);
    return building;
}

ploy_agent build(Night *night, Kind kind, ploy_tile tile) {
    return build_doing(night, kind, tile, NULL);
}

ploy_agent build_hall(Night *night, ploy_tile tile, float town_radius) {
    const ploy_plan *scatter = PLOY_SCRIPT(night->world, "Scatter", PLOY_FLOAT(town_radius));
    return scatter ? build_doing(night, KIND_HALL, tile, scatter) : PLOY_NONE;
}

void clear_ruin(ploy_frame *frame, void *user, const void *payload) {
    Night *night = user;
    ploy_agent ruin = ((const ploy_destroyed *)payload)->agent;
    if (!ploy_agent_is(frame, ruin, &Figure_type)) return;

    ploy_tile tile = ploy_tile_at(position_of(frame, ruin));
    if (ploy_grid_value(night->grid, tile) != ruin.bits) return;
    ploy_grid_set_kind(night->grid, tile, PLOY_TILE_OPEN, NULL);
    ploy_grid_set_value(night->grid, tile, 0, NULL);
    if (night->state.outcome == NIGHT_UNDECIDED && ploy_agent_is(frame, ruin, night->types[KIND_HALL]))
        night->state.outcome = NIGHT_FELL;
}
