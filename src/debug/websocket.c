// A client's random key and masks are there to fool no proxy, and there is none within one machine. So the
// key is fixed, and the mask is zero.
#include "debug/websocket.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/buffer.h"
#include "base/error.h"
#include "debug/json.h"
#include "debug/sockets.h"

#define WS_KEY "cGxveSBzdHVkaW8gZ2FtZQ=="
#define WS_ACCEPT "0MDWGb5p2IPiHYaCL3VFxr8hXSI=" // what a server makes of that

#define WS_RETRY_SECONDS 0.5
#define WS_QUIET_SECONDS 2.0 // until a ping

enum {
    WS_CONTINUATION,
    WS_TEXT,
    WS_BINARY,
    WS_CLOSE = 8,
    WS_PING,
    WS_PONG,
    WS_FINAL = 0x80,
    WS_MASKED = 0x80
};
enum { WS_LONGEST_PATH = 200, WS_LONGEST_HEAD = 8192, WS_READ_BYTES = 256 << 10, WS_FRAMES_A_CALL = 256 };

struct WebSocket {
    const ploy_allocator *allocator;
    const double *now;
    uint16_t port;
    char path[WS_LONGEST_PATH + 1]; // without a `/` at its end

    Socket socket;
    bool is_open; // the server has agreed
    uint32_t connections;
    double next_try, heard_at, pinged_at;

    // Each buffer has been used up to the count beside it. `in` is read into only when it has no whole frame,
    // and `out` takes a message only when it is empty, so neither outgrows one message by much.
    Buffer in, out;
    uint32_t taken, sent;
    Buffer message;
    bool is_message_begun;
};

static void ws_drop(WebSocket *ws) {
    if (ws->socket != NO_SOCKET) pl_socket_close(ws->socket);
    PL_ARRAY_FREE(ws->allocator, ws->in);
    PL_ARRAY_FREE(ws->allocator, ws->out);
    PL_ARRAY_FREE(ws->allocator, ws->message);
    ws->in = ws->out = ws->message = (Buffer){0};
    ws->taken = ws->sent = 0;
    ws->is_open = ws->is_message_begun = false;
    ws->socket = NO_SOCKET;
    ws->next_try = *ws->now + WS_RETRY_SECONDS;
}

static bool ws_append(WebSocket *ws, Buffer *buffer, const void *bytes, size_t count) {
    if (!PL_RESERVE(ws->allocator, *buffer, buffer->count + count + 1)) return false;
    pl_copy(buffer->items + buffer->count, bytes, count);
    buffer->count += (uint32_t)count;
    return true;
}

// Bytes. False means that the connection is over, here and below.

static bool ws_flush(WebSocket *ws) {
    ptrdiff_t sent =
        ws->out.count ? pl_socket_send(ws->socket, ws->out.items + ws->sent, ws->out.count - ws->sent) : 0;
    if (sent > 0) ws->sent += (uint32_t)sent;
    if (ws->sent == ws->out.count) ws->sent = ws->out.count = 0;
    return sent >= 0;
}

static bool ws_fill(WebSocket *ws) {
    Buffer *in = &ws->in;
    if (!PL_RESERVE(ws->allocator, *in, in->count - ws->taken + WS_READ_BYTES + 1U) || !in->items)
        return false;
    if (ws->taken) memmove(in->items, in->items + ws->taken, in->count -= ws->taken);
    ws->taken = 0;
    ptrdiff_t received = pl_socket_receive(ws->socket, in->items + in->count, WS_READ_BYTES);
    if (received > 0) {
        in->count += (uint32_t)received;
        ws->heard_at = *ws->now;
    }
    in->items[in->count] = 0;
    return received >= 0;
}

// Frames

