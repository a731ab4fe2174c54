// Where `break` and `goto` lead, and the walls that handlers and `defer`s put in their way.
#include "lang/checker.h"

void pl_enter_walled_body(Checker *checker, Syntax *statement) {
    Surroundings *around = &checker->around;
    around->has_event = statement->kind == SYNTAX_ON;
    around->body = around->has_event ? BODY_HANDLER : BODY_DEFER;
    around->routine = around->has_event ? statement : NULL;
    around->repeat = NULL;
    around->walls++;
}

void pl_check_break(Checker *checker, Syntax *statement) {
    statement->left = checker->around.repeat;
    if (statement->left) return;
    if (checker->around.walls)
        PL_COMPLAIN(checker, BAD_JUMP, statement, "`break` cannot leave %s",
                    pl_body_noun(checker->around.body));
    else
        PL_ADVISE(
            checker,
            PL_COMPLAIN(checker, BAD_JUMP, statement, "there is no repeat or `states` to `break` out of"),
            "`return` ends the whole body with success");
}

static void report_unknown_state(Checker *checker, const Syntax *jump) {
    if (!checker->around.machine) {
        PL_COMPLAIN(checker, BAD_JUMP, jump, "`goto` can only be used inside `states`");
        return;
    }
    if (pl_is_in_doubt(checker, jump->name)) return;
    Suggestion suggestion = {.wanted = jump->name};
    for (const OpenMachine *machine = checker->around.machine; machine; machine = machine->outer)
        pl_suggest_from(checker, &suggestion, machine->states);
    pl_advise_suggestion(
        checker, PL_COMPLAIN_AT_NAME(checker, UNKNOWN_STATE, jump, "there is no state `%s`", jump->name),
        &suggestion);
}

void pl_check_goto(Checker *checker, Syntax *jump) {
    if (jump->kind != SYNTAX_GOTO || !*jump->name) return;
    const Surroundings *around = &checker->around;
    const OpenMachine *machine = around->machine;
    while (machine && !pl_names_find(&checker->names, machine->states, jump->name)) machine = machine->outer;
    if (!machine) {
        report_unknown_state(checker, jump);
        return;
    }
    jump->symbol = pl_names_find(&checker->names, machine->states, jump->name);
    jump->symbol->is_used = true;
    if (around->walls == machine->walls) return;
    if (around->body == BODY_DEFER) {
        PL_COMPLAIN(checker, BAD_JUMP, jump, "`goto` cannot leave a `defer`");
    } else if (machine != around->machine || around->walls > machine->walls + 1) {
        PL_ADVISE(checker,
                  PL_COMPLAIN(checker, BAD_JUMP, jump,
                              "a handler can only `goto` within the machine that it is directly in"),
                  "move the `on` to a state of the machine that has `%s`", jump->name);
    } else {
        jump->flags |= IS_ASKED;
        machine->state->flags |= IS_ASKED;
    }
}
