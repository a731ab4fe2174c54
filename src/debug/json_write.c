#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "debug/json.h"
#include "lang/tokens.h"

void pl_json_clear(JsonWriter *w) {
    w->text.count = 0;
    w->needs_comma = false;
    w->failure = PLOY_OK;
}

void pl_json_writer_free(JsonWriter *w) {
    PL_ARRAY_FREE(w->allocator, w->text);
    *w = (JsonWriter){w->allocator};
}

static void json_add(JsonWriter *w, const char *bytes, size_t count) {
    if (w->failure || !count) return;
    if (count > JSON_MOST_BYTES - w->text.count) {
        w->failure = PLOY_ERROR_LIMIT;
    } else if (!PL_RESERVE(w->allocator, w->text, w->text.count + count)) {
        w->failure = PLOY_ERROR_MEMORY;
    } else {
        memcpy(w->text.items + w->text.count, bytes, count);
        w->text.count += (uint32_t)count;
    }
}

size_t pl_utf8_length(const char *at, const char *end) {
    enum { MOST_BYTES = 4 };
    if ((unsigned char)*at < 0x80) return 1;
    char text[MOST_BYTES + 1] = {0}; // what is at `end` may not be read
    memcpy(text, at, end - at < MOST_BYTES ? (size_t)(end - at) : MOST_BYTES);
    Character character = pl_character_at(text);
    return character.point == NO_CHARACTER ? 0 : character.length;
}

static void json_add_escape(JsonWriter *w, unsigned char byte) {
    char escape[8] = {'\\', (char)(byte == '\n' ? 'n' : byte)};
    if (byte != '"' && byte != '\\' && byte != '\n')
        (void)snprintf(escape, sizeof escape, "\\u%04x", byte && byte < 0x20 ? byte : 0xFFFDU);
    json_add(w, escape, strlen(escape));
}

static void json_add_quoted(JsonWriter *w, const char *at, const char *end) {
    const char *plain = at;
    json_add(w, "\"", 1);
    while (at < end) {
        unsigned char byte = (unsigned char)*at;
        size_t length = byte < 0x20 || byte == '"' || byte == '\\' ? 0 : pl_utf8_length(at, end);
        at += length;
        if (length) continue;
        json_add(w, plain, (size_t)(at - plain));
        json_add_escape(w, byte);
        plain = ++at;
    }
    json_add(w, plain, (size_t)(at - plain));
    json_add(w, "\"", 1);
}

// `start` is the value, or as much of it as is known.
static void json_begin_value(JsonWriter *w, const char *key, const char *start) {
    if (w->needs_comma) json_add(w, ",", 1);
    if (key) {
        json_add_quoted(w, key, key + strlen(key));
        json_add(w, ":", 1);
    }
    json_add(w, start, strlen(start));
    w->needs_comma = *start != '{' && *start != '[';
}

void pl_json_object(JsonWriter *w, const char *key) {
    json_begin_value(w, key, "{");
}

void pl_json_end_object(JsonWriter *w) {
    json_add(w, "}", 1);
    w->needs_comma = true;
}

void pl_json_array(JsonWriter *w, const char *key) {
    json_begin_value(w, key, "[");
}

void pl_json_end_array(JsonWriter *w) {
    json_add(w, "]", 1);
    w->needs_comma = true;
}

void pl_json_null(JsonWriter *w, const char *key) {
    json_begin_value(w, key, "null");
}

void pl_json_bool(JsonWriter *w, const char *key, bool value) {
    json_begin_value(w, key, value ? "true" : "false");
}

// A picture has thousands of numbers, and snprintf would take most of its time.
void pl_json_decimal(JsonWriter *w, const char *key, int64_t value, int places) {
    char digits[32] = "", *start = digits + sizeof digits - 1;
    uint64_t rest = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    for (; places && rest % 10 == 0; places--) rest /= 10;
    for (int count = 0; rest || count <= places; count++, rest /= 10) {
        if (count && count == places) *--start = '.';
        *--start = (char)('0' + rest % 10);
    }
    if (value < 0) *--start = '-';
    json_begin_value(w, key, start);
}

void pl_json_integer(JsonWriter *w, const char *key, int64_t value) {
    pl_json_decimal(w, key, value, 0);
}

// A locale's decimal point can be any run of bytes that a number has not otherwise.
void pl_real_print(char *text, double value, int digits) {
    char local[JSON_REAL_SIZE];
    (void)snprintf(local, sizeof local, "%.*g", digits, value);
    for (const char *at = local; *at;) {
        size_t point = strcspn(at, "0123456789+-einfa");
        *text++ = (char)(point ? '.' : *at);
        at += point ? point : 1;
    }
    *text = '\0';
}

void pl_json_real(JsonWriter *w, const char *key, double value, int digits) {
    char text[JSON_REAL_SIZE];
    pl_real_print(text, fabs(value) <= DBL_MAX ? value : 0, digits);
    json_begin_value(w, key, text);
}

void pl_json_bytes(JsonWriter *w, const char *key, const char *bytes, size_t count) {
    json_begin_value(w, key, "");
    if (!count) bytes = "";
    json_add_quoted(w, bytes, bytes + count);
}

void pl_json_string(JsonWriter *w, const char *key, const char *text) {
    if (text)
        pl_json_bytes(w, key, text, strlen(text));
    else
        pl_json_null(w, key);
}
