// Watching is only a saving: random programs print the same when each of their conditions is made to poll.
#include "scene.h"

#include <stdio.h>
#include <stdlib.h>

enum { PROGRAMS = 300, STRATEGIES = 3, DEPTH = 3, UNITS = 4, TICKS = 50 };

// Writing a program

typedef struct writer {
    uint64_t stream;
    bool polled;
    uint32_t strategy; // the one being written, which can call those before it
    uint32_t names;    // given out so far, to prints and holds
    size_t length;
    char text[1 << 17];
} writer;

static void put(writer *w, const char *text) {
    size_t length = strlen(text);
    assert_true(w->length + length < sizeof w->text);
    memcpy(w->text + w->length, text, length + 1);
    w->length += length;
}

static void put_number(writer *w, uint32_t number) {
    char text[16];
    snprintf(text, sizeof text, "%u", number);
    put(w, text);
}

// In these templates a `$` and a letter stand for what `expand` puts there.
static const char *const VALUES[] = {
    "self.a",
    "self.a",
    "self.b",
    "v",
    "v",
    "peer_a()",
    "peer_a()",
    "K",
    "weather()",
    "self.bag.count",
    "int(self.peer == none)",
    "int(self.bag.contains($n))",
};

static const char *const TESTS[] = {
    "$v == $n", "$v != $n", "$v > $v", "$v < $n", "($v == $n or $v == $n)", "($v != $n and $v != $n)",
};

static const char *const LEAVES[] = {
    "$p",
    "$p",
    "wait $n ticks",
    "wait 3 + $n ticks",
    "wait 9 ticks",
    "wait until $c",
    "wait until $c; $p",
    "self.a = $n",
    "self.b = $n",
    "v = $n",
    "self.bag.remove($n); if self.bag.count < 3 { self.bag.add($n) }",
    "send Set($n) to self.peer",
    "emit Told($n)",
    "await Told",
    "if $t { fail }",
    "$s",
    "$s",
    "{ defer { v = $n; $p }; wait $n ticks }",
    "{ defer { self.a = $n }; wait 2 ticks }",
};

static const char *const COMPOUNDS[] = {
    "guard $c $b",
    "try { guard $c $b } else { $p }",
    "until $c $b; $p",
    "until $c $b",
    "prefer { when $c $b when $c $b else $b }",
    "try { prefer { when $c $b } }",
    "utility margin $n { score $u $b score $u $b score 1 $b }",
    "states { state x { when $c goto y; $b }; state y { when $c goto x; when $c goto z; $b }; state z $b }",
    "race { $b; $b }",
    "all { $b; $b; $b }",
    "first { $b; $b }",
    "repeat 2 $b",
    "if $t $b else $b",
    "try { timeout 6 ticks $b }",
    "try { timeout 5 ticks { loop $b } }",
    "commit { wait $n ticks; $l }",
    "restartable $b",
    "try { fragile $b }",
    "with $h = self.peer $b else $b",
    "try { claim self.peer queued $b }",
};

#define ONE_OF(w, templates) (templates)[draw(&(w)->stream, COUNT_OF(templates))]

// NOLINTBEGIN(misc-no-recursion): blocks nest DEPTH deep, and other templates only name simpler ones
static void expand(writer *w, const char *template, int depth);

static void put_block(writer *w, int depth) {
    put(w, "{\n");
    for (uint32_t left = 1 + draw(&w->stream, 3); left > 0; left--) {
        bool compound = depth > 0 && draw(&w->stream, 2);
        expand(w, compound ? ONE_OF(w, COMPOUNDS) : ONE_OF(w, LEAVES), depth - 1);
        put(w, "\n");
    }
    put(w, "}");
}

static void put_call(writer *w) {
    if (w->strategy == 0) {
        put(w, "Nap()");
        return;
    }
    put(w, "S");
    put_number(w, draw(&w->stream, w->strategy));
    put(w, "()");
}

static void expand(writer *w, const char *template, int depth) {
    for (const char *at = template; *at; at++) {
        if (*at != '$') {
            put(w, (char[]){*at, '\0'});
            continue;
        }
        switch (*++at) {
        case 'n': put_number(w, draw(&w->stream, 3)); break;
        case 'i': put_number(w, w->names++); break;
        case 'h': expand(w, "held$i", depth); break;
        case 'p': expand(w, "print(\"$i\")", depth); break;
        case 'v': expand(w, ONE_OF(w, VALUES), depth); break;
        case 't': expand(w, ONE_OF(w, TESTS), depth); break;
        case 'l': expand(w, ONE_OF(w, LEAVES), depth); break;
        case 'c': expand(w, w->polled ? "(tick() >= 0 and $t)" : "$t", depth); break;
        case 'u': expand(w, w->polled ? "(0 * tick() + 2 * $v)" : "2 * $v", depth); break;
        case 's': put_call(w); break;
        default: put_block(w, depth); break;
        }
    }
}
// NOLINTEND(misc-no-recursion)

