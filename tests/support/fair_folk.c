// The fair's types, events and strategies in C, and the random calls that they and the host make.
#include "base/compiler.h"
#include "support/fair.h"

typedef struct {
    int32_t mood;
    ploy_agent pal;
} Imp;

typedef struct {
    ploy_agent about;
    int32_t weight;
} Rumour;

typedef struct {
    ploy_ticket ticket;
} Requested;

typedef struct {
    ploy_agent held, weak;
    int32_t strides;
} Caper;

typedef struct {
    int32_t length, strides;
} Dance;

static const ploy_type Imp_type;
static const ploy_strategy Caper_strategy, Dance_strategy, Cheerful_strategy, Lucky_strategy;
static PLOY_EVENT(Rumour, PLOY_MEMBERS(PLOY_FIELD(Rumour, about), PLOY_FIELD(Rumour, weight)));
static PLOY_EVENT(Requested, PLOY_MEMBERS(PLOY_FIELD(Requested, ticket)));

// C leaves open in which order arguments are evaluated, so each draw is a statement of its own.
static uint32_t roll(ploy_context *context, uint32_t sides) {
    const fair *f = ploy_user(context);
    return (f->roll ? f->roll : ploy_random_below)(context, sides);
}

// Counts a callback.
static fair *enter(ploy_frame *frame) {
    fair *f = ploy_user(frame);
    f->callbacks++;
    return f;
}

// Mostly a living one.
static ploy_agent one_of_first(ploy_context *context, uint32_t count) {
    const fair *f = ploy_user(context);
    ploy_agent agent = PLOY_NONE;
    for (int tries = 0; tries < 4 && !ploy_alive(context, agent); tries++)
        agent = f->books.known[roll(context, count)];
    return agent;
}

static ploy_agent someone(ploy_context *context) {
    return one_of_first(context, FAIR_KNOWN);
}

// Plans

enum { MOST_PLANS = 40, LEAF_SHAPES = 7 };

typedef struct Planner {
    ploy_plan plans[MOST_PLANS];
    const ploy_plan *parts[MOST_PLANS][5];
    union Arguments {
        Caper caper;
        Dance dance;
        ploy_duration duration;
        ploy_claim claim;
        ploy_cooldown cooldown;
        ploy_target target;
    } args[MOST_PLANS];
    size_t count;
} Planner;

static union Arguments any_arguments(ploy_context *context, const ploy_strategy *strategy) {
    uint32_t small = roll(context, 8);
    int32_t length = small == 7 ? 300 : (int32_t)small; // that one is beyond a turn of a timer wheel
    bool is_even = roll(context, 2);
    if (strategy == &Dance_strategy) return (union Arguments){.dance = {(int32_t)small}};
    if (strategy == &ploy_wait_strategy || strategy == &ploy_timeout_strategy)
        return (union Arguments){
            .duration = {is_even ? length : 0, is_even ? 0 : (float)small / 4, small % 2}};
    if (strategy == &ploy_claim_strategy)
        return (union Arguments){.claim = {one_of_first(context, 2), (float)(small % 3), small > 1}};
    if (strategy == &ploy_cooldown_strategy)
        return (union Arguments){.cooldown = {small % 2, is_even ? 0.5F : 0, is_even ? 0 : 5}};
    if (strategy == &ploy_await_strategy && is_even) return (union Arguments){.target = {PLOY_ANYONE}};
    ploy_agent held = someone(context);
    return (union Arguments){.caper = {held, someone(context)}};
}

// NOLINTNEXTLINE(misc-no-recursion): three deep at most
static const ploy_plan *any_plan(ploy_context *context, Planner *planner, uint32_t depth) {
    // The parts of each: c for a condition, and p for any plan.
    static const struct {
        const ploy_strategy *strategy;
        const char *parts;
    } shapes[] = {{&Caper_strategy, ""},         {&Caper_strategy, ""},
                  {&Caper_strategy, ""},         {&Dance_strategy, ""},
                  {&Dance_strategy, ""},         {&ploy_wait_strategy, ""},
                  {&ploy_await_strategy, ""},    {&ploy_list_strategy, "ppp"},
                  {&ploy_first_strategy, "pp"},  {&ploy_race_strategy, "pp"},
                  {&ploy_all_strategy, "ppp"},   {&ploy_prefer_strategy, "cpcpp"},
                  {&ploy_guard_strategy, "cp"},  {&ploy_until_strategy, "cp"},
                  {&ploy_timeout_strategy, "p"}, {&ploy_try_strategy, "p"},
                  {&ploy_try_strategy, "pp"},    {&ploy_loop_strategy, "p"},
                  {&ploy_with_strategy, "p"},    {&ploy_with_else_strategy, "pp"},
                  {&ploy_claim_strategy, "p"},   {&ploy_claim_strategy, "p"},
                  {&ploy_fragile_strategy, "p"}, {&ploy_restartable_strategy, "p"},
                  {&ploy_commit_strategy, "p"},  {&ploy_cooldown_strategy, "p"},
                  {&ploy_direct_strategy, "p"},  {&ploy_list_strategy, "cp"}};
    static const ploy_plan conditions[] = {{&Cheerful_strategy}, {&Lucky_strategy}};
    size_t at = planner->count++, shape = roll(context, depth ? PL_COUNT(shapes) : LEAF_SHAPES);
    planner->args[at] = any_arguments(context, shapes[shape].strategy);
    uint32_t count = 0;
    for (const char *part = shapes[shape].parts; *part; part++)
        planner->parts[at][count++] =
            *part == 'c' ? &conditions[roll(context, 2)] : any_plan(context, planner, depth - 1);
    planner->plans[at] =
        (ploy_plan){shapes[shape].strategy, &planner->args[at], planner->parts[at], count, &Rumour_event};
    return &planner->plans[at];
}

