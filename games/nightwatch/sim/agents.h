// Putting agents into a night. What they are and do is in minds/.
#ifndef NIGHTWATCH_AGENTS_H
#define NIGHTWATCH_AGENTS_H

#include "sim/night.h"

// These are for use between ticks. Each returns the newcomer, or none on failure.

ploy_agent spawn_townsman(Night *night, Kind kind, ploy_vec2 position);
ploy_agent spawn_zombie(Night *night, ploy_vec2 position, float heading, float seconds_until_it_rises);

// A building closes its tile of the grid until it is destroyed.
ploy_agent build(Night *night, Kind kind, ploy_tile tile);
ploy_agent build_hall(Night *night, ploy_tile tile, float town_radius);

// The host's listener for ploy_destroyed_event: opens a building's tile, and ends the night with the hall.
void clear_ruin(ploy_frame *frame, void *user, const void *payload);

// Where a living body is.
static inline ploy_vec2 position_of(ploy_context *context, ploy_agent agent) {
    return PLOY_READ(context, agent, ploy_body)->position;
}

#endif
