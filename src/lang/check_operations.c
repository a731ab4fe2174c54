// Operators and built-in functions: choosing the form that fits.
#include <string.h>

#include "lang/checker.h"
#include "lang/lint.h"
#include "lang/operations.h"

enum { MOST_OPERANDS = sizeof pl_operations[0].parameters };

typedef struct OperandTypes {
    ValueType types[MOST_OPERANDS];
    uint32_t count; // can be more than there is room for
} OperandTypes;

// The form of that name after `previous`, or with NULL the first.
static const Operation *next_form(const char *name, const Operation *previous) {
    const Operation *end = pl_operations + pl_operation_count;
    if (previous) return previous + 1 < end && strcmp(previous[1].name, name) == 0 ? previous + 1 : NULL;
    for (const Operation *form = pl_operations; form < end; form++)
        if (form->name[0] == name[0] && strcmp(form->name, name) == 0) return form;
    return NULL;
}

bool pl_is_built_in_function(const char *name) {
    return next_form(name, NULL) != NULL;
}

static bool form_takes(const Operation *form, const OperandTypes *operands) {
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
        ValueType type = operands->types[i]; // VALUE_VOID after the last, as in the form
        bool widens = pl_is_single(type, VALUE_INT) && form->parameters[i] == VALUE_FLOAT;
        if (!widens && !pl_is_single(type, (ValueKind)form->parameters[i])) return false;
    }
    return operands->count <= MOST_OPERANDS;
}

static const Operation *choose_form(const char *name, const OperandTypes *operands) {
    const Operation *form = next_form(name, NULL);
    while (form && !form_takes(form, operands)) form = next_form(name, form);
    return form;
}

static bool has_unknown_operand(const OperandTypes *operands) {
    for (uint32_t i = 0; i < MOST_OPERANDS; i++)
        if (operands->types[i].kind == VALUE_UNKNOWN) return true;
    return false;
}

static bool is_number_type(ValueType type) {
    return pl_is_single(type, VALUE_INT) || pl_is_single(type, VALUE_FLOAT);
}

static const char *advice_on_operands(TokenKind token, ValueType left, ValueType right) {
    if (left.capacity || right.capacity) return "work on the items of a list one by one, or on its `count`";
    if ((left.kind == VALUE_DURATION && is_number_type(right)) ||
        (right.kind == VALUE_DURATION && is_number_type(left)))
        return "a duration is no number: write `2s` or `n * 1s` for one, or `seconds(d)` for its length";
    if (left.kind == VALUE_STRING && token == TOKEN_PLUS)
        return "strings cannot be built, but `print(\"a {b}\")` puts values into a line";
    if (left.kind == VALUE_BOOL && right.kind == VALUE_BOOL &&
        (token == TOKEN_BIT_AND || token == TOKEN_BIT_OR))
        return "conditions are joined with `and` and `or`";
    if (left.kind == VALUE_ENUM && (right.kind == VALUE_INT || right.named == left.named))
        return "`int(...)` gives the number of an enum's value";
    return NULL;
}

// As in `1s + 1 tick`, where the word belongs to the whole sum.
static bool is_followed_by_ticks(const Syntax *syntax) {
    Span next = syntax->file->tokens.items[syntax->last_token + 1].span;
    size_t length = next.end - next.start;
    return (length == 4 || length == 5) && memcmp(syntax->file->text + next.start, "ticks", length) == 0;
}

static void report_operands(Checker *checker, const Syntax *syntax) {
    ValueType left = syntax->target->type, right = syntax->value->type;
    Diagnostic *report = PL_COMPLAIN(checker, BAD_OPERANDS, syntax, "`%s` does not work on `%s` and `%s`",
                                     pl_token_spelling((TokenKind)syntax->token),
                                     pl_type_text(checker->arena, left), pl_type_text(checker->arena, right));
    const char *advice = advice_on_operands((TokenKind)syntax->token, left, right);
    if (left.kind == VALUE_DURATION && right.kind == VALUE_INT && is_followed_by_ticks(syntax))
        advice = "ticks and durations do not mix: wait for one and then the other, or write `dt() * 1s` for "
                 "a tick";
    if (advice) PL_ADVISE(checker, report, "%s", advice);
}

