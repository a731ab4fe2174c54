#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

enum { PATH_BYTES = 4096 };

typedef struct Path {
    char text[PATH_BYTES];
    size_t name; // where the part after the last folder begins
} Path;

// Puts `rest` in the place of the name. Like the other helpers, it sets errno when it is false.
static bool set_name(Path *path, const char *rest) {
    size_t length = strlen(rest);
    errno = ENAMETOOLONG;
    if (length >= PATH_BYTES - path->name) return false;
    memcpy(path->text + path->name, rest, length + 1);
    for (size_t i = path->name; path->text[i]; i++) {
#ifdef _WIN32
        if (path->text[i] == '\\') path->name = i + 1;
#endif
        if (path->text[i] == '/') path->name = i + 1;
    }
    return true;
}

// What the systems do differently.
#ifdef _WIN32

static bool follow_links(const char *text, Path *path) {
    char full[PATH_BYTES];
    path->name = 0;
    return _fullpath(full, text, sizeof full) && set_name(path, full);
}

static bool is_same_place(const Path *first, const Path *second) {
    return _stricmp(first->text, second->text) == 0;
}

bool file_take_mode(FILE *file, const struct stat *old) {
    (void)file, (void)old; // A file that can be replaced has the only mode there is.
    return true;
}

static bool wait_for_disk(FILE *file) {
    return _commit(_fileno(file)) == 0 || errno == EBADF; // a device has no disk
}

