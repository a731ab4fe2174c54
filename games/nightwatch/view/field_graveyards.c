// The marks of the places where the hordes rise.
#include "view/field_parts.h"

enum { GRAVES = 16, DASHES = 20 };

// They wind outwards as the seeds of a sunflower do, so none is on top of another.
static void draw_graves(const Field *field, const Lens *lens, ploy_vec2 centre) {
    uint32_t seed = seed_at(round_down(centre.x), round_down(centre.y));
    for (int i = 0; i < GRAVES; i++) {
        float reach = 0.85F * field->graveyard_radius * sqrtf(((float)i + 1) / GRAVES);
        ploy_vec2 way = ploy_vec2_from_angle(2.4F * (float)i + 0.3F * draw_of(seed, i));
        ploy_vec2 place = ploy_vec2_add(centre, ploy_vec2_scale(way, reach));
        if (land_plot(&field->land, round_down(place.x), round_down(place.y)).terrain != TERRAIN_OPEN)
            continue;
        Ink ink = ink_in(light_at(&field->light, lens, place));
        lens_stamp(lens, art_of(ART_GRAVE, (seed + (uint32_t)i) % 8, 0), lens->zoom, place, &ink);
    }
}

static void draw_warning(const Field *field, const Lens *lens, ploy_vec2 centre, float opacity) {
    ploy_vec2 point = lens_point(lens, centre);
    float radius = field->graveyard_radius * lens->zoom;
    for (int i = 0; i < DASHES; i++) {
        float angle = FULL_TURN * (float)i / DASHES + 0.12F * lens->seconds;
        ploy_vec2 from = ploy_vec2_scale(ploy_vec2_from_angle(angle), radius);
        ploy_vec2 to = ploy_vec2_scale(ploy_vec2_from_angle(angle + 0.5F * FULL_TURN / DASHES), radius);
        raster_line(&lens->raster, ploy_vec2_add(point, from), ploy_vec2_add(point, to), 2.5F * lens->density,
                    0xE83828, 0.8F * opacity);
    }
    Ink ink = ink_in((Rgb){1, 1, 1});
    ink.opacity = opacity;
    ink.glow = 0.8F + 0.2F * sinf(3 * lens->seconds);
    float scale = fmaxf(1.6F * lens->zoom, 22 * lens->density);
    lens_stamp(lens, art_of(ART_OMEN, 0, 0), scale, above(centre, 0.3F + 0.12F * sinf(2 * lens->seconds)),
               &ink);
}

void field_draw_graveyards(const Field *field, const Lens *lens, float daylight) {
    Region region = lens_region(lens, field->graveyard_radius + 2);
    for (uint32_t i = 0; i < field->graveyard_count; i++) {
        if (!region_has(region, field->graveyards[i])) continue;
        draw_graves(field, lens, field->graveyards[i]);
        if (daylight > 0) draw_warning(field, lens, field->graveyards[i], ramp(daylight, 0, 0.3F));
    }
}
