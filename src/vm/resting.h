// A script's frame while it rests: where it is, and which variables live there.
#ifndef PL_VM_RESTING_H
#define PL_VM_RESTING_H

#include "vm/machine.h"

typedef struct Resting {
    const Bytecode *bytecode;
    const Symbol *strategy; // NULL for a block or a check
    const unsigned char *vars;
    uint32_t pc; // 0 if it has not begun
} Resting;

static inline Resting pl_resting_place(const Actor *actor, const Frame *frame) {
    const Routine *routine = pl_frame_strategy(actor, frame)->routine;
    Resting resting = {&actor->world->program->bytecode, routine->symbol, pl_frame_state(actor, frame), 0};
    if (routine->symbol) {
        memcpy(&resting.pc, resting.vars + routine->pc_offset, sizeof resting.pc);
    } else {
        const Block *block = pl_frame_state(actor, frame);
        resting.pc = block->pc;
        resting.vars = (const unsigned char *)(pl_frame(actor, block->strategy_frame) + 1);
    }
    return resting;
}

// The innermost value of this frame from a scope outwards, or NULL.
static inline const Scope *pl_value_from(const Resting *resting, uint32_t index) {
    const Scope *scopes = resting->bytecode->scopes.items;
    while (scopes[index].kind != SCOPE_FRAME && scopes[index].kind != SCOPE_VALUE)
        index = scopes[index].parent;
    return scopes[index].kind == SCOPE_VALUE ? &scopes[index] : NULL;
}

#endif
