// Bodies, blocks, and the statements that contain others.
#include <string.h>

#include "lang/check_walk.h"
#include "lang/checker.h"
#include "lang/limits.h"

static void check_one_statement(Checker *checker, Syntax *statement);

void pl_check_time(Checker *checker, Syntax *time) {
    if (!time || time->kind != SYNTAX_TIME) return;
    if (time->flags & IS_TICKS) {
        pl_check_value(checker, time->value, pl_plain_type(VALUE_INT), "a number of ticks", NULL);
        return;
    }
    ValueType type = pl_check_expression(checker, time->value, pl_plain_type(VALUE_VOID));
    if (pl_type_fits(type, pl_plain_type(VALUE_DURATION))) return;
    Diagnostic *report = PL_COMPLAIN(checker, TYPE_MISMATCH, time->value,
                                     "a time must be a duration or a number of ticks, but this is `%s`",
                                     pl_type_text(checker->arena, type));
    int number = (int)time->value->number;
    if (time->value->kind == SYNTAX_INT)
        PL_ADVISE(checker, report, "write `%d tick%s` or `%ds`", number, number == 1 ? "" : "s", number);
    else if (pl_is_single(type, VALUE_INT))
        PL_ADVISE(checker, report, "write `n ticks`, or `n * 1s` for seconds");
    else if (pl_is_single(type, VALUE_FLOAT))
        PL_ADVISE(checker, report, "for seconds, write `1.5s` or `x * 1s`");
    else if (pl_is_single(type, VALUE_BOOL))
        PL_ADVISE(checker, report, "to wait for a condition, write `wait until ...`");
}

// A condition, score or margin of `watcher`, whose `extra` is the time after `every`.
static void check_watched(Checker *checker, Syntax *value, const Syntax *watcher) {
    Restraint outside = checker->around.restraint;
    if (checker->around.body == BODY_STRATEGY && !watcher->extra)
        checker->around.restraint = RESTRAINT_WATCHED;
    if (watcher->kind == SYNTAX_UTILITY)
        pl_check_value(checker, value, pl_plain_type(VALUE_FLOAT),
                       value == watcher->value ? "a margin" : "a score", NULL);
    else
        pl_check_value(checker, value, pl_plain_type(VALUE_BOOL), "a condition", NULL);
    checker->around.restraint = outside;
}

static void check_waiting(Checker *checker, Syntax *statement) {
    bool is_test = checker->around.body == BODY_TEST;
    if (is_test && checker->around.overseer && (statement->kind != SYNTAX_EXPECT || statement->extra))
        PL_ADVISE(checker,
                  PL_COMPLAIN_AT_NAME(checker, CANNOT_WAIT, statement,
                                      "a test is no agent's task, so it cannot wait inside `%s`",
                                      checker->around.overseer),
                  "to watch a condition as time passes, write `expect ... within` or `expect ... for`");
    if (statement->kind == SYNTAX_WAIT) {
        pl_check_time(checker, statement->value);
        if (is_test && (statement->value->flags & IS_WORLD_TIME))
            PL_COMPLAIN(checker, MISPLACED, statement->value, "a test's `wait` takes no `in world time`");
    } else if (statement->kind == SYNTAX_EXPECT) {
        pl_check_value(checker, statement->value, pl_plain_type(VALUE_BOOL), "a condition", NULL);
        pl_check_time(checker, statement->extra);
    } else {
        check_watched(checker, statement->value, statement);
        pl_check_time(checker, statement->extra);
        if (is_test && statement->extra)
            PL_COMPLAIN(checker, MISPLACED, statement->extra, "a test's `wait until` takes no `every`");
    }
}

// Whether a WITH or CLAIM holds its agent under the name that it had outside.
static bool holds_by_same_name(const Syntax *holder) {
    if (holder->kind == SYNTAX_WITH) return (holder->flags & IS_SHORT) != 0;
    return holder->kind == SYNTAX_CLAIM && !holder->name;
}

static void check_release(Checker *checker, Syntax *release) {
    Syntax *name = release->value;
    if (pl_check_agent(checker, name, "what is released").kind == VALUE_UNKNOWN) return;
    Symbol *held = name->kind == SYNTAX_NAME ? name->symbol : NULL;
    if (!held || !held->type.is_held) {
        PL_ADVISE(checker, PL_COMPLAIN(checker, WEAK_AGENT, name, "there is no hold on this to release"),
                  "a parameter without `?`, or the name of a `with` or a `claim`, holds its agent");
        return;
    }
    // All holds on the agent end, so also those of the outer names that this one stands in for.
    for (; held; held = holds_by_same_name(held->syntax) ? held->syntax->value->symbol : NULL)
        if (held->type.is_held) pl_facts(held)->release = release;
}

