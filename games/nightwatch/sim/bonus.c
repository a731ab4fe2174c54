// Bonuses turn up in and round a town, and vanish if nobody comes for them in time.
#include "sim/agents.h"

PLOY_BARE_TYPE(Bonus, .base = &ploy_body_type);

ploy_agent spawn_bonus(ploy_context *context, ploy_vec2 position, float seconds_until_it_vanishes) {
    ploy_body bonus = {.position = position, .party = PARTY_BONUSES};
    const ploy_plan *lie_there = PLOY_WAIT(PLOY_SECONDS(seconds_until_it_vanishes));
    return ploy_spawn(context, &Bonus_type,
                      PLOY_DEF(ploy_spawn_def, .fields = &bonus, .doing = lie_there, .only = true));
}

// Tries a few spots, since on a cramped map most are rock.
static void drop_bonus(ploy_frame *frame, const Night *night, ploy_vec2 centre, float radius) {
    for (int tries = 0; tries < 8; tries++) {
        ploy_vec2 spot = centre;
        spot.x += (2 * ploy_random_unit(frame) - 1) * radius;
        spot.y += (2 * ploy_random_unit(frame) - 1) * radius;
        if (walk_to_town(&night->ways, spot) > radius) continue;
        if (ploy_grid_kind(night->grid, ploy_tile_at(spot)) != PLOY_TILE_OPEN) continue;
        spawn_bonus(frame, spot, night->rules.bonus_life * (0.25f + 0.75f * ploy_random_unit(frame)));
        return;
    }
}

// What a hall does, once a second.
static ploy_step scatter(ploy_frame *frame, void *state) {
    (void)state;
    const Night *night = night_of(frame);
    const Hall *hall = PLOY_SELF(frame, Hall);
    for (int32_t due = ploy_float_to_int(hall->bonus_rate + ploy_random_unit(frame)); due > 0; due--)
        drop_bonus(frame, night, hall->mortal.body.position, hall->town_radius + night->rules.bonus_scatter);
    return ploy_wait_seconds(frame, 1);
}

PLOY_BARE_STRATEGY(Scatter, .update = scatter, .for_type = &Hall_type);
