#include "runtime/frames.h"

#include "runtime/holds.h"
#include "runtime/listeners.h"
#include "runtime/nodes.h"
#include "runtime/observer.h"
#include "runtime/script_hooks.h"
#include "runtime/tasks.h"

// A frame that is cancelled on the way has the same cause as the one that ends.
static PL_NOINLINE void log_frame(const Actor *actor, ploy_trace_kind kind, const Frame *frame,
                                  ploy_outcome outcome) {
    const World *world = actor->world;
    if (outcome)
        PL_SHOW(world->observer, ended, actor, frame, outcome);
    else
        PL_SHOW(world->observer, started, actor, frame);
    bool is_followed = pl_is_anyone(world->followed) || ploy_same(world->followed, pl_id(actor));
    bool is_wanted = (world->def.log_mask >> kind & 1) || (is_followed && outcome && world->def.log);
    if (!is_wanted || pl_frame_strategy(actor, frame)->is_unnamed) return;
    const Ending *why = outcome ? actor->worker->unwinding : NULL;
    Ending entry = {.outcome = outcome, .strategy = frame->strategy};
    if (outcome && world->phase != PHASE_THINK) entry.cause = world->cause;
    if (why && why->cause.agent.bits) entry.cause = why->cause;
    if (why && why->outcome == outcome) entry.other = why->other;
    if (why && why->outcome == outcome && why->strategy == frame->strategy) {
        entry.file = why->file;
        entry.place = why->place;
    }
    pl_trace_log(actor, kind, &entry, NULL);
}

static void trace_frame(const Actor *actor, ploy_trace_kind kind, const Frame *frame, ploy_outcome outcome) {
    actor->worker->traced[kind]++;
    if (PL_UNLIKELY(pl_logs(actor->world, kind))) log_frame(actor, kind, frame, outcome);
}

uint16_t pl_frame_blamed(const Actor *actor, const Frame *frame) {
    if (!pl_frame_strategy(actor, frame)->is_unnamed) return frame->strategy;
    while (pl_frame_strategy(actor, frame)->is_unnamed || pl_frame_strategy(actor, frame)->node)
        frame = pl_frame(actor, frame->parent);
    return frame->strategy;
}

static PL_COLD ploy_outcome report_depth(const Actor *actor, const Frame *frame) {
    Ending ending = {.outcome = PLOY_RUNAWAY, .strategy = pl_frame_blamed(actor, frame)};
    pl_trace(actor, PLOY_TRACE_LIMIT, &ending, "the task is deeper than max_depth");
    return PLOY_RUNAWAY;
}

static PL_COLD ploy_outcome report_no_set_up(const Actor *actor, const Strategy *strategy) {
    ploy_context context = pl_context(actor, CALLER_NOTIFY, 0, strategy);
    pl_fail(&context, PLOY_ERROR_REFUSED, "it is not set up; call %.60s", strategy->def.set_up_by);
    return PLOY_MISUSED;
}

ploy_outcome pl_frame_start(const Actor *actor, Ref ref) {
    Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    if (!(frame->flags & FRAME_HOLDING) && !pl_hold_needs(actor, ref)) return PLOY_MISUSED;
    if (frame->flags & FRAME_BEREFT) return PLOY_LOST;
    uint32_t depth = frame->parent ? pl_frame(actor, frame->parent)->depth + 1U : 1;
    if (depth > actor->world->def.max_depth) return report_depth(actor, frame);
    if (strategy->def.set_up_by && !strategy->entry.user) return report_no_set_up(actor, strategy);
    if (strategy->handler_count && !pl_listeners_connect_declared(actor, ref)) return PLOY_MISUSED;

    frame->depth = (uint16_t)depth;
    frame->flags |= FRAME_STARTED;
    actor->worker->started.items[frame->strategy]++;
    trace_frame(actor, PLOY_TRACE_STARTED, frame, PLOY_NO_OUTCOME);
    if (strategy->node) return strategy->node->start ? strategy->node->start(actor, ref) : PLOY_NO_OUTCOME;
    if (strategy->def.start) {
        ploy_context context = pl_context(actor, CALLER_NOTIFY, ref, strategy);
        strategy->def.start(&context, frame + 1);
    }
    return PLOY_NO_OUTCOME;
}

