#include "project.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bounds.h"
#include "console.h"
#include "lang/limits.h"
#include "lang/paths.h"
#include "real_time.h"
#include "sample.h"

// Paths

static bool has_part(const char *path, const char *part) {
    for (const char *rest = path;; rest++) {
        size_t length = strcspn(rest, "/");
        if (length == strlen(part) && strncmp(rest, part, length) == 0) return true;
        rest += length;
        if (!*rest) return false;
    }
}

// A file has one spelling, which is how drafts, diagnostics and games all know it.
const char *path_in(const json_t *request, const char *member, FileKind kind, Reply *refusal) {
    const json_t *value = json_object_get(request, member);
    const char *path = json_string_value(value);
    if (!path || !*path)
        *refusal = refuse(REFUSED_MALFORMED, "`%s` must be the path of a file.", member);
    else if (json_string_length(value) > MOST_PATH_BYTES)
        *refusal = refuse(REFUSED_TOO_LARGE, "A path can have %d bytes at most.", MOST_PATH_BYTES);
    else if (strlen(path) != json_string_length(value) || strchr(path, '\\'))
        *refusal =
            refuse(REFUSED_MALFORMED, "A path can have no backslash and no NUL. Part its names with /.");
    else if (pl_path_is_absolute(path) || has_part(path, ".."))
        *refusal = refuse(REFUSED_OUTSIDE, "%s is not a path down from the project's folder.", path);
    else if (has_part(path, "") || has_part(path, "."))
        *refusal = refuse(REFUSED_MALFORMED, "%s has a part that is empty or a dot.", path);
    else if (kind_of_file(path) != kind)
        *refusal = refuse(REFUSED_WRONG_KIND, "%s does not end with %s.", path, ending_for(kind));
    else
        return path;
    return NULL;
}

static Refusal refusal_for(int error) {
    switch (error) {
    case FOLDER_OUTSIDE: return REFUSED_OUTSIDE;
    case FOLDER_OTHER_KIND:
    case FOLDER_NOT_A_FILE: return REFUSED_WRONG_KIND;
    case FOLDER_CHANGED: return REFUSED_CONFLICT;
    case ENOENT:
    case ENOTDIR:
    case ELOOP: return REFUSED_MISSING;
    case ENAMETOOLONG: return REFUSED_TOO_LARGE;
    default: return REFUSED_FAILED;
    }
}

Reply refuse_file(const char *verb, const char *path, int error) {
    return refuse(refusal_for(error), "Cannot %s %s: %s.", verb, path, folder_reason(error));
}

// The project. These two need the lock.

static void look_at_folder(Studio *studio) {
    // However large the folder is, looking takes a twentieth of the time at most.
    static const double least_pause = 0.2, pause_for_work = 20;
    double start = seconds_now();
    bool was_partial = studio->listing.is_partial;
    refresh_listing(&studio->listing, &studio->folder);
    if (studio->listing.is_partial && !was_partial)
        complain("%s has too many files to list them all; open the folder of the scripts alone",
                 studio->folder.path);
    studio->next_listing = start + least_pause + pause_for_work * (seconds_now() - start);
}

static json_t *describe_project(Studio *studio) {
    json_t *lists[] = {
        [SCRIPT_FILE] = json_array(), [RECORDING_FILE] = json_array(), [MAP_FILE] = json_array()};
    for (size_t i = 0; i < studio->listing.files.count; i++) {
        const ListedFile *file = &studio->listing.files.items[i];
        json_array_append_new(lists[file->kind],
                              file->kind == SCRIPT_FILE
                                  ? json_pack("{ss ss}", "path", file->path, "version", file->version.text)
                                  : json_string(file->path));
    }
    const char *folder = studio->folder.path, *name = strrchr(folder, '/') + 1;
    char *address = address_with(studio->port, &studio->token);
    if (studio->is_sample) name = "Sample";
    json_t *project = json_pack("{so so ss}", "name", lossy_string(*name ? name : folder), "folder",
                                lossy_string(folder), "address", address);
    json_object_set_new(project, "isSample", json_boolean(studio->is_sample));
    json_object_set_new(project, "isPartial", json_boolean(studio->listing.is_partial));
    json_object_set_new(project, "scripts", lists[SCRIPT_FILE]);
    json_object_set_new(project, "recordings", lists[RECORDING_FILE]);
    json_object_set_new(project, "maps", lists[MAP_FILE]);
    json_object_set_new(project, "games", list_games(&studio->relay));
    free(address);
    return project;
}

