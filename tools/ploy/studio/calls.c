// The calls of studio/src/protocol/server.ts, and which function answers each.
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "language.h"
#include "project.h"

// The compiler

static Contents read_for_compiler(void *folder, const char *path) {
    return read_inside(folder, path);
}

static ScriptFolder script_folder(Studio *studio, const Texts *scripts) {
    return (ScriptFolder){scripts->items, scripts->count, read_for_compiler, &studio->folder};
}

// False with a refusal. A draft can be of a file that is yet to be made.
static bool check_file(const Studio *studio, const char *path, bool must_exist, Reply *refusal) {
    int descriptor = -1;
    struct stat about;
    int error = open_inside(&studio->folder, path, &descriptor, &about);
    if (!error) close(descriptor);
    if (!error || (error == ENOENT && !must_exist)) return true;
    *refusal = refuse_file("read", path, error);
    return false;
}

typedef LanguageReply LanguageFunction(const ScriptFolder *folder, const json_t *request);

static Reply ask_compiler(Studio *studio, LanguageFunction *ask, const json_t *request) {
    Reply reply;
    const char *path = path_in(request, "path", SCRIPT_FILE, &reply);
    if (!path || !check_file(studio, path, false, &reply)) return reply;
    Texts scripts = list_scripts_of(studio);
    ScriptFolder folder = script_folder(studio, &scripts);
    LanguageReply given = ask(&folder, request);
    reply = given.answer ? answer(given.answer) : refuse(refusal_named(given.code), "%s", given.error);
    free(given.error);
    free_texts(&scripts);
    return reply;
}

// Games

static Reply call_run(Studio *studio, const json_t *request) {
    Reply reply;
    const char *path = path_in(request, "path", SCRIPT_FILE, &reply), *map = NULL;
    if (!path || !check_file(studio, path, true, &reply)) return reply;
    if (json_object_get(request, "map")) {
        map = path_in(request, "map", MAP_FILE, &reply);
        if (!map || !check_file(studio, map, true, &reply)) return reply;
    }
    const json_t *seed = json_object_get(request, "seed");
    if (seed && (!json_is_integer(seed) || json_integer_value(seed) < 0))
        return refuse(REFUSED_MALFORMED, "`seed` must be a whole number, 0 or more.");

    Texts scripts = list_scripts_of(studio);
    ScriptFolder folder = script_folder(studio, &scripts);
    char *root = find_root_script(&folder, path);
    reply = start_own_run(&studio->own_run, &(RunDef){.program = studio->options->program,
                                                      .folder = studio->folder.path,
                                                      .script = root,
                                                      .map = map,
                                                      .seed = json_integer_value(seed),
                                                      .port = studio->port});
    free(root);
    free_texts(&scripts);
    return reply;
}

static Reply call_stop(Studio *studio, const json_t *request) {
    (void)request;
    stop_own_run(&studio->own_run);
    return answer(json_object());
}

static Reply call_ask(Studio *studio, const json_t *request) {
    return ask_game(&studio->relay, request);
}

// The table

typedef struct Call {
    const char *name;
    Reply (*answer)(Studio *studio, const json_t *request);
    LanguageFunction *of_compiler;
} Call;

static const Call calls[] = {
    {"project", call_project},
    {"read", call_read},
    {"readPiece", call_read_piece},
    {"write", call_write},
    {"addSample", call_add_sample},
    {"analyse", .of_compiler = answer_analyse},
    {"complete", .of_compiler = answer_complete},
    {"references", .of_compiler = answer_references},
    {"dependencies", .of_compiler = answer_dependencies},
    {"run", call_run},
    {"stop", call_stop},
    {"ask", call_ask},
};

Reply make_call(Studio *studio, const char *name, Connection *connection) {
    for (const Call *call = calls; call < calls + COUNT_OF(calls); call++) {
        if (strcmp(call->name, name) != 0) continue;
        Reply request = read_request(connection);
        if (request.status != STATUS_FINE) return request;
        Reply reply = call->answer ? call->answer(studio, request.body)
                                   : ask_compiler(studio, call->of_compiler, request.body);
        json_decref(request.body);
        return reply;
    }
    return refuse(REFUSED_MISSING, "The studio has no call `%.100s`.", name);
}
