// The calls that give an agent a task, and `direct`, the strategy that gives an order.
#include "runtime/effects.h"
#include "runtime/events.h"
#include "runtime/nodes.h"
#include "runtime/tasks.h"
#include "runtime/tickets.h"

static ploy_status raise_task(ploy_context *context, ploy_agent agent, const ploy_plan *plan,
                              const TaskSpec *spec, const char *function) {
    const World *world = context->actor.world;
    Draft draft;
    TaskSpec *body = pl_draft_open(&draft, context, EFFECT_TASK, agent, sizeof *body, function);
    if (!body) return PLOY_ERROR_MEMORY;
    *body = *spec;
    ploy_status status = pl_plan_append(context, plan, pl_shard_of(world, agent)->type, &draft, function);
    return status ? status : pl_draft_raise(&draft, context);
}

ploy_status ploy_order(ploy_context *context, ploy_agent agent, const ploy_plan *plan,
                       const ploy_order_def *def) {
    ploy_order_def own;
    ploy_status status = pl_may_affect(context, agent, __func__);
    if (!status) status = pl_def_for(context, &own, sizeof own, def, __func__);
    if (status) return status;
    if (own.overriding < 0)
        return pl_fail(context, PLOY_ERROR_ARGUMENT,
                       "ploy_order: `overriding` is a priority, and not negative");
    TaskSpec spec = {.label.tag = own.tag,
                     .priority = own.overriding,
                     .kind = PLOY_TASK_ORDER,
                     .flags = own.queued ? TASK_QUEUED : 0};
    return raise_task(context, agent, plan, &spec, __func__);
}

ploy_status ploy_interrupt(ploy_context *context, ploy_agent agent, const ploy_plan *plan,
                           const ploy_interrupt_def *def) {
    ploy_interrupt_def own;
    ploy_status status = pl_may_affect(context, agent, __func__);
    if (!status) status = pl_def_for(context, &own, sizeof own, def, __func__);
    if (status) return status;
    if (own.priority < 0 || (size_t)own.admission > PLOY_ADMIT_ALWAYS)
        return pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_interrupt: %s",
                       own.priority < 0 ? "the priority must be 1 or more"
                                        : "the admission is no ploy_admission");
    TaskSpec spec = {.label.tag = own.tag,
                     .priority = own.priority ? own.priority : 1,
                     .kind = PLOY_TASK_INTERRUPT,
                     .admission = (uint8_t)own.admission};
    return raise_task(context, agent, plan, &spec, __func__);
}

ploy_status pl_apply_task(World *world, const Effect *effect) {
    const TaskSpec *spec = pl_effect_body(effect);
    Actor actor = pl_actor_of(world, effect->target);
    bool is_recalled = spec->label.director.serial && !pl_ticket_find(world, spec->label.director);
    if (!actor.shard || is_recalled) {
        // It was given while the agent lived, so the host is owed its end (K1).
        ploy_order_ended report = {effect->target, spec->label.tag, PLOY_DROPPED};
        if (spec->kind == PLOY_TASK_ORDER) pl_tell_host(&actor, EVENT_ORDER_ENDED, &report);
        return PLOY_ERROR_GONE;
    }
    if (pl_task_may_wait(&actor, spec) && !pl_shard_add_ties(world, actor.shard))
        return pl_starve(&actor, "giving a task");
    Ref task = pl_task_create(&actor, spec, (const FlatPlan *)(spec + 1));
    return task ? pl_task_give(&actor, task) : PLOY_ERROR_MEMORY;
}

// direct: it waits on a ticket, which the order carries and answers as it ends.

static ploy_agent directed_agent(const Frame *frame) {
    return ((const ploy_target *)(frame + 1))->agent;
}

static ploy_outcome direct_start(const Actor *actor, Ref ref) {
    Frame *frame = pl_frame(actor, ref);
    pl_frame(actor, frame->child)->flags |= FRAME_SPARE;
    frame->wait = WAIT_FOR_EVER;
    Link *ticket = pl_ticket_create(actor, ref, LINK_DIRECT);
    if (!ticket) return PLOY_MISUSED;
    ticket->flags = LINK_WAITED;

    ploy_context context = pl_context(actor, CALLER_NOTIFY, ref, pl_frame_strategy(actor, frame));
    Draft draft;
    TaskSpec *spec =
        pl_draft_open(&draft, &context, EFFECT_TASK, directed_agent(frame), sizeof *spec, "direct");
    if (!spec) return PLOY_MISUSED;
    *spec = (TaskSpec){.label.director = pl_ticket_of(actor, ticket), .kind = PLOY_TASK_ORDER};
    if (pl_plan_flatten_frames(actor, frame->child, draft.buffer)) {
        pl_draft_raise(&draft, &context);
        return PLOY_NO_OUTCOME;
    }
    pl_draft_discard(&draft);
    pl_starve(actor, "direct");
    return PLOY_MISUSED;
}

static ploy_outcome direct_turn(const Actor *actor, Ref ref, Ending *ending) {
    const Link *ticket = pl_link_in(actor->shard, pl_link_of_kind(actor, pl_frame(actor, ref), LINK_DIRECT));
    if (!(ticket->flags & LINK_ANSWERED)) return PLOY_NO_OUTCOME;
    const Ending *answer = pl_note_body(pl_note(actor, ticket->note));
    // Another agent's runaway is not this one's, and a cancellation cannot be passed on.
    if (answer->outcome != PLOY_SUCCEEDED && (answer->outcome < PLOY_FAILED || pl_is_fatal(answer->outcome)))
        return PLOY_FAILED;
    *ending = *answer;
    return answer->outcome;
}

static void direct_cleanup(const Actor *actor, Ref ref) {
    const Frame *frame = pl_frame(actor, ref);
    LinkId id = pl_link_of_kind(actor, frame, LINK_DIRECT);
    if (!id || (pl_link_in(actor->shard, id)->flags & LINK_ANSWERED)) return;
    ploy_context context = pl_context(actor, CALLER_CLEANUP, ref, pl_frame_strategy(actor, frame));
    pl_order_recall(&context, directed_agent(frame), pl_ticket_of(actor, pl_link_in(actor->shard, id)));
}

PL_BUILT_IN(direct, ploy_target, "Gives an order, and ends as that does.", PLOY_PARAM(ploy_target, agent));
const Node pl_direct_node = {&ploy_direct_strategy,    1, 1, .start = direct_start, .turn = direct_turn,
                             .cleanup = direct_cleanup};
