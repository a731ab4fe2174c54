// Many scripts in one lane are run together. That must do just what each does by itself, which it does
// under a `timeout`, since a task with a check joins no lane.
#include <stdio.h>

#include "base/text.h"
#include "scene.h"

enum { SEEDS = 150, AGENTS = 150, TICKS = 12 };

typedef struct Writer {
    Text text;
    uint64_t stream;
} Writer;

#define ANY(writer, ...)                                                                                     \
    ((const char *[]){__VA_ARGS__})[draw(&(writer)->stream, COUNT_OF(((const char *[]){__VA_ARGS__})))]

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it
static void write_int(Writer *w, int depth) {
    uint32_t form = depth ? draw(&w->stream, 8) : 0;
    if (form < 2) {
        pl_text_add(&w->text, "%s",
                    ANY(w, "self.a", "self.b", "v", "n", "3", "-1", "int(self.f)", "self.at.count"));
        return;
    }
    pl_text_add(&w->text, "%s(",
                form == 2   ? ANY(w, "sign", "abs", "-", "twice")
                : form == 3 ? ANY(w, "min", "max")
                            : "");
    write_int(w, depth - 1);
    if (form > 2) {
        pl_text_add(&w->text, " %s ",
                    form == 3 ? "," : ANY(w, "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"));
        write_int(w, depth - 1);
    }
    pl_text_add(&w->text, ")");
}

static void write_condition(Writer *w) {
    write_int(w, 1);
    pl_text_add(&w->text, " %% 5 %s %s", ANY(w, "<", "<=", "==", "!=", ">"),
                ANY(w, "1", "2", "self.f", "v % 3"));
    pl_text_add(&w->text, "%s", ANY(w, "", "", " or self.flag", " and not self.flag"));
}

static void write_block(Writer *w, int depth);

static void write_statement(Writer *w, int depth) {
    Text *text = &w->text;
    switch (draw(&w->stream, depth ? 10 : 5)) {
    case 0: pl_text_add(text, "%s", ANY(w, "wait 1 tick", "wait 1 tick", "wait self.a % 3 ticks")); break;
    case 1:
        pl_text_add(text, "%s",
                    ANY(w, "self.flag = not self.flag", "self.f = self.f * 0.5 + v % 4",
                        "self.p += vec2(1, self.f)", "self.at = [v, n]", "self.b = random(0, 9)"));
        break;
    case 5:
    case 6:
        pl_text_add(text, "if ");
        write_condition(w);
        write_block(w, depth - 1);
        pl_text_add(text, " else");
        write_block(w, depth - 1);
        break;
    case 7:
    case 8:
        pl_text_add(text, "%s", ANY(w, "repeat 3", "repeat self.b % 4", "with me = self", "try"));
        write_block(w, depth - 1);
        break;
    case 9: pl_text_add(text, "while v %% 4 != 0 { v += 1; %s }", ANY(w, "", "wait 1 tick")); break;
    default: pl_text_add(text, "%s %s ", ANY(w, "self.a", "self.b", "v"), ANY(w, "=", "+=")); write_int(w, 2);
    }
}

static void write_block(Writer *w, int depth) {
    pl_text_add(&w->text, " {\n");
    for (uint32_t count = 1 + draw(&w->stream, 3); count--;) {
        write_statement(w, depth);
        pl_text_add(&w->text, "\n");
    }
    pl_text_add(&w->text, "}");
}
// NOLINTEND(misc-no-recursion)

static void write_strategy(Writer *w, const char *name, uint32_t room, bool is_in_block) {
    pl_text_add(&w->text, "strategy %s(n: int) for Unit {\nvar room: int[%u]\nvar v = n\n%s loop", name,
                (unsigned)room, is_in_block ? "with all_along = self {" : "{");
    write_block(w, 3);
    pl_text_add(&w->text, "}\n}\n");
}

