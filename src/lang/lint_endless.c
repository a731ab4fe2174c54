// What never ends with success, and the arm of an `all` that is left waiting for it.
#include "lang/check_walk.h"
#include "lang/flow.h"
#include "lang/lint.h"

bool pl_is_endless_call(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->kind == SYNTAX_CALL && syntax->symbol && pl_facts(syntax->symbol)->is_endless;
}

static bool can_go_on_for_ever(const Syntax *syntax, void *user) {
    return syntax->kind == SYNTAX_LOOP || syntax->kind == SYNTAX_WHILE || syntax->kind == SYNTAX_STATES ||
           pl_is_endless_call(syntax, user);
}

// `user` is the range of tokens that it would leave.
static bool jumps_out_of(const Syntax *syntax, void *user) {
    const uint32_t *range = user;
    const Syntax *goal = NULL;
    if (syntax->kind == SYNTAX_RETURN || syntax->kind == SYNTAX_BREAK) goal = syntax->left;
    if (syntax->kind == SYNTAX_GOTO) goal = syntax->symbol->syntax;
    return goal && (goal->first_token < range[0] || goal->first_token > range[1]);
}

// Whether only a failure ends it. What merely fails sooner or later does not count.
static bool is_endless_statement(const Syntax *statement) {
    uint32_t range[] = {statement->first_token, statement->last_token};
    return !pl_flow_of(statement).succeeds && pl_syntax_find(statement, can_go_on_for_ever, NULL) &&
           !pl_syntax_find(statement, jumps_out_of, range);
}

// Overrides come before their original, which depends on them.
void pl_lint_note_endless(Symbol *strategy) {
    SymbolFacts *facts = pl_facts(strategy);
    facts->is_endless = strategy->syntax->body && is_endless_statement(strategy->syntax->body);
    for (const Dependency *dependency = facts->dependencies; dependency; dependency = dependency->next)
        if (dependency->on->overrides == strategy) facts->is_endless &= pl_facts(dependency->on)->is_endless;
}

void pl_lint_all(Checker *checker, const Syntax *all) {
    const Syntax *endless = all->items;
    while (endless && !is_endless_statement(endless)) endless = endless->next;
    for (const Syntax *arm = all->items; endless && arm; arm = arm->next) {
        if ((arm->kind != SYNTAX_UTILITY && arm->kind != SYNTAX_PREFER) || !pl_flow_of(arm).succeeds)
            continue;
        Diagnostic *report = PL_COMPLAIN_AT_NAME(
            checker, CHOOSES_ONCE, arm,
            "this `%s` ends with the first arm to succeed, but its `all` goes on for ever",
            arm->kind == SYNTAX_UTILITY ? "utility" : "prefer");
        PL_ADVISE(checker, report, "to choose again, put it in a `loop`");
        pl_see_also(report, endless);
    }
}
