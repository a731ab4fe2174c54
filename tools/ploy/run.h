// What the two halves of `ploy run` share: run.c runs scripts, and replay.c plays a recording.
#ifndef PLOY_TOOL_RUN_H
#define PLOY_TOOL_RUN_H

#include <stdio.h>

#include <ploy/debug.h>

#include "files/files.h"
#include "monitor.h"
#include "sync_test.h"

typedef struct Run {
    Options options; // with what is inherited from a save; the lists are borrowed
    FileBytes input; // of --load or --replay
    Ground ground;   // of that
    Stage stage;
    SyncTest sync_test;
    Monitor monitor;
    ploy_debugger *debugger; // for --studio
    FILE *prologue;          // gets the prints too, until a recording begins
    const char *bad_setting; // the first; what follows may only be its echo
} Run;

// Opens the run's stage, with its hooks. False after a message.
bool open_run(Run *run, Script *script, ploy_grid *map);

// The stage whose prints are shown.
static inline Stage *shown_stage(Run *run) {
    return run->sync_test.latest ? run->sync_test.latest : &run->stage;
}

// Shows the stacks and counts, and writes --save if all has gone well. Gives the exit status.
int finish_run(Run *run, bool well);

// replay.c. Gives the exit status.
int replay_run(Run *run);

#endif