Reply call_project(Studio *studio, const json_t *request) {
    (void)request;
    pthread_mutex_lock(&studio->files_lock);
    look_at_folder(studio);
    json_t *project = describe_project(studio);
    pthread_mutex_unlock(&studio->files_lock);
    return answer(project);
}

// The lock is held to the end, so that no page is sent the version of before a write after that write.
void watch_project(Studio *studio) {
    pthread_mutex_lock(&studio->files_lock);
    if (seconds_now() >= studio->next_listing) look_at_folder(studio);
    json_t *project = describe_project(studio);
    publish_project(&studio->tabs, project);
    json_decref(project);
    pthread_mutex_unlock(&studio->files_lock);
}

Texts list_scripts_of(Studio *studio) {
    Texts paths = {0};
    pthread_mutex_lock(&studio->files_lock);
    if (seconds_now() >= studio->next_listing) look_at_folder(studio);
    for (size_t i = 0; i < studio->listing.files.count; i++) {
        const ListedFile *file = &studio->listing.files.items[i];
        if (file->kind == SCRIPT_FILE) APPEND(paths, text_of("%s", file->path));
    }
    pthread_mutex_unlock(&studio->files_lock);
    return paths;
}

// Reading

static Reply refuse_size(const char *path) {
    return refuse(REFUSED_TOO_LARGE, "%s has more than the %d MiB that a program can have.", path,
                  (int)(USUAL_SOURCE_BYTES >> 20));
}

// The first line that is no UTF-8.
static size_t first_bad_line(const Contents *contents) {
    size_t line = 1;
    for (const char *rest = contents->bytes, *end = rest + contents->length;; line++) {
        const char *stop = memchr(rest, '\n', (size_t)(end - rest));
        json_t *text = stop ? json_stringn(rest, (size_t)(stop - rest)) : NULL;
        if (!text) return line;
        json_decref(text);
        rest = stop + 1;
    }
}

static Reply describe_script(const char *path, const Contents *contents) {
    if (contents->error) return refuse_file("read", path, contents->error);
    if (is_too_large(contents)) return refuse_size(path);
    json_t *text = json_stringn(contents->bytes, contents->length);
    if (!text)
        return refuse(REFUSED_NOT_TEXT,
                      "%s is not UTF-8 (line %zu), so editing it here would damage it. Save it as UTF-8 in a "
                      "text editor first.",
                      path, first_bad_line(contents));
    Version version = version_of(contents->bytes, contents->length);
    return answer(json_pack("{ss so ss}", "path", path, "text", text, "version", version.text));
}

Reply call_read(Studio *studio, const json_t *request) {
    Reply reply;
    const char *path = path_in(request, "path", SCRIPT_FILE, &reply);
    if (!path) return reply;
    Contents contents = read_inside(&studio->folder, path);
    reply = describe_script(path, &contents);
    free(contents.bytes);
    return reply;
}

static json_t *in_base64(const unsigned char *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = allocate((count + 2) / 3 * 4 + 1, 1), *end = text;
    for (size_t i = 0; i < count; i += 3) {
        unsigned group = 0;
        for (size_t j = 0; j < 3; j++) group = group << 8 | (i + j < count ? bytes[i + j] : 0u);
        for (size_t j = 0; j < 4; j++) *end++ = i + j <= count ? digits[group >> (18 - 6 * j) & 63] : '=';
    }
    json_t *string = json_string_nocheck(text);
    free(text);
    return string;
}

