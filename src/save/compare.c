// Comparing two saves: opening and indexing them, and matching their agents.
#include "save/compare.h"

#include <stdlib.h>

#include "base/error.h"
#include "runtime/shard.h"

// Names

typedef struct NameToNumber {
    const char *text;
    uint32_t *id;
} NameToNumber;

static int compare_name_texts(const void *first, const void *second) {
    const NameToNumber *a = first, *b = second;
    return strcmp(a->text, b->text);
}

// After this, matching two keys costs the same however long they are.
static bool number_names_alike(Comparison *c) {
    const ploy_allocator *allocator = &c->def.allocator;
    size_t count = (size_t)c->sides[0].d.names.count + c->sides[1].d.names.count;
    PL_ARRAY(NameToNumber) all = {0};
    if (!PL_RESERVE(allocator, c->sides[0].name_ids, c->sides[0].d.names.count) ||
        !PL_RESERVE(allocator, c->sides[1].name_ids, c->sides[1].d.names.count) ||
        !PL_RESERVE(allocator, c->last_pair, count) || !PL_RESERVE(allocator, c->rules, count) ||
        !PL_RESERVE(allocator, all, count) || !all.items)
        return false;
    for (Compared *side = c->sides; side < c->sides + 2; side++) {
        for (uint32_t i = 0; i < side->d.names.count; i++)
            all.items[all.count++] = (NameToNumber){side->d.names.items[i], &side->name_ids.items[i]};
    }
    qsort(all.items, all.count, sizeof *all.items, compare_name_texts);
    for (uint32_t i = 0, id = 0; i < all.count; i++) {
        if (i && compare_name_texts(&all.items[i - 1], &all.items[i]) != 0) id++;
        *all.items[i].id = id;
        c->last_pair.items[id] = UINT32_MAX;
        c->rules.items[id] = pl_compare_rule_for(all.items[i].text);
    }
    PL_ARRAY_FREE(allocator, all);
    return true;
}

// Indexing one save. Each is false if memory is short.

static bool index_types(Comparison *c, Compared *side, const Record *root) {
    for (Item rest = *pl_get(root, "runs", TAG_LIST), run; pl_take_item(&side->d, &rest, &run);) {
        if (!PL_RESERVE(&c->def.allocator, side->types, side->types.count + 1)) return false;
        side->types.items[side->types.count++] = pl_item_within(side, &run, "type");
    }
    return true;
}

Item pl_compared_type(const Compared *side, ploy_agent agent) {
    uint32_t run = pl_shard_index_of(agent);
    return run < side->types.count ? side->types.items[run] : (Item){0};
}

static ploy_agent id_in_record(const Compared *side, const Item *record, const char *key) {
    Item item = pl_item_within(side, record, key);
    return (ploy_agent){item.tag == PLOY_KIND_AGENT ? pl_little_endian_get(item.at, item.size) : 0};
}

static bool add_keyed(Comparison *c, KeyedArray *array, uint64_t key, uint64_t value) {
    if (!PL_RESERVE(&c->def.allocator, *array, array->count + 1)) return false;
    array->items[array->count++] = (Keyed){key, value};
    return true;
}

static bool index_agents(Comparison *c, Compared *side, const Record *root) {
    Item rest = side->agent_list = *pl_get(root, "agents", TAG_LIST), agent;
    for (uint32_t at = 0; pl_take_item(&side->d, &rest, &agent); at = side->agent_list.size - rest.size) {
        uint64_t number = ploy_agent_number(id_in_record(side, &agent, "id"));
        pl_insist(&side->d, number, "id");
        if (!add_keyed(c, &side->agents, number, at)) return false;
    }
    return pl_sort_keyed(&c->def.allocator, &side->agents, &c->spare, 0);
}

// An event has a `last_birth` if it is settled who hears it.
static bool add_cutoff(Comparison *c, Compared *side, const Item *event) {
    return !pl_item_within(side, event, "last_birth").tag ||
           add_keyed(c, &side->cutoffs, pl_item_within(side, event, "last_connection").number, 0);
}

static bool index_waiting_events(Comparison *c, Compared *side, const Record *root) {
    const Item *paused = pl_get(root, "paused", TAG_RECORD);
    side->paused_agent = ploy_agent_number(id_in_record(side, paused, "agent"));
    side->paused_connection = pl_item_within(side, paused, "connection").number;
    for (Item rest = *pl_get(root, "events", TAG_LIST), event; pl_take_item(&side->d, &rest, &event);) {
        if (!add_cutoff(c, side, &event)) return false;
    }
    return add_cutoff(c, side, paused) && pl_sort_keyed(&c->def.allocator, &side->cutoffs, &c->spare, 0);
}

