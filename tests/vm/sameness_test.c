// S1 for scripts: the hash follows what a program does and where it stands, and not how it is written down.
#include <stdio.h>

#include "scene.h"

static const char PROGRAM[] = "const PAUSE = 9\n"
                              "const UNREAD = 1\n"
                              "event Told(n: int)\n"
                              "agent Unit { var hp: int = 10 }\n"
                              "strategy Main(secret: int) for Unit {\n"
                              "    var heard = 0\n"
                              "    on Told(n) { heard = n }\n"
                              "    if self.hp > 10 { wait PAUSE ticks } else { wait PAUSE ticks }\n"
                              "    race { wait until heard > 5; loop { self.hp += random(0, 9) + secret } }\n"
                              "}\n";

static const char REFORMATTED[] = "// The same, with other spaces, lines and comments.\n"
                                  "const PAUSE=9;const UNREAD=0x1\n"
                                  "\n"
                                  "/// Something was said.\n"
                                  "event Told(\n"
                                  "    n: int\n"
                                  ")\n"
                                  "agent Unit {\n"
                                  "    var hp: int = 1_0\n"
                                  "}\n"
                                  "strategy Main(secret: int) for Unit {\n"
                                  "    var heard = (0)\n"
                                  "    on Told(n) {\n"
                                  "        heard = n\n"
                                  "    }\n"
                                  "    if self.hp > 10 {\n"
                                  "        wait PAUSE ticks\n"
                                  "    } else {\n"
                                  "        wait PAUSE ticks\n"
                                  "    }\n"
                                  "    race {\n"
                                  "        wait until heard > 5\n"
                                  "        loop { self.hp += random(0, 9) +\n"
                                  "            secret }\n"
                                  "    }\n"
                                  "}\n";

static ploy_agent start(const char *file, const char *text, int32_t secret) {
    const ploy_source source = {file, text};
    OK(TRY_LOAD(NULL, .sources = &source, .source_count = 1));
    return spawn("Unit", PLOY_SCRIPT(world, "Main", PLOY_INT(secret)));
}

enum { TICKS = 14 };

// The hashes of all ticks, mixed into one.
static uint64_t history(const char *file, const char *text) {
    start(file, text, 0);
    uint64_t mixed = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        run(1);
        mixed = mixed * 31 + ploy_world_hash(world);
    }
    return mixed;
}

TEST(the_layout_and_the_name_of_a_file_do_not_count) {
    uint64_t plain = history("main.ploy", PROGRAM);
    scene_open(NULL);
    assert_int_equal(history("mods/other.ploy", REFORMATTED), plain);
}

TEST(the_seed_counts) {
    uint64_t plain = history("main.ploy", PROGRAM);
    REOPEN(.seed = 1);
    assert_int_not_equal(history("main.ploy", PROGRAM), plain);
}

static PLOY_BARE_TYPE(Rock);
static PLOY_BARE_TYPE(Tree);
static PLOY_BARE_EVENT(Fell);
static PLOY_BARE_EVENT(Grew);

static ploy_step stand(ploy_frame *frame, void *state MAYBE_UNUSED) {
    return ploy_wait_ticks(frame, 99);
}

static PLOY_BARE_STRATEGY(Stand, .update = stand);
static PLOY_BARE_STRATEGY(Lean, .update = stand);

static void give_user(ploy_frame *frame, const ploy_value *args MAYBE_UNUSED, ploy_value *result) {
    result->as.i32 = *(int32_t *)ploy_user(frame);
}

