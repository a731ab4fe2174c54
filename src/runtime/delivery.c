#include "runtime/delivery.h"

#include "runtime/audience.h"
#include "runtime/host_listeners.h"
#include "runtime/listeners.h"
#include "runtime/settle.h"

// A listener's turn is fixed by its agent's id and its connection: a link's serial, or a type handler's
// index.
static bool comes_before(uint64_t agent, uint64_t connection, uint64_t other_agent,
                         uint64_t other_connection) {
    return agent != other_agent ? agent < other_agent : connection < other_connection;
}

static bool has_had_turn(const Progress *progress, uint64_t agent, uint64_t connection) {
    return comes_before(agent, connection, progress->agent, progress->connection);
}

// Takes a turn from the budget, or else notes that it is the next.
static bool pay_for_turn(Progress *progress, int64_t *budget, uint64_t agent, uint64_t connection) {
    if (PL_LIKELY(*budget > 0)) {
        --*budget;
        return true;
    }
    progress->agent = agent;
    progress->connection = connection;
    return false;
}

// `context` is made once for a delivery, and pointed at each agent in turn.
PL_INLINE void call_type_handler(ploy_context *context, Shard *shard, uint32_t row, const Handler *handler) {
    context->actor.shard = shard;
    context->actor.row = row;
    context->type = handler->type;
    pl_agent_written(&context->actor);
    handler->hear(context, shard->fields + (size_t)row * shard->stride, context->message->payload);
}

static ploy_context handler_context(World *world, const Message *message) {
    return (ploy_context){.actor = world->host.actor, .caller = CALLER_HANDLER, .message = message};
}

// The receiver's earliest link, from a connection on, that hears the message; or 0. Its list is searched anew
// for each, as each may change it.
static LinkId next_own_listener(const Actor *receiver, const Message *message, uint64_t from, uint64_t to,
                                bool named_only) {
    LinkId earliest = 0;
    for (LinkId id = pl_links_own(receiver); id;) {
        const Link *link = pl_link(receiver->world, id);
        bool matches = link->target.bits ? ploy_same(link->target, message->sender) : !named_only;
        if (pl_link_listens(link) && (link->flags & LINK_ATTACHED) && link->event == message->event &&
            matches && link->serial >= from && link->serial <= to)
            earliest = id;
        id = link->next_own;
    }
    return earliest;
}

static Delivered deliver_to_receiver(World *world, const Message *message, Progress *progress,
                                     int64_t *budget) {
    Actor receiver = pl_actor_of(world, message->receiver);
    if (!receiver.shard) return DELIVERY_DONE;
    const Type *type = receiver.shard->type;
    ploy_context context = handler_context(world, message);
    uint64_t agent = message->receiver.bits, from = progress->connection;

    for (; from < type->handler_count; from++) {
        if (type->handlers[from].event != message->event) continue;
        if (!pay_for_turn(progress, budget, agent, from)) return DELIVERY_PAUSED;
        call_type_handler(&context, receiver.shard, receiver.row, &type->handlers[from]);
        pl_settle_drain(world);
        if (pl_id(&receiver).bits != agent) return DELIVERY_DONE;
    }
    for (LinkId id;
         (id = next_own_listener(&receiver, message, from, progress->last_connection, false)) != 0;) {
        from = pl_link(world, id)->serial;
        if (!pay_for_turn(progress, budget, agent, from++)) return DELIVERY_PAUSED;
        pl_listener_hear(world, id, message);
        pl_settle_drain(world);
        if (pl_id(&receiver).bits != agent) break;
    }
    return DELIVERY_DONE;
}

// The first of a sender's followers, oldest first; or 0.
static LinkId first_follower(World *world, ploy_agent sender) {
    Actor actor = pl_actor_of(world, sender);
    Ties *ties = actor.shard ? pl_ties(&actor) : NULL;
    if (!ties) return 0;
    if (ties->followers_unsorted) pl_links_sort(world, &ties->followers, pl_link_is_older);
    ties->followers_unsorted = false;
    return ties->followers;
}

// Moves a cursor over the followers that do not hear the message, and returns the link that it rests on.
static const Link *seek_follower(const World *world, LinkId *cursor, const Message *message,
                                 const Progress *progress) {
    while (*cursor) {
        const Link *link = pl_link(world, *cursor);
        if (link->event == message->event && link->serial <= progress->last_connection &&
            !has_had_turn(progress, pl_link_owner_id(world, *cursor).bits, link->serial))
            return link;
        *cursor = link->next;
    }
    return NULL;
}

// Lets those of the sender's followers hear whose turns come before this one. False if the budget ran out.
static bool serve_followers_before(World *world, const Message *message, Progress *progress, int64_t *budget,
                                   uint64_t agent, uint64_t connection) {
    LinkId *cursor = &world->next_follower[0];
    for (const Link *link; (link = seek_follower(world, cursor, message, progress)) != NULL;) {
        LinkId id = *cursor;
        uint64_t owner = pl_link_owner_id(world, id).bits;
        if (!comes_before(owner, link->serial, agent, connection)) break;
        if (!pay_for_turn(progress, budget, owner, link->serial)) return false;
        *cursor = link->next;
        pl_listener_hear(world, id, message);
        pl_settle_drain(world);
    }
    return true;
}

