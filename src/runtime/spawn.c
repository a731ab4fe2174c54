// The birth of an agent.
#include "runtime/audience.h"
#include "runtime/beats.h"
#include "runtime/fields.h"
#include "runtime/members.h"
#include "runtime/observer.h"
#include "runtime/settle.h"
#include "runtime/tickets.h"
#include "runtime/witness.h"

static const char *full_limit(const World *world) {
    if (world->living >= world->def.max_agents) return "max_agents";
    return world->births < PL_MOST_BIRTHS ? "all shards are taken, as too many types have had agents"
                                          : "all numbers of birth are used";
}

static ploy_status find_place(World *world, const Birth *birth, Actor *actor) {
    *actor = world->host.actor;
    ploy_status status = PLOY_ERROR_LIMIT;
    Shard *shard = NULL;
    if (world->living < world->def.max_agents && world->births < PL_MOST_BIRTHS)
        status = pl_shard_find_room(world, pl_type(world, birth->type), &shard, &actor->row);
    if (status == PLOY_ERROR_LIMIT)
        return pl_fail(&world->host, status, "ploy_spawn: no room for another %s among %u agents (%s)",
                       pl_type(world, birth->type)->entry.name, (unsigned)world->living, full_limit(world));
    if (status || (birth->host_value && !pl_shard_add_host_values(world, shard)) ||
        (birth->claim_slots && !pl_shard_add_ties(world, shard)))
        return pl_starve(actor, "ploy_spawn");
    actor->shard = shard;
    return PLOY_OK;
}

static void call_born(const Actor *actor) {
    size_t depth = 0;
    for (const Type *type = actor->shard->type; type; type = type->base) depth++;
    while (depth--) {
        const Type *type = actor->shard->type;
        for (size_t i = 0; i < depth; i++) type = type->base;
        ploy_context context = {.actor = *actor, .caller = CALLER_NOTIFY, .type = type};
        if (type->def.born) type->def.born(&context, pl_fields(actor));
    }
}

// The first `size` bytes are given, and the rest are the defaults.
static void fill_fields(void *to, const Type *type, const void *given, size_t size) {
    pl_copy(to, given, size);
    pl_copy((char *)to + size, (const char *)type->def.defaults + size, type->def.fields_size - size);
}

static size_t given_size(const Type *type, const ploy_spawn_def *def) {
    return (def->fields_of ? pl_type_as(type, def->fields_of) : type)->def.fields_size;
}

static ploy_status give_birth(World *world, const Birth *birth, const void *fields, size_t size,
                              const FlatPlan *plan, ploy_agent *id) {
    Actor actor;
    ploy_status status = find_place(world, birth, &actor);
    if (status || !actor.shard) return status;
    Shard *shard = actor.shard;
    ploy_agent newborn = {(world->births + 1) << SLOT_BITS | (uint64_t)shard->index << ROW_BITS | actor.row};
    pl_shard_occupy(world, shard, actor.row, newborn);

    TaskSpec spec = {.label.tag = birth->tag, .kind = PLOY_TASK_ORDER, .flags = birth->only ? TASK_ONLY : 0};
    Ref order = plan ? pl_task_create(&actor, &spec, plan) : 0;
    if (plan && !order) {
        pl_shard_vacate(world, shard, actor.row);
        return PLOY_ERROR_MEMORY;
    }

    world->births++;
    *id = newborn;
    fill_fields(pl_fields(&actor), shard->type, fields, size);
    pl_agent_written(&actor);
    if (birth->host_value) shard->host_values[actor.row] = birth->host_value;
    if (birth->claim_slots) pl_ties(&actor)->claim_slots = birth->claim_slots;
    pl_audience_add_agent(&actor);
    if (shard->type->idle) pl_agent_stir(&actor);
    if (shard->beats) pl_beats_begin(&actor);
    if (shard->type->has_born) call_born(&actor);
    if (order) pl_task_give(&actor, order);
    return PLOY_OK;
}

ploy_status pl_apply_spawn(World *world, const Effect *effect) {
    const Birth *birth = pl_effect_body(effect);
    const char *fields = (const char *)(birth + 1);
    size_t size = pl_type(world, birth->type)->def.fields_size;
    const char *plan = fields + pl_padded(size);
    ploy_agent id = PLOY_NONE;
    ploy_status status =
        give_birth(world, birth, fields, size, birth->has_order ? (const FlatPlan *)plan : NULL, &id);

    const Link *link = birth->ticket ? pl_link(world, birth->link) : NULL;
    if (link && link->kind == LINK_SPAWN && link->serial == birth->ticket &&
        ploy_same(pl_link_owner_id(world, birth->link), effect->source)) {
        Actor parent = pl_link_owner(world, birth->link);
        memcpy((char *)pl_frame_state(&parent, pl_frame(&parent, link->frame)) + link->index, &id, sizeof id);
        pl_link_end(&parent, birth->link);
    }
    return status;
}

// Takes a ticket with which the id will find its way to a member of the caller's state.
static ploy_status ask_for_id(ploy_context *context, const ploy_agent *into, Birth *birth) {
    ploy_status status = pl_needs_frame(context, "ploy_spawn with `into`");
    if (status) return status;
    const Actor *actor = &context->actor;
    Ref ref = pl_context_frame(context);
    uintptr_t offset = (uintptr_t)into - (uintptr_t)pl_frame_state(actor, pl_frame(actor, ref));
    const ploy_member *member = context->strategy->def.members;
    while (member->name && offset - member->offset >= member->size) member++;
    if (member->kind != PLOY_KIND_AGENT || (offset - member->offset) % sizeof *into)
        return pl_fail(context, PLOY_ERROR_ARGUMENT,
                       "ploy_spawn: `into` must point to an agent in this frame's state");
    Link *link = pl_ticket_create(actor, ref, LINK_SPAWN);
    if (!link) return PLOY_ERROR_MEMORY;
    link->index = (uint16_t)offset;
    birth->ticket = link->serial;
    birth->link = pl_links_own(actor);
    return PLOY_OK;
}

