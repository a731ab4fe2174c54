// ploy lsp: the life of the language server, and which function each message goes to.
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "console.h"
#include "json_text.h"
#include "lsp/answers.h"
#include "lsp/channel.h"

// Diagnostics wait for so long a pause in the typing.
enum { PAUSE_MILLISECONDS = 30 };

typedef struct Server {
    Editor editor;
    bool is_initialized, is_shut_down, has_changes;
} Server;

static const struct {
    const char *method;
    Answer *answer;
    bool has_position;
} requests[] = {
    {"textDocument/completion", answer_completion, true},
    {"textDocument/hover", answer_hover, true},
    {"textDocument/signatureHelp", answer_signature_help, true},
    {"textDocument/definition", answer_definition, true},
    {"textDocument/references", answer_uses, true},
    {"textDocument/prepareRename", answer_prepare_rename, true},
    {"textDocument/rename", answer_rename, true},
    {"textDocument/documentSymbol", answer_outline, false},
    {"textDocument/formatting", answer_formatting, false},
};

static const char capabilities[] =
    "{\"textDocumentSync\": {\"openClose\": true, \"change\": 1, \"save\": true},"
    " \"completionProvider\": {\"triggerCharacters\": [\".\"]},"
    " \"signatureHelpProvider\": {\"triggerCharacters\": [\"(\", \",\"]},"
    " \"renameProvider\": {\"prepareProvider\": true},"
    " \"hoverProvider\": true, \"definitionProvider\": true, \"referencesProvider\": true,"
    " \"documentSymbolProvider\": true, \"documentFormattingProvider\": true,"
    " \"workspace\": {\"workspaceFolders\": {\"supported\": true, \"changeNotifications\": true}}}";

static const char *const encoding_names[] = {[UTF_16] = "utf-16", [UTF_8] = "utf-8", [UTF_32] = "utf-32"};

// The first that the editor offers.
static Encoding choose_encoding(const json_t *params) {
    const json_t *general = json_object_get(json_object_get(params, "capabilities"), "general");
    const json_t *offered = json_object_get(general, "positionEncodings");
    for (size_t i = 0; i < json_array_size(offered); i++) {
        const char *name = plain_string(json_array_get(offered, i));
        for (size_t known = 0; name && known < COUNT_OF(encoding_names); known++) {
            if (strcmp(name, encoding_names[known]) == 0) return (Encoding)known;
        }
    }
    return UTF_16;
}

static void for_each_folder(Editor *editor, const json_t *folders, void (*act)(Editor *, const json_t *)) {
    for (size_t i = 0; i < json_array_size(folders); i++) act(editor, json_array_get(folders, i));
}

static json_t *initialize(Server *server, const json_t *params) {
    Editor *editor = &server->editor;
    server->is_initialized = true;
    editor->encoding = choose_encoding(params);
    for_each_folder(editor, json_object_get(params, "workspaceFolders"), add_folder);
    json_t *root = json_pack("{sO?}", "uri", json_object_get(params, "rootUri"));
    if (!editor->folders.count) add_folder(editor, root);
    json_decref(root);

    json_t *offer = must(json_loads(capabilities, 0, NULL));
    json_object_set_new(offer, "positionEncoding", json_string(encoding_names[editor->encoding]));
    return json_pack("{so s{ss ss}}", "capabilities", offer, "serverInfo", "name", "ploy", "version",
                     ploy_version());
}

static bool is_position(const json_t *position) {
    const json_t *line = json_object_get(position, "line"),
                 *character = json_object_get(position, "character");
    return json_is_integer(line) && json_is_integer(character) && json_integer_value(line) >= 0 &&
           json_integer_value(character) >= 0;
}

static void answer_about(Editor *editor, json_t *id, const char *path, const json_t *params, Answer *answer) {
    Workspace workspace = workspace_of(editor);
    Compilation compilation;
    Question question = {editor, &workspace, &compilation, params};
    json_t *result = NULL;
    int error = open_compilation(&compilation, &workspace, path);
    if (error) {
        question.refusal = text_of("Cannot read %s: %s.", path, folder_reason(error));
    } else {
        question.offset = byte_at_position(editor, compilation.file, json_object_get(params, "position"));
        result = answer(&question);
        close_compilation(&compilation);
    }
    if (question.refusal)
        send_error(id, RPC_REQUEST_FAILED, question.refusal);
    else
        send_result(id, result);
    free(question.refusal);
    free_workspace(&workspace);
}

