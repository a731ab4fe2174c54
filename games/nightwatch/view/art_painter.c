// Each shape gives the distance of a pixel from its edge, and from that come both coverage and outline.
#include "view/art_painter.h"

#include <SDL.h>
#include <stdlib.h>

// One pixel of the sheet. Zeroed, it is blank.
typedef struct Dab {
    Rgb paint, glow;
    float cover, outline, shadow;
} Dab;

typedef struct Bounds {
    int left, top, right, bottom;
} Bounds;

enum { MOST_SIDE = PAINTER_MOST_SCALE * PAINTER_SHEET };

struct Painter {
    float scale, outline_width, outline_opacity;
    int side, anchor_x, anchor_y;
    Bounds used;
    Dab sheet[MOST_SIDE * MOST_SIDE]; // in rows of `side`, so a small sprite touches little of it
};

Painter *painter_create(void) {
    return calloc(1, sizeof(Painter));
}

void painter_free(Painter *painter) {
    free(painter);
}

void painter_begin(Painter *painter, float scale) {
    painter->scale = within(scale, 1, PAINTER_MOST_SCALE);
    painter->side = (int)(painter->scale * PAINTER_SHEET);
    painter->anchor_x = painter->side / 2;
    painter->anchor_y = painter->side * 3 / 4;
    painter->used = (Bounds){painter->side, painter->side, 0, 0};
    painter->outline_width = fminf(0.45F + 0.02F * painter->scale, 0.06F * painter->scale);
    painter->outline_opacity = 0;
}

void painter_outline(Painter *painter, float opacity) {
    painter->outline_opacity = opacity;
}

// Where the middles of pixels are whole numbers.
static ploy_vec2 on_sheet(const Painter *painter, ploy_vec2 point) {
    return (ploy_vec2){(float)painter->anchor_x - 0.5F + point.x * painter->scale,
                       (float)painter->anchor_y - 0.5F + point.y * painter->scale};
}

// The pixels that a shape between two corners can touch, which are noted as used.
static Bounds claim(Painter *painter, ploy_vec2 least, ploy_vec2 most, float radius) {
    float margin = radius + 0.5F + (painter->outline_opacity > 0 ? painter->outline_width : 0);
    float side = (float)painter->side;
    Bounds bounds = {(int)within(least.x - margin + 1, 0, side), (int)within(least.y - margin + 1, 0, side),
                     (int)within(most.x + margin + 1, 0, side), (int)within(most.y + margin + 1, 0, side)};
    Bounds used = painter->used;
    painter->used = (Bounds){SDL_min(used.left, bounds.left), SDL_min(used.top, bounds.top),
                             SDL_max(used.right, bounds.right), SDL_max(used.bottom, bounds.bottom)};
    return bounds;
}

typedef struct Brush {
    Paint paint;
    Rgb colour;
    float radius; // of the shape, in pixels
    float most;   // that it covers: a shape thinner than a pixel fills none
} Brush;

static Brush brush_of(Paint paint, float radius) {
    return (Brush){paint, rgb_of(paint.colour), radius, paint.opacity * fminf(2 * radius, 1)};
}

// `inside` is in pixels from the edge, and `slope` from -1 where the shape faces the light to 1.
static inline void dab(Painter *painter, int x, int y, const Brush *brush, float inside, float slope) {
    if (inside <= -0.5F - painter->outline_width) return;
    Dab *at = &painter->sheet[y * painter->side + x];
    Medium medium = brush->paint.medium;
    if (medium == MEDIUM_SHADOW) {
        float depth = brush->most * ramp(inside, -0.5F, 0.5F + 0.12F * painter->scale);
        at->shadow = SDL_max(at->shadow, depth);
        return;
    }
    if (medium == MEDIUM_HALO) {
        float depth = within(inside / brush->radius, 0, 1);
        at->glow = rgb_plus(at->glow, rgb_times(brush->colour, depth * depth * brush->most));
        return;
    }
    float outline = within(inside + 0.5F + painter->outline_width, 0, 1) * painter->outline_opacity;
    at->outline = SDL_max(at->outline, outline * brush->most);
    float cover = within(inside + 0.5F, 0, 1) * brush->most;
    Rgb colour = rgb_times(brush->colour, 1 - brush->paint.relief * slope);
    at->paint = rgb_mix(at->paint, medium == MEDIUM_GLOW ? rgb_times(colour, 0.15F) : colour, cover);
    at->glow = rgb_mix(at->glow, medium == MEDIUM_GLOW ? colour : (Rgb){0}, cover);
    at->cover = mix(at->cover, 1, cover);
}

static float slope_at(float x, float y) {
    return within(0.6F * x + 0.8F * y, -1, 1);
}

void paint_oval(Painter *painter, float x, float y, float radius_x, float radius_y, Paint paint) {
    ploy_vec2 centre = on_sheet(painter, (ploy_vec2){x, y});
    ploy_vec2 radii = {radius_x * painter->scale, radius_y * painter->scale};
    Bounds bounds = claim(painter, ploy_vec2_sub(centre, radii), ploy_vec2_add(centre, radii), 0);
    Brush brush = brush_of(paint, fminf(radii.x, radii.y));
    for (int row = bounds.top; row < bounds.bottom; row++) {
        for (int column = bounds.left; column < bounds.right; column++) {
            float across = ((float)column - centre.x) / radii.x, down = ((float)row - centre.y) / radii.y;
            float inside = (1 - sqrtf(across * across + down * down)) * brush.radius;
            dab(painter, column, row, &brush, inside, slope_at(across, down));
        }
    }
}

