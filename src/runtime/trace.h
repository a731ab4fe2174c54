// Counting and logging what goes wrong (N1).
#ifndef PL_RUNTIME_TRACE_H
#define PL_RUNTIME_TRACE_H

#include "runtime/world.h"

// How a frame ended, and why.
typedef struct Ending {
    ploy_outcome outcome;
    int32_t place;
    uint16_t strategy;
    uint16_t file; // of a script, + 1; the place is then a line
    uint32_t exit; // where a script's `break`, `return` or `goto` is on its way to
    ploy_agent other;
    Cause cause;
    ploy_value result;
} Ending;

// Nothing catches these.
static inline bool pl_is_fatal(ploy_outcome outcome) {
    return outcome >= PLOY_RUNAWAY;
}

// A second reader of the trace, beside the host's log. It is asked about the kinds of PLOY_TRACE_USUAL, and
// hears the entries that it wants, under the rules for the log hook.
typedef struct Tap {
    bool (*wants)(struct Tap *tap, ploy_trace_kind kind);
    void (*hear)(struct Tap *tap, const ploy_trace *trace);
} Tap;

// Makes the world's mask that of the host's log, of the agents who are followed, of the tap and of the
// observer.
void pl_log_mask_renew(World *world);

static inline bool pl_logs(const World *world, ploy_trace_kind kind) {
    return (world->log_mask >> kind) & 1;
}

void pl_trace_log(const Actor *actor, ploy_trace_kind kind, const Ending *ending, const char *message);

// Counts an entry, and logs it if the host asked for its kind. In think the entry waits among the effects.
static inline void pl_trace(const Actor *actor, ploy_trace_kind kind, const Ending *ending,
                            const char *message) {
    actor->worker->traced[kind]++;
    if (PL_UNLIKELY(pl_logs(actor->world, kind))) pl_trace_log(actor, kind, ending, message);
}

// Logs an entry that waited.
struct Effect;
void pl_trace_release(World *world, const struct Effect *effect);

// Fails a call: sets the last error, traces it (as a limit, if it is one) and returns `status`.
ploy_status pl_fail(const ploy_context *context, ploy_status status, const char *format, ...) PL_PRINTF(3, 4);

// The same for a call that then returns a NULL which its caller is unlikely to look at. Even in think it is
// logged at once, since there may be no later.
void pl_fail_loudly(const ploy_context *context, ploy_status status, const char *format, ...) PL_PRINTF(3, 4);

// The same for an error that is already in the worker.
ploy_status pl_fail_as_set(const ploy_context *context);

// Fails a call that was aimed at a dead agent. From a callback that is ordinary, and is not traced.
ploy_status pl_fail_gone(const ploy_context *context, const char *function, ploy_agent agent);

// Reports a failed allocation, which within a tick breaks the world. Returns PLOY_ERROR_MEMORY.
ploy_status pl_starve(const Actor *actor, const char *function);

#endif
