// Warnings about single values: divisions, comparisons and priorities.
#include "lang/lint.h"

static const Syntax *without_brackets(const Syntax *value) {
    while (value->kind == SYNTAX_GROUP) value = value->value;
    return value;
}

static bool is_whole_division(const Syntax *value) {
    return value->kind == SYNTAX_BINARY && value->token == TOKEN_DIVIDE && value->type.kind == VALUE_INT;
}

static bool is_of_literals(const Syntax *division) {
    return division->target->kind == SYNTAX_INT && division->value->kind == SYNTAX_INT;
}

// With other operands it is often meant, as in `vec2(i % 8, i / 8)`.
void pl_lint_use_as_float(Checker *checker, const Syntax *value) {
    value = without_brackets(value);
    if (checker->has_syntax_errors || !is_whole_division(value) || !is_of_literals(value)) return;
    int dividend = (int)value->target->number, divisor = (int)value->value->number;
    if (divisor <= 0 || dividend % divisor == 0) return;
    Diagnostic *report =
        PL_COMPLAIN(checker, WHOLE_DIVISION, value, "`%d / %d` is %d, since both sides are `int`", dividend,
                    divisor, dividend / divisor);
    PL_ADVISE(checker, report, "to keep the fraction, write `%d.0 / %d`", dividend, divisor);
}

// For a value that is surely meant to have a fraction, such as the left of `hp / max_hp < 0.3`.
static void lint_lost_fraction(Checker *checker, const Syntax *value) {
    value = without_brackets(value);
    if (!is_whole_division(value) || is_of_literals(value)) return;
    PL_ADVISE(checker,
              PL_COMPLAIN(checker, WHOLE_DIVISION, value,
                          "this division drops the fraction, since both sides are `int`"),
              "to keep it, write `float(a) / b`");
}

static void lint_compared_side(Checker *checker, const Syntax *side, const Syntax *other, BodyKind body) {
    if (other->kind == SYNTAX_FLOAT && other->real > 0 && other->real < 1) lint_lost_fraction(checker, side);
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
