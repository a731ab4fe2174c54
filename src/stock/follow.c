// Follow: stay close to a body.
#include "stock/route.h"

PL_INLINE ploy_step follow_step(ploy_frame *frame, const ploy_stock *stock, ploy_follow *follow,
                                ploy_body *body, float elapsed) {
    ploy_vec2 goal = PLOY_READ(frame, follow->leader, ploy_body)->position; // held, so it is there
    pl_progress walked = pl_route_walk(frame, stock, body, &follow->route, goal, follow->within, elapsed);
    if (walked.step != PLOY_CONTINUE) follow->route.planned = false;
    return walked.fault ? pl_progress_step(frame, walked) : PLOY_CONTINUE;
}

static ploy_step follow_update(ploy_frame *frame, void *state) {
    return follow_step(frame, ploy_user(frame), state, PLOY_SELF(frame, ploy_body), ploy_elapsed(frame));
}

static void follow_update_batch(const ploy_batch *batch) {
    ploy_follow *follows = batch->states;
    for (size_t i = 0; i < batch->count; i++)
        batch->steps[i] = (uint16_t)follow_step(ploy_batch_frame(batch, i), batch->user, &follows[i],
                                                pl_batch_body(batch, i), batch->elapsed[i]);
}

const ploy_strategy ploy_follow_strategy = {
    PL_STOCK_STRATEGY(ploy_follow, "Follow"),
    .doc = "Keeps within that distance of the leader.",
    PLOY_MEMBERS(PLOY_PARAM_OF(ploy_follow, leader, ploy_body), PLOY_PARAM(ploy_follow, within),
                 PL_ROUTE_MEMBERS(ploy_follow)),
    .update = follow_update,
    .update_batch = follow_update_batch,
};
