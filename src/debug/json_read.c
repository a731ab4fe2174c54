#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "debug/json.h"

typedef struct JsonReader {
    Arena *arena;
    const char *at, *end;
    uint32_t values;
    const char *problem; // the first
} JsonReader;

static bool json_fail(JsonReader *r, const char *problem) {
    if (!r->problem) r->problem = problem;
    return false;
}

static bool json_take(JsonReader *r, const char *word) {
    while (r->at < r->end && (*r->at == ' ' || *r->at == '\t' || *r->at == '\n' || *r->at == '\r')) r->at++;
    size_t length = strlen(word);
    if (length > (size_t)(r->end - r->at) || memcmp(r->at, word, length) != 0) return false;
    r->at += length;
    return true;
}

// Numbers

static size_t leading_digits(const char *at, const char *end) {
    size_t count = 0;
    while (at + count < end && at[count] >= '0' && at[count] <= '9') count++;
    return count;
}

// strtod gets it without the point, which is all that a locale changes.
const char *pl_real_scan(const char *at, const char *end, double *value) {
    enum { MOST_DIGITS = 64, MOST_EXPONENT = 100000 };
    bool is_negative = at < end && *at == '-';
    const char *whole = at + is_negative;
    size_t whole_count = leading_digits(whole, end);
    at = whole + whole_count;
    size_t part_count = at < end && *at == '.' ? leading_digits(at + 1, end) : 0;
    const char *part = part_count ? at + 1 : at;
    at = part + part_count;
    if (!whole_count || whole_count + part_count > MOST_DIGITS) return NULL;

    long exponent = 0;
    if (end - at > 1 && (*at == 'e' || *at == 'E')) {
        const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
        size_t count = leading_digits(digits, end);
        for (size_t i = 0; i < count && exponent < MOST_EXPONENT; i++)
            exponent = exponent * 10 + (digits[i] - '0');
        if (at[1] == '-') exponent = -exponent;
        if (count) at = digits + count;
    }
    char plain[MOST_DIGITS + 32];
    (void)snprintf(plain, sizeof plain, "%s%.*s%.*se%ld", is_negative ? "-" : "", (int)whole_count, whole,
                   (int)part_count, part, exponent - (long)part_count);
    *value = strtod(plain, NULL);
    return at;
}

// Strings

// The four digits after "\u", or -1.
static int32_t json_code_unit(const char *at, const char *end) {
    static const char digits[] = "0123456789abcdef0123456789ABCDEF";
    if (end - at < 6 || at[0] != '\\' || at[1] != 'u') return -1;
    int32_t unit = 0;
    for (int i = 2; i < 6; i++) {
        const char *digit = at[i] ? strchr(digits, at[i]) : NULL;
        if (!digit) return -1;
        unit = unit * 16 + (int32_t)(digit - digits) % 16;
    }
    return unit;
}

// Decodes the escape that the reader is at, and returns how many bytes it has made of it; 0 if it is none.
static size_t json_unescape(JsonReader *r, char *out) {
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = r->at[1] ? strchr(letters, r->at[1]) : NULL;
    if (letter) {
        *out = meanings[letter - letters];
        r->at += 2;
        return 1;
    }
    int32_t code = json_code_unit(r->at, r->end);
    if (code < 0) return 0;
    r->at += 6;
    if (code >= 0xD800 && code <= 0xDFFF) {
        int32_t low = json_code_unit(r->at, r->end);
        bool is_pair = code < 0xDC00 && low >= 0xDC00 && low <= 0xDFFF;
        code = is_pair ? 0x10000 + (code - 0xD800) * 0x400 + (low - 0xDC00) : 0xFFFD;
        if (is_pair) r->at += 6;
    }
    static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length; --i; code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    *out = (char)(leads[length] | code);
    return length;
}

