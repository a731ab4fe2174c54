// A save loads in a later build, and the report says just what could not be kept.
#include <stdio.h>
#include <stdlib.h>

#include <ploy/script.h>

#include "support/allocator.h"
#include "support/check.h"

static test_allocator memory;
static ploy_world *world, *earlier; // the second has made the save
static ploy_bytes save;
static char journal[1024];

static void note(const char *format, const char *text, long number) {
    size_t length = strlen(journal);
    (void)snprintf(journal + length, sizeof journal - length, format, text, number);
}

#define expect(text) (assert_string_equal(journal, text), *journal = '\0')

static void note_trace(void *user, const ploy_trace *trace) {
    (void)user;
    if (trace->kind == PLOY_TRACE_PRINT) note("%s\n", trace->message, 0);
    if (trace->kind == PLOY_TRACE_FAILED) note("task %s\n", ploy_outcome_name(trace->outcome), 0);
}

static void open_world(const void *const *descriptions) {
    world = ploy_world_create(
        PLOY_DEF(ploy_world_def, .log = note_trace, .allocator = test_allocator_hook(&memory)), NULL);
    OK(ploy_register(world, descriptions));
}

static void next_build(const void *const *descriptions) {
    OK(ploy_world_save(world, &save));
    earlier = world;
    *journal = '\0';
    open_world(descriptions);
}

#define FIRST_BUILD(...) open_world((const void *const[]){__VA_ARGS__, NULL})
#define NEXT_BUILD(...) next_build((const void *const[]){__VA_ARGS__, NULL})

static int close_worlds(void **state) {
    (void)state;
    OK(ploy_world_free(world));
    OK(ploy_world_free(earlier));
    world = earlier = NULL;
    *journal = '\0';
    test_allocator_assert_clean(&memory);
    return 0;
}

typedef struct Lines {
    char lines[16][64];
    size_t count;
} Lines;

static void list_change(void *user, const ploy_change *change) {
    static const char *const words[] = {"kept",    "restarted", "removed",     "added",
                                        "reset",   "lost",      "reconnected", "destroyed",
                                        "dropped", "not saved", "not cleaned"};
    Lines *report = user;
    assert_true(report->count < 16);
    assert_says(change->text, change->name);
    (void)snprintf(report->lines[report->count++], sizeof *report->lines, "%s %s%s%s %lu",
                   words[change->kind], change->name, *change->member ? "." : "", change->member,
                   (unsigned long)change->count);
}

static int compare_lines(const void *a, const void *b) {
    return strcmp(a, b);
}

// Notes the report, whose order is not promised, in that of the alphabet.
static ploy_status load_with(ploy_load_def def) {
    Lines report = {.count = 0};
    def.size = sizeof def;
    def.report = list_change;
    def.report_user = &report;
    ploy_status status = ploy_world_load(world, save.data, save.size, &def);
    qsort(report.lines, report.count, sizeof *report.lines, compare_lines);
    for (size_t i = 0; i < report.count; i++) note("%s\n", report.lines[i], 0);
    return status;
}

static void load(void) {
    OK(load_with((ploy_load_def){0}));
}

static void run(int ticks) {
    while (ticks--) OK(ploy_world_tick(world, 1));
}

static ploy_agent spawn(const ploy_type *type, const ploy_plan *doing) {
    return ploy_spawn(world, type, PLOY_DEF(ploy_spawn_def, .doing = doing));
}

// A description of a later build, under the name that another had.
#define LATER(what, WHAT, Name, as, ...)                                                                     \
    const ploy_##what Name##_##what = {sizeof(ploy_##what), sizeof(Name), #as,                               \
                                       .describes = PLOY_DESCRIBES_##WHAT, __VA_ARGS__}
#define LATER_TYPE(...) LATER(type, TYPE, __VA_ARGS__)
#define LATER_EVENT(...) LATER(event, EVENT, __VA_ARGS__)
#define LATER_STRATEGY(...) LATER(strategy, STRATEGY, __VA_ARGS__)

static PLOY_BARE_TYPE(Pawn);

// Fields

