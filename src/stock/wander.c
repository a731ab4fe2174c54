// Wander: stroll about.
#include "stock/route.h"

enum { WANDER_TRIES = 8 }; // spots tried in one tick

static void wander_start(ploy_frame *frame, void *state) {
    ploy_wander *wander = state;
    wander->home = PLOY_SELF(frame, ploy_body)->position;
}

// Each place in the circle is equally likely.
static ploy_vec2 wander_spot(ploy_frame *frame, const ploy_wander *wander) {
    float angle = ploy_random_unit(frame) * 2 * PLOY_PI;
    float distance = ploy_sqrt(ploy_random_unit(frame)) * wander->radius;
    return ploy_vec2_add(wander->home, ploy_vec2_scale(ploy_vec2_from_angle(angle), distance));
}

static ploy_step wander_update(ploy_frame *frame, void *state) {
    ploy_wander *wander = state;
    if (!pl_is_amount(wander->radius) || !pl_is_amount(wander->pause))
        return ploy_misuse(frame, "`radius` and `pause` must be finite and not negative");
    const ploy_body *body = PLOY_SELF(frame, ploy_body);
    if (!pl_body_is_sound(body)) return pl_route_fail(frame, PL_ROUTE_BAD_BODY);

    if (wander->walking) {
        wander->walking = false;
        if (wander->pause > 0) return ploy_wait_seconds(frame, wander->pause * ploy_random_unit(frame));
    }
    if (wander->choice_tick == ploy_now(frame)) return PLOY_CONTINUE; // that walk took no time
    wander->choice_tick = ploy_now(frame);
    for (int i = 0; i < WANDER_TRIES; i++) {
        ploy_vec2 spot = wander_spot(frame, wander);
        if (!pl_can_reach(ploy_user(frame), body, spot)) continue;
        wander->walking = true;
        return PLOY_CALL(frame, ploy_move_to, .goal = spot);
    }
    return PLOY_CONTINUE;
}

const ploy_strategy ploy_wander_strategy = {
    PL_STOCK_STRATEGY(ploy_wander, "Wander"),
    .doc = "Strolls to random spots within the radius of where it began, and pauses at each.",
    PLOY_MEMBERS(PLOY_PARAM(ploy_wander, radius), PLOY_PARAM(ploy_wander, pause),
                 PLOY_FIELD(ploy_wander, home), PLOY_FIELD(ploy_wander, walking),
                 PLOY_FIELD(ploy_wander, choice_tick)),
    .start = wander_start,
    .update = wander_update,
};
