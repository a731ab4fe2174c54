// The code of `let`, of assignments and of the methods that change a list.
//
// Most targets can be written where they lie. Any other is read into a temporary, changed there and put back.
// NOLINTBEGIN(misc-no-recursion): expressions are no deeper than DEEPEST_EXPRESSION
#include <string.h>

#include "lang/generator.h"

static const Syntax *ungrouped(const Syntax *expression) {
    while (expression->kind == SYNTAX_GROUP) expression = expression->value;
    return expression;
}

static bool is_own_field(const Syntax *member) {
    return member->symbol && ungrouped(member->target)->kind == SYNTAX_SELF;
}

// Where a target lies, or 0 if it has to be put back.
static Operand place_of_target(const Syntax *target) {
    target = ungrouped(target);
    if (target->kind == SYNTAX_NAME)
        return target->symbol->kind == SYMBOL_CONSTANT ? 0 : pl_slot_operand(target->symbol);
    if (target->kind != SYNTAX_MEMBER) return 0;
    if (target->symbol)
        return is_own_field(target) && !target->symbol->slot.storage ? pl_slot_operand(target->symbol) : 0;
    Operand whole = place_of_target(target->target);
    return whole ? pl_operand_plus(whole, pl_part_offset(target)) : 0;
}

// Has all instructions of the statement tell of the write, and evaluates the target's index, if it has one.
static void begin_writing(Generator *g, const Syntax *target) {
    for (target = ungrouped(target); !target->symbol; target = ungrouped(target->target)) {
        if (target->kind != SYNTAX_INDEX) continue;
        Operand index = pl_temporary(g, 4);
        pl_value_into(g, target->value, PL_TYPE_OF_KIND(INT), index);
        g->pinned[0].syntax = target->value;
        g->pinned[0].operand = index;
    }
    if (target->kind == SYNTAX_MEMBER && is_own_field(target)) g->mark = target->symbol->slot.mark;
    if (target->kind == SYNTAX_NAME && target->symbol->slot.space == SPACE_VARS && !g->body.is_test)
        g->mark = MARK_VARIABLE;
}

static void end_writing(Generator *g) {
    g->mark = MARK_NONE;
    g->pinned[0].syntax = NULL;
}

static Operand open_for_change(Generator *g, const Syntax *target) {
    Operand place = place_of_target(target);
    if (place) return place;
    place = pl_temporary(g, pl_type_size(target->type));
    pl_value_into(g, target, target->type, place);
    return place;
}

static void put_back(Generator *g, const Syntax *target, Operand value) {
    target = ungrouped(target);
    const Symbol *symbol = target->symbol;
    Operand place = place_of_target(target);
    if (place) {
        pl_emit_move(g, place, value, pl_type_size(target->type));
    } else if (target->kind == SYNTAX_NAME) {
        pl_emit(g, OP_TUNE, 0, value, 0, pl_symbol_index(g, symbol));
    } else if (symbol && is_own_field(target)) {
        pl_emit(g, OP_NARROW, symbol->slot.storage, pl_slot_operand(symbol), value, 0);
    } else if (symbol) {
        Operand agent = pl_value(g, target->target, 0);
        pl_emit_for(g, target, OP_FIELD_SET, 0, value, agent, pl_symbol_index(g, symbol));
    } else {
        Operand whole = open_for_change(g, target->target);
        if (target->kind == SYNTAX_INDEX)
            pl_emit_for(g, target->target, OP_ITEM_SET, 0, whole, pl_value(g, target->value, 0), value);
        else
            pl_emit_move(g, pl_operand_plus(whole, pl_part_offset(target)), value, 4);
        put_back(g, target->target, whole);
    }
}

void pl_hand_over_open(Generator *g) {
    if (g->body.can_wait) pl_emit(g, OP_HAND_OVER, 0, 0, 0, 0);
}

void pl_hand_over_close(Generator *g) {
    if (g->body.can_wait) pl_emit_step(g, OP_HANDED_OVER, 0, 0, 0);
}

Operand pl_await_value(Generator *g, const Syntax *value) {
    Operand room = pl_variable_room(g, pl_awaited_type(value));
    pl_call_and_wait(g, value, room);
    pl_variable_open(g, NULL, pl_awaited_type(value), room);
    pl_emit_landing(g, 0);
    return room;
}

void pl_generate_let(Generator *g, const Syntax *let) {
    const Syntax *value = let->value;
    ValueType type = let->symbol->type;
    Operand room = pl_variable_room(g, type);
    Bookmark bookmark = pl_bookmark(g);
    bool is_awaited = value && pl_is_awaited(value),
         is_widened = is_awaited && pl_awaited_type(value).kind != type.kind;
    if (!value) {
        pl_emit(g, OP_ZERO, pl_type_size(type), room, 0, 0);
    } else if (!is_awaited) {
        pl_value_into(g, value, type, room);
    } else if (!is_widened) {
        pl_call_and_wait(g, value, room);
    } else {
        Operand awaited = pl_await_value(g, value);
        pl_hand_over_open(g);
        pl_convert_into(g, awaited, pl_awaited_type(value), type, room);
    }
    pl_return_to(g, bookmark);
    pl_variable_open(g, let->symbol, type, room);
    if (is_widened)
        pl_hand_over_close(g);
    else if (is_awaited)
        pl_emit_landing(g, 0);
}

void pl_generate_assignment(Generator *g, const Syntax *assignment) {
    const Syntax *target = assignment->target, *value = assignment->value;
    Operand awaited = pl_is_awaited(value) ? pl_await_value(g, value) : 0;
    if (awaited) pl_hand_over_open(g);
    begin_writing(g, target);
    Operand place = place_of_target(target);
    if (!place) place = pl_temporary(g, pl_type_size(target->type));
    if (awaited)
        pl_convert_into(g, awaited, pl_awaited_type(value), target->type, place);
    else if (assignment->token == TOKEN_ASSIGN)
        pl_value_into(g, value, target->type, place);
    else
        pl_apply(g, assignment, (const Syntax *[]){target, value, value}, place);
    put_back(g, target, place);
    end_writing(g);
    if (awaited) pl_hand_over_close(g);
}

void pl_generate_method(Generator *g, const Syntax *method) {
    const Syntax *target = method->target;
    Opcode op = !strcmp(method->name, "add")      ? OP_LIST_ADD
                : !strcmp(method->name, "remove") ? OP_LIST_REMOVE
                                                  : OP_LIST_REMOVE_AT;
    begin_writing(g, target);
    Operand list = open_for_change(g, target);
    if (method->items) {
        uint32_t kind = op == OP_LIST_REMOVE_AT ? VALUE_INT : target->type.kind;
        pl_emit_for(g, target, op, 0, list, pl_value_as(g, method->items->value, kind), 0);
    } else {
        pl_emit(g, OP_ZERO, pl_type_size(target->type), list, 0, 0);
    }
    put_back(g, target, list);
    end_writing(g);
}
// NOLINTEND(misc-no-recursion)
