// Where a name is declared and where it is used, and giving it another.
#include <stdlib.h>
#include <string.h>

#include "json_text.h"
#include "lang/paths.h"
#include "lang/words.h"
#include "lsp/answers.h"
#include "services/reading.h"
#include "services/references.h"

static bool is_in_a_file(const Symbol *symbol) {
    const Symbol *whole = symbol->owner ? symbol->owner : symbol;
    return !whole->is_built_in && !symbol->syntax->file->is_module;
}

static const SourceFile *file_imported_at(Compilation *c, uint32_t offset) {
    for (const Syntax *item = c->file->syntax->items; item; item = item->next) {
        Span span = pl_syntax_span(item);
        if (item->kind == SYNTAX_IMPORT && span.start <= offset && offset <= span.end)
            return file_named(c, pl_path_resolve(&c->script.arena, c->file->name, item->name));
    }
    return NULL;
}

json_t *answer_definition(Question *q) {
    const SourceFile *imported = file_imported_at(q->compilation, q->offset);
    if (imported) return location_of(q->editor, imported, (Span){0});
    const Symbol *symbol = original_of(meaning_at(q->compilation, q->offset).symbol);
    if (!symbol || !is_in_a_file(symbol)) return NULL;
    const Syntax *syntax = symbol->syntax;
    return location_of(q->editor, syntax->file,
                       syntax->name_span.end ? syntax->name_span : pl_syntax_span(syntax));
}

// The uses of a name in all programs that have its file.
typedef struct Uses {
    const Question *question;
    const char *new_name; // or NULL
    bool has_declaration; // that is wanted too
    json_t *locations;    // by "OFFSET PATH", since programs can share files
    bool is_partial, is_taken;
} Uses;

static void add_uses(Uses *uses, const Compilation *c, const SourceFile *file, uint32_t offset) {
    References found = find_references(c->program, file, offset);
    uses->is_partial |= !c->is_whole;
    for (size_t i = 0; uses->new_name && i < found.taken.count; i++)
        uses->is_taken |= strcmp(found.taken.items[i], uses->new_name) == 0;
    for (size_t i = 0; i < found.places.count; i++) {
        const Syntax *place = found.places.items[i];
        if (place == found.symbol->syntax && !uses->has_declaration) continue;
        char *key = text_of("%u %s", (unsigned)place->name_span.start, place->file->name);
        json_object_set_new_nocheck(uses->locations, key,
                                    location_of(uses->question->editor, place->file, place->name_span));
        free(key);
    }
    free_references(&found);
}

static void find_uses(Uses *uses, const Symbol *symbol) {
    const Question *q = uses->question;
    uses->locations = json_object();
    add_uses(uses, q->compilation, q->compilation->file, q->offset);
    if (!symbol || !is_in_a_file(symbol)) return;
    const char *home = symbol->syntax->file->name;
    Words roots = roots_above(q->workspace, home);
    for (size_t i = 0; i < roots.count; i++) {
        Compilation other;
        open_program(&other, q->workspace, roots.items[i]);
        const SourceFile *file = file_named(&other, home);
        if (file) add_uses(uses, &other, file, symbol->syntax->name_span.start);
        uses->is_partial |= !file;
        close_compilation(&other);
    }
    free(roots.items);
}

json_t *answer_uses(Question *q) {
    const json_t *wish = json_object_get(json_object_get(q->params, "context"), "includeDeclaration");
    Uses uses = {q, .has_declaration = json_is_true(wish)};
    find_uses(&uses, original_of(meaning_at(q->compilation, q->offset).symbol));
    json_t *list = json_array();
    for (void *at = json_object_iter(uses.locations); at; at = json_object_iter_next(uses.locations, at))
        json_array_append(list, json_object_iter_value(at));
    json_decref(uses.locations);
    return list;
}

