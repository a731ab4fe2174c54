// The code of `states` and `goto`.
//
// A state is a stretch of its frame's code, and `goto` leaves for it as `break` does for the end. Transitions
// are a check around the body. A handler cannot leave anything, so its `goto` sets a variable, which another
// check watches.
#include "lang/generator.h"

// The machine that a state belongs to has the landing, whose slot is the state that a handler has asked for.
static const Landing *machine_of(const Generator *g, const Symbol *state) {
    return pl_landing_of(g, state->syntax->left);
}

void pl_generate_goto(Generator *g, const Syntax *s) {
    const Landing *machine = machine_of(g, s->symbol);
    if (!(s->flags & IS_ASKED)) {
        pl_leave_for(g, machine, s->symbol->data);
        return;
    }
    g->mark = MARK_VARIABLE;
    pl_emit_move(g, machine->slot, pl_int_literal(g, s->symbol->number), 4);
    g->mark = MARK_NONE;
    const Landing *handler = g->body.landings;
    while (handler->statement->kind != SYNTAX_ON) handler = handler->outer;
    pl_leave_for(g, handler, handler->label);
}

// A check that leaves the state when it should. Its block is still open when this returns.
typedef struct Lookout {
    Label after;
    Bookmark check, block;
} Lookout;

static Lookout open_lookout(Generator *g, const Syntax *state, const Landing *machine, Label dispatch) {
    Lookout lookout = {.after = pl_node_open(g, NODE_CHECK, 0, 0, 0, 1)};
    lookout.check = pl_check_open(g, lookout.after + 1);
    pl_condition_open(g, dispatch ? NULL : machine->statement->extra);
    Label body = pl_label(g), next = 0;
    if (dispatch) {
        g->reads |= UINT64_C(1) << MARK_VARIABLE;
        pl_emit(g, OP_IF_EQUAL, true, machine->slot, PL_ZEROS, next = pl_label(g));
        pl_leave_for(g, machine, dispatch);
        pl_label_here(g, next);
    }
    for (const Syntax *transition = state->items; transition && !dispatch; transition = transition->next) {
        pl_branch(g, transition->value, false, next = pl_label(g));
        pl_stop_here(g, g->site.syntax = transition);
        pl_generate_goto(g, transition->target);
        g->site.syntax = state;
        pl_label_here(g, next);
    }
    pl_emit(g, OP_CHOOSE, false, 0, g->watch, body);
    pl_condition_close(g);
    lookout.block = pl_block_open(g, body);
    return lookout;
}

static void close_lookout(Generator *g, const Lookout *lookout) {
    pl_block_close(g, lookout->block);
    pl_return_to(g, lookout->check);
    pl_label_here(g, lookout->after);
    g->task_bytes += 2 * (uint64_t)FRAME_OVERHEAD;
}

static void generate_state(Generator *g, const Syntax *state, const Landing *machine, Operand began,
                           Label dispatch) {
    bool is_asked = state->flags & IS_ASKED;
    uint64_t others = g->task_bytes;
    Bookmark bookmark = pl_bookmark(g);
    g->task_bytes = 0;
    g->site = (Site){state, g->site.scope, ++g->statements};
    pl_emit_landing(g, state->symbol->data);
    pl_emit_pass(g, began);
    pl_stop_here(g, state);
    pl_emit_move(g, machine->slot, PL_ZEROS, 4);

    Lookout for_handlers = is_asked ? open_lookout(g, state, machine, dispatch) : (Lookout){0};
    Lookout for_conditions = state->items ? open_lookout(g, state, machine, 0) : (Lookout){0};
    pl_generate_list(g, state->body->items);
    if (is_asked || state->items) pl_emit_step(g, OP_SLEEP, 0, 0, 0);
    if (state->items) close_lookout(g, &for_conditions);
    if (is_asked) close_lookout(g, &for_handlers);
    pl_return_to(g, bookmark);
    pl_emit_jump(g, machine->label);
    if (others > g->task_bytes) g->task_bytes = others;
}

void pl_generate_states(Generator *g, const Syntax *s) {
    const ValueType whole = PL_TYPE_OF_KIND(INT);
    Bookmark bookmark = pl_bookmark(g);
    Landing machine;
    pl_landing_open(g, &machine, s);
    machine.slot = pl_hidden_variable(g, whole);
    pl_emit_move(g, machine.slot, PL_ZEROS, 4);

    // For each state, the tick in which it last began.
    Operand earlier = pl_temporary(g, 4);
    pl_emit(g, OP_TICK, 0, earlier, 0, 0);
    int32_t count = 0;
    for (Syntax *state = s->items; state; state = state->next) {
        state->left = (Syntax *)s;
        state->symbol->number = ++count;
        state->symbol->data = pl_label(g);
        pl_put_in_slot(state->symbol, pl_hidden_variable(g, whole));
        pl_emit(g, OP_SUBTRACT, 0, pl_slot_operand(state->symbol), earlier, pl_int_literal(g, 1));
    }
    g->scratch.top = 0;

    Label dispatch = pl_label(g);
    for (const Syntax *state = s->items; state; state = state->next)
        generate_state(g, state, &machine, pl_slot_operand(state->symbol), dispatch);
    g->site = (Site){s, g->site.scope, ++g->statements};
    pl_emit_landing(g, dispatch);
    for (const Syntax *state = s->items; state; state = state->next)
        pl_emit(g, OP_IF_EQUAL, true, machine.slot, pl_int_literal(g, state->symbol->number),
                state->symbol->data);
    pl_return_to(g, bookmark);
    pl_landing_close(g, &machine);
}
