// Text with links in it.
#include "view/inspector_parts.h"

#define ELLIPSIS "\xE2\x80\xA6"

// The agent that a word such as "Peon#7" names.
static ploy_agent agent_named(const Mind *mind, const char *word) {
    const char *sign = SDL_strchr(word, '#');
    uint64_t number = sign && sign > word ? SDL_strtoull(sign + 1, NULL, 10) : 0;
    for (uint32_t i = 0; i < mind->known_count && number; i++) {
        if (ploy_agent_number(mind->known[i]) == number) return mind->known[i];
    }
    return PLOY_NONE;
}

static bool names_strategy(const Inspector *inspector, const char *word) {
    for (uint32_t i = 0; i < inspector->mind.row_count; i++) {
        const Row *row = &inspector->mind.rows[i];
        if (!row->is_statement && SDL_strcmp(row->name, word) == 0) return true;
    }
    for (uint32_t i = 0; i < inspector->tale_count; i++) {
        if (SDL_strcmp(inspector->tales[i].strategy, word) == 0) return true;
    }
    return false;
}

// `word` has the punctuation that follows it. Returns the x at which it ends.
static float draw_word(Inspector *inspector, Font font, Box room, Colour colour, const char *word) {
    size_t length = SDL_strlen(word);
    while (length && SDL_strchr(",.:;)]", word[length - 1])) length--;
    Words name;
    say(name, "%.*s", (int)length, word);

    ploy_agent agent = agent_named(&inspector->mind, name);
    Colour own = agent.bits                        ? INK_COOL
                 : names_strategy(inspector, name) ? inspector_colour_of(inspector, name)
                                                   : colour;
    own.a = colour.a;
    float end = draw_text_within(inspector->canvas, font, (Point){room.x, room.y}, room.w, own, name);
    if (agent.bits && colour.a && inspector->panel.link_count < MOST_LINKS) {
        inspector->panel.links[inspector->panel.link_count++] =
            (Link){{room.x, room.y, end - room.x, room.h}, agent};
        draw_box(inspector->canvas, (Box){room.x, room.y + room.h - 1, end - room.x, 1}, faded(own, 0.3F));
    }
    return draw_text_within(inspector->canvas, font, (Point){end, room.y}, room.x + room.w - end, colour,
                            word + length);
}

float draw_prose(Inspector *inspector, Font font, Box box, Colour colour, const char *text) {
    Canvas *canvas = inspector->canvas;
    float line = text_height(canvas, font), space = text_width(canvas, font, " "), right = box.x + box.w;
    float dots = text_width(canvas, font, ELLIPSIS), last_y = box.y + box.h - line;
    Point at = {box.x, box.y};
    while (*text) {
        const char *end = SDL_strchr(text, ' ');
        Words word;
        say(word, "%.*s", end ? (int)(end - text) : WORDS_ROOM, text);
        text = end ? end + 1 : "";

        float width = text_width(canvas, font, word);
        if (at.x > box.x && at.x + width > right && at.y + line <= last_y) at = (Point){box.x, at.y + line};
        if (at.x > box.x && at.y + line > last_y && at.x + width + (*text ? space + dots : 0) > right) {
            draw_text_within(canvas, font, at, right - at.x, colour, ELLIPSIS);
            break;
        }
        at.x = draw_word(inspector, font, (Box){at.x, at.y, right - at.x, line}, colour, word) + space;
    }
    return at.y + line - box.y;
}

ploy_agent inspector_pick(const Inspector *inspector, Point point) {
    for (uint32_t i = 0; i < inspector->panel.link_count; i++) {
        if (box_has(inspector->panel.links[i].box, point)) return inspector->panel.links[i].agent;
    }
    return PLOY_NONE;
}
