// Warnings about what happens when a pass of `idle` or `loop` ends and the next begins.
#include "lang/check_walk.h"
#include "lang/flow.h"
#include "lang/lint.h"

static bool destroys_self(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->kind == SYNTAX_DESTROY && syntax->value->kind == SYNTAX_SELF;
}

static bool gives_self_a_task(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->kind == SYNTAX_INTERRUPT ||
           (syntax->kind == SYNTAX_ORDER && syntax->target->kind == SYNTAX_SELF);
}

// A match that comes after a wait, and from which the end of the statement is reached without another.
// NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST_BLOCKS deep
static const Syntax *find_after_last_wait(const Syntax *statement, SyntaxMatch *matches, bool has_waited) {
    const Syntax *found = NULL;
    if (!statement) return NULL;
    switch (statement->kind) {
    case SYNTAX_BLOCK:
        for (const Syntax *item = statement->items; item; item = item->next) {
            StatementFlow flow = pl_flow_of(item);
            if (!flow.succeeds) return NULL;
            if (flow.waits || !found) found = find_after_last_wait(item, matches, has_waited);
            has_waited |= flow.waits;
        }
        return found;
    case SYNTAX_IF:
        for (const Syntax *arm = statement->items; arm && !found; arm = arm->next)
            found = find_after_last_wait(arm->body, matches, has_waited);
        break;
    case SYNTAX_TRY:
    case SYNTAX_WITH:
    case SYNTAX_COMMIT: found = find_after_last_wait(statement->body, matches, has_waited); break;
    default: return has_waited && matches(statement, NULL) ? statement : NULL;
    }
    return found ? found : find_after_last_wait(statement->otherwise, matches, has_waited);
}

// Whether others notice a statement, even if its agent is gone at the end of the tick.
static bool outlives_its_agent(const Syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_PRINT:
    case SYNTAX_EMIT:
    case SYNTAX_SPAWN: return true;
    case SYNTAX_SEND:
    case SYNTAX_ORDER: return statement->target->kind != SYNTAX_SELF;
    case SYNTAX_LET:
    case SYNTAX_ASSIGN: return statement->value && statement->value->kind == SYNTAX_SPAWN;
    case SYNTAX_CALL:
        return statement->symbol && (statement->symbol->kind == SYMBOL_COMMAND ||
                                     (statement->symbol->does & (DOES_PRINT | DOES_AFFECT)));
    default: return false;
    }
}

// The statement that a pass goes on with, if it begins with a `wait until` that has just let it through and
// will do so again. Otherwise its first.
static const Syntax *after_open_gate(const Syntax *repeat) {
    const Syntax *first = repeat->body->items;
    if (first->kind != SYNTAX_WAIT_UNTIL || pl_lint_body_changes(repeat, first->value)) return first;
    for (const Syntax *item = first->next; item; item = item->next)
        if (pl_flow_of(item).waits) return first;
    return first->next;
}

static void lint_pass_after_death(Checker *checker, const Syntax *repeat) {
    const Syntax *destroy = find_after_last_wait(repeat->body, destroys_self, false);
    if (!destroy) return;
    const Syntax *again = after_open_gate(repeat);
    while (again && !outlives_its_agent(again) && !pl_flow_of(again).waits) again = again->next;
    if (!again || !outlives_its_agent(again)) return;
    Diagnostic *report = PL_COMPLAIN(checker, EXTRA_PASS, destroy,
                                     "the agent lives to the end of the tick, so this `%s` begins once more",
                                     repeat->kind == SYNTAX_IDLE ? "idle" : "loop");
    PL_ADVISE(checker, report, "add `wait 1 tick` after this, or spawn the agent `only doing` a strategy");
    pl_see_also(report, again);
}

static void lint_task_given_twice(Checker *checker, const Syntax *repeat) {
    const Syntax *effect = find_after_last_wait(repeat->body, gives_self_a_task, false);
    if (!effect || after_open_gate(repeat) == repeat->body->items) return;
    Diagnostic *report =
        PL_COMPLAIN_AT_NAME(checker, EXTRA_PASS, effect,
                            "this takes effect at the end of the tick, and the next pass repeats it first");
    PL_ADVISE(checker, report,
              "the condition of the `wait until` is still true: add `wait 1 tick` after this");
    pl_see_also(report, repeat->body->items);
}

static void lint_machine_restart(Checker *checker, const Syntax *machine) {
    const Syntax *first = machine->items;
    for (const Syntax *state = first->next; state; state = state->next) {
        if (!state->symbol->is_used || pl_state_stays(state) || !pl_flow_of(state->body).succeeds) continue;
        if (pl_syntax_find(state->body, destroys_self, NULL)) continue;
        Diagnostic *report = PL_COMPLAIN_AT_NAME(
            checker, STATES_RESTART, state,
            "when `%s` is done the machine ends, and `idle` begins again in `%s`", state->name, first->name);
        PL_ADVISE(checker, report, "to stay, put its statements in a `loop`; to go back, end with `goto %s`",
                  first->name);
    }
}

void pl_lint_passes(Checker *checker, const Syntax *repeat) {
    const Syntax *first = repeat->body->items;
    lint_pass_after_death(checker, repeat);
    lint_task_given_twice(checker, repeat);
    if (repeat->kind == SYNTAX_IDLE && first && first->kind == SYNTAX_STATES && !first->next)
        lint_machine_restart(checker, first);
}