typedef struct {
    int32_t hp, gold, rank, debt;
    float pace, height;
    int16_t bag[3], belt[2];
    ploy_agent friend;
} Hero;
static PLOY_TYPE(Hero, PLOY_MEMBERS(PLOY_FIELD(Hero, hp), PLOY_FIELD(Hero, gold), PLOY_FIELD(Hero, rank),
                                    PLOY_FIELD(Hero, debt), PLOY_FIELD(Hero, pace), PLOY_FIELD(Hero, height),
                                    PLOY_FIELD(Hero, bag), PLOY_FIELD(Hero, belt), PLOY_FIELD(Hero, friend)));

typedef struct {
    double hp;
    int32_t friend, mana, pace, height, belt[3];
    uint32_t debt;
    int16_t bag[2];
    uint8_t gold;
} LaterHero;
static LATER_TYPE(LaterHero, Hero, .defaults = &(const LaterHero){9, 9, 9, 9, 9, {9, 9, 9}, 9, {9, 9}, 9},
                  PLOY_MEMBERS(PLOY_FIELD(LaterHero, hp), PLOY_FIELD(LaterHero, friend),
                               PLOY_FIELD(LaterHero, mana), PLOY_FIELD(LaterHero, pace),
                               PLOY_FIELD(LaterHero, height), PLOY_FIELD(LaterHero, belt),
                               PLOY_FIELD(LaterHero, debt), PLOY_FIELD(LaterHero, bag),
                               PLOY_FIELD(LaterHero, gold)));

TEST(fields_go_by_name_and_a_number_stays_if_its_new_type_can_hold_it) {
    FIRST_BUILD(&Hero_type);
    ploy_agent rich = PLOY_SPAWN(world, Hero, -3, 256, 1, -1, 2.0F, 1.5F, {1, 2, 3}, {4, -5});
    ploy_agent poor = PLOY_SPAWN(world, Hero, .gold = 255, .debt = INT32_MAX, .friend = rich);
    NEXT_BUILD(&LaterHero_type);
    load();
    expect("added Hero.mana 2\n"
           "lost Hero.rank 2\n"
           "reset Hero.debt 1\n"
           "reset Hero.friend 2\n"
           "reset Hero.gold 1\n"
           "reset Hero.height 1\n");
    const LaterHero *hero = PLOY_READ(world, rich, LaterHero);
    assert_true(hero->hp == -3 && hero->pace == 2);
    assert_true(hero->mana == 9 && hero->gold == 9 && hero->debt == 9 && hero->height == 9 &&
                hero->friend == 9);
    assert_memory_equal(hero->bag, ((int16_t[]){1, 2}), sizeof hero->bag);
    assert_memory_equal(hero->belt, ((int32_t[]){4, -5, 9}), sizeof hero->belt);
    hero = PLOY_READ(world, poor, LaterHero);
    assert_true(hero->gold == 255 && hero->debt == INT32_MAX && hero->height == 0);
}

TEST(posted_writes_and_spawns_follow_their_fields) {
    FIRST_BUILD(&Hero_type, &Pawn_type);
    ploy_agent hero = spawn(&Hero_type, NULL);
    ploy_context *post = ploy_world_post(world, 1);
    OK(ploy_field_set(post, hero, "hp", PLOY_INT(7)));
    OK(ploy_field_set(post, hero, "rank", PLOY_INT(7)));
    OK(ploy_field_set(post, hero, "gold", PLOY_INT(-7)));
    ploy_spawn(post, &Pawn_type, NULL);
    PLOY_SPAWN(post, Hero, .hp = 5);
    NEXT_BUILD(&LaterHero_type);
    load();
    expect("added Hero.mana 1\n"
           "dropped Hero.gold 1\n"
           "dropped Hero.rank 1\n"
           "dropped Pawn 1\n"
           "lost Hero.rank 1\n"
           "reset Hero.friend 1\n");
    run(1);
    ploy_span span = {0};
    assert_true(ploy_span_next(world, &LaterHero_type, &span));
    const LaterHero *heroes = span.fields;
    assert_int_equal(span.count, 2);
    assert_true(heroes[0].hp == 7 && heroes[0].gold == 0 && heroes[1].hp == 5 && heroes[1].mana == 9);
}

// Strategies

typedef struct {
    int32_t goal, steps;
} Walk;

static ploy_step walk(ploy_frame *frame, void *state) {
    (void)frame;
    Walk *w = state;
    note("%s %ld\n", "step", ++w->steps);
    return w->steps < w->goal ? PLOY_CONTINUE : PLOY_SUCCEED;
}

