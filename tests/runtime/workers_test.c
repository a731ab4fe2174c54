// Think on several workers (T2, S1). The stage's journal and probes are for one thread, so this has a cast of
// its own, whose callbacks assert nothing: they leave what they saw in fields, or under their worker's
// number.
#include <stdio.h>

#include "base/atomic.h"
#include "base/hash.h"
#include "stage.h"
#include "support/allocator.h"

enum { MOST_WORKERS = 7, ANTS = 150, TICKS = 60 };

// The test allocator, behind a lock

static test_allocator memory;
static Atomic memory_lock;

static void *resize_in_turn(void *user MAYBE_UNUSED, void *block, size_t old_size, size_t new_size) {
    ploy_allocator inner = test_allocator_hook(&memory);
    pl_lock(&memory_lock);
    void *moved = inner.resize(inner.user, block, old_size, new_size);
    pl_unlock(&memory_lock);
    return moved;
}

// Job systems

static ploy_pool *pool;

// An engine's, which has no threads and runs the last job first.
typedef struct Engine {
    struct {
        ploy_job_fn *job;
        void *data;
        uint32_t index;
    } stack[MOST_WORKERS];
    uint32_t waiting, finished;
} Engine;

static void engine_submit(Engine *engine, ploy_job_fn *job, void *data, uint32_t index) {
    assert_true(engine->waiting < MOST_WORKERS);
    engine->stack[engine->waiting].job = job;
    engine->stack[engine->waiting].data = data;
    engine->stack[engine->waiting++].index = index;
}

static void engine_wait_for_all(Engine *engine) {
    for (; engine->waiting; engine->finished++) {
        uint32_t top = --engine->waiting;
        engine->stack[top].job(engine->stack[top].data, engine->stack[top].index);
    }
}

static void run_in_engine(void *engine, ploy_job_fn *job, void *data, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) engine_submit(engine, job, data, index);
    engine_wait_for_all(engine);
}

// The cast

static _Thread_local char this_thread;

typedef struct Colony {
    uint32_t updates[MOST_WORKERS];    // by worker,
    const char *threads[MOST_WORKERS]; // and where each last ran
    uint32_t strays;                   // handlers and entries of the log that were not on the ticking thread
    uint32_t heard, entries;
    uint64_t trace; // a hash of the log's text, in its order
    char last_error[400];
    const char *ticker;
} Colony;

static Colony colony;

typedef struct Ant {
    int32_t food, seen;
    ploy_agent pal;
} Ant;

typedef struct Offer {
    int32_t food;
} Offer;
static PLOY_EVENT(Offer, PLOY_MEMBERS(PLOY_FIELD(Offer, food)));

HANDLER(Ant_on_Offer, Ant, Offer) {
    my->food = (my->food + event->food) % 100;
    my->pal = ploy_sender(frame);
    colony.heard++;
    colony.strays += &this_thread != colony.ticker;
}

static const ploy_strategy Forage_strategy;
static PLOY_TYPE(Ant, PLOY_MEMBERS(PLOY_FIELD(Ant, food), PLOY_FIELD(Ant, seen), PLOY_FIELD(Ant, pal)),
                 PLOY_HANDLERS(PLOY_ON(Ant, Offer)), .idle = PLOY_JUST(Forage));
static PLOY_BARE_TYPE(Soldier, .base = &Ant_type, .claim_slots = 2);

typedef struct Carry {
    ploy_agent to;
    int32_t left;
} Carry;

static void carry_all(const ploy_batch *batch) {
    Carry *states = batch->states;
    for (size_t i = 0; i < batch->count; i++) {
        Ant *self = ploy_batch_self(batch, i);
        self->seen += PLOY_READ(ploy_batch_frame(batch, i), states[i].to, Ant)->food;
        if (--states[i].left <= 0) batch->steps[i] = PLOY_SUCCEED;
    }
}

