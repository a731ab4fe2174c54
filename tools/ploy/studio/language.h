// What the compiler tells the studio's pages. studio/src/protocol/server.ts has the calls, and language.ts
// beside it the answers. Nothing is kept between calls, so any number of threads may make them at once.
#ifndef PLOY_TOOL_STUDIO_LANGUAGE_H
#define PLOY_TOOL_STUDIO_LANGUAGE_H

#include <jansson.h>

#include "files.h"

// The only way in which these calls reach files.
typedef struct ScriptFolder {
    char *const *paths; // of all its scripts: from the folder, with `/`
    size_t count;
    // Gives bytes to free(), or an errno. An import can name any path, so this refuses what is outside.
    Contents (*read)(void *user, const char *path);
    void *user;
} ScriptFolder;

// The caller releases the one of `answer` and `error` that is not NULL.
typedef struct LanguageReply {
    json_t *answer;
    char *error;
    const char *code; // with an error: "malformed", "missing", or "errors" if the program must have none
} LanguageReply;

// Each checks its request, which may be any JSON.
LanguageReply answer_analyse(const ScriptFolder *folder, const json_t *request);
LanguageReply answer_complete(const ScriptFolder *folder, const json_t *request);
LanguageReply answer_references(const ScriptFolder *folder, const json_t *request);
LanguageReply answer_dependencies(const ScriptFolder *folder, const json_t *request);

// The file whose program a saved script is part of: itself, unless others import it. To free().
char *find_root_script(const ScriptFolder *folder, const char *path);

#endif
