// Observing a night, and the order in which its picture is put together.
#include <stdlib.h>

#include "sim/game.h"
#include "view/field_parts.h"

// A picture with more pixels than this is made smaller, and stretched.
#define MOST_PIXELS (1920.0F * 1200)
#define LEAST_ZOOM 0.05F
#define FURTHEST (4.0F * PLOY_GRID_MAX_SIDE)

// Below this zoom figures shrink half as fast as the land, unless there are so many that they would be a
// blur.
#define READABLE_ZOOM 19.0F
enum { CROWD = 20000 };

Field *field_create(Canvas *canvas) {
    Field *field = calloc(1, sizeof *field);
    if (!field) return NULL;
    field->canvas = canvas;
    field->census = &field->censuses[0];
    field->between = 1;
    field->atlas = atlas_create();
    if (field->atlas) return field;
    free(field);
    return NULL;
}

void field_free(Field *field) {
    if (!field) return;
    atlas_free(field->atlas);
    land_free(&field->land);
    census_free(&field->censuses[0]);
    census_free(&field->censuses[1]);
    pane_free(&field->pane);
    for (int i = 0; i < MOST_PORTRAITS; i++) pane_free(&field->portraits[i].pane);
    ground_free(&field->ground);
    light_free(&field->light);
    cast_free(&field->cast);
    pane_free(&field->minimap.pane);
    raster_free(&field->minimap.land);
    free(field);
}

void field_observe(Field *field, const Night *night, bool has_jumped, bool notes_doings) {
    Census *last = field->census;
    // With nothing seen before, or after a step back, it is a jump whatever the caller says.
    bool goes_on = !has_jumped && last->capacity && ploy_now(night->world) >= last->tick;
    field->census = &field->censuses[last == &field->censuses[0]];
    census_take(field->census, goes_on ? last : NULL, night, notes_doings);
    if (goes_on && field->census->capacity)
        remains_gather(&field->remains, last, field->census->tick);
    else
        remains_clear(&field->remains);
    land_survey(&field->land, night);

    float daylight = game_standing(night).daylight;
    if (!goes_on) field->daylight[0] = daylight;
    if (goes_on && field->census->tick > last->tick) field->daylight[0] = field->daylight[1];
    field->daylight[1] = daylight;
    field->graveyard_count = game_graveyards(night, field->graveyards, MOST_GRAVEYARDS);
    field->graveyard_radius = within(night->rules.horde_radius, 2, 8);
}

// Also makes the pane of the right size. False if there is nothing to draw on.
static bool focus(Field *field, const Camera *camera, SDL_Rect pixels, Lens *lens) {
    if (pixels.w <= 0 || pixels.h <= 0) return false;
    float scale = canvas_scale(field->canvas), zoom = scale * within(camera->zoom, LEAST_ZOOM, 1e4F);
    float shrink = fminf(sqrtf(MOST_PIXELS / ((float)pixels.w * (float)pixels.h)), PAINTER_MOST_SCALE / zoom);
    shrink = fminf(shrink, 1);
    int width = (int)ceilf((float)pixels.w * shrink), height = (int)ceilf((float)pixels.h * shrink);
    if (!pane_resize(&field->pane, field->canvas, width, height, SDL_PIXELFORMAT_RGB888)) return false;

    *lens = (Lens){.raster = field->pane.raster,
                   .atlas = field->atlas,
                   .zoom = zoom * shrink,
                   .density = scale * shrink,
                   .between = field->between};
    lens->left =
        round_down(within(camera->centre.x, -FURTHEST, FURTHEST) * lens->zoom - (float)width / 2 + 0.5F);
    lens->top =
        round_down(within(camera->centre.y, -FURTHEST, FURTHEST) * lens->zoom - (float)height / 2 + 0.5F);
    bool is_crowded = field->census->count > CROWD;
    float readable = fminf((lens->zoom + READABLE_ZOOM * lens->density) / 2, 1.5F * lens->zoom);
    lens->figure_zoom = is_crowded ? lens->zoom : fmaxf(lens->zoom, readable);
    lens->tick = (float)(field->census->tick - 1) + field->between;
    lens->seconds = lens->tick / NIGHT_TICKS_PER_SECOND;
    return true;
}

static const Pixel *choose_overlay(const Doings *doings, const FieldStyle *style,
                                   Pixel colours[MOST_DOINGS]) {
    if (!style->colour_of) return NULL;
    for (int i = 0; i < doings->count; i++) {
        Colour colour = style->colour_of(style->user, doings->items[i].name);
        colours[i] = (Pixel)colour.r << 16 | (Pixel)colour.g << 8 | colour.b;
    }
    return colours;
}

void field_draw(Field *field, const Camera *camera, const FieldStyle *style) {
    field->between = within(style->between, 0, 1);
    float daylight = mix(field->daylight[0], field->daylight[1], field->between);
    Pixel colours[MOST_DOINGS];
    const Pixel *overlay = choose_overlay(&field->census->doings, style, colours);
    SDL_Rect pixels = pixels_of_box(field->canvas, camera->box);
    Light *light = &field->light;
    Lens lens;
    if (!focus(field, camera, pixels, &lens) || !ground_update(&field->ground, &field->land, &lens) ||
        !light_begin(light, &lens, daylight, overlay != NULL))
        return;

    cast_gather(&field->cast, field->census, &lens);
    cast_add_fires(&field->cast, &lens, light);
    light_shine(light, &lens, &field->ground.lens.raster);
    if (!overlay) ground_glitter(&field->land, &lens, light->sky);
    remains_draw(&field->remains, &lens, light);
    field_draw_graveyards(field, &lens, overlay ? 0 : daylight);
    cast_draw(&field->cast, field->census, &lens, light, overlay);
    remains_draw_dust(&field->remains, &lens, light);
    if (!overlay) cast_draw_health(&field->cast, &lens);
    pane_commit(&field->pane);
    pane_show(&field->pane, field->canvas, pixels);
}

void field_count_doings(const Field *field, void (*count)(void *user, const char *strategy, uint32_t agents),
                        void *user) {
    const Doings *doings = &field->census->doings;
    for (int i = 0; i < doings->count && field->census->has_doings; i++) {
        if (doings->items[i].agents) count(user, doings->items[i].name, doings->items[i].agents);
    }
}
