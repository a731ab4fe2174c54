// The commands of a dying agent that are still to be applied, which the host's listeners that name it must
// hear before they end (E6).
#ifndef PL_RUNTIME_LAST_COMMANDS_H
#define PL_RUNTIME_LAST_COMMANDS_H

#include "runtime/world.h"

// A position counts the bytes of `applying`, and then those of `raised`.
typedef struct QueuedCommand {
    ploy_agent source;
    uint32_t position;
    uint32_t next; // of the same source; the last one's is the first
} QueuedCommand;

// Has those listeners hear them, in the order in which they would be applied.
void pl_last_commands_say(const Actor *doomed);

// For whoever swaps or empties the queue.
static inline void pl_last_commands_forget(World *world) {
    world->commands.entries.count = world->commands.indexed = 0;
}

#endif
