// Comparing two saves.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>
#include <ploy/script.h>

#include "base/hash.h"
#include "save/writer.h"
#include "support/allocator.h"
#include "support/jobs.h"

#define TEST(name) static void name(void **state)
#define OK(call) assert_int_equal(call, PLOY_OK)

// Worlds and their saves

static ploy_world *world_with(const char *script, const ploy_world_def *def) {
    ploy_world *world = ploy_world_create(def, NULL);
    assert_non_null(world);
    ploy_source source = {"main.ploy", script};
    if (script && ploy_script_load(world, PLOY_DEF(ploy_script_def, .source_count = 1, .sources = &source)))
        fail_msg("%s", ploy_last_error(world)->message);
    return world;
}

static void run(ploy_world *world, int ticks) {
    for (int i = 0; i < ticks; i++) OK(ploy_world_tick(world, 0.25));
}

static ploy_bytes save_of(ploy_world *world) {
    ploy_bytes save;
    OK(ploy_world_save(world, &save));
    return save;
}

static ploy_agent youngest_of(ploy_world *world, const char *type) {
    ploy_agent youngest = PLOY_NONE;
    for (ploy_span span = {0}; ploy_span_next(world, ploy_type_find(world, type), &span);) {
        for (size_t i = 0; i < span.count; i++) {
            if (span.agents[i].bits > youngest.bits) youngest = span.agents[i];
        }
    }
    return youngest;
}

// Differences

static char lines[1 << 14];

static void add_line(void *user, const ploy_difference *difference) {
    (void)user;
    size_t length = strlen(lines);
    snprintf(lines + length, sizeof lines - length, "%s\n", difference->text);
}

// Leaves the first of them in `lines`.
static uint64_t count_differences(ploy_bytes first, ploy_bytes second, uint32_t most) {
    test_allocator memory = {0};
    uint64_t count;
    lines[0] = '\0';
    OK(ploy_saves_compare(PLOY_DEF(ploy_compare_def, .most_reported = most, .first = first, .second = second,
                                   .report = add_line, .allocator = test_allocator_hook(&memory)),
                          &count, NULL));
    test_allocator_assert_clean(&memory);
    return count;
}

// Frees the worlds.
static const char *differences(ploy_world *first, ploy_world *second) {
    count_differences(save_of(first), save_of(second), 0);
    ploy_world_free(first);
    ploy_world_free(second);
    return lines;
}

// Two worlds in which the script's constant `B` is false and true, after so many ticks. Only its tuning is
// left out of the result.
static const char *capped_differences_by_b(const char *script, int ticks, uint32_t max_deliveries) {
    static const char tuning[] = "tuned constant B: false vs true\n";
    ploy_source source = {"main.ploy", script};
    ploy_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = world_with(NULL, PLOY_DEF(ploy_world_def, .max_deliveries = max_deliveries));
        if (ploy_script_load(worlds[i], PLOY_DEF(ploy_script_def, .source_count = 1, .sources = &source,
                                                 .skip_setup = true)))
            fail_msg("%s", ploy_last_error(worlds[i])->message);
        OK(ploy_constant_set(worlds[i], "B", PLOY_BOOL(i)));
        OK(ploy_script_setup(worlds[i]));
        run(worlds[i], ticks);
    }
    assert_memory_equal(differences(worlds[0], worlds[1]), tuning, strlen(tuning));
    return lines + strlen(tuning);
}

static const char *differences_by_b(const char *script, int ticks) {
    return capped_differences_by_b(script, ticks, 0);
}

// Scripts

TEST(fields_are_named_and_their_values_are_for_people) {
    (void)state;
    assert_string_equal(
        differences_by_b(
            "const B = false\n enum Mood { calm, angry }\n agent Rock {}\n"
            "agent Guard { var same: int; var hp: int = 10; var mood: Mood; var foe: Rock?\n"
            "  var at: vec2; var word: string = \"a\" }\n"
            "setup { let rock = spawn Rock()\n"
            "  if B { spawn Guard(hp: -7, mood: Mood.angry, foe: rock, at: vec2(0.1, 2), word: \"é\") }\n"
            "  else { spawn Guard() } }",
            0),
        "Guard#2, field hp: 10 vs -7\n"
        "Guard#2, field mood: calm vs angry\n"
        "Guard#2, field foe: none vs Rock#1\n"
        "Guard#2, field at: (0, 0) vs (0.1, 2)\n"
        "Guard#2, field word: \"a\" vs \"é\"\n");
}

