// The built-in player. By day it closes the gaps in the wall, mends what is badly damaged, and shares its
// soldiers out among the sides that the graveyards lie on. The rest of the gold goes on recruits. At night it
// calls the footmen back if the hall is attacked, and buys nothing unless that night is the last.
#include "sim/agents.h"
#include "sim/game.h"
#include "sim/town.h"

enum {
    TICKS_PER_MOVE = 10, // about as fast as a person clicks
    ARCHERS_PER_FOOTMAN = 2,
    MOST_IN_A_SQUAD = 256,
    MUSTER_SECONDS = 10, // before dusk
    ALARM_SECONDS = 5,   // between two looks at the hall
};

#define WORTH_MENDING 0.7f // of its health
#define ALARM_RADIUS 3.0f

// Where a kind of soldier meets the horde of a graveyard: on its way to the hall, some steps inside the wall.
static ploy_vec2 front_for(const Night *night, Kind kind, uint32_t graveyard) {
    ploy_vec2 places[GAME_MAX_GRAVEYARDS];
    uint32_t count = game_graveyards(night, places, GAME_MAX_GRAVEYARDS);
    ploy_vec2 place = places[graveyard % count];
    float walk = night->setting.town_radius * (kind == KIND_FOOTMAN ? 0.8f : 0.55f);
    const Ways *ways = &night->ways;
    for (float left;
         (left = walk_to_town(ways, place)) > 0 && (left > walk || !is_open(night, ploy_tile_at(place)));) {
        // As a zombie does, it follows the flow where it cannot go straight on.
        ploy_vec2 ahead = ploy_vec2_add(place, ploy_vec2_from_angle(way_to_town(ways, place)));
        ploy_tile next;
        if (!ploy_flow_next(ways->flow, place, &next)) break;
        place = walk_to_town(ways, ahead) < left ? ahead : ploy_tile_centre(next);
    }
    return place;
}

// Orders every `stride`th soldier of a kind, from the `first`, to a place.
static void send_squad(Night *night, Kind kind, uint32_t first, uint32_t stride, ploy_vec2 place) {
    ploy_agent squad[MOST_IN_A_SQUAD];
    uint32_t count = list_by_age(night, kind, squad, MOST_IN_A_SQUAD), size = 0;
    for (uint32_t i = first; i < count; i += stride) squad[size++] = squad[i];
    game_order(night, squad, size, place, PLOY_NONE, false);
}

static void muster(Night *night) {
    uint32_t fronts = game_graveyards(night, (ploy_vec2[GAME_MAX_GRAVEYARDS]){0}, GAME_MAX_GRAVEYARDS);
    for (uint32_t i = 0; i < fronts; i++) {
        send_squad(night, KIND_FOOTMAN, i, fronts, front_for(night, KIND_FOOTMAN, i));
        send_squad(night, KIND_ARCHER, i, fronts, front_for(night, KIND_ARCHER, i));
    }
}

static void guard_hall(Night *night) {
    ploy_vec2 hall = ploy_tile_centre(night->setting.halls[0]);
    for (Roll roll = roll_of(night, KIND_ZOMBIE); roll_next(&roll);) {
        if (ploy_vec2_distance(roll.position, hall) > ALARM_RADIUS) continue;
        send_squad(night, KIND_FOOTMAN, 0, 1, hall);
        return;
    }
}

// Makes one purchase for the buildings, if they need any.
static bool keep_up_town(Night *night) {
    int32_t reach = square_reach(night, night->setting.town_radius + 2);
    for (int32_t i = 0; i < square_size(reach); i++) {
        ploy_tile tile = square_tile(night->setting.halls[0], reach, i);
        ploy_agent building = {ploy_grid_value(night->grid, tile)};
        bool is_needed =
            building.bits ? health_share(night, building) < WORTH_MENDING : suits_wall(night, tile);
        if (is_needed && game_buy(night, building.bits ? WARE_REPAIR : WARE_WALL, ploy_tile_centre(tile)))
            return true;
    }
    return false;
}

static void recruit(Night *night) {
    uint32_t footmen = night_count(night, KIND_FOOTMAN), archers = night_count(night, KIND_ARCHER);
    if (archers < ARCHERS_PER_FOOTMAN * footmen) {
        game_buy(night, WARE_ARCHER, front_for(night, KIND_ARCHER, archers));
    } else {
        game_buy(night, WARE_FOOTMAN, front_for(night, KIND_FOOTMAN, footmen));
    }
}

void player_take_turn(Night *night) {
    Standing standing = game_standing(night);
    if (!standing.is_game || night->state.outcome != NIGHT_UNDECIDED) return;
    int64_t now = ploy_now(night->world);
    if (standing.is_day && standing.seconds_left == MUSTER_SECONDS) muster(night);
    if (!standing.is_day && now % (ALARM_SECONDS * (int64_t)NIGHT_TICKS_PER_SECOND) == 0) guard_hall(night);
    if (now % TICKS_PER_MOVE != 0) return;
    if (standing.is_day ? !keep_up_town(night) : standing.night == standing.nights) recruit(night);
}
