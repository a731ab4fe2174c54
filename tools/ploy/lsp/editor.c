#include "lsp/editor.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "json_text.h"
#include "lang/paths.h"

// Editors do not all say when files come and go.
enum { SECONDS_BETWEEN_LISTINGS = 2 };

// URIs

static char *decoded(const char *text) {
    char *plain = text_of("%s", text), *end = plain;
    for (; *text; text++) {
        bool is_escape = *text == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        if (is_escape) {
            *end++ = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
            text += 2;
        } else {
            *end++ = *text;
        }
    }
    *end = '\0';
    return plain;
}

static char *encoded(const char *text, const char *kept) {
    char *escaped = allocate(strlen(text) + 1, 3), *end = escaped;
    for (; *text; text++) {
        unsigned char byte = (unsigned char)*text;
        end += snprintf(end, 4, (byte < 128 && isalnum(byte)) || strchr(kept, byte) ? "%c" : "%%%02X", byte);
    }
    return escaped;
}

char *path_of_uri(const json_t *named) {
    const char *uri = plain_string(json_object_get(named, "uri"));
    if (!uri) return NULL;
    const char *start = strncmp(uri, "file:/", strlen("file:/")) == 0 ? uri + strlen("file:") : NULL;
    if (start && start[1] == '/') start = strchr(start + 2, '/'); // past the host
    char *spelt = start ? decoded(start) : encoded(uri, "");
    Arena arena = {0};
    char *path = text_of("%s%s", start ? "" : "/dev/null/", pl_path_resolve(&arena, "", spelt));
    pl_arena_free(&arena);
    free(spelt);
    return path;
}

static Document *document_at(const Editor *editor, const char *path) {
    for (size_t i = 0; i < editor->documents.count; i++) {
        if (strcmp(editor->documents.items[i].path, path) == 0) return &editor->documents.items[i];
    }
    return NULL;
}

json_t *uri_of(const Editor *editor, const char *path) {
    const Document *document = document_at(editor, path);
    if (document) return json_string(document->uri);
    char *escaped = encoded(path, "/-._~");
    json_t *uri = json_sprintf("file://%s", escaped);
    free(escaped);
    return uri;
}

// Documents and folders

static void drop_document(Editor *editor, Document *document) {
    free(document->uri);
    free(document->path);
    free(document->text.bytes);
    *document = editor->documents.items[--editor->documents.count];
}

void close_document(Editor *editor, const json_t *document) {
    char *path = path_of_uri(document);
    if (path && document_at(editor, path)) drop_document(editor, document_at(editor, path));
    free(path);
}

void put_document(Editor *editor, const json_t *document, const json_t *text) {
    char *path = json_is_string(text) ? path_of_uri(document) : NULL;
    if (!path) return;
    close_document(editor, document);
    APPEND(editor->documents,
           (Document){text_of("%s", json_string_value(json_object_get(document, "uri"))), path,
                      copy_contents(json_string_value(text), json_string_length(text))});
}

void doubt_document(Editor *editor, const json_t *document) {
    char *path = path_of_uri(document);
    if (path && document_at(editor, path)) document_at(editor, path)->is_in_doubt = true;
    free(path);
}

void doubt_all_documents(Editor *editor) {
    for (size_t i = 0; i < editor->documents.count; i++) editor->documents.items[i].is_in_doubt = true;
}

char *doubt_about(const Editor *editor, const char *path) {
    for (size_t i = 0; i < editor->documents.count; i++) {
        const Document *document = &editor->documents.items[i];
        if (document->is_in_doubt && (!path || strcmp(document->path, path) == 0))
            return text_of(
                "The text of %s may not have arrived whole. See that it is all Unicode, and change it "
                "or open it again.",
                document->path);
    }
    return NULL;
}

static char *folder_path_of_uri(const json_t *folder) {
    char *path = path_of_uri(folder),
         *closed = path ? text_of("%s/", strcmp(path, "/") == 0 ? "" : path) : NULL;
    free(path);
    return closed;
}

static void drop_folder(Editor *editor, OpenFolder *folder) {
    free(folder->path);
    free_listing(&folder->listing);
    *folder = editor->folders.items[--editor->folders.count];
}

void remove_folder(Editor *editor, const json_t *folder) {
    char *path = folder_path_of_uri(folder);
    for (size_t i = editor->folders.count; path && i--;) {
        if (strcmp(editor->folders.items[i].path, path) == 0) drop_folder(editor, &editor->folders.items[i]);
    }
    free(path);
}

