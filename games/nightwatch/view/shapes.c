// Shapes and sprites. An upright box lies on whole pixels, which is both sharp and quick to draw. Any other
// edge fades out over one pixel.
#include <math.h>

#include "view/canvas_parts.h"

#define FULL_TURN 6.2831853F

static Point in_pixels(const Canvas *canvas, Point point) {
    return (Point){point.x * canvas->scale, point.y * canvas->scale};
}

static Box on_whole_pixels(const Canvas *canvas, Box box) {
    float left = roundf(box.x * canvas->scale), top = roundf(box.y * canvas->scale);
    return (Box){left, top, fmaxf(roundf((box.x + box.w) * canvas->scale) - left, box.w > 0),
                 fmaxf(roundf((box.y + box.h) * canvas->scale) - top, box.h > 0)};
}

static SDL_Vertex vertex(float x, float y, Colour colour) {
    return (SDL_Vertex){{x, y}, colour, {0, 0}};
}

static void fill_pixels(Canvas *canvas, Box box, Colour top, Colour bottom) {
    if (!(box.w > 0 && box.h > 0)) return;
    batch_quad(canvas, NULL,
               (SDL_Vertex[]){vertex(box.x, box.y, top), vertex(box.x + box.w, box.y, top),
                              vertex(box.x + box.w, box.y + box.h, bottom),
                              vertex(box.x, box.y + box.h, bottom)});
}

// Boxes

void draw_box(Canvas *canvas, Box box, Colour colour) {
    fill_pixels(canvas, on_whole_pixels(canvas, box), colour, colour);
}

void draw_gradient(Canvas *canvas, Box box, Colour top, Colour bottom) {
    fill_pixels(canvas, on_whole_pixels(canvas, box), top, bottom);
}

void draw_outline(Canvas *canvas, Box box, float width, Colour colour) {
    Box b = on_whole_pixels(canvas, box);
    float edge = fminf(fmaxf(roundf(width * canvas->scale), 1), ceilf(fminf(b.w, b.h) / 2));
    fill_pixels(canvas, (Box){b.x, b.y, b.w, edge}, colour, colour);
    fill_pixels(canvas, (Box){b.x, b.y + b.h - edge, b.w, edge}, colour, colour);
    fill_pixels(canvas, (Box){b.x, b.y + edge, edge, b.h - 2 * edge}, colour, colour);
    fill_pixels(canvas, (Box){b.x + b.w - edge, b.y + edge, edge, b.h - 2 * edge}, colour, colour);
}

// One row of pixels, `gap` short of the box at each end, with a pixel there for the fraction.
static void fill_row(Canvas *canvas, Box box, float y, float gap, Colour colour) {
    float whole = ceilf(gap);
    Colour part = faded(colour, whole - gap);
    fill_pixels(canvas, (Box){box.x + whole, y, box.w - 2 * whole, 1}, colour, colour);
    if (!part.a) return;
    fill_pixels(canvas, (Box){box.x + whole - 1, y, 1, 1}, part, part);
    fill_pixels(canvas, (Box){box.x + box.w - whole, y, 1, 1}, part, part);
}

void draw_rounded(Canvas *canvas, Box box, float radius, Colour colour) {
    Box b = on_whole_pixels(canvas, box);
    int rows = (int)fmaxf(fminf(radius * canvas->scale, fminf(b.w, b.h) / 2), 0);
    float r = (float)rows;
    for (int row = 0; row < rows; row++) {
        float up = r - (float)row - 0.5F, gap = r - sqrtf(r * r - up * up);
        fill_row(canvas, b, b.y + (float)row, gap, colour);
        fill_row(canvas, b, b.y + b.h - 1 - (float)row, gap, colour);
    }
    fill_pixels(canvas, (Box){b.x, b.y + r, b.w, b.h - 2 * r}, colour, colour);
}

// Strokes

// A place on a stroke, in pixels, and the unit vector across it there.
typedef struct Rib {
    Point at, across;
} Rib;

static SDL_Vertex on_rib(Rib rib, float offset, Colour colour) {
    return vertex(rib.at.x + rib.across.x * offset, rib.at.y + rib.across.y * offset, colour);
}

static void fill_between(Canvas *canvas, Rib a, Rib b, float near, Colour at_near, float far, Colour at_far) {
    batch_quad(canvas, NULL,
               (SDL_Vertex[]){on_rib(a, near, at_near), on_rib(b, near, at_near), on_rib(b, far, at_far),
                              on_rib(a, far, at_far)});
}

static void stroke_between(Canvas *canvas, Rib a, Rib b, float width, Colour colour) {
    Colour core = faded(colour, width), none = faded(colour, 0);
    float half = fmaxf(width - 1, 0) / 2;
    if (half > 0) fill_between(canvas, a, b, -half, core, half, core);
    fill_between(canvas, a, b, half, core, half + 1, none);
    fill_between(canvas, a, b, -half, core, -half - 1, none);
}

