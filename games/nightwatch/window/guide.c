// Advice for the first minutes of a game. Each piece gives way when it has been followed, or after a while.
#include "window/shell.h"

typedef enum When { ALWAYS, BY_DAY, BY_NIGHT, IF_WATCHED } When;

static const struct {
    When when;
    double seconds;
    const char *heading, *text;
} advice[DEED_COUNT] = {
    [DEED_SELECTED] = {ALWAYS, 18, "Click one of your people",
                       "Or drag a box round several. You will see what he is thinking."},
    [DEED_ORDERED] = {ALWAYS, 18, "That is his mind: a stack of strategies",
                      "Each waits for the one inside it. Right-click the ground, and see your order take "
                      "over. With Shift, orders queue up."},
    [DEED_OVERLAY] = {ALWAYS, 15, "Press Tab to see all minds at once",
                      "Everyone gets the colour of the strategy that he is running. Tab again turns it off."},
    [DEED_BOUGHT] =
        {ALWAYS, 25, "Spend your gold: the hall must stand",
         "Pick a footman or an archer below, and click where he is needed. Your peons gather more."},
    [DEED_SPIED] = {BY_NIGHT, 15, "Zombies have minds too",
                    "Click one, or even an arrow in flight. Space pauses."},
    [DEED_DUSK] = {BY_DAY, 25, "Guard the sides where the dead will rise",
                   "The red marks show tonight's graveyards. Build and mend walls while it is day, and press "
                   "N when you are ready."},
    [DEED_REWOUND] = {BY_NIGHT, 12, "Hold R to turn back time",
                      "Let go, and play on from there. F5 saves, and F9 loads."},
    [DEED_EDITED] =
        {IF_WATCHED, 15, "Change their minds while they run",
         "Edit a script in the minds folder, such as zombie.ploy, and save it. The game takes it at once."},
};

// DEED_COUNT if there is none for now.
static Deed present_advice(const Shell *shell) {
    Standing standing = game_standing(shell->night);
    if (!standing.is_game || match_is_replay(shell) || match_plays_itself(shell)) return DEED_COUNT;
    const bool is_time[] = {[ALWAYS] = true,
                            [BY_DAY] = standing.is_day,
                            [BY_NIGHT] = !standing.is_day,
                            [IF_WATCHED] = shell->options->minds || shell->options->watch};
    for (int deed = 0; deed < DEED_COUNT; deed++) {
        // The second piece speaks of a unit's panel.
        bool fits = deed != DEED_ORDERED || shell->selection.count;
        if (!shell->deeds[deed] && fits && is_time[advice[deed].when]) return (Deed)deed;
    }
    return DEED_COUNT;
}

void note_deed(Shell *shell, Deed deed) {
    shell->deeds[deed] = true;
    shell->is_stale = true;
}

void guide_advance(Shell *shell, double seconds) {
    Deed deed = present_advice(shell);
    if (deed == DEED_COUNT || pace_is_still(shell)) return;
    shell->advised_seconds[deed] += seconds;
    if (shell->advised_seconds[deed] > advice[deed].seconds) note_deed(shell, deed);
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
