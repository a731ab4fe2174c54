// The painter: antialiased shapes, from which sprites are made at whatever size is wanted.
//
// Lengths are in tiles, from the sprite's anchor, with y going down. The light is at the top left.
#ifndef NIGHTWATCH_ART_PAINTER_H
#define NIGHTWATCH_ART_PAINTER_H

#include "view/art_raster.h"

// The most pixels to a tile, and the side of the sheet in tiles. The anchor is 1.5 from its bottom.
enum { PAINTER_MOST_SCALE = 160, PAINTER_SHEET = 6 };

typedef struct Painter Painter;

typedef enum Medium {
    MEDIUM_PAINT,
    MEDIUM_GLOW,   // is seen in the dark
    MEDIUM_HALO,   // adds light, and fades towards its edge
    MEDIUM_SHADOW, // lies under all else, with a soft edge
} Medium;

typedef struct Paint {
    Medium medium;
    Pixel colour;
    float opacity;
    float relief; // how much lighter its top left is, and darker its bottom right
} Paint;

static inline Paint flat(Pixel colour) {
    return (Paint){MEDIUM_PAINT, colour, 1, 0};
}

static inline Paint shaded(Pixel colour) {
    return (Paint){MEDIUM_PAINT, colour, 1, 0.3F};
}

static inline Paint glaze(Pixel colour, float opacity) {
    return (Paint){MEDIUM_PAINT, colour, opacity, 0};
}

static inline Paint glowing(Pixel colour) {
    return (Paint){MEDIUM_GLOW, colour, 1, 0};
}

static inline Paint halo(Pixel colour, float opacity) {
    return (Paint){MEDIUM_HALO, colour, opacity, 0};
}

static inline Paint shadow(float opacity) {
    return (Paint){MEDIUM_SHADOW, 0, opacity, 0};
}

// NULL if memory is short.
Painter *painter_create(void);
void painter_free(Painter *painter);

// Begins a sprite, with this many pixels to a tile.
void painter_begin(Painter *painter, float scale);

// Puts a dark line of this opacity round the whole of what is painted from now on.
void painter_outline(Painter *painter, float opacity);

// The sprite's size and place, without texels. Then the second writes that many, and wipes the sheet.
Sprite painter_measure(const Painter *painter);
void painter_finish(Painter *painter, Texel *texels);

void paint_oval(Painter *painter, float x, float y, float radius_x, float radius_y, Paint paint);
// A line with round ends, which may differ in radius.
void paint_limb(Painter *painter, ploy_vec2 from, ploy_vec2 to, float radius, float end_radius, Paint paint);
void paint_line(Painter *painter, float x, float y, float end_x, float end_y, float width, Paint paint);
void paint_box(Painter *painter, float left, float top, float right, float bottom, Paint paint);

// It must be convex, and may go round either way.
enum { PAINTER_MOST_CORNERS = 8 };
void paint_polygon(Painter *painter, const ploy_vec2 *corners, int count, Paint paint);
#define PAINT_POLYGON(painter, paint, ...)                                                                   \
    paint_polygon(painter, (const ploy_vec2[]){__VA_ARGS__},                                                 \
                  (int)(sizeof((const ploy_vec2[]){__VA_ARGS__}) / sizeof(ploy_vec2)), paint)

#endif
