#include "scene.h"

#include <stdio.h>

enum { JOURNAL_SIZE = 1 << 20, MAX_ERRORS = 8, TRACE_KINDS = PLOY_TRACE_PRINT + 1 };

ploy_world *world;
test_allocator memory;

static bool mistakes_allowed;
static char first_mistake[1024];

static char lines[JOURNAL_SIZE];
static size_t lines_length;
static traced latest[TRACE_KINDS];
static diagnosed errors[MAX_ERRORS];
static size_t errors_seen;

// The record

#define COPY(to, from) snprintf(to, sizeof(to), "%s", from)

static void add_line(int64_t tick, ploy_agent agent, const char *text) {
    char name[PLOY_MAX_NAME + 32];
    ploy_agent_name(world, agent, name, sizeof name);
    size_t room = sizeof lines - lines_length;
    size_t length =
        (size_t)snprintf(lines + lines_length, room, "%lld %s: %s\n", (long long)tick, name, text);
    assert_true(length < room);
    lines_length += length;
}

const char *journal(void) {
    return lines;
}

void note(ploy_context *context, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add_line(ploy_now(context), ploy_me(context), text);
}

void forget(void) {
    lines[0] = '\0';
    lines_length = 0;
}

static void record_trace(void *user MAYBE_UNUSED, const ploy_trace *trace) {
    traced *kept = &latest[trace->kind];
    *kept = (traced){trace->outcome, trace->place, trace->tick, trace->agent, trace->other};
    COPY(kept->strategy, trace->strategy);
    COPY(kept->file, trace->file);
    COPY(kept->message, trace->message);
    COPY(kept->text, trace->text);
    if (trace->kind == PLOY_TRACE_PRINT) add_line(trace->tick, trace->agent, trace->message);
    if ((PLOY_TRACE_MISTAKES >> trace->kind & 1) && !first_mistake[0]) COPY(first_mistake, trace->text);
}

const traced *last_traced(ploy_trace_kind kind) {
    assert_string_not_equal(latest[kind].text, "");
    return &latest[kind];
}

void record_diagnostic(void *user MAYBE_UNUSED, const ploy_diagnostic *diagnostic) {
    if (diagnostic->severity != PLOY_SEVERITY_ERROR) return;
    size_t index = errors_seen++;
    if (index >= MAX_ERRORS) return;
    diagnosed *kept = &errors[index];
    *kept = (diagnosed){.line = diagnostic->place.line,
                        .column = diagnostic->place.column,
                        .other_line = diagnostic->other.line};
    COPY(kept->code, diagnostic->code);
    COPY(kept->file, diagnostic->place.file);
    COPY(kept->text, diagnostic->text);
}

size_t error_count(void) {
    return errors_seen;
}

const diagnosed *error_at(size_t index) {
    assert_true(index < errors_seen && index < MAX_ERRORS);
    return &errors[index];
}

void allow_mistakes(void) {
    mistakes_allowed = true;
}

void assert_contains_at(const char *text, const char *part, const char *file, int line) {
    if (strstr(text, part)) return;
    print_error("\"%s\" is not in \"%s\"\n", part, text);
    _fail(file, line);
}

// The world

static void scene_close(void) {
    OK(ploy_world_free(world));
    world = NULL;
    test_allocator_assert_clean(&memory);
    if (!mistakes_allowed) assert_string_equal(first_mistake, "");
}

void scene_open(const ploy_world_def *def) {
    scene_close();
    memory = (test_allocator){0};
    memset(latest, 0, sizeof latest);
    errors_seen = 0;
    forget();

    ploy_world_def own = def ? *def : (ploy_world_def){.size = sizeof own};
    own.log = record_trace;
    own.allocator = test_allocator_hook(&memory);
    world = ploy_world_create(&own, NULL);
    assert_non_null(world);
}

int scene_setup(void **state MAYBE_UNUSED) {
    world = NULL; // whatever a failed test has left
    memory = (test_allocator){0};
    mistakes_allowed = false;
    first_mistake[0] = '\0';
    scene_open(NULL);
    return 0;
}

int scene_teardown(void **state MAYBE_UNUSED) {
    scene_close();
    return 0;
}

ploy_status try_load(const char *text, const ploy_script_def *def) {
    const ploy_source source = {.name = "main.ploy", .text = text};
    ploy_script_def own = def ? *def : (ploy_script_def){.size = sizeof own};
    if (text) {
        own.sources = &source;
        own.source_count = 1;
    }
    own.diagnose = record_diagnostic;
    errors_seen = 0;
    return ploy_script_load(world, &own);
}

void load(const char *text) {
    if (try_load(text, NULL) == PLOY_OK) return;
    fail_msg("%s", errors_seen ? errors[0].text : ploy_last_error(world)->message);
}

void run(int ticks) {
    for (int i = 0; i < ticks; i++) OK(ploy_world_tick(world, 0.25));
}

ploy_agent spawn(const char *type, const ploy_plan *doing) {
    ploy_agent agent =
        ploy_spawn(world, ploy_type_find(world, type), PLOY_DEF(ploy_spawn_def, .doing = doing));
    assert_true(agent.bits);
    return agent;
}

ploy_value field_of(ploy_agent agent, const char *name) {
    ploy_value value;
    OK(ploy_field_get(world, agent, name, &value));
    return value;
}

void set_int(ploy_agent agent, const char *name, int32_t value) {
    OK(ploy_field_set(world, agent, name, PLOY_INT(value)));
}

static PLOY_BARE_EVENT(Cue);

typedef struct cue {
    void (*action)(void);
    bool done;
} cue;

static void act_on_cue(ploy_frame *frame MAYBE_UNUSED, void *user, const void *payload MAYBE_UNUSED) {
    cue *pending = user;
    pending->action();
    pending->done = true;
}

void inside_a_callback(void (*action)(void)) {
    cue pending = {action};
    OK(ploy_event_register(world, &Cue_event));
    ploy_listener listener = ploy_listen(world, &Cue_event, PLOY_ANYONE, act_on_cue, &pending);
    OK(ploy_emit(world, &Cue_event, NULL));
    OK(ploy_unlisten(world, listener));
    assert_true(pending.done);
}

// Property tests

// A linear congruential generator, of which only the high bits are used.
uint32_t draw(uint64_t *stream, uint32_t limit) {
    *stream = *stream * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*stream >> 33) % limit;
}

static char remembered[JOURNAL_SIZE];

void remember_journal(void) {
    memcpy(remembered, lines, lines_length + 1);
}

void expect_remembered_journal(uint64_t seed, const char *program) {
    if (strcmp(lines, remembered) == 0) return;
    fprintf(stderr, "%s\nexpected:\n%s\nfound:\n%s\n", program, remembered, lines); // too long for cmocka
    fail_msg("the journals differ for seed %llu", (unsigned long long)seed);
}
