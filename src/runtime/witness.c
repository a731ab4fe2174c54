#include "runtime/witness.h"

void pl_witness_call(World *world, Witness *witness) {
    Witness **place = &world->witness;
    while (*place && !witness->is_debugger) place = &(*place)->next;
    witness->next = *place;
    *place = witness;
}

void pl_witness_dismiss(World *world, Witness *witness) {
    Witness **place = &world->witness;
    while (*place != witness) place = &(*place)->next;
    *place = witness->next;
}

void pl_witnesses_tell(World *world, Deed deed, const void *detail) {
    for (Witness *witness = world->witness, *next; witness; witness = next) {
        next = witness->next; // it may dismiss itself
        witness->tell(witness, deed, detail);
        if (world->is_off_record && deed != DEED_FREE) return;
    }
}

const char *pl_objection_to_recordings(const World *world) {
    for (const Witness *witness = world->witness; witness; witness = witness->next) {
        if (!witness->is_debugger) return "records or replays already";
    }
    return world->is_off_record ? "has been taken out of its present by the debugger" : NULL;
}
