// The statements that take a whole value, which can be a strategy's result: `let`, assignment and `return`.
#include "lang/checker.h"

static ValueType check_whole_value(Checker *checker, Syntax *value, ValueType wanted) {
    if (value->kind == SYNTAX_CALL) return pl_check_call(checker, value, CALL_AS_WHOLE_VALUE);
    if (value->kind != SYNTAX_SPAWN) return pl_check_expression(checker, value, wanted);
    BodyKind body = checker->around.body;
    if (body != BODY_STRATEGY && body != BODY_SETUP && body != BODY_TEST)
        pl_report_cannot_wait(checker, value);
    return pl_check_spawn(checker, value);
}

static void warn_if_redeclared(Checker *checker, const Symbol *local) {
    Symbol *earlier = pl_find_global(checker, NAMES_OF_LOCALS, local->name);
    if (!earlier || pl_facts(earlier)->position < checker->block_start || checker->has_syntax_errors) return;
    if (earlier->syntax->kind != SYNTAX_LET || local->name[0] == '_') return;
    Diagnostic *report =
        PL_COMPLAIN_AT_NAME(checker, REDECLARED, local->syntax,
                            "this block already has a `%s`, which is hidden from here on", local->name);
    pl_see_also(report, earlier->syntax);
    PL_ADVISE(checker, report, "choose another name, or make the first a `var` and write `%s = ...`",
              local->name);
}

void pl_check_let(Checker *checker, Syntax *let) {
    ValueType type = let->declared ? pl_check_type(checker, let->declared) : pl_plain_type(VALUE_VOID);
    if (let->value) {
        check_whole_value(checker, let->value, type);
        if (let->declared)
            pl_require_fit(checker, let->value, type, "the variable", let->name);
        else
            type = pl_inferred_type(checker, let->value);
    }
    Symbol *local = pl_symbol_make(checker, SYMBOL_LOCAL, let);
    if (!local) return;
    local->type = type;
    local->is_var = (let->flags & IS_VAR) != 0;
    warn_if_redeclared(checker, local);
    pl_locals_add(checker, local);
}

static void require_variable(Checker *checker, const Syntax *name) {
    Symbol *symbol = name->symbol;
    pl_facts(symbol)->writings++;
    if (symbol->is_var || (symbol->kind == SYMBOL_CONSTANT && checker->around.body == BODY_TEST)) return;
    const char *noun = symbol->kind == SYMBOL_LOCAL ? "no `var`" : pl_symbol_noun(symbol);
    Diagnostic *report =
        PL_COMPLAIN(checker, NOT_ASSIGNABLE, name, "`%s` is %s, so it cannot change", name->name, noun);
    if (!symbol->is_built_in) pl_see_also(report, symbol->syntax);
    if (symbol->kind == SYMBOL_CONSTANT)
        PL_ADVISE(checker, report, "only the game or a test can tune it");
    else if (symbol->syntax->kind == SYNTAX_LET)
        PL_ADVISE(checker, report, "declare it with `var` in place of `let`");
    else if (symbol->syntax->kind == SYNTAX_WITH || symbol->syntax->kind == SYNTAX_CLAIM)
        PL_ADVISE(checker, report,
                  "here it names the agent that is held: hold that under another name, as in "
                  "`with other = ...`");
    else
        PL_ADVISE(checker, report, "make a copy that can: `var %s = %s`", name->name, name->name);
}

static void require_own_field(Checker *checker, const Syntax *member) {
    const Syntax *agent = member->target;
    if (agent->kind == SYNTAX_SELF) pl_note_deed(checker, member, DOES_WRITE);
    if (agent->kind == SYNTAX_SELF || checker->around.body == BODY_TEST) return;
    Diagnostic *report =
        PL_COMPLAIN(checker, NOT_ASSIGNABLE, member, "only the fields of `self` can be assigned");
    if (checker->around.body == BODY_SETUP)
        PL_ADVISE(checker, report, "give it at birth: `spawn %s(%s: ...)`", agent->type.named->name,
                  member->name);
    else
        PL_ADVISE(checker, report, "`send` the agent an event, and let its handler change `self.%s`",
                  member->name);
}

