// Noticing that a world is out of control.
//
// The rest of such a tick can take hours, and a tick cannot be left halfway. So whoever notices ends the
// process.
#ifndef PLOY_TOOL_STORM_H
#define PLOY_TOOL_STORM_H

#include <ploy/ploy.h>

// If an entry of the trace says that a limit of the whole world is passed: what happened and which option
// raises it, as a text to free(). Otherwise NULL.
char *storm_in(const ploy_trace *trace);

#endif
