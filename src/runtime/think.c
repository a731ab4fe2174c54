// A shard thinks in four passes. Its awake agents are walked. Each lane is updated. The frames that leave
// their lanes are walked on. Last, the frames that went on running outside a lane join one.
#include "runtime/think.h"

#include "runtime/beats.h"
#include "runtime/crew.h"
#include "runtime/lanes.h"
#include "runtime/observer.h"
#include "runtime/paces.h"
#include "runtime/prefetch.h"
#include "runtime/schedule.h"
#include "runtime/script_hooks.h"
#include "runtime/walk.h"
#include "runtime/watches.h"

// Marks a step in a lane whose frame needs a look even if the step is PLOY_CONTINUE.
enum { STEP_TOUCHED = 0x8000 };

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

// A loop chooses these two or the plain ones as it begins, and so has no test for each agent.
static bool walk_timed(ploy_context *context) {
    context->actor.world->stopwatch->turn(&context->actor);
    return pl_walk(context);
}

static void walk_on_timed(ploy_context *context, ploy_step step) {
    context->actor.world->stopwatch->turn(&context->actor);
    pl_walk_on(context, step);
}

static void walk_the_awake(ploy_context *context, bool is_cold) {
    Actor *actor = &context->actor;
    Shard *shard = actor->shard;
    uint16_t *rows = actor->worker->rows;
    uint32_t count = pl_rows_take(&shard->awake, rows), rested = 0;
    Stream stream = is_cold ? pl_stream_begin(shard, count) : (Stream){0};
    bool (*walk)(ploy_context *) = actor->world->stopwatch ? walk_timed : pl_walk;
    for (uint32_t i = 0; i < count; i++) {
        if (is_cold) pl_prefetch_ahead(shard, rows, count, i);
        pl_stream_step(&stream, shard);
        actor->row = rows[i];
        rested += !walk(context);
    }
    if (is_cold) pl_stream_finish(&stream, shard);
    actor->worker->awake += rested;
}

static void update_lane(const Actor *actor, const Lane *lane, uint16_t *steps) {
    Shard *shard = actor->shard;
    ploy_context context = pl_context(actor, CALLER_UPDATE, 0, lane->strategy);
    context.in_lane = true;
    context.actor.row = lane->rows[0];

    if (lane->strategy->routine) {
        actor->world->script_hooks->update_lane(&context, lane, steps);
        return;
    }
    if (!lane->strategy->def.update_batch) {
        ploy_step (*update)(ploy_frame *, void *) = lane->strategy->def.update;
        unsigned char *state = lane->states;
        for (size_t i = 0, count = lane->count; i < count; i++, state += lane->stride) {
            context.actor.row = lane->rows[i];
            context.place = (uint16_t)i;
            uint32_t step = update(&context, state);
            steps[i] = (uint16_t)(step < STEP_TOUCHED ? step : STEP_TOUCHED - 1);
        }
        return;
    }
    ploy_batch batch = pl_batch(&context, lane->count, lane->states, lane->rows, steps);
    lane->strategy->def.update_batch(&batch);
    if (!shard->type->shared_size) return;
    actor->world->pulses.items[shard->index].written = true;
    if (pl_is_most_of(shard, lane->count)) shard->all_written = true;
    for (uint32_t i = 0; i < lane->count && !shard->all_written; i++)
        pl_rows_add(&shard->written, lane->rows[i]);
}

// A bit for each of a group's steps that is not PLOY_CONTINUE.
static uint32_t steps_in_group(const uint16_t *steps) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < STEP_GROUP; i += 4) {
        const uint64_t low = UINT64_C(0x7FFF7FFF7FFF7FFF);
        uint64_t four = steps[i] | (uint64_t)steps[i + 1] << 16 | (uint64_t)steps[i + 2] << 32 |
                        (uint64_t)steps[i + 3] << 48;
        uint64_t tops = (((four & low) + low) | four) & ~low;           // the top bit of each that is not 0,
        bits |= (uint32_t)(tops * UINT64_C(0x200040008001) >> 60) << i; // gathered by a product
    }
    return bits;
}

