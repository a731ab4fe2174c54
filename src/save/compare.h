// What the parts of comparing two saves share. Arrays of two have the first save's and then the second's.
#ifndef PL_SAVE_COMPARE_H
#define PL_SAVE_COMPARE_H

#include <ploy/save/compare.h>

#include "base/sort.h"
#include "save/document.h"

// One of the two saves.
typedef struct Compared {
    Document d;
    PL_ARRAY(uint32_t) name_ids; // by the number of a name; equal names have one id, in both saves
    PL_ARRAY(Item) types;        // by run, the name of its type
    Item agent_list;
    KeyedArray agents;          // by number, with where each begins in that list
    KeyedArray cutoffs;         // sorted; of each waiting event that has one, the last connection to hear it
    uint64_t paused_agent;      // the number of the one at which a delivery is paused,
    uint64_t paused_connection; // and its first connection that has yet to hear
} Compared;

// Two items that stand for the same thing. One may be absent.
typedef struct Counterparts {
    Item items[2];
    uint32_t name_id;
} Counterparts;

// Numbers of which only the order within an agent means anything.
typedef enum Ordering { ORDER_OF_RANKS, ORDER_OF_CONNECTIONS, ORDER_OF_ARRIVALS, ORDERINGS } Ordering;

typedef struct Comparison {
    ploy_compare_def def;
    Compared sides[2];
    PL_ARRAY(Counterparts) pairs; // a stack, with those of each record that is open
    PL_ARRAY(uint32_t) last_pair; // by the id of a name, where it was last put on that stack
    PL_ARRAY(uint8_t) rules;      // by the id of a name, what pl_compare_rule_for gives
    KeyedArray orders[ORDERINGS]; // the agent's numbers so far: the first save's, and the second's
    KeyedArray spare;
    ploy_agent agents[2]; // those at hand, or none
    uint64_t count;
    bool scripts_differ, starved;
} Comparison;

// The way to an item, which becomes text only if that differs: "noun number (name)", each part if it is set.
typedef struct Trail {
    const struct Trail *outer;
    const char *noun, *name;
    uint64_t number;
    bool has_number;
} Trail;

static inline Trail pl_trail_to_nth(const Trail *outer, const char *noun, uint64_t number, const char *name) {
    return (Trail){outer, noun, name, number, true};
}

// compare.c: goes through all agents.
void pl_compare_agents(Comparison *c);

// compare_records.c: knows what the keys of a save mean.
uint8_t pl_compare_rule_for(const char *key);
void pl_compare_records(Comparison *c, const Trail *outer, const Item records[2]);
void pl_compare_orders(Comparison *c); // ends an agent

// compare_values.c: two items that are no records, or not both.
void pl_compare_values(Comparison *c, const Trail *trail, const Item values[2]);
void pl_compare_script_texts(Comparison *c, const Trail *outer, const Item texts[2]);

// compare_text.c: each of these is one difference.
// A word that is NULL is "nothing".
void pl_differ_in_words(Comparison *c, const Trail *trail, const char *first, const char *second);
void pl_differ_in_items(Comparison *c, const Trail *trail, const Item items[2]);
// The texts have no NUL at their end, and are the same before byte `at`.
void pl_differ_in_texts(Comparison *c, const Trail *trail, const ploy_bytes texts[2], size_t at);

// What a record has under a key of the format's own. Absent for an item that is no record.
static inline Item pl_item_within(const Compared *side, const Item *record, const char *key) {
    return pl_find_item(&side->d, record->tag == TAG_RECORD ? *record : (Item){0}, key);
}

// The item if it is a list, and otherwise an empty one.
static inline Item pl_as_list(Item item) {
    return item.tag == TAG_LIST ? item : (Item){0};
}

// The name of an id's type, which for one that has died is still that of its run. Absent if there is none.
Item pl_compared_type(const Compared *side, ploy_agent agent);

#endif
