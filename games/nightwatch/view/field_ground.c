#include "view/field_ground.h"

#include <SDL.h>
#include <string.h>

// The soil is worked out on a lattice with cells of this many pixels, a row of so many at a time.
enum { CELL = 4, RUN = 64 };

// Below this many pixels to a tile there are no trees and stones, only their colours.
#define SCENERY_ZOOM 3.5F
// And below this, no tufts, cobbles or ripples.
#define DETAIL_ZOOM 7.0F

enum {
    DARK_GRASS = 0x3A6234,
    PALE_GRASS = 0x7C9648,
    EARTH = 0x846C50,
    SHALLOWS = 0x4C94A0,
    DEEPS = 0x1E4C78
};

static bool is_rocky(int x, int y) {
    return noise_at((float)x / 9 + 40.3F, (float)y / 9 + 7.6F) > 0.66F;
}

// The thicket is darker further in, which frames the open ground.
static float gloom_at(float depth) {
    return 1.25F - 0.1F * depth;
}

Pixel ground_tile_colour(const Land *land, int x, int y) {
    Plot plot = land_plot(land, x, y);
    uint32_t chance = seed_at(x, y) & 255;
    if (plot.terrain == TERRAIN_WATER)
        return pixel_mix(SHALLOWS, DEEPS, 64 + 192U * plot.depth / LAND_DEEPEST);
    if (plot.terrain == TERRAIN_OPEN)
        return pixel_mix(pixel_mix(DARK_GRASS, PALE_GRASS, 96 + chance / 4), EARTH, plot.wear);
    Pixel colour = plot.depth <= 2 && is_rocky(x, y) ? 0x74747A : 0x305434;
    return pixel_mix(colour, 0, 9U * plot.depth + chance / 3);
}

// ---- The soil

typedef struct Node {
    Pixel dry, wet;
    float wetness; // the shore is at a half
} Node;

typedef struct Blend {
    float water, thicket, depth, wear;
} Blend;

static Blend blend_plots(const Land *land, float x, float y) {
    int left = round_down(x - 0.5F), top = round_down(y - 0.5F);
    float across = x - 0.5F - (float)left, down = y - 0.5F - (float)top;
    Blend blend = {0};
    for (int i = 0; i < 4; i++) {
        Plot plot = land_plot(land, left + i % 2, top + i / 2);
        float weight = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
        blend.water += plot.terrain == TERRAIN_WATER ? weight : 0;
        blend.thicket += plot.terrain == TERRAIN_THICKET ? weight : 0;
        blend.depth += weight * (float)plot.depth;
        blend.wear += weight * (float)plot.wear / 255;
    }
    return blend;
}

static Node node_at(const Land *land, ploy_vec2 place, float detail) {
    Blend blend = blend_plots(land, place.x, place.y);
    // The layers of noise are turned against each other, which hides their squares.
    float broad = noise_at(0.09F * place.x + 0.05F * place.y, 0.1F * place.y - 0.05F * place.x);
    float middle = noise_at(0.4F * place.x - 0.25F * place.y, 0.45F * place.y + 0.25F * place.x);
    float fine = detail * (noise_at(1.7F * place.x + 0.6F * place.y, 2.1F * place.y - 0.6F * place.x) - 0.5F);

    Rgb grass = rgb_mix(rgb_of(DARK_GRASS), rgb_of(PALE_GRASS), 0.6F * broad + 0.4F * middle + 0.3F * fine);
    float bald = 0.45F * ramp(broad + 0.5F * middle + 0.2F * fine, 1.05F, 1.35F);
    float worn =
        ramp(blend.wear + 0.26F * (middle - 0.5F) + 0.26F * fine, 0.18F, 0.42F) * ramp(blend.wear, 0, 0.2F);
    Rgb dry = rgb_mix(grass, rgb_times(rgb_of(EARTH), 0.92F + 0.14F * middle + 0.12F * fine),
                      fmaxf(bald, 0.92F * worn));
    dry = rgb_mix(dry, rgb_of(0xA89468), 0.8F * ramp(blend.water + 0.2F * fine, 0.08F, 0.45F));
    dry = rgb_mix(dry, rgb_times(rgb_of(0x243420), gloom_at(blend.depth)), ramp(blend.thicket, -0.05F, 1));

    Node node = {.dry = pixel_of(dry), .wetness = blend.water * (0.8F + 0.4F * middle + 0.25F * fine)};
    node.wet = pixel_mix(SHALLOWS, DEEPS, byte_of(ramp(blend.depth + middle, 0.2F, 4)));
    return node;
}

