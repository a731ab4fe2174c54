// --watch: running in real time, and reloading the scripts when their files change.
//
// It reads the files again and again, and goes by their bytes. So it does not matter how an editor replaces a
// file, or how coarse the file system's clock is.
#ifndef PLOY_TOOL_WATCH_H
#define PLOY_TOOL_WATCH_H

#include "stage.h"

// The files of a program at one moment.
typedef struct Glimpse {
    uint64_t hash;
    size_t filled; // how many could be read, and were not empty
} Glimpse;

// Times are in seconds.
typedef struct Watch {
    Stage *stage;
    Glimpse tried, seen; // what was last loaded or refused; and what was last read
    double seen_since, next_look, next_tick;
} Watch;

// Take the first before settings are added, as those are no file.
Glimpse glimpse_of(const Script *script);

// From here on, SIGINT and SIGTERM end the run in good order. A second one ends the process.
void begin_watch(Watch *watch, Stage *stage, Glimpse loaded);

// Reloads if the files have changed. Call it as often as you like.
void look_if_due(Watch *watch);

// Waits until the next tick is due, and reloads meanwhile. False if the user has interrupted the run.
bool await_tick(Watch *watch);

#endif
