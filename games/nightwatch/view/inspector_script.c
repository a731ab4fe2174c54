// A script's declarations in a narrow column, with the lines lit at which the observed agent rests.
#include <string.h>

#include "view/inspector_parts.h"
#include "view/inspector_source.h"

// In points.
#define MARGIN 10.0F
#define TITLE 28.0F
#define GUTTER 34.0F
#define BETWEEN 9.0F

enum { MOST_LINES = 400, LONGEST_LINE = 1000 }; // of a declaration that are shown; bytes

typedef enum Light { LIGHT_NONE, LIGHT_COVERED, LIGHT_OUTER, LIGHT_INNERMOST } Light;

// Goes down the page. It does so twice: once to measure, and once to draw.
typedef struct Pen {
    Inspector *inspector;
    const char *file;
    bool draws;
    Box window;
    float left, right, y;
    // The line to keep in view, and how deep in the mind's first arm it is; 0 for none.
    uint32_t focus_line, focus_depth;
    float focus_y;
} Pen;

static Colour ink(const Pen *pen, Colour colour) {
    return pen->draws ? colour : (Colour){0};
}

static bool rests_at(const Rest *rest, const Pen *pen, uint32_t line) {
    return rest->line == line && SDL_strcmp(rest->file, pen->file) == 0;
}

static Light light_of(const Pen *pen, uint32_t line) {
    const Mind *mind = &pen->inspector->mind;
    Light brightest = LIGHT_NONE;
    for (uint32_t i = 0; i < mind->rest_count; i++) {
        const Rest *rest = &mind->rests[i];
        if (!rests_at(rest, pen, line)) continue;
        Light light = rest->is_covered || mind->is_gone ? LIGHT_COVERED
                      : rest->is_innermost              ? LIGHT_INNERMOST
                                                        : LIGHT_OUTER;
        brightest = SDL_max(brightest, light);
    }
    return brightest;
}

static void note_focus(Pen *pen, uint32_t line) {
    const Mind *mind = &pen->inspector->mind;
    for (uint32_t i = 0; i < mind->rest_count && !(i && mind->rests[i - 1].is_innermost); i++) {
        if (i < pen->focus_depth || !rests_at(&mind->rests[i], pen, line)) continue;
        pen->focus_depth = i + 1;
        pen->focus_line = line;
        pen->focus_y = pen->y;
    }
}

// What is called has the colour that it has on the cards.
static Colour token_colour(const Pen *pen, Token token, const char *word) {
    switch (token.kind) {
    case TOKEN_COMMENT: return (Colour){128, 146, 136, 255};
    case TOKEN_KEYWORD: return (Colour){150, 170, 236, 255};
    case TOKEN_LITERAL: return (Colour){214, 178, 140, 255};
    case TOKEN_CAPITALISED: return *token.end == '(' ? inspector_colour_of(pen->inspector, word) : INK;
    case TOKEN_SIGN: return INK_DIM;
    default: return (Colour){206, 204, 196, 255};
    }
}

// The end of the stretch that must not be broken: up to a space, or with an opening bracket.
static const char *stretch_end(const char *text, const char *limit) {
    while (text < limit && *text != ' ' && text[0] != '(') text++;
    return text + (text < limit && *text == '(');
}

// Indents are halved, and what does not fit goes on further in. Returns the height.
static float write_code(const Pen *pen, const char *line) {
    Canvas *canvas = pen->inspector->canvas;
    float column = text_width(canvas, FONT_CODE, "m"), height = text_height(canvas, FONT_CODE), indent = 0;
    for (; *line == ' ' || *line == '\t'; line++) indent += *line == ' ' ? column / 2 : 2 * column;
    float left = pen->left + GUTTER + SDL_min(indent, (pen->right - pen->left) / 3);
    const char *limit = line;
    while (*limit && *limit != '\n' && limit - line < LONGEST_LINE) limit++;

    Point at = {left, pen->y};
    Token token = source_token(line);
    for (const char *text = line, *stretch = line; text < limit;) {
        if (text == token.end) token = source_token(text);
        if (text == stretch) {
            stretch = *text == ' ' ? text + 1 : stretch_end(text, limit);
            if (*text != ' ' && text > line && at.x + column * (float)(stretch - text) > pen->right)
                at = (Point){left + 3 * column, at.y + height};
        }
        const char *end = SDL_min(token.end, stretch);
        Words word;
        say(word, "%.*s", (int)(end - text), text);
        at.x = draw_text(canvas, FONT_CODE, at, ink(pen, token_colour(pen, token, word)), word);
        text = end;
    }
    return at.y + height - pen->y;
}

static void draw_light(const Pen *pen, Light light, float height) {
    Canvas *canvas = pen->inspector->canvas;
    Colour colour = light == LIGHT_COVERED ? INK_DIM : INK_GOLD;
    Box band = {pen->left - 6, pen->y, pen->right - pen->left + 9, height};
    draw_box(canvas, band, faded(colour, light == LIGHT_INNERMOST ? 0.25F : 0.11F));
    draw_box(canvas, (Box){band.x, band.y, 2, band.h}, colour);
    float x = pen->left + GUTTER - 9, y = pen->y + 7.5F;
    if (light == LIGHT_INNERMOST)
        draw_triangle(canvas, (Point){x, y - 4}, (Point){x + 6, y}, (Point){x, y + 4}, INK_GOLD);
}

