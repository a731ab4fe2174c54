#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "console.h"
#include "lang/limits.h"

bool is_script_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".ploy") == 0;
}

static bool list_folder(const char *path, Texts *scripts, Texts *folders, bool is_quiet) {
    DIR *folder = opendir(path);
    if (!folder) {
        if (!is_quiet) complain("cannot read the folder %s: %s", path, strerror(errno));
        return false;
    }
    const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (entry->d_name[0] == '.') continue;
        char *inner = text_of("%s%s%s", path, slash, entry->d_name);
        struct stat about;
        if (lstat(inner, &about) == 0 && S_ISDIR(about.st_mode))
            APPEND(*folders, inner);
        else if (is_script_name(entry->d_name))
            APPEND(*scripts, inner);
        else
            free(inner);
    }
    closedir(folder);
    return true;
}

static int by_name(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool find_scripts_under(const char *top, Texts *paths, bool is_quiet) {
    Texts scripts = {0}, folders = {0};
    bool well = true;
    APPEND(folders, text_of("%s", top));
    for (size_t i = 0; i < folders.count; i++)
        well &= list_folder(folders.items[i], &scripts, &folders, is_quiet);
    if (well && !scripts.count) {
        if (!is_quiet) complain("there is no .ploy file under %s", top);
        well = false;
    }
    SORT(scripts, by_name);
    for (size_t i = 0; i < scripts.count; i++) APPEND(*paths, scripts.items[i]);
    free(scripts.items);
    free_texts(&folders);
    return well;
}

static bool list_scripts(const Words *arguments, Texts *paths, bool is_quiet) {
    bool well = true;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        struct stat about;
        if (strcmp(argument, "-") == 0)
            APPEND(*paths, text_of(STANDARD_INPUT));
        else if (stat(argument, &about) == 0 && S_ISDIR(about.st_mode))
            well &= find_scripts_under(argument, paths, is_quiet);
        else
            APPEND(*paths, text_of("%s", argument));
    }
    return well;
}

bool find_scripts(const Words *arguments, Texts *paths) {
    return list_scripts(arguments, paths, false);
}

void find_scripts_quietly(const Words *arguments, Texts *paths) {
    list_scripts(arguments, paths, true);
}

bool is_too_large(const Contents *contents) {
    return contents->length > USUAL_SOURCE_BYTES;
}

Contents read_file(const char *path) {
    enum { PIECE = 4096 };
    FILE *file = strcmp(path, STANDARD_INPUT) == 0 ? stdin : fopen(path, "rb");
    if (!file) return (Contents){.error = errno};
    Contents contents = {0};
    size_t capacity = 0, count;
    do {
        contents.bytes = with_room(contents.bytes, &capacity, contents.length + PIECE + 1, 1);
        count = fread(contents.bytes + contents.length, 1, PIECE, file);
        contents.length += count;
    } while (count == PIECE && !is_too_large(&contents));
    contents.bytes[contents.length] = '\0';
    if (ferror(file)) contents.error = errno;
    if (file != stdin) fclose(file);
    return contents;
}
