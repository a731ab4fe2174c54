// Saying on stderr what has gone wrong. Both return false.
#ifndef NIGHTWATCH_COMPLAINTS_H
#define NIGHTWATCH_COMPLAINTS_H

#include <stdbool.h>

// "nightwatch: SUBJECT: MESSAGE". The subject may be "".
bool complain(const char *subject, const char *message);

// "nightwatch: cannot VERB PATH: REASON".
bool cannot(const char *verb, const char *path, const char *reason);

// The last of those, without the program's name, for a window to show too.
const char *last_complaint(void);

#endif
