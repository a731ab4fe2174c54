// Saving a night, and making one from a save or a recording.
//
// Rewinding and recording need nothing of the game's: call ploy_snapshot_take, ploy_snapshot_restore and
// ploy_record_begin on the night's world.
#ifndef NIGHTWATCH_SAVES_H
#define NIGHTWATCH_SAVES_H

#include "sim/night.h"

// The bytes have all of the night, with its map and minds. They are good until it is next saved, or is freed.
PLOY_LINKAGE ploy_status night_save(Night *night, ploy_bytes *save, ploy_error *error);

// Which minds a save goes on with.
typedef enum MindsChoice {
    // Those that the def has a path to. Failing that, a mod's save keeps its mod, and any other gets the
    // minds
    // that are built in now, so that it gains from an update of the game.
    MINDS_FITTING,
    MINDS_SAVED, // its own, whatever they are
} MindsChoice;

// Makes the night of a save, with a grid of its own; the def's grid, map name, seed and rules are not used.
// Returns NULL and writes `error` if the bytes are no sound save of Nightwatch.
PLOY_LINKAGE Night *night_open(ploy_bytes save, MindsChoice choice, const NightDef *def, ploy_error *error);

// Loads a save into a night that runs, and may be recording, as for a quick load. The night keeps its minds,
// and the save's map must be of the same size. After a failure it is as it was. `report` may be NULL.
PLOY_LINKAGE ploy_status night_load(Night *night, ploy_bytes save, ploy_report_fn *report, void *report_user,
                                    ploy_error *error);

typedef struct NightReplay {
    Night *night; // to be freed, which closes the replay too
    ploy_replay *replay;
    ploy_recording_info info;
} NightReplay;

// Makes the night that a recording begins with, as night_open does with MINDS_SAVED. The bytes must last as
// long as the replay. After a failure there is nothing to free.
PLOY_LINKAGE ploy_status night_replay_open(NightReplay *replay, ploy_bytes recording, const NightDef *def,
                                           ploy_error *error);

// As ploy_replay_next and ploy_replay_seek.
PLOY_LINKAGE ploy_status night_replay_next(NightReplay *replay, ploy_error *error);
PLOY_LINKAGE ploy_status night_replay_seek(NightReplay *replay, int64_t tick, ploy_error *error);

#endif
