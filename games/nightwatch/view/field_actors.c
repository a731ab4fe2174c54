// Drawing the cast, and the light of their fires.
#include <SDL.h>

#include "view/field_cast.h"
#include "view/field_looks.h"

// In seconds.
#define FLASH_TIME 0.14F
#define RISING_TIME 1.3F
#define BAR_TIME 2.5F

// From this many pixels to a tile, houses are sprites even where people are dots.
#define ROOF_ZOOM 3.5F

typedef struct Show {
    const Cast *cast;
    const Lens *lens;
    const Light *light;
    const Pixel *overlay;
    float scale; // of figures
} Show;

// ---- Fire

static float flicker(const Lens *lens, uint32_t seed) {
    return 0.8F + 0.4F * noise_at(7 * lens->seconds, (float)(seed % 4096));
}

void cast_add_fires(const Cast *cast, const Lens *lens, Light *light) {
    static const struct {
        float radius, strength;
    } fires[KIND_OTHER + 1] = {
        [KIND_WALL] = {4.8F, 1},  [KIND_HOUSE] = {3.2F, 0.6F}, [KIND_HALL] = {9.5F, 1.4F},
        [KIND_PEON] = {3, 0.55F}, [KIND_BONUS] = {1.8F, 0.5F},
    };
    for (uint32_t i = 0; i < cast->count; i++) {
        const Actor *actor = &cast->actors[i];
        int kind = actor->seen->kind;
        if (fires[kind].radius == 0 || (kind == KIND_WALL && !actor->has_torch)) continue;
        // The light of windows falls to the front.
        ploy_vec2 place = above(actor->foot, kind == KIND_HOUSE || kind == KIND_HALL ? -0.6F : 0);
        light_add_fire(light, lens, place, fires[kind].radius,
                       fires[kind].strength * flicker(lens, sighting_seed(actor->seen)));
    }
}

static void draw_flame(const Show *show, ploy_vec2 place, float size, uint32_t seed, float opacity) {
    if (opacity <= 0 || show->overlay) return;
    Ink ink = ink_in((Rgb){1, 1, 1});
    ink.opacity = opacity;
    int frame = (int)(((unsigned)round_down(11 * show->lens->seconds) + seed) % FLAME_FRAMES);
    lens_stamp(show->lens, art_of(ART_FLAME, 0, frame), size * show->lens->zoom, place, &ink);
}

static void draw_smoke(const Show *show, ploy_vec2 source, uint32_t seed, Ink ink) {
    enum { PUFFS = 4 };
    float thickness = ink.opacity;
    ink.wash = (Rgb){0};
    for (int i = 0; i < PUFFS && !show->overlay && !show->cast->is_far; i++) {
        float age = 0.22F * show->lens->seconds + draw_of(seed, 2) + (float)i / PUFFS;
        age -= floorf(age);
        ink.opacity = thickness * ramp(age, 0, 0.1F) * (1 - age);
        ploy_vec2 place = {source.x + 0.8F * age * age, source.y - 1.5F * age};
        lens_stamp(show->lens, art_of(ART_PUFF, 0, (int)(6 * age)), show->lens->zoom, place, &ink);
    }
}

// ---- Each sort of actor

static Ink ink_for(const Show *show, const Actor *actor) {
    const Sighting *seen = actor->seen;
    if (show->overlay) {
        Rgb colour = rgb_of(show->overlay[seen->doing]);
        // Buildings are large and many, and would outshine those who act.
        if (is_building(seen->kind))
            return (Ink){.light = rgb_times(colour, 0.5F), .wash = rgb_times(colour, 0.3F), .opacity = 1};
        return (Ink){.wash = colour, .opacity = 1};
    }
    Ink ink = ink_in(light_at(show->light, show->lens, actor->foot));
    float flash = 1 - ramp(seconds_since(seen->since_hurt, show->lens), 0, FLASH_TIME);
    Rgb wound = seen->kind == KIND_ZOMBIE ? (Rgb){1, 1, 0.9F} : (Rgb){1, 0.25F, 0.18F};
    flash *= is_building(seen->kind) ? 0.25F : 0.7F;
    ink.light = rgb_times(ink.light, 1 - flash);
    ink.wash = rgb_times(is_building(seen->kind) ? (Rgb){1, 1, 1} : wound, flash);
    if (seen->kind != KIND_BONUS) ink.glow = 0.3F + 0.7F * show->light->darkness;
    return ink;
}

