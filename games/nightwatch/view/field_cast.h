// The cast: those of a census who are in view, from the furthest to the nearest.
#ifndef NIGHTWATCH_FIELD_CAST_H
#define NIGHTWATCH_FIELD_CAST_H

#include "view/field_census.h"
#include "view/field_light.h"

typedef struct Actor {
    const Sighting *seen;
    ploy_vec2 foot;
    uint8_t joins; // of a wall: the bits of WALL_SIDES
    bool has_torch;
} Actor;

// Zeroed, it is empty.
typedef struct Cast {
    Actor *actors, *unsorted;
    uint32_t count, capacity;
    // One mark for each cell of a third of a tile round the view: a wall stands there, or a zombie.
    Raster marks;
    ploy_vec2 corner; // of those cells
    bool is_far;      // people are dots, and the zombies are not listed
} Cast;

// Without memory it is empty.
void cast_gather(Cast *cast, const Census *census, const Lens *lens);
void cast_free(Cast *cast);

void cast_add_fires(const Cast *cast, const Lens *lens, Light *light);

// `overlay` has a colour for each of the census's doings, or is NULL.
void cast_draw(const Cast *cast, const Census *census, const Lens *lens, const Light *light,
               const Pixel *overlay);
void cast_draw_health(const Cast *cast, const Lens *lens);

#endif
