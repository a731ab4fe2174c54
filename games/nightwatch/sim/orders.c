// The player's orders. This only chooses the strategy for each unit; minds/ has what it does.
#include "sim/orders.h"

#include "sim/agents.h"
#include "sim/game.h"

#define SPACING 0.75f // between two people in a group
#define GOLDEN_ANGLE 2.39996323f

// Spots round a place, as the seeds of a sunflower lie, but for those that are not in a clear line from it.
typedef struct Formation {
    ploy_vec2 place;
    uint32_t next, end;
} Formation;

static Formation formation_for(ploy_vec2 place, uint32_t people) {
    return (Formation){.place = place, .end = 64 + 8 * people};
}

// False once there are no more, and the spot is then the place itself.
static bool next_spot(const Night *night, Formation *formation, ploy_vec2 *spot) {
    while (formation->next < formation->end) {
        float seed = (float)formation->next++, radius = 0.6f * SPACING * ploy_sqrt(seed);
        *spot = ploy_vec2_add(formation->place,
                              ploy_vec2_scale(ploy_vec2_from_angle(seed * GOLDEN_ANGLE), radius));
        if (ploy_grid_can_walk(night->grid, formation->place, *spot)) return true;
    }
    *spot = formation->place;
    return false;
}

static bool is_posted_at(const Night *night, Kind kind, ploy_vec2 spot) {
    for (Roll roll = roll_of(night, kind); roll_next(&roll);) {
        ploy_value post;
        if (ploy_field_get(night->world, roll.agent, "post", &post) == PLOY_OK &&
            post.kind == PLOY_KIND_VEC2 && ploy_vec2_distance(post.as.vec2, spot) < 0.6f * SPACING)
            return true;
    }
    return false;
}

ploy_vec2 find_free_post(const Night *night, ploy_vec2 place) {
    Formation formation = formation_for(place, 0);
    ploy_vec2 spot;
    while (next_spot(night, &formation, &spot)) {
        if (!is_posted_at(night, KIND_FOOTMAN, spot) && !is_posted_at(night, KIND_ARCHER, spot)) break;
    }
    return spot;
}

// The strategy with which a unit deals with a target, or NULL.
static const char *errand_for(const Night *night, ploy_agent unit, ploy_agent target) {
    if (is_kind(night, target, KIND_ZOMBIE))
        return is_kind(night, unit, KIND_FOOTMAN)  ? "Charge"
               : is_kind(night, unit, KIND_ARCHER) ? "Snipe"
                                                   : NULL;
    if (!is_kind(night, unit, KIND_PEON)) return NULL;
    return is_kind(night, target, KIND_BONUS) ? "Collect" : is_damaged(night, target) ? "Mend" : NULL;
}

// The place itself if the unit can walk there, and otherwise the nearest tile that it can.
static ploy_vec2 within_reach(const Night *night, ploy_agent unit, ploy_vec2 place) {
    ploy_tile from = ploy_tile_at(position_of(night->world, unit)), found;
    if (ploy_grid_connected(night->grid, from, ploy_tile_at(place))) return place;
    ploy_tile target = {ploy_float_to_int(place.x), ploy_float_to_int(place.y)};
    return ploy_tile_centre(ploy_grid_nearest_connected(night->grid, target, from, &found) ? found : from);
}

static bool give(Night *night, ploy_agent unit, const ploy_plan *plan, bool is_queued) {
    return plan && PLOY_ORDER(night->world, unit, plan, .queued = is_queued) == PLOY_OK;
}

bool game_obeys(const Night *night, ploy_agent agent) {
    return is_kind(night, agent, KIND_FOOTMAN) || is_kind(night, agent, KIND_ARCHER) ||
           is_kind(night, agent, KIND_PEON);
}

uint32_t game_order(Night *night, const ploy_agent *units, uint32_t count, ploy_vec2 place, ploy_agent target,
                    bool is_queued) {
    ploy_world *world = night->world;
    Formation formation = {0};
    uint32_t ordered = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!game_obeys(night, units[i])) continue;
        const char *errand = errand_for(night, units[i], target);
        if (errand) {
            ordered += give(night, units[i], PLOY_SCRIPT(world, errand, PLOY_AGENT(target)), is_queued);
            continue;
        }
        if (!formation.end) formation = formation_for(within_reach(night, units[i], place), count);
        ploy_vec2 spot;
        next_spot(night, &formation, &spot);
        ordered += give(night, units[i], PLOY_SCRIPT(world, "March", PLOY_VEC2(spot)), is_queued);
    }
    return ordered;
}

void game_stop(Night *night, const ploy_agent *units, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (game_obeys(night, units[i])) give(night, units[i], PLOY_SCRIPT(night->world, "Halt"), false);
    }
}
