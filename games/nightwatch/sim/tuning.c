#include "sim/tuning.h"

#include <ctype.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/host.h"
#include "sim/minds.h"

enum { LONGEST_NAME = 100 }; // as in the language

// ---- Names

static const ploy_declaration *next_constant(const Night *night, uint32_t *index) {
    const ploy_declaration *declaration;
    do {
        declaration = ploy_script_declaration(night->world, (*index)++);
    } while (declaration && declaration->kind != PLOY_DECLARED_CONSTANT);
    return declaration;
}

// The edits that make one name the other, whatever their case.
static size_t edit_distance(const char *wanted, const char *name) {
    size_t length = strlen(wanted), row[LONGEST_NAME + 1];
    for (size_t i = 0; i <= length; i++) row[i] = i;
    for (; *name; name++) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i <= length; i++) {
            size_t best = diagonal + (tolower((unsigned char)wanted[i - 1]) != tolower((unsigned char)*name));
            diagonal = row[i];
            if (row[i] + 1 < best) best = row[i] + 1;
            row[i] = row[i - 1] + 1 < best ? row[i - 1] + 1 : best;
        }
    }
    return row[length];
}

typedef struct Search {
    const char *wanted;
    const char *nearest; // or NULL, if none is near
    size_t distance;
} Search;

// True if it is the very name.
static bool consider(Search *search, const char *name) {
    size_t distance = edit_distance(search->wanted, name);
    if (distance < search->distance) *search = (Search){search->wanted, name, distance};
    return strcmp(search->wanted, name) == 0;
}

// ---- Values

// To the host a duration is a float, so only the compiler can tell.
static bool is_duration(const Night *night, const Minds *minds, const char *name) {
    char probe[LONGEST_NAME + 64];
    snprintf(probe, sizeof probe, "const ASKED_BY_THE_GAME: duration = %s", name);
    return minds_accept(night, minds, probe);
}

// Reads a finite decimal number, and returns the text after it; or NULL.
static const char *read_float(const char *text, float *number) {
    char *end;
    *number = strtof(text, &end);
    bool is_decimal = end > text && strspn(text, "0123456789+-.eE") >= (size_t)(end - text);
    return is_decimal && *number >= -FLT_MAX && *number <= FLT_MAX ? end : NULL;
}

static bool read_floats(const char *text, float *numbers, int count) {
    for (int i = 0; i < count; i++) {
        text = read_float(text, &numbers[i]);
        if (!text || *text++ != (i + 1 < count ? ',' : '\0')) return false;
    }
    return true;
}

static bool read_duration(const char *text, float *seconds) {
    const char *unit = read_float(text, seconds);
    if (!unit || strcmp(unit, "ms") != 0) return unit && strcmp(unit, "s") == 0;
    *seconds /= 1000;
    return true;
}

static bool read_int(const char *text, int32_t *number) {
    char *end;
    long long wide = strtoll(text, &end, 10);
    *number = (int32_t)wide;
    return end > text && !*end && wide >= INT32_MIN && wide <= INT32_MAX;
}

// Reads a value of the kind that `value` has. Returns NULL, or else what it needs.
static const char *read_value(const char *text, bool as_duration, ploy_value *value) {
    float parts[3] = {0};
    bool is_read;
    switch (value->kind) {
    case PLOY_KIND_BOOL:
        value->as.boolean = strcmp(text, "true") == 0;
        return value->as.boolean || strcmp(text, "false") == 0 ? NULL : "true or false";
    case PLOY_KIND_INT: return read_int(text, &value->as.i32) ? NULL : "a whole number of 32 bits";
    case PLOY_KIND_VEC2:
        is_read = read_floats(text, parts, 2);
        value->as.vec2 = (ploy_vec2){parts[0], parts[1]};
        return is_read ? NULL : "two numbers, such as 1,2";
    case PLOY_KIND_VEC3:
        is_read = read_floats(text, parts, 3);
        value->as.vec3 = (ploy_vec3){parts[0], parts[1], parts[2]};
        return is_read ? NULL : "three numbers, such as 1,2,3";
    default:
        if (as_duration)
            return read_duration(text, &value->as.f32) ? NULL : "a duration, such as 1.5s or 250ms";
        return read_floats(text, &value->as.f32, 1) ? NULL : "a number";
    }
}

