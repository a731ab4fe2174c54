#include "stage.h"

enum { MAX_NUMBERED = 1024 };

int probes_running;

// Functions and plans by number

static script_fn *scripts[MAX_NUMBERED];
static deed_fn *deeds[MAX_NUMBERED];
static const ploy_plan *plans[MAX_NUMBERED];
static int32_t plan_count;

int32_t script_number(script_fn *script) {
    int32_t i = 0;
    while (i < MAX_NUMBERED - 1 && scripts[i] && scripts[i] != script) i++;
    assert_true(i < MAX_NUMBERED - 1);
    scripts[i] = script;
    return i;
}

int32_t deed_number(deed_fn *deed) {
    int32_t i = 0;
    while (i < MAX_NUMBERED - 1 && deeds[i] && deeds[i] != deed) i++;
    assert_true(i < MAX_NUMBERED - 1);
    deeds[i] = deed;
    return i;
}

int32_t plan_number(const ploy_plan *plan) {
    assert_true(plan_count < MAX_NUMBERED);
    plans[plan_count] = plan;
    return plan_count++;
}

const ploy_plan *plan_at(int32_t number) {
    return plans[number];
}

// Events and types

PLOY_EVENT(Ping, PLOY_MEMBERS(PLOY_FIELD(Ping, n)));
PLOY_EVENT(Poke, PLOY_MEMBERS(PLOY_FIELD(Poke, deed), PLOY_FIELD(Poke, other)));
PLOY_BARE_EVENT(Wake);

HANDLER(Unit_on_Poke, Unit, Poke) {
    deeds[event->deed](frame, event->other);
}

HANDLER(Monk_on_Ping, Unit, Ping) {
    note(frame, "hears %d", event->n);
}

PLOY_TYPE(Unit, PLOY_MEMBERS(PLOY_FIELD(Unit, x), PLOY_FIELD(Unit, hp), PLOY_FIELD(Unit, pal)),
          PLOY_HANDLERS(PLOY_ON(Unit, Poke)));
PLOY_BARE_TYPE(Monk, .base = &Unit_type, PLOY_HANDLERS(PLOY_ON(Monk, Ping)));
PLOY_BARE_TYPE(Idler, .base = &Unit_type, .idle = NAP("idle", 30));
PLOY_BARE_TYPE(Bonus);

// Strategies with a name

static void count_start(ploy_frame *frame MAYBE_UNUSED, void *state MAYBE_UNUSED) {
    probes_running++;
}

static void count_end(ploy_frame *frame MAYBE_UNUSED, void *state MAYBE_UNUSED) {
    probes_running--;
}

static void note_end(ploy_frame *frame, void *state) {
    probes_running--;
    ploy_outcome outcome = ploy_last_outcome(frame); // a success can only come in think
    (outcome == PLOY_SUCCEEDED ? say : note)(frame, "%s %s", ((Probe *)state)->name, word_for(outcome));
}

static void note_covered(ploy_frame *frame, void *state) {
    note(frame, "%s covered", ((Probe *)state)->name);
}

static void note_uncovered(ploy_frame *frame, void *state) {
    note(frame, "%s uncovered", ((Probe *)state)->name);
}

static ploy_step say_update(ploy_frame *frame, void *state) {
    say(frame, "%s", ((Probe *)state)->name);
    return PLOY_SUCCEED_AT_ONCE;
}

static ploy_step act_update(ploy_frame *frame, void *state) {
    Probe *my = state;
    say(frame, "%s %d", my->name, ++my->turn);
    return my->turn == my->n ? PLOY_SUCCEED : PLOY_CONTINUE;
}

static ploy_step nap_update(ploy_frame *frame, void *state) {
    Probe *my = state;
    if (my->turn++) return PLOY_SUCCEED_AT_ONCE;
    say(frame, "%s starts", my->name);
    return ploy_hand_on(my->n == FOREVER ? ploy_sleep(frame) : ploy_wait_ticks(frame, my->n));
}

static ploy_step sleep_update(ploy_frame *frame, void *state MAYBE_UNUSED) {
    return ploy_hand_on(ploy_sleep(frame));
}

HANDLER(Listen_on_Ping, Probe, Ping) {
    note(frame, "%s hears %d", my->name, event->n);
}

static const ploy_member weak_members[] = {PLOY_PARAM(Probe, name),
                                           PLOY_PARAM(Probe, n),
                                           PLOY_FIELD(Probe, turn),
                                           PLOY_WEAK_PARAM(Probe, other),
                                           {0}};
static const ploy_member held_members[] = {
    PLOY_PARAM(Probe, name), PLOY_PARAM(Probe, n), PLOY_FIELD(Probe, turn), PLOY_PARAM(Probe, other), {0}};

#define WEAK .state_size = sizeof(Probe), .members = weak_members
#define HELD .state_size = sizeof(Probe), .members = held_members
#define NOTED .start = count_start, .cleanup = note_end

PLOY_BARE_STRATEGY(Say, WEAK, .update = say_update);
PLOY_BARE_STRATEGY(Act, WEAK, NOTED, .update = act_update);
PLOY_BARE_STRATEGY(Nap, WEAK, NOTED, .update = nap_update);
PLOY_BARE_STRATEGY(Hold, HELD, NOTED, .update = nap_update);
PLOY_BARE_STRATEGY(Watch, WEAK, NOTED, .update = nap_update, .covered = note_covered,
                   .uncovered = note_uncovered);
