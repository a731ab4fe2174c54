// Scenes: simulations whose every bit is the same on all platforms.
#ifndef PLATFORMS_SCENE_H
#define PLATFORMS_SCENE_H

#include <ploy/ploy.h>

enum { SCENE_LINE = 160 };

// How think is split, as in ploy_world_def.
typedef struct Split {
    uint32_t workers;
    ploy_parallel_fn *parallel;
    void *parallel_user;
} Split;

// A scene is played once at a time. Its `close` follows each opening, even one that has failed and given
// NULL.
typedef struct Scene {
    const char *name;
    int ticks;
    ploy_world *(*open)(const Split *split, ploy_error *error);
    // These two use nothing but the bytes.
    ploy_world *(*open_save)(const Split *split, ploy_bytes save, ploy_error *error);
    ploy_world *(*open_replay)(const Split *split, ploy_bytes recording, ploy_replay **replay,
                               ploy_error *error);
    bool (*tick)(ploy_error *error);
    void (*describe)(char line[SCENE_LINE]); // its hashes, and a few counts for people
    void (*close)(void);
} Scene;

extern const Scene night_scene, maths_scene;

#endif