static void put_down(ploy_frame *frame, void *state) {
    PLOY_SEND(frame, ((Carry *)state)->to, Offer, (int32_t)ploy_last_outcome(frame));
}

static PLOY_STRATEGY(Carry, PLOY_MEMBERS(PLOY_PARAM(Carry, to), PLOY_FIELD(Carry, left)),
                     .update_batch = carry_all, .cleanup = put_down);

static bool is_fed(ploy_frame *frame, const void *args MAYBE_UNUSED) {
    return PLOY_SELF(frame, Ant)->food > 20;
}
static PLOY_BARE_STRATEGY(Fed, .test = is_fed, .reads_only_self = true);

static ploy_agent any_ant(ploy_frame *frame) {
    ploy_agent chosen = PLOY_NONE;
    uint32_t least = UINT32_MAX, salt = ploy_random(frame);
    for (ploy_span span = {0}; ploy_span_next(frame, &Ant_type, &span);) {
        for (size_t i = 0; i < span.count; i++) {
            uint32_t rank = (uint32_t)pl_mix(ploy_agent_number(span.agents[i]) + salt);
            if (!span.agents[i].bits || rank >= least) continue;
            least = rank;
            chosen = span.agents[i];
        }
    }
    return chosen;
}

static ploy_step forage(ploy_frame *frame, void *state MAYBE_UNUSED) {
    colony.updates[ploy_worker(frame)]++;
    colony.threads[ploy_worker(frame)] = &this_thread;

    ploy_agent other = any_ant(frame);
    Ant *self = PLOY_SELF(frame, Ant);
    self->seen += PLOY_READ(frame, other, Ant)->food + (int32_t)ploy_claim_count(frame, other) +
                  (int32_t)ploy_host_value(frame, other) + (int32_t)ploy_backlog(frame) +
                  (int32_t)ploy_agent_count(frame, &Soldier_type) + ploy_alive(frame, self->pal);
    self->food = (int32_t)ploy_random_below(frame, 50);
    const ploy_plan *carry = PLOY_DO(Carry, other, 4);
    switch (ploy_random_below(frame, 16)) {
    case 0: PLOY_SEND(frame, other, Offer, self->food); break;
    case 1: ploy_destroy(frame, other); break;
    case 2: PLOY_SPAWN_DOING(frame, Ant, carry, .pal = other); break;
    case 3: PLOY_INTERRUPT(frame, other, TIMEOUT(3, PLOY_AWAIT_FROM(Offer, ploy_me(frame)))); break;
    case 4: PLOY_ORDER(frame, other, PLOY_DO(Carry, ploy_me(frame), 2)); break;
    case 5: return ploy_call(frame, PLOY_CLAIM(other, carry));
    case 6: return ploy_call(frame, PLOY_CLAIM(other, WAIT(2), .queued = true));
    case 7: return ploy_call(frame, PLOY_RACE(carry, PLOY_AWAIT(Offer)));
    case 8: return ploy_call(frame, PLOY_GUARD(PLOY_IS(Fed), PLOY_WITH(other, WAIT(5))));
    case 9: return ploy_call(frame, TIMEOUT(4, PLOY_DIRECT(other, WAIT(2))));
    case 10: ploy_send(frame, other, NULL, NULL); break; // an error for the trace
    case 11: return ploy_fail(frame, PLOY_FAILED, self->food);
    case 12: ploy_ticket_complete(frame, ploy_ticket_take(frame), NULL); return ploy_ticket_wait(frame);
    default:
        if (self->food == 0) PLOY_EMIT(frame, Offer, 1);
    }
    return PLOY_CONTINUE;
}
static PLOY_BARE_STRATEGY(Forage, .update = forage);

static void keep_trace(void *user MAYBE_UNUSED, const ploy_trace *trace) {
    for (const char *c = trace->text; *c; c++) colony.trace = colony.trace * 131 + (unsigned char)*c;
    colony.entries++;
    colony.strays += &this_thread != colony.ticker;
    if (trace->kind == PLOY_TRACE_ERROR)
        (void)snprintf(colony.last_error, sizeof colony.last_error, "%s", trace->text);
}

