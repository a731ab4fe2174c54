#include "view/field_light.h"

#include <stdlib.h>
#include <string.h>

// Pixels from one node to the next.
enum { SPACING = RASTER_BLOCK, BLOCK_BYTES = SPACING * sizeof(Pixel) };

static const Rgb moonlight = {0.24F, 0.37F, 0.62F}, twilight = {0.8F, 0.55F, 0.55F},
                 sunlight = {1.06F, 1.03F, 0.96F};
static const Rgb firelight = {2.2F, 1.02F, -0.1F}, dimness = {0.24F, 0.26F, 0.33F};

bool light_begin(Light *light, const Lens *lens, float daylight, bool is_dimmed) {
    int columns = (int)lens->raster.pitch / SPACING + 1, rows = (lens->raster.height - 1) / SPACING + 2;
    if (columns != light->columns || rows != light->rows) {
        light_free(light);
        light->fires = malloc((size_t)columns * (size_t)rows * sizeof *light->fires);
        if (!light->fires || !raster_resize(&light->scratch, lens->raster.width, 4)) return false;
        light->columns = columns;
        light->rows = rows;
    }
    for (int i = 0; i < columns * rows; i++) light->fires[i] = 0;
    Rgb sky =
        rgb_mix(rgb_mix(moonlight, twilight, ramp(daylight, 0, 0.5F)), sunlight, ramp(daylight, 0.4F, 1));
    light->sky = is_dimmed ? dimness : sky;
    light->darkness = is_dimmed ? 0 : 1 - ramp(daylight, 0, 0.85F);
    light->pallor = is_dimmed ? 0.7F : 0.55F * light->darkness;
    return true;
}

void light_free(Light *light) {
    free(light->fires);
    raster_free(&light->scratch);
    *light = (Light){0};
}

void light_add_fire(Light *light, const Lens *lens, ploy_vec2 place, float radius, float strength) {
    if (light->darkness == 0) return;
    // One that is smaller than the lattice is spread thinner, or it would twinkle as the camera moves.
    float reach = radius * lens->zoom / SPACING, least = 1.6F;
    if (reach < least) strength *= reach * reach / (least * least);
    reach = fmaxf(reach, least);
    ploy_vec2 centre = ploy_vec2_scale(lens_point(lens, place), 1.0F / SPACING);
    float columns = (float)light->columns, rows = (float)light->rows, inverse = 1 / (reach * reach);
    int left = (int)within(centre.x - reach + 1, 0, columns),
        right = (int)within(centre.x + reach + 1, 0, columns);
    int top = (int)within(centre.y - reach + 1, 0, rows), bottom = (int)within(centre.y + reach + 1, 0, rows);
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            float near = within(
                1 - inverse * ploy_vec2_distance_squared((ploy_vec2){(float)x, (float)y}, centre), 0, 1);
            light->fires[y * light->columns + x] += strength * near * near / (1 + 7 * (1 - near));
        }
    }
}

// Many fires together are little brighter than a few.
static float warmth_of(const Light *light, float fires) {
    return light->darkness * fires / (1.5F + fires);
}

Rgb light_at(const Light *light, const Lens *lens, ploy_vec2 place) {
    ploy_vec2 point = ploy_vec2_scale(lens_point(lens, place), 1.0F / SPACING);
    float x = within(point.x, 0, (float)light->columns - 1.001F),
          y = within(point.y, 0, (float)light->rows - 1.001F);
    const float *upper = &light->fires[(int)y * light->columns + (int)x], *lower = upper + light->columns;
    float across = x - (float)(int)x, down = y - (float)(int)y;
    float warmth =
        warmth_of(light, mix(mix(upper[0], upper[1], across), mix(lower[0], lower[1], across), down));
    Rgb lift = rgb_times((Rgb){0.26F, 0.23F, 0.14F}, light->darkness * (1 - warmth));
    return rgb_plus(rgb_plus(light->sky, lift), rgb_times((Rgb){1.7F, 1.05F, 0.2F}, warmth));
}

// A row of nodes, with the pixels between them filled in. A factor of 128 leaves a colour as it is.
typedef struct Band {
    Pixel *factors, *haze;
} Band;

