// The instructions that can be run in columns.
#include "lang/operations.h"
#include "vm/columns.h"

// Of a vec3.
enum { MOST_VALUE_WORDS = 3 };

// Computing

static void compute(Columns *c, Opcode op, uint32_t *to, const uint32_t *xs, const uint32_t *ys,
                    const Frames *frames) {
    c->loops->computing[op](to, xs, ys, frames);
    pl_column_written(c, to);
}

// `a = a OP value`, or with OP_MOVE_4 `a = value`.
static bool compute_with(Columns *c, Opcode op, Operand a, const void *value, const Frames *frames) {
    uint32_t *to = pl_column(c, a), word, words[PACK_FRAMES];
    memcpy(&word, value, WORD);
    c->loops->fill(words, word, PACK_BLOCKS);
    if (to) compute(c, op, to, words, to, frames);
    return to != NULL;
}

// An operand, word by word. That of an operation can be two values.
typedef struct Words {
    uint32_t *columns[2 * MOST_VALUE_WORDS];
    uint32_t count;
} Words;

static bool find_words(Columns *c, Words *words, Operand operand, uint32_t size) {
    words->count = size / WORD;
    if (size % WORD || words->count > PL_COUNT(words->columns)) return false;
    for (uint32_t i = 0; i < words->count; i++) {
        words->columns[i] = pl_column(c, pl_operand_plus(operand, i * WORD));
        if (!words->columns[i]) return false;
    }
    return true;
}

// As memmove does.
static bool move_words(Columns *c, const Instruction *at, const Frames *frames) {
    Words to, from;
    if (!find_words(c, &to, at->a, at->n) || !find_words(c, &from, at->b, at->n)) return false;
    for (uint32_t done = 0; done < to.count; done++) {
        uint32_t i = at->a < at->b ? done : to.count - 1 - done;
        compute(c, OP_MOVE_4, to.columns[i], from.columns[i], from.columns[i], frames);
    }
    return true;
}

static uint32_t size_of_kind(uint8_t kind) {
    return kind == VALUE_VOID ? 0 : pl_type_size((ValueType){.kind = kind});
}

static bool any_is(const Columns *c, const uint32_t *words, uint32_t value, Frames frames) {
    c->loops->keep_equal(words, value, &frames);
    return pl_frames_any(&frames);
}

static bool apply_to_each(Columns *c, const Instruction *at, const Frames *frames) {
    const Operation *operation = &pl_operations[at->n];
    const uint8_t *kinds = operation->parameters;
    Words to, first, rest;
    if (!find_words(c, &to, at->a, size_of_kind(operation->result)) ||
        !find_words(c, &first, at->b, size_of_kind(kinds[0])) ||
        !find_words(c, &rest, at->c, size_of_kind(kinds[1]) + size_of_kind(kinds[2])))
        return false;
    const uint32_t *divisors = at->op == OP_FLOAT_DIVIDE ? pl_column(c, at->c) : NULL,
                   minus_zero = UINT32_C(1) << 31;
    if (divisors && (any_is(c, divisors, 0, *frames) || any_is(c, divisors, minus_zero, *frames)))
        return false;
    PL_FOR_EACH_FRAME(frames, frame) {
        uint32_t x[PL_COUNT(first.columns)], y[PL_COUNT(rest.columns)], result[PL_COUNT(to.columns)];
        for (uint32_t i = 0; i < first.count; i++) x[i] = first.columns[i][frame];
        for (uint32_t i = 0; i < rest.count; i++) y[i] = rest.columns[i][frame];
        operation->apply(result, x, y);
        for (uint32_t i = 0; i < to.count; i++) to.columns[i][frame] = result[i];
    }
    for (uint32_t i = 0; i < to.count; i++) pl_column_written(c, to.columns[i]);
    return true;
}

static uint32_t tick_of(const Machine *m) {
    return (uint32_t)pl_machine_world(m)->tick;
}

bool pl_columns_compute(Columns *c, const Machine *m, const Instruction *at, const Frames *frames) {
    switch (at->op) {
    case OP_MOVE: return move_words(c, at, frames);
    case OP_APPLY:
    case OP_FLOAT_DIVIDE: return apply_to_each(c, at, frames);
    case OP_TICK: return compute_with(c, OP_MOVE_4, at->a, &(uint32_t){tick_of(m)}, frames);
    case OP_DT: return compute_with(c, OP_MOVE_4, at->a, &(float){ploy_elapsed(m->context)}, frames);
    default: break;
    }
    if (at->op >= PLAIN_OPCODES || !c->loops->computing[at->op]) return false;
    uint32_t *to = pl_column(c, at->a), *x = pl_column(c, at->b), *y = at->c ? pl_column(c, at->c) : x;
    if (!to || !x || !y) return false;
    if ((at->op == OP_DIVIDE || at->op == OP_REMAINDER) && any_is(c, y, 0, *frames)) return false;
    compute(c, (Opcode)at->op, to, x, y, frames);
    return true;
}

// Branching. Each of these takes those that fail out of `passing`.

// A bool is never written in a column, so it is where it was.
static bool test_bools(const Columns *c, Operand operand, Frames *passing) {
    PL_FOR_EACH_FRAME(passing, frame) {
        const unsigned char *home = pl_columns_home(c, operand, frame);
        if (!home) return false;
        passing->bits[frame / BLOCK_FRAMES] ^= (uint64_t) !*home << frame % BLOCK_FRAMES;
    }
    return true;
}

static bool test_words(Columns *c, Opcode op, Operand a, Operand b, Frames *passing) {
    const uint32_t *x = pl_column(c, a), *y = pl_column(c, b);
    if (x && y) c->loops->testing[op](x, y, passing);
    return x && y;
}

static bool count_pass(Columns *c, const Instruction *at, Frames *passing) {
    return pl_column(c, at->b) && compute_with(c, OP_ADD, at->a, &(uint32_t){1}, passing) &&
           test_words(c, OP_IF_LESS, at->a, at->b, passing);
}

static bool brake(Columns *c, Operand began, uint32_t tick, Frames *passing) {
    const uint32_t *column = pl_column(c, began);
    const Frames all = *passing;
    if (column) c->loops->keep_equal(column, tick, passing);
    return column && compute_with(c, OP_MOVE_4, began, &tick, &all);
}

bool pl_columns_test(Columns *c, const Machine *m, const Instruction *at, const Frames *frames,
                     Frames *going) {
    bool is_done;
    *going = *frames;
    switch (at->op) {
    case OP_NEXT: return count_pass(c, at, going);
    case OP_PASS: return brake(c, at->a, tick_of(m), going);
    case OP_IF_TRUE: is_done = test_bools(c, at->a, going); break;
    case OP_IF_SAME:
        is_done =
            test_words(c, OP_IF_EQUAL, at->a, at->b, going) &&
            test_words(c, OP_IF_EQUAL, pl_operand_plus(at->a, WORD), pl_operand_plus(at->b, WORD), going);
        break;
    default:
        is_done = at->op < PLAIN_OPCODES && c->loops->testing[at->op] &&
                  test_words(c, (Opcode)at->op, at->a, at->b, going);
    }
    if (!at->n) *going = pl_frames_without(frames, going);
    return is_done;
}
