// The sync test: beside a night runs its twin, which is saved after every tick and goes on in a fresh night.
// Any state that a save lacks soon makes the two differ.
#ifndef NIGHTWATCH_TWIN_H
#define NIGHTWATCH_TWIN_H

#include "sim/night.h"

// A fresh night from a save of this one, or NULL. `def` is as for night_open.
PLOY_LINKAGE Night *twin_create(Night *night, const NightDef *def, ploy_error *error);

// Call it after each tick of the unbroken night. It ticks the twin, and puts a fresh one in its place.
// PLOY_ERROR_DIVERGED if that has another hash than the unbroken night.
PLOY_LINKAGE ploy_status twin_follow(Night **twin, const Night *unbroken, const NightDef *def,
                                     ploy_error *error);

#endif
