// An arrow is an agent with the list "fly, then suicide".
//
// The list holds the target from the outset, and `only` destroys the arrow however its order ends. So the
// second arrow, whose target the first has killed, does not fly on.
#include <ploy/ploy.h>
#include <stdio.h>

PLOY_BARE_TYPE(Orc);
PLOY_BARE_TYPE(Arrow);

typedef struct {
    int32_t paces;
} Fly;

static ploy_step fly(ploy_frame *frame, void *state) {
    (void)frame;
    return --((Fly *)state)->paces > 0 ? PLOY_CONTINUE : PLOY_SUCCEED;
}

PLOY_STRATEGY(Fly, .update = fly, PLOY_MEMBERS(PLOY_PARAM(Fly, paces)));

typedef struct {
    ploy_agent target;
} Suicide;

static ploy_step suicide(ploy_frame *frame, void *state) {
    ploy_destroy(frame, ((Suicide *)state)->target);
    ploy_destroy(frame, ploy_me(frame));
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Suicide, .update = suicide, PLOY_MEMBERS(PLOY_PARAM_OF(Suicide, target, Orc)));

static void shoot(ploy_context *context, ploy_agent target, int32_t paces) {
    const ploy_plan *flight = PLOY_LIST(PLOY_DO(Fly, paces), PLOY_DO(Suicide, target));
    ploy_spawn(context, &Arrow_type, PLOY_DEF(ploy_spawn_def, .doing = flight, .only = true));
}

int main(void) {
    ploy_world *world =
        ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file, .log_user = stdout), NULL);
    PLOY_REGISTER(world, &Arrow_type, &Fly_strategy, &Suicide_strategy);

    ploy_agent orc = ploy_spawn(world, &Orc_type, NULL);
    shoot(world, orc, 2);
    shoot(world, orc, 8);
    for (int tick = 1; tick <= 3; tick++) {
        ploy_world_tick(world, 1.0 / 60);
        printf("after tick %d: %u arrows\n", tick, (unsigned)ploy_agent_count(world, &Arrow_type));
    }
    ploy_world_free(world);
}
