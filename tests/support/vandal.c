#include "support/vandal.h"

#include "base/hash.h"

static uint32_t draw(Vandal *v, uint32_t limit) {
    return (uint32_t)((pl_mix(++v->stream) >> 32) * limit >> 32);
}

static bool is_container(const Item *item) {
    return item->tag == TAG_RECORD || item->tag == TAG_LIST;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a document
static void list_places(Vandal *v, Item rest, uint32_t within) {
    for (Item item; v->place_count < MOST_ITEMS && pl_take_item(&v->d, &rest, &item);) {
        v->places[v->place_count++] = (struct Place){item, within};
        if (is_container(&item)) list_places(v, item, item.key_number ? item.key_number : within);
    }
}

// Rare keys get as much harm as common ones.
static const struct Place *any_place(Vandal *v) {
    uint32_t at = draw(v, v->place_count), key = draw(v, v->d.names.count);
    for (uint32_t tries = draw(v, 2) * v->place_count; tries && v->places[at].item.key_number != key; tries--)
        at = (at + 1) % v->place_count;
    return &v->places[at];
}

// One under the same key as `place`; with `is_same`, also of its own key.
static Item any_donor(Vandal *v, const struct Place *place, bool is_same) {
    const struct Place *donor = place;
    for (int tries = 0; tries < 64; tries++) {
        donor = is_same ? &v->places[draw(v, v->place_count)] : any_place(v);
        while (is_same && donor->item.key_number != place->item.key_number)
            donor = donor == v->places ? &v->places[v->place_count - 1] : donor - 1;
        if (donor->within == place->within && !donor->item.key_number == !place->item.key_number) break;
    }
    return donor->item;
}

// Later wounds are near the first, since one often undoes the check that would refuse another.
void vandal_plan_wounds(Vandal *v) {
    memset(v->wounds, 0, sizeof v->wounds);
    uint32_t first = (uint32_t)(any_place(v) - v->places);
    for (uint32_t i = 0, count = 1 + draw(v, 1 + draw(v, MOST_WOUNDS)); i < count; i++) {
        const struct Place *place = &v->places[(first + (i ? draw(v, 16) : 0)) % v->place_count];
        Harm harm = (Harm)draw(v, HARMS);
        v->wounds[i] = (Wound){place->item.at, harm, any_donor(v, place, harm == REPLACE)};
    }
}

static uint64_t altered(Vandal *v, uint64_t number) {
    static const uint64_t edges[] = {0,
                                     1,
                                     2,
                                     3,
                                     7,
                                     65,
                                     1024,
                                     INT16_MAX,
                                     UINT16_MAX,
                                     INT32_MAX,
                                     UINT32_MAX,
                                     1ULL << 40,
                                     INT64_MAX / 4,
                                     INT64_MAX / 2,
                                     INT64_MAX};
    uint32_t way = draw(v, 4);
    if (way == 0) return number + draw(v, 5) - 2;
    if (way == 1) return number ^ UINT64_C(1) << draw(v, 64);
    uint64_t edge = edges[draw(v, sizeof edges / sizeof *edges)];
    return draw(v, 6) ? edge : ~edge;
}

static void put_values(Vandal *v, const char *key, const Item *item, bool is_altered) {
    uint64_t values[1024];
    values[0] = 0;
    ploy_kind kind = pl_item_kind(item);
    if (item->size > sizeof values) { // such as the save in a key frame
        pl_put_array(&v->w, key, PLOY_KIND_BYTE, item->at, item->size);
        return;
    }
    pl_values_decode(values, item->at, kind, (size_t)item->number);
    if (is_altered) values[0] = altered(v, values[0]);
    if (item->tag >= TAG_ARRAY)
        pl_put_array(&v->w, key, kind, values, (size_t)item->number);
    else
        pl_put_value(&v->w, key, is_altered && !draw(v, 8) ? 1 + draw(v, PLOY_KIND_TICKET) : kind, values);
}

// NOLINTBEGIN(misc-no-recursion): as deep as a document, with a graft for each wound

static void put_items(Vandal *v, Item rest);

static void put_item(Vandal *v, const Item *item, bool is_altered) {
    const char *key = item->key_number ? item->key : NULL;
    if (is_container(item)) {
        bool is_list = (item->tag == TAG_LIST) != is_altered;
        Opening opening = pl_even_if_empty(is_list ? pl_put_list(&v->w, key) : pl_put_record(&v->w, key));
        put_items(v, *item);
        pl_put_end(&v->w, opening);
    } else if (item->tag == TAG_NUMBER) {
        pl_put_number(&v->w, key, (int64_t)(is_altered ? altered(v, item->number) : item->number));
    } else if (item->tag == TAG_YES) {
        pl_put_yes(&v->w, key, true);
    } else if (item->tag > TAG_YES) {
        const char *name = v->d.names.items[is_altered ? draw(v, v->d.names.count) : item->number];
        (item->tag == TAG_NAME ? pl_put_name : pl_put_text)(&v->w, key, name);
    } else {
        put_values(v, key, item, is_altered);
    }
}

static void put_items(Vandal *v, Item rest) {
    for (Item item; pl_take_item(&v->d, &rest, &item);) {
        Wound wound = {.harm = HARMS};
        for (Wound *each = v->wounds; each < v->wounds + MOST_WOUNDS && !wound.at; each++) {
            if (each->at != item.at) continue;
            wound = *each;
            each->at = NULL;
        }
        if (wound.harm == REPLACE || wound.harm == GRAFT) put_item(v, &wound.donor, false);
        if (wound.harm == REPEAT) put_item(v, &item, false);
        if (wound.harm != DROP && wound.harm != REPLACE) put_item(v, &item, wound.harm == ALTER);
    }
}

// NOLINTEND(misc-no-recursion)

bool vandal_take_up(Vandal *v, ploy_bytes bytes, const char *magic) {
    static const ploy_allocator of_the_c_library = {0};
    v->magic = magic;
    v->w = (Writer){&of_the_c_library};
    v->place_count = 0;
    memset(v->wounds, 0, sizeof v->wounds);
    if (pl_document_open(&v->d, &of_the_c_library, bytes.data, bytes.size, magic, "", NULL)) return false;
    list_places(v, v->d.root, 0);
    return v->place_count > 0;
}

void vandal_lay_down(Vandal *v) {
    pl_writer_free(&v->w);
    pl_document_close(&v->d);
}

ploy_bytes vandal_damage(Vandal *v) {
    pl_writer_begin(&v->w, v->magic);
    put_items(v, v->d.root);
    if (pl_writer_finish(&v->w, "", NULL)) return (ploy_bytes){0};
    return (ploy_bytes){v->w.bytes.items, v->w.bytes.count};
}
