#include "sim/leaves.h"

PLOY_TYPE(Figure, .base = &ploy_body_type, PLOY_MEMBERS(PLOY_FIELD(Figure, heading)));

PLOY_BARE_EVENT(Dawn);

static PLOY_BARE_EVENT(Grabbed);

typedef struct Earn {
    int32_t gold;
} Earn;
static PLOY_EVENT(Earn, PLOY_MEMBERS(PLOY_FIELD(Earn, gold)));

static void count_bonus(ploy_frame *frame, void *user, const void *payload) {
    (void)frame, (void)payload;
    Night *night = user;
    night->state.bonuses_grabbed++;
}

// A mod may earn less than nothing, or more than can be counted.
static void add_gold(ploy_frame *frame, void *user, const void *payload) {
    (void)frame;
    Night *night = user;
    int64_t gold = (int64_t)night->state.gold + ((const Earn *)payload)->gold;
    night->state.gold = gold < 0 ? 0 : gold > INT32_MAX ? INT32_MAX : (uint32_t)gold;
}

static void measure_walk(ploy_frame *frame, const ploy_value *args, ploy_value *result) {
    const Night *night = ploy_user(frame);
    result->as.f32 = walk_to_town(&night->ways, args[0].as.vec2);
}

bool offer_leaves(Night *night) {
    ploy_world *world = night->world;
    return ploy_stock_bind(night->stock, world, NULL) == PLOY_OK &&
           PLOY_REGISTER(world, &Figure_type, &Shamble_strategy, &Dawn_event, &Grabbed_event, &Earn_event) ==
               PLOY_OK &&
           ploy_function_bind(world, "walk_to_town(place: vec2) -> float", measure_walk, night) == PLOY_OK &&
           ploy_listen(world, &Grabbed_event, PLOY_ANYONE, count_bonus, night).bits &&
           ploy_listen(world, &Earn_event, PLOY_ANYONE, add_gold, night).bits;
}