void paint_limb(Painter *painter, ploy_vec2 from, ploy_vec2 to, float radius, float end_radius, Paint paint) {
    from = on_sheet(painter, from);
    to = on_sheet(painter, to);
    Brush brush = brush_of(paint, fmaxf(radius, end_radius) * painter->scale);
    Bounds bounds = claim(painter, (ploy_vec2){fminf(from.x, to.x), fminf(from.y, to.y)},
                          (ploy_vec2){fmaxf(from.x, to.x), fmaxf(from.y, to.y)}, brush.radius);
    ploy_vec2 along = ploy_vec2_sub(to, from);
    float inverse = 1 / (ploy_vec2_dot(along, along) + 1e-6F);
    for (int row = bounds.top; row < bounds.bottom; row++) {
        for (int column = bounds.left; column < bounds.right; column++) {
            ploy_vec2 offset = {(float)column - from.x, (float)row - from.y};
            float share = within(ploy_vec2_dot(offset, along) * inverse, 0, 1);
            offset = ploy_vec2_sub(offset, ploy_vec2_scale(along, share));
            float inside =
                mix(radius, end_radius, share) * painter->scale - sqrtf(ploy_vec2_dot(offset, offset));
            dab(painter, column, row, &brush, inside,
                slope_at(offset.x / brush.radius, offset.y / brush.radius));
        }
    }
}

void paint_line(Painter *painter, float x, float y, float end_x, float end_y, float width, Paint paint) {
    paint_limb(painter, (ploy_vec2){x, y}, (ploy_vec2){end_x, end_y}, width / 2, width / 2, paint);
}

void paint_box(Painter *painter, float left, float top, float right, float bottom, Paint paint) {
    PAINT_POLYGON(painter, paint, {left, top}, {right, top}, {right, bottom}, {left, bottom});
}

void paint_polygon(Painter *painter, const ploy_vec2 *corners, int count, Paint paint) {
    SDL_assert(count >= 3 && count <= PAINTER_MOST_CORNERS);
    ploy_vec2 starts[PAINTER_MOST_CORNERS], inwards[PAINTER_MOST_CORNERS];
    ploy_vec2 least = on_sheet(painter, corners[0]), most = least;
    float area = 0;
    for (int i = 0; i < count; i++) {
        ploy_vec2 from = corners[i], to = corners[(i + 1) % count];
        float length = hypotf(to.x - from.x, to.y - from.y) + 1e-9F;
        area += from.x * to.y - to.x * from.y;
        inwards[i] = (ploy_vec2){(from.y - to.y) / length, (to.x - from.x) / length};
        starts[i] = on_sheet(painter, from);
        least = (ploy_vec2){fminf(least.x, starts[i].x), fminf(least.y, starts[i].y)};
        most = (ploy_vec2){fmaxf(most.x, starts[i].x), fmaxf(most.y, starts[i].y)};
    }
    float sense = area < 0 ? -1 : 1;
    ploy_vec2 middle = ploy_vec2_scale(ploy_vec2_add(least, most), 0.5F);
    ploy_vec2 half = {most.x - middle.x + 1e-3F, most.y - middle.y + 1e-3F};
    Brush brush = brush_of(paint, fminf(half.x, half.y));
    Bounds bounds = claim(painter, least, most, 0);
    for (int row = bounds.top; row < bounds.bottom; row++) {
        for (int column = bounds.left; column < bounds.right; column++) {
            ploy_vec2 point = {(float)column, (float)row};
            float inside = brush.radius;
            for (int i = 0; i < count; i++) {
                float depth = sense * ploy_vec2_dot(ploy_vec2_sub(point, starts[i]), inwards[i]);
                inside = SDL_min(inside, depth);
            }
            float slope = slope_at((point.x - middle.x) / half.x, (point.y - middle.y) / half.y);
            dab(painter, column, row, &brush, inside, slope);
        }
    }
}

Sprite painter_measure(const Painter *painter) {
    Bounds used = painter->used;
    if (used.right <= used.left || used.bottom <= used.top) return (Sprite){0};
    return (Sprite){NULL, used.left - painter->anchor_x, used.top - painter->anchor_y, used.right - used.left,
                    used.bottom - used.top};
}

// The outline and the shadow are black, so they only add to what a texel covers. A wash keeps a little of
// the paint's lights and darks.
static Texel texel_of(const Dab *at) {
    float cover = mix(mix(at->shadow, 1, at->outline), 1, at->cover);
    float wash = 0.72F * at->cover + 0.16F * (at->paint.r + at->paint.g + at->paint.b);
    return (Texel){byte_of(cover) << 24 | pixel_of(at->paint), byte_of(wash) << 24 | pixel_of(at->glow)};
}

void painter_finish(Painter *painter, Texel *texels) {
    for (int row = painter->used.top; row < painter->used.bottom; row++) {
        for (int column = painter->used.left; column < painter->used.right; column++) {
            Dab *at = &painter->sheet[row * painter->side + column];
            *texels++ = texel_of(at);
            *at = (Dab){0};
        }
    }
}
