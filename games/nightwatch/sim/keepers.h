// Putting all that a night has outside its world into the world's snapshots, saves and recordings.
#ifndef NIGHTWATCH_KEEPERS_H
#define NIGHTWATCH_KEEPERS_H

#include "sim/night.h"

// If it fails, the world has the cause.
bool register_keepers(Night *night);

#endif
