// Ploy's side of the workloads about events.
//
// The variant that decides is the one whose connections end with either side: each listener is an agent,
// whose strategy hears the sender by name. Handlers of a type, and the host's own listeners, are shown beside
// it.
#include <ploy/ploy.h>
#include <stdlib.h>

#include "ploy_side.h"

typedef struct {
    uint32_t value;
} Rang;

typedef struct {
    ploy_agent sender;
} Assigned;

static PLOY_EVENT(Rang, PLOY_MEMBERS(PLOY_FIELD(Rang, value)));
static PLOY_EVENT(Assigned, PLOY_MEMBERS(PLOY_FIELD(Assigned, sender)));

static void add_to_sum(ploy_frame *frame, void *sum, const void *payload) {
    (void)frame;
    *(uint32_t *)sum += ((const Rang *)payload)->value;
}

// In both of these structs the sum comes first.

typedef struct {
    uint32_t sum;
} Ear;

static PLOY_BARE_TYPE(Thing);
static PLOY_TYPE(Ear, .private_fields = true, PLOY_MEMBERS(PLOY_FIELD(Ear, sum)),
                 PLOY_HANDLERS({.event = &Rang_event, .hear = add_to_sum}));

// Hears whom it is assigned. With a `toggled` sender it also connects to that on one tick and disconnects on
// the next.
typedef struct {
    uint32_t sum;
    bool is_connected;
    ploy_agent toggled;
} Listen;

static void Listen_on_Assigned(ploy_frame *frame, void *state, const void *payload) {
    (void)state;
    ploy_connect(frame, &Rang_event, ((const Assigned *)payload)->sender);
}

static ploy_step listen(ploy_frame *frame, void *state) {
    Listen *l = state;
    if (!l->toggled.bits) return ploy_sleep(frame);
    (l->is_connected ? ploy_disconnect : ploy_connect)(frame, &Rang_event, l->toggled);
    l->is_connected = !l->is_connected;
    return PLOY_CONTINUE;
}

static PLOY_STRATEGY(Listen, .update = listen,
                     PLOY_MEMBERS(PLOY_FIELD(Listen, sum), PLOY_FIELD(Listen, is_connected),
                                  PLOY_WEAK_PARAM(Listen, toggled)),
                     PLOY_HANDLERS({.event = &Rang_event, .hear = add_to_sum, .manual = true},
                                   PLOY_ON(Listen, Assigned)));

typedef enum Kind { BY_STRATEGY, BY_TYPE, BY_HOST } Kind;

typedef struct Listener {
    ploy_agent agent;
    ploy_listener connection; // the host's, with
    uint32_t sum;
} Listener;

typedef struct Bench {
    ploy_world *world;
    Kind kind;
    uint32_t sender_count, listener_count;
    ploy_agent *senders;
    Listener listeners[];
} Bench;

static void destroy(void *self) {
    Bench *b = self;
    ploy_world_free(b->world);
    free(b->senders);
    free(b);
}

static void connect_listener(Bench *b, Listener *listener, ploy_agent sender) {
    if (b->kind == BY_STRATEGY) PLOY_SEND(b->world, listener->agent, Assigned, sender);
    if (b->kind == BY_HOST)
        listener->connection = ploy_listen(b->world, &Rang_event, sender, add_to_sum, &listener->sum);
}

static void ring(const Bench *b, ploy_agent sender, uint32_t value) {
    ploy_raise(b->world, sender, PLOY_ANYONE, &Rang_event, &(Rang){value});
}

// A failure from here on is logged, and shows in the checksum.
static void *create_bench(bench_events workload, Kind kind, uint32_t size) {
    uint32_t senders = workload == BENCH_DESTROY ? size : 1;
    uint32_t listeners = workload == BENCH_DESTROY ? size * BENCH_LISTENERS_PER_SENDER : size;
    Bench *b = calloc(1, sizeof *b + listeners * sizeof *b->listeners);
    if (!b) return NULL;
    ploy_world *world = ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file), NULL);
    *b = (Bench){world, kind, senders, listeners, calloc(senders, sizeof *b->senders)};
    if (!world || !b->senders) {
        destroy(b);
        return NULL;
    }
    ploy_type_register(world, &Thing_type, NULL);
    ploy_type_register(world, &Ear_type, NULL);
    PLOY_REGISTER(world, &Listen_strategy);

    ploy_agent sender = b->senders[0] =
        workload == BENCH_DESTROY ? PLOY_NONE : ploy_spawn(world, &Thing_type, NULL);
    const ploy_plan *plan = PLOY_DO(Listen, .toggled = workload == BENCH_CONNECT ? sender : PLOY_NONE);
    for (uint32_t i = 0; i < listeners && kind != BY_HOST; i++)
        b->listeners[i].agent = kind == BY_TYPE
                                    ? ploy_spawn(world, &Ear_type, NULL)
                                    : ploy_spawn(world, &Thing_type, PLOY_DEF(ploy_spawn_def, .doing = plan));
    if (workload != BENCH_CONNECT) ploy_world_tick(world, 0);
    for (uint32_t i = 0; i < listeners && workload == BENCH_DELIVER; i++)
        connect_listener(b, &b->listeners[i], sender);
    return b;
}