static void check_arm_count(Checker *checker, const Syntax *statement, const char *word, uint32_t most) {
    uint32_t count = pl_syntax_count(statement->items);
    if (count == 0 && !statement->otherwise && !checker->has_syntax_errors)
        PL_COMPLAIN_AT_NAME(checker, BAD_ARMS, statement, "`%s` needs at least one %s", word,
                            statement->kind == SYNTAX_STATES ? "state" : "arm");
    if (count > most)
        PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, statement, "`%s` can have at most %u arms", word,
                            (unsigned)most);
}

static const char *overseer_word(const Syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_RACE: return "race";
    case SYNTAX_ALL: return "all";
    case SYNTAX_PREFER: return "prefer";
    case SYNTAX_UTILITY: return "utility";
    case SYNTAX_GUARD: return "guard";
    case SYNTAX_UNTIL: return "until";
    case SYNTAX_TIMEOUT: return "timeout";
    default: return NULL;
    }
}

// A frame's listeners and an agent's cooldowns are found by searching, which counts as no step.
static void count_links(Checker *checker, const Syntax *statement) {
    bool listens = statement->kind == SYNTAX_ON || statement->kind == SYNTAX_LISTEN;
    if (listens && checker->listeners++ == MOST_LISTENER_STATEMENTS)
        PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, statement,
                            "one declaration can have at most %d `on` and `listen` statements",
                            MOST_LISTENER_STATEMENTS);
    if (statement->kind == SYNTAX_COOLDOWN && checker->cooldowns++ == MOST_COOLDOWNS)
        PL_COMPLAIN_AT_NAME(checker, PAST_LIMIT, statement, "a program can have at most %d `cooldown`s",
                            MOST_COOLDOWNS);
}

// NOLINTBEGIN(misc-no-recursion): at most DEEPEST_BLOCKS deep

void pl_check_block(Checker *checker, Syntax *block) {
    if (!block) return;
    uint32_t outer = pl_locals_open(checker);
    for (Syntax *item = block->items; item; item = item->next) check_one_statement(checker, item);
    pl_locals_close(checker, outer);
}

static void add_local_of(Checker *checker, Syntax *owner, const char *name, ValueType type) {
    Symbol *local = pl_symbol_make(checker, SYMBOL_LOCAL, owner);
    if (!local) return;
    local->name = name;
    local->type = type;
    pl_locals_add(checker, local);
}

// A block that sees one more name, which `owner` declares.
static void check_block_with(Checker *checker, Syntax *block, Syntax *owner, const char *name,
                             ValueType type) {
    uint32_t outer = pl_locals_open(checker);
    add_local_of(checker, owner, name, type);
    pl_check_block(checker, block);
    pl_locals_close(checker, outer);
}

// FIRST, RACE and ALL.
static void check_statement_arms(Checker *checker, Syntax *statement, const char *word, uint32_t most) {
    check_arm_count(checker, statement, word, most);
    for (Syntax *arm = statement->items; arm; arm = arm->next) {
        SyntaxKind kind = (SyntaxKind)arm->kind;
        bool is_bare =
            kind == SYNTAX_LET || kind == SYNTAX_ON || kind == SYNTAX_DEFER || kind == SYNTAX_LISTEN;
        if (is_bare) {
            Diagnostic *report = PL_COMPLAIN_AT_NAME(
                checker, BAD_ARMS, arm,
                "each statement in `%s` is an arm of its own, so this would end at once", word);
            PL_ADVISE(checker, report,
                      "move it before the `%s`, or put `{ }` around it and what it is meant for", word);
        }
        uint32_t outer = pl_locals_open(checker);
        check_one_statement(checker, arm);
        pl_locals_close(checker, outer);
        if (kind == SYNTAX_LET) pl_doubt_name(checker, arm->name); // the later arms were meant to see it
    }
}