// Calls

static void spawn_someone(ploy_context *context, const ploy_plan *plan, uint32_t small, bool is_scripted) {
    const ploy_type *sprite = is_scripted ? ploy_type_find(context, "Sprite") : NULL;
    ploy_spawn(context, sprite ? sprite : &Imp_type,
               PLOY_DEF(ploy_spawn_def, .doing = plan, .only = plan && !small, .claim_slots = small % 3,
                        .tag = small, .host_value = (uint64_t)small << 40));
}

void fair_any_effect(ploy_context *context, ploy_context *dice) {
    const fair *f = ploy_user(dice);
    Planner planner;
    planner.count = 0;
    ploy_agent agent = someone(dice);
    ploy_agent other = someone(dice);
    uint32_t small = roll(dice, 4);
    uint32_t kind = roll(dice, 25);
    const ploy_plan *plan = kind < 9 ? any_plan(dice, &planner, roll(dice, 4)) : NULL;
    ploy_ticket ticket = f->books.tickets[small];
    switch (kind) {
    case 0:
    case 1:
    case 9:
    case 10: spawn_someone(context, plan, small, roll(dice, 3)); break;
    case 2: PLOY_ORDER(context, agent, plan, .overriding = small == 3 ? 2 : 0); break;
    case 3:
    case 4:
    case 5: PLOY_ORDER(context, agent, plan, .queued = true, .tag = small); break;
    case 6:
    case 7:
    case 8:
        PLOY_INTERRUPT(context, agent, plan, .priority = 1 + (int32_t)(ploy_agent_number(other) % 3),
                       .admission = (ploy_admission)small, .tag = small % 2);
        break;
    case 11: ploy_destroy(context, agent); break;
    case 12: ploy_task_cancel(context, agent, small % 2); break;
    case 13: ploy_queue_move(context, agent, small % 2, small / 2); break;
    case 14: small ? ploy_queue_remove(context, agent, 0) : ploy_orders_cancel(context, agent); break;
    case 15:
    case 16: ploy_ticket_complete(context, ticket, PLOY_AGENT(other)); break;
    case 17: ploy_ticket_fail(context, ticket); break;
    case 18: // a refused write would be traced at once, in the order in which agents happen to think
        ploy_field_set(context, ploy_me(context).bits ? ploy_me(context) : agent, "mood",
                       PLOY_INT((int32_t)small));
        break;
    case 19: PLOY_COMMAND(context, Rumour, other, (int32_t)small); break;
    case 20:
    case 21: PLOY_EMIT(context, Rumour, other, (int32_t)small); break;
    case 24: ploy_pace_set(context, agent, small ? small : 1); break;
    default: PLOY_SEND(context, agent, Rumour, other, (int32_t)small); break;
    }
}

// Some of these are refused in some callbacks, which the trace then shows.
static void maybe_call(ploy_frame *frame, Caper *caper, uint32_t one_in) {
    if (roll(frame, one_in) != 1) return;
    ploy_agent agent = someone(frame);
    ploy_agent sender = roll(frame, 2) ? agent : PLOY_ANYONE;
    switch (caper ? roll(frame, 14) : UINT32_MAX) {
    case 0: ploy_hold(frame, agent); break;
    case 1: ploy_release(frame, caper->held); break;
    case 2: ploy_connect(frame, &Rumour_event, sender); break;
    case 3: ploy_connect(frame, &ploy_destroyed_event, sender); break;
    case 4: ploy_disconnect(frame, &Rumour_event, sender); break;
    case 5:
    case 6: ploy_keep(frame, &Rumour_event, sender, 2); break;
    case 7:
    case 8: ploy_wake(frame); break;
    case 9: ploy_spawn(frame, &Imp_type, PLOY_DEF(ploy_spawn_def, .into = &caper->weak)); break;
    default: fair_any_effect(frame, frame); break;
    }
}

