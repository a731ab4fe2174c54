// Random scripts with every kind of statement, for a few agents that order, hurt and destroy each other.
#ifndef TESTS_DEBUG_RANDOM_MINDS_H
#define TESTS_DEBUG_RANDOM_MINDS_H

#include "debug/probe.h"

enum { MOST_MIND_PLACES = 1024, MIND_BYTES = 1 << 16 };

typedef struct RandomMind {
    char script[MIND_BYTES];
    // The same, but it prints the index of each place as the statement there begins. Index 0 is not used.
    char counting[2 * MIND_BYTES];
    Breakpoint places[MOST_MIND_PLACES];
    uint32_t place_count;
} RandomMind;

// A `print` is no ending (T5), so it puts off what follows a strategy in C or a `commit`. Only a mind without
// those `is_countable`: it does the same with the prints as without.
void random_mind_grow(RandomMind *mind, uint64_t seed, bool is_countable);

#endif
