// The facts about frames: their starts and ends, and what has ended them.
//
// The runtime shows where an ending begins before any frame is closed. That gives the desk its *cause*, to
// which the ends that follow refer. A failed strategy is in turn the cause of what fails with it.
#include "debug/probe_parts.h"
#include "runtime/nodes.h"
#include "runtime/tasks.h"
#include "vm/entries.h"
#include "vm/resting.h"

// Frames

// Tells apart the frames of one strategy and depth, until a reload moves them.
static uint16_t key_of_frame(const Actor *actor, const Frame *frame) {
    if (!frame->parent) return 0;
    Ref ref = pl_frame(actor, frame->parent)->child;
    while (ref && pl_frame(actor, ref) != frame) ref = pl_frame(actor, ref)->sibling;
    return (uint16_t)(ref ^ ref >> 16);
}

static const Frame *caller_of(const Actor *actor, const Frame *frame) {
    return frame->parent ? pl_named_frame(actor, pl_frame(actor, frame->parent)) : NULL;
}

uint32_t pl_frame_site(const Actor *actor, const Frame *frame) {
    const Frame *maker = frame->parent ? pl_frame(actor, frame->parent) : NULL;
    if (maker && pl_frame_strategy(actor, frame)->is_unnamed && !pl_frame_strategy(actor, maker)->routine)
        maker = pl_frame(actor, maker->parent);
    return maker && pl_frame_strategy(actor, maker)->routine ? pl_resting_place(actor, maker).pc : 0;
}

Fact pl_frame_fact(const Actor *actor, const Frame *frame, FactKind kind) {
    Fact fact = {pl_id(actor), .strategy = frame->strategy, .key = key_of_frame(actor, frame),
                 .kind = (uint8_t)kind};
    for (const Frame *caller = caller_of(actor, frame); caller; caller = caller_of(actor, caller)) {
        if (!fact.subject++) fact.task = key_of_frame(actor, caller);
    }
    return fact;
}

static void see_start(const Actor *actor, const Frame *frame) {
    if (pl_is_built_in(pl_frame_strategy(actor, frame))) return;
    if (actor->world->stopwatch) pl_profile_start(actor, frame);
    Fact fact = pl_frame_fact(actor, frame, FACT_START);
    pl_probe_note(actor, &fact, 0);
}

static void see_end(const Actor *actor, const Frame *frame, ploy_outcome outcome) {
    if (pl_is_built_in(pl_frame_strategy(actor, frame))) return;
    if (actor->world->stopwatch) pl_profile_end(actor, frame);
    Desk *desk = pl_desk(actor);
    Fact fact = pl_frame_fact(actor, frame, FACT_END);
    fact.detail = (uint8_t)outcome;
    fact.site = pl_frame_site(actor, frame);
    desk->last_end = pl_probe_note(actor, &fact, outcome == PLOY_SUCCEEDED ? 0 : pl_chronicle_cause(actor));
    desk->last_ender = fact.agent;
    if (outcome >= PLOY_FAILED) desk->cause = desk->last_end;
}

static void see_covering(const Actor *actor, const Task *task, bool is_covered) {
    for (Ref ref = task->root; ref; ref = pl_frame_next_active(actor, ref)) {
        const Frame *frame = pl_frame(actor, ref);
        if (!(frame->flags & FRAME_STARTED) || pl_is_built_in(pl_frame_strategy(actor, frame))) continue;
        Fact fact = pl_frame_fact(actor, frame, is_covered ? FACT_COVER : FACT_UNCOVER);
        pl_probe_note(actor, &fact, 0);
    }
}

// Causes

static FactId written_cause(const Actor *actor, Desk *desk) {
    if (!desk->cause && desk->draft.kind)
        desk->cause = pl_probe_note(actor, &desk->draft, desk->draft_because);
    return desk->cause;
}

FactId pl_chronicle_cause(const Actor *actor) {
    Desk *desk = pl_desk(actor);
    return desk->fork ? desk->fork : written_cause(actor, desk);
}

