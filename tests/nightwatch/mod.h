// Minds for a test: the built-in ones, with a text replaced.
#ifndef TESTS_NIGHTWATCH_MOD_H
#define TESTS_NIGHTWATCH_MOD_H

#include "scene.h"

// The minds of one edit, in the files that have `old`. They are good until the next call.
Minds mod_with(const char *old, const char *replacement);

// What a report has said.
typedef struct Changes {
    uint32_t kept, others;             // frames; lines
    char restarted[PLOY_MAX_NAME + 1]; // the last such strategy
} Changes;

// A ploy_report_fn for those.
void note_change(void *changes, const ploy_change *change);

#endif
