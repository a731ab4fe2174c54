// Loading a save, as recordings and reloads need it too.
#ifndef PL_SAVE_SAVES_H
#define PL_SAVE_SAVES_H

#include "save/loader.h"

// ploy_world_load without its checks. Sets the worker's error on failure.
ploy_status pl_world_load(World *world, ploy_bytes save, const ploy_load_def *def, const char *function);

// Ends a load that has met no fault: gives the host's listeners back their agents, and does the aftermath.
ploy_status pl_load_complete(Loader *l, const char *function);

#endif