static uint32_t checksum(void *self) {
    const Bench *b = self;
    uint32_t checksum = 0;
    for (uint32_t i = 0; i < b->listener_count; i++) {
        const Listener *listener = &b->listeners[i];
        ploy_task_info task = {.state = &listener->sum};
        if (b->kind == BY_STRATEGY) ploy_task_get(b->world, listener->agent, 0, &task);
        if (b->kind == BY_TYPE) task.state = PLOY_READ(b->world, listener->agent, Ear);
        checksum = bench_fold(checksum, *(const uint32_t *)task.state);
    }
    return checksum;
}

static void run_deliver(void *self, uint32_t count) {
    const Bench *b = self;
    for (uint32_t value = 1; value <= count; value++) ring(b, b->senders[0], value);
}

// For agents, each half of a round is a whole tick, with its settle.
static void set_connected(Bench *b, bool connected) {
    if (b->kind == BY_STRATEGY) ploy_world_tick(b->world, 0);
    for (uint32_t i = 0; i < b->listener_count && b->kind == BY_HOST; i++) {
        if (connected)
            connect_listener(b, &b->listeners[i], b->senders[0]);
        else
            ploy_unlisten(b->world, b->listeners[i].connection);
    }
}

static void run_connect(void *self, uint32_t count) {
    Bench *b = self;
    while (count--) {
        set_connected(b, true);
        if (!count) ring(b, b->senders[0], 1);
        set_connected(b, false);
        if (!count) ring(b, b->senders[0], 1000);
    }
}

static void prepare_destroy(void *self) {
    Bench *b = self;
    for (uint32_t i = 0; i < b->sender_count; i++) {
        b->senders[i] = ploy_spawn(b->world, &Thing_type, NULL);
        for (uint32_t j = 0; j < BENCH_LISTENERS_PER_SENDER; j++)
            connect_listener(b, &b->listeners[i * BENCH_LISTENERS_PER_SENDER + j], b->senders[i]);
        ring(b, b->senders[i], i);
    }
}

static void run_destroy(void *self, uint32_t count) {
    const Bench *b = self;
    (void)count;
    for (uint32_t i = 0; i < b->sender_count; i++) ploy_destroy(b->world, b->senders[i]);
}

#define CREATOR(name, workload, kind)                                                                        \
    static void *name(uint32_t size) {                                                                       \
        return create_bench(workload, kind, size);                                                           \
    }
CREATOR(deliver_by_strategy, BENCH_DELIVER, BY_STRATEGY)
CREATOR(deliver_by_type, BENCH_DELIVER, BY_TYPE)
CREATOR(deliver_by_host, BENCH_DELIVER, BY_HOST)
CREATOR(connect_by_strategy, BENCH_CONNECT, BY_STRATEGY)
CREATOR(connect_by_host, BENCH_CONNECT, BY_HOST)
CREATOR(destroy_by_strategy, BENCH_DESTROY, BY_STRATEGY)
CREATOR(destroy_by_host, BENCH_DESTROY, BY_HOST)

const bench_entry *bench_ploy_events(bench_events workload) {
    static const bench_entry entries[][4] = {
        [BENCH_DELIVER] = {{"Ploy", true, deliver_by_strategy, NULL, run_deliver, checksum, destroy},
                           {"Ploy, a type's handler", false, deliver_by_type, NULL, run_deliver, checksum,
                            destroy},
                           {"Ploy, host listeners", false, deliver_by_host, NULL, run_deliver, checksum,
                            destroy}},
        [BENCH_CONNECT] = {{"Ploy", true, connect_by_strategy, NULL, run_connect, checksum, destroy},
                           {"Ploy, host listeners", false, connect_by_host, NULL, run_connect, checksum,
                            destroy}},
        [BENCH_DESTROY] = {{"Ploy", true, destroy_by_strategy, prepare_destroy, run_destroy, checksum,
                            destroy},
                           {"Ploy, host listeners", false, destroy_by_host, prepare_destroy, run_destroy,
                            checksum, destroy}},
    };
    return entries[workload];
}
