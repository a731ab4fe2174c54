// The instructions that look at the world: the clock, chance, other agents and the host's functions.
#include "vm/machine.h"
#include "vm/values.h"

// The clock

const Instruction *pl_op_tick(Machine *m, const Instruction *at) {
    m->is_polled = true;
    pl_set_bits(m, at->a, (uint32_t)pl_machine_world(m)->tick);
    return at + 1;
}

const Instruction *pl_op_time(Machine *m, const Instruction *at) {
    m->is_polled = true;
    pl_set_float(m, at->a, (float)ploy_time(m->context));
    return at + 1;
}

const Instruction *pl_op_dt(Machine *m, const Instruction *at) {
    m->is_polled = true;
    pl_set_float(m, at->a, ploy_elapsed(m->context));
    return at + 1;
}

// Chance. Each makes one draw, whatever its arguments.

const Instruction *pl_op_random(Machine *m, const Instruction *at) {
    pl_set_float(m, at->a, ploy_random_unit(m->context));
    return at + 1;
}

const Instruction *pl_op_random_int(Machine *m, const Instruction *at) {
    uint32_t low = pl_bits_at(m, at->b);
    uint32_t choices = pl_int_at(m, at->c) > pl_int_at(m, at->b) ? pl_bits_at(m, at->c) - low : 0;
    pl_set_bits(m, at->a, low + ploy_random_below(m->context, choices));
    return at + 1;
}

const Instruction *pl_op_random_float(Machine *m, const Instruction *at) {
    float low = pl_float_at(m, at->b), high = pl_float_at(m, at->c);
    float drawn = low + (high - low) * ploy_random_unit(m->context);
    pl_set_float(m, at->a, drawn < high && high > low ? drawn : low);
    return at + 1;
}

const Instruction *pl_op_chance(Machine *m, const Instruction *at) {
    *pl_at(m, at->a) = ploy_random_unit(m->context) < pl_float_at(m, at->b);
    return at + 1;
}

const Instruction *pl_op_pick(Machine *m, const Instruction *at) {
    double total = 0;
    for (uint32_t arm = 0; arm < at->c; arm++) {
        float weight = pl_float_at(m, pl_operand_plus(at->b, 4 * arm));
        total += weight > 0 ? weight : 0;
    }
    double left = total * ploy_random_unit(m->context);
    int32_t picked = -1;
    for (uint32_t arm = 0; arm < at->c && (picked < 0 || left >= 0); arm++) {
        float weight = pl_float_at(m, pl_operand_plus(at->b, 4 * arm));
        if (!(weight > 0)) continue;
        picked = (int32_t)arm;
        left -= weight;
    }
    pl_set_int(m, at->a, picked);
    return at + 1;
}

// Agents

ploy_agent pl_machine_living(Machine *m, ploy_agent agent, const Symbol *type) {
    const Shard *shard = pl_shard_of(pl_machine_world(m), agent);
    if (!shard || (type && type->bound && !pl_type_is(shard->type, type->bound))) return PLOY_NONE;
    if (m->is_watching) pl_machine_watch(m, agent, 0);
    return agent;
}

const Instruction *pl_op_me(Machine *m, const Instruction *at) {
    pl_set_agent(m, at->a, pl_id(pl_machine_actor(m)));
    return at + 1;
}

const Instruction *pl_op_sender(Machine *m, const Instruction *at) {
    pl_set_agent(m, at->a, ploy_sender(m->context));
    return at + 1;
}

const Instruction *pl_op_alive(Machine *m, const Instruction *at) {
    pl_set_agent(m, at->a, pl_machine_living(m, pl_agent_at(m, at->b), pl_symbol_at(m, at->c)));
    return at + 1;
}

const Instruction *pl_op_number(Machine *m, const Instruction *at) {
    pl_set_bits(m, at->a, (uint32_t)ploy_agent_number(pl_machine_living(m, pl_agent_at(m, at->b), NULL)));
    return at + 1;
}

const Instruction *pl_op_count(Machine *m, const Instruction *at) {
    const Type *type = pl_symbol_at(m, at->c)->bound;
    m->is_polled = true;
    pl_set_bits(m, at->a, ploy_agent_count(m->context, type ? &type->def : NULL));
    return at + 1;
}

// A held agent is there, unless it was released or C has put one of another type in its place.
const Shard *pl_machine_field_owner(const Machine *m, const Instruction *at) {
    const Symbol *field = pl_symbol_at(m, at->c);
    const Shard *shard = pl_shard_of(pl_machine_world(m), pl_agent_at(m, at->b));
    if (PL_LIKELY(shard && pl_type_is(shard->type, field->owner->bound))) return shard;
    if (shard)
        pl_machine_complain(m, at, "a %s has no `%s`", shard->type->entry.name, field->name);
    else
        pl_machine_complain(m, at, "the agent is gone, and has no `%s`", field->name);
    return NULL;
}

