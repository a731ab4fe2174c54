// The statements that reach other agents, and those that hear events.
#include <string.h>

#include "lang/checker.h"
#include "lang/limits.h"

// A strategy that is started as a task of `runner`, which is no call.
static void check_task_call(Checker *checker, Syntax *call, ValueType runner, const char *other) {
    if (call->kind != SYNTAX_CALL) return;
    Symbol *strategy = pl_resolve_strategy(checker, call);
    pl_check_arguments(checker, call, strategy);
    if (!strategy) return;
    call->type = strategy->type;
    pl_require_runner(checker, call, runner, other);
}

static void check_raised_event(Checker *checker, Syntax *call) {
    if (call->kind != SYNTAX_CALL) return;
    Symbol *event = pl_resolve_global(checker, NAMES_OF_EVENTS, call);
    if (event == checker->program->destroyed) {
        PL_ADVISE(checker,
                  PL_COMPLAIN_AT_NAME(checker, MISPLACED, call, "a script cannot raise `Destroyed` itself"),
                  "`destroy` the agent, and it is raised");
        event = NULL;
    }
    pl_check_arguments(checker, call, event);
}

ValueType pl_check_spawn(Checker *checker, Syntax *spawn) {
    pl_note_deed(checker, spawn, DOES_AFFECT);
    Symbol *type = pl_check_agent_name(checker, spawn);
    spawn->type = type ? type->type : pl_plain_type(VALUE_UNKNOWN);
    pl_check_arguments(checker, spawn, type);
    if (spawn->value) check_task_call(checker, spawn->value, spawn->type, "the new agent");
    return spawn->type;
}

void pl_check_effect(Checker *checker, Syntax *effect) {
    pl_note_deed(checker, effect, DOES_AFFECT);
    switch (effect->kind) {
    case SYNTAX_SEND:
    case SYNTAX_EMIT:
        check_raised_event(checker, effect->value);
        if (effect->target) pl_check_agent(checker, effect->target, "the receiver of an event");
        break;
    case SYNTAX_ORDER:
    case SYNTAX_DIRECT:
        check_task_call(checker, effect->value,
                        pl_check_agent(checker, effect->target, "the receiver of an order"), "the receiver");
        break;
    case SYNTAX_INTERRUPT:
        pl_require_self(checker, effect, "interrupt");
        check_task_call(checker, effect->value, checker->around.self, NULL);
        break;
    default: pl_check_agent(checker, effect->value, "what is destroyed"); break;
    }
    if (effect->extra) pl_check_value(checker, effect->extra, pl_plain_type(VALUE_INT), "a priority", NULL);
}

static void report_wrong_pattern(Checker *checker, const Syntax *listener, Symbol *event) {
    uint32_t count = pl_facts(event)->member_count;
    Diagnostic *report = PL_COMPLAIN_AT_NAME(
        checker, BAD_PATTERN, listener, "`%s` has %u part%s, but this names %u", event->name, (unsigned)count,
        count == 1 ? "" : "s", (unsigned)pl_syntax_count(listener->items));
    if (!event->is_built_in) pl_see_also(report, event->syntax);
    PL_ADVISE(checker, report,
              "name each part, with `_` for one that is not needed, or leave out the brackets");
}

// Declares the names of a pattern in the scope that is open.
static void bind_pattern(Checker *checker, Syntax *listener) {
    Symbol *event = listener->symbol;
    bool is_known = event && !pl_facts(event)->is_broken && !pl_is_damaged(checker, listener);
    if (is_known && !(listener->flags & IS_SHORT) &&
        pl_syntax_count(listener->items) != pl_facts(event)->member_count) {
        report_wrong_pattern(checker, listener, event);
        is_known = false;
    }
    const Symbol *part = is_known ? event->members : NULL;
    for (Syntax *item = listener->items; item; item = item->next, part = part ? part->next : NULL) {
        item->type = part ? part->type : pl_plain_type(VALUE_UNKNOWN);

        if (item->kind != SYNTAX_BINDING || strcmp(item->name, "_") == 0) continue;
        Symbol *local = pl_symbol_make(checker, SYMBOL_LOCAL, item);
        if (!local) return;
        local->type = item->type;
        pl_declare(checker, listener, local);
        pl_locals_add(checker, local);
    }
}

void pl_check_listener(Checker *checker, Syntax *listener) {
    pl_resolve_global(checker, NAMES_OF_EVENTS, listener);
    if (listener->target) pl_check_agent(checker, listener->target, "what follows `from`");
    Surroundings outside = checker->around;
    if (listener->kind == SYNTAX_LISTEN) {
        if (!(listener->flags & IS_SHORT) && (listener->number < 1 || listener->number > MOST_KEPT_EVENTS))
            PL_COMPLAIN(checker, PAST_LIMIT, listener, "`listen` can keep 1 to %d events", MOST_KEPT_EVENTS);
    } else if (listener->kind == SYNTAX_AWAIT) {
        bind_pattern(checker, listener);
        checker->around.has_event = true;
        checker->around.restraint = RESTRAINT_FILTER;
        if (listener->value)
            pl_check_value(checker, listener->value, pl_plain_type(VALUE_BOOL), "a condition", NULL);
    } else {
        uint32_t outer = pl_locals_open(checker);
        bind_pattern(checker, listener);
        pl_enter_walled_body(checker, listener);
        pl_check_block(checker, listener->body);
        pl_locals_close(checker, outer);
    }
    checker->around = outside;
}
