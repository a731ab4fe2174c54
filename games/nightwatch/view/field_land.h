// The land, as the field keeps it: a few bytes for each tile.
#ifndef NIGHTWATCH_FIELD_LAND_H
#define NIGHTWATCH_FIELD_LAND_H

#include "sim/night.h"

// The grid does not tell trees from rock, so both are thicket, and the picture has stretches of each.
typedef enum Terrain { TERRAIN_OPEN, TERRAIN_WATER, TERRAIN_THICKET } Terrain;

enum { LAND_DEEPEST = 7 };

typedef struct Plot {
    uint8_t terrain;
    uint8_t depth; // tiles to the nearest open one, up to LAND_DEEPEST
    uint8_t wear;  // from 0 for grass to 255 for a paved street
} Plot;

// Zeroed, it has no tiles.
typedef struct Land {
    Plot *plots;
    int width, height;
    uint64_t source;  // a hash of what it was made from
    uint32_t edition; // counts the changes
} Land;

// Brings it up to date. That costs nothing while only buildings come and go. Without memory it has no tiles.
void land_survey(Land *land, const Night *night);
void land_free(Land *land);

// Beyond the edge there is thicket without end.
static inline Plot land_plot(const Land *land, int x, int y) {
    if (x >= 0 && y >= 0 && x < land->width && y < land->height) return land->plots[y * land->width + x];
    if (!land->plots) return (Plot){TERRAIN_THICKET, LAND_DEEPEST, 0};
    int edge_x = x < 0 ? 0 : x < land->width ? x : land->width - 1;
    int edge_y = y < 0 ? 0 : y < land->height ? y : land->height - 1;
    int depth = land->plots[edge_y * land->width + edge_x].depth + (x < 0 ? -x : x - edge_x) +
                (y < 0 ? -y : y - edge_y);
    return (Plot){TERRAIN_THICKET, (uint8_t)(depth < LAND_DEEPEST ? depth : LAND_DEEPEST), 0};
}

#endif
