#include "runtime/listeners.h"

#include "runtime/holds.h"
#include "runtime/link_lists.h"
#include "runtime/link_search.h"
#include "runtime/nodes.h"
#include "runtime/observer.h"
#include "runtime/steps.h"

enum { MOST_KEPT = 1024, FEW_LINKS = 4 };

// `from` is alive, or PLOY_ANYONE.
PL_INLINE bool add_listener(const Actor *actor, Ref ref, LinkKind kind, uint16_t event, ploy_agent from,
                            uint32_t index) {
    Link *link = pl_link_create(actor, ref, kind, pl_is_anyone(from) ? PLOY_NONE : from, event);
    if (!link) return false;
    link->index = (uint16_t)index;
    if (kind == LINK_HANDLER) link->strategy = pl_frame(actor, ref)->strategy;
    return true;
}

PL_INLINE bool can_be_heard(const World *world, ploy_agent from) {
    return pl_is_anyone(from) || pl_shard_of(world, from);
}

// The index of the strategy's first handler, or filter, for an event; or its count of handlers.
PL_INLINE uint32_t find_handler(const Strategy *strategy, uint16_t event, bool filter) {
    uint32_t i = 0;
    while (i < strategy->handler_count &&
           (strategy->handlers[i].event != event || !strategy->handlers[i].where == filter))
        i++;
    return i;
}

bool pl_listeners_connect_declared(const Actor *actor, Ref ref) {
    const Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    for (uint32_t i = 0; i < strategy->handler_count; i++) {
        const Handler *handler = &strategy->handlers[i];
        ploy_agent from = PLOY_ANYONE;
        if (handler->from != NO_OFFSET) memcpy(&from, (const char *)(frame + 1) + handler->from, sizeof from);
        if (!handler->hear || handler->manual || !can_be_heard(actor->world, from)) continue;
        if (!add_listener(actor, ref, LINK_HANDLER, handler->event, from, i)) return false;
    }
    return true;
}

// Keeps

// Whether a link keeps this event for a frame: it is in that frame, or in one that this runs inside of.
static bool keeps_for(const Actor *actor, const Link *link, uint16_t event, Ref ref) {
    if (link->kind != LINK_KEEP || link->event != event) return false;
    while (ref && ref != link->frame) ref = pl_frame(actor, ref)->parent;
    return ref != 0;
}

static void keep_message(const Actor *actor, Link *keep, const Message *message) {
    const Event *event = pl_event(actor->world, message->event);
    if (!keep->index) {
        const Frame *frame = pl_frame(actor, keep->frame);
        ploy_context context = pl_context(actor, CALLER_NOTIFY, keep->frame, pl_frame_strategy(actor, frame));
        pl_fail(&context, PLOY_ERROR_LIMIT, "ploy_keep: it is full, so %s is dropped", event->entry.name);
        return;
    }
    Ref *end = &keep->note;
    while (*end) end = &pl_note(actor, *end)->next;
    *end = pl_note_create(actor, message->event, message->sender, message->payload, event->def.payload_size);
    if (!*end) return;
    pl_note(actor, *end)->arrival = actor->world->arrival;
    keep->index--;
}

// Awaits

static bool passes_filter(const Actor *actor, Ref ref, const Message *message) {
    const Frame *frame = pl_frame(actor, ref);
    const Strategy *strategy = pl_frame_strategy(actor, frame);
    uint32_t filter = find_handler(strategy, message->event, true);
    if (filter == strategy->handler_count && !strategy->routine) return true;
    ploy_context context = pl_context(actor, CALLER_TEST, ref, strategy);
    context.message = message;
    if (strategy->routine) return actor->world->script_hooks->filter(&context);
    return strategy->handlers[filter].where(&context, pl_frame_state(actor, frame), message->payload);
}

// The oldest event in a keep that an await of this frame matches, or NULL.
static const Note *first_match(const Actor *actor, const Link *keep, Ref ref, ploy_agent from) {
    for (Ref at = keep->note; at; at = pl_note(actor, at)->next) {
        const Note *note = pl_note(actor, at);
        Message message = {note->event, note->sender, PLOY_NONE, pl_note_body(note)};
        if ((pl_is_anyone(from) || ploy_same(from, note->sender)) && passes_filter(actor, ref, &message))
            return note;
    }
    return NULL;
}

