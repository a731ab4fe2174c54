#include "app/complaints.h"

#include <stdio.h>
#include <string.h>

// Ploy's messages begin with the name of its function, which means nothing to a player.
static const char *without_function(const char *message) {
    const char *after = message + strspn(message, "abcdefghijklmnopqrstuvwxyz_");
    return strncmp(message, "ploy_", 5) == 0 && strncmp(after, ": ", 2) == 0 ? after + 2 : message;
}

static char last[1024];

bool complain(const char *subject, const char *message) {
    snprintf(last, sizeof last, "%s%s%s", subject, *subject ? ": " : "", message);
    fprintf(stderr, "nightwatch: %s%s%s\n", subject, *subject ? ": " : "", message);
    return false;
}

bool cannot(const char *verb, const char *path, const char *reason) {
    snprintf(last, sizeof last, "cannot %s %s: %s", verb, path, without_function(reason));
    fprintf(stderr, "nightwatch: cannot %s %s: %s\n", verb, path, without_function(reason));
    return false;
}

const char *last_complaint(void) {
    return last;
}