TEST(a_variable_is_named_with_its_task_and_frame) {
    (void)state;
    assert_string_equal(differences_by_b("const B = false\n agent A {}\n"
                                         "strategy Outer() for A { Inner(); wait 1 tick }\n"
                                         "strategy Inner() for A { var lap = 1; if B { lap = 2 }\n"
                                         "  wait 9 ticks; print(\"{lap}\") }\n"
                                         "setup { spawn A() doing Outer() }",
                                         1),
                        "A#1, task 1 (order), frame 2 (Inner), variable lap: 1 vs 2\n");
}

TEST(an_interrupt_is_not_mistaken_for_the_task_below_it) {
    (void)state;
    const char *found =
        differences_by_b("const B = false\n event Boo()\n"
                         "agent A { on Boo { interrupt Hide() } }\n"
                         "strategy Hide() for A { wait 9 ticks }\n"
                         "strategy Work() for A { if B { send Boo() to self }; wait 9 ticks }\n"
                         "setup { spawn A() doing Work() }",
                         2);
    assert_non_null(strstr(found, "A#1, task 2: nothing vs Hide\n"));
    assert_null(strstr(found, "Work vs"));
}

TEST(agents_are_matched_by_number) {
    (void)state;
    assert_string_equal(
        differences_by_b("const B = false\n agent A { var n: int }\n agent C {}\n"
                         "setup { let a = spawn A(n: 1); let b = spawn A(n: 2); spawn A(n: 3)\n"
                         "  if B { destroy a; spawn C() } else { destroy b; spawn A() } }",
                         1),
        "A#1: alive vs nothing\nA#2: nothing vs alive\nA#4, type: A vs C\n");
}

TEST(the_order_of_listeners_across_frames_counts) {
    (void)state;
    const char *found = differences_by_b("const B = false\n event E()\n agent A {}\n"
                                         "strategy Hear(late: bool) for A { if late { wait 1 tick }\n"
                                         "  on E { print(\"{late}\") }; await E }\n"
                                         "strategy Both() for A { race { { Hear(B) }; { Hear(not B) } } }\n"
                                         "setup { spawn A() doing Both() }",
                                         3);
    assert_non_null(strstr(found, "A#1, links: in one order vs in another\n"));
}

TEST(a_listener_that_has_come_too_late_for_a_paused_event_differs) {
    (void)state;
    assert_string_equal(
        capped_differences_by_b(
            "const B = false\n event E()\n event F()\n agent A { on E {} }\n agent L {}\n"
            "strategy Call() for A { emit E() }\n"
            "strategy Hear() for L { if B { wait 1 tick }; on E {}; await F }\n"
            "setup { repeat 9 { spawn A() }; spawn A() doing Call(); spawn L() doing Hear() }",
            3, 1),
        "L#11, task 1 (order), frame 1 (Hear), link 1 (on), waiting events that it will not hear: 0 vs 1\n"
        "L#11, task 1 (order), frame 1 (Hear), link 2 (await), waiting events that it will not hear: 0 vs "
        "1\n");
}

TEST(a_script_is_one_difference_at_its_first_changed_line) {
    (void)state;
    assert_string_equal(
        differences(world_with("// a\n  // b\n// c\n", NULL), world_with("// a\n  // B\n// C\n", NULL)),
        "file main.ploy, line 2: \"// b\" vs \"// B\"\n");
    assert_string_equal(differences(world_with("// a", NULL), world_with("// a\n", NULL)),
                        "file main.ploy, line 1: \"// a\" vs \"// a\\x0A\"\n");
}

TEST(long_texts_are_shown_where_they_differ) {
    (void)state;
    char scripts[2][1000];
    for (int i = 0; i < 2; i++) snprintf(scripts[i], sizeof scripts[i], "// %0400d<%d>%0400d", 0, i, 0);
    const char *found = differences(world_with(scripts[0], NULL), world_with(scripts[1], NULL));
    assert_true(strstr(found, "<0>") && strstr(found, "<1>") && strlen(found) < 250);
}

// C

typedef struct Unit {
    float speed;
    double mass;
    int32_t path[3];
} Unit;

PLOY_TYPE(Unit, PLOY_MEMBERS(PLOY_FIELD(Unit, speed), PLOY_FIELD(Unit, mass), PLOY_FIELD(Unit, path)));

static ploy_world *world_of_units(Unit unit, int count) {
    ploy_world *world = world_with(NULL, NULL);
    OK(PLOY_REGISTER(world, &Unit_type));
    for (int i = 0; i < count; i++) ploy_spawn(world, &Unit_type, PLOY_DEF(ploy_spawn_def, .fields = &unit));
    return world;
}