// Cuts a line down to what is near the canvas, since a renderer may go through all of its bounding box. False
// if nothing is.
static bool cut_to_canvas(const Canvas *canvas, Point *from, Point *to) {
    const float margin = 32;
    SDL_FRect near = {-margin, -margin, (float)canvas->width + 2 * margin,
                      (float)canvas->height + 2 * margin};
    return SDL_IntersectFRectAndLine(&near, &from->x, &from->y, &to->x, &to->y);
}

// In short pieces, for the same reason.
void draw_line(Canvas *canvas, Point from, Point to, float width, Colour colour) {
    enum { PIECE = 32 };
    Point a = in_pixels(canvas, from), b = in_pixels(canvas, to);
    if (!isfinite(a.x + a.y + b.x + b.y) || !cut_to_canvas(canvas, &a, &b)) return;
    float length = hypotf(b.x - a.x, b.y - a.y);
    if (!(length > 0)) return;
    Rib rib = {a, {(a.y - b.y) / length, (b.x - a.x) / length}};
    for (int piece = 1, count = (int)ceilf(length / PIECE); piece <= count; piece++) {
        float share = (float)piece / (float)count;
        Rib next = {{a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share}, rib.across};
        stroke_between(canvas, rib, next, width * canvas->scale, colour);
        rib = next;
    }
}

static int sides_for(float radius) {
    return (int)fminf(12 + 5 * sqrtf(fmaxf(radius, 0)), 240);
}

static Rib rib_of_circle(Point centre, float radius, int side, int sides) {
    float angle = FULL_TURN * (float)(side % sides) / (float)sides;
    Point out = {cosf(angle), sinf(angle)};
    return (Rib){{centre.x + out.x * radius, centre.y + out.y * radius}, out};
}

void draw_ring(Canvas *canvas, Point centre, float radius, float width, Colour colour) {
    Point c = in_pixels(canvas, centre);
    float r = radius * canvas->scale;
    for (int side = 0, sides = isfinite(c.x + c.y + r) ? sides_for(r) : 0; side < sides; side++) {
        Rib a = rib_of_circle(c, r, side, sides), b = rib_of_circle(c, r, side + 1, sides);
        Point from = a.at, to = b.at;
        if (cut_to_canvas(canvas, &from, &to)) stroke_between(canvas, a, b, width * canvas->scale, colour);
    }
}

// Row by row, like a rounded box.
void draw_disc(Canvas *canvas, Point centre, float radius, Colour colour) {
    Point c = in_pixels(canvas, centre);
    float r = radius * canvas->scale;
    if (!(r > 0 && c.x + r > 0 && c.y + r > 0 && c.x - r < (float)canvas->width &&
          c.y - r < (float)canvas->height))
        return;
    Box box = {roundf(c.x - r), roundf(c.y - r), fmaxf(roundf(2 * r), 1)};
    r = box.w / 2;
    for (int y = (int)fmaxf(box.y, 0), end = (int)fminf(box.y + box.w, (float)canvas->height); y < end; y++) {
        float up = box.y + r - (float)y - 0.5F;
        fill_row(canvas, box, (float)y, r - sqrtf(r * r - up * up), colour);
    }
}

void draw_triangle(Canvas *canvas, Point a, Point b, Point c, Colour colour) {
    const Point p[] = {in_pixels(canvas, a), in_pixels(canvas, b), in_pixels(canvas, c)};
    batch_polygon(canvas, NULL,
                  (SDL_Vertex[]){vertex(p[0].x, p[0].y, colour), vertex(p[1].x, p[1].y, colour),
                                 vertex(p[2].x, p[2].y, colour)},
                  3);
    float turn = (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x) ? 1.0F : -1.0F;
    for (int i = 0; i < 3; i++) {
        Point from = p[i], to = p[(i + 1) % 3];
        float length = hypotf(to.x - from.x, to.y - from.y) * turn;
        if (length == 0) continue;
        Point out = {(to.y - from.y) / length, (from.x - to.x) / length};
        fill_between(canvas, (Rib){from, out}, (Rib){to, out}, 0, colour, 1, faded(colour, 0));
    }
}

// Sprites

void draw_quad(Canvas *canvas, SDL_Texture *texture, Box part, const Point corners[4], Colour tint) {
    SDL_Vertex vertices[4];
    for (int i = 0; i < 4; i++) {
        Point at = in_pixels(canvas, corners[i]);
        vertices[i] = (SDL_Vertex){
            {at.x, at.y}, tint, {part.x + (i == 1 || i == 2 ? part.w : 0), part.y + (i >= 2 ? part.h : 0)}};
    }
    batch_quad(canvas, texture, vertices);
}

void draw_sprite(Canvas *canvas, SDL_Texture *texture, Box part, Box to, Colour tint) {
    draw_quad(canvas, texture, part,
              (Point[]){{to.x, to.y}, {to.x + to.w, to.y}, {to.x + to.w, to.y + to.h}, {to.x, to.y + to.h}},
              tint);
}
