#include "lang/check_walk.h"

// NOLINTNEXTLINE(misc-no-recursion): DEEPEST_BLOCKS and DEEPEST_EXPRESSION bound the height of a tree
const Syntax *pl_syntax_find(const Syntax *syntax, SyntaxMatch *matches, void *user) {
    if (!syntax || matches(syntax, user)) return syntax;
    const Syntax *parts[] = {syntax->declared, syntax->target, syntax->value,
                             syntax->extra,    syntax->body,   syntax->otherwise};
    const Syntax *found = NULL;
    for (const Syntax *item = syntax->items; item && !found; item = item->next)
        found = pl_syntax_find(item, matches, user);
    for (size_t i = 0; i < PL_COUNT(parts) && !found; i++) found = pl_syntax_find(parts[i], matches, user);
    return found;
}
