// Real time, for the debugger's patience and its share of a frame. The simulation never sees it.
#ifndef PL_DEBUG_CLOCK_H
#define PL_DEBUG_CLOCK_H

// Since any moment, and never less than before.
double pl_seconds(void);

#endif
