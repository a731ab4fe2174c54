// What the editor has open, and how it names files and places. A path is absolute.
#ifndef PLOY_TOOL_LSP_EDITOR_H
#define PLOY_TOOL_LSP_EDITOR_H

#include <time.h>

#include "services/listing.h"
#include "services/offsets.h"
#include "services/workspace.h"

typedef struct Document {
    char *uri, *path;
    Contents text;
    bool is_in_doubt; // the editor's text may be another, so an edit could destroy it
} Document;

typedef struct OpenFolder {
    char *path; // ends with `/`
    Listing listing;
} OpenFolder;

typedef struct Editor {
    Encoding encoding;
    LIST(Document) documents;
    LIST(OpenFolder) folders;
    time_t listed_at;  // 0 if the folders must be listed again
    json_t *published; // the diagnostics that it shows, by URI
} Editor;

void free_editor(Editor *editor);

// Each takes an object with a `uri`, and does nothing if that is missing.
void add_folder(Editor *editor, const json_t *folder);
void remove_folder(Editor *editor, const json_t *folder);
void put_document(Editor *editor, const json_t *document, const json_t *text);
void close_document(Editor *editor, const json_t *document);
void doubt_document(Editor *editor, const json_t *document);
void doubt_all_documents(Editor *editor);

// To free(); NULL if that document, or with NULL every one, can be edited. Otherwise it says why not.
char *doubt_about(const Editor *editor, const char *path);

// To free(); NULL if there is no `uri`. One that names no file gets a path that no file has.
char *path_of_uri(const json_t *named);

// All scripts of the folders, those beside a document that is in none, and the documents.
Workspace workspace_of(Editor *editor);

json_t *uri_of(const Editor *editor, const char *path);
json_t *range_of(const Editor *editor, const SourceFile *file, Span span);
json_t *location_of(const Editor *editor, const SourceFile *file, Span span);

// A position beyond its line or the file gives the end of that.
uint32_t byte_at_position(const Editor *editor, const SourceFile *file, const json_t *position);

#endif
