// Random plans under random orders, interrupts, losses and events: the runtime must write the same journal as
// the naive reading of the rules in reference.c.
#include "reference.h"
#include "stage.h"

#include <stdio.h>

enum { SCENES = 500, TICKS = 20, PLAYERS = 5, MAX_NODES = 8192, DEPTH = 4 };

// One part of a plan, for the reference and for the runtime.
typedef struct twin {
    node node; // first, so that a node's address is its twin's
    ploy_plan plan;
    const ploy_plan *parts[MAX_PARTS + 1];
    union {
        Probe probe;
        Script script;
        ploy_duration duration;
        ploy_claim claim; // begins as a ploy_target does
    } args;
} twin;

static twin twins[MAX_NODES];
static int twin_count;
static ploy_agent prizes[PRIZES];
static reference models[PLAYERS]; // several, so that they share lanes and timers
static size_t story_length;
static char story[131072]; // what the host did, for the report of a difference

static int below(int limit) {
    return (int)ploy_random_below(world, (uint32_t)limit);
}

static void tell(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(story + story_length, sizeof story - story_length, format, arguments);
    story_length += strlen(story + story_length);
    va_end(arguments);
}

static const struct {
    const char *name;
    const ploy_strategy *strategy;
    int fewest_parts, most_parts;
    script_fn *script;
} kinds[NODE_KINDS] = {
    [NODE_SAY] = {"say", &Say_strategy},
    [NODE_ACT] = {"act", &Act_strategy},
    [NODE_NAP] = {"nap", &Nap_strategy},
    [NODE_HOLD] = {"hold", &Hold_strategy},
    [NODE_HEAR] = {"hear", &Script_strategy, .script = hear_script},
    [NODE_WAIT] = {"wait", &ploy_wait_strategy},
    [NODE_FAIL] = {"fail", &Script_strategy, .script = fail_script},
    [NODE_SET_X] = {"set_x", &Script_strategy, .script = set_x_script},
    [NODE_X_IS] = {"x_is", &XIs_strategy},
    [NODE_FROM_TICK] = {"from_tick", &FromTick_strategy},
    [NODE_REPORT] = {"report", &Script_strategy, 1, 1, report_script},
    [NODE_LIST] = {"list", &ploy_list_strategy, 1, 4},
    [NODE_FIRST] = {"first", &ploy_first_strategy, 1, 3},
    [NODE_RACE] = {"race", &ploy_race_strategy, 1, 3},
    [NODE_ALL] = {"all", &ploy_all_strategy, 1, 3},
    [NODE_PREFER] = {"prefer", &ploy_prefer_strategy, 2, 5},
    [NODE_GUARD] = {"guard", &ploy_guard_strategy, 2, 2},
    [NODE_UNTIL] = {"until", &ploy_until_strategy, 2, 2},
    [NODE_TIMEOUT] = {"timeout", &ploy_timeout_strategy, 1, 1},
    [NODE_TRY] = {"try", &ploy_try_strategy, 1, 2},
    [NODE_LOOP] = {"loop", &ploy_loop_strategy, 1, 1},
    [NODE_WITH] = {"with", &ploy_with_strategy, 1, 1},
    [NODE_WITH_ELSE] = {"with_else", &ploy_with_else_strategy, 2, 2},
    [NODE_RESTARTABLE] = {"restartable", &ploy_restartable_strategy, 1, 1},
    [NODE_FRAGILE] = {"fragile", &ploy_fragile_strategy, 1, 1},
    [NODE_CLAIM] = {"claim", &ploy_claim_strategy, 1, 1},
    [NODE_COMMIT] = {"commit", &ploy_commit_strategy, 1, 1},
};

// An Act that is updated in batches.
static void act_in_batch(const ploy_batch *batch) {
    for (size_t i = 0; i < batch->count; i++)
        batch->steps[i] =
            (uint16_t)Act_strategy.update(ploy_batch_frame(batch, i), (Probe *)batch->states + i);
}

static ploy_strategy batched_act;

static void fill_plan(twin *made) {
    const node *part = &made->node;
    made->plan = (ploy_plan){kinds[part->kind].strategy, &made->args};
    if (part->kind == NODE_ACT && below(2)) made->plan.strategy = &batched_act;
    if (kinds[part->kind].script) {
        int32_t n = part->kind == NODE_REPORT ? plan_number(made->parts[0]) : part->n;
        made->args.script = (Script){script_number(kinds[part->kind].script), .n = n, .other = PLOY_ANYONE};
        return;
    }
    made->plan.parts = made->parts;
    made->plan.part_count = (uint32_t)part->count;
    if (part->kind == NODE_WAIT || part->kind == NODE_TIMEOUT) {
        made->args.duration =
            below(2) ? (ploy_duration){.ticks = part->n} : (ploy_duration){.seconds = (float)part->n / 4};
    } else if (part->count) {
        made->args.claim = (ploy_claim){.agent = prizes[part->prize], .queued = below(2)};
    } else {
        made->args.probe = (Probe){.n = part->n, .other = prizes[part->prize]};
        memcpy(made->args.probe.name, part->name, sizeof part->name);
    }
}

static node_kind pick_kind(int depth) {
    static const node_kind common[] = {NODE_ACT, NODE_NAP, NODE_HOLD,  NODE_LIST,
                                       NODE_ALL, NODE_TRY, NODE_COMMIT};
    bool leaf = depth == 0 || below(4) == 0;
    if (below(3) == 0) return common[leaf ? below(3) : 3 + below(4)];
    return (node_kind)(leaf ? below(NODE_REPORT) : NODE_REPORT + below(NODE_KINDS - NODE_REPORT));
}

// NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it
static twin *make(node_kind kind, int depth, bool checked) {
    if (kind == NODE_COMMIT && checked) kind = NODE_LIST;
    checked |= kind >= NODE_PREFER && kind <= NODE_TIMEOUT;
    assert_true(twin_count < MAX_NODES);
    twin *made = &twins[twin_count++];
    *made = (twin){.node = {kind, below(kind == NODE_X_IS || kind == NODE_SET_X ? 2
                                        : kind == NODE_FROM_TICK                ? TICKS
                                                                                : 6)}};
    node *part = &made->node;
    part->prize = below(PRIZES);
    part->count = kinds[kind].fewest_parts + below(kinds[kind].most_parts - kinds[kind].fewest_parts + 1);
    snprintf(part->name, sizeof part->name, "p%d", twin_count % MAX_NODES);

    tell(" (%s %s n=%d prize=%d", kinds[kind].name, part->name, part->n, part->prize);
    for (int i = 0; i < part->count; i++) {
        bool tests = (kind == NODE_PREFER || kind == NODE_GUARD || kind == NODE_UNTIL) && i % 2 == 0 &&
                     i + 1 < part->count;
        twin *child =
            make(tests ? (below(3) ? NODE_X_IS : NODE_FROM_TICK) : pick_kind(depth - 1), depth - 1, checked);
        part->parts[i] = &child->node;
        made->parts[i] = &child->plan;
    }
    tell(")");
    fill_plan(made);
    return made;
}

static void give_task(reference *model, int priority, bool queued) {
    if (reference_is_committed(model)) return;
    int depth = 1 + below(DEPTH);
    tell("\n%d %s: priority %d%s", model->tick, name_of(world, model->agent), priority,
         queued ? " queued" : "");
    twin *task = make(pick_kind(depth), depth, false);
    if (priority) {
        PLOY_INTERRUPT(world, model->agent, &task->plan, .priority = priority);
        reference_interrupt(model, &task->node, priority);
    } else {
        PLOY_ORDER(world, model->agent, &task->plan, .queued = queued);
        reference_order(model, &task->node, queued);
    }
}

static void meddle(reference *model) {
    int prize = below(PRIZES);
    switch (below(14)) {
    case 0: give_task(model, 0, below(3)); break;
    case 1:
    case 2: give_task(model, 1 + below(3), false); break;
    case 3:
        if (model->gone[prize] || below(PLAYERS)) break;
        tell("\n%d: destroy %d", model->tick, prize);
        destroy(prizes[prize]);
        for (int i = 0; i < PLAYERS; i++) reference_destroy(&models[i], prize);
        break;
    case 4:
    case 5:
        set_x(model->agent, model->x = !model->x);
        tell("\n%d %s: x = %d", model->tick, name_of(world, model->agent), model->x);
        break;
    case 6:
        tell("\n%d %s: ping", model->tick, name_of(world, model->agent));
        ping(model->agent, 1 + model->tick);
        reference_ping(model, 1 + model->tick);
        break;
    default: break;
    }
}

static const char *lines_of(ploy_agent agent, const char *text) {
    static char own[sizeof models->journal];
    const char *name = name_of(world, agent);
    size_t length = 0;
    for (const char *end; (end = strchr(text, '\n')) != NULL; text = end + 1) {
        if (strncmp(text + strcspn(text, " ") + 1, name, strlen(name)) != 0) continue;
        memcpy(own + length, text, (size_t)(end + 1 - text));
        length += (size_t)(end + 1 - text);
    }
    own[length] = '\0';
    return own;
}

static void compare(int seed) {
    const char *text = journal();
    for (reference *model = models; model < models + PLAYERS; model++) {
        const char *own = lines_of(model->agent, text);
        uint32_t tasks = (uint32_t)model->height + (model->stack[0].root != NULL);
        if (strcmp(own, model->journal) != 0 || tasks != ploy_task_count(world, model->agent))
            fprintf(stderr, "%s differs at tick %d of seed %d:%s\n", name_of(world, model->agent),
                    model->tick, seed, story);
        assert_string_equal(own, model->journal);
        assert_int_equal(ploy_task_count(world, model->agent), tasks);
        assert_int_equal(ploy_queue_count(world, model->agent), model->queued);
        model->length = 0;
        model->journal[0] = '\0';
    }
    forget();
}

TEST(random_plans_run_as_a_naive_reading_of_the_rules_says) {
    batched_act = Act_strategy;
    batched_act.name = "BatchedAct";
    batched_act.update = NULL;
    batched_act.update_batch = act_in_batch;
    for (int seed = 1; seed <= SCENES; seed++) {
        REOPEN(.seed = (uint64_t)seed);
        OK(PLOY_REGISTER(world, &batched_act));
        twin_count = 0;
        story_length = 0;
        for (int i = 0; i < PLAYERS; i++) models[i] = (reference){.agent = unit(NULL)};
        for (int i = 0; i < PRIZES; i++)
            prizes[i] = ploy_spawn(world, &Bonus_type, PLOY_DEF(ploy_spawn_def, .claim_slots = PLAYERS));
        for (int t = 0; t < TICKS; t++) {
            for (reference *model = models; model < models + PLAYERS; model++) {
                if (!model->stack[0].root) give_task(model, 0, false);
                meddle(model);
                meddle(model);
            }
            compare(seed);
            run(1);
            for (int i = 0; i < PLAYERS; i++) reference_tick(&models[i]);
            compare(seed);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(random_plans_run_as_a_naive_reading_of_the_rules_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
