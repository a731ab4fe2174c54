// Warnings about code that is allowed but can hardly be meant. Where it could well be, they keep quiet.
#ifndef PL_LANG_LINT_H
#define PL_LANG_LINT_H

#include "lang/checker.h"

// Of a program without errors.
void pl_lint(Checker *checker);

// lint_values.c.

// Of one node and not those below it.
void pl_lint_value(Checker *checker, const Syntax *syntax, BodyKind body);
// For a checked value that is used as a float, which nothing in the tree marks.
void pl_lint_use_as_float(Checker *checker, const Syntax *value);

// lint_conditions.c.

void pl_lint_while(Checker *checker, const Syntax *loop, BodyKind body);
// For each LET, before the statements that can read it.
void pl_lint_note_let(const Syntax *let);
// WAIT_UNTIL, GUARD and UNTIL.
void pl_lint_watch(Checker *checker, const Syntax *watch, BodyKind body);

#endif