static bool move_over(const Path *from, const Path *to) {
    errno = EACCES;
    return MoveFileExA(from->text, to->text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

#else

// Unlike realpath, it also follows a link to a file that is yet to be made.
static bool follow_links(const char *text, Path *path) {
    enum { MOST_LINKS = 40 };
    char target[PATH_BYTES + 1];
    path->name = 0;
    if (!set_name(path, text)) return false;
    for (int i = 0; i < MOST_LINKS; i++) {
        ssize_t length = readlink(path->text, target, PATH_BYTES);
        if (length < 0) return true;
        target[length] = '\0';
        if (target[0] == '/') path->name = 0;
        if (!set_name(path, target)) return false;
    }
    errno = ELOOP;
    return false;
}

static bool is_same_node(const char *first, const char *second) {
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static bool is_same_place(const Path *first, const Path *second) {
    Path a = *first, b = *second;
    if (is_same_node(a.text, b.text)) return true;
    return strcmp(a.text + a.name, b.text + b.name) == 0 && set_name(&a, ".") && set_name(&b, ".") &&
           is_same_node(a.text, b.text);
}

bool file_take_mode(FILE *file, const struct stat *old) {
    // Few may give a file away. Anybody else becomes its owner, as with an editor.
    bool is_owned = fchown(fileno(file), old->st_uid, old->st_gid) == 0 || errno == EPERM || errno == EINVAL;
    return is_owned && fchmod(fileno(file), old->st_mode & 07777) == 0;
}

static bool wait_for_disk(FILE *file) {
    return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP; // a pipe has no disk
}

static bool move_over(const Path *from, const Path *to) {
    if (rename(from->text, to->text) != 0) return false;
    // The new name is on the disk once its folder is. Not all systems can do that, and the file is whole
    // anyway.
    Path above = *to;
    int folder = set_name(&above, ".") ? open(above.text, O_RDONLY) : -1;
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
    return true;
}

#endif

// Reading

static const char too_large[] = "it is too large";

static const char *read_to_end(FILE *file, size_t expected, size_t most, FileBytes *bytes) {
    // Asking for a byte more than is expected finds the end at the first go.
    for (size_t wanted = expected + 1;; wanted = wanted > most / 2 ? most + 1 : 2 * wanted) {
        char *larger = realloc(bytes->data, wanted);
        if (!larger) return strerror(ENOMEM);
        bytes->data = larger;
        bytes->size += fread(bytes->data + bytes->size, 1, wanted - bytes->size, file);
        if (ferror(file)) return strerror(errno);
        if (bytes->size > most) return too_large;
        if (bytes->size < wanted) break;
    }
    bytes->data[bytes->size] = '\0';
    return NULL;
}

const char *file_read(const char *path, size_t most, FileBytes *bytes) {
    *bytes = (FileBytes){0};
    struct stat about;
    if (stat(path, &about) != 0) return strerror(errno);
    if (S_ISDIR(about.st_mode)) return "it is a folder";
    if (!S_ISREG(about.st_mode) && !S_ISFIFO(about.st_mode)) return "it is not an ordinary file";
    if ((unsigned long long)about.st_size > most) return too_large;
    FILE *file = fopen(path, "rb");
    if (!file) return strerror(errno);
    const char *reason = read_to_end(file, (size_t)about.st_size, most, bytes);
    fclose(file);
    if (reason) {
        free(bytes->data);
        *bytes = (FileBytes){0};
    }
    return reason;
}

// Writing

// A new file beside the one that it is to replace. Only within a folder is a rename sure to be one stroke.
typedef struct Twin {
    Path target, path;
    FILE *file;
} Twin;

static FILE *make_hidden_file(Path *path) {
    enum { MOST_TRIES = 1000 };
    int flags = O_WRONLY | O_CREAT | O_EXCL, number = -1;
#ifdef _WIN32
    flags |= O_BINARY;
#endif
    // mkstemp would give a new save a mode of its own, and not the user's umask.
    for (int i = 0; number < 0 && i < MOST_TRIES; i++) {
        char name[64];
        snprintf(name, sizeof name, ".ploy-%ld-%d", (long)getpid(), i);
        if (!set_name(path, name)) return NULL;
        number = open(path->text, flags, 0666);
        if (number < 0 && errno != EEXIST) return NULL;
    }
    FILE *file = number < 0 ? NULL : fdopen(number, "wb");
    if (number >= 0 && !file) {
        close(number);
        remove(path->text);
        errno = ENOMEM;
    }
    return file;
}

static void drop_twin(const Twin *twin) {
    fclose(twin->file);
    remove(twin->path.text);
}

static const char *open_twin(const char *path, Twin *twin) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (!exists && (errno != ENOENT || !*path)) return strerror(errno);
    if (exists && S_ISDIR(old.st_mode)) return "it is a folder";
    if (exists && !S_ISREG(old.st_mode)) return "it is not an ordinary file";
    if (exists && access(path, W_OK) != 0) return strerror(errno);
    if (exists && !(old.st_mode & 0222)) return strerror(EACCES); // as a version control system may lock it
    if (!follow_links(path, &twin->target)) return strerror(errno);
    twin->path = twin->target;
    twin->file = make_hidden_file(&twin->path);
    if (!twin->file) return strerror(errno);
    if (!exists || file_take_mode(twin->file, &old)) return NULL;
    const char *reason = strerror(errno);
    drop_twin(twin);
    return reason;
}

const char *file_check_replace(const char *path) {
    Twin twin = {0};
    const char *reason = open_twin(path, &twin);
    if (!reason) drop_twin(&twin);
    return reason;
}

const char *file_replace(const char *path, const void *data, size_t size) {
    Twin twin = {0};
    const char *reason = open_twin(path, &twin);
    if (reason) return reason;
    if (fwrite(data, 1, size, twin.file) != size) {
        reason = strerror(errno);
        drop_twin(&twin);
        return reason;
    }
    reason = file_close_stream(twin.file);
    if (!reason && !move_over(&twin.path, &twin.target)) reason = strerror(errno);
    if (reason) remove(twin.path.text);
    return reason;
}

const char *file_open_stream(const char *path, FILE **stream) {
    *stream = fopen(path, "wb");
    return *stream ? NULL : strerror(errno);
}

const char *file_close_stream(FILE *stream) {
    const char *reason = fflush(stream) == 0 && wait_for_disk(stream) ? NULL : strerror(errno);
    if (!reason && ferror(stream)) reason = "a write failed";
    if (fclose(stream) != 0 && !reason) reason = strerror(errno);
    return reason;
}

bool file_is_same(const char *first, const char *second) {
    Path a, b;
    return first && second && follow_links(first, &a) && follow_links(second, &b) && is_same_place(&a, &b);
}
