// Putting a difference between two saves into words. All that comes from a save could be any bytes.
#include <float.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime/members.h"
#include "runtime/shard.h"
#include "save/compare.h"

enum {
    SHOWN_BYTES = 72,      // of a name or a text
    SHOWN_BEFORE = 40,     // of those, at most so many before the first that differs
    SEARCHED_BYTES = 4096, // for that one
    ROOM_FOR_VALUE = 4 * SHOWN_BYTES + 64,
    ROOM_FOR_TRAIL = 1024,
};

// Texts

// The length of the UTF-8 character that the bytes begin with, or 0 unless it shows as itself.
static size_t visible_length(const unsigned char *at, size_t size) {
    static const uint32_t least[] = {0, 0, 0xA1, 0x800, 0x10000};
    if (*at < 0x80) return *at >= ' ' && *at != 0x7F;
    size_t length = *at >= 0xF8 ? 0 : *at >= 0xF0 ? 4 : *at >= 0xE0 ? 3 : *at >= 0xC0 ? 2 : 0;
    if (!length || length > size) return 0;
    uint32_t code = *at & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if (at[i] >> 6 != 2) return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    bool is_no_character = code < least[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF);
    bool is_unseen = (code >= 0x2000 && code <= 0x200F) || (code >= 0x2028 && code <= 0x202F) ||
                     (code >= 0x205F && code <= 0x206F) || code == 0xFEFF; // spaces, and marks of direction
    return is_no_character || is_unseen ? 0 : length;
}

static void add_visibly(Text *text, const unsigned char *bytes, size_t size) {
    size_t at = 0;
    while (at < size && at < SHOWN_BYTES) {
        size_t length = visible_length(bytes + at, size - at);
        if (length)
            pl_text_add(text, "%.*s", (int)length, (const char *)bytes + at);
        else
            pl_text_add(text, "\\x%02X", (unsigned)bytes[at]);
        at += length ? length : 1;
    }
    if (at < size) pl_text_add(text, "...");
}

static ploy_bytes head_of_text(const char *text, size_t most) {
    size_t size = 0;
    while (size < most && text[size]) size++;
    return (ploy_bytes){text, size};
}

static void add_name_visibly(Text *text, const char *name) {
    add_visibly(text, (const unsigned char *)name, head_of_text(name, 2 * SHOWN_BYTES).size);
}

// So that byte `at` is among those shown.
static void add_quoted(Text *text, ploy_bytes whole, size_t at) {
    const unsigned char *bytes = whole.data;
    size_t start = at > SHOWN_BEFORE ? at - SHOWN_BEFORE : 0;
    while (start && start < at && bytes[start] >> 6 == 2) start++;
    pl_text_add(text, start ? "\"..." : "\"");
    add_visibly(text, bytes + start, whole.size - start);
    pl_text_add(text, "\"");
}

// Values

// With more digits than usual only if it takes them to tell it from its neighbours. The same in any locale.
static void add_exact_real(Text *text, const char *before, double value, bool is_float) {
    char digits[40] = "nan";
    for (int count = is_float ? FLT_DIG : DBL_DIG; value == value && count <= DBL_DECIMAL_DIG; count++) {
        (void)snprintf(digits, sizeof digits, "%.*g", count, value);
        if ((is_float ? strtof(digits, NULL) : strtod(digits, NULL)) == value) break;
    }
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    pl_text_add(text, "%s%s", before, digits);
}

static void add_saved_id(Text *text, const Compared *side, ploy_agent agent) {
    Item type = pl_compared_type(side, agent);
    if (!ploy_agent_number(agent)) {
        pl_text_add(text, pl_is_anyone(agent) ? "anyone" : "none");
        return;
    }
    if (type.tag == TAG_NAME) add_name_visibly(text, pl_item_name(&side->d, &type));
    pl_text_add(text, "#%" PRIu64, ploy_agent_number(agent));
}

static void add_saved_value(Text *text, const Compared *side, const Item *item) {
    ploy_value v = {pl_item_kind(item)};
    pl_values_decode(&v.as, item->at, v.kind, 1);
    switch (v.kind) {
    case PLOY_KIND_FLOAT: add_exact_real(text, "", v.as.f32, true); break;
    case PLOY_KIND_DOUBLE: add_exact_real(text, "", v.as.f64, false); break;
    case PLOY_KIND_VEC2:
    case PLOY_KIND_VEC3:
        add_exact_real(text, "(", v.as.vec3.x, true);
        add_exact_real(text, ", ", v.as.vec3.y, true);
        if (v.kind == PLOY_KIND_VEC3) add_exact_real(text, ", ", v.as.vec3.z, true);
        pl_text_add(text, ")");
        break;
    case PLOY_KIND_AGENT: add_saved_id(text, side, v.as.agent); break;
    case PLOY_KIND_TICKET:
        pl_text_add(text, "ticket %" PRIu64 " of ", v.as.ticket.serial);
        add_saved_id(text, side, v.as.ticket.agent);
        break;
    default: pl_value_print(NULL, text, v.kind, &v.as); // which needs a world only for ids
    }
}

