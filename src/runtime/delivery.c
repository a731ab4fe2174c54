#include "runtime/delivery.h"

#include "runtime/audience.h"
#include "runtime/host_listeners.h"
#include "runtime/listeners.h"
#include "runtime/settle.h"

// A listener's turn is fixed by its agent's id and its connection: a link's serial, or a type handler's
// index.
typedef struct Turn {
    uint64_t agent, connection;
} Turn;

typedef struct Delivery {
    ploy_context context; // made once, and pointed at each listener in turn
    Progress *progress;
    int64_t budget;
    bool is_last_words; // only for those who name the sender, and nothing is applied between them
} Delivery;

#define NO_CONNECTION UINT64_MAX

enum { MOST_SEARCHES = 16 }; // for one receiver's listeners; the rest of them are listed and sorted

static bool comes_before(Turn a, Turn b) {
    return a.agent != b.agent ? a.agent < b.agent : a.connection < b.connection;
}

// Takes a turn from the budget, or else notes that it is the next.
PL_INLINE bool pay_for_turn(Delivery *delivery, Turn turn) {
    if (PL_LIKELY(delivery->budget > 0)) {
        delivery->budget--;
        return true;
    }
    delivery->progress->agent = turn.agent;
    delivery->progress->connection = turn.connection;
    return false;
}

PL_INLINE void call_type_handler(ploy_context *context, Shard *shard, uint32_t row, const Handler *handler) {
    context->actor.shard = shard;
    context->actor.row = row;
    context->frame = 0;
    context->strategy = NULL;
    context->type = handler->type;
    context->handler = handler;
    if (!handler->code) pl_agent_written(&context->actor);
    handler->hear(context, shard->fields + (size_t)row * shard->stride, context->message->payload);
}

// The earlier of two links of the receiver that hears the message, from a connection on.
PL_INLINE Link *earlier_listener(const Delivery *delivery, Link *link, Link *earliest, uint64_t from) {
    const Message *message = delivery->context.message;
    bool matches = link->target.bits ? ploy_same(link->target, message->sender) : !delivery->is_last_words;
    bool hears = matches && pl_link_listens(link) && (link->flags & LINK_ATTACHED) &&
                 link->event == message->event && link->serial >= from &&
                 link->serial <= delivery->progress->last_connection;
    return hears && (!earliest || link->serial < earliest->serial) ? link : earliest;
}

// The receiver's earliest link that hears the message, from a connection on; or NULL. The lists are searched
// anew for each, as each may change them.
static Link *next_own_listener(const Actor *receiver, const Delivery *delivery, uint64_t from) {
    World *world = receiver->world;
    const Ties *ties = pl_ties(receiver);
    Link *earliest = NULL;
    for (LinkId id = ties ? ties->own : 0; id; id = pl_link_in(receiver->shard, id)->next_own)
        earliest = earlier_listener(delivery, pl_link_in(receiver->shard, id), earliest, from);
    if (!ties || !ties->following) return earliest;

    // Those that name the sender are on a list of each of the two. Either may be long, so both are searched
    // in step until one ends.
    Actor sender = pl_actor_of(world, delivery->context.message->sender);
    LinkId mine = ties->following,
           theirs = sender.shard && pl_ties(&sender) ? pl_ties(&sender)->followers : 0;
    for (; mine && theirs; mine = pl_link(world, mine)->next_own, theirs = pl_link(world, theirs)->next) {
        earliest = earlier_listener(delivery, pl_link(world, mine), earliest, from);
        if (ploy_same(pl_link_owner_id(world, theirs), pl_id(receiver)))
            earliest = earlier_listener(delivery, pl_link(world, theirs), earliest, from);
    }
    return earliest;
}

// Lists all those links at once, by their serials. False, and the list is empty, if memory is short.
static PL_NOINLINE bool list_own_listeners(const Actor *receiver, const Delivery *delivery, uint64_t from,
                                           KeyedArray *list) {
    const ploy_allocator *allocator = pl_allocator(receiver);
    const LinkId heads[] = {pl_ties(receiver)->own, pl_ties(receiver)->following};
    bool ok = true;
    for (size_t i = 0; i < PL_COUNT(heads); i++) {
        for (LinkId id = heads[i]; id && ok; id = pl_link_in(receiver->shard, id)->next_own) {
            const Link *link = earlier_listener(delivery, pl_link_in(receiver->shard, id), NULL, from);
            ok = !link || PL_RESERVE(allocator, *list, list->count + 1);
            if (link && ok) list->items[list->count++] = (Keyed){link->serial, id};
        }
    }
    ok = ok && pl_sort_keyed(allocator, list, &receiver->world->spare, 0);
    if (!ok) list->count = 0;
    return ok;
}

