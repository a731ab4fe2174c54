// Arguments that are each fine, but not together. All of these are false after a message.
#ifndef PLOY_TOOL_CONFLICTS_H
#define PLOY_TOOL_CONFLICTS_H

#include "options.h"

bool has_operands(const Command *command, const Options *options);
bool has_no_conflict(const Options *options);

// Whether a file that the run reads is safe from --save and --record. NULL is fine.
bool is_spared(const Options *options, const char *input);

#endif
