// Space, for games that lack their own: exact maths, a tile grid, paths, flow fields and the crowd index.
// None of it knows about agents.
#ifndef PLOY_SPACE_H
#define PLOY_SPACE_H

#include <ploy/base/maths.h>
#include <ploy/space/crowd.h>
#include <ploy/space/flow.h>
#include <ploy/space/grid.h>
#include <ploy/space/paths.h>

#endif