static Fact cause_in(const Actor *actor, const Frame *frame, FactKind kind) {
    const Frame *named = pl_named_frame(actor, frame);
    return (Fact){pl_id(actor), .site = pl_frame_site(actor, frame), .strategy = named ? named->strategy : 0,
                  .kind = (uint8_t)kind};
}

// Makes it the desk's cause, and returns it for details to be added.
static Fact *blame_frame(const Actor *actor, const Frame *frame, FactKind kind, FactId because) {
    Desk *desk = pl_desk(actor);
    desk->draft = cause_in(actor, frame, kind);
    desk->draft_because = because;
    desk->cause = desk->fork = 0;
    return &desk->draft;
}

static void blame_loss(const Actor *actor, const Frame *frame, ploy_agent lost) {
    blame_frame(actor, frame, FACT_LOSS, pl_probe_of(actor->world)->deed_id)->other = lost;
}

static void blame_placed_task(const Actor *actor, const Frame *frame, FactKind kind) {
    const Fact *placed = &pl_desk(actor)->placed;
    Fact *cause = blame_frame(actor, frame, kind, 0);
    cause->subject = placed->subject;
    cause->key = placed->key;
    cause->task = frame->strategy;
}

// The FAIL or EXIT that has made a script's ending. A limit has only a line to go by.
static uint32_t site_of_ending(const Actor *actor, const Ending *ending) {
    const ProbedCode *code = &pl_probe_of(actor->world)->code;
    uint32_t count = code->program ? code->program->bytecode.code.count : 0;
    uint32_t at = pl_desk(actor)->leaving_sites[actor->row];
    if (ending->exit) return at < count && code->own_code[at].c == ending->exit ? at : 0;
    if (!pl_is_fatal(ending->outcome)) return at < count && code->own_code[at].n == ending->outcome ? at : 0;
    for (at = 1; ending->file && at < count; at++) {
        const Site *site = &code->own_sites[at];
        if (site->line == (uint32_t)ending->place && site->syntax->file->index + 1 == ending->file) return at;
    }
    return 0;
}

static void blame_node(const Actor *actor, const Frame *frame, const Node *node) {
    Fact *cause = blame_frame(actor, frame, FACT_NODE, 0);
    cause->subject = frame->strategy;
    if (node->conditions == CONDITION_FIRST)
        cause->task = pl_frame(actor, pl_frame(actor, frame->child)->sibling)->strategy;
    if (node == &pl_claim_node) cause->other = ((const ploy_claim *)(frame + 1))->agent;
    if (node == &pl_direct_node) cause->other = ((const ploy_target *)(frame + 1))->agent;
}

static void blame_origin(const Actor *actor, const Frame *frame, const Ending *ending) {
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    const Node *node = strategy->node;
    bool is_success = ending->outcome == PLOY_SUCCEEDED;
    if (frame->flags & FRAME_STRUCK) {
        blame_loss(actor, frame, ending->other);
    } else if (ending->outcome == PLOY_LOST && ((frame->flags & FRAME_BEREFT) || node == &pl_await_node)) {
        blame_frame(actor, frame, FACT_LACK, 0)->other = ending->other;
    } else if (ending->exit) {
        blame_frame(actor, frame, FACT_EXIT, 0)->site = site_of_ending(actor, ending);
    } else if (is_success && !pl_frame_active_child(actor, frame)) {
        Desk *desk = pl_desk(actor);
        desk->cause = desk->fork = desk->draft.kind = FACT_NONE;
    } else if (node == &pl_fragile_node && ending->outcome == PLOY_INTERRUPTED) {
        blame_placed_task(actor, frame, FACT_BURY);
    } else if (node && !pl_is_fatal(ending->outcome) && (is_success || node != &pl_check_node)) {
        blame_node(actor, frame, node);
    } else {
        Fact *cause = blame_frame(actor, frame, FACT_FAIL, 0);
        cause->site = strategy->routine ? site_of_ending(actor, ending) : 0;
        bool is_own_place = !ending->file && ending->strategy == frame->strategy;
        if (is_own_place && ending->place > 0 && ending->place <= UINT16_MAX)
            cause->key = (uint16_t)ending->place;
    }
    pl_desk(actor)->draft.detail = (uint8_t)ending->outcome;
}

