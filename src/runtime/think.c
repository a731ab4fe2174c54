// A shard thinks in four passes. Its awake agents are walked. Each lane is updated. The frames that leave
// their lanes are walked on. Last, the frames that went on running outside a lane join one.
//
// In a large world nothing of a shard is in the cache when its turn comes, and a miss costs as much as a
// whole walk. So each pass asks for the memory of the agents a few places ahead.
#include "runtime/think.h"

#include "runtime/lanes.h"
#include "runtime/schedule.h"
#include "runtime/walk.h"

// Marks a step in a lane whose frame needs a look even if the step is PLOY_CONTINUE.
enum { STEP_TOUCHED = 0x8000 };

// With more than one in this many of a shard's rows, it is cheaper to treat all than to pick those out.
enum { FEW_ROWS_IN = 4 };

enum { AHEAD = 6, CACHE_LINE = 64 };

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

PL_INLINE void prefetch_frame(const Shard *shard, Ref ref) {
    if (!ref) return;
    const char *frame = pl_heap_at(&shard->heap, ref);
    PL_PREFETCH(frame);
    PL_PREFETCH(frame + sizeof(Frame));
}

PL_INLINE void prefetch_leaf(const Shard *shard, uint32_t row) {
    prefetch_frame(shard, shard->agents[row].leaf);
}

PL_INLINE void prefetch_caller(const Shard *shard, uint32_t row) {
    const Agent *agent = &shard->agents[row];
    if (agent->flags & (AGENT_IN_LANE | AGENT_PLAIN))
        prefetch_frame(shard, ((const Frame *)pl_heap_at(&shard->heap, agent->leaf))->parent);
    PL_PREFETCH(shard->fields + (size_t)row * shard->stride);
}

// Each of an agent, its leaf and the leaf's caller is found through the one before. These two keep all three
// on their way, for a loop over `rows` that is about to begin, and for one that has come to `at`.
PL_INLINE void prefetch_first(const Shard *shard, const uint16_t *rows, uint32_t count) {
    for (uint32_t i = 0; i < count && i < 3 * AHEAD; i++) PL_PREFETCH(&shard->agents[rows[i]]);
    for (uint32_t i = 0; i < count && i < 2 * AHEAD; i++) prefetch_leaf(shard, rows[i]);
    for (uint32_t i = 0; i < count && i < AHEAD; i++) prefetch_caller(shard, rows[i]);
}

PL_INLINE void prefetch_ahead(const Shard *shard, const uint16_t *rows, uint32_t count, uint32_t at) {
    if (at + 3 * AHEAD < count) PL_PREFETCH(&shard->agents[rows[at + 3 * AHEAD]]);
    if (at + 2 * AHEAD < count) prefetch_leaf(shard, rows[at + 2 * AHEAD]);
    if (at + AHEAD < count) prefetch_caller(shard, rows[at + AHEAD]);
}

// The bytes of fields that the lanes will need in no particular order: all, or none if they are few.
static size_t fields_to_stream(const Shard *shard) {
    size_t running = 0;
    for (uint32_t i = 0; i < shard->lanes.count; i++) running += shard->lanes.items[i].count;
    return running * FEW_ROWS_IN > shard->used ? (size_t)shard->used * shard->stride : 0;
}

static void walk_the_awake(ploy_context *context, bool is_cold) {
    Actor *actor = &context->actor;
    Shard *shard = actor->shard;
    uint16_t *rows = actor->worker->rows;
    uint32_t count = pl_rows_take(&shard->awake, rows), rested = 0;
    size_t stream = is_cold ? fields_to_stream(shard) : 0, streamed = 0;
    size_t share = stream / (count + 1);

    if (is_cold) prefetch_first(shard, rows, count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_cold) prefetch_ahead(shard, rows, count, i);
        for (; streamed < share * i; streamed += CACHE_LINE) PL_PREFETCH(shard->fields + streamed);
        actor->row = rows[i];
        rested += !pl_walk(context);
    }
    for (; streamed < stream; streamed += CACHE_LINE) PL_PREFETCH(shard->fields + streamed);
    actor->worker->awake += rested;
}

