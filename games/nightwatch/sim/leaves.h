// What the minds leave to C, beside Ploy's stock. minds/game.ploy declares the same for the scripts.
#ifndef NIGHTWATCH_LEAVES_H
#define NIGHTWATCH_LEAVES_H

#include "sim/night.h"

// The base of all that the game spawns.
typedef struct Figure {
    ploy_body body;
    float heading;
} Figure;

// Lurches towards the town until it senses one of the quarry or bumps into a building, and returns that.
typedef struct Shamble {
    int32_t quarry; // a party
    float sense;    // how far; with 0 it senses nobody
} Shamble;

extern const ploy_type Figure_type;
extern const ploy_strategy Shamble_strategy;
extern const ploy_event Dawn_event;

// Registers and binds all that game.ploy declares. If it fails, the world has the cause.
bool offer_leaves(Night *night);

#endif
