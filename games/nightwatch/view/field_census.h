// A census: all the bodies of a night as they were after one tick, and what their pictures need of the past.
#ifndef NIGHTWATCH_FIELD_CENSUS_H
#define NIGHTWATCH_FIELD_CENSUS_H

#include "sim/night.h"
#include "view/art_maths.h"

// In the place of a Kind, for a body that is of none.
enum { KIND_OTHER = KIND_COUNT };

typedef enum Act { ACT_STANDS, ACT_TURNS, ACT_WALKS, ACT_STRIKES, ACT_SHOOTS, ACT_LIES_BURIED } Act;

// The ages below are in ticks, and stop at this.
enum { LONG_AGO = 255 };

typedef struct Sighting {
    ploy_agent agent;
    ploy_vec2 from, to; // where it was before the tick, and after
    ploy_vec2 facing;   // of any length
    union {
        struct {
            float health, full_health; // 0 for a type that has none
        };
        struct {
            float flown, range; // of an arrow, in tiles
        };
    };
    uint32_t next;  // in its bucket, as an index + 1
    uint16_t doing; // an index of the doings
    uint8_t kind, act;
    uint8_t hue; // for KIND_OTHER
    uint8_t since_hurt, since_shot, since_risen, since_born;
    bool has_survived; // the next census has it too
} Sighting;

enum { MOST_DOINGS = 1024, DOING_HINTS = 64 };

typedef struct Doing {
    char name[PLOY_MAX_NAME + 1];
    uint32_t agents;
    Act act; // of one that does it without moving
} Doing;

// The top strategies that agents were seen to have. The first is none, and stands for any that do not fit.
typedef struct Doings {
    Doing items[MOST_DOINGS];
    uint16_t count;
    struct {
        const ploy_strategy *strategy; // not to be followed: a reload may have freed it
        uint16_t index;
    } hints[DOING_HINTS];
} Doings;

// Zeroed, it is empty.
typedef struct Census {
    Sighting *items;
    uint32_t count, capacity; // the second is a power of two
    uint32_t *buckets;        // as many, by the agents' numbers
    int64_t tick;
    Doings doings;
    bool has_doings; // of all, and not only of those who stand
} Census;

// `before` is the last census, or NULL after a jump. Without memory the new one is empty.
void census_take(Census *census, Census *before, const Night *night, bool notes_doings);
void census_free(Census *census);

// NULL if it was not there.
static inline Sighting *census_find(const Census *census, ploy_agent agent) {
    uint32_t link = census->count ? census->buckets[ploy_agent_number(agent) & (census->capacity - 1)] : 0;
    while (link && !ploy_same(census->items[link - 1].agent, agent)) link = census->items[link - 1].next;
    return link ? &census->items[link - 1] : NULL;
}

static inline bool is_building(int kind) {
    return kind == KIND_WALL || kind == KIND_HOUSE || kind == KIND_HALL;
}

static inline bool is_figure(int kind) {
    return kind == KIND_ZOMBIE || kind == KIND_FOOTMAN || kind == KIND_ARCHER || kind == KIND_PEON;
}

static inline ploy_vec2 sighting_place(const Sighting *sighting, float between) {
    return (ploy_vec2){mix(sighting->from.x, sighting->to.x, between),
                       mix(sighting->from.y, sighting->to.y, between)};
}

// From which all that is its own comes: its build, its gait and its timing.
static inline uint32_t sighting_seed(const Sighting *sighting) {
    return scramble((uint32_t)ploy_agent_number(sighting->agent));
}

// The share that is left.
static inline float sighting_health(const Sighting *sighting) {
    bool has_health = sighting->kind != KIND_ARROW && sighting->full_health > 0;
    return has_health ? within(sighting->health / sighting->full_health, 0, 1) : 1;
}

#endif
