#include "sim/agents.h"

#include "sim/leaves.h"

ploy_agent spawn_figure(Night *night, Kind kind, ploy_vec2 position, float heading, const ploy_plan *doing) {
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

static float read_float(const Night *night, ploy_agent agent, const char *field) {
    ploy_value value;
    bool is_read = ploy_field_get(night->world, agent, field, &value) == PLOY_OK;
    return is_read && value.kind == PLOY_KIND_FLOAT ? value.as.f32 : 0;
}

ploy_agent build_wall(Night *night, ploy_tile tile, float strength) {
    ploy_agent wall = build(night, KIND_WALL, tile);
    if (strength == 1 || !ploy_alive(night->world, wall)) return wall;
    float health = strength * read_float(night, wall, "health");
    ploy_field_set(night->world, wall, "health", PLOY_FLOAT(health));
    ploy_field_set(night->world, wall, "full_health", PLOY_FLOAT(health));
    return wall;
}

ploy_agent build_hall(Night *night, ploy_tile tile, float town_radius) {
    const ploy_plan *scatter = PLOY_SCRIPT(night->world, "Scatter", PLOY_FLOAT(town_radius));
    return scatter ? build_doing(night, KIND_HALL, tile, scatter) : PLOY_NONE;
}

void clear_ruin(ploy_frame *frame, void *user, const void *payload) {
    Night *night = user;
    ploy_agent ruin = ((const ploy_destroyed *)payload)->agent;
    if (!ploy_agent_is(frame, ruin, &Figure_type)) return;
    if (!night->state.calendar.is_day && ploy_agent_is(frame, ruin, night->types[KIND_ZOMBIE]))
        night->state.slain++;

    ploy_tile tile = ploy_tile_at(position_of(frame, ruin));
    if (ploy_grid_value(night->grid, tile) != ruin.bits) return;
    ploy_grid_set_kind(night->grid, tile, PLOY_TILE_OPEN, NULL);
    ploy_grid_set_value(night->grid, tile, 0, NULL);
    if (night->state.outcome == NIGHT_UNDECIDED && ploy_agent_is(frame, ruin, night->types[KIND_HALL]))
        night->state.outcome = NIGHT_FELL;
}

// ---- Looking

float health_share(const Night *night, ploy_agent agent) {
    float health = read_float(night, agent, "health"), full = read_float(night, agent, "full_health");
    return health < full && health > 0 ? health / full : 1;
}

bool is_damaged(const Night *night, ploy_agent agent) {
    bool is_building = is_kind(night, agent, KIND_WALL) || is_kind(night, agent, KIND_HOUSE) ||
                       is_kind(night, agent, KIND_HALL);
    return is_building && health_share(night, agent) < 1;
}

Roll roll_of(const Night *night, Kind kind) {
    return (Roll){.world = night->world, .type = night->types[kind]};
}

bool roll_next(Roll *roll) {
    for (;;) {
        while (roll->row < roll->span.count) {
            size_t row = roll->row++;
            roll->agent = roll->span.agents[row];
            if (!roll->agent.bits) continue;
            const ploy_body *body = (const void *)((const char *)roll->span.fields + row * roll->span.stride);
            roll->position = body->position;
            return true;
        }
        roll->row = 0;
        if (!ploy_span_next(roll->world, roll->type, &roll->span)) return false;
    }
}

uint32_t list_by_age(const Night *night, Kind kind, ploy_agent *agents, uint32_t room) {
    uint32_t count = 0;
    for (Roll roll = roll_of(night, kind); roll_next(&roll);) {
        uint32_t at = count;
        count += count < room;
        for (; at > 0 && agents[at - 1].bits > roll.agent.bits; at--) {
            if (at < room) agents[at] = agents[at - 1];
        }
        if (at < room) agents[at] = roll.agent;
    }
    return count;
}