// Makes `world`, full of ants. Several workers run on the pool, unless `def` has another way.
static void found(ploy_world_def def, const ploy_plan *doing) {
    colony = (Colony){.ticker = &this_thread};
    def.size = sizeof def;
    def.allocator = (ploy_allocator){resize_in_turn, NULL};
    if (!def.log) def.log = keep_trace;
    if (!def.parallel && def.workers > 1) def.parallel = ploy_pool_run, def.parallel_user = pool;
    world = ploy_world_create(&def, NULL);
    OK(PLOY_REGISTER(world, &Soldier_type, &Carry_strategy, &Fed_strategy));
    if (doing) OK(ploy_strategy_register(world, doing->strategy, NULL));
    for (int i = 0; i < ANTS; i++) spawn(i % 3 ? &Ant_type : &Soldier_type, doing);
}
#define FOUND(doing, ...) found((ploy_world_def){__VA_ARGS__}, doing)

static void abandon(void) {
    OK(ploy_world_free(world));
    world = NULL;
    test_allocator_assert_clean(&memory);
}

// Sameness

// All that a host can learn of a run, by tick.
typedef struct History {
    uint64_t hash[TICKS], trace[TICKS], awake[TICKS], started[TICKS], failures[TICKS];
} History;

static History live(void) {
    History history;
    for (int t = 0; t < TICKS; t++) {
        OK(ploy_world_tick(world, 0.1));
        history.hash[t] = ploy_world_hash(world);
        history.trace[t] = colony.trace;
        history.awake[t] = ploy_awake_count(world);
        history.started[t] = ploy_started_count(world, &Carry_strategy);
        history.failures[t] = ploy_trace_count(world, PLOY_TRACE_IDLE_FAILED);
    }
    assert_true(colony.heard > ANTS && history.started[TICKS - 1] > ANTS && history.failures[TICKS - 1] > 0);
    assert_int_equal(colony.strays, 0);
    abandon();
    return history;
}

static void assert_lives_as(const History *alone) {
    History history = live();
    assert_memory_equal(&history, alone, sizeof history);
}

TEST(s1_hash_trace_and_counts_are_the_same_for_any_number_of_workers) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        FOUND(NULL, .seed = seed, .log_mask = PLOY_TRACE_EVERYTHING);
        History alone = live();
        for (uint32_t workers = 2; workers <= MOST_WORKERS; workers += 5) {
            FOUND(NULL, .seed = seed, .log_mask = PLOY_TRACE_EVERYTHING, .workers = workers, .first_run = 2);
            assert_lives_as(&alone);
            for (uint32_t i = 0; i < MOST_WORKERS; i++) {
                assert_int_equal(colony.updates[i] > 0, i < workers);
                for (uint32_t j = 0; j < i && i < workers; j++)
                    assert_ptr_not_equal(colony.threads[i], colony.threads[j]);
            }
        }
    }
}

TEST(s1_hosts_job_system_may_run_the_jobs_in_any_order) {
    FOUND(NULL, .seed = 4, .log_mask = PLOY_TRACE_EVERYTHING);
    History alone = live();
    Engine engine = {0};
    FOUND(NULL, .seed = 4, .log_mask = PLOY_TRACE_EVERYTHING, .workers = 5, .first_run = 2,
          .parallel = run_in_engine, .parallel_user = &engine);
    assert_int_equal(ploy_worker_count(world), 5);
    assert_lives_as(&alone);
    assert_in_range(engine.finished, 2 * TICKS, 5 * TICKS);
}

