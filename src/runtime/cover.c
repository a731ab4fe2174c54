// Covering and uncovering a task (K3, K4), and the built-in strategies that concern it: restartable, fragile
// and commit.
#include "runtime/nodes.h"
#include "runtime/observer.h"
#include "runtime/tasks.h"
#include "runtime/tickets.h"

static void tell_frame(const Actor *actor, Ref ref, ploy_ticket_change change) {
    Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    LinkId ticket = pl_link_of_kind(actor, frame, LINK_TICKET);
    if (ticket) pl_ticket_tell_host(actor, pl_link_in(actor->shard, ticket), change);
    ploy_notify_fn *notify = change == PLOY_TICKET_COVERED ? strategy->def.covered : strategy->def.uncovered;
    if (!notify) return;
    ploy_context context = pl_context(actor, CALLER_NOTIFY, ref, strategy);
    notify(&context, frame + 1);
}

// A task has no clock of its own. Its waits are kept in world time while it runs, and as what is left of them
// while it is covered.
static void shift_wait(Frame *frame, int64_t ticks, int64_t time) {
    if (frame->wait == WAIT_TICKS) frame->due += ticks;
    if (frame->wait == WAIT_TIME) frame->due += time;
}

static ploy_outcome cover_frame(const Actor *actor, Ref ref) {
    Frame *frame = pl_frame(actor, ref);
    if ((frame->flags & (FRAME_STARTED | FRAME_COVERED)) != FRAME_STARTED) return PLOY_NO_OUTCOME;
    frame->flags |= FRAME_COVERED;
    shift_wait(frame, -actor->world->tick, -actor->world->time);
    tell_frame(actor, ref, PLOY_TICKET_COVERED);
    const Node *node = pl_frame_strategy(actor, frame)->node;
    return node && node->covered ? node->covered(actor, ref) : PLOY_NO_OUTCOME;
}

void pl_task_cover(const Actor *actor, Ref task) {
    Task *covered = pl_task(actor, task);
    if (covered->flags & TASK_COVERED) return;
    covered->flags |= TASK_COVERED;
    covered->stamp = actor->world->tick;
    PL_SHOW(actor->world->observer, covering, actor, covered, true);
    for (Ref ref = covered->root; ref; ref = pl_frame_next_active_backwards(actor, ref)) {
        Ending ending = {.outcome = cover_frame(actor, ref), .strategy = pl_frame(actor, ref)->strategy};
        if (!ending.outcome) continue;
        ref = pl_frame_end(actor, task, ref, &ending).frame;
        if (ref) continue;
        pl_task_end(actor, task, &ending);
        return;
    }
}

void pl_task_uncover(const Actor *actor, Ref task) {
    const World *world = actor->world;
    Task *top = pl_task(actor, task);
    top->flags &= (uint8_t)~TASK_COVERED;
    PL_SHOW(world->observer, covering, actor, top, false);
    // This tick counts for the task, unless it did before the task was covered.
    bool counted = top->stamp == world->tick;
    for (Ref ref = top->root; ref; ref = pl_frame_next_active(actor, ref)) {
        Frame *frame = pl_frame(actor, ref);
        if (!(frame->flags & FRAME_COVERED)) continue;
        frame->flags &= (uint16_t)~FRAME_COVERED;
        shift_wait(frame, world->tick - !counted, world->time - (counted ? 0 : world->tick_length));
        tell_frame(actor, ref, PLOY_TICKET_UNCOVERED);
    }
}

static ploy_outcome restartable_covered(const Actor *actor, Ref ref) {
    const Frame *frame = pl_frame(actor, ref);
    pl_frame_close(actor, frame->child, PLOY_CANCELLED);
    return pl_plan_run_copy(actor, ref, frame->child);
}

PL_BARE_BUILT_IN(restartable, "Cancels its body when its task is covered, and starts it over afterwards.");
const Node pl_restartable_node = {
    &ploy_restartable_strategy,    1, 1, .needs_parts = true, .start = pl_plan_keep_spare,
    .covered = restartable_covered};

static ploy_outcome fragile_covered(const Actor *actor, Ref ref) {
    (void)actor, (void)ref;
    return PLOY_INTERRUPTED;
}

PL_BARE_BUILT_IN(fragile, "Fails when its task is covered.");
const Node pl_fragile_node = {&ploy_fragile_strategy, 1, 1, .needs_parts = true, .covered = fragile_covered};

// commit: it pins itself and all that it is inside of, and whatever must wait for it looks for that flag.

static ploy_outcome commit_start(const Actor *actor, Ref ref) {
    for (; ref && !(pl_frame(actor, ref)->flags & FRAME_PINNED); ref = pl_frame(actor, ref)->parent)
        pl_frame(actor, ref)->flags |= FRAME_PINNED;
    return PLOY_NO_OUTCOME;
}

static bool stays_pinned(const Actor *actor, const Frame *frame) {
    if (pl_frame_strategy(actor, frame)->node == &pl_commit_node) return true;
    for (Ref child = frame->child; child; child = pl_frame(actor, child)->sibling) {
        if (pl_frame(actor, child)->flags & FRAME_PINNED) return true;
    }
    return false;
}

static void commit_cleanup(const Actor *actor, Ref ref) {
    do {
        Frame *frame = pl_frame(actor, ref);
        frame->flags &= (uint16_t)~FRAME_PINNED;
        ref = frame->parent;
    } while (ref && !stays_pinned(actor, pl_frame(actor, ref)));
    pl_agent(actor)->flags |= AGENT_UNPINNED;
}

bool pl_commit_was_awaited(const Actor *actor, Ref ref) {
    pl_agent(actor)->flags &= (uint8_t)~AGENT_UNPINNED;
    for (; ref; ref = pl_frame(actor, ref)->parent) {
        const Frame *frame = pl_frame(actor, ref);
        const Node *node = pl_frame_strategy(actor, frame)->node;
        if (frame->flags & FRAME_PINNED) return false;
        if ((frame->flags & FRAME_WOKEN) || (node && node->checks && !(frame->flags & FRAME_FORK)))
            return true;
    }
    return pl_ties(actor) && pl_ties(actor)->waiting;
}

PL_BARE_BUILT_IN(commit, "Makes interrupts, orders and the checks above it wait until its body ends.");
const Node pl_commit_node = {&ploy_commit_strategy,    1, 1, .needs_parts = true, .start = commit_start,
                             .cleanup = commit_cleanup};