const Instruction *pl_op_field_get(Machine *m, const Instruction *at) {
    const Symbol *field = pl_symbol_at(m, at->c);
    const Shard *shard = pl_machine_field_owner(m, at);
    ploy_agent agent = pl_agent_at(m, at->b);
    uint32_t size = pl_type_size(field->type);
    if (!shard) {
        memset(pl_at(m, at->a), 0, size);
        return at + 1;
    }
    // Only a test's overrides get this far with a private field.
    bool is_frozen =
        pl_machine_world(m)->phase == PHASE_THINK && field->slot.offset < shard->type->shared_size;
    const unsigned char *fields = is_frozen
                                      ? shard->published + (size_t)pl_row_of(agent) * shard->type->shared_size
                                      : shard->fields + (size_t)pl_row_of(agent) * shard->stride;
    if (m->is_watching) pl_machine_watch(m, agent, pl_field_marks(field));
    if (field->slot.storage)
        pl_widen(pl_at(m, at->a), fields + field->slot.offset, (Storage)field->slot.storage);
    else
        memmove(pl_at(m, at->a), fields + field->slot.offset, size);
    return at + 1;
}

// The host's functions

static void watch_host_reads(Machine *m, const Syntax *reads, const ploy_value *args) {
    const Actor *actor = pl_machine_actor(m);
    m->is_polled |= !reads;
    for (const Syntax *member = reads ? reads->items : NULL; member; member = member->next) {
        // It may read its own agent's field as it is, or as it was published.
        const Symbol *parameter = member->target->kind == SYNTAX_SELF ? NULL : member->target->symbol;
        ploy_agent agent = parameter ? args[parameter->slot.offset / sizeof *args].as.agent : pl_id(actor);
        if (agent.bits) pl_machine_watch(m, agent, pl_field_marks(member->symbol));
    }
}

const Instruction *pl_op_host(Machine *m, const Instruction *at) {
    const Packing *packing = pl_packing_at(m, at->b);
    const Symbol *function = packing->symbol;
    const Binding *binding = packing->bound;
    ploy_value args[PLOY_MAX_FUNCTION_PARAMS + 1], *arg = args;
    for (const Symbol *parameter = function->members; parameter; parameter = parameter->next)
        *arg++ = (ploy_value){.kind = pl_host_kind(parameter->type)};
    arg->kind = PLOY_KIND_NONE;
    pl_machine_pack(m, packing, args);
    arg = args;
    bool is_complete = true;
    for (const Symbol *parameter = function->members; parameter; parameter = parameter->next, arg++) {
        if (parameter->type.kind != VALUE_AGENT) continue;
        arg->as.agent = pl_machine_living(m, arg->as.agent, parameter->type.named);
        is_complete &= arg->as.agent.bits || !parameter->type.is_held;
    }
    if (m->is_watching) watch_host_reads(m, function->syntax->extra, args);

    ploy_value result = {.kind = pl_host_kind(function->type)};
    if (function->type.capacity) memset(pl_at(m, at->a), 0, pl_type_size(function->type));
    if (is_complete) {
        ploy_context context = pl_context(pl_machine_actor(m), CALLER_TEST, 0, m->context->strategy);
        context.user = binding->user;
        context.machine = m;
        m->host_call = at;
        binding->function(&context, args, &result);
    } else {
        pl_machine_complain(m, at, "`%s` was given an agent that is gone or is of another type",
                            function->name);
    }
    if (!function->type.capacity && !pl_value_store(pl_at(m, at->a), function->type, &result))
        pl_machine_complain(m, at, "`%s` has given a result of another type than it declares",
                            function->name);
    return at + 1;
}

bool ploy_result_add(ploy_frame *frame, const ploy_value *item) {
    if (!frame) return false;
    const Machine *m = frame->machine;
    ValueType type = m ? pl_packing_at(m, m->host_call->b)->symbol->type : (ValueType){0};
    if (!type.capacity)
        return !pl_fail(frame, PLOY_ERROR_REFUSED,
                        "ploy_result_add: this is for a function whose result is a list");
    List list = pl_list(pl_at(m, m->host_call->a), type);
    if (list.count == type.capacity) return false;
    if (!item || !pl_value_store(list.items + list.count * list.item_size, pl_item_type(type), item))
        return !pl_fail(frame, PLOY_ERROR_ARGUMENT, "ploy_result_add: the item is NULL or of another kind");
    pl_set_bits(m, m->host_call->a, list.count + 1);
    return true;
}

void ploy_function_misuse(ploy_frame *frame, const char *why) {
    const Machine *m = frame ? frame->machine : NULL;
    if (m)
        pl_machine_complain(m, m->host_call, "`%s`: %s", pl_packing_at(m, m->host_call->b)->symbol->name,
                            why ? why : "it was misused");
    else if (frame)
        pl_fail(frame, PLOY_ERROR_REFUSED,
                "ploy_function_misuse: this is for a function that a script calls");
}