// Takes an event out of a keep; 0 if it is not there.
static Ref take_arrival(const Actor *actor, Link *keep, uint64_t arrival) {
    Ref *at = &keep->note;
    while (*at && pl_note(actor, *at)->arrival != arrival) at = &pl_note(actor, *at)->next;
    Ref note = *at;
    if (!note) return 0;
    *at = pl_note(actor, note)->next;
    pl_note(actor, note)->next = 0;
    keep->index++;
    return note;
}

// Takes the oldest kept event that an await of this frame matches out of all the keeps that serve the frame,
// so that it is found only once. 0 if there is none.
static Ref take_kept(const Actor *actor, Ref ref, uint16_t event, ploy_agent from) {
    uint64_t oldest = UINT64_MAX;
    for (LinkId id = pl_links_own(actor); id; id = pl_link_in(actor->shard, id)->next_own) {
        const Link *keep = pl_link_in(actor->shard, id);
        const Note *match = keeps_for(actor, keep, event, ref) ? first_match(actor, keep, ref, from) : NULL;
        if (match && match->arrival < oldest) oldest = match->arrival;
    }
    Ref taken = 0;
    for (LinkId id = pl_links_own(actor); id && oldest != UINT64_MAX;
         id = pl_link_in(actor->shard, id)->next_own) {
        Link *keep = pl_link_in(actor->shard, id);
        Ref copy = keeps_for(actor, keep, event, ref) ? take_arrival(actor, keep, oldest) : 0;
        if (copy && taken) pl_note_free(actor, taken);
        if (copy) taken = copy;
    }
    return taken;
}

void pl_await_cancel(const Actor *actor, Frame *frame) {
    for (LinkId id = frame->links, next; id; id = next) {
        const Link *link = pl_link_in(actor->shard, id);
        next = link->next_in_frame;
        if (link->kind == LINK_AWAIT || (link->flags & LINK_OF_AWAIT)) pl_link_end(actor, id);
    }
}

// Returns why the frame cannot wait, or PLOY_NO_OUTCOME. If the event was kept, the frame has it as its note.
static ploy_outcome begin_await(const Actor *actor, Ref ref, uint16_t event, ploy_agent from) {
    Ref kept = take_kept(actor, ref, event, from);
    if (kept) {
        pl_frame_give_note(actor, pl_frame(actor, ref), kept);
        return PLOY_NO_OUTCOME;
    }
    if (!can_be_heard(actor->world, from)) return PLOY_LOST;
    pl_frame(actor, ref)->flags |= FRAME_AWAITING;
    bool ok = (pl_is_anyone(from) || pl_hold(actor, ref, from, LINK_OF_AWAIT)) &&
              add_listener(actor, ref, LINK_AWAIT, event, from, 0);
    return ok ? PLOY_NO_OUTCOME : PLOY_MISUSED;
}

static void end_await(const Actor *actor, const Link *await, const Message *message) {
    Ref ref = await->frame;
    if (!passes_filter(actor, ref, message)) return;
    // A keep has heard it first, if there is one.
    Ref note = take_kept(actor, ref, message->event, message->sender.bits ? message->sender : PLOY_ANYONE);
    if (!note)
        note = pl_note_create(actor, message->event, message->sender, message->payload,
                              pl_event(actor->world, message->event)->def.payload_size);
    if (!note) return;
    PL_SHOW(actor->world->observer, awaited, actor, message);
    pl_await_cancel(actor, pl_frame(actor, ref));
    pl_frame_give_note(actor, pl_frame(actor, ref), note);
    pl_agent_stir(actor);
}

void pl_listener_store(const Actor *actor, Link *link, const Message *message) {
    if (link->kind == LINK_AWAIT)
        end_await(actor, link, message);
    else
        keep_message(actor, link, message);
}

