// Constants, which the host can tune, and the defaults that are computed from them.
#include "base/hash.h"
#include "runtime/beats.h"
#include "runtime/members.h"
#include "runtime/witness.h"
#include "vm/machine.h"
#include "vm/values.h"

static void run_constant_code(World *world, uint32_t entry, void *fields) {
    ploy_context context = world->host;
    Scratch scratch;
    Machine m;
    pl_machine_begin(&m, &context, &scratch, &(Spent){0});
    m.bases[SPACE_SELF] = fields;
    pl_machine_run(&m, m.code + entry);
}

void pl_constants_compute(World *world) {
    const Loaded *loaded = world->program;
    run_constant_code(world, loaded->bytecode.constants, NULL);
    for (uint32_t i = 0; i < loaded->program->agents.count; i++) {
        const Symbol *agent = loaded->program->agents.items[i];
        if (!agent->mind) continue;
        const Type *type = agent->bound;
        void *defaults = (void *)type->def.defaults; // the world's own copy
        if (type->base) pl_copy(defaults, type->base->def.defaults, type->base->def.fields_size);
        run_constant_code(world, agent->mind->defaults, defaults);
    }
}

void pl_constant_tune(World *world, const Symbol *constant, const void *value) {
    unsigned char *data = world->program->bytecode.data.items;
    data[constant->data] = value != NULL;
    if (value) memcpy(data + constant->slot.offset, value, pl_type_size(constant->type));
    pl_constants_compute(world);
    pl_beats_begin_all(world);
    pl_watchers_stir_all(world, UINT64_C(1) << MARK_ANNOUNCED);
    pl_witness(world, DEED_TUNE, NULL);
}

const void *pl_constants_bytes(const World *world, size_t *size) {
    *size = world->program->bytecode.data.count;
    return world->program->bytecode.data.items;
}

void pl_constants_restore(World *world, const void *bytes) {
    Bytecode *bytecode = &world->program->bytecode;
    if (memcmp(bytecode->data.items, bytes, bytecode->data.count) == 0) return;
    memcpy(bytecode->data.items, bytes, bytecode->data.count);
    pl_constants_compute(world);
}

uint64_t pl_constants_hash(const World *world) {
    const Loaded *loaded = world->program;
    const unsigned char *data = loaded->bytecode.data.items;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < loaded->program->constants.count; i++) {
        const Symbol *constant = loaded->program->constants.items[i];
        uint64_t hash = pl_hash(pl_hash_text(constant->name), data[constant->data]);
        sum += pl_script_value_hash(hash, constant->type, data + constant->slot.offset);
    }
    return sum;
}

// A constant that is no list; or NULL, having reported why not.
static const Symbol *constant_for(ploy_context *context, const char *name, const char *function) {
    const Loaded *loaded = pl_loaded_for(context, function);
    const Symbol *constant = loaded ? pl_loaded_find(loaded, SYMBOL_CONSTANT, name) : NULL;
    if (constant && !constant->type.capacity) return constant;
    if (loaded)
        pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: the scripts have %s `%.100s`", function,
                constant ? "a list, not one value, in" : "no constant", name ? name : "");
    return NULL;
}

ploy_status ploy_constant_get(ploy_context *context, const char *name, ploy_value *value) {
    const Symbol *constant = constant_for(context, name, __func__);
    if (!constant) return PLOY_ERROR_ARGUMENT;
    if (!value) return pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_constant_get: the value is NULL");
    const unsigned char *data = context->actor.world->program->bytecode.data.items;
    *value = pl_value_load(data + constant->slot.offset, constant->type);
    return PLOY_OK;
}

ploy_status ploy_constant_set(ploy_world *world, const char *name, const ploy_value *value) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    const Symbol *constant = constant_for(world, name, __func__);
    if (!constant) return PLOY_ERROR_ARGUMENT;
    ploy_value stored;
    if (value && !pl_value_store(&stored.as, constant->type, value))
        return pl_fail(world, PLOY_ERROR_ARGUMENT,
                       "ploy_constant_set: `%s` is of kind %s, and the value of kind %s", name,
                       pl_kind_explained(pl_host_kind(constant->type)), pl_kind_explained(value->kind));
    pl_constant_tune(world->actor.world, constant, value ? &stored.as : NULL);
    return PLOY_OK;
}