static void add_saved_item(Text *text, const Compared *side, const Item *item, const Item *other) {
    switch (item->tag) {
    case TAG_ABSENT: pl_text_add(text, other->tag == TAG_YES ? "no" : "nothing"); break;
    case TAG_YES: pl_text_add(text, "yes"); break;
    case TAG_NUMBER:
        pl_text_add(text, "%s%" PRIu64, item->number > INT64_MAX ? "-" : "",
                    item->number > INT64_MAX ? 0 - item->number : item->number);
        break;
    case TAG_NAME: add_name_visibly(text, pl_item_name(&side->d, item)); break;
    case TAG_TEXT: add_quoted(text, head_of_text(pl_item_name(&side->d, item), SEARCHED_BYTES), 0); break;
    case TAG_RECORD: pl_text_add(text, "a record"); break;
    case TAG_LIST: pl_text_add(text, "a list"); break;
    default:
        if (item->tag >= TAG_ARRAY) {
            pl_text_add(text, "%s[%" PRIu64 "]", pl_kind_name(pl_item_kind(item)), item->number);
            break;
        }
        add_saved_value(text, side, item);
        if (other->tag && other->tag != item->tag)
            pl_text_add(text, " (%s)", pl_kind_name(pl_item_kind(item)));
    }
}

// Differences

// NOLINTNEXTLINE(misc-no-recursion): a trail is hardly longer than a document is deep
static void add_trail(Text *text, const Trail *trail) {
    if (!trail) return;
    add_trail(text, trail->outer);
    // Whole steps are left out of one that is too long, so that no character is cut in two.
    if (text->length + ROOM_FOR_VALUE > text->size) return;
    if (text->length) pl_text_add(text, ", ");
    if (trail->noun) pl_text_add(text, "%s", trail->noun);
    if (trail->has_number) pl_text_add(text, " %" PRIu64, trail->number);
    if (!trail->name) return;
    pl_text_add(text, "%s", trail->has_number ? " (" : trail->noun ? " " : "");
    add_name_visibly(text, trail->name);
    if (trail->has_number) pl_text_add(text, ")");
}

// What each save has, in the making.
typedef struct Wording {
    char bytes[2][ROOM_FOR_VALUE];
    Text texts[2];
} Wording;

// Counts a difference. False if nobody wants to hear of it.
static bool begin_wording(Comparison *c, Wording *wording) {
    c->count++;
    for (int s = 0; s < 2; s++) wording->texts[s] = pl_text(wording->bytes[s], ROOM_FOR_VALUE);
    return c->def.report && (!c->def.most_reported || c->count <= c->def.most_reported);
}

static void tell_wording(const Comparison *c, const Trail *trail, const Wording *wording) {
    char agent[ROOM_FOR_VALUE], where[ROOM_FOR_TRAIL], line[ROOM_FOR_TRAIL + 3 * ROOM_FOR_VALUE + 16];
    int s = c->agents[0].bits ? 0 : 1;
    Text text = pl_text(agent, sizeof agent);
    if (c->agents[s].bits) add_saved_id(&text, &c->sides[s], c->agents[s]);
    text = pl_text(where, sizeof where);
    add_trail(&text, trail);
    text = pl_text(line, sizeof line);
    pl_text_add(&text, "%s%s%s: %s vs %s", agent, *agent && *where ? ", " : "", where, wording->bytes[0],
                wording->bytes[1]);
    c->def.report(c->def.report_user, &(ploy_difference){ploy_agent_number(c->agents[s]), agent, where,
                                                         wording->bytes[0], wording->bytes[1], line});
}

void pl_differ_in_words(Comparison *c, const Trail *trail, const char *first, const char *second) {
    Wording wording;
    if (!begin_wording(c, &wording)) return;
    add_name_visibly(&wording.texts[0], first ? first : "nothing");
    add_name_visibly(&wording.texts[1], second ? second : "nothing");
    tell_wording(c, trail, &wording);
}

void pl_differ_in_texts(Comparison *c, const Trail *trail, const ploy_bytes texts[2], size_t at) {
    Wording wording;
    if (!begin_wording(c, &wording)) return;
    for (int s = 0; s < 2; s++) add_quoted(&wording.texts[s], texts[s], at);
    tell_wording(c, trail, &wording);
}

static void differ_in_strings(Comparison *c, const Trail *trail, const Item items[2]) {
    const char *a = pl_item_name(&c->sides[0].d, &items[0]), *b = pl_item_name(&c->sides[1].d, &items[1]);
    size_t at = 0;
    while (at < SEARCHED_BYTES && a[at] && a[at] == b[at]) at++;
    size_t most = at + 2 * SHOWN_BYTES;
    pl_differ_in_texts(c, trail, (ploy_bytes[]){head_of_text(a, most), head_of_text(b, most)}, at);
}

void pl_differ_in_items(Comparison *c, const Trail *trail, const Item items[2]) {
    Wording wording;
    if (items[0].tag == TAG_TEXT && items[1].tag == TAG_TEXT) {
        differ_in_strings(c, trail, items);
    } else if (begin_wording(c, &wording)) {
        for (int s = 0; s < 2; s++) add_saved_item(&wording.texts[s], &c->sides[s], &items[s], &items[1 - s]);
        tell_wording(c, trail, &wording);
    }
}
