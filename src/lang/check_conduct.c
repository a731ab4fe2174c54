// What code may do where: wait, draw, print, affect others, write fields, fail, and end without a result.
#include "lang/checker.h"
#include "lang/flow.h"
#include "lang/limits.h"

const char *pl_body_noun(BodyKind body) {
#define PL_AS_BODY_NOUN(name, text) text,
    static const char *const body_nouns[] = {PL_BODY_KINDS(PL_AS_BODY_NOUN)};
    return body_nouns[body];
}

// The word of a statement that needs a task to run in, or NULL.
static const char *word_that_needs_a_task(const Syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_WAIT:
    case SYNTAX_WAIT_UNTIL: return "wait";
    case SYNTAX_AWAIT: return "await";
    case SYNTAX_LISTEN: return "listen";
    case SYNTAX_LOOP: return "loop";
    case SYNTAX_CLAIM: return "claim";

    case SYNTAX_STATES: return "states";
    case SYNTAX_DIRECT: return "direct";
    case SYNTAX_RELEASE: return "release";
    default: return NULL;
    }
}

void pl_report_cannot_wait(Checker *checker, const Syntax *syntax) {
    BodyKind body = checker->around.body;
    const char *what = syntax->kind == SYNTAX_SPAWN ? "wait for the agent that `spawn` makes"
                       : syntax->kind == SYNTAX_CALL
                           ? pl_arena_print(checker->arena, "call the strategy `%s`", syntax->name)
                           : pl_arena_print(checker->arena, "use `%s`", word_that_needs_a_task(syntax));
    Diagnostic *report =
        PL_COMPLAIN_AT_NAME(checker, CANNOT_WAIT, syntax, "%s %s, so it cannot %s", pl_body_noun(body),
                            body == BODY_TEST ? "is no agent's task" : "runs in an instant", what);
    const char *strategy = syntax->kind == SYNTAX_CALL ? syntax->name : "Name";
    if (syntax->kind == SYNTAX_SPAWN)
        PL_ADVISE(checker, report,
                  "spawn it without keeping it, and tell it what it needs through its fields or `doing`");
    else if (syntax->kind == SYNTAX_LOOP)
        PL_ADVISE(checker, report, "`loop` makes one pass a tick; here, repeat with `while` or `for`");
    else if (body == BODY_FUNCTION)
        PL_ADVISE(checker, report, "what takes time must be a `strategy`");
    else if (body == BODY_SETUP || body == BODY_TEST)
        PL_ADVISE(checker, report, "let an agent do it: `order ... to %s(...)`", strategy);
    else
        PL_ADVISE(checker, report, "start a task for it, with `interrupt %s(...)` or `order self to %s(...)`",
                  strategy, strategy);
}

void pl_require_place(Checker *checker, const Syntax *statement) {
    BodyKind body = checker->around.body;
    SyntaxKind kind = (SyntaxKind)statement->kind;
    bool is_test_wait = body == BODY_TEST && (kind == SYNTAX_WAIT || kind == SYNTAX_WAIT_UNTIL);
    bool lacks_listeners = body == BODY_FUNCTION || body == BODY_SETUP || body == BODY_TEST;
    if (body != BODY_STRATEGY && !is_test_wait && word_that_needs_a_task(statement))
        pl_report_cannot_wait(checker, statement);
    else if (lacks_listeners && (kind == SYNTAX_ON || kind == SYNTAX_DEFER))
        PL_COMPLAIN_AT_NAME(checker, MISPLACED, statement, "%s cannot have %s", pl_body_noun(body),
                            kind == SYNTAX_ON ? "an `on`" : "a `defer`");
    else if (lacks_listeners && kind == SYNTAX_COOLDOWN)
        PL_COMPLAIN_AT_NAME(checker, MISPLACED, statement, "%s cannot have a `cooldown`", pl_body_noun(body));
    else if (kind == SYNTAX_EXPECT && body != BODY_TEST)
        PL_COMPLAIN_AT_NAME(checker, MISPLACED, statement, "`expect` is only for a test's own code");
}

typedef struct RestraintRule {
    uint8_t forbids;
    Problem problem;
    const char *subject, *advice;
} RestraintRule;

static const RestraintRule restraint_rules[] = {
    [RESTRAINT_RESULT] =
        {DOES_AFFECT | DOES_WRITE, PROBLEM_IMPURE_FUNCTION, "a `fn` with a result",
         "it is used in expressions, which change nothing; do this in a `fn` without a result"},
    [RESTRAINT_WATCHED] = {DOES_DRAW | DOES_PRINT, PROBLEM_IMPURE_CONDITION, "a watched condition",
                           "do that once before it, with `let`, or say how often with `every`"},
    [RESTRAINT_FILTER] = {DOES_DRAW | DOES_PRINT, PROBLEM_IMPURE_CONDITION, "a `where`",
                          "do that before the `await`, with `let`, or after it"},
    [RESTRAINT_WITH] =
        {DOES_AFFECT, PROBLEM_EFFECT_IN_WITH, "a `with` in `setup` or a test",
         "effects are applied at once here, and could destroy what is held; move it after the `with`"},
};

