// Reloads as the game sees them: refusals, its descriptions and listeners, snapshots, saves, memory and
// workers.
#include "reloading.h"
#include "support/jobs.h"

#include <stdio.h>
#include <stdlib.h>

static const char HIVE[] =
    "event Ping(n: int)\n"
    "const PACE = 2\n"
    "agent Well {}\n"
    "agent Bee {\n"
    "    var honey: int; var well: Well?; var name: string = \"bee\"\n"
    "    on Ping(n) from self.well { self.honey += n }\n"
    "    every 3 ticks { self.honey += random(0, 9) }\n"
    "    idle { race { Fetch(self.well, number(self)); loop { await Ping(n); self.honey -= n } } }\n"
    "}\n"
    "strategy Fetch(well: Well, share: int) for Bee {\n"
    "    defer { print(\"{self.name} leaves with {self.honey}\"); emit Ping(share) }\n"
    "    claim well queued { wait PACE ticks; self.honey += share }\n"
    "}\n"
    "setup { repeat 2 { let well = spawn Well(); repeat 3 { spawn Bee(well: well) } } }\n";

// It restarts frames, reconnects handlers, and changes fields, an event and a string.
static void redraft_hive(void) {
    rewrite("share: int) for Bee {", "share: int, bonus: int = 3) for Bee { self.honey += bonus");
    rewrite("var honey: int;", "var wax: vec3; var honey: int;");
    rewrite("\"bee\"", "\"drone\"");
    rewrite("    every", "    on Destroyed from self.well { destroy self }\n    every");
    rewrite("event Ping(n: int)", "event Extra()\nevent Ping(n: int)");
}

// The hashes of the next ticks, mixed into one.
static uint64_t future(void) {
    uint64_t mixed = ploy_world_hash(world);
    for (int tick = 0; tick < 8; tick++) {
        run(1);
        mixed = mixed * 31 + ploy_world_hash(world);
    }
    return mixed;
}

static void begin_hive(void) {
    begin(HIVE);
    run(5);
    forget();
}

// Refusals

TEST(a_script_with_an_error_changes_nothing) {
    static const char *const faults[] = {"oops(", "strategy Bad() { Missing() }", "host strategy Absent()",
                                         "import \"absent.ploy\""};
    begin_hive();
    uint64_t undisturbed = future();
    remember_journal();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        scene_open(NULL);
        begin_hive();
        const ploy_type *bee = ploy_type_find(world, "Bee");
        const ploy_member *members = bee->members;
        redraft_hive();
        const ploy_source sources[] = {{"main.ploy", draft()}, {"more.ploy", faults[i]}};
        FAILS(TRY_RELOAD(NULL, .sources = sources, .source_count = 2), PLOY_ERROR_FORMAT);
        assert_string_equal(error_at(0)->file, "more.ploy");
        assert_string_equal(report_text(), "");
        assert_ptr_equal(ploy_type_find(world, "Bee"), bee);
        assert_ptr_equal(bee->members, members);
        assert_null(ploy_event_find(world, "Extra"));
        assert_int_equal(future(), undisturbed);
        expect_remembered_journal(i, faults[i]);
    }
}

static void reload_in_vain(void) {
    FAILS(try_reload(HIVE, NULL), PLOY_ERROR_REFUSED);
}

static void reload_from_report(void *user, const ploy_change *change MAYBE_UNUSED) {
    reload_in_vain();
    ++*(int *)user;
}

TEST(a_reload_is_refused_inside_a_callback_and_in_its_own_report) {
    begin_hive();
    inside_a_callback(reload_in_vain);
    int calls = 0;
    OK(ploy_script_reload(world,
                          PLOY_DEF(ploy_script_def, .sources = &(ploy_source){"main.ploy", HIVE},
                                   .source_count = 1, .report = reload_from_report, .report_user = &calls)));
    assert_true(calls > 0);
}

TEST(a_world_without_scripts_takes_them_without_their_setup) {
    reload(HIVE);
    assert_int_equal(ploy_agent_count(world, NULL), 0);
    OK(ploy_script_setup(world));
    assert_int_equal(ploy_agent_count(world, NULL), 8);
}

// Descriptions and listeners

static void note_n(ploy_frame *frame, void *event, const void *payload) {
    const ploy_member *member = ((const ploy_event *)event)->members;
    while (strcmp(member->name, "n") != 0) member++;
    int32_t n;
    memcpy(&n, (const char *)payload + member->offset, sizeof n);
    note(frame, "heard %d", (int)n);
}

