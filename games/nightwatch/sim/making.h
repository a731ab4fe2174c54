// The steps of making and ticking a night, for those who load or replay one.
#ifndef NIGHTWATCH_MAKING_H
#define NIGHTWATCH_MAKING_H

#include "sim/night.h"

// As night_create, but it loads no minds, and so has no types yet.
Night *night_create_mindless(const NightDef *def, ploy_error *error);

// One tick with the game's own systems, as a ploy_round_fn whose user is the night.
ploy_status night_round(void *user, ploy_world *world, double seconds);

// Passes on the status of a call that may have run rounds. If it has failed, `error` gets the cause.
ploy_status night_status(Night *night, ploy_status status, ploy_error *error);

#endif
