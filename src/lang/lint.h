// Warnings about code that is allowed but can hardly be meant. Where it could well be, they keep quiet.
#ifndef PL_LANG_LINT_H
#define PL_LANG_LINT_H

#include "lang/checker.h"

// Of a program without errors.
void pl_lint(Checker *checker);

// lint_values.c.

// A value without its brackets, and for a constant what that is declared as.
const Syntax *pl_lint_plain_value(const Syntax *value);
// Of one node and not those below it.
void pl_lint_value(Checker *checker, const Syntax *syntax, BodyKind body);
// For a checked value that is used as a float, which nothing in the tree marks.
void pl_lint_use_as_float(Checker *checker, const Syntax *value);

// lint_conditions.c.

// Whether the body of a repeat or an `idle` can change a condition, leaving aside the strategies that it
// calls.
bool pl_lint_body_changes(const Syntax *loop, const Syntax *condition);
void pl_lint_while(Checker *checker, const Syntax *loop, BodyKind body);
// For each LET, before the statements that can read it.
void pl_lint_note_let(const Syntax *let);
// WAIT_UNTIL, GUARD and UNTIL.
void pl_lint_watch(Checker *checker, const Syntax *watch, BodyKind body);

// lint_passes.c.

// IDLE and LOOP.
void pl_lint_passes(Checker *checker, const Syntax *repeat);

// lint_endless.c and lint_arms.c.

// For each strategy, after those that it calls.
void pl_lint_note_endless(Symbol *strategy);
void pl_lint_note_commits(Symbol *strategy);
// A SyntaxMatch.
bool pl_is_endless_call(const Syntax *syntax, void *user);
void pl_lint_all(Checker *checker, const Syntax *all);
// PREFER, UTILITY and GUARD.
void pl_lint_watched_bodies(Checker *checker, const Syntax *watcher);

#endif
