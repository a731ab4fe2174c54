#include "runtime/effects.h"

#include "runtime/observer.h"
#include "runtime/posts.h"
#include "runtime/settle.h"
#include "runtime/witness.h"

void *pl_draft_open(Draft *draft, const ploy_context *context, EffectKind kind, ploy_agent target,
                    size_t body_size, const char *function) {
    const Actor *actor = &context->actor;
    World *world = actor->world;
    draft->buffer = world->phase == PHASE_THINK      ? &actor->worker->effects
                    : context->caller == CALLER_POST ? pl_post_buffer(world)
                                                     : &world->raised;
    draft->start = draft->buffer->count;
    Cause cause = {pl_id(actor), context->strategy ? context->strategy->entry.id : 0};
    Effect *effect = pl_effect_add(pl_allocator(actor), draft->buffer, kind, cause, target, body_size);
    if (effect) return pl_effect_body(effect);
    pl_starve(actor, function);
    return NULL;
}

ploy_status pl_draft_raise(const Draft *draft, const ploy_context *context) {
    Effect *effect = (Effect *)(draft->buffer->items + draft->start);
    effect->size = draft->buffer->count - draft->start;
    pl_witness(context->actor.world, context->caller == CALLER_POST ? DEED_POST : DEED_EFFECT, effect);
    PL_SHOW(context->actor.world->observer, raising, context, draft);
    return pl_is_between_ticks(context) ? pl_settle_host_effect(context->actor.world) : PLOY_OK;
}

ploy_status pl_effect_raise(const ploy_context *context, EffectKind kind, ploy_agent target, const void *body,
                            size_t body_size, const char *function) {
    Draft draft;
    void *room = pl_draft_open(&draft, context, kind, target, body_size, function);
    if (!room) return PLOY_ERROR_MEMORY;
    pl_copy_or_zero(room, body, body_size);
    return pl_draft_raise(&draft, context);
}
