// The death of an agent (R5).
#include "runtime/audience.h"
#include "runtime/backlog.h"
#include "runtime/delivery.h"
#include "runtime/events.h"
#include "runtime/holds.h"
#include "runtime/host_listeners.h"
#include "runtime/schedule.h"
#include "runtime/settle.h"
#include "runtime/tasks.h"

const ploy_event ploy_destroyed_event = {.size = sizeof(ploy_event),
                                         .describes = PLOY_DESCRIBES_EVENT,
                                         .name = "destroyed",
                                         .doc = "An agent's last event.",
                                         .payload_size = sizeof(ploy_destroyed),
                                         PLOY_MEMBERS(PLOY_FIELD(ploy_destroyed, agent))};

static void say_last_words(const Actor *doomed) {
    World *world = doomed->world;
    const Ties *ties = pl_ties(doomed);
    bool is_followed = ties && (ties->followers || ties->host_listeners);
    if (is_followed) pl_backlog_last_words(doomed);

    ploy_destroyed payload = {pl_id(doomed)};
    Message message = {EVENT_DESTROYED, payload.agent, PLOY_ANYONE, &payload};
    pl_host_hears(world, &message, HEAR_ALL);
    if (is_followed) pl_deliver_to_followers(world, &message, NULL);
    if (pl_event(world, EVENT_DESTROYED)->audience.listening) pl_backlog_add_destroyed(world, &message);
}

// The commands that its cleanups raised are applied when it is gone, too late for the listeners that name it.
static void say_last_commands(const Actor *doomed, uint32_t first) {
    World *world = doomed->world;
    for (uint32_t at = first, end = world->raised.count; at < end;) {
        const Effect *effect = (const Effect *)(world->raised.items + at);
        at += effect->size;
        if (effect->kind != EFFECT_COMMAND || !ploy_same(effect->source, pl_id(doomed))) continue;
        Message message = pl_envelope_open(effect);
        Payload copy;
        pl_message_keep_payload(world, &message, &copy);
        pl_host_hears(world, &message, HEAR_NAMED);
    }
}

// A keep stays with its frame, deaf, for the sake of the events that it has.
static void end_connections(const Actor *doomed) {
    World *world = doomed->world;
    Ties *ties = pl_ties(doomed);
    while (ties->followers) {
        Actor follower = pl_link_owner(world, ties->followers);
        if (pl_link(world, ties->followers)->kind == LINK_KEEP)
            pl_link_detach(world, ties->followers);
        else
            pl_link_end(&follower, ties->followers);
    }
    while (ties->askers) pl_link_detach(world, ties->askers); // only in a broken world, which may lack holds
    while (ties->own) pl_link_end(doomed, ties->own);
    pl_host_listeners_end(world, &ties->host_listeners);
}

static void destroy_agent(const Actor *doomed) {
    uint32_t first_raised = doomed->world->raised.count;
    say_last_words(doomed);
    pl_tasks_cancel_all(doomed);
    if (pl_ties(doomed)) {
        if (pl_ties(doomed)->host_listeners) say_last_commands(doomed, first_raised);
        pl_holders_unwind(doomed);
        end_connections(doomed);
    }
    pl_timers_cancel(doomed, pl_agent(doomed));
    pl_audience_remove_agent(doomed);
    pl_shard_vacate(doomed->world, doomed->shard, doomed->row);
}

ploy_status pl_apply_destroy(World *world, const Effect *effect) {
    Actor doomed = pl_actor_of(world, effect->target);
    if (!doomed.shard) return PLOY_ERROR_GONE;
    destroy_agent(&doomed);
    return PLOY_OK;
}

ploy_status ploy_destroy(ploy_context *context, ploy_agent agent) {
    ploy_status status = pl_may_affect(context, agent, __func__);
    if (status) return status;
    if (!pl_is_between_ticks(context))
        return pl_effect_raise(context, EFFECT_DESTROY, agent, NULL, 0, __func__);
    World *world = context->actor.world;
    Actor doomed = pl_actor_of(world, agent);
    pl_settle_begin(world);
    destroy_agent(&doomed);
    return pl_settle_finish(world, PLOY_OK);
}
