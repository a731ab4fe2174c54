// Running one `test` block, and explaining why it failed.
#ifndef PLOY_TOOL_TRIAL_H
#define PLOY_TOOL_TRIAL_H

#include "stage.h"

// It owns its texts.
typedef struct Verdict {
    char *file, *name;
    uint32_t line;
    bool is_load; // it stands for a program that did not load, and not for a test
    double seconds;
    char *failure, *details; // one line, which is NULL if it passed; and the whole story
} Verdict;

typedef LIST(Verdict) Verdicts;

// Runs a test in a world of its own.
Verdict try_test(const Options *options, Script *script, const ploy_grid *map, const ploy_declaration *test);

void free_verdict(Verdict *verdict);

#endif