static uint64_t hash_after_registering(bool backwards) {
    static const void *const descriptions[] = {&Rock_type,  &Tree_type,      &Fell_event,
                                               &Grew_event, &Stand_strategy, &Lean_strategy};
    static const char *const functions[] = {"one() -> int", "two() -> int"};
    static int32_t results[] = {1, 2};
    scene_open(NULL);
    for (size_t i = 0; i < COUNT_OF(descriptions); i++)
        OK(PLOY_REGISTER(world, descriptions[backwards ? COUNT_OF(descriptions) - 1 - i : i]));
    for (size_t i = 0; i < 2; i++)
        OK(ploy_function_bind(world, functions[i ^ backwards], give_user, &results[i ^ backwards]));
    load("host agent Tree {}; host event Fell(); host strategy Stand()\n"
         "host fn one() -> int; host fn two() -> int\n"
         "agent Oak: Tree {\n"
         "    idle {\n"
         "        let age = one() - two()\n"
         "        listen Fell\n"
         "        emit Fell()\n"
         "        cooldown 1s {}\n"
         "        guard age < 0 { Stand() }\n"
         "    }\n"
         "}\n"
         "setup { spawn Oak() }\n");
    run(2);
    return ploy_world_hash(world);
}

TEST(the_order_of_registration_does_not_count) {
    uint64_t forwards = hash_after_registering(false);
    assert_int_equal(hash_after_registering(true), forwards);
}

// The hash after two ticks, with equal fields. `hp` chooses the branch, and `told` is left in a variable.
static uint64_t hash_with(int32_t secret, int32_t hp, int32_t told) {
    scene_open(NULL);
    ploy_agent unit = start("main.ploy", PROGRAM, secret);
    set_int(unit, "hp", hp);
    run(1);
    set_int(unit, "hp", 0);
    OK(PLOY_SCRIPT_RAISE(world, unit, "Told", PLOY_INT(told)));
    run(1);
    return ploy_world_hash(world);
}

TEST(a_parameter_a_variable_and_a_position_each_count) {
    uint64_t plain = hash_with(0, 10, 0);
    assert_int_equal(hash_with(0, 9, 0), plain);
    assert_int_not_equal(hash_with(1, 10, 0), plain);
    assert_int_not_equal(hash_with(0, 10, 1), plain);
    assert_int_not_equal(hash_with(0, 11, 0), plain);
}

typedef struct {
    int32_t done;
} Dig, DigAll;

static ploy_step dig(ploy_frame *frame MAYBE_UNUSED, void *state) {
    return ++((Dig *)state)->done < 3 ? PLOY_CONTINUE : PLOY_SUCCEED_AT_ONCE;
}

static void dig_all(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) batch->steps[i] = (uint16_t)dig(NULL, (Dig *)batch->states + i);
}

static PLOY_STRATEGY(Dig, .update = dig, PLOY_MEMBERS(PLOY_FIELD(Dig, done)));
static PLOY_STRATEGY(DigAll, .update_batch = dig_all, PLOY_MEMBERS(PLOY_FIELD(DigAll, done)));

static uint64_t history_with_a_load(const char *statement, int load_after) {
    char program[512];
    (void)snprintf(program, sizeof program,
                   "host strategy Dig(); host strategy DigAll()\n"
                   "strategy Main() { %s; Dig(); wait 1 tick; %s; DigAll(); wait 1 tick }\n"
                   "agent Unit { idle { Main() } }\n"
                   "setup { spawn Unit() }\n",
                   statement, statement);
    scene_open(NULL);
    OK(PLOY_REGISTER(world, &Dig_strategy, &DigAll_strategy));
    load(program);
    uint64_t mixed = 0;
    for (int tick = 1; tick <= TICKS; tick++) {
        run(1);
        mixed = mixed * 31 + ploy_world_hash(world);
        ploy_bytes save;
        if (tick != load_after) continue;
        OK(ploy_world_save(world, &save));
        OK(ploy_world_load(world, save.data, save.size, NULL));
    }
    return mixed;
}

