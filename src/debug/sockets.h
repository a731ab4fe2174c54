// A TCP connection to a port of this machine, which never waits: the little that differs between systems.
#ifndef PL_DEBUG_SOCKETS_H
#define PL_DEBUG_SOCKETS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef intptr_t Socket;
enum { NO_SOCKET = -1 };

// False where there are none, as in WebAssembly. Otherwise the second must follow.
bool pl_sockets_begin(void);
void pl_sockets_end(void);

// Begins to connect to 127.0.0.1. NO_SOCKET if that has failed already.
Socket pl_socket_open(uint16_t port);
void pl_socket_close(Socket socket);

// Each gives how many bytes it has moved, which is 0 if it would have to wait, or -1 if the connection is
// over.
ptrdiff_t pl_socket_send(Socket socket, const void *bytes, size_t count);
ptrdiff_t pl_socket_receive(Socket socket, void *bytes, size_t room);

#endif
