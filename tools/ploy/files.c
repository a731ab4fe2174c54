#include "files.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console.h"
#include "lang/limits.h"

bool is_script_name(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && strcmp(dot, ".ploy") == 0;
}

static bool list_folder(const char *path, Texts *scripts, Texts *folders) {
    DIR *folder = opendir(path);
    if (!folder) {
        complain("cannot read the folder %s: %s", path, strerror(errno));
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

static bool find_scripts_under(const char *top, Texts *paths) {
    Texts scripts = {0}, folders = {0};
    bool well = true;
    APPEND(folders, text_of("%s", top));
    for (size_t i = 0; i < folders.count; i++) well &= list_folder(folders.items[i], &scripts, &folders);
    if (well && !scripts.count) {
        complain("there is no .ploy file under %s", top);
        well = false;
    }
    SORT(scripts, by_name);
    for (size_t i = 0; i < scripts.count; i++) APPEND(*paths, scripts.items[i]);
    free(scripts.items);
    free_texts(&folders);
    return well;
}

bool find_scripts(const Words *arguments, Texts *paths) {
    bool well = true;
    for (size_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i];
        struct stat about;
        if (strcmp(argument, "-") == 0)
            APPEND(*paths, text_of(STANDARD_INPUT));
        else if (stat(argument, &about) == 0 && S_ISDIR(about.st_mode))
            well &= find_scripts_under(argument, paths);
        else
            APPEND(*paths, text_of("%s", argument));
    }
    return well;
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

static bool write_all(int file, const char *bytes, size_t length) {
    while (length) {
        ssize_t count = write(file, bytes, length);
        if (count < 0) return false;
        bytes += count;
        length -= (size_t)count;
    }
    return true;
}

// Writes a file beside the old one, and renames it only when all of it is on the disk.
static int replace_with_twin(const char *path, const struct stat *old, const char *bytes, size_t length) {
    char *twin = text_of("%.*s/.ploy-XXXXXX", (int)(strrchr(path, '/') - path), path);
    int file = mkstemp(twin), error = file < 0 ? errno : 0;
    if (file >= 0) {
        // Few may give a file away. Anybody else becomes its owner, as with an editor.
        bool is_owned = fchown(file, old->st_uid, old->st_gid) == 0 || errno == EPERM || errno == EINVAL;
        if (!is_owned || fchmod(file, old->st_mode & 07777) || !write_all(file, bytes, length) || fsync(file))
            error = errno;
        if (close(file) != 0 && !error) error = errno;
        if (!error && rename(twin, path) != 0) error = errno;
        if (error) unlink(twin);
    }
    free(twin);
    return error;
}

int replace_file(const char *path, const char *bytes, size_t length) {
    char *real = realpath(path, NULL);
    struct stat old;
    int error;
    if (!real || stat(real, &old) != 0 || access(real, W_OK) != 0)
        error = errno;
    else if (!(old.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH))) // as a version control system may lock it
        error = EACCES;
    else
        error = S_ISREG(old.st_mode) ? replace_with_twin(real, &old, bytes, length) : ENOTSUP;
    free(real);
    return error;
}
