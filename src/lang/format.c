// ploy_format. It rewrites people's files, so it reads its own result back before it hands that over.
#include "lang/format.h"

#include <string.h>

#include "base/error.h"
#include "lang/parse.h"

static bool are_same_texts(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// A `///` above a stray `;` can become documentation, but none may be lost.
// NOLINTNEXTLINE(misc-no-recursion): the parser limits the height of a tree
static bool are_same_trees(const Syntax *a, const Syntax *b) {
    for (; a && b; a = a->next, b = b->next) {
        bool is_same = a->kind == b->kind && a->token == b->token && a->flags == b->flags &&
                       a->number == b->number && are_same_texts(a->name, b->name) &&
                       (!a->doc || are_same_texts(a->doc, b->doc));
        if (!is_same || !are_same_trees(a->items, b->items) || !are_same_trees(a->declared, b->declared) ||
            !are_same_trees(a->target, b->target) || !are_same_trees(a->value, b->value) ||
            !are_same_trees(a->extra, b->extra) || !are_same_trees(a->body, b->body) ||
            !are_same_trees(a->otherwise, b->otherwise))
            return false;
    }
    return a == b;
}

static bool have_same_comments(const SourceFile *a, const SourceFile *b) {
    if (a->comments.count != b->comments.count) return false;
    for (uint32_t i = 0; i < a->comments.count; i++) {
        Span in_a = pl_trimmed_comment(a, i), in_b = pl_trimmed_comment(b, i);
        uint32_t length = in_a.end - in_a.start;
        if (length != in_b.end - in_b.start ||
            memcmp(a->text + in_a.start, b->text + in_b.start, length) != 0)
            return false;
    }
    return true;
}

// The file in its one layout; or NULL if that does not say the same, or memory is short.
static const SourceFile *laid_out_file(Arena *arena, const SourceFile *file) {
    Pieces pieces = pl_format_pieces(arena, file);
    if (!pieces.count) return NULL;
    Page page = {.arena = arena, .file = file, .pieces = pieces.items};
    pl_format_layout(&page, pieces.count);
    pl_page_align_comments(&page);

    Diagnostics diagnostics = {.arena = arena};
    const SourceFile *result = pl_parse(&diagnostics, file->name, page.text.items, page.text.count);
    if (!result || diagnostics.errors) return NULL;
    return are_same_trees(file->syntax, result->syntax) && have_same_comments(file, result) ? result : NULL;
}

static ploy_status format_in_arena(Arena *arena, const ploy_format_def *def, ploy_error *error) {
    const ploy_source *source = def->source;
    Diagnostics diagnostics = {.arena = arena};
    const SourceFile *file = pl_parse(&diagnostics, source->name ? source->name : "", source->text,
                                      source->length ? source->length : strlen(source->text));
    const SourceFile *result = file && !diagnostics.errors ? laid_out_file(arena, file) : NULL;
    pl_diagnostics_deliver(&diagnostics, def->diagnose, def->diagnose_user, error);

    if (arena->starved) return pl_error(error, PLOY_ERROR_MEMORY, "ploy_format: out of memory");
    if (diagnostics.errors) return PLOY_ERROR_FORMAT;
    if (!result)
        return pl_error(
            error, PLOY_ERROR_FORMAT,
            "ploy_format: the standard layout would change what this file means; rename any variable "
            "that is called like a keyword");
    def->write(def->write_user, result->text, result->length);
    return PLOY_OK;
}

ploy_status ploy_format(const ploy_format_def *def, ploy_error *error) {
    ploy_format_def own;
    ploy_status status = pl_def_read(&own, sizeof own, def, "ploy_format", error);
    if (status != PLOY_OK) return status;
    if (!own.source || !own.source->text || !own.write)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "ploy_format: it needs a source with its text, and `write`");

    Arena arena = {.allocator = own.allocator};
    status = format_in_arena(&arena, &own, error);
    pl_arena_free(&arena);
    return status;
}
