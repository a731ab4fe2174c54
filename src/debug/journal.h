// The journal: what has happened, as small facts in a ring of pages. The oldest page makes way for the
// newest.
//
// A fact has no text. It names strategies and events by id, which a reload keeps, and a statement by the
// index of an instruction in the program that its page holds.
#ifndef PL_DEBUG_JOURNAL_H
#define PL_DEBUG_JOURNAL_H

#include "vm/scripts.h"

// Each with what its members mean, where that is not as in Fact.
typedef enum FactKind {
    FACT_NONE,

    // Of a strategy's frame. `subject` is its depth, `key` its own and `task` its caller's, and `site` the
    // call.
    FACT_START,
    FACT_END,
    FACT_COVER,
    FACT_UNCOVER,

    // What `other` did to the agent, in `strategy`. `task` is the root of the order or interrupt that it was
    // running, and `detail` that task's key.
    FACT_DESTROY,
    FACT_EXPIRE, // the agent is destroyed since its only order has ended
    FACT_SPAWN,  // these three give a task: `subject` is its root, and `key` its key
    FACT_ORDER,
    FACT_INTERRUPT,
    FACT_EDIT,   // cancels a task or all orders
    FACT_RECALL, // a `direct` takes its order back
    FACT_ANSWER, // a ticket or a directed order has not succeeded
    // The same for what the agent did itself.
    FACT_SEND, // the event `subject`, to `other`; `key` is its place in the backlog
    FACT_ASK,  // a `goto` in a handler

    FACT_HEAR,    // such an event, from `other`
    FACT_REFUSAL, // of a claim, since `other` has it

    // Why frames ended, in `strategy`. `detail` is the outcome.
    FACT_FAIL,     // it failed by itself; `key` is the place that code in C has given
    FACT_LOSS,     // `other` died while it was held
    FACT_LACK,     // `other` was gone already
    FACT_EXIT,     // a `break`, `return` or `goto`
    FACT_NODE,     // the built-in `subject` ended by itself; `task` is its condition, `other` its agent
    FACT_FORK,     // the arm number `key` ended the fork `subject`; in a plan, `task` is that arm
    FACT_SWITCH,   // from the arm number `key` to another
    FACT_WAKE,     // ploy_wake
    FACT_DISPLACE, // a task took this one's place; as for FACT_ORDER
    FACT_BURY,     // such a task covered the `fragile` or `restartable` that is `task`
    FACT_RELOAD,
} FactKind;

typedef struct Fact {
    ploy_agent agent, other;
    uint32_t because;  // how far back the fact is that led to it, or 0
    uint32_t previous; // the same for the one before of its agent's slot
    uint32_t site;     // or 0
    uint16_t since;    // moments, after its page's first
    uint16_t strategy, subject, task, key;
    uint8_t kind, detail;
} Fact;

// Facts are numbered as they are added. 0 is none.
typedef uint64_t FactId;
enum { FACT_OUT_OF_REACH = 1, FACTS_PER_PAGE = 512 };

// A tick is the moment that is twice its number, and the host's calls after it are the next.
static inline int64_t pl_moment_after(int64_t tick) {
    return 2 * tick + 1;
}

typedef struct Journal {
    World *world;
    struct JournalPage **pages; // by number, modulo `most_pages`
    uint32_t most_pages;
    uint64_t first_page, end_page;
    int64_t known_from; // no fact of this tick or a later one is missing

    FactId *newest[MOST_SHARDS]; // by shard and row
    uint16_t types[MOST_SHARDS];
} Journal;

// The journal is zeroed. False if memory is short.
bool pl_journal_open(Journal *journal, World *world, size_t bytes);
void pl_journal_close(Journal *journal);

// Moments must not decrease. A fact's `because` is kept unless another is given. Facts that are added at one
// moment under one program have consecutive numbers. 0, with all forgotten, if memory is short.
FactId pl_journal_add(Journal *journal, int64_t moment, const Fact *fact, FactId because);

// Forgets the facts after a moment; or all, since those up to a moment are not all there.
void pl_journal_cut(Journal *journal, int64_t moment);
void pl_journal_clear(Journal *journal, int64_t moment);

// The world forgets the type of an agent whose birth it has undone, or whose type a reload has removed. So
// the journal notes them after each tick. The second gives "" for one that it has never seen.
void pl_journal_note_types(Journal *journal);
const char *pl_journal_type_name(const Journal *journal, ploy_agent agent);

// A fact as it is read.
typedef struct Dated {
    Fact fact;
    FactId id, because;
    int64_t moment;
    const Loaded *program;
} Dated;

// False if it is not there.
bool pl_journal_read(const Journal *journal, FactId id, Dated *dated);

// These go back through an agent's facts, from its newest. False when there is none.
bool pl_journal_read_newest(const Journal *journal, ploy_agent agent, Dated *dated);
bool pl_journal_read_earlier(const Journal *journal, Dated *dated);

#endif
