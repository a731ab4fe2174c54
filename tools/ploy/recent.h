// The last entries of a trace.
#ifndef PLOY_TOOL_RECENT_H
#define PLOY_TOOL_RECENT_H

#include <stdio.h>

#include "stage.h"

enum { RECENT_ENTRIES = 1024 };

typedef struct RecentEntry {
    ploy_agent agent; // none for an entry that concerns everybody
    char *text;
    size_t capacity;
} RecentEntry;

// A ring. Zeroed, it is empty.
typedef struct Recent {
    RecentEntry entries[RECENT_ENTRIES];
    size_t count; // of all that were ever added
} Recent;

void add_recent(Recent *recent, ploy_agent agent, const char *text);
void free_recent(Recent *recent);

// Writes a heading and the last few entries that concern these agents, or anybody if there are none.
void write_recent(FILE *file, const char *heading, const Recent *recent, const Agents *about);

#endif
