// The code of blocks, and of the statements that choose, catch or leave within one frame.
// NOLINTBEGIN(misc-no-recursion): statements nest no deeper than DEEPEST_BLOCKS
#include "lang/generator.h"

// Leaving

void pl_landing_open(Generator *g, Landing *landing, const Syntax *statement) {
    *landing = (Landing){g->body.landings, statement, pl_label(g), g->body.cleanups, 0};
    g->body.landings = landing;
}

void pl_landing_close(Generator *g, const Landing *landing) {
    g->body.landings = landing->outer;
    pl_emit_landing(g, landing->label);
}

Landing *pl_landing_of(const Generator *g, const Syntax *statement) {
    Landing *landing = g->body.landings;
    while (landing->statement != statement && landing->outer) landing = landing->outer;
    return landing;
}

void pl_leave_for(Generator *g, const Landing *landing, Label label) {
    pl_emit(g, landing->cleanups == g->body.cleanups ? OP_JUMP : OP_EXIT, 0, 0, 0, label);
}

static void generate_leaving(Generator *g, const Syntax *s) {
    const Landing *landing = pl_landing_of(g, s->left);
    const Syntax *value = s->value;
    ValueType type = g->routine->symbol->type;
    if (value) {
        Operand awaited = pl_is_awaited(value) ? pl_await_value(g, value) : 0;
        pl_hand_over_open(g);
        if (awaited)
            pl_convert_into(g, awaited, pl_awaited_type(value), type, landing->slot);
        else
            pl_value_into(g, value, type, landing->slot);
        pl_hand_over_close(g);
    }
    pl_leave_for(g, landing, landing->label);
}

// Catching

uint32_t pl_catch_open(Generator *g, ScopeKind kind, Operand slot) {
    return pl_scope_open(g, (Scope){.kind = (uint8_t)kind, .slot = slot});
}

void pl_catch_here(Generator *g, uint32_t scope) {
    uint32_t landing = pl_emit_landing(g, 0);
    if (scope) g->out->scopes.items[scope].code = landing;
}

// Goes to `done` if the statement succeeds, and returns the scope that catches its failure.
static uint32_t generate_attempt(Generator *g, const Syntax *statement, Operand reason, Label done) {
    Bookmark bookmark = pl_bookmark(g);
    uint32_t scope = pl_catch_open(g, SCOPE_CATCH, reason);
    pl_generate_enclosed(g, statement);
    pl_return_to(g, bookmark);
    pl_emit_jump(g, done);
    return scope;
}

static void generate_try(Generator *g, const Syntax *s) {
    Label done = pl_label(g);
    Operand reason = s->otherwise ? pl_variable_room(g, s->symbol->type) : 0;
    uint32_t scope = generate_attempt(g, s->body, reason, done);
    if (reason) pl_variable_open(g, s->symbol, s->symbol->type, reason);
    pl_catch_here(g, scope);
    if (s->otherwise) pl_generate_enclosed(g, s->otherwise);
    pl_label_here(g, done);
}

static void generate_first(Generator *g, const Syntax *s) {
    Label done = pl_label(g);
    const Syntax *arm = s->items;
    for (; arm->next; arm = arm->next) {
        uint32_t scope = generate_attempt(g, arm, 0, done);
        g->site = (Site){arm->next, g->site.scope, g->statements + 1};
        pl_catch_here(g, scope);
    }
    pl_generate_enclosed(g, arm);
    pl_label_here(g, done);
}

// Choosing

// Also `prefer` in instant code, which has only one look.
static void generate_if(Generator *g, const Syntax *s) {
    Label done = pl_label(g);
    bool must_choose = s->kind == SYNTAX_PREFER;
    for (const Syntax *arm = s->items; arm; arm = arm->next) {
        Label next = pl_label(g);
        pl_branch(g, arm->value, false, next);
        pl_generate_enclosed(g, arm->body);
        if (arm->next || s->otherwise || must_choose) pl_emit_jump(g, done);
        pl_label_here(g, next);
    }
    if (s->otherwise)
        pl_generate_enclosed(g, s->otherwise);
    else if (must_choose)
        pl_emit(g, OP_FAIL, REASON_GUARD, 0, 0, 0);
    pl_label_here(g, done);
}

