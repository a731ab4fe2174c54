// Choosing where on a map the towns stand.
#ifndef NIGHTWATCH_SITE_H
#define NIGHTWATCH_SITE_H

#include <ploy/space.h>

// Finds the tiles for `count` halls, all on the largest stretch of connected ground. Each is near the middle
// of its share of the map, where there is room for a town of this radius, or as much as can be had.
ploy_status choose_sites(const ploy_grid *grid, float radius, ploy_tile *halls, uint32_t count,
                         ploy_error *error);

#endif
