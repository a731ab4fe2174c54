// The rules and the minds' constants by name and as text, for balancing.
#ifndef NIGHTWATCH_TUNING_H
#define NIGHTWATCH_TUNING_H

#include "sim/night.h"

// Both need the minds that the night was made with.

// Applies "NAME=VALUE" to a night that has no town yet. A value is written as in a script: 3, 0.5, true, 1.5s
// or 250ms; but a vector is "1,2", and an enum its number. PLOY_ERROR_ARGUMENT if the name or the value is
// wrong.
PLOY_LINKAGE ploy_status night_tune(Night *night, const Minds *minds, const char *setting, ploy_error *error);

typedef struct Tunable {
    const char *name, *doc;
    const char *file; // of a constant; NULL for a rule
    char value[64];   // as night_tune takes it
} Tunable;

// Shows each rule, and then each constant that can be set.
PLOY_LINKAGE void night_list_tunables(Night *night, const Minds *minds,
                                      void (*show)(void *user, const Tunable *tunable), void *user);

#endif
