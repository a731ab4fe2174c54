// The rules hold for scripts and for C alike: a random tree does the same as a script and as a plan.
#include "scene.h"

#include <stdio.h>

enum { TREES = 1500, DEPTH = 5, MAX_NODES = 2048, MAX_PARTS = 5, PRIZES = 3, TICKS = 30 };

// The leaves, which both forms share

typedef struct {
    int32_t x;
} Unit;

static PLOY_TYPE(Unit, PLOY_MEMBERS(PLOY_FIELD(Unit, x)));

// Acts in `length` ticks, or only decides if that is 0. It then sets `x`, unless that is negative, and ends.
typedef struct {
    int32_t id, length, x;
    bool fails;
} Act;

static ploy_step act(ploy_frame *frame, void *state) {
    Act *a = state;
    note(frame, "%d acts", a->id);
    if (--a->length > 0) return PLOY_CONTINUE;
    if (a->x >= 0) PLOY_SELF(frame, Unit)->x = a->x;
    ploy_step step = a->fails ? PLOY_FAIL : PLOY_SUCCEED;
    return a->length < 0 ? ploy_hand_on(step) : step;
}

static void clean_up_act(ploy_frame *frame, void *state) {
    note(frame, "%d %s", ((Act *)state)->id, ploy_outcome_name(ploy_last_outcome(frame)));
}

static PLOY_STRATEGY(Act, .update = act, .cleanup = clean_up_act,
                     PLOY_MEMBERS(PLOY_PARAM(Act, id), PLOY_PARAM(Act, length), PLOY_PARAM(Act, x),
                                  PLOY_PARAM(Act, fails)));

typedef struct {
    int32_t x;
    bool equal;
} Compare;

static bool compare(ploy_frame *frame, const void *args) {
    const Compare *c = args;
    return (PLOY_SELF(frame, Unit)->x == c->x) == c->equal;
}

static PLOY_STRATEGY(Compare, .test = compare,
                     PLOY_MEMBERS(PLOY_PARAM(Compare, x), PLOY_PARAM(Compare, equal)));

// Growing both forms at once

typedef struct node {
    ploy_plan plan;
    const ploy_plan *parts[MAX_PARTS];
    union {
        Act act;
        Compare compare;
        ploy_duration duration;
        ploy_target target;
        ploy_claim claim;
        ploy_cooldown cooldown;
    } args;
} node;

typedef struct tree {
    uint64_t stream;
    ploy_agent prizes[PRIZES];
    node nodes[MAX_NODES];
    size_t node_count, callee_count, length;
    char text[1 << 16], callees[1 << 15];
} tree;

static void put(tree *t, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    t->length += (size_t)vsnprintf(t->text + t->length, sizeof t->text - t->length, format, arguments);
    va_end(arguments);
    assert_true(t->length < sizeof t->text);
}

static int32_t below(tree *t, uint32_t limit) {
    return (int32_t)draw(&t->stream, limit);
}

static node *new_node(tree *t, const ploy_strategy *strategy) {
    assert_true(t->node_count < MAX_NODES);
    node *n = &t->nodes[t->node_count++];
    *n = (node){.plan = {.strategy = strategy, .args = &n->args, .parts = n->parts}};
    return n;
}

static void add_part(node *parent, const node *part) {
    parent->parts[parent->plan.part_count++] = &part->plan;
}

static void add_condition(tree *t, node *parent, const char *keyword, bool mostly_true) {
    node *n = new_node(t, &Compare_strategy);
    n->args.compare = (Compare){below(t, 3), !mostly_true};
    put(t, "%s self.x %s %d ", keyword, mostly_true ? "!=" : "==", n->args.compare.x);
    add_part(parent, n);
}

static void put_duration(tree *t, node *n, const char *keyword, uint32_t limit) {
    n->args.duration.ticks = below(t, limit);
    n->args.duration.world_time = below(t, 4) == 0;
    put(t, "%s %d ticks%s ", keyword, n->args.duration.ticks,
        n->args.duration.world_time ? " in world time" : "");
}

