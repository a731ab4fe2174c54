// Registering a description with all that it points to.
//
// Descriptions point at each other, even in circles: a type's idle names a strategy that is for that type. So
// each is first added with what it can settle alone, and its pointers are followed afterwards. If anything
// fails, all that the call added is taken out again.
#include "runtime/descriptions.h"
#include "runtime/plans.h"
#include "runtime/shelf.h"

// Registers the type that *description points to, if any, and points it at the world's copy.
static bool follow_type(const Registrar *r, const ploy_type **description, const Type **type) {
    *type = *description ? pl_registrar_add_type(r, *description) : NULL;
    if (*type) *description = &(*type)->def;
    return *type || !*description;
}

static bool follow_member_types(const Registrar *r, const ploy_member *members) {
    const Type *type;
    for (ploy_member *member = (ploy_member *)members; member->name; member++) {
        if (!follow_type(r, &member->type, &type)) return false;
    }
    return true;
}

static bool holds_agent(const ploy_member *member) {
    return member->kind == PLOY_KIND_AGENT && member->role == PLOY_ROLE_PARAM;
}

static bool follow_strategy(const Registrar *r, Strategy *strategy) {
    const ploy_member *members = strategy->def.members;
    if (!follow_type(r, &strategy->def.for_type, &strategy->for_type) || !follow_member_types(r, members))
        return false;
    size_t count = 0;
    for (const ploy_member *member = members; member->name; member++)
        count += holds_agent(member) ? member->size / sizeof(ploy_agent) : 0;
    strategy->held = pl_entry_own(r->allocator, &strategy->entry, NULL, count * sizeof *strategy->held);
    if (!strategy->held) return pl_registrar_starved(r);
    for (const ploy_member *member = members; member->name; member++) {
        const Type *type = (const Type *)pl_catalog_find(&r->world->types, member->type);
        for (uint32_t at = 0; holds_agent(member) && at < member->size; at += sizeof(ploy_agent))
            strategy->held[strategy->held_count++] = (HeldParam){member->offset + at, type, member->name};
    }
    return true;
}

// NOLINTNEXTLINE(misc-no-recursion): plans nest no deeper than PLOY_MAX_PLAN_DEPTH
static bool add_plan(const Registrar *r, const ploy_plan *plan, uint32_t depth, uint32_t *parts) {
    // Flattening the plan reports what is wrong with its shape.
    if (!plan || !plan->strategy || depth > PLOY_MAX_PLAN_DEPTH || ++*parts > PLOY_MAX_PLAN_PARTS)
        return true;
    if (!pl_registrar_add_strategy(r, plan->strategy, NULL) ||
        (plan->event && !pl_registrar_add_event(r, plan->event)))
        return false;
    for (uint32_t i = 0; plan->parts && i < plan->part_count && *parts <= PLOY_MAX_PLAN_PARTS; i++) {
        if (!add_plan(r, plan->parts[i], depth + 1, parts)) return false;
    }
    return true;
}

static bool follow_idle(const Registrar *r, Type *type) {
    const ploy_plan *idle = type->def.idle;
    type->def.idle = NULL;
    type->idle = type->base ? type->base->idle : NULL;
    if (!idle) return true;
    Buffer *scratch = &r->world->worker.scratch;
    uint32_t parts = 0;
    scratch->count = 0;
    if (!add_plan(r, idle, 1, &parts) || pl_plan_flatten(r->world, idle, scratch, r->function, r->error))
        return false;
    type->idle = pl_entry_own(r->allocator, &type->entry, scratch->items, scratch->count);
    return type->idle || pl_registrar_starved(r);
}

// A script's additions may also have taken vacant entries.
static bool is_added(const Registrar *r, const Entry *entry, uint32_t count_before) {
    return entry->id > count_before || (r->for_script && entry->of_script && !entry->is_vacant);
}