TEST(world_that_asks_for_no_workers_thinks_on_the_callers_thread) {
    Engine engine = {0};
    FOUND(NULL, .first_run = 2, .parallel = run_in_engine, .parallel_user = &engine);
    assert_int_equal(ploy_worker_count(world), 1);
    live();
    assert_int_equal(engine.finished, 0);
    assert_ptr_equal(colony.threads[0], &this_thread);
    assert_int_equal(colony.updates[1], 0);
}

// Each takes on one more than its pal had, so after n ticks all have n only if every read was of the tick
// before.
static void outdo_all(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        Ant *self = ploy_batch_self(batch, i);
        self->food = PLOY_READ(ploy_batch_frame(batch, i), self->pal, Ant)->food + 1;
    }
}
static PLOY_BARE_STRATEGY(Outdo, .update_batch = outdo_all);

TEST(t2_workers_that_share_the_freezing_of_a_large_worlds_fields_freeze_them_all) {
    enum { MANY = 5000, ROUNDS = 6 };
    static ploy_agent ants[MANY];
    Engine engine = {0};
    for (int on_pool = 0; on_pool < 2; on_pool++) {
        FOUND(PLOY_AWAIT(Offer), .workers = 3, .parallel = on_pool ? NULL : run_in_engine,
              .parallel_user = &engine);
        OK(PLOY_REGISTER(world, &Outdo_strategy));
        for (int i = 0; i < MANY; i++) ants[i] = spawn(&Ant_type, PLOY_JUST(Outdo));
        for (int i = 0; i < MANY; i++) PLOY_WRITE(world, ants[i], Ant)->pal = ants[(i + MANY / 3) % MANY];
        for (int t = 0; t < ROUNDS; t++) OK(ploy_world_tick(world, 0.1));
        for (int i = 0; i < MANY; i++) assert_int_equal(PLOY_READ(world, ants[i], Ant)->food, ROUNDS);
        abandon();
    }
    assert_in_range(engine.finished, 3 * ROUNDS + 1, 2 * 3 * ROUNDS);
}

TEST(sleeping_world_gives_no_jobs) {
    Engine engine = {0};
    FOUND(PLOY_AWAIT(Offer), .workers = 3, .parallel = run_in_engine, .parallel_user = &engine);
    OK(ploy_world_tick(world, 0.1));
    assert_int_equal(engine.finished, 3);
    OK(ploy_world_tick(world, 0.1));
    assert_int_equal(engine.finished, 3);
    assert_int_equal(ploy_awake_count(world), 0);
    abandon();
}

TEST(allocation_that_fails_on_a_worker_is_reported_or_makes_no_difference) {
    FOUND(NULL, .workers = 1);
    OK(ploy_world_tick(world, 0.1));
    uint64_t unharmed = ploy_world_hash(world);
    abandon();
    int broken = 0;
    for (size_t n = 1; n < 100; n += 2) {
        FOUND(NULL, .workers = MOST_WORKERS, .first_run = 2);
        memory.fail_at = memory.allocations + n;
        ploy_status status = ploy_world_tick(world, 0.1);
        memory.fail_at = 0;
        if (status == PLOY_OK) assert_int_equal(ploy_world_hash(world), unharmed);
        broken += status == PLOY_ERROR_MEMORY;
        abandon();
    }
    assert_true(broken > 0);
}

// Mistakes

// Has each ant do a deed in one tick. Its `seen` is then what that returned.
static int32_t (*mistake)(ploy_frame *frame);

static ploy_step blunder(ploy_frame *frame, void *state MAYBE_UNUSED) {
    PLOY_SELF(frame, Ant)->seen = mistake(frame);
    return PLOY_CONTINUE;
}
static PLOY_BARE_STRATEGY(Blunder, .update = blunder);

static void assert_all_saw(int32_t seen) {
    for (ploy_span span = {0}; ploy_span_next(world, &Ant_type, &span);) {
        for (size_t i = 0; i < span.count; i++)
            assert_int_equal(PLOY_READ(world, span.agents[i], Ant)->seen, seen);
    }
}