TEST(a_listener_outlasts_a_new_layout_and_the_absence_of_its_event) {
    begin("event Ping(n: int)\nagent Ant { idle { emit Ping(n: tick()) } }");
    const ploy_event *ping = ploy_event_find(world, "Ping");
    ploy_agent ant = spawn("Ant", NULL);
    ploy_listen(world, ping, PLOY_ANYONE, note_n, (void *)ping);
    ploy_listen(world, ping, ant, note_n, (void *)ping);
    edit("Ping(n: int)", "Ping(at: float = 0, n: int = 0)");
    run(1);
    reload("agent Ant {}");
    run(1);
    reload(draft());
    run(1);
    expect("1 none: heard 1\n1 none: heard 1\n3 none: heard 3\n3 none: heard 3\n");
}

TEST(a_description_of_what_is_gone_can_be_read_but_not_used_until_that_is_back) {
    begin("event Ping(n: int)\nagent Ant { var hp: int }\nagent Bee {}\nstrategy Work(n: int) { wait 1s }");
    const ploy_type *ant = ploy_type_find(world, "Ant");
    const ploy_event *ping = ploy_event_find(world, "Ping");
    const ploy_strategy *work = ploy_strategy_find(world, "Work");
    ploy_agent bee = spawn("Bee", NULL);
    reload("agent Bee {}");

    assert_null(ploy_type_find(world, "Ant"));
    assert_string_equal(ant->name, "Ant");
    assert_null(ant->members[0].name);
    GIVES_NOTHING(ploy_spawn(world, ant, NULL).bits, PLOY_ERROR_ARGUMENT);
    FAILS(ploy_emit(world, ping, NULL), PLOY_ERROR_ARGUMENT);
    FAILS(PLOY_ORDER(world, bee, &(ploy_plan){.strategy = work}), PLOY_ERROR_ARGUMENT);
    FAILS(ploy_type_register(world, ant, NULL), PLOY_ERROR_ARGUMENT);
    assert_contains(ploy_last_error(world)->message, "Ant was a script's");
    FAILS(ploy_event_register(world, ping), PLOY_ERROR_ARGUMENT);
    for (uint32_t i = 0; ploy_strategy_at(world, i); i++)
        assert_ptr_not_equal(ploy_strategy_at(world, i), work);

    reload(draft());
    assert_ptr_equal(ploy_strategy_find(world, "Work"), work);
    assert_string_equal(ant->members[0].name, "hp");
    assert_true(ploy_spawn(world, ant, NULL).bits);
}

static ploy_step work_in_c(ploy_frame *frame, void *state MAYBE_UNUSED) {
    note(frame, "in C");
    return PLOY_CONTINUE;
}

static PLOY_BARE_STRATEGY(Work, .update = work_in_c);
static PLOY_BARE_TYPE(Rock);

TEST(what_the_game_registers_after_a_load_stays_and_scripts_can_come_to_use_it) {
    begin("agent Ant {}");
    OK(PLOY_REGISTER(world, &Work_strategy, &Rock_type));
    spawn("Rock", PLOY_JUST(Work));
    spawn("Ant", NULL);
    run(1);
    reload("host strategy Work()\nagent Ant { idle { Work() } }");
    assert_string_equal(kept(), "kept Work 1\n");
    run(1);
    expect("1 Rock#1: in C\n2 Rock#1: in C\n2 Ant#2: in C\n");
    FAILS(try_reload("agent Ant {}\nagent Rock {}", NULL), PLOY_ERROR_FORMAT);
}

static ploy_snapshot *snapshot_now(void) {
    ploy_snapshot *snapshot = ploy_snapshot_create(world);
    OK(ploy_snapshot_take(world, snapshot));
    return snapshot;
}

TEST(the_game_can_take_over_a_name_that_the_scripts_have_given_up) {
    begin("agent Ant { idle { Work() } }\nstrategy Work() { loop { print(\"in a script\") } }");
    spawn("Ant", NULL);
    run(1);
    const ploy_snapshot *before = snapshot_now();
    reload("agent Ant {}");
    OK(PLOY_REGISTER(world, &Work_strategy));
    reload("host strategy Work()\nagent Ant { idle { Work() } }");
    run(1);
    OK(ploy_snapshot_restore(world, before));
    run(1);
    reload("host strategy Work()\nagent Ant { idle { Work() } }");
    run(1);
    expect("1 Ant#1: in a script\n2 Ant#1: in C\n2 Ant#1: in a script\n3 Ant#1: in C\n");
}

// A copy that the caller frees.
static ploy_bytes save_now(void) {
    ploy_bytes save;
    OK(ploy_world_save(world, &save));
    void *copy = malloc(save.size);
    assert_non_null(copy);
    return (ploy_bytes){memcpy(copy, save.data, save.size), save.size};
}

