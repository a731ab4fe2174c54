#include "lang/flow.h"

#include "lang/checker.h"

// The flow of what runs as one or as the other.
static StatementFlow either_flow(StatementFlow a, StatementFlow b) {
    return (StatementFlow){a.failure ? a.failure : b.failure, a.succeeds || b.succeeds, a.waits || b.waits,
                           a.breaks || b.breaks, a.jumps || b.jumps};
}

static StatementFlow failing_flow(const Syntax *place, StatementFlow flow) {
    flow.failure = place;
    return flow;
}

// Of a statement that is a call, or of the value of one that takes a result.
static StatementFlow flow_of_value(const Syntax *value) {
    StatementFlow flow = {.succeeds = true};
    if (!value) return flow;
    flow.waits = value->kind == SYNTAX_SPAWN;
    if (value->kind != SYNTAX_CALL || !value->symbol) return flow;
    const SymbolFacts *callee = pl_facts(value->symbol);
    flow.waits = callee->can_wait;
    flow.succeeds = !callee->is_endless;
    return callee->symbol.kind == SYMBOL_STRATEGY || callee->can_fail ? failing_flow(value, flow) : flow;
}

// NOLINTBEGIN(misc-no-recursion): at most DEEPEST_BLOCKS deep

// BLOCK, FIRST, RACE and ALL.
static StatementFlow flow_of_items(const Syntax *statement) {
    SyntaxKind kind = (SyntaxKind)statement->kind;
    bool needs_all = kind == SYNTAX_BLOCK || kind == SYNTAX_ALL;
    StatementFlow flow = {.succeeds = needs_all || !statement->items};
    for (const Syntax *item = statement->items; item; item = item->next) {
        StatementFlow next = pl_flow_of(item);
        bool all_succeed = flow.succeeds && next.succeeds;
        flow = either_flow(flow, next);
        if (needs_all) flow.succeeds = all_succeed;
        if (kind == SYNTAX_FIRST) flow.failure = next.failure;
        if ((kind == SYNTAX_BLOCK && !next.succeeds) || (kind == SYNTAX_FIRST && !next.failure)) break;
    }
    return flow;
}

// IF, PREFER, UTILITY and PICK.
static StatementFlow flow_of_choice(const Syntax *choice) {
    StatementFlow flow = {0};
    if (choice->otherwise)
        flow = pl_flow_of(choice->otherwise);
    else if (choice->kind == SYNTAX_IF)
        flow.succeeds = true;
    else
        flow.failure = choice;
    for (const Syntax *arm = choice->items; arm; arm = arm->next)
        flow = either_flow(flow, pl_flow_of(arm->body));
    return flow;
}

static StatementFlow flow_of_repetition(const Syntax *loop) {
    StatementFlow flow = pl_flow_of(loop->body);
    bool is_while_true =
        loop->kind == SYNTAX_WHILE && loop->value->kind == SYNTAX_BOOL && loop->value->number;
    if (loop->kind != SYNTAX_RETRY) flow.succeeds = loop->kind != SYNTAX_LOOP && !is_while_true;
    flow.succeeds |= flow.breaks;
    flow.waits |= loop->kind == SYNTAX_LOOP;
    flow.breaks = false;
    return flow;
}

static StatementFlow flow_of_machine(const Syntax *states) {
    StatementFlow flow = {.waits = true};
    for (const Syntax *state = states->items; state; state = state->next) {
        StatementFlow inside = pl_flow_of(state->body);
        inside.succeeds = (inside.succeeds && !pl_state_stays(state)) || inside.breaks;
        inside.breaks = false;
        inside.jumps |= state->items != NULL;
        flow = either_flow(flow, inside);
    }
    return flow;
}

static StatementFlow flow_of_try(const Syntax *statement) {
    StatementFlow flow = pl_flow_of(statement->body);
    if (!flow.failure) return flow;
    flow.failure = NULL;
    return either_flow(flow, statement->otherwise ? pl_flow_of(statement->otherwise)
                                                  : (StatementFlow){.succeeds = true});
}

StatementFlow pl_flow_of(const Syntax *statement) {
    StatementFlow step = {.succeeds = true}, sleep = {.succeeds = true, .waits = true};
    switch (statement->kind) {
    case SYNTAX_BLOCK:
    case SYNTAX_FIRST:
    case SYNTAX_RACE:
    case SYNTAX_ALL: return flow_of_items(statement);
    case SYNTAX_IF:
    case SYNTAX_PREFER:
    case SYNTAX_UTILITY:
    case SYNTAX_PICK: return flow_of_choice(statement);
    case SYNTAX_LOOP:
    case SYNTAX_WHILE:
    case SYNTAX_FOR:
    case SYNTAX_REPEAT:
    case SYNTAX_RETRY: return flow_of_repetition(statement);
    case SYNTAX_STATES: return flow_of_machine(statement);
    case SYNTAX_TRY: return flow_of_try(statement);
    case SYNTAX_WITH:
        if (!statement->otherwise) return failing_flow(statement, pl_flow_of(statement->body));
        return either_flow(pl_flow_of(statement->body), pl_flow_of(statement->otherwise));
    case SYNTAX_CLAIM:
        return either_flow((StatementFlow){statement, .waits = true}, pl_flow_of(statement->body));
    case SYNTAX_GUARD:
    case SYNTAX_TIMEOUT:
    case SYNTAX_COOLDOWN:
    case SYNTAX_FRAGILE: return failing_flow(statement, pl_flow_of(statement->body));
    case SYNTAX_UNTIL: return either_flow(step, pl_flow_of(statement->body));
    case SYNTAX_RESTARTABLE:
    case SYNTAX_COMMIT: return pl_flow_of(statement->body);
    case SYNTAX_CALL: return flow_of_value(statement);
    case SYNTAX_LET:
    case SYNTAX_ASSIGN: return flow_of_value(statement->value);
    case SYNTAX_RETURN:
        step = flow_of_value(statement->value);
        return (StatementFlow){step.failure, .waits = step.waits, .jumps = true};
    case SYNTAX_GOTO: return (StatementFlow){.jumps = true};
    case SYNTAX_BREAK: return (StatementFlow){.breaks = true};
    case SYNTAX_FAIL: return (StatementFlow){.failure = statement};
    case SYNTAX_WAIT:
    case SYNTAX_WAIT_UNTIL: return sleep;
    case SYNTAX_AWAIT: return statement->target ? failing_flow(statement, sleep) : sleep;
    case SYNTAX_DIRECT:
    case SYNTAX_EXPECT: return failing_flow(statement, sleep);
    default: return step;
    }
}

// NOLINTEND(misc-no-recursion)
