// The scribe: writes down what the host does between ticks, as the calls of a piece that pl_replay_calls can
// make again. A recording and the debugger's history each have one.
#ifndef PL_SAVE_SCRIBE_H
#define PL_SAVE_SCRIBE_H

#include "runtime/witness.h"
#include "save/writer.h"

struct Keeper;

// It begins with the world, the function and the writer's allocator set, and the rest zeroed.
typedef struct Scribe {
    World *world;
    bool (*hash_keeper)(World *world, const struct Keeper *keeper, uint64_t *hash); // as pl_keeper_hash
    Writer w;
    Opening calls;      // its `contents` is 0 while no piece is open
    uint32_t last_call; // where that begins in the open piece
    bool is_starved;    // it has missed something for want of memory

    // What a replay would have by now, of all that the host can change without being seen.
    PL_ARRAY(ploy_agent) written;
    PL_ARRAY(uint64_t) keeper_hashes;
    uint32_t host_draws, max_deliveries;
} Scribe;

// For the deeds that are calls of the host, DEED_WRITE among them.
void pl_scribe_note(Scribe *s, Deed deed, const void *detail);

// Notes what has changed unseen. Keepers can be large, so do this before a tick and not before each call.
void pl_scribe_catch_up(Scribe *s);

// Takes the world as it is for what a replay would have.
void pl_scribe_take_as_known(Scribe *s);

static inline bool pl_scribe_has_calls(const Scribe *s) {
    return s->calls.contents != 0;
}

// Ends the calls, if only an empty list. The keys of the piece itself can follow, and then pl_writer_finish.
void pl_scribe_end_calls(Scribe *s);

void pl_scribe_free(Scribe *s);

#endif
