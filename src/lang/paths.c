#include "lang/paths.h"

#include <string.h>

static bool is_path_separator(char byte) {
    return byte == '/' || byte == '\\';
}

bool pl_path_is_absolute(const char *path) {
    return is_path_separator(path[0]) || (path[0] && path[1] == ':');
}

// A path that is being put together. Each of its parts ends with a `/`, and `..` cannot undo the first
// `fixed` bytes.
typedef struct PathParts {
    char *text;
    size_t length, fixed;
    bool has_root;
} PathParts;

static void add_path_parts(PathParts *path, const char *parts, const char *end) {
    for (size_t length; parts < end; parts += length + (parts + length < end)) {
        length = strcspn(parts, "/\\");
        bool is_up = length == 2 && parts[0] == '.' && parts[1] == '.';
        if (is_up && path->length > path->fixed) {
            do path->length--;
            while (path->length > path->fixed && path->text[path->length - 1] != '/');
        } else if (is_up ? !path->has_root : length > (parts[0] == '.')) {
            memcpy(path->text + path->length, parts, length);
            path->length += length;
            path->text[path->length++] = '/';
            if (is_up) path->fixed = path->length;
        }
    }
}

const char *pl_path_resolve(Arena *arena, const char *from, const char *path) {
    size_t folder = strlen(from), length = strlen(path);
    while (folder && !is_path_separator(from[folder - 1])) folder--;
    PathParts parts = {.text = pl_arena_take(arena, folder + length + 2, 1)};
    if (!parts.text) return "";

    // Two separators at the start name a server on some systems.
    const char *start = folder ? from : path;
    while (parts.length < 2 && is_path_separator(start[parts.length])) parts.text[parts.length++] = '/';
    size_t root = parts.fixed = parts.length;
    parts.has_root = root > 0;
    add_path_parts(&parts, from, from + folder);
    add_path_parts(&parts, path, path + length);
    parts.text[parts.length > root ? parts.length - 1 : root] = 0;
    return parts.text;
}