// Whether there is one worker or several, each ant's deed returns 1 and logs one error, with this text.
static void assert_refused(int32_t (*deed)(ploy_frame *frame), const char *text) {
    mistake = deed;
    for (uint32_t workers = 1; workers <= MOST_WORKERS; workers += 6) {
        FOUND(PLOY_JUST(Blunder), .workers = workers, .first_run = 2);
        OK(ploy_world_tick(world, 0.1));
        assert_all_saw(1);
        assert_int_equal(colony.entries, ANTS);
        assert_int_equal(ploy_trace_count(world, PLOY_TRACE_ERROR), ANTS);
        assert_contains(colony.last_error, text);
        abandon();
    }
}

static ploy_agent another_ant(ploy_frame *frame) {
    ploy_agent other = any_ant(frame);
    while (ploy_same(other, ploy_me(frame))) other = any_ant(frame);
    return other;
}

static int32_t write_another(ploy_frame *frame) {
    return !PLOY_WRITE(frame, another_ant(frame), Ant) &&
           ploy_last_error(frame)->status == PLOY_ERROR_REFUSED;
}

static int32_t set_anothers_field(ploy_frame *frame) {
    return ploy_field_set(frame, another_ant(frame), "food", PLOY_INT(1)) == PLOY_ERROR_REFUSED;
}

TEST(t2_write_to_another_agent_in_think_is_refused_and_the_error_says_what_to_do) {
    assert_refused(write_another,
                   "error in Blunder: ploy_write: in think an agent changes only itself; send");
    assert_refused(set_anothers_field, "in Blunder: ploy_field_set: in think an agent changes only itself");
}

static int32_t emit_with_the_world(ploy_frame *frame MAYBE_UNUSED) {
    return PLOY_EMIT(world, Offer, 1) == PLOY_ERROR_REFUSED;
}

static int32_t draw_with_the_world(ploy_frame *frame MAYBE_UNUSED) {
    return ploy_random(world) == 0;
}

static int32_t write_with_the_world(ploy_frame *frame) {
    return !PLOY_WRITE(world, ploy_me(frame), Ant);
}

static int32_t tick_the_world(ploy_frame *frame MAYBE_UNUSED) {
    return ploy_world_tick(world, 1) == PLOY_ERROR_REFUSED;
}

static int32_t count_with_the_world(ploy_frame *frame MAYBE_UNUSED) {
    return ploy_awake_count(world) == 0;
}

TEST(t2_change_made_with_the_world_and_not_the_frame_is_refused) {
    assert_refused(emit_with_the_world, "ploy_emit: in think, call this with the callback's frame");
    assert_refused(draw_with_the_world, "ploy_random: in think, call this with the callback's frame");
    assert_refused(write_with_the_world, "ploy_write: in think, call this with the callback's frame");
    assert_refused(tick_the_world, "ploy_world_tick: this is for the host");
    assert_refused(count_with_the_world, "ploy_awake_count: this cannot be read in think");
}

static int32_t read_with_the_world(ploy_frame *frame) {
    PLOY_SELF(frame, Ant)->food = 9;
    ploy_value value;
    return ploy_field_get(world, PLOY_NONE, "food", &value) == PLOY_ERROR_GONE &&
           PLOY_READ(world, another_ant(frame), Ant)->food == 0 && ploy_now(world) == 1;
}

TEST(t2_read_made_with_the_world_sees_the_fields_as_the_tick_began) {
    mistake = read_with_the_world;
    FOUND(PLOY_JUST(Blunder), .workers = MOST_WORKERS, .first_run = 2);
    OK(ploy_world_tick(world, 0.1));
    assert_all_saw(1);
    assert_int_equal(colony.entries, 0);
    abandon();
}

