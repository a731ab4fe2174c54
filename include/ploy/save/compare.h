// Comparing two saves, to find out why two worlds that should agree do not. It needs no world, and nothing of
// the game that made them.
//
// Agents are matched by their numbers, and all that has a name by that. How things were stored makes no
// difference: the order of registration and of members, the slots of agents, or the number of workers. So two
// saves differ if the worlds' hashes do, and also in what a hash leaves out: the text of the scripts, the
// keepers, posts and host values.
#ifndef PLOY_SAVE_COMPARE_H
#define PLOY_SAVE_COMPARE_H

#include <ploy/save/saves.h>

// Good until the hook returns. The texts are for people: each is one line of UTF-8 that is safe to show, with
// long values cut short, and their wording may change.
typedef struct ploy_difference {
    uint64_t agent_number;      // as ploy_agent_number gives it; 0 if this is about no one agent
    const char *agent;          // "Guard#2", or ""
    const char *where;          // "field health" or "task 1 (idle), frame 2 (Patrol), variable lap"; "" for
                                // an agent that only one save has
    const char *first, *second; // what each save has there, or "nothing"
    const char *text;           // all of the above: "Guard#2, field health: 10 vs 7"
} ploy_difference;

typedef void ploy_difference_fn(void *user, const ploy_difference *difference);

typedef struct ploy_compare_def {
    uint32_t size;          // sizeof(ploy_compare_def)
    uint32_t most_reported; // any more are only counted; no limit by default
    ploy_bytes first, second;
    ploy_difference_fn *report; // gets the agents oldest first; may be NULL
    void *report_user;
    ploy_allocator allocator;
} ploy_compare_def;

// Sets `count` to the number of differences. A script file counts once, for its first line that differs, and
// a keeper without `members` for its first byte. Where two lists of tasks, frames or events part ways, that
// is one difference, and the rest of them is passed over.
//
// PLOY_ERROR_FORMAT, before anything is reported, if one is cut short, damaged, no save or of a newer
// version.
PLOY_API ploy_status ploy_saves_compare(const ploy_compare_def *def, uint64_t *count, ploy_error *error);

#endif
