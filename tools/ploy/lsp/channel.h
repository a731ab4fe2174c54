// JSON-RPC over standard input and output, framed as the Language Server Protocol has it.
#ifndef PLOY_TOOL_LSP_CHANNEL_H
#define PLOY_TOOL_LSP_CHANNEL_H

#include <stdbool.h>

#include <jansson.h>

enum {
    RPC_PARSE_ERROR = -32700,
    RPC_INVALID_REQUEST = -32600,
    RPC_METHOD_NOT_FOUND = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_NOT_INITIALIZED = -32002,
    RPC_REQUEST_FAILED = -32803,
};

// What has not come through as the editor sent it.
typedef struct Losses {
    bool has_dropped; // a message before this one
    bool is_mended;   // this one had what is no Unicode, which became U+FFFD
} Losses;

// The next message that is a JSON object, to json_decref; others are answered with an error. NULL at the end
// of the input, or after a message on stderr if its frames cannot be told apart.
json_t *receive_message(Losses *losses);

// Whether more input comes within that time.
bool is_message_coming(int milliseconds);

// These take over `result` and `params`, which may be NULL for null.
void send_result(json_t *id, json_t *result);
void send_error(json_t *id, int code, const char *message);
void send_notification(const char *method, json_t *params);

#endif
