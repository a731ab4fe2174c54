// Raising and hearing events (E1 to E6), and tickets for actions that finish outside (A1).
//
// Raising one is an effect, under the rules at the top of agents.h. An event from think is heard in that
// tick's settle, and one from a handler or a cleanup in settle is heard in the next tick's (T6). Payloads are
// copied; a NULL one is zeroed. The sender is the callback's agent, and none for the host.
#ifndef PLOY_RUNTIME_EVENTS_H
#define PLOY_RUNTIME_EVENTS_H

#include <ploy/runtime/define.h>

// To one agent's listeners; to all listeners; or to the host's listeners alone. A command is no event: it is
// never capped or put off to the next tick.
PLOY_API ploy_status ploy_send(ploy_context *context, ploy_agent receiver, const ploy_event *event,
                               const void *payload);
PLOY_API ploy_status ploy_emit(ploy_context *context, const ploy_event *event, const void *payload);
PLOY_API ploy_status ploy_command(ploy_context *context, const ploy_event *event, const void *payload);

#define PLOY_SEND(context, receiver, Event, ...)                                                             \
    ploy_send(context, receiver, &Event##_event, &(const Event){__VA_ARGS__})
#define PLOY_EMIT(context, Event, ...) ploy_emit(context, &Event##_event, &(const Event){__VA_ARGS__})
#define PLOY_COMMAND(context, Event, ...) ploy_command(context, &Event##_event, &(const Event){__VA_ARGS__})

// For the host: raises an event in an agent's name, to a receiver or to PLOY_ANYONE.
PLOY_API ploy_status ploy_raise(ploy_context *context, ploy_agent sender, ploy_agent receiver,
                                const ploy_event *event, const void *payload);

// In a handler, a filter or a listener: who raised the event, who may be gone by now, and whom it was sent
// to, or PLOY_ANYONE. In the update after an await, the sender of what was heard. Otherwise none.
PLOY_API ploy_agent ploy_sender(ploy_frame *frame);
PLOY_API ploy_agent ploy_receiver(ploy_frame *frame);

// How many events wait for a later tick, one that is partly delivered included (E5).
PLOY_API uint32_t ploy_backlog(ploy_context *context);

// Every agent's last event (E6). The host, and listeners that name the agent in `from`, hear it while the
// agent can still be read. Other listeners that were connected then hear it in the next tick's settle.
typedef struct ploy_destroyed {
    ploy_agent agent;
} ploy_destroyed;
PLOY_API const ploy_event ploy_destroyed_event;

// In a strategy

// A step: sleeps until `from`, or PLOY_ANYONE, raises the event. It holds `from` meanwhile, and fails at once
// with `lost` if that is gone. It keeps the first match, also in a covered task (E4).
PLOY_API ploy_step ploy_await(ploy_frame *frame, const ploy_event *event, ploy_agent from);

// In the update after an await: the payload that was heard. NULL if the wait ended in another way.
PLOY_API const void *ploy_heard(ploy_frame *frame, const ploy_event *event);
#define PLOY_HEARD(frame, Event) ((const Event *)ploy_heard(frame, &Event##_event))

// Until this frame ends, keeps up to `capacity` (1 to 1,024) of these events for awaits in it and in what it
// calls, so that none is missed between two. One more is dropped and traced. Not in a cleanup.
PLOY_API ploy_status ploy_keep(ploy_frame *frame, const ploy_event *event, ploy_agent from,
                               uint32_t capacity);

// Connects this strategy's handler for the event, to hear `from` or PLOY_ANYONE, until the frame or `from`
// ends. Not in a cleanup.
PLOY_API ploy_status ploy_connect(ploy_frame *frame, const ploy_event *event, ploy_agent from);

// Ends this frame's connections and keeps for the event early: those that name `from`, or all of them for
// PLOY_ANYONE.
PLOY_API ploy_status ploy_disconnect(ploy_frame *frame, const ploy_event *event, ploy_agent from);

// For the host

typedef struct ploy_listener {
    uint64_t bits; // zero is none; never used again
} ploy_listener;

// Calls `hear` for each such event or command from `from`, or PLOY_ANYONE, whoever it is sent to. The host
// hears before any agent, and outside the cap, so its listeners never change the course of a world. One that
// names `from` ends with it, having heard all its commands and, last, its `destroyed`. Returns none on
// failure. Refused in think.
PLOY_API ploy_listener ploy_listen(ploy_context *context, const ploy_event *event, ploy_agent from,
                                   ploy_handler_fn *hear, void *user);

// Ends a listener. PLOY_ERROR_GONE, which is not logged, if it has ended already. Refused in think.
PLOY_API ploy_status ploy_unlisten(ploy_context *context, ploy_listener listener);

// Tickets

// Takes a ticket for this frame, to hand to the host, usually in a command. A frame has one at a time: a
// second cancels the first. Returns none on failure. Not in a cleanup.
PLOY_API ploy_ticket ploy_ticket_take(ploy_frame *frame);

// A step: sleeps until this frame's ticket is answered, or updates again at once if it has been. That update
// has the answer in ploy_last_outcome and ploy_last_result; PLOY_NO_OUTCOME if a limit ran out first.
PLOY_API ploy_step ploy_ticket_wait(ploy_frame *frame);

// Effects that answer a ticket. `result` may be NULL. A late or second answer does nothing; between ticks
// it returns PLOY_ERROR_GONE, which is not logged.
PLOY_API ploy_status ploy_ticket_complete(ploy_context *context, ploy_ticket ticket,
                                          const ploy_value *result);
PLOY_API ploy_status ploy_ticket_fail(ploy_context *context, ploy_ticket ticket);

typedef enum ploy_ticket_change {
    PLOY_TICKET_CANCELLED, // the frame has ended, or has taken another
    PLOY_TICKET_COVERED,
    PLOY_TICKET_UNCOVERED,
} ploy_ticket_change;

// Tells the host's listeners what became of a frame whose ticket is not answered yet.
typedef struct ploy_ticket_changed {
    ploy_ticket ticket;
    int32_t change; // a ploy_ticket_change
} ploy_ticket_changed;
PLOY_API const ploy_event ploy_ticket_changed_event;

#endif
