// The code of a test's `wait` and `expect`. A test waits by yielding, tick after tick.
#include "lang/generator.h"

// Lets the world run until the time is up, or goes to `decided` as soon as the condition, if any, is `when`.
static void run_world_until(Generator *g, const Syntax *condition, bool when, const Syntax *time,
                            Label decided) {
    uint32_t flags = time ? time->flags : IS_TICKS;
    Operand deadline = pl_variable_room(g, PL_TYPE_OF_KIND(OPAQUE));
    Operand length = time ? pl_value(g, time->value, 0) : pl_int_literal(g, LONGEST_TEST_WAIT);
    Label again = pl_label(g), late = pl_label(g);
    pl_emit(g, OP_DEADLINE, flags, length, deadline, 0);
    pl_label_here(g, again);
    if (condition) pl_branch(g, condition, when, decided);
    pl_emit(g, OP_IF_DUE, flags, deadline, 0, late);
    pl_emit(g, OP_YIELD, 0, 0, 0, again);
    pl_label_here(g, late);
}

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

void pl_generate_test_step(Generator *g, const Syntax *s) {
    Label done = pl_label(g);
    if (s->kind == SYNTAX_WAIT) {
        run_world_until(g, NULL, true, s->value, done);
    } else if (s->flags & IS_LASTING) {
        Label broken = pl_label(g);
        run_world_until(g, s->value, false, s->extra, broken);
        pl_emit_jump(g, done);
        pl_label_here(g, broken);
        expect_now(g, s->value);
    } else {
        if (s->kind == SYNTAX_WAIT_UNTIL || s->extra) run_world_until(g, s->value, true, s->extra, done);
        expect_now(g, s->value);
    }
    pl_label_here(g, done);
}