// Serves such a list. A link that has ended since is passed over, and so is a newer one with its id. This and
// those below return false if the budget has run out.
static PL_NOINLINE bool serve_own_listeners(const Actor *receiver, Delivery *delivery,
                                            const KeyedArray *list) {
    Turn turn = {pl_id(receiver).bits, 0};
    for (uint32_t i = 0; i < list->count && pl_id(receiver).bits == turn.agent; i++) {
        turn.connection = list->items[i].key;
        Link *link = pl_link_in(receiver->shard, (LinkId)list->items[i].value);
        if (!earlier_listener(delivery, link, NULL, turn.connection)) continue;
        if (!pay_for_turn(delivery, turn)) return false;
        pl_listener_hear(&delivery->context, receiver->shard, link);
        if (!delivery->is_last_words) pl_settle_drain(receiver->world);
    }
    return true;
}

static bool deliver_to_receiver(Delivery *delivery) {
    World *world = delivery->context.actor.world;
    const Message *message = delivery->context.message;
    Actor receiver = pl_actor_of(world, message->receiver);
    if (!receiver.shard) return true;
    const Type *type = receiver.shard->type;
    Turn turn = {message->receiver.bits, delivery->progress->connection};

    for (; turn.connection < type->handler_count && !delivery->is_last_words; turn.connection++) {
        if (type->handlers[turn.connection].event != message->event) continue;
        if (!pay_for_turn(delivery, turn)) return false;
        call_type_handler(&delivery->context, receiver.shard, receiver.row, &type->handlers[turn.connection]);
        pl_settle_drain(world);
        if (pl_id(&receiver).bits != turn.agent) return true;
    }
    uint32_t searches = 0;
    for (Link *link; (link = next_own_listener(&receiver, delivery, turn.connection)) != NULL;
         turn.connection++) {
        turn.connection = link->serial;
        if (PL_UNLIKELY(++searches == MOST_SEARCHES)) {
            KeyedArray rest = {0};
            bool is_listed = list_own_listeners(&receiver, delivery, turn.connection, &rest);
            bool is_done = serve_own_listeners(&receiver, delivery, &rest);
            PL_ARRAY_FREE(pl_allocator(&receiver), rest);
            if (is_listed) return is_done;
        }
        if (!pay_for_turn(delivery, turn)) return false;
        pl_listener_hear(&delivery->context, receiver.shard, link);
        if (!delivery->is_last_words) pl_settle_drain(world);
        if (pl_id(&receiver).bits != turn.agent) break;
    }
    return true;
}

static Turn turn_of(const World *world, LinkId id) {
    return (Turn){pl_link_owner_id(world, id).bits, pl_link(world, id)->serial};
}

// The first follower from `id` on that has not had its turn; or 0.
PL_INLINE LinkId skip_served(const World *world, const Progress *progress, LinkId id) {
    Turn next = {progress->agent, progress->connection};
    while (next.agent && id && comes_before(turn_of(world, id), next)) id = pl_link(world, id)->next;
    return id;
}

// The first of the sender's followers, oldest first; or 0 if none listens to this event.
PL_INLINE LinkId first_follower(World *world, const Message *message) {
    Actor sender = pl_actor_of(world, message->sender);
    Ties *ties = sender.shard ? pl_ties(&sender) : NULL;
    if (!ties || !pl_is_followed_for(ties, message->event)) return 0;
    if (ties->followers_unsorted) pl_links_sort(world, &ties->followers, pl_link_is_older);
    ties->followers_unsorted = false;
    return ties->followers;
}

// Lets the followers from *cursor on hear, up to the first whose turn is not before `end`, if there is an
// end. The cursor is in the world, where it is moved on if the link that it names ends meanwhile.
PL_INLINE bool serve_followers(Delivery *delivery, LinkId *cursor, const Turn *end) {
    World *world = delivery->context.actor.world;
    uint16_t event = delivery->context.message->event;
    uint64_t last_connection = delivery->progress->last_connection;
    for (LinkId id = *cursor; id;) {
        Shard *shard = world->shards.items[id >> LINK_BITS];
        // Each link has to wait for the one before, so as little as can be lies on the way from one to the
        // next.
        do {
            Link *link = pl_link_in(shard, id);
            bool hears = link->event == event && link->serial <= last_connection;
            if (hears && end && !comes_before(turn_of(world, id), *end)) return true;
            if (hears && !pay_for_turn(delivery, (Turn){shard->ids[link->row].bits, link->serial}))
                return false;
            *cursor = id = link->next;
            if (!hears) continue;
            pl_listener_hear(&delivery->context, shard, link);
            if (!delivery->is_last_words) pl_settle_drain(world);
            if (PL_UNLIKELY(world->follower_moved)) {
                world->follower_moved = delivery->is_last_words; // a delivery around this one must see it too
                id = *cursor;
            }
        } while (id && id >> LINK_BITS == shard->index);
    }
    return true;
}

