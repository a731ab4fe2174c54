// The screens with a menu: the title, the help and the end.
#include <math.h>

#include "window/shell.h"

typedef struct Item {
    const char *label, *note;
    Action *action;
    int which;
} Item;

enum { MOST_ITEMS = 12, REWOUND_SECONDS = 30 };

typedef struct Menu {
    Item items[MOST_ITEMS];
    int count;
} Menu;

void quit(Shell *shell, int which) {
    (void)which;
    shell->has_quit = true;
}

static void save_and_resume(Shell *shell, int which) {
    quick_save(shell, which);
    show_screen(shell, SCREEN_PLAY);
}

static void add_item(Menu *menu, const char *label, const char *note, Action *action, int which) {
    if (menu->count < MOST_ITEMS) menu->items[menu->count++] = (Item){label, note, action, which};
}

static Menu menu_of(const Shell *shell) {
    Menu menu = {0};
    if (shell->screen == SCREEN_TITLE) {
        add_item(&menu, "Play", "", open_game, 0);
        if (shell->has_quick_save) add_item(&menu, "Continue", "the quick save", quick_load, 0);
        add_item(&menu, "Horde", "100,000 zombies", open_horde, 0);
        for (uint32_t i = 0; scene_at(i); i++) add_item(&menu, scene_at(i)->title, "", open_scene, (int)i);
        add_item(&menu, "Quit", "", quit, 0);
    } else if (shell->screen == SCREEN_HELP) {
        add_item(&menu, "Resume", "Esc", show_screen, SCREEN_PLAY);
        add_item(&menu, "Save", "F5", save_and_resume, 0);
        if (shell->has_quick_save) add_item(&menu, "Load", "F9", quick_load, 0);
        add_item(&menu, "Start again", "", open_again, 0);
        add_item(&menu, "Title screen", "", open_title, 0);
        add_item(&menu, "Quit", "Ctrl+Q", quit, 0);
    } else if (shell->screen == SCREEN_END) {
        add_item(&menu, "Play again", "", open_again, 0);
        add_item(&menu, "Rewind", "or hold R", rewind_seconds, REWOUND_SECONDS);
        add_item(&menu, "Look around", "Esc", show_screen, SCREEN_PLAY);
        add_item(&menu, "Title screen", "", open_title, 0);
    }
    return menu;
}

// ---- Choosing

void show_screen(Shell *shell, int screen) {
    static const char *const names[] = {"the title", "the field", "the help", "the end"};
    shell->screen = (Screen)screen;
    shell->choice = 0;
    shell->button_count = 0;
    shell->mouse.drag = DRAG_NONE;
    shell->is_stale = true;
    journal(shell, "showing %s", screen == SCREEN_PLAY && shell->scene ? shell->scene->name : names[screen]);
}

void move_choice(Shell *shell, int which) {
    int count = menu_of(shell).count;
    if (count) shell->choice = (shell->choice + count + which) % count;
}

void take_choice(Shell *shell, int which) {
    (void)which;
    Menu menu = menu_of(shell);
    if (shell->choice < menu.count) menu.items[shell->choice].action(shell, menu.items[shell->choice].which);
}

static void click_choice(Shell *shell, int which) {
    shell->choice = which;
    take_choice(shell, 0);
}

void point_at_choice(Shell *shell) {
    const Button *under = button_under(shell, shell->mouse.at);
    if (under && under->action == click_choice) shell->choice = under->which;
}

// ---- Drawing

static void draw_item(Shell *shell, Box box, const Item *item, int index, Font font) {
    Canvas *canvas = shell->canvas;
    bool is_chosen = index == shell->choice;
    if (is_chosen) {
        draw_box(canvas, box, faded(INK_GOLD, 0.14F));
        draw_box(canvas, (Box){box.x, box.y, 3, box.h}, INK_GOLD);
    }
    float note = text_width(canvas, FONT_SMALL, item->note);
    draw_text_within(canvas, font, (Point){box.x + 14, text_top(shell, font, box)}, box.w - 24 - note,
                     is_chosen ? INK_GOLD : INK, item->label);
    draw_text(canvas, FONT_SMALL, (Point){box.x + box.w - 10 - note, text_top(shell, FONT_SMALL, box)},
              INK_DIM, item->note);
    add_button(shell, box, click_choice, index);
}

// One line under another, from the first's box on.
static void draw_items(Shell *shell, Box box) {
    Menu menu = menu_of(shell);
    for (int i = 0; i < menu.count; i++) {
        draw_item(shell, box, &menu.items[i], i, FONT_BOLD);
        box.y += box.h;
    }
}

// Dark at the left, and clear from `width` on.
static void draw_veil(Shell *shell, float width) {
    enum { STRIPS = 64 };
    float height = canvas_box(shell->canvas).h, strip = width / STRIPS;
    for (int i = 0; i < STRIPS; i++) {
        float share = SDL_clamp(2.2F * (1 - (float)i / STRIPS), 0, 1);
        draw_box(shell->canvas, (Box){(float)i * strip, 0, strip, height},
                 faded(BACKDROP, 0.9F * share * share * (3 - 2 * share)));
    }
}