const Syntax *pl_assigned_root(const Syntax *target) {
    while (target->kind == SYNTAX_INDEX ||
           (target->kind == SYNTAX_MEMBER && !target->symbol && !target->target->type.capacity))
        target = target->target;
    return target;
}

void pl_require_assignable(Checker *checker, const Syntax *target) {
    if (target->type.kind == VALUE_UNKNOWN) return;
    const Syntax *root = pl_assigned_root(target);
    if (root->kind == SYNTAX_NAME && root->symbol->kind != SYMBOL_ENUM)
        require_variable(checker, root);
    else if (root->kind == SYNTAX_MEMBER && root->symbol && root->symbol->kind == SYMBOL_FIELD)
        require_own_field(checker, root);
    else
        PL_COMPLAIN(checker, NOT_ASSIGNABLE, target,
                    "only a `var`, a field of `self`, or a part or item of one can change");
}

static void check_compound_assignment(Checker *checker, Syntax *assignment) {
    const char *sign = pl_token_spelling((TokenKind)assignment->token);
    if (assignment->value->kind == SYNTAX_SPAWN)
        pl_check_spawn(checker, assignment->value);
    else
        pl_check_expression(checker, assignment->value, pl_plain_type(VALUE_VOID));
    ValueType target = assignment->target->type, result = pl_check_arithmetic(checker, assignment);
    if (result.kind == VALUE_UNKNOWN || result.kind == target.kind) return;
    Diagnostic *report =
        PL_COMPLAIN(checker, TYPE_MISMATCH, assignment, "`%s=` gives `%s` here, which `%s` cannot keep", sign,
                    pl_type_text(checker->arena, result), pl_type_text(checker->arena, target));
    if (target.kind == VALUE_INT && result.kind == VALUE_FLOAT)
        PL_ADVISE(checker, report, "drop the fraction with `x = int(x %s ...)`, or declare it as a `float`",
                  sign);
}

void pl_check_assignment(Checker *checker, Syntax *assignment) {
    Syntax *target = assignment->target;
    uint32_t errors = checker->diagnostics->errors;
    ValueType type = pl_check_expression(checker, target, pl_plain_type(VALUE_VOID));
    if (checker->diagnostics->errors == errors) pl_require_assignable(checker, target);
    if (assignment->token != TOKEN_ASSIGN) {
        check_compound_assignment(checker, assignment);
        return;
    }

    check_whole_value(checker, assignment->value, type);
    pl_require_fit(checker, assignment->value, type, target->symbol ? "a value for" : "the new value",
                   target->symbol ? target->name : NULL);
}

void pl_check_return(Checker *checker, Syntax *statement) {
    Syntax *routine = checker->around.routine, *value = statement->value;
    statement->left = routine;
    bool is_callable = routine && (routine->kind == SYNTAX_STRATEGY || routine->kind == SYNTAX_FUNCTION);
    ValueType result = is_callable ? routine->symbol->type : pl_plain_type(VALUE_VOID);
    if (value)
        check_whole_value(checker, value, result.kind == VALUE_VOID ? pl_plain_type(VALUE_UNKNOWN) : result);

    if (!routine) {
        PL_COMPLAIN_AT_NAME(checker, BAD_JUMP, statement, "`return` cannot leave a `defer`");
    } else if (result.kind != VALUE_VOID && value) {
        pl_require_fit(checker, value, result, "the result of", routine->name);
    } else if (result.kind != VALUE_VOID && result.kind != VALUE_UNKNOWN) {
        PL_COMPLAIN(checker, MISSING_RESULT, statement, "`%s` must return a value of type `%s`",
                    routine->name, pl_type_text(checker->arena, result));
    } else if (value && value->kind != SYNTAX_ERROR && is_callable) {
        PL_ADVISE(checker,
                  PL_COMPLAIN(checker, NO_RESULT, value, "`%s` has no result to return", routine->name),
                  "declare one with `-> type` after its parameters");
    } else if (value && value->kind != SYNTAX_ERROR) {
        PL_COMPLAIN(checker, NO_RESULT, value, "this `return` ends %s, which has no result",
                    routine->kind == SYNTAX_IDLE ? "a pass of `idle`" : pl_body_noun(checker->around.body));
    }
}
