// Warnings about single values: divisions, comparisons and priorities.
#include <string.h>

#include "lang/lint.h"

static const Syntax *without_brackets(const Syntax *value) {
    while (value->kind == SYNTAX_GROUP) value = value->value;
    return value;
}

const Syntax *pl_lint_plain_value(const Syntax *value) {
    value = without_brackets(value);
    bool is_constant = value->kind == SYNTAX_NAME && value->symbol && value->symbol->kind == SYMBOL_CONSTANT;
    return is_constant ? without_brackets(value->symbol->syntax->value) : value;
}

static void lint_whole_division(Checker *checker, const Syntax *division) {
    const Syntax *left = pl_lint_plain_value(division->target), *right = pl_lint_plain_value(division->value);
    int dividend = (int)left->number, divisor = (int)right->number;
    if (right->kind == SYNTAX_INT && (divisor <= 0 || (left->kind == SYNTAX_INT && dividend % divisor == 0)))
        return;
    if (division->target->kind == SYNTAX_INT && division->value->kind == SYNTAX_INT) {
        Diagnostic *report =
            PL_COMPLAIN(checker, WHOLE_DIVISION, division, "`%d / %d` is %d, since both sides are `int`",
                        dividend, divisor, dividend / divisor);
        PL_ADVISE(checker, report, "to keep the fraction, write `%d.0 / %d`", dividend, divisor);
    } else if (!checker->around.wants_whole_numbers) {
        PL_ADVISE(checker,
                  PL_COMPLAIN(checker, WHOLE_DIVISION, division,
                              "this division drops the fraction, since both sides are `int`"),
                  "to keep it, write `float(a) / b`; if that is meant, `int(a / b)`");
    }
}

static bool gives_one_of_its_arguments(const Syntax *call) {
    return call->kind == SYNTAX_CALL && !call->symbol &&
           (strcmp(call->name, "min") == 0 || strcmp(call->name, "max") == 0 ||
            strcmp(call->name, "clamp") == 0 || strcmp(call->name, "abs") == 0);
}

// Goes down only through what is `int`, since an operator that gives a `float` has asked for its own
// operands. NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST_EXPRESSION deep
void pl_lint_use_as_float(Checker *checker, const Syntax *value) {
    if (checker->has_syntax_errors) return;
    value = without_brackets(value);
    if (value->kind == SYNTAX_CHOICE) {
        pl_lint_use_as_float(checker, value->value);
        pl_lint_use_as_float(checker, value->otherwise);
    }
    if (!pl_is_single(value->type, VALUE_INT)) return;
    if (gives_one_of_its_arguments(value)) {
        for (const Syntax *item = value->items; item; item = item->next)
            pl_lint_use_as_float(checker, item->value);
    } else if (value->kind == SYNTAX_BINARY && value->token == TOKEN_DIVIDE) {
        lint_whole_division(checker, value);
    } else if (value->token == TOKEN_PLUS || value->token == TOKEN_MINUS || value->token == TOKEN_TIMES) {
        if (value->target) pl_lint_use_as_float(checker, value->target);
        pl_lint_use_as_float(checker, value->value);
    }
}

static void lint_compared_side(Checker *checker, const Syntax *side, const Syntax *other, BodyKind body) {
    if (other->kind != SYNTAX_NONE || !side->type.is_held || body == BODY_TEST) return;
    if (side->kind == SYNTAX_SELF) {
        PL_COMPLAIN(checker, NEVER_NONE, side, "`self` is never `none`");
    } else if (side->kind == SYNTAX_NAME && !pl_facts(side->symbol)->release) {
        Diagnostic *report =
            PL_COMPLAIN(checker, NEVER_NONE, side, "`%s` is held, so it is never `none`", side->name);
        if (side->symbol->kind == SYMBOL_PARAMETER)
            PL_ADVISE(checker, report, "if it may be absent, declare it as `%s: %s?`", side->name,
                      side->type.named->name);
        else
            PL_ADVISE(checker, report,
                      "this block ends when the agent is lost; the `else` of a `with` runs then");
    }
}

static void lint_divisor(Checker *checker, const Syntax *division) {
    const Syntax *divisor = without_brackets(division->value);
    bool is_real = divisor->kind == SYNTAX_FLOAT || divisor->kind == SYNTAX_DURATION;
    if (is_real ? divisor->real == 0 : divisor->kind == SYNTAX_INT && divisor->number == 0)
        PL_COMPLAIN(checker, ZERO_DIVISOR, divisor, "dividing by zero gives zero, and is traced as an error");
}

static void lint_priority(Checker *checker, const Syntax *interrupt) {
    const Syntax *priority = interrupt->extra;
    if (priority->kind == SYNTAX_NAME && priority->symbol->kind == SYMBOL_CONSTANT)
        priority = priority->symbol->syntax->value;
    bool is_negated = priority->kind == SYNTAX_UNARY && priority->token == TOKEN_MINUS;
    if (is_negated) priority = priority->value;
    if (priority->kind != SYNTAX_INT) return;
    int64_t number = is_negated ? -(int64_t)priority->number : priority->number;
    if (number < ((interrupt->flags & IS_REPLACING) ? 0 : 1))
        PL_ADVISE(checker,
                  PL_COMPLAIN(checker, LOW_PRIORITY, interrupt->extra,
                              "an interrupt with a priority below 1 outranks nothing"),
                  "orders and `idle` have priority 0, and an interrupt must be above the top task");
}

void pl_lint_value(Checker *checker, const Syntax *syntax, BodyKind body) {
    bool has_operator = syntax->kind == SYNTAX_BINARY || syntax->kind == SYNTAX_ASSIGN;
    if (has_operator && (syntax->token == TOKEN_DIVIDE || syntax->token == TOKEN_REMAINDER)) {
        lint_divisor(checker, syntax);
    } else if (has_operator && syntax->token >= TOKEN_EQUAL && syntax->token <= TOKEN_AT_LEAST) {
        lint_compared_side(checker, syntax->target, syntax->value, body);
        lint_compared_side(checker, syntax->value, syntax->target, body);
    } else if (syntax->kind == SYNTAX_INTERRUPT && syntax->extra) {
        lint_priority(checker, syntax);
    }
}
