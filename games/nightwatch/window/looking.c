// Where the player looks: panning, zooming and following.
#include <math.h>

#include "window/shell.h"

#define PAN_SPEED 700.0F // points a second
#define EDGE 3.0F        // the width of the rim at which the mouse pans
#define ABOVE_SHOP 40.0F
#define MOST_ZOOM 72.0F

static ploy_vec2 land_size(const Shell *shell) {
    const ploy_grid *grid = shell->night->grid;
    return (ploy_vec2){(float)ploy_grid_width(grid), (float)ploy_grid_height(grid)};
}

// From the whole land up to a few tiles.
static float fitting_zoom(const Shell *shell, float zoom) {
    Box box = shell->camera.box;
    ploy_vec2 size = land_size(shell);
    return fminf(MOST_ZOOM, fmaxf(zoom, 0.8F * fminf(box.w / size.x, box.h / size.y)));
}

void look_at(Shell *shell, ploy_vec2 place) {
    ploy_vec2 size = land_size(shell);
    shell->camera.centre = (ploy_vec2){SDL_clamp(place.x, 0, size.x), SDL_clamp(place.y, 0, size.y)};
}

// The place under the pivot stays there.
void look_closer(Shell *shell, Point pivot, float factor) {
    Camera *camera = &shell->camera;
    ploy_vec2 before = camera_place(camera, pivot);
    camera->zoom = fitting_zoom(shell, camera->zoom * factor);
    look_at(shell, ploy_vec2_add(camera->centre, ploy_vec2_sub(before, camera_place(camera, pivot))));
}

void zoom_by_key(Shell *shell, int which) {
    look_closer(shell, camera_point(&shell->camera, shell->camera.centre), which > 0 ? 1.25F : 0.8F);
}

// The town, and in a siege the hordes round it too. In a game it keeps clear of the shop.
void look_home(Shell *shell, int which) {
    (void)which;
    const Setting *setting = &shell->night->setting;
    Camera *camera = &shell->camera;
    bool is_game = game_standing(shell->night).is_game;
    camera->box = canvas_box(shell->canvas);
    camera->zoom = shell->options->zoom ? (float)shell->options->zoom
                                        : fitting_zoom(shell, camera->box.h / (3 * setting->town_radius + 4));
    shell->is_following = false;
    ploy_vec2 hall = ploy_tile_centre(setting->halls[0]);
    look_at(shell, (ploy_vec2){hall.x, hall.y + (is_game ? ABOVE_SHOP / camera->zoom : 0)});
}

void toggle_follow(Shell *shell, int which) {
    (void)which;
    shell->is_following = !shell->is_following && ploy_alive(shell->night->world, shell->selection.subject);
    journal(shell, shell->is_following ? "following" : "not following");
}

static float edge_push(float at, float length) {
    return at < EDGE ? -1.0F : at > length - EDGE ? 1.0F : 0;
}

bool look_on(Shell *shell, double seconds) {
    Camera *camera = &shell->camera;
    if (shell->scene || shell->screen != SCREEN_PLAY) return false;
    Point way = shell->pan;
    if (shell->mouse.is_inside && shell->mouse.drag != DRAG_LAND && shell->mouse.drag != DRAG_MINIMAP) {
        way.x += edge_push(shell->mouse.at.x, camera->box.w);
        way.y += edge_push(shell->mouse.at.y, camera->box.h);
    }
    ploy_vec2 before = camera->centre, place;
    if (way.x != 0 || way.y != 0) {
        shell->is_following = false;
        float tiles = PAN_SPEED * (float)seconds / camera->zoom;
        look_at(shell, ploy_vec2_add(before, ploy_vec2_scale(ploy_vec2_normalize(way), tiles)));
        return true;
    }
    if (!shell->is_following || !field_find(shell->field, shell->selection.subject, &place, NULL))
        return false;
    float share = 1 - expf(-8 * (float)seconds);
    look_at(shell, ploy_vec2_add(before, ploy_vec2_scale(ploy_vec2_sub(place, before), share)));
    return ploy_vec2_distance(camera->centre, place) * camera->zoom > 0.5F;
}
