// Patrol: walk a round of points.
#include "stock/route.h"

// What is wrong with the state, or NULL.
static const char *patrol_fault(const ploy_patrol *patrol) {
    if (patrol->count < 1 || patrol->count > PLOY_PATROL_POINTS) return "`count` must be from 1 to 16";
    if (patrol->laps < 0) return "`laps` must not be negative";
    if (!pl_is_amount(patrol->pause)) return "`pause` must be finite and not negative";
    if (patrol->next < 0 || patrol->next >= patrol->count) return "`next` is Patrol's own; leave it at 0";
    for (int32_t i = 0; i < patrol->count; i++) {
        if (!pl_is_place(patrol->points[i])) return "one of the `points` is NaN, or beyond 1e18";
    }
    return NULL;
}

static ploy_step patrol_update(ploy_frame *frame, void *state) {
    ploy_patrol *patrol = state;
    const char *fault = patrol_fault(patrol);
    if (fault) return ploy_misuse(frame, fault);

    if (patrol->walking) {
        if (ploy_last_outcome(frame) != PLOY_SUCCEEDED) return ploy_pass_on(frame);
        patrol->walking = false;
        patrol->next = (patrol->next + 1) % patrol->count;
        if (patrol->next == 0 && patrol->laps_done < patrol->laps) patrol->laps_done++;
        if (patrol->pause > 0) return ploy_wait_seconds(frame, patrol->pause);
    }
    if (patrol->next == 0) {
        if (patrol->laps && patrol->laps_done >= patrol->laps) return PLOY_SUCCEED_AT_ONCE;
        if (patrol->lap_tick == ploy_now(frame)) return PLOY_CONTINUE; // that lap took no time
        patrol->lap_tick = ploy_now(frame);
    }
    patrol->walking = true;
    return PLOY_CALL(frame, ploy_move_to, .goal = patrol->points[patrol->next]);
}

const ploy_strategy ploy_patrol_strategy = {
    PL_STOCK_STRATEGY(ploy_patrol, "Patrol"),
    .doc = "Walks to each point in turn and pauses there, for that many laps or for ever.",
    PLOY_MEMBERS(PLOY_PARAM(ploy_patrol, points), PLOY_PARAM(ploy_patrol, count),
                 PLOY_PARAM(ploy_patrol, laps), PLOY_PARAM(ploy_patrol, pause), PLOY_FIELD(ploy_patrol, next),
                 PLOY_FIELD(ploy_patrol, laps_done), PLOY_FIELD(ploy_patrol, walking),
                 PLOY_FIELD(ploy_patrol, lap_tick)),
    .update = patrol_update,
};
