// Running a `test` block, and the instructions that only a test has.
#include "runtime/crew.h"
#include "runtime/lanes.h"
#include "runtime/tasks.h"
#include "runtime/waits.h"
#include "vm/machine.h"
#include "vm/values.h"

// Failing

// NOLINTNEXTLINE(misc-no-recursion): expressions are no deeper than DEEPEST_EXPRESSION
static bool mentions(const Syntax *syntax, const Symbol *variable) {
    for (; syntax; syntax = syntax->kind == SYNTAX_ARGUMENT ? syntax->next : NULL) {
        if ((syntax->kind == SYNTAX_NAME && syntax->symbol == variable) ||
            mentions(syntax->target, variable) || mentions(syntax->value, variable) ||
            mentions(syntax->items, variable))
            return true;
    }
    return false;
}

// Notes the agents in the test's variables at a site, or only in those that `syntax` mentions.
static size_t note_agents(Loaded *loaded, const Site *site, const Syntax *syntax) {
    const Scope *scopes = loaded->bytecode.scopes.items;
    size_t count = 0;
    for (const Scope *scope = &scopes[site->scope]; scope->kind != SCOPE_FRAME && count < MOST_TEST_AGENTS;
         scope = &scopes[scope->parent]) {
        if (!scope->symbol || scope->type.kind != VALUE_AGENT || scope->type.capacity) continue;
        ploy_agent *agents = loaded->test.agents, agent;
        memcpy(&agent, loaded->scene_vars + (scope->slot >> SPACE_BITS), sizeof agent);
        if (!agent.bits || (syntax && !mentions(syntax, scope->symbol))) continue;
        memmove(agents + 1, agents, count++ * sizeof agent);
        agents[0] = agent;
    }
    return count;
}

// `agent` is the one whose code has gone wrong, or none for the test's own.
static void record_failure(Loaded *loaded, const Site *site, ploy_agent agent, const char *message) {
    TestRun *test = &loaded->test;
    if (!test->symbol || test->state != PLOY_TEST_WAITING) return;
    test->state = PLOY_TEST_FAILED;
    const Syntax *syntax = site->syntax ? site->syntax : test->symbol->syntax;
    bool is_whole = syntax->kind == SYNTAX_TEST;
    Diagnostic diagnostic = {.problem = PROBLEM_TEST_FAILED,
                             .file = syntax->file,
                             .span = is_whole ? syntax->name_span : pl_syntax_span(syntax),
                             .message = pl_arena_text(&loaded->arena, message, strlen(message)),
                             .hint = ""};
    test->failure = pl_diagnostic_publish(&loaded->arena, &diagnostic);
    if (agent.bits)
        test->agents[0] = agent;
    else if (!note_agents(loaded, site, is_whole ? NULL : syntax))
        note_agents(loaded, site, NULL);
}

void pl_test_fail(const Machine *m, const Instruction *at, const char *message) {
    if (!m->loaded->test.symbol) return;
    pl_crew_lock(pl_machine_world(m));
    record_failure(m->loaded, pl_site_of(m, at), pl_id(pl_machine_actor(m)), message);
    pl_crew_unlock(pl_machine_world(m));
}

static void add_source_text(Text *text, const Syntax *syntax) {
    Span span = pl_syntax_span(syntax);
    const char *start = syntax->file->text + span.start;
    size_t length = span.end - span.start, line = strcspn(start, "\r\n");
    pl_text_add(text, "`%.*s%s`", (int)(line < length ? line : length), start, line < length ? " ..." : "");
}

const Instruction *pl_op_disappoint(Machine *m, const Instruction *at) {
    const Packing *packing = pl_packing_at(m, at->b);
    char message[1024];
    Text text = pl_text(message, sizeof message);
    pl_text_add(&text, "expected ");
    add_source_text(&text, pl_site_of(m, at)->syntax);
    const char *joint = ", but ";
    for (const Part *part = packing->parts; part < packing->parts + packing->count; part++) {
        // A literal speaks for itself.
        if (!part->from ||
            (part->from % (1 << SPACE_BITS) == SPACE_DATA && part->syntax->kind != SYNTAX_NAME))
            continue;
        pl_text_add(&text, "%s", joint);
        add_source_text(&text, part->syntax);
        pl_text_add(&text, " is ");
        pl_script_value_print(pl_machine_world(m), &text, part->syntax->type, pl_at(m, part->from), true);
        joint = " and ";
    }
    pl_text_add(&text, " at tick %lld", (long long)pl_machine_world(m)->tick);
    pl_test_fail(m, at, message);
    return NULL;
}

// Waiting

const Instruction *pl_op_deadline(Machine *m, const Instruction *at) {
    const World *world = pl_machine_world(m);
    int64_t due = at->n & IS_TICKS ? world->tick + pl_int_at(m, at->a)
                                   : world->time + pl_seconds_to_wait(pl_float_at(m, at->a));
    memcpy(pl_at(m, at->b), &due, sizeof due);
    return at + 1;
}

const Instruction *pl_op_if_due(Machine *m, const Instruction *at) {
    const World *world = pl_machine_world(m);
    int64_t due;
    memcpy(&due, pl_at(m, at->a), sizeof due);
    return due <= (at->n & IS_TICKS ? world->tick : world->time) ? m->code + at->c : at + 1;
}

// Staging and looking

const Instruction *pl_op_field_set(Machine *m, const Instruction *at) {
    const Symbol *field = pl_symbol_at(m, at->c);
    Actor owner = pl_actor_of(pl_machine_world(m), pl_agent_at(m, at->b));
    if (!pl_machine_field_owner(m, at) || !owner.shard) return NULL;
    unsigned char *to = (unsigned char *)pl_fields(&owner) + field->slot.offset;
    if (field->slot.storage)
        pl_narrow(to, pl_at(m, at->a), (Storage)field->slot.storage);
    else
        memcpy(to, pl_at(m, at->a), pl_type_size(field->type));
    pl_agent_wrote(&owner, pl_field_marks(field));
    return at + 1;
}

