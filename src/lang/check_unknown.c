// Names that mean nothing where they stand, and guesses at what was meant.
#include <string.h>

#include "lang/checker.h"
#include "lang/operations.h"

// A search looks at the whole table, so all of them together have a budget.
static bool afford_search(Checker *checker) {
    if (checker->search_budget < checker->names.entries.count) return false;
    checker->search_budget -= checker->names.entries.count;
    return true;
}

void pl_suggest_from(Checker *checker, Suggestion *suggestion, const void *scope) {
    if (!afford_search(checker)) return;
    for (uint32_t i = 0; i < checker->names.entries.count; i++) {
        const NameEntry *entry = &checker->names.entries.items[i];
        if (entry->scope == scope && entry->symbol) pl_suggest(suggestion, entry->name);
    }
}

bool pl_advise_suggestion(Checker *checker, Diagnostic *diagnostic, const Suggestion *suggestion) {
    if (suggestion->best) PL_ADVISE(checker, diagnostic, "did you mean `%s`?", suggestion->best);
    return suggestion->best != NULL;
}

// The first field or enum value of that name, whoever has it. With a `base`, only one of a type derived from
// it.
static const Symbol *find_any_member(Checker *checker, SymbolKind kind, const char *name,
                                     const Symbol *base) {
    if (!afford_search(checker)) return NULL;
    for (uint32_t i = 0; i < checker->names.entries.count; i++) {
        const Symbol *symbol = checker->names.entries.items[i].symbol;
        if (!symbol || symbol->kind != kind || strcmp(symbol->name, name) != 0) continue;
        if (!base || pl_symbol_is(symbol->owner, base)) return symbol;
    }
    return NULL;
}

static const char *usage_of_global(Checker *checker, const Symbol *symbol) {
    const char *name = symbol->name;
    switch (symbol->kind) {
    case SYMBOL_AGENT: return pl_arena_print(checker->arena, "make one with `spawn %s()`", name);
    case SYMBOL_ENUM:
        return pl_arena_print(checker->arena, "its values are written like `%s.%s`", name,
                              symbol->members ? symbol->members->name : "value");
    case SYMBOL_EVENT:
        return pl_arena_print(checker->arena, "raise it with `emit %s(...)` or `send %s(...) to someone`",
                              name, name);
    case SYMBOL_COMMAND:
    case SYMBOL_STRATEGY:
    case SYMBOL_FUNCTION: return pl_arena_print(checker->arena, "call it as `%s(...)`", name);
    default: return NULL;
    }
}

// Reports a name that is known, but as something else than `expected`.
static bool report_other_namespace(Checker *checker, const Syntax *syntax, const char *expected) {
    const Symbol *other = pl_find_value(checker, syntax->name);
    for (int names = NAMES_OF_TYPES; names <= NAMES_OF_CALLABLES && !other; names++)
        other = pl_find_global(checker, (Namespace)names, syntax->name);
    if (!other) return false;
    Diagnostic *report = PL_COMPLAIN_AT_NAME(checker, WRONG_KIND, syntax, "`%s` is %s, not %s", syntax->name,
                                             pl_symbol_noun(other), expected);
    const char *usage = syntax->kind == SYNTAX_TYPE ? NULL : usage_of_global(checker, other);
    if (usage) PL_ADVISE(checker, report, "%s", usage);
    return true;
}

static bool imports_a_module(const Checker *checker) {
    SourceFiles files = checker->program->files;
    for (uint32_t i = 0; i < files.count; i++)
        if (files.items[i]->is_module) return true;
    return false;
}

static void report_unknown_callable(Checker *checker, const Syntax *syntax, Suggestion *suggestion) {
    Diagnostic *report = PL_COMPLAIN_AT_NAME(checker, UNKNOWN_NAME, syntax,
                                             "there is no strategy or function `%s`", syntax->name);
    if (!report) return;
    for (size_t i = 0; i < pl_operation_count; i++)
        if (pl_operations[i].name[0] >= 'a' && pl_operations[i].name[0] <= 'z')
            pl_suggest(suggestion, pl_operations[i].name);
    if (pl_advise_suggestion(checker, report, suggestion)) return;
    if (syntax->name[0] >= 'A' && syntax->name[0] <= 'Z' && !imports_a_module(checker))
        PL_ADVISE(checker, report,
                  "a stock strategy needs `import stock`, and one of the game `host strategy %s(...)`",
                  syntax->name);
}

static void report_unknown_global(Checker *checker, Namespace names, const Syntax *syntax) {
    const char *name = syntax->name;
    Suggestion suggestion = {.wanted = name};
    pl_suggest_from(checker, &suggestion, &checker->namespaces[names]);
    if (names == NAMES_OF_CALLABLES) {
        report_unknown_callable(checker, syntax, &suggestion);
    } else if (names == NAMES_OF_EVENTS) {
        Diagnostic *report =
            PL_COMPLAIN_AT_NAME(checker, UNKNOWN_EVENT, syntax, "there is no event `%s`", name);
        if (!pl_advise_suggestion(checker, report, &suggestion))
            PL_ADVISE(checker, report, "declare it with `event %s(...)`", name);
    } else {
        pl_suggest_primitives(&suggestion);
        pl_advise_suggestion(
            checker, PL_COMPLAIN_AT_NAME(checker, UNKNOWN_TYPE, syntax, "there is no type `%s`", name),
            &suggestion);
    }
}

