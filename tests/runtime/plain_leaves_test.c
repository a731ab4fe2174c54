// A plain leaf runs without a frame (src/runtime/plain.h), and nothing may show that.
#include <stdio.h>

#include "runtime/lanes.h"
#include "stage.h"
#include "support/allocator.h"

typedef struct {
    int32_t length, done;
} Count;

static void count_batch(const ploy_batch *batch) {
    Count *counts = batch->states;
    for (size_t i = 0; i < batch->count; i++) {
        if (!counts[i].length)
            batch->steps[i] = PLOY_SUCCEED_AT_ONCE;
        else if (++counts[i].done == counts[i].length)
            batch->steps[i] = PLOY_SUCCEED;
    }
}

static PLOY_STRATEGY(Count, .update_batch = count_batch,
                     PLOY_MEMBERS(PLOY_PARAM(Count, length), PLOY_FIELD(Count, done)));

// Counts to 1, which makes the lane, and then to `length` again and again.
typedef struct {
    int32_t length, calls;
} Recount;

static int decisions;

static ploy_step recount(ploy_frame *frame, void *state) {
    Recount *r = state;
    decisions++;
    return PLOY_CALL(frame, Count, r->calls++ ? r->length : 1);
}

static PLOY_STRATEGY(Recount, .update = recount,
                     PLOY_MEMBERS(PLOY_PARAM(Recount, length), PLOY_FIELD(Recount, calls)));

static bool is_plain(ploy_world *w, ploy_agent agent) {
    Actor actor = pl_actor_of(w->actor.world, agent);
    return actor.shard && pl_agent(&actor)->flags == (AGENT_IN_LANE | AGENT_PLAIN);
}

// The nth has counted to 2 of 5 + n.
static void open_with_counters(ploy_agent *agents, int count) {
    OK(PLOY_REGISTER(world, &Count_strategy, &Recount_strategy));
    for (int i = 0; i < count; i++) agents[i] = unit(PLOY_DO(Recount, 5 + i));
    run(3);
    for (int i = 0; i < count; i++) assert_true(is_plain(world, agents[i]));
}

static void add_frame(void *user, const ploy_frame_info *frame) {
    char *end = (char *)user + strlen(user);
    snprintf(end, 64, "%u %s(%s) %s; ", frame->depth, frame->name, frame->arguments, frame->variables);
}

#define expect_frames(agent, text)                                                                           \
    do {                                                                                                     \
        char frames[512] = "";                                                                               \
        OK(ploy_agent_inspect(world, agent, add_frame, frames));                                             \
        assert_string_equal(frames, text);                                                                   \
    } while (0)

TEST(plain_leaf_is_shown_with_its_state_and_stays_plain) {
    ploy_agent agents[2];
    open_with_counters(agents, 2);
    expect_frames(agents[1], "0 Recount(length: 6) calls: 2; 1 Count(length: 6) done: 2; ");
    char text[512];
    ploy_agent_print(world, agents[0], text, sizeof text);
    assert_contains(text, "Count(length: 5)");
    assert_string_equal(ploy_agent_doing(world, agents[0])->name, "Count");
    assert_int_equal(ploy_started_count(world, &Count_strategy), 4);
    assert_true(is_plain(world, agents[0]) && is_plain(world, agents[1]));
}

static ploy_agent bystander;

static void add_frame_after_a_look_aside(void *user, const ploy_frame_info *frame) {
    char text[512];
    ploy_agent_print(world, bystander, text, sizeof text);
    add_frame(user, frame);
}

TEST(hook_that_looks_at_another_agent_does_not_change_what_is_shown) {
    ploy_agent agents[2];
    open_with_counters(agents, 2);
    bystander = agents[1];
    char frames[512] = "";
    OK(ploy_agent_inspect(world, agents[0], add_frame_after_a_look_aside, frames));
    assert_string_equal(frames, "0 Recount(length: 5) calls: 2; 1 Count(length: 5) done: 2; ");
}

TEST(k2_covered_plain_leaf_goes_on_where_it_was) {
    ploy_agent agents[3];
    open_with_counters(agents, 3);
    interrupt(agents[0], PLOY_DO(Count, 4), 1);
    run(5);
    expect_frames(agents[0], "0 Recount(length: 5) calls: 2; 1 Count(length: 5) done: 3; ");
    expect_frames(agents[1], "0 Recount(length: 6) calls: 3; 1 Count(length: 6) done: 1; ");
}

TEST(plain_leaves_that_are_cancelled_leave_the_others_their_states) {
    ploy_agent agents[3];
    open_with_counters(agents, 3);
    destroy(agents[0]);
    order(agents[1], PLOY_DO(Count, 9));
    run(1);
    expect_frames(agents[1], "0 Count(length: 9) done: 1; ");
    expect_frames(agents[2], "0 Recount(length: 7) calls: 2; 1 Count(length: 7) done: 3; ");
}

