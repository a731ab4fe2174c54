// The four ways to hear an event: a type's handler, a strategy's handler, an await and a listener of the
// host. None of them is ever disconnected by hand, and none of the agents costs anything between two rings.
#include <ploy/ploy.h>
#include <stdio.h>

typedef struct {
    int32_t hour;
} Rang;

PLOY_EVENT(Rang, PLOY_MEMBERS(PLOY_FIELD(Rang, hour)));

static void say(ploy_frame *frame, const char *words, const Rang *rang) {
    char name[32];
    ploy_agent_name(frame, ploy_me(frame), name, sizeof name);
    printf("tick %2d: %s %s %d\n", (int)ploy_now(frame), ploy_me(frame).bits ? name : "the host", words,
           (int)rang->hour);
}

// A tower rings three hours, and falls.
typedef struct {
    int32_t hour;
} Ring;

static ploy_step ring(ploy_frame *frame, void *state) {
    Ring *r = state;
    if (r->hour == 3) return PLOY_SUCCEED;
    PLOY_EMIT(frame, Rang, .hour = ++r->hour);
    return ploy_wait_seconds(frame, 1);
}

PLOY_STRATEGY(Ring, .update = ring, PLOY_MEMBERS(PLOY_FIELD(Ring, hour)));
PLOY_BARE_TYPE(Tower);

// A type's handler lasts as long as its agent.
static void Dog_on_Rang(ploy_frame *frame, void *self, const void *payload) {
    (void)self;
    say(frame, "barks at", payload);
}

PLOY_BARE_TYPE(Dog, PLOY_HANDLERS(PLOY_ON(Dog, Rang)));

// A strategy's handler lasts as long as its frame, and as the sender that it names.
typedef struct {
    ploy_agent tower;
} Pray, Sleep;

static void Pray_on_Rang(ploy_frame *frame, void *state, const void *payload) {
    (void)state;
    say(frame, "bows at", payload);
}

static ploy_step pray(ploy_frame *frame, void *state) {
    (void)state;
    return ploy_sleep(frame);
}

PLOY_STRATEGY(Pray, .update = pray, PLOY_MEMBERS(PLOY_WEAK_PARAM(Pray, tower)),
              PLOY_HANDLERS(PLOY_ON_FROM(Pray, Rang, tower)));

// An await sleeps until the event comes, here one that passes a filter.
static bool Sleep_where_Rang(ploy_frame *frame, const void *state, const void *payload) {
    (void)frame, (void)state;
    return ((const Rang *)payload)->hour == 3;
}

static ploy_step sleep_in(ploy_frame *frame, void *state) {
    const Rang *rang = PLOY_HEARD(frame, Rang);
    if (!rang) return ploy_await(frame, &Rang_event, ((Sleep *)state)->tower);
    say(frame, "wakes at", rang);
    return PLOY_SUCCEED;
}

PLOY_STRATEGY(Sleep, .update = sleep_in, PLOY_MEMBERS(PLOY_WEAK_PARAM(Sleep, tower)),
              PLOY_HANDLERS(PLOY_WHERE(Sleep, Rang)));
PLOY_BARE_TYPE(Monk);

static void play_sound(ploy_frame *frame, void *user, const void *payload) {
    (void)user;
    say(frame, "plays chime", payload);
}

int main(void) {
    ploy_world *world = ploy_world_create(PLOY_DEF(ploy_world_def, .log = ploy_log_to_file), NULL);
    PLOY_REGISTER(world, &Tower_type, &Dog_type, &Monk_type, &Ring_strategy, &Pray_strategy, &Sleep_strategy);

    ploy_agent tower =
        ploy_spawn(world, &Tower_type, PLOY_DEF(ploy_spawn_def, .doing = PLOY_JUST(Ring), .only = true));
    ploy_spawn(world, &Dog_type, NULL);
    const ploy_plan *vigil = PLOY_RACE(PLOY_DO(Pray, tower), PLOY_WAIT(PLOY_SECONDS(1.5F)));
    ploy_spawn(world, &Monk_type, PLOY_DEF(ploy_spawn_def, .doing = PLOY_LIST(vigil, PLOY_DO(Sleep, tower))));
    ploy_listen(world, &Rang_event, tower, play_sound, NULL);

    while (ploy_alive(world, tower)) ploy_world_tick(world, 0.1);
    ploy_world_free(world);
}
