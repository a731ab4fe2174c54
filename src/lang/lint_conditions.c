// Warnings about conditions that are tested again and again, but cannot change.
#include "lang/check_walk.h"
#include "lang/flow.h"
#include "lang/lint.h"
#include "lang/operations.h"

static bool is_random_draw(const Syntax *syntax, void *user) {
    (void)user;
    if (syntax->kind != SYNTAX_CALL) return false;
    return (syntax->symbol ? syntax->symbol->does & DOES_DRAW : syntax->operation->flags & OPERATION_DRAWS) !=
           0;
}

// What the body of a repeat can change. The variables and fields that it assigns have it as their `giver`.
typedef struct LoopChanges {
    const Syntax *loop;
    bool has_some_field, has_any_field; // the second through a function
    bool has_effects;
} LoopChanges;

static bool gather_loop_change(const Syntax *syntax, void *user) {
    LoopChanges *changes = user;
    if (syntax->kind == SYNTAX_ASSIGN || (syntax->kind == SYNTAX_METHOD && syntax->type.kind == VALUE_VOID)) {
        Symbol *changed = pl_assigned_root(syntax->target)->symbol;
        pl_facts(changed)->giver = changes->loop;
        changes->has_some_field |= changed->kind != SYMBOL_LOCAL;
    } else if (syntax->kind == SYNTAX_CALL && syntax->symbol) {
        // All but functions are named by an effect, since a call of a strategy could fail.
        changes->has_effects |=
            syntax->symbol->kind != SYMBOL_FUNCTION || (syntax->symbol->does & DOES_AFFECT);
        changes->has_any_field |= (syntax->symbol->does & DOES_WRITE) != 0;
    } else {
        changes->has_effects |= syntax->kind == SYNTAX_SPAWN || syntax->kind == SYNTAX_DESTROY;
    }
    return false;
}

static bool is_changed_by_loop(const Syntax *syntax, void *user) {
    const LoopChanges *changes = user;
    if (is_random_draw(syntax, NULL)) return true;
    if (!syntax->symbol) return false;
    if (syntax->kind == SYNTAX_CALL) return changes->has_some_field || changes->has_any_field;
    return pl_facts(syntax->symbol)->giver == changes->loop ||
           (syntax->symbol->kind == SYMBOL_FIELD && changes->has_any_field);
}

bool pl_lint_body_changes(const Syntax *loop, const Syntax *condition) {
    LoopChanges changes = {.loop = loop};
    pl_syntax_find(loop->body, gather_loop_change, &changes);
    return pl_syntax_find(condition, is_changed_by_loop, &changes) != NULL;
}

void pl_lint_while(Checker *checker, const Syntax *loop, BodyKind body) {
    StatementFlow flow = pl_flow_of(loop->body);
    if (flow.waits || flow.breaks || flow.jumps || flow.failure) return;
    if (loop->value->kind == SYNTAX_BOOL && !loop->value->number) return;
    LoopChanges changes = {.loop = loop};
    pl_syntax_find(loop->body, gather_loop_change, &changes);
    bool may_settle_at_once = body == BODY_SETUP || body == BODY_TEST || body == BODY_FUNCTION;
    if (changes.has_effects && may_settle_at_once) return;
    if (pl_syntax_find(loop->value, is_changed_by_loop, &changes)) return;
    Diagnostic *report =
        PL_COMPLAIN(checker, ENDLESS_WHILE, loop->value,
                    "this `while` neither waits nor changes its condition, so it would run away");
    if (body == BODY_STRATEGY)
        PL_ADVISE(checker, report,
                  "nothing else happens until the strategy waits: add `wait 1 tick`, or use `wait until`");
}

// A constant can be tuned, and an agent can die.
static bool can_change_in_time(const Syntax *syntax, void *user) {
    (void)user;
    if (syntax->type.kind == VALUE_AGENT) return true;
    if (syntax->kind == SYNTAX_CALL) return syntax->symbol || syntax->operation->flags;
    return syntax->kind == SYNTAX_NAME && (syntax->symbol->is_var || syntax->symbol->kind == SYMBOL_CONSTANT);
}

static bool names_a_fixed_value(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->kind == SYNTAX_NAME && syntax->symbol->kind != SYMBOL_ENUM;
}

// Whether it names a `let` that keeps the answer to a question, which was likely meant to be asked again.
static bool names_a_kept_answer(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->kind == SYNTAX_NAME && pl_facts(syntax->symbol)->is_snapshot;
}

static bool reads_the_world(const Syntax *syntax, void *user) {
    (void)user;
    return syntax->symbol &&
           (syntax->symbol->kind == SYMBOL_FIELD || syntax->symbol->kind == SYMBOL_FUNCTION);
}

void pl_lint_note_let(const Syntax *let) {
    const Syntax *value = let->value;
    if (!value || value->kind == SYNTAX_SPAWN || pl_flow_of(let).failure) return;
    pl_facts(let->symbol)->is_snapshot =
        pl_syntax_find(value, reads_the_world, NULL) && !pl_syntax_find(value, is_random_draw, NULL);
}

// A `guard` on a parameter or a die roll is a fair way to check it once, and `wait until false` sleeps for
// good.
void pl_lint_watch(Checker *checker, const Syntax *watch, BodyKind body) {
    bool is_wait = watch->kind == SYNTAX_WAIT_UNTIL;
    if (!is_wait && (body != BODY_STRATEGY || !pl_flow_of(watch->body).waits)) return;
    if (pl_syntax_find(watch->value, can_change_in_time, NULL)) return;
    const Syntax *name =
        pl_syntax_find(watch->value, is_wait ? names_a_fixed_value : names_a_kept_answer, NULL);
    if (!name) return;
    Diagnostic *report =
        PL_COMPLAIN(checker, FIXED_CONDITION, watch->value, "this condition can never change");
    PL_ADVISE(checker, report,
              "`%s` keeps the value that it was given; write what it stands for in the condition",
              name->name);
    pl_see_also(report, name->symbol->syntax);
}