// One ant alone errs, so the count of entries is its own to read.
static int32_t see_the_log_after_a_null(ploy_frame *frame) {
    if (ploy_agent_number(ploy_me(frame)) != ANTS) return 1;
    return write_another(frame) && colony.entries == 1 && write_with_the_world(frame) && colony.entries == 2;
}

TEST(refused_write_is_logged_before_its_null_is_returned) {
    mistake = see_the_log_after_a_null;
    for (uint32_t workers = 1; workers <= 2; workers++) {
        FOUND(PLOY_JUST(Blunder), .workers = workers);
        OK(ploy_world_tick(world, 0.1));
        assert_all_saw(1);
        abandon();
    }
}

static void log_and_err(void *user, const ploy_trace *trace) {
    if (*trace->strategy) keep_trace(user, trace);
    ploy_destroy(world, trace->agent);
    ploy_write(world, trace->agent, &Ant_type);
}

TEST(log_hook_whose_own_calls_fail_on_a_worker_does_not_hang) {
    mistake = write_another;
    FOUND(PLOY_JUST(Blunder), .workers = MOST_WORKERS, .first_run = 2, .log = log_and_err);
    OK(ploy_world_tick(world, 0.1));
    assert_int_equal(colony.entries, ANTS);
    assert_int_equal(ploy_agent_count(world, NULL), ANTS);
    abandon();
}

TEST(workers_need_a_way_to_run_and_have_a_limit) {
    ploy_error error;
    assert_null(ploy_world_create(PLOY_DEF(ploy_world_def, .workers = 2), &error));
    assert_contains(error.message, "several `workers` need `parallel`");
    assert_null(ploy_world_create(
        PLOY_DEF(ploy_world_def, .workers = PLOY_MAX_WORKERS + 1, .parallel = ploy_pool_run), &error));
    assert_contains(error.message, "workers is 65, and can be 64 at most");

    for (size_t n = 1; !world; n++) {
        memory = (test_allocator){.fail_at = n};
        world = ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(&memory),
                                           .workers = 3, .parallel = ploy_pool_run),
                                  &error);
        if (world) break;
        assert_int_equal(error.status, PLOY_ERROR_MEMORY);
        test_allocator_assert_clean(&memory);
    }
    memory.fail_at = 0;
    abandon();
}

// The pool

static void count_job(void *data, uint32_t index) {
    ((int *)data)[index]++;
}

TEST(pool_runs_each_job_once_whether_they_are_fewer_or_more_than_its_threads) {
    enum { MOST_JOBS = 30 };
    ploy_pool *single = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = 1), NULL);
    assert_non_null(single);
    ploy_pool *pools[] = {pool, single, NULL};
    for (size_t p = 0; p < 3; p++) {
        for (uint32_t count = 0; count <= MOST_JOBS; count++) {
            int runs[MOST_JOBS] = {0};
            ploy_pool_run(pools[p], count_job, runs, count);
            for (uint32_t i = 0; i < MOST_JOBS; i++) assert_int_equal(runs[i], i < count);
        }
    }
    ploy_pool_free(single);
    ploy_pool_free(NULL);
}

TEST(world_lends_its_parallel_to_the_hosts_jobs_if_it_has_workers) {
    for (uint32_t workers = 0; workers < 3; workers++) {
        Engine engine = {0};
        const ploy_world_def *def =
            PLOY_DEF(ploy_world_def, .workers = workers, .parallel = run_in_engine, .parallel_user = &engine);
        ploy_world *lender = workers ? ploy_world_create(def, NULL) : NULL;
        int runs[3] = {0};
        ploy_world_run_jobs(lender, count_job, runs, 3);
        ploy_world_run_jobs(lender, NULL, runs, 3);
        assert_true(runs[0] == 1 && runs[1] == 1 && runs[2] == 1);
        assert_int_equal(engine.finished, workers > 1 ? 3 : 0);
        ploy_world_free(lender);
    }
}