TEST(end_of_a_plain_leaf_is_logged_if_that_is_asked_for_while_it_runs) {
    ploy_agent agent;
    open_with_counters(&agent, 1);
    OK(ploy_trace_follow(world, agent));
    run(3);
    assert_int_equal(logged(PLOY_TRACE_ENDED), 1);
    assert_string_equal(entry(PLOY_TRACE_ENDED, 0)->strategy, "Count");
    assert_int_equal(entry(PLOY_TRACE_ENDED, 0)->tick, 6);
}

// Calls on its frame

typedef struct {
    int32_t heard, updates;
} Sentry, Shift;

static PLOY_BARE_EVENT(Horn);
static ploy_agent bugler;
static ploy_status (*change_of_tie)(ploy_frame *, const ploy_event *, ploy_agent);

static void count_horns(ploy_frame *frame, void *state, const void *payload) {
    (void)frame, (void)payload;
    ((Sentry *)state)->heard++;
}

static ploy_step shift(ploy_frame *frame, void *state) {
    if (++((Shift *)state)->updates == 3) OK(change_of_tie(frame, &Horn_event, bugler));
    return PLOY_CONTINUE;
}

#define HEARS_HORNS(Name)                                                                                    \
    PLOY_MEMBERS(PLOY_FIELD(Name, heard), PLOY_FIELD(Name, updates)),                                        \
        PLOY_HANDLERS({.event = &Horn_event, .hear = count_horns, .manual = true})
static PLOY_STRATEGY(Shift, .update = shift, HEARS_HORNS(Shift));

// The connection that it gives up leaves a free link, so that the next takes the shortest path.
static ploy_step sentry(ploy_frame *frame, void *state) {
    (void)state;
    OK(ploy_connect(frame, &Horn_event, ploy_me(frame)));
    OK(ploy_connect(frame, &Horn_event, bugler));
    OK(ploy_disconnect(frame, &Horn_event, ploy_me(frame)));
    return PLOY_CALL(frame, Shift, 0);
}

static PLOY_STRATEGY(Sentry, .update = sentry, HEARS_HORNS(Sentry));

static ploy_agent sound_horn_after(ploy_status (*change)(ploy_frame *, const ploy_event *, ploy_agent)) {
    change_of_tie = change;
    OK(PLOY_REGISTER(world, &Shift_strategy, &Sentry_strategy));
    bugler = unit(NULL);
    ploy_agent agent = unit(PLOY_DO(Sentry, 0));
    run(2);
    assert_true(is_plain(world, agent));
    run(1);
    OK(ploy_raise(world, bugler, PLOY_ANYONE, &Horn_event, NULL));
    return agent;
}

TEST(e3_connection_of_a_plain_leaf_is_its_own) {
    ploy_agent agent = sound_horn_after(ploy_connect);
    expect_frames(agent, "0 Sentry() heard: 1, updates: 0; 1 Shift() heard: 1, updates: 3; ");
}

TEST(e3_plain_leaf_that_disconnects_leaves_its_caller_connected) {
    ploy_agent agent = sound_horn_after(ploy_disconnect);
    expect_frames(agent, "0 Sentry() heard: 1, updates: 0; 1 Shift() heard: 0, updates: 3; ");
}

// Beyond 255 steps a turn can no longer be left to a lane.
TEST(t4_steps_are_counted_through_each_visit_to_a_lane) {
    static const uint32_t limits[] = {2, 3, 4, 5, 254, 255, 256, 257, 258, 600};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        REOPEN(.max_steps = limits[i]);
        allow_errors();
        OK(PLOY_REGISTER(world, &Count_strategy, &Recount_strategy));
        unit(PLOY_DO(Recount, 0));
        run(1);
        decisions = 0;
        run(1);
        assert_int_equal(decisions, (limits[i] + 1) / 2); // Every other update is the leaf's.
        assert_int_equal(entry(PLOY_TRACE_FAILED, 0)->outcome, PLOY_RUNAWAY);
    }
}

// Goes down `depth` frames. There it starts a Dig, by a call or a push, after each nap.
typedef struct {
    int32_t depth, turns;
    bool pushes;
} Delve;

// In its second tick it starts a Count.
typedef struct {
    int32_t ticks;
} Dig;

static void dig_batch(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        int32_t ticks = ++((Dig *)batch->states)[i].ticks;
        if (ticks == 2) batch->steps[i] = (uint16_t)PLOY_CALL(ploy_batch_frame(batch, i), Count, 1);
        if (ticks == 3) batch->steps[i] = PLOY_SUCCEED;
    }
}

static PLOY_STRATEGY(Dig, .update_batch = dig_batch, PLOY_MEMBERS(PLOY_FIELD(Dig, ticks)));
static const ploy_strategy Delve_strategy;

