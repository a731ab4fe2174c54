#include "runtime/keepers.h"

#include "base/error.h"
#include "runtime/context.h"
#include "runtime/members.h"

struct ploy_store {
    const ploy_allocator *allocator;
    Buffer *buffer;
    bool starved;
};

void *ploy_store_add(ploy_store *store, size_t count) {
    if (!store) return NULL;
    size_t start = store->buffer->count;
    // With room for the padding, and so never for none at all.
    store->starved |=
        count > UINT32_MAX / 2 || !PL_RESERVE(store->allocator, *store->buffer, start + count + 8);
    if (store->starved) return NULL;
    store->buffer->count = (uint32_t)(start + count);
    return store->buffer->items + start;
}

int64_t pl_keeper_save(World *world, const Keeper *keeper, Buffer *to) {
    const ploy_keeper_def *def = &keeper->def;
    ploy_store store = {&world->def.allocator, to, false};
    uint32_t start = to->count;
    void *room = ploy_store_add(&store, def->byte_count);
    if (room && def->byte_count) memcpy(room, def->user, def->byte_count);
    bool was_loading = world->loading;
    world->loading = true;
    if (def->save) def->save(def->user, &store);
    world->loading = was_loading;
    if (store.starved) return -1;
    uint32_t count = to->count - start;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a buffer with bytes has items
    while (to->count % 8) to->items[to->count++] = 0;
    return count;
}

ploy_status pl_keeper_load(World *world, const Keeper *keeper, const void *bytes, size_t count,
                           const char *function) {
    const ploy_keeper_def *def = &keeper->def;
    if (!def->load && count != def->byte_count)
        return pl_error(&world->worker.error, PLOY_ERROR_FORMAT,
                        "%s: the keeper `%s` has %zu bytes here, and had %zu", function, def->name,
                        def->byte_count, count);
    if (!def->load) {
        memcpy(def->user, bytes, count);
        return PLOY_OK;
    }
    bool was_loading = world->loading;
    world->loading = true;
    ploy_status status = def->load(def->user, bytes, count);
    world->loading = was_loading;
    if (!status) return PLOY_OK;
    return pl_error(&world->worker.error, status, "%s: the keeper `%s` %s", function, def->name,
                    status == PLOY_ERROR_MEMORY
                        ? "is out of memory"
                        : "has refused its bytes, which may be of another map or level");
}

bool pl_keepers_save(World *world, Buffer *to) {
    for (uint32_t i = 0; i < world->keepers.count; i++) {
        uint32_t start = to->count;
        int64_t count = pl_buffer_add(&world->def.allocator, to, sizeof count)
                            ? pl_keeper_save(world, &world->keepers.items[i], to)
                            : -1;
        if (count < 0) return false;
        memcpy(to->items + start, &count, sizeof count);
    }
    return true;
}

ploy_status pl_keepers_load(World *world, const Buffer *from, const char *function) {
    ploy_status status = PLOY_OK;
    for (size_t i = 0, at = 0; at < from->count && !status; i++) {
        int64_t count;
        memcpy(&count, from->items + at, sizeof count);
        at += sizeof count;
        status = pl_keeper_load(world, &world->keepers.items[i], from->items + at, (size_t)count, function);
        at += pl_padded((size_t)count);
    }
    return status;
}

const Keeper *pl_keeper_find(const World *world, const char *name) {
    for (uint32_t i = 0; i < world->keepers.count; i++) {
        if (strcmp(world->keepers.items[i].def.name, name) == 0) return &world->keepers.items[i];
    }
    return NULL;
}

static const char *keeper_fault(const World *world, const ploy_keeper_def *def) {
    if (!pl_name_is_valid(def->name)) return "it needs a name of 1 to 127 bytes without spaces";
    bool is_plain = def->byte_count && def->user && !def->save && !def->load;
    if (!is_plain && (def->byte_count || !def->save || !def->load))
        return "it needs either `user` and `byte_count`, or `save` and `load`";
    if (def->members && (!is_plain || def->byte_count > UINT32_MAX)) return "`members` are for plain data";
    return pl_keeper_find(world, def->name) ? "another keeper has its name" : NULL;
}

ploy_status ploy_keeper_register(ploy_world *handle, const ploy_keeper_def *def) {
    ploy_keeper_def own;
    ploy_status status = pl_needs_whole_world(handle, __func__);
    if (!status) status = pl_def_for(handle, &own, sizeof own, def, __func__);
    if (status) return status;
    World *world = handle->actor.world;
    const char *fault = keeper_fault(world, &own);
    if (fault) return pl_fail(handle, PLOY_ERROR_ARGUMENT, "ploy_keeper_register: %s", fault);

    if (own.members &&
        pl_members_check(own.members, 0, (uint32_t)own.byte_count, own.name, __func__, &world->worker.error))
        return pl_fail_as_set(handle);

    size_t size = strlen(own.name) + 1;
    char *name = PL_RESERVE(&world->def.allocator, world->keepers, world->keepers.count + 1)
                     ? pl_alloc(&world->def.allocator, size, 1)
                     : NULL;
    if (!name) return pl_starve(&handle->actor, __func__);
    own.name = memcpy(name, own.name, size);
    world->keepers.items[world->keepers.count++] = (Keeper){own};
    return PLOY_OK;
}

void pl_keepers_free(World *world) {
    for (uint32_t i = 0; i < world->keepers.count; i++) {
        const char *name = world->keepers.items[i].def.name;
        pl_free(&world->def.allocator, (char *)name, strlen(name) + 1, 1);
    }
    PL_ARRAY_FREE(&world->def.allocator, world->keepers);
}