static Pixel with_water(Pixel dry, const Node *corners[4], int x, int y, float zoom) {
    float across = (float)x / CELL, down = (float)y / CELL;
    float wetness = mix(mix(corners[0]->wetness, corners[1]->wetness, across),
                        mix(corners[2]->wetness, corners[3]->wetness, across), down);
    uint32_t share = (uint32_t)x * 256 / CELL;
    Pixel wet = pixel_mix(pixel_mix(corners[0]->wet, corners[1]->wet, share),
                          pixel_mix(corners[2]->wet, corners[3]->wet, share), (uint32_t)y * 256 / CELL);
    wet = pixel_mix(0xB8DCDC, wet, byte_of(ramp(wetness, 0.38F, 0.64F)));
    return pixel_mix(dry, wet, byte_of((wetness - 0.5F) * zoom + 0.5F));
}

// The cell's top left may be a little outside the raster.
static void paint_cell(const Lens *lens, const Node *corners[4], int left, int top) {
    const Raster *raster = &lens->raster;
    bool has_water =
        corners[0]->wetness + corners[1]->wetness + corners[2]->wetness + corners[3]->wetness > 0.25F;
    for (int y = SDL_max(-top, 0); y < SDL_min(CELL, raster->height - top); y++) {
        Pixel west = pixel_mix(corners[0]->dry, corners[2]->dry, (uint32_t)y * 256 / CELL);
        Pixel east = pixel_mix(corners[1]->dry, corners[3]->dry, (uint32_t)y * 256 / CELL);
        uint32_t grain = seed_at(lens->left + left, lens->top + top + y);
        for (int x = SDL_max(-left, 0); x < SDL_min(CELL, raster->width - left); x++) {
            Pixel pixel = pixel_mix(west, east, (uint32_t)x * 256 / CELL) + (grain >> 8 * x & 7) * 0x010101;
            raster->pixels[(top + y) * raster->pitch + left + x] =
                has_water ? with_water(pixel, corners, x, y, lens->zoom) : pixel;
        }
    }
}

static void paint_soil(const Land *land, const Lens *lens) {
    float detail = ramp(lens->zoom, 6, 14);
    int first_x = -(int)((unsigned)lens->left % CELL), first_y = -(int)((unsigned)lens->top % CELL);
    for (int left = first_x; left < lens->raster.width; left += RUN * CELL) {
        int cells = SDL_min(RUN, (lens->raster.width - left + CELL - 1) / CELL);
        Node rows[2][RUN + 1];
        for (int row = 0, top = first_y - CELL; top < lens->raster.height; row++, top += CELL) {
            Node *upper = rows[row % 2], *lower = rows[1 - row % 2];
            for (int i = 0; i <= cells; i++)
                lower[i] = node_at(land, lens_place(lens, left + i * CELL, top + CELL), detail);
            for (int i = 0; i < cells && row > 0; i++)
                paint_cell(lens, (const Node *[]){&upper[i], &upper[i + 1], &lower[i], &lower[i + 1]},
                           left + i * CELL, top);
        }
    }
}

// ---- What stands on it

