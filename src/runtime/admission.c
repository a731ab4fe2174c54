// Whether a new order or interrupt runs, waits or is dropped (K1, K2).
//
// A task waits in `Ties.waiting` while a commit stands in its way, and a queued interrupt also until it
// outranks the top task.
#include "base/error.h"
#include "runtime/holds.h"
#include "runtime/observer.h"
#include "runtime/tasks.h"

static bool is_committed(const Actor *actor, Ref task) {
    return task && (pl_frame(actor, pl_task(actor, task)->root)->flags & FRAME_PINNED);
}

static int32_t top_priority(const Actor *actor) {
    Ref top = pl_agent(actor)->task;
    return top ? pl_task(actor, top)->priority : 0;
}

static bool is_overridden(const Task *task, const Task *order) {
    return task->kind == PLOY_TASK_INTERRUPT && task->priority <= order->priority;
}

// Also sets the last error, for a host that gave the task.
static ploy_status drop_task(const Actor *actor, Ref ref, ploy_status status, const Ending *loss,
                             const char *why) {
    const Task *task = pl_task(actor, ref);
    const char *function = task->kind == PLOY_TASK_ORDER ? "ploy_order" : "ploy_interrupt";
    const char *name = pl_frame_strategy(actor, pl_frame(actor, task->root))->entry.name;
    Ending limit = {.strategy = pl_frame(actor, task->root)->strategy};
    if (status == PLOY_ERROR_LIMIT) pl_trace(actor, PLOY_TRACE_LIMIT, &limit, why);
    pl_task_drop(actor, ref, loss, loss ? NULL : why);
    if (actor->world->phase == PHASE_THINK || actor->world->cause.agent.bits) return status;
    return pl_error(&actor->worker->error, status, "%s: %s was dropped: %s", function, name, why);
}

// The agent has ties.
static ploy_status append_task(const Actor *actor, Ref ref, bool to_queue) {
    Ref *end = to_queue ? &pl_ties(actor)->orders : &pl_ties(actor)->waiting;
    uint32_t count = 0;
    for (; *end; end = &pl_task(actor, *end)->below) count++;
    if (count >= actor->world->def.max_orders)
        return drop_task(actor, ref, PLOY_ERROR_LIMIT, NULL,
                         to_queue ? "the queue is full (max_orders)" : "too many tasks wait (max_orders)");
    pl_task(actor, ref)->below = 0;
    *end = ref;
    return PLOY_OK;
}

// Cancels the waiting tasks that an order makes obsolete: earlier orders, or else the interrupts it
// overrides.
static void cancel_waiting(const Actor *actor, Task *order, bool orders) {
    if (!pl_ties(actor)) return;
    for (Ref *at = &pl_ties(actor)->waiting; *at;) {
        Ref ref = *at;
        Task *task = pl_task(actor, ref);
        if (orders ? task->kind != PLOY_TASK_ORDER : !is_overridden(task, order)) {
            at = &task->below;
            continue;
        }
        if (task->priority > order->priority) order->priority = task->priority;
        *at = task->below;
        pl_task_discard(actor, ref, PLOY_CANCELLED);
    }
}

static bool joins_queue(const Actor *actor, const Task *order) {
    Ref bottom = *pl_tasks_bottom(actor);
    return (order->flags & TASK_QUEUED) && bottom && pl_task(actor, bottom)->kind == PLOY_TASK_ORDER;
}

static ploy_status place_order(const Actor *actor, Ref ref) {
    Task *order = pl_task(actor, ref);
    if (order->priority) {
        pl_agent_disturb(actor);
        for (Ref task = pl_agent(actor)->task, below; task; task = below) {
            below = pl_task(actor, task)->below;
            if (is_overridden(pl_task(actor, task), order)) pl_task_cancel(actor, task);
        }
        cancel_waiting(actor, order, false);
        order->priority = 0;
    }
    if (joins_queue(actor, order)) return append_task(actor, ref, true);

    pl_agent_disturb(actor);
    Ties *ties = pl_ties(actor);
    Ref queue = ties ? ties->orders : 0, *bottom = pl_tasks_bottom(actor);
    if (ties) ties->orders = 0;
    if (*bottom) pl_task_cancel(actor, *bottom);
    pl_tasks_discard(actor, queue);
    order->below = 0;
    *bottom = ref;
    return PLOY_OK;
}

// Whether one more task fits on the stack, which the caller then puts there. So that a tall stack is not
// counted for each, its agent notes a height that it cannot pass, which allows for an order that comes in
// beneath.
static bool take_room_on_stack(const Actor *actor) {
    enum { TALL = 16 };
    uint32_t most = actor->world->def.max_tasks, height = 0;
    Ties *ties = pl_ties(actor);
    if (ties && ties->height_bound && ties->height_bound < most) {
        ties->height_bound++; // past its range it is unknown again
        return true;
    }
    for (Ref below = pl_agent(actor)->task; below; below = pl_task(actor, below)->below) height++;
    if (ties || (height >= TALL && pl_shard_add_ties(actor->world, actor->shard)))
        pl_ties(actor)->height_bound = height + 2 <= UINT16_MAX ? (uint16_t)(height + 2) : 0;
    return height < most;
}