static ploy_status open_compared(Comparison *c, Compared *side, ploy_bytes save, const char *function,
                                 ploy_error *error) {
    ploy_status status =
        pl_document_open(&side->d, &c->def.allocator, save.data, save.size, PL_SAVE_MAGIC, function, error);
    if (status) return status;
    pl_insist(&side->d, side->d.size == save.size, "its length");
    Record root;
    pl_record_open(&root, &side->d, &side->d.root);
    if (!index_types(c, side, &root) || !index_agents(c, side, &root) ||
        !index_waiting_events(c, side, &root))
        return pl_error(error, PLOY_ERROR_MEMORY, "ploy_saves_compare: out of memory");
    return side->d.fault ? pl_document_refuse(&side->d, function, error) : PLOY_OK;
}

// Agents

static Item agent_record_at(const Compared *side, uint32_t index) {
    Item rest = side->agent_list, record = {0};
    uint32_t at = (uint32_t)side->agents.items[index].value;
    rest.at += at;
    rest.size -= at;
    (void)pl_take_item(&side->d, &rest, &record);
    return record;
}

static void compare_one_agent(Comparison *c, const Item records[2]) {
    Item types[2];
    for (int s = 0; s < 2; s++) {
        c->agents[s] = id_in_record(&c->sides[s], &records[s], "id");
        types[s] = pl_compared_type(&c->sides[s], c->agents[s]);
    }
    uint64_t count_before = c->count;
    if (records[0].tag && records[1].tag)
        pl_compare_values(c, &(Trail){.noun = "type"}, types);
    else
        pl_differ_in_words(c, NULL, records[0].tag ? "alive" : NULL, records[1].tag ? "alive" : NULL);
    if (c->count == count_before) {
        pl_compare_records(c, NULL, records);
        pl_compare_orders(c);
    }
    c->agents[0] = c->agents[1] = PLOY_NONE;
}

void pl_compare_agents(Comparison *c) {
    for (uint32_t next[2] = {0, 0}; !c->starved;) {
        uint64_t numbers[2];
        for (int s = 0; s < 2; s++) {
            const KeyedArray *agents = &c->sides[s].agents;
            numbers[s] = next[s] < agents->count ? agents->items[next[s]].key : UINT64_MAX;
        }
        if (numbers[0] == UINT64_MAX && numbers[1] == UINT64_MAX) return;
        Item records[2] = {{0}, {0}};
        for (int s = 0; s < 2; s++) {
            if (numbers[s] <= numbers[1 - s]) records[s] = agent_record_at(&c->sides[s], next[s]++);
        }
        compare_one_agent(c, records);
    }
}

// The whole

static void close_comparison(Comparison *c) {
    const ploy_allocator *allocator = &c->def.allocator;
    for (Compared *side = c->sides; side < c->sides + 2; side++) {
        PL_ARRAY_FREE(allocator, side->name_ids);
        PL_ARRAY_FREE(allocator, side->types);
        PL_ARRAY_FREE(allocator, side->agents);
        PL_ARRAY_FREE(allocator, side->cutoffs);
        pl_document_close(&side->d);
    }
    for (int i = 0; i < ORDERINGS; i++) PL_ARRAY_FREE(allocator, c->orders[i]);
    PL_ARRAY_FREE(allocator, c->pairs);
    PL_ARRAY_FREE(allocator, c->last_pair);
    PL_ARRAY_FREE(allocator, c->rules);
    PL_ARRAY_FREE(allocator, c->spare);
}

ploy_status ploy_saves_compare(const ploy_compare_def *def, uint64_t *count, ploy_error *error) {
    if (!def || !count)
        return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_saves_compare: `def` or `count` is NULL");
    *count = 0;
    Comparison c = {0};
    ploy_status status = pl_def_read(&c.def, sizeof c.def, def, __func__, error);
    if (status) return status;
    c.sides[0].d.allocator = c.sides[1].d.allocator = &c.def.allocator;
    status = open_compared(&c, &c.sides[0], c.def.first, "ploy_saves_compare: the first save", error);
    if (!status)
        status = open_compared(&c, &c.sides[1], c.def.second, "ploy_saves_compare: the second save", error);
    if (!status) {
        c.starved = !number_names_alike(&c);
        if (!c.starved) pl_compare_records(&c, NULL, (Item[]){c.sides[0].d.root, c.sides[1].d.root});
        if (c.starved) status = pl_error(error, PLOY_ERROR_MEMORY, "ploy_saves_compare: out of memory");
    }
    *count = c.count;
    close_comparison(&c);
    return status;
}
