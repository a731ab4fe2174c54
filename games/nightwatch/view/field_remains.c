#include "view/field_remains.h"

#include <SDL.h>

#include "view/field_looks.h"

// In seconds.
#define CORPSE_LIFE 16.0F
#define RUBBLE_LIFE 90.0F
#define FALL_TIME 0.36F
#define DUST_LIFE 1.8F
#define GLINT_LIFE 0.5F

// Below this many pixels to a tile they would only be dirt.
#define LEAST_ZOOM 5.0F

static const Remnant *remnant_at(const RemnantRing *ring, uint32_t index) {
    return &ring->items[(ring->first + index) % SDL_arraysize(ring->items)];
}

static void push(RemnantRing *ring, Remnant remnant) {
    const uint32_t size = SDL_arraysize(ring->items);
    ring->items[(ring->first + ring->count) % size] = remnant;
    if (ring->count < size)
        ring->count++;
    else
        ring->first = (ring->first + 1) % size;
}

void remains_clear(Remains *remains) {
    remains->ruins.count = remains->corpses.count = remains->glints.count = 0;
}

void remains_gather(Remains *remains, const Census *last, int64_t tick) {
    for (uint32_t i = 0; i < last->count; i++) {
        const Sighting *seen = &last->items[i];
        if (seen->has_survived) continue;
        RemnantRing *ring = is_building(seen->kind) ? &remains->ruins
                            : is_figure(seen->kind) ? &remains->corpses
                                                    : &remains->glints;
        push(ring, (Remnant){*seen, (float)(tick - 1)});
    }
}

typedef void RemnantFn(const Sighting *last, ploy_vec2 foot, float age, const Lens *lens, Ink ink);

static void draw_ring_of(const RemnantRing *ring, float life, const Lens *lens, const Light *light,
                         RemnantFn *draw) {
    if (lens->zoom < LEAST_ZOOM) return;
    Region region = lens_region(lens, 3);
    for (uint32_t i = 0; i < ring->count; i++) {
        const Remnant *remnant = remnant_at(ring, i);
        float age = fmaxf(lens->tick - remnant->tick, 0) / NIGHT_TICKS_PER_SECOND;
        ploy_vec2 foot = above(remnant->last.to, -FOOTING);
        if (age < life && region_has(region, foot))
            draw(&remnant->last, foot, age, lens, ink_in(light_at(light, lens, foot)));
    }
}

// The building sinks into its own rubble.
static void draw_ruin(const Sighting *last, ploy_vec2 foot, float age, const Lens *lens, Ink ink) {
    const float collapse = 0.55F;
    if (age < collapse) {
        Ink sinking = ink;
        sinking.sunk = 1 + (int)(lens->zoom * height_of(last->kind) * age * age / (collapse * collapse));
        sinking.glow = 0;
        Art art = look_of(last, lens);
        art.frame = DAMAGE_STAGES - 1;
        lens_stamp(lens, art, lens->zoom, above(foot, -0.1F), &sinking);
    }
    ink.opacity = ramp(age, 0, collapse / 2) * (1 - ramp(age, 0.8F * RUBBLE_LIFE, RUBBLE_LIFE));
    Art rubble = art_of(ART_RUBBLE, sighting_seed(last) % SCENERY_VARIANTS, last->kind != KIND_WALL);
    lens_stamp(lens, rubble, lens->zoom * (last->kind == KIND_HALL ? 2 : 1), foot, &ink);
}

static void draw_corpse(const Sighting *last, ploy_vec2 foot, float age, const Lens *lens, Ink ink) {
    if (last->act == ACT_LIES_BURIED) return;
    Art art = look_of(last, lens);
    art.frame = (uint8_t)(POSE_FALL + (int)within(age / FALL_TIME * FALL_FRAMES, 0, FALL_FRAMES - 1));
    ink.light = rgb_times(ink.light, 1 - 0.42F * ramp(age, FALL_TIME / 2, 1.5F));
    ink.opacity = 1 - ramp(age, 0.25F * CORPSE_LIFE, CORPSE_LIFE);
    lens_stamp(lens, art, lens->figure_zoom, foot, &ink);
}

void remains_draw(const Remains *remains, const Lens *lens, const Light *light) {
    draw_ring_of(&remains->ruins, RUBBLE_LIFE, lens, light, draw_ruin);
    draw_ring_of(&remains->corpses, CORPSE_LIFE, lens, light, draw_corpse);
}

// It bursts out and slows, and stones fly through it.
static void draw_dust(const Sighting *last, ploy_vec2 foot, float age, const Lens *lens, Ink ink) {
    float share = age / DUST_LIFE, spread = sqrtf(share) * 0.95F * height_of(last->kind);
    uint32_t seed = sighting_seed(last);
    Pixel stone_colour = pixel_of(rgb_times(ink.light, 0.5F));
    ink.light = rgb_times(ink.light, 0.75F);
    ink.opacity = 0.6F * (1 - ramp(share, 0.1F, 1));
    for (int i = 0; i < 9; i++) {
        ploy_vec2 way = ploy_vec2_from_angle(FULL_TURN * ((float)i + draw_of(seed, i)) / 9);
        float speed = 0.5F + draw_of(seed, i + 10);
        ploy_vec2 place = {foot.x + way.x * spread * speed, foot.y + 0.5F * way.y * spread * speed};
        lens_stamp(lens, art_of(ART_PUFF, 0, 2 + (int)(8 * sqrtf(share))), lens->zoom,
                   above(place, 0.3F + 0.7F * share * speed), &ink);

        float height = 0.5F + age * (3.5F * speed - 7 * age);
        ploy_vec2 stone =
            lens_point(lens, (ploy_vec2){foot.x + 1.6F * way.y * age, foot.y + way.x * age - height});
        if (height > 0) raster_line(&lens->raster, stone, stone, 0.13F * lens->zoom, stone_colour, 1);
    }
}

static void draw_glint(const Sighting *last, ploy_vec2 foot, float age, const Lens *lens, Ink ink) {
    float share = age / GLINT_LIFE;
    ink.opacity = 1 - share;
    if (last->kind == KIND_ARROW) {
        ink.opacity *= ink.opacity;
        lens_stamp(lens, art_of(ART_SPARK, 0, 0), lens->figure_zoom, above(foot, arrow_height(last, 1, 0)),
                   &ink);
        return;
    }
    for (int i = 0; i < 5; i++) {
        ploy_vec2 offset =
            ploy_vec2_scale(ploy_vec2_from_angle(FULL_TURN * ((float)i - 1.25F) / 5), 0.6F * sqrtf(share));
        lens_stamp(lens, art_of(ART_SPARK, 0, 0), lens->figure_zoom,
                   above(ploy_vec2_add(foot, offset), 0.35F + 0.3F * share), &ink);
    }
}

void remains_draw_dust(const Remains *remains, const Lens *lens, const Light *light) {
    draw_ring_of(&remains->ruins, DUST_LIFE, lens, light, draw_dust);
    draw_ring_of(&remains->glints, GLINT_LIFE, lens, light, draw_glint);
}
