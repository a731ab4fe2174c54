// The walk over a program, and the warnings that follow from the order of its statements.
#include "lang/lint.h"

#include "lang/check_walk.h"
#include "lang/flow.h"

typedef struct LintPlace {
    BodyKind body;
    const Syntax *later_wait; // a statement that can wait, after this one in the nearest block that has one
    bool stays;               // it is the body of a state that lasts beyond its last statement
} LintPlace;

static void lint_variable(Checker *checker, const Syntax *let, BodyKind body) {
    const SymbolFacts *facts = pl_facts(let->symbol);
    pl_lint_note_let(let);
    if (let->name[0] == '_') return;
    if (facts->mentions == facts->writings) {
        PL_ADVISE(checker, PL_COMPLAIN_AT_NAME(checker, UNUSED, let, "`%s` is never read", let->name),
                  "remove it, or name it `_%s` if that is meant", let->name);
    } else if ((let->flags & IS_VAR) && !facts->writings && !let->value) {
        PL_COMPLAIN_AT_NAME(checker, NEVER_ASSIGNED, let, "`%s` is never given a value", let->name);
    } else if ((let->flags & IS_VAR) && !facts->writings && body != BODY_SETUP && body != BODY_TEST) {
        PL_ADVISE(checker, PL_COMPLAIN_AT_NAME(checker, NEVER_ASSIGNED, let, "`%s` never changes", let->name),
                  "is an assignment missing? If not, declare it with `let`");
    }
}

// The agent dies in settle, so its holder comes to harm only if it is still there by then.
static void lint_destroy(Checker *checker, const Syntax *destroy, LintPlace place) {
    const Syntax *name = destroy->value;
    if (place.body != BODY_STRATEGY || !place.later_wait || name->kind != SYNTAX_NAME) return;
    if (!name->type.is_held || pl_facts(name->symbol)->release) return;
    const Syntax *holder = name->symbol->syntax;
    if (holder->kind != SYNTAX_PARAMETER && place.later_wait->first_token > holder->body->last_token) return;
    const char *outcome = holder->otherwise ? "the `else` of its `with` runs" : "this fails with `lost`";
    Diagnostic *report = PL_COMPLAIN(checker, DESTROYS_HELD, destroy,
                                     "`%s` is still held here, so at the next wait %s", name->name, outcome);
    PL_ADVISE(checker, report, "write `release %s` first", name->name);
    pl_see_also(report, place.later_wait);
}

// For a statement of a block in which nothing after it waits.
static void lint_short_life(Checker *checker, const Syntax *statement) {
    if (statement->kind == SYNTAX_ON || statement->kind == SYNTAX_LISTEN) {
        Diagnostic *report =
            PL_COMPLAIN_AT_NAME(checker, HEARS_NOTHING, statement, "this `%s` ends before it can hear `%s`",
                                statement->kind == SYNTAX_ON ? "on" : "listen", statement->name);
        PL_ADVISE(checker, report, "it lasts only to the end of its block, and nothing waits before that");
    } else if (statement->kind == SYNTAX_DEFER && !statement->next) {
        PL_ADVISE(checker,
                  PL_COMPLAIN_AT_NAME(checker, NEEDLESS_DEFER, statement,
                                      "this `defer` is the last of its block, so it runs at once"),
                  "put it before the statements that it cleans up after, in the same block");
    }
}

// FIRST and RACE.
static void lint_arms_in_vain(Checker *checker, const Syntax *statement) {
    bool is_race = statement->kind == SYNTAX_RACE;
    for (const Syntax *arm = statement->items; arm->next; arm = arm->next) {
        StatementFlow flow = pl_flow_of(arm);
        if (is_race ? flow.waits : flow.failure != NULL) continue;
        Diagnostic *report = PL_COMPLAIN_AT_NAME(checker, UNREACHABLE, arm->next,
                                                 "this arm never runs, because the one before it %s",
                                                 is_race ? "ends the `race` at once" : "cannot fail");
        PL_ADVISE(checker, report,
                  "each statement is an arm of its own: put `{ }` around those that belong together");
        pl_see_also(report, arm);
        return;
    }
}

static bool is_test_override(const Syntax *syntax) {
    return syntax->kind == SYNTAX_STRATEGY || syntax->kind == SYNTAX_FUNCTION;
}

static void report_dead_code(Checker *checker, const Syntax *last_live) {
    const Syntax *dead = last_live->next;
    while (dead && is_test_override(dead)) dead = dead->next;
    if (!dead) return;
    // A call does not excuse a strategy from ending with a result.
    const Syntax *call = pl_syntax_find(last_live, pl_is_endless_call, NULL);
    if (call && !dead->next && dead->kind == SYNTAX_RETURN && dead->value) return;
    Diagnostic *report = PL_COMPLAIN_AT_NAME(checker, UNREACHABLE, dead, "this is never reached");
    pl_see_also(report, last_live);
    if (last_live->kind == SYNTAX_LOOP)
        PL_ADVISE(checker, report,
                  "a `loop` goes on until it fails: leave it with `break`, or put `try` around it");
    else if (last_live->kind == SYNTAX_TIMEOUT && pl_flow_of(last_live).waits)
        PL_ADVISE(
            checker, report,
            "a `timeout` fails when its time is up: write `race { ...; wait time }`, or put `try` around it");
    else if (call == last_live)
        PL_ADVISE(checker, report, "`%s` never succeeds: end it with `until` or `race`", call->name);
}

