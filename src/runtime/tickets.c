#include "runtime/tickets.h"

#include "base/error.h"
#include "runtime/effect_bodies.h"
#include "runtime/events.h"
#include "runtime/members.h"
#include "runtime/steps.h"

const ploy_event ploy_ticket_changed_event = {
    .size = sizeof(ploy_event),
    .describes = PLOY_DESCRIBES_EVENT,
    .name = "ticket_changed",
    .doc = "The frame of a ticket was cancelled, covered or uncovered.",
    .payload_size = sizeof(ploy_ticket_changed),
    PLOY_MEMBERS(PLOY_FIELD(ploy_ticket_changed, ticket), PLOY_FIELD(ploy_ticket_changed, change))};

Link *pl_ticket_create(const Actor *actor, Ref frame, LinkKind kind) {
    Link *link = pl_link_create(actor, frame, kind, PLOY_NONE, 0);
    if (link) link->serial = ++pl_ties(actor)->tickets;
    return link;
}

LinkId pl_ticket_find(World *world, ploy_ticket ticket) {
    Actor actor = pl_actor_of(world, ticket.agent);
    LinkId id = actor.shard ? pl_links_own(&actor) : 0;
    for (; id; id = pl_link(world, id)->next_own) {
        const Link *link = pl_link(world, id);
        if ((link->kind == LINK_TICKET || link->kind == LINK_DIRECT) && link->serial == ticket.serial) break;
    }
    return id;
}

void pl_ticket_tell_host(const Actor *actor, const Link *ticket, ploy_ticket_change change) {
    ploy_ticket_changed news = {pl_ticket_of(actor, ticket), (int32_t)change};
    if (!(ticket->flags & LINK_ANSWERED)) pl_tell_host(actor, EVENT_TICKET_CHANGED, &news);
}

void pl_ticket_stop_waiting(const Actor *actor, Frame *frame) {
    LinkId id = pl_link_of_kind(actor, frame, LINK_TICKET);
    Link *link = id ? pl_link_in(actor->shard, id) : NULL;
    if (!link || !(link->flags & LINK_WAITED)) return;
    link->flags &= (uint16_t)~LINK_WAITED;
    // If an await was heard too, the answer stays for the next ploy_ticket_wait.
    if (!(link->flags & LINK_ANSWERED) || (frame->flags & FRAME_NOTED)) return;
    frame->outcome = (uint8_t)((const Ending *)pl_note_body(pl_note(actor, link->note)))->outcome;
    pl_frame_give_note(actor, frame, link->note);
    link->note = 0;
    pl_link_end(actor, id);
}

ploy_ticket ploy_ticket_take(ploy_frame *frame) {
    if (pl_needs_frame(frame, __func__)) return (ploy_ticket){0};
    const Actor *actor = &frame->actor;
    Ref ref = pl_context_frame(frame);
    LinkId earlier = pl_link_of_kind(actor, pl_frame(actor, ref), LINK_TICKET);
    Link *ticket = pl_ticket_create(actor, ref, LINK_TICKET);
    if (!ticket) return (ploy_ticket){0};
    if (earlier) {
        // A frame that sleeps on the earlier one, as it can when a handler calls this, sleeps on the new one.
        ticket->flags = pl_link_in(actor->shard, earlier)->flags & LINK_WAITED;
        pl_link_end(actor, earlier);
    }
    return pl_ticket_of(actor, ticket);
}

ploy_step ploy_ticket_wait(ploy_frame *frame) {
    Frame *own = pl_step_begin(frame, __func__);
    if (!own) return STEP_MISUSED;
    LinkId id = pl_link_of_kind(&frame->actor, own, LINK_TICKET);
    if (!id) return pl_step_misuse(frame, __func__, "the frame has no ticket; call ploy_ticket_take first");
    Link *link = pl_link_in(frame->actor.shard, id);
    link->flags |= LINK_WAITED;
    own->flags |= FRAME_AWAITING;
    if (link->flags & LINK_ANSWERED) pl_ticket_stop_waiting(&frame->actor, own);
    return pl_step_sleep(own);
}

ploy_status pl_ticket_answer(const ploy_context *context, ploy_ticket ticket, const Ending *answer,
                             const char *function) {
    Answer body = {ticket.serial, *answer, false};
    return pl_effect_raise(context, EFFECT_ANSWER, ticket.agent, &body, sizeof body, function);
}

// A ticket that the answer is for, and that has none yet; or 0.
static LinkId open_ticket(World *world, ploy_ticket ticket, bool by_host) {
    LinkId id = pl_ticket_find(world, ticket);
    const Link *link = id ? pl_link(world, id) : NULL;
    return link && link->kind == (by_host ? LINK_TICKET : LINK_DIRECT) && !(link->flags & LINK_ANSWERED) ? id
                                                                                                         : 0;
}

static ploy_status answer_for_host(ploy_context *context, ploy_ticket ticket, const Ending *answer,
                                   const char *function) {
    ploy_status status = pl_may_change(context, function);
    if (status) return status;
    if (answer->result.kind && !pl_kind_size(answer->result.kind))
        return pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: the result's kind is no ploy_kind", function);
    if (pl_is_between_ticks(context) && !open_ticket(context->actor.world, ticket, true))
        return pl_error(&context->actor.worker->error, PLOY_ERROR_GONE,
                        "%s: the ticket is answered already, or its frame has ended", function);
    Answer body = {ticket.serial, *answer, true};
    return pl_effect_raise(context, EFFECT_ANSWER, ticket.agent, &body, sizeof body, function);
}

ploy_status ploy_ticket_complete(ploy_context *context, ploy_ticket ticket, const ploy_value *result) {
    Ending answer = {.outcome = PLOY_SUCCEEDED};
    if (result) answer.result = *result;
    return answer_for_host(context, ticket, &answer, __func__);
}

ploy_status ploy_ticket_fail(ploy_context *context, ploy_ticket ticket) {
    return answer_for_host(context, ticket, &(Ending){.outcome = PLOY_FAILED}, __func__);
}

ploy_status pl_apply_answer(World *world, const Effect *effect) {
    const Answer *answer = pl_effect_body(effect);
    LinkId id = open_ticket(world, (ploy_ticket){effect->target, answer->serial}, answer->by_host);
    if (!id) return PLOY_ERROR_GONE;
    Actor owner = pl_link_owner(world, id);
    Link *link = pl_link(world, id);
    Frame *frame = pl_frame(&owner, link->frame);

    Ending ending = answer->ending;
    if (!ending.strategy) ending.strategy = frame->strategy;
    link->note = pl_note_create(&owner, 0, PLOY_NONE, &ending, sizeof ending);
    if (!link->note) return PLOY_ERROR_MEMORY;
    link->flags |= LINK_ANSWERED;
    if (link->flags & LINK_WAITED) {
        frame->wait = WAIT_NONE;
        pl_agent_stir(&owner);
    }
    return PLOY_OK;
}
