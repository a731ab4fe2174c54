// The minimap. Its land is sampled once for each pixel, whatever the size of the map.
#include <string.h>

#include "view/field_looks.h"
#include "view/field_parts.h"
#include "view/theme.h"

// The part of a box that the land takes, in its own proportions.
static Box fit(const Land *land, Box box) {
    float width = (float)SDL_max(land->width, 1), height = (float)SDL_max(land->height, 1);
    float zoom = fminf(box.w / width, box.h / height);
    return (Box){box.x + (box.w - zoom * width) / 2, box.y + (box.h - zoom * height) / 2, zoom * width,
                 zoom * height};
}

ploy_vec2 field_minimap_place(const Field *field, Box box, Point point) {
    Box map = fit(&field->land, box);
    return (ploy_vec2){within((point.x - map.x) / map.w, 0, 1) * (float)field->land.width,
                       within((point.y - map.y) / map.h, 0, 1) * (float)field->land.height};
}

static bool update_land(Minimap *minimap, const Land *land, int width, int height) {
    Raster *raster = &minimap->land;
    if (raster->width == width && raster->height == height && minimap->edition == land->edition) return true;
    if (!raster_resize(raster, width, height)) return false;
    minimap->edition = land->edition;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Pixel colour = ground_tile_colour(land, (2 * x + 1) * land->width / (2 * width),
                                              (2 * y + 1) * land->height / (2 * height));
            raster->pixels[y * raster->pitch + x] = pixel_mix(colour, 0x0A1228, 120);
        }
    }
    return true;
}

// Zombies are plotted first, so that a horde does not hide the town.
static void plot_agents(const Field *field, const Lens *lens, bool wants_zombies) {
    Region region = lens_region(lens, 0);
    int size = (int)fmaxf(lens->zoom + 0.6F, lens->density);
    for (uint32_t i = 0; i < field->census->count; i++) {
        const Sighting *seen = &field->census->items[i];
        if ((seen->kind == KIND_ZOMBIE) != wants_zombies || seen->kind == KIND_ARROW ||
            !region_has(region, seen->to))
            continue;
        int side = seen->kind == KIND_HALL ? size + 2 : size;
        Pixel colour = pixel_mix(dot_colour_of(seen->kind), 0, seen->act == ACT_LIES_BURIED ? 90 : 0);
        raster_fill(&lens->raster, lens_x(lens, seen->to.x) - side / 2, lens_y(lens, seen->to.y) - side / 2,
                    side, side, colour);
    }
}

static void draw_view(Canvas *canvas, Box map, float zoom, const Camera *camera) {
    ploy_vec2 least = camera_place(camera, (Point){camera->box.x, camera->box.y});
    ploy_vec2 most =
        camera_place(camera, (Point){camera->box.x + camera->box.w, camera->box.y + camera->box.h});
    float left = within(least.x * zoom, 0, map.w - 3), top = within(least.y * zoom, 0, map.h - 3);
    float right = within(most.x * zoom, left + 3, map.w), bottom = within(most.y * zoom, top + 3, map.h);
    draw_outline(canvas, (Box){map.x + left, map.y + top, right - left, bottom - top}, 1, faded(INK, 0.85F));
}

void field_draw_minimap(Field *field, Box box, const Camera *camera) {
    Minimap *minimap = &field->minimap;
    Box map = fit(&field->land, box);
    SDL_Rect pixels = pixels_of_box(field->canvas, map);
    if (!field->land.plots ||
        !pane_resize(&minimap->pane, field->canvas, pixels.w, pixels.h, SDL_PIXELFORMAT_RGB888) ||
        !update_land(minimap, &field->land, pixels.w, pixels.h))
        return;

    Lens lens = {.raster = minimap->pane.raster,
                 .atlas = field->atlas,
                 .zoom = (float)pixels.w / (float)field->land.width,
                 .density = canvas_scale(field->canvas)};
    memcpy(lens.raster.pixels, minimap->land.pixels, (size_t)(lens.raster.pitch * pixels.h) * sizeof(Pixel));
    plot_agents(field, &lens, true);
    plot_agents(field, &lens, false);
    Ink ink = ink_in((Rgb){1, 1, 1});
    for (uint32_t i = 0; i < field->graveyard_count && field->daylight[1] > 0; i++) {
        if (region_has(lens_region(&lens, 0), field->graveyards[i]))
            lens_stamp(&lens, art_of(ART_OMEN, 0, 0), 11 * lens.density, field->graveyards[i], &ink);
    }
    pane_commit(&minimap->pane);
    pane_show(&minimap->pane, field->canvas, pixels);
    draw_view(field->canvas, map, map.w / (float)field->land.width, camera);
}