static bool ws_put_frame(WebSocket *ws, unsigned opcode, const void *bytes, size_t count) {
    size_t extra = count < 126 ? 0 : count <= UINT16_MAX ? 2 : 8;
    unsigned char head[14] = {(unsigned char)(WS_FINAL | opcode),
                              (unsigned char)(WS_MASKED | (extra == 8 ? 127
                                                           : extra    ? 126
                                                                      : count))};
    for (size_t i = 0; i < extra; i++) head[1 + extra - i] = (unsigned char)((uint64_t)count >> 8 * i);
    return ws_append(ws, &ws->out, head, 6 + extra) && ws_append(ws, &ws->out, bytes, count) && ws_flush(ws);
}

typedef struct WsFrame {
    unsigned opcode;
    bool is_final;
    const unsigned char *bytes; // NULL until all of it has come
    size_t count;
} WsFrame;

static bool ws_take_frame(WebSocket *ws, WsFrame *frame) {
    *frame = (WsFrame){0};
    size_t have = ws->in.count - ws->taken;
    if (have < 2) return true;
    const unsigned char *head = ws->in.items + ws->taken;
    size_t extra = head[1] == 127 ? 8 : head[1] == 126 ? 2 : 0;
    if (head[0] & 0x70 || head[1] & WS_MASKED) return false;
    if (have < 2 + extra) return true;
    uint64_t count = extra ? 0 : head[1];
    for (size_t i = 0; i < extra; i++) count = count << 8 | head[2 + i];
    unsigned opcode = head[0] & 0x0FU;
    size_t most = opcode >= WS_CLOSE ? 125 : JSON_MOST_BYTES - (ws->is_message_begun ? ws->message.count : 0);
    if (count > most) return false;
    if (have - 2 - extra < count) return true;
    *frame = (WsFrame){opcode, head[0] & WS_FINAL, head + 2 + extra, (size_t)count};
    ws->taken += (uint32_t)(2 + extra + count);
    return true;
}

static bool ws_hear_frame(WebSocket *ws, const WsFrame *frame) {
    // With more on its way, the server will see that we are alive.
    if (frame->opcode == WS_PING)
        return ws->out.count || ws_put_frame(ws, WS_PONG, frame->bytes, frame->count);
    if (frame->opcode > WS_BINARY) return frame->opcode == WS_PONG;
    if (ws->is_message_begun != (frame->opcode == WS_CONTINUATION)) return false;
    if (!ws->is_message_begun) ws->message.count = 0;
    ws->is_message_begun = !frame->is_final;
    return ws_append(ws, &ws->message, frame->bytes, frame->count);
}

// Opening

static bool ws_begin(WebSocket *ws) {
    char request[WS_LONGEST_PATH + 256];
    int length =
        snprintf(request, sizeof request,
                 "GET %s/game HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                 "Sec-WebSocket-Key: " WS_KEY "\r\nSec-WebSocket-Version: 13\r\n\r\n",
                 ws->path, (unsigned)ws->port);
    ws->socket = pl_socket_open(ws->port);
    ws->heard_at = *ws->now;
    return ws->socket != NO_SOCKET && ws_append(ws, &ws->out, request, (size_t)length);
}

static bool ws_await_agreement(WebSocket *ws) {
    static const char agreed[] = "HTTP/1.1 101";
    if (!ws_fill(ws)) return false;
    const char *head = (const char *)ws->in.items, *end = strstr(head, "\r\n\r\n");
    if (!end) return ws->in.count < WS_LONGEST_HEAD;
    const char *accept = strstr(head, WS_ACCEPT);
    ws->taken = (uint32_t)(end + 4 - head);
    ws->is_open = strncmp(head, agreed, sizeof agreed - 1) == 0 && accept && accept < end;
    ws->connections += ws->is_open;
    return ws->is_open;
}

static bool ws_keep_up(WebSocket *ws) {
    double now = *ws->now;
    if (ws->socket == NO_SOCKET && !ws_begin(ws)) return false;
    if (!ws_flush(ws) || now - ws->heard_at > PL_PATIENCE) return false;
    if (!ws->is_open) return ws_await_agreement(ws);
    if (ws->out.count || now - ws->heard_at < WS_QUIET_SECONDS || now - ws->pinged_at < WS_QUIET_SECONDS)
        return true;
    ws->pinged_at = now;
    return ws_put_frame(ws, WS_PING, "", 0);
}

