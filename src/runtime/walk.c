#include "runtime/walk.h"

#include "runtime/holds.h"
#include "runtime/lanes.h"
#include "runtime/listeners.h"
#include "runtime/nodes.h"
#include "runtime/observer.h"
#include "runtime/schedule.h"
#include "runtime/steps.h"
#include "runtime/tasks.h"
#include "runtime/tickets.h"
#include "runtime/waits.h"
#include "runtime/watches.h"

// The walk is a loop over these moves, so that no depth of frames can overflow the C stack.
typedef enum Move {
    MOVE_TO_TOP, // go to the root of the top task
    MOVE_ENTER,  // give the frame its turn
    MOVE_END,    // end the frame with the walk's ending
    MOVE_PAUSE,  // this branch is done for the tick; go to the next arm, if any
    MOVE_REST,   // the task is done for the tick
    MOVE_STOP,   // a task has ended, and the agent is done for the tick
} Move;

typedef struct Walk {
    ploy_context *context;
    const Actor *actor;
    Agent *agent;
    Ref at;
    Ref runner; // the last frame that returned PLOY_CONTINUE
    bool used;  // this branch has used the tick (T5)
    bool acted; // any branch has
    bool avoids_lanes;
    bool owes_admission; // a commit has ended after something acted
    Ending ending;
} Walk;

PL_INLINE Move end_with(Walk *walk, const Frame *frame, ploy_outcome outcome) {
    uint16_t strategy = pl_is_fatal(outcome) ? pl_frame_blamed(walk->actor, frame) : frame->strategy;
    walk->ending = (Ending){.outcome = outcome, .strategy = strategy};
    return MOVE_END;
}

static Move go_to_top(Walk *walk) {
    const Actor *actor = walk->actor;
    Agent *agent = walk->agent;
    pl_watch_forget(actor, agent);
    agent->flags &= (uint8_t) ~(AGENT_BRANCHING | AGENT_UNPINNED);
    walk->runner = 0;
    if (!agent->task && actor->shard->type->idle)
        agent->task = pl_task_create(actor, &(TaskSpec){.kind = PLOY_TASK_IDLE}, actor->shard->type->idle);
    if (!agent->task) return MOVE_STOP;
    if (pl_task(actor, agent->task)->flags & TASK_COVERED) pl_task_uncover(actor, agent->task);
    walk->at = pl_task(actor, agent->task)->root;
    return MOVE_ENTER;
}

static void stop_waiting(const Actor *actor, Frame *frame) {
    frame->flags &= (uint16_t)~FRAME_AWAITING;
    pl_await_cancel(actor, frame);
    pl_ticket_stop_waiting(actor, frame);
}

static PL_COLD Move misstep(Walk *walk, const Frame *frame, const char *why) {
    ploy_context context =
        pl_context(walk->actor, CALLER_UPDATE, walk->at, pl_frame_strategy(walk->actor, frame));
    pl_fail(&context, PLOY_ERROR_ARGUMENT, "%s", why);
    return end_with(walk, frame, PLOY_MISUSED);
}

static Move take_end_step(Walk *walk, const Frame *frame, ploy_outcome outcome) {
    end_with(walk, frame, outcome);
    const Note *note = frame->flags & FRAME_NOTED ? pl_note(walk->actor, frame->note) : NULL;
    const Ending *details = note && !note->event ? pl_note_body(note) : NULL;
    if (details && details->outcome == outcome) walk->ending = *details;
    return MOVE_END;
}

