// The ways in which a checked statement can go on. In doubt, it can.
#ifndef PL_LANG_FLOW_H
#define PL_LANG_FLOW_H

#include "lang/syntax.h"

typedef struct StatementFlow {
    const Syntax *failure; // the first place in it whose failure it may not catch; NULL if it cannot fail
    bool succeeds;         // so the statement after it can be reached
    bool waits;
    bool breaks; // out of a repeat around it
    bool jumps;  // with `return` or `goto`
} StatementFlow;

// Takes time in proportion to the statement. To ask for each in a body is at most DEEPEST_BLOCKS times that.
StatementFlow pl_flow_of(const Syntax *statement);

// Whether a STATE lasts when its statements are done.
static inline bool pl_state_stays(const Syntax *state) {
    return state->items || (state->flags & IS_ASKED);
}

#endif
