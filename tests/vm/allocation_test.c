// Each allocation fails in turn: a load then changes nothing, a tick breaks the world, and nothing leaks.
#include "scene.h"

static const char RULES[] = "const BASE = 3\n"
                            "const FULL = BASE * 2\n"
                            "enum Mood { calm, wary }\n";

static const char PROGRAM[] =
    "import \"rules.ploy\"\n"
    "import game\n"
    "host strategy Absent()\n"
    "event Hurt(amount: int, marks: int[3])\n"
    "agent Mine: Rock { slots 1 }\n"
    "agent Unit {\n"
    "    var hp: int = FULL\n"
    "    var name: string = \"peon\"\n"
    "    born { print(\"{self.name} {Mood.wary}\") }\n"
    "    on Hurt(amount, _) { self.hp -= amount; interrupt Rest(1) queued }\n"
    "    idle { wait until self.hp > 99 or count(Unit) > 99 every 2 ticks }\n"
    "}\n"
    "strategy Rest(length: int) { defer { print(\"rested\") }; wait length ticks }\n"
    "strategy Dig(mine: Mine, mate: Unit?) for Unit {\n"
    "    listen Hurt keep 2\n"
    "    on Destroyed from mate { print(\"alone\") }\n"
    "    all {\n"
    "        claim mine queued by cost depth() { restartable { cooldown 1s { Absent() } } }\n"
    "        with mate { until mate.hp < 5 { wait 99 ticks } } else {}\n"
    "        { send Hurt(2, [1, 2]) to mate; await Hurt(n, marks) where n > 0; print(\"{marks}\") }\n"
    "        states { state a { when self.hp < FULL goto b }; state b { commit { Rest(1) } } }\n"
    "    }\n"
    "    let helper = spawn Unit(hp: 1)\n"
    "    utility { score self.hp { timeout 9 ticks { direct helper to Rest(1) } } }\n"
    "    destroy self\n"
    "}\n"
    "setup {\n"
    "    let mine = spawn Mine()\n"
    "    let a = spawn Unit()\n"
    "    let b = spawn Unit() doing Dig(mine, a)\n"
    "    order a to Dig(mine, b)\n"
    "}\n"
    "test \"digging\" {\n"
    "    override fn depth() -> float { return 2 }\n"
    "    let unit = spawn Unit() doing Rest(1)\n"
    "    BASE = 4\n"
    "    expect unit.hp == 0 within 2 ticks\n"
    "}\n";

enum { TICKS = 16 };

static PLOY_BARE_TYPE(Rock);

static void depth(ploy_frame *frame MAYBE_UNUSED, const ploy_value *args MAYBE_UNUSED, ploy_value *result) {
    result->as.f32 = 1;
}

static const char *read_rules(void *user MAYBE_UNUSED, const char *path MAYBE_UNUSED, ploy_file *file) {
    (void)ploy_file_add(file, RULES, strlen(RULES));
    return NULL;
}

static ploy_status bind_function(void) {
    return ploy_function_bind(world, "depth() -> float", depth, NULL);
}

static ploy_status bind_module(void) {
    return ploy_module_bind(world, "game", "host agent Rock {}\nhost fn depth() -> float");
}

static void open_game(void) {
    scene_open(NULL);
    OK(ploy_type_register(world, &Rock_type, NULL));
    OK(bind_function());
    OK(bind_module());
}

static ploy_status load_program(const char *test) {
    return TRY_LOAD(PROGRAM, .read = read_rules, .skip_setup = true, .stand_ins = true, .test = test);
}

static void fail_allocation(size_t n, bool keep_failing) {
    allow_mistakes();
    memory.fail_at = memory.allocations + n;
    memory.keep_failing = keep_failing;
}

// Whether the allocation that was to fail has been reached. Later ones succeed.
static bool has_failed(void) {
    memory.fail_at = 0;
    memory.keep_failing = false;
    return memory.failures > 0;
}

static ploy_status play(void) {
    ploy_status status = ploy_script_setup(world);
    for (int tick = 0; tick < TICKS && status == PLOY_OK; tick++) status = ploy_world_tick(world, 0.25);
    return status;
}

