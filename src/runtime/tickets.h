// Tickets (A1). The runtime uses them too, wherever an effect must find its way back to one frame.
#ifndef PL_RUNTIME_TICKETS_H
#define PL_RUNTIME_TICKETS_H

#include "runtime/links.h"

// Makes a link of one of the kinds of ticket, with the agent's next serial. NULL as pl_link_create.
Link *pl_ticket_create(const Actor *actor, Ref frame, LinkKind kind);

static inline ploy_ticket pl_ticket_of(const Actor *actor, const Link *link) {
    return (ploy_ticket){pl_id(actor), link->serial};
}

// The link of a ticket whose frame still runs, or 0. Not in think.
LinkId pl_ticket_find(World *world, ploy_ticket ticket);

// Raises the effect that answers a ticket.
ploy_status pl_ticket_answer(const ploy_context *context, ploy_ticket ticket, const Ending *answer,
                             const char *function);

// Tells the host what became of a ticket's frame, unless the ticket is answered.
void pl_ticket_tell_host(const Actor *actor, const Link *ticket, ploy_ticket_change change);

// Ends a frame's wait for its ticket. If that is answered, it ends, and the frame gets the answer.
void pl_ticket_stop_waiting(const Actor *actor, Frame *frame);

#endif
