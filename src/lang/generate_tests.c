// The code of a test's `wait` and `expect`. A test waits by yielding, tick after tick.
#include "lang/generator.h"

// Each side of an `and` is expected by itself, and a comparison shows both its sides.
// NOLINTNEXTLINE(misc-no-recursion): expressions are no deeper than DEEPEST_EXPRESSION
static void expect_now(Generator *g, const Syntax *condition) {
    while (condition->kind == SYNTAX_GROUP) condition = condition->value;
    if (condition->kind == SYNTAX_BINARY && condition->token == TOKEN_AND) {
        expect_now(g, condition->target);
        expect_now(g, condition->value);
        return;
    }
    uint32_t top = g->scratch.top, count = pl_is_comparison(condition) ? 2 : 0;
    const Syntax *sides[] = {condition->target, condition->value};
    for (uint32_t i = 0; i < count; i++) {
        g->pinned[i].operand = pl_value(g, sides[i], 0);
        g->pinned[i].syntax = sides[i];
    }
    Label fulfilled = pl_label(g);
    pl_branch(g, condition, true, fulfilled);
    pl_emit_for(g, condition, OP_DISAPPOINT, 0, 0, pl_pack_for_print(g, sides, count), 0);
    pl_label_here(g, fulfilled);
    g->pinned[0].syntax = g->pinned[1].syntax = NULL;
    g->scratch.top = top;
}

// A condition can draw numbers, so it is evaluated only once in a tick.
void pl_generate_test_step(Generator *g, const Syntax *s) {
    if (s->kind == SYNTAX_EXPECT && !s->extra) {
        expect_now(g, s->value);
        return;
    }
    const Syntax *time = s->kind == SYNTAX_WAIT ? s->value : s->extra;
    bool is_lasting = s->kind == SYNTAX_EXPECT && (s->flags & IS_LASTING);
    bool is_awaited = s->kind != SYNTAX_WAIT && !is_lasting;
    uint32_t flags = time ? time->flags : IS_TICKS;
    Operand deadline = pl_variable_room(g, PL_TYPE_OF_KIND(OPAQUE));
    Operand length = time ? pl_value(g, time->value, 0) : pl_int_literal(g, LONGEST_TEST_WAIT);
    pl_emit(g, OP_DEADLINE, flags, length, deadline, 0);

    Label again = pl_label(g), late = pl_label(g), done = pl_label(g);
    pl_label_here(g, again);
    if (is_lasting) expect_now(g, s->value);
    pl_emit(g, OP_IF_DUE, flags, deadline, 0, late);
    if (is_awaited) pl_branch(g, s->value, true, done);
    pl_emit(g, OP_YIELD, 0, 0, 0, again);
    pl_label_here(g, late);
    if (is_awaited) expect_now(g, s->value);
    pl_label_here(g, done);
}