static ploy_step delve(ploy_frame *frame, void *state) {
    Delve *d = state;
    if (d->depth) return PLOY_CALL(frame, Delve, d->depth - 1, .pushes = d->pushes);
    if (d->turns++ % 2 == 0) return ploy_wait_ticks(frame, 4);
    ploy_step step = ploy_call(frame, PLOY_JUST(Dig));
    return d->pushes ? ploy_use_tick(step) : step;
}

static PLOY_STRATEGY(Delve, .update = delve,
                     PLOY_MEMBERS(PLOY_PARAM(Delve, depth), PLOY_FIELD(Delve, turns),
                                  PLOY_PARAM(Delve, pushes)));

// All that can be seen of a run. No leaf is plain while endings are logged.
static void delve_and_note(uint32_t log_mask, uint64_t (*seen)[4], int ticks) {
    REOPEN(.max_depth = 4, .log_mask = log_mask);
    OK(PLOY_REGISTER(world, &Count_strategy, &Dig_strategy, &Delve_strategy));
    ploy_agent first = unit(PLOY_DO(Delve, 0));
    for (int i = 0; i < 12; i++) unit(PLOY_DO(Delve, i / 2 % 6, .pushes = i % 2));
    for (int t = 0; t < ticks; t++) {
        run(1);
        if (ploy_now(world) > 10 && ploy_agent_doing(world, first) == ploy_strategy_find(world, "Dig"))
            destroy(first);
        seen[t][0] = ploy_world_hash(world);
        seen[t][1] = ploy_trace_count(world, PLOY_TRACE_STARTED);
        seen[t][2] = ploy_trace_count(world, PLOY_TRACE_ENDED);
        seen[t][3] = ploy_trace_count(world, PLOY_TRACE_LIMIT);
    }
    assert_false(ploy_alive(world, first));
}

TEST(depths_pushes_and_counts_are_as_they_are_with_frames) {
    enum { TICKS = 20 };
    uint64_t with_frames[TICKS][4], without[TICKS][4];
    delve_and_note(1 << PLOY_TRACE_ENDED, with_frames, TICKS);
    delve_and_note(0, without, TICKS);
    assert_memory_equal(without, with_frames, sizeof without);
    assert_true(without[TICKS - 1][3] > 0);
}

// Each interrupt needs a frame for the leaf that it covers, and in time a new page for those.
TEST(lack_of_memory_for_a_plain_leaf_s_frame_is_an_error_that_a_snapshot_mends) {
    enum { AGENTS = 60 };
    for (size_t failing = 1, failures = 1; failures; failing++) {
        test_allocator memory = {0};
        ploy_world *w =
            ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(&memory)), NULL);
        OK(PLOY_REGISTER(w, &Unit_type, &Count_strategy, &Recount_strategy));
        ploy_agent agents[AGENTS];
        for (int i = 0; i < AGENTS; i++)
            agents[i] = ploy_spawn(w, &Unit_type, PLOY_DEF(ploy_spawn_def, .doing = PLOY_DO(Recount, 9)));
        for (int i = 0; i < 3; i++) OK(ploy_world_tick(w, 1));
        ploy_snapshot *before = ploy_snapshot_create(w);
        OK(ploy_snapshot_take(w, before));
        uint64_t hash = ploy_world_hash(w);

        memory.fail_at = memory.allocations + failing;
        ploy_status status = PLOY_OK;
        for (int i = 0; i < AGENTS && !status; i++)
            status = ploy_interrupt(w, agents[i], PLOY_DO(Count, 1), NULL);
        failures = memory.failures;
        assert_true(failures ? status != PLOY_OK : status == PLOY_OK && failing > 1);

        memory.fail_at = 0;
        OK(ploy_snapshot_restore(w, before));
        assert_int_equal(ploy_world_hash(w), hash);
        ploy_snapshot_free(before);
        OK(ploy_world_free(w));
        test_allocator_assert_clean(&memory);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(plain_leaf_is_shown_with_its_state_and_stays_plain),
        STAGED(hook_that_looks_at_another_agent_does_not_change_what_is_shown),
        STAGED(k2_covered_plain_leaf_goes_on_where_it_was),
        STAGED(plain_leaves_that_are_cancelled_leave_the_others_their_states),
        STAGED(end_of_a_plain_leaf_is_logged_if_that_is_asked_for_while_it_runs),
        STAGED(e3_connection_of_a_plain_leaf_is_its_own),
        STAGED(e3_plain_leaf_that_disconnects_leaves_its_caller_connected),
        STAGED(t4_steps_are_counted_through_each_visit_to_a_lane),
        STAGED(depths_pushes_and_counts_are_as_they_are_with_frames),
        STAGED(lack_of_memory_for_a_plain_leaf_s_frame_is_an_error_that_a_snapshot_mends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
