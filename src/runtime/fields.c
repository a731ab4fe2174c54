#include "runtime/fields.h"

#include "runtime/members.h"
#include "runtime/witness.h"

enum { WRITE_PACK = 64 };

static PL_COLD void *wrong_type(const ploy_context *context, const Shard *shard, const ploy_type *type,
                                const char *function) {
    pl_fail_loudly(context, PLOY_ERROR_ARGUMENT, "%s: the agent is a %s, not a %.60s", function,
                   shard->type->entry.name, type && type->name ? type->name : "NULL type");
    return NULL;
}

static PL_COLD void *is_private(const ploy_context *context, const char *name, const char *function) {
    pl_fail_loudly(context, PLOY_ERROR_REFUSED,
                   "%s: %s is private, and in think only its own agent can read it", function, name);
    return NULL;
}

static bool is_thinking(const ploy_context *context) {
    return context->actor.world->phase == PHASE_THINK;
}

static const unsigned char *published_row(const Shard *shard, uint32_t row) {
    return shard->published + (size_t)row * shard->type->shared_size;
}

void *ploy_self(ploy_frame *frame, const ploy_type *type) {
    if (PL_UNLIKELY(!frame || !frame->actor.shard)) {
        if (frame)
            pl_fail_loudly(frame, PLOY_ERROR_REFUSED,
                           "ploy_self: this needs the frame of an agent's callback");
        return NULL;
    }
    const Actor *actor = &frame->actor;
    if (PL_UNLIKELY(!pl_type_as(actor->shard->type, type)))
        return wrong_type(frame, actor->shard, type, __func__);
    if (frame->caller != CALLER_TEST) pl_agent_written(actor);
    return pl_fields(actor);
}

const void *ploy_read(ploy_context *context, ploy_agent agent, const ploy_type *type) {
    const Shard *shard = context ? pl_shard_of(context->actor.world, agent) : NULL;
    if (!shard) return NULL;
    const Type *as = pl_type_as(shard->type, type);
    if (PL_UNLIKELY(!as)) return wrong_type(context, shard, type, __func__);
    if (!is_thinking(context)) return shard->fields + (size_t)pl_row_of(agent) * shard->stride;
    if (PL_UNLIKELY(as->def.private_fields)) return is_private(context, as->entry.name, __func__);
    return published_row(shard, pl_row_of(agent));
}

// The agent to be written; or one with a NULL shard, having reported why not.
static Actor writable_agent(ploy_context *context, ploy_agent agent, const char *function) {
    Actor none = {0};
    if (context && context->caller == CALLER_HOST && is_thinking(context)) {
        pl_fail_loudly(context, PLOY_ERROR_REFUSED,
                       "%s: in think, call this with the callback's frame and not with the world", function);
        return none;
    }
    if (pl_may_affect(context, agent, function)) return none;
    if (ploy_same(agent, pl_id(&context->actor))) return context->actor;
    if (is_thinking(context)) {
        pl_fail_loudly(context, PLOY_ERROR_REFUSED,
                       "%s: in think an agent changes only itself; send the other an event", function);
        return none;
    }
    return pl_may_change_now(context, function) ? none : pl_actor_of(context->actor.world, agent);
}

static PL_NOINLINE void *write_with_checks(ploy_context *context, ploy_agent agent, const ploy_type *type,
                                           const char *function) {
    Actor actor = writable_agent(context, agent, function);
    if (!actor.shard) return NULL;
    if (!pl_type_as(actor.shard->type, type)) return wrong_type(context, actor.shard, type, function);
    pl_witness(actor.world, DEED_WRITE, &agent);
    pl_agent_written(&actor);
    return pl_fields(&actor);
}

// Whether the host is the caller, and a write needs no more than the checks of its agent.
PL_INLINE bool can_write_freely(const ploy_context *context) {
    return context && pl_is_host_at_leisure(context) && !context->actor.world->witness;
}

PL_INLINE void *write_one(ploy_context *context, ploy_agent agent, const ploy_type *type,
                          const char *function) {
    if (can_write_freely(context)) {
        Actor actor = pl_actor_of(context->actor.world, agent);
        if (PL_LIKELY(actor.shard && pl_type_as(actor.shard->type, type))) {
            void *fields = pl_fields(&actor);
            pl_agent_written(&actor);
            return fields;
        }
    }
    return write_with_checks(context, agent, type, function);
}

void *ploy_write(ploy_context *context, ploy_agent agent, const ploy_type *type) {
    return write_one(context, agent, type, __func__);
}

// Asks for the ids and the fields of some agents, and notes their shards. Returns how many come before one
// that has no row. It writes nothing else, so nothing keeps its misses from overlapping.
PL_INLINE size_t prefetch_rows(const World *world, const ploy_agent *agents, size_t count, void **fields,
                               Shard **shards) {
    Shard *const *all = world->shards.items;
    const uint32_t shard_count = world->shards.count;
    for (size_t i = 0; i < count; i++) {
        size_t index = pl_shard_index_of(agents[i]), row = pl_row_of(agents[i]);
        if (PL_UNLIKELY(index >= shard_count || !agents[i].bits || row >= all[index]->used)) return i;
        Shard *shard = all[index];
        void *found = shard->fields + row * shard->stride;
        PL_PREFETCH(&shard->ids[row]);
        PL_PREFETCH(found);
        fields[i] = found;
        shards[i] = shard;
    }
    return count;
}

