// The numbers that shape a game or a siege; those of the agents are constants in minds/. Distances are in
// tiles and times in seconds.
#ifndef NIGHTWATCH_RULES_H
#define NIGHTWATCH_RULES_H

#include <ploy/base/types.h>

// Each has a name, a value, the least that it can be, and a meaning. One that counts loses its fraction.
// clang-format off
#define NIGHT_RULES(RULE)                                                                                    \
    RULE(nights,           5,      1,     "that must be stood to win the game")                              \
    RULE(evening_length,   15,     0,     "before the first night")                                          \
    RULE(day_length,       45,     0,     "between two nights")                                              \
    RULE(first_night,      55,     1,     "its length, unless the horde is beaten sooner")                   \
    RULE(night_growth,     10,     0,     "what each night is longer than the last")                         \
                                                                                                             \
    RULE(first_horde,      120,    1,     "the zombies of the first night")                                  \
    RULE(last_horde,       1500,   1,     "those of the last")                                               \
    RULE(horde_curve,      2.2f,   0.01f, "1 for even steps between them; more for a late rush")             \
    RULE(graveyard_growth, 0.7f,   0,     "the graveyards that each night adds to the first one")            \
    RULE(graveyard_rising, 0.25f,  0,     "the share of a night over which the horde rises")                 \
    RULE(elbow_room,       0.6f,   0,     "what a zombie leaves to the one ahead; 0 lets them overlap")      \
                                                                                                             \
    RULE(wall_radius,      11.5f,  0,     "the walk from the hall to the wall")                              \
    RULE(wall_strength,    2.5f,   0.01f, "how many times WALL_HEALTH a tile of it has")                     \
    RULE(building_reach,   8,      0,     "how far beyond that the player may build")                        \
    RULE(first_footmen,    4,      0,     "in the town as the game begins")                                  \
    RULE(first_archers,    4,      0,     "likewise")                                                        \
    RULE(first_peons,      6,      0,     "likewise")                                                        \
    RULE(first_gold,       200,    0,     "likewise")                                                        \
                                                                                                             \
    RULE(footman_price,    20,     0,     "in gold")                                                         \
    RULE(archer_price,     25,     0,     "in gold")                                                         \
    RULE(wall_price,       5,      0,     "in gold, for one tile")                                           \
    RULE(repair_price,     10,     0,     "in gold")                                                         \
    RULE(repair_radius,    2.5f,   0,     "one repair mends all buildings this near")                        \
    RULE(repair_health,    200,    0,     "what it gives back to each")                                      \
                                                                                                             \
    RULE(horde_distance,   12,     0.01f, "the least walk from a horde to the wall, in a siege too")         \
                                                                                                             \
    RULE(night_length,     180,    0.01f, "siege: from dusk until dawn")                                     \
    RULE(horde_size,       125,    1,     "siege: zombies that rise together")                               \
    RULE(horde_radius,     5,      0,     "siege: of the patch of ground that they rise from")               \
    RULE(horde_depth,      0,      0,     "siege: how much further out than usual hordes may lie")           \
    RULE(rising_time,      100,    0,     "siege: from the first horde's rising to the last's")              \
    RULE(siege_elbow_room, 0,      0,     "siege: in the place of elbow_room")                               \
    RULE(footman_share,    0.06f,  0,     "siege: footmen for each zombie")                                  \
    RULE(archer_share,     0.04f,  0,     "siege: archers for each zombie")                                  \
    RULE(peon_share,       0.01f,  0,     "siege: peons for each zombie")                                    \
    RULE(town_radius,      6.5f,   0,     "siege: of the town for no zombies")                               \
    RULE(town_growth,      0.175f, 0,     "siege: what that gains by the square root of their number")
// clang-format on

typedef struct Rules {
#define RULE_MEMBER(name, value, least, meaning) float name;
    NIGHT_RULES(RULE_MEMBER)
#undef RULE_MEMBER
} Rules;

// The values in the table.
PLOY_LINKAGE const Rules default_rules;

// The most that any rule can be.
#define RULE_LIMIT 1e6f

typedef struct Rule {
    const char *name, *meaning;
    float least;
    size_t offset; // in Rules
} Rule;

// The rows of the table, up to one without a name.
PLOY_LINKAGE const Rule all_rules[];

PLOY_LINKAGE float rule_get(const Rules *rules, const Rule *rule);
PLOY_LINKAGE void rule_set(Rules *rules, const Rule *rule, float value);
PLOY_LINKAGE bool rule_allows(const Rule *rule, float value);

// The first rule that is out of range, or NULL.
PLOY_LINKAGE const Rule *rules_find_fault(const Rules *rules);

// A rule that counts.
static inline uint32_t whole(float rule) {
    return (uint32_t)rule;
}

#endif
