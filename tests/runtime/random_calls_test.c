// Seeded storms of calls, made between ticks and inside every kind of callback.
//
// Each frame gets a line in a ledger as it starts, which its cleanup strikes out. Each agent carries its own
// number, so that reading a dead agent's bytes, or a newcomer's in its slot, shows.
#include <stdlib.h>

#include "stage.h"
#include "support/allocator.h"
#include "support/jobs.h"

enum { KNOWN = 48, MOST_AGENTS = 40, MOST_BIRTHS = 1 << 14, LEDGER = 1 << 15, TICKETS = 8, LISTENERS = 8 };

typedef struct {
    uint64_t number;
    int32_t mood;
} Imp;

typedef struct {
    ploy_agent about;
} Rumour;

typedef struct {
    ploy_agent held, weak;
    uint64_t line; // its agent's number and a draw, so the same whichever agent thinks first
    int32_t strides;
    bool has_released;
} Caper, Dance;

extern const ploy_type Imp_type;
extern const ploy_event Rumour_event;
static ploy_strategy Caper_strategy, Dance_strategy, Jig_strategy, Cheerful_strategy; // set for each storm

static struct Storm {
    ploy_world *world;
    ploy_agent known[KNOWN]; // living and dead; written only outside think
    ploy_ticket tickets[TICKETS];
    ploy_listener listeners[LISTENERS];
    bool is_dead[MOST_BIRTHS], is_starving;
    struct {
        uint64_t line;
        int32_t cleanups;
    } ledger[LEDGER];
    uint64_t starts, cleanups, heard, outcomes[PLOY_MISUSED + 1];
} * storm;

static int32_t *ledger_cleanups(uint64_t line, bool is_new) {
    size_t at = (size_t)(line * UINT64_C(0x9e3779b97f4a7c15) >> 40) % LEDGER;
    while (storm->ledger[at].line && storm->ledger[at].line != line) at = (at + 1) % LEDGER;
    assert_int_equal(storm->ledger[at].line, is_new ? 0 : line);
    storm->ledger[at].line = line;
    return &storm->ledger[at].cleanups;
}

static uint32_t roll(ploy_context *context, uint32_t sides) {
    return ploy_random_below(context, sides);
}

// Mostly a living one.
static ploy_agent one_of_first(ploy_context *context, uint32_t count) {
    ploy_agent agent = PLOY_NONE;
    for (int tries = 0; tries < 4 && !ploy_alive(context, agent); tries++)
        agent = storm->known[roll(context, count)];
    return agent;
}

static ploy_agent someone(ploy_context *context) {
    return one_of_first(context, KNOWN);
}

// An agent that is being destroyed has been marked dead, and can still be read (R5).
static void check_readable(ploy_context *context, ploy_agent agent, bool must_be) {
    const Imp *imp = PLOY_READ(context, agent, Imp);
    if (imp) assert_int_equal(imp->number, ploy_agent_number(agent));
    if (!storm->is_starving && (must_be || (agent.bits && !storm->is_dead[ploy_agent_number(agent)])))
        assert_non_null(imp);
}

static void check_frame(ploy_frame *frame, const Caper *caper) {
    assert_int_equal(*ledger_cleanups(caper->line, false), 0);
    assert_int_equal(PLOY_SELF(frame, Imp)->number, ploy_agent_number(ploy_me(frame)));
    check_readable(frame, caper->held, !caper->has_released);
    check_readable(frame, caper->weak, false);
}

// Plans

typedef struct {
    ploy_plan plans[64];
    const ploy_plan *parts[64][5];
    union {
        Caper caper;
        ploy_duration duration;
        ploy_claim claim;
        ploy_cooldown cooldown;
        ploy_target target;
    } args[64];
    size_t count;
} Planner;

