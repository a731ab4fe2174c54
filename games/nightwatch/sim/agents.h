// Who and what is in a night. Each kind has a file with its type and its mind.
//
// A mind is made of deciders, which look round and choose, and of the leaves of leaves.h and Ploy's stock,
// which act.
#ifndef NIGHTWATCH_AGENTS_H
#define NIGHTWATCH_AGENTS_H

#include "sim/night.h"

// Whatever can be hurt. It is destroyed when its health runs out.
typedef struct Mortal {
    ploy_body body;
    float health;
} Mortal;

typedef struct Hurt {
    float damage;
} Hurt;

typedef struct Zombie {
    Mortal mortal;
    float heading;
} Zombie;

typedef struct Footman {
    Mortal mortal;
    ploy_vec2 post;
} Footman;

typedef struct Peon {
    Mortal mortal;
    ploy_vec2 home;
} Peon;

typedef struct Hall {
    Mortal mortal;
    float town_radius;
    float bonus_rate; // a second
} Hall;

// Archers, buildings, walls and houses are just Mortals, and arrows and bonuses just bodies.
extern const ploy_type Mortal_type, Zombie_type, Footman_type, Archer_type, Arrow_type, Peon_type, Bonus_type;
extern const ploy_type Building_type, Wall_type, House_type, Hall_type;
extern const ploy_event Hurt_event;

// The deciders.
extern const ploy_strategy Forward_strategy;
extern const ploy_strategy Guard_strategy, Duel_strategy, SeesEnemy_strategy;
extern const ploy_strategy Overwatch_strategy;
extern const ploy_strategy Gather_strategy, Beware_strategy;
extern const ploy_strategy Scatter_strategy;

// Between ticks each of these returns the newcomer, or none if there is no memory for it.
ploy_agent spawn_zombie(Night *night, ploy_vec2 position, float heading, float seconds_until_it_rises);
ploy_agent spawn_footman(Night *night, ploy_vec2 post);
ploy_agent spawn_archer(Night *night, ploy_vec2 post);
ploy_agent spawn_peon(Night *night, ploy_vec2 home);
ploy_agent spawn_bonus(ploy_context *context, ploy_vec2 position, float seconds_until_it_vanishes);

// These close a tile of the grid until they are destroyed.
ploy_agent build_wall(Night *night, ploy_tile tile);
ploy_agent build_house(Night *night, ploy_tile tile);
ploy_agent build_hall(Night *night, ploy_tile tile, float town_radius, float bonus_rate);

// The host's listener for ploy_destroyed_event: opens a building's tile, and ends the night with the hall.
void clear_ruin(ploy_frame *frame, void *user, const void *payload);

static inline const Night *night_of(ploy_frame *frame) {
    return ploy_user(frame);
}

static inline ploy_vec2 my_position(ploy_frame *frame) {
    return PLOY_SELF(frame, ploy_body)->position;
}

// Where a living body was when the tick began.
static inline ploy_vec2 position_of(ploy_context *context, ploy_agent agent) {
    return PLOY_READ(context, agent, ploy_body)->position;
}

#endif
