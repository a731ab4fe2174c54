// Warnings about code that is allowed but can hardly be meant. Each is given only where that is sure.
#ifndef PL_LANG_LINT_H
#define PL_LANG_LINT_H

#include "lang/checker.h"

// Of a program without errors.
void pl_lint(Checker *checker);

#endif