// NOLINTNEXTLINE(misc-no-recursion): three deep at most
static const ploy_plan *any_plan(ploy_context *context, Planner *planner, int depth) {
    // The parts of each: c for a condition, and p for any plan.
    static const struct {
        const ploy_strategy *strategy;
        const char *parts;
    } shapes[] = {
        {&Caper_strategy, ""},
        {&Caper_strategy, ""},
        {&Dance_strategy, ""},
        {&Jig_strategy, ""},
        {&ploy_wait_strategy, ""},
        {&ploy_await_strategy, ""},
        {&ploy_list_strategy, "ppp"},
        {&ploy_first_strategy, "pp"},
        {&ploy_race_strategy, "pp"},
        {&ploy_all_strategy, "ppp"},
        {&ploy_prefer_strategy, "cpp"},
        {&ploy_guard_strategy, "cp"},
        {&ploy_until_strategy, "cp"},
        {&ploy_timeout_strategy, "p"},
        {&ploy_try_strategy, "p"},
        {&ploy_try_strategy, "pp"},
        {&ploy_loop_strategy, "p"},
        {&ploy_with_strategy, "p"},
        {&ploy_with_else_strategy, "pp"},
        {&ploy_claim_strategy, "p"},
        {&ploy_restartable_strategy, "p"},
        {&ploy_fragile_strategy, "p"},
        {&ploy_commit_strategy, "p"},
        {&ploy_cooldown_strategy, "p"},
        {&ploy_direct_strategy, "p"},
    };
    size_t at = planner->count++, shape = roll(context, depth ? sizeof shapes / sizeof *shapes : 6);
    const ploy_strategy *strategy = shapes[shape].strategy;
    uint32_t small = roll(context, 6);
    ploy_agent agent = small % 2 && ploy_me(context).bits ? ploy_me(context) : someone(context);

    planner->args[at].caper = (Caper){.held = agent, .weak = someone(context)};
    if (strategy == &ploy_wait_strategy || strategy == &ploy_timeout_strategy)
        planner->args[at].duration =
            (ploy_duration){small % 2 ? (int32_t)small : 0, small % 2 ? 0 : (float)small / 8, small > 3};
    if (strategy == &ploy_claim_strategy)
        planner->args[at].claim = (ploy_claim){one_of_first(context, 3), (float)(small % 3), small > 2};
    if (strategy == &ploy_cooldown_strategy) planner->args[at].cooldown = (ploy_cooldown){small % 2, 0.5F};
    if (strategy == &ploy_await_strategy && small < 3) planner->args[at].target.agent = PLOY_ANYONE;

    static const ploy_plan condition = {.strategy = &Cheerful_strategy};
    size_t count = 0;
    for (const char *part = shapes[shape].parts; *part; part++)
        planner->parts[at][count++] = *part == 'c' ? &condition : any_plan(context, planner, depth - 1);

    planner->plans[at] =
        (ploy_plan){strategy, &planner->args[at], planner->parts[at], (uint32_t)count, &Rumour_event};
    return &planner->plans[at];
}

// Calls

static ploy_handler_fn host_hears;

static void any_effect(ploy_context *context) {
    Planner planner = {.count = 0};
    ploy_agent agent = someone(context), other = someone(context);
    uint32_t small = roll(context, 4), kind = roll(context, 24);
    const ploy_plan *plan = kind < 12 ? any_plan(context, &planner, (int)roll(context, 4)) : NULL;
    ploy_ticket ticket = storm->tickets[roll(context, TICKETS)];
    switch (kind) {
    case 0:
    case 1:
    case 2:
        ploy_spawn(context, &Imp_type,
                   PLOY_DEF(ploy_spawn_def, .doing = plan, .only = !small, .claim_slots = small));
        break;
    case 3:
    case 4: PLOY_ORDER(context, agent, plan, .overriding = small == 3 ? 2 : 0); break;
    case 5:
    case 6: PLOY_ORDER(context, agent, plan, .queued = true, .tag = small); break;
    case 7:
    case 8:
    case 9:
        PLOY_INTERRUPT(context, agent, plan, .priority = 1 + (int32_t)(other.bits >> 24) % 3,
                       .admission = (ploy_admission)small);
        break;
    case 10:
    case 11: ploy_spawn(context, &Imp_type, NULL); break;
    case 12: ploy_destroy(context, agent); break;
    case 13: ploy_task_cancel(context, agent, small % 2); break;
    case 14: ploy_queue_move(context, agent, small, 0); break;
    case 15: small ? ploy_queue_remove(context, agent, 0) : ploy_orders_cancel(context, agent); break;
    case 16:
        small ? ploy_ticket_complete(context, ticket, PLOY_AGENT(other)) : ploy_ticket_fail(context, ticket);
        break;
    case 17: PLOY_EMIT(context, Rumour, other); break;
    case 18: ploy_field_set(context, agent, "mood", PLOY_INT((int32_t)small)); break;
    case 19: PLOY_COMMAND(context, Rumour, other); break;
    case 20: ploy_pace_set(context, agent, small == 3 ? 3 : 1); break;
    default: PLOY_SEND(context, agent, Rumour, other); break;
    }
}

