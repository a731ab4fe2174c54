// Asking about agents: whether they live, what they are, their names and their random streams.
#include <inttypes.h>

#include "base/hash.h"
#include "runtime/context.h"
#include "runtime/witness.h"

static const Shard *shard_for(const ploy_context *context, ploy_agent agent) {
    return context ? pl_shard_of(context->actor.world, agent) : NULL;
}

bool ploy_alive(ploy_context *context, ploy_agent agent) {
    return shard_for(context, agent) != NULL;
}

bool ploy_agent_is(ploy_context *context, ploy_agent agent, const ploy_type *type) {
    const Shard *shard = shard_for(context, agent);
    return shard && pl_type_as(shard->type, type);
}

const ploy_type *ploy_agent_type(ploy_context *context, ploy_agent agent) {
    const Shard *shard = shard_for(context, agent);
    return shard ? &shard->type->def : NULL;
}

uint64_t ploy_agent_number(ploy_agent agent) {
    return agent.bits >> SLOT_BITS;
}

uint32_t ploy_agent_count(ploy_context *context, const ploy_type *type) {
    if (!context) return 0;
    const World *world = context->actor.world;
    if (!type) return world->living;
    const Type *base = pl_type_for(context, type, __func__);
    uint32_t count = 0;
    for (uint32_t id = 1; base && id <= world->types.entries.count; id++)
        count += pl_type_is(pl_type(world, id), base) ? pl_type(world, id)->living : 0;
    return count;
}

uint64_t ploy_host_value(ploy_context *context, ploy_agent agent) {
    const Shard *shard = shard_for(context, agent);
    return shard && shard->host_values ? shard->host_values[pl_row_of(agent)] : 0;
}

ploy_status ploy_host_value_set(ploy_context *context, ploy_agent agent, uint64_t value) {
    ploy_status status = pl_may_change_now(context, __func__);
    if (status) return status;
    Shard *shard = pl_shard_of(context->actor.world, agent);
    if (!shard) return pl_fail_gone(context, __func__, agent);
    if (!pl_shard_add_host_values(context->actor.world, shard)) return pl_starve(&context->actor, __func__);
    shard->host_values[pl_row_of(agent)] = value;
    pl_witness(context->actor.world, DEED_HOST_VALUE, &agent);
    return PLOY_OK;
}

// A shard keeps its type for ever, so an id tells the type of a dead agent too.
void pl_agent_print_name(const World *world, Text *text, ploy_agent agent) {
    uint64_t number = ploy_agent_number(agent), shard = (agent.bits >> ROW_BITS) % MOST_SHARDS;
    if (number && number <= world->births && shard < world->shards.count)
        pl_text_add(text, "%s#%" PRIu64, world->shards.items[shard]->type->entry.name, number);
    else
        pl_text_add(text, pl_is_anyone(agent) ? "anyone" : "none");
}

size_t ploy_agent_name(ploy_context *context, ploy_agent agent, char *text, size_t size) {
    Text out = pl_text(text, size);
    if (context) pl_agent_print_name(context->actor.world, &out, pl_is_anyone(agent) ? PLOY_NONE : agent);
    return out.length;
}

static uint32_t draw_random(ploy_context *context, const char *function) {
    if (context && context->caller == CALLER_POST) pl_may_change_now(context, function);
    if (!context || context->caller == CALLER_POST || pl_may_change(context, function)) return 0;
    const Actor *actor = &context->actor;
    uint32_t *draws = actor->shard ? &pl_agent(actor)->draws : &actor->world->host_draws;
    return pl_random_at(actor->world->stream_seed, ploy_agent_number(pl_id(actor)), (*draws)++);
}

uint32_t ploy_random(ploy_context *context) {
    return draw_random(context, __func__);
}

uint32_t ploy_random_below(ploy_context *context, uint32_t limit) {
    return (uint32_t)((uint64_t)draw_random(context, __func__) * limit >> 32);
}

float ploy_random_unit(ploy_context *context) {
    return (float)(draw_random(context, __func__) >> 8) * 0x1p-24F;
}
