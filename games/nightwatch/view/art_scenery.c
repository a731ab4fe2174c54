// What grows and lies on the land. A variant is the seed of its shape.
#include "view/art.h"

static void paint_pine(Painter *painter, uint32_t seed) {
    Pixel green = pixel_mix(0x30684C, 0x468050, (uint32_t)(256 * draw_of(seed, 0)));
    float height = 1.75F + 0.55F * draw_of(seed, 1), width = 0.62F + 0.12F * draw_of(seed, 2);
    for (int tier = 0; tier < 4; tier++) {
        float share = (float)tier / 4, half = width * (1 - 0.78F * share), light = 0.8F + 0.5F * share;
        float low = -0.3F - (height - 0.35F) * share * 0.88F, high = fmaxf(low - 0.85F, -height);
        float x = 0.04F * spread_of(seed, 3 + tier);
        paint_oval(painter, x, low + 0.1F, 0.75F * half, 0.16F, glaze(0x08140E, 0.5F));
        PAINT_POLYGON(painter, flat(pixel_times(green, 0.72F * light)), {x, high}, {x + half, low},
                      {x + 0.4F * half, low + 0.13F}, {x - 0.1F, low + 0.1F});
        PAINT_POLYGON(painter, shaded(pixel_times(green, 1.25F * light)), {x, high},
                      {x + 0.12F * half, low + 0.08F}, {x - 0.45F * half, low + 0.13F}, {x - half, low});
    }
}

static void paint_oak(Painter *painter, uint32_t seed) {
    Pixel green = pixel_mix(0x447C3C, 0x709040, (uint32_t)(256 * draw_of(seed, 0)));
    float size = 0.62F + 0.14F * draw_of(seed, 1), middle = -0.4F - size;
    paint_oval(painter, 0, middle, size, 0.9F * size, flat(pixel_times(green, 0.5F)));
    // The clumps wind inwards and up to the light.
    for (int i = 0; i < 15; i++) {
        float share = (float)i / 15, angle = 2.4F * (float)i + draw_of(seed, 2) * FULL_TURN;
        float reach = size * 0.72F * sqrtf(1 - share), radius = size * (0.32F + 0.1F * draw_of(seed, 3 + i));
        float x = reach * cosf(angle) - 0.1F * share, y = 0.85F * reach * sinf(angle) - 0.16F * share;
        paint_oval(painter, x, middle + y, radius, 0.88F * radius,
                   shaded(pixel_times(green, 0.82F + 0.2F * share - 0.2F * x - 0.36F * y)));
    }
}

// The first half are pines.
void paint_tree(Painter *painter, Art art) {
    uint32_t seed = scramble(art.variant + 31U);
    paint_oval(painter, 0.25F, 0, 0.8F, 0.42F, shadow(0.4F));
    painter_outline(painter, 0.35F);
    paint_limb(painter, (ploy_vec2){0, 0}, (ploy_vec2){0, -0.6F}, 0.11F, 0.07F, shaded(0x54402C));
    if (art.variant < SCENERY_VARIANTS / 2)
        paint_pine(painter, seed);
    else
        paint_oak(painter, seed);
}

// A boulder of three facets, on a point of the ground.
static void paint_boulder(Painter *painter, float x, float y, float size, uint32_t seed) {
    Pixel grey = pixel_mix(0x84868C, 0x9C9488, (uint32_t)(256 * draw_of(seed, 0)));
    float high = size * (1.1F + 0.5F * draw_of(seed, 1));
    ploy_vec2 west = {x - size, y - 0.1F * size}, east = {x + size, y - 0.15F * size};
    ploy_vec2 south = {x + 0.3F * size * spread_of(seed, 2), y + 0.35F * size};
    ploy_vec2 left = {x - size * (0.6F + 0.25F * draw_of(seed, 3)), y - 0.8F * high};
    ploy_vec2 right = {x + size * (0.5F + 0.3F * draw_of(seed, 4)), y - 0.85F * high};
    ploy_vec2 back = {x + 0.3F * size * spread_of(seed, 5), y - 1.2F * high},
              peak = {south.x, y - 0.58F * high};
    PAINT_POLYGON(painter, shaded(pixel_times(grey, 0.56F)), west, left, back, right, east, south);
    PAINT_POLYGON(painter, shaded(pixel_times(grey, 0.86F)), west, left, peak, south);
    PAINT_POLYGON(painter, ((Paint){MEDIUM_PAINT, pixel_times(grey, 1.15F), 1, 0.12F}), left, back, right,
                  peak);
    if (draw_of(seed, 6) < 0.4F)
        paint_oval(painter, left.x + 0.45F * size, left.y, 0.3F * size, 0.16F * size, glaze(0x68883C, 0.7F));
}

