// The parameters, results and `for` of strategies, functions, events and commands; overrides; and `reads`.
#include <string.h>

#include "lang/checker.h"
#include "lang/limits.h"

static void declare_parameter(Checker *checker, Symbol *owner, Syntax *syntax) {
    Symbol *parameter = pl_symbol_make(checker, SYMBOL_PARAMETER, syntax);
    if (!parameter) return;
    Syntax *declared = syntax->declared;
    bool can_hold = owner->kind == SYMBOL_STRATEGY || owner->kind == SYMBOL_FUNCTION;
    pl_check_type(checker, declared);
    declared->type.is_held =
        can_hold && pl_is_single(declared->type, VALUE_AGENT) && !(declared->flags & IS_WEAK);
    parameter->type = declared->type;
    pl_declare_member(checker, owner, parameter);
    if (!syntax->value) pl_facts(owner)->required_count++;
    if (parameter->type.capacity && owner->is_host && owner->kind != SYMBOL_STRATEGY)
        PL_COMPLAIN(checker, BAD_HOST, declared, "%s of the host cannot take a list", pl_symbol_noun(owner));
}

static void check_host_function(Checker *checker, Symbol *function) {
    if (!function->syntax->declared)
        PL_ADVISE(checker,
                  PL_COMPLAIN_AT_NAME(checker, BAD_HOST, function->syntax, "a `host fn` needs a result"),
                  "add `-> type`, or to tell the game something, declare a `host command`");
    if (pl_facts(function)->member_count > MOST_HOST_FUNCTION_PARAMS)
        PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, function->syntax,
                            "a `host fn` can have at most %d parameters", MOST_HOST_FUNCTION_PARAMS);
}

void pl_check_signature(Checker *checker, Symbol *symbol) {
    Syntax *syntax = symbol->syntax;
    SymbolFacts *facts = pl_facts(symbol);
    facts->is_broken = pl_is_damaged(checker, syntax);
    for (Syntax *item = syntax->items; item; item = item->next)
        if (item->kind == SYNTAX_PARAMETER) declare_parameter(checker, symbol, item);
    if (facts->member_count - facts->required_count > MOST_DEFAULTS)
        PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, syntax, "at most %d parameters can have a default",
                            MOST_DEFAULTS);
    if (syntax->declared) {
        symbol->type = pl_check_type(checker, syntax->declared);
        if (symbol->kind == SYMBOL_STRATEGY && symbol->type.capacity)
            PL_ADVISE(
                checker,
                PL_COMPLAIN(checker, BAD_TYPE, syntax->declared, "a strategy's result cannot be a list"),
                "keep the list in a field of `self`");
    } else if (facts->is_broken) {
        symbol->type = pl_plain_type(VALUE_UNKNOWN);
    }
    if (syntax->target) {
        symbol->base = pl_check_agent_name(checker, syntax->target);
        if (!symbol->base) facts->is_broken = true;
    }
    if (!symbol->base && symbol->kind == SYMBOL_STRATEGY) symbol->base = checker->program->agent;
    if (symbol->is_host && symbol->kind == SYMBOL_FUNCTION) check_host_function(checker, symbol);
}

void pl_check_parameter_defaults(Checker *checker, const Symbol *symbol) {
    checker->around = (Surroundings){.body = BODY_CONSTANT};
    for (const Symbol *parameter = symbol->members; parameter; parameter = parameter->next)
        if (parameter->syntax->value) pl_check_given(checker, parameter->syntax->value, parameter);
}

static bool is_same_declared_type(ValueType a, ValueType b) {
    if (a.kind == VALUE_UNKNOWN || b.kind == VALUE_UNKNOWN) return true;
    return a.kind == b.kind && a.named == b.named && a.capacity == b.capacity && a.is_held == b.is_held;
}

// What the original has and an override lacks, or NULL.
static const char *difference_from_original(Arena *arena, const Symbol *override, const Symbol *original) {
    const Symbol *own = override->members;
    for (const Symbol *wanted = original->members; wanted; wanted = wanted->next, own = own->next)
        if (!own || strcmp(own->name, wanted->name) != 0 || !is_same_declared_type(own->type, wanted->type))
            return pl_arena_print(arena, "has the parameter `%s: %s`%s", wanted->name,
                                  pl_type_text(arena, wanted->type), own ? " in that place" : " too");
    if (own) return pl_arena_print(arena, "has no parameter `%s`", own->name);
    if (!is_same_declared_type(override->type, original->type))
        return original->type.kind == VALUE_VOID
                   ? "has no result"
                   : pl_arena_print(arena, "has the result `%s`", pl_type_text(arena, original->type));
    if (override->base == original->base) return NULL;
    return original->syntax->target ? pl_arena_print(arena, "is `for %s`", original->base->name)
                                    : "has no `for`";
}

void pl_check_override(Checker *checker, Symbol *override) {
    Syntax *syntax = override->syntax;
    Symbol *original = pl_find_global(checker, NAMES_OF_CALLABLES, override->name);
    if (!original) {
        if (checker->lacks_files || pl_is_in_doubt(checker, override->name)) return;
        Suggestion suggestion = {.wanted = override->name};
        pl_suggest_from(checker, &suggestion, &checker->namespaces[NAMES_OF_CALLABLES]);
        pl_advise_suggestion(checker,
                             PL_COMPLAIN_AT_NAME(checker, BAD_OVERRIDE, syntax,
                                                 "there is no `%s` to override", override->name),
                             &suggestion);
        return;
    }
    const char *difference = NULL;
    if (original->kind != override->kind) {
        difference = pl_arena_print(checker->arena, "is %s", pl_symbol_noun(original));
    } else {
        override->overrides = original;
        pl_depend(checker, original, override, syntax);
        if (!pl_facts(override)->is_broken && !pl_facts(original)->is_broken)
            difference = difference_from_original(checker->arena, override, original);
    }
    if (difference)
        pl_see_also(PL_COMPLAIN_AT_NAME(checker, BAD_OVERRIDE, syntax,
                                        "this does not match the original `%s`, which %s", override->name,
                                        difference),
                    original->syntax);
}

// The game reads these fields itself, so their agents need not be held.
void pl_check_reads(Checker *checker, const Syntax *reads) {
    for (Syntax *member = reads->items; member; member = member->next) {
        if (member->kind != SYNTAX_MEMBER) continue;
        ValueType type = pl_check_agent(checker, member->target, "what `reads` names a field of");
        const Symbol *field = type.named ? pl_resolve_member(checker, type.named, member) : NULL;
        if (!field) continue;
        member->type = field->type;
        pl_require_visible(checker, member);
    }
}