static void generate_pick(Generator *g, const Syntax *s) {
    uint32_t top = g->scratch.top, count = pl_syntax_count(s->items), index = 0;
    Operand picked = pl_temporary(g, 4), weights = pl_temporary(g, 4 * count);
    for (const Syntax *arm = s->items; arm; arm = arm->next)
        pl_value_into(g, arm->value, PL_TYPE_OF_KIND(FLOAT), pl_operand_plus(weights, 4 * index++));
    pl_emit(g, OP_PICK, 0, picked, weights, count);
    g->scratch.top = top;

    Label done = pl_label(g);
    index = 0;
    for (const Syntax *arm = s->items; arm; arm = arm->next) {
        Label next = pl_label(g);
        pl_emit(g, OP_IF_EQUAL, false, picked, pl_int_literal(g, (int32_t)index++), next);
        pl_generate_enclosed(g, arm->body);
        pl_emit_jump(g, done);
        pl_label_here(g, next);
    }
    pl_emit(g, OP_FAIL, REASON_GUARD, 0, 0, 0);
    pl_label_here(g, done);
}

static void generate_wait(Generator *g, const Syntax *time) {
    const Syntax *length = time->value;
    if (length->kind == SYNTAX_INT && length->number == 1)
        pl_emit_step(g, OP_YIELD, 0, 0, 0);
    else
        pl_emit_step(g, OP_WAIT, time->flags, pl_value(g, length, 0), 0);
}

// Statements

// One whose scopes end with it.
static void generate_closed(Generator *g, const Syntax *s) {
    switch (s->kind) {
    case SYNTAX_BLOCK: pl_generate_list(g, s->items); break;
    case SYNTAX_ASSIGN: pl_generate_assignment(g, s); break;
    case SYNTAX_METHOD: pl_generate_method(g, s); break;
    case SYNTAX_FAIL: pl_emit(g, OP_FAIL, REASON_FAILED, 0, 0, 0); break;
    case SYNTAX_RETURN:
    case SYNTAX_BREAK: generate_leaving(g, s); break;
    case SYNTAX_GOTO: pl_generate_goto(g, s); break;
    case SYNTAX_IF: generate_if(g, s); break;
    case SYNTAX_PREFER: (g->body.can_wait ? pl_generate_check : generate_if)(g, s); break;
    case SYNTAX_FIRST: generate_first(g, s); break;
    case SYNTAX_TRY: generate_try(g, s); break;
    case SYNTAX_PICK: generate_pick(g, s); break;
    case SYNTAX_STATES: pl_generate_states(g, s); break;
    case SYNTAX_WAIT: g->body.is_test ? pl_generate_test_step(g, s) : generate_wait(g, s->value); break;
    case SYNTAX_WAIT_UNTIL: (g->body.is_test ? pl_generate_test_step : pl_generate_check)(g, s); break;
    case SYNTAX_EXPECT: pl_generate_test_step(g, s); break;
    case SYNTAX_GUARD:
    case SYNTAX_UNTIL:
    case SYNTAX_UTILITY: pl_generate_check(g, s); break;
    case SYNTAX_LOOP:
    case SYNTAX_WHILE:
    case SYNTAX_FOR:
    case SYNTAX_REPEAT:
    case SYNTAX_RETRY: pl_generate_repeat(g, s); break;
    case SYNTAX_RACE:
    case SYNTAX_ALL:
    case SYNTAX_TIMEOUT:
    case SYNTAX_WITH:
    case SYNTAX_CLAIM:
    case SYNTAX_COOLDOWN:
    case SYNTAX_RESTARTABLE:
    case SYNTAX_FRAGILE:
    case SYNTAX_COMMIT: pl_generate_decorator(g, s); break;
    case SYNTAX_STRATEGY:
    case SYNTAX_FUNCTION: break; // a test's overrides
    default: pl_generate_effect(g, s); break;
    }
}

static void generate_statement(Generator *g, const Syntax *s) {
    Site outer = g->site;
    g->site = (Site){s, outer.scope, ++g->statements};
    pl_stop_here(g, s);
    if (s->kind == SYNTAX_LET) {
        pl_generate_let(g, s);
    } else if (s->kind == SYNTAX_ON || s->kind == SYNTAX_AWAIT || s->kind == SYNTAX_LISTEN ||
               s->kind == SYNTAX_DEFER) {
        pl_generate_listener(g, s);
    } else {
        Bookmark bookmark = pl_bookmark(g);
        generate_closed(g, s);
        pl_return_to(g, bookmark);
    }
    g->site = (Site){outer.syntax, g->site.scope, outer.ordinal};
}

void pl_generate_list(Generator *g, const Syntax *first) {
    for (const Syntax *s = first; s; s = s->next) generate_statement(g, s);
}

void pl_generate_enclosed(Generator *g, const Syntax *statement) {
    Bookmark bookmark = pl_bookmark(g);
    generate_statement(g, statement);
    pl_return_to(g, bookmark);
}
// NOLINTEND(misc-no-recursion)