// Follows the pointers of all that has been added, which may add more.
static bool follow_additions(const Registrar *r) {
    World *world = r->world;
    const Registrar from = r->for_script ? (Registrar){0} : *r;
    for (uint32_t types = from.types, strategies = from.strategies, events = from.events;;) {
        bool ok;
        if (types < world->types.entries.count) {
            Type *type = pl_type(world, ++types);
            ok = !is_added(r, &type->entry, r->types) ||
                 (follow_member_types(r, type->def.members) && follow_idle(r, type));
        } else if (strategies < world->strategies.entries.count) {
            Entry *entry = world->strategies.entries.items[strategies++];
            ok = !is_added(r, entry, r->strategies) || follow_strategy(r, (Strategy *)entry);
        } else if (events < world->events.entries.count) {
            const Event *event = pl_event(world, ++events);
            ok = !is_added(r, &event->entry, r->events) || follow_member_types(r, event->def.members);
        } else {
            break;
        }
        if (!ok) return false;
    }
    for (uint32_t id = from.types + 1; id <= world->types.entries.count; id++) {
        const Type *type = pl_type(world, id);
        if (type->idle && is_added(r, &type->entry, r->types) &&
            pl_plan_check(world, type->idle, type, r->function, r->error))
            return false;
    }
    return true;
}

Registrar pl_registration_begin(World *world, const char *function, ploy_error *error) {
    return (Registrar){.world = world,
                       .allocator = &world->def.allocator,
                       .function = function,
                       .error = error,
                       .types = world->types.entries.count,
                       .strategies = world->strategies.entries.count,
                       .events = world->events.entries.count};
}

bool pl_registration_finish(const Registrar *r, bool ok) {
    if (ok && follow_additions(r)) return true;
    if (r->for_script) pl_script_entries_drop(r->world);
    pl_catalog_truncate(r->allocator, &r->world->types, r->types);
    pl_catalog_truncate(r->allocator, &r->world->strategies, r->strategies);
    pl_catalog_truncate(r->allocator, &r->world->events, r->events);
    return false;
}

// `entry` is what was added, or NULL if that failed.
static ploy_status finish_registration(const Registrar *r, Entry *entry, void *user) {
    if (!pl_registration_finish(r, entry != NULL)) return pl_fail_as_set(&r->world->host);
    if (user) entry->user = user;
    return PLOY_OK;
}

ploy_status ploy_type_register(ploy_world *world, const ploy_type *type, void *user) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    Registrar r = pl_registration_begin(world->actor.world, __func__, &world->actor.worker->error);
    return finish_registration(&r, (Entry *)pl_registrar_add_type(&r, type), user);
}

ploy_status ploy_event_register(ploy_world *world, const ploy_event *event) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    Registrar r = pl_registration_begin(world->actor.world, __func__, &world->actor.worker->error);
    return finish_registration(&r, (Entry *)pl_registrar_add_event(&r, event), NULL);
}

ploy_status ploy_strategy_register(ploy_world *world, const ploy_strategy *strategy, void *user) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    Registrar r = pl_registration_begin(world->actor.world, __func__, &world->actor.worker->error);
    return finish_registration(&r, (Entry *)pl_registrar_add_strategy(&r, strategy, NULL), user);
}

static ploy_status register_any(ploy_world *world, const void *description) {
    switch (pl_description_kind(description)) {
    case PLOY_DESCRIBES_TYPE: return ploy_type_register(world, description, NULL);
    case PLOY_DESCRIBES_EVENT: return ploy_event_register(world, description);
    case PLOY_DESCRIBES_STRATEGY: return ploy_strategy_register(world, description, NULL);
    }
    return pl_fail(world, PLOY_ERROR_ARGUMENT,
                   "ploy_register: a description does not say what it `describes`");
}

ploy_status ploy_register(ploy_world *world, const void *const *descriptions) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    if (!descriptions) return pl_fail(world, PLOY_ERROR_ARGUMENT, "ploy_register: the list is NULL");
    for (; *descriptions && !status; descriptions++) status = register_any(world, *descriptions);
    return status;
}

bool pl_registry_init(World *world) {
    Registrar r = pl_registration_begin(world, "ploy_world_create", NULL);
    bool ok =
        pl_catalog_init(r.allocator, &world->types) && pl_catalog_init(r.allocator, &world->strategies) &&
        pl_catalog_init(r.allocator, &world->events) && pl_registrar_add_event(&r, &ploy_destroyed_event) &&
        pl_registrar_add_event(&r, &ploy_order_ended_event) &&
        pl_registrar_add_event(&r, &ploy_ticket_changed_event);
#define PL_AS_NODE_ADDRESS(name) &pl_##name##_node,
    static const Node *const nodes[] = {PL_NODES(PL_AS_NODE_ADDRESS)};
    for (size_t i = 0; ok && i < PL_COUNT(nodes); i++)
        ok = pl_registrar_add_strategy(&r, nodes[i]->description, nodes[i]);
    return ok && follow_additions(&r);
}