PLOY_BARE_STRATEGY(Listen, WEAK, .update = sleep_update, PLOY_HANDLERS(PLOY_ON(Listen, Ping)));
PLOY_BARE_STRATEGY(ListenTo, WEAK, .update = sleep_update, PLOY_HANDLERS(PLOY_ON_FROM(Listen, Ping, other)));

// Conditions

static bool x_is(ploy_frame *frame, const void *args) {
    return PLOY_SELF(frame, Unit)->x == ((const Probe *)args)->n;
}

static bool from_tick(ploy_frame *frame, const void *args) {
    return ploy_now(frame) >= ((const Probe *)args)->n;
}

static bool before_tick(ploy_frame *frame, const void *args) {
    return !from_tick(frame, args);
}

PLOY_BARE_STRATEGY(XIs, WEAK, .for_type = &Unit_type, .test = x_is, .reads_only_self = true);
PLOY_BARE_STRATEGY(FromTick, WEAK, .test = from_tick);
PLOY_BARE_STRATEGY(BeforeTick, WEAK, .test = before_tick);
PLOY_BARE_STRATEGY(IsThere, HELD, .test = from_tick, .reads_only_self = true);

// Scripts

static ploy_step script_update(ploy_frame *frame, void *state) {
    Script *my = state;
    ploy_step step = scripts[my->code](frame, my);
    my->turn++;
    return step;
}

HANDLER(Script_on_Ping, Script, Ping) {
    note(frame, "script hears %d", event->n);
}

HANDLER(Script_on_Wake, Script, void) {
    ploy_wake(frame);
}

PLOY_STRATEGY(Script, .update = script_update, .start = count_start, .cleanup = count_end,
              PLOY_MEMBERS(PLOY_PARAM(Script, code), PLOY_FIELD(Script, turn), PLOY_PARAM(Script, n),
                           PLOY_WEAK_PARAM(Script, other)),
              PLOY_HANDLERS(PLOY_ON_MANUAL(Script, Ping), PLOY_ON_MANUAL(Script, Wake)));

ploy_step report_script(ploy_frame *frame, Script *my) {
    if (my->turn == 0) return ploy_call(frame, plan_at(my->n));
    say(frame, "got %s", word_for(ploy_last_outcome(frame)));
    return PLOY_SUCCEED_AT_ONCE;
}

ploy_step wakeable_script(ploy_frame *frame, Script *my) {
    if (my->turn == 0) ploy_connect(frame, &Wake_event, PLOY_ANYONE);
    return report_script(frame, my);
}

ploy_step hear_script(ploy_frame *frame, Script *my) {
    if (my->turn == 0) return ploy_hand_on(ploy_await(frame, &Ping_event, my->other));
    const Ping *heard = PLOY_HEARD(frame, Ping);
    say(frame, "heard %d", heard ? heard->n : -1);
    return PLOY_SUCCEED_AT_ONCE;
}

ploy_step fail_script(ploy_frame *frame MAYBE_UNUSED, Script *my MAYBE_UNUSED) {
    return PLOY_FAIL_AT_ONCE;
}

ploy_step destroy_script(ploy_frame *frame, Script *my) {
    ploy_destroy(frame, my->other);
    return PLOY_SUCCEED_AT_ONCE;
}

ploy_step ping_script(ploy_frame *frame, Script *my) {
    if (ploy_same(my->other, PLOY_ANYONE))
        PLOY_EMIT(frame, Ping, my->n);
    else
        PLOY_SEND(frame, my->other, Ping, my->n);
    return PLOY_SUCCEED_AT_ONCE;
}

ploy_step set_x_script(ploy_frame *frame, Script *my) {
    PLOY_SELF(frame, Unit)->x = my->n;
    return PLOY_SUCCEED_AT_ONCE;
}

// Deeds

void slay(ploy_frame *frame, ploy_agent other) {
    ploy_destroy(frame, other);
}

void cry_and_die(ploy_frame *frame, ploy_agent other MAYBE_UNUSED) {
    PLOY_EMIT(frame, Ping, 7);
    ploy_destroy(frame, ploy_me(frame));
}

static void do_deed(ploy_frame *frame, void *state) {
    const Probe *my = state;
    deeds[my->n](frame, my->other);
}

static ploy_step do_update(ploy_frame *frame, void *state) {
    do_deed(frame, state);
    return PLOY_SUCCEED_AT_ONCE;
}

HANDLER(OnPing_on_Ping, Probe, Ping) {
    do_deed(frame, my);
}

PLOY_BARE_STRATEGY(Do, WEAK, .update = do_update);
PLOY_BARE_STRATEGY(AtEnd, WEAK, .update = sleep_update, .cleanup = do_deed);
PLOY_BARE_STRATEGY(OnPing, WEAK, .update = sleep_update, PLOY_HANDLERS(PLOY_ON(OnPing, Ping)));

ploy_status probes_register(ploy_world *target) {
    probes_running = plan_count = 0;
    ploy_status status = PLOY_REGISTER(target, &Say_strategy, &Act_strategy, &Nap_strategy, &Hold_strategy,
                                       &Watch_strategy, &Listen_strategy, &ListenTo_strategy, &XIs_strategy,
                                       &FromTick_strategy, &BeforeTick_strategy, &IsThere_strategy,
                                       &Script_strategy, &Do_strategy, &AtEnd_strategy, &OnPing_strategy);
    const ploy_type *const types[] = {&Monk_type, &Idler_type, &Bonus_type};
    for (size_t i = 0; i < 3 && status == PLOY_OK; i++) status = ploy_type_register(target, types[i], NULL);
    return status;
}
