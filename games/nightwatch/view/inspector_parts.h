// What the parts of the inspector share.
#ifndef NIGHTWATCH_INSPECTOR_PARTS_H
#define NIGHTWATCH_INSPECTOR_PARTS_H

#include "view/inspector.h"
#include "view/inspector_words.h"
#include "view/theme.h"

enum { MOST_LINKS = 128, MOST_LEGEND_ROWS = 64, STEADY_CARDS = 8 };

// What has been seen keeps its room for so many ticks, so that the layout does not twitch.
enum { PATIENCE = 20 * NIGHT_TICKS_PER_SECOND };

// A height that grows at once, and shrinks only when the room has long been spare.
typedef struct Steady {
    float height;
    int64_t needed_at;
} Steady;

// An ending in words.
typedef struct Tale {
    Words strategy, words;
    ploy_outcome outcome;
    uint32_t count;
    int64_t age; // in ticks
} Tale;

// Where an agent's name is on the panel.
typedef struct Link {
    Box box;
    ploy_agent agent;
} Link;

typedef struct LegendRow {
    Words strategy;
    uint32_t agents;
    int64_t seen_at;
} LegendRow;

struct Inspector {
    Canvas *canvas;
    History *history;
    const Night *night; // only to tell when it is another
    int64_t tick;       // of the last observation
    bool has_run_on;    // ticks have been heard since then that nobody observed
    int64_t clock;      // counts the observations

    Mind mind;
    Words gist;
    Tale tales[HISTORY_LENGTH];
    uint32_t tale_count;

    struct {
        float scroll;
        Steady cards[STEADY_CARDS]; // from the bottom of the stack
        Steady stack, whole;
        Link links[MOST_LINKS];
        uint32_t link_count;
    } panel;

    struct {
        LegendRow rows[MOST_LEGEND_ROWS]; // by name
        uint32_t count;
    } legend;

    struct {
        float scroll, goal;
        int64_t moved_at;
        uint32_t line; // the one that was last brought into view
    } script;
};

static inline float steady_height(const Inspector *inspector, Steady *steady, float needed) {
    if (needed >= steady->height || inspector->clock - steady->needed_at > PATIENCE)
        *steady = (Steady){needed, inspector->clock};
    return steady->height;
}

// A panel's background.
void draw_backing(Canvas *canvas, Box box);

// A scroll bar at the right edge of a window on something of this height, if that does not fit.
void draw_scroll_bar(Canvas *canvas, Box window, float height, float scroll);

// Text in which the names of known agents are links, and those of the mind's strategies have their colours.
// It is broken at spaces to fit the width of `box`, and cut off at its height. Returns the height that it
// takes; with a transparent colour it only measures.
float draw_prose(Inspector *inspector, Font font, Box box, Colour colour, const char *text);

// The height of the cards and the queue, and drawing them into a box of that height.
float measure_cards(Inspector *inspector);
void draw_cards(Inspector *inspector, Box box);

// The key to the lines on the field.
void draw_key(Inspector *inspector, Box box);

#endif
