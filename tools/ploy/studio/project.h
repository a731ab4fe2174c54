// The calls about the project's files.
#ifndef PLOY_TOOL_STUDIO_PROJECT_H
#define PLOY_TOOL_STUDIO_PROJECT_H

#include "studio.h"

Reply call_project(Studio *studio, const json_t *request);
Reply call_read(Studio *studio, const json_t *request);
Reply call_read_piece(Studio *studio, const json_t *request);
Reply call_write(Studio *studio, const json_t *request);
Reply call_add_sample(Studio *studio, const json_t *request);

// Tells the pages what has changed. It looks at the folder if that is due.
void watch_project(Studio *studio);

// The paths of the scripts, as of a moment ago.
Texts list_scripts_of(Studio *studio);

// The member of a request that names a file of this kind. NULL with a refusal.
const char *path_in(const json_t *request, const char *member, FileKind kind, Reply *refusal);

// For an error of folder.h. `verb` is such as "read".
Reply refuse_file(const char *verb, const char *path, int error);

#endif
