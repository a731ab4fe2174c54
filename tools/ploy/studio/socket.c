#include "socket.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "bounds.h"

// RFC 6455, sections 5.2 and 7.4.
enum { LAST_FRAGMENT = 0x80, RESERVED_BITS = 0x70, OPCODE_BITS = 0x0f, MOST_CONTROL_BYTES = 125 };
enum {
    BAD_FRAME = 1002,
    BAD_KIND = 1003,
    BAD_TEXT = 1007,
    BAD_MESSAGE = 1008,
    TOO_BIG = 1009,
    NO_ROOM = 1013
};

// Sending

static void *write_outbox(void *argument) {
    Socket *socket = argument;
    pthread_mutex_lock(&socket->lock);
    while (!socket->is_closing) {
        if (!socket->outbox.count) {
            pthread_cond_wait(&socket->has_work, &socket->lock);
            continue;
        }
        Texts texts = socket->outbox;
        socket->outbox = (Texts){0};
        socket->outbox_bytes = 0;
        pthread_mutex_unlock(&socket->lock);

        bool well = true;
        for (size_t i = 0; well && i < texts.count; i++) {
            size_t length = strlen(texts.items[i]);
            well = mg_websocket_write(socket->connection, MG_WEBSOCKET_OPCODE_TEXT, texts.items[i], length) ==
                   (int)length;
        }
        free_texts(&texts);
        // Nothing can follow half a frame. This makes the reader hang up.
        if (!well) mg_disable_connection_keep_alive(socket->connection);

        pthread_mutex_lock(&socket->lock);
        socket->is_closing |= !well;
    }
    pthread_mutex_unlock(&socket->lock);
    return NULL;
}

bool send_text(Socket *socket, char *text, Sending sending) {
    size_t length = strlen(text);
    pthread_mutex_lock(&socket->lock);
    if (sending == IN_PLACE_OF_THE_REST) {
        free_texts(&socket->outbox);
        socket->outbox_bytes = 0;
    }
    bool fits = sending != IF_THERE_IS_ROOM || socket->outbox_bytes + length <= MOST_MESSAGE_BYTES;
    if (fits) {
        APPEND(socket->outbox, text);
        socket->outbox_bytes += length;
        pthread_cond_signal(&socket->has_work);
    } else {
        free(text);
    }
    pthread_mutex_unlock(&socket->lock);
    return fits;
}

// Opening and closing

void open_socket(Socket *socket, Connection *connection) {
    *socket = (Socket){.connection = connection};
    pthread_mutex_init(&socket->lock, NULL);
    pthread_cond_init(&socket->has_work, NULL);
    socket->writer = start_thread(write_outbox, socket);
}

void close_socket(Socket *socket) {
    pthread_mutex_lock(&socket->lock);
    socket->is_closing = true;
    pthread_cond_signal(&socket->has_work);
    pthread_mutex_unlock(&socket->lock);
    pthread_join(socket->writer, NULL);

    pthread_cond_destroy(&socket->has_work);
    pthread_mutex_destroy(&socket->lock);
    free_texts(&socket->outbox);
    free(socket->message.items);
    free(socket->fault);
}

// Gives false, for its callers to pass on.
static bool hang_up(Socket *socket, int code, const char *reason) {
    char frame[MOST_CONTROL_BYTES] = {(char)(code >> 8), (char)code};
    size_t count = 2;
    // A reason may quote the peer. In ASCII it can be cut anywhere, and is still UTF-8.
    for (const char *c = reason; *c && count < sizeof frame; c++) frame[count++] = *c & 0x80 ? '?' : *c;
    mg_websocket_write(socket->connection, MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE, frame, count);
    socket->fault = text_of("%s", reason);
    return false;
}

void turn_away(Socket *socket, const char *reason) {
    hang_up(socket, NO_ROOM, reason);
    mg_disable_connection_keep_alive(socket->connection);
}

// Receiving

typedef struct Delivery {
    Socket *socket;
    HearFunction *hear;
    void *user;
} Delivery;

static void *deliver(void *argument) {
    const Delivery *delivery = argument;
    Socket *socket = delivery->socket;
    json_error_t error;
    json_t *message = json_loadb(socket->message.items, socket->message.count, JSON_ALLOW_NUL, &error);
    if (message) {
        const char *reason = delivery->hear(delivery->user, message);
        if (reason) hang_up(socket, BAD_MESSAGE, reason);
        json_decref(message);
    } else {
        char *reason = text_of("a message is not JSON: %s", error.text);
        hang_up(socket, BAD_TEXT, reason);
        free(reason);
    }
    return NULL;
}

static bool receive_control(Socket *socket, int bits, const char *bytes, size_t count) {
    int opcode = bits & OPCODE_BITS;
    if (opcode > MG_WEBSOCKET_OPCODE_PONG || !(bits & LAST_FRAGMENT) || count > MOST_CONTROL_BYTES)
        return hang_up(socket, BAD_FRAME, "a control frame is malformed");
    if (opcode == MG_WEBSOCKET_OPCODE_PING)
        mg_websocket_write(socket->connection, MG_WEBSOCKET_OPCODE_PONG, bytes, count);
    if (opcode != MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE) return true;
    mg_websocket_write(socket->connection, opcode, bytes, count < 2 ? 0 : 2);
    return false;
}

bool receive_frame(Socket *socket, int bits, const char *bytes, size_t count, HearFunction *hear,
                   void *user) {
    int opcode = bits & OPCODE_BITS;
    if (socket->fault) return false;
    if (bits & RESERVED_BITS) return hang_up(socket, BAD_FRAME, "a frame has reserved bits");
    if (opcode >= MG_WEBSOCKET_OPCODE_CONNECTION_CLOSE) return receive_control(socket, bits, bytes, count);
    if (opcode > MG_WEBSOCKET_OPCODE_TEXT) return hang_up(socket, BAD_KIND, "a message must be text");
    if ((opcode == MG_WEBSOCKET_OPCODE_CONTINUATION) != socket->is_in_message)
        return hang_up(socket, BAD_FRAME, "a fragment is out of order");
    if (count > MOST_MESSAGE_BYTES - socket->message.count) {
        char reason[64];
        snprintf(reason, sizeof reason, "a message can have %d MiB at most", MOST_MESSAGE_MIB);
        return hang_up(socket, TOO_BIG, reason);
    }

    socket->message.items =
        with_room(socket->message.items, &socket->message.capacity, socket->message.count + count + 1, 1);
    memcpy(socket->message.items + socket->message.count, bytes, count);
    socket->message.count += count;
    socket->is_in_message = !(bits & LAST_FRAGMENT);
    if (socket->is_in_message) return true;

    work_on_large_stack(deliver, &(Delivery){socket, hear, user});
    socket->message.count = 0;
    return !socket->fault;
}
