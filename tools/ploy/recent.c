#include "recent.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 15 };

void add_recent(Recent *recent, ploy_agent agent, const char *text) {
    RecentEntry *entry = &recent->entries[recent->count++ % RECENT_ENTRIES];
    size_t size = strlen(text) + 1;
    entry->agent = agent;
    entry->text = memcpy(with_room(entry->text, &entry->capacity, size, 1), text, size);
}

void free_recent(Recent *recent) {
    for (size_t i = 0; i < RECENT_ENTRIES; i++) free(recent->entries[i].text);
}

static bool concerns(const RecentEntry *entry, const Agents *about) {
    for (size_t i = 0; i < about->count; i++) {
        if (ploy_same(entry->agent, about->items[i])) return true;
    }
    return !entry->agent.bits || !about->count;
}

void write_recent(FILE *file, const char *heading, const Recent *recent, const Agents *about) {
    const char *shown[MOST_SHOWN];
    size_t count = 0;
    for (size_t age = 1; age <= recent->count && age <= RECENT_ENTRIES && count < MOST_SHOWN; age++) {
        const RecentEntry *entry = &recent->entries[(recent->count - age) % RECENT_ENTRIES];
        if (concerns(entry, about)) shown[count++] = entry->text;
    }
    if (count) fprintf(file, "\n%s\n", heading);
    while (count) fprintf(file, "  %s\n", shown[--count]);
}
