// Finding one's way in a program's syntax: from a place to a statement, and from that to what is around it.
#ifndef PL_DEBUG_STATEMENTS_H
#define PL_DEBUG_STATEMENTS_H

#include "debug/probe.h"
#include "lang/program.h"

// Nowhere for NULL.
Place pl_syntax_place(const Syntax *syntax);

// What a breakpoint there waits for, or NULL. For a declaration, a handler, a `defer` or an arm, that is its
// body. Of several that begin at one word it is the outermost.
const Syntax *pl_statement_at(const Program *program, Place place);

// What a statement is in.
typedef struct Enclosure {
    const char *name;    // of the declaration, or of an `idle`'s strategy
    const Syntax *aside; // the innermost `on`, `defer`, `born` or `every`; or NULL
} Enclosure;

Enclosure pl_enclosure_of(const Syntax *statement);

enum { MOST_VISIBLE = 32 };

// Lists the innermost parameters and variables that can be named as a statement begins, in the order of their
// declarations. Returns how many.
uint32_t pl_visible_symbols(const Syntax *statement, const Symbol *symbols[MOST_VISIBLE]);

#endif