static void lint_function(Checker *checker, const Syntax *function) {
    const Syntax *failure = function->body ? pl_flow_of(function->body).failure : NULL;
    if (!failure || failure->kind != SYNTAX_FAIL) return;
    Diagnostic *report = PL_COMPLAIN(checker, FAILS_UNSEEN, failure,
                                     "this ends only `%s`, and its caller goes on", function->name);
    PL_ADVISE(checker, report, "to fail the caller too, make it a `strategy`; otherwise write `return`");
}

static BodyKind body_inside(const Syntax *syntax, BodyKind outside) {
    switch (syntax->kind) {
    case SYNTAX_STRATEGY:
    case SYNTAX_IDLE: return BODY_STRATEGY;
    case SYNTAX_FUNCTION: return BODY_FUNCTION;
    case SYNTAX_ON: return BODY_HANDLER;
    case SYNTAX_DEFER: return BODY_DEFER;
    case SYNTAX_BORN: return BODY_BORN;
    case SYNTAX_EVERY: return BODY_EVERY;
    case SYNTAX_SETUP: return BODY_SETUP;
    case SYNTAX_TEST: return BODY_TEST;
    default: return outside;
    }
}

// NOLINTBEGIN(misc-no-recursion): DEEPEST_BLOCKS and DEEPEST_EXPRESSION bound the height of a tree

static void lint_node(Checker *checker, const Syntax *syntax, LintPlace place);

static void lint_block(Checker *checker, const Syntax *block, LintPlace place) {
    const Syntax *last_wait = NULL, *last_live = NULL;
    for (const Syntax *item = block->items; item && !last_live; item = item->next) {
        StatementFlow flow = pl_flow_of(item);
        if (flow.waits) last_wait = item;
        if (!flow.succeeds) last_live = item;
    }
    if (last_live) report_dead_code(checker, last_live);
    const Syntax *wait_outside = last_live ? NULL : place.later_wait;
    for (const Syntax *item = block->items; item; item = item->next) {
        if (item == last_wait) last_wait = NULL;
        bool is_dead = last_live && item->first_token > last_live->first_token;
        if (!last_wait && !is_dead && (!place.stays || last_live)) lint_short_life(checker, item);
        lint_node(checker, item, (LintPlace){place.body, last_wait ? last_wait : wait_outside, false});
    }
}

static void lint_node(Checker *checker, const Syntax *syntax, LintPlace place) {
    if (!syntax) return;
    switch (syntax->kind) {
    case SYNTAX_BLOCK: lint_block(checker, syntax, place); return;
    case SYNTAX_LET: lint_variable(checker, syntax, place.body); break;
    case SYNTAX_FUNCTION: lint_function(checker, syntax); break;
    case SYNTAX_DESTROY: lint_destroy(checker, syntax, place); break;
    case SYNTAX_FIRST:
    case SYNTAX_RACE: lint_arms_in_vain(checker, syntax); break;
    case SYNTAX_WHILE: pl_lint_while(checker, syntax, place.body); break;
    case SYNTAX_IDLE:
    case SYNTAX_LOOP: pl_lint_passes(checker, syntax); break;
    case SYNTAX_ALL: pl_lint_all(checker, syntax); break;
    case SYNTAX_PREFER:
    case SYNTAX_UTILITY: pl_lint_watched_bodies(checker, syntax); break;
    case SYNTAX_GUARD:
        pl_lint_watched_bodies(checker, syntax);
        pl_lint_watch(checker, syntax, place.body);
        break;
    case SYNTAX_WAIT_UNTIL:
    case SYNTAX_UNTIL: pl_lint_watch(checker, syntax, place.body); break;
    default: pl_lint_value(checker, syntax, place.body); break;
    }
    place.body = body_inside(syntax, place.body);
    place.stays = syntax->kind == SYNTAX_STATE && pl_state_stays(syntax);
    if (is_test_override(syntax)) place.later_wait = NULL;
    const Syntax *parts[] = {syntax->target, syntax->value, syntax->extra, syntax->body, syntax->otherwise};
    for (const Syntax *item = syntax->items; item; item = item->next) lint_node(checker, item, place);
    for (size_t i = 0; i < PL_COUNT(parts); i++) lint_node(checker, parts[i], place);
}

// NOLINTEND(misc-no-recursion)

void pl_lint(Checker *checker) {
    Symbols callables = checker->program->callables;
    for (uint32_t i = 0; i < callables.count; i++) {
        if (callables.items[i]->kind != SYMBOL_STRATEGY) continue;
        pl_lint_note_endless(callables.items[i]);
        pl_lint_note_commits(callables.items[i]);
    }
    SourceFiles files = checker->program->files;
    for (uint32_t i = 0; i < files.count; i++)
        lint_node(checker, files.items[i]->syntax, (LintPlace){.body = BODY_CONSTANT});
}
