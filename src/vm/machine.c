// The interpreter's loop, with the instructions that need only their operands. It calls out for the others.
#include "vm/machine.h"

#include "lang/operations.h"
#include "runtime/steps.h"

#define PL_AS_OPERATE(name, function, flags) [OP_##name] = pl_op_##function,
static Operate *const operates[OPCODES] = {PL_CALLED_OPCODES(PL_AS_OPERATE)};

// Division by -1 is apart, since the lowest int has no negative.
PL_INLINE uint32_t divide_ints(const Machine *m, const Instruction *at) {
    int32_t x = pl_int_at(m, at->b), y = pl_int_at(m, at->c);
    if (PL_UNLIKELY(y == 0)) {
        pl_machine_complain(m, at, "division by zero");
        return 0;
    }
    if (PL_UNLIKELY(y == -1)) return at->op == OP_DIVIDE ? 0 - (uint32_t)x : 0;
    return (uint32_t)(at->op == OP_DIVIDE ? x / y : x % y);
}

PL_INLINE uint32_t shift_keeping_sign(uint32_t bits, uint32_t count) {
    return bits >> 31 ? ~(~bits >> count) : bits >> count;
}

static bool only_computes(const Machine *m, const Instruction *at) {
    switch (at->op) {
    case OP_FUNCTION: return m->spent->steps < m->most_steps;
    case OP_FLOAT_DIVIDE: return pl_float_at(m, at->c) != 0;
    default: return at->op == OP_RETURN || at->op == OP_WIDEN || at->op == OP_LIST_COUNT;
    }
}

#define X pl_bits_at(m, at->b)
#define Y pl_bits_at(m, at->c)
#define SET_BITS(value)                                                                                      \
    pl_set_bits(m, at->a, value);                                                                            \
    break
#define SET_FLOAT(operator)                                                                                  \
    pl_set_float(m, at->a, pl_float_at(m, at->b) operator pl_float_at(m, at->c));                            \
    break
#define JUMP_IF(test)                                                                                        \
    if ((test) == at->n)                                                                                     \
        at = code + at->c;                                                                                   \
    else                                                                                                     \
        at++;                                                                                                \
    continue

// Runs until the code waits or ends. Returns the YIELD at which it has stopped, if it has at one. For
// `is_quiet`, see pl_machine_run_quietly.
PL_INLINE const Instruction *interpret(Machine *m, const Instruction *at, bool is_quiet) {
    const Instruction *code = m->code;
    for (;;) {
        switch (at->op) {
        case OP_JUMP: at = code + at->c; continue;
        case OP_YIELD: return at;
        case OP_IF_TRUE: JUMP_IF(*pl_at(m, at->a) != 0);
        case OP_IF_EQUAL: JUMP_IF(pl_int_at(m, at->a) == pl_int_at(m, at->b));
        case OP_IF_LESS: JUMP_IF(pl_int_at(m, at->a) < pl_int_at(m, at->b));
        case OP_IF_SAME: JUMP_IF(ploy_same(pl_agent_at(m, at->a), pl_agent_at(m, at->b)));
        case OP_IF_FLOAT_EQUAL: JUMP_IF(pl_float_at(m, at->a) == pl_float_at(m, at->b));
        case OP_IF_FLOAT_LESS: JUMP_IF(pl_float_at(m, at->a) < pl_float_at(m, at->b));
        case OP_IF_FLOAT_AT_MOST: JUMP_IF(pl_float_at(m, at->a) <= pl_float_at(m, at->b));
        case OP_MOVE_4: SET_BITS(X);
        case OP_MOVE: memmove(pl_at(m, at->a), pl_at(m, at->b), at->n); break;
        case OP_ZERO: memset(pl_at(m, at->a), 0, at->n); break;
        case OP_ADD: SET_BITS(X + Y);
        case OP_SUBTRACT: SET_BITS(X - Y);
        case OP_MULTIPLY: SET_BITS(X * Y);
        case OP_DIVIDE:
        case OP_REMAINDER:
            if (is_quiet && !Y) return at;
            SET_BITS(divide_ints(m, at));
        case OP_AND: SET_BITS(X & Y);
        case OP_OR: SET_BITS(X | Y);
        case OP_XOR: SET_BITS(X ^ Y);
        case OP_SHIFT_LEFT: SET_BITS(X << Y % 32);
        case OP_SHIFT_RIGHT: SET_BITS(shift_keeping_sign(X, Y % 32));
        case OP_SHIFT_LOGICAL: SET_BITS(X >> Y % 32);
        case OP_FLOAT_ADD: SET_FLOAT(+);
        case OP_FLOAT_SUBTRACT: SET_FLOAT(-);
        case OP_FLOAT_MULTIPLY: SET_FLOAT(*);
        case OP_APPLY: pl_operations[at->n].apply(pl_at(m, at->a), pl_at(m, at->b), pl_at(m, at->c)); break;
        case OP_NEXT:
            pl_set_bits(m, at->a, pl_bits_at(m, at->a) + 1);
            if (pl_int_at(m, at->a) >= pl_int_at(m, at->b)) break;
            // fall through
        case OP_AGAIN:
            if (is_quiet && m->spent->steps >= m->most_steps) return at;
            at = pl_machine_count_step(m) ? code + at->c : pl_machine_run_away(m, at, "max_steps");
            if (!at) return NULL;
            continue;
        default:
            if (is_quiet && !only_computes(m, at)) return at;
            m->written |= UINT64_C(1) << at->mark;
            at = operates[at->op](m, at);
            if (!at) return NULL;
            continue;
        }
        m->written |= UINT64_C(1) << at->mark;
        at++;
    }
}