// Returns how many come before one that is gone or is not a `type`.
PL_INLINE size_t write_pack_freely(World *world, const ploy_agent *agents, size_t count,
                                   const ploy_type *type, void **fields) {
    Shard *shards[WRITE_PACK];
    const Type *known = NULL;
    count = prefetch_rows(world, agents, count, fields, shards);
    for (size_t i = 0; i < count; i++) {
        Actor actor = {world, NULL, shards[i], pl_row_of(agents[i])};
        if (PL_UNLIKELY(actor.shard->ids[actor.row].bits != agents[i].bits)) return i;
        if (PL_UNLIKELY(actor.shard->type != known) && !pl_type_as(known = actor.shard->type, type)) return i;
        pl_agent_written(&actor);
    }
    return count;
}

size_t ploy_write_many(ploy_context *context, const ploy_agent *agents, size_t count, const ploy_type *type,
                       void **fields) {
    if (context && count && (!agents || !fields))
        pl_fail_loudly(context, PLOY_ERROR_ARGUMENT, "ploy_write_many: the agents or the fields are NULL");
    if (!agents || !fields) return 0;
    size_t missing = 0;
    for (size_t at = 0, end; at < count;) {
        end = count - at < WRITE_PACK ? count : at + WRITE_PACK;
        if (can_write_freely(context))
            at += write_pack_freely(context->actor.world, agents + at, end - at, type, fields + at);
        for (; at < end; at++) {
            fields[at] = write_one(context, agents[at], type, __func__);
            missing += !fields[at];
        }
    }
    return count - missing;
}

// A field that is one value; or NULL, having reported why not.
static const ploy_member *find_field(ploy_context *context, const Type *type, const char *name,
                                     const ploy_value *value, const char *function) {
    const ploy_member *field = name && value ? pl_member_find(type->def.members, name) : NULL;
    if (field && field->size == pl_kind_size(field->kind)) return field;
    if (!name || !value)
        pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: the name or the value is NULL", function);
    else
        pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: %s %s `%.60s`", function, type->entry.name,
                field ? "has an array, not one value, in" : "has no field", name);
    return NULL;
}

ploy_status ploy_field_get(ploy_context *context, ploy_agent agent, const char *name, ploy_value *value) {
    if (!context) return PLOY_ERROR_ARGUMENT;
    Actor actor = pl_actor_of(context->actor.world, agent);
    if (!actor.shard) return pl_fail_gone(context, __func__, agent);
    const ploy_member *field = find_field(context, actor.shard->type, name, value, __func__);
    if (!field) return PLOY_ERROR_ARGUMENT;

    bool is_frozen = is_thinking(context) && !ploy_same(agent, pl_id(&context->actor));
    if (is_frozen && field->offset >= actor.shard->type->shared_size) {
        is_private(context, name, __func__);
        return PLOY_ERROR_REFUSED;
    }
    const unsigned char *fields = is_frozen ? published_row(actor.shard, actor.row) : pl_fields(&actor);
    *value = (ploy_value){.kind = field->kind};
    memcpy(&value->as, fields + field->offset, field->size);
    if (field->kind == PLOY_KIND_AGENT && !pl_shard_of(actor.world, value->as.agent))
        value->as.agent = PLOY_NONE;
    return PLOY_OK;
}

bool pl_field_plan_write(ploy_context *context, const Type *type, const char *name, const ploy_value *value,
                         FieldWrite *write, const char *function) {
    const ploy_member *field = find_field(context, type, name, value, function);
    if (!field) return false;
    *write =
        (FieldWrite){field->offset, (uint32_t)(field - type->def.members), pl_value_for(field->kind, value)};
    if (field->kind == write->value.kind) return true;
    pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: `%s` is of kind %s, and the value of kind %s", function, name,
            pl_kind_explained(field->kind), pl_kind_explained(value->kind));
    return false;
}

static void write_field(const Actor *actor, const FieldWrite *write) {
    pl_agent_wrote(actor, pl_marks_of_field(write->index));
    memcpy((char *)pl_fields(actor) + write->offset, &write->value.as, pl_kind_size(write->value.kind));
}

ploy_status ploy_field_set(ploy_context *context, ploy_agent agent, const char *name,
                           const ploy_value *value) {
    ploy_status status = pl_may_affect(context, agent, __func__);
    if (status) return status;
    FieldWrite write;
    if (!pl_field_plan_write(context, pl_shard_at(context->actor.world, agent)->type, name, value, &write,
                             __func__))
        return PLOY_ERROR_ARGUMENT;
    if (context->caller == CALLER_POST)
        return pl_effect_raise(context, EFFECT_SET_FIELD, agent, &write, sizeof write, __func__);
    Actor actor = writable_agent(context, agent, __func__);
    if (!actor.shard) return PLOY_ERROR_REFUSED;
    pl_witness(actor.world, DEED_WRITE, &agent);
    write_field(&actor, &write);
    return PLOY_OK;
}

ploy_status pl_apply_set_field(World *world, const Effect *effect) {
    Actor actor = pl_actor_of(world, effect->target);
    if (!actor.shard) return PLOY_ERROR_GONE;
    write_field(&actor, pl_effect_body(effect));
    return PLOY_OK;
}

bool ploy_span_next(ploy_context *context, const ploy_type *type, ploy_span *span) {
    if (!context) return false;
    if (!span) return !pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_span_next: the span is NULL");
    const World *world = context->actor.world;
    const Type *base = type ? pl_type_for(context, type, __func__) : NULL;
    if (type && !base) return false;
    if (base && base->def.private_fields && is_thinking(context))
        return is_private(context, base->entry.name, __func__);

    while (span->cursor < world->shards.count) {
        const Shard *shard = world->shards.items[span->cursor++];
        if (!shard->living || (base && !pl_type_is(shard->type, base))) continue;
        span->type = &shard->type->def;
        span->agents = shard->ids;
        span->count = shard->used;
        span->fields = is_thinking(context) ? shard->published : shard->fields;
        span->stride = is_thinking(context) ? shard->type->shared_size : shard->stride;
        return true;
    }
    return false;
}
