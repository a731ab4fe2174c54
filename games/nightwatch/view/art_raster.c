#include "view/art_raster.h"

#include <SDL.h>
#include <stdlib.h>

bool raster_resize(Raster *raster, int width, int height) {
    if (raster->pixels && raster->width == width && raster->height == height) return true;
    raster_free(raster);
    int pitch = (width + RASTER_BLOCK - 1) / RASTER_BLOCK * RASTER_BLOCK;
    Pixel *pixels = calloc((size_t)pitch * (size_t)height, sizeof *pixels);
    if (pixels) *raster = (Raster){pixels, width, height, pitch};
    return pixels != NULL;
}

void raster_free(Raster *raster) {
    free(raster->pixels);
    *raster = (Raster){0};
}

// Red, green and blue are worked on at once, in 20 bits each of one word. A byte times a factor out of 256
// leaves room there for sums of up to 16 times white.
enum { LANE = 20 };
#define EACH_LANE (UINT64_C(1) << 2 * LANE | UINT64_C(1) << LANE | 1)

static uint64_t lanes(uint64_t red, uint64_t green, uint64_t blue) {
    return red << 2 * LANE | green << LANE | blue;
}

static uint64_t lanes_of(Pixel pixel) {
    return lanes(pixel >> 16 & 255, pixel >> 8 & 255, pixel & 255);
}

// Divides by 256, and makes what is more than white white.
static Pixel pixel_of_lanes(uint64_t sum) {
    uint64_t excess = ((sum >> 16 & 15 * EACH_LANE) + 15 * EACH_LANE) >> 4 & EACH_LANE;
    uint64_t bytes = (sum >> 8 | excess * 255) & 255 * EACH_LANE;
    return (Pixel)(bytes >> (2 * LANE - 16) | bytes >> (LANE - 8) | (bytes & 255)) & 0xFFFFFF;
}

static uint32_t factor_of(float value) {
    return (uint32_t)(int)(within(value, 0, 3) * 256);
}

void raster_stamp(const Raster *raster, const Sprite *sprite, int x, int y, const Ink *ink) {
    int left = x + sprite->left, top = y + sprite->top + ink->sunk;
    int first = SDL_max(left, 0), end = SDL_min(left + sprite->width, raster->width);
    int bottom = SDL_min(top + sprite->height, ink->sunk ? SDL_min(y + 1, raster->height) : raster->height);

    Rgb light = rgb_times(ink->light, ink->opacity), tint = rgb_times(ink->wash, ink->opacity);
    uint32_t red = factor_of(light.r), green = factor_of(light.g), blue = factor_of(light.b);
    uint32_t glow = factor_of(ink->glow * ink->opacity), opacity = factor_of(fminf(ink->opacity, 1));
    uint64_t wash = lanes(factor_of(tint.r), factor_of(tint.g), factor_of(tint.b));

    for (int row = SDL_max(top, 0); row < bottom; row++) {
        const Texel *texels = sprite->texels + (row - top) * sprite->width;
        Pixel *pixels = raster->pixels + row * raster->pitch;
        for (int column = first; column < end; column++) {
            Texel texel = texels[column - left];
            if (!(texel.paint | texel.glow)) continue;
            uint32_t cover = (texel.paint >> 24) * opacity >> 8;
            uint64_t sum = lanes((texel.paint >> 16 & 255) * red, (texel.paint >> 8 & 255) * green,
                                 (texel.paint & 255) * blue);
            sum += lanes_of(pixels[column]) * (256 - cover) + wash * (texel.glow >> 24);
            if (texel.glow & 0xFFFFFF) sum += lanes_of(texel.glow) * glow;
            pixels[column] = pixel_of_lanes(sum);
        }
    }
}

void raster_line(const Raster *raster, ploy_vec2 from, ploy_vec2 to, float width, Pixel colour,
                 float opacity) {
    float reach = width / 2 + 0.5F, columns = (float)raster->width, rows = (float)raster->height;
    int left = (int)within(fminf(from.x, to.x) - reach, 0, columns);
    int right = (int)within(fmaxf(from.x, to.x) + reach + 1, 0, columns);
    int top = (int)within(fminf(from.y, to.y) - reach, 0, rows);
    int bottom = (int)within(fmaxf(from.y, to.y) + reach + 1, 0, rows);
    ploy_vec2 along = ploy_vec2_sub(to, from);
    float inverse = 1 / (ploy_vec2_dot(along, along) + 1e-6F), most = 256 * within(opacity, 0, 1);

    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            ploy_vec2 offset = {(float)x + 0.5F - from.x, (float)y + 0.5F - from.y};
            float share = within(ploy_vec2_dot(offset, along) * inverse, 0, 1);
            offset = ploy_vec2_sub(offset, ploy_vec2_scale(along, share));
            float square = ploy_vec2_dot(offset, offset);
            if (square >= reach * reach) continue;
            Pixel *pixel = &raster->pixels[y * raster->pitch + x];
            *pixel = pixel_mix(*pixel, colour, (uint32_t)(within(reach - sqrtf(square), 0, 1) * most));
        }
    }
}
