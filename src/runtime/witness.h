// Witnesses: who is told of all that the host does between ticks. A world can have a debugger, and a recorder
// or a replay. They are hooks, so that a game without them links none of that.
#ifndef PL_RUNTIME_WITNESS_H
#define PL_RUNTIME_WITNESS_H

#include "runtime/world.h"

// Each with what its detail points to.
typedef enum Deed {
    // These are told before they are done.
    DEED_EFFECT,  // an Effect
    DEED_POST,    // an Effect, for the world's `posting_tick`
    DEED_EVENT,   // a Message
    DEED_WRITE,   // the agent whose fields may change for as long as the host's pointer is good
    DEED_PREPARE, // nothing; a reload follows
    DEED_TICK,    // nothing
    DEED_ROUND,   // a Round that is inside no other
    DEED_FREE,    // nothing
    // And these after.
    DEED_VOID,       // nothing; the effect or event that was told last found no memory, and changed nothing
    DEED_HOST_VALUE, // the agent
    DEED_ANNOUNCE,   // nothing
    DEED_TUNE,       // nothing
    DEED_RELOAD,     // nothing
    DEED_TICKED,     // the seconds, as a double
    DEED_ROUNDED,    // that Round
    DEED_SNAPSHOT,   // its RecordingPlace, to be filled in
    DEED_RESTORE,    // that RecordingPlace
    DEED_LOAD,       // nothing; the world has changed in a way that no call describes
} Deed;

// Whether it is one that a round would not do again.
static inline bool pl_is_upheaval(Deed deed) {
    return deed == DEED_VOID || deed == DEED_RELOAD || deed == DEED_RESTORE || deed == DEED_LOAD;
}

typedef struct Round {
    ploy_round_fn *play;
    void *user;
    double seconds;
} Round;

// Where in which recording a snapshot was taken. Zeroed, it was in none.
typedef struct RecordingPlace {
    uint64_t recording, offset;
} RecordingPlace;

typedef struct Witness {
    void (*tell)(struct Witness *witness, Deed deed, const void *detail);
    bool is_debugger; // It is told first. While the world `is_off_record` no other is, but of DEED_FREE.
    struct Witness *next;
} Witness;

void pl_witness_call(World *world, Witness *witness);
void pl_witness_dismiss(World *world, Witness *witness);
void pl_witnesses_tell(World *world, Deed deed, const void *detail);

// Why the world cannot begin to record or replay, in words that follow "the world"; or NULL.
const char *pl_objection_to_recordings(const World *world);

// What a callback does follows from the rest, and is not told.
static inline void pl_witness(World *world, Deed deed, const void *detail) {
    if (PL_UNLIKELY(world->witness != NULL) && world->phase == PHASE_IDLE)
        pl_witnesses_tell(world, deed, detail);
}

#endif
