// What is drawn over the field in play.
#include <math.h>
#include <stdlib.h>

#include "window/shell.h"

#define SHOP_WIDTH 440.0F
#define HEADCOUNT_HEIGHT 22.0F
#define INK_ROT ((Colour){150, 196, 110, 255})

// ---- The bar

// A name and a value over a gauge. Returns the x after it.
static float draw_measure(Shell *shell, Box box, const char *name, const char *value, float share,
                          Colour colour) {
    Canvas *canvas = shell->canvas;
    draw_text(canvas, FONT_BOLD, (Point){box.x, 5}, INK, name);
    draw_text(canvas, FONT_BODY, (Point){box.x + box.w - text_width(canvas, FONT_BODY, value), 5}, colour,
              value);
    draw_gauge(shell, (Box){box.x, 27, box.w, 4}, share, colour);
    return box.x + box.w + 20;
}

static float draw_count(Shell *shell, float x, Kind kind) {
    Box bar = {0, 0, 0, BAR_HEIGHT};
    Words count = grouped(night_count(shell->night, kind));
    field_draw_portrait(shell->field, kind, (Box){x, 6, 26, 26}, (Colour){255, 255, 255, 255});
    float end = draw_text(shell->canvas, FONT_BODY, (Point){x + 28, text_top(shell, FONT_BODY, bar)},
                          kind == KIND_ZOMBIE ? INK_ROT : INK, count.text);
    return fmaxf(end + 8, x + 56);
}

void draw_pace(Shell *shell, Point top_right) {
    enum { STEP = 24, SPEED = 64, MENU = 52, HEIGHT = 26 };
    const Pace *pace = &shell->pace;
    char speed[16];
    snprintf(speed, sizeof speed, pace->speed < 0 ? "1/%d×" : "%d×", 1 << abs(pace->speed));
    Box box = {top_right.x - MENU, top_right.y, MENU, HEIGHT};
    draw_button(shell, (Button){box, show_screen, SCREEN_HELP}, "Menu", "", false);
    box = (Box){box.x - GAP - STEP, box.y, STEP, HEIGHT};
    draw_button(shell, (Button){box, change_speed, 1}, "+", "", false);
    box = (Box){box.x - 2 - SPEED, box.y, SPEED, HEIGHT};
    draw_button(shell, (Button){box, toggle_pause, 0}, pace->is_paused ? "Paused" : speed, "",
                pace->is_paused);
    box = (Box){box.x - 2 - STEP, box.y, STEP, HEIGHT};
    draw_button(shell, (Button){box, change_speed, -1}, "−", "", false);
}

static void draw_standing(Shell *shell, const Standing *standing) {
    Canvas *canvas = shell->canvas;
    Box bar = draw_bar(shell);

    char name[48] = "Until dawn", health[16];
    if (standing->is_game)
        snprintf(name, sizeof name, "%s %u of %u", standing->is_day ? "Day" : "Night", standing->night,
                 standing->nights);
    float x = draw_measure(shell, (Box){12, 0, 150, 0}, name, minutes(standing->seconds_left).text,
                           standing->seconds_left / fmaxf(standing->length, 1),
                           standing->is_day ? INK_GOLD : INK_COOL);
    snprintf(health, sizeof health, "%.0f%%", (double)ceilf(100 * standing->hall));
    x = draw_measure(shell, (Box){x, 0, 96, 0}, "Hall", health, standing->hall,
                     standing->hall > 0.4F ? INK_GOOD : INK_BAD);
    if (standing->is_game) {
        draw_coin(shell, (Point){x + 8, bar.h / 2}, 8);
        draw_text(canvas, FONT_BOLD, (Point){x + 22, text_top(shell, FONT_BOLD, bar)}, INK_GOLD,
                  grouped(standing->gold).text);
        x += 76;
    }
    static const Kind counted[] = {KIND_FOOTMAN, KIND_ARCHER, KIND_PEON, KIND_ZOMBIE};
    for (size_t i = 0; i < SDL_arraysize(counted); i++) x = draw_count(shell, x, counted[i]);

    draw_pace(shell, (Point){bar.w - GAP, 6});
    draw_button(shell, (Button){{bar.w - 292, 6, 100, 26}, toggle_overlay, 0}, "Minds", "Tab",
                shell->shows_overlay);
}

// ---- The rest

static Box draw_meter(Shell *shell, Point at) {
    enum { MARGIN = 10, LINE = 18, WIDTH = 176, LINES = 4 };
    Canvas *canvas = shell->canvas;
    const Pace *pace = &shell->pace;
    ploy_world *world = shell->night->world;
    const struct {
        const char *name;
        Words value;
    } lines[LINES] = {
        {"Agents", grouped(ploy_agent_count(world, NULL))},
        {"Awake", grouped(ploy_awake_count(world))},
        {"Threads", grouped(shell->match->options.threads)},
        {"Frames a second", grouped(pace->frame_seconds > 0 ? (uint64_t)lround(1 / pace->frame_seconds) : 0)},
    };
    int shown = pace->frame_seconds > 0 ? LINES : LINES - 1; // a screenshot has no frame rate
    float heading = text_height(canvas, FONT_HEADING) + 4;
    Box box = {at.x, at.y, WIDTH, heading + (float)(shown * LINE + 2 * MARGIN - 4)};
    draw_panel(shell, box, PANEL_EDGE);

    char time[32];
    snprintf(time, sizeof time, pace->tick_seconds < 0.01 ? "%.2f ms" : "%.1f ms", 1000 * pace->tick_seconds);
    at = (Point){box.x + MARGIN, box.y + MARGIN - 2};
    draw_text(canvas, FONT_HEADING, at, INK_GOLD, time);
    float right = box.x + box.w - MARGIN;
    draw_text(canvas, FONT_SMALL,
              (Point){right - text_width(canvas, FONT_SMALL, "a tick"), at.y + heading - 21}, INK_DIM,
              "a tick");
    at.y += heading;
    for (int i = 0; i < shown; i++) {
        const char *value = lines[i].value.text;
        draw_text(canvas, FONT_BODY, at, INK_DIM, lines[i].name);
        draw_text(canvas, FONT_BODY, (Point){right - text_width(canvas, FONT_BODY, value), at.y}, INK, value);
        at.y += LINE;
    }
    return box;
}

