// The leaves: strategies that act, and leave all deciding to their callers. Moving is Ploy's stock.
#ifndef NIGHTWATCH_LEAVES_H
#define NIGHTWATCH_LEAVES_H

#include <ploy/ploy.h>

// Swings at the target, and hits if that is still near when the blow lands.
typedef struct Strike {
    ploy_agent target;
    float damage, seconds;
    bool swung;
} Strike;

// Batters a building. It ends only by losing it.
typedef struct Pillage {
    ploy_agent building;
    bool swung;
} Pillage;

// Looses an arrow, and reloads. The target is not held: he reloads whatever becomes of it.
typedef struct Shoot {
    ploy_agent target;
    bool loosed;
} Shoot;

// Deals damage, and destroys the agent that runs it.
typedef struct Suicide {
    ploy_agent target;
    float damage;
} Suicide;

// Takes a bonus, and tells the host with the command Grabbed.
typedef struct Grab {
    ploy_agent bonus;
} Grab;

extern const ploy_strategy Strike_strategy, Pillage_strategy, Shoot_strategy, Suicide_strategy, Grab_strategy;
extern const ploy_event Grabbed_event;

#endif
