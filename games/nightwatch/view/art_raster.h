// Pixels in memory, and the sprites that are stamped on them.
//
// The field is put together here and reaches the canvas as one quad. That is one draw call however many
// agents there are, and the same picture at about the same cost with a GPU or without.
#ifndef NIGHTWATCH_ART_RASTER_H
#define NIGHTWATCH_ART_RASTER_H

#include "view/art_maths.h"

typedef struct Raster {
    Pixel *pixels;
    int width, height;
    ptrdiff_t pitch; // in pixels
} Raster;

// Rows are padded to a multiple of this, so that loops over them need no odd end.
enum { RASTER_BLOCK = 8 };

// The pixels are then undefined. False if memory is short, which leaves it empty.
bool raster_resize(Raster *raster, int width, int height);
void raster_free(Raster *raster);

// Both colours are premultiplied.
typedef struct Texel {
    uint32_t paint; // what light falls on; the top byte is how much it covers
    uint32_t glow;  // what shines by itself; the top byte is how much of an ink's wash it takes
} Texel;

typedef struct Sprite {
    const Texel *texels;
    int left, top; // from its anchor
    int width, height;
} Sprite;

typedef struct Ink {
    Rgb light, wash;
    float glow, opacity;
    int sunk; // by how many pixels; what is then below the anchor is hidden
} Ink;

static inline Ink ink_in(Rgb light) {
    return (Ink){.light = light, .glow = 1, .opacity = 1};
}

// All of these are clipped.
void raster_stamp(const Raster *raster, const Sprite *sprite, int x, int y, const Ink *ink);
void raster_line(const Raster *raster, ploy_vec2 from, ploy_vec2 to, float width, Pixel colour,
                 float opacity);

static inline void raster_fill(const Raster *raster, int x, int y, int width, int height, Pixel colour) {
    int right = x + width < raster->width ? x + width : raster->width;
    int bottom = y + height < raster->height ? y + height : raster->height;
    for (int row = y > 0 ? y : 0; row < bottom; row++) {
        for (int column = x > 0 ? x : 0; column < right; column++)
            raster->pixels[row * raster->pitch + column] = colour;
    }
}

#endif