// `callee` is the function that does it, if the node does not itself.
static void judge_deeds(Checker *checker, const Syntax *syntax, Restraint restraint, uint8_t deeds,
                        const Symbol *callee) {
    const RestraintRule *rule = &restraint_rules[restraint];
    deeds &= rule->forbids;
    if (!deeds) return;
    const char *deed = deeds & DOES_DRAW     ? "draw random numbers"
                       : deeds & DOES_PRINT  ? "print"
                       : deeds & DOES_AFFECT ? "raise an effect"
                                             : "assign a field";
    const char *through = callee ? pl_arena_print(checker->arena, ", which `%s` may do", callee->name) : "";
    Diagnostic *report = pl_report(checker->diagnostics, rule->problem, syntax, "%s cannot %s%s",
                                   rule->subject, deed, through);
    PL_ADVISE(checker, report, "%s", rule->advice);
    if (callee) pl_see_also(report, callee->syntax);
}

void pl_note_deed(Checker *checker, const Syntax *syntax, uint8_t deed) {
    Symbol *callable = checker->around.callable;
    if (callable && callable->kind == SYMBOL_FUNCTION) callable->does |= deed;
    judge_deeds(checker, syntax, checker->around.restraint, deed, NULL);
}

void pl_note_call(Checker *checker, const Syntax *call) {
    const Surroundings *around = &checker->around;
    if (around->callable) pl_depend(checker, around->callable, call->symbol, call);
    if (around->restraint != RESTRAINT_NONE)
        (void)PL_PUSH(checker->arena, checker->restrained_calls, (RestrainedCall){call, around->restraint});
}

// A function takes on what its callees and its overrides do, which have come before it.
static void gather_deeds(Checker *checker, Symbol *function) {
    SymbolFacts *facts = pl_facts(function);
    facts->depth = 1;
    for (const Dependency *dependency = facts->dependencies; dependency; dependency = dependency->next) {
        const SymbolFacts *other = pl_facts(dependency->on);
        bool is_call = dependency->place->kind == SYNTAX_CALL;
        function->does |= other->symbol.does;

        uint32_t depth = other->depth + (is_call ? 1 : 0);
        if (depth <= facts->depth) continue;
        facts->depth = depth;
        if (is_call && depth == DEEPEST_FUNCTIONS + 1)
            PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, dependency->place,
                                "with this call, functions call functions more than %d deep",
                                DEEPEST_FUNCTIONS);
    }
    // If one with a result does these, that is its own error and not its callers'.
    if (function->type.kind != VALUE_VOID)
        function->does &= (uint8_t)~restraint_rules[RESTRAINT_RESULT].forbids;
}

static void check_endings(Checker *checker, Symbol *callable) {
    const Syntax *body = callable->syntax->body;
    bool is_function = callable->kind == SYMBOL_FUNCTION, has_result = callable->type.kind != VALUE_VOID;
    StatementFlow flow = body ? pl_flow_of(body) : (StatementFlow){0};
    SymbolFacts *original = pl_facts(callable->overrides ? callable->overrides : callable);
    original->can_wait |= !is_function && (flow.waits || callable->is_host);
    original->can_fail |= is_function && !has_result && flow.failure;
    if (!body || !has_result) return;
    if (is_function && flow.failure) {
        Diagnostic *report = PL_COMPLAIN_AT_NAME(checker, IMPURE_FUNCTION, flow.failure,
                                                 "a `fn` with a result cannot fail, and this can");
        bool takes_else = flow.failure->kind == SYNTAX_WITH || flow.failure->kind == SYNTAX_PREFER;
        PL_ADVISE(checker, report, "%s",
                  takes_else ? "add `else { return ... }`"
                             : "return a value in that case too, or catch it with `try`");
    }
    if (flow.succeeds) {
        Span closing = body->file->tokens.items[body->last_token].span;
        Diagnostic *report = pl_report_at(checker->diagnostics, PROBLEM_MISSING_RESULT, body->file, closing,
                                          "`%s` can reach its end without a result", callable->name);
        PL_ADVISE(checker, report, "end every path with `return` and a value%s",
                  is_function ? "" : ", or with `fail`");
    }
}

void pl_check_conduct(Checker *checker) {
    // An override is reached from its original, so a circle is always closed by a call, which can be shown.
    Symbols *order = &checker->program->callables;
    for (uint32_t i = 0; i < checker->callables.count; i++)
        if (!checker->callables.items[i]->overrides)
            pl_put_in_order(checker, checker->callables.items[i], order);
    for (uint32_t i = 0; i < order->count; i++) {
        if (order->items[i]->kind == SYMBOL_FUNCTION) gather_deeds(checker, order->items[i]);
        if (!checker->has_syntax_errors) check_endings(checker, order->items[i]);
    }
    for (uint32_t i = 0; i < checker->restrained_calls.count; i++) {
        RestrainedCall restrained = checker->restrained_calls.items[i];
        const Symbol *callee = restrained.call->symbol;
        judge_deeds(checker, restrained.call, restrained.restraint, callee->does, callee);
    }
}