// Also those that are refused in some callbacks or in all.
static void any_call(ploy_context *context, Caper *caper) {
    ploy_agent agent = someone(context);
    char text[2048];
    switch (roll(context, 24)) {
    case 0: ploy_hold(context, agent); break;
    case 1:
        if (caper && ploy_release(context, caper->held) == PLOY_OK) caper->has_released = true;
        break;
    case 2: ploy_connect(context, &Rumour_event, agent); break;
    case 3: ploy_connect(context, &ploy_destroyed_event, agent.bits % 2 ? agent : PLOY_ANYONE); break;
    case 4: ploy_disconnect(context, &Rumour_event, roll(context, 2) ? agent : PLOY_ANYONE); break;
    case 5: ploy_keep(context, &Rumour_event, roll(context, 2) ? agent : PLOY_ANYONE, 2); break;
    case 6: ploy_wake(context); break;
    case 7: ploy_agent_print(context, roll(context, 2) ? agent : ploy_me(context), text, sizeof text); break;
    case 8: ploy_task_get(context, agent, 0, &(ploy_task_info){0}); break;
    case 9:
        ploy_spawn(context, &Imp_type, PLOY_DEF(ploy_spawn_def, .into = caper ? &caper->weak : NULL));
        break;
    case 10: {
        ploy_listener *slot = &storm->listeners[roll(context, LISTENERS)];
        if (ploy_unlisten(context, *slot) != PLOY_ERROR_REFUSED)
            *slot =
                ploy_listen(context, &Rumour_event, roll(context, 4) ? agent : PLOY_ANYONE, host_hears, NULL);
        break;
    }
    case 11:
        if (context == storm->world) break;
        assert_int_equal(ploy_world_tick(storm->world, 1), PLOY_ERROR_REFUSED);
        assert_int_equal(ploy_world_free(storm->world), PLOY_ERROR_REFUSED);
        break;
    default: any_effect(context); break;
    }
}

static void maybe_call(ploy_context *context, Caper *caper, uint32_t one_in) {
    if (roll(context, one_in) == 1) any_call(context, caper);
}

// Callbacks

// Each payload that it gets begins with an agent.
static void host_hears(ploy_frame *frame, void *user, const void *payload) {
    (void)user;
    check_readable(frame, ((const Rumour *)payload)->about, false);
    maybe_call(frame, NULL, 8);
}

static void host_hears_death(ploy_frame *frame, void *user, const void *payload) {
    (void)user;
    ploy_agent agent = ((const ploy_destroyed *)payload)->agent;
    check_readable(frame, agent, true);
    assert_false(storm->is_dead[ploy_agent_number(agent)]);
    storm->is_dead[ploy_agent_number(agent)] = true;
    maybe_call(frame, NULL, 4);
}

typedef struct {
    ploy_ticket ticket;
} Requested;
static PLOY_EVENT(Requested, PLOY_MEMBERS(PLOY_FIELD(Requested, ticket)));

static void host_hears_request(ploy_frame *frame, void *user, const void *payload) {
    (void)user;
    storm->tickets[roll(frame, TICKETS)] = ((const Requested *)payload)->ticket;
}

static void imp_born(ploy_frame *frame, void *fields) {
    uint64_t number = ploy_agent_number(ploy_me(frame));
    assert_in_range(number, 1, MOST_BIRTHS - 1);
    *(Imp *)fields = (Imp){number, 1};
    // Mostly in the place of a dead one, so that calls find both kinds.
    size_t at = roll(frame, KNOWN);
    for (int tries = 0; tries < 8 && ploy_alive(frame, storm->known[at]); tries++) at = roll(frame, KNOWN);
    storm->known[at] = ploy_me(frame);
    maybe_call(frame, NULL, 8);
}

static void Imp_on_Rumour(ploy_frame *frame, void *fields, const void *payload) {
    Imp *imp = fields;
    assert_int_equal(imp->number, ploy_agent_number(ploy_me(frame)));
    check_readable(frame, ((const Rumour *)payload)->about, false);
    imp->mood = (int32_t)roll(frame, 4);
    storm->heard++;
    maybe_call(frame, NULL, 12);
}

