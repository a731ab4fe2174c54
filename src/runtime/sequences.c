// The built-in strategies that run their parts in turn or together: list, first, try, loop, with, race and
// all.
#include "runtime/holds.h"
#include "runtime/nodes.h"
#include "runtime/plans.h"
#include "runtime/waits.h"

static bool list_goes_on(const Actor *actor, Ref ref, Ending *ending) {
    return ending->outcome == PLOY_SUCCEEDED && !ending->exit && pl_frame(actor, ref)->child;
}

PL_BARE_BUILT_IN(list, "Runs its parts in turn, and fails with the first to fail.");
const Node pl_list_node = {&ploy_list_strategy, 1, PLOY_MAX_PLAN_PARTS, .needs_parts = true,
                           .goes_on = list_goes_on};

static bool first_goes_on(const Actor *actor, Ref ref, Ending *ending) {
    return ending->outcome != PLOY_SUCCEEDED && pl_frame(actor, ref)->child;
}

PL_BARE_BUILT_IN(first, "Tries its parts in turn, and succeeds with the first to succeed.");
const Node pl_first_node = {&ploy_first_strategy, 1, PLOY_MAX_PLAN_PARTS, .goes_on = first_goes_on};

// try: `memo` says that the body has failed.

static bool try_goes_on(const Actor *actor, Ref ref, Ending *ending) {
    Frame *frame = pl_frame(actor, ref);
    if (ending->outcome == PLOY_SUCCEEDED || frame->memo) return false;
    frame->memo = true;
    // A failure in settle rests with its catcher until the task next runs (R3).
    if (frame->child || actor->world->phase != PHASE_THINK) return true;
    *ending = (Ending){.outcome = PLOY_SUCCEEDED};
    return false;
}

static ploy_outcome try_turn(const Actor *actor, Ref ref, Ending *ending) {
    (void)ending;
    return pl_frame(actor, ref)->child ? PLOY_NO_OUTCOME : PLOY_SUCCEEDED;
}

PL_BARE_BUILT_IN(try, "Catches the failure of its body.");
const Node pl_try_node = {&ploy_try_strategy, 1, 2, .turn = try_turn, .goes_on = try_goes_on};

// loop: `due` is the first tick on which another pass may begin (T4).

static ploy_outcome loop_start(const Actor *actor, Ref ref) {
    pl_frame(actor, ref)->due = actor->world->tick + 1;
    return pl_plan_keep_spare(actor, ref);
}

static ploy_outcome loop_turn(const Actor *actor, Ref ref, Ending *ending) {
    (void)ending;
    Frame *frame = pl_frame(actor, ref);
    if (frame->wait == WAIT_NONE || !pl_frame_is_due(actor->world, frame)) return PLOY_NO_OUTCOME;
    frame->wait = WAIT_NONE;
    frame->due = actor->world->tick + 1;
    return pl_plan_run_copy(actor, ref, frame->child);
}

static bool loop_goes_on(const Actor *actor, Ref ref, Ending *ending) {
    pl_frame(actor, ref)->wait = WAIT_WORLD_TICKS;
    return ending->outcome == PLOY_SUCCEEDED;
}

PL_BARE_BUILT_IN(loop, "Runs its body again and again, beginning at most one pass a tick.");
const Node pl_loop_node = {
    &ploy_loop_strategy,    1, 1, .needs_parts = true, .start = loop_start, .turn = loop_turn,
    .goes_on = loop_goes_on};

PL_BUILT_IN(with, ploy_target, "Holds an agent while its body runs.", PLOY_PARAM(ploy_target, agent));
const Node pl_with_node = {&ploy_with_strategy, 1, 1, .needs_parts = true};

static void with_else_bear_loss(const Actor *actor, Ref ref) {
    pl_frame_close(actor, pl_frame(actor, ref)->child, PLOY_CANCELLED);
}

static ploy_outcome with_else_start(const Actor *actor, Ref ref) {
    ploy_agent agent = ((const ploy_target *)(pl_frame(actor, ref) + 1))->agent;
    if (pl_shard_of(actor->world, agent))
        return pl_hold(actor, ref, agent, 0) ? PLOY_NO_OUTCOME : PLOY_MISUSED;
    with_else_bear_loss(actor, ref);
    return PLOY_NO_OUTCOME;
}

PL_BUILT_IN(with_else, ploy_target, "Holds an agent while its body runs, and runs `else` without it.",
            PLOY_WEAK_PARAM(ploy_target, agent));
const Node pl_with_else_node = {&ploy_with_else_strategy, 2, 2, .start = with_else_start,
                                .bear_loss = with_else_bear_loss};

// race and all: the walk gives each arm its turn, and keeps in `memo` the last tick that an arm used.

static ploy_outcome fork_start(const Actor *actor, Ref ref) {
    pl_frame(actor, ref)->flags |= FRAME_FORK;
    return PLOY_NO_OUTCOME;
}

PL_BARE_BUILT_IN(race, "Runs its arms together, and ends as the first to end does.");
const Node pl_race_node = {&ploy_race_strategy, 1, PLOY_MAX_PLAN_PARTS, .needs_parts = true, .checks = true,
                           .start = fork_start};

PL_BARE_BUILT_IN(all, "Runs its arms together, until one fails or all have succeeded.");
const Node pl_all_node = {
    &ploy_all_strategy,     1, PLOY_MAX_PLAN_PARTS, .needs_parts = true, .checks = true, .start = fork_start,
    .goes_on = list_goes_on};

// What a load puts in the place of a frame whose strategy is gone.

static ploy_outcome removed_turn(const Actor *actor, Ref ref, Ending *ending) {
    (void)actor, (void)ref, (void)ending;
    return PLOY_FAILED;
}

static const ploy_strategy removed_strategy = {sizeof(ploy_strategy), .name = "{removed}",
                                               .doc = "Stands for a strategy that is gone, and fails."};
const Node pl_removed_node = {&removed_strategy, 0, 0, .turn = removed_turn};
