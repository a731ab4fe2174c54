// Finding, copying and changing inputs.
#define _POSIX_C_SOURCE 200809L
#include <ctype.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "fuzz.h"
#include "target_list.h"

#define DECLARE(name) extern const fuzz_target name##_target;
#define ENTRY(name) {#name, &name##_target},
FUZZ_TARGETS(DECLARE)
const fuzz_entry fuzz_entries[] = {FUZZ_TARGETS(ENTRY){0}};

static const char *current_file = "";

const char *fuzz_current_file(void) {
    return current_file;
}

static size_t read_file(const char *path, void *bytes, size_t room) {
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, room, file);
    assert_int_equal(fclose(file), 0);
    return size;
}

size_t fuzz_read_files(const char *pattern, fuzz_take_fn *take, void *user) {
    // The path of the project may have characters that mean something in a pattern.
    char path[2 * sizeof PLOY_TESTS_DIR + 256], *end = path;
    for (const char *at = PLOY_TESTS_DIR; *at; *end++ = *at++) {
        if (strchr("\\*?[", *at)) *end++ = '\\';
    }
    (void)snprintf(end, 256, "/%s", pattern);
    glob_t found;
    if (glob(path, 0, NULL, &found)) return 0;
    static uint8_t bytes[FUZZ_MOST_BYTES];
    for (size_t i = 0; i < found.gl_pathc; i++) {
        size_t size = read_file(found.gl_pathv[i], bytes, FUZZ_MOST_BYTES);
        current_file = found.gl_pathv[i];
        take(user, (ploy_bytes){bytes, size});
    }
    current_file = "";
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

size_t fuzz_read_corpus(const fuzz_entry *entry, fuzz_take_fn *take, void *user) {
    char pattern[128];
    (void)snprintf(pattern, sizeof pattern, "fuzz/corpus/%s/*", entry->name);
    return fuzz_read_files(pattern, take, user);
}

const char *fuzz_read_cast(void *user, const char *path, ploy_file *file) {
    static char text[4096];
    static size_t length;
    (void)user;
    if (strcmp(path, "_cast.ploy") != 0) return "no such file";
    if (!length) length = read_file(PLOY_TESTS_DIR "/scripts/_cast.ploy", text, sizeof text);
    ploy_file_add(file, text, length);
    return NULL;
}

uint8_t *fuzz_copy(ploy_bytes bytes) {
    uint8_t *copy = malloc(bytes.size ? bytes.size : 1);
    assert_non_null(copy);
    return bytes.size ? memcpy(copy, bytes.data, bytes.size) : copy;
}

size_t fuzz_draw(fuzz_mutant *mutant, size_t limit) {
    return limit ? (size_t)(pl_mix(++mutant->stream) % limit) : 0;
}

void fuzz_splice(fuzz_mutant *mutant, size_t at, size_t count, ploy_bytes part) {
    if (mutant->size - count + part.size > mutant->room) return;
    uint8_t *copy = fuzz_copy(part);
    memmove(mutant->bytes + at + part.size, mutant->bytes + at + count, mutant->size - at - count);
    memcpy(mutant->bytes + at, copy, part.size);
    mutant->size = mutant->size - count + part.size;
    free(copy);
}

// Texts

// A whole line with its end, and further ones until its braces are closed.
static ploy_bytes any_lines(fuzz_mutant *mutant, ploy_bytes text) {
    const uint8_t *bytes = text.data;
    size_t start = fuzz_draw(mutant, text.size), end;
    while (start && bytes[start - 1] != '\n') start--;
    int depth = 0;
    for (end = start; end < text.size;) {
        uint8_t byte = bytes[end++];
        depth += (byte == '{') - (byte == '}');
        if (byte == '\n' && depth <= 0) break;
    }
    return (ploy_bytes){bytes + start, end - start};
}

static ploy_bytes any_word(fuzz_mutant *mutant, ploy_bytes text) {
    const uint8_t *bytes = text.data;
    size_t start = fuzz_draw(mutant, text.size), end = start;
    while (start && isalnum(bytes[start - 1])) start--;
    while (end < text.size && isalnum(bytes[end])) end++;
    return (ploy_bytes){bytes + start, end - start};
}

void fuzz_mutate_text(fuzz_mutant *mutant) {
    ploy_bytes own = {mutant->bytes, mutant->size}, source = fuzz_draw(mutant, 2) ? own : mutant->donor;
    enum { ADD, REPLACE, REMOVE, REWORD, WAYS };
    size_t way = fuzz_draw(mutant, WAYS);
    ploy_bytes (*any_part)(fuzz_mutant *, ploy_bytes) = way == REWORD ? any_word : any_lines;
    ploy_bytes old = any_part(mutant, own);
    fuzz_splice(mutant, (size_t)((const uint8_t *)old.data - mutant->bytes), way == ADD ? 0 : old.size,
                way == REMOVE ? (ploy_bytes){0} : any_part(mutant, source));
}
