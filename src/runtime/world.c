// The life of a world: creation, ticks and the end.
#include "runtime/world.h"

#include "base/error.h"
#include "base/hash.h"
#include "runtime/backlog.h"
#include "runtime/crew.h"
#include "runtime/host_listeners.h"
#include "runtime/keepers.h"
#include "runtime/last_commands.h"
#include "runtime/observer.h"
#include "runtime/posts.h"
#include "runtime/script_hooks.h"
#include "runtime/settle.h"
#include "runtime/snapshots.h"
#include "runtime/tasks.h"
#include "runtime/think.h"
#include "runtime/witness.h"

enum { MOST_AGENTS = 16000000, FIRST_EFFECT_BYTES = 1024, USUAL_FIRST_RUN = 64 };

ploy_status pl_world_def_complete(ploy_world_def *def, ploy_error *error) {
    const struct {
        const char *name;
        uint32_t *value, usual, most;
    } limits[] = {
        {"max_agents", &def->max_agents, MOST_AGENTS, MOST_AGENTS},
        {"max_depth", &def->max_depth, 256, UINT16_MAX},
        {"max_steps", &def->max_steps, 100000, UINT32_MAX},
        {"max_tasks", &def->max_tasks, 256, UINT32_MAX},
        {"max_orders", &def->max_orders, 64, UINT32_MAX},
        {"max_backlog", &def->max_backlog, 1000000, UINT32_MAX},
        {"max_chain", &def->max_chain, MOST_AGENTS, UINT32_MAX},
        {"workers", &def->workers, 1, PLOY_MAX_WORKERS},
        {"first_run", &def->first_run, USUAL_FIRST_RUN, SHARD_ROWS},
    };
    for (size_t i = 0; i < PL_COUNT(limits); i++) {
        if (!*limits[i].value) *limits[i].value = limits[i].usual;
        if (*limits[i].value > limits[i].most)
            return pl_error(error, PLOY_ERROR_ARGUMENT, "ploy_world_create: %s is %u, and can be %u at most",
                            limits[i].name, (unsigned)*limits[i].value, (unsigned)limits[i].most);
    }
    if (def->workers > 1 && !def->parallel)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_world_create: several `workers` need `parallel`, such as ploy_pool_run");
    if (!def->log_mask) def->log_mask = PLOY_TRACE_USUAL;
    if (!def->log) def->log_mask = 0;
    return PLOY_OK;
}

static void *resize_within_limit(void *user, void *block, size_t old_size, size_t new_size) {
    World *world = user;
    int64_t growth = (int64_t)new_size - (int64_t)old_size;
    uint64_t after = (uint64_t)(pl_atomic_add(&world->memory, growth) + growth);
    bool fits = growth <= 0 || after <= world->def.max_memory;
    void *moved = fits ? pl_resize(&world->host_allocator, block, old_size, new_size) : NULL;
    if (!moved && new_size) pl_atomic_add(&world->memory, -growth);
    return moved;
}

static void free_world_memory(World *world) {
    const ploy_allocator allocator = world->def.allocator;
    pl_snapshots_free(world);
    pl_keepers_free(world);
    pl_shards_free(world);
    if (world->script_hooks) world->script_hooks->free(world);
    pl_registry_free(world);
    pl_posts_free(world, &world->posts, world->posts_made);
    pl_host_listeners_free(world);
    PL_ARRAY_FREE(&allocator, world->shards);
    PL_ARRAY_FREE(&allocator, world->retired);
    PL_ARRAY_FREE(&allocator, world->staged);
    PL_ARRAY_FREE(&allocator, world->last_save);
    PL_ARRAY_FREE(&allocator, world->pulses);
    PL_ARRAY_FREE(&allocator, world->thinkers);
    PL_ARRAY_FREE(&allocator, world->backlog.records);
    PL_ARRAY_FREE(&allocator, world->raised);
    PL_ARRAY_FREE(&allocator, world->applying);
    PL_ARRAY_FREE(&allocator, world->commands.entries);
    PL_ARRAY_FREE(&allocator, world->order);
    PL_ARRAY_FREE(&allocator, world->spare);
    pl_crew_free(world);
    pl_worker_free(&allocator, &world->worker);
    const ploy_allocator host_allocator = world->host_allocator;
    pl_free(&host_allocator, world, 1, sizeof *world);
}

