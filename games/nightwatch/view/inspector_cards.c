// The stack as a pile of cards, one for each task, and the queue beneath it.
#include "view/inspector_parts.h"

// In points.
#define CARD_HEAD 21.0F
#define CARD_FOOT 5.0F
#define CARD_GAP 5.0F
#define NAME_LINE 18.0F
#define REMARK_LINE 14.0F
#define QUEUE_LINE 21.0F
#define INDENT 11.0F
#define DEEPEST_INDENT 10U

static bool has_second_line(const Row *row) {
    return *row->remark || row->is_leaf;
}

static float row_height(const Row *row) {
    return NAME_LINE + (has_second_line(row) ? REMARK_LINE : 0);
}

// `level` counts from the bottom of the stack.
static float card_height(Inspector *inspector, const Card *card, uint32_t level) {
    float height = CARD_HEAD + CARD_FOOT;
    for (uint32_t i = 0; i < card->row_count; i++)
        height += row_height(&inspector->mind.rows[card->first_row + i]);
    return level < STEADY_CARDS ? steady_height(inspector, &inspector->panel.cards[level], height) : height;
}

static float pile_height(Inspector *inspector) {
    uint32_t count = mind_stack_height(&inspector->mind);
    float height = 0;
    for (uint32_t i = 0; i < count; i++)
        height += card_height(inspector, &inspector->mind.cards[i], count - 1 - i) + CARD_GAP;
    return height;
}

static float queue_height(const Mind *mind) {
    return (float)(mind->card_count - mind_stack_height(mind)) * QUEUE_LINE;
}

float measure_cards(Inspector *inspector) {
    float pile = SDL_max(pile_height(inspector), CARD_HEAD + CARD_GAP);
    return steady_height(inspector, &inspector->panel.stack, pile) + queue_height(&inspector->mind);
}

// ---- Frames

static float row_left(const Row *row, float left) {
    return left + INDENT * (float)SDL_min(row->depth, DEEPEST_INDENT);
}

// The name and the arguments, within a line.
static void draw_call(Inspector *inspector, const Row *row, Box line, float strength) {
    Canvas *canvas = inspector->canvas;
    Colour colour = row->is_statement ? INK_DIM : inspector_colour_of(inspector, row->name);
    float end = draw_text_within(canvas, row->is_statement ? FONT_BODY : FONT_BOLD, (Point){line.x, line.y},
                                 line.w, faded(colour, strength), row->name) +
                6;
    draw_prose(inspector, FONT_SMALL, (Box){end, line.y + 2, line.x + line.w - end, 0},
               faded(INK, 0.75F * strength), row->arguments);
}

static void draw_row(Inspector *inspector, const Row *row, Box box, bool is_live) {
    Canvas *canvas = inspector->canvas;
    float strength = is_live && row->has_started ? 1 : 0.65F, left = row_left(row, box.x),
          right = box.x + box.w;
    Colour colour = row->is_statement ? INK_DIM : inspector_colour_of(inspector, row->name);
    bool is_lit = is_live && row->is_leaf;
    Point bullet = {left + 4, box.y + 9};
    if (is_lit) {
        draw_rounded(canvas, (Box){left - 4, box.y, right - left + 7, box.h}, 4,
                     faded(colour, row->is_waiting ? 0.12F : 0.24F));
        draw_triangle(canvas, (Point){bullet.x - 3, bullet.y - 5}, (Point){bullet.x + 5, bullet.y},
                      (Point){bullet.x - 3, bullet.y + 5}, INK);
    } else {
        draw_disc(canvas, bullet, row->is_statement ? 2 : 3, faded(colour, strength));
    }

    // The place gives way to a long call, by moving to the second line if there is one.
    left += 13;
    float place = SDL_min(text_width(canvas, FONT_SMALL, row->place), 0.45F * box.w);
    bool is_place_below = has_second_line(row) && *row->arguments;
    draw_text_within(canvas, FONT_SMALL, (Point){right - place, box.y + (is_place_below ? NAME_LINE - 1 : 3)},
                     place + 1, faded(INK_DIM, 0.8F * strength), row->place);
    float room = right - left, beside = room - (place > 0 ? place + 6 : 0);
    draw_call(inspector, row, (Box){left, box.y + 1, is_place_below ? room : beside, 0}, strength);
    const char *remark = *row->remark    ? row->remark
                         : !row->is_leaf ? ""
                         : is_live       ? "running"
                                         : "stopped here";
    draw_prose(inspector, FONT_SMALL, (Box){left, box.y + NAME_LINE - 1, is_place_below ? beside : room, 0},
               faded(is_lit ? INK : INK_GOLD, 0.9F * strength), remark);
}