static const char *program(uint64_t seed, bool polled) {
    static writer w;
    w = (writer){.stream = seed, .polled = polled};
    put(&w, "host fn weather() -> int reads announced\n"
            "const K = 0\n"
            "event Set(n: int)\n"
            "event Told(n: int)\n"
            "agent Unit {\n"
            "    var a: int; var b: int; var bag: int[3]; var peer: Unit?\n"
            "    on Set(n) { self.a = n }\n"
            "    idle { S2() }\n"
            "}\n"
            "fn peer_a() -> int for Unit { with peer = self.peer { return peer.a } else { return 0 } }\n"
            "strategy Nap() { wait 4 ticks }\n");
    for (; w.strategy < STRATEGIES; w.strategy++) {
        put(&w, "strategy S");
        put_number(&w, w.strategy);
        expand(&w, "() for Unit {\nvar v = $n\non Told(n) { v = n }\ndefer { $p }\n$b\n$b\n}\n", DEPTH - 1);
    }
    return w.text;
}

// Playing it

static int32_t weather;

static void give_weather(ploy_frame *frame MAYBE_UNUSED, const ploy_value *args MAYBE_UNUSED,
                         ploy_value *result) {
    result->as.i32 = weather;
}

// One thing that a game might do between two ticks.
static void meddle(uint64_t *stream, ploy_agent *units) {
    ploy_agent *unit = &units[draw(stream, UNITS)];
    ploy_agent other = units[draw(stream, UNITS)];
    int32_t n = (int32_t)draw(stream, 3);
    switch (draw(stream, 14)) {
    case 0: set_int(*unit, "a", n); break;
    case 1: set_int(*unit, "b", n); break;
    case 2: OK(ploy_field_set(world, *unit, "peer", PLOY_AGENT(other))); break;
    case 3: OK(PLOY_SCRIPT_RAISE(world, *unit, "Set", PLOY_INT(n))); break;
    case 4: OK(PLOY_SCRIPT_RAISE(world, *unit, "Told", PLOY_INT(n))); break;
    case 5: OK(ploy_constant_set(world, "K", PLOY_INT(n))); break;
    case 6:
        OK(PLOY_INTERRUPT(world, *unit, PLOY_SCRIPT(world, n ? "Nap" : "S0"),
                          .admission = PLOY_ADMIT_OR_QUEUE));
        break;
    case 7:
        weather = n;
        OK(ploy_announce(world));
        break;
    case 8:
        if (n) break;
        OK(ploy_destroy(world, *unit));
        *unit = spawn("Unit", NULL);
        break;
    default: break;
    }
}

// Leaves the prints in the journal, and gives the number of turns that agents had.
static uint64_t play(uint64_t seed, bool polled) {
    scene_open(NULL);
    weather = 0;
    OK(ploy_function_bind(world, "weather() -> int reads announced", give_weather, NULL));
    load(program(seed, polled));

    ploy_agent units[UNITS];
    for (int i = 0; i < UNITS; i++) units[i] = spawn("Unit", NULL);
    for (int i = 0; i < UNITS; i++)
        OK(ploy_field_set(world, units[i], "peer", PLOY_AGENT(units[(i + 1) % UNITS])));

    uint64_t stream = ~seed, turns = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        run(1);
        turns += ploy_awake_count(world);
        meddle(&stream, units);
    }
    return turns;
}

TEST(watched_and_polled_conditions_give_the_same_prints) {
    uint64_t watched_turns = 0, polled_turns = 0, prints = 0;
    for (uint64_t seed = 1; seed <= PROGRAMS; seed++) {
        polled_turns += play(seed, true);
        remember_journal();
        watched_turns += play(seed, false);
        prints += ploy_trace_count(world, PLOY_TRACE_PRINT);
        expect_remembered_journal(seed, program(seed, false));
    }
    // The programs do something, and the watched ones do sleep.
    assert_true(prints > 10 * PROGRAMS);
    assert_true(watched_turns < polled_turns * 3 / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(watched_and_polled_conditions_give_the_same_prints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
