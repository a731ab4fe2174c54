// Random minds of scripts over leaves in C. However the runtime comes to run them, each tick has one hash
// (S1).
#include "base/text.h"
#include "scene.h"
#include "support/jobs.h"

enum { SEEDS = 60, STRATEGIES = 3, AGENTS = 24, TICKS = 24 };

// Programs

typedef struct Writer {
    Text text;
    uint64_t stream;
    uint32_t callees; // the strategies that have been written
} Writer;

// In a form, $C is a condition, $B a block, $S an earlier strategy and $N the depth. The simple ones come
// first.
static const char *const forms[] = {
    "wait 1 tick",
    "wait 1 tick",
    "wait v % 3 ticks",
    "v += self.a; w += 1",
    "self.a += w % 5",
    "send Poke() to self.pal",
    "Dig(v % 3)",
    "Dig(0)",
    "$S(v % 4)",
    "repeat 3 { v += 1; w += v; wait 1 tick }",
    "wait until $C",
    "if $C $B else $B",
    "repeat 2 $B",
    "with pal$N = self.pal $B else $B",
    "race { $B; $B }",
    "all { $B; $B }",
    "try { timeout 2 ticks $B }",
    "try { guard $C $B }",
    "until $C $B",
    "prefer { when $C $B else $B }",
    "commit $B",
    "{ on Poke { v += 1 }; $B }",
    "{ defer { self.a += 1 }; $B }",
};
enum { SIMPLE_FORMS = 11 };

static const char *const conditions[] = {"self.a % 3 == 0", "v % 2 == 0", "tick() % 4 != 0",
                                         "self.a > v % 40"};

// NOLINTBEGIN(misc-no-recursion): `depth` bounds it
static void write_block(Writer *w, int depth);

static void write_statement(Writer *w, int depth) {
    const char *form = forms[draw(&w->stream, depth ? COUNT_OF(forms) : SIMPLE_FORMS)];
    for (; *form; form++) {
        switch (*form == '$' ? *++form : 0) {
        case 'B': write_block(w, depth - 1); break;
        case 'C': pl_text_add(&w->text, "%s", conditions[draw(&w->stream, COUNT_OF(conditions))]); break;
        case 'N': pl_text_add(&w->text, "%d", depth); break;
        case 'S':
            pl_text_add(&w->text, w->callees ? "Mind%u" : "Dig",
                        w->callees ? (unsigned)draw(&w->stream, w->callees) : 0);
            break;
        default: pl_text_add(&w->text, "%c", *form);
        }
    }
}

static void write_block(Writer *w, int depth) {
    pl_text_add(&w->text, "{\n");
    for (uint32_t count = 1 + draw(&w->stream, depth < 2 ? 2 : 5); count--;) {
        write_statement(w, depth);
        pl_text_add(&w->text, "\n");
    }
    pl_text_add(&w->text, "}");
}
// NOLINTEND(misc-no-recursion)

static void write_program(Writer *w) {
    pl_text_add(&w->text,
                "host strategy Dig(left: int)\nevent Poke()\n"
                "agent Unit { var a: int; var pal: Unit?; on Poke { self.a += 1 }\n"
                "    idle { if number(self) %% 2 == 0 { Mind1(self.a) } else { Mind2(self.a) } } }\n");
    for (; w->callees < STRATEGIES; w->callees++) {
        pl_text_add(&w->text, "strategy Mind%u(n: int) for Unit { var v = n; var room: int[%u]; var w = 0\n",
                    (unsigned)w->callees, (unsigned)(1 + draw(&w->stream, 40)));
        write_block(w, 2);
        pl_text_add(&w->text, "}\n");
    }
}

// The leaf

typedef struct {
    int32_t left;
} Dig;

static ploy_step dig(ploy_frame *frame, void *state) {
    if (((Dig *)state)->left-- > 0) return PLOY_CONTINUE;
    return ploy_random_below(frame, 2) ? PLOY_SUCCEED : PLOY_SUCCEED_AT_ONCE;
}

static void dig_all(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        batch->steps[i] = (uint16_t)dig(ploy_batch_frame(batch, i), (Dig *)batch->states + i);
}

static PLOY_STRATEGY(Dig, .update = dig, PLOY_MEMBERS(PLOY_PARAM(Dig, left)));

// Ways

enum {
    LOGGED = 1 << 0, // so that every leaf has a frame
    BATCHED = 1 << 1,
    LOADED = 1 << 2,  // after each tick, so that every turn begins at the root and no lane lasts
    ON_CREW = 1 << 3, // in runs that are too short for columns
    WAYS = 1 << 4
};

typedef struct History {
    uint64_t hashes[TICKS];
} History;

static History play(const char *program, uint32_t way) {
    REOPEN(.log_mask = way & LOGGED ? PLOY_TRACE_EVERYTHING : 0, .workers = way & ON_CREW ? 3 : 1,
           .parallel = test_run_backwards, .first_run = way & ON_CREW ? 1 : 0);
    ploy_strategy leaf = Dig_strategy;
    if (way & BATCHED) leaf.update_batch = dig_all;
    OK(PLOY_REGISTER(world, &leaf));
    load(program);
    ploy_agent units[AGENTS];
    for (int32_t i = 0; i < AGENTS; i++) {
        units[i] = spawn("Unit", NULL);
        set_int(units[i], "a", i / 12);
        OK(ploy_field_set(world, units[i], "pal", PLOY_AGENT(units[i / 2])));
    }
    History history;
    for (int tick = 0; tick < TICKS; tick++) {
        if (tick % 8 == 7) OK(ploy_destroy(world, units[tick / 8]));
        run(1);
        history.hashes[tick] = ploy_world_hash(world);
        ploy_bytes save;
        if (!(way & LOADED)) continue;
        OK(ploy_world_save(world, &save));
        OK(ploy_world_load(world, save.data, save.size, NULL));
    }
    return history;
}

TEST(logs_batches_loads_and_workers_change_nothing) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        static char program[1 << 16];
        Writer w = {pl_text(program, sizeof program), seed};
        write_program(&w);
        assert_true(w.text.length < sizeof program);
        const History usual = play(program, 0);
        const uint32_t ways[] = {LOGGED, BATCHED, LOADED, ON_CREW, draw(&w.stream, WAYS)};
        for (size_t i = 0; i < COUNT_OF(ways); i++) {
            const History other = play(program, ways[i]);
            if (memcmp(&other, &usual, sizeof usual) != 0)
                fail_msg("seed %d differs in way %u:\n%s", (int)seed, (unsigned)ways[i], program);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGED(logs_batches_loads_and_workers_change_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