static void blame_fork(const Actor *actor, const Frame *fork, const Ending *ending) {
    Desk *desk = pl_desk(actor);
    Fact cause = cause_in(actor, fork, FACT_FORK);
    cause.subject = fork->strategy;
    cause.key = desk->arm;
    cause.task = desk->arm_strategy;
    cause.detail = (uint8_t)ending->outcome;
    desk->fork =
        pl_probe_note(actor, &cause, ending->outcome == PLOY_SUCCEEDED ? 0 : written_cause(actor, desk));
}

static void see_unwinding(const Actor *actor, const Frame *frame, const Ending *ending, bool is_origin) {
    Desk *desk = pl_desk(actor);
    desk->fork = 0;
    // A script that has caught an ending can end at once with another.
    if (is_origin || ending->outcome != desk->outcome || ending->exit != desk->exit)
        blame_origin(actor, frame, ending);
    else if (frame->child && (frame->flags & FRAME_FORK) && !ending->exit)
        blame_fork(actor, frame, ending);
    desk->outcome = ending->outcome;
    desk->exit = ending->exit;

    const Frame *parent = frame->parent ? pl_frame(actor, frame->parent) : NULL;
    if (!parent || !(parent->flags & FRAME_FORK)) return;
    desk->arm = 0;
    desk->arm_strategy = frame->strategy;
    for (Ref arm = parent->child; pl_frame(actor, arm) != frame; arm = pl_frame(actor, arm)->sibling)
        desk->arm++;
}

static void see_choice(const Actor *actor, const Frame *check, uint32_t pc) {
    Fact *cause = blame_frame(actor, check, FACT_SWITCH, 0);
    cause->site = pc;
    cause->key = (uint16_t)(((const Check *)(check + 1))->choice.arm - 1);
}

// What cancels a frame from outside follows from whose part it is.
static void see_cancelling(const Actor *actor, const Frame *frame) {
    Desk *desk = pl_desk(actor);
    bool is_pruned = desk->is_pruning;
    desk->is_pruning = false;
    if (is_pruned || !(frame->flags & FRAME_STARTED)) return;
    const Frame *parent = frame->parent ? pl_frame(actor, frame->parent) : NULL;
    const Node *node = parent ? pl_frame_strategy(actor, parent)->node : NULL;
    if (!parent && desk->placed.kind) {
        blame_placed_task(actor, frame, FACT_DISPLACE);
    } else if (!parent) {
        desk->fork = desk->draft.kind = FACT_NONE;
        desk->cause = pl_probe_of(actor->world)->deed_id;
    } else if (node == &pl_with_else_node) {
        blame_loss(actor, parent, ((const ploy_target *)(parent + 1))->agent);
    } else if (node == &pl_restartable_node) {
        blame_placed_task(actor, parent, FACT_BURY);
    } else if (node != &pl_check_node) {
        blame_frame(actor, parent, node ? FACT_SWITCH : FACT_WAKE, 0);
    }
}

static void see_pruning(const Actor *actor, const Frame *frame) {
    Desk *desk = pl_desk(actor);
    desk->draft = (Fact){pl_id(actor), .strategy = frame ? frame->strategy : 0, .kind = FACT_RELOAD};
    desk->cause = desk->fork = desk->draft_because = 0;
    desk->is_pruning = !frame;
}

void pl_chronicle_frames(Observer *observer) {
    observer->started = see_start;
    observer->ended = see_end;
    observer->unwinding = see_unwinding;
    observer->cancelling = see_cancelling;
    observer->pruning = see_pruning;
    observer->choosing = see_choice;
    observer->covering = see_covering;
}
