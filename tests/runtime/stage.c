#include "stage.h"

#include <stdio.h>

#include "support/allocator.h"

enum { MAX_LINES = 512, LINE_SIZE = 96, MAX_ENTRIES = 256, TRACE_KINDS = PLOY_TRACE_ENDED + 1 };

typedef struct journal_line {
    uint64_t speaker;
    char text[LINE_SIZE];
} journal_line;

ploy_world *world;
static test_allocator memory;
static bool errors_allowed;

static journal_line lines[MAX_LINES];
static size_t line_count;
static size_t thought_count; // the lines up to here were written before this tick's think was over

static traced entries[TRACE_KINDS][MAX_ENTRIES];
static size_t entry_counts[TRACE_KINDS];

// The trace

static void keep_entry(void *user MAYBE_UNUSED, const ploy_trace *trace) {
    size_t index = entry_counts[trace->kind]++;
    if (index >= MAX_ENTRIES) return;
    traced *kept = &entries[trace->kind][index];
    *kept = (traced){trace->kind,  trace->outcome, trace->tick, trace->place,
                     trace->agent, trace->other,   trace->cause};
    snprintf(kept->strategy, sizeof kept->strategy, "%s", trace->strategy);
    snprintf(kept->cause_strategy, sizeof kept->cause_strategy, "%s", trace->cause_strategy);
    snprintf(kept->text, sizeof kept->text, "%s", trace->text);
}

size_t logged(ploy_trace_kind kind) {
    return entry_counts[kind];
}

const traced *entry(ploy_trace_kind kind, size_t index) {
    assert_true(index < entry_counts[kind] && index < MAX_ENTRIES);
    return &entries[kind][index];
}

void allow_errors(void) {
    errors_allowed = true;
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" is not in \"%s\"\n", part, text);
    _fail(file, line);
}

void expect_error_at(ploy_context *context, ploy_status status, const char *function, const char *file,
                     int line) {
    const ploy_error *error = ploy_last_error(context);
    allow_errors();
    assert_contains_at(error->message, function, file, line);
    if (error->status == status) return;
    print_error("\"%s\" is `%s`, not `%s`\n", error->message, ploy_status_name(error->status),
                ploy_status_name(status));
    _fail(file, line);
}

// The journal

const char *word_for(ploy_outcome outcome) {
    static const char *const words[] = {"nothing", "succeeded",   "cancelled", "dropped",
                                        "failed",  "lost",        "guard",     "timeout",
                                        "taken",   "interrupted", "runaway",   "misused"};
    return outcome <= PLOY_MISUSED ? words[outcome] : "?";
}

const char *name_of(ploy_context *context, ploy_agent agent) {
    static char name[40];
    ploy_agent_name(context, agent, name, sizeof name);
    return name;
}

static void add_line(ploy_context *context, const char *format, va_list arguments) {
    if (line_count == MAX_LINES) return; // no expected text is this long
    ploy_agent me = ploy_me(context);
    char name[40] = "host";
    if (me.bits) ploy_agent_name(context, me, name, sizeof name);

    journal_line *line = &lines[line_count++];
    line->speaker = ploy_agent_number(me);
    size_t length = (size_t)snprintf(line->text, LINE_SIZE, "%lld %s: ", (long long)ploy_now(context), name);
    vsnprintf(line->text + length, LINE_SIZE - length, format, arguments);
}

void say(ploy_frame *frame, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(frame, format, arguments);
    va_end(arguments);
    thought_count = line_count;
}

void note(ploy_context *context, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(context, format, arguments);
    va_end(arguments);
}

// A stable sort, so that each agent's lines keep their order.
static void sort_thoughts(size_t first) {
    for (size_t i = first + 1; i < thought_count; i++) {
        journal_line line = lines[i];
        size_t at = i;
        for (; at > first && lines[at - 1].speaker > line.speaker; at--) lines[at] = lines[at - 1];
        lines[at] = line;
    }
}

void forget(void) {
    line_count = thought_count = 0;
}

