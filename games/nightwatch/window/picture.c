// The whole picture, from the field at the bottom to the notices on top.
#include <math.h>

#include "window/shell.h"

// Behind the title it drifts round the town, which it keeps to the right of the menu.
static Camera title_camera(const Shell *shell) {
    const Setting *setting = &shell->night->setting;
    Camera camera = {canvas_box(shell->canvas), ploy_tile_centre(setting->halls[0]), 0};
    float turn = ((float)ploy_now(shell->night->world) + pace_between(shell)) / 400;
    camera.zoom = camera.box.h / (2.1F * setting->town_radius + 9);
    camera.centre.x += 2 * cosf(turn) - 170 / camera.zoom;
    camera.centre.y += 2 * sinf(turn);
    return camera;
}

static void draw_world(Shell *shell) {
    Camera *camera = &shell->camera;
    camera->box = canvas_box(shell->canvas);
    if (shell->scene) *camera = scene_camera(shell);
    if (shell->screen == SCREEN_TITLE) *camera = title_camera(shell);
    FieldStyle style = {.between = pace_between(shell),
                        .user = shell->inspector,
                        .colour_of = shell->shows_overlay ? inspector_colour_of : NULL};
    field_draw(shell->field, camera, &style);
    if (shell->screen != SCREEN_PLAY) return;
    canvas_clip(shell->canvas, &camera->box);
    draw_selection(shell);
    inspector_draw_lines(shell->inspector, shell->field, camera);
    draw_ghost(shell);
    canvas_clip(shell->canvas, NULL);
}

// Says which time it is, when that is not simply the present. Returns the room that is left.
static Box draw_banner(Shell *shell, Box room) {
    const Pace *pace = &shell->pace;
    double now = (double)ploy_now(shell->night->world);
    char text[160];
    if (pace->is_rewinding) {
        snprintf(text, sizeof text, "« Rewinding  %.1f s%s",
                 (pace->rewound_from - now) / NIGHT_TICKS_PER_SECOND,
                 pace->is_past_spent ? ", as far as it goes" : "");
        draw_outline(shell->canvas, shell->camera.box, 4, faded(INK_COOL, 0.6F));
    } else if (match_is_replay(shell)) {
        snprintf(text, sizeof text, "Replay  %s of %s", minutes(now / NIGHT_TICKS_PER_SECOND).text,
                 minutes((double)shell->match->stage.replay.info.last_tick / NIGHT_TICKS_PER_SECOND).text);
    } else {
        return room;
    }
    float width = text_width(shell->canvas, FONT_BOLD, text) + 28;
    Box box = {room.x + (room.w - width) / 2, room.y, width, 30};
    draw_rounded(shell->canvas, box, 6, PANEL);
    draw_text(shell->canvas, FONT_BOLD, (Point){box.x + 14, text_top(shell, FONT_BOLD, box)}, INK_COOL, text);
    return (Box){room.x, room.y + box.h + 4, room.w, room.h - box.h - 4};
}

void draw_picture(Shell *shell) {
    canvas_begin(shell->canvas, BACKDROP);
    draw_world(shell); // which asks where the buttons were
    shell->button_count = 0;
    shell->minimap = shell->mind = shell->script = (Box){0};
    Box room = box_inset(canvas_box(shell->canvas), GAP);
    if (shell->screen != SCREEN_TITLE && !(shell->options->show & SHOW_BARE))
        room = draw_banner(shell, shell->scene ? draw_scene_frame(shell) : draw_hud(shell));
    if (shell->screen != SCREEN_PLAY) draw_menu_screen(shell);
    draw_notices(shell, draw_mistake(shell, room));
    canvas_end(shell->canvas);
}

void show_wait(Shell *shell, const char *text) {
    canvas_begin(shell->canvas, BACKDROP);
    Box all = canvas_box(shell->canvas);
    draw_text_centred(shell->canvas, FONT_HEADING, (Point){all.w / 2, text_top(shell, FONT_HEADING, all)},
                      INK_GOLD, text);
    canvas_end(shell->canvas);
    SDL_RenderPresent(shell->display.renderer);
}