void paint_crag(Painter *painter, Art art) {
    uint32_t seed = scramble(art.variant + 57U);
    paint_oval(painter, 0.18F, 0.02F, 0.85F, 0.45F, shadow(0.4F));
    painter_outline(painter, 0.45F);
    paint_boulder(painter, 0, -0.08F, 0.5F + 0.2F * draw_of(seed, 0), seed + 1);
    paint_boulder(painter, 0.42F * spread_of(seed, 1), 0.17F, 0.14F + 0.14F * draw_of(seed, 2), seed + 2);
}

// Mostly grass. The last variants are flowers, and the very last pebbles.
void paint_tuft(Painter *painter, Art art) {
    static const Pixel petals[] = {0xF0ECDC, 0xF0D058, 0xB8A0E8};
    uint32_t seed = scramble(art.variant + 83U);
    int flower = art.variant - (SCENERY_VARIANTS - 4);
    for (int i = 0; i < (flower < 0 ? 5 : 3); i++) {
        float x = 0.05F * (float)(i - 2), height = 0.14F + 0.16F * draw_of(seed, i);
        ploy_vec2 spot = {0.28F * spread_of(seed, i + 10), 0.2F * spread_of(seed, i + 20)};
        if (flower < 0) {
            Paint blade = glaze(i % 2 ? 0x9CB45C : 0x345428, 0.7F);
            paint_limb(painter, (ploy_vec2){x, 0}, (ploy_vec2){2.2F * x + 0.04F, -height}, 0.028F, 0.01F,
                       blade);
        } else if (flower < 3) {
            paint_line(painter, spot.x, spot.y, spot.x, spot.y + 0.13F, 0.03F, glaze(0x345428, 0.7F));
            paint_oval(painter, spot.x, spot.y, 0.045F, 0.04F, flat(petals[flower]));
        } else {
            paint_oval(painter, spot.x + 0.02F, spot.y + 0.03F, 0.4F * height, 0.25F * height,
                       glaze(0, 0.3F));
            paint_oval(painter, spot.x, spot.y, 0.35F * height, 0.25F * height, shaded(0x989088));
        }
    }
}

// A tile of paving about its anchor. The frame says how many of its stones are missing, in quarters.
void paint_cobbles(Painter *painter, Art art) {
    uint32_t seed = scramble(art.variant + 101U);
    for (int i = 0; i < 12; i++) {
        if (4 * draw_of(seed, i) < (float)art.frame) continue;
        int row = i / 3, column = i % 3;
        float x = ((float)column - (row % 2 ? 0.75F : 1.25F)) / 3 + 0.025F * spread_of(seed, i + 20);
        float y = ((float)row - 1.5F) / 4 + 0.02F * spread_of(seed, i + 40);
        Pixel colour = pixel_times(0x948C80, 0.85F + 0.25F * draw_of(seed, i + 60));
        paint_line(painter, x - 0.05F, y + 0.025F, x + 0.06F, y + 0.025F, 0.22F, glaze(0x281C14, 0.3F));
        paint_line(painter, x - 0.05F, y, x + 0.05F, y, 0.19F, (Paint){MEDIUM_PAINT, colour, 0.85F, 0.14F});
    }
}
