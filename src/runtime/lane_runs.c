// A lane is run a slice at a time, from the back, so that a frame that fills a gap has been seen to. Slices
// keep the steps in the cache.
#include "runtime/lane_runs.h"

#include "base/scan.h"
#include "runtime/lanes.h"
#include "runtime/observer.h"
#include "runtime/prefetch.h"
#include "runtime/script_hooks.h"
#include "runtime/shortcuts.h"
#include "runtime/steps.h"
#include "runtime/walk.h"

// Updating

static void update_one_by_one(ploy_context *context, const Lane *slice, uint16_t *steps) {
    ploy_step (*update)(ploy_frame *, void *) = slice->strategy->def.update;
    const uint16_t *rows = slice->rows;
    unsigned char *state = slice->states;
    for (size_t i = 0, count = slice->count, stride = slice->stride; i < count; i++, state += stride) {
        context->actor.row = rows[i];
        context->place = (uint16_t)i;
        steps[i] = pl_step_narrowed(update(context, state));
    }
}

static void update_slice(ploy_context *context, const Lane *slice, uint16_t *steps) {
    context->actor.row = slice->rows[0];
    if (slice->strategy->routine) {
        context->actor.world->script_hooks->update_lane(context, slice, steps);
    } else if (slice->strategy->def.update_batch) {
        ploy_batch batch = pl_batch(context, slice->count, slice->states, slice->rows, steps);
        slice->strategy->def.update_batch(&batch);
    } else {
        update_one_by_one(context, slice, steps);
    }
}

// An update for batches does not say what it writes.
static void note_batch_writes(const Actor *actor, const Lane *lane) {
    Shard *shard = actor->shard;
    actor->world->pulses.items[shard->index].written = true;
    if (pl_is_most_of(shard, lane->count - lane->updated)) shard->all_written = true;
    for (uint32_t i = lane->updated; i < lane->count && !shard->all_written; i++)
        pl_rows_add(&shard->written, lane->rows[i]);
}

// Leaving

// Lists the places of a slice whose steps are not PLOY_CONTINUE or whose frames were touched, which are few,
// and returns how many.
static uint32_t find_leavers(Worker *worker, uint32_t step_count) {
    const uint16_t *steps = worker->steps;
    Rows *found = &worker->touched;
    for (uint32_t word = 0; word * SCAN_ITEMS < step_count; word++)
        pl_rows_add_word(found, word, pl_scan_not_zero(steps + (size_t)word * SCAN_ITEMS));
    return pl_rows_take(found, worker->places);
}

// The commonest case by itself: in a lane where all are plain, takes out leavers for as long as they have
// returned `step`, and lists their rows. Returns how many are left. It only writes to the agents, and so does
// not wait for their memory.
PL_INLINE uint32_t take_out_alike(const Actor *actor, Lane *lane, size_t first, uint32_t count,
                                  ploy_step step, uint16_t *list) {
    const Lane arrays = *lane;
    const uint16_t *places = actor->worker->places;
    uint16_t *steps = actor->worker->steps;
    Agent *agents = actor->shard->agents;
    size_t last = lane->count;
    for (; count && steps[places[count - 1]] == step; count--) {
        size_t at = places[count - 1], row = *list++ = arrays.rows[first + at];
        steps[at] = PLOY_CONTINUE;
        agents[row].flags = AGENT_PLAIN;
        pl_lane_fill_gap(agents, &arrays, first + at, --last);
    }
    actor->worker->traced[PLOY_TRACE_ENDED] += lane->count - last;
    lane->count = (uint16_t)last;
    return count;
}

// Any leaver. Returns whether it has succeeded as a plain one.
static bool take_out(const Actor *actor, Lane *lane, size_t place, uint32_t step) {
    const Agent *agent = pl_agent(actor);
    bool has_returned =
        (step == PLOY_SUCCEED || step == PLOY_SUCCEED_AT_ONCE) &&
        ((agent->flags & AGENT_PLAIN) || pl_plain_shed_frame(actor, lane, pl_frame(actor, agent->leaf)));
    if (has_returned)
        pl_plain_succeed(actor, lane, place);
    else
        pl_agent_gather(actor);
    return has_returned;
}

