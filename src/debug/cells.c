#include "debug/cells.h"

#include <float.h>

#include "lang/limits.h"
#include "runtime/members.h"
#include "vm/values.h"

enum { MOST_VALUE_TEXT = 4096 };

Cell pl_cell_of(const Symbol *symbol) {
    return (Cell){symbol->name, symbol->slot.offset, pl_type_size(symbol->type), symbol};
}

static void add_symbol_cells(Question *q, Cells *cells, const Symbol *owner) {
    for (const Symbol *member = owner->members; member; member = member->next)
        (void)PL_PUSH(q->arena, *cells, pl_cell_of(member));
}

static void add_member_cells(Question *q, Cells *cells, const ploy_member *members, bool only_parameters) {
    for (const ploy_member *member = members; member && member->name; member++) {
        if (!only_parameters || member->role != PLOY_ROLE_FIELD)
            (void)PL_PUSH(q->arena, *cells,
                          (Cell){member->name, member->offset, member->size, NULL, member->kind});
    }
}

// Those of the bases come first.
Cells pl_fields_of(Question *q, const Type *type) {
    const Symbol *lineage[MOST_TYPE_BASES + 2];
    size_t depth = 0;
    for (; type && type->symbol; type = type->base) lineage[depth++] = type->symbol;
    Cells cells = {0};
    if (type) add_member_cells(q, &cells, type->def.members, false);
    while (depth) add_symbol_cells(q, &cells, lineage[--depth]);
    return cells;
}

Cells pl_payload_of(Question *q, const Event *event) {
    Cells cells = {0};
    if (event->symbol)
        add_symbol_cells(q, &cells, event->symbol);
    else
        add_member_cells(q, &cells, event->def.members, false);
    return cells;
}

Cells pl_parameters_of(Question *q, const Strategy *strategy) {
    Cells cells = {0};
    if (strategy->symbol)
        add_symbol_cells(q, &cells, strategy->symbol);
    else
        add_member_cells(q, &cells, strategy->def.members, true);
    return cells;
}

const char *pl_cell_type(Question *q, const Cell *cell) {
    if (cell->symbol) return pl_type_text(q->arena, cell->symbol->type);
    size_t count = cell->size / pl_kind_size(cell->kind);
    return count == 1 ? pl_kind_name(cell->kind)
                      : pl_arena_print(q->arena, "%s[%zu]", pl_kind_name(cell->kind), count);
}

// As text that can be read back to the same bits

// With as few digits as do that.
static void print_exactly(Text *text, const char *before, double value, bool is_double) {
    char digits[JSON_REAL_SIZE];
    for (int count = 6; count <= 17; count++) {
        double back = 0;
        pl_real_print(digits, value, count);
        if (!pl_real_scan(digits, digits + strlen(digits), &back) || back == value) break;
        if (!is_double &&
            (count == 9 || (back <= FLT_MAX && back >= -FLT_MAX && (float)back == (float)value)))
            break;
    }
    pl_text_add(text, "%s%s", before, digits);
}

static void print_of_kind(const World *world, Text *text, ploy_kind kind, const void *at) {
    ploy_value value = {kind};
    memcpy(&value.as, at, pl_kind_size(kind));
    if (kind == PLOY_KIND_FLOAT || kind == PLOY_KIND_DOUBLE) {
        print_exactly(text, "", kind == PLOY_KIND_FLOAT ? value.as.f32 : value.as.f64,
                      kind == PLOY_KIND_DOUBLE);
    } else if (kind == PLOY_KIND_VEC2 || kind == PLOY_KIND_VEC3) {
        print_exactly(text, "(", value.as.vec3.x, false);
        print_exactly(text, ", ", value.as.vec3.y, false);
        if (kind == PLOY_KIND_VEC3) print_exactly(text, ", ", value.as.vec3.z, false);
        pl_text_add(text, ")");
    } else {
        pl_value_print(world, text, kind, at);
    }
}

static void print_quoted(Text *text, const char *string) {
    pl_text_add(text, "\"");
    for (; *string && text->length < text->size; string++)
        pl_text_add(text, strchr("\"{}", *string) ? "%c%c" : "%c", *string, *string);
    pl_text_add(text, "\"");
}

static void print_cell_item(const World *world, Text *text, const Cell *cell, const void *at) {
    ValueType type = cell->symbol ? pl_item_type(cell->symbol->type) : (ValueType){0};
    if (type.kind == VALUE_STRING)
        print_quoted(text, pl_loaded_string(world->program, pl_value_load(at, type).as.u64));
    else if (type.kind == VALUE_ENUM || type.kind == VALUE_OPAQUE)
        pl_script_value_print(world, text, type, at, true);
    else
        print_of_kind(world, text, cell->symbol ? pl_host_kind(type) : cell->kind, at);
    if (type.kind == VALUE_DURATION) pl_text_add(text, "s");
}

void pl_write_value(Question *q, const Cell *cell, const void *data) {
    const unsigned char *at = (const unsigned char *)data + cell->offset;
    ploy_kind kind = cell->symbol ? pl_host_kind(cell->symbol->type) : cell->kind;
    size_t item_size = pl_kind_size(kind);
    bool is_list = cell->size != item_size;
    List list = {.items = (unsigned char *)at, .count = (uint32_t)(cell->size / item_size)};
    if (is_list && cell->symbol) list = pl_list(at, cell->symbol->type);

    char line[MOST_VALUE_TEXT + sizeof "…"];
    Text text = pl_text(line, MOST_VALUE_TEXT);
    pl_text_add(&text, "%s", is_list ? "[" : "");
    for (uint32_t i = 0; i < list.count && text.length < text.size; i++) {
        pl_text_add(&text, "%s", i ? ", " : "");
        print_cell_item(q->world, &text, cell, list.items + i * item_size);
    }
    pl_text_add(&text, "%s", is_list ? "]" : "");
    bool is_whole = text.length < text.size;
    if (!is_whole) memcpy(line + MOST_VALUE_TEXT - 1, "…", sizeof "…");

    pl_json_string(q->out, "name", cell->name);
    pl_json_string(q->out, "type", pl_cell_type(q, cell));
    pl_json_string(q->out, "text", line);
    pl_json_bool(q->out, "canSet", is_whole && kind != PLOY_KIND_TICKET);
    ploy_agent agent = PLOY_NONE;
    if (kind == PLOY_KIND_AGENT && !is_list) memcpy(&agent, at, sizeof agent);
    if (pl_shard_of(q->world, agent)) pl_answer_agent(q->out, "agent", q->world, agent);
}
