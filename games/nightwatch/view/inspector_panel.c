// The panel: who the agent is, a sentence, its cards, and why its strategies ended.
#include "view/inspector_parts.h"

// In points.
#define MARGIN 10.0F
#define HEAD 58.0F
#define GIST 52.0F
#define HEADING 22.0F
#define TALE_GAP 3.0F
#define AGE_WIDTH 52.0F
#define KEY 24.0F

void draw_backing(Canvas *canvas, Box box) {
    draw_rounded(canvas, box, 8, faded(PANEL_EDGE, 0.8F));
    draw_rounded(canvas, box_inset(box, 1), 7, (Colour){PANEL.r, PANEL.g, PANEL.b, 255});
}

void draw_scroll_bar(Canvas *canvas, Box window, float height, float scroll) {
    if (height <= window.h || window.h <= 0) return;
    float length = SDL_min(window.h, SDL_max(window.h * window.h / height, 16));
    float top = window.y + (window.h - length) * scroll / (height - window.h);
    draw_rounded(canvas, (Box){window.x + window.w - 6, top, 3, length}, 1.5F, faded(INK_DIM, 0.7F));
}

void inspector_scroll(Inspector *inspector, float points) {
    inspector->panel.scroll += points;
}

// ---- The head

static void draw_health(Canvas *canvas, const Mind *mind, Box box) {
    float share = mind->health < mind->full_health ? mind->health / mind->full_health : 1;
    if (!(share > 0)) share = 0;
    Words words;
    say(words, "health %.4g", SDL_ceil((double)mind->health));
    draw_rounded(canvas, box, 3, PANEL_RAISED);
    draw_rounded(canvas, (Box){box.x, box.y, box.w * SDL_min(share, 1), box.h}, 3,
                 faded(share > 0.35F ? INK_GOOD : INK_BAD, 0.4F));
    draw_text_centred(canvas, FONT_SMALL, (Point){box.x + box.w / 2, box.y + 1}, INK, words);
}

static void draw_head(Inspector *inspector, Field *field, Box box) {
    Canvas *canvas = inspector->canvas;
    const Mind *mind = &inspector->mind;
    Box portrait = {box.x, box.y, 42, 42};
    Colour tint = mind->is_gone ? (Colour){130, 130, 140, 160} : (Colour){255, 255, 255, 255};
    draw_rounded(canvas, portrait, 6, PANEL_RAISED);
    if (mind->kind == KIND_COUNT)
        draw_text_centred(canvas, FONT_HEADING, (Point){portrait.x + portrait.w / 2, portrait.y + 8}, tint,
                          "?");
    else
        field_draw_portrait(field, mind->kind, box_inset(portrait, 2), tint);

    float left = box.x + portrait.w + MARGIN, right = box.x + box.w;
    Box badge = {right - 88, box.y + 4, 88, 16};
    if (mind->is_gone) {
        draw_rounded(canvas, badge, 3, faded(INK_BAD, 0.25F));
        draw_text_centred(canvas, FONT_SMALL, (Point){badge.x + badge.w / 2, badge.y + 1}, INK_BAD, "GONE");
    } else if (mind->full_health > 0) {
        draw_health(canvas, mind, badge);
    }
    float room = badge.x - 6 - left;
    bool is_short = text_width(canvas, FONT_HEADING, mind->name) <= room;
    draw_text_within(canvas, is_short ? FONT_HEADING : FONT_BOLD,
                     (Point){left, box.y + (is_short ? -2.0F : 4.0F)}, room, mind->is_gone ? INK_DIM : INK,
                     mind->name);

    draw_prose(inspector, FONT_SMALL, (Box){left, box.y + 27, right - left, 0}, INK_DIM, mind->fields);
}

// ---- The endings

static Colour tale_colour(const Tale *tale) {
    return tale->outcome == PLOY_SUCCEEDED ? INK_GOOD : tale->outcome == PLOY_CANCELLED ? INK_DIM : INK_BAD;
}

static float draw_tale_words(Inspector *inspector, const Tale *tale, Box box, Colour colour) {
    Words words;
    say(words, "%s", tale->words);
    if (tale->count > 1) say_more(words, "  ", "\xC3\x97%u", (unsigned)tale->count);
    float line = text_height(inspector->canvas, FONT_SMALL);
    return draw_prose(inspector, FONT_SMALL, (Box){box.x + 13, box.y, box.w - 13 - AGE_WIDTH, 3 * line},
                      colour, words) +
           TALE_GAP;
}