TEST(a_type_of_the_game_that_is_built_on_the_scripts_keeps_others_out) {
    for (int is_derived = 0; is_derived < 2; is_derived++) {
        scene_open(NULL);
        const ploy_snapshot *bare = snapshot_now();
        begin("agent Ant { var hp: int }\nstrategy Rest(n: int) { wait n ticks }");
        ploy_bytes save = save_now();
        edit("(n: int)", "(at: vec3 = vec3(0, 0, 0), n: int = 1)");
        const ploy_snapshot *same = snapshot_now();
        const ploy_plan *idle = PLOY_LIST(PLOY_WAIT(PLOY_TICKS(1)), PLOY_SCRIPT(world, "Rest"));
        const ploy_type own = {sizeof own, .name = "Own", .idle = is_derived ? NULL : idle,
                               .base = is_derived ? ploy_type_find(world, "Ant") : NULL};
        OK(ploy_type_register(world, &own, NULL));

        FAILS(try_reload("agent Ant {}", NULL), PLOY_ERROR_REFUSED);
        assert_contains(ploy_last_error(world)->message, "the game's type Own");
        FAILS(ploy_snapshot_restore(world, bare), PLOY_ERROR_REFUSED);
        FAILS(ploy_world_load(world, save.data, save.size, NULL), PLOY_ERROR_REFUSED);
        OK(ploy_snapshot_restore(world, same));
        spawn("Own", NULL);
        run(3);
        free((void *)save.data);
    }
}

// Snapshots

TEST(snapshots_restore_with_their_own_programs_back_and_forth) {
    const ploy_snapshot *bare = snapshot_now();
    uint64_t bare_future = future();
    OK(ploy_snapshot_restore(world, bare));
    begin_hive();
    OK(ploy_constant_set(world, "PACE", PLOY_INT(3)));
    const ploy_snapshot *old = snapshot_now();
    uint64_t old_future = future();
    redraft_hive();
    reload(draft());
    OK(ploy_constant_set(world, "PACE", PLOY_INT(1)));
    const ploy_snapshot *edited = snapshot_now();
    uint64_t edited_future = future();

    const ploy_snapshot *const snapshots[] = {bare, old, edited};
    const uint64_t futures[] = {bare_future, old_future, edited_future};
    uint64_t stream = 1;
    for (int i = 0; i < 20; i++) {
        uint32_t which = draw(&stream, 3);
        forget();
        OK(ploy_snapshot_restore(world, snapshots[which]));
        expect("");
        assert_int_equal(ploy_type_find(world, "Bee") != NULL, which > 0);
        assert_int_equal(ploy_event_find(world, "Extra") != NULL, which > 1);
        assert_int_equal(future(), futures[which]);
    }
}

TEST(memory_stays_flat_over_a_thousand_reloads) {
    begin("agent Ant { var name: string = \"0\"; idle { let n = \"0\"; wait 99s } }");
    spawn("Ant", NULL);
    ploy_snapshot *ring[] = {snapshot_now(), snapshot_now(), snapshot_now()};
    size_t warm = 0;
    for (int i = 1000; i <= 2000; i++) {
        char text[128];
        snprintf(text, sizeof text, "agent Ant { var name: string; idle { self.name = \"%d\"; wait 99s%s } }",
                 i, i % 2 ? "; wait 1s" : "");
        reload(text);
        run(1);
        OK(ploy_snapshot_take(world, ring[i % 3]));
        if (i == 1020) warm = memory.live_bytes;
    }
    assert_true(memory.live_bytes <= warm);
    size_t with_three_programs = memory.live_bytes;
    for (int i = 0; i < 3; i++) OK(ploy_snapshot_take(world, ring[i]));
    assert_true(memory.live_bytes < with_three_programs);
}

// Saves

TEST(loading_a_save_into_newer_scripts_equals_a_reload) {
    for (int ticks = 0; ticks < 8; ticks++) {
        scene_open(NULL);
        begin(HIVE);
        OK(ploy_constant_set(world, "PACE", PLOY_INT(3)));
        run(ticks);
        forget();
        ploy_bytes save = save_now();
        redraft_hive();
        reload(draft());
        char report[1024];
        assert_true((size_t)snprintf(report, sizeof report, "%s", report_text()) < sizeof report);
        assert_int_equal(strstr(journal(), "bee leaves") != NULL, ticks > 0);
        uint64_t reloaded = future();
        remember_journal();

        scene_open(NULL);
        load(draft());
        forget_report();
        OK(ploy_world_load(world, save.data, save.size, PLOY_DEF(ploy_load_def, .report = record_change)));
        assert_string_equal(report_text(), report);
        assert_int_equal(future(), reloaded);
        expect_remembered_journal((uint64_t)ticks, draft());
        free((void *)save.data);
    }
}

// Memory and workers