ValueType pl_check_arithmetic(Checker *checker, Syntax *syntax) {
    OperandTypes operands = {{syntax->target->type, syntax->value->type}, 2};
    syntax->operation = choose_form(pl_token_spelling((TokenKind)syntax->token), &operands);
    if (!syntax->operation) {
        if (!has_unknown_operand(&operands)) report_operands(checker, syntax);
        return pl_plain_type(VALUE_UNKNOWN);
    }
    if (syntax->operation->parameters[0] == VALUE_FLOAT) pl_lint_use_as_float(checker, syntax->target);
    if (syntax->operation->parameters[1] == VALUE_FLOAT) pl_lint_use_as_float(checker, syntax->value);
    return pl_plain_type((ValueKind)syntax->operation->result);
}

static bool are_comparable(ValueType left, ValueType right, bool needs_order) {
    if (left.kind == VALUE_UNKNOWN || right.kind == VALUE_UNKNOWN) return true;
    if (is_number_type(left) && is_number_type(right)) return true;
    if (left.capacity || right.capacity || left.kind != right.kind) return false;
    return needs_order ? left.kind == VALUE_DURATION : left.kind == VALUE_AGENT || left.named == right.named;
}

ValueType pl_check_unary(Checker *checker, Syntax *unary) {
    if (unary->token == TOKEN_NOT) {
        pl_check_value(checker, unary->value, pl_plain_type(VALUE_BOOL), "what follows `not`", NULL);
        return pl_plain_type(VALUE_BOOL);
    }
    const char *name = pl_token_spelling((TokenKind)unary->token);
    OperandTypes operands = {{pl_check_expression(checker, unary->value, pl_plain_type(VALUE_VOID))}, 1};
    unary->operation = choose_form(name, &operands);
    if (unary->operation) return pl_plain_type((ValueKind)unary->operation->result);
    if (!has_unknown_operand(&operands))
        PL_COMPLAIN(checker, BAD_OPERANDS, unary, "`%s` does not work on `%s`", name,
                    pl_type_text(checker->arena, operands.types[0]));
    return pl_plain_type(VALUE_UNKNOWN);
}

ValueType pl_check_binary(Checker *checker, Syntax *binary) {
    ValueType truth = pl_plain_type(VALUE_BOOL);
    if (binary->token == TOKEN_AND || binary->token == TOKEN_OR) {
        const char *name = pl_token_spelling((TokenKind)binary->token);
        pl_check_value(checker, binary->target, truth, "each side of", name);
        pl_check_value(checker, binary->value, truth, "each side of", name);
        return truth;
    }
    ValueType left = pl_check_expression(checker, binary->target, pl_plain_type(VALUE_VOID));
    ValueType right = pl_check_expression(checker, binary->value, left);
    if (binary->token < TOKEN_EQUAL || binary->token > TOKEN_AT_LEAST)
        return pl_check_arithmetic(checker, binary);
    if (!are_comparable(left, right, binary->token >= TOKEN_LESS)) report_operands(checker, binary);
    if (left.kind == VALUE_FLOAT) pl_lint_use_as_float(checker, binary->value);
    if (right.kind == VALUE_FLOAT) pl_lint_use_as_float(checker, binary->target);
    return truth;
}

// Such as "(int, float)".
static const char *operands_text(Arena *arena, const OperandTypes *operands) {
    const char *text = "";
    for (uint32_t i = 0; i < MOST_OPERANDS && operands->types[i].kind != VALUE_VOID; i++)
        text = pl_arena_print(arena, "%s%s%s", text, i ? ", " : "", pl_type_text(arena, operands->types[i]));
    return pl_arena_print(arena, "(%s%s)", text, operands->count > MOST_OPERANDS ? ", ..." : "");
}

static void report_no_form(Checker *checker, const Syntax *call, const OperandTypes *operands) {
    Diagnostic *report = PL_COMPLAIN(checker, BAD_ARGUMENTS, call, "`%s` does not take `%s`", call->name,
                                     operands_text(checker->arena, operands));
    if (!report) return;
    const char *forms = "";
    for (const Operation *form = next_form(call->name, NULL); form; form = next_form(call->name, form)) {
        OperandTypes taken = {0};
        for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
            taken.types[i] = pl_plain_type((ValueKind)form->parameters[i]);
            if (form->parameters[i] == VALUE_AGENT) taken.types[i] = checker->program->agent->type;
        }
        const char *joint = !*forms ? "" : next_form(call->name, form) ? ", " : " or ";
        forms =
            pl_arena_print(checker->arena, "%s%s`%s`", forms, joint, operands_text(checker->arena, &taken));
    }
    PL_ADVISE(checker, report, "it takes %s", forms);
}