PL_INLINE Move take_step(Walk *walk, Frame *frame, ploy_step step) {
    const Actor *actor = walk->actor;
    ploy_step action = (ploy_step)(step & STEP_ACTION);
    uint32_t outcome = (uint32_t)step >> STEP_OUTCOME_SHIFT;
    if (PL_UNLIKELY(frame->flags & (FRAME_MISUSED | FRAME_BEREFT | FRAME_AWAITING))) {
        if (frame->flags & FRAME_MISUSED) return end_with(walk, frame, PLOY_MISUSED);
        if (frame->flags & FRAME_BEREFT) return take_end_step(walk, frame, PLOY_LOST);
        if (action != ACTION_SLEEP) stop_waiting(actor, frame);
    }
    if (!(step & PLOY_HANDS_ON)) walk->used = walk->acted = true;

    bool is_ending = outcome == PLOY_SUCCEEDED || (outcome >= PLOY_FAILED && outcome <= PLOY_MISUSED);
    if (PL_UNLIKELY(action > ACTION_SLEEP || (action == ACTION_END ? !is_ending : outcome != 0)))
        return misstep(walk, frame,
                       "the update returned a number that is no step; return PLOY_CONTINUE or the like");
    // A failure gives up whatever the update has asked for, as when an exception has cut that short.
    if (action == ACTION_END && outcome != PLOY_SUCCEEDED)
        return take_end_step(walk, frame, (ploy_outcome)outcome);
    bool calls = action == ACTION_CALL || action == ACTION_BECOME;
    if (PL_UNLIKELY(calls != (frame->child != 0) || (calls && (frame->flags & FRAME_NOTED)) ||
                    (action == ACTION_SLEEP) != (frame->wait != WAIT_NONE)))
        return misstep(walk, frame,
                       "the update must return the step that it got from ploy_call, ploy_wait or their kin, "
                       "and no status or outcome");

    if (action == ACTION_END) return take_end_step(walk, frame, PLOY_SUCCEEDED);
    if (calls) {
        Ref child = frame->child;
        if (action == ACTION_BECOME) pl_frame_replace(actor, walk->agent->task, walk->at);
        walk->at = child;
    } else if (action == ACTION_SLEEP) {
        return MOVE_PAUSE;
    } else if (walk->used && !(frame->flags & FRAME_NOTED)) {
        walk->runner = walk->at;
    }
    return walk->used ? MOVE_PAUSE : MOVE_ENTER;
}

static ploy_step update_batch_of_one(ploy_context *context, void *state) {
    uint16_t row = (uint16_t)context->actor.row, step = PLOY_CONTINUE;
    ploy_batch batch = pl_batch(context, 1, state, &row, &step);
    pl_agent_written(&context->actor);
    context->strategy->def.update_batch(&batch);
    return (ploy_step)step;
}

static bool is_in_fork(const Actor *actor, const Frame *frame) {
    while (frame->parent && !(frame->flags & FRAME_FORK)) frame = pl_frame(actor, frame->parent);
    return frame->flags & FRAME_FORK;
}

static bool leave_to_lane(const Walk *walk, Frame *frame) {
    walk->agent->leaf = walk->at;
    pl_spent_keep(walk->actor->worker, walk->actor->row);
    return pl_lane_join(walk->actor, walk->agent, frame);
}

// A frame's update can be left to its lane if nothing else in this turn has to come after it.
static bool can_leave_to_lane(const Walk *walk, const Frame *frame) {
    if (walk->avoids_lanes || !pl_spent_can_be_kept(&walk->actor->worker->spent) || frame->outcome ||
        (frame->flags & FRAME_NOTED))
        return false;
    return !(walk->agent->flags & AGENT_BRANCHING) || !is_in_fork(walk->actor, frame);
}

PL_INLINE void begin_update(ploy_context *context, Ref ref, Frame *frame, const Strategy *strategy,
                            const Note *note) {
    context->frame = ref;
    context->own = frame;
    context->strategy = strategy;
    context->note = note;
    context->outcome = frame->outcome;
    frame->outcome = PLOY_NO_OUTCOME;
}

PL_INLINE Move update_frame(Walk *walk, Frame *frame, const Strategy *strategy) {
    const Actor *actor = walk->actor;
    if (!pl_frame_is_due(actor->world, frame)) return MOVE_PAUSE;
    frame->wait = WAIT_NONE;
    if (PL_UNLIKELY(frame->flags & FRAME_AWAITING)) stop_waiting(actor, frame);
    uint32_t *steps = &actor->worker->spent.steps;
    if (PL_UNLIKELY(*steps >= actor->world->def.max_steps)) {
        end_with(walk, frame, PLOY_RUNAWAY);
        pl_trace(actor, PLOY_TRACE_LIMIT, &walk->ending, "more than max_steps updates in one tick");
        return MOVE_END;
    }
    if (strategy->def.update_batch && can_leave_to_lane(walk, frame) && leave_to_lane(walk, frame))
        return MOVE_REST;
    ++*steps;
    PL_SHOW(actor->world->stopwatch, frame, actor, frame);

    ploy_context *context = walk->context;
    Ref note = frame->flags & FRAME_NOTED ? frame->note : 0;
    begin_update(context, walk->at, frame, strategy, note ? pl_note(actor, note) : NULL);
    frame->flags &= (uint16_t) ~(FRAME_NOTED | FRAME_WOKEN);
    ploy_step step = strategy->def.update ? strategy->def.update(context, frame + 1)
                                          : update_batch_of_one(context, frame + 1);
    if (note) pl_note_free(actor, note);
    return take_step(walk, frame, step);
}