static ploy_status place_interrupt(const Actor *actor, Ref ref) {
    Agent *agent = pl_agent(actor);
    Task *task = pl_task(actor, ref);
    bool replaces = task->admission == PLOY_ADMIT_OR_REPLACE && task->priority == top_priority(actor);
    if (task->priority <= top_priority(actor) && !replaces && task->admission != PLOY_ADMIT_ALWAYS)
        return drop_task(actor, ref, PLOY_ERROR_REFUSED, NULL, "its priority is not above the top task's");

    if (!replaces && !take_room_on_stack(actor))
        return drop_task(actor, ref, PLOY_ERROR_LIMIT, NULL, "the stack is full (max_tasks)");

    pl_agent_disturb(actor);
    if (replaces) pl_task_cancel(actor, agent->task);
    task->below = agent->task;
    agent->task = ref;
    if (task->below) pl_task_cover(actor, task->below);
    return PLOY_OK;
}

// Whether an order would cancel a commit, or overtake an order that waits.
static bool order_must_wait(const Actor *actor, Ref ref) {
    const Task *order = pl_task(actor, ref);
    for (Ref at = pl_ties(actor) ? pl_ties(actor)->waiting : 0; at && at != ref;
         at = pl_task(actor, at)->below) {
        if (pl_task(actor, at)->kind == PLOY_TASK_ORDER) return true;
    }
    for (Ref at = pl_agent(actor)->task; at; at = pl_task(actor, at)->below) {
        const Task *task = pl_task(actor, at);
        bool cancels =
            task->kind == PLOY_TASK_INTERRUPT ? is_overridden(task, order) : !joins_queue(actor, order);
        if (cancels && is_committed(actor, at)) return true;
    }
    return false;
}

static bool must_wait(const Actor *actor, Ref ref) {
    const Task *task = pl_task(actor, ref);
    if (task->kind == PLOY_TASK_ORDER) return order_must_wait(actor, ref);
    if (task->admission == PLOY_ADMIT_ALWAYS) return false;
    return is_committed(actor, pl_agent(actor)->task) ||
           (task->admission == PLOY_ADMIT_OR_QUEUE && task->priority <= top_priority(actor));
}

static ploy_status place_task(const Actor *actor, Ref ref) {
    PL_SHOW(actor->world->observer, placing, actor, pl_task(actor, ref));
    return pl_task(actor, ref)->kind == PLOY_TASK_ORDER ? place_order(actor, ref)
                                                        : place_interrupt(actor, ref);
}

// The waiting task to admit next: the earliest that can be, but a queued interrupt of higher priority before
// one of lower. NULL if there is none.
static Ref *next_to_admit(const Actor *actor) {
    Ref *best = NULL;
    for (Ref *at = &pl_ties(actor)->waiting; *at; at = &pl_task(actor, *at)->below) {
        const Task *task = pl_task(actor, *at);
        if (must_wait(actor, *at)) continue;
        if (task->admission != PLOY_ADMIT_OR_QUEUE) return best ? best : at;
        if (!best || task->priority > pl_task(actor, *best)->priority) best = at;
    }
    return best;
}

void pl_tasks_admit(const Actor *actor) {
    if (!pl_ties(actor)) return;
    for (Ref *at; (at = next_to_admit(actor)) != NULL;) {
        Ref ref = *at;
        *at = pl_task(actor, ref)->below;
        place_task(actor, ref);
    }
}

bool pl_task_may_wait(const Actor *actor, const TaskSpec *spec) {
    Ref task = pl_agent(actor)->task;
    // Only a commit on top holds an interrupt back.
    while (task && !is_committed(actor, task))
        task = spec->kind == PLOY_TASK_ORDER ? pl_task(actor, task)->below : 0;
    return task || (spec->flags & TASK_QUEUED) || spec->admission == PLOY_ADMIT_OR_QUEUE;
}

ploy_status pl_task_give(const Actor *actor, Ref ref) {
    Task *task = pl_task(actor, ref);
    if (pl_frame(actor, task->root)->flags & FRAME_BEREFT) {
        Ending loss = {.outcome = PLOY_LOST};
        pl_hold_lacks(actor, task->root, &loss.other);
        return drop_task(actor, ref, PLOY_ERROR_GONE, &loss, "an agent that it must hold is none or gone");
    }
    PL_SHOW(actor->world->observer, giving, actor, task);
    if (task->kind == PLOY_TASK_ORDER && !(task->flags & TASK_QUEUED)) cancel_waiting(actor, task, true);
    ploy_status status = must_wait(actor, ref) ? append_task(actor, ref, false) : place_task(actor, ref);
    pl_tasks_admit(actor);
    return status;
}
