// Setting a field, tuning a constant and sending an event. Each is a call of the host like any other, so
// history and a recording have it.
#include "debug/cells.h"
#include "debug/debugger.h"
#include "runtime/events.h"
#include "vm/scripts.h"

// Reads the question, and unless that is refused or `is_trial`, does it.
typedef void Edit(Question *q, bool is_trial);

// The newest scripts come first, and may lay things out anew. But a slip of the pen must not cost the future.
static void make_edit(Debugger *d, Question *q, Edit *edit) {
    edit(q, true);
    if (!q->refusal && !pl_take_newest_scripts(d))
        pl_refuse(q, "The newest scripts do not fit this moment: %s.", d->trouble.message);
    if (q->refusal) return;
    edit(q, false);
    d->has_jumped = true;
}

// The bytes of a cell; or NULL, having refused.
static void *value_for(Question *q, const Cell *cell, const char *text) {
    void *value = q->refusal ? NULL : pl_arena_take(q->arena, cell->size, 1);
    if (!value) pl_refuse_for_memory(q);
    return value && pl_cell_read(q, cell, text, value) ? value : NULL;
}

static Actor given_actor(Question *q) {
    Actor actor = pl_actor_of(q->world, pl_given_agent(q, q->takes, "agent"));
    if (!actor.shard) pl_refuse(q, "That agent is not alive at this tick.");
    return actor;
}

static void edit_field(Question *q, bool is_trial) {
    Actor actor = given_actor(q);
    const char *name = pl_given_text(q, q->takes, "name"), *text = pl_given_text(q, q->takes, "text");
    if (q->refusal || !actor.shard) return;
    Cells fields = pl_fields_of(q, actor.shard->type);
    uint32_t i = 0;
    while (i < fields.count && strcmp(fields.items[i].name, name) != 0) i++;
    if (i == fields.count) {
        if (q->arena->starved) pl_refuse_for_memory(q);
        pl_refuse(q, "%s has no field `%.60s`.", actor.shard->type->entry.name, name);
        return;
    }
    const Cell *field = &fields.items[i];
    const void *value = value_for(q, field, text);
    if (!value || is_trial) return;
    char *data = ploy_write(&q->world->host, pl_id(&actor), &actor.shard->type->def);
    if (data) memcpy(data + field->offset, value, field->size);
}

static void edit_constant(Question *q, bool is_trial) {
    const char *name = pl_given_text(q, q->takes, "name");
    bool is_tuned = pl_is_given(q->takes, "text") || !pl_json_member(q->takes, "text");
    const char *text = is_tuned ? pl_given_text(q, q->takes, "text") : "";
    const Symbol *constant =
        q->world->program ? pl_loaded_find(q->world->program, SYMBOL_CONSTANT, name) : NULL;
    if (!constant) {
        pl_refuse(q, "The scripts have no constant `%.60s`.", name);
        return;
    }
    Cell cell = pl_cell_of(constant);
    const void *value = is_tuned ? value_for(q, &cell, text) : NULL;
    if (!q->refusal && !is_trial) pl_constant_tune(q->world, constant, value);
}

// An argument that is empty or left out has its default, if there is one.
static void fill_payload(Question *q, const Event *event, const Json *arguments, unsigned char *payload) {
    Cells cells = pl_payload_of(q, event);
    if (q->arena->starved) pl_refuse_for_memory(q);
    if (arguments->count > cells.count)
        pl_refuse(q, "%s takes %lu arguments, not %lu.", event->entry.name, (unsigned long)cells.count,
                  (unsigned long)arguments->count);
    const Json *argument = arguments->first;
    for (uint32_t i = 0; i < cells.count && !q->refusal; i++, argument = argument ? argument->next : NULL) {
        const Cell *cell = &cells.items[i];
        if (argument && (argument->kind != JSON_STRING || strlen(argument->string) != argument->count))
            pl_refuse(q, "The question needs each of `arguments` to be a string without a NUL.");
        else if (argument && argument->count)
            pl_cell_read(q, cell, argument->string, payload + cell->offset);
        else if (cell->symbol && cell->symbol->data)
            memcpy(payload + cell->offset, q->world->program->bytecode.data.items + cell->symbol->data,
                   cell->size);
        else
            pl_refuse(q, "%s needs a value for `%s`.", event->entry.name, cell->name);
    }
}

static void edit_by_event(Question *q, bool is_trial) {
    ploy_world *handle = &q->world->host;
    Actor receiver = pl_is_given(q->takes, "agent") ? given_actor(q) : (Actor){0};
    const char *name = pl_given_text(q, q->takes, "event");
    const Json *arguments = pl_given(q, q->takes, "arguments", JSON_ARRAY);
    const Event *event = (const Event *)pl_catalog_find_name(&q->world->events, name);
    if (!event || !pl_can_be_sent(event)) {
        pl_refuse(q, "The game has no event `%.60s` that can be sent.", name);
        return;
    }
    Payload payload = {{0}};
    fill_payload(q, event, arguments, (unsigned char *)&payload);
    if (q->refusal || is_trial) return;
    if (receiver.shard ? ploy_send(handle, pl_id(&receiver), &event->def, &payload)
                       : ploy_emit(handle, &event->def, &payload))
        pl_refuse(q, "The event has failed: %s.", pl_without_function(ploy_last_error(handle)->message));
}

void pl_on_set_field(Debugger *d, Question *q) {
    make_edit(d, q, edit_field);
}

void pl_on_set_constant(Debugger *d, Question *q) {
    make_edit(d, q, edit_constant);
}

void pl_on_send(Debugger *d, Question *q) {
    make_edit(d, q, edit_by_event);
}
