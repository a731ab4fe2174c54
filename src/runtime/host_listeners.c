#include "runtime/host_listeners.h"

#include "base/error.h"
#include "runtime/settle.h"

// It is on its event's list, or on its sender's if it names one. Lists link by index, and index 0 is unused.
typedef struct HostListener {
    ploy_handler_fn *hear; // NULL once it has ended
    void *user;
    ploy_agent from;
    uint64_t serial;
    uint32_t previous, next; // the first one's `previous` is the last
    uint32_t next_free;
    uint16_t event;
} HostListener;

// An id is the serial above the index.
enum { LISTENER_BITS = 24, MOST_LISTENERS = 1 << LISTENER_BITS };

static uint32_t *listener_list(World *world, uint16_t event, ploy_agent from) {
    if (pl_is_anyone(from)) return &pl_event(world, event)->host_listeners;
    return &pl_ties_at(world, from)->host_listeners;
}

// While listeners are being called, an ended one keeps its `next` and is not reused, so that a caller who
// stands on it can still go on.
static void end_listener(World *world, uint32_t *list, uint32_t index) {
    HostListener *all = world->listeners.items, *listener = &all[index];
    *(*list == index ? list : &all[listener->previous].next) = listener->next;
    if (*list) all[listener->next ? listener->next : *list].previous = listener->previous;
    pl_event(world, listener->event)->host_listener_count--;

    uint32_t *heap = world->hearing_depth ? &world->ended_listeners : &world->free_listeners;
    listener->hear = NULL;
    listener->next_free = *heap;
    *heap = index;
}

void pl_host_listeners_end(World *world, uint32_t *list) {
    while (*list) end_listener(world, list, *list);
}

static uint32_t take_free_listener(World *world) {
    uint32_t index = world->free_listeners;
    if (index) {
        world->free_listeners = world->listeners.items[index].next_free;
        return index;
    }
    index = world->listeners.count ? world->listeners.count : 1;
    if (index == MOST_LISTENERS || !PL_RESERVE(&world->def.allocator, world->listeners, index + 1)) return 0;
    world->listeners.count = index + 1;
    return index;
}

ploy_listener ploy_listen(ploy_context *context, const ploy_event *event, ploy_agent from,
                          ploy_handler_fn *hear, void *user) {
    const ploy_listener none = {0};
    if (pl_may_change_now(context, __func__)) return none;
    World *world = context->actor.world;
    Event *known = pl_event_for(context, event, __func__);
    Shard *shard = pl_shard_of(world, from);
    if (!known) return none;
    if (!hear || (!shard && !pl_is_anyone(from))) {
        if (hear)
            pl_fail_gone(context, __func__, from);
        else
            pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_listen: the function is NULL");
        return none;
    }
    uint32_t index = !shard || pl_shard_add_ties(world, shard) ? take_free_listener(world) : 0;
    if (!index) {
        pl_starve(&context->actor, __func__);
        return none;
    }

    HostListener *all = world->listeners.items;
    uint32_t *list = listener_list(world, known->entry.id, from);
    all[index] = (HostListener){hear, user, from, ++world->listener_serial, index, 0, 0, known->entry.id};
    if (*list) {
        all[index].previous = all[*list].previous;
        all[all[index].previous].next = all[*list].previous = index;
    } else {
        *list = index;
    }
    known->host_listener_count++;
    world->has_named_listeners |= shard != NULL;
    return (ploy_listener){world->listener_serial << LISTENER_BITS | index};
}

ploy_status ploy_unlisten(ploy_context *context, ploy_listener listener) {
    if (!context) return PLOY_ERROR_ARGUMENT;
    World *world = context->actor.world;
    // A broken world allows this, so that the host can let go of what its listeners point to.
    ploy_status status = world->broken && !world->logging ? PLOY_OK : pl_may_change_now(context, __func__);
    if (status) return status;
    uint32_t index = (uint32_t)(listener.bits % MOST_LISTENERS);
    const HostListener *found =
        index && index < world->listeners.count ? &world->listeners.items[index] : NULL;
    if (!found || !found->hear || (found->serial << LISTENER_BITS | index) != listener.bits)
        return pl_error(&context->actor.worker->error, PLOY_ERROR_GONE,
                        "ploy_unlisten: the listener has ended");
    end_listener(world, listener_list(world, found->event, found->from), index);
    return PLOY_OK;
}

void pl_host_listeners_call(World *world, const Message *message, uint32_t how) {
    Actor sender = pl_actor_of(world, message->sender);
    uint32_t general = how & HEAR_GENERAL ? pl_event(world, message->event)->host_listeners : 0;
    uint32_t named =
        (how & HEAR_NAMED) && sender.shard && pl_ties(&sender) ? pl_ties(&sender)->host_listeners : 0;
    uint64_t last = world->listener_serial;
    ploy_context context = {.actor = world->host.actor, .caller = CALLER_LISTENER, .message = message};

    world->hearing_depth++;
    while (general || named) {
        const HostListener *all = world->listeners.items;
        bool general_first = !named || (general && all[general].serial < all[named].serial);
        const HostListener *listener = &all[general_first ? general : named];
        if (listener->serial > last) break;
        *(general_first ? &general : &named) = listener->next;
        if (!listener->hear || listener->event != message->event) continue;
        listener->hear(&context, listener->user, message->payload);
        if (how & HEAR_AND_SETTLE) pl_settle_drain(world);
    }
    if (--world->hearing_depth) return;
    while (world->ended_listeners) {
        uint32_t index = world->ended_listeners;
        world->ended_listeners = world->listeners.items[index].next_free;
        world->listeners.items[index].next_free = world->free_listeners;
        world->free_listeners = index;
    }
}

// Whether it is the first of those that name an agent.
static bool heads_named_list(const World *world, uint32_t index) {
    const HostListener *all = world->listeners.items, *listener = &all[index];
    return listener->hear && !pl_is_anyone(listener->from) && all[listener->previous].next != index;
}

bool pl_host_listeners_prepare(World *world, Shard *const *shards, uint32_t count) {
    for (uint32_t index = 1; world->has_named_listeners && index < world->listeners.count; index++) {
        if (!heads_named_list(world, index)) continue;
        uint32_t at = pl_shard_index_of(world->listeners.items[index].from);
        if (at < count && !pl_shard_add_ties(world, shards[at])) return false;
    }
    return true;
}

void pl_host_listeners_rejoin(World *world) {
    if (!world->has_named_listeners) return;
    for (uint32_t i = 0; i < world->shards.count; i++) {
        const Shard *shard = world->shards.items[i];
        for (uint32_t row = 0; shard->ties && row < shard->used; row++) shard->ties[row].host_listeners = 0;
    }
    for (uint32_t index = 1; index < world->listeners.count; index++) {
        if (!heads_named_list(world, index)) continue;
        ploy_agent from = world->listeners.items[index].from;
        if (pl_shard_of(world, from))
            pl_ties_at(world, from)->host_listeners = index;
        else
            pl_host_listeners_end(world, &(uint32_t){index});
    }
}

void pl_host_listeners_free(World *world) {
    PL_ARRAY_FREE(&world->def.allocator, world->listeners);
}
