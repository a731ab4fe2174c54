// Comparing the values in two saves, and arrays and lists of them.
#include "runtime/members.h"
#include "runtime/shard.h"
#include "save/compare.h"

static uint64_t mark_in(const Item *item) {
    return pl_agent_mark((ploy_agent){pl_little_endian_get(item->at, sizeof(ploy_agent))});
}

// Floats are the same if their bits are. A ticket is an id and then a number.
static bool are_same_singles(const Comparison *c, const Item items[2]) {
    const Item *a = &items[0], *b = &items[1];
    if (a->tag != b->tag) return false;
    if (a->tag == TAG_NAME || a->tag == TAG_TEXT)
        return c->sides[0].name_ids.items[a->number] == c->sides[1].name_ids.items[b->number];
    if (a->number != b->number || a->size != b->size) return false;
    size_t id_size = a->tag == PLOY_KIND_AGENT || a->tag == PLOY_KIND_TICKET ? sizeof(ploy_agent) : 0;
    if (id_size && mark_in(a) != mark_in(b)) return false;
    return !a->size || memcmp(a->at + id_size, b->at + id_size, a->size - id_size) == 0;
}

static void compare_singles(Comparison *c, const Trail *trail, const Item items[2]) {
    if (!are_same_singles(c, items)) pl_differ_in_items(c, trail, items);
}

// Takes the first value off what is left of an array or a list. Absent at its end.
static Item take_element(const Compared *side, Item *rest) {
    Item element = {0};
    if (rest->tag == TAG_LIST) {
        (void)pl_take_item(&side->d, rest, &element);
    } else if (rest->size) {
        ploy_kind kind = pl_item_kind(rest);
        element = (Item){"", 0, (uint8_t)kind, (uint32_t)pl_kind_size(kind), rest->at, 1};
        rest->at += element.size;
        rest->size -= element.size;
    }
    return element;
}

// Up to the first value that only one has.
static void compare_elements(Comparison *c, const Trail *outer, const Item wholes[2]) {
    Item rests[2] = {wholes[0], wholes[1]};
    for (uint32_t i = 0; rests[0].size || rests[1].size; i++) {
        Item elements[2] = {take_element(&c->sides[0], &rests[0]), take_element(&c->sides[1], &rests[1])};
        Trail trail = pl_trail_to_nth(outer, "index", i, NULL);
        compare_singles(c, &trail, elements);
        if (!elements[0].tag || !elements[1].tag) return;
    }
}

// False if there is none: then they are the same.
static bool find_unlike_byte(const Item arrays[2], uint32_t *at) {
    uint32_t shorter = arrays[0].size < arrays[1].size ? arrays[0].size : arrays[1].size;
    for (*at = 0; *at < shorter && arrays[0].at[*at] == arrays[1].at[*at];) ++*at;
    return *at < shorter || arrays[0].size != arrays[1].size;
}

// What bytes mean is unknown, and one change may have moved all the rest.
static void compare_bytes(Comparison *c, const Trail *outer, const Item arrays[2]) {
    uint32_t at;
    if (!find_unlike_byte(arrays, &at)) return;
    Item bytes[2] = {{0}, {0}};
    for (int s = 0; s < 2; s++) {
        if (at < arrays[s].size) bytes[s] = (Item){"", 0, PLOY_KIND_BYTE, 1, arrays[s].at + at, 1};
    }
    Trail trail = pl_trail_to_nth(outer, "byte", at, NULL);
    pl_differ_in_items(c, &trail, bytes);
}

void pl_compare_values(Comparison *c, const Trail *trail, const Item values[2]) {
    uint8_t tag = values[0].tag == values[1].tag ? values[0].tag : TAG_ABSENT;
    if (tag == TAG_ARRAY + PLOY_KIND_BYTE)
        compare_bytes(c, trail, values);
    else if (tag == TAG_LIST || (tag >= TAG_ARRAY && tag < TAG_NUMBER))
        compare_elements(c, trail, values);
    else
        compare_singles(c, trail, values);
}

void pl_compare_script_texts(Comparison *c, const Trail *outer, const Item texts[2]) {
    uint32_t at, start = 0, line = 1;
    if (!texts[0].tag || !texts[1].tag) {
        compare_singles(c, outer, texts);
        return;
    }
    if (!find_unlike_byte(texts, &at)) return;
    for (uint32_t i = 0; i < at; i++) {
        if (texts[0].at[i] != '\n') continue;
        start = i + 1;
        line++;
    }
    while (start < at && texts[0].at[start] == ' ') start++;
    ploy_bytes lines[2];
    for (int s = 0; s < 2; s++) {
        uint32_t end = at;
        while (end < texts[s].size && texts[s].at[end] != '\n') end++;
        // A line end is shown only if it is the whole difference.
        bool shows_end = end == at && end < texts[s].size && at == texts[1 - s].size;
        lines[s] = (ploy_bytes){texts[s].at + start, end - start + shows_end};
    }
    Trail trail = pl_trail_to_nth(outer, "line", line, NULL);
    pl_differ_in_texts(c, &trail, lines, at - start);
}
