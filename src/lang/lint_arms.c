// The warning about a watched body that makes its own condition false, and so cancels itself. An assignment
// can as well keep the condition true, so the condition is worked out from the literals that were assigned.
#include <math.h>

#include "lang/check_walk.h"
#include "lang/flow.h"
#include "lang/lint.h"

enum { MOST_JUDGED_WAITS = 16 }; // in one body, since each takes a walk over the condition

// The variables and fields that a body has assigned have it as their `giver`, and the ASSIGN as `given`.
typedef struct ArmChanges {
    const Syntax *body;
    const Syntax *culprit; // the last assignment that the condition was found to read
} ArmChanges;

// The variable or field of `self` that an expression is, or NULL.
static Symbol *own_variable(const Syntax *value) {
    bool is_own =
        value->kind == SYNTAX_NAME || (value->kind == SYNTAX_MEMBER && value->target->kind == SYNTAX_SELF);
    return is_own ? value->symbol : NULL;
}

// Here all values are numbers: `false` and `none` are 0, and what is not known is NAN.
static double literal_number(const Syntax *value) {
    value = pl_lint_plain_value(value);
    switch (value->kind) {
    case SYNTAX_INT:
    case SYNTAX_BOOL: return value->number;
    case SYNTAX_FLOAT:
    case SYNTAX_DURATION: return (double)value->real;
    case SYNTAX_NONE: return 0;
    case SYNTAX_MEMBER:
        return value->symbol && value->symbol->kind == SYMBOL_ENUM_VALUE ? (double)value->symbol->number
                                                                         : (double)NAN;
    default: return (double)NAN;
    }
}

static double known_outcome(TokenKind token, double left, double right) {
    if ((token == TOKEN_AND || token == TOKEN_TIMES) && (left == 0 || right == 0)) return 0;
    if (token == TOKEN_DIVIDE && left == 0) return 0;
    if (isunordered(left, right)) return (double)NAN;
    switch (token) {
    case TOKEN_AND: return 1;
    case TOKEN_OR: return left != 0 || right != 0;
    case TOKEN_EQUAL: return left == right;
    case TOKEN_UNEQUAL: return left != right;
    case TOKEN_LESS: return left < right;
    case TOKEN_AT_MOST: return left <= right;
    case TOKEN_GREATER: return left > right;
    case TOKEN_AT_LEAST: return left >= right;
    default: return (double)NAN;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): at most DEEPEST_EXPRESSION deep
static double known_number(const Syntax *value, ArmChanges *changes) {
    if (value->kind == SYNTAX_GROUP) return known_number(value->value, changes);
    if (value->kind == SYNTAX_UNARY && value->token == TOKEN_NOT)
        return 1 - known_number(value->value, changes);
    if (value->kind == SYNTAX_BINARY) {
        double left = known_number(value->target, changes);
        return known_outcome((TokenKind)value->token, left, known_number(value->value, changes));
    }
    Symbol *variable = own_variable(value);
    if (!variable || pl_facts(variable)->giver != changes->body) return literal_number(value);
    changes->culprit = pl_facts(variable)->given;
    return literal_number(changes->culprit->value);
}

// Forgets what a node assigns, and says whether it is a call that could assign any field.
static bool forget_assigned(const Syntax *syntax, void *user) {
    (void)user;
    if (syntax->kind == SYNTAX_ASSIGN) pl_facts(pl_assigned_root(syntax->target)->symbol)->giver = NULL;
    return syntax->kind == SYNTAX_CALL && syntax->symbol && (syntax->symbol->does & DOES_WRITE);
}

static bool is_committing(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->kind == SYNTAX_COMMIT ||
           (syntax->kind == SYNTAX_CALL && syntax->symbol && pl_facts(syntax->symbol)->commits);
}

void pl_lint_note_commits(Symbol *strategy) {
    pl_facts(strategy->overrides ? strategy->overrides : strategy)->commits |=
        pl_syntax_find(strategy->syntax->body, is_committing, NULL) != NULL;
}

// An ARM or a GUARD.
static void lint_watched_body(Checker *checker, const Syntax *arm) {
    ArmChanges changes = {.body = arm->body};
    uint32_t waits = 0;
    for (const Syntax *item = arm->body->items; item && waits < MOST_JUDGED_WAITS; item = item->next) {
        if (pl_syntax_find(item, forget_assigned, NULL) || pl_syntax_find(item, is_committing, NULL)) return;
        StatementFlow flow = pl_flow_of(item);
        waits += flow.waits;
        if (flow.waits && known_number(arm->value, &changes) == 0 && changes.culprit) {
            Diagnostic *report =
                PL_COMPLAIN(checker, CANCELS_ITSELF, changes.culprit,
                            "this makes its own %s, so the body is cancelled at its next wait",
                            pl_is_single(arm->value->type, VALUE_BOOL) ? "condition false" : "score 0");
            PL_ADVISE(checker, report,
                      "assign it last, or put `commit { }` around this and what must follow");
            pl_see_also(report, item);
            return;
        }
        if (!flow.succeeds) return;
        bool is_plain = item->kind == SYNTAX_ASSIGN && item->token == TOKEN_ASSIGN;
        Symbol *variable = is_plain ? own_variable(item->target) : NULL;
        if (!variable) continue;
        pl_facts(variable)->giver = arm->body;
        pl_facts(variable)->given = item;
    }
}

// With `every`, the body may well be done before the condition is looked at again.
void pl_lint_watched_bodies(Checker *checker, const Syntax *watcher) {
    if (watcher->extra) return;
    if (watcher->kind == SYNTAX_GUARD) lint_watched_body(checker, watcher);
    for (const Syntax *arm = watcher->items; arm; arm = arm->next) lint_watched_body(checker, arm);
}