TEST(reals_that_differ_look_different) {
    (void)state;
    assert_string_equal(differences(world_of_units((Unit){1, 0.3, {1, 2, 3}}, 1),
                                    world_of_units((Unit){0x1.000002p0F, 0.1 + 0.2, {1, 5, 3}}, 1)),
                        "Unit#1, field speed: 1 vs 1.0000001\n"
                        "Unit#1, field mass: 0.3 vs 0.30000000000000004\n"
                        "Unit#1, field path, index 1: 2 vs 5\n");
    assert_string_equal(differences(world_of_units((Unit){0.0F}, 1), world_of_units((Unit){-0.0F}, 1)),
                        "Unit#1, field speed: 0 vs -0\n");
}

TEST(members_are_matched_by_name_and_none_is_taken_for_a_key_of_the_format) {
    (void)state;
    const ploy_member forwards[] = {{.name = "rank", .kind = PLOY_KIND_INT, .offset = 0, .size = 4},
                                    {.name = "runs", .kind = PLOY_KIND_INT, .offset = 4, .size = 4},
                                    {0}};
    const ploy_member backwards[] = {{.name = "runs", .kind = PLOY_KIND_INT, .offset = 0, .size = 4},
                                     {.name = "rank", .kind = PLOY_KIND_INT, .offset = 4, .size = 4},
                                     {0}};
    int32_t data[2][2] = {{1, 2}, {2, 3}};
    ploy_world *worlds[2];
    for (int i = 0; i < 2; i++) {
        worlds[i] = world_with(NULL, NULL);
        OK(ploy_keeper_register(worlds[i], PLOY_DEF(ploy_keeper_def, .name = "score", .user = data[i],
                                                    .byte_count = 8, .members = i ? backwards : forwards)));
    }
    assert_string_equal(differences(worlds[0], worlds[1]), "keeper score, member rank: 1 vs 3\n");
}

static ploy_world *world_keeping(const char *name, char *bytes) {
    ploy_world *world = world_with(NULL, NULL);
    OK(ploy_keeper_register(
        world, PLOY_DEF(ploy_keeper_def, .name = name, .user = bytes, .byte_count = strlen(bytes))));
    return world;
}

TEST(a_keeper_of_bytes_is_one_difference) {
    (void)state;
    char abc[] = "abc", axy[] = "axy", ab[] = "ab";
    assert_string_equal(differences(world_keeping("k", abc), world_keeping("k", axy)),
                        "keeper k, byte 1: 98 vs 120\n");
    assert_string_equal(differences(world_keeping("k", abc), world_keeping("k", ab)),
                        "keeper k, byte 2: 99 vs nothing\n");
    assert_string_equal(differences(world_keeping("k", ab), world_with(NULL, NULL)),
                        "keeper k: byte[2] vs nothing\n");
}

static void check_parts(void *calls, const ploy_difference *difference) {
    assert_int_equal(difference->agent_number, ++*(uint64_t *)calls);
    assert_memory_equal(difference->agent, "Unit#", 5);
    assert_string_equal(difference->where, "field speed");
    assert_string_equal(difference->first, "1");
    assert_string_equal(difference->second, "2");
}

TEST(the_hook_gets_the_oldest_in_parts_and_the_rest_are_counted) {
    (void)state;
    ploy_world *a = world_of_units((Unit){1}, 100000), *b = world_of_units((Unit){2}, 100000);
    uint64_t count, calls = 0;
    OK(ploy_saves_compare(PLOY_DEF(ploy_compare_def, .most_reported = 3, .first = save_of(a),
                                   .second = save_of(b), .report = check_parts, .report_user = &calls),
                          &count, NULL));
    assert_int_equal(calls, 3);
    assert_int_equal(count, 100000);
    ploy_world_free(a);
    ploy_world_free(b);
}

// Seeded runs

