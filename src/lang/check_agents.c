// Agent types: their bases, their fields, and what else they contain.
#include "lang/checker.h"
#include "lang/limits.h"

// Types come here after their bases, so a base that has none yet is part of a circle. A base that cannot be
// used gives way to `Agent`, which keeps every walk up from a type short.
static void settle_base(Checker *checker, Symbol *type) {
    Symbol *root = checker->program->agent;
    SymbolFacts *facts = pl_facts(type);
    const Syntax *written = type->syntax->target;
    Symbol *base = !written ? root : facts->dependencies ? facts->dependencies->on : NULL;
    if (base && base != root && !base->base) base = NULL;
    if (base && pl_facts(base)->depth == MOST_TYPE_BASES) {
        PL_COMPLAIN(checker, PAST_LIMIT, written, "`%s` has more than %d bases, counting `Agent`", type->name,
                    MOST_TYPE_BASES);
        base = NULL;
    }
    if (base && base != root && type->is_host && !base->is_host)
        PL_COMPLAIN(checker, BAD_HOST, written, "the base of a `host agent` must be one too, and `%s` is not",
                    base->name);
    type->base = base ? base : root;
    type->is_private = (type->syntax->flags & IS_PRIVATE) || (base && base->is_private);
    facts->is_broken = !base || pl_facts(base)->is_broken || pl_is_damaged(checker, type->syntax);
    facts->depth = base ? pl_facts(base)->depth + 1 : 1;
}

static void declare_agent_field(Checker *checker, Symbol *type, Syntax *syntax) {
    Symbol *field = pl_symbol_make(checker, SYMBOL_FIELD, syntax);
    if (!field) return;
    field->type = pl_check_type(checker, syntax->declared);
    field->is_var = true;
    field->is_host = type->is_host;

    const Symbol *inherited = pl_find_member(checker, type->base, field->name);
    if (inherited) {
        Diagnostic *report =
            PL_COMPLAIN_AT_NAME(checker, DUPLICATE, syntax, "the base `%s` already has a field `%s`",
                                inherited->owner->name, field->name);
        pl_see_also(report, inherited->syntax);
        PL_ADVISE(checker, report, "to give it another default, write only `%s = ...`", field->name);
    }
    pl_declare_member(checker, type, field);
    if (type->is_host && syntax->value)
        PL_COMPLAIN(checker, BAD_HOST, syntax->value,
                    "the default of a host's field is for the game to give");
    if (type->is_host && field->type.capacity)
        PL_COMPLAIN(checker, BAD_HOST, syntax->declared, "a host's field cannot be a list");
}

static void declare_agent_idle(Checker *checker, Symbol *type, Syntax *syntax) {
    Symbol *idle = pl_symbol_make(checker, SYMBOL_STRATEGY, syntax);
    if (!idle) return;
    idle->name = pl_arena_print(checker->arena, "%s.idle", type->name);
    idle->base = type;
    (void)PL_PUSH(checker->arena, checker->callables, idle);
}

static void require_only_one(Checker *checker, const Syntax **first, const Syntax *item, const char *what) {
    if (*first)
        pl_report_duplicate(checker, item, *first, what);
    else
        *first = item;
}

static void declare_agent_members(Checker *checker, Symbol *type) {
    const Syntax *idle = NULL, *born = NULL, *slots = NULL;
    for (Syntax *item = type->syntax->items; item; item = item->next) {
        if (type->is_host && item->kind != SYNTAX_FIELD && item->kind != SYNTAX_ERROR)
            PL_ADVISE(checker, PL_COMPLAIN_AT_NAME(checker, BAD_HOST, item, "a `host agent` has only fields"),
                      "put this in a type that is derived from it: `agent My%s: %s { ... }`", type->name,
                      type->name);
        switch (item->kind) {

        case SYNTAX_FIELD: declare_agent_field(checker, type, item); break;
        case SYNTAX_IDLE:
            require_only_one(checker, &idle, item, "an `idle` in this type");
            declare_agent_idle(checker, type, item);
            break;
        case SYNTAX_BORN: require_only_one(checker, &born, item, "a `born` in this type"); break;
        case SYNTAX_SLOTS:
            require_only_one(checker, &slots, item, "a `slots` in this type");
            if (item->number < 1) PL_COMPLAIN(checker, PAST_LIMIT, item, "an agent has at least 1 slot");
            break;
        default: break;
        }
    }
}

