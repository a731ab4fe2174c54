// A boss swings until it is wounded, and then calls for help.
//
// The swing is an animation of the host's, which the boss sleeps on with a ticket. It is a commit, so the
// wound that comes in mid-swing takes effect only when the blow has landed.
#include <ploy/ploy.h>
#include <stdio.h>

typedef struct {
    int32_t hp;
} Boss;

PLOY_TYPE(Boss, PLOY_MEMBERS(PLOY_FIELD(Boss, hp)));
PLOY_BARE_TYPE(Imp);

static bool is_wounded(ploy_frame *frame, const void *args) {
    (void)args;
    return PLOY_SELF(frame, Boss)->hp < 50;
}

PLOY_BARE_STRATEGY(Wounded, .test = is_wounded, .reads_only_self = true, .for_type = &Boss_type);

typedef struct {
    ploy_ticket ticket;
} SwingBegan;

PLOY_EVENT(SwingBegan, PLOY_MEMBERS(PLOY_FIELD(SwingBegan, ticket)));

static ploy_step swing(ploy_frame *frame, void *state) {
    (void)state;
    if (ploy_last_outcome(frame)) return ploy_pass_on(frame); // the host has answered
    PLOY_COMMAND(frame, SwingBegan, ploy_ticket_take(frame));
    return ploy_ticket_wait(frame);
}

PLOY_BARE_STRATEGY(Swing, .update = swing);

typedef struct {
    ploy_agent imp;
} Summon;

static ploy_step summon(ploy_frame *frame, void *state) {
    Summon *s = state;
    if (s->imp.bits) return ploy_succeed(frame, PLOY_AGENT(s->imp));
    ploy_spawn(frame, &Imp_type, PLOY_DEF(ploy_spawn_def, .into = &s->imp)); // the id comes by the next tick
    return PLOY_CONTINUE;
}

PLOY_STRATEGY(Summon, .update = summon, PLOY_MEMBERS(PLOY_FIELD(Summon, imp)));

// The host's side: an animation that lasts three ticks.
typedef struct {
    ploy_ticket ticket;
    int64_t last_tick;
} Animation;

static void play_swing(ploy_frame *frame, void *animation, const void *began) {
    *(Animation *)animation = (Animation){((const SwingBegan *)began)->ticket, ploy_now(frame) + 2};
    printf("tick %d: the swing begins\n", (int)ploy_now(frame));
}

static void report_order(ploy_frame *frame, void *user, const void *payload) {
    (void)user;
    const ploy_order_ended *ended = payload;
    printf("tick %d: order %d %s\n", (int)ploy_now(frame), (int)ended->tag,
           ploy_outcome_name((ploy_outcome)ended->outcome));
}

int main(void) {
    Animation animation = {0};
    ploy_world *world = ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file), NULL);
    PLOY_REGISTER(world, &Imp_type, &SwingBegan_event, &Wounded_strategy, &Swing_strategy, &Summon_strategy);
    ploy_listen(world, &SwingBegan_event, PLOY_ANYONE, play_swing, &animation);
    ploy_listen(world, &ploy_order_ended_event, PLOY_ANYONE, report_order, NULL);

    ploy_agent boss = PLOY_SPAWN(world, Boss, .hp = 100);
    PLOY_ORDER(world, boss, PLOY_UNTIL(PLOY_IS(Wounded), PLOY_LOOP(PLOY_COMMIT(PLOY_JUST(Swing)))), .tag = 1);
    PLOY_ORDER(world, boss, PLOY_JUST(Summon), .queued = true, .tag = 2);

    for (int tick = 1; tick <= 8; tick++) {
        ploy_world_tick(world, 1.0 / 60);
        if (tick == 4) PLOY_WRITE(world, boss, Boss)->hp = 10;
        if (tick == animation.last_tick) ploy_ticket_complete(world, animation.ticket, NULL);
    }
    printf("%d imp\n", (int)ploy_agent_count(world, &Imp_type));
    ploy_world_free(world);
}
