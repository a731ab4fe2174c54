// Effects: calls that reach beyond an agent, written down as plain bytes until settle applies them (T6).
#ifndef PL_RUNTIME_EFFECTS_H
#define PL_RUNTIME_EFFECTS_H

#include "runtime/context.h"

// Each kind, and the function that applies it. effect_bodies.h lays out what follows each.
#define PL_EFFECT_KINDS(X)                                                                                   \
    X(EFFECT_SPAWN, pl_apply_spawn)                                                                          \
    X(EFFECT_DESTROY, pl_apply_destroy)                                                                      \
    X(EFFECT_SET_FIELD, pl_apply_set_field)                                                                  \
    X(EFFECT_PACE, pl_apply_pace)                                                                            \
    X(EFFECT_TASK, pl_apply_task)                                                                            \
    X(EFFECT_EDIT_TASKS, pl_apply_edit_tasks)                                                                \
    X(EFFECT_ANSWER, pl_apply_answer)                                                                        \
    X(EFFECT_COMMAND, pl_apply_command)                                                                      \
    X(EFFECT_EVENT, pl_apply_event)

#define PL_AS_EFFECT_KIND(kind, function) kind,
typedef enum EffectKind { PL_EFFECT_KINDS(PL_AS_EFFECT_KIND) EFFECT_TRACE } EffectKind;

typedef struct Effect {
    uint32_t size; // with its body, padded
    uint8_t kind;
    bool has_origin;   // the observer has put that at its end
    uint16_t strategy; // with `source`, its cause
    ploy_agent source, target;
} Effect;

#define PL_AS_APPLY_FUNCTION(kind, function) ploy_status function(World *world, const Effect *effect);
PL_EFFECT_KINDS(PL_AS_APPLY_FUNCTION)

static inline void *pl_effect_body(const Effect *effect) {
    return (Effect *)effect + 1;
}

// NULL if memory is short.
static inline Effect *pl_effect_add(const ploy_allocator *allocator, Buffer *buffer, EffectKind kind,
                                    Cause cause, ploy_agent target, size_t body_size) {
    size_t size = pl_padded(sizeof(Effect) + body_size);
    Effect *effect = pl_buffer_add(allocator, buffer, size);
    if (effect) *effect = (Effect){(uint32_t)size, (uint8_t)kind, false, cause.strategy, cause.agent, target};
    return effect;
}

// An effect that is being written, at the end of the buffer that its context calls for. More can be added to
// that buffer before it is raised.
typedef struct Draft {
    Buffer *buffer;
    uint32_t start;
} Draft;

// Returns the body to fill in; or NULL, having reported that memory is short.
void *pl_draft_open(Draft *draft, const ploy_context *context, EffectKind kind, ploy_agent target,
                    size_t body_size, const char *function);

static inline void pl_draft_discard(const Draft *draft) {
    draft->buffer->count = draft->start;
}

// Queues the effect. For the host between ticks, applies it and returns how that went (T7).
ploy_status pl_draft_raise(const Draft *draft, const ploy_context *context);

// All three steps, for a body that is at hand.
ploy_status pl_effect_raise(const ploy_context *context, EffectKind kind, ploy_agent target, const void *body,
                            size_t body_size, const char *function);

// The checks that begin an effect on an agent: that the caller may raise one, and that the agent lives.
static inline ploy_status pl_may_affect(const ploy_context *context, ploy_agent agent, const char *function) {
    ploy_status status = pl_may_change(context, function);
    if (status) return status;
    return PL_LIKELY(pl_shard_of(context->actor.world, agent)) ? PLOY_OK
                                                               : pl_fail_gone(context, function, agent);
}

#endif