// Lists the places in a lane whose steps are not PLOY_CONTINUE, which are few, and returns how many.
static uint32_t find_leavers(Worker *worker, const Shard *shard, const Lane *lane) {
    uint16_t *steps = worker->steps, *places = worker->places, *groups = worker->groups;
    if (worker->touched.summary) {
        for (uint32_t i = pl_rows_take(&worker->touched, places); i--;) steps[places[i]] |= STEP_TOUCHED;
    }
    uint32_t group_count = 0, count = 0;
    for (size_t at = 0, end = lane->count; at < end; at += STEP_GROUP) {
        uint64_t words[2];
        memcpy(words, steps + at, sizeof words);
        groups[group_count] = (uint16_t)at;
        group_count += (words[0] | words[1]) != 0;
    }
    for (uint32_t group = 0; group < group_count; group++) {
        for (uint32_t bits = steps_in_group(steps + groups[group]); bits; bits &= bits - 1) {
            uint32_t place = groups[group] + pl_lowest_bit(bits);
            PL_PREFETCH(&shard->agents[lane->rows[place]]);
            places[count++] = (uint16_t)place;
        }
    }
    return count;
}

// Updates a lane, and adds those of its leavers that must be walked on to the `listed` so far.
static uint32_t run_lane(Actor *actor, Lane *lane, uint32_t listed) {
    Worker *worker = actor->worker;
    worker->awake += lane->count;
    PL_SHOW(actor->world->stopwatch, lane, actor, lane);
    update_lane(actor, lane, worker->steps);
    // From the back, so that a frame that fills a gap has been seen to.
    for (uint32_t i = find_leavers(worker, actor->shard, lane); i--;) {
        uint16_t place = worker->places[i], step = worker->steps[place];
        worker->steps[place] = PLOY_CONTINUE;
        actor->row = lane->rows[place];
        if (step == PLOY_SUCCEED && pl_lane_succeed_plainly(actor, lane, place)) continue;
        worker->rows[listed] = (uint16_t)actor->row;
        worker->leaving_steps[listed++] = step & (STEP_TOUCHED - 1);
    }
    return listed;
}

static void run_lanes(ploy_context *context, bool is_cold) {
    Actor *actor = &context->actor;
    const Worker *worker = actor->worker;
    const Shard *shard = actor->shard;
    uint32_t count = 0;
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        if (shard->lanes.items[i].count) count = run_lane(actor, &shard->lanes.items[i], count);
    }
    if (is_cold) pl_prefetch_first(shard, worker->rows, count);
    void (*walk_on)(ploy_context *, ploy_step) = actor->world->stopwatch ? walk_on_timed : pl_walk_on;
    for (uint32_t i = 0; i < count; i++) {
        if (is_cold) pl_prefetch_ahead(shard, worker->rows, count, i);
        actor->row = worker->rows[i];
        walk_on(context, (ploy_step)worker->leaving_steps[i]);
    }
}

static void think_shard(World *world, Worker *worker, Shard *shard, bool is_cold) {
    ploy_context context = pl_context(&(Actor){world, worker, shard, 0}, CALLER_UPDATE, 0, NULL);
    Rows held;
    bool is_paced = pl_shard_is_paced(shard);
    if (PL_UNLIKELY(is_paced)) pl_paces_hold_back(shard, &held);
    worker->joiner_count = 0;
    if (shard->awake.summary || is_cold) walk_the_awake(&context, is_cold);
    run_lanes(&context, is_cold);
    PL_SHOW(world->stopwatch, chore, world, worker, CHORE_NONE);
    pl_rows_clear(&worker->left_to_lanes);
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
    if (is_cold) pl_prefetch_turns(shards, count);
    for (uint32_t i = 0; i < count; i++) think_shard(world, worker, shards[i], is_cold);
}

void pl_think(World *world, float elapsed) {
    Worker *worker = &world->worker;
    PL_FOR_EACH_WORKER(world, each) pl_worker_begin_tick(each, elapsed);
    world->thinkers.count = 0;
    int64_t tick = pl_wheel_now(world, WHEEL_TICKS), time = pl_wheel_now(world, WHEEL_TIME);
    for (uint32_t i = 0; i < world->pulses.count; i++) {
        Pulse *pulse = &world->pulses.items[i];
        if (pulse->written) publish_shard(world, worker, world->shards.items[i]);
        pulse->written = false;
    }
    for (uint32_t i = 0; i < world->pulses.count; i++) {
        const Pulse *pulse = &world->pulses.items[i];
        if (pulse->due[WHEEL_TICKS] <= tick || pulse->due[WHEEL_TIME] <= time)
            world->thinkers.items[world->thinkers.count++] = (uint16_t)i;
    }
    world->phase = PHASE_THINK;
    pl_crew_think(world, think_group, SHARD_GROUP);
}
