// The shell round the game: all the state of the window, and what its parts offer each other.
//
// Input and the passing of time change it. The draw_ functions only read it, and note where the buttons are.
#ifndef NIGHTWATCH_SHELL_H
#define NIGHTWATCH_SHELL_H

#include "app/stage.h"
#include "sim/game.h"
#include "sim/scenes.h"
#include "view/inspector.h"
#include "view/theme.h"
#include "window/display.h"
#include "window/past.h"

typedef struct Shell Shell;

// What a key, a button or a line of a menu does.
typedef void Action(Shell *shell, int which);

typedef enum Screen { SCREEN_TITLE, SCREEN_PLAY, SCREEN_HELP, SCREEN_END } Screen;

// The night that is shown: a game, a siege, a scene, a replay, or the one behind the title.
typedef struct Match {
    Stage stage;
    Options options;  // that it was opened with
    uint32_t edition; // of the minds that it has
    Past past;
} Match;

// With so much owed, the picture is that of the last tick.
#define ALMOST_A_TICK 0.999

typedef struct Pace {
    int speed; // the power of 2
    bool is_paused;
    bool is_paused_in_studio; // these two as they were when the debugger was last asked
    int speed_in_studio;
    double owed; // ticks that are due; between frames, less than one
    bool is_rewinding, is_past_spent;
    double rewound_from, rewound_to;    // ticks
    double tick_seconds, frame_seconds; // smoothed
} Pace;

typedef struct Selection {
    ploy_agent *units; // that take orders, oldest first
    uint32_t count, room;
    ploy_agent subject; // of the inspector; it may be gone
    bool is_picked;     // by the player, and not by a scene
} Selection;

typedef enum Drag { DRAG_NONE, DRAG_BOX, DRAG_BUILD, DRAG_LAND, DRAG_MINIMAP } Drag;

typedef struct Mouse {
    Point at;
    bool is_inside;
    Drag drag;
    Uint8 button;   // that drags
    ploy_vec2 from; // the place where that began
} Mouse;

// A part of the last picture that takes clicks. One without an action only keeps them from the field.
typedef struct Button {
    Box box;
    Action *action;
    int which;
} Button;

typedef struct Notice {
    char text[320];
    Colour colour;
    double until;
} Notice;

// The first error of minds that were refused.
typedef struct Mistake {
    uint32_t count; // of errors; 0 while the minds are good
    char place[160], message[320], line[240], hint[240];
    uint32_t column, end_column; // in that line
} Mistake;

typedef struct Marker {
    ploy_vec2 place;
    bool is_attack;
    double until;
} Marker;

// What the player has done, for the guidance.
typedef enum Deed {
    DEED_SELECTED,
    DEED_ORDERED,
    DEED_OVERLAY,
    DEED_BOUGHT,
    DEED_SPIED,
    DEED_DUSK,
    DEED_REWOUND,
    DEED_EDITED,
    DEED_COUNT
} Deed;

enum { MOST_BUTTONS = 48, MOST_NOTICES = 4, MOST_MARKERS = 8, NO_WARE = -1 };

struct Shell {
    const Options *options; // of the command line
    Display display;
    Canvas *canvas; // the display's
    Field *field;
    Inspector *inspector;
    Match *match;
    Night *night;       // the match's,
    const Scene *scene; // and its scene or NULL

    Screen screen;
    int choice; // in the screen's menu
    bool has_quit, has_failed, is_misused;
    bool is_stale; // the picture is
    double now;    // in seconds; it stands still in a screenshot

    Pace pace;
    Camera camera;
    Point pan; // the way that the held keys point
    bool is_following, shows_overlay, shows_meter;
    Selection selection;
    int ware; // that the cursor holds, or NO_WARE
    Mouse mouse;
    Uint16 modifiers;

    Button buttons[MOST_BUTTONS];
    uint32_t button_count;
    Box minimap, mind, script; // where these were last drawn

    Notice notices[MOST_NOTICES]; // newest first
    Marker markers[MOST_MARKERS]; // the same
    double next_alarm;
    Mistake mistake;
    bool deeds[DEED_COUNT];
    double advised_seconds[DEED_COUNT]; // for which each has been asked of him
    char quick_save[FILENAME_MAX];      // "" if there is no place for one
    bool has_quick_save;
};

// The layout, in points.
#define GAP 8.0F
#define BAR_HEIGHT 38.0F
#define MINIMAP_SIZE 148.0F
#define SHOP_HEIGHT 84.0F

// ---- shell.c

// These two return false if they fail, having said why.
bool shell_open(Shell *shell, const Options *options);
// Does what --select and --show ask for.
bool shell_show_as_asked(Shell *shell);
// Only the first, and without a complaint.
bool shell_select_as_asked(Shell *shell);
// Even if it has not opened. Returns the exit status.
int shell_close(Shell *shell, bool went_well);

// ---- match.c: which night is shown

// Puts the night that the options ask for in the place of the present one, which stays if that fails.
bool match_open(Shell *shell, const Options *options);
void match_close(Shell *shell);
bool match_is_replay(const Shell *shell);
bool match_plays_itself(const Shell *shell);
// False in a replay, which it tells the player, and while rewinding.
bool match_takes_orders(Shell *shell);
// Plays one tick, or says why it cannot.
bool match_tick(Shell *shell);
// Has the field and the inspector look at the night.
void match_observe(Shell *shell, bool has_jumped);
// The same after a change between ticks. A running game will show that soon enough, and more smoothly.
void match_observe_again(Shell *shell);
// The command line's options for a new night, without those that say which.
Options match_fresh_options(const Shell *shell);
Action open_title, open_game, open_horde, open_scene, open_next_scene, open_again;

