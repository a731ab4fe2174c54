// The shop, and the ghost of what is about to be bought.
#include <stdlib.h>

#include "window/shell.h"

static const struct {
    const char *name, *use;
    Kind portrait;
    bool comes_in_rows;
} wares[WARE_COUNT] = {
    [WARE_FOOTMAN] = {"Footman", "Click where he should stand guard", KIND_FOOTMAN, false},
    [WARE_ARCHER] = {"Archer", "Click where he should stand guard", KIND_ARCHER, false},
    [WARE_WALL] = {"Wall", "Click, or drag for a row", KIND_WALL, true},
    [WARE_REPAIR] = {"Repair", "Click to mend all buildings in the circle", KIND_HOUSE, false},
};

enum { LONGEST_ROW = 64 };

// Where the cursor would buy. A row has no diagonal steps, so nothing slips through a wall.
static uint32_t chosen_places(const Shell *shell, ploy_vec2 places[LONGEST_ROW]) {
    ploy_vec2 end = camera_place(&shell->camera, shell->mouse.at);
    places[0] = end;
    if (!wares[shell->ware].comes_in_rows) return 1;
    ploy_tile first = ploy_tile_at(shell->mouse.drag == DRAG_BUILD ? shell->mouse.from : end),
              last = ploy_tile_at(end);
    int width = abs(last.x - first.x), height = abs(last.y - first.y);
    uint32_t count = 0;
    for (int x = 0, y = 0; x <= width && y <= height && count < LONGEST_ROW;) {
        places[count++] = ploy_tile_centre(
            (ploy_tile){first.x + (last.x < first.x ? -x : x), first.y + (last.y < first.y ? -y : y)});
        if ((2 * x + 1) * height < (2 * y + 1) * width)
            x++;
        else
            y++;
    }
    return count;
}

// ---- Buying

void take_ware(Shell *shell, int which) {
    if (!game_standing(shell->night).is_game || !match_takes_orders(shell)) return;
    shell->ware = shell->ware == which ? NO_WARE : which;
    shell->mouse.drag = DRAG_NONE;
    journal(shell, "holding %s", shell->ware == NO_WARE ? "nothing" : wares[which].name);
}

void shop_buy(Shell *shell) {
    if (!match_takes_orders(shell)) return;
    Ware ware = (Ware)shell->ware;
    ploy_vec2 places[LONGEST_ROW];
    uint32_t count = chosen_places(shell, places), bought = 0;
    for (uint32_t i = 0; i < count; i++) bought += game_buy(shell->night, ware, places[i]);
    if (!bought) {
        const char *objection = game_objection(shell->night, ware, places[count - 1]);
        if (objection) notify(shell, INK_BAD, "%s", objection);
        return;
    }
    journal(shell, "bought %u %s", bought, wares[ware].name);
    note_deed(shell, DEED_BOUGHT);
    match_observe_again(shell);
}

void begin_night(Shell *shell, int which) {
    (void)which;
    Standing standing = game_standing(shell->night);
    if (!standing.is_game || !standing.is_day || !match_takes_orders(shell)) return;
    game_end_day(shell->night);
    shell->ware = NO_WARE;
    note_deed(shell, DEED_DUSK);
    journal(shell, "began the night");
}

// ---- Drawing

static void draw_ware(Shell *shell, Box box, Ware ware, const Standing *standing) {
    Canvas *canvas = shell->canvas;
    uint32_t price = game_price(shell->night, ware);
    float opacity = game_ware_objection(shell->night, ware) ? 0.45F : 1, middle = box.x + box.w / 2;
    draw_button(shell, (Button){box, take_ware, (int)ware}, "", "", shell->ware == (int)ware);
    field_draw_portrait(shell->field, wares[ware].portrait, (Box){middle - 18, box.y + 3, 36, 36},
                        faded((Colour){255, 255, 255, 255}, opacity));
    draw_text(canvas, FONT_SMALL, (Point){box.x + 5, box.y + 3}, INK_DIM, grouped(ware + 1).text);
    draw_text_centred(canvas, FONT_SMALL, (Point){middle, box.y + 39}, faded(INK, opacity), wares[ware].name);
    Words cost = grouped(price);
    Box line = {middle - (text_width(canvas, FONT_SMALL, cost.text) + 12) / 2, box.y + 54, 0, 14};
    draw_coin(shell, (Point){line.x + 4, line.y + 7}, 4);
    draw_text(canvas, FONT_SMALL, (Point){line.x + 12, text_top(shell, FONT_SMALL, line)},
              price <= standing->gold ? INK_GOLD : INK_BAD, cost.text);
}