static uint32_t first_member_from(const KeyedArray *members, uint64_t agent) {
    uint32_t low = 0, high = agent ? members->count : 0;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (members->items[middle].key < agent)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// The connection of a member of the audience that is still there and is to hear, or else NO_TURN.
#define NO_TURN UINT64_MAX
PL_INLINE uint64_t member_turn(const World *world, Keyed member, const Progress *progress, Shard **shard) {
    uint64_t connection = member.value;
    if (pl_member_is_link(member)) {
        const Link *link = pl_member_link(world, member);
        if (!link || link->serial > progress->last_connection) return NO_TURN;
        connection = link->serial;
    } else {
        *shard = world->shards.items[(member.key >> ROW_BITS) % MOST_SHARDS];
        if ((*shard)->ids[member.key % SHARD_ROWS].bits != member.key ||
            member.key >> SLOT_BITS > progress->last_birth)
            return NO_TURN;
    }
    return member.key == progress->agent && connection < progress->connection ? NO_TURN : connection;
}

// Goes through the first `count` members of the audience and through the sender's followers, side by side.
static Delivered deliver_to_all(World *world, const Message *message, Progress *progress, int64_t *budget,
                                const KeyedArray *members, uint32_t count) {
    ploy_context context = handler_context(world, message);
    world->next_follower[0] = message->sender.bits ? first_follower(world, message->sender) : 0;
    for (uint32_t i = first_member_from(&(KeyedArray){members->items, count, count}, progress->agent);
         i < count; i++) {
        Keyed member = members->items[i];
        Shard *shard = NULL;
        uint64_t connection = member_turn(world, member, progress, &shard);
        if (PL_UNLIKELY(world->next_follower[0]) && connection != NO_TURN) {
            if (!serve_followers_before(world, message, progress, budget, member.key, connection))
                return DELIVERY_PAUSED;
            connection = member_turn(world, member, progress, &shard);
        }
        if (connection == NO_TURN) continue;
        if (!pay_for_turn(progress, budget, member.key, connection)) return DELIVERY_PAUSED;
        if (shard)
            call_type_handler(&context, shard, (uint32_t)(member.key % SHARD_ROWS),
                              &shard->type->handlers[connection]);
        else
            pl_listener_hear(world, (LinkId)member.value, message);
        pl_settle_drain(world);
    }
    if (world->next_follower[0] && !serve_followers_before(world, message, progress, budget, UINT64_MAX, 0))
        return DELIVERY_PAUSED;
    return DELIVERY_DONE;
}

static Progress begin_progress(World *world) {
    return (Progress){true, FIRST_CONNECTION + world->connections, world->births, 0, 0, ++world->arrivals};
}

Delivered pl_deliver(World *world, const Message *message, Progress *progress, int64_t *budget) {
    Event *event = pl_event(world, message->event);
    Audience *audience = &event->audience;
    bool is_broadcast = pl_is_anyone(message->receiver), has_audience = is_broadcast && audience->listening;
    if (has_audience && !pl_audience_prepare(world, event)) {
        pl_starve(&world->host.actor, "emitting an event");
        return DELIVERY_STARVED;
    }
    uint32_t count = has_audience ? audience->members.count : 0;
    audience->in_use = true;
    if (!progress->begun) {
        *progress = begin_progress(world);
        pl_host_hears(world, message, HEAR_ALL | HEAR_AND_SETTLE);
    }
    world->arrival = progress->arrival;
    Delivered delivered = is_broadcast
                              ? deliver_to_all(world, message, progress, budget, &audience->members, count)
                              : deliver_to_receiver(world, message, progress, budget);
    audience->in_use = false;
    world->next_follower[0] = 0;
    return delivered;
}

static void emit_to_followers(World *world, const Message *message, const Progress *progress) {
    LinkId *cursor = &world->next_follower[1];
    *cursor = first_follower(world, message->sender);
    for (const Link *link; (link = seek_follower(world, cursor, message, progress)) != NULL;) {
        LinkId id = *cursor;
        *cursor = link->next;
        pl_listener_hear(world, id, message);
    }
}

static void send_to_follower(World *world, const Message *message, const Progress *progress) {
    Actor receiver = pl_actor_of(world, message->receiver);
    for (uint64_t from = progress->connection; receiver.shard;) {
        LinkId id = next_own_listener(&receiver, message, from, progress->last_connection, true);
        if (!id) break;
        from = pl_link(world, id)->serial + 1;
        pl_listener_hear(world, id, message);
    }
}

void pl_deliver_to_followers(World *world, const Message *message, const Progress *paused) {
    Progress progress = paused ? *paused : begin_progress(world);
    uint64_t interrupted = world->arrival;
    world->arrival = progress.arrival;
    if (pl_is_anyone(message->receiver))
        emit_to_followers(world, message, &progress);
    else
        send_to_follower(world, message, &progress);
    world->arrival = interrupted;
}
