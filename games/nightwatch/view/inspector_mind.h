// One agent's mind, read into plain data that outlasts the tick, and the agent too.
#ifndef NIGHTWATCH_INSPECTOR_MIND_H
#define NIGHTWATCH_INSPECTOR_MIND_H

#include "sim/night.h"

// What does not fit is left out.
enum { MOST_ROWS = 128, MOST_CARDS = 72, MOST_RESTS = 64, MOST_THREADS = 128, MOST_KNOWN = 256 };
enum { WORDS_ROOM = 160 };

typedef char Words[WORDS_ROOM];

// A frame. Blocks have no row, so `depth` does not count them.
typedef struct Row {
    uint32_t depth;
    Words name, arguments;
    Words remark; // what it holds, has claimed and waits for
    Words place;  // "peon.ploy:65"
    Words held;   // one whom it holds, and no frame round it does
    bool is_statement, has_started, is_leaf, is_waiting;
} Row;

// A task.
typedef struct Card {
    ploy_task_list list;
    ploy_task_kind kind;
    int32_t priority;
    uint32_t first_row, row_count;
} Card;

// A line of a script at which a frame rests.
typedef struct Rest {
    Words file; // without its folder
    uint32_t line;
    bool is_covered, is_innermost;
} Rest;

typedef enum ThreadKind {
    THREAD_HOLDS,
    THREAD_CLAIMS,
    THREAD_SENSES,
    THREAD_GOES,
    THREAD_HELD_BY
} ThreadKind;
enum { THREAD_KINDS = THREAD_HELD_BY + 1 };

// What leads from the agent to another, or else to a place. Those of THREAD_GOES lead on from each other.
typedef struct Thread {
    ThreadKind kind;
    ploy_agent agent;
    ploy_vec2 place;
    bool is_covered; // or queued
} Thread;

typedef struct Mind {
    ploy_agent agent;
    bool is_gone;
    int64_t tick; // when it was last seen alive, or -1
    Words name, fields;
    Kind kind;                 // KIND_COUNT if it is of none
    float health, full_health; // 0 if it has none
    bool has_idle;
    float sense;      // how far, or 0
    bool lacks_sense; // the minds have no such constants, and to ask again would fill the log

    uint32_t row_count, card_count, rest_count, thread_count, known_count;
    Row rows[MOST_ROWS];
    Card cards[MOST_CARDS]; // the stack from the top, and then the tasks that wait their turn
    Rest rests[MOST_RESTS];
    Thread threads[MOST_THREADS];
    ploy_agent known[MOST_KNOWN]; // those whom its texts may name
} Mind;

// Turns to an agent, of which nothing is known yet.
void mind_reset(Mind *mind, ploy_agent agent);

// Reads it anew. If the agent is gone, what was last read stays.
void mind_read(Mind *mind, const Night *night);

void mind_know(Mind *mind, ploy_agent agent);

// One of a kind for each agent; the first counts.
void mind_add_thread(Mind *mind, Thread thread);

bool mind_has_thread(const Mind *mind, ThreadKind kind);

// How many of the cards are on the stack.
uint32_t mind_stack_height(const Mind *mind);

// The parts of mind_read.
void mind_read_stack(Mind *mind, ploy_world *world);
void mind_read_sense(Mind *mind, const Night *night);

#endif