static void take_question(Editor *editor, json_t *id, const char *method, const json_t *params) {
    size_t i = 0;
    while (i < COUNT_OF(requests) && strcmp(requests[i].method, method) != 0) i++;
    char *path = path_of_uri(json_object_get(params, "textDocument"));
    if (i == COUNT_OF(requests))
        send_error(id, RPC_METHOD_NOT_FOUND, "There is no such method.");
    else if (!path)
        send_error(id, RPC_INVALID_PARAMS, "The request needs a `textDocument` with a `uri`.");
    else if (requests[i].has_position && !is_position(json_object_get(params, "position")))
        send_error(id, RPC_INVALID_PARAMS, "The request needs a `position` with a `line` and a `character`.");
    else
        answer_about(editor, id, path, params, requests[i].answer);
    free(path);
}

static void take_request(Server *server, json_t *id, const char *method, const json_t *params) {
    bool is_first = strcmp(method, "initialize") == 0;
    if (server->is_shut_down || (is_first && server->is_initialized)) {
        send_error(id, RPC_INVALID_REQUEST,
                   server->is_shut_down ? "It is shut down." : "It is initialized already.");
    } else if (is_first) {
        send_result(id, initialize(server, params));
    } else if (!server->is_initialized) {
        send_error(id, RPC_NOT_INITIALIZED, "`initialize` comes first.");
    } else if (strcmp(method, "shutdown") == 0) {
        server->is_shut_down = true;
        send_result(id, NULL);
    } else {
        take_question(&server->editor, id, method, params);
    }
}

// The server asks for whole texts, and cannot follow an editor that sends pieces.
static void take_text(Editor *editor, const json_t *document, const json_t *holder, bool is_mended) {
    const json_t *text = json_object_get(holder, "text");
    bool is_whole = json_is_string(text) && !json_is_object(json_object_get(holder, "range"));
    if (is_whole) put_document(editor, document, text);
    if (!is_whole || is_mended) doubt_document(editor, document);
}

// Returns whether any script may have changed.
static bool take_notification(Editor *editor, const char *method, const json_t *params, bool is_mended) {
    const json_t *document = json_object_get(params, "textDocument");
    if (strcmp(method, "textDocument/didChange") == 0) {
        const json_t *changes = json_object_get(params, "contentChanges");
        if (json_array_size(changes))
            take_text(editor, document, json_array_get(changes, json_array_size(changes) - 1), is_mended);
        return true;
    }
    if (strcmp(method, "textDocument/didOpen") == 0) {
        take_text(editor, document, document, is_mended);
    } else if (strcmp(method, "textDocument/didClose") == 0) {
        close_document(editor, document);
    } else if (strcmp(method, "workspace/didChangeWorkspaceFolders") == 0) {
        for_each_folder(editor, json_object_get(json_object_get(params, "event"), "removed"), remove_folder);
        for_each_folder(editor, json_object_get(json_object_get(params, "event"), "added"), add_folder);
    } else if (strcmp(method, "textDocument/didSave") != 0 &&
               strcmp(method, "workspace/didChangeWatchedFiles") != 0) {
        return false;
    }
    editor->listed_at = 0;
    return true;
}

// False for `exit`.
static bool take_message(Server *server, const json_t *message, Losses losses) {
    if (losses.has_dropped) doubt_all_documents(&server->editor);
    const char *method = plain_string(json_object_get(message, "method"));
    json_t *id = json_object_get(message, "id");
    const json_t *params = json_object_get(message, "params");
    if (!method && !json_object_get(message, "result") && !json_object_get(message, "error"))
        send_error(id, RPC_INVALID_REQUEST, "A request needs a `method`.");
    else if (method && id)
        take_request(server, id, method, params);
    else if (method && server->is_initialized)
        server->has_changes |= take_notification(&server->editor, method, params, losses.is_mended);
    return id || !method || strcmp(method, "exit") != 0;
}

int perform_lsp(const Options *options) {
    (void)options;
    Server server = {.editor.published = must(json_object())};
    for (bool goes_on = true; goes_on && !output_failed();) {
        if (server.has_changes && !server.is_shut_down && !is_message_coming(PAUSE_MILLISECONDS)) {
            publish_diagnostics(&server.editor);
            server.has_changes = false;
        }
        Losses losses;
        json_t *message = receive_message(&losses);
        goes_on = message && take_message(&server, message, losses);
        json_decref(message);
    }
    free_editor(&server.editor);
    return server.is_shut_down ? EXIT_FINE : EXIT_FAULTS;
}
