// Starting a script's strategies and raising its events from C, by name.
#include "runtime/events.h"
#include "runtime/members.h"
#include "vm/machine.h"
#include "vm/values.h"

_Static_assert((int)PLOY_MAX_SCRIPT_ARGS == MOST_PARAMETER_BYTES &&
                   (int)PLOY_MAX_PAYLOAD == MOST_PAYLOAD_BYTES && (int)PLOY_MAX_STATE == MOST_FRAME_BYTES &&
                   (int)PLOY_MAX_FIELDS == MOST_FIELD_BYTES,
               "the compiler's limits are the runtime's");

static bool store_member(unsigned char *to, const Symbol *parameter, const void *value) {
    if (parameter->slot.storage)
        pl_narrow(to, value, (Storage)parameter->slot.storage);
    else
        pl_copy(to, value, pl_type_size(parameter->type));
    return true;
}

// Takes the values for one parameter, and returns whether they fit. If not, *args is the one that does not.
static bool take_values(unsigned char *to, const Symbol *parameter, const ploy_value *const **args) {
    ploy_value single;
    if (!parameter->type.capacity)
        return pl_value_store(&single.as, parameter->type, **args) && ++*args &&
               store_member(to, parameter, &single.as);
    List list = pl_list(to, parameter->type);
    for (; **args && list.count < list.type.capacity; ++*args, list.count++) {
        if (!pl_value_store(list.items + list.count * list.item_size, pl_item_type(list.type), **args))
            return false;
    }
    memcpy(to, &list.count, sizeof list.count);
    return true;
}

// Fills a zeroed struct with arguments for the parameters of a strategy or an event.
static ploy_status fill_parameters(ploy_context *context, const Symbol *symbol, const ploy_value *const *args,
                                   void *into, const char *function) {
    static const ploy_value *const no_args[] = {NULL};
    const unsigned char *data = context->actor.world->program->bytecode.data.items;
    if (!args) args = no_args;
    for (const Symbol *parameter = symbol->members; parameter; parameter = parameter->next) {
        unsigned char *to = (unsigned char *)into + parameter->slot.offset;
        if (!*args && parameter->data)
            store_member(to, parameter, data + parameter->data);
        else if (!*args && !parameter->type.capacity)
            return pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: %s lacks a value for `%s`", function,
                           symbol->name, parameter->name);
        else if (!take_values(to, parameter, &args))
            return pl_fail(context, PLOY_ERROR_ARGUMENT,
                           "%s: `%s` of %s is of kind %s, and the value of kind %s", function,
                           parameter->name, symbol->name, pl_kind_explained(pl_host_kind(parameter->type)),
                           pl_kind_explained((*args)->kind));
    }
    return *args ? pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: %s was given too many values", function,
                           symbol->name)
                 : PLOY_OK;
}

// For a strategy of the host, which lays out its lists in its own way.
static bool fits_room(const Symbol *strategy) {
    for (const Symbol *parameter = strategy->members; parameter; parameter = parameter->next) {
        if (parameter->type.capacity) return false;
    }
    return strategy->size <= PLOY_MAX_SCRIPT_ARGS;
}

const ploy_plan *ploy_script_plan(ploy_context *context, ploy_script_call *room, const char *strategy,
                                  const ploy_value *const *args) {
    const Loaded *loaded = pl_loaded_for(context, __func__);
    if (!loaded) return NULL;
    const Symbol *symbol = pl_loaded_find(loaded, SYMBOL_STRATEGY, strategy);
    if (!room || !symbol || (!symbol->routine && !fits_room(symbol))) {
        pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_script_plan: %s `%.100s`",
                !room    ? "the room is NULL for"
                : symbol ? "a list or a large state needs PLOY_DO, as in the host's"
                         : "the scripts have no strategy",
                strategy ? strategy : "");
        return NULL;
    }
    memset(room->args, 0, symbol->size);
    room->plan = (ploy_plan){.strategy = &((const Strategy *)symbol->bound)->def, .args = room->args};
    return fill_parameters(context, symbol, args, room->args, __func__) ? NULL : &room->plan;
}

ploy_status ploy_script_raise(ploy_context *context, ploy_agent receiver, const char *event,
                              const ploy_value *const *args) {
    const Loaded *loaded = pl_loaded_for(context, __func__);
    if (!loaded) return PLOY_ERROR_ARGUMENT;
    const Symbol *symbol = pl_loaded_find(loaded, SYMBOL_EVENT, event);
    if (!symbol)
        return pl_fail(context, PLOY_ERROR_ARGUMENT, "ploy_script_raise: the scripts have no event `%.100s`",
                       event ? event : "");
    Payload payload = {{0}};
    ploy_status status = fill_parameters(context, symbol, args, &payload, __func__);
    if (status) return status;
    const ploy_event *def = &((const Event *)symbol->bound)->def;
    return pl_is_anyone(receiver) ? ploy_emit(context, def, &payload)
                                  : ploy_send(context, receiver, def, &payload);
}
