// What an agent senses. Ploy knows nothing of senses, so this asks the stock what the minds would ask it.
#include "sim/agents.h"
#include "view/inspector_mind.h"

typedef struct Sense {
    const char *range, *party; // constants of the minds
    bool needs_sight;
} Sense;

static const Sense senses[KIND_COUNT + 1] = {
    [KIND_ZOMBIE] = {"ZOMBIE_SENSE", "TOWN", true},
    [KIND_FOOTMAN] = {"FOOTMAN_SIGHT", "ZOMBIES", true},
    [KIND_ARCHER] = {"ARCHER_RANGE", "ZOMBIES", false},
    [KIND_PEON] = {"PEON_FRIGHT", "ZOMBIES", true},
};

static bool read_constant(ploy_world *world, const char *name, ploy_kind kind, ploy_value *value) {
    return ploy_constant_get(world, name, value) == PLOY_OK && value->kind == kind;
}

void mind_read_sense(Mind *mind, const Night *night) {
    const Sense *sense = &senses[mind->kind];
    ploy_world *world = night->world;
    ploy_value range, party;
    if (!sense->range || mind->lacks_sense) return;
    if (!read_constant(world, sense->range, PLOY_KIND_FLOAT, &range) ||
        !read_constant(world, sense->party, PLOY_KIND_INT, &party)) {
        mind->lacks_sense = true;
        return;
    }
    if (!(range.as.f32 > 0) || party.as.i32 < 1 || party.as.i32 >= PLOY_CROWD_PARTIES) return;

    mind->sense = range.as.f32;
    ploy_vec2 at = position_of(world, mind->agent);
    uint32_t parties = PLOY_PARTY(party.as.i32);
    ploy_agent found = sense->needs_sight
                           ? ploy_stock_nearest_in_sight(night->stock, world, at, mind->sense, parties)
                           : ploy_stock_nearest(night->stock, at, mind->sense, parties);
    if (ploy_alive(world, found)) mind_add_thread(mind, (Thread){.kind = THREAD_SENSES, .agent = found});
}
