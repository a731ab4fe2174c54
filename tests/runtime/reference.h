// A second, naive reading of the rules for one agent: it polls the whole top task on every tick, and
// recurses. It shares no design with the runtime, so that the two can be compared on random plans.
#ifndef TEST_RUNTIME_REFERENCE_H
#define TEST_RUNTIME_REFERENCE_H

#include <ploy/ploy.h>

enum { PRIZES = 3, MAX_PARTS = 5, MAX_TASKS = 32 };

typedef enum node_kind {
    // The probes of the same names, and `wait`.
    NODE_SAY,
    NODE_ACT,
    NODE_NAP,
    NODE_HOLD,
    NODE_HEAR,
    NODE_WAIT,
    NODE_FAIL,
    NODE_SET_X,
    NODE_X_IS,
    NODE_FROM_TICK,
    // These have parts.
    NODE_REPORT,
    NODE_LIST,
    NODE_FIRST,
    NODE_RACE,
    NODE_ALL,
    NODE_PREFER,
    NODE_GUARD,
    NODE_UNTIL,
    NODE_TIMEOUT,
    NODE_TRY,
    NODE_LOOP,
    NODE_WITH,
    NODE_WITH_ELSE,
    NODE_RESTARTABLE,
    NODE_FRAGILE,
    NODE_CLAIM,  // always granted, as there are slots for all
    NODE_COMMIT, // only where nothing could wait for it, so that it must make no difference
    NODE_KINDS
} node_kind;

// A part of a plan, and its frame while it runs.
typedef struct node {
    node_kind kind;
    int n; // ticks, or what a condition compares with
    int prize;
    char name[8];
    int count;
    struct node *parts[MAX_PARTS];

    bool started;
    bool finished;       // an arm of a fork
    int at;              // the running part, or an Act's turn, or what was heard
    int due;             // on the task's clock
    ploy_outcome caught; // by a Report
} node;

typedef struct reference_task {
    node *root;
    int priority, clock;
} reference_task;

typedef struct reference {
    ploy_agent agent;                // the Unit whose lines it writes
    reference_task stack[MAX_TASKS]; // the order is at 0, with no root if there is none
    node *queue[MAX_TASKS];
    int height, queued, tick, x;
    size_t length;
    char journal[16384];
    bool gone[PRIZES];
} reference;

void reference_tick(reference *model);
void reference_order(reference *model, node *plan, bool queued);
void reference_interrupt(reference *model, node *plan, int priority);
void reference_destroy(reference *model, int prize);
bool reference_is_committed(const reference *model);
void reference_ping(reference *model, int n);

#endif
