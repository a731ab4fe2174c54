// Chase: run after a body until it is within reach.
#include "stock/route.h"

PL_INLINE ploy_step chase_step(ploy_frame *frame, const ploy_stock *stock, ploy_chase *chase, ploy_body *body,
                               float elapsed) {
    if (!pl_is_amount(chase->give_up)) return ploy_misuse(frame, "`give_up` must be finite and not negative");
    ploy_vec2 goal = PLOY_READ(frame, chase->target, ploy_body)->position; // held, so it is there
    if (chase->give_up > 0 &&
        ploy_vec2_distance_squared(body->position, goal) > chase->give_up * chase->give_up)
        return pl_give_up(frame, PLOY_STOCK_ESCAPED);
    return pl_progress_step(frame,
                            pl_route_walk(frame, stock, body, &chase->route, goal, chase->within, elapsed));
}

static ploy_step chase_update(ploy_frame *frame, void *state) {
    return chase_step(frame, ploy_user(frame), state, PLOY_SELF(frame, ploy_body), ploy_elapsed(frame));
}

static void chase_update_batch(const ploy_batch *batch) {
    ploy_chase *chases = batch->states;
    for (size_t i = 0; i < batch->count; i++)
        batch->steps[i] = (uint16_t)chase_step(ploy_batch_frame(batch, i), batch->user, &chases[i],
                                               pl_batch_body(batch, i), batch->elapsed[i]);
}

const ploy_strategy ploy_chase_strategy = {
    PL_STOCK_STRATEGY(ploy_chase, "Chase"),
    .doc = "Runs after the target until it is within that distance, or gets away.",
    PLOY_MEMBERS(PLOY_PARAM_OF(ploy_chase, target, ploy_body), PLOY_PARAM(ploy_chase, within),
                 PLOY_PARAM(ploy_chase, give_up), PL_ROUTE_MEMBERS(ploy_chase)),
    .update = chase_update,
    .update_batch = chase_update_batch,
};
