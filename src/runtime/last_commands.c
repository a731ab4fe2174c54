// Think's effects are sorted by agent already. Those of settle are chained by agent when a death first needs
// that, so that many deaths in one chain do not each look through the whole queue. An agent's `last_command`
// is never cleared: it counts only if it names an entry that is the agent's.
#include "runtime/last_commands.h"

#include "runtime/events.h"
#include "runtime/host_listeners.h"
#include "runtime/settle.h"

static const Effect *queued_effect(const World *world, uint32_t position) {
    uint32_t split = world->applying.count;
    return (const Effect *)(position < split ? world->applying.items + position
                                             : world->raised.items + (position - split));
}

// NULL if the agent, which has ties, has none.
static QueuedCommand *last_queued_command(const Actor *actor) {
    const QueuedCommands *commands = &actor->world->commands;
    uint32_t last = pl_ties(actor)->last_command;
    bool has_any =
        last < commands->entries.count && ploy_same(commands->entries.items[last].source, pl_id(actor));
    return has_any ? &commands->entries.items[last] : NULL;
}

static void chain_command(const Actor *source, uint32_t position) {
    World *world = source->world;
    QueuedCommands *commands = &world->commands;
    uint32_t index = commands->entries.count;
    if (!pl_shard_add_ties(world, source->shard) ||
        !PL_RESERVE(pl_allocator(source), commands->entries, index + 1)) {
        pl_starve(source, "finding its last commands");
        return;
    }
    QueuedCommand *last = last_queued_command(source);
    commands->entries.items[commands->entries.count++] =
        (QueuedCommand){pl_id(source), position, last ? last->next : index};
    if (last) last->next = index;
    pl_ties(source)->last_command = index;
}

static void chain_new_commands(World *world) {
    uint32_t *at = &world->commands.indexed;
    if (*at < world->applied_bytes) *at = world->applied_bytes;
    while (*at < world->applying.count + world->raised.count) {
        const Effect *effect = queued_effect(world, *at);
        Actor source = pl_actor_of(world, effect->source);
        if (effect->kind == EFFECT_COMMAND && source.shard) chain_command(&source, *at);
        *at += effect->size;
    }
}

static void say_command(World *world, const Effect *effect) {
    Message message = pl_envelope_open(effect);
    Payload copy;
    pl_message_keep_payload(world, &message, &copy);
    pl_host_hears(world, &message, HEAR_NAMED);
}

void pl_last_commands_say(const Actor *doomed) {
    World *world = doomed->world;
    const Keyed *order = world->order.items;
    uint32_t first = world->applied_thoughts, count = world->order.count;
    if (first < count) first += pl_keyed_find(order + first, count - first, pl_id(doomed).bits);
    for (; first < count && order[first].key == pl_id(doomed).bits; first++) {
        const Effect *effect = pl_thought_effect(world, first);
        if (effect->kind == EFFECT_COMMAND) say_command(world, effect);
    }

    chain_new_commands(world);
    const QueuedCommand *last = last_queued_command(doomed), *command = last;
    if (!last) return;
    do {
        command = &world->commands.entries.items[command->next];
        if (command->position >= world->applied_bytes)
            say_command(world, queued_effect(world, command->position));
    } while (command != last);
}