static void write_line(Pen *pen, const char *text, uint32_t line) {
    Canvas *canvas = pen->inspector->canvas;
    Pen measuring = *pen;
    measuring.draws = false;
    float height = write_code(&measuring, text);
    Light light = light_of(pen, line);
    if (!pen->draws) note_focus(pen, line);
    if (light == LIGHT_OUTER && line == pen->focus_line) light = LIGHT_INNERMOST; // of those that are shown
    if (pen->draws && pen->y + height > pen->window.y && pen->y < pen->window.y + pen->window.h) {
        if (light) draw_light(pen, light, height);
        Words number;
        say(number, "%u", (unsigned)line);
        draw_text(canvas, FONT_SMALL,
                  (Point){pen->left + GUTTER - 12 - text_width(canvas, FONT_SMALL, number), pen->y + 1},
                  light > LIGHT_COVERED ? INK_GOLD : faded(INK_DIM, 0.55F), number);
        write_code(pen, text);
    }
    pen->y += height;
}

// The `///` lines become one paragraph.
static void write_doc(Pen *pen, const Declaration *declaration) {
    char doc[LONGEST_LINE] = "";
    size_t length = 0;
    for (const char *line = declaration->doc; line < declaration->start; line = source_next_line(line)) {
        const char *text = line + 3, *end = source_token(line).end;
        if (!length && *text == ' ') text++;
        for (; text < end && length + 1 < sizeof doc; text++) {
            if (*text != '\r') doc[length++] = *text;
        }
    }
    if (!length) return;
    pen->y += draw_paragraph(pen->inspector->canvas, FONT_SMALL, (Point){pen->left + GUTTER, pen->y},
                             pen->right - pen->left - GUTTER, ink(pen, (Colour){140, 188, 152, 255}), doc) +
              2;
}

static void write_declarations(Pen *pen, const char *text, const char *names) {
    while (*names) {
        size_t length = strcspn(names, " ");
        Declaration declaration;
        if (length && source_find(text, names, length, &declaration)) {
            write_doc(pen, &declaration);
            const char *line = declaration.start;
            for (uint32_t i = 0; line < declaration.end && i < MOST_LINES; i++, line = source_next_line(line))
                write_line(pen, line, declaration.line + i);
            pen->y += BETWEEN;
        }
        names += length + (names[length] == ' ');
    }
}

// The page glides, and only when the light moves, so the reader can scroll elsewhere meanwhile.
static float follow_light(Inspector *inspector, const Pen *measured, float window) {
    enum { CONTEXT = 45 };
    float goal = inspector->script.goal, most = SDL_max(0, measured->y - window);
    if (measured->focus_depth && measured->focus_line != inspector->script.line)
        goal = SDL_min(SDL_max(goal, measured->focus_y + CONTEXT - window), measured->focus_y - 2 * CONTEXT);
    goal = SDL_clamp(goal, 0, most);
    float left = SDL_powf(0.8F, (float)(inspector->clock - inspector->script.moved_at));
    float scroll = goal + left * (inspector->script.scroll - goal);
    inspector->script.goal = goal;
    inspector->script.line = measured->focus_line;
    inspector->script.moved_at = inspector->clock;
    return inspector->script.scroll = SDL_clamp(scroll, 0, most);
}

void inspector_scroll_script(Inspector *inspector, float points) {
    inspector->script.goal = inspector->script.scroll += points;
}

Box inspector_draw_script(Inspector *inspector, Box box, const char *file, const char *text,
                          const char *names) {
    Canvas *canvas = inspector->canvas;
    if (box.h < 2 * TITLE) return (Box){box.x, box.y, 0, 0};
    Pen pen = {inspector, without_folder(file), .left = box.x + MARGIN, .right = box.x + box.w - MARGIN};
    Pen measured = pen;
    write_declarations(&measured, text ? text : "", names);

    box.h = SDL_min(box.h, TITLE + measured.y + 2);
    draw_backing(canvas, box);
    draw_text_within(canvas, FONT_BOLD, (Point){pen.left, box.y + 6}, pen.right - pen.left, INK_GOLD,
                     pen.file);
    pen.window = (Box){box.x, box.y + TITLE, box.w, box.h - TITLE - 2};
    float scroll = follow_light(inspector, &measured, pen.window.h);
    pen.draws = true;
    pen.focus_line = measured.focus_line;
    pen.y = pen.window.y - scroll;
    canvas_clip(canvas, &pen.window);
    write_declarations(&pen, text ? text : "", names);
    canvas_clip(canvas, NULL);
    draw_scroll_bar(canvas, pen.window, measured.y - 1, scroll);
    return box;
}