void draw_shop(Shell *shell, Box box) {
    enum { MARGIN = 6, WARE_WIDTH = 68 };
    Standing standing = game_standing(shell->night);
    draw_panel(shell, box, PANEL_EDGE);
    Box place = {box.x + MARGIN, box.y + MARGIN, WARE_WIDTH, box.h - 2 * MARGIN};
    for (int ware = 0; ware < WARE_COUNT; ware++) {
        draw_ware(shell, place, (Ware)ware, &standing);
        place.x += WARE_WIDTH + MARGIN;
    }

    place.w = box.x + box.w - MARGIN - place.x;
    Point middle = {place.x + place.w / 2, place.y + 16};
    char line[96];
    if (standing.is_day) {
        draw_button(shell, (Button){place, begin_night, 0}, "", "", false);
        draw_text(shell->canvas, FONT_SMALL, (Point){place.x + 5, place.y + 3}, INK_DIM, "N");
        snprintf(line, sizeof line, "%s will rise", grouped(standing.horde).text);
    } else {
        snprintf(line, sizeof line, "%s are left", grouped(night_count(shell->night, KIND_ZOMBIE)).text);
    }
    middle.y += 4;
    draw_text_centred(shell->canvas, FONT_BOLD, middle, standing.is_day ? INK_GOLD : INK_COOL,
                      standing.is_day ? "Begin the night" : "Hold until dawn");
    draw_text_centred(shell->canvas, FONT_SMALL, (Point){middle.x, middle.y + 22}, INK_DIM, line);
}

static void draw_tip(Shell *shell, const char *text, Colour colour) {
    Canvas *canvas = shell->canvas;
    Box box = {shell->mouse.at.x + 18, shell->mouse.at.y + 18, text_width(canvas, FONT_SMALL, text) + 14, 22};
    box.x = SDL_min(box.x, canvas_box(canvas).w - box.w);
    draw_rounded(canvas, box, 4, PANEL);
    draw_text(canvas, FONT_SMALL, (Point){box.x + 7, text_top(shell, FONT_SMALL, box)}, colour, text);
}

void draw_ghost(Shell *shell) {
    const Mouse *mouse = &shell->mouse;
    if (shell->ware == NO_WARE || !mouse->is_inside) return;
    if (mouse->drag != DRAG_BUILD && button_under(shell, mouse->at)) return;
    Ware ware = (Ware)shell->ware;
    ploy_vec2 places[LONGEST_ROW];
    uint32_t count = chosen_places(shell, places), price = game_price(shell->night, ware), total = 0, fit = 0;
    uint32_t gold = game_standing(shell->night).gold;
    float size = SDL_max(shell->camera.zoom, 4);
    const char *objection = NULL;
    for (uint32_t i = 0; i < count; i++) {
        objection = game_objection(shell->night, ware, places[i]);
        bool fits = !objection && total + price <= gold;
        total += fits ? price : 0;
        fit += fits;
        Point centre = camera_point(&shell->camera, places[i]);
        Box tile = {centre.x - size / 2, centre.y - size / 2, size, size};
        Colour colour = fits ? INK_GOOD : INK_BAD;
        if (wares[ware].comes_in_rows)
            draw_box(shell->canvas, tile, faded(colour, 0.25F));
        else
            draw_disc(shell->canvas, centre,
                      size * (ware == WARE_REPAIR ? shell->night->rules.repair_radius : 0.7F),
                      faded(colour, 0.2F));
        if (ware != WARE_REPAIR)
            field_draw_portrait(shell->field, wares[ware].portrait, tile,
                                (Colour){255, 255, 255, fits ? 200 : 90});
        if (wares[ware].comes_in_rows) draw_outline(shell->canvas, tile, 1, faded(colour, 0.8F));
    }
    char tip[160];
    if (fit && count > 1) {
        snprintf(tip, sizeof tip, "%u for %s gold", fit, grouped(total).text);
    } else {
        snprintf(tip, sizeof tip, "%s", !fit && objection ? objection : wares[ware].use);
    }
    draw_tip(shell, tip, fit ? INK : INK_BAD);
}