// Another agent watches each, so that a write which the runtime is not told of shows.
static const char cast[] =
    "agent Unit { var a: int; var b: int; var f: float; var p: vec2; var flag: bool; var at: int[2] }\n"
    "agent Spy { var seen: int }\n"
    "fn twice(x: int) -> int { return x + x }\n"
    "strategy Together(n: int) for Unit { if n % 3 == 0 { Toil(n) } else { Work(n) } }\n"
    "strategy Alone(n: int) for Unit { timeout 1000 ticks { Together(n) } }\n"
    "strategy Watch(unit: Unit) for Spy {\n"
    "    loop { let a = unit.a; wait until unit.a != a; self.seen = self.seen * 31 + unit.a + tick() }\n"
    "}\n";

// A hash of all fields, and of how many errors and runaways there were.
static uint64_t play(const char *program, const char *strategy, uint32_t max_steps) {
    REOPEN(.max_steps = max_steps);
    allow_mistakes();
    load(program);
    for (int32_t i = 0; i < AGENTS; i++) {
        ploy_agent unit = spawn("Unit", PLOY_SCRIPT(world, strategy, PLOY_INT(i)));
        set_int(unit, "a", i * 7 - 100);
        spawn("Spy", PLOY_SCRIPT(world, "Watch", PLOY_AGENT(unit)));
    }
    run(TICKS);
    uint64_t hash =
        ploy_trace_count(world, PLOY_TRACE_ERROR) * 1000 + ploy_trace_count(world, PLOY_TRACE_LIMIT);
    for (ploy_span span = {0}; ploy_span_next(world, NULL, &span);) {
        for (size_t at = 0; at < span.count * span.stride; at++)
            hash = hash * 1099511628211U + ((const uint8_t *)span.fields)[at];
    }
    return hash;
}

// The blocks of all strategies share a lane, so there are two, whose variables lie differently.
TEST(frames_in_a_lane_do_what_each_does_alone) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        static char program[1 << 16];
        Writer w = {pl_text(program, sizeof program), seed};
        pl_text_add(&w.text, "%s", cast);
        write_strategy(&w, "Work", 1, seed % 2);
        write_strategy(&w, "Toil", 1 + draw(&w.stream, 40), seed % 2);
        assert_true(w.text.length < sizeof program);
        if (play(program, "Together", 0) != play(program, "Alone", 0))
            fail_msg("seed %d differs:\n%s", (int)seed, program);
    }
}

// With some of these sizes, `last` lies as far into its frame as a neighbour's variables do from a Small.
TEST(blocks_of_a_large_strategy_leave_the_frames_of_a_small_one_alone) {
    for (int room = 1; room < 64; room++) {
        char program[512];
        (void)snprintf(program, sizeof program,
                       "agent Unit { var n: int }\n"
                       "strategy Small() for Unit { with me = self { loop { self.n += 1; wait 1 tick } } }\n"
                       "strategy Large() for Unit {\n"
                       "    var early = 0; var room: int[%d]; var last = 0\n"
                       "    with me = self { repeat 10 { early += 1; last += 1; wait 1 tick } }\n"
                       "    self.n = 100 * early + last\n"
                       "}\n",
                       room);
        scene_open(NULL);
        load(program);
        ploy_agent units[16];
        for (int i = 0; i < 16; i++) units[i] = spawn("Unit", PLOY_SCRIPT(world, i % 2 ? "Large" : "Small"));
        run(15);
        for (int i = 0; i < 16; i++) assert_int_equal(field_of(units[i], "n").as.i32, i % 2 ? 1010 : 15);
    }
}

TEST(only_those_of_a_lane_that_go_past_max_steps_run_away) {
    char program[1024];
    (void)snprintf(
        program, sizeof program, "%s%s", cast,
        "strategy Toil(n: int) for Unit { Work(n) }\n"
        "strategy Work(n: int) for Unit { wait 1 tick; wait 1 tick; repeat n { self.b += 1 }; loop {} }");
    assert_true(play(program, "Alone", 100) == play(program, "Together", 100));
    // An update is a step, as is each pass after the first: so n can be 100 at most.
    assert_int_equal(ploy_trace_count(world, PLOY_TRACE_LIMIT), AGENTS - 101);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(frames_in_a_lane_do_what_each_does_alone),
        STAGED(blocks_of_a_large_strategy_leave_the_frames_of_a_small_one_alone),
        STAGED(only_those_of_a_lane_that_go_past_max_steps_run_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