static ploy_status draft_spawn(ploy_context *context, const Type *type, const ploy_spawn_def *def,
                               const Birth *birth, Draft *draft) {
    size_t size = sizeof *birth + type->def.fields_size;
    Birth *body = pl_draft_open(draft, context, EFFECT_SPAWN, PLOY_NONE, size, "ploy_spawn");
    if (!body) return PLOY_ERROR_MEMORY;
    *body = *birth;
    fill_fields(body + 1, type, def->fields, given_size(type, def));
    return def->doing ? pl_plan_append(context, def->doing, type, draft, "ploy_spawn") : PLOY_OK;
}

// The host's spawn needs no effect, unless a witness must see one.
static PL_COLD bool show_spawn(ploy_context *context, const Type *type, const ploy_spawn_def *def,
                               const Birth *birth) {
    Draft draft;
    if (draft_spawn(context, type, def, birth, &draft)) return false;
    pl_witness(context->actor.world, DEED_EFFECT, draft.buffer->items + draft.start);
    pl_draft_discard(&draft);
    return true;
}

static ploy_agent spawn_now(ploy_context *context, const Type *type, const ploy_spawn_def *def,
                            const Birth *birth) {
    World *world = context->actor.world;
    if (world->witness && !show_spawn(context, type, def, birth)) return PLOY_NONE;
    Buffer *scratch = &world->worker.scratch;
    scratch->count = 0;
    if (def->doing && pl_plan_append(context, def->doing, type, &(Draft){scratch, 0}, "ploy_spawn")) {
        pl_witness(world, DEED_VOID, NULL);
        return PLOY_NONE;
    }
    ploy_agent id = PLOY_NONE;
    pl_settle_begin(world);
    PL_SHOW(world->observer, applying, world, &(Effect){.kind = EFFECT_SPAWN});
    const FlatPlan *plan = def->doing ? (const FlatPlan *)scratch->items : NULL;
    return pl_settle_finish(world, give_birth(world, birth, def->fields, given_size(type, def), plan, &id))
               ? PLOY_NONE
               : id;
}

// `def` is the world's own copy, and has fields.
static ploy_agent spawn_known(ploy_context *context, const Type *type, const ploy_spawn_def *def) {
    if (def->only && !def->doing) {
        pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_spawn: `only` needs an order in `doing`");
        return PLOY_NONE;
    }
    Birth birth = {def->host_value, def->tag,           0,        0, def->claim_slots,
                   type->entry.id,  def->doing != NULL, def->only};
    if (def->into && ask_for_id(context, def->into, &birth)) return PLOY_NONE;
    if (pl_is_between_ticks(context)) return spawn_now(context, type, def, &birth);
    Draft draft;
    if (!draft_spawn(context, type, def, &birth, &draft) && !pl_draft_raise(&draft, context))
        return PLOY_UNBORN;
    if (birth.ticket) pl_link_end(&context->actor, birth.link);
    return PLOY_NONE;
}

ploy_agent ploy_spawn(ploy_context *context, const ploy_type *type, const ploy_spawn_def *def) {
    ploy_spawn_def own;
    if (pl_may_change(context, __func__) || pl_def_for(context, &own, sizeof own, def, __func__))
        return PLOY_NONE;
    const Type *known = pl_type_for(context, type, __func__);
    if (!known) return PLOY_NONE;
    if (own.fields_of && !pl_type_as(known, own.fields_of)) {
        pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_spawn: `fields_of` is no base of %s", known->entry.name);
        return PLOY_NONE;
    }
    if (!own.fields) own.fields = known->def.defaults;
    return spawn_known(context, known, &own);
}

// The type's defaults with these fields over them, in the worker's room; or NULL, having reported why not.
static const void *pack_fields(ploy_context *context, const Type *type, const ploy_named_value *fields,
                               const char *function) {
    Buffer *room = &context->actor.worker->packing_room;
    if (!PL_RESERVE(pl_allocator(&context->actor), *room, type->def.fields_size + 1)) {
        pl_starve(&context->actor, function);
        return NULL;
    }
    pl_copy(room->items, type->def.defaults, type->def.fields_size);
    for (FieldWrite write; fields && fields->name; fields++) {
        if (!pl_field_plan_write(context, type, fields->name, fields->value, &write, function)) return NULL;
        memcpy(room->items + write.offset, &write.value.as, pl_kind_size(write.value.kind));
    }
    return room->items;
}

ploy_agent ploy_spawn_named(ploy_context *context, const char *type, const ploy_named_value *fields,
                            const ploy_spawn_def *def) {
    ploy_spawn_def own;
    if (pl_may_change(context, __func__) || pl_def_for(context, &own, sizeof own, def, __func__))
        return PLOY_NONE;
    const Type *known = (const Type *)pl_catalog_find_name(&context->actor.world->types, type);
    if (!known)
        pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: there is no type `%.100s`", __func__, type ? type : "");
    else if (own.fields || own.fields_of)
        pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: the definition cannot have `fields` as well", __func__);
    else if ((own.fields = pack_fields(context, known, fields, __func__)))
        return spawn_known(context, known, &own);
    return PLOY_NONE;
}
