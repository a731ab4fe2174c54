// What the dead leave for a while: corpses, rubble, dust, and the glint of anything else that is gone.
#ifndef NIGHTWATCH_FIELD_REMAINS_H
#define NIGHTWATCH_FIELD_REMAINS_H

#include "view/field_census.h"
#include "view/field_light.h"

typedef struct Remnant {
    Sighting last;
    float tick; // at which it was gone
} Remnant;

// When it is full, the oldest makes way.
typedef struct RemnantRing {
    Remnant items[2048];
    uint32_t first, count;
} RemnantRing;

// Zeroed, there are none. They last for unlike times, so each sort has its own ring.
typedef struct Remains {
    RemnantRing ruins, corpses, glints;
} Remains;

void remains_clear(Remains *remains);

// Takes in those of the last census who have not survived into the one of `tick`.
void remains_gather(Remains *remains, const Census *last, int64_t tick);

// What lies on the ground, before the living are drawn; and what is in the air, after.
void remains_draw(const Remains *remains, const Lens *lens, const Light *light);
void remains_draw_dust(const Remains *remains, const Lens *lens, const Light *light);

#endif
