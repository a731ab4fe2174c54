// The game's days and nights: where the next horde will rise, dusk and dawn.
#ifndef NIGHTWATCH_CALENDAR_H
#define NIGHTWATCH_CALENDAR_H

#include "sim/night.h"

// The game's part of a round, after the world's tick. If it fails, the world has the cause.
bool calendar_turn(Night *night);

// Whether loaded bytes make sense.
bool calendar_is_sound(const Calendar *calendar);

#endif
