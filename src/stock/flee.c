// Flee: get away from a body. The route's goal is the refuge.
#include "stock/route.h"

enum { FLEE_DIRECTIONS = 16 };

// How much further than needed a refuge lies, so that it serves for a while as the threat comes on.
#define FLEE_MARGIN 1.0f

// Looks on a circle round the threat, from straight away from it to either side in turn: first for a straight
// run, on the near half, and then for any place with a path.
static bool find_refuge(const ploy_stock *stock, const ploy_body *body, ploy_vec2 threat, float radius,
                        ploy_vec2 *refuge) {
    float away = ploy_vec2_angle(ploy_vec2_sub(body->position, threat));
    for (int pass = 0; pass < 2; pass++) {
        bool straight = pass == 0 && !body->flies;
        for (int i = 0; i < (straight ? FLEE_DIRECTIONS / 2 - 1 : FLEE_DIRECTIONS); i++) {
            int turns = i % 2 ? (i + 1) / 2 : -i / 2;
            float angle = away + (float)turns * (2 * PLOY_PI / FLEE_DIRECTIONS);
            *refuge = ploy_vec2_add(threat, ploy_vec2_scale(ploy_vec2_from_angle(angle), radius));
            if (straight ? ploy_grid_can_walk(stock->grid, body->position, *refuge)
                         : pl_can_reach(stock, body, *refuge))
                return true;
        }
    }
    return false;
}

static ploy_step flee_update(ploy_frame *frame, void *state) {
    ploy_flee *flee = state;
    if (!pl_is_amount(flee->distance))
        return ploy_misuse(frame, "`distance` must be finite and not negative");
    if (!ploy_alive(frame, flee->from)) return PLOY_SUCCEED_AT_ONCE;
    if (!ploy_agent_is(frame, flee->from, &ploy_body_type) || ploy_same(flee->from, ploy_me(frame)))
        return ploy_misuse(frame, "`from` must be a Body other than the one that flees");

    const ploy_stock *stock = ploy_user(frame);
    ploy_vec2 threat = PLOY_READ(frame, flee->from, ploy_body)->position;
    ploy_body *body = PLOY_SELF(frame, ploy_body);
    if (!pl_body_is_sound(body)) return pl_route_fail(frame, PL_ROUTE_BAD_BODY);
    if (!pl_is_place(threat)) return ploy_misuse(frame, "the position of `from` is NaN, or beyond 1e18");
    if (ploy_vec2_distance(body->position, threat) >= flee->distance) return PLOY_SUCCEED_AT_ONCE;

    ploy_vec2 refuge = flee->route.goal;
    bool serves = flee->route.planned && ploy_vec2_distance(refuge, threat) >= flee->distance &&
                  pl_can_reach(stock, body, refuge);
    if (!serves && !find_refuge(stock, body, threat, flee->distance + FLEE_MARGIN, &refuge))
        return pl_give_up(frame, PLOY_STOCK_CORNERED);

    pl_progress walked = pl_route_walk(frame, stock, body, &flee->route, refuge, 0, ploy_elapsed(frame));
    if (walked.fault) return pl_progress_step(frame, walked);
    return ploy_vec2_distance(body->position, threat) >= flee->distance ? PLOY_SUCCEED : PLOY_CONTINUE;
}

const ploy_strategy ploy_flee_strategy = {
    PL_STOCK_STRATEGY(ploy_flee, "Flee"),
    .doc = "Runs away until the threat is at that distance, or is gone.",
    PLOY_MEMBERS(PLOY_WEAK_PARAM(ploy_flee, from), PLOY_PARAM(ploy_flee, distance),
                 PL_ROUTE_MEMBERS(ploy_flee)),
    .update = flee_update,
};