static float measure_tales(Inspector *inspector, Box box) {
    float height = 0;
    for (uint32_t i = 0; i < inspector->tale_count; i++)
        height += draw_tale_words(inspector, &inspector->tales[i], box, (Colour){0});
    return HEADING + SDL_max(height, text_height(inspector->canvas, FONT_SMALL) + TALE_GAP);
}

static void say_age(Words words, int64_t ticks) {
    int seconds = (int)SDL_min(ticks / NIGHT_TICKS_PER_SECOND, INT32_MAX);
    if (!seconds)
        say(words, "now");
    else if (seconds < 100)
        say(words, "%d s ago", seconds);
    else
        say(words, "%d min", seconds / 60);
}

static void draw_tales(Inspector *inspector, Box box) {
    Canvas *canvas = inspector->canvas;
    draw_text(canvas, FONT_SMALL, (Point){box.x, box.y + 4}, INK_GOLD, "WHY ITS LAST STRATEGIES ENDED");
    box.y += HEADING;
    if (!inspector->tale_count)
        draw_text(canvas, FONT_SMALL, (Point){box.x, box.y}, INK_DIM, "None has been seen to end.");
    for (uint32_t i = 0; i < inspector->tale_count; i++) {
        const Tale *tale = &inspector->tales[i];
        Colour colour = tale_colour(tale);
        float glow = 1 - (float)tale->age / (1.5F * NIGHT_TICKS_PER_SECOND);
        float height = draw_tale_words(inspector, tale, box, (Colour){0});
        if (glow > 0)
            draw_rounded(canvas, (Box){box.x - 3, box.y - 1, box.w + 5, height - 1}, 3,
                         faded(colour, 0.25F * glow));
        draw_disc(canvas, (Point){box.x + 4, box.y + 7}, 3, colour);
        draw_tale_words(inspector, tale, box, faded(INK, tale->outcome >= PLOY_FAILED ? 1 : 0.7F));
        Words age;
        say_age(age, tale->age);
        draw_text(canvas, FONT_SMALL, (Point){box.x + box.w - text_width(canvas, FONT_SMALL, age), box.y},
                  faded(INK_DIM, 0.8F), age);
        box.y += height;
    }
}

// ---- All together

// A name that has scrolled out of the window cannot be clicked.
static void clip_links(Inspector *inspector, uint32_t first, Box window) {
    for (uint32_t i = first; i < inspector->panel.link_count; i++) {
        Box *box = &inspector->panel.links[i].box;
        float top = SDL_max(box->y, window.y), bottom = SDL_min(box->y + box->h, window.y + window.h);
        *box = (Box){box->x, top, box->w, bottom - top};
    }
}

Box inspector_draw(Inspector *inspector, Field *field, Box box) {
    Canvas *canvas = inspector->canvas;
    inspector->panel.link_count = 0;
    float fixed = HEAD + GIST + KEY;
    if (!inspector->mind.agent.bits || box.h < fixed) return (Box){box.x, box.y, 0, 0};

    Box column = {box.x + MARGIN, box.y + MARGIN, box.w - 2 * MARGIN, 0};
    float cards = measure_cards(inspector), height = cards + measure_tales(inspector, column) + TALE_GAP;
    box.h = SDL_min(box.h, fixed + steady_height(inspector, &inspector->panel.whole, height));
    draw_backing(canvas, box);
    draw_head(inspector, field, column);
    draw_prose(inspector, FONT_BODY, (Box){column.x, box.y + HEAD, column.w, GIST}, INK, inspector->gist);
    draw_key(inspector, (Box){column.x, box.y + box.h - KEY, column.w, KEY});

    Box window = {box.x, box.y + HEAD + GIST, box.w, box.h - fixed};
    float scroll = inspector->panel.scroll = SDL_max(0, SDL_min(inspector->panel.scroll, height - window.h));
    uint32_t first_link = inspector->panel.link_count;
    canvas_clip(canvas, &window);
    draw_cards(inspector, (Box){column.x, window.y - scroll, column.w, cards});
    draw_tales(inspector, (Box){column.x, window.y - scroll + cards, column.w, 0});
    canvas_clip(canvas, NULL);
    clip_links(inspector, first_link, window);
    draw_scroll_bar(canvas, window, height, scroll);
    return box;
}
