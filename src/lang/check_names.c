// Declaring names, and finding them again.
#include "lang/checker.h"

Symbol *pl_symbol_make(Checker *checker, SymbolKind kind, Syntax *syntax) {
    SymbolFacts *facts = PL_NEW(checker->arena, SymbolFacts);
    if (!facts) return NULL;
    facts->symbol = (Symbol){.kind = kind, .name = syntax->name ? syntax->name : "", .syntax = syntax};
    syntax->symbol = &facts->symbol;
    return syntax->symbol;
}

const char *pl_symbol_noun(const Symbol *symbol) {
    static const char *const nouns[] = {
        [SYMBOL_AGENT] = "an agent type",   [SYMBOL_ENUM] = "an enum",
        [SYMBOL_OPAQUE] = "a host type",    [SYMBOL_EVENT] = "an event",
        [SYMBOL_COMMAND] = "a command",     [SYMBOL_STRATEGY] = "a strategy",
        [SYMBOL_FUNCTION] = "a function",   [SYMBOL_CONSTANT] = "a constant",
        [SYMBOL_SETUP] = "a setup",         [SYMBOL_TEST] = "a test",
        [SYMBOL_ENUM_VALUE] = "a value",    [SYMBOL_FIELD] = "a field",
        [SYMBOL_PARAMETER] = "a parameter", [SYMBOL_LOCAL] = "a variable",
        [SYMBOL_STATE] = "a state",
    };
    return nouns[symbol->kind];
}

void pl_report_duplicate(Checker *checker, const Syntax *second, const Syntax *first, const char *what) {
    pl_see_also(PL_COMPLAIN_AT_NAME(checker, DUPLICATE, second, "there is already %s", what), first);
}

void pl_declare(Checker *checker, const void *scope, Symbol *symbol) {
    if (!*symbol->name) return;
    const Symbol *first = pl_names_find(&checker->names, scope, symbol->name);
    if (!first || first->is_built_in) {
        pl_names_set(checker->arena, &checker->names, scope, symbol->name, symbol);
        return;
    }
    Diagnostic *report =
        PL_COMPLAIN_AT_NAME(checker, DUPLICATE, symbol->syntax, "there is already %s named `%s`",
                            pl_symbol_noun(first), symbol->name);
    pl_see_also(report, first->syntax);
    bool can_override = symbol->kind == SYMBOL_STRATEGY || symbol->kind == SYMBOL_FUNCTION;
    if (can_override && first->kind == symbol->kind && first->syntax->file != symbol->syntax->file)
        PL_ADVISE(checker, report, "to replace that one, begin this one with `override`");
}

void pl_declare_member(Checker *checker, Symbol *owner, Symbol *member) {
    SymbolFacts *facts = pl_facts(owner);
    *(facts->last_member ? &facts->last_member->next : &owner->members) = member;
    facts->last_member = member;
    facts->member_count++;
    member->owner = owner;
    pl_declare(checker, owner, member);
    member->is_built_in = owner->is_built_in;
}

// The table has only the innermost local of each name, and that remembers the one that it hides.

uint32_t pl_locals_open(Checker *checker) {
    uint32_t outer = checker->block_start;
    checker->block_start = checker->locals.count;
    return outer;
}

void pl_locals_close(Checker *checker, uint32_t outer) {
    while (checker->locals.count > checker->block_start) {
        Symbol *local = checker->locals.items[--checker->locals.count];
        pl_names_set(checker->arena, &checker->names, &checker->namespaces[NAMES_OF_LOCALS], local->name,
                     pl_facts(local)->shadowed);
    }
    checker->block_start = outer;
}

void pl_locals_add(Checker *checker, Symbol *local) {

    pl_facts(local)->shadowed = pl_find_global(checker, NAMES_OF_LOCALS, local->name);
    pl_facts(local)->position = checker->locals.count;
    if (PL_PUSH(checker->arena, checker->locals, local))
        pl_names_set(checker->arena, &checker->names, &checker->namespaces[NAMES_OF_LOCALS], local->name,
                     local);
}

Symbol *pl_find_global(const Checker *checker, Namespace names, const char *name) {
    return pl_names_find(&checker->names, &checker->namespaces[names], name);
}

Symbol *pl_find_value(const Checker *checker, const char *name) {
    Symbol *local = pl_find_global(checker, NAMES_OF_LOCALS, name);
    return local ? local : pl_find_global(checker, NAMES_OF_CONSTANTS, name);
}

Symbol *pl_find_member(const Checker *checker, const Symbol *owner, const char *name) {
    for (; owner; owner = owner->kind == SYMBOL_AGENT ? owner->base : NULL) {
        Symbol *member = pl_names_find(&checker->names, owner, name);
        if (member) return member;
    }
    return NULL;
}
