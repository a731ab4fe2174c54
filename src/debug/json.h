// JSON, as much of it as the studio's questions and answers need. Neither half depends on the locale.
#ifndef PL_DEBUG_JSON_H
#define PL_DEBUG_JSON_H

#include "base/arena.h"

// Writing

// With the allocator set and the rest zeroed, it is empty. A failure sticks, so look once, at the end.
typedef struct JsonWriter {
    const ploy_allocator *allocator;
    PL_ARRAY(char) text; // without a NUL
    bool needs_comma;
    ploy_status failure; // PLOY_ERROR_MEMORY, or PLOY_ERROR_LIMIT past JSON_MOST_BYTES
} JsonWriter;

enum { JSON_MOST_BYTES = 32 << 20 };

void pl_json_clear(JsonWriter *w); // keeps its memory
void pl_json_writer_free(JsonWriter *w);

// Each of these adds a value: under `key` in an object, and with a NULL key anywhere else.

void pl_json_object(JsonWriter *w, const char *key);
void pl_json_end_object(JsonWriter *w);
void pl_json_array(JsonWriter *w, const char *key);
void pl_json_end_array(JsonWriter *w);
void pl_json_null(JsonWriter *w, const char *key);
void pl_json_bool(JsonWriter *w, const char *key, bool value);
void pl_json_integer(JsonWriter *w, const char *key, int64_t value);
// With the point moved left by up to 9 places: 150 and 2 give 1.5.
void pl_json_decimal(JsonWriter *w, const char *key, int64_t value, int places);
// With so many significant digits, 17 at most. What is not finite becomes 0.
void pl_json_real(JsonWriter *w, const char *key, double value, int digits);
// Bytes that are not UTF-8 become U+FFFD, and so does a NUL, which many readers refuse. NULL gives null.
void pl_json_string(JsonWriter *w, const char *key, const char *text);
void pl_json_bytes(JsonWriter *w, const char *key, const char *bytes, size_t count);

// Reading

typedef enum JsonKind { JSON_NULL, JSON_BOOL, JSON_NUMBER, JSON_STRING, JSON_ARRAY, JSON_OBJECT } JsonKind;

typedef struct Json {
    JsonKind kind;
    uint32_t count;     // of an array's or object's items, or of a string's bytes
    const char *key;    // in an object
    const char *string; // UTF-8, with a NUL after it
    double number;      // finite; 0 or 1 for a bool
    const struct Json *first, *next;
} Json;

enum { JSON_MOST_DEPTH = 16, JSON_MOST_VALUES = 100000 };

// Reads one value into the arena. NULL if it cannot, and `error` then says why.
const Json *pl_json_read(Arena *arena, const char *text, size_t length, ploy_error *error);

// The last member of that name, or NULL. `object` may be NULL, or of any kind.
const Json *pl_json_member(const Json *object, const char *key);

// Numbers as text, with a point whatever the locale

// As "%.*g" does. `text` has room for JSON_REAL_SIZE bytes.
enum { JSON_REAL_SIZE = 48 };
void pl_real_print(char *text, double value, int digits);

// Reads -12, 1.5 or 2e-3, and returns what follows; NULL if there is no number, or one of over 64 digits.
const char *pl_real_scan(const char *at, const char *end, double *value);

// The length of the UTF-8 character at `at`, or 0 if the bytes are none.
size_t pl_utf8_length(const char *at, const char *end);

#endif
