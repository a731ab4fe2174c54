// The archer stands behind the wall, and lobs arrows over it at the nearest zombie.
#include "sim/agents.h"
#include "sim/leaves.h"

static ploy_step overwatch(ploy_frame *frame, void *state) {
    (void)state;
    const Night *night = night_of(frame);
    ploy_agent enemy = ploy_stock_nearest(night->stock, my_position(frame), night->rules.archer_range,
                                          PLOY_PARTY(PARTY_ZOMBIES));
    if (enemy.bits) return PLOY_CALL(frame, Shoot, .target = enemy);
    return ploy_wait_seconds(frame, night->rules.glance);
}

PLOY_BARE_STRATEGY(Overwatch, .update = overwatch, .for_type = &ploy_body_type);

PLOY_BARE_TYPE(Archer, .base = &Mortal_type, .idle = PLOY_JUST(Overwatch));

// An arrow has no mind: Shoot gives it the list "MoveTo, then Suicide".
PLOY_BARE_TYPE(Arrow, .base = &ploy_body_type);

ploy_agent spawn_archer(Night *night, ploy_vec2 post) {
    Mortal archer = {{.position = post, .party = PARTY_TOWN}, night->rules.archer_health};
    return ploy_spawn(night->world, &Archer_type, PLOY_DEF(ploy_spawn_def, .fields = &archer));
}
