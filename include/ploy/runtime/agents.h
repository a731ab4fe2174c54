// Spawning, destroying, reading and writing agents.
//
// Spawns and destructions are effects, as are orders, interrupts and events. An effect of the host between
// ticks is applied before the call returns (T7). One from a callback is queued and applied in settle (T6).
// In think, effects must be raised through the callback's frame, so that Ploy knows whose they are. An
// effect aimed at none or at a dead agent does nothing and returns PLOY_ERROR_GONE; from a callback that is
// ordinary, and is not logged.
#ifndef PLOY_RUNTIME_AGENTS_H
#define PLOY_RUNTIME_AGENTS_H

#include <ploy/runtime/define.h>

typedef struct ploy_spawn_def {
    uint32_t size;          // sizeof(ploy_spawn_def)
    uint32_t claim_slots;   // in the place of the type's
    const void *fields;     // the type's whole struct; its defaults if NULL
    const ploy_plan *doing; // its first order
    uint64_t tag;           // of that order
    uint64_t host_value;
    // From a strategy: a member of the frame's state that gets the id in settle, if the frame still runs.
    ploy_agent *into;
    bool only; // destroy the agent when `doing` ends or is dropped
    // If `fields` is only the struct of a base: that base. The other fields get their defaults.
    const ploy_type *fields_of;
} ploy_spawn_def;

// Spawns an agent; `def` may be NULL. Returns its id to the host between ticks, and none on failure. A
// callback or a post gets PLOY_UNBORN, since the agent does not exist yet: see `doing` and `into`.
PLOY_API ploy_agent ploy_spawn(ploy_context *context, const ploy_type *type, const ploy_spawn_def *def);

// PLOY_SPAWN(world, Unit, .x = 2, .hp = 4). Fields that are left out are 0.
#define PLOY_SPAWN(context, Type, ...) PLOY_SPAWN_DOING(context, Type, NULL, __VA_ARGS__)
#define PLOY_SPAWN_DOING(context, Type, plan, ...)                                                           \
    ploy_spawn(context, &Type##_type,                                                                        \
               PLOY_DEF(ploy_spawn_def, .fields = &(const Type){__VA_ARGS__}, .doing = (plan)))

typedef struct ploy_named_value {
    const char *name;
    const ploy_value *value;
} ploy_named_value;

// ploy_spawn by names, as for a type that a script declares. `fields` ends with a NULL name, or is NULL. They
// are set as by ploy_field_set, and the others have their defaults.
PLOY_API ploy_agent ploy_spawn_named(ploy_context *context, const char *type, const ploy_named_value *fields,
                                     const ploy_spawn_def *def);

// PLOY_SPAWN_NAMED(world, "Guard", {"hp", PLOY_INT(4)}, {"post", PLOY_VEC2({2, 3})})
#define PLOY_SPAWN_NAMED(context, ...) PLOY_SPAWN_NAMED_(context, __VA_ARGS__, {NULL, NULL})
#define PLOY_SPAWN_NAMED_(context, type, ...)                                                                \
    ploy_spawn_named(context, type, (const ploy_named_value[]){__VA_ARGS__}, NULL)

// Destroys an agent: its last events are heard, its tasks are cancelled and its holders fail (R5).
PLOY_API ploy_status ploy_destroy(ploy_context *context, ploy_agent agent);

// Whether an id names a living agent. Any bits are safe to ask about.
PLOY_API bool ploy_alive(ploy_context *context, ploy_agent agent);

// Whether an agent is alive, and of this type or one derived from it.
PLOY_API bool ploy_agent_is(ploy_context *context, ploy_agent agent, const ploy_type *type);

// The world's copy of a living agent's type, or NULL.
PLOY_API const ploy_type *ploy_agent_type(ploy_context *context, ploy_agent agent);

// An agent's place in the order of birth, from 1, alive or not; 0 for none.
PLOY_API uint64_t ploy_agent_number(ploy_agent agent);

// How many agents of a type and those derived from it are alive; of all types if `type` is NULL.
PLOY_API uint32_t ploy_agent_count(ploy_context *context, const ploy_type *type);

