// The probe: the debugger's eyes inside a world. It notes breakpoints, keeps a journal, and profiles.
//
// It follows ticks, reloads and restores by itself, and changes nothing that the rules can see. When memory
// is short it forgets, and the world goes on. All of these are for the host, between ticks.
#ifndef PL_DEBUG_PROBE_H
#define PL_DEBUG_PROBE_H

#include "debug/json.h"
#include "runtime/frames.h"

typedef struct Probe Probe;

// Where a statement begins. The column is a code point, from 1. Without a file it is nowhere.
typedef struct Place {
    const char *file;
    uint32_t line, column;
} Place;

// A world has one probe at most, which must be freed before it. NULL if memory is short.
Probe *pl_probe_create(World *world, size_t journal_bytes);
void pl_probe_free(Probe *probe);

// Where a frame rests. The name is the program's.
Place pl_frame_place(const Actor *actor, const Frame *frame);

// Breakpoints

typedef struct Breakpoint {
    Place place;
    ploy_agent agent; // none for all
} Breakpoint;

// Replaces all with copies, which hold for any later program too. False, with none set, if memory is short.
bool pl_probe_set_breakpoints(Probe *probe, const Breakpoint *breakpoints, uint32_t count);

// Whether a statement that can be stopped at begins there, in the world's program.
bool pl_probe_can_stop_at(Probe *probe, Place place);

enum { MOST_HITS_KEPT = 16 };

// How often a breakpoint has been reached since the hits were cleared.
uint64_t pl_probe_hit_count(Probe *probe);
void pl_probe_clear_hits(Probe *probe);

// Writes the first of them as `hits`, of Status in studio/src/protocol/game.ts.
void pl_probe_write_hits(Probe *probe, JsonWriter *json);

// History

// While this is on, the world does again what it has done: the journal keeps its future, and takes only the
// ticks that it has yet to see. While it is off, whatever happens in the past forgets what came after.
void pl_probe_set_replaying(Probe *probe, bool is_replaying);

// For a change in the past: forgets the ticks after the world's. What the host once did between this tick and
// the next is forgotten too, unless it has been done again.
void pl_probe_forget_future(Probe *probe, bool keeps_calls);

// For a world that has been given another history, such as a recording's.
void pl_probe_forget_all(Probe *probe);

// Answers. Each writes the members of what game.ts says that it gives.

void pl_probe_write_timeline(Probe *probe, JsonWriter *json, ploy_agent agent, int64_t from, int64_t to);
void pl_probe_write_why(Probe *probe, JsonWriter *json, uint64_t ending);

// Also turns the profile on. It stays on until the other function is called.
void pl_probe_write_profile(Probe *probe, JsonWriter *json, bool restarts);
void pl_probe_stop_profile(Probe *probe);

#endif