// Takes the leavers out of the slice that begins at `first`, and adds those whose turns go on to the `listed`
// so far.
static uint32_t take_out_leavers(Actor *actor, Lane *lane, size_t first, uint32_t count, uint32_t listed) {
    Worker *worker = actor->worker;
    Shard *shard = actor->shard;
    const uint32_t of_script = lane->strategy->routine ? STEP_OF_SCRIPT : 0, all = count;
    bool can_list =
        !of_script && PL_RESERVE(pl_allocator(actor), shard->returned, shard->returned.count + count);
    if (!lane->not_plain && can_list) {
        count = take_out_alike(actor, lane, first, count, PLOY_SUCCEED,
                               shard->returned.items + shard->returned.count);
        shard->returned.count += all - count;
    } else if (!lane->not_plain) {
        count = take_out_alike(actor, lane, first, count, PLOY_SUCCEED_AT_ONCE, worker->rows + listed);
        for (uint32_t i = count; i < all; i++)
            worker->leaving_steps[listed++] = (uint16_t)(PLOY_SUCCEED_AT_ONCE | of_script);
    }
    while (count--) {
        uint32_t at = worker->places[count], step = worker->steps[at];
        worker->steps[at] = PLOY_CONTINUE;
        actor->row = lane->rows[first + at];
        if (!take_out(actor, lane, first + at, step) || step != PLOY_SUCCEED) {
            worker->rows[listed] = (uint16_t)actor->row;
            worker->leaving_steps[listed++] = (uint16_t)(pl_step_narrowed(step) | of_script);
        } else if (can_list) {
            shard->returned.items[shard->returned.count++] = (uint16_t)actor->row;
        } else {
            pl_rows_add(&shard->awake, actor->row);
        }
    }
    return listed;
}

// Rounds

// Runs the frames of a lane that have not been updated. `context` is one for lanes. Returns as
// take_out_leavers.
static uint32_t run_lane(ploy_context *context, Lane *lane, uint32_t listed) {
    Actor *actor = &context->actor;
    Worker *worker = actor->worker;
    const Strategy *strategy = lane->strategy;
    if (strategy->def.update_batch && actor->shard->published_stride) note_batch_writes(actor, lane);
    for (uint32_t end = lane->count; end > lane->updated;) {
        uint32_t count = end - lane->updated < SLICE_FRAMES ? end - lane->updated : SLICE_FRAMES,
                 first = end - count;
        const Lane slice = {strategy, pl_lane_state_at(lane, first), lane->rows + first, lane->stride,
                            (uint16_t)count};
        PL_SHOW(actor->world->stopwatch, lane, actor, &slice);
        context->strategy = strategy;
        update_slice(context, &slice, worker->steps);
        uint32_t leavers = find_leavers(worker, count);
        if (leavers) listed = take_out_leavers(actor, lane, first, leavers, listed);
        end = first;
    }
    lane->updated = lane->count;
    return listed;
}

// Those whose ends have come to be logged since they joined are plain no longer.
static PL_COLD void give_all_frames(Actor *actor, const Lane *lane) {
    for (uint32_t place = lane->count; place--;) {
        actor->row = lane->rows[place];
        pl_agent_catch_up(actor);
    }
}

void pl_lanes_run(ploy_context *context) {
    Actor *actor = &context->actor;
    Worker *worker = actor->worker;
    const Shard *shard = actor->shard;
    ploy_context in_lane = {.actor = *actor, .caller = CALLER_UPDATE, .in_lane = true};
    for (uint32_t i = 0; i < shard->lanes.count; i++) {
        Lane *lane = &shard->lanes.items[i];
        if (PL_UNLIKELY(pl_logs(actor->world, PLOY_TRACE_ENDED)) && lane->not_plain < lane->count)
            give_all_frames(actor, lane);
        worker->awake += lane->count;
        lane->updated = 0;
    }
    for (;;) {
        uint32_t count = 0;
        for (uint32_t i = 0; i < shard->lanes.count; i++) {
            Lane *lane = &shard->lanes.items[i];
            if (lane->updated < lane->count) count = run_lane(&in_lane, lane, count);
        }
        if (!count) return;
        for (uint32_t i = 0; i < count; i++) pl_prefetch_leaf(shard, worker->rows[i]);
        pl_turns_go_on(context, worker->rows, worker->leaving_steps, count);
    }
}
