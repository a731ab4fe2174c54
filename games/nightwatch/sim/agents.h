// Putting agents into a night, and looking at them. What they are and do is in minds/.
#ifndef NIGHTWATCH_AGENTS_H
#define NIGHTWATCH_AGENTS_H

#include "sim/night.h"

// These are for use between ticks. Each returns the newcomer, or none on failure.

// The game chooses only the place. The party, the speed and all else are the script's defaults.
ploy_agent spawn_figure(Night *night, Kind kind, ploy_vec2 position, float heading, const ploy_plan *doing);
ploy_agent spawn_townsman(Night *night, Kind kind, ploy_vec2 position);
ploy_agent spawn_zombie(Night *night, ploy_vec2 position, float heading, float seconds_until_it_rises);

// A building closes its tile of the grid until it is destroyed.
ploy_agent build(Night *night, Kind kind, ploy_tile tile);
ploy_agent build_wall(Night *night, ploy_tile tile, float strength); // times its type's health
ploy_agent build_hall(Night *night, ploy_tile tile, float town_radius);

// The host's listener for ploy_destroyed_event: counts the slain, opens a building's tile, and ends the night
// with the hall.
void clear_ruin(ploy_frame *frame, void *user, const void *payload);

// Where a living body is.
static inline ploy_vec2 position_of(ploy_context *context, ploy_agent agent) {
    return PLOY_READ(context, agent, ploy_body)->position;
}

static inline bool is_kind(const Night *night, ploy_agent agent, Kind kind) {
    return ploy_agent_is(night->world, agent, night->types[kind]);
}

// What is left of a living figure's health, from 0 to 1.
float health_share(const Night *night, ploy_agent agent);

// Whether it is a building that stands, and is not whole.
bool is_damaged(const Night *night, ploy_agent agent);

// Goes through the agents of a kind: `for (Roll roll = roll_of(night, kind); roll_next(&roll);)`. The order
// differs after a load, so nothing may depend on it. An effect ends its use.
typedef struct Roll {
    ploy_agent agent;
    ploy_vec2 position;

    ploy_world *world;
    const ploy_type *type;
    ploy_span span;
    size_t row;
} Roll;

Roll roll_of(const Night *night, Kind kind);
bool roll_next(Roll *roll);

// Lists the oldest agents of a kind, `room` at most, and returns how many.
uint32_t list_by_age(const Night *night, Kind kind, ploy_agent *agents, uint32_t room);

#endif
