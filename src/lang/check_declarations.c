// Making the symbols at the top of a file, and giving the constants their types.
#include <stdlib.h>
#include <string.h>

#include "lang/checker.h"

static int compare_enum_values(const void *a, const void *b) {
    const Symbol *first = *(const Symbol *const *)a, *second = *(const Symbol *const *)b;
    if (first->number != second->number) return first->number < second->number ? -1 : 1;
    return first->syntax->first_token < second->syntax->first_token ? -1 : first != second;
}

static void sort_enum_values(Checker *checker, Symbol *type) {
    type->by_number = pl_arena_take(checker->arena, pl_facts(type)->member_count, sizeof(Symbol *));
    if (!type->by_number) return;
    for (Symbol *value = type->members; value; value = value->next)
        type->by_number[type->value_count++] = value;
    qsort(type->by_number, type->value_count, sizeof(Symbol *), compare_enum_values);
}

const Symbol *pl_enum_value(const Symbol *type, int32_t number) {
    uint32_t low = 0, high = type->value_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (type->by_number[middle]->number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low < type->value_count && type->by_number[low]->number == number ? type->by_number[low] : NULL;
}

static void declare_enum_values(Checker *checker, Symbol *type) {
    if (!type->syntax->items && !checker->has_syntax_errors)
        PL_COMPLAIN_AT_NAME(checker, BAD_TYPE, type->syntax, "the enum `%s` needs at least one value",
                            type->name);
    int64_t number = 0;
    for (Syntax *item = type->syntax->items; item; item = item->next, number++) {
        if (item->kind != SYNTAX_ENUM_VALUE) continue;
        Symbol *value = pl_symbol_make(checker, SYMBOL_ENUM_VALUE, item);
        if (!value) return;
        if (item->value && item->value->kind == SYNTAX_INT) {
            item->value->type = pl_plain_type(VALUE_INT);
            number = item->value->number;
        } else if (number > INT32_MAX) {
            PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, item, "`%s` would be past the largest `int`",
                                item->name);
            number = 0;
        }
        value->number = (int32_t)number;
        value->type = type->type;
        pl_declare_member(checker, type, value);
    }
    sort_enum_values(checker, type);
}

static void declare_named_type(Checker *checker, Symbol *type, ValueKind kind) {
    type->type = (ValueType){.named = type, .kind = (uint8_t)kind};
    bool is_reserved = pl_primitive_kind(type->name) != VALUE_VOID || strcmp(type->name, "Agent") == 0;
    if (is_reserved && !type->is_built_in)
        PL_COMPLAIN_AT_NAME(checker, DUPLICATE, type->syntax, "`%s` is a built-in type", type->name);
    else
        pl_declare(checker, &checker->namespaces[NAMES_OF_TYPES], type);
}

// The game knows events and commands by their names alone, and so does `raised`.
static void declare_message(Checker *checker, Symbol *symbol) {
    bool is_event = symbol->kind == SYMBOL_EVENT;
    const Symbol *other =
        pl_find_global(checker, is_event ? NAMES_OF_CALLABLES : NAMES_OF_EVENTS, symbol->name);
    if (other && !other->is_built_in && (other->kind == SYMBOL_COMMAND || other->kind == SYMBOL_EVENT))
        pl_report_duplicate(
            checker, symbol->syntax, other->syntax,
            pl_arena_print(checker->arena, "%s named `%s`", pl_symbol_noun(other), other->name));
    pl_declare(checker, &checker->namespaces[is_event ? NAMES_OF_EVENTS : NAMES_OF_CALLABLES], symbol);
}

static void declare_test(Checker *checker, Symbol *test) {
    pl_declare(checker, &checker->namespaces[NAMES_OF_TESTS], test);
    for (Syntax *item = test->syntax->body->items; item; item = item->next) {
        if (item->kind != SYNTAX_STRATEGY && item->kind != SYNTAX_FUNCTION) continue;
        Symbol *override =
            pl_symbol_make(checker, item->kind == SYNTAX_STRATEGY ? SYMBOL_STRATEGY : SYMBOL_FUNCTION, item);
        if (!override) return;
        override->owner = test;
        pl_declare(checker, test, override);
        (void)PL_PUSH(checker->arena, checker->callables, override);
    }
}

