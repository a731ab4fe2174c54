// A shard thinks in three passes. Its awake agents begin their turns. Its lanes run, and those who leave them
// go on. Last, the frames that went on running outside a lane join one.
#include "runtime/think.h"

#include "runtime/beats.h"
#include "runtime/crew.h"
#include "runtime/lane_runs.h"
#include "runtime/lanes.h"
#include "runtime/observer.h"
#include "runtime/paces.h"
#include "runtime/prefetch.h"
#include "runtime/schedule.h"
#include "runtime/shortcuts.h"
#include "runtime/watches.h"

static void publish_row(const Shard *shard, size_t row, size_t size) {
    pl_copy(shard->published + row * size, shard->fields + row * shard->stride, size);
}

// Brings the copy that others read in think up to date (T2).
static void publish_shard(World *world, Worker *worker, Shard *shard) {
    size_t size = shard->type->shared_size;
    uint32_t count = pl_rows_take(&shard->written, worker->rows);
    for (uint32_t i = 0; shard->is_watched && i < (shard->all_written ? shard->used : count); i++)
        pl_watchers_compare(world, shard, shard->all_written ? i : worker->rows[i]);
    if (!shard->all_written) {
        for (uint32_t i = 0; i < count; i++) publish_row(shard, worker->rows[i], size);
    } else if (size == shard->stride) {
        memcpy(shard->published, shard->fields, shard->used * size);
    } else {
        for (size_t row = 0; row < shard->used; row++) publish_row(shard, row, size);
    }
    shard->all_written = false;
}

static void publish_group(World *world, Worker *worker, const uint16_t *indexes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) publish_shard(world, worker, world->shards.items[indexes[i]]);
}

// In a large world the crew shares the shards that are copied whole, unless they are watched: those stir the
// agents of others.
static void publish_all(World *world) {
    bool is_shared = world->crew_size && world->living > SHARD_ROWS;
    world->thinkers.count = 0;
    for (uint32_t i = 0; i < world->pulses.count; i++) {
        Pulse *pulse = &world->pulses.items[i];
        if (!pulse->written) continue;
        pulse->written = false;
        Shard *shard = world->shards.items[i];
        if (is_shared && shard->all_written && !shard->is_watched)
            world->thinkers.items[world->thinkers.count++] = (uint16_t)i;
        else
            publish_shard(world, &world->worker, shard);
    }
    if (world->thinkers.count) pl_crew_think(world, publish_group, SHARD_GROUP);
}

static void think_shard(World *world, Worker *worker, Shard *shard, bool is_cold) {
    ploy_context context = pl_context(&(Actor){world, worker, shard, 0}, CALLER_UPDATE, 0, NULL);
    Rows held;
    bool is_paced = pl_shard_is_paced(shard);
    if (PL_UNLIKELY(is_paced)) pl_paces_hold_back(shard, &held);
    pl_worker_begin_shard(worker);
    if (world->living > CACHED_AGENTS) pl_prefetch_many_runners(shard);
    worker->awake += pl_turns_begin(&context, is_cold);
    pl_lanes_run(&context);
    PL_SHOW(world->stopwatch, chore, world, worker, CHORE_NONE);

    for (uint32_t i = 0; i < worker->joiner_count; i++) {
        context.actor.row = worker->joiners[i];
        Agent *agent = pl_agent(&context.actor);
        if (!pl_lane_join(&context.actor, agent, pl_frame(&context.actor, agent->leaf)))
            pl_agent_stir(&context.actor);
    }
    if (PL_UNLIKELY(is_paced)) pl_paces_think(&context, &held);
    pl_schedule_shard(world, shard);
}

static void think_group(World *world, Worker *worker, const uint16_t *indexes, uint32_t count) {
    bool is_cold = world->living > SHARD_ROWS;
    Shard *shards[SHARD_GROUP] = {0};
    for (uint32_t i = 0; i < count; i++) shards[i] = world->shards.items[indexes[i]];
    if (is_cold) pl_prefetch_timers(shards, count);
    for (uint32_t i = 0; i < count; i++) {
        pl_timers_turn(world, shards[i]);
        if (shards[i]->beats)
            pl_beats_run(&(ploy_context){.actor = {world, worker, shards[i], 0}, .caller = CALLER_HANDLER});
        if (shards[i]->watchers && shards[i]->watchers->suspects.summary) {
            PL_SHOW(world->stopwatch, chore, world, worker, CHORE_RECHECKS);
            pl_watchers_recheck(
                &(ploy_context){.actor = {world, worker, shards[i], 0}, .caller = CALLER_TEST});
        }
    }
    if (is_cold) {
        pl_prefetch_turns(shards, count);
        pl_prefetch_few_runners(shards[0]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (is_cold && i + 1 < count) pl_prefetch_few_runners(shards[i + 1]);
        think_shard(world, worker, shards[i], is_cold);
    }
}

void pl_think(World *world, float elapsed) {
    PL_FOR_EACH_WORKER(world, each) pl_worker_begin_tick(each, elapsed);
    publish_all(world);
    world->thinkers.count = 0;
    int64_t tick = pl_wheel_now(world, WHEEL_TICKS), time = pl_wheel_now(world, WHEEL_TIME);
    for (uint32_t i = 0; i < world->pulses.count; i++) {
        const Pulse *pulse = &world->pulses.items[i];
        if (pulse->due[WHEEL_TICKS] <= tick || pulse->due[WHEEL_TIME] <= time)
            world->thinkers.items[world->thinkers.count++] = (uint16_t)i;
    }
    world->phase = PHASE_THINK;
    pl_crew_think(world, think_group, SHARD_GROUP);
}