// IF, PREFER, UTILITY and PICK.
static void check_chosen_arms(Checker *checker, Syntax *statement) {
    if (statement->kind == SYNTAX_PREFER) check_arm_count(checker, statement, "prefer", UINT32_MAX);
    if (statement->kind == SYNTAX_UTILITY) check_arm_count(checker, statement, "utility", MOST_UTILITY_ARMS);
    if (statement->kind == SYNTAX_PICK) check_arm_count(checker, statement, "pick", UINT32_MAX);
    if (statement->value) check_watched(checker, statement->value, statement);
    pl_check_time(checker, statement->extra);
    for (Syntax *arm = statement->items; arm; arm = arm->next) {
        if (arm->kind != SYNTAX_ARM) continue;
        if (statement->kind == SYNTAX_IF)
            pl_check_value(checker, arm->value, pl_plain_type(VALUE_BOOL), "a condition", NULL);
        else if (statement->kind == SYNTAX_PICK)
            pl_check_value(checker, arm->value, pl_plain_type(VALUE_FLOAT), "a weight", NULL);
        else
            check_watched(checker, arm->value, statement);
        pl_check_block(checker, arm->body);
    }
    pl_check_block(checker, statement->otherwise);
}

static ValueType check_range_or_list(Checker *checker, const Syntax *loop) {
    if (loop->extra) {
        pl_check_value(checker, loop->value, pl_plain_type(VALUE_INT), "the start of a range", NULL);
        pl_check_value(checker, loop->extra, pl_plain_type(VALUE_INT), "the end of a range", NULL);
        return pl_plain_type(VALUE_INT);
    }
    ValueType list = pl_check_expression(checker, loop->value, pl_plain_type(VALUE_VOID));
    if (list.capacity) return pl_item_type(pl_inferred_type(checker, loop->value));
    if (list.kind == VALUE_UNKNOWN) return list;
    Diagnostic *report =
        PL_COMPLAIN(checker, TYPE_MISMATCH, loop->value, "`for` needs a list or a range, but this is `%s`",
                    pl_type_text(checker->arena, list));
    if (list.kind == VALUE_INT) PL_ADVISE(checker, report, "to count, write `for %s in 0..n`", loop->name);
    return pl_plain_type(VALUE_UNKNOWN);
}

static void check_repetition(Checker *checker, Syntax *loop) {
    checker->around.repeat = loop;
    if (loop->kind == SYNTAX_FOR) {
        check_block_with(checker, loop->body, loop, loop->name, check_range_or_list(checker, loop));
        return;
    }
    if (loop->kind == SYNTAX_WHILE)
        pl_check_value(checker, loop->value, pl_plain_type(VALUE_BOOL), "a condition", NULL);
    else if (loop->value)
        pl_check_value(checker, loop->value, pl_plain_type(VALUE_INT), "a number of times", NULL);
    pl_check_block(checker, loop->body);
}

static void check_machine(Checker *checker, Syntax *states) {
    check_arm_count(checker, states, "states", UINT32_MAX);
    pl_check_time(checker, states->extra);
    for (Syntax *state = states->items; state; state = state->next) {
        Symbol *symbol = state->kind == SYNTAX_STATE ? pl_symbol_make(checker, SYMBOL_STATE, state) : NULL;
        if (symbol) pl_declare(checker, states, symbol);
    }
    OpenMachine machine = {
        .states = states, .walls = checker->around.walls, .outer = checker->around.machine};
    checker->around.machine = &machine;
    checker->around.repeat = states;
    for (machine.state = states->items; machine.state; machine.state = machine.state->next) {
        for (Syntax *transition = machine.state->items; transition; transition = transition->next) {
            if (transition->kind != SYNTAX_TRANSITION) continue;
            check_watched(checker, transition->value, states);
            pl_check_goto(checker, transition->target);
        }
        pl_check_block(checker, machine.state->body);
    }
    checker->around.machine = machine.outer;
}

// WITH and CLAIM.
static void check_holder(Checker *checker, Syntax *holder) {
    const Syntax *value = holder->value;
    ValueType held = pl_check_agent(checker, holder->value, "what is held");
    if (held.kind == VALUE_AGENT)
        held = pl_agent_type(held.named ? held.named : checker->program->agent, true);

    const char *name = holder->name;
    if (!name && value->kind == SYNTAX_NAME && value->symbol && !value->symbol->is_var) name = value->name;
    Restraint outside = checker->around.restraint;
    BodyKind body = checker->around.body;
    if (body == BODY_SETUP || body == BODY_TEST) checker->around.restraint = RESTRAINT_WITH;
    uint32_t outer = pl_locals_open(checker);
    if (name) add_local_of(checker, holder, name, held);
    if (holder->extra) pl_check_value(checker, holder->extra, pl_plain_type(VALUE_FLOAT), "a cost", NULL);
    pl_check_block(checker, holder->body);
    pl_locals_close(checker, outer);
    checker->around.restraint = outside;
    pl_check_block(checker, holder->otherwise);
}