// After its opening quote. No escape is shorter than what it stands for.
static bool json_read_string(JsonReader *r, const char **string, uint32_t *count) {
    size_t room = 0, left = (size_t)(r->end - r->at);
    while (room < left && r->at[room] != '"') room += r->at[room] == '\\' ? 2 : 1;
    if (room >= left) return json_fail(r, "a string has no end");
    char *out = pl_arena_take(r->arena, room + 1, 1);
    if (!out) return false;
    *string = out;
    while (*r->at != '"') {
        if ((unsigned char)*r->at < 0x20) return json_fail(r, "a string has a control character");
        bool is_escape = *r->at == '\\';
        size_t length = is_escape ? json_unescape(r, out) : pl_utf8_length(r->at, r->end);
        if (!length) return json_fail(r, is_escape ? "a string has a bad escape" : "a string is not UTF-8");
        if (!is_escape) {
            memcpy(out, r->at, length);
            r->at += length;
        }
        out += length;
    }
    r->at++;
    *count = (uint32_t)(out - *string);
    return true;
}

// Values

// NOLINTBEGIN(misc-no-recursion): no deeper than JSON_MOST_DEPTH
static bool json_read_value(JsonReader *r, Json *value, uint32_t depth);

static bool json_read_items(JsonReader *r, Json *list, JsonKind kind, uint32_t depth) {
    const char *closer = kind == JSON_OBJECT ? "}" : "]";
    list->kind = kind;
    if (depth == JSON_MOST_DEPTH) return json_fail(r, "it is nested too deeply");
    if (json_take(r, closer)) return true;
    const Json **place = &list->first;
    do {
        if (++r->values > JSON_MOST_VALUES) return json_fail(r, "it has too many values");
        Json *item = PL_NEW(r->arena, Json);
        if (!item) return false;
        if (kind == JSON_OBJECT &&
            !(json_take(r, "\"") && json_read_string(r, &item->key, &item->count) && json_take(r, ":")))
            return json_fail(r, "a key and a colon are expected");
        item->count = 0;
        if (!json_read_value(r, item, depth + 1)) return false;
        *place = item;
        place = &item->next;
        list->count++;
    } while (json_take(r, ","));
    return json_take(r, closer) || json_fail(r, "a comma or a closing bracket is expected");
}

static bool json_read_value(JsonReader *r, Json *value, uint32_t depth) {
    if (json_take(r, "{")) return json_read_items(r, value, JSON_OBJECT, depth);
    if (json_take(r, "[")) return json_read_items(r, value, JSON_ARRAY, depth);
    if (json_take(r, "null")) return true;
    if (json_take(r, "\"")) {
        value->kind = JSON_STRING;
        return json_read_string(r, &value->string, &value->count);
    }
    bool is_true = json_take(r, "true");
    if (is_true || json_take(r, "false")) {
        value->kind = JSON_BOOL;
        value->number = is_true;
        return true;
    }
    value->kind = JSON_NUMBER;
    const char *after = pl_real_scan(r->at, r->end, &value->number);
    if (!after) return json_fail(r, "a value is expected");
    if (fabs(value->number) > DBL_MAX) return json_fail(r, "a number is too large");
    r->at = after;
    return true;
}
// NOLINTEND(misc-no-recursion)

const Json *pl_json_read(Arena *arena, const char *text, size_t length, ploy_error *error) {
    if (length > JSON_MOST_BYTES) {
        pl_error(error, PLOY_ERROR_LIMIT, "The message is larger than %d MiB.", JSON_MOST_BYTES >> 20);
        return NULL;
    }
    if (!length) text = "";
    JsonReader r = {arena, text, text + length};
    Json *value = PL_NEW(arena, Json);
    if (value && json_read_value(&r, value, 0) && json_take(&r, "") && r.at == r.end) return value;
    if (arena->starved)
        pl_error(error, PLOY_ERROR_MEMORY, "The game is out of memory.");
    else
        pl_error(error, PLOY_ERROR_FORMAT, "The message is not JSON that can be read: at byte %zu %s.",
                 (size_t)(r.at - text), r.problem ? r.problem : "something follows its end");
    return NULL;
}

const Json *pl_json_member(const Json *object, const char *key) {
    const Json *found = NULL;
    if (!object || object->kind != JSON_OBJECT) return NULL;
    for (const Json *item = object->first; item; item = item->next) {
        if (strcmp(item->key, key) == 0) found = item;
    }
    return found;
}