static void caper_start(ploy_frame *frame, void *state) {
    Caper *caper = state;
    uint64_t draw = ploy_random(frame);
    caper->line = ploy_agent_number(ploy_me(frame)) << 48 ^ draw << 16 ^ ploy_random(frame);
    ledger_cleanups(caper->line, true);
    assert_true(++storm->starts < LEDGER);
    check_frame(frame, caper);
    maybe_call(frame, caper, 4);
}

static void caper_cleanup(ploy_frame *frame, void *state) {
    Caper *caper = state;
    check_frame(frame, caper);
    ++*ledger_cleanups(caper->line, false);
    storm->cleanups++;
    storm->outcomes[ploy_last_outcome(frame)]++;
    maybe_call(frame, caper, 4);
}

static void caper_notified(ploy_frame *frame, void *state) {
    check_frame(frame, state);
    maybe_call(frame, state, 4);
}

static void caper_hears(ploy_frame *frame, void *state, const void *payload) {
    (void)payload;
    storm->heard++;
    check_frame(frame, state);
    maybe_call(frame, state, 16);
}

static ploy_step any_step(ploy_frame *frame) {
    Planner planner = {.count = 0};
    switch (roll(frame, 24)) {
    case 0: return PLOY_SUCCEED;
    case 1: return ploy_hand_on(ploy_succeed(frame, PLOY_AGENT(someone(frame))));
    case 2: return roll(frame, 2) ? PLOY_FAIL_AT_ONCE : ploy_fail(frame, PLOY_FAILED, __LINE__);
    case 3:
    case 4:
    case 5: return ploy_call(frame, any_plan(frame, &planner, (int)roll(frame, 3)));
    case 6: return ploy_push(frame, any_plan(frame, &planner, 1));
    case 7: return ploy_become(frame, any_plan(frame, &planner, 1));
    case 8: return ploy_wait_ticks(frame, (int32_t)roll(frame, 4));
    case 9: return ploy_await(frame, &Rumour_event, roll(frame, 2) ? someone(frame) : PLOY_ANYONE);
    case 10:
        PLOY_COMMAND(frame, Requested, ploy_ticket_take(frame));
        ploy_ticket_wait(frame);
        return ploy_wait_seconds(frame, 1);
    case 11: return roll(frame, 8) ? ploy_wait_seconds(frame, 0.3F) : 0xBAD;
    case 12: return ploy_last_outcome(frame) ? ploy_pass_on(frame) : PLOY_CONTINUE;
    case 13:
        return ploy_call(frame, roll(frame, 2) ? PLOY_JUST(Dance) : any_plan(frame, &planner, 1))
                   ? PLOY_FAIL
                   : PLOY_FAIL_AT_ONCE;
    default: return PLOY_CONTINUE;
    }
}

static ploy_step caper(ploy_frame *frame, void *state) {
    check_frame(frame, state);
    storm->outcomes[ploy_last_outcome(frame)]++;
    maybe_call(frame, state, 3);
    return any_step(frame);
}

static void caper_batch(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        batch->steps[i] = (uint16_t)caper(ploy_batch_frame(batch, i), (Caper *)batch->states + i);
}

// It has no hold and no cleanup, and so takes the runtime's shortest paths. On those it has no frame, and
// what it does must not fall to its caller's.
static ploy_step dance(ploy_frame *frame, void *state) {
    Dance *d = state;
    check_readable(frame, d->weak, false);
    maybe_call(frame, NULL, 3);
    if (roll(frame, 8) == 1) PLOY_SELF(frame, Imp)->mood ^= 1;
    if (roll(frame, 4) == 1) return any_step(frame);
    return ++d->strides == 3 ? PLOY_SUCCEED : PLOY_CONTINUE;
}

static void dance_batch(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        batch->steps[i] = (uint16_t)dance(ploy_batch_frame(batch, i), (Dance *)batch->states + i);
}

// A Jig is a Dance that can connect.
static void jig_hears(ploy_frame *frame, void *state, const void *payload) {
    (void)frame, (void)payload;
    ((Dance *)state)->line++;
}