static void update_lane(const Actor *actor, const Lane *lane, uint16_t *steps) {
    Shard *shard = actor->shard;
    ploy_context context = pl_context(actor, CALLER_UPDATE, 0, lane->strategy);
    context.in_lane = true;
    context.actor.row = lane->rows[0];

    if (!lane->strategy->def.update_batch) {
        ploy_step (*update)(ploy_frame *, void *) = lane->strategy->def.update;
        unsigned char *state = lane->states;
        for (size_t i = 0, count = lane->count; i < count; i++, state += lane->stride) {
            context.actor.row = lane->rows[i];
            context.place = (uint16_t)i;
            ploy_step step = update(&context, state);
            steps[i] = (uint16_t)(step < STEP_TOUCHED ? step : STEP_TOUCHED - 1);
        }
        return;
    }
    ploy_batch batch = pl_batch(&context, lane->count, lane->states, lane->rows, steps);
    lane->strategy->def.update_batch(&batch);
    if (!shard->type->shared_size) return;
    actor->world->pulses.items[shard->index].written = true;
    if (lane->count * FEW_ROWS_IN > shard->used) shard->all_written = true;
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
    update_lane(actor, lane, worker->steps);
    // From the back, so that a frame that fills a gap has been seen to.
    for (uint32_t i = find_leavers(worker, actor->shard, lane); i--;) {
        uint16_t place = worker->places[i], step = worker->steps[place];
        worker->steps[place] = PLOY_CONTINUE;
        actor->row = lane->rows[place];
        if (step == PLOY_SUCCEED && pl_lane_succeed_plainly(actor, lane)) continue;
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
    if (is_cold) prefetch_first(shard, worker->rows, count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_cold) prefetch_ahead(shard, worker->rows, count, i);
        actor->row = worker->rows[i];
        pl_walk_on(context, worker->leaving_steps[i]);
    }
}

// What a shard's turn begins with, in the order in which one leads to the next.
static void prefetch_shard(const Shard *shard) {
    for (size_t at = 0; at < offsetof(Shard, awake.words); at += CACHE_LINE)
        PL_PREFETCH((const char *)shard + at);
}

static void prefetch_shard_tables(const Shard *shard) {
    PL_PREFETCH(shard->lanes.items);
    PL_PREFETCH(shard->lane_of.items);
    for (int i = 0; i < WHEELS; i++) PL_PREFETCH(shard->wheels[i]);
    for (uint32_t i = 0; i < shard->heap.pages.count && shard->awake.summary;
         i += CACHE_LINE / sizeof(void *))
        PL_PREFETCH(&shard->heap.pages.items[i]);
    for (uint64_t words = shard->awake.summary; words; words &= ~UINT64_C(0xFF) << pl_lowest_bit(words))
        PL_PREFETCH(&shard->awake.words[pl_lowest_bit(words)]);
}

static void prefetch_shard_lanes(const Shard *shard) {
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        PL_PREFETCH(shard->lanes.items[i].states);
        PL_PREFETCH(shard->lanes.items[i].rows);
    }
}

static void think_shard(World *world, Worker *worker, Shard *shard, bool is_cold) {
    ploy_context context = {.actor = {world, worker, shard, 0}, .caller = CALLER_UPDATE};
    worker->joiner_count = 0;
    pl_timers_turn(world, shard);
    if (shard->awake.summary || is_cold) walk_the_awake(&context, is_cold);
    run_lanes(&context, is_cold);
    pl_rows_clear(&worker->left_to_lanes);
    for (uint32_t i = 0; i < worker->joiner_count; i++) {
        context.actor.row = worker->joiners[i];
        Agent *agent = pl_agent(&context.actor);
        if (!pl_lane_join(&context.actor, agent, pl_frame(&context.actor, agent->leaf)))
            pl_agent_stir(&context.actor);
    }
    pl_schedule_shard(world, shard);
}

void pl_think(World *world, float elapsed) {
    Worker *worker = &world->worker;
    pl_worker_begin_tick(worker, elapsed);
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
    bool is_cold = world->living > SHARD_ROWS;
    Shard *const *shards = world->shards.items;
    const uint16_t *thinkers = world->thinkers.items;
    for (uint32_t i = 0, count = world->thinkers.count; i < count; i++) {
        if (i + 3 < count) prefetch_shard(shards[thinkers[i + 3]]);
        if (i + 2 < count) prefetch_shard_tables(shards[thinkers[i + 2]]);
        if (i + 1 < count) prefetch_shard_lanes(shards[thinkers[i + 1]]);
        think_shard(world, worker, shards[thinkers[i]], is_cold);
    }
}

uint32_t ploy_awake_count(ploy_context *context) {
    return context ? context->actor.world->worker.awake : 0;
}