// From afar. It works out a colour only where the tile changes.
static void paint_solid_tiles(const Land *land, const Lens *lens) {
    float step = 1 / lens->zoom;
    for (int y = 0; y < lens->raster.height; y++) {
        Pixel *row = lens->raster.pixels + y * lens->raster.pitch, colour = 0;
        ploy_tile tile = {INT32_MIN, round_down(((float)(lens->top + y) + 0.5F) * step)};
        for (int x = 0; x < lens->raster.width; x++) {
            int column = round_down(((float)(lens->left + x) + 0.5F) * step);
            if (column != tile.x) {
                tile.x = column;
                bool is_open = land_plot(land, tile.x, tile.y).terrain == TERRAIN_OPEN;
                colour = is_open ? 0 : ground_tile_colour(land, tile.x, tile.y);
            }
            if (colour) row[x] = colour;
        }
    }
}

static void stamp_litter(const Land *land, const Lens *lens, int x, int y) {
    Plot plot = land_plot(land, x, y);
    if (plot.terrain != TERRAIN_OPEN) return;
    uint32_t seed = seed_at(x, y), variant = seed % SCENERY_VARIANTS;
    ploy_vec2 centre = ploy_tile_centre((ploy_tile){x, y});
    Ink ink = ink_in((Rgb){1, 1, 1});
    if (plot.wear > 135) {
        lens_stamp(lens, art_of(ART_COBBLES, variant, (255 - plot.wear) * 4 / 121), lens->zoom, centre, &ink);
        return;
    }
    if (draw_of(seed, 0) > (plot.wear > 60 ? 0.14F : 0.9F * noise_at(0.2F * centre.x, 0.2F * centre.y)))
        return;
    if (plot.wear > 60 && variant % 2) variant = SCENERY_VARIANTS - 1;
    ploy_vec2 place = {centre.x + 0.4F * spread_of(seed, 1), centre.y + 0.4F * spread_of(seed, 2)};
    lens_stamp(lens, art_of(ART_TUFT, variant, 0), lens->zoom, place, &ink);
}

// Rock shows at the edge of the thicket. Further in, where there is no need to mark each tile, trees are
// fewer.
static void stamp_thicket(const Land *land, const Lens *lens, int x, int y) {
    Plot plot = land_plot(land, x, y);
    if (plot.terrain != TERRAIN_THICKET) return;
    uint32_t seed = seed_at(x, y), variant = seed % SCENERY_VARIANTS;
    bool is_rock = plot.depth <= 2 + (seed >> 8 & 1) && is_rocky(x, y);
    if (!is_rock && plot.depth > 1 && draw_of(seed, 0) < 0.3F) return;
    // A tall tree with open ground behind it would seem to stand on that.
    bool is_low = land_plot(land, x, y - 1).terrain == TERRAIN_OPEN;
    if (!is_rock) {
        bool is_oak = noise_at((float)x / 6, (float)y / 6) + 0.25F * spread_of(seed, 3) > 0.55F;
        variant = variant / 2 + (is_oak ? SCENERY_VARIANTS / 2 : 0);
    }
    float light = gloom_at(plot.depth) * (1 + 0.1F * spread_of(seed, 4)),
          jitter = plot.depth > 1 ? 0.36F : 0.2F;
    Ink ink = ink_in((Rgb){light, light, light});
    ploy_vec2 place = {(float)x + 0.5F + jitter * spread_of(seed, 1),
                       (float)y + 0.8F + 0.6F * jitter * spread_of(seed, 2)};
    lens_stamp(lens, art_of(is_rock ? ART_CRAG : ART_TREE, variant, 0), lens->zoom * (is_low ? 0.78F : 1),
               place, &ink);
}

typedef void TileFn(const Land *land, const Lens *lens, int x, int y);

// For each tile from which something that is this high can reach into view, the furthest first.
static void stamp_tiles(const Land *land, const Lens *lens, float height, TileFn *stamp) {
    Region region = lens_region(lens, 1.5F);
    for (int y = round_down(region.top); (float)y < region.bottom + height; y++) {
        for (int x = round_down(region.left); (float)x < region.right; x++) stamp(land, lens, x, y);
    }
}

