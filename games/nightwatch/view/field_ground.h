// The picture of the land, in plain daylight.
//
// Only what the camera shows is ever painted, so the size of the map costs nothing. A pixel depends on
// nothing but its place and the zoom, so a pan keeps what is still in view and paints the strips that are
// new.
#ifndef NIGHTWATCH_FIELD_GROUND_H
#define NIGHTWATCH_FIELD_GROUND_H

#include "view/field_land.h"
#include "view/field_lens.h"

// Zeroed, it has nothing yet.
typedef struct Ground {
    Lens lens; // of the last picture, with a raster of its own
    uint32_t edition;
} Ground;

// False if memory is short.
bool ground_update(Ground *ground, const Land *land, const Lens *lens);
void ground_free(Ground *ground);

// A tile as it is seen from afar.
Pixel ground_tile_colour(const Land *land, int x, int y);

// Adds the glitter of the water to a picture that is already lit.
void ground_glitter(const Land *land, const Lens *lens, Rgb light);

#endif