static PLOY_STRATEGY(Walk, .update = walk, PLOY_MEMBERS(PLOY_PARAM(Walk, goal), PLOY_FIELD(Walk, steps)));

typedef struct {
    int32_t steps, goal;
} ShuffledWalk;

static ploy_step shuffled_walk(ploy_frame *frame, void *state) {
    ShuffledWalk *w = state;
    return walk(frame, &(Walk){w->goal, w->steps++});
}

static LATER_STRATEGY(ShuffledWalk, Walk, .update = shuffled_walk,
                      PLOY_MEMBERS(PLOY_FIELD(ShuffledWalk, steps), PLOY_PARAM(ShuffledWalk, goal)));

typedef struct {
    int32_t pace, steps;
    int64_t goal;
} WiderWalk;

static void wider_walk_start(ploy_frame *frame, void *state) {
    (void)frame;
    note("%s %ld\n", "start at pace", ((WiderWalk *)state)->pace);
}

static ploy_step wider_walk(ploy_frame *frame, void *state) {
    WiderWalk *w = state;
    return walk(frame, &(Walk){(int32_t)w->goal, w->steps++});
}

static LATER_STRATEGY(WiderWalk, Walk, .start = wider_walk_start, .update = wider_walk,
                      PLOY_MEMBERS(PLOY_PARAM(WiderWalk, pace), PLOY_FIELD(WiderWalk, steps),
                                   PLOY_PARAM(WiderWalk, goal)));

static ploy_step say_else(ploy_frame *frame, void *state) {
    (void)frame, (void)state;
    note("%s\n", "else", 0);
    return PLOY_SUCCEED;
}

static PLOY_BARE_STRATEGY(Else, .update = say_else);

// It has made two steps of three, and then makes one more.
static ploy_agent begin_walks(void) {
    FIRST_BUILD(&Pawn_type, &Walk_strategy, &Else_strategy);
    ploy_agent pawn =
        spawn(&Pawn_type, PLOY_TRY(PLOY_LIST(PLOY_DO(Walk, 3), PLOY_DO(Walk, 1)), PLOY_JUST(Else)));
    run(2);
    return pawn;
}

TEST(a_frame_goes_on_when_its_members_have_only_changed_places) {
    begin_walks();
    NEXT_BUILD(&Else_strategy, &ShuffledWalk_strategy, &Hero_type, &Pawn_type);
    load();
    expect("kept Walk 1\n");
    run(3);
    expect("step 3\nstep 1\n");
}

TEST(a_frame_with_other_members_begins_again_with_its_arguments) {
    begin_walks();
    NEXT_BUILD(&Pawn_type, &WiderWalk_strategy, &Else_strategy);
    load();
    expect("restarted Walk 1\n");
    run(5);
    expect("start at pace 0\nstep 1\nstep 2\nstep 3\nstart at pace 0\nstep 1\n");
}

TEST(a_frame_whose_strategy_is_gone_fails_wherever_it_waited) {
    ploy_agent pawn = begin_walks();
    OK(PLOY_ORDER(world, pawn, PLOY_DO(Walk, 1), .queued = true));
    OK(PLOY_ORDER(ploy_world_post(world, 8), pawn, PLOY_DO(Walk, 1)));
    NEXT_BUILD(&Pawn_type, &Else_strategy);
    load();
    expect("removed Walk 4\n");
    run(4);
    expect("else\ntask failed\n");
    run(2);
    expect("task failed\n");
}

TEST(a_frame_fails_if_its_strategy_is_now_for_another_type) {
    typedef Walk HerosWalk;
    LATER_STRATEGY(HerosWalk, Walk, .update = walk, .for_type = &Hero_type, .members = Walk_strategy.members);
    begin_walks();
    NEXT_BUILD(&Pawn_type, &HerosWalk_strategy, &Else_strategy);
    load();
    expect("removed Walk 2\n");
    run(3);
    expect("else\n");
}

static bool is_true(ploy_frame *frame, const void *args) {
    (void)frame, (void)args;
    return true;
}

