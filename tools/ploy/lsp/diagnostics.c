// What is wrong with the editor's documents.
#include "json_text.h"
#include "lsp/answers.h"
#include "lsp/channel.h"

typedef struct Gathering {
    const Editor *editor;
    const Compilation *compilation;
    json_t *by_uri;
    json_t *roots, *files; // the paths of those whose programs have been gathered
} Gathering;

static Span span_of_place(const SourceFile *file, ploy_place place) {
    return (Span){byte_at_column(file, place.line, place.column),
                  byte_at_column(file, place.end_line, place.end_column)};
}

static json_t *list_for(const Gathering *g, const SourceFile *file) {
    json_t *uri = uri_of(g->editor, file->name);
    const char *key = json_string_value(uri);
    if (!json_object_get(g->by_uri, key)) json_object_set_new(g->by_uri, key, json_array());
    json_t *list = json_object_get(g->by_uri, key);
    json_decref(uri);
    return list;
}

enum { SEVERITY_ERROR = 1, SEVERITY_WARNING, SEVERITY_NOTE };

// Programs that share a file mostly find the same in it.
static void add_once(json_t *list, json_t *item) {
    size_t at = 0;
    while (at < json_array_size(list) && !json_equal(json_array_get(list, at), item)) at++;
    if (at == json_array_size(list)) json_array_append(list, item);
    json_decref(item);
}

static json_t *note_at_top(int severity, json_t *message) {
    return json_pack("{s{s{si si} s{si si}} si ss so}", "range", "start", "line", 0, "character", 0, "end",
                     "line", 0, "character", 0, "severity", severity, "source", "ploy", "message", message);
}

// One that is in no file is shown at the top of the document.
static void gather_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    const Gathering *g = user;
    const SourceFile *file = file_named(g->compilation, diagnostic->place.file);
    Span span = file ? span_of_place(file, diagnostic->place) : (Span){0};
    if (!file) file = g->compilation->file;

    Arena arena = {0};
    const char *message = pl_arena_print(&arena, "%s%s%s", diagnostic->message, *diagnostic->hint ? "\n" : "",
                                         diagnostic->hint);
    json_t *item = json_pack("{so si ss ss so}", "range", range_of(g->editor, file, span), "severity",
                             diagnostic->severity == PLOY_SEVERITY_ERROR ? SEVERITY_ERROR : SEVERITY_WARNING,
                             "source", "ploy", "code", diagnostic->code, "message", lossy_string(message));
    pl_arena_free(&arena);
    const SourceFile *other = file_named(g->compilation, diagnostic->other.file);
    if (other)
        json_object_set_new(item, "relatedInformation",
                            json_pack("[{so ss}]", "location",
                                      location_of(g->editor, other, span_of_place(other, diagnostic->other)),
                                      "message", "the other place"));
    add_once(list_for(g, file), item);
}

// Too many errors in other files can keep the compiler from a document, which must not look clean then.
static void warn_the_unchecked(const Gathering *g) {
    for (size_t i = 0; i < g->editor->documents.count; i++) {
        const SourceFile *file = file_named(g->compilation, g->editor->documents.items[i].path);
        if (file && !json_array_size(list_for(g, file)))
            add_once(
                list_for(g, file),
                note_at_top(SEVERITY_NOTE,
                            json_string("It may not have been checked: its program has too many errors.")));
    }
}

static void gather_program(Gathering *g, Workspace *workspace, const Document *document) {
    Compilation compilation;
    int error = open_compilation(&compilation, workspace, document->path);
    if (error) {
        json_t *why = json_sprintf("It cannot be checked: %s.", folder_reason(error));
        json_object_set_new(g->by_uri, document->uri, json_pack("[o]", note_at_top(SEVERITY_ERROR, why)));
        return;
    }
    g->compilation = &compilation;
    diagnose_compilation(&compilation, gather_diagnostic, g);
    if (pl_diagnostics_are_full(&compilation.script.diagnostics)) warn_the_unchecked(g);
    g->compilation = NULL;
    for (uint32_t i = 0; i < compilation.script.files.count; i++) {
        const SourceFile *file = compilation.script.files.items[i];
        if (!file->is_module) list_for(g, file);
        json_object_set_new_nocheck(g->files, file->name, json_true());
    }
    close_compilation(&compilation);
}

static void publish(const char *uri, json_t *list) {
    send_notification("textDocument/publishDiagnostics",
                      json_pack("{ss so}", "uri", uri, "diagnostics", list));
}

void publish_diagnostics(Editor *editor) {
    Gathering g = {editor, .by_uri = json_object(), .roots = json_object(), .files = json_object()};
    Workspace workspace = workspace_of(editor);
    for (size_t i = 0; i < editor->documents.count; i++) {
        const Document *document = &editor->documents.items[i];
        const char *root = root_script_of(&workspace, document->path);
        if (!json_object_get(g.roots, root) || !json_object_get(g.files, document->path))
            gather_program(&g, &workspace, document);
        json_object_set_new_nocheck(g.roots, root, json_true());
    }
    for (void *at = json_object_iter(editor->published); at;
         at = json_object_iter_next(editor->published, at)) {
        const char *uri = json_object_iter_key(at);
        if (!json_object_get(g.by_uri, uri) && json_array_size(json_object_iter_value(at)))
            publish(uri, json_array());
    }
    // A document always gets its own, since an editor moves them with its text.
    for (size_t i = 0; i < editor->documents.count; i++)
        json_object_del(editor->published, editor->documents.items[i].uri);
    for (void *at = json_object_iter(g.by_uri); at; at = json_object_iter_next(g.by_uri, at)) {
        json_t *list = json_object_iter_value(at),
               *shown = json_object_get(editor->published, json_object_iter_key(at));
        if (!json_equal(list, shown)) publish(json_object_iter_key(at), json_incref(list));
    }
    json_decref(editor->published);
    editor->published = g.by_uri;
    json_decref(g.roots);
    json_decref(g.files);
    free_workspace(&workspace);
}
