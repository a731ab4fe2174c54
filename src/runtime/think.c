#include "runtime/think.h"

#include "runtime/lanes.h"
#include "runtime/schedule.h"
#include "runtime/walk.h"

// Marks a step in a lane whose frame needs a look even if the step is PLOY_CONTINUE.
enum { STEP_TOUCHED = 0x8000 };

// A lane with more than one in this many of the shard's rows has them all published, without a count of
// which.
enum { FEW_ROWS_IN = 4 };

static void publish_row(const Shard *shard, size_t row, size_t size) {
    pl_copy(shard->published + row * size, shard->fields + row * shard->stride, size);
}

// Brings the copy that others read in think up to date (T2).
static void publish_shard(Worker *worker, Shard *shard) {
    size_t size = shard->type->shared_size;
    uint32_t count = pl_rows_take(&shard->written, worker->rows);
    if (!shard->all_written) {
        for (uint32_t i = 0; i < count; i++) publish_row(shard, worker->rows[i], size);
    } else if (size == shard->stride) {
        memcpy(shard->published, shard->fields, shard->used * size);
    } else {
        for (size_t row = 0; row < shard->used; row++) publish_row(shard, row, size);
    }
    shard->all_written = false;
}

// In a large world the agents about to walk are not in the cache. Asking for all their frames at once, and
// then for all those frames' parents, lets the misses overlap.
static void prefetch_leaves(const Shard *shard, const uint16_t *rows, uint32_t count, bool with_parents) {
    for (uint32_t i = 0; i < count; i++) {
        Ref leaf = shard->agents[rows[i]].leaf;
        if (leaf) PL_PREFETCH(pl_heap_at(&shard->heap, leaf));
    }
    for (uint32_t i = 0; with_parents && i < count; i++) {
        Ref parent = ((const Frame *)pl_heap_at(&shard->heap, shard->agents[rows[i]].leaf))->parent;
        if (parent) PL_PREFETCH(pl_heap_at(&shard->heap, parent));
    }
}

static void walk_the_awake(Actor *actor) {
    Worker *worker = actor->worker;
    uint32_t count = pl_rows_take(&actor->shard->awake, worker->rows);
    prefetch_leaves(actor->shard, worker->rows, count, false);
    for (uint32_t i = 0; i < count; i++) {
        actor->row = worker->rows[i];
        const Agent *agent = pl_agent(actor);
        if (agent->flags & AGENT_IN_LANE) pl_lane_leave(actor);
        pl_walk(actor);
        worker->awake += !(agent->flags & AGENT_IN_LANE);
    }
}

static void update_lane(const Actor *actor, const Lane *lane) {
    Shard *shard = actor->shard;
    uint16_t *steps = actor->worker->steps;
    ploy_context context = pl_context(actor, CALLER_UPDATE, 0, lane->strategy);
    context.in_lane = true;
    context.actor.row = lane->rows[0];

    if (!lane->strategy->def.update_batch) {
        for (uint16_t i = 0; i < lane->count; i++) {
            context.actor.row = lane->rows[i];
            context.place = i;
            ploy_step step = lane->strategy->def.update(&context, lane->states + (size_t)i * lane->stride);
            steps[i] = (uint16_t)(step < STEP_TOUCHED ? step : STEP_TOUCHED - 1);
        }
        return;
    }
    memset(steps, 0, lane->count * sizeof *steps);
    ploy_batch batch = pl_batch(&context, lane->count, lane->states, lane->rows, steps);
    lane->strategy->def.update_batch(&batch);
    if (!shard->type->shared_size) return;
    actor->world->pulses.items[shard->index].written = true;
    if (lane->count * FEW_ROWS_IN > shard->used) shard->all_written = true;
    for (uint32_t i = 0; i < lane->count && !shard->all_written; i++)
        pl_rows_add(&shard->written, lane->rows[i]);
}

// Lists the places in a lane whose steps are not PLOY_CONTINUE, which are few, and returns how many.
static uint32_t find_leavers(Worker *worker, uint32_t count) {
    uint16_t *steps = worker->steps, *places = worker->places;
    for (uint32_t i = pl_rows_take(&worker->touched, places); i--;) steps[places[i]] |= STEP_TOUCHED;
    memset(steps + count, 0, 4 * sizeof *steps);

    // First the groups of four that have any, and then the places in those, both without a branch.
    uint16_t *groups = worker->rows;
    uint32_t group_count = 0, found = 0;
    for (uint32_t at = 0; at < count; at += 4) {
        uint64_t four;
        memcpy(&four, steps + at, sizeof four);
        groups[group_count] = (uint16_t)at;
        group_count += four != 0;
    }
    for (uint32_t group = 0; group < group_count; group++) {
        for (uint32_t i = 0, at = groups[group]; i < 4; i++, at++) {
            places[found] = (uint16_t)at;
            found += steps[at] != 0;
        }
    }
    return found;
}

static void run_lane(Actor *actor, const Lane *lane) {
    Worker *worker = actor->worker;
    worker->awake += lane->count;
    update_lane(actor, lane);
    uint32_t count = find_leavers(worker, lane->count);
    for (uint32_t i = 0; i < count; i++) worker->rows[i] = lane->rows[worker->places[i]];
    prefetch_leaves(actor->shard, worker->rows, count, true);
    // From the back, so that each frame that fills a gap is one that stays.
    while (count--) {
        actor->row = worker->rows[count];
        pl_lane_leave(actor);
        pl_walk_on(actor, worker->steps[worker->places[count]] & (STEP_TOUCHED - 1U));
    }
}

static void think_shard(World *world, Worker *worker, Shard *shard) {
    Actor actor = {world, worker, shard, 0};
    worker->joiner_count = 0;
    pl_timers_turn(&actor);
    walk_the_awake(&actor);
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        if (shard->lanes.items[i].count) run_lane(&actor, &shard->lanes.items[i]);
    }
    for (uint32_t i = 0; i < worker->joiner_count; i++) {
        actor.row = worker->joiners[i];
        if (!pl_lane_join(&actor)) pl_agent_stir(&actor);
    }
    pl_schedule_shard(world, shard);
}

void pl_think(World *world, float elapsed) {
    Worker *worker = &world->worker;
    if (worker->elapsed[0] != elapsed) {
        for (size_t i = 0; i < SHARD_ROWS; i++) worker->elapsed[i] = elapsed;
    }
    worker->awake = 0;
    world->thinkers.count = 0;
    int64_t tick = pl_wheel_now(world, WHEEL_TICKS), time = pl_wheel_now(world, WHEEL_TIME);
    for (uint32_t i = 0; i < world->pulses.count; i++) {
        Pulse *pulse = &world->pulses.items[i];
        if (pulse->written) publish_shard(worker, world->shards.items[i]);
        pulse->written = false;
        if (pulse->due[WHEEL_TICKS] <= tick || pulse->due[WHEEL_TIME] <= time)
            world->thinkers.items[world->thinkers.count++] = (uint16_t)i;
    }
    world->phase = PHASE_THINK;
    for (uint32_t i = 0; i < world->thinkers.count; i++)
        think_shard(world, worker, world->shards.items[world->thinkers.items[i]]);
}

uint32_t ploy_awake_count(ploy_context *context) {
    return context ? context->actor.world->worker.awake : 0;
}