TEST(pool_that_cannot_be_made_says_why) {
    ploy_error error;
    const ploy_pool_def *wrong[] = {NULL, PLOY_DEF(ploy_pool_def, .threads = 0),
                                    PLOY_DEF(ploy_pool_def, .threads = PLOY_MAX_WORKERS + 1)};
    for (size_t i = 0; i < 3; i++) {
        assert_null(ploy_pool_create(wrong[i], &error));
        assert_int_equal(error.status, PLOY_ERROR_ARGUMENT);
        assert_contains(error.message, "`threads` must be 1 to 64");
    }
    assert_null(ploy_pool_create(&(ploy_pool_def){.threads = 2}, &error));
    assert_contains(error.message, "size");

    test_allocator none = {.fail_at = 1};
    assert_null(ploy_pool_create(
        PLOY_DEF(ploy_pool_def, .threads = 2, .allocator = test_allocator_hook(&none)), &error));
    assert_int_equal(error.status, PLOY_ERROR_MEMORY);
}

TEST(pool_serves_worlds_in_turn_and_may_go_before_them) {
    ploy_error error;
    ploy_pool *threads = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = 4), &error);
    const ploy_world_def *def =
        PLOY_DEF(ploy_world_def, .workers = 4, .parallel = ploy_pool_run, .parallel_user = threads);
    ploy_world *worlds[] = {ploy_world_create(def, &error), ploy_world_create(def, &error)};
    assert_non_null(threads);
    for (int i = 0; i < 2; i++) {
        OK(PLOY_REGISTER(worlds[i], &Ant_type, &Blunder_strategy));
        for (int n = 0; n < ANTS; n++) PLOY_SPAWN_DOING(worlds[i], Ant, PLOY_JUST(Blunder), 0);
    }
    mistake = write_another;
    for (int t = 0; t < 6; t++) OK(ploy_world_tick(worlds[t % 2], 0.1));
    ploy_pool_free(threads);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(ploy_trace_count(worlds[i], PLOY_TRACE_ERROR), 3 * ANTS);
        OK(ploy_world_free(worlds[i]));
    }
}

static int start_pool(void **state MAYBE_UNUSED) {
    pool = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = MOST_WORKERS), NULL);
    return !pool;
}

static int end_pool(void **state MAYBE_UNUSED) {
    ploy_pool_free(pool);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(s1_hash_trace_and_counts_are_the_same_for_any_number_of_workers),
        cmocka_unit_test(s1_hosts_job_system_may_run_the_jobs_in_any_order),
        cmocka_unit_test(world_that_asks_for_no_workers_thinks_on_the_callers_thread),
        cmocka_unit_test(t2_workers_that_share_the_freezing_of_a_large_worlds_fields_freeze_them_all),
        cmocka_unit_test(sleeping_world_gives_no_jobs),
        cmocka_unit_test(allocation_that_fails_on_a_worker_is_reported_or_makes_no_difference),
        cmocka_unit_test(t2_write_to_another_agent_in_think_is_refused_and_the_error_says_what_to_do),
        cmocka_unit_test(t2_change_made_with_the_world_and_not_the_frame_is_refused),
        cmocka_unit_test(t2_read_made_with_the_world_sees_the_fields_as_the_tick_began),
        cmocka_unit_test(refused_write_is_logged_before_its_null_is_returned),
        cmocka_unit_test(log_hook_whose_own_calls_fail_on_a_worker_does_not_hang),
        cmocka_unit_test(workers_need_a_way_to_run_and_have_a_limit),
        cmocka_unit_test(pool_runs_each_job_once_whether_they_are_fewer_or_more_than_its_threads),
        cmocka_unit_test(world_lends_its_parallel_to_the_hosts_jobs_if_it_has_workers),
        cmocka_unit_test(pool_that_cannot_be_made_says_why),
        cmocka_unit_test(pool_serves_worlds_in_turn_and_may_go_before_them),
    };
    return cmocka_run_group_tests(tests, start_pool, end_pool);
}
