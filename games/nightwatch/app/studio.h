// --studio: the game under the studio's debugger.
#ifndef NIGHTWATCH_STUDIO_H
#define NIGHTWATCH_STUDIO_H

#include <ploy/debug.h>

#include "app/options.h"
#include "sim/night.h"

// launch.c

// A `ploy studio` of the game's own, for as long as it runs.
typedef struct OwnStudio {
    long process; // 0 if there is none
    int output;
    char address[256];
    char copy[1024]; // the temporary folder of the minds, or ""
} OwnStudio;

// Starts one if the options want a studio and name none, and puts its address in them. False if it fails,
// having said why. Stop it either way.
bool launch_studio(OwnStudio *studio, Options *options, const char *program);
void stop_studio(OwnStudio *studio);

// studio.c

// A night's tie to the studio. Zeroed, it is none. It stays where it is while it is attached.
typedef struct Attachment {
    ploy_debugger *debugger;
    Night *night;
    bool has_changed, has_jumped; // as the debugger has said; for a window to clear
} Attachment;

// These two are false if they fail, having said why. `recording` is that of --replay.
bool attach_to_studio(Attachment *attachment, Night *night, const Options *options, ploy_bytes recording);

// Plays in real time, until --ticks are over or the user interrupts.
bool play_in_studio(Attachment *attachment, const Options *options);

// Brings the night back to its present.
void detach_from_studio(Attachment *attachment);

#endif