ploy_step ploy_await(ploy_frame *frame, const ploy_event *event, ploy_agent from) {
    Frame *own = pl_step_begin(frame, __func__);
    if (!own) return STEP_MISUSED;
    const Event *known = pl_event_for(frame, event, __func__);
    if (!known) return pl_step_give_up(frame);
    if (own->flags & FRAME_NOTED) return STEP_AGAIN; // an earlier wait of this update is over already

    ploy_outcome outcome = begin_await(&frame->actor, pl_context_frame(frame), known->entry.id, from);
    if (outcome == PLOY_MISUSED) return pl_step_give_up(frame);
    if (outcome != PLOY_LOST) return pl_step_sleep(own);
    Ending loss = {.outcome = PLOY_LOST, .strategy = own->strategy, .other = from};
    pl_frame_give_note(&frame->actor, own, pl_note_create(&frame->actor, 0, PLOY_NONE, &loss, sizeof loss));
    own->flags |= FRAME_BEREFT;
    return STEP_LOST;
}

const void *ploy_heard(ploy_frame *frame, const ploy_event *event) {
    const Event *known = frame ? pl_event_for(frame, event, __func__) : NULL;
    return known && frame->note && frame->note->event == known->entry.id ? pl_note_body(frame->note) : NULL;
}

// The strategy. Until it starts, its `memo` is the event.

static ploy_outcome await_start(const Actor *actor, Ref ref) {
    Frame *frame = pl_frame(actor, ref);
    frame->wait = WAIT_FOR_EVER;
    return begin_await(actor, ref, (uint16_t)frame->memo, ((const ploy_target *)(frame + 1))->agent);
}

static ploy_outcome await_turn(const Actor *actor, Ref ref, Ending *ending) {
    (void)ending;
    return pl_frame(actor, ref)->flags & FRAME_NOTED ? PLOY_SUCCEEDED : PLOY_NO_OUTCOME;
}

PL_BUILT_IN(await, ploy_target, "Sleeps until an event is raised.", PLOY_WEAK_PARAM(ploy_target, agent));
const Node pl_await_node = {&ploy_await_strategy, 0, 0, .start = await_start, .turn = await_turn};

// Connecting and disconnecting by hand

PL_INLINE ploy_status connect_frame(ploy_frame *frame, LinkKind kind, const Event *event, ploy_agent from,
                                    uint32_t index, const char *function) {
    if (!can_be_heard(frame->actor.world, from)) return pl_fail_gone(frame, function, from);
    bool ok = add_listener(&frame->actor, pl_context_frame(frame), kind, event->entry.id, from, index);
    return ok ? PLOY_OK : PLOY_ERROR_MEMORY;
}

// The checks that begin each of these calls.
PL_INLINE ploy_status open_connection_call(ploy_frame *frame, const ploy_event *event, const Event **known,
                                           const char *function) {
    ploy_status status = pl_needs_frame(frame, function);
    *known = status ? NULL : pl_event_for(frame, event, function);
    return status || *known ? status : PLOY_ERROR_ARGUMENT;
}

ploy_status ploy_keep(ploy_frame *frame, const ploy_event *event, ploy_agent from, uint32_t capacity) {
    const Event *known;
    ploy_status status = open_connection_call(frame, event, &known, __func__);
    if (!known) return status;
    if (capacity < 1 || capacity > MOST_KEPT)
        return pl_fail(frame, PLOY_ERROR_ARGUMENT, "ploy_keep: the capacity must be 1 to %d", MOST_KEPT);
    return connect_frame(frame, LINK_KEEP, known, from, capacity, __func__);
}

static PL_NOINLINE ploy_status connect_with_checks(ploy_frame *frame, const ploy_event *event,
                                                   ploy_agent from) {
    const Event *known;
    ploy_status status = open_connection_call(frame, event, &known, "ploy_connect");
    if (!known) return status;
    uint32_t index = find_handler(frame->strategy, known->entry.id, false);
    if (index == frame->strategy->handler_count)
        return pl_fail(frame, PLOY_ERROR_ARGUMENT,
                       "ploy_connect: %s has no handler for %s; add PLOY_ON_MANUAL",
                       frame->strategy->entry.name, known->entry.name);
    return connect_frame(frame, LINK_HANDLER, known, from, index, "ploy_connect");
}

