// Putting symbols after those that they depend on. The search keeps its path in the symbols, so a chain can
// be of any length.
#include "lang/checker.h"

enum { MOST_CIRCLE_NAMES = 8 };

void pl_depend(Checker *checker, Symbol *symbol, Symbol *on, const Syntax *place) {
    Dependency *dependency = PL_NEW(checker->arena, Dependency);
    if (!dependency) return;
    *dependency = (Dependency){.on = on, .place = place};
    SymbolFacts *facts = pl_facts(symbol);
    *(facts->last_dependency ? &facts->last_dependency->next : &facts->dependencies) = dependency;
    facts->last_dependency = dependency;
}

// The path of the search from `start`, which has come back to it.
static const char *circle_text(Checker *checker, Symbol *start) {
    const char *text = start->name;
    Symbol *at = pl_facts(start)->following->on;
    for (uint32_t shown = 1; at != start && shown < MOST_CIRCLE_NAMES; shown++) {
        text = pl_arena_print(checker->arena, "%s -> %s%s", text, at->overrides ? "override " : "", at->name);
        at = pl_facts(at)->following->on;
    }
    return pl_arena_print(checker->arena, "%s -> %s%s", text, at == start ? "" : "... -> ", start->name);
}

static void report_circle(Checker *checker, const Symbol *last, const Dependency *closing) {
    const char *name = closing->on->name;
    bool is_call = last->kind == SYMBOL_STRATEGY || last->kind == SYMBOL_FUNCTION;
    const char *verb = is_call ? "calls" : last->kind == SYMBOL_AGENT ? "is derived from" : "is made of";
    Diagnostic *report = pl_report_name(checker->diagnostics, is_call ? PROBLEM_RECURSION : PROBLEM_CIRCULAR,
                                        closing->place, "`%s` %s itself", name, verb);
    if (!report) return;
    report->message =
        pl_arena_print(checker->arena, "%s: %s", report->message, circle_text(checker, closing->on));
    if (last->overrides == closing->on)
        PL_ADVISE(checker, report, "an override replaces the original everywhere, so it cannot call that");
    else if (last->kind == SYMBOL_STRATEGY)
        PL_ADVISE(checker, report,
                  "repeat with `loop` or `states`, or start over with `order self to %s(...)`", name);
}

static SymbolFacts *enter_search(Symbol *symbol, Symbol *waiting) {
    SymbolFacts *facts = pl_facts(symbol);
    facts->is_entered = true;
    facts->following = facts->dependencies;
    facts->waiting = waiting;
    return facts;
}

void pl_put_in_order(Checker *checker, Symbol *symbol, Symbols *order) {
    if (pl_facts(symbol)->is_entered) return;
    for (SymbolFacts *at = enter_search(symbol, NULL); at;) {
        const Dependency *dependency = at->following;
        if (!dependency) {
            at->is_ordered = true;
            (void)PL_PUSH(checker->arena, *order, &at->symbol);
            at = pl_facts(at->waiting);
        } else if (!pl_facts(dependency->on)->is_entered) {
            at = enter_search(dependency->on, &at->symbol);
        } else {
            if (!pl_facts(dependency->on)->is_ordered) report_circle(checker, &at->symbol, dependency);
            at->following = dependency->next;
        }
    }
}
