// How far a scene has got. It is part of its night, so snapshots and saves have it.
#ifndef NIGHTWATCH_SCENES_STAGING_H
#define NIGHTWATCH_SCENES_STAGING_H

#include <ploy/ploy.h>

// A scene is played in takes, one after another for ever, and a take is a row of cues.
typedef struct Staging {
    uint32_t scene; // its index + 1, or 0 in a night that is no scene
    uint32_t take, cue;
    uint32_t ticks;  // since that cue began
    ploy_agent star; // whose mind is to be watched
    ploy_agent foil; // whom the star is after
} Staging;

struct Night;

ploy_status staging_keep(Staging *staging, ploy_world *world);

// Directs a scene before a tick, and returns the share of the usual time that the tick is to last. In any
// other night it only returns 1.
double scene_direct(struct Night *night);

#endif