TEST(a_guard_whose_condition_is_gone_fails) {
    static PLOY_BARE_STRATEGY(Calm, .test = is_true);
    FIRST_BUILD(&Pawn_type, &Walk_strategy, &Else_strategy, &Calm_strategy);
    spawn(&Pawn_type, PLOY_TRY(PLOY_GUARD(PLOY_IS(Calm), PLOY_DO(Walk, 9)), PLOY_JUST(Else)));
    run(2);
    NEXT_BUILD(&Pawn_type, &Walk_strategy, &Else_strategy);
    load();
    expect("removed guard 1\n");
    run(3);
    expect("else\n");
}

// Events

typedef struct {
    int32_t amount, kind;
} Hurt;
static PLOY_EVENT(Hurt, PLOY_MEMBERS(PLOY_FIELD(Hurt, amount), PLOY_FIELD(Hurt, kind)));

typedef struct {
    int64_t depth, amount;
} LaterHurt;
static LATER_EVENT(LaterHurt, Hurt,
                   PLOY_MEMBERS(PLOY_FIELD(LaterHurt, depth), PLOY_FIELD(LaterHurt, amount)));

static void hear_nothing(ploy_frame *frame, void *fields, const void *payload) {
    (void)frame, (void)fields, (void)payload;
}

static void hear_later_hurt(ploy_frame *frame, void *fields, const void *payload) {
    (void)frame, (void)fields;
    const LaterHurt *hurt = payload;
    note("%s %ld\n", hurt->depth ? "deeply hurt" : "hurt", (long)hurt->amount);
}

// Under a cap of one, the first is heard at once. The second waits, and the third is still posted.
static void hurt_three_times(void) {
    PLOY_BARE_TYPE(Victim, PLOY_HANDLERS({&Hurt_event, hear_nothing}));
    FIRST_BUILD(&Victim_type, &Pawn_type, &Else_strategy);
    ploy_agent victim = spawn(&Victim_type, NULL);
    spawn(&Pawn_type, PLOY_TRY(PLOY_AWAIT(Hurt), PLOY_JUST(Else)));
    OK(ploy_world_cap_deliveries(world, 1));
    for (int32_t i = 1; i <= 3; i++) OK(PLOY_SEND(ploy_world_post(world, i < 3 ? 1 : 3), victim, Hurt, i, 7));
    run(1);
}

TEST(the_parts_of_a_payload_go_by_name) {
    PLOY_BARE_TYPE(Victim, PLOY_HANDLERS({&LaterHurt_event, hear_later_hurt}));
    hurt_three_times();
    NEXT_BUILD(&Victim_type, &Pawn_type, &Else_strategy);
    load();
    run(2);
    expect("hurt 2\nhurt 3\n");
}

TEST(an_event_that_is_gone_is_dropped_and_an_await_of_it_fails) {
    static PLOY_BARE_TYPE(Victim);
    hurt_three_times();
    NEXT_BUILD(&Victim_type, &Pawn_type, &Else_strategy);
    load();
    expect("dropped Hurt 3\nremoved await 1\n");
    assert_int_equal(ploy_backlog(world), 0);
    run(2);
    expect("else\n");
}

// Types

TEST(agents_of_a_type_that_is_gone_refuse_the_save_or_are_destroyed) {
    FIRST_BUILD(&Hero_type, &Pawn_type, &Walk_strategy, &Else_strategy);
    ploy_agent hero = spawn(&Hero_type, PLOY_DO(Walk, 9));
    spawn(&Hero_type, NULL);
    spawn(&Pawn_type, PLOY_WITH_ELSE(hero, PLOY_DO(Walk, 9), PLOY_JUST(Else)));
    run(1);
    NEXT_BUILD(&Pawn_type, &Walk_strategy, &Else_strategy);
    assert_int_equal(load_with((ploy_load_def){0}), PLOY_ERROR_FORMAT);
    assert_says(ploy_last_error(world)->message, "`Hero`");
    for (int pass = 0; pass < 2; pass++) {
        OK(load_with((ploy_load_def){.destroy_unknown = true}));
        expect("destroyed Hero 2\nkept Walk 1\n");
        assert_int_equal(ploy_agent_count(world, NULL), 1);
        run(2);
        expect("else\n");
    }
    // What stood in for the type is no obstacle to the next save.
    OK(ploy_world_save(world, &save));
    load();
    assert_int_equal(ploy_agent_number(spawn(&Pawn_type, NULL)), 4);
}

