// Reading a type, and deciding what fits where.
#include <string.h>

#include "lang/checker.h"
#include "lang/limits.h"
#include "lang/lint.h"

// The primitive types are the kinds from VALUE_BOOL to VALUE_STRING. Their texts take no memory.
static const char *primitive_name(int kind) {
    return pl_type_text(NULL, pl_plain_type((ValueKind)kind));
}

ValueKind pl_primitive_kind(const char *name) {
    for (int kind = VALUE_BOOL; kind <= VALUE_STRING; kind++)
        if (strcmp(primitive_name(kind), name) == 0) return (ValueKind)kind;
    return VALUE_VOID;
}

void pl_suggest_primitives(Suggestion *suggestion) {
    for (int kind = VALUE_BOOL; kind <= VALUE_STRING; kind++) pl_suggest(suggestion, primitive_name(kind));
}

static ValueType type_of_name(Checker *checker, Syntax *syntax) {
    ValueKind primitive = pl_primitive_kind(syntax->name);
    if (primitive != VALUE_VOID) return pl_plain_type(primitive);
    const Symbol *named = pl_resolve_global(checker, NAMES_OF_TYPES, syntax);
    return named ? named->type : pl_plain_type(VALUE_UNKNOWN);
}

ValueType pl_check_type(Checker *checker, Syntax *type) {
    type->type = type->kind == SYNTAX_TYPE ? type_of_name(checker, type) : pl_plain_type(VALUE_UNKNOWN);
    if (type->type.kind == VALUE_UNKNOWN) return type->type;
    if ((type->flags & IS_WEAK) && type->type.kind != VALUE_AGENT)
        PL_COMPLAIN(checker, BAD_TYPE, type, "only an agent can be `none`, so `%s` takes no `?`", type->name);
    if (!(type->flags & IS_LIST)) return type->type;
    if (type->number >= 1 && type->number <= MOST_LIST_ITEMS) {
        type->type.capacity = (uint16_t)type->number;
    } else {
        PL_COMPLAIN(checker, PAST_LIMIT, type, "a list must have room for 1 to %d items", MOST_LIST_ITEMS);
        type->type = pl_plain_type(VALUE_UNKNOWN);
    }
    return type->type;
}

Symbol *pl_check_agent_name(Checker *checker, Syntax *syntax) {
    if (syntax->kind == SYNTAX_ERROR) return NULL;
    syntax->type = type_of_name(checker, syntax);
    if (syntax->type.kind == VALUE_UNKNOWN) return NULL;
    if (syntax->type.kind != VALUE_AGENT) {
        PL_COMPLAIN_AT_NAME(checker, WRONG_KIND, syntax, "`%s` is not an agent type", syntax->name);
        return NULL;
    }
    if (syntax->flags & (IS_WEAK | IS_LIST))
        PL_COMPLAIN(checker, BAD_TYPE, syntax, "only the name of the type belongs here: write `%s`",
                    syntax->name);
    return syntax->symbol;
}

// The type of `none` has no name, and is derived from all.
bool pl_may_be_derived(Symbol *type, const Symbol *base) {
    return !type || pl_symbol_is(type, base) || pl_facts(type)->is_broken;
}

bool pl_type_fits(ValueType type, ValueType wanted) {
    if (type.kind == VALUE_UNKNOWN || wanted.kind == VALUE_UNKNOWN) return true;
    if (pl_is_single(type, VALUE_INT) && pl_is_single(wanted, VALUE_FLOAT)) return true;
    if (type.kind != wanted.kind || !type.capacity != !wanted.capacity || type.capacity > wanted.capacity)
        return false;
    return type.kind == VALUE_AGENT ? pl_may_be_derived(type.named, wanted.named)
                                    : type.named == wanted.named;
}

ValueType pl_common_type(ValueType a, ValueType b) {
    if (a.kind == VALUE_UNKNOWN || b.kind == VALUE_UNKNOWN) return pl_plain_type(VALUE_UNKNOWN);
    ValueType common = pl_is_single(a, VALUE_INT) || (a.kind == VALUE_AGENT && !a.named) ? b : a;
    common.is_held = false;
    common.capacity = a.capacity > b.capacity ? a.capacity : b.capacity;
    if (a.kind == VALUE_AGENT && b.kind == VALUE_AGENT)
        while (!pl_may_be_derived(b.named, common.named)) common.named = common.named->base;
    return pl_type_fits(a, common) && pl_type_fits(b, common) ? common : pl_plain_type(VALUE_VOID);
}

static const char *advice_on_mismatch(Checker *checker, ValueType type, ValueType wanted) {
    if (type.capacity && wanted.capacity && type.capacity > wanted.capacity)
        return "a list fits only where there is at least as much room";
    if (type.capacity || wanted.capacity) return NULL;
    bool is_number = type.kind == VALUE_INT || type.kind == VALUE_FLOAT;
    switch (wanted.kind) {
    case VALUE_BOOL:
        return type.kind == VALUE_AGENT ? "compare it: `... != none`"
               : is_number              ? "compare it: `... != 0`"
                                        : NULL;
    case VALUE_INT:
    case VALUE_FLOAT:
        if (type.kind == VALUE_FLOAT) return "`int(...)` drops the fraction";
        if (type.kind == VALUE_BOOL || type.kind == VALUE_ENUM) return "`int(...)` gives its number";
        return type.kind == VALUE_DURATION ? "`seconds(...)` gives its length as a number" : NULL;
    case VALUE_DURATION: return is_number ? "give it a unit, as in `2s`, `250ms` or `n * 1s`" : NULL;
    case VALUE_AGENT:
        if (type.kind != VALUE_AGENT || !pl_symbol_is(wanted.named, type.named)) return NULL;
        return pl_arena_print(checker->arena,
                              "`... as %s` gives the agent if it is one, and otherwise `none`",
                              wanted.named->name);
    default: return NULL;
    }
}

void pl_require_fit(Checker *checker, const Syntax *value, ValueType wanted, const char *role,
                    const char *name) {
    if (wanted.kind == VALUE_FLOAT) pl_lint_use_as_float(checker, value);
    if (pl_type_fits(value->type, wanted)) return;
    if (name) role = pl_arena_print(checker->arena, "%s `%s`", role, name);
    Diagnostic *report =
        PL_COMPLAIN(checker, TYPE_MISMATCH, value, "%s must be `%s`, but this is `%s`", role,
                    pl_type_text(checker->arena, wanted), pl_type_text(checker->arena, value->type));
    const char *advice = advice_on_mismatch(checker, value->type, wanted);
    if (advice) PL_ADVISE(checker, report, "%s", advice);
}

ValueType pl_inferred_type(Checker *checker, const Syntax *value) {
    ValueType type = value->type;
    type.is_held = false;
    if (type.kind != VALUE_AGENT || type.named) return type;
    Diagnostic *report =
        PL_COMPLAIN(checker, NEEDS_TYPE, value, "`none` does not tell which type of agent is meant");
    PL_ADVISE(checker, report, "give the type, as in `var target: Agent? = none`");
    return pl_plain_type(VALUE_UNKNOWN);
}
