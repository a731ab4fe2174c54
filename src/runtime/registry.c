// Finding what has been registered.
#include "runtime/world.h"

static const void *find_copy(const Catalog *catalog, const char *name) {
    const Entry *entry = pl_catalog_find_name(catalog, name);
    return entry ? entry->copy : NULL;
}

const ploy_type *ploy_type_find(ploy_context *context, const char *name) {
    return context ? find_copy(&context->actor.world->types, name) : NULL;
}

const ploy_strategy *ploy_strategy_find(ploy_context *context, const char *name) {
    return context ? find_copy(&context->actor.world->strategies, name) : NULL;
}

const ploy_event *ploy_event_find(ploy_context *context, const char *name) {
    return context ? find_copy(&context->actor.world->events, name) : NULL;
}

const ploy_strategy *ploy_strategy_at(ploy_context *context, uint32_t index) {
    const World *world = context ? context->actor.world : NULL;
    if (!world || index >= world->strategies.entries.count) return NULL;
    if (!world->has_vacant_entries) return &pl_strategy(world, index + 1)->def;
    for (uint32_t id = 1; id <= world->strategies.entries.count; id++) {
        if (!pl_strategy(world, id)->entry.is_vacant && !index--) return &pl_strategy(world, id)->def;
    }
    return NULL;
}

void pl_registry_free(World *world) {
    const ploy_allocator *allocator = &world->def.allocator;
    for (uint32_t id = 1; id <= world->types.entries.count; id++)
        PL_ARRAY_FREE(allocator, pl_type(world, id)->shards);
    for (uint32_t id = 1; id <= world->events.entries.count; id++)
        PL_ARRAY_FREE(allocator, pl_event(world, id)->audience.members);
    pl_catalog_free(allocator, &world->types);
    pl_catalog_free(allocator, &world->strategies);
    pl_catalog_free(allocator, &world->events);
}