static node *grow_leaf(tree *t) {
    if (below(t, 3) == 0) {
        node *n = new_node(t, &ploy_wait_strategy);
        put_duration(t, n, "wait", 5);
        return n;
    }
    node *n = new_node(t, &Act_strategy);
    Act *a = &n->args.act;
    a->id = (int32_t)t->node_count;
    a->length = below(t, 4);
    a->x = below(t, 6) - 3;
    a->fails = below(t, 8) == 0;
    put(t, "Act(%d, %d, %d, %s)", a->id, a->length, a->x, a->fails ? "true" : "false");
    return n;
}

// NOLINTBEGIN(misc-no-recursion): a tree is DEPTH deep
static node *grow(tree *t, int depth);

static node *add_body(tree *t, node *parent, const char *keyword, int depth) {
    put(t, "%s{\n", keyword);
    add_part(parent, grow(t, depth - 1));
    put(t, "\n}");
    return parent;
}

static node *grow_group(tree *t, const ploy_strategy *strategy, const char *keyword, int depth) {
    node *n = new_node(t, strategy);
    put(t, "%s{\n", keyword);
    for (int32_t left = 2 + below(t, 2); left > 0; left--) {
        add_part(n, grow(t, depth - 1));
        put(t, "\n");
    }
    put(t, "}");
    return n;
}

static node *grow_check(tree *t, const ploy_strategy *strategy, const char *keyword, int depth) {
    node *n = new_node(t, strategy);
    if (strategy == &ploy_timeout_strategy)
        put_duration(t, n, keyword, 9);
    else
        add_condition(t, n, keyword, strategy == &ploy_guard_strategy);
    return add_body(t, n, "", depth);
}

static node *grow_prefer(tree *t, int depth) {
    node *n = new_node(t, &ploy_prefer_strategy);
    put(t, "prefer {");
    for (int32_t left = 1 + below(t, 2); left > 0; left--) {
        add_condition(t, n, "\nwhen", false);
        add_body(t, n, "", depth);
    }
    if (below(t, 4)) add_body(t, n, "\nelse ", depth);
    put(t, "\n}");
    return n;
}

// Holds stand where R6 does not look: a plan takes its agents ahead of time, and a script cannot.
static node *grow_with(tree *t, int depth) {
    node *n = new_node(t, &ploy_with_else_strategy);
    int32_t prize = below(t, PRIZES);
    n->args.target.agent = t->prizes[prize];
    put(t, "with held%zu = prizes[%d] ", t->node_count, prize);
    return add_body(t, add_body(t, n, "", depth), " else ", depth);
}

static node *grow_claim(tree *t, int depth) {
    node *catcher = new_node(t, &ploy_try_strategy), *n = new_node(t, &ploy_claim_strategy);
    int32_t prize = below(t, PRIZES);
    n->args.claim.agent = t->prizes[prize];
    n->args.claim.queued = below(t, 2);
    put(t, "try { claim prizes[%d] %s", prize, n->args.claim.queued ? "queued " : "");
    add_part(catcher, add_body(t, n, "", depth));
    put(t, " }");
    return catcher;
}

static node *grow_cooldown(tree *t, int depth) {
    node *n = new_node(t, &ploy_cooldown_strategy);
    n->args.cooldown = (ploy_cooldown){.key = (uint32_t)t->node_count, .seconds = 1};
    return add_body(t, n, "cooldown 1s ", depth);
}

// Moves the text of a subtree into a strategy of its own, and calls that.
static node *grow_call(tree *t, int depth) {
    size_t start = t->length, name = ++t->callee_count;
    put(t, "strategy Part%zu(prizes: Unit?[3]) for Unit {\n", name);
    node *n = grow(t, depth - 1);
    put(t, "\n}\n");
    size_t used = strlen(t->callees), length = t->length - start;
    assert_true(used + length < sizeof t->callees);
    memcpy(t->callees + used, t->text + start, length + 1);
    t->length = start;
    put(t, "Part%zu(prizes)", name);
    return n;
}

