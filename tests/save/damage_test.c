// Damage that the checksum does not show: a save is refused, or gives a world that runs without a fault.
//
// Items are dropped, repeated, changed, and grafted from other places of their kind. The sanitizers and the
// test allocator are the judges. For a long hunt, set PLOY_SEEDS.
#include <stdlib.h>

#include "base/hash.h"
#include "save/document.h"
#include "save/writer.h"
#include "support/fair.h"

enum { MOST_ITEMS = 1 << 14, MOST_WOUNDS = 4 };

typedef enum Harm { DROP, REPEAT, ALTER, REPLACE, GRAFT, HARMS } Harm;

typedef struct Wound {
    const unsigned char *at; // of the item
    Harm harm;
    Item donor;
} Wound;

typedef struct Vandal {
    Document d;
    Writer w;
    struct Place {
        Item item;
        uint32_t within; // the number of the nearest key around it
    } places[MOST_ITEMS];
    uint32_t place_count;
    Wound wounds[MOST_WOUNDS];
    uint64_t stream;
} Vandal;

static uint32_t draw(Vandal *v, uint32_t limit) {
    return (uint32_t)((pl_mix(++v->stream) >> 32) * limit >> 32);
}

static bool is_container(const Item *item) {
    return item->tag == TAG_RECORD || item->tag == TAG_LIST;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a document
static void list_places(Vandal *v, Item rest, uint32_t within) {
    for (Item item; pl_take_item(&v->d, &rest, &item);) {
        assert_true(v->place_count < MOST_ITEMS);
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
static void plan_wounds(Vandal *v) {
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
    static uint64_t values[1024];
    ploy_kind kind = pl_item_kind(item);
    assert_true(item->size <= sizeof values);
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

static void take_up(Vandal *v, ploy_world *world) {
    static const ploy_allocator of_the_c_library = {0};
    ploy_bytes save;
    OK(ploy_world_save(world, &save));
    OK(pl_document_open(&v->d, &of_the_c_library, save.data, save.size, PL_SAVE_MAGIC, "", NULL));
    v->w = (Writer){&of_the_c_library};
    v->place_count = 0;
    list_places(v, v->d.root, 0);
}

static void lay_down(Vandal *v) {
    pl_writer_free(&v->w);
    pl_document_close(&v->d);
}

static ploy_bytes damaged(Vandal *v) {
    pl_writer_begin(&v->w, PL_SAVE_MAGIC);
    put_items(v, v->d.root);
    OK(pl_writer_finish(&v->w, "", NULL));
    return (ploy_bytes){v->w.bytes.items, v->w.bytes.count};
}

static void look_at_everything(fair *f) {
    char text[256];
    fair_state(f);
    for (ploy_span span = {0}; ploy_span_next(f->world, NULL, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (span.agents[i].bits) ploy_agent_print(f->world, span.agents[i], text, sizeof text);
        }
    }
    ploy_world_save(f->world, &(ploy_bytes){0});
}

static void ignore_change(void *user, const ploy_change *change) {
    (void)user, (void)change;
}

// Whether it was loaded.
static bool offer(fair *f, ploy_bytes save, bool is_lenient) {
    int64_t tick = ploy_now(f->world);
    ploy_status status = ploy_world_load(
        f->world, save.data, save.size,
        PLOY_DEF(ploy_load_def, ignore_change, .keep_limits = is_lenient, .destroy_unknown = is_lenient));
    if (status) {
        assert_int_equal(status, PLOY_ERROR_FORMAT);
        assert_int_equal(ploy_now(f->world), tick);
        return false;
    }
    if (is_lenient) look_at_everything(f);
    fair_run(f, 10);
    if (!is_lenient) look_at_everything(f);
    return true;
}

TEST(a_damaged_save_is_refused_or_runs) {
    enum { TRIES = 150 };
    static Vandal v;
    uint64_t loaded = 0, seeds = fair_seeds(8);
    for (uint64_t seed = 0; seed < seeds; seed++) {
        fair source, f;
        fair_open(&source, fair_variant(seed));
        fair_run(&source, 10 + (int)(seed % 41));
        take_up(&v, source.world);
        v.stream = seed << 32;
        fair_open(&f, source.def);
        for (int i = 0; i < TRIES; i++) {
            plan_wounds(&v);
            loaded += offer(&f, damaged(&v), i % 4 == 0);
        }
        fair_close(&f);
        lay_down(&v);
        fair_close(&source);
    }
    // It is only worth running if much gets through, and much does not.
    assert_in_range(loaded, seeds * TRIES / 5, seeds * TRIES * 9 / 10);
}

TEST(a_plan_that_has_lost_its_arguments_fails_as_it_starts) {
    static PLOY_BARE_TYPE(Pawn);
    static Vandal v;
    ploy_world *world = ploy_world_create(NULL, NULL);
    OK(PLOY_REGISTER(world, &Pawn_type));
    ploy_agent pawn = ploy_spawn(world, &Pawn_type, NULL);
    OK(PLOY_ORDER(world, pawn, PLOY_CLAIM(pawn, PLOY_WAIT(PLOY_TICKS(9)))));
    take_up(&v, world);
    const struct Place *place = v.places;
    while (strcmp(place->item.key, "state") != 0) place++;
    v.wounds[0] = (Wound){place->item.at, DROP};

    ploy_bytes save = damaged(&v);
    OK(ploy_world_load(world, save.data, save.size, NULL));
    OK(ploy_world_tick(world, 1));
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_FAILED), 1);
    lay_down(&v);
    OK(ploy_world_free(world));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_damaged_save_is_refused_or_runs),
        cmocka_unit_test(a_plan_that_has_lost_its_arguments_fails_as_it_starts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
