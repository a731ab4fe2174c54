// The code of expressions. They change nothing, so a variable or a field is used where it lies.
// NOLINTBEGIN(misc-no-recursion): expressions are no deeper than DEEPEST_EXPRESSION
#include <string.h>

#include "base/hash.h"
#include "lang/generator.h"
#include "lang/operations.h"

uint64_t pl_string_value(const char *text) {
    return pl_hash_text(text);
}

static Operand string_literal(Generator *g, const char *text) {
    KnownString string = {pl_string_value(text), text};
    (void)PL_PUSH(g->arena, g->out->strings, string);
    return pl_literal(g, &string.value, sizeof string.value);
}

static Operand room_for(Generator *g, const Syntax *expression, Operand into) {
    return into ? into : pl_temporary(g, pl_type_size(expression->type));
}

static void widen_int(Generator *g, Operand into, Operand value) {
    pl_emit(g, OP_APPLY, 0, into, value, 0); // the first operation
}

static bool is_int_for_float(ValueType from, uint32_t kind) {
    return from.kind == VALUE_INT && kind == VALUE_FLOAT && !from.capacity;
}

Operand pl_value_as(Generator *g, const Syntax *expression, uint32_t kind) {
    if (!is_int_for_float(expression->type, kind)) return pl_value(g, expression, 0);
    if (expression->kind == SYNTAX_INT) return pl_literal(g, &(float){(float)expression->number}, 4);
    Operand value = pl_value(g, expression, 0), into = pl_temporary(g, 4);
    widen_int(g, into, value);
    return into;
}

void pl_convert_into(Generator *g, Operand value, ValueType from, ValueType type, Operand into) {
    uint32_t size = pl_type_size(from), room = pl_type_size(type);
    if (is_int_for_float(from, type.kind)) {
        widen_int(g, into, value);
        return;
    }
    pl_emit_move(g, into, value, size);
    if (room > size) pl_emit(g, OP_ZERO, room - size, pl_operand_plus(into, size), 0, 0);
}

void pl_value_into(Generator *g, const Syntax *expression, ValueType type, Operand into) {
    uint32_t top = g->scratch.top;
    if (expression->kind == SYNTAX_INT)
        pl_emit_move(g, into, pl_value_as(g, expression, type.kind), 4);
    else
        pl_convert_into(g, pl_value(g, expression, into), expression->type, type, into);
    g->scratch.top = top;
}

Operand pl_apply(Generator *g, const Syntax *syntax, const Syntax *const *arguments, Operand into) {
    const Operation *operation = syntax->operation;
    const uint8_t *kinds = operation->parameters;
    if (!into) into = pl_temporary(g, pl_type_size((ValueType){.kind = operation->result}));
    uint32_t top = g->scratch.top;
    Operand first = kinds[0] ? pl_value_as(g, arguments[0], kinds[0]) : 0, rest = 0;
    if (kinds[2]) {
        ValueType second = {.kind = kinds[1]}, third = {.kind = kinds[2]};
        rest = pl_temporary(g, pl_type_size(second) + pl_type_size(third));
        pl_value_into(g, arguments[1], second, rest);
        pl_value_into(g, arguments[2], third, pl_operand_plus(rest, pl_type_size(second)));
    } else if (kinds[1]) {
        rest = pl_value_as(g, arguments[1], kinds[1]);
    }
    if (operation->flags & (OPERATION_OF_TYPE | OPERATION_OF_EVENT))
        rest = pl_symbol_index(g, arguments[0]->symbol);
    pl_emit_for(g, syntax, (Opcode)operation->opcode, (uint32_t)(operation - pl_operations), into, first,
                rest);
    g->scratch.top = top;
    return into;
}

static Operand call_value(Generator *g, const Syntax *call, Operand into) {
    if (call->symbol) return pl_call_function(g, call);
    const Syntax *arguments[3] = {call, call, call};
    size_t count = 0;
    for (const Syntax *argument = call->items; argument; argument = argument->next)
        arguments[count++] = argument->value;
    return pl_apply(g, call, arguments, into);
}

static Operand unary_value(Generator *g, const Syntax *unary, Operand into) {
    const Syntax *value = unary->value;
    if (unary->token == TOKEN_MINUS && value->kind == SYNTAX_INT)
        return pl_literal(g, &(uint32_t){0 - (uint32_t)value->number}, 4);
    if (unary->token == TOKEN_MINUS && value->kind == SYNTAX_FLOAT)
        return pl_literal(g, &(float){0 - value->real}, 4);
    return pl_apply(g, unary, (const Syntax *[]){value, value, value}, into);
}

static Operand named_value(Generator *g, const Symbol *symbol) {
    if (symbol->kind == SYMBOL_CONSTANT) g->reads |= UINT64_C(1) << MARK_ANNOUNCED;
    if (symbol->is_var && symbol->slot.space == SPACE_VARS) g->reads |= UINT64_C(1) << MARK_VARIABLE;
    return pl_slot_operand(symbol);
}

uint32_t pl_part_offset(const Syntax *member) {
    return 4 * (uint32_t)(member->name[0] - 'x');
}

static bool is_self(const Syntax *expression) {
    while (expression->kind == SYNTAX_GROUP) expression = expression->value;
    return expression->kind == SYNTAX_SELF;
}

