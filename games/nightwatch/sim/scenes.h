// Small scenes, each of which shows one idea with a few agents and the game's own minds.
#ifndef NIGHTWATCH_SCENES_H
#define NIGHTWATCH_SCENES_H

#include "sim/night.h"

typedef struct Scene {
    const char *name; // for --scene
    const char *title, *caption;
    const char *file;       // of the minds, and
    const char *strategies; // the declarations in it that drive the scene, with spaces between
    ploy_vec2 centre, size; // what is to be seen, in tiles: a wide strip
} Scene;

// NULL past the last, or if there is none of that name.
PLOY_LINKAGE const Scene *scene_at(uint32_t index);
PLOY_LINKAGE const Scene *scene_find(const char *name);

// Makes its night, with a grid of its own; or returns NULL and writes `error`. It is never decided, and
// night_tick begins it anew when it has played out.
PLOY_LINKAGE Night *scene_create(const Scene *scene, const NightDef *def, ploy_error *error);

// The scene of a night, or NULL.
PLOY_LINKAGE const Scene *scene_of(const Night *night);

// The agent whose mind is most worth watching now, or none. It may be gone, if its end is the point.
PLOY_LINKAGE ploy_agent scene_star(const Night *night);

// What a click on an agent does in a scene, such as taking a bonus away. False if it does nothing.
PLOY_LINKAGE bool scene_click(Night *night, ploy_agent agent);

#endif