void add_folder(Editor *editor, const json_t *folder) {
    char *path = folder_path_of_uri(folder);
    if (path) APPEND(editor->folders, (OpenFolder){path, {.has_only_scripts = true}});
    editor->listed_at = 0;
}

void free_editor(Editor *editor) {
    for (size_t i = editor->documents.count; i--;) drop_document(editor, &editor->documents.items[i]);
    for (size_t i = editor->folders.count; i--;) drop_folder(editor, &editor->folders.items[i]);
    free(editor->documents.items);
    free(editor->folders.items);
    json_decref(editor->published);
}

// The workspace

// An import can name anything, and to read a pipe would be to wait for ever.
static Contents read_ordinary_file(void *user, const char *path) {
    (void)user;
    struct stat about;
    if (stat(path, &about) != 0) return (Contents){.error = errno};
    return S_ISREG(about.st_mode) ? read_file(path) : (Contents){.error = FOLDER_NOT_A_FILE};
}

static void list_scripts(OpenFolder *open) {
    Folder folder;
    if (open_folder(&folder, open->path) != 0) return;
    refresh_listing(&open->listing, &folder);
    close_folder(&folder);
}

static void add_listed(Workspace *workspace, const OpenFolder *folder) {
    workspace->is_partial |= folder->listing.is_partial;
    for (size_t i = 0; i < folder->listing.files.count; i++) {
        char *path = text_of("%s%s", folder->path, folder->listing.files.items[i].path);
        add_script(workspace, path);
        free(path);
    }
}

static void add_neighbours(Workspace *workspace, const Editor *editor, const char *path) {
    for (size_t i = 0; i < editor->folders.count; i++) {
        if (strncmp(path, editor->folders.items[i].path, strlen(editor->folders.items[i].path)) == 0) return;
    }
    OpenFolder beside = {text_of("%.*s/", (int)(strrchr(path, '/') - path), path),
                         {.has_only_scripts = true, .is_shallow = true}};
    list_scripts(&beside);
    add_listed(workspace, &beside);
    free(beside.path);
    free_listing(&beside.listing);
}

Workspace workspace_of(Editor *editor) {
    Workspace workspace = {.disk.read = read_ordinary_file};
    bool is_stale = labs((long)(time(NULL) - editor->listed_at)) >= SECONDS_BETWEEN_LISTINGS;
    for (size_t i = 0; i < editor->folders.count; i++) {
        if (is_stale) list_scripts(&editor->folders.items[i]);
        add_listed(&workspace, &editor->folders.items[i]);
    }
    if (is_stale) editor->listed_at = time(NULL);
    for (size_t i = 0; i < editor->documents.count; i++) {
        const Document *document = &editor->documents.items[i];
        add_neighbours(&workspace, editor, document->path);
        add_draft(&workspace, document->path, document->text.bytes, document->text.length);
    }
    return workspace;
}

// Positions

// An editor that sends a byte order mark counts it. One that has yet to open the file will leave it out.
static uint32_t start_of_line(const Editor *editor, const SourceFile *file, uint32_t line) {
    return line || !document_at(editor, file->name) ? file->line_starts.items[line] : 0;
}

static json_t *position_of(const Editor *editor, const SourceFile *file, uint32_t byte) {
    uint32_t line = pl_file_line(file, byte) - 1, start = start_of_line(editor, file, line);
    uint32_t units = byte > start ? count_units(file->text + start, byte - start, editor->encoding) : 0;
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)units);
}

json_t *range_of(const Editor *editor, const SourceFile *file, Span span) {
    return json_pack("{so so}", "start", position_of(editor, file, span.start), "end",
                     position_of(editor, file, span.end));
}

json_t *location_of(const Editor *editor, const SourceFile *file, Span span) {
    return json_pack("{so so}", "uri", uri_of(editor, file->name), "range", range_of(editor, file, span));
}

uint32_t byte_at_position(const Editor *editor, const SourceFile *file, const json_t *position) {
    uint64_t line = (uint64_t)json_integer_value(json_object_get(position, "line"));
    if (line >= file->line_starts.count) return file->length;
    uint32_t start = start_of_line(editor, file, (uint32_t)line);
    return start + byte_after_units(file->text + start, (uint32_t)strcspn(file->text + start, "\r\n"),
                                    editor->encoding,
                                    (uint64_t)json_integer_value(json_object_get(position, "character")));
}
