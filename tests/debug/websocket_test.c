// The usual transport, against a server that the test plays itself.
#define _POSIX_C_SOURCE 200809L

#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "desk.h"

// As RFC 6455 has it: the Base64 of the SHA-1 of the client's key and the protocol's GUID.
#define AGREEMENT                                                                                            \
    "HTTP/1.1 101 Switching Protocols\r\nSec-WebSocket-Accept: 0MDWGb5p2IPiHYaCL3VFxr8hXSI=\r\n\r\n"

enum { MOST_TRIES = 20000 }; // of a millisecond each

static struct Mock {
    int listener, peer;
    unsigned port;
    double now;
    test_allocator memory;
    ploy_allocator allocator;
    WebSocket *ws;
    ploy_transport transport;
    char request[512];
} mock;

static uint32_t connection(void) {
    return mock.transport.connection(mock.transport.user);
}

static const char *receive(size_t *length) {
    connection();
    return mock.transport.receive(mock.transport.user, length);
}

static bool is_readable(int descriptor) {
    return poll(&(struct pollfd){descriptor, POLLIN}, 1, 1) > 0;
}

static void idle(int *tries) {
    assert_in_range(++*tries, 0, MOST_TRIES);
    connection();
}

static void server_reads(void *into, size_t count) {
    for (int tries = 0; count; idle(&tries)) {
        ssize_t got = is_readable(mock.peer) ? read(mock.peer, into, count) : 0;
        assert_true(got >= 0);
        into = (char *)into + got;
        count -= (size_t)got;
    }
}

static void server_writes(const void *bytes, size_t count) {
    assert_int_equal(send(mock.peer, bytes, count, MSG_NOSIGNAL), count);
}

static void accept_request(void) {
    for (int tries = 0; !is_readable(mock.listener);) idle(&tries);
    if (mock.peer >= 0) close(mock.peer);
    mock.peer = accept(mock.listener, NULL, NULL);
    memset(mock.request, 0, sizeof mock.request);
    for (size_t i = 0; !strstr(mock.request, "\r\n\r\n"); i++) server_reads(mock.request + i, 1);
}

static void agree(void) {
    accept_request();
    server_writes(AGREEMENT, strlen(AGREEMENT));
    for (int tries = 0; !connection(); is_readable(mock.listener)) idle(&tries);
}

// Until it has closed its end.
static void await_drop(void) {
    size_t length;
    char bytes[4096];
    for (int tries = 0; !is_readable(mock.peer) || read(mock.peer, bytes, sizeof bytes) > 0; idle(&tries))
        assert_null(receive(&length));
    assert_int_equal(connection(), 0);
}

static const char *await_message(size_t *length) {
    const char *message;
    for (int tries = 0; !(message = receive(length)); is_readable(mock.listener)) idle(&tries);
    return message;
}

static int open_mock(void **state) {
    (void)state;
    mock = (struct Mock){socket(AF_INET, SOCK_STREAM, 0), -1};
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    if (bind(mock.listener, (struct sockaddr *)&address, size) || listen(mock.listener, 4) ||
        getsockname(mock.listener, (struct sockaddr *)&address, &size))
        return 1;
    char text[64];
    mock.port = ntohs(address.sin_port);
    (void)snprintf(text, sizeof text, "http://localhost:%u/token/#debug", mock.port);
    mock.allocator = test_allocator_hook(&mock.memory);
    mock.ws = pl_websocket_create(&mock.allocator, text, &mock.now, NULL);
    mock.transport = pl_websocket_transport(mock.ws);
    return !mock.ws;
}

static int close_mock(void **state) {
    (void)state;
    pl_websocket_free(mock.ws);
    if (mock.peer >= 0) close(mock.peer);
    close(mock.listener);
    test_allocator_assert_clean(&mock.memory);
    return 0;
}

// Making one connects to nothing.
TEST(only_an_address_on_this_machine_is_taken) {
    static const char *const addresses[] = {"127.0.0.1:80/t/",
                                            "https://127.0.0.1:80/t/",
                                            "http://studio.invalid:80/t/",
                                            "http://127.0.0.1.invalid:80/t/",
                                            "http://127.0.0.1/t/",
                                            "http://127.0.0.1:0/t/",
                                            "http://127.0.0.1:65536/t/",
                                            "http://127.0.0.1:80@a.invalid/t/",
                                            "http://127.0.0.1:80",
                                            "http://127.0.0.1:80/",
                                            "http://127.0.0.1:80/t\r\nX: y"};
    for (size_t i = 0; i < PL_COUNT(addresses); i++) {
        ploy_error error;
        if (pl_websocket_create(&mock.allocator, addresses[i], &mock.now, &error))
            fail_msg("%s is taken", addresses[i]);
        assert_int_equal(error.status, PLOY_ERROR_ARGUMENT);
    }
}

TEST(it_asks_for_the_games_path_and_has_no_origin) {
    char start[80];
    agree();
    (void)snprintf(start, sizeof start, "GET /token/game HTTP/1.1\r\nHost: 127.0.0.1:%u\r\n", mock.port);
    assert_says(mock.request, start);
    assert_says(mock.request, "Sec-WebSocket-Key: cGxveSBzdHVkaW8gZ2FtZQ==\r\n");
    assert_null(strstr(mock.request, "Origin"));
}