static void draw_rows(Inspector *inspector, const Card *card, Box box, bool is_live) {
    float bullets[DEEPEST_INDENT + 1] = {0}; // the y of the last row of each depth
    Colour branch = faded(INK_DIM, is_live ? 0.55F : 0.3F);
    for (uint32_t i = 0; i < card->row_count; i++) {
        const Row *row = &inspector->mind.rows[card->first_row + i];
        box.h = row_height(row);
        float middle = box.y + 9, left = row_left(row, box.x) + 4 - INDENT;
        if (row->depth && row->depth <= DEEPEST_INDENT) {
            float top = bullets[row->depth - 1];
            draw_box(inspector->canvas, (Box){left - 0.5F, top, 1, middle - top}, branch);
            draw_box(inspector->canvas, (Box){left - 0.5F, middle, 5, 1}, branch);
            bullets[row->depth - 1] = middle;
        }
        if (row->depth <= DEEPEST_INDENT) bullets[row->depth] = middle + 5;
        draw_row(inspector, row, box, is_live);
        box.y += box.h;
    }
}

// ---- Tasks

static Colour card_colour(const Card *card) {
    return card->kind == PLOY_TASK_INTERRUPT ? INK_BAD : card->kind == PLOY_TASK_ORDER ? INK_GOLD : INK_COOL;
}

static void draw_card(Inspector *inspector, const Card *card, Box box, bool is_top) {
    Canvas *canvas = inspector->canvas;
    bool is_gone = inspector->mind.is_gone, is_live = is_top && !is_gone;
    Colour colour = card_colour(card);
    draw_rounded(canvas, (Box){box.x + 1, box.y + 3, box.w, box.h}, 6, (Colour){0, 0, 0, 140});
    draw_rounded(canvas, box, 6, is_live ? faded(colour, 0.8F) : PANEL_EDGE);
    draw_rounded(canvas, box_inset(box, 1), 5, is_live ? PANEL_RAISED : (Colour){20, 24, 37, 255});

    Words label = "IDLE";
    if (card->kind == PLOY_TASK_ORDER) say(label, "ORDER");
    if (card->kind == PLOY_TASK_INTERRUPT) say(label, "INTERRUPT, priority %d", (int)card->priority);
    draw_text(canvas, FONT_SMALL, (Point){box.x + 9, box.y + 5}, faded(colour, is_live ? 1 : 0.6F), label);
    const char *state = is_gone ? "as it last was" : is_top ? "on top: this runs" : "covered: this waits";
    draw_text(canvas, FONT_SMALL,
              (Point){box.x + box.w - 9 - text_width(canvas, FONT_SMALL, state), box.y + 5},
              is_live ? INK_GOOD : INK_DIM, state);
    draw_rows(inspector, card, (Box){box.x + 9, box.y + CARD_HEAD, box.w - 18, 0}, is_live);
}

static void draw_vacancy(Canvas *canvas, Box box, const char *words) {
    draw_rounded(canvas, box, 6, (Colour){255, 255, 255, 7});
    draw_text_centred(canvas, FONT_SMALL, (Point){box.x + box.w / 2, box.y + box.h / 2 - 7},
                      faded(INK_DIM, 0.6F), words);
}

static void draw_queued(Inspector *inspector, const Card *card, Box box, bool is_next) {
    const char *label = card->list == PLOY_NOT_ADMITTED ? "outranked" : is_next ? "next order" : "then";
    draw_rounded(inspector->canvas, box, 4, faded(card_colour(card), 0.09F));
    draw_text(inspector->canvas, FONT_SMALL, (Point){box.x + 9, box.y + 3}, faded(card_colour(card), 0.8F),
              label);
    draw_call(inspector, &inspector->mind.rows[card->first_row], (Box){box.x + 76, box.y + 1, box.w - 82, 0},
              0.8F);
}

// The pile stands on its bottom, so a card that is covered stays where it is.
void draw_cards(Inspector *inspector, Box box) {
    const Mind *mind = &inspector->mind;
    uint32_t count = mind_stack_height(mind);
    float spare = box.h - queue_height(mind) - pile_height(inspector), y = box.y + spare;
    if (spare >= CARD_HEAD + CARD_GAP)
        draw_vacancy(inspector->canvas, (Box){box.x, box.y, box.w, spare - CARD_GAP},
                     count ? "an interrupt would go on top, here" : "no tasks");
    for (uint32_t i = 0; i < count; i++) {
        Box card = {box.x, y, box.w, card_height(inspector, &mind->cards[i], count - 1 - i)};
        draw_card(inspector, &mind->cards[i], card, i == 0);
        y += card.h + CARD_GAP;
    }
    for (uint32_t i = count; i < mind->card_count; i++)
        draw_queued(inspector, &mind->cards[i],
                    (Box){box.x, y + (float)(i - count) * QUEUE_LINE, box.w, QUEUE_LINE - 2}, i == count);
}
