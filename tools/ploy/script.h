// The files of one program, read once and parsed, before any world has them.
#ifndef PLOY_TOOL_SCRIPT_H
#define PLOY_TOOL_SCRIPT_H

#include "files.h"
#include "lang/program.h"

typedef struct ReadFile {
    char *path;
    Contents contents;
} ReadFile;

typedef struct Reader {
    Contents (*read)(void *user, const char *path);
    void *user;
} Reader;

// It points into itself, so it stays where open_script has put it.
typedef struct Script {
    LIST(ploy_source) sources; // without their texts, which serve_file has
    LIST(ReadFile) read;       // a pipe gives its text only once, and all tests must see the same
    Reader reader;
    Arena arena;
    Diagnostics diagnostics;
    SourceFiles files;
} Script;

// What is wrong with it shows when it is loaded.
void open_script(Script *script, char *const *paths, size_t count);
// The same, for files that come from elsewhere than the disk.
void open_script_from(Script *script, Reader reader, char *const *paths, size_t count);
void close_script(Script *script);

// Adds a source, for later loads only. The script takes the bytes.
void add_source(Script *script, const char *name, Contents contents);

// Whether a file of the program is one of its sources, and not merely imported.
bool is_named_file(const Script *script, const char *name);

// A ploy_read_fn for a Script.
const char *serve_file(void *script, const char *path, ploy_file *file);

// Whether any of its files has an `import NAME`.
bool imports_module(const Script *script);

// Runs the checker, once. NULL if there are errors, which are in `diagnostics`.
Program *check_script(Script *script);

#endif
