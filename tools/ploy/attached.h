// --studio: running in real time, as a game that has joined a studio.
#ifndef PLOY_TOOL_ATTACHED_H
#define PLOY_TOOL_ATTACHED_H

#include "run.h"
#include "watch.h"

// Runs the stage, or with --replay the recording, until the studio ends, the user interrupts or --ticks are
// over. It leaves the world in its present. `watch` may be NULL. False after a message.
bool run_attached(Run *run, Watch *watch);

#endif
