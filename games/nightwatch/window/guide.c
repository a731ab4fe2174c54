// Advice for the first minutes of a game. Each piece gives way when it has been followed, or after a while.
#include "window/shell.h"

static const struct {
    const char *heading, *text;
    double seconds;
    bool is_for_night;
} advice[DEED_COUNT] = {
    [DEED_SELECTED] = {"Click one of your people",
                       "Or drag a box round several. You will see what he is thinking.", 20},
    [DEED_ORDERED] = {"That is his mind: a stack of strategies",
                      "Only the top one runs. Right-click the ground, and watch your order cover what he was "
                      "doing. With Shift, orders queue up.",
                      20},
    [DEED_OVERLAY] = {"Press Tab to see all minds at once",
                      "Everyone gets the colour of the strategy on top of his stack. Tab again turns it off.",
                      20},
    [DEED_BOUGHT] =
        {"Spend your gold before dusk",
         "Pick a footman, an archer or a wall below, and click the field. Your peons gather more.", 30},
    [DEED_DUSK] =
        {"Guard the sides where the dead will rise",
         "The red arrows point to tonight's graveyards. Press N when you are ready, and keep the hall "
         "standing until dawn.",
         30},
    [DEED_SPIED] = {"Zombies have minds too", "Click one, or even an arrow in flight. Space pauses.", 20,
                    true},
    [DEED_REWOUND] = {"Hold R to turn back time", "Let go, and play on from there. F5 saves, and F9 loads.",
                      15, true},
    [DEED_EDITED] =
        {"Change their minds while they run",
         "Edit a script in the minds folder, such as zombie.ploy, and save it. The game takes it at once.",
         15, true},
};

// DEED_COUNT if there is none for now.
static Deed present_advice(const Shell *shell) {
    Standing standing = game_standing(shell->night);
    if (!standing.is_game || match_is_replay(shell) || match_plays_itself(shell)) return DEED_COUNT;
    bool is_watched = shell->options->minds || shell->options->watch;
    for (int deed = 0; deed < DEED_COUNT; deed++) {
        bool is_for_day = deed == DEED_BOUGHT || deed == DEED_DUSK;
        if (shell->deeds[deed] || (is_for_day && !standing.is_day) || (deed == DEED_EDITED && !is_watched))
            continue;
        return advice[deed].is_for_night && standing.is_day ? DEED_COUNT : (Deed)deed;
    }
    return DEED_COUNT;
}

void note_deed(Shell *shell, Deed deed) {
    if (deed == present_advice(shell)) shell->advice_seconds = 0;
    shell->deeds[deed] = true;
    shell->is_stale = true;
}

void guide_advance(Shell *shell, double seconds) {
    Deed deed = present_advice(shell);
    if (deed == DEED_COUNT || shell->screen != SCREEN_PLAY || shell->pace.is_paused) return;
    shell->advice_seconds += seconds;
    if (shell->advice_seconds > advice[deed].seconds) note_deed(shell, deed);
}

static void dismiss(Shell *shell, int which) {
    (void)which;
    for (int deed = 0; deed < DEED_COUNT; deed++) shell->deeds[deed] = true;
}

void draw_advice(Shell *shell, Box room) {
    Canvas *canvas = shell->canvas;
    Deed deed = present_advice(shell);
    if (deed == DEED_COUNT) return;
    enum { MARGIN = 10, CROSS = 24 };
    float width = room.w - 2 * MARGIN, heading = text_height(canvas, FONT_BOLD) + 2;
    float height =
        heading + draw_paragraph(canvas, FONT_BODY, (Point){0}, width, (Colour){0}, advice[deed].text);
    Box box = {room.x, room.y + room.h - height - 2 * MARGIN, room.w, height + 2 * MARGIN};
    Point at = {box.x + MARGIN, box.y + MARGIN};
    draw_panel(shell, box, faded(INK_GOLD, 0.6F));
    draw_text_within(canvas, FONT_BOLD, at, width - CROSS, INK_GOLD, advice[deed].heading);
    draw_paragraph(canvas, FONT_BODY, (Point){at.x, at.y + heading}, width, INK, advice[deed].text);

    Box cross = {box.x + box.w - CROSS - 4, box.y + 4, CROSS, CROSS};
    add_button(shell, cross, dismiss, 0);
    draw_text_centred(canvas, FONT_BODY, (Point){cross.x + CROSS / 2.0F, text_top(shell, FONT_BODY, cross)},
                      is_pointed_at(shell, cross) ? INK : INK_DIM, "×");
}
