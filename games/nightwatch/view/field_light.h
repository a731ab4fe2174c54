// Light: that of the sky and of fires, on a coarse lattice over the picture.
#ifndef NIGHTWATCH_FIELD_LIGHT_H
#define NIGHTWATCH_FIELD_LIGHT_H

#include "view/field_lens.h"

// Zeroed, it has nothing yet.
typedef struct Light {
    float *fires; // for each node, the sum of what reaches it
    int columns, rows;
    Raster scratch;
    Rgb sky;
    float darkness; // from 0 by day to 1 by night: how much fires count
    float pallor;   // the share of its colour that the ground has lost
} Light;

// Puts out all fires. A dimmed picture has an even grey light instead. False if memory is short.
bool light_begin(Light *light, const Lens *lens, float daylight, bool is_dimmed);
void light_free(Light *light);

// `radius` is in tiles.
void light_add_fire(Light *light, const Lens *lens, ploy_vec2 place, float radius, float strength);

// Fills the lens's raster with `ground`, which is of the same size, under all that light.
void light_shine(Light *light, const Lens *lens, const Raster *ground);

// What falls on something that stands at a place. It has more of the sky than the ground has, to stand out.
Rgb light_at(const Light *light, const Lens *lens, ploy_vec2 place);

#endif
