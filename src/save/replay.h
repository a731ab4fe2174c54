// Playing the pieces of a recording, for ploy_replay and for the debugger. These set the worker's error on
// failure.
#ifndef PL_SAVE_REPLAY_H
#define PL_SAVE_REPLAY_H

#include "runtime/world.h"
#include "save/timeline.h"

// Loads the piece's save if it has one. Otherwise it makes its calls, runs its tick and checks its hashes.
ploy_status pl_piece_play(World *world, const RecordedPiece *piece, const ploy_replay_def *def,
                          const char *function);

// Reads the recording, and refuses one that has rounds which the definition cannot play. The timeline must be
// freed, even after a failure.
ploy_status pl_replay_read(World *world, Timeline *timeline, const ploy_replay_def *def,
                           const char *function);

#endif
