// The tuned path: running frames go in batches, sleepers are not visited, and a steady tick allocates
// nothing.
#include "stage.h"
#include "support/allocator.h"

enum { CROWD = 12000 }; // several shards

typedef struct {
    int32_t steps, seen;
    ploy_agent neighbour;
} Marcher;

typedef struct {
    int32_t left;
} March;

static PLOY_TYPE(Marcher, PLOY_MEMBERS(PLOY_FIELD(Marcher, steps), PLOY_FIELD(Marcher, seen),
                                       PLOY_FIELD(Marcher, neighbour)));

static struct {
    size_t calls, frames;
    float elapsed;
} batches;

static void march_batch(const ploy_batch *batch) {
    March *marches = batch->states;
    batches.calls++;
    batches.frames += batch->count;
    for (size_t i = 0; i < batch->count; i++) {
        Marcher *self = ploy_batch_self(batch, i);
        ploy_frame *frame = ploy_batch_frame(batch, i);
        assert_same(batch->agents[batch->rows[i]], ploy_me(frame));
        assert_true(batch->elapsed[i] == batches.elapsed);
        const Marcher *neighbour = PLOY_READ(frame, self->neighbour, Marcher);
        if (neighbour) self->seen = neighbour->steps;
        self->steps++;
        if (--marches[i].left == 0) batch->steps[i] = PLOY_SUCCEED;
    }
}

static PLOY_STRATEGY(March, .update_batch = march_batch, PLOY_MEMBERS(PLOY_PARAM(March, left)));

static void tick_batches(float seconds) {
    memset(&batches, 0, sizeof batches);
    batches.elapsed = seconds;
    tick(seconds);
}

static ploy_agent marcher(const ploy_plan *plan, ploy_agent neighbour) {
    OK(ploy_type_register(world, &Marcher_type, NULL));
    OK(PLOY_REGISTER(world, &March_strategy));
    return PLOY_SPAWN_DOING(world, Marcher, plan, .neighbour = neighbour);
}

static bool always(ploy_frame *frame, const void *args) {
    (void)frame, (void)args;
    return true;
}

static PLOY_BARE_STRATEGY(Always, .test = always);

TEST(running_frames_come_in_a_few_large_batches_also_under_decorators) {
    OK(PLOY_REGISTER(world, &Always_strategy));
    const ploy_plan *march = PLOY_DO(March, .left = 10);
    const ploy_plan *plans[] = {march, PLOY_LIST(march, march), PLOY_TIMEOUT(PLOY_TICKS(50), march),
                                PLOY_GUARD(PLOY_IS(Always), march)};
    for (int i = 0; i < CROWD; i++) marcher(plans[i % 4], PLOY_NONE);
    for (int t = 1; t <= 3; t++) {
        tick_batches(0.125F * (float)t);
        assert_int_equal(batches.frames, CROWD);
        assert_in_range(batches.calls, 1, CROWD / 200);
        assert_int_equal(ploy_awake_count(world), CROWD);
    }
}

TEST(each_frame_keeps_its_own_state_as_others_leave_its_batch) {
    static ploy_agent agents[CROWD];
    for (int i = 0; i < CROWD; i++) agents[i] = marcher(PLOY_DO(March, .left = 1 + i * 7 % 23), PLOY_NONE);
    for (int t = 1; t <= 25; t++) {
        tick_batches(1);
        destroy(agents[CROWD - t]);
    }
    for (int i = 0; i < CROWD - 25; i++)
        assert_int_equal(PLOY_READ(world, agents[i], Marcher)->steps, 1 + i * 7 % 23);
    assert_int_equal(ploy_awake_count(world), 0);
}

// Whether most of a shard runs or a few of it decides how its fields are published.
TEST(t2_batch_reads_others_as_they_were_when_the_tick_began) {
    for (int one_in = 1; one_in <= 16; one_in *= 16) {
        REOPEN(.seed = 1);
        ploy_agent last = PLOY_NONE;
        for (int i = 0; i < CROWD; i++) {
            if (i % one_in)
                marcher(NULL, PLOY_NONE);
            else
                last = marcher(PLOY_DO(March, .left = 100), last);
        }
        for (int t = 0; t < 4; t++) tick_batches(1);
        for (const Marcher *m = PLOY_READ(world, last, Marcher); m->neighbour.bits;
             m = PLOY_READ(world, m->neighbour, Marcher))
            assert_int_equal(m->seen, 3);
    }
}

