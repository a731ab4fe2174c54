// The pieces that all screens are made of.
#include <inttypes.h>
#include <math.h>

#include "window/shell.h"

void add_button(Shell *shell, Box box, Action *action, int which) {
    if (shell->button_count < MOST_BUTTONS)
        shell->buttons[shell->button_count++] = (Button){box, action, which};
}

// What was drawn last is on top.
const Button *button_under(const Shell *shell, Point point) {
    for (uint32_t i = shell->button_count; i-- > 0;) {
        if (box_has(shell->buttons[i].box, point)) return &shell->buttons[i];
    }
    return NULL;
}

bool is_pointed_at(const Shell *shell, Box box) {
    return shell->mouse.is_inside && shell->mouse.drag == DRAG_NONE && box_has(box, shell->mouse.at);
}

float text_top(const Shell *shell, Font font, Box box) {
    return box.y + (box.h - text_height(shell->canvas, font)) / 2;
}

void draw_panel(Shell *shell, Box box, Colour edge) {
    draw_rounded(shell->canvas, box, 8, edge);
    draw_rounded(shell->canvas, box_inset(box, 1), 7, (Colour){PANEL.r, PANEL.g, PANEL.b, 255});
    add_button(shell, box, NULL, 0);
}

Box draw_bar(Shell *shell) {
    Box bar = {0, 0, canvas_box(shell->canvas).w, BAR_HEIGHT};
    draw_box(shell->canvas, bar, (Colour){PANEL.r, PANEL.g, PANEL.b, 255});
    draw_box(shell->canvas, (Box){0, bar.h - 1, bar.w, 1}, PANEL_EDGE);
    add_button(shell, bar, NULL, 0);
    return bar;
}

void draw_button(Shell *shell, Button button, const char *label, const char *key, bool is_lit) {
    Canvas *canvas = shell->canvas;
    Box box = button.box;
    Colour edge = is_lit ? INK_GOLD : is_pointed_at(shell, box) ? INK_DIM : PANEL_EDGE;
    draw_rounded(canvas, box, 5, edge);
    draw_rounded(canvas, box_inset(box, 1), 4, is_lit ? (Colour){66, 54, 36, 255} : PANEL_RAISED);
    add_button(shell, box, button.action, button.which);

    float key_width = *key ? text_width(canvas, FONT_SMALL, key) + 7 : 0;
    float x = box.x + (box.w - text_width(canvas, FONT_BODY, label) - key_width) / 2;
    x = draw_text(canvas, FONT_BODY, (Point){x, text_top(shell, FONT_BODY, box)}, is_lit ? INK_GOLD : INK,
                  label);
    draw_text(canvas, FONT_SMALL, (Point){x + 7, text_top(shell, FONT_SMALL, box) + 1}, INK_DIM, key);
}

void draw_gauge(Shell *shell, Box box, float share, Colour colour) {
    draw_box(shell->canvas, box, PANEL_RAISED);
    draw_box(shell->canvas, (Box){box.x, box.y, box.w * SDL_clamp(share, 0, 1), box.h}, colour);
}

void draw_coin(Shell *shell, Point centre, float radius) {
    draw_disc(shell->canvas, centre, radius, (Colour){176, 120, 36, 255});
    draw_disc(shell->canvas, centre, 0.72F * radius, INK_GOLD);
}

Words grouped(uint64_t number) {
    Words words = {0};
    char digits[24];
    int count = snprintf(digits, sizeof digits, "%" PRIu64, number), length = 0;
    for (int i = 0; i < count; i++) {
        if (i && (count - i) % 3 == 0) words.text[length++] = ',';
        words.text[length++] = digits[i];
    }
    return words;
}

Words minutes(double seconds) {
    Words words;
    double whole = ceil(fmax(seconds, 0));
    snprintf(words.text, sizeof words.text, "%.0f:%02.0f", floor(whole / 60), fmod(whole, 60));
    return words;
}
