// The cast of the stage: a few types, events and strategies that write to the journal.
#ifndef TEST_RUNTIME_PROBES_H
#define TEST_RUNTIME_PROBES_H

#include <ploy/ploy.h>

#ifdef __GNUC__
#define MAYBE_UNUSED __attribute__((unused))
#else
#define MAYBE_UNUSED
#endif

ploy_status probes_register(ploy_world *target);

// How many naps, acts and scripts have started and not been cleaned up.
extern int probes_running;

// Events and types

typedef struct Ping {
    int32_t n;
} Ping;

typedef struct Poke {
    int32_t deed;
    ploy_agent other;
} Poke;

extern const ploy_event Ping_event, Poke_event, Wake_event;

// A Unit does the deed of each Poke. A Monk is a Unit that notes "hears N" for each Ping. An Idler is a Unit
// whose idle is NAP("idle", 30). A Bonus has nothing at all.
typedef struct Unit {
    int32_t x, hp;
    ploy_agent pal;
} Unit;

extern const ploy_type Unit_type, Monk_type, Idler_type, Bonus_type;

// Defines a handler whose body sees `frame`, `my` and `event`.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define HANDLER(name, Data, Event)                                                                           \
    static void name##_body(ploy_frame *frame, Data *my, const Event *event);                                \
    static void name(ploy_frame *frame, void *data, const void *payload) {                                   \
        name##_body(frame, data, payload);                                                                   \
    }                                                                                                        \
    static void name##_body(ploy_frame *frame MAYBE_UNUSED, Data *my MAYBE_UNUSED,                           \
                            const Event *event MAYBE_UNUSED)
// NOLINTEND(bugprone-macro-parentheses)

// Strategies with a name

typedef struct Probe {
    char name[16];
    int32_t n, turn;
    ploy_agent other;
} Probe;

extern const ploy_strategy Say_strategy, Act_strategy, Nap_strategy, Hold_strategy, Watch_strategy,
    Listen_strategy, ListenTo_strategy;

enum { FOREVER = -1 };
#define PROBE(Name, ...)                                                                                     \
    (&(const ploy_plan){.strategy = &Name##_strategy, .args = &(const Probe){__VA_ARGS__}})

// Says its text, and succeeds at once.
#define SAY(text) PROBE(Say, text)
// Says "NAME 1", "NAME 2" and so on, using each tick. Its cleanup, like the next three, notes "NAME OUTCOME".
#define ACT(name, ticks) PROBE(Act, name, ticks)
// Says "NAME starts", sleeps, and succeeds, and never uses the tick.
#define NAP(name, ticks) PROBE(Nap, name, ticks)
// A nap with a held parameter.
#define HOLD(name, ticks, agent) PROBE(Hold, name, ticks, .other = (agent))
// A nap that also notes "NAME covered" and "NAME uncovered".
#define WATCH(name, ticks) PROBE(Watch, name, ticks)
// These sleep for ever, and note "NAME hears N" for each Ping.
#define LISTEN(name) PROBE(Listen, name)
#define LISTEN_TO(name, agent) PROBE(ListenTo, name, .other = (agent))

#define WAIT(ticks) PLOY_WAIT(PLOY_TICKS(ticks))
#define TIMEOUT(ticks, body) PLOY_TIMEOUT(PLOY_TICKS(ticks), body)
#define AFTER(ticks, ...) PLOY_LIST(WAIT(ticks), __VA_ARGS__)

// Conditions. X_IS reads only its agent, and IS_THERE has a held parameter.

extern const ploy_strategy XIs_strategy, FromTick_strategy, BeforeTick_strategy, IsThere_strategy;
#define X_IS(x) PROBE(XIs, .n = (x))
#define FROM_TICK(tick) PROBE(FromTick, .n = (tick))
#define BEFORE_TICK(tick) PROBE(BeforeTick, .n = (tick))
#define IS_THERE(agent) PROBE(IsThere, .other = (agent))

// Scripts: a test's own update, without the ceremony of a strategy. State holds no pointers, so functions and
// plans go by number.

typedef struct Script {
    int32_t code;
    int32_t turn; // how many updates came before this one
    int32_t n;
    ploy_agent other; // weak
} Script;

typedef ploy_step script_fn(ploy_frame *frame, Script *my);
int32_t script_number(script_fn *script);
#define SCRIPT(name) static ploy_step name(ploy_frame *frame MAYBE_UNUSED, Script *my MAYBE_UNUSED)

// A script can connect to Ping, to note "script hears N", and to Wake, which calls ploy_wake.
extern const ploy_strategy Script_strategy;
#define PLAY(...) PLAY_(__VA_ARGS__, )
#define PLAY_(script, ...) PLOY_DO(Script, .code = script_number(script), __VA_ARGS__)

// The plan must outlive its use.
int32_t plan_number(const ploy_plan *plan);
const ploy_plan *plan_at(int32_t number);

// Ready scripts. But for the first three, they end at once.
script_fn report_script, wakeable_script, hear_script, fail_script, destroy_script, ping_script, set_x_script;
// Calls the plan, says "got OUTCOME", and succeeds at once.
#define REPORT(plan) PLAY(report_script, .n = plan_number(plan))
// The same, and Wake wakes it.
#define WAKEABLE(plan) PLAY(wakeable_script, .n = plan_number(plan))
// Awaits a Ping, says "heard N", and succeeds at once.
#define HEAR(from) PLAY(hear_script, .other = (from))
#define FAIL_NOW PLAY(fail_script)
#define DESTROY(agent) PLAY(destroy_script, .other = (agent))
#define SEND(receiver, number) PLAY(ping_script, .n = (number), .other = (receiver))
#define EMIT(number) SEND(PLOY_ANYONE, number)
#define SET_X(x) PLAY(set_x_script, .n = (x))

// Deeds: a test's own calls, made in an update, a handler or a cleanup.

typedef void deed_fn(ploy_frame *frame, ploy_agent other);
int32_t deed_number(deed_fn *deed);
#define DEED(name) static void name(ploy_frame *frame MAYBE_UNUSED, ploy_agent other MAYBE_UNUSED)

// ploy_destroy; and an emit of Ping 7 followed by the agent's own destruction.
deed_fn slay, cry_and_die;

extern const ploy_strategy Do_strategy, AtEnd_strategy, OnPing_strategy;
#define DEED_IN_(Name, deed, agent) PROBE(Name, .n = deed_number(deed), .other = (agent))
// Does it in an update, and succeeds at once.
#define DO(deed, agent) DEED_IN_(Do, deed, agent)
// These sleep for ever, and do it in their cleanup, or for each Ping.
#define AT_END(deed, agent) DEED_IN_(AtEnd, deed, agent)
#define ON_PING(deed, agent) DEED_IN_(OnPing, deed, agent)

#endif
