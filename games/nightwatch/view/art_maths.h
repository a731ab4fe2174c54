// Colours as numbers, blending, and the noise that takes the place of chance in all that is drawn.
#ifndef NIGHTWATCH_ART_MATHS_H
#define NIGHTWATCH_ART_MATHS_H

#include <math.h>
#include <ploy/base/maths.h>

#define FULL_TURN (2 * PLOY_PI)

// 1 is full, and light may be more.
typedef struct Rgb {
    float r, g, b;
} Rgb;

typedef uint32_t Pixel; // 0xRRGGBB

// NaN gives `least`.
static inline float within(float value, float least, float most) {
    float raised = value > least ? value : least;
    return raised < most ? raised : most;
}

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

static inline float ease(float share) {
    return share * share * (3 - 2 * share);
}

// Goes smoothly from 0 at `from` to 1 at `to`.
static inline float ramp(float value, float from, float to) {
    return ease(within((value - from) * (1 / (to - from)), 0, 1));
}

// Without SSE4, floorf is a call.
static inline int round_down(float value) {
    int whole = (int)value;
    return whole - (value < (float)whole);
}

static inline Rgb rgb_of(Pixel pixel) {
    const float step = 1.0F / 255;
    return (Rgb){(float)(pixel >> 16 & 255) * step, (float)(pixel >> 8 & 255) * step,
                 (float)(pixel & 255) * step};
}

static inline uint32_t byte_of(float share) {
    return (uint32_t)(int)within(share * 255 + 0.5F, 0, 255);
}

static inline Pixel pixel_of(Rgb colour) {
    return byte_of(colour.r) << 16 | byte_of(colour.g) << 8 | byte_of(colour.b);
}

static inline Rgb rgb_times(Rgb colour, float factor) {
    return (Rgb){colour.r * factor, colour.g * factor, colour.b * factor};
}

static inline Rgb rgb_plus(Rgb one, Rgb other) {
    return (Rgb){one.r + other.r, one.g + other.g, one.b + other.b};
}

static inline Rgb rgb_mix(Rgb from, Rgb to, float share) {
    return (Rgb){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share)};
}

// `share` is out of 256. Red and blue are far enough apart to share a multiplication.
static inline Pixel pixel_mix(Pixel from, Pixel to, uint32_t share) {
    uint32_t red_blue = (from & 0xFF00FF) * (256 - share) + (to & 0xFF00FF) * share;
    uint32_t green = (from & 0xFF00) * (256 - share) + (to & 0xFF00) * share;
    return (red_blue >> 8 & 0xFF00FF) | (green >> 8 & 0xFF00);
}

static inline Pixel pixel_times(Pixel pixel, float factor) {
    return pixel_of(rgb_times(rgb_of(pixel), factor));
}

static inline uint32_t scramble(uint32_t bits) {
    bits = (bits ^ bits >> 15) * 0x9E3779B1U;
    bits = (bits ^ bits >> 13) * 0x7FEB352DU;
    return bits ^ bits >> 16;
}

static inline uint32_t seed_at(int x, int y) {
    return scramble((uint32_t)x * 0x01000193U + (uint32_t)y * 0x5BD1E995U + 1);
}

// A seed's draw of this number, from 0 up to 1.
static inline float draw_of(uint32_t seed, int number) {
    return (float)(int)(scramble(seed + (uint32_t)number * 0x632BE5ABU) >> 8) * 0x1p-24F;
}

// The same, from -1 up to 1.
static inline float spread_of(uint32_t seed, int number) {
    return 2 * draw_of(seed, number) - 1;
}

static inline float hill_at(uint32_t corner) {
    return (float)(int)((corner ^ corner >> 16) * 0x9E3779B1U >> 24) * (1.0F / 255);
}

// Smooth hills from 0 to 1, about 1 apart. It is asked for often, so the corners get a cheaper hash than
// seeds do.
static inline float noise_at(float x, float y) {
    const uint32_t column_step = 0x632BE5ABU, row_step = 0x5BD1E995U;
    int left = round_down(x), top = round_down(y);
    uint32_t west = (uint32_t)left * column_step, north = (uint32_t)top * row_step;
    uint32_t east = west + column_step, south = north + row_step;
    float across = ease(x - (float)left), down = ease(y - (float)top);
    return mix(mix(hill_at(west ^ north), hill_at(east ^ north), across),
               mix(hill_at(west ^ south), hill_at(east ^ south), across), down);
}

#endif