// Types

static void imp_born(ploy_frame *frame, void *fields) {
    fair *f = enter(frame);
    ((Imp *)fields)->pal = someone(frame);
    uint32_t at = roll(frame, FAIR_KNOWN);
    for (int tries = 0; tries < 8 && ploy_alive(frame, f->books.known[at]); tries++)
        at = roll(frame, FAIR_KNOWN);
    f->books.known[at] = ploy_me(frame);
}

static void Imp_on_Rumour(ploy_frame *frame, void *fields, const void *payload) {
    const Rumour *rumour = payload;
    fair_note(enter(frame), "an imp hears", ploy_me(frame).bits);
    if (!roll(frame, 3)) *(Imp *)fields = (Imp){rumour->weight, rumour->about};
    maybe_call(frame, NULL, 32);
}

// Strategies

static void caper_notified(ploy_frame *frame, void *state) {
    enter(frame);
    maybe_call(frame, state, 3);
}

static void caper_starts(ploy_frame *frame, void *state) {
    enter(frame)->capers++;
    maybe_call(frame, state, 3);
}

static void caper_cleans_up(ploy_frame *frame, void *state) {
    enter(frame)->capers--;
    maybe_call(frame, state, 3);
}

static void caper_hears(ploy_frame *frame, void *state, const void *payload) {
    fair_note(enter(frame), "a caper hears", ploy_me(frame).bits);
    ((Caper *)state)->weak = *(const ploy_agent *)payload;
    maybe_call(frame, state, 6);
}

static bool Caper_where_Rumour(ploy_frame *frame, const void *state, const void *payload) {
    (void)frame, (void)state;
    return ((const Rumour *)payload)->weight != 1;
}

static ploy_step caper(ploy_frame *frame, void *state) {
    Caper *c = state;
    enter(frame);
    // All that the last step has led to goes into the state, and so into the hash.
    const Rumour *heard = PLOY_HEARD(frame, Rumour);
    const ploy_value *result = ploy_last_result(frame);
    uint32_t news =
        ploy_last_outcome(frame) + (uint32_t)ploy_last_place(frame) + (heard ? (uint32_t)heard->weight : 0);
    c->strides = (int32_t)(((uint32_t)c->strides * 3 + news + (uint32_t)(ploy_elapsed(frame) > 0.1F)) % 1000);
    if (heard || result->kind == PLOY_KIND_AGENT) c->weak = heard ? ploy_sender(frame) : result->as.agent;
    maybe_call(frame, c, 2);

    Planner planner;
    planner.count = 0;
    switch (roll(frame, 24)) {
    case 0: return PLOY_SUCCEED;
    case 1: return ploy_hand_on(ploy_succeed(frame, PLOY_AGENT(someone(frame))));
    case 2: return roll(frame, 2) ? PLOY_FAIL_AT_ONCE : ploy_fail(frame, PLOY_FAILED, 77);
    case 3: return ploy_succeed(frame, PLOY_AGENT(someone(frame)));
    case 4:
    case 5:
    case 6: return ploy_call(frame, any_plan(frame, &planner, roll(frame, 3)));
    case 7: return ploy_push(frame, any_plan(frame, &planner, 1));
    case 8: return ploy_become(frame, any_plan(frame, &planner, 1));
    case 9: return ploy_wait_ticks(frame, (int32_t)roll(frame, 4));
    case 10: return ploy_wait_seconds(frame, 0.3F);
    case 11: return ploy_await(frame, &Rumour_event, roll(frame, 2) ? someone(frame) : PLOY_ANYONE);
    case 12: ploy_await(frame, &Rumour_event, someone(frame)); return ploy_wait_ticks(frame, 5);
    case 13:
    case 14: PLOY_COMMAND(frame, Requested, ploy_ticket_take(frame)); return PLOY_CONTINUE;
    case 15:
    case 16:
        PLOY_COMMAND(frame, Requested, ploy_ticket_take(frame));
        ploy_ticket_wait(frame);
        return ploy_wait_seconds(frame, 1);
    case 17: return ploy_last_outcome(frame) ? ploy_pass_on(frame) : ploy_sleep(frame);
    default: return PLOY_CONTINUE;
    }
}

// It has no hold and no cleanup, and so takes the runtime's shortest paths.
static void dance(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        Dance *d = (Dance *)batch->states + i;
        ((Imp *)ploy_batch_self(batch, i))->mood ^= d->strides == 1;
        if (d->strides >= d->length)
            batch->steps[i] = PLOY_SUCCEED;
        else
            d->strides++;
    }
}