TEST(a_type_that_is_gone_is_no_obstacle_once_its_agents_are) {
    FIRST_BUILD(&Hero_type, &Pawn_type);
    OK(ploy_destroy(world, spawn(&Hero_type, NULL)));
    ploy_agent pawn = spawn(&Pawn_type, NULL);
    NEXT_BUILD(&Pawn_type);
    load();
    expect("");
    assert_true(ploy_agent_is(world, pawn, &Pawn_type));
}

// Keepers and limits

TEST(keepers_go_by_name_and_their_members_too) {
    typedef struct {
        int32_t score, lives;
    } Tally;
    typedef struct {
        int64_t level, score;
    } LaterTally;
    static const ploy_member members[] = {PLOY_FIELD(Tally, score), PLOY_FIELD(Tally, lives), {0}},
                             later_members[] = {
                                 PLOY_FIELD(LaterTally, level), PLOY_FIELD(LaterTally, score), {0}};
    static Tally tally = {70, 3};
    static LaterTally later = {1, 0};
    static char weather = 'w', music = 'm';
    FIRST_BUILD(&Pawn_type);
    OK(ploy_keeper_register(world,
                            PLOY_DEF(ploy_keeper_def, "tally", &tally, sizeof tally, .members = members)));
    OK(ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, "weather", &weather, 1)));
    NEXT_BUILD(&Pawn_type);
    OK(ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, "music", &music, 1)));
    OK(ploy_keeper_register(
        world, PLOY_DEF(ploy_keeper_def, "tally", &later, sizeof later, .members = later_members)));
    load();
    expect("added tally.level 1\ndropped weather 1\nlost tally.lives 1\nnot saved music 1\n");
    assert_true(later.level == 1 && later.score == 70 && music == 'm');

    static char longer_weather[2];
    later.score = 5;
    OK(ploy_keeper_register(world, PLOY_DEF(ploy_keeper_def, "weather", longer_weather, 2)));
    assert_int_equal(load_with((ploy_load_def){0}), PLOY_ERROR_FORMAT);
    assert_says(ploy_last_error(world)->message, "`weather` has 2 bytes here, and had 1");
    assert_int_equal(later.score, 5);
}

TEST(the_limits_are_the_saves_unless_the_world_is_to_keep_its_own) {
    world = ploy_world_create(PLOY_DEF(ploy_world_def, .max_agents = 1), NULL);
    OK(PLOY_REGISTER(world, &Pawn_type));
    spawn(&Pawn_type, NULL);
    NEXT_BUILD(&Pawn_type);
    OK(load_with((ploy_load_def){.keep_limits = true}));
    assert_true(spawn(&Pawn_type, NULL).bits);
    load();
    assert_false(spawn(&Pawn_type, NULL).bits);
}

TEST(a_world_that_is_past_the_limits_that_it_keeps_runs_on) {
    ploy_agent pawn = begin_walks();
    spawn(&Pawn_type, NULL);
    for (int i = 0; i < 3; i++) OK(PLOY_ORDER(world, pawn, PLOY_JUST(Else), .queued = true));
    NEXT_BUILD(&Pawn_type);
    OK(ploy_world_free(world));
    world = ploy_world_create(PLOY_DEF(ploy_world_def, .max_agents = 1, .max_orders = 1), NULL);
    OK(PLOY_REGISTER(world, &Pawn_type, &Walk_strategy, &Else_strategy));
    OK(load_with((ploy_load_def){.keep_limits = true}));
    assert_false(spawn(&Pawn_type, NULL).bits);
    assert_int_equal(PLOY_ORDER(world, pawn, PLOY_JUST(Else), .queued = true), PLOY_ERROR_LIMIT);
    run(6);
    expect("kept Walk 1\nstep 3\nstep 1\nelse\nelse\nelse\n");
}

// Scripts

static void load_script(const char *text) {
    OK(ploy_script_load(world, PLOY_DEF(ploy_script_def, 1, &(ploy_source){"main.ploy", text})));
}

static const char old_script[] =
    "host strategy Else()\n"
    "agent Cat { idle { defer { print(\"old end\") }; wait 2 ticks; print(\"old\") } }\n"
    "setup { spawn Cat() }";
static const char new_script[] = "agent Cat { idle { print(\"new\"); wait 9 ticks } }";

