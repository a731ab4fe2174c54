// Looking inside: the trace (N1), counts, an agent's stack as text, and the hash of a world.
#ifndef PLOY_RUNTIME_INSPECT_H
#define PLOY_RUNTIME_INSPECT_H

#include <ploy/runtime/world.h>

typedef enum ploy_trace_kind {
    PLOY_TRACE_ERROR,       // a call failed
    PLOY_TRACE_LIMIT,       // a limit was exceeded, `runaway` included
    PLOY_TRACE_DROPPED,     // an order or an interrupt was dropped
    PLOY_TRACE_FAILED,      // a task failed; an idle task only if nothing can catch that
    PLOY_TRACE_IDLE_FAILED, // a pass of an idle task failed, and the next follows (K1)
    PLOY_TRACE_STARTED,     // a frame started
    PLOY_TRACE_ENDED,       // a frame ended
    PLOY_TRACE_PRINT,       // a script printed
} ploy_trace_kind;

// Masks for ploy_world_def.log_mask.
enum {
    PLOY_TRACE_MISTAKES = 1 << PLOY_TRACE_ERROR | 1 << PLOY_TRACE_LIMIT,
    PLOY_TRACE_PROBLEMS =
        PLOY_TRACE_MISTAKES | 1 << PLOY_TRACE_DROPPED | 1 << PLOY_TRACE_FAILED | 1 << PLOY_TRACE_IDLE_FAILED,
    PLOY_TRACE_USUAL = PLOY_TRACE_PROBLEMS | 1 << PLOY_TRACE_PRINT,
    PLOY_TRACE_EVERYTHING = PLOY_TRACE_USUAL | 1 << PLOY_TRACE_STARTED | 1 << PLOY_TRACE_ENDED,
};

// One entry of the trace, good until the log hook returns. What does not apply is none, 0 or "".
struct ploy_trace {
    ploy_trace_kind kind;
    ploy_outcome outcome; // the reason
    int64_t tick;
    ploy_agent agent;
    const char *strategy; // the place: the strategy in which it happened,
    int32_t place;        // and what that gave to ploy_fail, or the line in `file`
    ploy_agent other;     // the agent that was lost, or whose claim was taken
    ploy_agent cause;     // the agent whose effect led to this,
    const char *cause_strategy;
    const char *text;    // all of this as one line, without a line end; cut off at 1,023 bytes
    const char *file;    // of a script
    const char *message; // what went wrong, or the whole of what was printed
};

// A ready log hook that writes each entry's text as a line to `file`, a FILE *, or to stderr if that is NULL.
PLOY_API void ploy_log_to_file(void *file, const ploy_trace *trace);

// The three counts are refused in think, with 0.

// How many entries of a kind there have been, logged or not.
PLOY_API uint64_t ploy_trace_count(ploy_context *context, ploy_trace_kind kind);

// How many frames of a strategy have started.
PLOY_API uint64_t ploy_started_count(ploy_context *context, const ploy_strategy *strategy);

// How many agents had a turn in the last tick. The others slept, and cost nothing.
PLOY_API uint32_t ploy_awake_count(ploy_context *context);

// These two write as snprintf does: at most `size` bytes with the final NUL, returning the whole length.

// An agent's name, such as "Peon#2", alive or not; "none" for an id that names no agent of this world.
PLOY_API size_t ploy_agent_name(ploy_context *context, ploy_agent agent, char *text, size_t size);

// An agent's fields, its stack from the top and its queue: each frame with its arguments and variables, what
// it holds and what it waits for. The text is for people, and its layout may change. In think an agent can
// print only itself.
PLOY_API size_t ploy_agent_print(ploy_context *context, ploy_agent agent, char *text, size_t size);

// A hash of all that decides what happens next: fields, frames, waits, claims, waiting events, limits and
// random streams. It does not depend on the platform, on where agents are stored, or on the order of
// registration. Host values, host listeners and posted calls are left out. Refused inside a callback, with 0.
PLOY_API uint64_t ploy_world_hash(ploy_world *world);

#endif