static void draw_title(Shell *shell) {
    enum { LEFT = 56, WIDTH = 310, TALL = 36, SHORT = 27 };
    Canvas *canvas = shell->canvas;
    draw_veil(shell, 640);
    Point at = {LEFT, canvas_box(canvas).h / 2 - 256};
    draw_text(canvas, FONT_TITLE, at, INK_GOLD, "Nightwatch");
    at.y += text_height(canvas, FONT_TITLE) + 2;
    at.y += draw_paragraph(canvas, FONT_BODY, at, WIDTH, INK,
                           "Hold the town through the nights, and look into the mind of anyone in it.") +
            22;
    Menu menu = menu_of(shell);
    for (int i = 0; i < menu.count; i++) {
        bool is_scene = menu.items[i].action == open_scene,
             follows_scene = i && menu.items[i - 1].action == open_scene;
        if (is_scene != follows_scene) at.y += 14;
        if (is_scene && !follows_scene) {
            draw_text(canvas, FONT_SMALL, at, INK_DIM, "SCENES: HOW THEY THINK");
            at.y += 20;
        }
        Box box = {LEFT - 14, at.y, WIDTH, is_scene ? SHORT : TALL};
        draw_item(shell, box, &menu.items[i], i, is_scene ? FONT_BODY : FONT_HEADING);
        at.y += box.h;
    }
    char made[64];
    snprintf(made, sizeof made, "Made with Ploy %s: stacks of strategies", ploy_version());
    draw_text(canvas, FONT_SMALL, (Point){LEFT, canvas_box(canvas).h - 34}, INK_DIM, made);
}

static Box draw_dialogue(Shell *shell, float width, float height, Colour edge) {
    Box all = canvas_box(shell->canvas), box = {(all.w - width) / 2, (all.h - height) / 2, width, height};
    draw_box(shell->canvas, all, faded(BACKDROP, 0.55F));
    draw_panel(shell, box, edge);
    return box_inset(box, 26);
}

static void draw_help(Shell *shell) {
    enum { MENU_WIDTH = 190 };
    Box box = draw_dialogue(shell, 880, 380, PANEL_EDGE);
    draw_text(shell->canvas, FONT_HEADING, (Point){box.x + 4, box.y - 4}, INK_GOLD, "Paused");
    draw_items(shell, (Box){box.x - 10, box.y + 40, MENU_WIDTH, 34});
    draw_box(shell->canvas, (Box){box.x + MENU_WIDTH, box.y, 1, box.h}, PANEL_EDGE);
    draw_keys(shell, (Box){box.x + MENU_WIDTH + 24, box.y, box.w - MENU_WIDTH - 16, box.h});
}

static void draw_figures(Shell *shell, Box box, const Standing *standing) {
    const Night *night = shell->night;
    uint32_t left =
        night_count(night, KIND_FOOTMAN) + night_count(night, KIND_ARCHER) + night_count(night, KIND_PEON);
    Words first = minutes((double)ploy_now(night->world) / NIGHT_TICKS_PER_SECOND), hall;
    if (standing->is_game)
        snprintf(first.text, sizeof first.text, "%u of %u", standing->nights_stood, standing->nights);
    snprintf(hall.text, sizeof hall.text, "%.0f%%", (double)ceilf(100 * standing->hall));
    const struct {
        Words value;
        const char *name;
    } figures[] = {
        {first, standing->is_game ? "nights held" : "held"},
        {grouped(standing->slain), "zombies slain"},
        {grouped(left), "people alive"},
        {hall, "of the hall"},
    };
    float width = box.w / (float)SDL_arraysize(figures);
    for (size_t i = 0; i < SDL_arraysize(figures); i++) {
        Point middle = {box.x + width * ((float)i + 0.5F), box.y};
        draw_text_centred(shell->canvas, FONT_HEADING, middle, INK, figures[i].value.text);
        middle.y += text_height(shell->canvas, FONT_HEADING);
        draw_text_centred(shell->canvas, FONT_SMALL, middle, INK_DIM, figures[i].name);
    }
}

static void draw_end(Shell *shell) {
    Canvas *canvas = shell->canvas;
    Standing standing = game_standing(shell->night);
    bool has_stood = shell->night->state.outcome == NIGHT_STOOD;
    Colour colour = has_stood ? INK_GOLD : INK_BAD;
    Box box = draw_dialogue(shell, 560, 372, faded(colour, 0.6F));
    Point middle = {box.x + box.w / 2, box.y - 6};
    draw_text_centred(canvas, FONT_TITLE, middle, colour, has_stood ? "Dawn" : "Overrun");
    middle.y += text_height(canvas, FONT_TITLE);
    draw_text_centred(canvas, FONT_BODY, middle, INK,
                      has_stood ? "The dead lie still, and the town stands."
                                : "The hall has fallen. But time can be turned back.");
    draw_figures(shell, (Box){box.x, middle.y + 42, box.w, 0}, &standing);
    draw_items(shell, (Box){middle.x - 120, box.y + box.h - 4 * 32 + 6, 240, 32});
}

void draw_menu_screen(Shell *shell) {
    shell->button_count = 0; // Nothing beneath takes clicks.
    if (shell->screen == SCREEN_TITLE) draw_title(shell);
    if (shell->screen == SCREEN_HELP) draw_help(shell);
    if (shell->screen == SCREEN_END) draw_end(shell);
}
