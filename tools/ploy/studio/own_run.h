// The studio's own run of a project: a child `ploy run`, which joins like any game. So a script that crashes
// or fills the memory cannot take unsaved work with it.
#ifndef PLOY_TOOL_STUDIO_OWN_RUN_H
#define PLOY_TOOL_STUDIO_OWN_RUN_H

#include "processes.h"
#include "relay.h"

typedef struct OwnRun {
    Relay *relay;
    pthread_mutex_t lock; // of the rest; held for as long as a start or a stop takes
    pid_t process;
    int errors;              // the pipe from its stderr
    pthread_t listener;      // which reads that
    char first_errors[8192]; // the listener's, until it is joined
    _Atomic unsigned wishes; // counts the calls, so that a start gives way to a later one
} OwnRun;

typedef struct RunDef {
    const char *program; // how `ploy` was called
    const char *folder;
    const char *script, *map; // from the folder; the map can be NULL
    json_int_t seed;
    int port;
} RunDef;

// Ends the last one, and gives the GameEntry once the new one has joined.
Reply start_own_run(OwnRun *run, const RunDef *def);
void stop_own_run(OwnRun *run);

// Whether it has just ended by itself.
bool reap_own_run(OwnRun *run, int *status);

// Stops it, and leaves all later calls waiting, for the end of the program.
void stop_own_run_for_good(OwnRun *run);

#endif
