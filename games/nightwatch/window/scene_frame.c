// What is drawn round a scene: its caption, the mind of its star, and the script that drives it.
#include <math.h>
#include <string.h>

#include "window/folder.h"
#include "window/shell.h"

typedef struct Layout {
    Box field, caption, script, mind;
} Layout;

enum { CAPTION_MARGIN = 10, TALLEST_MIND = 540 };

static float caption_height(const Shell *shell, float width) {
    return 2 * CAPTION_MARGIN + draw_paragraph(shell->canvas, FONT_BODY, (Point){0},
                                               width - 2 * CAPTION_MARGIN, (Colour){0},
                                               shell->scene->caption);
}

// The caption is above the mind if that leaves it room enough, and otherwise beneath the field.
static Layout lay_out(const Shell *shell) {
    Box all = canvas_box(shell->canvas);
    float top = BAR_HEIGHT + GAP, bottom = all.h - GAP, width = all.w - INSPECTOR_WIDTH - 3 * GAP;
    Box right = {width + 2 * GAP, top, INSPECTOR_WIDTH, bottom - top};
    Layout layout = {.field = {GAP, top, width, 0}, .caption = right, .mind = right};
    layout.caption.h = caption_height(shell, right.w);
    float script;
    if (right.h - layout.caption.h >= TALLEST_MIND) {
        layout.mind.y += layout.caption.h + GAP;
        layout.mind.h = bottom - layout.mind.y;
        layout.field.h = roundf(0.48F * right.h);
        script = top + layout.field.h + GAP;
    } else {
        float caption = caption_height(shell, width);
        layout.field.h = roundf(0.46F * (right.h - caption));
        layout.caption = (Box){GAP, top + layout.field.h + GAP, width, caption};
        script = layout.caption.y + caption + GAP;
    }
    layout.script = (Box){GAP, script, width, bottom - script};
    return layout;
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

// At the bottom of the column, while the mind leaves room there.
static void draw_invitation(Shell *shell, Box column) {
    char text[256];
    snprintf(text, sizeof text, "Click anyone to see his mind. Space pauses, and R held down rewinds.");
    if (shell->options->minds || shell->options->watch)
        snprintf(text + strlen(text), sizeof text - strlen(text),
                 " Edit %s in the minds folder and save it, and this scene changes as it plays.",
                 shell->scene->file);
    Box box = box_inset(column, CAPTION_MARGIN);
    float top =
        box.y + box.h - draw_paragraph(shell->canvas, FONT_SMALL, (Point){0}, box.w, (Colour){0}, text);
    if (top > shell->mind.y + shell->mind.h + GAP)
        draw_paragraph(shell->canvas, FONT_SMALL, (Point){box.x, top}, box.w, INK_DIM, text);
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
    draw_invitation(shell, layout.mind);

    Box room = box_inset(layout.field, GAP);
    if (shell->shows_overlay)
        inspector_draw_legend(shell->inspector, shell->field, (Box){room.x, room.y, 200, room.h});
    return room;
}
