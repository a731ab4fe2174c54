// A peon fetches a bonus, flees on the way, and finds the bonus gone.
//
// MoveTo has never heard of bonuses, yet it stops in the tick in which this one vanishes. Flee, which only
// covers it, goes on. A second peon asks for the same bonus and is turned down.
#include <ploy/ploy.h>
#include <stdio.h>

typedef struct {
    int32_t x;
} Peon;

extern const ploy_type Peon_type; // below, after the handler that it names

typedef struct {
    int32_t goal;
} MoveTo;

static ploy_step move_to(ploy_frame *frame, void *state) {
    Peon *me = PLOY_SELF(frame, Peon);
    int32_t goal = ((MoveTo *)state)->goal;
    if (me->x == goal) return PLOY_SUCCEED_AT_ONCE;
    me->x += goal > me->x ? 1 : -1;
    return PLOY_CONTINUE;
}

static void stop_walking(ploy_frame *frame, void *state) {
    printf("tick %d: the walk to %d is over: %s\n", (int)ploy_now(frame), (int)((MoveTo *)state)->goal,
           ploy_outcome_name(ploy_last_outcome(frame)));
}

PLOY_STRATEGY(MoveTo, .update = move_to, .cleanup = stop_walking, PLOY_MEMBERS(PLOY_PARAM(MoveTo, goal)));

PLOY_BARE_TYPE(Bonus);

typedef struct {
    ploy_agent bonus;
} Grab;

static ploy_step grab(ploy_frame *frame, void *state) {
    ploy_destroy(frame, ((Grab *)state)->bonus);
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Grab, .update = grab, PLOY_MEMBERS(PLOY_PARAM_OF(Grab, bonus, Bonus)));

static ploy_step flee(ploy_frame *frame, void *state) {
    (void)state;
    return PLOY_BECOME(frame, MoveTo, .goal = PLOY_SELF(frame, Peon)->x - 4);
}

PLOY_BARE_STRATEGY(Flee, .update = flee);
PLOY_BARE_EVENT(Scared);

static void Peon_on_Scared(ploy_frame *frame, void *self, const void *payload) {
    (void)self, (void)payload;
    PLOY_INTERRUPT(frame, ploy_me(frame), PLOY_JUST(Flee), .priority = 50);
}

PLOY_TYPE(Peon, PLOY_MEMBERS(PLOY_FIELD(Peon, x)), PLOY_HANDLERS(PLOY_ON(Peon, Scared)));

static void run(ploy_world *world, int ticks) {
    while (ticks--) ploy_world_tick(world, 1.0 / 60);
}

static void show(ploy_world *world, ploy_agent agent) {
    char text[512];
    ploy_agent_print(world, agent, text, sizeof text);
    fputs(text, stdout);
}

int main(void) {
    ploy_world *world =
        ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file, .log_user = stdout), NULL);
    PLOY_REGISTER(world, &Peon_type, &MoveTo_strategy, &Grab_strategy, &Flee_strategy);

    ploy_agent bonus = ploy_spawn(world, &Bonus_type, NULL);
    const ploy_plan *fetch = PLOY_CLAIM(bonus, PLOY_LIST(PLOY_DO(MoveTo, .goal = 9), PLOY_DO(Grab, bonus)));
    ploy_agent peon = PLOY_SPAWN_DOING(world, Peon, fetch, .x = 0);
    PLOY_SPAWN_DOING(world, Peon, fetch, .x = 8);

    run(world, 3);
    ploy_send(world, peon, &Scared_event, NULL);
    run(world, 1);
    show(world, peon);

    ploy_destroy(world, bonus);
    show(world, peon);
    run(world, 4);
    ploy_world_free(world);
}
