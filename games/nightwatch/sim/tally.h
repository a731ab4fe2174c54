// How often each strategy has started since dusk.
//
// A world counts the starts in its own life, and no restore or load changes that. So the tally keeps what to
// add to the world's counts.
#ifndef NIGHTWATCH_TALLY_H
#define NIGHTWATCH_TALLY_H

#include <ploy/ploy.h>

// Zeroed, it adds nothing.
typedef struct Tally {
    struct TallyRow *to_add; // sorted; the sums wrap round
    size_t count, capacity;
} Tally;

PLOY_LINKAGE uint64_t tally_started(const Tally *tally, ploy_world *world, const ploy_strategy *strategy);

// The two halves of a keeper.
void tally_save(const Tally *tally, ploy_world *world, ploy_store *store);
ploy_status tally_load(Tally *tally, ploy_world *world, ploy_bytes bytes, const ploy_allocator *allocator);

void tally_free(Tally *tally, const ploy_allocator *allocator);

#endif
