// Reporting the trace of a run on stderr without a flood, and noticing a storm.
#ifndef PLOY_TOOL_MONITOR_H
#define PLOY_TOOL_MONITOR_H

#include <ploy/ploy.h>

#include "memory.h"

// A limit of the whole world. A run that has passed one is no longer the one that was written.
typedef struct Storm {
    const char *limit; // as the trace names it
    const char *option, *cause;
} Storm;

// The storm that an entry of the trace tells of, or NULL.
const Storm *storm_of(const ploy_trace *trace);
extern const Storm memory_storm;

// The errors or exceeded limits at one place.
typedef struct Mistake {
    char *place, *last_shown;
    uint64_t count;
} Mistake;

// Zeroed, it has seen nothing.
typedef struct Monitor {
    LIST(Mistake) mistakes;
    uint64_t elsewhere; // mistakes at more places than are kept
    const Storm *storm;
} Monitor;

// Shows the first few errors and exceeded limits of each place, or with `show_all` any entry.
void monitor_trace(Monitor *monitor, const ploy_trace *trace, bool show_all);

// Counts up what was not shown, and frees the monitor.
void finish_monitor(Monitor *monitor, ploy_world *world, bool has_shown_all);

#endif