Reply call_read_piece(Studio *studio, const json_t *request) {
    Reply reply;
    const char *path = path_in(request, "path", RECORDING_FILE, &reply);
    if (!path) return reply;
    const json_t *offset = json_object_get(request, "offset");
    json_int_t start = json_integer_value(offset),
               most = json_integer_value(json_object_get(request, "most"));
    if (!json_is_integer(offset) || start < 0 || most < 1)
        return refuse(REFUSED_MALFORMED, "`offset` and `most` must be whole numbers, from 0 and from 1.");
    if (most > MOST_PIECE_BYTES)
        return refuse(REFUSED_TOO_LARGE, "A piece can have %d bytes at most.", MOST_PIECE_BYTES);

    int descriptor = -1;
    struct stat about;
    int error = open_inside(&studio->folder, path, &descriptor, &about);
    if (error) return refuse_file("read", path, error);
    unsigned char *bytes = allocate((size_t)most, 1);
    ssize_t count = start < about.st_size ? pread(descriptor, bytes, (size_t)most, (off_t)start) : 0;
    reply = count < 0 ? refuse_file("read", path, errno)
                      : answer(json_pack("{so sI}", "bytes", in_base64(bytes, (size_t)count), "size",
                                         (json_int_t)about.st_size));
    free(bytes);
    close(descriptor);
    return reply;
}

// Writing

// `version` is NULL for no file.
static int replace_version(const Folder *folder, const char *path, const char *version, const json_t *text) {
    if (!version)
        return replace_inside(folder, path, NULL, json_string_value(text), json_string_length(text));
    Contents old = read_inside(folder, path);
    int error = old.error;
    if (error == ENOENT || (!error && strcmp(version_of(old.bytes, old.length).text, version) != 0))
        error = FOLDER_CHANGED;
    // A save that changes nothing leaves the file's time alone.
    if (!error && (old.length != json_string_length(text) ||
                   memcmp(old.bytes, json_string_value(text), old.length) != 0))
        error = replace_inside(folder, path, &old, json_string_value(text), json_string_length(text));
    free(old.bytes);
    return error;
}

Reply call_write(Studio *studio, const json_t *request) {
    Reply reply;
    const char *path = path_in(request, "path", SCRIPT_FILE, &reply);
    if (!path) return reply;
    const json_t *text = json_object_get(request, "text"), *version = json_object_get(request, "version");
    if (!json_is_string(text) || !(json_is_string(version) || json_is_null(version)))
        return refuse(REFUSED_MALFORMED, "`text` must be a text, and `version` a text or null.");
    if (json_string_length(text) > USUAL_SOURCE_BYTES) return refuse_size(path);
    if (*path == '.' || strstr(path, "/."))
        return refuse(REFUSED_WRONG_KIND, "%s is hidden, and the studio writes no hidden file.", path);

    pthread_mutex_lock(&studio->files_lock);
    int error = replace_version(&studio->folder, path, json_string_value(version), text);
    studio->next_listing = 0;
    pthread_mutex_unlock(&studio->files_lock);
    wake_studio(studio);

    if (error == FOLDER_CHANGED && json_is_null(version))
        return refuse(REFUSED_CONFLICT, "%s is there already.", path);
    if (error == EACCES || error == EROFS)
        return refuse(REFUSED_READ_ONLY, "Cannot write %s: it or its folder is read-only.", path);
    if (error) return refuse_file("write", path, error);
    Version written = version_of(json_string_value(text), json_string_length(text));
    return answer(json_pack("{ss ss}", "path", path, "version", written.text));
}

Reply call_add_sample(Studio *studio, const json_t *request) {
    pthread_mutex_lock(&studio->files_lock);
    int error = write_sample(&studio->folder);
    pthread_mutex_unlock(&studio->files_lock);
    return error ? refuse_file("write", "the sample", error) : call_project(studio, request);
}
