#include "lsp/channel.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "console.h"
#include "escape.h"
#include "json_text.h"

enum { MOST_HEADER_BYTES = 1024, MOST_MESSAGE_BYTES = 64 << 20 };

// The input has no buffer, so that poll can tell whether any is left.
static bool read_exactly(char *bytes, size_t count) {
    while (count) {
        ssize_t got = read(STDIN_FILENO, bytes, count);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) return false;
        bytes += got;
        count -= (size_t)got;
    }
    return true;
}

static bool skip_bytes(unsigned long long count) {
    char bytes[4096];
    for (size_t some; count; count -= some) {
        some = count < sizeof bytes ? (size_t)count : sizeof bytes;
        if (!read_exactly(bytes, some)) return false;
    }
    return true;
}

// False at the end of the input, or if the line is too long.
static bool read_line(char line[MOST_HEADER_BYTES]) {
    for (size_t length = 0; length < MOST_HEADER_BYTES; length++) {
        if (!read_exactly(line + length, 1)) return false;
        if (line[length] != '\n') continue;
        line[length && line[length - 1] == '\r' ? length - 1 : length] = '\0';
        return true;
    }
    complain("a header is longer than %d bytes", MOST_HEADER_BYTES);
    return false;
}

static bool read_headers(unsigned long long *length) {
    static const char name[] = "Content-Length:";
    char line[MOST_HEADER_BYTES], *end = NULL;
    bool has_length = false;
    do {
        if (!read_line(line)) return false;
        if (strncasecmp(line, name, strlen(name)) != 0) continue;
        *length = strtoull(line + strlen(name), &end, 10);
        has_length = !*end && end > line + strlen(name) && !strchr(line + strlen(name), '-');
    } while (*line);
    if (!has_length) complain("a message lacks its Content-Length; `ploy lsp` is for an editor to start");
    return has_length;
}

// An editor sends what its buffer has, be it a stray byte or half of a surrogate pair. Whole pairs go too.
static json_t *parse_mended(const char *bytes) {
    char *text = valid_utf8(bytes);
    for (char *at = text; (at = strstr(at, "\\u")) != NULL; at += 2) {
        if (strspn(at + 2, "0123456789abcdefABCDEF") >= 4 && strchr("dD", at[2]) && at[3] >= '8')
            memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
    }
    json_t *message = json_loads(text, JSON_ALLOW_NUL, NULL);
    free(text);
    return message;
}

json_t *receive_message(Losses *losses) {
    *losses = (Losses){0};
    for (unsigned long long length = 0; read_headers(&length); losses->has_dropped = true) {
        if (length > MOST_MESSAGE_BYTES) {
            send_error(NULL, RPC_INVALID_REQUEST, "A message can have 64 MiB at most.");
            if (!skip_bytes(length)) return NULL;
            continue;
        }
        char *bytes = allocate((size_t)length + 1, 1);
        bool is_whole = read_exactly(bytes, (size_t)length);
        json_error_t error;
        json_t *message = json_loadb(bytes, (size_t)length, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
        losses->is_mended = !message;
        if (!message) message = parse_mended(bytes);
        free(bytes);
        if (is_whole && json_is_object(message)) return message;
        if (is_whole && message) send_error(NULL, RPC_INVALID_REQUEST, "A message must be an object.");
        if (is_whole && !message) send_error(NULL, RPC_PARSE_ERROR, error.text);
        json_decref(message);
    }
    return NULL;
}

bool is_message_coming(int milliseconds) {
    return poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, milliseconds) > 0;
}

static void send_message(json_t *message) {
    json_object_set_new(must(message), "jsonrpc", json_string("2.0"));
    char *text = json_text(message);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(stdout);
    free(text);
    json_decref(message);
}

void send_result(json_t *id, json_t *result) {
    send_message(json_pack("{sO? so?}", "id", id, "result", result));
}

void send_error(json_t *id, int code, const char *message) {
    send_message(
        json_pack("{sO? s{si so}}", "id", id, "error", "code", code, "message", lossy_string(message)));
}

void send_notification(const char *method, json_t *params) {
    send_message(json_pack("{ss so?}", "method", method, "params", params));
}
