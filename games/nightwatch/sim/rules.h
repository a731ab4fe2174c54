// The numbers that shape a night; those of the agents are constants in minds/. Distances are in tiles and
// times in seconds.
#ifndef NIGHTWATCH_RULES_H
#define NIGHTWATCH_RULES_H

#include <ploy/base/types.h>

// clang-format off
#define NIGHT_RULES(RULE)                                                                                    \
    RULE(night_length,     180,   "from dusk until dawn")                                                    \
                                                                                                             \
    RULE(horde_size,       125,   "zombies that rise together")                                              \
    RULE(horde_radius,     5,     "of the patch of ground that they rise from")                              \
    RULE(horde_distance,   12,    "the least walk from a horde to the wall")                                 \
    RULE(rising_time,      100,   "from the first horde's rising to the last's")                             \
                                                                                                             \
    RULE(footman_share,    0.06f, "footmen for each zombie")                                                 \
    RULE(archer_share,     0.04f, "archers for each zombie")                                                 \
    RULE(peon_share,       0.01f, "peons for each zombie")                                                   \
                                                                                                             \
    RULE(town_radius,      6.5f,  "of the town for no zombies")                                              \
    RULE(town_growth,      0.175f, "what the radius gains by the square root of their number")
// clang-format on

typedef struct Rules {
#define RULE_MEMBER(name, value, meaning) float name;
    NIGHT_RULES(RULE_MEMBER)
#undef RULE_MEMBER
} Rules;

// The values in the table.
PLOY_LINKAGE const Rules default_rules;

// Each rule must be above 0 and at most this.
#define RULE_LIMIT 1e6f

// The name of the first rule that is out of range, or NULL.
PLOY_LINKAGE const char *rules_find_fault(const Rules *rules);

#endif