// The connection of a member of the audience that is still there and has yet to hear, or else NO_CONNECTION.
PL_INLINE uint64_t member_connection(const World *world, const Shard *shard, Keyed member,
                                     const Progress *progress) {
    uint64_t connection = member.value;
    if (pl_member_is_link(member)) {
        const Link *link = pl_member_link(world, member);
        if (!link || link->serial > progress->last_connection) return NO_CONNECTION;
        connection = link->serial;
    } else if (shard->ids[member.key % SHARD_ROWS].bits != member.key ||
               member.key >> SLOT_BITS > progress->last_birth) {
        return NO_CONNECTION;
    }
    return member.key == progress->agent && connection < progress->connection ? NO_CONNECTION : connection;
}

static PL_NOINLINE bool serve_followers_before(Delivery *delivery, Turn end) {
    return serve_followers(delivery, &delivery->context.actor.world->next_follower[FOLLOWER_OF_DELIVERY],
                           &end);
}

// Goes through the first `count` members of the audience, and the sender's followers who come between them.
static bool serve_audience(Delivery *delivery, const KeyedArray *members, uint32_t count) {
    World *world = delivery->context.actor.world;
    const Progress *progress = delivery->progress;
    for (uint32_t i = progress->agent ? pl_keyed_find(members->items, count, progress->agent) : 0; i < count;
         i++) {
        Keyed member = members->items[i];
        Shard *shard = pl_shard_at(world, (ploy_agent){member.key});
        Turn turn = {member.key, member_connection(world, shard, member, progress)};
        if (PL_UNLIKELY(world->next_follower[FOLLOWER_OF_DELIVERY]) && turn.connection != NO_CONNECTION) {
            if (!serve_followers_before(delivery, turn)) return false;
            turn.connection = member_connection(world, shard, member, progress);
        }
        if (turn.connection == NO_CONNECTION) continue;
        if (!pay_for_turn(delivery, turn)) return false;
        if (pl_member_is_link(member))
            pl_listener_hear(&delivery->context, shard, pl_link(world, (LinkId)member.value));
        else
            call_type_handler(&delivery->context, shard, (uint32_t)(member.key % SHARD_ROWS),
                              &shard->type->handlers[turn.connection]);
        pl_settle_drain(world);
    }
    return true;
}

PL_INLINE void begin_progress(World *world, Progress *progress) {
    *progress =
        (Progress){true, FIRST_CONNECTION + world->connections, world->births, 0, 0, ++world->arrivals};
}

PL_INLINE void begin_delivery(Delivery *delivery, World *world, const Message *message, Progress *progress,
                              bool is_last_words) {
    delivery->context = world->host;
    delivery->context.caller = CALLER_HANDLER;
    delivery->context.message = message;
    delivery->progress = progress;
    delivery->budget = INT64_MAX;
    delivery->is_last_words = is_last_words;
    world->arrival = progress->arrival;
}

Delivered pl_deliver(World *world, const Message *message, Progress *progress, int64_t *budget) {
    Event *event = pl_event(world, message->event);
    Audience *audience = &event->audience;
    bool is_broadcast = pl_is_anyone(message->receiver), has_audience = is_broadcast && audience->listening;
    // Whoever has joined since a delivery paused does not hear it, and need not be sorted in.
    bool is_resumed = progress->agent;
    if (has_audience && !(is_resumed && audience->kept) && !pl_audience_prepare(world, event)) {
        pl_starve(&world->host.actor, "emitting an event");
        return DELIVERY_STARVED;
    }
    uint32_t count = has_audience ? audience->sorted_count : 0;
    audience->in_use = true;
    if (!progress->begun) {
        begin_progress(world, progress);
        pl_host_hears(world, message, HEAR_ALL | HEAR_AND_SETTLE);
    }

    Delivery delivery;
    begin_delivery(&delivery, world, message, progress, false);
    delivery.budget = *budget;
    LinkId *cursor = &world->next_follower[FOLLOWER_OF_DELIVERY],
           *kept = &world->next_follower[FOLLOWER_OF_PAUSE];
    *cursor = !is_broadcast ? 0
              : is_resumed  ? skip_served(world, progress, *kept)
                            : first_follower(world, message);
    bool is_done = is_broadcast ? (!count || serve_audience(&delivery, &audience->members, count)) &&
                                      serve_followers(&delivery, cursor, NULL)
                                : deliver_to_receiver(&delivery);
    if (!is_done) *kept = *cursor;
    *cursor = 0;
    *budget = delivery.budget;
    audience->in_use = false;
    return is_done ? DELIVERY_DONE : DELIVERY_PAUSED;
}

void pl_deliver_to_followers(World *world, const Message *message, const Progress *paused) {
    Progress progress;
    if (paused)
        progress = *paused;
    else
        begin_progress(world, &progress);
    uint64_t interrupted = world->arrival;
    Delivery delivery;
    begin_delivery(&delivery, world, message, &progress, true);
    if (pl_is_anyone(message->receiver)) {
        world->next_follower[FOLLOWER_OF_LAST_WORDS] =
            skip_served(world, &progress, first_follower(world, message));
        serve_followers(&delivery, &world->next_follower[FOLLOWER_OF_LAST_WORDS], NULL);
    } else {
        deliver_to_receiver(&delivery);
    }
    world->arrival = interrupted;
}
