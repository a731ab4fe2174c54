// A night with nobody in it, on open ground, in which a test stages a few agents.
#ifndef TESTS_NIGHTWATCH_SCENE_H
#define TESTS_NIGHTWATCH_SCENE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "sim/agents.h"
#include "sim/leaves.h"

enum { SCENE_SIDE = 40, SIEGE_ZOMBIES = 500, SECOND = NIGHT_TICKS_PER_SECOND };

#define AT(x, y) ploy_vec2_make(x, y)

ploy_grid *scene_field(void);

// `rules` may be NULL. The night owns its grid: closing frees both, and checks that nothing was misused.
Night *scene_open(void);
Night *scene_on(ploy_grid *grid, const Rules *rules, uint64_t seed);
void scene_close(Night *night);

// A short, hard night on the built-in map, in which buildings fall and bonuses are grabbed. The def gives the
// allocator, the workers and the minds.
Night *scene_siege(NightDef def);

// A game that has just begun. If the def has no grid it is the built-in map, and a seed of 0 is 1.
Night *scene_game(NightDef def);

typedef struct Tape {
    char *bytes;
    size_t size;
} Tape;

// A hook for recordings. The bytes are for test_free.
bool add_to_tape(void *user, const void *bytes, size_t count);

// Makes the ways lead to a tile.
void scene_lead_to(Night *night, int32_t x, int32_t y);

// The minds' constants that are floats or durations.
float constant(const Night *night, const char *name);
void scene_tune(Night *night, const char *name, float value);

// Spawns a type of the minds, with all its defaults but the position.
ploy_agent scene_spawn(Night *night, const char *type, ploy_vec2 position);
void scene_set(Night *night, ploy_agent agent, const char *field, const ploy_value *value);

// A zombie that lies still for longer than any scene, with this much health.
ploy_agent scene_dummy(Night *night, ploy_vec2 position, float health);

void scene_tick(Night *night, int ticks);

// Ticks until the condition holds, and fails the test if that takes longer than `seconds`.
#define scene_until(night, seconds, condition)                                                               \
    for (int ticks_ = 0; !(condition); ticks_++) {                                                           \
        if (ticks_ >= (seconds)*SECOND) fail_msg("still not so after %d s: %s", seconds, #condition);        \
        scene_tick(night, 1);                                                                                \
    }

// Whether the innermost strategy of an agent's top task has this name.
bool is_doing(const Night *night, ploy_agent agent, const char *name);

ploy_vec2 place_of(const Night *night, ploy_agent agent);
float distance_to(const Night *night, ploy_agent agent, ploy_vec2 place);
float health_of(const Night *night, ploy_agent agent);
uint32_t count_of(const Night *night, const char *type);
uint64_t started(const Night *night, const char *name);

#endif
