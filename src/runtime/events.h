// Raising events and commands (E1).
#ifndef PL_RUNTIME_EVENTS_H
#define PL_RUNTIME_EVENTS_H

#include "runtime/effects.h"

// The body of an EFFECT_EVENT or an EFFECT_COMMAND. The payload follows.
typedef struct Envelope {
    ploy_agent sender, receiver;
    uint16_t event;
} Envelope;

static inline Message pl_envelope_open(const Effect *effect) {
    const Envelope *envelope = pl_effect_body(effect);
    return (Message){envelope->event, envelope->sender, envelope->receiver, envelope + 1};
}

typedef struct Payload {
    uint64_t words[PLOY_MAX_PAYLOAD / sizeof(uint64_t)];
} Payload;

// Moves a message's payload to a place that its handlers can neither move nor write.
static inline void pl_message_keep_payload(const World *world, Message *message, Payload *copy) {
    pl_copy(copy, message->payload, pl_event(world, message->event)->def.payload_size);
    message->payload = copy;
}

// Raises one of the runtime's own commands in an agent's name, unless the host has no listener for it.
void pl_tell_host(const Actor *actor, uint16_t event, const void *payload);

#endif
