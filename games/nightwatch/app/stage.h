// The night that the options ask for, new or from a file, with all that must last as long as it does.
#ifndef NIGHTWATCH_STAGE_H
#define NIGHTWATCH_STAGE_H

#include <stdio.h>

#include "app/options.h"
#include "app/studio.h"
#include "files/files.h"
#include "sim/saves.h"

typedef struct Stage {
    Night *night;
    Night *twin;           // for --sync-test
    NightReplay replay;    // for --replay, of the same night
    FILE *recording;       // for --record
    Attachment attachment; // for --studio

    NightDef def; // the threads, for any further night
    ploy_grid *grid;
    FileBytes file;
    bool is_misused; // it has not opened because of a wrong --set
} Stage;

// These return false if they fail, having said why. Close a stage even if it has not opened. A window
// brings its own log and minds in `hooks`, which is otherwise NULL.
bool stage_open(Stage *stage, const Options *options, const NightDef *hooks);
bool stage_close(Stage *stage, const Options *options);
bool write_save(Night *night, const char *path);

#endif