static void paint_part(const Land *land, const Lens *whole, SDL_Rect part) {
    if (part.w <= 0 || part.h <= 0) return;
    Lens lens = *whole;
    lens.raster = (Raster){whole->raster.pixels + part.y * whole->raster.pitch + part.x, part.w, part.h,
                           whole->raster.pitch};
    lens.left += part.x;
    lens.top += part.y;
    paint_soil(land, &lens);
    if (lens.zoom < SCENERY_ZOOM) {
        paint_solid_tiles(land, &lens);
        return;
    }
    if (lens.zoom >= DETAIL_ZOOM) stamp_tiles(land, &lens, 0, stamp_litter);
    stamp_tiles(land, &lens, 1, stamp_thicket);
}

// Moves the picture so that what was at (right, down) is at the origin.
static void scroll(const Raster *raster, int right, int down) {
    int rows = raster->height - abs(down);
    size_t bytes = (size_t)(raster->width - abs(right)) * sizeof(Pixel);
    for (int i = 0; i < rows; i++) {
        Pixel *to = raster->pixels + (down > 0 ? i : raster->height - 1 - i) * raster->pitch;
        memmove(to + SDL_max(-right, 0), to + down * raster->pitch + SDL_max(right, 0), bytes);
    }
}

bool ground_update(Ground *ground, const Land *land, const Lens *lens) {
    Lens last = ground->lens;
    int width = lens->raster.width, height = lens->raster.height;
    int right = lens->left - last.left, down = lens->top - last.top;
    bool can_scroll = last.raster.width == width && last.raster.height == height && last.zoom == lens->zoom &&
                      ground->edition == land->edition && abs(right) < width && abs(down) < height;
    bool has_room = raster_resize(&last.raster, width, height);
    *ground = (Ground){*lens, land->edition};
    ground->lens.raster = last.raster;
    if (!has_room) return false;

    if (!can_scroll) {
        paint_part(land, &ground->lens, (SDL_Rect){0, 0, width, height});
    } else if (right || down) {
        scroll(&last.raster, right, down);
        paint_part(land, &ground->lens, (SDL_Rect){right > 0 ? width - right : 0, 0, abs(right), height});
        paint_part(land, &ground->lens, (SDL_Rect){0, down > 0 ? height - down : 0, width, abs(down)});
    }
    return true;
}

void ground_free(Ground *ground) {
    raster_free(&ground->lens.raster);
}

static bool is_overhung(const Land *land, int x, int y) {
    return land_plot(land, x, y + 1).terrain == TERRAIN_THICKET ||
           land_plot(land, x, y + 2).terrain == TERRAIN_THICKET;
}

void ground_glitter(const Land *land, const Lens *lens, Rgb light) {
    if (lens->zoom < DETAIL_ZOOM) return;
    Region region = lens_region(lens, 1);
    Pixel colour = pixel_of(rgb_plus(rgb_times(light, 0.6F), (Rgb){0.2F, 0.32F, 0.4F}));
    for (int y = round_down(region.top); (float)y < region.bottom; y++) {
        for (int x = round_down(region.left); (float)x < region.right; x++) {
            if (land_plot(land, x, y).terrain != TERRAIN_WATER || is_overhung(land, x, y)) continue;
            uint32_t seed = seed_at(x, y);
            float swell = sinf(1.1F * lens->seconds + FULL_TURN * draw_of(seed, 0));
            if (swell <= 0) continue;
            ploy_vec2 place = {(float)x + 0.5F + 0.2F * spread_of(seed, 1),
                               (float)y + 0.5F + 0.3F * spread_of(seed, 2)};
            ploy_vec2 point = lens_point(lens, place), half = {lens->zoom * 0.25F * swell, 0};
            raster_line(&lens->raster, ploy_vec2_sub(point, half), ploy_vec2_add(point, half),
                        lens->zoom / 20, colour, 0.5F * swell);
        }
    }
}