Symbol *pl_resolve_global(Checker *checker, Namespace names, Syntax *syntax) {
    static const char *const expected[] = {
        [NAMES_OF_TYPES] = "a type",
        [NAMES_OF_EVENTS] = "an event",
        [NAMES_OF_CALLABLES] = "a strategy or function",
    };
    syntax->symbol = pl_find_global(checker, names, syntax->name);
    if (syntax->symbol)
        syntax->symbol->is_used = true;
    else if (!checker->lacks_files && !pl_is_in_doubt(checker, syntax->name) &&
             !report_other_namespace(checker, syntax, expected[names]))
        report_unknown_global(checker, names, syntax);
    return syntax->symbol;
}

Symbol *pl_resolve_member(Checker *checker, Symbol *owner, Syntax *syntax) {
    syntax->symbol = pl_find_member(checker, owner, syntax->name);
    if (syntax->symbol) syntax->symbol->is_used = true;
    if (syntax->symbol || pl_is_in_doubt(checker, syntax->name) || pl_facts(owner)->is_broken)
        return syntax->symbol;

    bool is_agent = owner->kind == SYMBOL_AGENT;
    const char *noun = is_agent ? "field" : owner->kind == SYMBOL_ENUM ? "value" : "parameter";
    Diagnostic *report = PL_COMPLAIN_AT_NAME(checker, UNKNOWN_MEMBER, syntax, "`%s` has no %s `%s`",
                                             owner->name, noun, syntax->name);
    const Symbol *derived = NULL;
    if (is_agent && syntax->kind == SYNTAX_MEMBER)
        derived = find_any_member(checker, SYMBOL_FIELD, syntax->name, owner);
    if (derived && syntax->target->kind == SYNTAX_SELF) {
        PL_ADVISE(checker, report, "`%s` has one: is this code meant to be `for %s`?", derived->owner->name,
                  derived->owner->name);
    } else if (derived) {
        PL_ADVISE(checker, report, "`%s` has one: reach it inside `with x = ... as %s { }`",
                  derived->owner->name, derived->owner->name);
    } else {
        Suggestion suggestion = {.wanted = syntax->name};
        for (const Symbol *scope = owner; scope; scope = is_agent ? scope->base : NULL)
            pl_suggest_from(checker, &suggestion, scope);
        pl_advise_suggestion(checker, report, &suggestion);
    }
    return NULL;
}

// For a word of another language, or one that means something only in some places.
static const char *advice_on_unknown_word(const char *name) {
    static const char *const advice[][2] = {
        {"null", "an absent agent is `none`"},
        {"nil", "an absent agent is `none`"},
        {"None", "an absent agent is `none`"},
        {"this", "the agent that runs the code is `self`"},
        {"True", "write `true`"},
        {"False", "write `false`"},
        {"reason", "`reason` is known only in the `else` of a `try`"},
    };
    for (size_t i = 0; i < PL_COUNT(advice); i++)
        if (strcmp(advice[i][0], name) == 0) return advice[i][1];
    return NULL;
}

static void report_unknown_value(Checker *checker, const Syntax *syntax, ValueType wanted) {
    const char *name = syntax->name;
    const Symbol *field = pl_find_member(checker, checker->around.self.named, name);
    const Symbol *value = wanted.kind == VALUE_ENUM ? pl_find_member(checker, wanted.named, name) : NULL;
    if (!field && !value && report_other_namespace(checker, syntax, "a value")) return;

    Diagnostic *report =
        PL_COMPLAIN_AT_NAME(checker, UNKNOWN_NAME, syntax, "nothing is named `%s` here", name);
    if (!field && !value) value = find_any_member(checker, SYMBOL_ENUM_VALUE, name, NULL);
    if (value) {
        PL_ADVISE(checker, report, "did you mean `%s.%s`?", value->owner->name, name);
    } else if (field) {
        PL_ADVISE(checker, report, "did you mean `self.%s`?", name);
    } else if (advice_on_unknown_word(name)) {
        PL_ADVISE(checker, report, "%s", advice_on_unknown_word(name));
    } else {
        Suggestion suggestion = {.wanted = name};
        pl_suggest_from(checker, &suggestion, &checker->namespaces[NAMES_OF_LOCALS]);
        pl_suggest_from(checker, &suggestion, &checker->namespaces[NAMES_OF_CONSTANTS]);
        pl_suggest_from(checker, &suggestion, &checker->namespaces[NAMES_OF_TYPES]);
        if (!pl_advise_suggestion(checker, report, &suggestion) && pl_is_built_in_function(name))
            PL_ADVISE(checker, report, "to call the built-in function, write `%s(...)`", name);
    }
}

Symbol *pl_resolve_value(Checker *checker, Syntax *syntax, ValueType wanted) {
    syntax->symbol = pl_find_value(checker, syntax->name);
    if (syntax->symbol) {
        syntax->symbol->is_used = true;
        pl_facts(syntax->symbol)->mentions++;
    } else if (!checker->lacks_files && !pl_is_in_doubt(checker, syntax->name)) {
        report_unknown_value(checker, syntax, wanted);
    }
    return syntax->symbol;
}

Symbol *pl_resolve_strategy(Checker *checker, Syntax *syntax) {
    const Symbol *found = pl_resolve_global(checker, NAMES_OF_CALLABLES, syntax);
    if (found && found->kind != SYMBOL_STRATEGY) {
        PL_COMPLAIN_AT_NAME(checker, WRONG_KIND, syntax, "`%s` is %s, not a strategy", found->name,
                            pl_symbol_noun(found));
        syntax->symbol = NULL;
    }
    return syntax->symbol;
}
