// What the directors of the scenes have to work with.
//
// A director only brings agents on and off, sets their numbers, or has one wait. All that they do is their
// own minds'. Those may be a modder's, so a director relies on nothing: what fails is left out, and a cue
// that never comes ends the take.
#ifndef NIGHTWATCH_SCENES_STAGE_H
#define NIGHTWATCH_SCENES_STAGE_H

#include "sim/scenes.h"

enum { STAGE_WIDTH = 28, STAGE_HEIGHT = 13, STAGE_TILES = STAGE_WIDTH * STAGE_HEIGHT };

typedef struct Play {
    Scene scene;
    // Called before each tick. Returns the share of the usual speed at which time is to pass.
    float (*direct)(Night *night, Staging *staging);
    // `@` is rock and `~` water. `#` is a wall, `h` a house, and `F`, `A` and `P` are the townsfolk. `T` is
    // where zombies make for, and a digit is a mark for the director.
    const char land[STAGE_HEIGHT][STAGE_WIDTH + 1];
} Play;

extern const Play duel_play, forward_play, arrow_play, bonus_play;

// The play of a night, or NULL.
const Play *play_of(const Night *night);

// The middle of the first tile that has this sign.
ploy_vec2 stage_mark(const Night *night, char sign);

// Takes the zombies and bonuses off, brings back whatever is missing, and heals all.
void stage_reset(Night *night);

// The one of a kind who is nearest to a place, or none. The name is that of a type of the minds.
ploy_agent stage_nearest(const Night *night, const char *type, ploy_vec2 place);

// One that is awake, faces the town, and dies of so many blows of the constant `damage`.
ploy_agent stage_zombie(Night *night, ploy_vec2 place, float blows, const char *damage);

// A constant of the minds that is a float or a duration, or `otherwise`.
float stage_constant(const Night *night, const char *name, float otherwise);

// Does nothing if the agent is gone, or has no such field.
void stage_set(Night *night, ploy_agent agent, const char *field, const ploy_value *value);

// Those of a kind, the oldest first. Only a mod can bring on more than fit.
enum { MOST_IN_TROUPE = 128 };
typedef struct Troupe {
    uint32_t count;
    ploy_agent agents[MOST_IN_TROUPE];
} Troupe;

Troupe stage_troupe(const Night *night, Kind kind);

// Orders an agent to stand by for longer than a take lasts, and ends that.
void stage_hold(Night *night, ploy_agent agent);
void stage_release(Night *night, ploy_agent agent);

// Whether the innermost strategy of an agent's top task has this name.
bool stage_is_doing(const Night *night, ploy_agent agent, const char *strategy);

// Whether the cue has lasted so long for one who watches.
static inline bool has_lasted(const Staging *staging, float seconds) {
    return (float)staging->ticks >= seconds * NIGHT_TICKS_PER_SECOND;
}

static inline void go_to_cue(Staging *staging, uint32_t cue) {
    staging->cue = cue;
    staging->ticks = 0;
}

static inline void end_take(Staging *staging) {
    staging->take++;
    go_to_cue(staging, 0);
}

#endif