TEST(a_reload_survives_each_failed_allocation) {
    allow_mistakes();
    begin_hive();
    redraft_hive();
    reload(draft());
    uint64_t expected = future();
    for (size_t n = 1, failures = 1; failures; n++) {
        scene_open(NULL);
        begin_hive();
        const ploy_snapshot *before = snapshot_now();
        redraft_hive();
        memory.fail_at = memory.allocations + n;
        memory.keep_failing = n % 2;
        ploy_status status = try_reload(draft(), NULL);
        failures = memory.failures;
        memory.fail_at = 0;
        if (status) {
            assert_int_equal(status, PLOY_ERROR_MEMORY);
            assert_null(ploy_event_find(world, "Extra"));
            assert_string_equal(report_text(), "");
            // It may be broken, if that was in a cleanup.
            bool says_broken = strstr(ploy_last_error(world)->message, "is broken");
            assert_int_equal(ploy_world_tick(world, 0.25), says_broken ? PLOY_ERROR_BROKEN : PLOY_OK);
            OK(ploy_snapshot_restore(world, before));
            reload(draft());
        }
        assert_int_equal(future(), expected);
    }
}

static void hear_nothing(ploy_frame *frame MAYBE_UNUSED, void *user MAYBE_UNUSED,
                         const void *payload MAYBE_UNUSED) {}

TEST(a_load_into_newer_scripts_without_memory_leaves_all_as_it_was_or_a_broken_world) {
    size_t broken = 0;
    for (size_t n = 1, failures = 1; failures; n++) {
        scene_open(NULL);
        allow_mistakes();
        begin(
            "event Cry()\nagent Ant { idle { defer { emit Cry() }; wait 9 ticks } }\nsetup { spawn Ant() }");
        run(1);
        ploy_bytes save = save_now();
        edit("wait 9 ticks", "loop { wait 1 tick }");
        ploy_agent unsaved = spawn("Ant", NULL);
        ploy_listener listener =
            ploy_listen(world, ploy_event_find(world, "Cry"), unsaved, hear_nothing, NULL);
        uint64_t hash = ploy_world_hash(world);

        memory.fail_at = memory.allocations + n;
        ploy_status status = ploy_world_load(world, save.data, save.size, NULL);
        failures = memory.failures;
        memory.fail_at = 0;
        bool says_broken = status && strstr(ploy_last_error(world)->message, "is broken");
        if (status) assert_true(status == PLOY_ERROR_MEMORY && ploy_world_hash(world) == hash);
        assert_int_equal(ploy_unlisten(world, listener), status && !says_broken ? PLOY_OK : PLOY_ERROR_GONE);
        assert_int_equal(ploy_world_tick(world, 0.25), says_broken ? PLOY_ERROR_BROKEN : PLOY_OK);
        OK(ploy_world_load(world, save.data, save.size, NULL));
        run(1);
        broken += says_broken;
        free((void *)save.data);
    }
    assert_true(broken > 0);
}

TEST(the_number_of_workers_makes_no_difference) {
    uint64_t expected = 0;
    for (uint32_t workers = 1; workers < 8; workers += 3) {
        REOPEN(.workers = workers, .parallel = test_run_backwards, .first_run = 1);
        begin_hive();
        redraft_hive();
        edit("setup {", "strategy Added() { wait 1s }\nagent Wasp { idle { Added() } }\nsetup {");
        for (int i = 0; i < 6; i++) spawn("Wasp", NULL);
        uint64_t found = future();
        if (workers == 1) {
            expected = found;
            remember_journal();
        }
        assert_int_equal(found, expected);
        expect_remembered_journal(workers, draft());
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_script_with_an_error_changes_nothing),
        STAGED(a_reload_is_refused_inside_a_callback_and_in_its_own_report),
        STAGED(a_world_without_scripts_takes_them_without_their_setup),
        STAGED(a_listener_outlasts_a_new_layout_and_the_absence_of_its_event),
        STAGED(a_description_of_what_is_gone_can_be_read_but_not_used_until_that_is_back),
        STAGED(what_the_game_registers_after_a_load_stays_and_scripts_can_come_to_use_it),
        STAGED(the_game_can_take_over_a_name_that_the_scripts_have_given_up),
        STAGED(a_type_of_the_game_that_is_built_on_the_scripts_keeps_others_out),
        STAGED(snapshots_restore_with_their_own_programs_back_and_forth),
        STAGED(memory_stays_flat_over_a_thousand_reloads),
        STAGED(loading_a_save_into_newer_scripts_equals_a_reload),
        STAGED(a_reload_survives_each_failed_allocation),
        STAGED(a_load_into_newer_scripts_without_memory_leaves_all_as_it_was_or_a_broken_world),
        STAGED(the_number_of_workers_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
