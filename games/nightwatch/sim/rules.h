// Every number that a designer may tune. Distances are in tiles and times in seconds.
#ifndef NIGHTWATCH_RULES_H
#define NIGHTWATCH_RULES_H

#include <ploy/base/types.h>

// clang-format off
#define NIGHT_RULES(RULE)                                                                                    \
    RULE(night_length,     180,   "from dusk until dawn")                                                    \
    RULE(glance,           0.25f, "between two looks round, for townsfolk")                                  \
    RULE(arm_length,       0.7f,  "how near one must come to strike")                                        \
    RULE(lunge,            1.6f,  "how far a blow still reaches when it lands")                              \
                                                                                                             \
    RULE(horde_size,       125,   "zombies that rise together")                                              \
    RULE(horde_radius,     5,     "of the patch of ground that they rise from")                              \
    RULE(horde_distance,   12,    "the least walk from a horde to the wall")                                 \
    RULE(rising_time,      100,   "from the first horde's rising to the last's")                             \
                                                                                                             \
    RULE(zombie_health,    30,    "")                                                                        \
    RULE(zombie_speed,     1.3f,  "on average")                                                              \
    RULE(zombie_limp,      0.3f,  "the share by which one may be slower or faster")                          \
    RULE(zombie_sense,     6,     "how far it senses the living")                                            \
    RULE(zombie_zeal,      1,     "how far beyond that its prey must get to escape")                         \
    RULE(zombie_sulk,      2,     "how long it ignores prey that it has no way to")                          \
    RULE(zombie_damage,    4,     "to people and to buildings")                                              \
    RULE(zombie_swing,     1,     "the time that a blow takes")                                              \
                                                                                                             \
    RULE(footman_share,    0.06f, "footmen for each zombie")                                                 \
    RULE(footman_health,   240,   "")                                                                        \
    RULE(footman_speed,    2.2f,  "")                                                                        \
    RULE(footman_sight,    7,     "")                                                                        \
    RULE(footman_leash,    9,     "beyond this distance from his post he starts no new duel")                \
    RULE(footman_damage,   15,    "")                                                                        \
    RULE(footman_swing,    0.6f,  "")                                                                        \
                                                                                                             \
    RULE(archer_share,     0.04f, "archers for each zombie")                                                 \
    RULE(archer_health,    40,    "")                                                                        \
    RULE(archer_range,     10,    "")                                                                        \
    RULE(archer_reload,    1.5f,  "")                                                                        \
    RULE(arrow_speed,      14,    "")                                                                        \
    RULE(arrow_damage,     15,    "")                                                                        \
                                                                                                             \
    RULE(peon_share,       0.01f, "peons for each zombie")                                                   \
    RULE(peon_health,      20,    "")                                                                        \
    RULE(peon_speed,       2.4f,  "")                                                                        \
    RULE(peon_search,      20,    "how far he looks for a bonus")                                            \
    RULE(peon_fright,      4,     "how near a zombie must be to make him flee")                              \
    RULE(peon_safety,      8,     "how far he flees")                                                        \
    RULE(peon_stroll,      2,     "how far he strolls when he finds no bonus")                               \
    RULE(peon_rest,        2,     "for how long")                                                            \
    RULE(bonus_rate,       0.15f, "bonuses that turn up each second, for each peon")                         \
    RULE(bonus_life,       14,    "the longest that a bonus lies there before it vanishes")                  \
    RULE(bonus_scatter,    6,     "how far outside the wall a bonus may lie")                                \
                                                                                                             \
    RULE(town_radius,      6.5f,  "of the town for no zombies")                                              \
    RULE(town_growth,      0.175f, "what the radius gains by the square root of their number")               \
    RULE(wall_health,      120,   "")                                                                        \
    RULE(house_health,     200,   "")                                                                        \
    RULE(hall_health,      5000,  "the town falls with its hall")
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
