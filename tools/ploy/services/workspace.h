// The scripts that an editor knows, saved or not, and which of them make a program.
#ifndef PLOY_TOOL_SERVICES_WORKSPACE_H
#define PLOY_TOOL_SERVICES_WORKSPACE_H

#include <jansson.h>

#include "script.h"

// Begin with {.disk = ...}, and add all scripts before asking for a root. It remembers what they import, so
// it is for one moment.
typedef struct Workspace {
    Reader disk;
    LIST(struct KnownScript *) scripts;
    json_t *indices; // into those, by path
    size_t walks;    // along imports, so far
    bool is_partial; // there are more scripts than could be listed
} Workspace;

void free_workspace(Workspace *workspace);

void add_script(Workspace *workspace, const char *path);

// Adds a script with a text that stands in for its file, and that must outlive the workspace.
void add_draft(Workspace *workspace, const char *path, const char *text, size_t length);

// A Reader's function for a Workspace: the draft, or else the file.
Contents read_script(void *workspace, const char *path);

// The scripts that import `path`, directly or not, and that none imports; or else `path`. With them comes one
// of each cycle above it that none of those leads to. Each begins a program. The texts are the workspace's.
Words roots_above(Workspace *workspace, const char *path);

// Another of its scripts that is the same file on disk, as by a link; or NULL.
const char *other_name_of(Workspace *workspace, const char *path);

// The one of the roots that has the most files.
const char *root_script_of(Workspace *workspace, const char *path);

#endif