// It has listeners, kept events, watches, claims, interrupts and deaths, and under a cap paused deliveries.
static const char hive[] =
    "event Buzz(n: int)\n event Sting()\n"
    "agent Flower { slots 2; var honey: int; on Buzz(n) { self.honey += n } }\n"
    "agent Bee { var load: int; var flower: Flower?\n"
    "  on Sting { interrupt Dance() }\n"
    "  on Destroyed { self.load += 1 }\n"
    "  idle { with f = self.flower { Visit(f) } else { wait 2 ticks } } }\n"
    "strategy Dance() for Bee { listen Buzz keep 3; wait 2 ticks; timeout 3 ticks { await Buzz(n); self.load "
    "+= n } }\n"
    "strategy Visit(f: Flower) for Bee {\n"
    "  listen Buzz keep 2\n"
    "  until f.honey % 7 == 6 {\n"
    "    on Destroyed from f { self.load = 0 }\n"
    "    claim f queued by cost self.load { wait random(0, 3) ticks; emit Buzz(random(0, 4)) }\n"
    "    await Buzz(n) where n > 0 }\n"
    "  if random(0, 4) == 0 { send Sting() to self }\n"
    "  if random(0, 5) == 0 { spawn Bee(flower: f); destroy self } }\n"
    "agent Drone { var wastes: bool; idle { if self.wastes { on Sting {}; self.wastes = false } } }\n"
    "setup { spawn Drone(); repeat 3 { let f = spawn Flower(); repeat 3 { spawn Bee(flower: f) } } }\n";

static ploy_world *make_hive(uint64_t seed, bool is_stored_otherwise) {
    ploy_world_def def = {.size = sizeof def, .seed = seed, .max_deliveries = seed % 2 ? 7 : 0};
    if (is_stored_otherwise) {
        def.first_run = 1;
        def.workers = 3;
        def.parallel = test_run_backwards;
    }
    return world_with(hive, &def);
}

// In the next tick this changes the numbers that later listeners get, and nothing else.
static void waste_a_connection(ploy_world *world) {
    OK(ploy_field_set(world, youngest_of(world, "Drone"), "wastes", PLOY_BOOL(true)));
}

// Does something small to a world, which may or may not change it.
static void nudge(ploy_world *world, uint32_t draw) {
    ploy_agent bee = youngest_of(world, "Bee");
    switch (draw % 5) {
    case 0: OK(ploy_field_set(world, bee, "load", PLOY_INT(0))); break;
    case 1: OK(PLOY_SCRIPT_RAISE(world, bee, "Sting")); break;
    case 2: OK(PLOY_SCRIPT_RAISE(world, bee, "Buzz", PLOY_INT(0))); break;
    case 3: OK(ploy_orders_cancel(world, bee)); break;
    default: OK(ploy_destroy(world, bee));
    }
}

TEST(saves_differ_just_when_the_hashes_do) {
    (void)state;
    uint32_t same = 0;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        ploy_world *a = make_hive(seed, false), *b = make_hive(seed, true);
        for (uint32_t tick = 0; tick < 40; tick++) {
            if (tick > 15 && tick % 4 == 0) nudge(b, pl_random_at(seed, 0, tick));
            if (tick % 8 == 7) {
                ploy_world *old = b;
                ploy_bytes save = save_of(old);
                b = make_hive(seed, true);
                OK(ploy_world_load(b, save.data, save.size, NULL));
                ploy_world_free(old);
            }
            bool agree = ploy_world_hash(a) == ploy_world_hash(b);
            assert_true(agree || tick > 15);
            if (agree != (count_differences(save_of(a), save_of(b), 20) == 0))
                fail_msg("seed %d, tick %d: the hashes %s\n%s", (int)seed, (int)tick,
                         agree ? "agree" : "differ", lines);
            same += agree;
            waste_a_connection(b);
            run(a, 1);
            run(b, 1);
        }
        ploy_world_free(a);
        ploy_world_free(b);
    }
    assert_in_range(same, 1000, 60 * 40 - 500);
}

// Failures

TEST(what_is_no_whole_save_is_refused_and_named) {
    (void)state;
    ploy_world *world = make_hive(1, false);
    ploy_bytes good = save_of(world), cut = {good.data, good.size - 1};
    ploy_error error;
    uint64_t count;
    assert_int_equal(
        ploy_saves_compare(PLOY_DEF(ploy_compare_def, .first = good, .second = cut), &count, &error),
        PLOY_ERROR_FORMAT);
    assert_non_null(strstr(error.message, "the second save: it is cut short"));
    assert_int_equal(ploy_saves_compare(PLOY_DEF(ploy_compare_def, .second = good), &count, &error),
                     PLOY_ERROR_FORMAT);
    assert_non_null(strstr(error.message, "the first save: it is empty"));
    assert_int_equal(ploy_saves_compare(NULL, &count, NULL), PLOY_ERROR_ARGUMENT);
    ploy_world_free(world);
}

static void check_safe(void *user, const ploy_difference *difference) {
    (void)user;
    for (const char *at = difference->text; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        assert_true(byte >= ' ' && byte != 0x7F && byte < 0xF5);
    }
}

