// The usual transport: a WebSocket client (RFC 6455) for a studio on this machine. It connects again by
// itself.
#ifndef PL_DEBUG_WEBSOCKET_H
#define PL_DEBUG_WEBSOCKET_H

#include <ploy/debug.h>

typedef struct WebSocket WebSocket;

// In seconds.
#define PL_PATIENCE 15.0 // with a studio that says nothing, or takes nothing

// `now` points to a clock in seconds, which the caller keeps going. NULL on failure, with the cause in
// `error`.
WebSocket *pl_websocket_create(const ploy_allocator *allocator, const char *address, const double *now,
                               ploy_error *error);
void pl_websocket_free(WebSocket *ws);

ploy_transport pl_websocket_transport(WebSocket *ws);

#endif
