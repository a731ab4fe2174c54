// The timeline of a recording: its pieces in order, without those that a restore has undone.
#ifndef PL_SAVE_TIMELINE_H
#define PL_SAVE_TIMELINE_H

#include "save/document.h"

typedef enum PieceKind { PIECE_CALLS, PIECE_TICK, PIECE_START, PIECE_KEY, PIECE_REWIND } PieceKind;

typedef struct RecordedPiece {
    ploy_bytes bytes, save;
    PieceKind kind;
    uint32_t before; // the piece that it follows, + 1
    bool is_final;   // on the timeline
    bool is_round, is_empty;
    // After it, unless it has only calls or is a rewind.
    int64_t tick;
    uint64_t hash, keepers_hash;
} RecordedPiece;

// It has a start at least.
typedef struct Timeline {
    const ploy_allocator *allocator;
    PL_ARRAY(RecordedPiece) pieces;
    bool is_cut_short;
} Timeline;

// Checks all of a recording. It must be freed, even after a failure.
ploy_status pl_timeline_read(Timeline *timeline, const ploy_allocator *allocator, ploy_bytes recording,
                             const char *function, ploy_error *error);
void pl_timeline_free(Timeline *timeline);

// Whether it brings the world to a tick. A key frame only repeats the piece before it.
static inline bool pl_piece_has_tick(const RecordedPiece *piece) {
    return piece->kind == PIECE_TICK || piece->kind == PIECE_START;
}

int64_t pl_timeline_last_tick(const Timeline *timeline);

#endif