static void fill_band(const Light *light, const Lens *lens, int row, Band band) {
    float drift = 0.035F * lens->seconds, down = 2 * (float)row / (float)light->rows - 1;
    float grain = fminf(0.085F, lens->zoom / 80); // of the clouds, which must stay larger than the lattice
    Pixel last_factor = 0, last_haze = 0;
    for (int column = 0; column < light->columns; column++) {
        ploy_vec2 at = ploy_vec2_scale(lens_place(lens, column * SPACING, row * SPACING), grain);
        float cloud = 0.65F * noise_at(at.x + 0.4F * at.y + drift, 1.3F * at.y - 0.3F * at.x) +
                      0.35F * noise_at(2.1F * at.x - 2 * drift, 3.9F * at.y + drift);
        float across = 2 * (float)column / (float)light->columns - 1;
        float vignette = 1 - (0.08F + 0.16F * light->darkness) * (across * across + down * down);
        float warmth = warmth_of(light, light->fires[row * light->columns + column]);

        Rgb sky = rgb_times(light->sky, vignette * (1 + (0.16F + 0.4F * light->darkness) * (cloud - 0.5F)));
        Pixel factor = pixel_of(rgb_times(rgb_plus(sky, rgb_times(firelight, warmth)), 0.5F));
        float mist = light->darkness * vignette * (1 - warmth) * (0.08F + 1.1F * ramp(cloud, 0.45F, 0.95F));
        Pixel haze = pixel_of(
            rgb_plus(rgb_times((Rgb){0.035F, 0.05F, 0.09F}, mist), rgb_times((Rgb){0.1F, 0.03F, 0}, warmth)));
        for (uint32_t i = 0; i < SPACING && column > 0; i++) {
            *band.factors++ = pixel_mix(last_factor, factor, i * 256 / SPACING);
            *band.haze++ = pixel_mix(last_haze, haze, i * 256 / SPACING);
        }
        last_factor = factor;
        last_haze = haze;
    }
}

static uint16_t blend_bytes(const Pixel *one, const Pixel *other, int byte, uint16_t weight,
                            uint16_t other_weight) {
    return (uint16_t)(((const uint8_t *)one)[byte] * weight + ((const uint8_t *)other)[byte] * other_weight);
}

// `down` is in pixels from the upper band, and `pallor`, out of 256, is how far the ground's colours turn to
// grey. The channels are alike, so this goes by bytes, with a fixed count that compilers make vector code of.
static void shine_block(Pixel *to, const Pixel *ground, Band upper, Band lower, uint16_t down,
                        uint16_t pallor) {
    Pixel greys[SPACING], lit[SPACING];
    for (int i = 0; i < SPACING; i++)
        greys[i] = (ground[i] & 0xFF00) << 8 | (ground[i] & 0xFF00) | (ground[i] & 0xFF00) >> 8;
    uint16_t up = (uint16_t)(SPACING - down), vigour = (uint16_t)(256 - pallor);
    for (int i = 0; i < BLOCK_BYTES; i++) {
        uint16_t colour = blend_bytes(ground, greys, i, vigour, pallor) / 256;
        uint16_t factor = blend_bytes(upper.factors, lower.factors, i, up, down) / SPACING;
        uint16_t haze = blend_bytes(upper.haze, lower.haze, i, up, down) / SPACING;
        int16_t sum = (int16_t)((uint16_t)(colour * factor) / 128 + haze);
        ((uint8_t *)lit)[i] = (uint8_t)(sum < 255 ? sum : 255);
    }
    memcpy(to, lit, sizeof lit);
}

static Band band_from(Band band, ptrdiff_t x) {
    return (Band){band.factors + x, band.haze + x};
}

void light_shine(Light *light, const Lens *lens, const Raster *ground) {
    ptrdiff_t pitch = ground->pitch;
    Pixel *scratch = light->scratch.pixels;
    const Band bands[] = {{scratch, scratch + pitch}, {scratch + 2 * pitch, scratch + 3 * pitch}};
    uint16_t pallor = (uint16_t)(256 * light->pallor);
    fill_band(light, lens, 0, bands[0]);
    for (int y = 0; y < ground->height; y++) {
        int row = y / SPACING;
        Band upper = bands[row % 2], lower = bands[1 - row % 2];
        if (y % SPACING == 0) fill_band(light, lens, row + 1, lower);
        for (ptrdiff_t x = 0; x < pitch; x += SPACING)
            shine_block(&lens->raster.pixels[y * pitch + x], &ground->pixels[y * pitch + x],
                        band_from(upper, x), band_from(lower, x), (uint16_t)(y % SPACING), pallor);
    }
}