// The event of a call from an update that has a frame and can change links at once; or else NULL.
PL_INLINE const Entry *event_of_usual_call(const ploy_frame *frame, const ploy_event *event) {
    if (PL_UNLIKELY(!frame || frame->caller != CALLER_UPDATE || pl_links_are_put_off(frame->actor.world) ||
                    (pl_agent(&frame->actor)->flags & AGENT_PLAIN)))
        return NULL;
    return pl_catalog_find(&frame->actor.world->events, event);
}

// The usual case needs no memory and calls nothing.
ploy_status ploy_connect(ploy_frame *frame, const ploy_event *event, ploy_agent from) {
    const Entry *known = event_of_usual_call(frame, event);
    if (!known) return connect_with_checks(frame, event, from);
    const Actor *actor = &frame->actor;
    Shard *shard = actor->shard, *senders = pl_shard_of(actor->world, from);
    uint32_t index = find_handler(frame->strategy, known->id, false);
    if (PL_UNLIKELY(index == frame->strategy->handler_count || !senders || !senders->ties || !shard->ties ||
                    !shard->free_links))
        return connect_with_checks(frame, event, from);

    LinkId id = shard->free_links;
    Link *link = pl_link_take(shard);
    *link = (Link){.target = from,
                   .frame = pl_context_frame(frame),
                   .index = (uint16_t)index,
                   .strategy = frame->strategy->entry.id,
                   .row = (uint16_t)actor->row,
                   .event = known->id,
                   .flags = LINK_ATTACHED,
                   .kind = LINK_HANDLER};
    pl_link_join_followers(actor->world, &senders->ties[pl_row_of(from)], id, link, known->id);
    pl_link_join_owner(shard, &shard->ties[actor->row].following, id, link);
    pl_link_join_frame(actor, id, link, pl_frame(actor, link->frame));
    return PLOY_OK;
}

PL_INLINE void disconnect_if_for(const Actor *actor, LinkId id, const Event *event) {
    const Link *link = pl_link_in(actor->shard, id);
    if ((link->kind == LINK_HANDLER || link->kind == LINK_KEEP) && link->event == event->entry.id)
        pl_link_end(actor, id);
}

static PL_NOINLINE ploy_status disconnect_with_checks(ploy_frame *frame, const ploy_event *event,
                                                      ploy_agent from) {
    const Event *known;
    ploy_status status = open_connection_call(frame, event, &known, "ploy_disconnect");
    if (!known || !from.bits) return status;
    const Actor *actor = &frame->actor;
    Ref ref = pl_context_frame(frame);
    if (pl_is_anyone(from)) {
        for (LinkId id = pl_frame(actor, ref)->links, next; id; id = next) {
            next = pl_link_in(actor->shard, id)->next_in_frame;
            disconnect_if_for(actor, id, known);
        }
    } else {
        LinkSearch search = pl_link_search(actor, ref, from);
        for (LinkId id; (id = pl_link_search_next(&search)) != 0;) disconnect_if_for(actor, id, known);
    }
    return PLOY_OK;
}

// Most frames have too few links for a search to pay, and no keep.
ploy_status ploy_disconnect(ploy_frame *frame, const ploy_event *event, ploy_agent from) {
    const Entry *known = event_of_usual_call(frame, event);
    if (PL_UNLIKELY(!known || !from.bits || pl_is_anyone(from)))
        return disconnect_with_checks(frame, event, from);
    const Actor *actor = &frame->actor;
    LinkId id = pl_frame(actor, pl_context_frame(frame))->links;
    for (uint32_t left = FEW_LINKS; id; left--) {
        Link *link = pl_link_in(actor->shard, id);
        LinkId next = link->next_in_frame;
        if (PL_UNLIKELY(!left || link->kind == LINK_KEEP)) return disconnect_with_checks(frame, event, from);
        if (link->kind == LINK_HANDLER && link->event == known->id && ploy_same(link->target, from))
            pl_follower_end(actor, id, link);
        id = next;
    }
    return PLOY_OK;
}
