// The witness: who is told of all that the host does between ticks, while a world records or replays. It is a
// hook, so that a game without recordings links none of that.
#ifndef PL_RUNTIME_WITNESS_H
#define PL_RUNTIME_WITNESS_H

#include "runtime/world.h"

// Each with what its detail points to.
typedef enum Deed {
    // These are told before they are done.
    DEED_EFFECT,  // an Effect
    DEED_POST,    // an Effect, for the world's `posting_tick`
    DEED_EVENT,   // a Message
    DEED_WRITE,   // the agent whose fields may change from now until the next deed
    DEED_PREPARE, // nothing; a reload follows
    DEED_TICK,    // nothing
    DEED_FREE,    // nothing
    // And these after.
    DEED_HOST_VALUE, // the agent
    DEED_ANNOUNCE,   // nothing
    DEED_TUNE,       // nothing
    DEED_RELOAD,     // nothing
    DEED_TICKED,     // the seconds, as a double
    DEED_SNAPSHOT,   // its RecordingPlace, to be filled in
    DEED_RESTORE,    // that RecordingPlace
    DEED_LOAD,       // nothing; the world has changed in a way that no call describes
} Deed;

// Where in which recording a snapshot was taken. Zeroed, it was in none.
typedef struct RecordingPlace {
    uint64_t recording, offset;
} RecordingPlace;

typedef struct Witness {
    void (*tell)(struct Witness *witness, Deed deed, const void *detail);
} Witness;

// What a callback does follows from the rest, and is not told.
static inline void pl_witness(World *world, Deed deed, const void *detail) {
    if (PL_UNLIKELY(world->witness != NULL) && world->phase == PHASE_IDLE)
        world->witness->tell(world->witness, deed, detail);
}

#endif
