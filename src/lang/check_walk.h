// Searching a syntax tree.
#ifndef PL_LANG_CHECK_WALK_H
#define PL_LANG_CHECK_WALK_H

#include "lang/syntax.h"

typedef bool SyntaxMatch(const Syntax *syntax, void *user);

// The first that matches of a node, which may be NULL, and all below it; or NULL.
const Syntax *pl_syntax_find(const Syntax *syntax, SyntaxMatch *matches, void *user);

#endif