TEST(messages_of_each_length_go_out_as_masked_frames) {
    static const struct {
        size_t length, head_size;
        const char *head;
    } cases[] = {{125, 2, "\x81\xFD"},
                 {126, 4, "\x81\xFE\0\x7E"},
                 {65535, 4, "\x81\xFE\xFF\xFF"},
                 {3 << 20, 10, "\x81\xFF\0\0\0\0\0\x30\0\0"}};
    static char message[3 << 20], got[3 << 20];
    for (size_t i = 0; i < sizeof message; i++) message[i] = (char)('a' + i % 23);
    agree();
    for (size_t i = 0; i < PL_COUNT(cases); i++) {
        char head[14];
        assert_true(mock.transport.send(mock.transport.user, message, cases[i].length));
        server_reads(head, cases[i].head_size + 4);
        assert_memory_equal(head, cases[i].head, cases[i].head_size);
        server_reads(got, cases[i].length);
        for (size_t k = 0; k < cases[i].length; k++)
            got[k] = (char)(got[k] ^ head[cases[i].head_size + k % 4]);
        assert_memory_equal(got, message, cases[i].length);
    }
}

TEST(a_message_can_come_in_fragments_a_byte_at_a_time_with_a_ping_between) {
    static const char frames[] = "\x01\x02wh\x89\x01?\x80\x7E\0\3ole\x81\0";
    size_t length;
    agree();
    for (size_t i = 0; i < sizeof frames - 4; i++) {
        server_writes(frames + i, 1);
        assert_null(receive(&length));
    }
    server_writes(frames + sizeof frames - 4, 3);
    assert_memory_equal(await_message(&length), "whole", 5);
    assert_int_equal(length, 5);
    await_message(&length);
    assert_int_equal(length, 0);
    char pong[7];
    server_reads(pong, sizeof pong);
    assert_memory_equal(pong, "\x8A\x81", 2);
    assert_int_equal(pong[6] ^ pong[2], '?');
}

TEST(a_bad_frame_ends_the_connection_and_it_connects_again) {
    static const struct {
        const char *bytes;
        size_t count;
    } frames[] = {
        {"\x88\0", 2},                        // a close
        {"\x81\x7F\0\0\0\0\x02\0\0\x01", 10}, // of more than 32 MiB
        {"\x81\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF", 10},
        {"\x80\x01x", 3},         // the rest of nothing
        {"\x01\0\x81\0", 4},      // a message inside another
        {"\x81\x81\0\0\0\0x", 7}, // masked
        {"\xC1\0", 2},            // compressed
        {"\x83\0", 2},
    };
    for (uint32_t i = 0; i < PL_COUNT(frames); i++) {
        agree();
        assert_int_equal(connection(), i + 1);
        server_writes(frames[i].bytes, frames[i].count);
        await_drop();
        mock.now += 1;
    }
    assert_in_range(mock.memory.peak_bytes, 0, 1 << 20);
}

TEST(a_server_that_does_not_agree_is_left) {
    static char endless[9000];
    const char *const answers[] = {"HTTP/1.1 403 Forbidden\r\n\r\n",
                                   "HTTP/1.1 101 Fine\r\nSec-WebSocket-Accept: x\r\n\r\n", endless};
    memset(endless, 'a', sizeof endless - 1);
    for (size_t i = 0; i < PL_COUNT(answers); i++) {
        accept_request();
        server_writes(answers[i], strlen(answers[i]));
        await_drop();
        mock.now += 1;
    }
}

TEST(a_quiet_server_is_pinged_and_a_silent_one_dropped) {
    agree();
    mock.now += 3;
    char ping[6];
    server_reads(ping, sizeof ping);
    assert_memory_equal(ping, "\x89\x80", 2);
    size_t length;
    server_writes("\x8A\0\x81\0", 4);
    await_message(&length);
    mock.now += PL_PATIENCE - 1;
    assert_int_not_equal(connection(), 0);
    mock.now += 2;
    assert_int_equal(connection(), 0);
}

TEST(a_server_that_reads_nothing_costs_one_message_and_one_that_has_gone_no_signal) {
    static char message[1 << 20];
    agree();
    int taken = 0;
    while (mock.transport.send(mock.transport.user, message, sizeof message))
        assert_in_range(++taken, 1, 200);
    assert_int_not_equal(connection(), 0);
    assert_in_range(mock.memory.peak_bytes, 0, 3 * sizeof message);
    close(mock.peer);
    mock.peer = -1;
    for (int tries = 0; connection(); is_readable(mock.listener)) idle(&tries);
    assert_false(mock.transport.send(mock.transport.user, message, 1));
}

#define WITH_MOCK(test) cmocka_unit_test_setup_teardown(test, open_mock, close_mock)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_MOCK(only_an_address_on_this_machine_is_taken),
        WITH_MOCK(it_asks_for_the_games_path_and_has_no_origin),
        WITH_MOCK(messages_of_each_length_go_out_as_masked_frames),
        WITH_MOCK(a_message_can_come_in_fragments_a_byte_at_a_time_with_a_ping_between),
        WITH_MOCK(a_bad_frame_ends_the_connection_and_it_connects_again),
        WITH_MOCK(a_server_that_does_not_agree_is_left),
        WITH_MOCK(a_quiet_server_is_pinged_and_a_silent_one_dropped),
        WITH_MOCK(a_server_that_reads_nothing_costs_one_message_and_one_that_has_gone_no_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
