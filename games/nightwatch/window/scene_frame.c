// What is drawn round a scene: its caption, the mind of its star, and the script that drives it.
#include <math.h>

#include "window/folder.h"
#include "window/shell.h"

typedef struct Layout {
    Box field, caption, script, mind;
} Layout;

enum { CAPTION_MARGIN = 10 };

static Layout lay_out(const Shell *shell) {
    Box all = canvas_box(shell->canvas);
    float top = BAR_HEIGHT + GAP, height = all.h - top - GAP, width = all.w - INSPECTOR_WIDTH - 3 * GAP;
    float caption =
        2 * CAPTION_MARGIN + draw_paragraph(shell->canvas, FONT_BODY, (Point){0}, width - 2 * CAPTION_MARGIN,
                                            (Colour){0}, shell->scene->caption);
    float field = roundf(0.46F * (height - caption)), script = top + field + caption + 2 * GAP;
    return (Layout){.field = {GAP, top, width, field},
                    .caption = {GAP, top + field + GAP, width, caption},
                    .script = {GAP, script, width, top + height - script},
                    .mind = {width + 2 * GAP, top, INSPECTOR_WIDTH, height}};
}

Camera scene_camera(const Shell *shell) {
    Box box = lay_out(shell).field;
    const Scene *scene = shell->scene;
    return (Camera){box, scene->centre, fminf(box.w / scene->size.x, box.h / scene->size.y)};
}

static void draw_scene_bar(Shell *shell) {
    Canvas *canvas = shell->canvas;
    Box bar = draw_bar(shell);
    draw_button(shell, (Button){{GAP, 6, 76, 26}, open_next_scene, -1}, "Previous", "", false);
    draw_button(shell, (Button){{GAP + 78, 6, 52, 26}, open_next_scene, 1}, "Next", "", false);
    draw_text_within(canvas, FONT_HEADING, (Point){GAP + 144, text_top(shell, FONT_HEADING, bar)},
                     bar.w - 490, INK_GOLD, shell->scene->title);
    draw_pace(shell, (Point){bar.w - GAP, 6});
    draw_button(shell, (Button){{bar.w - 320, 6, 128, 26}, toggle_slow_motion, 0}, "Slow motion", "M",
                shell->pace.speed < 0);
}

Box draw_scene_frame(Shell *shell) {
    const Scene *scene = shell->scene;
    Layout layout = lay_out(shell);
    draw_scene_bar(shell);
    draw_outline(shell->canvas, layout.field, 1, PANEL_EDGE);
    draw_panel(shell, layout.caption, PANEL_EDGE);
    Box words = box_inset(layout.caption, CAPTION_MARGIN);
    draw_paragraph(shell->canvas, FONT_BODY, (Point){words.x, words.y}, words.w, INK, scene->caption);
    shell->script = inspector_draw_script(shell->inspector, layout.script, scene->file,
                                          folder_text(scene->file), scene->strategies);
    shell->mind = inspector_draw(shell->inspector, shell->field, layout.mind);

    Box room = box_inset(layout.field, GAP);
    if (shell->shows_overlay)
        inspector_draw_legend(shell->inspector, shell->field, (Box){room.x, room.y, 200, room.h});
    return room;
}