static void declare_global(Checker *checker, Symbol *symbol) {
    switch (symbol->kind) {
    case SYMBOL_AGENT: declare_named_type(checker, symbol, VALUE_AGENT); break;
    case SYMBOL_OPAQUE: declare_named_type(checker, symbol, VALUE_OPAQUE); break;
    case SYMBOL_ENUM:
        declare_named_type(checker, symbol, VALUE_ENUM);
        declare_enum_values(checker, symbol);
        break;
    case SYMBOL_EVENT:
    case SYMBOL_COMMAND: declare_message(checker, symbol); break;
    case SYMBOL_STRATEGY:
    case SYMBOL_FUNCTION:
        if (!(symbol->syntax->flags & IS_OVERRIDE))
            pl_declare(checker, &checker->namespaces[NAMES_OF_CALLABLES], symbol);
        (void)PL_PUSH(checker->arena, checker->callables, symbol);
        break;
    case SYMBOL_CONSTANT:
        symbol->type = pl_plain_type(VALUE_UNKNOWN);
        pl_declare(checker, &checker->namespaces[NAMES_OF_CONSTANTS], symbol);
        break;
    case SYMBOL_TEST: declare_test(checker, symbol); break;
    default: symbol->name = "setup"; break;
    }
}

static Symbol *make_global(Checker *checker, Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_CONST: return pl_symbol_make(checker, SYMBOL_CONSTANT, syntax);
    case SYNTAX_ENUM: return pl_symbol_make(checker, SYMBOL_ENUM, syntax);
    case SYNTAX_OPAQUE: return pl_symbol_make(checker, SYMBOL_OPAQUE, syntax);
    case SYNTAX_EVENT: return pl_symbol_make(checker, SYMBOL_EVENT, syntax);
    case SYNTAX_COMMAND: return pl_symbol_make(checker, SYMBOL_COMMAND, syntax);
    case SYNTAX_AGENT: return pl_symbol_make(checker, SYMBOL_AGENT, syntax);
    case SYNTAX_STRATEGY: return pl_symbol_make(checker, SYMBOL_STRATEGY, syntax);
    case SYNTAX_FUNCTION: return pl_symbol_make(checker, SYMBOL_FUNCTION, syntax);
    case SYNTAX_SETUP: return pl_symbol_make(checker, SYMBOL_SETUP, syntax);
    case SYNTAX_TEST: return pl_symbol_make(checker, SYMBOL_TEST, syntax);
    default: return NULL;
    }
}

void pl_declare_file(Checker *checker, const SourceFile *file, bool is_built_in) {
    const Syntax *setup = NULL;
    for (Syntax *item = file->syntax->items; item; item = item->next) {
        Symbol *symbol = make_global(checker, item);
        if (!symbol) continue;
        symbol->is_built_in = is_built_in;
        symbol->is_host = (item->flags & IS_HOST) != 0;
        declare_global(checker, symbol);
        (void)PL_PUSH(checker->arena, checker->program->declarations, symbol);
        if (item->kind != SYNTAX_SETUP) continue;
        if (setup)
            pl_report_duplicate(checker, item, setup, "a `setup` in this file");
        else
            setup = item;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST_EXPRESSION deep
static void depend_on_constants(Checker *checker, Symbol *constant, const Syntax *syntax) {
    if (!syntax) return;
    Symbol *named =
        syntax->kind == SYNTAX_NAME ? pl_find_global(checker, NAMES_OF_CONSTANTS, syntax->name) : NULL;
    if (named) pl_depend(checker, constant, named, syntax);
    depend_on_constants(checker, constant, syntax->target);
    depend_on_constants(checker, constant, syntax->value);
    depend_on_constants(checker, constant, syntax->otherwise);
    for (const Syntax *item = syntax->items; item; item = item->next)
        depend_on_constants(checker, constant, item);
}

static void check_constant_value(Checker *checker, Symbol *constant) {
    Syntax *syntax = constant->syntax;
    if (syntax->declared) {
        constant->type = pl_check_type(checker, syntax->declared);
        pl_check_value(checker, syntax->value, constant->type, "the constant", constant->name);
    } else {
        constant->type = pl_check_expression(checker, syntax->value, pl_plain_type(VALUE_VOID));
    }
    if (constant->type.kind != VALUE_AGENT) return;
    PL_COMPLAIN_AT_NAME(checker, BAD_TYPE, syntax, "a constant cannot be an agent");
    constant->type = pl_plain_type(VALUE_UNKNOWN);
}

void pl_check_constants(Checker *checker) {
    Program *program = checker->program;
    Symbols all = program->declarations;
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == SYMBOL_CONSTANT)
            depend_on_constants(checker, all.items[i], all.items[i]->syntax);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == SYMBOL_CONSTANT)
            pl_put_in_order(checker, all.items[i], &program->constants);
    checker->around = (Surroundings){.body = BODY_CONSTANT};
    for (uint32_t i = 0; i < program->constants.count; i++)
        check_constant_value(checker, program->constants.items[i]);
}
