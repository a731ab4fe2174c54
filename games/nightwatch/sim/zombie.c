// The zombie goes Forward: at any enemy that it senses, else to the town, and through whatever is in the way.
#include "sim/agents.h"
#include "sim/leaves.h"

// How far its heading may be off the way to the town before it stops to turn, in radians.
#define TOLERANCE 0.25f

typedef struct Forward {
    float sulk;   // seconds for which it still ignores enemies
    bool chasing; // its next update follows a chase
} Forward;

// ---- Acting

static void turn(Zombie *me, float error, float elapsed) {
    me->heading = ploy_angle_wrap(me->heading + error * elapsed);
}

// Now and then it lurches, mostly to the side that the town is on. That gives the dizzy walk.
static void lurch(ploy_frame *frame, Zombie *me, float error, float stride) {
    if (ploy_random_unit(frame) >= stride) return;
    float angle = ploy_random_unit(frame) / 4 - 0.1f;
    me->heading = ploy_angle_wrap(me->heading + (error >= 0 ? angle : -angle));
}

// Takes a step, and returns the building that blocks it, if one does. Rock cannot be pillaged, so there the
// zombie gropes its way along the flow instead.
static ploy_agent step_ahead(const Night *night, Zombie *me, float stride) {
    ploy_vec2 *position = &me->mortal.body.position, from = *position;
    ploy_vec2 to = ploy_vec2_add(from, ploy_vec2_scale(ploy_vec2_from_angle(me->heading), stride));
    ploy_tile blocker, next;
    if (ploy_grid_try_move(night->grid, position, to, &blocker)) return PLOY_NONE;

    if (!ploy_grid_value(night->grid, blocker) && ploy_flow_next(night->ways.flow, from, &next)) {
        *position = from;
        ploy_grid_move_toward(night->grid, position, ploy_tile_centre(next), stride, &blocker);
    }
    return (ploy_agent){ploy_grid_value(night->grid, blocker)};
}

// ---- Deciding

// The nearest enemy, if it is within range and in sight.
static ploy_agent sense_enemy(const Night *night, ploy_vec2 position) {
    ploy_crowd_hit nearest;
    bool sensed = ploy_crowd_nearest(ploy_stock_crowd(night->stock), position, night->rules.zombie_sense,
                                     PLOY_PARTY(PARTY_TOWN), &nearest) &&
                  ploy_grid_can_see(night->grid, position, nearest.position);
    return sensed ? (ploy_agent){nearest.key} : PLOY_NONE;
}

static ploy_step bite(ploy_frame *frame, const Rules *rules, ploy_agent enemy) {
    return ploy_call(frame, PLOY_LIST(PLOY_DO(ploy_chase, .target = enemy, .within = rules->arm_length,
                                              .give_up = rules->zombie_sense + rules->zombie_zeal),
                                      PLOY_DO(Strike, .target = enemy, .damage = rules->zombie_damage,
                                              .seconds = rules->zombie_swing)));
}

static ploy_step forward(ploy_frame *frame, const Night *night, Forward *mind, Zombie *me, float way,
                         float elapsed) {
    // Without the sulk it would stand for good, staring at someone across a river.
    if (mind->chasing && ploy_last_place(frame) == PLOY_STOCK_NO_WAY) mind->sulk = night->rules.zombie_sulk;
    if (mind->sulk > 0) mind->sulk -= elapsed;

    ploy_agent enemy = mind->sulk > 0 ? PLOY_NONE : sense_enemy(night, me->mortal.body.position);
    mind->chasing = enemy.bits != 0;
    if (mind->chasing) return bite(frame, &night->rules, enemy);

    float error = ploy_angle_difference(me->heading, way);
    if (error > TOLERANCE || error < -TOLERANCE) {
        turn(me, error, elapsed);
        return PLOY_CONTINUE;
    }

    float stride = elapsed * me->mortal.body.speed;
    lurch(frame, me, error, stride);
    ploy_agent obstacle = step_ahead(night, me, stride);
    return obstacle.bits ? PLOY_PUSH(frame, Pillage, .building = obstacle) : PLOY_CONTINUE;
}

// Most agents of a night are zombies going forward, so they are updated in batches. Looking up the ways of
// many first lets the processor wait for all that memory at once.
static void forward_batch(const ploy_batch *batch) {
    enum { PACK = 64 };
    const Night *night = batch->user;
    Forward *minds = batch->states;
    for (size_t first = 0; first < batch->count; first += PACK) {
        size_t end = first + PACK < batch->count ? first + PACK : batch->count;
        float ways[PACK];
        for (size_t i = first; i < end; i++)
            ways[i - first] = way_to_town(&night->ways, ((ploy_body *)ploy_batch_self(batch, i))->position);
        for (size_t i = first; i < end; i++)
            batch->steps[i] =
                (uint16_t)forward(ploy_batch_frame(batch, i), night, &minds[i], ploy_batch_self(batch, i),
                                  ways[i - first], batch->elapsed[i]);
    }
}

PLOY_STRATEGY(Forward, .update_batch = forward_batch, .for_type = &Zombie_type,
              PLOY_MEMBERS(PLOY_FIELD(Forward, sulk), PLOY_FIELD(Forward, chasing)));

PLOY_TYPE(Zombie, .base = &Mortal_type, .private_fields = true, .idle = PLOY_JUST(Forward),
          PLOY_MEMBERS(PLOY_FIELD(Zombie, heading)));

ploy_agent spawn_zombie(Night *night, ploy_vec2 position, float heading, float seconds_until_it_rises) {
    const Rules *rules = &night->rules;
    float pace = 1 + rules->zombie_limp * (2 * ploy_random_unit(night->world) - 1);
    ploy_body body = {.position = position, .speed = rules->zombie_speed * pace, .party = PARTY_ZOMBIES};
    const ploy_plan *lie_still = PLOY_WAIT(PLOY_SECONDS(seconds_until_it_rises));
    return PLOY_SPAWN_DOING(night->world, Zombie, seconds_until_it_rises > 0 ? lie_still : NULL,
                            .mortal = {body, rules->zombie_health}, .heading = heading);
}
