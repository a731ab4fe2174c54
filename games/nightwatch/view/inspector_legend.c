// The colours of the strategies, and the overlay's legend.
#include <math.h>

#include "view/inspector_parts.h"

// Those that are often on the field together are far apart.
static const struct {
    const char *strategy;
    Colour colour;
} chosen_colours[] = {
    {"Shamble", {140, 214, 96, 255}},    {"Chase", {255, 160, 56, 255}},
    {"Strike", {255, 92, 92, 255}},      {"Pillage", {214, 128, 255, 255}},
    {"Slumber", {140, 116, 208, 255}},   {"MoveTo", {84, 220, 232, 255}},
    {"Flee", {255, 128, 200, 255}},      {"Shoot", {255, 236, 110, 255}},
    {"Guard", {112, 168, 255, 255}},     {"Wander", {150, 240, 196, 255}},
    {"Forward", {204, 220, 140, 255}},   {"Hunt", {240, 196, 170, 255}},
    {"Duel", {255, 206, 150, 255}},      {"Fetch", {244, 214, 96, 255}},
    {"Gather", {186, 204, 120, 255}},    {"Beware", {196, 170, 250, 255}},
    {"Fly", {232, 190, 250, 255}},       {"Suicide", {255, 132, 112, 255}},
    {"Mend", {64, 204, 160, 255}},       {"Crumble", {214, 170, 110, 255}},
    {"Scatter", {212, 128, 84, 255}},    {"Archer.idle", {238, 238, 242, 255}},
    {"Bonus.idle", {184, 164, 80, 255}},
};

static Uint8 channel(float hue, float offset, float floor) {
    float wave = 0.5F + 0.5F * cosf(2 * PLOY_PI * (hue - offset));
    return (Uint8)(floor + (255 - floor) * wave);
}

// Any other gets a hue from its name, so a mod's strategies keep theirs from run to run. Idling is pale.
Colour inspector_colour_of(void *user, const char *strategy) {
    (void)user;
    if (!*strategy) return (Colour){104, 108, 120, 255};
    for (size_t i = 0; i < SDL_arraysize(chosen_colours); i++) {
        if (SDL_strcmp(strategy, chosen_colours[i].strategy) == 0) return chosen_colours[i].colour;
    }
    uint32_t hash = 2166136261U;
    for (const char *letter = strategy; *letter; letter++) hash = (hash ^ (unsigned char)*letter) * 16777619U;
    float hue = (float)(hash >> 16) / 65536,
          floor = SDL_strchr(strategy, '.') ? 205 : (float)(80 + hash % 70);
    return (Colour){channel(hue, 0, floor), channel(hue, 1.0F / 3, floor), channel(hue, 2.0F / 3, floor),
                    255};
}

static void note_count(void *user, const char *strategy, uint32_t agents) {
    Inspector *inspector = user;
    LegendRow *rows = inspector->legend.rows;
    uint32_t at = 0, *count = &inspector->legend.count;
    if (!agents) return;
    while (at < *count && SDL_strcmp(rows[at].strategy, strategy) < 0) at++;
    if (at == *count || SDL_strcmp(rows[at].strategy, strategy) != 0) {
        if (*count == MOST_LEGEND_ROWS) return;
        SDL_memmove(rows + at + 1, rows + at, ((*count)++ - at) * sizeof *rows);
        say(rows[at].strategy, "%s", strategy);
    }
    rows[at].agents = agents;
    rows[at].seen_at = inspector->clock;
}

// A strategy that nobody has just now keeps its row for a while.
static void recount(Inspector *inspector, const Field *field) {
    LegendRow *rows = inspector->legend.rows;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < inspector->legend.count; i++) {
        rows[i].agents = 0;
        if (inspector->clock - rows[i].seen_at <= PATIENCE) rows[kept++] = rows[i];
    }
    inspector->legend.count = kept;
    field_count_doings(field, note_count, inspector);
}

static void draw_legend_row(Inspector *inspector, const LegendRow *row, Box box, uint32_t most) {
    Canvas *canvas = inspector->canvas;
    Colour colour = inspector_colour_of(inspector, row->strategy);
    float strength = row->agents ? 1 : 0.4F, left = box.x + 15;
    Words count;
    say(count, "%u", (unsigned)row->agents);
    float count_left = box.x + box.w - text_width(canvas, FONT_SMALL, count);
    draw_box(canvas, (Box){left - 2, box.y + 1, (box.w - 11) * (float)row->agents / (float)most, box.h - 2},
             faded(colour, 0.18F));
    draw_rounded(canvas, (Box){box.x, box.y + 3, 10, 10}, 2, faded(colour, strength));
    draw_text_within(canvas, FONT_SMALL, (Point){left, box.y + 1}, count_left - left - 4,
                     faded(INK, strength), *row->strategy ? row->strategy : "nothing");
    draw_text(canvas, FONT_SMALL, (Point){count_left, box.y + 1}, faded(INK, strength), count);
}

Box inspector_draw_legend(Inspector *inspector, const Field *field, Box box) {
    enum { WIDTH = 176, MARGIN = 10, HEADING = 18, LINE = 16 };
    recount(inspector, field);
    float room = (box.h - 2 * MARGIN - HEADING) / LINE;
    if (room < 1) return (Box){box.x, box.y, 0, 0};
    uint32_t count = SDL_min(inspector->legend.count, (uint32_t)room), most = 1;
    const LegendRow *rows = inspector->legend.rows;
    for (uint32_t i = 0; i < count; i++) most = SDL_max(most, rows[i].agents);

    box = (Box){box.x, box.y, SDL_min(box.w, WIDTH), (float)(2 * MARGIN + HEADING + count * LINE)};
    draw_backing(inspector->canvas, box);
    Box line = {box.x + MARGIN, box.y + MARGIN, box.w - 2 * MARGIN, LINE};
    draw_text(inspector->canvas, FONT_SMALL, (Point){line.x, line.y}, INK_GOLD, "TOP STRATEGIES");
    for (uint32_t i = 0; i < count; i++)
        draw_legend_row(inspector, &rows[i],
                        (Box){line.x, line.y + (float)(HEADING + i * LINE), line.w, LINE}, most);
    return box;
}