const char *journal(void) {
    static char text[MAX_LINES * LINE_SIZE + 1];
    size_t length = 0;
    text[0] = '\0';
    for (size_t i = 0; i < line_count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s\n", lines[i].text);
    return text;
}

void expect_at(const char *text, const char *file, int line) {
    const char *written = journal();
    forget();
    if (strcmp(written, text) == 0) return;
    fprintf(stderr, "expected:\n%sgot:\n%s", text, written);
    _fail(file, line);
}

// The world

void stage_close(void) {
    ploy_status status = ploy_world_free(world);
    world = NULL;
    OK(status);
    test_allocator_assert_clean(&memory);
    assert_int_equal(probes_running, 0);
    if (logged(PLOY_TRACE_ERROR) && !errors_allowed) fail_msg("%s", entry(PLOY_TRACE_ERROR, 0)->text);
}

void stage_open(const ploy_world_def *def) {
    if (world) stage_close();
    forget();
    memset(entry_counts, 0, sizeof entry_counts);
    memory = (test_allocator){0};

    ploy_world_def staged = *def;
    staged.allocator = test_allocator_hook(&memory);
    staged.log = keep_entry;
    world = ploy_world_create(&staged, NULL);
    assert_non_null(world);
    if (probes_register(world) != PLOY_OK) fail_msg("%s", ploy_last_error(world)->message);
}

int stage_setup(void **state MAYBE_UNUSED) {
    errors_allowed = false;
    REOPEN(.seed = 1);
    return 0;
}

int stage_teardown(void **state MAYBE_UNUSED) {
    if (world) stage_close();
    return 0;
}

void tick(double seconds) {
    size_t first = line_count;
    OK(ploy_world_tick(world, seconds));
    sort_thoughts(first);
}

void run(int ticks) {
    for (int i = 0; i < ticks; i++) tick(0.25);
}

ploy_agent spawn(const ploy_type *type, const ploy_plan *doing) {
    OK(ploy_type_register(world, type, NULL));
    ploy_agent agent = ploy_spawn(world, type, PLOY_DEF(ploy_spawn_def, .doing = doing));
    if (!agent.bits) fail_msg("%s", ploy_last_error(world)->message);
    return agent;
}

ploy_agent unit(const ploy_plan *doing) {
    return spawn(&Unit_type, doing);
}

ploy_agent bonus(void) {
    return spawn(&Bonus_type, NULL);
}

void destroy(ploy_agent agent) {
    OK(ploy_destroy(world, agent));
}

void order(ploy_agent agent, const ploy_plan *plan) {
    OK(ploy_order(world, agent, plan, NULL));
}

void enqueue(ploy_agent agent, const ploy_plan *plan) {
    OK(PLOY_ORDER(world, agent, plan, .queued = true));
}

void interrupt(ploy_agent agent, const ploy_plan *plan, int32_t priority) {
    OK(PLOY_INTERRUPT(world, agent, plan, .priority = priority));
}

void ping(ploy_agent receiver, int32_t n) {
    OK(ploy_same(receiver, PLOY_ANYONE) ? PLOY_EMIT(world, Ping, n) : PLOY_SEND(world, receiver, Ping, n));
}

void ping_from(ploy_agent sender, int32_t n) {
    OK(ploy_raise(world, sender, PLOY_ANYONE, &Ping_event, &(Ping){n}));
}

void poke(ploy_agent receiver, deed_fn *deed, ploy_agent other) {
    OK(PLOY_SEND(world, receiver, Poke, deed_number(deed), other));
}

void set_x(ploy_agent agent, int32_t x) {
    OK(ploy_field_set(world, agent, "x", PLOY_INT(x)));
}

int32_t x_of(ploy_agent agent) {
    ploy_value x = {0};
    OK(ploy_field_get(world, agent, "x", &x));
    return x.as.i32;
}

HANDLER(note_order, void, ploy_order_ended) {
    note(frame, "order %d %s", (int)event->tag, word_for((ploy_outcome)event->outcome));
}

void follow_orders(void) {
    assert_true(ploy_listen(world, &ploy_order_ended_event, PLOY_ANYONE, note_order, NULL).bits);
}

HANDLER(note_ping, void, Ping) {
    note(frame, "hears %d", event->n);
}

ploy_listener follow_pings(ploy_agent from) {
    ploy_listener listener = ploy_listen(world, &Ping_event, from, note_ping, NULL);
    assert_true(listener.bits);
    return listener;
}
