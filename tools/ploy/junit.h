// The results of tests as JUnit XML, which CI services show.
#ifndef PLOY_TOOL_JUNIT_H
#define PLOY_TOOL_JUNIT_H

#include "verdict.h"

// Each run of verdicts from one file is a suite. False after a message.
bool write_junit(const char *path, const Verdicts *verdicts);

#endif