// A life of calls, waits, claims, events, births and deaths that repeats itself.

typedef struct {
    int32_t stage;
    ploy_agent stone;
} Labour;

static PLOY_BARE_EVENT(Grunted);
static PLOY_BARE_TYPE(Stone);

static ploy_step labour(ploy_frame *frame, void *state) {
    Labour *l = state;
    switch (l->stage++ % 4) {
    case 0:
        ploy_spawn(frame, &Stone_type, PLOY_DEF(ploy_spawn_def, .into = &l->stone));
        return ploy_wait_ticks(frame, 2);
    case 1:
        return ploy_call(frame,
                         PLOY_CLAIM(l->stone, PLOY_TIMEOUT(PLOY_SECONDS(9), PLOY_DO(March, .left = 3))));
    case 2:
        ploy_destroy(frame, l->stone);
        ploy_send(frame, ploy_me(frame), &Grunted_event, NULL);
        return ploy_await(frame, &Grunted_event, PLOY_ANYONE);
    default: return PLOY_CALL(frame, March, .left = 2);
    }
}

static PLOY_STRATEGY(Labour, .update = labour,
                     PLOY_MEMBERS(PLOY_FIELD(Labour, stage), PLOY_FIELD(Labour, stone)));

static uint16_t wrong_step;

static void misstep_all(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) batch->steps[i] = wrong_step;
}

static PLOY_BARE_STRATEGY(Misstep, .update_batch = misstep_all);

TEST(number_in_a_batch_that_is_no_step_is_a_misuse) {
    static const uint16_t numbers[] = {7, 0x7FFF, 0x8000, 0x8000 | PLOY_SUCCEED, 0xFFFF};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        REOPEN(.seed = 0);
        allow_errors();
        OK(PLOY_REGISTER(world, &Misstep_strategy));
        wrong_step = numbers[i];
        unit(PLOY_JUST(Misstep));
        run(1);
        assert_int_equal(logged(PLOY_TRACE_ERROR), 1);
        assert_int_equal(entry(PLOY_TRACE_FAILED, 0)->outcome, PLOY_MISUSED);
    }
}

TEST(steady_tick_allocates_nothing) {
    test_allocator memory = {0};
    ploy_world *w =
        ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(&memory)), NULL);
    OK(ploy_type_register(w, &Marcher_type, NULL));
    OK(ploy_type_register(w, &Stone_type, NULL));
    OK(ploy_event_register(w, &Grunted_event));
    OK(PLOY_REGISTER(w, &March_strategy, &Labour_strategy));
    batches.elapsed = 1;
    for (int i = 0; i < 2000; i++)
        PLOY_SPAWN_DOING(w, Marcher, PLOY_LIST(PLOY_WAIT(PLOY_TICKS(i % 5)), PLOY_JUST(Labour)), 0);
    for (int t = 0; t < 40; t++) OK(ploy_world_tick(w, 1));

    size_t allocations = memory.allocations;
    uint64_t marches = ploy_started_count(w, &March_strategy);
    for (int t = 0; t < 180; t++) OK(ploy_world_tick(w, 1));
    assert_int_equal(memory.allocations, allocations);
    assert_int_equal(ploy_started_count(w, &March_strategy) - marches,
                     2000 * 2 * 180 / 9); // a round is 9 ticks
    OK(ploy_world_free(w));
    test_allocator_assert_clean(&memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(running_frames_come_in_a_few_large_batches_also_under_decorators),
        STAGED(each_frame_keeps_its_own_state_as_others_leave_its_batch),
        STAGED(t2_batch_reads_others_as_they_were_when_the_tick_began),
        STAGED(number_in_a_batch_that_is_no_step_is_a_misuse),
        cmocka_unit_test(steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
