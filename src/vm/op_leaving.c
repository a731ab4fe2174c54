// The instructions that leave something: functions, scopes and frames. And what goes wrong on the way.
#include <stdarg.h>
#include <stdio.h>

#include "vm/machine.h"
#include "vm/values.h"

// Reporting

void pl_machine_place(const Machine *m, const Instruction *at, Ending *ending) {
    const Site *site = pl_site_of(m, at);
    ending->strategy = m->context->strategy ? m->context->strategy->entry.id : 0;
    ending->file = site->syntax ? (uint16_t)(site->syntax->file->index + 1) : 0;
    ending->place = (int32_t)site->line;
}

static void report_at(const Machine *m, const Instruction *at, ploy_trace_kind kind, ploy_outcome outcome,
                      const char *message) {
    Ending ending = {.outcome = outcome};
    pl_machine_place(m, at, &ending);
    pl_trace(pl_machine_actor(m), kind, &ending, message);
    pl_test_fail(m, at, message);
}

void pl_machine_complain(const Machine *m, const Instruction *at, const char *format, ...) {
    char message[256] = "";
    va_list arguments;
    va_start(arguments, format);
    if (pl_logs(pl_machine_world(m), PLOY_TRACE_ERROR) || m->loaded->test.symbol)
        // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is, just above
        (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report_at(m, at, PLOY_TRACE_ERROR, PLOY_NO_OUTCOME, message);
}

// Functions

const Instruction *pl_op_function(Machine *m, const Instruction *at) {
    if (!pl_machine_count_step(m)) return pl_machine_run_away(m, at, "max_steps");
    const Packing *packing = pl_packing_at(m, at->b);
    unsigned char *window = pl_at(m, at->a);
    if (packing->has_gaps) memset(window, 0, packing->symbol->size);
    pl_machine_pack(m, packing, window);
    pl_set_bits(m, at->a, pl_index_of(m, at));
    m->bases[SPACE_SCRATCH] = window;
    m->function_depth++;
    return m->code + m->code[at->c].c;
}

// Returns the call.
static const Instruction *close_window(Machine *m) {
    const Instruction *call = m->code + pl_bits_at(m, pl_operand(SPACE_SCRATCH, 0));
    m->bases[SPACE_SCRATCH] -= call->a >> SPACE_BITS;
    m->function_depth--;
    return call;
}

const Instruction *pl_op_return(Machine *m, const Instruction *at) {
    (void)at;
    return close_window(m) + 1;
}

// Cleaning up

// Cleanups must run even after a runaway, so together they have as many steps again.
static PL_NOINLINE void run_defer(const Machine *outer, uint32_t entry) {
    Machine m;
    pl_machine_begin(&m, outer->context, outer->bases[SPACE_SCRATCH], outer->spent);
    m.bases[SPACE_VARS] = outer->bases[SPACE_VARS];
    m.bases[SPACE_HEARD] = outer->bases[SPACE_HEARD];
    m.most_steps = m.most_steps < UINT32_MAX / 2 ? 2 * m.most_steps : UINT32_MAX;
    pl_machine_run(&m, m.code + entry);
}

// The link may have ended with its sender. A frame's keeps end in the reverse of the order in which they
// began.
static void disconnect_scope(const Machine *m, uint32_t index) {
    const Actor *actor = pl_machine_actor(m);
    const Scope *scope = pl_scope_at(m, index);
    if (scope->kind == SCOPE_KEEP && !*pl_at(m, scope->slot)) return;
    for (LinkId id = pl_frame(actor, pl_context_frame(m->context))->links; id;) {
        const Link *link = pl_link_in(actor->shard, id);
        if (scope->kind == SCOPE_KEEP ? link->kind == LINK_KEEP
                                      : link->kind == LINK_CLAUSE && link->key == index) {
            pl_link_end(actor, id);
            return;
        }
        id = link->next_in_frame;
    }
}

static void clean_scope(const Machine *m, uint32_t index) {
    const Scope *scope = pl_scope_at(m, index);
    if (scope->kind == SCOPE_DEFER)
        run_defer(m, scope->code);
    else if (scope->kind == SCOPE_HANDLER || scope->kind == SCOPE_KEEP)
        disconnect_scope(m, index);
}

const Instruction *pl_op_leave(Machine *m, const Instruction *at) {
    clean_scope(m, at->b);
    return m->code + at->c;
}

// Unwinding

static bool scope_catches(const Machine *m, const Scope *scope, ploy_outcome outcome) {
    if (outcome < PLOY_FAILED || pl_is_fatal(outcome)) return false;
    if (scope->kind == SCOPE_CATCH) {
        if (scope->slot) pl_set_int(m, scope->slot, (int32_t)outcome);
        return true;
    }
    if (scope->kind != SCOPE_RETRY || pl_int_at(m, scope->slot) <= 1) return false;
    pl_set_int(m, scope->slot, pl_int_at(m, scope->slot) - 1);
    return true;
}

_Static_assert((int)REASON_FAILED == PLOY_FAILED && (int)REASON_INTERRUPTED == PLOY_INTERRUPTED,
               "a reason is an outcome");

const Instruction *pl_machine_unwind(Machine *m, const Instruction *at) {
    Ending *ending = &m->ending;
    // A function catches all else itself.
    while (m->function_depth && pl_is_fatal(ending->outcome)) at = close_window(m);
    m->is_watching &= m->function_depth != 0;
    uint32_t landing = ending->exit, goal = landing ? pl_site_of(m, m->code + landing)->scope : UINT32_MAX;
    for (uint32_t index = pl_site_of(m, at)->scope; index != goal; index = pl_scope_at(m, index)->parent) {
        const Scope *scope = pl_scope_at(m, index);
        if (scope->kind == SCOPE_FRAME) {
            if (m->pc) *m->pc = 0;
            return NULL;
        }
        if (scope_catches(m, scope, ending->outcome)) {
            landing = scope->code;
            break;
        }
        clean_scope(m, index);
    }
    ending->outcome = PLOY_NO_OUTCOME;
    return m->code + landing;
}

const Instruction *pl_machine_fail(Machine *m, const Instruction *at, ploy_outcome reason) {
    m->ending = (Ending){.outcome = reason};
    pl_machine_place(m, at, &m->ending);
    const Instruction *landing = pl_machine_unwind(m, at);
    if (!landing && m->pc == &m->loaded->test.pc)
        pl_test_fail(
            m, at, pl_arena_print(&m->loaded->arena, "this has failed with `%s`", ploy_outcome_name(reason)));
    return landing;
}

const Instruction *pl_machine_run_away(Machine *m, const Instruction *at, const char *limit) {
    char message[96];
    bool is_scene = !m->context->actor.shard && strcmp(limit, "max_steps") == 0;
    (void)snprintf(message, sizeof message, "runaway: it does not wait, and has gone past %s",
                   is_scene ? "max_setup_steps" : limit);
    report_at(m, at, PLOY_TRACE_LIMIT, PLOY_RUNAWAY, message);
    return pl_machine_fail(m, at, PLOY_RUNAWAY);
}

const Instruction *pl_op_fail(Machine *m, const Instruction *at) {
    return pl_machine_fail(m, at, (ploy_outcome)at->n);
}

const Instruction *pl_op_exit(Machine *m, const Instruction *at) {
    m->ending = (Ending){.outcome = PLOY_SUCCEEDED, .exit = at->c};
    return pl_machine_unwind(m, at);
}

const Instruction *pl_op_hand_over(Machine *m, const Instruction *at) {
    (void)m;
    return at + 1;
}

const Instruction *pl_op_handed_over(Machine *m, const Instruction *at) {
    return m->only_ends ? pl_machine_pause(m, at, PLOY_CONTINUE) : m->code + at->c;
}

const Instruction *pl_op_end(Machine *m, const Instruction *at) {
    m->ending = (Ending){.outcome = PLOY_SUCCEEDED};
    if (at->a) m->ending.result = pl_value_load(pl_at(m, at->a), (ValueType){.kind = (uint8_t)at->n});
    *m->pc = 0;
    return NULL;
}

const Instruction *pl_op_stop(Machine *m, const Instruction *at) {
    m->step = at->a && !*pl_at(m, at->a) ? PLOY_FAIL : PLOY_SUCCEED;
    return NULL;
}
