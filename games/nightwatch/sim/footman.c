// The footman guards a post: he runs at an enemy, fights until it is dead, and walks back.
#include "sim/agents.h"
#include "sim/leaves.h"

// A duel holds its enemy, so it ends when that dies, whoever has killed it.
typedef struct Duel {
    ploy_agent enemy;
} Duel;

static ploy_step duel(ploy_frame *frame, void *state) {
    const Duel *fight = state;
    const Rules *rules = &night_of(frame)->rules;
    if (ploy_last_outcome(frame) >= PLOY_FAILED) return ploy_pass_on(frame);
    return ploy_call(frame,
                     PLOY_LIST(PLOY_DO(ploy_chase, .target = fight->enemy, .within = rules->arm_length),
                               PLOY_DO(Strike, .target = fight->enemy, .damage = rules->footman_damage,
                                       .seconds = rules->footman_swing)));
}

PLOY_STRATEGY(Duel, .update = duel, PLOY_MEMBERS(PLOY_PARAM_OF(Duel, enemy, Mortal)));

// The nearest zombie in sight, unless he has strayed too far from his post.
static ploy_agent enemy_to_fight(ploy_frame *frame) {
    const Night *night = night_of(frame);
    const Footman *me = PLOY_SELF(frame, Footman);
    ploy_vec2 position = me->mortal.body.position;
    if (ploy_vec2_distance(position, me->post) > night->rules.footman_leash) return PLOY_NONE;
    return ploy_stock_nearest_in_sight(night->stock, frame, position, night->rules.footman_sight,
                                       PLOY_PARTY(PARTY_ZOMBIES));
}

static bool sees_enemy(ploy_frame *frame, const void *args) {
    (void)args;
    return enemy_to_fight(frame).bits != 0;
}

PLOY_BARE_STRATEGY(SeesEnemy, .test = sees_enemy, .for_type = &Footman_type);

static ploy_step guard(ploy_frame *frame, void *state) {
    (void)state;
    if (ploy_last_outcome(frame) != PLOY_FAILED) { // or else he has just found no way, and takes a breath
        ploy_agent enemy = enemy_to_fight(frame);
        if (enemy.bits) return PLOY_CALL(frame, Duel, .enemy = enemy);

        ploy_vec2 post = PLOY_SELF(frame, Footman)->post;
        if (ploy_vec2_distance_squared(my_position(frame), post) > 0)
            return ploy_call(frame, PLOY_UNTIL(PLOY_IS(SeesEnemy), PLOY_DO(ploy_move_to, .goal = post)));
    }
    return ploy_wait_seconds(frame, night_of(frame)->rules.glance);
}

PLOY_BARE_STRATEGY(Guard, .update = guard, .for_type = &Footman_type);

PLOY_TYPE(Footman, .base = &Mortal_type, .private_fields = true, .idle = PLOY_JUST(Guard),
          PLOY_MEMBERS(PLOY_FIELD(Footman, post)));

ploy_agent spawn_footman(Night *night, ploy_vec2 post) {
    ploy_body body = {.position = post, .speed = night->rules.footman_speed, .party = PARTY_TOWN};
    return PLOY_SPAWN(night->world, Footman, .mortal = {body, night->rules.footman_health}, .post = post);
}
