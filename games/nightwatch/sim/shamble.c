// Shamble: the zombie's walk, in which most agents spend most of a night.
#include "sim/leaves.h"

// How far its heading may be off the way to the town before it stops to turn, in radians.
#define TOLERANCE 0.25f

// How long one that is hemmed in stands before it tries again.
enum { PATIENCE_TICKS = 6 };

// How far one senses whose way is blocked by another. A chase heeds no crowd, so only the front ranks begin
// one.
#define SENSE_IN_A_CRUSH 1.0f

// The most that one keeps to the left or right of the way, in radians.
#define VEER 0.45f

// The nearest of the quarry, if it is within range and in sight.
static ploy_agent sense_prey(const Night *night, int32_t quarry, float sense, ploy_vec2 position) {
    ploy_crowd_hit nearest;
    bool sensed =
        sense > 0 &&
        ploy_crowd_nearest(ploy_stock_crowd(night->stock), position, sense, PLOY_PARTY(quarry), &nearest) &&
        ploy_grid_can_see(night->grid, position, nearest.position);
    return sensed ? (ploy_agent){nearest.key} : PLOY_NONE;
}

// Now and then it lurches, mostly to the side that the town is on. That gives the dizzy walk.
static void lurch(ploy_frame *frame, Figure *me, float error, float stride) {
    if (ploy_random_unit(frame) >= stride) return;
    float angle = ploy_random_unit(frame) / 4 - 0.1f;
    me->heading = ploy_angle_wrap(me->heading + (error >= 0 ? angle : -angle));
}

// Takes a step, and returns the building that blocks it, if one does. Rock cannot be pillaged, so there the
// zombie gropes its way along the flow instead.
static ploy_agent step_ahead(const Night *night, Figure *me, float stride) {
    ploy_vec2 *position = &me->body.position, from = *position;
    ploy_vec2 to = ploy_vec2_add(from, ploy_vec2_scale(ploy_vec2_from_angle(me->heading), stride));
    ploy_tile blocker, next;
    if (ploy_grid_try_move(night->grid, position, to, &blocker)) return PLOY_NONE;

    if (!ploy_grid_value(night->grid, blocker) && ploy_flow_next(night->ways.flow, from, &next)) {
        *position = from;
        ploy_grid_move_toward(night->grid, position, ploy_tile_centre(next), stride, &blocker);
    }
    return (ploy_agent){ploy_grid_value(night->grid, blocker)};
}

// ---- Keeping a crowd apart

// Each has its own, so that a horde comes on a broad front and not in a file.
static float veer_of(ploy_agent me) {
    return VEER * ((float)(ploy_agent_number(me) * 37 % 101) / 50 - 1);
}

// Another of its party within `radius` of a place.
static bool find_fellow(ploy_frame *frame, const Night *night, const Figure *me, ploy_vec2 place,
                        float radius, ploy_crowd_hit *fellow) {
    return ploy_crowd_nearest_except(ploy_stock_crowd(night->stock), place, radius,
                                     PLOY_PARTY(me->body.party % PLOY_CROWD_PARTIES), ploy_me(frame).bits,
                                     fellow);
}

// Edges round the one in its way, or stands a while if another is there too. So a horde that is held up
// spreads along the wall, and only its front rank fights.
static ploy_step give_way(ploy_frame *frame, const Night *night, Figure *me, ploy_vec2 other, float room,
                          float stride) {
    ploy_vec2 *position = &me->body.position, away = ploy_vec2_sub(*position, other);
    ploy_vec2 ahead = ploy_vec2_from_angle(me->heading), step = ploy_vec2_normalize(away);
    if (step.x == 0 && step.y == 0) {
        step = ploy_vec2_from_angle(2 * PLOY_PI * ploy_random_unit(frame));
    } else if (ploy_vec2_length(away) > 0.6f * room) {
        float side = ploy_vec2_cross(ahead, away) >= 0 ? 1 : -1;
        step = ploy_vec2_make(side * step.y, -side * step.x);
        if (find_fellow(frame, night, me, ploy_vec2_add(*position, ploy_vec2_scale(step, room / 2)), room / 2,
                        NULL))
            return ploy_wait_ticks(frame, PATIENCE_TICKS);
    }
    bool has_moved = ploy_grid_try_move(night->grid, position,
                                        ploy_vec2_add(*position, ploy_vec2_scale(step, stride)), NULL);
    return has_moved ? PLOY_CONTINUE : ploy_wait_ticks(frame, PATIENCE_TICKS);
}

// ---- All together

static ploy_step shamble(ploy_frame *frame, const Night *night, const Shamble *walk, Figure *me, float way,
                         float elapsed) {
    if (walk->quarry < 1 || walk->quarry >= PLOY_CROWD_PARTIES)
        return ploy_misuse(frame, "`quarry` must be a party from 1 to 31");
    float room = night->state.calendar.night ? night->rules.elbow_room : night->rules.siege_elbow_room;
    ploy_crowd_hit fellow = {0};
    if (room > 0) {
        way += veer_of(ploy_me(frame));
        // It looks along its way, which is much the same for neighbours, so no two wait for each other.
        ploy_vec2 ahead = ploy_vec2_scale(ploy_vec2_from_angle(way), 0.45f * room);
        find_fellow(frame, night, me, ploy_vec2_add(me->body.position, ahead), 0.55f * room, &fellow);
    }
    float sense = fellow.found && walk->sense > SENSE_IN_A_CRUSH ? SENSE_IN_A_CRUSH : walk->sense;
    ploy_agent prey = sense_prey(night, walk->quarry, sense, me->body.position);
    if (prey.bits) return ploy_hand_on(ploy_succeed(frame, PLOY_AGENT(prey)));
    if (fellow.found) return give_way(frame, night, me, fellow.position, room, elapsed * me->body.speed);

    float error = ploy_angle_difference(me->heading, way);
    if (error > TOLERANCE || error < -TOLERANCE) {
        me->heading = ploy_angle_wrap(me->heading + error * elapsed);
        return PLOY_CONTINUE;
    }

    float stride = elapsed * me->body.speed;
    lurch(frame, me, error, stride);
    ploy_agent obstacle = step_ahead(night, me, stride);
    return obstacle.bits ? ploy_succeed(frame, PLOY_AGENT(obstacle)) : PLOY_CONTINUE;
}

// Looking up the ways of many first lets the processor wait for all that memory at once.
static void shamble_batch(const ploy_batch *batch) {
    enum { PACK = 64 };
    const Night *night = batch->user;
    const Shamble *walks = batch->states;
    for (size_t first = 0; first < batch->count; first += PACK) {
        size_t end = first + PACK < batch->count ? first + PACK : batch->count;
        float ways[PACK];
        for (size_t i = first; i < end; i++)
            ways[i - first] = way_to_town(&night->ways, ((ploy_body *)ploy_batch_self(batch, i))->position);
        for (size_t i = first; i < end; i++)
            batch->steps[i] =
                (uint16_t)shamble(ploy_batch_frame(batch, i), night, &walks[i], ploy_batch_self(batch, i),
                                  ways[i - first], batch->elapsed[i]);
    }
}

PLOY_STRATEGY(Shamble, .update_batch = shamble_batch, .for_type = &Figure_type,
              PLOY_MEMBERS(PLOY_PARAM(Shamble, quarry), PLOY_PARAM(Shamble, sense)));