TEST(a_fork_or_a_check_that_has_ended_leaves_nothing_that_a_load_would_forget) {
    static const char *const statements[] = {
        "race { wait 1 tick; wait 9 ticks }",
        "all { wait 1 tick; wait 2 ticks }",
        "try { timeout 1 tick { wait 9 ticks } }",
        "until tick() % 2 == 0 { wait 9 ticks }",
        "guard tick() > 0 { wait 1 tick }",
        "prefer { when tick() > 0 { wait 1 tick } else { wait 2 ticks } }",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++) {
        uint64_t unbroken = history_with_a_load(statements[i], 0);
        for (int tick = 1; tick < TICKS; tick++) {
            if (history_with_a_load(statements[i], tick) != unbroken)
                fail_msg("%s, loaded after tick %d", statements[i], tick);
        }
    }
}

// In the turn in which the check ends, only the leaf with an update for batches passes through its lane.
TEST(an_update_for_batches_does_not_count) {
    uint64_t hashes[2];
    for (int has_batch = 0; has_batch < 2; has_batch++) {
        ploy_strategy leaf = Dig_strategy;
        leaf.members = (const ploy_member[]){PLOY_PARAM(Dig, done), {0}};
        leaf.update_batch = has_batch ? dig_all : NULL;
        scene_open(NULL);
        OK(PLOY_REGISTER(world, &leaf));
        load("host strategy Dig(done: int); agent Unit {}\n"
             "strategy Main() { guard tick() > 0 {}; Dig(2); wait 1 tick; wait 99 ticks }\n"
             "setup { spawn Unit() doing Main() }\n");
        run(1);
        hashes[has_batch] = ploy_world_hash(world);
        run(3);
        assert_int_equal(ploy_awake_count(world), 0);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_tuned_constant_counts_until_it_is_given_back) {
    load(PROGRAM);
    uint64_t plain = ploy_world_hash(world);
    OK(ploy_constant_set(world, "PAUSE", PLOY_INT(8)));
    assert_int_not_equal(ploy_world_hash(world), plain);
    OK(ploy_constant_set(world, "PAUSE", NULL));
    assert_int_equal(ploy_world_hash(world), plain);
}

static uint64_t hash_after_forgetting(int32_t n) {
    scene_open(NULL);
    load("agent Unit { var n: int; var bag: int[4] }\n"
         "strategy Main(secret: int) for Unit {\n"
         "    var items: int[4] = [secret, self.n]\n"
         "    items.remove_at(1)\n"
         "    self.bag.add(self.n)\n"
         "    self.bag.clear()\n"
         "    self.n = 0\n"
         "    wait 9 ticks\n"
         "    print(\"{items}\")\n"
         "}\n");
    set_int(spawn("Unit", PLOY_SCRIPT(world, "Main", PLOY_INT(0))), "n", n);
    run(1);
    return ploy_world_hash(world);
}

TEST(items_that_have_left_a_list_do_not_count) {
    uint64_t one = hash_after_forgetting(1);
    assert_int_equal(hash_after_forgetting(2), one);
}

static uint64_t hash_after_loading(const char *text) {
    scene_open(NULL);
    load(text);
    return ploy_world_hash(world);
}

#define BAGGED "agent Unit { var bag: int[3] = [1, 2, 3] }\n"

TEST(a_default_leaves_no_items_behind_a_shorter_list) {
    uint64_t literal = hash_after_loading(BAGGED "setup { spawn Unit(bag: [9]) }");
    assert_int_equal(hash_after_loading(BAGGED "setup { let one = [9]; spawn Unit(bag: one) }"), literal);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(the_layout_and_the_name_of_a_file_do_not_count),
        STAGED(the_seed_counts),
        STAGED(the_order_of_registration_does_not_count),
        STAGED(a_parameter_a_variable_and_a_position_each_count),
        STAGED(a_fork_or_a_check_that_has_ended_leaves_nothing_that_a_load_would_forget),
        STAGED(an_update_for_batches_does_not_count),
        STAGED(a_tuned_constant_counts_until_it_is_given_back),
        STAGED(items_that_have_left_a_list_do_not_count),
        STAGED(a_default_leaves_no_items_behind_a_shorter_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
