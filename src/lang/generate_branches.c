// The code of conditions, which jumps and makes no value.
// NOLINTBEGIN(misc-no-recursion): expressions are no deeper than DEEPEST_EXPRESSION
#include "lang/generator.h"

bool pl_is_comparison(const Syntax *expression) {
    return expression->kind == SYNTAX_BINARY && !expression->operation && expression->token != TOKEN_AND &&
           expression->token != TOKEN_OR;
}

static void branch_on_vectors(Generator *g, Operand left, Operand right, uint32_t size, bool when_equal,
                              Label label) {
    Label differs = when_equal ? pl_label(g) : label;
    for (uint32_t at = 0; at < size; at += 4)
        pl_emit(g, OP_IF_FLOAT_EQUAL, false, pl_operand_plus(left, at), pl_operand_plus(right, at), differs);
    if (!when_equal) return;
    pl_emit_jump(g, label);
    pl_label_here(g, differs);
}

static Operand comparable(Generator *g, const Syntax *side, uint32_t kind) {
    if (kind == VALUE_AGENT) return pl_living(g, side, 0);
    Operand value = pl_value_as(g, side, kind);
    if (kind != VALUE_BOOL) return value;
    Operand number = pl_temporary(g, 4);
    pl_emit(g, OP_WIDEN, STORED_UINT8, number, value, 0);
    return number;
}

static void branch_on_comparison(Generator *g, const Syntax *comparison, bool when, Label label) {
    uint32_t token = comparison->token, kind = comparison->target->type.kind;
    if (comparison->value->type.kind == VALUE_FLOAT) kind = VALUE_FLOAT;
    bool is_real = kind == VALUE_FLOAT || kind == VALUE_DURATION;
    Operand left = comparable(g, comparison->target, kind), right = comparable(g, comparison->value, kind);

    if (token == TOKEN_EQUAL || token == TOKEN_UNEQUAL) {
        uint32_t size = pl_type_size((ValueType){.kind = (uint8_t)kind});
        bool when_equal = when == (token == TOKEN_EQUAL);
        if (kind == VALUE_VEC2 || kind == VALUE_VEC3)
            branch_on_vectors(g, left, right, size, when_equal, label);
        else
            pl_emit(g,
                    is_real     ? OP_IF_FLOAT_EQUAL
                    : size == 8 ? OP_IF_SAME
                                : OP_IF_EQUAL,
                    when_equal, left, right, label);
        return;
    }
    bool is_reversed = token == TOKEN_GREATER || token == TOKEN_AT_LEAST;
    bool is_strict = token == TOKEN_LESS || token == TOKEN_GREATER;
    Operand low = is_reversed ? right : left, high = is_reversed ? left : right;
    if (is_real)
        pl_emit(g, is_strict ? OP_IF_FLOAT_LESS : OP_IF_FLOAT_AT_MOST, when, low, high, label);
    else if (is_strict)
        pl_emit(g, OP_IF_LESS, when, low, high, label);
    else
        pl_emit(g, OP_IF_LESS, !when, high, low, label);
}

static void branch_on_both(Generator *g, const Syntax *pair, bool when, Label label) {
    bool deciding = pair->token == TOKEN_OR; // the value with which the left side decides alone
    Label decided = deciding == when ? label : pl_label(g);
    pl_branch(g, pair->target, deciding, decided);
    pl_branch(g, pair->value, when, label);
    if (deciding != when) pl_label_here(g, decided);
}

void pl_branch(Generator *g, const Syntax *condition, bool when, Label label) {
    uint32_t top = g->scratch.top, kind = condition->kind;
    bool is_pinned = g->pinned[0].syntax == condition || g->pinned[1].syntax == condition;
    if (is_pinned) kind = SYNTAX_NAME;

    if (kind == SYNTAX_GROUP || kind == SYNTAX_UNARY) {
        pl_branch(g, condition->value, when == (kind == SYNTAX_GROUP), label);
    } else if (kind == SYNTAX_BINARY) {
        (pl_is_comparison(condition) ? branch_on_comparison : branch_on_both)(g, condition, when, label);
    } else if (kind == SYNTAX_IS) {
        pl_emit(g, OP_IF_SAME, when == ((condition->flags & IS_NEGATED) != 0), pl_living(g, condition, 0),
                PL_ZEROS, label);
    } else {
        pl_emit(g, OP_IF_TRUE, when, pl_value(g, condition, 0), 0, label);
    }
    g->scratch.top = top;
}
// NOLINTEND(misc-no-recursion)