const Instruction *pl_op_tune(Machine *m, const Instruction *at) {
    pl_constant_tune(pl_machine_world(m), pl_symbol_at(m, at->c), pl_at(m, at->a));
    return at + 1;
}

// An order that has yet to have its first turn counts.
const Instruction *pl_op_is_doing(Machine *m, const Instruction *at) {
    const Strategy *strategy = pl_symbol_at(m, at->c)->bound;
    Actor actor = pl_actor_of(pl_machine_world(m), pl_agent_at(m, at->b));
    Ref task = actor.shard ? pl_agent(&actor)->task : 0, ref = task ? pl_task(&actor, task)->root : 0;
    if (task) pl_agent_catch_up(&actor);
    while (ref && pl_frame(&actor, ref)->strategy != strategy->entry.id)
        ref = pl_frame_next_active(&actor, ref);
    m->is_polled = true;
    *pl_at(m, at->a) = (ref != 0) != ((at->n & IS_NEGATED) != 0);
    return at + 1;
}

const Instruction *pl_op_raised(Machine *m, const Instruction *at) {
    const Event *event = pl_symbol_at(m, at->c)->bound;
    m->is_polled = true;
    pl_set_int(m, at->a, m->loaded->test.raised[event->entry.id]);
    return at + 1;
}

const Instruction *pl_op_oldest(Machine *m, const Instruction *at) {
    const World *world = pl_machine_world(m);
    const Type *type = pl_symbol_at(m, at->c)->bound;
    ploy_agent oldest = PLOY_NONE;
    for (uint32_t i = 0; i < world->shards.count; i++) {
        const Shard *shard = world->shards.items[i];
        for (uint32_t row = 0; (!type || pl_type_is(shard->type, type)) && row < shard->used; row++) {
            ploy_agent agent = shard->ids[row];
            if (agent.bits && (!oldest.bits || agent.bits < oldest.bits)) oldest = agent;
        }
    }
    m->is_polled = true;
    pl_set_agent(m, at->a, oldest);
    return at + 1;
}

// Running

static void count_raised(ploy_frame *frame, void *count, const void *payload) {
    (void)frame, (void)payload;
    if (*(int32_t *)count < INT32_MAX) ++*(int32_t *)count;
}

static uint64_t mistakes_so_far(const World *world) {
    return world->worker.traced[PLOY_TRACE_ERROR] + world->worker.traced[PLOY_TRACE_LIMIT];
}

// False if memory is short.
static bool begin_test(World *world, Loaded *loaded) {
    TestRun *test = &loaded->test;
    test->pc = test->symbol->routine->entry;
    test->mistakes = mistakes_so_far(world);
    for (uint32_t i = 0; i < loaded->program->declarations.count; i++) {
        const Symbol *symbol = loaded->program->declarations.items[i];
        const Event *event =
            symbol->kind == SYMBOL_EVENT || symbol->kind == SYMBOL_COMMAND ? symbol->bound : NULL;
        if (event &&
            !ploy_listen(&world->host, &event->def, PLOY_ANYONE, count_raised, &test->raised[event->entry.id])
                 .bits)
            return false;
    }
    return true;
}

// The runtime's own errors have no place in a script, and are put where the test is.
static void look_for_mistakes(World *world, Loaded *loaded) {
    if (mistakes_so_far(world) > loaded->test.mistakes)
        record_failure(loaded, &loaded->bytecode.sites.items[loaded->test.pc], PLOY_NONE,
                       "an error or an exceeded limit was traced before the test came past here");
}

ploy_test_state ploy_test_step(ploy_world *handle) {
    Loaded *loaded = pl_needs_whole_world(handle, __func__) ? NULL : pl_loaded_for(handle, __func__);
    if (loaded && !loaded->test.symbol)
        pl_fail(handle, PLOY_ERROR_ARGUMENT, "ploy_test_step: the scripts were loaded without a `test`");
    if (!loaded || !loaded->test.symbol) return PLOY_TEST_FAILED;
    World *world = handle->actor.world;
    TestRun *test = &loaded->test;
    if (test->state == PLOY_TEST_WAITING && !test->pc && !begin_test(world, loaded))
        record_failure(loaded, &loaded->bytecode.sites.items[0], PLOY_NONE, "out of memory");
    look_for_mistakes(world, loaded);
    if (test->state != PLOY_TEST_WAITING) return test->state;

    ploy_context context = world->host;
    Scratch scratch;
    Machine m;
    pl_machine_begin(&m, &context, &scratch, &(Spent){0});
    m.bases[SPACE_VARS] = loaded->scene_vars;
    m.pc = &test->pc;
    m.most_steps = loaded->max_setup_steps;
    m.step = PLOY_FAIL;
    world->worker.starved = false;
    pl_machine_run(&m, m.code + m.code[test->pc].c);
    look_for_mistakes(world, loaded);
    if (test->state == PLOY_TEST_WAITING && m.step == PLOY_SUCCEED) test->state = PLOY_TEST_PASSED;
    return test->state;
}

const ploy_diagnostic *ploy_test_failure(ploy_world *world) {
    const Loaded *loaded = world ? world->actor.world->program : NULL;
    return loaded && loaded->test.state == PLOY_TEST_FAILED ? &loaded->test.failure : NULL;
}

ploy_agent ploy_test_agent(ploy_world *world, uint32_t index) {
    return ploy_test_failure(world) && index < MOST_TEST_AGENTS
               ? world->actor.world->program->test.agents[index]
               : PLOY_NONE;
}
