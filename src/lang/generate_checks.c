// The code of the statements that look at conditions again and again: `guard`, `until`, `prefer`, `utility`
// and `wait until`.
//
// All but the last are one kind of frame, a check. On each of its turns it runs a piece of code that ends,
// fails or leaves the statement, or else chooses the block that is to run.
#include "lang/generator.h"

void pl_condition_open(Generator *g, const Syntax *period) {
    g->reads = 0;
    g->watch = period ? 0 : pl_emit(g, OP_WATCH, 0, 0, 0, 0);
    if (period) pl_emit(g, OP_PERIOD, period->flags, pl_value(g, period->value, 0), 0, 0);
}

void pl_condition_close(Generator *g) {
    g->scratch.top = 0;
    if (!g->watch) return;
    g->out->code.items[g->watch].a = (uint32_t)g->reads;
    g->out->code.items[g->watch].b = (uint32_t)(g->reads >> 32);
    g->watch = 0;
}

static void generate_wait_until(Generator *g, const Syntax *s) {
    Label again = pl_label(g), done = pl_label(g);
    pl_label_here(g, again);
    if (!s->extra) pl_condition_open(g, NULL);
    pl_branch(g, s->value, true, done);
    if (s->extra)
        pl_emit(g, OP_WAIT_PERIOD, s->extra->flags, pl_value(g, s->extra->value, 0), 0, again);
    else
        pl_emit(g, OP_WAIT_CHANGE, 0, 0, g->watch, again);
    pl_condition_close(g);
    pl_label_here(g, done);
    if (!s->extra) pl_emit(g, OP_UNWATCH, 0, 0, 0, 0);
}

// Leaves the index of the best arm, or -1, in the operand that it returns.
static Operand score_arms(Generator *g, const Syntax *s, Operand choice) {
    const ValueType score = PL_TYPE_OF_KIND(FLOAT);
    uint32_t count = pl_syntax_count(s->items), index = 0;
    Operand best = pl_temporary(g, 4), scores = pl_temporary(g, 4 * count + 4);
    Operand margin = pl_operand_plus(scores, 4 * count);
    if (s->value)
        pl_value_into(g, s->value, score, margin);
    else
        pl_emit_move(g, margin, PL_ZEROS, 4);
    for (const Syntax *arm = s->items; arm; arm = arm->next)
        pl_value_into(g, arm->value, score, pl_operand_plus(scores, 4 * index++));
    pl_emit(g, OP_BEST, count, best, scores, choice);
    return best;
}

// Emits what leads to each arm's block, and returns the first of their labels.
static Label choose_among_arms(Generator *g, const Syntax *s) {
    Operand best = s->kind == SYNTAX_UTILITY ? score_arms(g, s, pl_operand(SPACE_HEARD, 0)) : 0;
    Label first = pl_label(g);
    for (const Syntax *arm = s->items; arm; arm = arm->next) pl_label(g);
    uint32_t index = 0;
    for (const Syntax *arm = s->items; arm; arm = arm->next, index++) {
        Label next = pl_label(g);
        if (best)
            pl_emit(g, OP_IF_EQUAL, false, best, pl_int_literal(g, (int32_t)index), next);
        else
            pl_branch(g, arm->value, false, next);
        pl_emit(g, OP_CHOOSE, best != 0, index, g->watch, first + index);
        pl_label_here(g, next);
    }
    if (s->otherwise)
        pl_emit(g, OP_CHOOSE, false, index, g->watch, first + index);
    else
        pl_emit(g, OP_FAIL, REASON_GUARD, 0, 0, 0);
    return first;
}

static Label choose_body(Generator *g, const Syntax *s) {
    Label body = pl_label(g), over = pl_label(g);
    pl_branch(g, s->value, s->kind == SYNTAX_UNTIL, over);
    pl_emit(g, OP_CHOOSE, false, 0, g->watch, body);
    pl_label_here(g, over);
    if (s->kind == SYNTAX_UNTIL)
        pl_emit(g, OP_END, 0, 0, 0, 0);
    else
        pl_emit(g, OP_FAIL, REASON_GUARD, 0, 0, 0);
    return body;
}

static void generate_timed_check(Generator *g, const Syntax *s) {
    Label after = pl_node_open(g, NODE_CHECK, 0, 0, 0, 1);
    Bookmark check = pl_check_open(g, after + 1);
    pl_condition_open(g, s->extra);
    Label block = s->body ? choose_body(g, s) : choose_among_arms(g, s);
    pl_condition_close(g);
    if (s->body) pl_generate_block(g, block, s->body);
    for (const Syntax *arm = s->items; arm; arm = arm->next) pl_generate_block(g, block++, arm->body);
    if (s->otherwise) pl_generate_block(g, block, s->otherwise);
    pl_return_to(g, check);
    pl_label_here(g, after);
}

static void generate_instant_utility(Generator *g, const Syntax *s) {
    Label again = pl_label(g), done = pl_label(g);
    Operand choice = pl_temporary(g, sizeof(Choice));
    pl_emit(g, OP_ZERO, sizeof(Choice), choice, 0, 0);
    pl_label_here(g, again);
    Operand best = score_arms(g, s, choice);
    Bookmark bookmark = pl_bookmark(g);
    uint32_t scope = pl_catch_open(g, SCOPE_CATCH, 0);
    Label hopeless = pl_label(g);
    int32_t index = 0;
    for (const Syntax *arm = s->items; arm; arm = arm->next) {
        Label next = arm->next ? pl_label(g) : hopeless;
        pl_emit(g, OP_IF_EQUAL, false, best, pl_int_literal(g, index++), next);
        pl_generate_enclosed(g, arm->body);
        pl_emit_jump(g, done);
        if (arm->next) pl_label_here(g, next);
    }
    pl_return_to(g, bookmark);
    pl_label_here(g, hopeless);
    pl_emit(g, OP_FAIL, REASON_GUARD, 0, 0, 0);
    pl_catch_here(g, scope);
    pl_emit(g, OP_EXCLUDE, 0, choice, best, 0);
    pl_emit(g, OP_AGAIN, 0, 0, 0, again);
    pl_label_here(g, done);
}

static void generate_instant_check(Generator *g, const Syntax *s) {
    Label skip = pl_label(g);
    pl_branch(g, s->value, true, skip);
    if (s->kind == SYNTAX_UNTIL)
        pl_generate_enclosed(g, s->body);
    else
        pl_emit(g, OP_FAIL, REASON_GUARD, 0, 0, 0);
    pl_label_here(g, skip);
    if (s->kind == SYNTAX_GUARD) pl_generate_enclosed(g, s->body);
}

void pl_generate_check(Generator *g, const Syntax *s) {
    if (s->kind == SYNTAX_WAIT_UNTIL)
        generate_wait_until(g, s);
    else if (g->body.can_wait)
        generate_timed_check(g, s);
    else if (s->kind == SYNTAX_UTILITY)
        generate_instant_utility(g, s);
    else
        generate_instant_check(g, s);
}