static ploy_step mischief(ploy_frame *frame, void *state) {
    (void)state;
    enter(frame);
    Planner planner;
    planner.count = 0;
    return ploy_call(frame, any_plan(frame, &planner, roll(frame, 4)));
}

static bool is_cheerful(ploy_frame *frame, const void *args) {
    (void)args;
    return PLOY_SELF(frame, Imp)->mood != 0;
}

static bool is_lucky(ploy_frame *frame, const void *args) {
    (void)args;
    return ploy_now(frame) % 7 < 4;
}

static PLOY_STRATEGY(Caper, .update = caper, .start = caper_starts, .cleanup = caper_cleans_up,
                     .covered = caper_notified, .uncovered = caper_notified, .for_type = &Imp_type,
                     PLOY_MEMBERS(PLOY_PARAM_OF(Caper, held, Imp), PLOY_WEAK_PARAM(Caper, weak),
                                  PLOY_FIELD(Caper, strides)),
                     PLOY_HANDLERS({&Rumour_event, caper_hears, .from = "weak"}, PLOY_WHERE(Caper, Rumour),
                                   {&ploy_destroyed_event, caper_hears, .manual = true}));
static PLOY_STRATEGY(Dance, .update_batch = dance, .for_type = &Imp_type,
                     PLOY_MEMBERS(PLOY_PARAM(Dance, length), PLOY_FIELD(Dance, strides)));
static PLOY_BARE_STRATEGY(Mischief, .update = mischief);
static PLOY_BARE_STRATEGY(Cheerful, .test = is_cheerful, .reads_only_self = true, .for_type = &Imp_type);
static PLOY_BARE_STRATEGY(Lucky, .test = is_lucky);
static PLOY_TYPE(Imp, .born = imp_born, .idle = PLOY_JUST(Mischief),
                 PLOY_MEMBERS(PLOY_FIELD(Imp, mood), PLOY_FIELD(Imp, pal)),
                 PLOY_HANDLERS(PLOY_ON(Imp, Rumour)));

// The host

static void host_hears_request(ploy_frame *frame, void *user, const void *payload) {
    fair *f = user;
    ploy_ticket ticket = ((const Requested *)payload)->ticket;
    fair_note(enter(frame), "ticket", ticket.agent.bits + ticket.serial);
    f->books.tickets[roll(frame, FAIR_TICKETS)] = ticket;
}

static void host_hears_rumour(ploy_frame *frame, void *user, const void *payload) {
    fair_note(user, "rumour from", ploy_sender(frame).bits);
    fair_note(enter(frame), "about", ((const Rumour *)payload)->about.bits);
}

static void host_hears_order_end(ploy_frame *frame, void *user, const void *payload) {
    const ploy_order_ended *ended = payload;
    fair_note(user, "order of", ended->agent.bits + ended->tag);
    fair_note(enter(frame), "ends", (uint64_t)ended->outcome);
}

static void host_hears_ticket_change(ploy_frame *frame, void *user, const void *payload) {
    const ploy_ticket_changed *changed = payload;
    fair_note(user, "ticket of", changed->ticket.agent.bits + changed->ticket.serial);
    fair_note(enter(frame), "changes", (uint64_t)changed->change);
}

static void host_hears_death(ploy_frame *frame, void *user, const void *payload) {
    fair *f = user;
    ploy_agent agent = ((const ploy_destroyed *)payload)->agent;
    fair_note(enter(frame), "death", agent.bits);
    f->obituary_count %= FAIR_OBITUARIES;
    f->obituaries[f->obituary_count++] = (uint8_t)ploy_agent_number(agent);
}

void fair_register_folk(fair *f) {
    static PLOY_BARE_TYPE(Stall);
    static PLOY_BARE_EVENT(Bell);
    static PLOY_BARE_STRATEGY(Nap, .update = mischief);
    ploy_world *w = f->world;
    assert_int_equal(f->def.is_reordered
                         ? PLOY_REGISTER(w, &Stall_type, &Bell_event, &Nap_strategy, &Lucky_strategy,
                                         &Cheerful_strategy, &Requested_event, &Dance_strategy,
                                         &Caper_strategy)
                         : PLOY_REGISTER(w, &Caper_strategy, &Dance_strategy, &Cheerful_strategy,
                                         &Lucky_strategy, &Requested_event),
                     PLOY_OK);
    const ploy_handler listeners[] = {{&Requested_event, host_hears_request},
                                      {&Rumour_event, host_hears_rumour},
                                      {&ploy_order_ended_event, host_hears_order_end},
                                      {&ploy_ticket_changed_event, host_hears_ticket_change},
                                      {&ploy_destroyed_event, host_hears_death}};
    for (size_t i = 0; i < PL_COUNT(listeners); i++)
        assert_true(ploy_listen(w, listeners[i].event, PLOY_ANYONE, listeners[i].hear, f).bits);
}