// The pointer by which a frame's parent, or an earlier sibling, leads to it.
static Ref *ref_to_child(const Actor *actor, Ref parent, Ref child) {
    Ref *at = &pl_frame(actor, parent)->child;
    while (*at != child) at = &pl_frame(actor, *at)->sibling;
    return at;
}

// Runs the cleanup of a frame that has no children left, and ends all that it owns.
PL_INLINE void clean_frame(const Actor *actor, Ref ref, Frame *frame, const Strategy *strategy,
                           ploy_outcome outcome) {
    if (frame->flags & FRAME_STARTED) {
        if (strategy->def.cleanup) {
            ploy_context context = pl_context(actor, CALLER_CLEANUP, ref, strategy);
            context.outcome = (uint8_t)outcome;
            strategy->def.cleanup(&context, frame + 1);
        } else if (strategy->node && strategy->node->cleanup) {
            strategy->node->cleanup(actor, ref);
        }
        trace_frame(actor, PLOY_TRACE_ENDED, frame, outcome);
    }
    if (frame->links) pl_links_end_all(actor, frame);
    if (frame->flags & FRAME_NOTED) pl_note_free(actor, frame->note);
}

PL_INLINE void close_childless(const Actor *actor, Ref ref, Frame *frame, ploy_outcome outcome) {
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    clean_frame(actor, ref, frame, strategy, outcome);
    if (frame->parent) *ref_to_child(actor, frame->parent, ref) = frame->sibling;
    pl_heap_give(&actor->shard->heap, ref, strategy->frame_class);
}

static void reverse_children(const Actor *actor, Frame *parent) {
    Ref reversed = 0;
    while (parent->child) {
        Ref ref = parent->child;
        Frame *child = pl_frame(actor, ref);
        parent->child = child->sibling;
        child->sibling = reversed;
        reversed = ref;
    }
    parent->child = reversed;
}

// Children go before their parent, and later arms before earlier ones (F3).
static void cancel_children(const Actor *actor, Ref top) {
    for (Ref ref = top;;) {
        Frame *frame = pl_frame(actor, ref);
        for (; frame->child; frame = pl_frame(actor, ref)) {
            reverse_children(actor, frame);
            ref = frame->child;
        }
        do {
            Ref parent = frame->parent, sibling = frame->sibling;
            close_childless(actor, ref, frame, PLOY_CANCELLED);
            ref = sibling ? sibling : parent;
            if (ref == top) return;
            frame = pl_frame(actor, ref);
        } while (!frame->child);
    }
}

void pl_frame_close(const Actor *actor, Ref ref, ploy_outcome outcome) {
    Frame *frame = pl_frame(actor, ref);
    PL_SHOW(actor->world->observer, cancelling, actor, frame);
    if (frame->child) cancel_children(actor, ref);
    close_childless(actor, ref, frame, outcome);
}

// Closes a frame whose ending the trace or the observer wants to know.
static PL_NOINLINE void close_in_view(const Actor *actor, Ref ref, const Ending *ending, bool is_origin) {
    Frame *frame = pl_frame(actor, ref);
    PL_SHOW(actor->world->observer, unwinding, actor, frame, ending, is_origin);
    actor->worker->unwinding = ending;
    if (frame->child) cancel_children(actor, ref);
    close_childless(actor, ref, frame, ending->outcome);
    actor->worker->unwinding = NULL;
}

