// The passes of the checker. Each needs only what those before it have found.
#include <string.h>

#include "lang/checker.h"
#include "lang/lint.h"

enum { SEARCH_BUDGET = 1 << 21 };

static void declare_everything(Checker *checker) {
    Program *program = checker->program;
    const char *text =
        pl_arena_print(checker->arena,
                       "/// The base of every agent type.\n"
                       "agent Agent {}\n"
                       "/// Why something has failed.\n"
                       "enum Reason { failed = %d, lost, guard, timeout, taken, interrupted }\n"
                       "/// The last event of every agent.\n"
                       "event Destroyed(who: Agent?)\n"
                       "/// Half a turn, in radians.\n"
                       "const PI = 3.14159265\n",
                       REASON_FAILED);
    const SourceFile *built_in = pl_parse(checker->diagnostics, "<built-in>", text, strlen(text));
    if (checker->arena->starved) return;
    pl_declare_file(checker, built_in, true);
    program->agent = pl_find_global(checker, NAMES_OF_TYPES, "Agent");
    program->reason = pl_find_global(checker, NAMES_OF_TYPES, "Reason");
    program->destroyed = pl_find_global(checker, NAMES_OF_EVENTS, "Destroyed");
    for (uint32_t i = 0; i < program->files.count; i++)
        pl_declare_file(checker, program->files.items[i], false);
}

static bool is_event_or_command(const Symbol *symbol) {
    return symbol->kind == SYMBOL_EVENT || symbol->kind == SYMBOL_COMMAND;
}

static void check_all_signatures(Checker *checker) {
    Symbols declarations = checker->program->declarations, callables = checker->callables;
    for (uint32_t i = 0; i < declarations.count; i++)
        if (is_event_or_command(declarations.items[i])) pl_check_signature(checker, declarations.items[i]);
    for (uint32_t i = 0; i < callables.count; i++)
        if (callables.items[i]->syntax->kind != SYNTAX_IDLE) pl_check_signature(checker, callables.items[i]);
    for (uint32_t i = 0; i < callables.count; i++)
        if (callables.items[i]->syntax->flags & IS_OVERRIDE) pl_check_override(checker, callables.items[i]);
}

static void check_callable_body(Checker *checker, Symbol *callable) {
    Surroundings around = {
        .body = callable->kind == SYMBOL_STRATEGY ? BODY_STRATEGY : BODY_FUNCTION,
        .callable = callable,
        .is_in_test = callable->owner != NULL,
    };
    if (callable->base) around.self = pl_agent_type(callable->base, true);
    if (pl_facts(callable)->is_broken) around.self = pl_plain_type(VALUE_UNKNOWN);
    if (around.body == BODY_FUNCTION && callable->syntax->declared) around.restraint = RESTRAINT_RESULT;
    pl_check_parameter_defaults(checker, callable);
    pl_check_body(checker, callable->syntax, around);
}

static void check_all_bodies(Checker *checker) {
    Symbols declarations = checker->program->declarations;
    for (uint32_t i = 0; i < declarations.count; i++) {
        Symbol *symbol = declarations.items[i];
        switch (symbol->kind) {
        case SYMBOL_AGENT: pl_check_agent_bodies(checker, symbol); break;
        case SYMBOL_EVENT:
        case SYMBOL_COMMAND: pl_check_parameter_defaults(checker, symbol); break;
        case SYMBOL_SETUP: pl_check_body(checker, symbol->syntax, (Surroundings){.body = BODY_SETUP}); break;
        case SYMBOL_TEST:
            pl_check_body(checker, symbol->syntax, (Surroundings){.body = BODY_TEST, .is_in_test = true});
            break;
        default: break;
        }
    }
    for (uint32_t i = 0; i < checker->callables.count; i++)
        check_callable_body(checker, checker->callables.items[i]);
}

// Most warnings rest on knowing all that the code does, which an error leaves in doubt.
static void lint_if_correct(Checker *checker) {
    if (!checker->diagnostics->errors) pl_lint(checker);
}

Program *pl_check(Diagnostics *diagnostics, SourceFiles files) {
    static void (*const passes[])(Checker *) = {
        declare_everything, pl_survey_damage, pl_check_agent_types, check_all_signatures, pl_check_constants,
        check_all_bodies,   pl_check_conduct, pl_drop_echoes,       lint_if_correct,
    };
    Checker checker = {
        .arena = diagnostics->arena,
        .diagnostics = diagnostics,
        .program = PL_NEW(diagnostics->arena, Program),
        .search_budget = SEARCH_BUDGET,
        .has_syntax_errors = diagnostics->errors > 0,
        .syntax_reports = diagnostics->list.count,
        .lacks_files = files.lacks_import || files.lacks_source,
    };
    if (!checker.program) return NULL;
    checker.program->files = files;
    for (size_t i = 0; i < PL_COUNT(passes) && !checker.arena->starved; i++) passes[i](&checker);
    checker.program->names = checker.names;
    return checker.arena->starved ? NULL : checker.program;
}