// By day, an arrow at the rim of the room points to each graveyard that is out of sight.
static void draw_threats(Shell *shell, Box room) {
    ploy_vec2 places[GAME_MAX_GRAVEYARDS];
    Point middle = {room.x + room.w / 2, room.y + room.h / 2};
    for (uint32_t i = game_graveyards(shell->night, places, GAME_MAX_GRAVEYARDS); i-- > 0;) {
        Point point = camera_point(&shell->camera, places[i]), way = ploy_vec2_sub(point, middle);
        if (box_has(room, point)) continue;
        float share = fminf(room.w / 2 / fabsf(way.x), room.h / 2 / fabsf(way.y));
        Point tip = ploy_vec2_add(middle, ploy_vec2_scale(way, share)), unit = ploy_vec2_normalize(way);
        Point base = ploy_vec2_sub(tip, ploy_vec2_scale(unit, 15)), side = {-9 * unit.y, 9 * unit.x};
        Point face = ploy_vec2_sub(tip, ploy_vec2_scale(unit, 30));
        draw_triangle(shell->canvas, tip, ploy_vec2_add(base, side), ploy_vec2_sub(base, side), INK_BAD);
        draw_disc(shell->canvas, face, 14, PANEL);
        draw_ring(shell->canvas, face, 14, 1.5F, INK_BAD);
        field_draw_portrait(shell->field, KIND_ZOMBIE, (Box){face.x - 11, face.y - 11, 22, 22},
                            (Colour){255, 255, 255, 255});
    }
}

static void draw_minimap(Shell *shell, Box box) {
    draw_panel(shell, box, PANEL_EDGE);
    shell->minimap = box_inset(box, 4);
    field_draw_minimap(shell->field, shell->minimap, &shell->camera);
}

static void draw_headcount(Shell *shell, Point bottom_left) {
    char text[96];
    snprintf(text, sizeof text, "%s selected", grouped(shell->selection.count).text);
    Box box = {bottom_left.x, bottom_left.y - HEADCOUNT_HEIGHT, MINIMAP_SIZE, HEADCOUNT_HEIGHT};
    draw_panel(shell, box, PANEL_EDGE);
    draw_text_centred(shell->canvas, FONT_SMALL, (Point){box.x + box.w / 2, text_top(shell, FONT_SMALL, box)},
                      INK_GOOD, text);
}

Box draw_hud(Shell *shell) {
    Box all = canvas_box(shell->canvas);
    Standing standing = game_standing(shell->night);
    Box room = {GAP, BAR_HEIGHT + GAP, all.w - 2 * GAP, all.h - BAR_HEIGHT - 2 * GAP};
    float bottom = room.y + room.h, left_of_mind = room.x + room.w - INSPECTOR_WIDTH - GAP;
    draw_standing(shell, &standing);
    draw_minimap(shell, (Box){GAP, bottom - MINIMAP_SIZE, MINIMAP_SIZE, MINIMAP_SIZE});

    if (shell->selection.count > 1) draw_headcount(shell, (Point){GAP, bottom - MINIMAP_SIZE - 4});
    if (shell->selection.subject.bits) {
        shell->mind = inspector_draw(shell->inspector, shell->field,
                                     (Box){left_of_mind + GAP, room.y, INSPECTOR_WIDTH, room.h});
        add_button(shell, shell->mind, NULL, 0);
        room.w = left_of_mind - room.x;
    }
    if (standing.is_game && shell->night->state.outcome == NIGHT_UNDECIDED) {
        float x = fmaxf(MINIMAP_SIZE + 2 * GAP, fminf((all.w - SHOP_WIDTH) / 2, left_of_mind - SHOP_WIDTH));
        draw_shop(shell, (Box){x, bottom - SHOP_HEIGHT, SHOP_WIDTH, SHOP_HEIGHT});
        if (shell->screen == SCREEN_PLAY)
            draw_advice(shell, (Box){x, room.y, SHOP_WIDTH, room.h - SHOP_HEIGHT - GAP});
        if (standing.is_day)
            draw_threats(shell, (Box){room.x, room.y, room.w, room.h - MINIMAP_SIZE - 4 * GAP});
    }

    Box column = {room.x, room.y, 0, 0};
    if (shell->shows_meter) column = draw_meter(shell, (Point){room.x, room.y});
    if (shell->shows_overlay) {
        float top = column.h > 0 ? column.y + column.h + GAP : room.y;
        Box legend = inspector_draw_legend(
            shell->inspector, shell->field,
            (Box){room.x, top, 200, bottom - MINIMAP_SIZE - HEADCOUNT_HEIGHT - GAP - top});
        add_button(shell, legend, NULL, 0);
        column.w = fmaxf(column.w, legend.w);
    }
    float taken = column.w > 0 ? column.w + GAP : 0;
    return (Box){room.x + taken, room.y, room.w - taken, room.h};
}