TEST(any_bytes_under_a_right_checksum_are_compared_or_refused) {
    (void)state;
    ploy_world *world = make_hive(1, false);
    run(world, 12);
    ploy_bytes good = save_of(world);
    unsigned char *bytes = malloc(good.size);
    assert_non_null(bytes);
    size_t end = good.size - CHECKSUM_BYTES, compared = 0;
    for (uint32_t i = 0; i < 3000; i++) {
        memcpy(bytes, good.data, good.size);
        bytes[HEAD_BYTES + pl_random_at(1, 1, i) % (end - HEAD_BYTES)] = (unsigned char)pl_random_at(1, 2, i);
        pl_little_endian_put(bytes + end, CHECKSUM_BYTES, pl_checksum(bytes, end));
        ploy_bytes saves[] = {good, {bytes, good.size}};
        uint64_t count;
        ploy_status status = ploy_saves_compare(PLOY_DEF(ploy_compare_def, .first = saves[i % 2],
                                                         .second = saves[1 - i % 2], .report = check_safe),
                                                &count, NULL);
        assert_true(status == PLOY_OK || status == PLOY_ERROR_FORMAT);
        compared += status == PLOY_OK && count;
    }
    assert_true(compared > 500);
    free(bytes);
    ploy_world_free(world);
}

TEST(entries_that_are_no_records_are_compared_as_values) {
    (void)state;
    const ploy_allocator allocator = {0};
    Writer writers[] = {{&allocator}, {&allocator}};
    ploy_bytes saves[2];
    for (int s = 0; s < 2; s++) {
        Writer *w = &writers[s];
        pl_writer_begin(w, PL_SAVE_MAGIC);
        Opening posts = pl_put_list(w, "posts");
        pl_put_name(w, NULL, "alike");
        pl_put_number(w, NULL, 7 + s);
        pl_put_end(w, posts);
        OK(pl_writer_finish(w, __func__, NULL));
        saves[s] = (ploy_bytes){w->bytes.items, w->bytes.count};
    }
    assert_int_equal(count_differences(saves[0], saves[0], 0), 0);
    count_differences(saves[0], saves[1], 0);
    assert_string_equal(lines, "post 2: 7 vs 8\n");
    for (int s = 0; s < 2; s++) pl_writer_free(&writers[s]);
}

TEST(each_failed_allocation_is_reported_and_leaks_nothing) {
    (void)state;
    ploy_world *a = make_hive(1, false), *b = make_hive(1, true);
    run(a, 12);
    run(b, 12);
    ploy_compare_def def = {.size = sizeof def, .first = save_of(a), .second = save_of(b)};
    for (size_t n = 1, failures = 1; failures; n++) {
        test_allocator memory = {.fail_at = n};
        def.allocator = test_allocator_hook(&memory);
        uint64_t count;
        ploy_status status = ploy_saves_compare(&def, &count, NULL);
        failures = memory.failures;
        assert_int_equal(status, failures ? PLOY_ERROR_MEMORY : PLOY_OK);
        assert_int_equal(count, 0);
        test_allocator_assert_clean(&memory);
    }
    ploy_world_free(a);
    ploy_world_free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_named_and_their_values_are_for_people),
        cmocka_unit_test(a_variable_is_named_with_its_task_and_frame),
        cmocka_unit_test(an_interrupt_is_not_mistaken_for_the_task_below_it),
        cmocka_unit_test(agents_are_matched_by_number),
        cmocka_unit_test(the_order_of_listeners_across_frames_counts),
        cmocka_unit_test(a_listener_that_has_come_too_late_for_a_paused_event_differs),
        cmocka_unit_test(a_script_is_one_difference_at_its_first_changed_line),
        cmocka_unit_test(long_texts_are_shown_where_they_differ),
        cmocka_unit_test(reals_that_differ_look_different),
        cmocka_unit_test(members_are_matched_by_name_and_none_is_taken_for_a_key_of_the_format),
        cmocka_unit_test(a_keeper_of_bytes_is_one_difference),
        cmocka_unit_test(the_hook_gets_the_oldest_in_parts_and_the_rest_are_counted),
        cmocka_unit_test(saves_differ_just_when_the_hashes_do),
        cmocka_unit_test(what_is_no_whole_save_is_refused_and_named),
        cmocka_unit_test(any_bytes_under_a_right_checksum_are_compared_or_refused),
        cmocka_unit_test(entries_that_are_no_records_are_compared_as_values),
        cmocka_unit_test(each_failed_allocation_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
