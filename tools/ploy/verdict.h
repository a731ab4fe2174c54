// How a test went.
#ifndef PLOY_TOOL_VERDICT_H
#define PLOY_TOOL_VERDICT_H

#include "stage.h"

// It owns its texts.
typedef struct Verdict {
    char *file, *name;
    uint32_t line;
    bool is_load; // it stands for a program that did not load, and not for a test
    double seconds;
    char *failure, *details; // one line, and the whole story; NULL if it passed
} Verdict;

typedef LIST(Verdict) Verdicts;

// Tries a test in a process of its own, so that a storm ends only that. `stage` is as for try_test.
Verdict judge_test(const StageDef *stage, const ploy_declaration *test);

void free_verdict(Verdict *verdict);

#endif
