// What gold buys, and where.
#include "sim/agents.h"
#include "sim/game.h"
#include "sim/orders.h"
#include "sim/town.h"

// ---- Recruits

// The tile beside the hall from which one walks to a place. False if there is none.
static bool find_door(const Night *night, ploy_vec2 place, ploy_vec2 *door) {
    bool is_found = false;
    for (int32_t i = 0; i < square_size(1); i++) {
        ploy_tile tile = square_tile(night->setting.halls[0], 1, i);
        ploy_vec2 centre = ploy_tile_centre(tile);
        if (!ploy_grid_connected(night->grid, tile, ploy_tile_at(place))) continue;
        if (!is_found || ploy_vec2_distance(centre, place) < ploy_vec2_distance(*door, place)) *door = centre;
        is_found = true;
    }
    return is_found;
}

static const char *object_to_recruit(const Night *night, ploy_vec2 place) {
    if (!is_open(night, ploy_tile_at(place))) return "Nobody can stand there";
    return find_door(night, place, &(ploy_vec2){0}) ? NULL : "No way leads there from the hall";
}

// His post is set at once, so that the next recruit keeps off it even if no tick comes between.
static bool recruit(Night *night, Kind kind, ploy_vec2 place) {
    ploy_vec2 door = place, post = find_free_post(night, place);
    find_door(night, place, &door);
    const ploy_plan *march = PLOY_SCRIPT(night->world, "March", PLOY_VEC2(post));
    ploy_agent recruit = march ? spawn_figure(night, kind, door, 0, march) : PLOY_NONE;
    if (recruit.bits) ploy_field_set(night->world, recruit, "post", PLOY_VEC2(post));
    return recruit.bits != 0;
}

// ---- Walls

static ploy_agent find_on_tile(const Night *night, Kind kind, ploy_tile tile) {
    for (Roll roll = roll_of(night, kind); roll_next(&roll);) {
        ploy_tile at = ploy_tile_at(roll.position);
        if (at.x == tile.x && at.y == tile.y) return roll.agent;
    }
    return PLOY_NONE;
}

static const char *object_to_wall(const Night *night, ploy_tile tile) {
    if (!is_open(night, tile)) return "The ground is not free";
    float walk = walk_from(night, tile);
    if (walk > night->setting.town_radius + night->rules.building_reach) return "Too far from the town";
    if (walk < 2) return "Too near the hall";
    const Kind walkers[] = {KIND_FOOTMAN, KIND_ARCHER, KIND_PEON, KIND_ZOMBIE};
    for (size_t i = 0; i < sizeof walkers / sizeof walkers[0]; i++) {
        if (find_on_tile(night, walkers[i], tile).bits) return "Someone is in the way";
    }
    return NULL;
}

static bool add_wall(Night *night, ploy_tile tile) {
    if (!build_wall(night, tile, night->rules.wall_strength).bits) return false;
    for (ploy_agent buried; (buried = find_on_tile(night, KIND_BONUS, tile)).bits;) {
        if (ploy_destroy(night->world, buried) != PLOY_OK) break;
    }
    return true;
}

// ---- Repairs

// Steps `*i`, from 0, to the next damaged building that a repair at this place reaches. None after the last.
static ploy_agent next_to_repair(const Night *night, ploy_vec2 place, int32_t *i) {
    ploy_tile middle = ploy_tile_at(place);
    int32_t reach = square_reach(night, night->rules.repair_radius);
    while (*i < square_size(reach)) {
        ploy_tile tile = square_tile(middle, reach, (*i)++);
        ploy_agent building = {ploy_grid_value(night->grid, tile)};
        float distance = ploy_vec2_distance(ploy_tile_centre(tile), ploy_tile_centre(middle));
        if (distance <= night->rules.repair_radius && is_damaged(night, building)) return building;
    }
    return PLOY_NONE;
}

static bool repair(Night *night, ploy_vec2 place) {
    int32_t i = 0;
    for (ploy_agent building; (building = next_to_repair(night, place, &i)).bits;) {
        if (PLOY_SCRIPT_RAISE(night->world, building, "Repair", PLOY_FLOAT(night->rules.repair_health)) !=
            PLOY_OK)
            return false;
    }
    return true;
}

// ---- All together

uint32_t game_price(const Night *night, Ware ware) {
    const Rules *rules = &night->rules;
    const float prices[WARE_COUNT] = {[WARE_FOOTMAN] = rules->footman_price,
                                      [WARE_ARCHER] = rules->archer_price,
                                      [WARE_WALL] = rules->wall_price,
                                      [WARE_REPAIR] = rules->repair_price};
    return whole(prices[ware]);
}

const char *game_ware_objection(const Night *night, Ware ware) {
    const NightState *state = &night->state;
    if (!state->calendar.night) return "Nothing is for sale here";
    if (state->outcome != NIGHT_UNDECIDED) return "The game is over";
    if (!state->calendar.is_day && (ware == WARE_WALL || ware == WARE_REPAIR))
        return "Masons work only by day";
    return state->gold < game_price(night, ware) ? "Not enough gold" : NULL;
}

const char *game_objection(const Night *night, Ware ware, ploy_vec2 place) {
    const char *objection = game_ware_objection(night, ware);
    if (objection) return objection;
    if (ware == WARE_WALL) return object_to_wall(night, ploy_tile_at(place));
    if (ware != WARE_REPAIR) return object_to_recruit(night, place);
    return next_to_repair(night, place, &(int32_t){0}).bits ? NULL : "Nothing there is damaged";
}

bool game_buy(Night *night, Ware ware, ploy_vec2 place) {
    if (game_objection(night, ware, place)) return false;
    bool is_delivered = ware == WARE_WALL ? add_wall(night, ploy_tile_at(place))
                        : ware == WARE_REPAIR
                            ? repair(night, place)
                            : recruit(night, ware == WARE_ARCHER ? KIND_ARCHER : KIND_FOOTMAN, place);
    if (is_delivered) night->state.gold -= game_price(night, ware);
    return is_delivered;
}