static ploy_step mischief(ploy_frame *frame, void *state) {
    (void)state;
    storm->outcomes[ploy_last_outcome(frame)]++;
    Planner planner = {.count = 0};
    return ploy_call(frame, any_plan(frame, &planner, (int)roll(frame, 4)));
}

static PLOY_BARE_STRATEGY(Mischief, .update = mischief);

static bool is_cheerful(ploy_frame *frame, const void *args) {
    (void)args;
    return PLOY_SELF(frame, Imp)->mood != 0;
}

#define CAPER_MEMBERS(HELD)                                                                                  \
    {                                                                                                        \
        HELD(Caper, held), PLOY_WEAK_PARAM(Caper, weak), PLOY_FIELD(Caper, line),                            \
            PLOY_FIELD(Caper, strides), PLOY_FIELD(Caper, has_released), {                                   \
            0                                                                                                \
        }                                                                                                    \
    }

PLOY_EVENT(Rumour, PLOY_MEMBERS(PLOY_FIELD(Rumour, about)));
PLOY_TYPE(Imp, .born = imp_born, .idle = PLOY_JUST(Mischief),
          PLOY_MEMBERS(PLOY_FIELD(Imp, number), PLOY_FIELD(Imp, mood)), PLOY_HANDLERS(PLOY_ON(Imp, Rumour)));
static const ploy_member caper_members[] = CAPER_MEMBERS(PLOY_PARAM),
                         dance_members[] = CAPER_MEMBERS(PLOY_WEAK_PARAM);
static const ploy_handler caper_handlers[] = {
    {.event = &Rumour_event, .hear = caper_hears, .from = "weak"},
    {.event = &ploy_destroyed_event, .hear = caper_hears, .manual = true},
    {0}};
static const ploy_handler jig_handlers[] = {{.event = &Rumour_event, .hear = jig_hears, .manual = true}, {0}};

// Storms

typedef struct Weather {
    uint64_t seed;
    int ticks;
    bool is_tuned; // batches and a watched condition, in the place of plain updates, polling and a full trace
    test_allocator memory;
    uint32_t workers; // which take turns, the last first, since the ledger is for one thread
} Weather;

static void count_frames(void *user, const ploy_trace *trace) {
    *(int64_t *)user += (trace->kind == PLOY_TRACE_STARTED) - (trace->kind == PLOY_TRACE_ENDED);
}

static bool register_storm(ploy_world *w, bool is_tuned) {
    Caper_strategy =
        *PLOY_DEF(ploy_strategy, .name = "Caper", .state_size = sizeof(Caper), .members = caper_members,
                  .update = caper, .update_batch = is_tuned ? caper_batch : NULL, .start = caper_start,
                  .cleanup = caper_cleanup, .covered = caper_notified, .uncovered = caper_notified,
                  .handlers = caper_handlers);
    Dance_strategy =
        *PLOY_DEF(ploy_strategy, .name = "Dance", .state_size = sizeof(Dance), .members = dance_members,
                  .update = is_tuned ? NULL : dance, .update_batch = is_tuned ? dance_batch : NULL);
    Jig_strategy = Dance_strategy;
    Jig_strategy.name = "Jig";
    Jig_strategy.handlers = jig_handlers;
    Cheerful_strategy =
        *PLOY_DEF(ploy_strategy, .name = "Cheerful", .test = is_cheerful, .reads_only_self = is_tuned);
    return !ploy_type_register(w, &Imp_type, NULL) && !ploy_event_register(w, &Requested_event) &&
           !ploy_strategy_register(w, &Caper_strategy, NULL) &&
           !ploy_strategy_register(w, &Dance_strategy, NULL) &&
           !ploy_strategy_register(w, &Jig_strategy, NULL) &&
           !ploy_strategy_register(w, &Cheerful_strategy, NULL) &&
           ploy_listen(w, &ploy_destroyed_event, PLOY_ANYONE, host_hears_death, NULL).bits &&
           ploy_listen(w, &Requested_event, PLOY_ANYONE, host_hears_request, NULL).bits &&
           ploy_listen(w, &ploy_order_ended_event, PLOY_ANYONE, host_hears, NULL).bits &&
           ploy_listen(w, &ploy_ticket_changed_event, PLOY_ANYONE, host_hears, NULL).bits;
}