static void write_value(Tunable *tunable, const ploy_value *value, bool as_duration) {
    char *text = tunable->value;
    size_t size = sizeof tunable->value;
    switch (value->kind) {
    case PLOY_KIND_BOOL: snprintf(text, size, "%s", value->as.boolean ? "true" : "false"); break;
    case PLOY_KIND_INT: snprintf(text, size, "%ld", (long)value->as.i32); break;
    case PLOY_KIND_VEC2:
        snprintf(text, size, "%g,%g", (double)value->as.vec2.x, (double)value->as.vec2.y);
        break;
    case PLOY_KIND_VEC3:
        snprintf(text, size, "%g,%g,%g", (double)value->as.vec3.x, (double)value->as.vec3.y,
                 (double)value->as.vec3.z);
        break;
    default: snprintf(text, size, "%g%s", (double)value->as.f32, as_duration ? "s" : "");
    }
}

// False for a list or a string.
static bool get_constant(const Night *night, const Minds *minds, const char *name, ploy_value *value,
                         bool *as_duration) {
    if (ploy_constant_get(night->world, name, value) != PLOY_OK || value->kind == PLOY_KIND_UINT64)
        return false;
    *as_duration = value->kind == PLOY_KIND_FLOAT && is_duration(night, minds, name);
    return true;
}

// ---- All together

static ploy_status tune_rule(Night *night, const Rule *rule, const char *text, ploy_error *error) {
    float value;
    if (!read_floats(text, &value, 1) || !rule_allows(rule, value))
        return night_error(error, PLOY_ERROR_ARGUMENT, "%s needs a number from %g to %.0f", rule->name,
                           (double)rule->least, (double)RULE_LIMIT);
    rule_set(&night->rules, rule, value);
    return PLOY_OK;
}

static ploy_status tune_constant(Night *night, const Minds *minds, const char *name, const char *text,
                                 ploy_error *error) {
    ploy_value value;
    bool as_duration;
    if (!get_constant(night, minds, name, &value, &as_duration))
        return night_error(error, PLOY_ERROR_ARGUMENT, "%s is a list or a string, which cannot be set", name);
    const char *need = read_value(text, as_duration, &value);
    if (need) return night_error(error, PLOY_ERROR_ARGUMENT, "%s needs %s", name, need);
    return ploy_constant_set(night->world, name, &value) == PLOY_OK ? PLOY_OK
                                                                    : night_world_error(night->world, error);
}

ploy_status night_tune(Night *night, const Minds *minds, const char *setting, ploy_error *error) {
    size_t length = strcspn(setting, "=");
    if (!setting[length] || length == 0 || length > LONGEST_NAME)
        return night_error(error, PLOY_ERROR_ARGUMENT, "it must be NAME=VALUE");
    char name[LONGEST_NAME + 1] = {0};
    memcpy(name, setting, length);
    const char *text = setting + length + 1;

    Search search = {.wanted = name, .distance = 2 + length / 4};
    for (const Rule *rule = all_rules; rule->name; rule++) {
        if (consider(&search, rule->name)) return tune_rule(night, rule, text, error);
    }
    uint32_t index = 0;
    for (const ploy_declaration *constant; (constant = next_constant(night, &index)) != NULL;) {
        if (consider(&search, constant->name)) return tune_constant(night, minds, name, text, error);
    }
    if (!search.nearest)
        return night_error(error, PLOY_ERROR_ARGUMENT, "there is no rule or constant %s", name);
    return night_error(error, PLOY_ERROR_ARGUMENT, "there is no rule or constant %s; did you mean %s?", name,
                       search.nearest);
}

void night_list_tunables(Night *night, const Minds *minds, void (*show)(void *user, const Tunable *tunable),
                         void *user) {
    for (const Rule *rule = all_rules; rule->name; rule++) {
        Tunable tunable = {.name = rule->name, .doc = rule->meaning};
        write_value(&tunable, PLOY_FLOAT(rule_get(&night->rules, rule)), false);
        show(user, &tunable);
    }
    uint32_t index = 0;
    for (const ploy_declaration *constant; (constant = next_constant(night, &index)) != NULL;) {
        ploy_value value;
        bool as_duration;
        if (!get_constant(night, minds, constant->name, &value, &as_duration)) continue;
        Tunable tunable = {.name = constant->name, .doc = constant->doc, .file = constant->place.file};
        write_value(&tunable, &value, as_duration);
        show(user, &tunable);
    }
}