static void begin_old_script(void) {
    FIRST_BUILD(&Else_strategy);
    load_script(old_script);
    run(1);
}

TEST(the_worlds_scripts_take_over_after_the_old_cleanups) {
    begin_old_script();
    NEXT_BUILD(&Else_strategy);
    load_script(new_script);
    load();
    run(2);
    expect("old end\nrestarted Cat.idle 1\nnew\n");
}

TEST(the_saves_scripts_go_on_if_the_host_asks_for_that) {
    begin_old_script();
    NEXT_BUILD(&Else_strategy);
    load_script(new_script);
    OK(load_with((ploy_load_def){.saved_scripts = true}));
    run(2);
    expect("kept Cat.idle 1\nold\nold end\n");
}

TEST(scripts_that_no_longer_fit_the_game_cannot_clean_up_or_go_on) {
    begin_old_script();
    NEXT_BUILD(&Pawn_type);
    load_script(new_script);
    assert_int_equal(load_with((ploy_load_def){.saved_scripts = true}), PLOY_ERROR_FORMAT);
    assert_says(ploy_last_error(world)->message, "Else");
    load();
    run(2);
    expect("not cleaned scripts 1\nrestarted Cat.idle 1\nnew\n");
}

TEST(a_load_into_other_scripts_that_finds_no_memory_changes_nothing) {
    begin_old_script();
    NEXT_BUILD(&Else_strategy);
    for (size_t n = 2, failures = 1; failures; n++) {
        OK(ploy_world_free(world));
        FIRST_BUILD(&Else_strategy);
        load_script(new_script);
        spawn(ploy_type_find(world, "Cat"), NULL);
        run(5);
        uint64_t hash = ploy_world_hash(world);
        memory.failures = 0;
        memory.fail_at = memory.allocations + n / 2;
        memory.keep_failing = n % 2;
        ploy_status status = load_with((ploy_load_def){0});
        failures = memory.failures;
        memory.fail_at = 0;
        if (status) assert_int_equal(status, PLOY_ERROR_MEMORY);
        if (status) assert_int_equal(ploy_world_hash(world), hash);
        *journal = '\0';
        run(5);
        expect("new\n");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(fields_go_by_name_and_a_number_stays_if_its_new_type_can_hold_it,
                                  close_worlds),
        cmocka_unit_test_teardown(posted_writes_and_spawns_follow_their_fields, close_worlds),
        cmocka_unit_test_teardown(a_frame_goes_on_when_its_members_have_only_changed_places, close_worlds),
        cmocka_unit_test_teardown(a_frame_with_other_members_begins_again_with_its_arguments, close_worlds),
        cmocka_unit_test_teardown(a_frame_whose_strategy_is_gone_fails_wherever_it_waited, close_worlds),
        cmocka_unit_test_teardown(a_frame_fails_if_its_strategy_is_now_for_another_type, close_worlds),
        cmocka_unit_test_teardown(a_guard_whose_condition_is_gone_fails, close_worlds),
        cmocka_unit_test_teardown(the_parts_of_a_payload_go_by_name, close_worlds),
        cmocka_unit_test_teardown(an_event_that_is_gone_is_dropped_and_an_await_of_it_fails, close_worlds),
        cmocka_unit_test_teardown(agents_of_a_type_that_is_gone_refuse_the_save_or_are_destroyed,
                                  close_worlds),
        cmocka_unit_test_teardown(a_type_that_is_gone_is_no_obstacle_once_its_agents_are, close_worlds),
        cmocka_unit_test_teardown(keepers_go_by_name_and_their_members_too, close_worlds),
        cmocka_unit_test_teardown(the_limits_are_the_saves_unless_the_world_is_to_keep_its_own, close_worlds),
        cmocka_unit_test_teardown(a_world_that_is_past_the_limits_that_it_keeps_runs_on, close_worlds),
        cmocka_unit_test_teardown(the_worlds_scripts_take_over_after_the_old_cleanups, close_worlds),
        cmocka_unit_test_teardown(the_saves_scripts_go_on_if_the_host_asks_for_that, close_worlds),
        cmocka_unit_test_teardown(scripts_that_no_longer_fit_the_game_cannot_clean_up_or_go_on, close_worlds),
        cmocka_unit_test_teardown(a_load_into_other_scripts_that_finds_no_memory_changes_nothing,
                                  close_worlds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
