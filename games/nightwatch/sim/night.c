// Making a night, and playing it tick by tick.
#include <stdio.h>

#include "sim/agents.h"
#include "sim/calendar.h"
#include "sim/host.h"
#include "sim/keepers.h"
#include "sim/leaves.h"
#include "sim/making.h"
#include "sim/minds.h"

static ploy_world *make_world(Night *night, const NightDef *def, ploy_error *error) {
    ploy_world_def world = {.size = sizeof world,
                            .log_mask = PLOY_TRACE_MISTAKES,
                            .log = def->log,
                            .log_user = def->log_user,
                            .seed = def->seed,
                            .user = night,
                            .allocator = def->allocator,
                            .workers = def->workers,
                            .parallel = def->parallel,
                            .parallel_user = def->parallel_user};
    return ploy_world_create(&world, error);
}

static ploy_status prepare_world(Night *night, ploy_error *error) {
    bool is_ready = offer_leaves(night) && register_keepers(night) &&
                    ploy_listen(night->world, &ploy_destroyed_event, PLOY_ANYONE, clear_ruin, night).bits;
    return is_ready ? PLOY_OK : night_world_error(night->world, error);
}

Night *night_create_mindless(const NightDef *def, ploy_error *error) {
    const Rules *rules = def->rules ? def->rules : &default_rules;
    const Rule *fault = rules_find_fault(rules);
    if (fault) {
        night_error(error, PLOY_ERROR_ARGUMENT, "the rule %s must be from %g to %.0f", fault->name,
                    (double)fault->least, (double)RULE_LIMIT);
        return NULL;
    }
    Night *night = night_alloc(&def->allocator, sizeof *night, error);
    if (!night) return NULL;
    *night =
        (Night){.grid = def->grid, .rules = *rules, .state.seed = def->seed, .allocator = def->allocator};
    if (def->map_name) snprintf(night->setting.map_name, sizeof night->setting.map_name, "%s", def->map_name);

    night->stock =
        ploy_stock_create(PLOY_DEF(ploy_stock_def, .grid = def->grid, .allocator = def->allocator), error);
    if (night->stock) night->world = make_world(night, def, error);
    if (night->world && prepare_world(night, error) == PLOY_OK) return night;
    night_free(night);
    return NULL;
}

Night *night_create(const NightDef *def, ploy_error *error) {
    Night *night = night_create_mindless(def, error);
    if (!night || load_minds(night, &def->minds, error) == PLOY_OK) return night;
    night_free(night);
    return NULL;
}

void night_free(Night *night) {
    if (!night) return;
    ploy_allocator allocator = night->allocator;
    ploy_world_free(night->world);
    ploy_stock_free(night->stock);
    ways_free(&night->ways, &allocator);
    tally_free(&night->tally, &allocator);
    if (night->owns_grid) ploy_grid_free(night->grid);
    night_give_back(&allocator, night, sizeof *night);
}

ploy_status night_round(void *user, ploy_world *world, double seconds) {
    Night *night = user;
    seconds *= scene_direct(night);
    ploy_status status = ploy_stock_index(night->stock, world, &night->round_error);
    if (status != PLOY_OK) return status;
    if (ploy_world_tick(world, seconds) != PLOY_OK) return night_world_error(world, &night->round_error);
    if (night->state.calendar.night)
        return calendar_turn(night) ? PLOY_OK : night_world_error(world, &night->round_error);
    if (night->state.outcome == NIGHT_UNDECIDED && !night->staging.scene &&
        ploy_now(world) >= night_dawn(night))
        night->state.outcome = NIGHT_STOOD;
    return PLOY_OK;
}

ploy_status night_status(Night *night, ploy_status status, ploy_error *error) {
    bool is_of_round = night->round_error.status != PLOY_OK;
    night->round_error.status = PLOY_OK;
    if (status == PLOY_OK) return status;
    return is_of_round ? night_error(error, status, "%s", night->round_error.message)
                       : night_world_error(night->world, error);
}

ploy_status night_tick(Night *night, ploy_error *error) {
    return night_status(
        night, ploy_world_round(night->world, night_round, night, 1.0 / NIGHT_TICKS_PER_SECOND), error);
}

int64_t night_dawn(const Night *night) {
    return ploy_float_to_int(night->rules.night_length * NIGHT_TICKS_PER_SECOND);
}

uint32_t night_count(const Night *night, Kind kind) {
    return ploy_agent_count(night->world, night->types[kind]);
}

// A hall that has fallen has left its tile.
float night_hall_health(const Night *night) {
    ploy_agent hall = {ploy_grid_value(night->grid, night->setting.halls[0])};
    ploy_value health;
    bool stands = hall.bits && ploy_field_get(night->world, hall, "health", &health) == PLOY_OK;
    return stands && health.kind == PLOY_KIND_FLOAT ? health.as.f32 : 0;
}

uint64_t night_hash(const Night *night) {
    const uint64_t parts[] = {
        ploy_world_hash(night->world),       ploy_grid_hash(night->grid), night->state.outcome,
        night->state.bonuses_grabbed,        night->state.gold,           night->state.slain,
        (uint64_t)night->state.calendar.ends};
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        hash = (hash ^ parts[i]) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 32;
    }
    return hash;
}

const char *night_outcome_name(NightOutcome outcome) {
    return outcome == NIGHT_STOOD ? "stood" : outcome == NIGHT_FELL ? "fell" : "undecided";
}