// NULL, with a refusal, if there is none.
static const Symbol *symbol_to_rename(Question *q) {
    References found = find_references(q->compilation->program, q->compilation->file, q->offset);
    if (!found.symbol)
        q->refusal = text_of("There is no name here that could be changed.");
    else if (found.is_fixed)
        q->refusal = text_of("`%s` is not the script's to rename.", found.symbol->name);
    free_references(&found);
    return q->refusal ? NULL : found.symbol;
}

json_t *answer_prepare_rename(Question *q) {
    if (!symbol_to_rename(q)) return NULL;
    return range_of(q->editor, q->compilation->file, meaning_at(q->compilation, q->offset).span);
}

// A call that begins a line must not read as another statement, nor a value as the start of another form.
static bool can_be_name_of(const Symbol *symbol, const char *name) {
    Arena arena = {0};
    Diagnostics diagnostics = {.arena = &arena};
    const SourceFile *file = must(pl_parse(&diagnostics, "", name, strlen(name)));
    const Token *token = file->tokens.items;
    bool is_name = file->tokens.count == 2 && token->kind == TOKEN_NAME && !token->is_suspect &&
                   token->span.end - token->span.start == strlen(name) && strcmp(name, "_") != 0;
    pl_arena_free(&arena);
    bool is_called = symbol->kind == SYMBOL_STRATEGY || symbol->kind == SYMBOL_FUNCTION;
    for (size_t i = 0; is_called && pl_statement_word(i); i++)
        is_name &= strcmp(pl_statement_word(i), name) != 0;
    return is_name && strcmp(name, "if") != 0 && strcmp(name, "until") != 0;
}

// Edits under two names would reach one file twice, and under one would miss the importers of the other.
static char *refusal_of_links(const Question *q, json_t *changes) {
    char *refusal = NULL;
    for (void *at = json_object_iter(changes); at && !refusal; at = json_object_iter_next(changes, at)) {
        json_t *named = json_pack("{ss}", "uri", json_object_iter_key(at));
        char *path = path_of_uri(named);
        const char *other = other_name_of(q->workspace, path);
        if (other) refusal = text_of("%s and %s are one file, so the edits would go wrong.", path, other);
        free(path);
        json_decref(named);
    }
    return refusal;
}

static json_t *edits_for(const Uses *uses) {
    json_t *changes = json_object();
    for (void *at = json_object_iter(uses->locations); at; at = json_object_iter_next(uses->locations, at)) {
        const json_t *location = json_object_iter_value(at);
        const char *uri = json_string_value(json_object_get(location, "uri"));
        if (!json_object_get(changes, uri)) json_object_set_new(changes, uri, json_array());
        json_array_append_new(
            json_object_get(changes, uri),
            json_pack("{sO ss}", "range", json_object_get(location, "range"), "newText", uses->new_name));
    }
    return json_pack("{so}", "changes", changes);
}

json_t *answer_rename(Question *q) {
    const Symbol *symbol = symbol_to_rename(q);
    const char *name = plain_string(json_object_get(q->params, "newName"));
    if (!symbol || (name && strcmp(name, symbol->name) == 0)) return NULL;
    if (!name || !can_be_name_of(symbol, name)) {
        q->refusal =
            text_of("`%.100s` cannot be its name. One has letters, digits and `_`, and is no keyword.",
                    name ? name : "");
        return NULL;
    }
    q->refusal = doubt_about(q->editor, NULL);
    if (q->refusal) return NULL;
    Uses uses = {q, name, .has_declaration = true};
    find_uses(&uses, symbol);
    if (uses.is_taken)
        q->refusal = text_of("There is already a `%s`.", name);
    else if (uses.is_partial)
        q->refusal =
            text_of("Some of the scripts do not parse, so a use of `%s` could be missed.", symbol->name);
    else if (q->workspace->is_partial)
        q->refusal =
            text_of("There are too many files to search, so a use of `%s` could be missed.", symbol->name);
    json_t *edits = edits_for(&uses);
    json_decref(uses.locations);
    if (!q->refusal) q->refusal = refusal_of_links(q, json_object_get(edits, "changes"));
    if (!q->refusal) return edits;
    json_decref(edits);
    return NULL;
}
