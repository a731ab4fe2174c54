// Loading the scripts that say what everyone is and does.
#ifndef NIGHTWATCH_MINDS_H
#define NIGHTWATCH_MINDS_H

#include "sim/night.h"

// The files of minds/, up to one without a name. The build makes this.
extern const ploy_source default_minds[];

// Loads the minds into the night's world, and finds the type of each kind.
ploy_status load_minds(Night *night, const Minds *minds, ploy_error *error);

// Finds those types again, in whatever minds the world has now.
ploy_status find_kinds(Night *night, ploy_error *error);

// Whether the minds would load with this text beside them.
bool minds_accept(const Night *night, const Minds *minds, const char *text);

#endif