// Returns false if it is not one that contains others.
static bool check_compound_statement(Checker *checker, Syntax *statement) {
    switch (statement->kind) {
    case SYNTAX_BLOCK: pl_check_block(checker, statement); return true;
    case SYNTAX_FIRST: check_statement_arms(checker, statement, "first", UINT32_MAX); return true;
    case SYNTAX_RACE: check_statement_arms(checker, statement, "race", MOST_FORK_ARMS); return true;
    case SYNTAX_ALL: check_statement_arms(checker, statement, "all", MOST_FORK_ARMS); return true;
    case SYNTAX_IF:
    case SYNTAX_PREFER:
    case SYNTAX_UTILITY:
    case SYNTAX_PICK: check_chosen_arms(checker, statement); return true;
    case SYNTAX_LOOP:
    case SYNTAX_WHILE:
    case SYNTAX_FOR:
    case SYNTAX_REPEAT:
    case SYNTAX_RETRY: check_repetition(checker, statement); return true;
    case SYNTAX_STATES: check_machine(checker, statement); return true;
    case SYNTAX_WITH:
    case SYNTAX_CLAIM: check_holder(checker, statement); return true;
    case SYNTAX_GUARD:
    case SYNTAX_UNTIL:
        check_watched(checker, statement->value, statement);
        pl_check_time(checker, statement->extra);
        break;
    case SYNTAX_TIMEOUT:
    case SYNTAX_COOLDOWN: pl_check_time(checker, statement->value); break;
    case SYNTAX_DEFER: pl_enter_walled_body(checker, statement); break;
    case SYNTAX_TRY:
    case SYNTAX_RESTARTABLE:
    case SYNTAX_FRAGILE:
    case SYNTAX_COMMIT: break;
    default: return false;
    }
    pl_check_block(checker, statement->body);
    if (statement->otherwise)
        check_block_with(checker, statement->otherwise, statement, "reason", checker->program->reason->type);
    return true;
}

static void check_one_statement(Checker *checker, Syntax *statement) {
    pl_require_place(checker, statement);
    count_links(checker, statement);
    Surroundings outside = checker->around;
    if (overseer_word(statement)) checker->around.overseer = overseer_word(statement);
    bool is_compound = check_compound_statement(checker, statement);
    checker->around = outside;
    if (is_compound) return;
    switch (statement->kind) {
    case SYNTAX_CALL: pl_check_call(checker, statement, CALL_AS_STATEMENT); break;
    case SYNTAX_METHOD: pl_check_method(checker, statement, CALL_AS_STATEMENT); break;
    case SYNTAX_LET: pl_check_let(checker, statement); break;
    case SYNTAX_ASSIGN: pl_check_assignment(checker, statement); break;
    case SYNTAX_RETURN: pl_check_return(checker, statement); break;
    case SYNTAX_BREAK: pl_check_break(checker, statement); break;
    case SYNTAX_GOTO: pl_check_goto(checker, statement); break;
    case SYNTAX_RELEASE: check_release(checker, statement); break;
    case SYNTAX_WAIT:
    case SYNTAX_WAIT_UNTIL:
    case SYNTAX_EXPECT: check_waiting(checker, statement); break;
    case SYNTAX_ON:
    case SYNTAX_AWAIT:
    case SYNTAX_LISTEN: pl_check_listener(checker, statement); break;
    case SYNTAX_SPAWN: pl_check_spawn(checker, statement); break;
    case SYNTAX_SEND:
    case SYNTAX_EMIT:
    case SYNTAX_ORDER:
    case SYNTAX_DIRECT:
    case SYNTAX_INTERRUPT:
    case SYNTAX_DESTROY: pl_check_effect(checker, statement); break;
    case SYNTAX_PRINT:
        pl_note_deed(checker, statement, DOES_PRINT);
        for (Syntax *item = statement->items; item; item = item->next)
            pl_check_expression(checker, item, pl_plain_type(VALUE_VOID));
        break;
    default: break; // a test's overrides are checked with the other callables
    }
}

// NOLINTEND(misc-no-recursion)

void pl_check_body(Checker *checker, Syntax *declaration, Surroundings around) {
    checker->around = around;
    checker->around.routine = declaration;
    checker->listeners = 0;
    uint32_t outer = pl_locals_open(checker);
    if (around.callable) {
        for (Symbol *parameter = around.callable->members; parameter; parameter = parameter->next)
            pl_locals_add(checker, parameter);
        if (declaration->extra) pl_check_reads(checker, declaration->extra);
    }
    if (declaration->kind == SYNTAX_ON)
        pl_check_listener(checker, declaration);
    else
        pl_check_block(checker, declaration->body);
    pl_locals_close(checker, outer);
}
