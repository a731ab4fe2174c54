// Columns: the operands of a pack of frames, side by side.
//
// A column has one word of one operand for each frame. It is gathered when an instruction first needs it, and
// put back, if it was written, when the pack is done. In between an instruction is one of the loops of
// column_loops.h.
#ifndef PL_VM_COLUMNS_H
#define PL_VM_COLUMNS_H

#include "vm/column_loops.h"
#include "vm/machine.h"

enum { MOST_COLUMNS = 16, WORD = sizeof(uint32_t) };

// A block's variables are those of its strategy. The blocks of all strategies share a lane, so one may have
// no word where another has.
typedef struct Variables {
    unsigned char *start;
    size_t size;
} Variables;

typedef struct Columns {
    // Where the frames have their operands.
    const unsigned char *data;
    unsigned char *fields, *states;
    const uint16_t *rows;
    size_t field_stride, state_stride, frame_count;
    const Variables *variables; // by frame; or NULL if they are in the states

    const Loops *loops;
    uint32_t count;
    uint32_t written; // a bit for each
    Operand operands[MOST_COLUMNS];
    uint32_t words[MOST_COLUMNS][PACK_FRAMES];
} Columns;

// Copies a word of each state, at an offset there.
void pl_columns_read_states(const Columns *c, size_t offset, uint32_t *words);

// Adds the column of a word of an operand. NULL if that is no whole word, or room is short.
uint32_t *pl_column_gather(Columns *c, Operand word);

// The same, unless it is there already.
PL_INLINE uint32_t *pl_column(Columns *c, Operand word) {
    for (uint32_t i = 0; i < c->count; i++) {
        if (c->operands[i] == word) return c->words[i];
    }
    return pl_column_gather(c, word);
}

static inline void pl_column_written(Columns *c, const uint32_t *column) {
    c->written |=
        1U << (size_t)((const unsigned char *)column - (const unsigned char *)c->words) / sizeof c->words[0];
}

// Where a frame has an operand that is in the data, the fields or the variables; otherwise NULL.
const unsigned char *pl_columns_home(const Columns *c, Operand operand, size_t frame);

// Puts back what has been written to fields and variables.
void pl_columns_scatter(const Columns *c);

// Gives one frame's scratch to a machine, which is to go on with it alone.
void pl_columns_hand_over(const Columns *c, size_t frame, void *scratch);

// op_columns.c. Each runs an instruction for some frames. It is false, having done nothing, if the
// instruction is of another kind, cannot be run in columns, or would go wrong for one of the frames.

bool pl_columns_compute(Columns *c, const Machine *m, const Instruction *at, const Frames *frames);

// `going` gets those that go to the instruction's `c`.
bool pl_columns_test(Columns *c, const Machine *m, const Instruction *at, const Frames *frames,
                     Frames *going);

#endif