// Returns a hash of the world's hashes, some ticks apart. The ledger is checked, and left in `storm`.
static uint64_t run_storm(Weather *weather) {
    memset(storm, 0, sizeof *storm);
    storm->is_starving = weather->memory.fail_at;
    int64_t open_frames = 0;
    uint64_t hashes = 0;
    ploy_world *w = storm->world = ploy_world_create(
        PLOY_DEF(ploy_world_def, .seed = weather->seed, .allocator = test_allocator_hook(&weather->memory),
                 .log = weather->is_tuned ? NULL : count_frames, .log_user = &open_frames,
                 .log_mask = PLOY_TRACE_EVERYTHING, .max_agents = MOST_AGENTS, .max_depth = 9, .max_steps = 8,
                 .max_orders = 3, .max_backlog = 50, .max_deliveries = weather->seed % 3 ? 0 : 25,
                 .workers = weather->workers, .parallel = test_run_backwards,
                 .first_run = weather->workers ? 4 : 0),
        NULL);
    bool is_ready = w && register_storm(w, weather->is_tuned);
    assert_true(is_ready || storm->is_starving);
    for (int t = 0; is_ready && t < weather->ticks; t++) {
        for (uint32_t calls = roll(w, 12); calls--;) any_call(w, NULL);
        if (t % 7 == 0) ploy_destroy(ploy_world_post(w, t + 3), someone(w));
        ploy_status status = ploy_world_tick(w, 0.05 * roll(w, 4));
        if (!storm->is_starving) assert_int_equal(status, PLOY_OK);
        if (t % 5 == 4) hashes = hashes * 31 + ploy_world_hash(w);
    }
    assert_int_equal(ploy_world_free(w), PLOY_OK);

    assert_int_equal(storm->cleanups, storm->starts);
    if (!storm->is_starving) assert_int_equal(open_frames, 0);
    test_allocator_assert_clean(&weather->memory);
    return hashes;
}

static uint64_t seeds_to_run(uint64_t usual) {
    const char *more = getenv("PLOY_SEEDS");
    return more ? strtoull(more, NULL, 10) : usual;
}

TEST(every_start_has_one_cleanup_and_no_dead_agent_is_read) {
    uint64_t outcomes[PLOY_MISUSED + 1] = {0}, starts = 0, heard = 0;
    for (uint64_t seed = 0; seed < seeds_to_run(100); seed++) {
        run_storm(&(Weather){.seed = seed, .ticks = 200, .is_tuned = seed % 2});
        for (size_t i = 0; i <= PLOY_MISUSED; i++) outcomes[i] += storm->outcomes[i];
        starts += storm->starts;
        heard += storm->heard;
    }
    // The storms are only worth running if they reach everything. A frame never ends as dropped.
    assert_true(starts > 20000 && heard > 50000);
    for (size_t i = PLOY_SUCCEEDED; i <= PLOY_MISUSED; i++) {
        if (i != PLOY_DROPPED) assert_true(outcomes[i] > 0);
    }
}

TEST(batches_watching_tracing_and_workers_change_nothing) {
    for (uint64_t seed = 0; seed < seeds_to_run(60); seed++) {
        uint64_t plain = run_storm(&(Weather){.seed = seed, .ticks = 200});
        if (run_storm(&(Weather){.seed = seed, .ticks = 200, .is_tuned = true}) != plain)
            fail_msg("seed %d", (int)seed);
        if (run_storm(&(Weather){.seed = seed, .ticks = 200, .is_tuned = true, .workers = 3}) != plain)
            fail_msg("seed %d, on three workers", (int)seed);
    }
}

TEST(failing_each_allocation_loses_no_cleanup_and_leaks_nothing) {
    for (uint64_t seed = 0; seed < seeds_to_run(40) / 10; seed++) {
        Weather whole = {.seed = seed, .ticks = 60, .is_tuned = true};
        run_storm(&whole);
        for (size_t n = 1; n <= whole.memory.allocations; n++) {
            Weather starved = {seed, 60, true, {.fail_at = n, .keep_failing = seed % 2}};
            run_storm(&starved);
            assert_true(starved.memory.failures > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_start_has_one_cleanup_and_no_dead_agent_is_read),
        cmocka_unit_test(batches_watching_tracing_and_workers_change_nothing),
        cmocka_unit_test(failing_each_allocation_loses_no_cleanup_and_leaks_nothing),
    };
    static struct Storm the_storm;
    storm = &the_storm;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