// For `count(Type)` and its kin: what the one argument names, or NULL.
static Symbol *check_named_operand(Checker *checker, const Syntax *call, bool is_type) {
    Syntax *name = call->items && !call->items->next ? call->items->value : NULL;
    if (!name || name->kind != SYNTAX_NAME) {
        PL_COMPLAIN(checker, BAD_ARGUMENTS, call, "`%s` takes the name of one %s", call->name,
                    is_type ? "agent type" : "event or command");
        return NULL;
    }
    if (is_type) return pl_check_agent_name(checker, name);
    name->symbol = pl_find_global(checker, NAMES_OF_CALLABLES, name->name);
    if (name->symbol && name->symbol->kind == SYMBOL_COMMAND) return name->symbol;
    return pl_resolve_global(checker, NAMES_OF_EVENTS, name);
}

static void check_place_of_built_in(Checker *checker, const Syntax *call) {
    uint8_t flags = call->operation->flags;
    if (flags && pl_refuse_in_constant(checker, call, call->name)) return;
    if ((flags & OPERATION_NEEDS_EVENT) && !checker->around.has_event)
        PL_ADVISE(checker,
                  PL_COMPLAIN(checker, MISPLACED, call,
                              "`%s()` is known only directly in an `on` or a `where`", call->name),
                  "keep it in a variable there, or make it a part of the event");
    if ((flags & OPERATION_NEEDS_TEST) && !checker->around.is_in_test)
        PL_COMPLAIN(checker, MISPLACED, call, "`%s` is only for tests", call->name);
    if (flags & OPERATION_DRAWS) pl_note_deed(checker, call, DOES_DRAW);
}

// Whether `int / int` is likely to be meant in its arguments, as in `vec2(i % 8, i / 8)`.
static bool takes_whole_numbers(const char *name) {
    return strcmp(name, "int") == 0 || strcmp(name, "floor") == 0 || strcmp(name, "vec2") == 0 ||
           strcmp(name, "vec3") == 0;
}

static ValueType check_built_in_call(Checker *checker, Syntax *call) {
    pl_refuse_named_arguments(checker, call);
    const Operation *form = next_form(call->name, NULL);
    Symbol *agent_type = checker->program->agent;
    if (form->flags & (OPERATION_OF_TYPE | OPERATION_OF_EVENT)) {
        agent_type = check_named_operand(checker, call, (form->flags & OPERATION_OF_TYPE) != 0);
        if (!agent_type) return pl_plain_type(VALUE_UNKNOWN);
    } else {
        OperandTypes operands = {0};
        for (Syntax *item = call->items; item; item = item->next, operands.count++) {
            item->type = item->value ? pl_check_expression(checker, item->value, pl_plain_type(VALUE_VOID))
                                     : pl_plain_type(VALUE_UNKNOWN);
            if (operands.count < MOST_OPERANDS) operands.types[operands.count] = item->type;
        }
        form = choose_form(call->name, &operands);
        if (!form && !has_unknown_operand(&operands)) report_no_form(checker, call, &operands);
        if (!form) return pl_plain_type(VALUE_UNKNOWN);
        const uint8_t *taken = form->parameters;
        for (const Syntax *item = call->items; item; item = item->next)
            if (*taken++ == VALUE_FLOAT) pl_lint_use_as_float(checker, item->value);
    }
    call->operation = form;
    check_place_of_built_in(checker, call);
    return form->result == VALUE_AGENT ? pl_agent_type(agent_type, false)
                                       : pl_plain_type((ValueKind)form->result);
}

ValueType pl_check_built_in(Checker *checker, Syntax *call) {
    bool outside = checker->around.wants_whole_numbers;
    checker->around.wants_whole_numbers |= takes_whole_numbers(call->name);
    ValueType type = check_built_in_call(checker, call);
    checker->around.wants_whole_numbers = outside;
    return type;
}
