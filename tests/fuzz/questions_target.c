// The studio's messages to a game, one on each line. After each the game runs a little. Every message gets
// one reply, which is JSON, and the world can be saved in the end.
#include <stdlib.h>

#include <ploy/debug.h>

#include "debug/json.h"
#include "fuzz.h"
#include "support/allocator.h"

enum { MOST_QUESTIONS = 40, UPDATES_BETWEEN = 3, MOST_UPDATES_FOR_A_REPLY = 1000 };

static const char script[] = "const SPEED = 2\n"
                             "enum Mood { calm, cross }\n"
                             "event Hurt(amount: int, by: Unit?)\n"
                             "agent Unit {\n"
                             "    var position: vec2\n"
                             "    var hp: int = 9\n"
                             "    var mood: Mood\n"
                             "    var name: string\n"
                             "    var foe: Unit?\n"
                             "    var marks: int[4]\n"
                             "    on Hurt(amount, by) {\n"
                             "        self.hp -= amount\n"
                             "        if self.hp <= 0 { destroy self }\n"
                             "    }\n"
                             "    idle {\n"
                             "        with foe = self.foe { Fight(foe) } else { wait 2 ticks }\n"
                             "    }\n"
                             "}\n"
                             "strategy Fight(foe: Unit) for Unit {\n"
                             "    guard self.hp > 1 {\n"
                             "        loop {\n"
                             "            self.position += vec2(SPEED, 0)\n"
                             "            send Hurt(1, self) to foe\n"
                             "            print(\"{self.name} strikes\")\n"
                             "        }\n"
                             "    }\n"
                             "}\n"
                             "setup {\n"
                             "    let first = spawn Unit(hp: 30)\n"
                             "    spawn Unit(foe: first)\n"
                             "    spawn Unit(foe: first)\n"
                             "}\n";

typedef struct Line {
    ploy_bytes question; // that the game has yet to take
    uint32_t replies, answers;
} Line;

static uint32_t is_connected(void *user) {
    (void)user;
    return 1;
}

static bool take_reply(void *user, const char *message, size_t length) {
    Line *line = user;
    Arena arena = {0};
    const Json *reply = pl_json_read(&arena, message, length, NULL);
    assert_non_null(reply);
    line->replies += !pl_json_member(reply, "hello");
    line->answers += pl_json_member(reply, "answer") != NULL;
    pl_arena_free(&arena);
    return true;
}

static const char *give_question(void *user, size_t *length) {
    Line *line = user;
    const char *question = line->question.data;
    *length = line->question.size;
    line->question.data = NULL;
    return question;
}

static void ask(ploy_world *world, ploy_debugger *debugger, Line *line, ploy_bytes question) {
    uint8_t *copy = fuzz_copy(question);
    uint32_t replies = line->replies + 1;
    line->question = (ploy_bytes){copy, question.size};
    for (int updates = 0; updates < UPDATES_BETWEEN || line->replies < replies; updates++) {
        assert_true(updates < MOST_UPDATES_FOR_A_REPLY);
        if (ploy_debugger_update(debugger)) ploy_world_tick(world, 0.25);
    }
    assert_int_equal(line->replies, replies);
    free(copy);
}

static bool run_questions(ploy_bytes input) {
    test_allocator memory = {0};
    ploy_world *world = ploy_world_create(PLOY_DEF(ploy_world_def, .allocator = test_allocator_hook(&memory),
                                                   .max_agents = 50, .max_steps = 500, .max_chain = 500,
                                                   .max_backlog = 500, .max_deliveries = 500, .first_run = 4),
                                          NULL);
    OK(ploy_script_load(world, PLOY_DEF(ploy_script_def, .sources = &(ploy_source){"a.ploy", script},
                                        .source_count = 1, .diagnose = ploy_diagnose_to_file)));
    Line line = {0};
    const ploy_transport transport = {sizeof transport, &line, is_connected, take_reply, give_question};
    ploy_debugger *debugger =
        ploy_debugger_create(world, PLOY_DEF(ploy_debugger_def, .transport = &transport,
                                             .history_bytes = 1 << 20, .follows_speed = true));
    assert_non_null(debugger);

    const char *at = input.data, *end = at + input.size;
    for (int count = 0; at < end && count < MOST_QUESTIONS; count++) {
        const char *stop = memchr(at, '\n', (size_t)(end - at));
        stop = stop ? stop : end;
        if (stop > at) ask(world, debugger, &line, (ploy_bytes){at, (size_t)(stop - at)});
        at = stop + (stop < end);
    }
    ploy_debugger_free(debugger);
    fuzz_save_and_load(world);
    OK(ploy_world_free(world));
    test_allocator_assert_clean(&memory);
    return line.answers > 0;
}

const fuzz_target questions_target = {run_questions, 6000, .mutate = fuzz_mutate_text};
