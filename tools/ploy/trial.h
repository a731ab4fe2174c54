// Running one `test` block, and explaining why it failed.
#ifndef PLOY_TOOL_TRIAL_H
#define PLOY_TOOL_TRIAL_H

#include <stdio.h>

#include "stage.h"

// Runs a test in a world of its own. If it fails, `report` gets the reason in one line, a NUL, and the whole
// story. After a storm it ends the process instead of returning. `stage` says all but the hooks and the test.
void try_test(StageDef stage, const ploy_declaration *test, FILE *report);

#endif