static void draw_building(const Show *show, const Actor *actor) {
    const Lens *lens = show->lens;
    const Sighting *seen = actor->seen;
    uint32_t seed = sighting_seed(seen);
    Art art = look_of(seen, lens);
    Ink ink = ink_for(show, actor);
    if (seen->kind == KIND_WALL) art.variant = actor->joins;
    float unbuilt = 1 - ramp(seconds_since(seen->since_born, lens), -0.15F, 0.3F);
    Ink rising = ink;
    rising.opacity = 1 - unbuilt;
    lens_stamp(lens, art, lens->zoom, above(actor->foot, 0.6F * unbuilt), &rising);

    float stretch = atlas_stock_scale(lens->zoom) / lens->zoom;
    if (seen->kind == KIND_WALL) {
        if (!actor->has_torch) return;
        ploy_vec2 base = above(actor->foot, -0.03F * (float)(art.frame * art.frame));
        lens_stamp(lens, art_of(ART_TORCH, 0, 0), lens->zoom, base, &ink);
        draw_flame(show, above(base, stretch * TORCH_HEIGHT), 1, seed,
                   ramp(show->light->darkness, 0.1F, 0.4F));
        return;
    }
    bool is_hall = seen->kind == KIND_HALL, burns = art.frame >= DAMAGE_STAGES - 2;
    if (is_hall) draw_flame(show, above(actor->foot, stretch * BEACON_HEIGHT), 1.7F, seed, 1);
    if (burns)
        draw_flame(show, ploy_vec2_add(actor->foot, (ploy_vec2){is_hall ? -0.7F : -0.3F, -0.7F}), 1.7F,
                   seed + 3, 1);
    ink.opacity = burns ? 1 : 0.5F;
    if (burns) ink.light = rgb_times(ink.light, 0.35F);
    if (burns || (!is_hall && seed / HOUSE_VARIANTS % 2))
        draw_smoke(show, ploy_vec2_add(actor->foot, (ploy_vec2){0.33F, -1.4F}), seed, ink);
}

static void draw_figure(const Show *show, const Actor *actor) {
    const Sighting *seen = actor->seen;
    uint32_t seed = sighting_seed(seen);
    Ink ink = ink_for(show, actor);
    float rising = seconds_since(seen->since_risen, show->lens) / RISING_TIME;
    float buried = seen->act == ACT_LIES_BURIED ? 1 : 1 - ramp(rising, 0, 1);
    Ink earth = ink;
    if (seen->kind == KIND_ZOMBIE) {
        // Close up there are few, and each matters.
        float lift =
            show->light->darkness * (0.06F + 0.26F * ramp(show->lens->zoom / show->lens->density, 22, 36));
        ink.light =
            rgb_times(rgb_mix(ink.light, (Rgb){1.2F, 1.2F, 1.1F}, lift), 1 + 0.14F * spread_of(seed, 3));
        ink.glow *= 0.9F + 0.5F * sinf(2.3F * show->lens->seconds + FULL_TURN * draw_of(seed, 4));
        ink.sunk = (int)(show->scale * buried * (0.66F + 0.12F * spread_of(seed, 5)));
    } else if (!show->overlay) {
        // The player's own are never lost in the dark.
        ink.light = (Rgb){fmaxf(ink.light.r, 0.95F), fmaxf(ink.light.g, 0.9F), fmaxf(ink.light.b, 0.9F)};
    }
    lens_stamp(show->lens, look_of(seen, show->lens), show->scale, actor->foot, &ink);
    if (!ink.sunk || show->overlay) return;
    earth.opacity = ramp(buried, 0, 0.3F);
    lens_stamp(show->lens, art_of(ART_MOUND, seed % 4, 0), show->scale, actor->foot, &earth);
}

