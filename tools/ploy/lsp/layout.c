// A document as a whole: its outline, and its standard layout.
#include <stdlib.h>
#include <string.h>

#include "json_text.h"
#include "lsp/answers.h"
#include "services/wording.h"

// Of SymbolKind; 0 for what is not in an outline.
static int outline_kind(const Syntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_SETUP:
    case SYNTAX_BORN: return 9;
    case SYNTAX_AGENT:
    case SYNTAX_OPAQUE: return 5;
    case SYNTAX_STRATEGY:
    case SYNTAX_IDLE:
    case SYNTAX_EVERY: return 6;
    case SYNTAX_FIELD: return 8;
    case SYNTAX_ENUM: return 10;
    case SYNTAX_FUNCTION:
    case SYNTAX_COMMAND:
    case SYNTAX_TEST: return 12;
    case SYNTAX_CONST: return 14;
    case SYNTAX_ENUM_VALUE: return 22;
    case SYNTAX_EVENT:
    case SYNTAX_ON: return 24;
    default: return 0;
    }
}

// NULL if it has none. What has no name goes by its first word.
static json_t *outline_item(const Question *q, const Syntax *syntax) {
    if (!outline_kind(syntax)) return NULL;
    Arena *arena = &q->compilation->script.arena;
    const SourceFile *file = syntax->file;
    Span first = file->tokens.items[syntax->first_token].span, whole = pl_syntax_span(syntax);
    bool has_name = syntax->name && syntax->name[strspn(syntax->name, " \t")] && syntax->name_span.end;
    const char *name = has_name ? syntax->name : text_of_span(arena, file, first), *detail = "";
    if (has_name && (syntax->kind == SYNTAX_ON || syntax->kind == SYNTAX_TEST))
        name = pl_arena_print(arena, "%s %s", text_of_span(arena, file, first), name);
    else if (has_name && syntax->symbol)
        detail = declaration_text(arena, syntax->symbol);
    return json_pack("{so so si so so}", "name", lossy_string(name), "detail", lossy_string(detail), "kind",
                     outline_kind(syntax), "range", range_of(q->editor, file, whole), "selectionRange",
                     range_of(q->editor, file, has_name ? syntax->name_span : first));
}

json_t *answer_outline(Question *q) {
    json_t *outline = json_array();
    for (const Syntax *syntax = q->compilation->file->syntax->items; syntax; syntax = syntax->next) {
        json_t *item = outline_item(q, syntax);
        if (!item) continue;
        json_t *children = json_array();
        for (const Syntax *part = syntax->items; part; part = part->next) {
            if (outline_kind(part)) json_array_append_new(children, outline_item(q, part));
        }
        json_object_set_new(item, "children", children);
        json_array_append_new(outline, item);
    }
    return outline;
}

// One edit, of the lines between those that stay as they are at either end.
static json_t *edits_towards(const Question *q, const Contents *tidy) {
    const SourceFile *file = q->compilation->file;
    const char *old = file->text, *new = tidy->bytes;
    size_t start = 0, old_end = file->length, new_end = tidy->length;
    if (old_end == new_end && memcmp(old, new, old_end) == 0) return json_array();
    for (size_t at = 0; at < old_end && at < new_end && old[at] == new[at]; at++) {
        if (old[at] == '\n') start = at + 1;
    }
    for (size_t a = old_end, b = new_end; a > start && b > start && old[a - 1] == new[b - 1]; a--, b--) {
        if (old[a - 1] == '\n') old_end = a, new_end = b;
    }
    return json_pack("[{so ss%}]", "range",
                     range_of(q->editor, file, (Span){(uint32_t)start, (uint32_t)old_end}), "newText",
                     new + start, new_end - start);
}

// A file that does not parse is left as it is, without a complaint on each save. Its diagnostics say why.
json_t *answer_formatting(Question *q) {
    const SourceFile *file = q->compilation->file;
    q->refusal = doubt_about(q->editor, file->name);
    if (q->refusal) return NULL;
    Contents tidy = {0};
    ploy_status status =
        format_contents(&(ploy_source){file->name, file->text, file->length}, &tidy, NULL, NULL, NULL);
    json_t *edits = status == PLOY_OK ? edits_towards(q, &tidy) : NULL;
    free(tidy.bytes);
    return edits;
}
