// The camera in pixels, at one moment: all that the parts of the field need to know of where and when they
// draw.
#ifndef NIGHTWATCH_FIELD_LENS_H
#define NIGHTWATCH_FIELD_LENS_H

#include "view/art.h"

// A thing stands this far south of its place, so that the place is about in the middle of its picture.
#define FOOTING 0.25F

typedef struct Lens {
    Raster raster;
    Atlas *atlas;
    float zoom;        // pixels to a tile
    float figure_zoom; // the same for those who walk, who from afar are larger than life
    float density;     // pixels to a point
    int left, top;     // of the raster, in pixels from the corner of the land
    float between;     // the share of the last tick that has passed
    float tick;        // the time, with that
    float seconds;     // the same time
} Lens;

// A rectangle of the land.
typedef struct Region {
    float left, top, right, bottom;
} Region;

static inline int lens_x(const Lens *lens, float x) {
    return round_down(x * lens->zoom + 0.5F) - lens->left;
}

static inline int lens_y(const Lens *lens, float y) {
    return round_down(y * lens->zoom + 0.5F) - lens->top;
}

static inline ploy_vec2 lens_point(const Lens *lens, ploy_vec2 place) {
    return (ploy_vec2){place.x * lens->zoom - (float)lens->left, place.y * lens->zoom - (float)lens->top};
}

static inline ploy_vec2 lens_place(const Lens *lens, int x, int y) {
    return (ploy_vec2){(float)(lens->left + x) / lens->zoom, (float)(lens->top + y) / lens->zoom};
}

// What the raster shows, and `margin` tiles round that.
static inline Region lens_region(const Lens *lens, float margin) {
    ploy_vec2 least = lens_place(lens, 0, 0),
              most = lens_place(lens, lens->raster.width, lens->raster.height);
    return (Region){least.x - margin, least.y - margin, most.x + margin, most.y + margin};
}

// False for a place that is no number.
static inline bool region_has(Region region, ploy_vec2 place) {
    return place.x >= region.left && place.x <= region.right && place.y >= region.top &&
           place.y <= region.bottom;
}

// Puts a sprite's anchor on a place, which must be near what is shown.
static inline void lens_stamp(const Lens *lens, Art art, float scale, ploy_vec2 place, const Ink *ink) {
    raster_stamp(&lens->raster, atlas_sprite(lens->atlas, art, scale), lens_x(lens, place.x),
                 lens_y(lens, place.y), ink);
}

static inline ploy_vec2 above(ploy_vec2 place, float height) {
    return (ploy_vec2){place.x, place.y - height};
}

#endif