// The transport

static uint32_t ws_connection(void *user) {
    WebSocket *ws = user;
    if ((ws->socket != NO_SOCKET || *ws->now >= ws->next_try) && !ws_keep_up(ws)) ws_drop(ws);
    return ws->is_open ? ws->connections : 0;
}

static bool ws_send(void *user, const char *message, size_t length) {
    WebSocket *ws = user;
    if (!ws->is_open || ws->out.count) return false;
    if (!ws_put_frame(ws, WS_TEXT, message, length)) ws_drop(ws);
    return ws->is_open;
}

static const char *ws_receive(void *user, size_t *length) {
    WebSocket *ws = user;
    bool has_filled = false;
    for (int i = 0; ws->is_open && i < WS_FRAMES_A_CALL; i++) {
        WsFrame frame;
        bool is_well = ws_take_frame(ws, &frame);
        if (is_well && !frame.bytes && has_filled) break;
        has_filled |= !frame.bytes;
        if (!is_well || !(frame.bytes ? ws_hear_frame(ws, &frame) : ws_fill(ws))) {
            ws_drop(ws);
        } else if (frame.bytes && frame.opcode <= WS_BINARY && frame.is_final) {
            *length = ws->message.count;
            return (const char *)ws->message.items;
        }
    }
    return NULL;
}

ploy_transport pl_websocket_transport(WebSocket *ws) {
    return (ploy_transport){sizeof(ploy_transport), ws, ws_connection, ws_send, ws_receive};
}

// Making one

static bool ws_skip(const char **text, const char *start) {
    bool begins_so = strncmp(*text, start, strlen(start)) == 0;
    if (begins_so) *text += strlen(start);
    return begins_so;
}

static bool ws_read_address(WebSocket *ws, const char *at) {
    if (!ws_skip(&at, "http://") || !(ws_skip(&at, "127.0.0.1:") || ws_skip(&at, "localhost:"))) return false;
    size_t digits = strspn(at, "0123456789");
    unsigned long port = digits && digits <= 5 ? strtoul(at, NULL, 10) : 0;
    at += digits;
    size_t length = strcspn(at, "?#"); // a browser may have added to it
    if (!port || port > UINT16_MAX || *at != '/' || length > WS_LONGEST_PATH) return false;
    for (size_t i = 0; i < length; i++) {
        if ((unsigned char)at[i] <= ' ' || (unsigned char)at[i] > '~') return false;
    }
    ws->port = (uint16_t)port;
    memcpy(ws->path, at, length - (at[length - 1] == '/'));
    return *ws->path;
}

WebSocket *pl_websocket_create(const ploy_allocator *allocator, const char *address, const double *now,
                               ploy_error *error) {
    WebSocket own = {allocator, now, .socket = NO_SOCKET};
    if (!ws_read_address(&own, address)) {
        pl_error(error, PLOY_ERROR_ARGUMENT,
                 "ploy_debugger_create: the address must be as `ploy studio` prints it, "
                 "http://127.0.0.1:PORT/TOKEN/");
        return NULL;
    }
    if (!pl_sockets_begin()) {
        pl_error(error, PLOY_ERROR_REFUSED,
                 "ploy_debugger_create: this platform has no sockets; give a `transport`");
        return NULL;
    }
    WebSocket *ws = pl_alloc(allocator, 1, sizeof *ws);
    if (ws) return memcpy(ws, &own, sizeof own);
    pl_sockets_end();
    pl_error(error, PLOY_ERROR_MEMORY, "ploy_debugger_create: out of memory");
    return NULL;
}

void pl_websocket_free(WebSocket *ws) {
    if (!ws) return;
    if (ws->is_open && !ws->out.count) ws_put_frame(ws, WS_CLOSE, "", 0);
    ws_drop(ws);
    pl_sockets_end();
    pl_free(ws->allocator, ws, 1, sizeof *ws);
}