static uint64_t hash_of_a_clean_run(void) {
    open_game();
    OK(load_program(NULL));
    OK(play());
    assert_int_equal(ploy_agent_count(world, NULL),
                     3); // the mine and two helpers: both diggers got to the end
    return ploy_world_hash(world);
}

TEST(a_bind_without_memory_can_be_repeated) {
    ploy_status (*const binds[])(void) = {bind_function, bind_module};
    for (size_t i = 0; i < COUNT_OF(binds); i++) {
        for (size_t n = 1;; n++) {
            scene_open(NULL);
            fail_allocation(n, false);
            ploy_status status = binds[i]();
            if (!has_failed()) break;
            assert_int_equal(status, PLOY_ERROR_MEMORY);
            OK(binds[i]());
        }
    }
}

TEST(a_load_without_memory_changes_nothing) {
    uint64_t clean = hash_of_a_clean_run();
    for (int lasting = 0; lasting < 2; lasting++) {
        for (size_t n = 1;; n++) {
            open_game();
            uint64_t before = ploy_world_hash(world);
            fail_allocation(n, lasting);
            ploy_status status = load_program(NULL);
            if (!has_failed()) break;
            assert_int_equal(status, PLOY_ERROR_MEMORY);
            assert_int_equal(ploy_world_hash(world), before);
            assert_true(!ploy_type_find(world, "Unit") && !ploy_event_find(world, "Hurt") &&
                        !ploy_strategy_find(world, "Rest"));
            OK(load_program(NULL));
            OK(play());
            assert_int_equal(ploy_world_hash(world), clean);
        }
    }
}

TEST(a_wrong_program_without_memory_is_still_refused) {
    for (size_t n = 1;; n++) {
        open_game();
        fail_allocation(n, false);
        ploy_status status =
            try_load("agent Rock {}\nconst SPEED = 1\nconst A = SPEAD\nsetup { fail; fail }", NULL);
        assert_true(status == PLOY_ERROR_MEMORY || status == PLOY_ERROR_FORMAT);
        if (!has_failed()) break;
    }
}

TEST(a_run_without_memory_says_so_or_is_not_affected) {
    uint64_t clean = hash_of_a_clean_run();
    for (int lasting = 0; lasting < 2; lasting++) {
        for (size_t n = 1;; n++) {
            open_game();
            OK(load_program(NULL));
            fail_allocation(n, lasting);
            ploy_status status = play();
            if (!has_failed()) break;
            if (status == PLOY_OK)
                assert_int_equal(ploy_world_hash(world), clean);
            else
                assert_int_equal(status, PLOY_ERROR_MEMORY);
        }
    }
}

TEST(a_test_without_memory_never_passes) {
    for (size_t n = 1;; n++) {
        open_game();
        fail_allocation(n, false);
        if (load_program("digging") == PLOY_OK) {
            ploy_test_state outcome;
            do outcome = ploy_test_step(world);
            while (outcome == PLOY_TEST_WAITING && ploy_world_tick(world, 0.25) == PLOY_OK);
            assert_int_equal(ploy_test_step(world), PLOY_TEST_FAILED);
        }
        if (!has_failed()) break;
    }
    assert_contains(ploy_test_failure(world)->text, "unit.hp");
}

TEST(a_steady_script_stops_allocating) {
    load("event Beat()\n"
         "agent Unit {\n"
         "    var beats: int\n"
         "    on Beat { self.beats += 1 }\n"
         "    idle { race { guard self.beats >= 0 { Drum() }; await Destroyed } }\n"
         "}\n"
         "strategy Drum() { defer { send Beat() to self }; wait 2 ticks }\n"
         "setup { repeat 10 { spawn Unit() } }\n");
    run(300);
    size_t bytes = memory.live_bytes;
    run(300);
    assert_int_equal(memory.live_bytes, bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_bind_without_memory_can_be_repeated),
        STAGED(a_load_without_memory_changes_nothing),
        STAGED(a_wrong_program_without_memory_is_still_refused),
        STAGED(a_run_without_memory_says_so_or_is_not_affected),
        STAGED(a_test_without_memory_never_passes),
        STAGED(a_steady_script_stops_allocating),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
