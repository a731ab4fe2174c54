#include "sim/leaves.h"

#include "sim/agents.h"

static ploy_step strike(ploy_frame *frame, void *state) {
    Strike *blow = state;
    if (!blow->swung) {
        blow->swung = true;
        return ploy_wait_seconds(frame, blow->seconds);
    }
    float gap = ploy_vec2_distance(my_position(frame), position_of(frame, blow->target));
    if (gap <= night_of(frame)->rules.lunge) PLOY_SEND(frame, blow->target, Hurt, .damage = blow->damage);
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Strike, .update = strike, .for_type = &ploy_body_type,
              PLOY_MEMBERS(PLOY_PARAM_OF(Strike, target, Mortal), PLOY_PARAM(Strike, damage),
                           PLOY_PARAM(Strike, seconds), PLOY_FIELD(Strike, swung)));

static ploy_step pillage(ploy_frame *frame, void *state) {
    Pillage *raid = state;
    const Rules *rules = &night_of(frame)->rules;
    if (raid->swung) PLOY_SEND(frame, raid->building, Hurt, .damage = rules->zombie_damage);
    raid->swung = true;
    return ploy_wait_seconds(frame, rules->zombie_swing);
}

PLOY_STRATEGY(Pillage, .update = pillage,
              PLOY_MEMBERS(PLOY_PARAM_OF(Pillage, building, Building), PLOY_FIELD(Pillage, swung)));

// An arrow is an agent with a list of its own. The list holds the target from the start, so if that dies the
// order ends in mid-air, and `only` takes the arrow with it.
static void loose_arrow(ploy_frame *frame, ploy_agent target) {
    const Rules *rules = &night_of(frame)->rules;
    ploy_body arrow = {.position = my_position(frame), .speed = rules->arrow_speed, .flies = true};
    const ploy_plan *flight = PLOY_LIST(PLOY_DO(ploy_move_to, .goal = position_of(frame, target)),
                                        PLOY_DO(Suicide, .target = target, .damage = rules->arrow_damage));
    ploy_spawn(frame, &Arrow_type, PLOY_DEF(ploy_spawn_def, .fields = &arrow, .doing = flight, .only = true));
}

static ploy_step shoot(ploy_frame *frame, void *state) {
    Shoot *shot = state;
    if (shot->loosed) return PLOY_SUCCEED_AT_ONCE;
    if (!ploy_agent_is(frame, shot->target, &Mortal_type)) return PLOY_FAIL_AT_ONCE;
    loose_arrow(frame, shot->target);
    shot->loosed = true;
    return ploy_wait_seconds(frame, night_of(frame)->rules.archer_reload);
}

PLOY_STRATEGY(Shoot, .update = shoot, .for_type = &ploy_body_type,
              PLOY_MEMBERS(PLOY_WEAK_PARAM(Shoot, target), PLOY_FIELD(Shoot, loosed)));

static ploy_step suicide(ploy_frame *frame, void *state) {
    const Suicide *impact = state;
    PLOY_SEND(frame, impact->target, Hurt, .damage = impact->damage);
    ploy_destroy(frame, ploy_me(frame));
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Suicide, .update = suicide,
              PLOY_MEMBERS(PLOY_PARAM_OF(Suicide, target, Mortal), PLOY_PARAM(Suicide, damage)));

PLOY_BARE_EVENT(Grabbed);

static ploy_step grab(ploy_frame *frame, void *state) {
    const Grab *find = state;
    ploy_destroy(frame, find->bonus);
    ploy_command(frame, &Grabbed_event, NULL);
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Grab, .update = grab, PLOY_MEMBERS(PLOY_PARAM_OF(Grab, bonus, Bonus)));
