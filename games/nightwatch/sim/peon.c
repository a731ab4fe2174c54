// The peon gathers bonuses, and all the while looks out for danger.
#include "sim/agents.h"
#include "sim/leaves.h"

static bool is_worth_fetching(void *user, uint64_t key) {
    ploy_frame *frame = user;
    ploy_agent bonus = {key};
    return ploy_claim_count(frame, bonus) == 0 &&
           ploy_grid_connected(night_of(frame)->grid, ploy_tile_at(my_position(frame)),
                               ploy_tile_at(position_of(frame, bonus)));
}

// The claim keeps other peons off the bonus, and goes to the nearest of those who ask in one tick. If the
// bonus vanishes, all this is lost at once, MoveTo included.
static ploy_step fetch(ploy_frame *frame, const ploy_crowd_hit *find) {
    ploy_agent bonus = {find->key};
    const ploy_plan *errand =
        PLOY_LIST(PLOY_DO(ploy_move_to, .goal = find->position), PLOY_DO(Grab, .bonus = bonus));
    return ploy_call(frame, PLOY_CLAIM(bonus, errand, .cost = find->distance));
}

static ploy_step stroll_home(ploy_frame *frame, const Rules *rules) {
    ploy_vec2 home = PLOY_SELF(frame, Peon)->home;
    const ploy_plan *stroll = PLOY_LIST(PLOY_DO(ploy_move_to, .goal = home, .within = rules->peon_stroll),
                                        PLOY_DO(ploy_wander, .radius = rules->peon_stroll, .pause = 1));
    return ploy_call(frame, PLOY_TIMEOUT(PLOY_SECONDS(rules->peon_rest), stroll));
}

static ploy_step gather(ploy_frame *frame, void *state) {
    (void)state;
    const Night *night = night_of(frame);
    if (ploy_last_outcome(frame) == PLOY_FAILED) return ploy_wait_seconds(frame, night->rules.glance);

    ploy_crowd_hit find;
    if (ploy_crowd_nearest_if(ploy_stock_crowd(night->stock), my_position(frame), night->rules.peon_search,
                              PLOY_PARTY(PARTY_BONUSES), is_worth_fetching, frame, &find))
        return fetch(frame, &find);
    return stroll_home(frame, &night->rules);
}

PLOY_BARE_STRATEGY(Gather, .update = gather, .for_type = &Peon_type);

// Flee goes on top of his stack. What it covers keeps its claim, and goes on afterwards.
static ploy_step beware(ploy_frame *frame, void *state) {
    (void)state;
    const Night *night = night_of(frame);
    ploy_agent danger = ploy_stock_nearest_in_sight(night->stock, frame, my_position(frame),
                                                    night->rules.peon_fright, PLOY_PARTY(PARTY_ZOMBIES));
    if (danger.bits)
        PLOY_INTERRUPT(frame, ploy_me(frame),
                       PLOY_DO(ploy_flee, .from = danger, .distance = night->rules.peon_safety));
    return ploy_wait_seconds(frame, night->rules.glance);
}

PLOY_BARE_STRATEGY(Beware, .update = beware, .for_type = &ploy_body_type);

PLOY_TYPE(Peon, .base = &Mortal_type, .private_fields = true,
          .idle = PLOY_ALL(PLOY_JUST(Gather), PLOY_JUST(Beware)), PLOY_MEMBERS(PLOY_FIELD(Peon, home)));

ploy_agent spawn_peon(Night *night, ploy_vec2 home) {
    ploy_body body = {.position = home, .speed = night->rules.peon_speed, .party = PARTY_TOWN};
    return PLOY_SPAWN(night->world, Peon, .mortal = {body, night->rules.peon_health}, .home = home);
}
