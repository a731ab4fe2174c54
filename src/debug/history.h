// History: taking a world back to any tick that it has been through, and forwards again.
//
// It is a row of strides, which are the host's calls and its ticks, and now and then a key: a snapshot to
// play them from. A recording becomes strides too, with its saves as further keys.
//
// While the world is away from its present, that is kept as a snapshot and the world is off the record, so a
// recorder never learns of the trip. A change meanwhile makes a branch: the later strides go, and the world
// as it is then becomes the present. That is a jump, as are the host's own restores and loads. No stride can
// describe one, so it has a key, which stays as long as it does.
#ifndef PL_DEBUG_HISTORY_H
#define PL_DEBUG_HISTORY_H

#include "debug/probe.h"
#include "save/scribe.h"
#include "save/timeline.h"

typedef enum StrideKind { STRIDE_CALLS, STRIDE_TICK, STRIDE_ROUND, STRIDE_JUMP } StrideKind;

// Those that are not calls end at a moment that can be gone to, each at a later tick than the last.
typedef struct Stride {
    int64_t tick;               // the world's, after it
    const RecordedPiece *piece; // if it is a recording's
    ploy_bytes calls;           // otherwise: a document of its own
    const RecordedPiece *save;  // a recording's, of the world after it
    double seconds;
    uint64_t fingerprint; // of the world after it
    StrideKind kind;
    bool ends_in_jump; // to its key, or else its save
} Stride;

typedef PL_ARRAY(Stride) Strides;

typedef struct History {
    World *world;
    Probe *probe;
    ploy_replay_def replay; // the game's round, and the open recording's bytes
    size_t budget;

    Scribe scribe;
    Strides strides;                // the first is a jump
    PL_ARRAY(ploy_snapshot *) keys; // in order of their ticks
    size_t call_bytes, key_bytes;   // of all
    size_t key_size;                // of the last that was taken
    ploy_snapshot *spare;           // one to be used again
    bool has_jumped;                // and has no key yet; until then the host's calls need no strides
    bool is_in_round;               // the game's own
    uint32_t crowded_at;            // so many agents were too many for a key, + 1

    bool is_away;
    bool is_playing;        // what is done to the world is history's own doing
    uint32_t next;          // the stride to play, while it is away
    ploy_snapshot *present; // NULL in a recording that has not branched
    int64_t furthest_tick;  // the world's, in the present
    int64_t strayed_at;     // the first tick that has come out differently, or 0
    ploy_error failure;     // of playing, since the last branch

    ploy_snapshot *home; // the game itself, while a recording is open
    Timeline timeline;
} History;

// history.c: following the host

void pl_history_init(History *h, World *world, Probe *probe, size_t budget, ploy_replay_def replay);
void pl_history_free(History *h);
void pl_history_tell(History *h, Deed deed, const void *detail);

// Makes the world as it is the present.
void pl_history_branch(History *h);

// Takes the key of a jump, and after a branch puts the world back on the record.
void pl_history_land(History *h);

void pl_history_free_calls(History *h, const Stride *stride);

// Drops the strides from that index on, and the keys that then have none.
void pl_history_cut(History *h, uint32_t count);

int64_t pl_history_first_tick(const History *h);
int64_t pl_history_last_tick(const History *h);

// The index of the last stride that ends at a moment up to that tick, or else 0.
uint32_t pl_history_moment_at(const History *h, int64_t tick);

uint64_t pl_history_fingerprint(World *world);

// history_keys.c: keeping within the budget

// The last key up to that tick, or NULL.
ploy_snapshot *pl_history_key_at(const History *h, int64_t tick);

// A snapshot of the world, or NULL if memory is short; and giving one up.
ploy_snapshot *pl_history_snapshot(History *h);
void pl_history_discard(History *h, ploy_snapshot *snapshot);

// In the present: adds a key if it must or if one is due, and makes room. If not even that one fits, it
// forgets all and returns false.
bool pl_history_keep_up(History *h, bool needs_key);

// In the past: adds one where they have been thinned out, if others can be spared.
void pl_history_fill_in(History *h);

void pl_history_drop_keys_after(History *h, int64_t tick);

// history_travel.c

void pl_history_set_playing(History *h, bool is_playing);

// A snapshot of the present, with all witnesses up to date; and, while playing, going back to one, which is
// then given up. These set the worker's error on failure.
ploy_snapshot *pl_history_keep_present(History *h);
ploy_status pl_history_arrive(History *h, ploy_snapshot **present);

// Does one tick or one restore on the way to that tick. False if it is there, or has failed and cannot get
// any nearer.
bool pl_history_approach(History *h, int64_t tick);

// While it is away: plays the next tick. False if the recording has none, and the game is to go on by itself.
bool pl_history_play_tick(History *h);

// Goes to the present at once. False if memory is short, or if there is none.
bool pl_history_return(History *h);

// history_recording.c

// Takes the place of all history, and of any open recording. The bytes must last until it is closed. These
// two set the worker's error on failure, and then change nothing.
ploy_status pl_history_open_recording(History *h, ploy_bytes recording, const char *function);
ploy_status pl_history_close_recording(History *h);

#endif