static Move enter_node(Walk *walk, Frame *frame, const Node *node) {
    if (node->checks) walk->agent->flags |= AGENT_BRANCHING;
    if (node->turn) {
        PL_SHOW(walk->actor->world->stopwatch, frame, walk->actor, frame);
        end_with(walk, frame, PLOY_NO_OUTCOME);
        walk->ending.outcome = node->turn(walk->actor, walk->at, &walk->ending);
        if (walk->ending.outcome) return MOVE_END;
    }
    Ref child = pl_frame_active_child(walk->actor, frame);
    if (!child) return MOVE_PAUSE;
    walk->at = child;
    return MOVE_ENTER;
}

PL_INLINE Move enter_frame(Walk *walk) {
    const Actor *actor = walk->actor;
    Frame *frame = pl_frame(actor, walk->at);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    if (!(frame->flags & FRAME_STARTED) &&
        !(frame->parent && pl_frame_start_plainly(actor, frame, strategy, pl_frame(actor, frame->parent)))) {
        ploy_outcome outcome = pl_frame_start(actor, walk->at);
        if (PL_UNLIKELY(outcome)) {
            end_with(walk, frame, outcome);
            if (outcome == PLOY_LOST) pl_hold_lacks(actor, walk->at, &walk->ending.other);
            return MOVE_END;
        }
    }
    if (strategy->node) return enter_node(walk, frame, strategy->node);
    if (frame->child) {
        if ((frame->flags & (FRAME_WOKEN | FRAME_PINNED)) != FRAME_WOKEN) {
            walk->at = frame->child;
            return MOVE_ENTER;
        }
        pl_frame_close(actor, frame->child, PLOY_CANCELLED);
        frame->outcome = PLOY_CANCELLED;
    }
    return update_frame(walk, frame, strategy);
}

// Goes on in a fork with the next arm, which has the tick afresh. After the last, the fork has used the tick
// if any arm has.
static Move go_to_arm(Walk *walk, Ref fork, Ref arm) {
    Frame *frame = pl_frame(walk->actor, fork);
    int64_t tick = walk->actor->world->tick;
    if (walk->used) frame->memo = tick;
    walk->used = !arm && frame->memo == tick;
    walk->at = arm ? arm : fork;
    return arm ? MOVE_ENTER : MOVE_PAUSE;
}

PL_INLINE Move pause_branch(Walk *walk) {
    walk->agent->leaf = walk->at;
    if (!(walk->agent->flags & AGENT_BRANCHING)) return MOVE_REST;
    for (const Frame *frame = pl_frame(walk->actor, walk->at); frame->parent;) {
        const Frame *parent = pl_frame(walk->actor, frame->parent);
        if (parent->flags & FRAME_FORK) return go_to_arm(walk, frame->parent, frame->sibling);
        frame = parent;
    }
    return MOVE_REST;
}

static Move end_top_task(Walk *walk) {
    const Actor *actor = walk->actor;
    const Task *task = pl_task(actor, walk->agent->task);
    // Like a loop, idle begins at most one pass a tick (K1).
    bool is_done = walk->used || pl_is_fatal(walk->ending.outcome) ||
                   (task->kind == PLOY_TASK_IDLE && task->stamp == actor->world->tick);
    pl_task_end(actor, walk->agent->task, &walk->ending);
    pl_tasks_admit(actor);
    return is_done ? MOVE_STOP : MOVE_TO_TOP;
}