static void draw_bonus(const Show *show, const Actor *actor) {
    float phase = 3 * show->lens->seconds + FULL_TURN * draw_of(sighting_seed(actor->seen), 0);
    Ink ink = ink_for(show, actor);
    ink.opacity = ramp(seconds_since(actor->seen->since_born, show->lens), -0.1F, 0.3F);
    lens_stamp(show->lens, art_of(ART_BONUS, 0, 0), show->scale,
               above(actor->foot, 0.03F * sinf(phase) + 0.5F * (1 - ink.opacity)), &ink);
    ink.opacity = ramp(sinf(phase), 0.2F, 1);
    lens_stamp(show->lens, art_of(ART_SPARK, 0, 0), show->scale,
               (ploy_vec2){actor->foot.x - 0.08F, actor->foot.y - 0.5F}, &ink);
}

// Where an arrow's picture was, or will be, so many tiles further along its flight.
static ploy_vec2 arrow_point(const Show *show, const Actor *arrow, float further) {
    const Sighting *seen = arrow->seen;
    ploy_vec2 ahead = ploy_vec2_scale(ploy_vec2_normalize(seen->facing), further);
    float height = arrow_height(seen, show->lens->between, further);
    return lens_point(show->lens, above(ploy_vec2_add(arrow->foot, ahead), height));
}

static void draw_arrow(const Show *show, const Actor *arrow) {
    enum { TRAIL = 4 };
    const Raster *raster = &show->lens->raster;
    float size = show->scale / show->lens->zoom, width = fmaxf(0.055F * show->scale, 1.1F);
    ploy_vec2 foot = lens_point(show->lens, arrow->foot);
    ploy_vec2 half = ploy_vec2_scale(ploy_vec2_normalize(arrow->seen->facing), 0.3F * show->scale);
    raster_line(raster, ploy_vec2_sub(foot, half), ploy_vec2_add(foot, half), 1.6F * width, 0, 0.35F);

    Pixel colour = show->overlay ? show->overlay[arrow->seen->doing] : 0xFFE8B8;
    float behind = fminf(arrow->seen->flown, 2.6F) / TRAIL;
    for (int i = 0; i < TRAIL; i++)
        raster_line(raster, arrow_point(show, arrow, -behind * (float)i),
                    arrow_point(show, arrow, -behind * (float)(i + 1)), width, colour,
                    0.3F * (1 - (float)i / TRAIL));
    ploy_vec2 tail = arrow_point(show, arrow, -0.35F * size), tip = arrow_point(show, arrow, 0.35F * size);
    raster_line(raster, tail, tip, width, colour, 1);
    raster_line(raster, tail, arrow_point(show, arrow, -0.24F * size), 2 * width,
                show->overlay ? colour : 0xE85840, 1);
    raster_line(raster, tip, arrow_point(show, arrow, 0.28F * size), 1.7F * width,
                show->overlay ? colour : 0xFFFFFF, 1);
}

// ---- All of them

// One who walks is a bright head on a darker body, and each has a shade of its own. Without that a crowd
// would look like spilt paint.
static void draw_dot(const Show *show, const Sighting *seen, ploy_vec2 place) {
    const Lens *lens = show->lens;
    bool is_built = is_building(seen->kind);
    float tiles = (is_built ? 1.9F : 0.9F) * radius_of(seen->kind);
    int size = (int)SDL_max(tiles * lens->zoom + 0.5F, SDL_max(lens->density, 1));
    int x = lens_x(lens, place.x) - size / 2, y = lens_y(lens, place.y) - size / 2;
    if (show->overlay) {
        raster_fill(&lens->raster, x, y, size, size, show->overlay[seen->doing]);
        return;
    }
    uint32_t shade = sighting_seed(seen) % (is_built ? 40 : 128) + (seen->act == ACT_LIES_BURIED ? 80 : 0);
    Pixel colour = pixel_mix(dot_colour_of(seen->kind), 0x0C1824, shade);
    raster_fill(&lens->raster, x, y, size, size, colour);
    if (size > 1)
        raster_fill(&lens->raster, x, y + size - (size - 1) / 2, size, size / 2,
                    pixel_mix(colour, 0x080C14, 160));
}