static node *grow(tree *t, int depth) {
    switch (depth > 0 ? below(t, 25) : -1) {
    case 0:
    case 1:
    case 2:
    case 3: return grow_group(t, &ploy_list_strategy, "", depth);
    case 4: return grow_group(t, &ploy_first_strategy, "first ", depth);
    case 5: return grow_group(t, &ploy_race_strategy, "race ", depth);
    case 6: return grow_group(t, &ploy_all_strategy, "all ", depth);
    case 7: return grow_check(t, &ploy_guard_strategy, "guard", depth);
    case 8: return grow_check(t, &ploy_until_strategy, "until", depth);
    case 9: return grow_check(t, &ploy_timeout_strategy, "timeout", depth);
    case 10: return grow_prefer(t, depth);
    case 11: return add_body(t, new_node(t, &ploy_try_strategy), "try ", depth);
    case 12: return add_body(t, add_body(t, new_node(t, &ploy_try_strategy), "try ", depth), " else ", depth);
    case 13: return add_body(t, new_node(t, &ploy_loop_strategy), "loop ", depth);
    case 14: return add_body(t, new_node(t, &ploy_commit_strategy), "commit ", depth);
    case 15: return add_body(t, new_node(t, &ploy_restartable_strategy), "restartable ", depth);
    case 16: return add_body(t, new_node(t, &ploy_fragile_strategy), "fragile ", depth);
    case 17: return grow_with(t, depth);
    case 18: return grow_claim(t, depth);
    case 19: return grow_cooldown(t, depth);
    case 20:
    case 21:
    case 22: return grow_call(t, depth);
    default: return grow_leaf(t);
    }
}
// NOLINTEND(misc-no-recursion)

// Playing one

static void note_ending(ploy_frame *frame, void *user MAYBE_UNUSED, const void *payload) {
    note(frame, "order %s", ploy_outcome_name((ploy_outcome)((const ploy_order_ended *)payload)->outcome));
}

// One thing that a game might do between two ticks.
static void meddle(tree *t, ploy_agent unit) {
    int32_t n = below(t, PRIZES);
    switch (below(t, 10)) {
    case 0:
    case 1:
        note(world, "sets %d", n);
        set_int(unit, "x", n);
        break;
    case 2:
        note(world, "interrupts");
        OK(PLOY_INTERRUPT(world, unit, PLOY_DO(Act, 0, n, -1), .admission = PLOY_ADMIT_OR_QUEUE));
        break;
    case 3:
        note(world, "destroys %d", n);
        if (ploy_alive(world, t->prizes[n])) OK(ploy_destroy(world, t->prizes[n]));
        break;
    default: break;
    }
}

// Leaves what happened in the journal, and gives the script.
static const char *play(uint64_t seed, bool scripted) {
    static tree t;
    t.stream = seed;
    t.node_count = t.callee_count = t.length = 0;
    t.callees[0] = '\0';
    scene_open(NULL);
    OK(PLOY_REGISTER(world, &Unit_type, &Act_strategy, &Compare_strategy));
    ploy_listen(world, &ploy_order_ended_event, PLOY_ANYONE, note_ending, NULL);
    for (int i = 0; i < PRIZES; i++) t.prizes[i] = spawn("Unit", NULL);

    put(&t, "host agent Unit { var x: int }\n"
            "host strategy Act(id: int, length: int, x: int, fails: bool)\n"
            "strategy Main(prizes: Unit?[3]) for Unit {\n");
    const ploy_plan *plan = &grow(&t, DEPTH)->plan;
    put(&t, "\n}\n%s", t.callees);
    ploy_script_call call;
    if (scripted) {
        load(t.text);
        const ploy_value *const args[] = {PLOY_AGENT(t.prizes[0]), PLOY_AGENT(t.prizes[1]),
                                          PLOY_AGENT(t.prizes[2]), NULL};
        plan = ploy_script_plan(world, &call, "Main", args);
    }

    spawn("Unit", PLOY_LOOP(PLOY_CLAIM(t.prizes[0], PLOY_WAIT(PLOY_TICKS(2)), .queued = true))); // a rival
    ploy_agent unit = spawn("Unit", plan);
    OK(PLOY_ORDER(world, unit, plan, .queued = true));
    for (int tick = 0; tick < TICKS; tick++) {
        run(1);
        meddle(&t, unit);
    }
    OK(ploy_destroy(world, unit));
    return t.text;
}

TEST(a_script_does_what_the_same_plan_does) {
    for (uint64_t seed = 1; seed <= TREES; seed++) {
        play(seed, false);
        assert_contains(journal(), "order");
        remember_journal();
        expect_remembered_journal(seed, play(seed, true));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(a_script_does_what_the_same_plan_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
