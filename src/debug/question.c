#include "debug/question.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

bool pl_refuse_for_memory(Question *q) {
    if (!q->refusal) q->refusal = "The game is out of memory.";
    return false;
}

bool pl_refuse(Question *q, const char *format, ...) {
    if (q->refusal) return false;
    va_list arguments;
    va_start(arguments, format);
    const char *refusal = pl_arena_print_list(q->arena, format, arguments);
    va_end(arguments);
    if (*refusal) q->refusal = refusal;
    return pl_refuse_for_memory(q);
}

const char *pl_without_function(const char *message) {
    size_t length = strspn(message, "abcdefghijklmnopqrstuvwxyz_");
    return length && strncmp(message + length, ": ", 2) == 0 ? message + length + 2 : message;
}

bool pl_is_given(const Json *object, const char *key) {
    const Json *member = pl_json_member(object, key);
    return member && member->kind != JSON_NULL;
}

const Json *pl_given(Question *q, const Json *object, const char *key, JsonKind kind) {
    static const char *const kinds[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    static const Json nothing = {.string = ""};
    const Json *member = pl_json_member(object, key);
    if (member && member->kind == kind) return member;
    pl_refuse(q, "The question needs `%s` to be %s.", key, kinds[kind]);
    return &nothing;
}

const char *pl_given_text(Question *q, const Json *object, const char *key) {
    const Json *member = pl_given(q, object, key, JSON_STRING);
    if (strlen(member->string) != member->count) pl_refuse(q, "The question has a NUL in `%s`.", key);
    return member->string;
}

bool pl_given_bool(Question *q, const Json *object, const char *key) {
    return pl_given(q, object, key, JSON_BOOL)->number != 0;
}

int64_t pl_given_integer(Question *q, const Json *object, const char *key, int64_t least, int64_t most) {
    double number = pl_given(q, object, key, JSON_NUMBER)->number;
    bool is_exact = number >= (double)-PL_JSON_MOST_INTEGER && number <= (double)PL_JSON_MOST_INTEGER;
    int64_t whole = is_exact ? (int64_t)number : 0;
    if (is_exact && (double)whole == number && whole >= least && whole <= most) return whole;
    pl_refuse(q, "The question needs `%s` to be a whole number from %" PRId64 " to %" PRId64 ".", key, least,
              most);
    return least;
}

ploy_agent pl_given_agent(Question *q, const Json *object, const char *key) {
    const char *id = pl_given_text(q, object, key);
    size_t length = strlen(id);
    if (length && length <= 16 && strspn(id, "0123456789abcdefABCDEF") == length)
        return (ploy_agent){strtoull(id, NULL, 16)};
    pl_refuse(q, "The question needs `%s` to be the id of an agent.", key);
    return PLOY_NONE;
}

void pl_answer_id(JsonWriter *w, const char *key, ploy_agent agent) {
    char id[24];
    (void)snprintf(id, sizeof id, "%" PRIx64, agent.bits);
    pl_json_string(w, key, id);
}

void pl_answer_agent(JsonWriter *w, const char *key, const World *world, ploy_agent agent) {
    if (!ploy_agent_number(agent)) {
        pl_json_null(w, key);
        return;
    }
    char name[PLOY_MAX_NAME + 32];
    Text text = pl_text(name, sizeof name);
    pl_agent_print_name(world, &text, agent);
    if (strcmp(name, "none") == 0) { // it is of a tick that has been undone, and its type is not known now
        text = pl_text(name, sizeof name);
        pl_text_add(&text, "#%" PRIu64, ploy_agent_number(agent));
    }
    pl_json_object(w, key);
    pl_answer_id(w, "id", agent);
    pl_json_string(w, "name", name);
    pl_json_end_object(w);
}

void pl_answer_place(JsonWriter *w, const char *key, const char *file, uint32_t line, uint32_t column) {
    if (!file || !*file || !line) {
        pl_json_null(w, key);
        return;
    }
    pl_json_object(w, key);
    pl_json_string(w, "file", file);
    pl_json_integer(w, "line", line);
    pl_json_integer(w, "column", column);
    pl_json_end_object(w);
}