ploy_world *ploy_world_create(const ploy_world_def *def, ploy_error *error) {
    ploy_world_def own;
    if (pl_def_read(&own, sizeof own, def, __func__, error) || pl_world_def_complete(&own, error))
        return NULL;

    World *world = pl_alloc(&own.allocator, 1, sizeof *world);
    if (world) {
        world->def = own;
        world->log_mask = own.log_mask;
        world->host_allocator = own.allocator;
        world->memory.value = sizeof *world;
        if (own.max_memory) world->def.allocator = (ploy_allocator){resize_within_limit, world};
        world->backlog.base = world->backlog.head = FIRST_POSITION;
        world->stream_seed = pl_mix(own.seed);
        world->host.actor = (Actor){world, &world->worker, NULL, 0};
        world->poster = (ploy_context){.actor = world->host.actor, .caller = CALLER_POST};
        if (PL_RESERVE(&world->def.allocator, world->raised, FIRST_EFFECT_BYTES) &&
            PL_RESERVE(&world->def.allocator, world->applying, FIRST_EFFECT_BYTES) && pl_crew_create(world) &&
            pl_registry_init(world))
            return &world->host;
        free_world_memory(world);
    }
    pl_error(error, PLOY_ERROR_MEMORY, "ploy_world_create: out of memory");
    return NULL;
}

ploy_status ploy_world_free(ploy_world *handle) {
    if (!handle) return PLOY_OK;
    ploy_status status = pl_needs_host(handle, __func__);
    if (status) return status;

    World *world = handle->actor.world;
    if (world->rounds) return pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_world_free: the world is in a round");
    pl_witness(world, DEED_FREE, NULL);
    world->phase = PHASE_FREEING;
    world->cause = (Cause){0};
    for (uint32_t i = 0; i < world->shards.count; i++) {
        Actor actor = {world, &world->worker, world->shards.items[i], 0};
        for (; actor.row < actor.shard->used; actor.row++) {
            pl_tasks_cancel_all(&actor);
            pl_settle_drain(world);
        }
    }
    free_world_memory(world);
    return PLOY_OK;
}

ploy_status ploy_world_tick(ploy_world *handle, double seconds) {
    ploy_status status = pl_needs_whole_world(handle, __func__);
    if (status) return status;
    World *world = handle->actor.world;
    if (!(seconds >= 0 && seconds <= LONGEST_TICK))
        return pl_fail(handle, PLOY_ERROR_ARGUMENT, "ploy_world_tick: a tick lasts 0 to %d seconds, not %g",
                       LONGEST_TICK, seconds);
    if (world->time > PL_END_OF_TIME)
        return pl_fail(handle, PLOY_ERROR_LIMIT, "ploy_world_tick: the world is over 146 years old");

    pl_witness(world, DEED_TICK, NULL);
    PL_SHOW(world->observer, tick_reaches, world, STAGE_POSTS);
    pl_settle_begin(world);
    pl_posts_apply(world);

    world->tick++;
    world->tick_length = (int64_t)(seconds * NANOSECONDS + 0.5); // NOLINT(bugprone-incorrect-roundings): >= 0
    world->time += world->tick_length;
    PL_SHOW(world->observer, tick_reaches, world, STAGE_THINK);
    pl_think(world, (float)seconds);
    if (world->script_hooks) world->script_hooks->catch_up_on_strings(world);
    PL_SHOW(world->observer, tick_reaches, world, STAGE_SETTLE);
    pl_settle_tick(world);
    status = pl_settle_finish(world, PLOY_OK);
    PL_SHOW(world->observer, tick_reaches, world, STAGE_OVER);
    world->is_resimulating = world->tick < world->furthest_tick;
    pl_witness(world, DEED_TICKED, &seconds);
    return status;
}

ploy_status ploy_world_cap_deliveries(ploy_world *handle, uint32_t max_deliveries) {
    ploy_status status = pl_needs_whole_world(handle, __func__);
    if (status) return status;
    handle->actor.world->def.max_deliveries = max_deliveries;
    return PLOY_OK;
}

int64_t ploy_now(ploy_context *context) {
    return context ? context->actor.world->tick : 0;
}

double ploy_time(ploy_context *context) {
    return context ? (double)context->actor.world->time / NANOSECONDS : 0;
}
