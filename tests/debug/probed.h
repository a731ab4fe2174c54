// A world with a probe, on the leak-checking allocator, and the probe's answers as plain text.
//
// Its script is "minds/a.ploy", and can declare these of the host:
//
//     host strategy Act(ticks: int, fails: bool)    acts for so many ticks, and then ends
#ifndef TESTS_DEBUG_PROBED_H
#define TESTS_DEBUG_PROBED_H

#include <ploy/script.h>

#include "debug/probe.h"
#include "support/allocator.h"
#include "support/check.h"

enum { PROBED_AGENTS = 256, PROBED_JOURNAL_BYTES = 1 << 20 };

typedef struct Act {
    int32_t ticks;
    bool fails;
} Act;

extern const ploy_strategy Act_strategy;

typedef struct Probed {
    // These may be set before it is opened.
    ploy_pool *pool;      // with one memory is not checked; without, jobs run in turn, the last first
    size_t journal_bytes; // 0 for PROBED_JOURNAL_BYTES
    uint32_t workers;
    bool lacks_probe;

    ploy_world *world;
    Probe *probe;
    test_allocator memory;
    const char *script;
    ploy_agent agents[PROBED_AGENTS]; // by number, if they were alive after a tick or the setup
    uint64_t printed;                 // a hash of the trace
    uint32_t counts[1024];            // how often each number has been printed

    JsonWriter json;
    Arena answers;
} Probed;

// The script may be NULL. The second leaves it to the caller to load one.
void probed_open(Probed *p, const char *script);
void probed_open_empty(Probed *p);
void probed_load(Probed *p, const char *script);
void probed_reload(Probed *p, const char *script);
void probed_close(Probed *p);

// A tick lasts a quarter of a second.
void probed_run(Probed *p, int ticks);

// Where this text first is in the script.
Place probed_place(const Probed *p, const char *text);

// Gives the writer, inside an object; and reads what has been written.
JsonWriter *probed_ask(Probed *p);
const Json *probed_answer(Probed *p);

// These texts are good until it is closed, and have a line for each item.

// "3 Orc#1 Hunt 4:5 x: 1", with the tick, the line and column, and the variables.
const char *probed_hits(Probed *p);
// "MoveTo<0 1..4 cancelled", with its caller's index, and " covered 2..3" for each time that it was.
const char *probed_timeline(Probed *p, uint32_t agent);
// The sentences, with backquotes around code, about the agent's first run of this strategy that has ended.
const char *probed_why(Probed *p, uint32_t agent, const char *strategy);
const char *probed_why_of(Probed *p, uint64_t ending);
uint64_t probed_ending(Probed *p, uint32_t agent, const char *strategy);

#endif