static Operand member_value(Generator *g, const Syntax *member, Operand into) {
    const Symbol *field = member->symbol;
    if (member->target->type.capacity) {
        into = room_for(g, member, into);
        pl_emit(g, OP_LIST_COUNT, member->target->type.capacity, into, pl_value(g, member->target, 0), 0);
        return into;
    }
    if (!field) return pl_operand_plus(pl_value(g, member->target, 0), pl_part_offset(member));
    if (field->kind == SYMBOL_ENUM_VALUE) return pl_int_literal(g, field->number);
    if (is_self(member->target)) {
        g->reads |= pl_field_marks(field);
        if (!field->slot.storage) return pl_slot_operand(field);
        into = room_for(g, member, into);
        pl_emit(g, OP_WIDEN, field->slot.storage, into, pl_slot_operand(field), 0);
        return into;
    }
    into = room_for(g, member, into);
    Operand agent = pl_value(g, member->target, 0);
    pl_emit_for(g, member, OP_FIELD_GET, 0, into, agent, pl_symbol_index(g, field));
    return into;
}

// It is built aside, since its items may come from where it is to go.
static Operand list_value(Generator *g, const Syntax *list, Operand into) {
    ValueType item_type = pl_item_type(list->type);
    Operand room = room_for(g, list, list->items ? 0 : into),
            at = pl_operand_plus(room, pl_list_items_offset(list->type));
    pl_emit(g, OP_ZERO, pl_type_size(list->type), room, 0, 0);
    pl_emit_move(g, room, pl_int_literal(g, (int32_t)pl_syntax_count(list->items)), 4);
    for (const Syntax *item = list->items; item; item = item->next) {
        pl_value_into(g, item, item_type, at);
        at = pl_operand_plus(at, pl_type_size(item_type));
    }
    return room;
}

// `a = list OP other`, where the site tells the type of the list.
static Operand list_query(Generator *g, const Syntax *syntax, Opcode op, const Syntax *other, uint32_t kind,
                          Operand into) {
    into = room_for(g, syntax, into);
    uint32_t top = g->scratch.top;
    Operand list = pl_value(g, syntax->target, 0);
    pl_emit_for(g, syntax->target, op, 0, into, list, pl_value_as(g, other, kind));
    g->scratch.top = top;
    return into;
}

static Operand choice_value(Generator *g, const Syntax *choice, Operand into) {
    Label otherwise = pl_label(g), end = pl_label(g);
    into = room_for(g, choice, into);
    pl_branch(g, choice->target, false, otherwise);
    pl_value_into(g, choice->value, choice->type, into);
    pl_emit_jump(g, end);
    pl_label_here(g, otherwise);
    pl_value_into(g, choice->otherwise, choice->type, into);
    pl_label_here(g, end);
    return into;
}

static Operand truth_value(Generator *g, const Syntax *condition, Operand into) {
    Label no = pl_label(g), end = pl_label(g);
    into = room_for(g, condition, into);
    pl_branch(g, condition, false, no);
    pl_emit_move(g, into, pl_literal(g, &(bool){true}, 1), 1);
    pl_emit_jump(g, end);
    pl_label_here(g, no);
    pl_emit_move(g, into, PL_ZEROS, 1);
    pl_label_here(g, end);
    return into;
}

Operand pl_living(Generator *g, const Syntax *expression, Operand into) {
    if (expression->kind == SYNTAX_NONE || expression->kind == SYNTAX_SELF)
        return pl_value(g, expression, into);
    bool is_cast = expression->kind == SYNTAX_AS || expression->kind == SYNTAX_IS;
    const Symbol *type = is_cast ? expression->declared->symbol : NULL;
    if (!into) into = pl_temporary(g, 8);
    Operand agent = pl_value(g, is_cast ? expression->target : expression, 0);
    pl_emit(g, OP_ALIVE, 0, into, agent, type && type->base ? pl_symbol_index(g, type) : 0);
    return into;
}

static Operand emitted_value(Generator *g, const Syntax *expression, Opcode op, Operand b, uint32_t c,
                             Operand into) {
    into = room_for(g, expression, into);
    pl_emit(g, op, expression->flags, into, b, c);
    return into;
}

Operand pl_value(Generator *g, const Syntax *e, Operand into) {
    for (size_t i = 0; i < PL_COUNT(g->pinned); i++) {
        if (g->pinned[i].syntax == e) return g->pinned[i].operand;
    }
    switch (e->kind) {
    case SYNTAX_INT: return pl_int_literal(g, e->number);
    case SYNTAX_FLOAT:
    case SYNTAX_DURATION: return pl_literal(g, &e->real, sizeof e->real);
    case SYNTAX_BOOL: return pl_literal(g, &(bool){e->number != 0}, 1);
    case SYNTAX_STRING: return string_literal(g, e->name);
    case SYNTAX_SELF: return emitted_value(g, e, OP_ME, 0, 0, into);
    case SYNTAX_NAME: return named_value(g, e->symbol);
    case SYNTAX_LIST: return list_value(g, e, into);
    case SYNTAX_GROUP: return pl_value(g, e->value, into);
    case SYNTAX_UNARY: return e->operation ? unary_value(g, e, into) : truth_value(g, e, into);
    case SYNTAX_BINARY:
        if (!e->operation) return truth_value(g, e, into);
        return pl_apply(g, e, (const Syntax *[]){e->target, e->value, e->value}, into);
    case SYNTAX_CHOICE: return choice_value(g, e, into);
    case SYNTAX_IS: return truth_value(g, e, into);
    case SYNTAX_AS: return pl_living(g, e, into);
    case SYNTAX_IS_DOING:
        return emitted_value(g, e, OP_IS_DOING, pl_value(g, e->target, 0), pl_symbol_index(g, e->symbol),
                             into);
    case SYNTAX_MEMBER: return member_value(g, e, into);
    case SYNTAX_INDEX: return list_query(g, e, OP_ITEM_GET, e->value, VALUE_INT, into);
    case SYNTAX_METHOD: return list_query(g, e, OP_CONTAINS, e->items->value, e->target->type.kind, into);
    case SYNTAX_CALL: return call_value(g, e, into);
    default: return PL_ZEROS; // `none`
    }
}
// NOLINTEND(misc-no-recursion)
