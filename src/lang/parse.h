// From text to syntax trees: one file, or all the files of a program.
#ifndef PL_LANG_PARSE_H
#define PL_LANG_PARSE_H

#include "lang/diagnostics.h"

// Copies a text into the arena of the diagnostics, and makes its tokens and its tree, whatever its errors.
// NULL only if memory is short.
SourceFile *pl_parse(Diagnostics *diagnostics, const char *name, const char *text, size_t length);

// Where the files of a program come from.
typedef struct Origins {
    const ploy_source *sources, *modules;
    uint32_t source_count, module_count;
    ploy_read_fn *read; // or NULL
    void *read_user;
    uint32_t most_bytes;
} Origins;

typedef struct SourceFiles {
    SourceFile **items; // each after those that it imports
    uint32_t count, capacity;
    bool lacks_source; // one of `sources` could not be read
    bool lacks_import; // another file is left out, so names may be unknown for that reason alone
} SourceFiles;

// Parses the sources and all that they import. An import finds a file among `sources` before it asks the
// hook.
SourceFiles pl_parse_all(Diagnostics *diagnostics, const Origins *origins);

#endif