static void count_inherited(Checker *checker, Symbol *type) {
    uint32_t *heirlooms = &pl_facts(type)->heirlooms;
    *heirlooms = pl_facts(type->base)->heirlooms;
    if (checker->inherited <= MOST_INHERITED) {
        checker->inherited += *heirlooms;
        if (checker->inherited > MOST_INHERITED)
            PL_COMPLAIN_AT_NAME(
                checker, PAST_LIMIT, type->syntax,
                "with `%s`, the types together inherit more than %d fields, handlers and `every`s",
                type->name, MOST_INHERITED);
    }
    for (const Syntax *item = type->syntax->items; item; item = item->next)
        *heirlooms += item->kind == SYNTAX_FIELD || item->kind == SYNTAX_ON || item->kind == SYNTAX_EVERY;
}

void pl_check_agent_types(Checker *checker) {
    Program *program = checker->program;
    Symbols all = program->declarations;
    for (uint32_t i = 0; i < all.count; i++) {
        Syntax *written = all.items[i]->kind == SYMBOL_AGENT ? all.items[i]->syntax->target : NULL;
        Symbol *base = written ? pl_check_agent_name(checker, written) : NULL;
        if (base) pl_depend(checker, all.items[i], base, written);
    }
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i]->kind == SYMBOL_AGENT) pl_put_in_order(checker, all.items[i], &program->agents);
    if (checker->arena->starved) return;
    for (uint32_t i = 1; i < program->agents.count; i++) {
        settle_base(checker, program->agents.items[i]);
        declare_agent_members(checker, program->agents.items[i]);
        count_inherited(checker, program->agents.items[i]);
    }
}

static void check_other_default(Checker *checker, Symbol *type, Syntax *syntax) {
    Symbol *field = pl_resolve_member(checker, type, syntax);
    if (!field) {
        pl_check_expression(checker, syntax->value, pl_plain_type(VALUE_UNKNOWN));
        return;
    }
    SymbolFacts *facts = pl_facts(field);
    if (field->owner == type) {
        Diagnostic *report =
            PL_COMPLAIN_AT_NAME(checker, DUPLICATE, syntax, "`%s` is a field of this very type", field->name);
        pl_see_also(report, field->syntax);
        PL_ADVISE(checker, report, "give its default where it is declared");
    } else if (facts->giver == type->syntax) {
        pl_report_duplicate(checker, syntax, facts->given, "a default for this field");
    }
    facts->giver = type->syntax;
    facts->given = syntax;
    pl_check_given(checker, syntax->value, field);
}

void pl_check_agent_bodies(Checker *checker, Symbol *type) {
    checker->around = (Surroundings){.body = BODY_CONSTANT};
    for (Syntax *item = type->syntax->items; item; item = item->next) {
        if (item->kind == SYNTAX_FIELD && item->value) pl_check_given(checker, item->value, item->symbol);
        if (item->kind == SYNTAX_DEFAULT) check_other_default(checker, type, item);
        if (item->kind == SYNTAX_EVERY) pl_check_time(checker, item->value);
    }
    for (Syntax *item = type->syntax->items; item; item = item->next) {
        if (item->kind != SYNTAX_ON && item->kind != SYNTAX_BORN && item->kind != SYNTAX_EVERY) continue;
        BodyKind body = item->kind == SYNTAX_EVERY ? BODY_EVERY : BODY_BORN;
        pl_check_body(checker, item, (Surroundings){.body = body, .self = pl_agent_type(type, true)});
    }
}
