// The horde: a siege by 100,000 zombies, with a land and rules to suit.
#ifndef NIGHTWATCH_HORDE_H
#define NIGHTWATCH_HORDE_H

#include "sim/night.h"

enum { HORDE_ZOMBIES = 100000 };

// A plain with woods and meres, which the seed lays out. NULL, with `error` written, if memory is short.
PLOY_LINKAGE ploy_grid *horde_land(uint64_t seed, ploy_error *error);

PLOY_LINKAGE Rules horde_rules(void);

#endif