#undef X
#undef Y

void pl_machine_run(Machine *m, const Instruction *at) {
    const Instruction *yield = interpret(m, at, false);
    if (yield) pl_machine_yield(m, yield);
    pl_machine_flush(m);
}

const Instruction *pl_machine_run_quietly(Machine *m, const Instruction *at) {
    return interpret(m, at, true);
}

ploy_step pl_machine_step(Machine *m) {
    const Ending *ending = &m->ending;
    if (PL_LIKELY(!ending->outcome)) return m->step;
    if (ending->outcome == PLOY_SUCCEEDED && !ending->exit && !ending->result.kind)
        return PLOY_SUCCEED_AT_ONCE;
    return ploy_hand_on(pl_step_end(m->context, pl_machine_frame(m), ending, true));
}

// A frame is in a lane only while its task has no fork or check, so here a YIELD is PLOY_CONTINUE.
void pl_machine_run_lane(Machine *m, const Lane *lane, uint16_t *steps) {
    ploy_context *context = m->context;
    const Shard *shard = context->actor.shard;
    const Routine *routine = lane->strategy->routine;
    unsigned char *state = lane->states;
    for (uint32_t i = 0, count = lane->count; i < count; i++, state += lane->stride) {
        uint32_t row = context->actor.row = lane->rows[i];
        context->place = (uint16_t)i;
        m->bases[SPACE_SELF] = shard->fields + (size_t)row * shard->stride;
        *m->spent = (Spent){1, 0};
        if (routine->symbol)
            pl_machine_enter_strategy(m, routine, state);
        else
            pl_machine_enter_block(m, (Block *)(void *)state);

        const Instruction *yield = interpret(m, m->code + m->code[*m->pc].c, false);
        if (shard->tracks_writes) pl_machine_flush(m);
        m->written = 0;
        if (PL_LIKELY(yield)) {
            *m->pc = pl_index_of(m, yield);
            continue;
        }
        steps[i] = (uint16_t)pl_machine_step(m);
        m->ending.outcome = PLOY_NO_OUTCOME;
        context->actor.worker->spent_in_lane[row] = *m->spent;
    }
}

void pl_machine_run_endings(Machine *m, const Instruction *at) {
    while (at) {
        if (at->op == OP_JUMP) {
            at = m->code + at->c;
        } else if (at->op == OP_NEXT && pl_int_at(m, at->a) + 1 >= pl_int_at(m, at->b)) {
            at++;
        } else if (pl_opcode_flags(at->op) & IS_ENDING) {
            const Instruction *next = operates[at->op](m, at);
            if (next) *m->pc = pl_index_of(m, at->op == OP_EXIT ? next : at);
            at = next;
        } else {
            break;
        }
    }
}
