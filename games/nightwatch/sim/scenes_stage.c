#include "sim/scenes_stage.h"

#include <string.h>

#include "sim/agents.h"

static ploy_tile tile_number(int32_t i) {
    return (ploy_tile){i % STAGE_WIDTH, i / STAGE_WIDTH};
}

static bool has_sign(const Night *night, ploy_tile tile, char sign) {
    return play_of(night)->land[tile.y][tile.x] == sign;
}

ploy_vec2 stage_mark(const Night *night, char sign) {
    int32_t i = 0;
    while (i + 1 < STAGE_TILES && !has_sign(night, tile_number(i), sign)) i++;
    return ploy_tile_centre(tile_number(i));
}

float stage_constant(const Night *night, const char *name, float otherwise) {
    ploy_value value;
    bool is_known = ploy_constant_get(night->world, name, &value) == PLOY_OK && value.kind == PLOY_KIND_FLOAT;
    return is_known ? value.as.f32 : otherwise;
}

static const ploy_member *find_field(const ploy_type *type, const char *name, ploy_kind kind) {
    for (const ploy_member *member = type->members; member && member->name; member++) {
        if (member->kind == kind && strcmp(member->name, name) == 0) return member;
    }
    return NULL;
}

void stage_set(Night *night, ploy_agent agent, const char *field, const ploy_value *value) {
    if (ploy_alive(night->world, agent) &&
        find_field(ploy_agent_type(night->world, agent), field, value->kind))
        ploy_field_set(night->world, agent, field, value);
}

static void set_health(Night *night, ploy_agent agent, float health) {
    stage_set(night, agent, "health", PLOY_FLOAT(health));
    stage_set(night, agent, "full_health", PLOY_FLOAT(health));
}

Troupe stage_troupe(const Night *night, Kind kind) {
    Troupe troupe;
    troupe.count = list_by_age(night, kind, troupe.agents, MOST_IN_TROUPE);
    return troupe;
}

void stage_hold(Night *night, ploy_agent agent) {
    if (ploy_alive(night->world, agent)) PLOY_ORDER(night->world, agent, PLOY_WAIT(PLOY_SECONDS(120)));
}

void stage_release(Night *night, ploy_agent agent) {
    if (ploy_alive(night->world, agent)) ploy_orders_cancel(night->world, agent);
}

bool stage_is_doing(const Night *night, ploy_agent agent, const char *strategy) {
    ploy_task_info task;
    return ploy_alive(night->world, agent) && ploy_task_count(night->world, agent) &&
           ploy_task_get(night->world, agent, 0, &task) == PLOY_OK && task.leaf &&
           strcmp(task.leaf->name, strategy) == 0;
}

// Ties go to the oldest.
ploy_agent stage_nearest(const Night *night, const char *type, ploy_vec2 place) {
    const ploy_type *wanted = ploy_type_find(night->world, type);
    ploy_agent nearest = PLOY_NONE;
    float least = 0;
    for (ploy_span span = {0}; wanted && ploy_span_next(night->world, wanted, &span);) {
        for (size_t row = 0; row < span.count; row++) {
            ploy_agent agent = span.agents[row];
            if (!ploy_agent_is(night->world, agent, &ploy_body_type)) continue;
            float distance = ploy_vec2_distance(position_of(night->world, agent), place);
            if (nearest.bits && !(distance < least || (distance == least && agent.bits < nearest.bits)))
                continue;
            nearest = agent;
            least = distance;
        }
    }
    return nearest;
}

ploy_agent stage_zombie(Night *night, ploy_vec2 place, float blows, const char *damage) {
    ploy_agent zombie = spawn_townsman(night, KIND_ZOMBIE, place);
    stage_set(night, zombie, "heading", PLOY_FLOAT(way_to_town(&night->ways, place)));
    set_health(night, zombie, blows * stage_constant(night, damage, 1));
    return zombie;
}

// ---- Between two takes

static void take_off(Night *night, Kind kind) {
    Troupe troupe = stage_troupe(night, kind);
    for (uint32_t i = 0; i < troupe.count; i++) {
        if (ploy_alive(night->world, troupe.agents[i])) ploy_destroy(night->world, troupe.agents[i]);
    }
}

static void heal(Night *night, Kind kind) {
    const ploy_type *type = night->types[kind];
    const ploy_member *health = find_field(type, "health", PLOY_KIND_FLOAT);
    if (!health || !type->defaults) return;
    float full;
    memcpy(&full, (const char *)type->defaults + health->offset, sizeof full);
    Troupe troupe = stage_troupe(night, kind);
    for (uint32_t i = 0; i < troupe.count; i++) set_health(night, troupe.agents[i], full);
}

static void rebuild(Night *night, Kind kind, char sign) {
    for (int32_t i = 0; i < STAGE_TILES; i++) {
        ploy_tile tile = tile_number(i);
        if (has_sign(night, tile, sign) && !ploy_grid_value(night->grid, tile)) build(night, kind, tile);
    }
    heal(night, kind);
}

// Those who have come through stay, so that one can go on watching the same mind.
static void recast(Night *night, Kind kind, char sign) {
    uint32_t parts = 0;
    for (int32_t i = 0; i < STAGE_TILES; i++) parts += has_sign(night, tile_number(i), sign);
    if (night_count(night, kind) == parts) {
        heal(night, kind);
        return;
    }
    take_off(night, kind);
    for (int32_t i = 0; i < STAGE_TILES; i++) {
        if (has_sign(night, tile_number(i), sign))
            spawn_townsman(night, kind, ploy_tile_centre(tile_number(i)));
    }
}

void stage_reset(Night *night) {
    take_off(night, KIND_ZOMBIE);
    take_off(night, KIND_BONUS);
    recast(night, KIND_FOOTMAN, 'F');
    recast(night, KIND_ARCHER, 'A');
    recast(night, KIND_PEON, 'P');
    rebuild(night, KIND_WALL, '#');
    rebuild(night, KIND_HOUSE, 'h');
}