// The 64 bits that an agent keeps for the host, such as an entity id. They are not hashed. 0 if it is gone.
// Setting them is refused in think.
PLOY_API uint64_t ploy_host_value(ploy_context *context, ploy_agent agent);
PLOY_API ploy_status ploy_host_value_set(ploy_context *context, ploy_agent agent, uint64_t value);

// How many agents have been granted a claim on this one (C1).
PLOY_API uint32_t ploy_claim_count(ploy_context *context, ploy_agent agent);

enum { PLOY_MAX_PACE = 255 };

// An effect that has an agent think only on every so many ticks (T9), as for one that is far from the player;
// 1 is every tick. Events and losses still reach it at once, and ploy_elapsed tells it all the time that has
// passed. Giving an agent the pace that it has costs the host next to nothing.
PLOY_API ploy_status ploy_pace_set(ploy_context *context, ploy_agent agent, uint32_t every);

// 0 if the agent is gone. Refused in think.
PLOY_API uint32_t ploy_pace(ploy_context *context, ploy_agent agent);

// Fields. A pointer to them is good until the callback returns or, for the host, until its next effect,
// tick, snapshot, restore, load or reload, or the start of a recording. Take it anew each time: that is how
// Ploy learns of a write.

// The agent whose callback this is; none for the host.
PLOY_API ploy_agent ploy_me(ploy_frame *frame);

// Its fields as they are, to read and write. NULL, with an error, if it is not a `type`.
PLOY_API void *ploy_self(ploy_frame *frame, const ploy_type *type);
#define PLOY_SELF(frame, Type) ((Type *)ploy_self(frame, &Type##_type))

// Any agent's fields, to read: in think as they were when the tick began (T2), and otherwise as they are.
// NULL if it is gone, which is no error. NULL with an error if it is not a `type`, or in think if that
// type's fields are private.
PLOY_API const void *ploy_read(ploy_context *context, ploy_agent agent, const ploy_type *type);
#define PLOY_READ(context, agent, Type) ((const Type *)ploy_read(context, agent, &Type##_type))

// Any agent's fields, to write. NULL, with an error, if it is gone, is not a `type`, or in think is not the
// caller's own agent.
PLOY_API void *ploy_write(ploy_context *context, ploy_agent agent, const ploy_type *type);
#define PLOY_WRITE(context, agent, Type) ((Type *)ploy_write(context, agent, &Type##_type))

// ploy_write for each of `count` agents, with its result in `fields`. Returns how many are not NULL. For
// agents that lie far apart, such as those that were hit in this tick, it is faster: it waits for their
// memory at once.
PLOY_API size_t ploy_write_many(ploy_context *context, const ploy_agent *agents, size_t count,
                                const ploy_type *type, void **fields);

// One field by name, under the rules of ploy_read and ploy_write; a callback gets its own agent's as it is.
// The kinds must match, but that an int will do for a float. Arrays cannot be reached this way. An agent that
// is gone reads as none.
PLOY_API ploy_status ploy_field_get(ploy_context *context, ploy_agent agent, const char *name,
                                    ploy_value *value);
PLOY_API ploy_status ploy_field_set(ploy_context *context, ploy_agent agent, const char *name,
                                    const ploy_value *value);

// A run of agents of one type that lie together in memory, for drawing or indexing many at once.
typedef struct ploy_span {
    const ploy_type *type;
    const ploy_agent *agents; // `count` of them; none where a row is empty
    const void *fields;       // row i begins i * stride bytes in; an empty row's bytes mean nothing
    size_t stride, count;
    size_t cursor, reserved[2]; // Ploy's own
} ploy_span;

// Moves a span, zeroed at first, to the next run of agents of `type` or a type derived from it (of any, if
// NULL). False after the last. Fields are as ploy_read gives them. The order is not that of birth.
PLOY_API bool ploy_span_next(ploy_context *context, const ploy_type *type, ploy_span *span);

// The next draw from the random stream of the callback's agent, or from the host's own (T8): 32 bits, a
// number below `limit` (0 if that is 0), or a number from 0 up to but not including 1. Refused in a test or
// a filter, and through the world in think.
PLOY_API uint32_t ploy_random(ploy_context *context);
PLOY_API uint32_t ploy_random_below(ploy_context *context, uint32_t limit);
PLOY_API float ploy_random_unit(ploy_context *context);

#endif