static void draw_dots(const Show *show, const Census *census) {
    Region region = lens_region(show->lens, 1);
    for (uint32_t i = 0; i < census->count; i++) {
        const Sighting *seen = &census->items[i];
        ploy_vec2 place = sighting_place(seen, show->lens->between);
        if (seen->kind == KIND_ZOMBIE && region_has(region, place)) draw_dot(show, seen, place);
    }
    for (uint32_t i = 0; i < show->cast->count; i++) {
        const Actor *actor = &show->cast->actors[i];
        bool has_roof = actor->seen->kind == KIND_HOUSE || actor->seen->kind == KIND_HALL;
        if (has_roof && show->lens->zoom >= ROOF_ZOOM)
            draw_building(show, actor);
        else
            draw_dot(show, actor->seen, above(actor->foot, FOOTING));
    }
}

void cast_draw(const Cast *cast, const Census *census, const Lens *lens, const Light *light,
               const Pixel *overlay) {
    Show show = {cast, lens, light, overlay, lens->figure_zoom};
    if (cast->is_far) {
        draw_dots(&show, census);
        return;
    }
    Region near = lens_region(lens, 2);
    for (uint32_t i = 0; i < cast->count; i++) {
        const Actor *actor = &cast->actors[i];
        int kind = actor->seen->kind;
        if (is_building(kind))
            draw_building(&show, actor);
        else if (kind == KIND_BONUS)
            draw_bonus(&show, actor);
        else if (kind != KIND_ARROW && region_has(near, actor->foot))
            draw_figure(&show, actor);
    }
    for (uint32_t i = 0; i < cast->count; i++) {
        if (cast->actors[i].seen->kind == KIND_ARROW) draw_arrow(&show, &cast->actors[i]);
    }
}

// A zombie's shows only while it is being hurt, or a horde would be all bars.
void cast_draw_health(const Cast *cast, const Lens *lens) {
    if (lens->zoom < 11 * lens->density) return;
    float scale = lens->figure_zoom;
    int rim = (int)fmaxf(lens->density, 1), height = (int)within(0.09F * scale + 0.5F, 2, 5 * lens->density);
    for (uint32_t i = 0; i < cast->count; i++) {
        const Sighting *seen = cast->actors[i].seen;
        float health = sighting_health(seen);
        bool is_zombie = seen->kind == KIND_ZOMBIE;
        if (health == 1 || (is_zombie && seconds_since(seen->since_hurt, lens) > BAR_TIME)) continue;
        int width = (int)(scale * radius_of(seen->kind) * (is_zombie ? 1 : 1.3F));
        float size = is_building(seen->kind) ? lens->zoom : scale;
        int x = lens_x(lens, cast->actors[i].foot.x) - width / 2;
        // A wall's is at its foot, clear of its torch and of those who batter it from behind.
        float up = seen->kind == KIND_WALL ? -0.36F : height_of(seen->kind) + 0.1F;
        int y = lens_y(lens, cast->actors[i].foot.y) - (int)(size * up) - height;
        Pixel colour = is_zombie ? 0xB83830 : health > 0.6F ? 0x68D070 : health > 0.3F ? 0xF0C040 : 0xF05840;
        raster_fill(&lens->raster, x - rim, y - rim, width + 2 * rim, height + 2 * rim, 0x101014);
        raster_fill(&lens->raster, x, y, (int)ceilf(health * (float)width), height, colour);
    }
}
