#include "sim/leaves.h"

PLOY_TYPE(Figure, .base = &ploy_body_type, PLOY_MEMBERS(PLOY_FIELD(Figure, heading)));

static PLOY_BARE_EVENT(Grabbed);

static void count_bonus(ploy_frame *frame, void *user, const void *payload) {
    (void)frame, (void)payload;
    Night *night = user;
    night->state.bonuses_grabbed++;
}

static void measure_walk(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    const Night *night = ploy_user(frame);
    result->as.f32 = walk_to_town(&night->ways, args[0].as.vec2);
}

bool offer_leaves(Night *night) {
    ploy_world *world = night->world;
    return ploy_stock_bind(night->stock, world, NULL) == PLOY_OK &&
           PLOY_REGISTER(world, &Figure_type, &Shamble_strategy, &Grabbed_event) == PLOY_OK &&
           ploy_function_bind(world, "walk_to_town(place: vec2) -> float", measure_walk, night) == PLOY_OK &&
           ploy_listen(world, &Grabbed_event, PLOY_ANYONE, count_bonus, night).bits;
}
