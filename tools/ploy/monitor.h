// Reporting the trace of a run on stderr without a flood.
#ifndef PLOY_TOOL_MONITOR_H
#define PLOY_TOOL_MONITOR_H

#include <ploy/ploy.h>

#include "memory.h"

// The errors or exceeded limits at one place.
typedef struct Mistake {
    char *place, *last_shown;
    uint64_t count;
} Mistake;

// Zeroed, it has seen nothing.
typedef struct Monitor {
    LIST(Mistake) mistakes;
    uint64_t elsewhere;                   // mistakes at more places than are kept
    uint64_t unwatched[PLOY_TRACE_PRINT]; // the world's counts of each kind before the monitor began
} Monitor;

// Leaves all that a world has traced so far out of the counts.
void begin_monitor(Monitor *monitor, ploy_world *world);

// Shows the first few errors and exceeded limits of each place, or with `show_all` any entry.
void monitor_trace(Monitor *monitor, const ploy_trace *trace, bool show_all);

// Counts up what was not shown, and frees the monitor.
void finish_monitor(Monitor *monitor, ploy_world *world, bool has_shown_all);

#endif
