// Switch: the duel as a hand-written state machine over an array of structs.
#include <stdlib.h>

#include "peers.h"

typedef enum duel_state { WAITING, ADVANCING, HITTING, RETURNING } duel_state;

typedef struct duellist {
    uint32_t x, home, dmg, random;
    uint32_t argument; // the ticks left, or the place to advance to
    duel_state state;
} duellist;

typedef struct duel_world {
    uint32_t count;
    duellist units[];
} duel_world;

static void *create(uint32_t size) {
    duel_world *world = malloc(sizeof *world + size * sizeof world->units[0]);
    if (!world) return NULL;
    world->count = size;
    for (uint32_t i = 0; i < size; i++) {
        duellist *unit = &world->units[i];
        *unit =
            (duellist){.x = bench_home(i), .home = bench_home(i), .random = bench_seed(i), .state = WAITING};
        unit->argument = 1 + bench_rand(&unit->random) % 112;
    }
    return world;
}

static void update(duellist *unit) {
    switch (unit->state) {
    case WAITING:
        if (--unit->argument) break;
        unit->state = ADVANCING;
        unit->argument = unit->home + 10 + bench_rand(&unit->random) % 51;
        break;
    case ADVANCING:
        if (++unit->x != unit->argument) break;
        unit->state = HITTING;
        unit->argument = 5 + bench_rand(&unit->random) % 16;
        break;
    case HITTING:
        unit->dmg += unit->x;
        if (--unit->argument) break;
        unit->state = RETURNING;
        break;
    case RETURNING:
        if (--unit->x != unit->home) break;
        unit->state = WAITING;
        unit->argument = 30;
        break;
    }
}

static void run(void *self, uint32_t ticks) {
    duel_world *world = self;
    duellist *end = world->units + world->count;
    for (uint32_t tick = 0; tick < ticks; tick++)
        for (duellist *unit = world->units; unit != end; unit++) update(unit);
}

static uint32_t checksum(void *self) {
    const duel_world *world = self;
    uint32_t sum = 0;
    for (uint32_t i = 0; i < world->count; i++)
        sum = bench_fold(sum, world->units[i].x + 7 * world->units[i].dmg);
    return sum;
}

bench_entry bench_switch_duel(void) {
    return (bench_entry){
        .name = "switch", .create = create, .run = run, .checksum = checksum, .destroy = free};
}
