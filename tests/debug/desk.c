#include "desk.h"

#include <stdio.h>
#include <stdlib.h>

static uint32_t desk_connection(void *user) {
    return ((Desk *)user)->connection;
}

static bool desk_take(void *user, const char *message, size_t length) {
    Desk *desk = user;
    if (desk->takes_nothing) return false;
    desk->message = pl_arena_text(&desk->arena, message, length);
    desk->message_length = length;
    desk->sent++;
    return true;
}

static const char *desk_give(void *user, size_t *length) {
    Desk *desk = user;
    const char *question = desk->question;
    *length = desk->question_length;
    desk->question = NULL;
    desk->received += question != NULL;
    return question;
}

static void tick_plainly(Desk *desk) {
    ploy_world_tick(desk->world, 1.0 / 60);
}

bool desk_open(Desk *desk, ploy_world *world, ploy_debugger_def def) {
    *desk = (Desk){world, .tick = tick_plainly, .connection = 1,
                   .transport = {sizeof(ploy_transport), desk, desk_connection, desk_take, desk_give}};
    def.size = sizeof def;
    def.transport = &desk->transport;
    desk->debugger = ploy_debugger_create(world, &def);
    ploy_debugger_poll(desk->debugger);
    return desk->debugger != NULL;
}

void desk_close(Desk *desk) {
    ploy_debugger_free(desk->debugger);
    pl_arena_free(&desk->arena);
}

ploy_world *desk_world(const char *script, test_allocator *memory) {
    ploy_allocator allocator = memory ? test_allocator_hook(memory) : (ploy_allocator){0};
    ploy_world *world = ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = allocator), NULL);
    ploy_source source = {"main.ploy", script};
    OK(ploy_script_load(world, PLOY_DEF(ploy_script_def, .sources = &source, .source_count = 1,
                                        .diagnose = ploy_diagnose_to_file)));
    return world;
}

void desk_run(Desk *desk, int updates) {
    while (updates--) {
        if (ploy_debugger_update(desk->debugger)) desk->tick(desk);
    }
}

void desk_wait(Desk *desk, double seconds) {
    desk->debugger->now += seconds;
    ploy_debugger_poll(desk->debugger);
}

// Asking

const Json *desk_exchange(Desk *desk, const char *bytes, size_t length) {
    ploy_debugger *debugger = desk->debugger;
    desk->question = bytes;
    desk->question_length = length;
    uint32_t sent = desk->sent;
    for (int polls = 0; desk->sent == sent; polls++) {
        if (polls == 100000) fail_msg("there is no reply to %.200s", bytes);
        debugger->talk.waiting_since =
            debugger->now; // however slow the machine, a seek is answered on arrival
        if (debugger->pace.steps)
            desk_run(desk, 1);
        else
            ploy_debugger_poll(debugger);
    }
    ploy_error error;
    const Json *reply = pl_json_read(&desk->arena, desk->message, desk->message_length, &error);
    if (!reply) fail_msg("%s: %.300s", error.message, desk->message);
    return reply;
}

const Json *desk_try(Desk *desk, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *members = pl_arena_print_list(&desk->arena, format, arguments);
    va_end(arguments);
    char *question = (char *)pl_arena_print(&desk->arena, "{'id': %ld, 'ask': '%s'%s%s}",
                                            (long)++desk->last_id, name, *members ? ", " : "", members);
    for (char *quote = question; (quote = strchr(quote, '\'')) != NULL;) *quote = '"';
    const Json *reply = desk_exchange(desk, question, strlen(question));
    const Json *id = desk_at(reply, "id");
    assert_true(id->kind == JSON_NULL || id->number == (double)desk->last_id);
    return reply;
}

const Json *desk_answer_in(const Json *reply) {
    const Json *error = pl_json_member(reply, "error");
    if (error) fail_msg("it is refused: %s", error->string);
    return desk_at(reply, "answer");
}

const char *desk_error_in(const Json *reply) {
    assert_null(pl_json_member(reply, "answer"));
    return desk_text(reply, "error");
}

const char *desk_quote(Desk *desk, const char *text) {
    JsonWriter w = {&desk->arena.allocator};
    pl_json_string(&w, NULL, text);
    const char *quoted = pl_arena_text(&desk->arena, w.text.items, w.text.count);
    pl_json_writer_free(&w);
    return quoted;
}

// Reading answers

const Json *desk_at(const Json *json, const char *path) {
    for (const char *at = path; json && *at; at += *at == '.') {
        char key[64];
        at += snprintf(key, sizeof key, "%.*s", (int)strcspn(at, "."), at);
        if (json->kind != JSON_ARRAY) {
            json = pl_json_member(json, key);
            continue;
        }
        json = json->first;
        for (long index = strtol(key, NULL, 10); json && index; index--) json = json->next;
    }
    static const Json nothing = {.string = ""};
    if (!json) fail_msg("the answer has no %s", path);
    return json ? json : &nothing;
}

static const Json *desk_of_kind(const Json *json, const char *path, JsonKind kind) {
    json = desk_at(json, path);
    if (json->kind != kind) fail_msg("%s is of the kind %d, and not %d", path, json->kind, kind);
    return json;
}

int64_t desk_number(const Json *json, const char *path) {
    return (int64_t)desk_of_kind(json, path, JSON_NUMBER)->number;
}

bool desk_bool(const Json *json, const char *path) {
    return desk_of_kind(json, path, JSON_BOOL)->number != 0;
}

const char *desk_text(const Json *json, const char *path) {
    return desk_of_kind(json, path, JSON_STRING)->string;
}

const Json *desk_named(const Json *list, const char *name) {
    const Json *item = list->first;
    while (item && strcmp(desk_text(item, "name"), name) != 0) item = item->next;
    if (!item) fail_msg("the list has no %s", name);
    return item;
}

const char *desk_id(Desk *desk, const char *name) {
    const Json *page = desk_ask(desk, "agents", "'search': '%s', 'skip': 0, 'most': 1", name);
    return desk_text(desk_named(desk_at(page, "agents"), name), "id");
}

// Recordings

const Json *desk_upload(Desk *desk, const Buffer *recording) {
    enum { PIECE = 4000 }; // no multiple of 3, so that each has padding
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (uint32_t offset = 0;; offset += PIECE) {
        uint32_t count = recording->count - offset < PIECE ? recording->count - offset : PIECE;
        char text[2 * PIECE] = "", *out = text;
        for (uint32_t i = 0; i < count; i += 3) {
            uint32_t bits = 0;
            for (uint32_t k = 0; k < 3; k++)
                bits = bits << 8 | (i + k < count ? recording->items[offset + i + k] : 0U);
            for (uint32_t k = 0; k < 4; k++)
                *out++ = (char)(i + k <= count ? digits[bits >> (18 - 6 * k) & 63] : '=');
        }
        bool is_last = offset + count == recording->count;
        const Json *reply =
            desk_try(desk, "recording", "'name': 'bug.rec', 'offset': %u, 'bytes': '%s', 'isLast': %s",
                     offset, text, is_last ? "true" : "false");
        if (is_last || pl_json_member(reply, "error")) return reply;
    }
}

bool desk_keep_piece(void *buffer, const void *bytes, size_t count) {
    Buffer *to = buffer;
    if (!PL_RESERVE(&(ploy_allocator){0}, *to, to->count + count)) return false;
    pl_copy(to->items + to->count, bytes, count);
    to->count += (uint32_t)count;
    return true;
}