// Leaves an ending for the next update of a strategy in C. A plain success needs no note.
static void tell_caller(const Actor *actor, Frame *caller, const Ending *ending) {
    caller->outcome = (uint8_t)ending->outcome;
    if (ending->outcome != PLOY_SUCCEEDED || ending->result.kind)
        pl_frame_give_note(actor, caller, pl_note_create(actor, 0, PLOY_NONE, ending, sizeof *ending));
}

Unwound pl_frame_end(const Actor *actor, Ref task, Ref ref, Ending *ending) {
    Unwound unwound = {0};
    const Ref origin = ref;
    for (Frame *frame = pl_frame(actor, ref);;) {
        unwound.frame = frame->parent;
        unwound.next_arm = frame->sibling;
        if ((frame->flags & FRAME_FORK) && frame->memo == actor->world->tick) unwound.used = true;
        if (PL_UNLIKELY(pl_logs(actor->world, PLOY_TRACE_ENDED))) {
            close_in_view(actor, ref, ending, ref == origin);
        } else {
            if (frame->child) cancel_children(actor, ref);
            close_childless(actor, ref, frame, ending->outcome);
        }
        ref = unwound.frame;
        if (!ref) {
            pl_task(actor, task)->root = 0;
            return unwound;
        }
        frame = pl_frame(actor, ref);
        if (pl_is_fatal(ending->outcome)) continue;
        const Strategy *strategy = pl_frame_strategy(actor, frame);
        if (strategy->node) {
            if (strategy->node->goes_on && strategy->node->goes_on(actor, ref, ending)) return unwound;
        } else if (!strategy->routine) {
            tell_caller(actor, frame, ending);
            return unwound;
        } else if (actor->world->script_hooks->goes_on(actor, ref, ending)) {
            return unwound;
        }
    }
}

void pl_frame_replace(const Actor *actor, Ref task, Ref ref) {
    Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    clean_frame(actor, ref, frame, strategy, PLOY_SUCCEEDED);

    Frame *heir = pl_frame(actor, frame->child);
    heir->parent = frame->parent;
    heir->sibling = frame->sibling;
    if (frame->parent) {
        *ref_to_child(actor, frame->parent, ref) = frame->child;
    } else {
        pl_task(actor, task)->root = frame->child;
    }
    pl_heap_give(&actor->shard->heap, ref, strategy->frame_class);
}

bool pl_frame_restart(const Actor *actor, Ref ref) {
    Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    if (frame->child) cancel_children(actor, ref);
    clean_frame(actor, ref, frame, strategy, PLOY_CANCELLED);
    *frame = (Frame){frame->parent, 0, frame->sibling, .strategy = frame->strategy, .flags = FRAME_IN_C};
    memset((char *)(frame + 1) + strategy->args_size, 0, strategy->def.state_size - strategy->args_size);
    return pl_hold_needs(actor, ref);
}

Ref pl_note_create(const Actor *actor, uint16_t event, ploy_agent sender, const void *body, size_t size) {
    Ref ref = pl_heap_take(pl_allocator(actor), &actor->shard->heap, pl_heap_class(sizeof(Note) + size));
    if (!ref) {
        pl_starve(actor, "keeping an outcome or an event for a frame");
        return 0;
    }
    Note *note = pl_note(actor, ref);
    *note = (Note){0, event, (uint16_t)size, sender, 0};
    pl_copy(note + 1, body, size);
    return ref;
}

void pl_note_free(const Actor *actor, Ref ref) {
    pl_heap_give(&actor->shard->heap, ref, pl_heap_class(sizeof(Note) + pl_note(actor, ref)->size));
}

void pl_frame_give_note(const Actor *actor, Frame *frame, Ref note) {
    if (frame->flags & FRAME_NOTED) pl_note_free(actor, frame->note);
    frame->flags = (uint16_t)(note ? frame->flags | FRAME_NOTED : frame->flags & ~FRAME_NOTED);
    frame->wait = WAIT_NONE;
    frame->note = note;
}