// ---- pace.c: the passing of time, both ways

void pace_advance(Shell *shell, double seconds);
bool pace_is_still(const Shell *shell);
float pace_between(const Shell *shell);
void smooth(double *average, double sample);
Action toggle_pause, step_once, change_speed, toggle_slow_motion, begin_rewind, end_rewind, rewind_seconds;

// ---- debugging.c: --studio

ploy_debugger *shell_debugger(const Shell *shell); // or NULL
// As ploy_debugger_update and ploy_debugger_poll. They show what the debugger has changed.
bool studio_allows_tick(Shell *shell);
bool studio_poll(Shell *shell);

// ---- quick_save.c

void find_quick_save(Shell *shell);
Action quick_save, quick_load;

// ---- reload.c: minds that change while the game runs

// The last good minds, with hooks that tell the player what becomes of them.
Minds current_minds(Shell *shell);
void reload_if_edited(Shell *shell);
// Gives the night the last good minds, if it has older ones.
void reload_if_behind(Shell *shell);
Box draw_mistake(Shell *shell, Box room);

// ---- notices.c: telling the player

// A line of --journal.
void journal(const Shell *shell, const char *format, ...) SDL_PRINTF_VARARG_FUNC(2);
// The same, and on the screen for a while.
void notify(Shell *shell, Colour colour, const char *format, ...) SDL_PRINTF_VARARG_FUNC(3);
// Shows what the program has last complained of.
void notify_of_complaint(Shell *shell);
// Dusk, dawn and blows on the hall, since the game stood so.
void announce_news(Shell *shell, const Standing *before);
void draw_notices(Shell *shell, Box room);

// ---- looking.c: the camera

void look_at(Shell *shell, ploy_vec2 place);
void look_closer(Shell *shell, Point pivot, float factor);
// Moves it by the held keys and the edges, or after the subject. True if it has moved.
bool look_on(Shell *shell, double seconds);
Action look_home, toggle_follow, zoom_by_key;

// ---- selection.c: choosing agents, and giving them orders

void select_none(Shell *shell);
void select_agent(Shell *shell, ploy_agent agent, bool adds);
void select_between(Shell *shell, ploy_vec2 corner, ploy_vec2 other, bool adds);
void select_all_like(Shell *shell, ploy_agent agent, bool adds);
// Drops those who are gone, and has the inspector look.
void selection_refresh(Shell *shell, bool has_jumped);
ploy_agent agent_under(const Shell *shell, Point point);
void order_selection(Shell *shell, ploy_vec2 place, ploy_agent target, bool is_queued);
void draw_selection(Shell *shell);
Action select_army, stop_selection;

// ---- shop.c

// Buys the ware of the cursor, from where the drag began to where the mouse is.
void shop_buy(Shell *shell);
void draw_shop(Shell *shell, Box box);
void draw_ghost(Shell *shell);
Action take_ware, begin_night;

// ---- guide.c: advice for the first minutes

void note_deed(Shell *shell, Deed deed);
void guide_advance(Shell *shell, double seconds);
// At the bottom of the room.
void draw_advice(Shell *shell, Box room);

// ---- keys.c and mouse.c

void hear_key(Shell *shell, const SDL_KeyboardEvent *event);
void release_keys(Shell *shell);
void draw_keys(Shell *shell, Box box);
void hear_mouse(Shell *shell, const SDL_Event *event);
Action toggle_overlay;

// ---- menus.c: the title, the help and the end

void show_screen(Shell *shell, int screen);
// Chooses the line of the menu that the mouse is over.
void point_at_choice(Shell *shell);
void draw_menu_screen(Shell *shell);
Action move_choice, take_choice, quit;

// ---- hud.c and scene_frame.c: what is drawn over the field in play, and round a scene

// Both return the room that is left for notices.
Box draw_hud(Shell *shell);
Box draw_scene_frame(Shell *shell);
void draw_pace(Shell *shell, Point top_right);
Camera scene_camera(const Shell *shell);

// ---- picture.c: all of it together

void draw_picture(Shell *shell);
// Shows at once that something will take a while.
void show_wait(Shell *shell, const char *text);

// ---- widgets.c

void add_button(Shell *shell, Box box, Action *action, int which);
const Button *button_under(const Shell *shell, Point point);
bool is_pointed_at(const Shell *shell, Box box);
void draw_panel(Shell *shell, Box box, Colour edge);
// Along the top, and empty.
Box draw_bar(Shell *shell);
// `key` may be "".
void draw_button(Shell *shell, Button button, const char *label, const char *key, bool is_lit);
void draw_gauge(Shell *shell, Box box, float share, Colour colour);
void draw_coin(Shell *shell, Point centre, float radius);
// The top of a line of text that is in the middle of the box.
float text_top(const Shell *shell, Font font, Box box);

typedef struct Words {
    char text[64];
} Words;

// "100,000" and "2:05".
Words grouped(uint64_t number);
Words minutes(double seconds);

#endif
