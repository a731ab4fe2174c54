// Tasks, and an agent's stack of them (K1 to K4).
//
// Whoever ends or removes tasks calls pl_tasks_admit afterwards, for those that were waiting.
#ifndef PL_RUNTIME_TASKS_H
#define PL_RUNTIME_TASKS_H

#include "runtime/plans.h"

enum {
    TASK_COVERED = 1 << 0, // its frames have been told so, and it has not run since
    TASK_QUEUED = 1 << 1,  // an order that joins the queue
    TASK_ONLY = 1 << 2,    // an order with which its agent is destroyed
    TASK_LABELLED = 1 << 3 // a TaskLabel follows it
};

typedef struct Task {
    Ref below; // or the next in a queue
    Ref root;  // 0 while it is being removed
    // An interrupt's priority. For an order that waits, the priority up to which it will cancel interrupts.
    int32_t priority;
    uint8_t kind, admission, flags;
    int64_t stamp; // the last tick in which it was made or covered
} Task;

// Who wants to know how a task ends.
typedef struct TaskLabel {
    uint64_t tag;
    ploy_ticket director; // of the `direct` that gave the order
} TaskLabel;

// How a task is to be given: the body of an EFFECT_TASK. Its FlatPlan follows.
typedef struct TaskSpec {
    TaskLabel label;
    int32_t priority;
    uint8_t kind, admission, flags;
} TaskSpec;

static inline Task *pl_task(const Actor *actor, Ref ref) {
    return pl_heap_at(&actor->shard->heap, ref);
}

static inline TaskLabel pl_task_label(const Task *task) {
    return task->flags & TASK_LABELLED ? *(const TaskLabel *)(task + 1) : (TaskLabel){0};
}

// Must come before any change to an agent's frames or tasks from outside its own turn: it takes the agent
// out of its lane, and has its next turn begin at the root.
void pl_agent_disturb(const Actor *actor);

// A task that holds what its plan needs, and is on no list yet. 0, having reported it, if memory is short.
Ref pl_task_create(const Actor *actor, const TaskSpec *spec, const FlatPlan *plan);

// The same for frames that exist.
Ref pl_task_around(const Actor *actor, const TaskSpec *spec, Ref root);

// Cancels the frames of a task that is on no list, tells who wants to know how it ended, and frees it.
void pl_task_discard(const Actor *actor, Ref task, ploy_outcome outcome);

// The same for one that could not be admitted, with an entry in the trace. `loss` may be NULL.
void pl_task_drop(const Actor *actor, Ref task, const Ending *loss, const char *why);

// Takes a task whose frames have ended off the stack. If it was the order, the next one takes its place.
void pl_task_end(const Actor *actor, Ref task, const Ending *ending);

// Cancels a task on the stack, and ends it.
void pl_task_cancel(const Actor *actor, Ref task);

// Cancels a list of tasks that is no longer the agent's.
void pl_tasks_discard(const Actor *actor, Ref list);

// Cancels the stack from the top, and then all that wait.
void pl_tasks_cancel_all(const Actor *actor);

// Drops the tasks that wait and whose roots are FRAME_STRUCK (R4).
void pl_tasks_drop_struck(const Actor *actor, const Ending *loss);

// The pointer to the order or idle task, or to the 0 that ends a stack without one.
Ref *pl_tasks_bottom(const Actor *actor);

// admission.c

// Whether such a task might be put in a queue. The agent then needs ties before it is given, so that giving
// it cannot fail halfway.
bool pl_task_may_wait(const Actor *actor, const TaskSpec *spec);

// Gives the agent a new task, which is admitted, made to wait or dropped. Returns why it was dropped.
ploy_status pl_task_give(const Actor *actor, Ref ref);

void pl_tasks_admit(const Actor *actor);

// task_edits.c

// Raises the effect that cancels the order of a `direct`, wherever that is by then.
void pl_order_recall(const ploy_context *context, ploy_agent agent, ploy_ticket director);

// cover.c

// Covers a task on the stack, which may end it.
void pl_task_cover(const Actor *actor, Ref task);

// Uncovers the top task as it is about to run.
void pl_task_uncover(const Actor *actor, Ref task);

// After a commit has ended: whether a task, or a check or ploy_wake from `ref` outwards, was waiting for
// that. It clears AGENT_UNPINNED.
bool pl_commit_was_awaited(const Actor *actor, Ref ref);

#endif
