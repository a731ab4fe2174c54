#include "runtime/audience.h"

static void drop_stale_members(const World *world, Audience *audience) {
    uint32_t count = 0, sorted_count = 0;
    for (uint32_t i = 0; i < audience->members.count; i++) {
        Keyed member = audience->members.items[i];
        bool is_there = pl_member_is_link(member) ? pl_member_link(world, member) != NULL
                                                  : pl_shard_of(world, (ploy_agent){member.key}) != NULL;
        if (is_there) audience->members.items[count++] = member;
        if (i < audience->sorted_count) sorted_count = count;
    }
    audience->members.count = count;
    audience->sorted_count = sorted_count;
}

// If memory is short, the list is given up, to be made again when it is needed.
static void add_member(World *world, Audience *audience, Keyed member) {
    KeyedArray *members = &audience->members;
    if (members->count == members->capacity && members->count / 2 > audience->listening && !audience->in_use)
        drop_stale_members(world, audience);
    if (!PL_RESERVE(&world->def.allocator, *members, members->count + 1)) {
        audience->kept = false;
        return;
    }
    bool is_in_order = !members->count || members->items[members->count - 1].key <= member.key;
    if (is_in_order && audience->sorted_count == members->count) audience->sorted_count++;
    members->items[members->count++] = member;
}

static Keyed member_for_link(const World *world, LinkId id) {
    return (Keyed){pl_link_owner_id(world, id).bits, pl_member_value(id, pl_link(world, id))};
}

void pl_audience_add_link(World *world, LinkId id) {
    Audience *audience = &pl_event(world, pl_link(world, id)->event)->audience;
    audience->listening++;
    if (audience->kept) add_member(world, audience, member_for_link(world, id));
}

void pl_audience_add_agent(const Actor *actor) {
    const Type *type = actor->shard->type;
    for (uint32_t i = 0; i < type->handler_count; i++) {
        Audience *audience = &pl_event(actor->world, type->handlers[i].event)->audience;
        audience->listening++;
        if (audience->kept) add_member(actor->world, audience, (Keyed){pl_id(actor).bits, i});
    }
}

void pl_audience_remove_agent(const Actor *actor) {
    const Type *type = actor->shard->type;
    for (uint32_t i = 0; i < type->handler_count; i++)
        pl_event(actor->world, type->handlers[i].event)->audience.listening--;
}

// Adds an agent's listeners, for which there is room, in the order in which they connected.
static void gather_agent(const Actor *actor, Event *event) {
    KeyedArray *members = &event->audience.members;
    const Type *type = actor->shard->type;
    for (uint32_t i = 0; i < type->handler_count; i++) {
        if (type->handlers[i].event == event->entry.id)
            members->items[members->count++] = (Keyed){pl_id(actor).bits, i};
    }
    uint32_t first = members->count;
    for (LinkId id = pl_links_own(actor); id; id = pl_link_in(actor->shard, id)->next_own) {
        const Link *link = pl_link_in(actor->shard, id);
        if (pl_link_listens(link) && link->event == event->entry.id && !link->target.bits)
            members->items[members->count++] = member_for_link(actor->world, id);
    }
    for (uint32_t last = members->count; first + 1 < last; first++, last--) {
        Keyed newer = members->items[first];
        members->items[first] = members->items[last - 1];
        members->items[last - 1] = newer;
    }
}

static bool may_have_listeners(const Shard *shard, const Event *event) {
    uint32_t i = 0;
    while (i < shard->type->handler_count && shard->type->handlers[i].event != event->entry.id) i++;
    return shard->ties || i < shard->type->handler_count;
}

static bool gather_audience(World *world, Event *event) {
    Audience *audience = &event->audience;
    if (!PL_RESERVE(&world->def.allocator, audience->members, audience->listening)) return false;
    audience->members.count = 0;
    for (uint32_t i = 0; i < world->shards.count && audience->members.count < audience->listening; i++) {
        Actor actor = {world, &world->worker, world->shards.items[i], 0};
        if (!may_have_listeners(actor.shard, event)) continue;
        for (; actor.row < actor.shard->used; actor.row++) {
            if (pl_id(&actor).bits) gather_agent(&actor, event);
        }
    }
    audience->kept = true;
    audience->sorted_count = 0;
    return true;
}

bool pl_audience_tidy(World *world, Event *event) {
    Audience *audience = &event->audience;
    if (!audience->kept && !gather_audience(world, event)) return false;
    if (audience->members.count > audience->listening) drop_stale_members(world, audience);
    if (!pl_sort_keyed(&world->def.allocator, &audience->members, &world->spare, SLOT_BITS)) return false;
    audience->sorted_count = audience->members.count;
    return true;
}
