// Health and death.
#include "sim/agents.h"

PLOY_EVENT(Hurt, PLOY_MEMBERS(PLOY_FIELD(Hurt, damage)));

static void Mortal_on_Hurt(ploy_frame *frame, void *fields, const void *payload) {
    Mortal *me = fields;
    const Hurt *hurt = payload;
    me->health -= hurt->damage;
    if (me->health <= 0) ploy_destroy(frame, ploy_me(frame));
}

PLOY_TYPE(Mortal, .base = &ploy_body_type, PLOY_MEMBERS(PLOY_FIELD(Mortal, health)),
          PLOY_HANDLERS(PLOY_ON(Mortal, Hurt)));
