// What a game has: its files, types, strategies, events and constants.
#include "debug/cells.h"
#include "debug/debugger.h"
#include "vm/scripts.h"

typedef bool EntryTest(const Entry *entry);

static bool is_listed_type(const Entry *entry) {
    return !entry->is_vacant;
}

static bool is_listed_strategy(const Entry *entry) {
    return !entry->is_vacant && !pl_is_built_in((const Strategy *)entry);
}

bool pl_can_be_sent(const Event *event) {
    return !event->entry.is_vacant && event->entry.id > EVENT_TICKET_CHANGED &&
           !(event->symbol && event->symbol->kind == SYMBOL_COMMAND);
}

static const int32_t *indexes_in(Question *q, const Catalog *catalog, EntryTest *is_listed) {
    int32_t *indexes = pl_arena_take(q->arena, catalog->entries.count + 1, sizeof *indexes), count = 0;
    if (!indexes) pl_refuse_for_memory(q);
    for (uint32_t id = 0; indexes && id <= catalog->entries.count; id++)
        indexes[id] = id && is_listed(catalog->entries.items[id - 1]) ? count++ : -1;
    return indexes;
}

const int32_t *pl_type_indexes(Question *q) {
    return indexes_in(q, &q->world->types, is_listed_type);
}

const int32_t *pl_strategy_indexes(Question *q) {
    return indexes_in(q, &q->world->strategies, is_listed_strategy);
}

static void list_files(Question *q) {
    const Loaded *loaded = q->world->program;
    pl_json_array(q->out, "files");
    for (uint32_t i = 0; loaded && i < loaded->program->files.count; i++) {
        const SourceFile *file = loaded->files_as_read[i];
        if (file->is_module) continue;
        pl_json_object(q->out, NULL);
        pl_json_string(q->out, "name", file->name);
        pl_json_bytes(q->out, "text", file->text, file->length);
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

static void list_types(Question *q) {
    pl_json_array(q->out, "types");
    for (uint32_t id = 1; id <= q->world->types.entries.count; id++) {
        const Type *type = pl_type(q->world, id);
        if (!is_listed_type(&type->entry)) continue;
        pl_json_object(q->out, NULL);
        pl_json_string(q->out, "name", type->entry.name);
        pl_json_integer(q->out, "count", type->living);
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

static void list_parameters(Question *q, Cells cells) {
    pl_json_array(q->out, "parameters");
    for (uint32_t i = 0; i < cells.count; i++) {
        pl_json_object(q->out, NULL);
        pl_json_string(q->out, "name", cells.items[i].name);
        pl_json_string(q->out, "type", pl_cell_type(q, &cells.items[i]));
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

static void list_strategies(Question *q) {
    pl_json_array(q->out, "strategies");
    for (uint32_t id = 1; id <= q->world->strategies.entries.count; id++) {
        const Strategy *strategy = pl_strategy(q->world, id);
        if (!is_listed_strategy(&strategy->entry)) continue;
        pl_json_object(q->out, NULL);
        pl_json_string(q->out, "name", strategy->entry.name);
        pl_json_bool(q->out, "isC", !strategy->routine);
        list_parameters(q, pl_parameters_of(q, strategy));
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

static void list_events(Question *q) {
    pl_json_array(q->out, "events");
    for (uint32_t id = 1; id <= q->world->events.entries.count; id++) {
        const Event *event = pl_event(q->world, id);
        if (!pl_can_be_sent(event)) continue;
        pl_json_object(q->out, NULL);
        pl_json_string(q->out, "name", event->entry.name);
        list_parameters(q, pl_payload_of(q, event));
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

static void list_constants(Question *q) {
    const Loaded *loaded = q->world->program;
    pl_json_array(q->out, "constants");
    for (uint32_t i = 0; loaded && i < loaded->program->declarations.count; i++) {
        const Symbol *symbol = loaded->program->declarations.items[i];
        if (symbol->kind != SYMBOL_CONSTANT || symbol->is_built_in) continue;
        Cell cell = pl_cell_of(symbol);
        pl_json_object(q->out, NULL);
        pl_write_value(q, &cell, loaded->bytecode.data.items);
        pl_json_string(q->out, "doc", symbol->syntax->doc ? symbol->syntax->doc : "");
        pl_json_bool(q->out, "isTuned", loaded->bytecode.data.items[symbol->data]);
        pl_json_end_object(q->out);
    }
    pl_json_end_array(q->out);
}

void pl_on_program(Debugger *d, Question *q) {
    (void)d;
    list_files(q);
    list_types(q);
    list_strategies(q);
    list_events(q);
    list_constants(q);
}
