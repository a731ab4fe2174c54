// The names of files, which are worked on as text alone, and the bytes of one that is being read.
#ifndef PL_LANG_PATHS_H
#define PL_LANG_PATHS_H

#include <ploy/lang/source.h>

#include "base/arena.h"

struct ploy_file {
    const ploy_allocator *allocator;
    PL_ARRAY(char) bytes;
    uint32_t room; // the most that it may have
    bool is_too_large, is_starved;
};

// On any system: "/a", "\a" or "C:a".
bool pl_path_is_absolute(const char *path);

// The one spelling of `path` as seen from the folder of the file `from`, which is "" for no file: with `/`
// between its parts, none of which is empty or `.`, and with `..` only at its beginning.
const char *pl_path_resolve(Arena *arena, const char *from, const char *path);

#endif