PL_INLINE Move end_frame(Walk *walk) {
    Unwound unwound = pl_frame_end(walk->actor, walk->agent->task, walk->at, &walk->ending);
    walk->used |= unwound.used;
    walk->at = unwound.frame;
    walk->runner = 0;
    if (!unwound.frame) return end_top_task(walk);
    if (PL_UNLIKELY(walk->agent->flags & AGENT_UNPINNED) &&
        pl_commit_was_awaited(walk->actor, unwound.frame)) {
        // What waited for a commit comes before anything after it. If nothing has acted, the turn can simply
        // begin again; otherwise this branch goes on in the next tick.
        if (!walk->acted) {
            pl_tasks_admit(walk->actor);
            return MOVE_TO_TOP;
        }
        walk->used = walk->owes_admission = true;
    }
    if (pl_frame(walk->actor, unwound.frame)->flags & FRAME_FORK)
        return go_to_arm(walk, unwound.frame, unwound.next_arm);
    return walk->used ? MOVE_PAUSE : MOVE_ENTER;
}

// The next turn begins at the top, if the agent has anything to do.
static void stop_walk(const Walk *walk) {
    const Actor *actor = walk->actor;
    pl_agent_disturb(actor);
    pl_timers_cancel(actor, walk->agent);
    if (walk->agent->task || actor->shard->type->idle) pl_rows_add(&actor->shard->awake, actor->row);
}

static void run_walk(Walk *walk, Move move) {
    for (;;) {
        if (move == MOVE_TO_TOP) move = go_to_top(walk);
        while (move == MOVE_ENTER) move = enter_frame(walk);
        if (move == MOVE_END) move = end_frame(walk);
        if (move == MOVE_PAUSE) move = pause_branch(walk);
        if (move == MOVE_REST || move == MOVE_STOP) break;
    }
    if (move == MOVE_STOP) {
        stop_walk(walk);
    } else if (PL_UNLIKELY(walk->owes_admission)) {
        pl_tasks_admit(walk->actor);
        stop_walk(walk);
    } else if ((walk->agent->flags & ~AGENT_PLAIN) != AGENT_IN_LANE) {
        pl_schedule(walk->actor, walk->runner);
    }
}

// The ending is left unset until there is one.
PL_INLINE void begin_walk(Walk *walk, ploy_context *context, Agent *agent) {
    walk->context = context;
    walk->actor = &context->actor;
    walk->agent = agent;
    walk->at = agent->leaf;
    walk->runner = 0;
    walk->used = walk->acted = walk->avoids_lanes = walk->owes_admission = false;
}

static bool walk_from_start(ploy_context *context, bool avoids_lanes) {
    Agent *agent = pl_agent(&context->actor);
    pl_agent_gather(&context->actor);
    Walk walk;
    begin_walk(&walk, context, agent);
    walk.avoids_lanes = avoids_lanes;
    run_walk(&walk, walk.at && !(agent->flags & AGENT_BRANCHING) ? MOVE_ENTER : MOVE_TO_TOP);
    return agent->flags & AGENT_IN_LANE;
}

bool pl_walk(ploy_context *context) {
    return walk_from_start(context, false);
}

void pl_walk_without_lanes(ploy_context *context) {
    context->actor.worker->spent = (Spent){0};
    walk_from_start(context, true);
}

// AGENT_BRANCHING outlasts a fork or a check until a turn begins at the root, and how a script waits depends
// on it. A turn that has begun in a lane would have begun there after a load, and must come to the same state
// (S1). Such an agent polls and watches nothing, or it would have been awake.
static void forget_past_branching(const Walk *walk) {
    if (!(walk->agent->flags & AGENT_BRANCHING) || pl_came_to_lane_in_this_turn(walk->actor)) return;
    for (Ref ref = walk->at; ref; ref = pl_frame(walk->actor, ref)->parent) {
        const Node *node = pl_frame_strategy(walk->actor, pl_frame(walk->actor, ref))->node;
        if (node && node->checks) return;
    }
    walk->agent->flags &= (uint8_t)~AGENT_BRANCHING;
}

bool pl_walk_from_step(ploy_context *context, ploy_step step) {
    Walk walk;
    begin_walk(&walk, context, pl_agent(&context->actor));
    forget_past_branching(&walk);
    run_walk(&walk, take_step(&walk, pl_frame(walk.actor, walk.at), step));
    return walk.agent->flags & AGENT_IN_LANE;
}
