// The game: a town that must be held through several nights, and all that its player can ask and do.
//
// What the player does goes through the world and its keepers, so a recording has it. These functions are for
// use between ticks.
#ifndef NIGHTWATCH_GAME_H
#define NIGHTWATCH_GAME_H

#include "sim/night.h"

// In the place of night_populate, which makes one night's siege: builds the town, and begins the first
// evening.
PLOY_LINKAGE ploy_status game_begin(Night *night, ploy_error *error);

typedef struct Standing {
    bool is_game; // and not a siege or a scene, where nothing can be bought
    bool is_day;
    uint32_t night, nights; // the one that is under way or is next, from 1; and how many must be stood
    uint32_t nights_stood;
    float seconds_left, length;  // of this day or night
    float daylight;              // from 0 at night to 1 at noon, changing smoothly
    float hall;                  // the share of its health that is left
    uint32_t gold, horde, slain; // `horde` is the zombies of that night
} Standing;

PLOY_LINKAGE Standing game_standing(const Night *night);

// Where the hordes of that night rise. Fills at most `room` places, and returns how many.
PLOY_LINKAGE uint32_t game_graveyards(const Night *night, ploy_vec2 *places, uint32_t room);

typedef enum Ware { WARE_FOOTMAN, WARE_ARCHER, WARE_WALL, WARE_REPAIR, WARE_COUNT } Ware;

PLOY_LINKAGE uint32_t game_price(const Night *night, Ware ware);
// Why it cannot be bought now, in a few words for the player; or NULL if it can. Recruits can be had at night
// too.
PLOY_LINKAGE const char *game_ware_objection(const Night *night, Ware ware);
// The same for a place: where the recruit is posted or the wall built, or round which buildings are mended.
PLOY_LINKAGE const char *game_objection(const Night *night, Ware ware, ploy_vec2 place);
// False, with nothing done, if there is an objection.
PLOY_LINKAGE bool game_buy(Night *night, Ware ware, ploy_vec2 place);

// Has dusk come after the next tick.
PLOY_LINKAGE void game_end_day(Night *night);

// Whether it takes the player's orders.
PLOY_LINKAGE bool game_obeys(const Night *night, ploy_agent agent);

// What a right click means: each unit that obeys attacks, fetches or mends `target` if it can, and otherwise
// goes to a spot of its own by `place` and makes that its post. `target` may be none. Returns how many were
// ordered.
PLOY_LINKAGE uint32_t game_order(Night *night, const ploy_agent *units, uint32_t count, ploy_vec2 place,
                                 ploy_agent target, bool is_queued);

// Cancels their orders, and posts them where they stand.
PLOY_LINKAGE void game_stop(Night *night, const ploy_agent *units, uint32_t count);

// The built-in player, to be called before each tick. It has no state of its own, and acts only through the
// above.
PLOY_LINKAGE void player_take_turn(Night *night);

#endif
