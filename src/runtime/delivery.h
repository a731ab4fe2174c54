// Bringing one event to its listeners, in order (E1, E2, E5).
#ifndef PL_RUNTIME_DELIVERY_H
#define PL_RUNTIME_DELIVERY_H

#include "runtime/links.h"

typedef enum Delivered { DELIVERY_DONE, DELIVERY_PAUSED, DELIVERY_STARVED } Delivered;

// Calls the host's listeners and then the agents', and applies what each raises before the next (T6). Each of
// the agents' takes one from `budget`. When that is spent it pauses; the same `progress`, which is zeroed at
// first, lets it go on later, whoever has come or gone by then.
Delivered pl_deliver(World *world, const Message *message, Progress *progress, int64_t *budget);

// Calls only the agents' listeners that name the sender, and applies nothing: this is part of the sender's
// destruction (R5). `paused` is how far the event's own delivery has come, or NULL.
void pl_deliver_to_followers(World *world, const Message *message, const Progress *paused);

#endif
