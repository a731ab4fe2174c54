// Where agents are: by the game's hook, or else by the names of their fields.
#ifndef PL_DEBUG_POSITIONS_H
#define PL_DEBUG_POSITIONS_H

#include "debug/debugger.h"

// How to find the agents of one shard.
typedef struct Locator {
    const Debugger *debugger;
    const Shard *shard;
    struct Coordinate {
        ploy_kind kind; // none if there is no such field
        uint32_t offset;
    } x, y;
} Locator;

Locator pl_locator(const Debugger *d, const Shard *shard);

// False for an empty row, and for a position that is missing or not finite.
bool pl_locate(const Locator *locator, uint32_t row, ploy_vec2 *position);

// One of its two parts, to a hundredth.
void pl_write_coordinate(JsonWriter *w, const char *key, float value);

// [x, y] or null. Any bits are safe.
void pl_write_position(const Debugger *d, JsonWriter *w, const char *key, ploy_agent agent);

#endif
