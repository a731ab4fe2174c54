// Reloading, and keeping the newest scripts in force when the world goes on from its past.
#include "base/error.h"
#include "base/hash.h"
#include "debug/debugger.h"
#include "lang/paths.h"
#include "vm/scripts.h"

enum { MOST_LINES_TOLD = 100 };

void pl_edition_drop(World *world, Edition *edition) {
    if (edition->program) pl_program_let_go(world, edition->program);
    *edition = (Edition){0};
}

void pl_edition_renew(World *world, Edition *edition) {
    if (edition->program == world->program) return;
    pl_edition_drop(world, edition);
    if (!world->program) return;
    pl_program_hold(edition->program = world->program);
    const SourceFiles *files = &world->program->program->files;
    for (uint32_t i = 0; i < files->count; i++)
        edition->hash += pl_hash(pl_hash_text(files->items[i]->name), pl_hash_text(files->items[i]->text));
}

// A recording has scripts of its own, which stand until they are edited.
bool pl_has_older_scripts(Debugger *d) {
    pl_edition_renew(d->world, &d->shown);
    return d->newest.program && d->shown.hash != d->newest.hash &&
           (!d->history.home || d->is_recording_edited);
}

// Reloading

typedef struct Revision {
    Arena *arena;
    PL_ARRAY(ploy_source) files;
    PL_ARRAY(const char *) errors, report;
} Revision;

static const ploy_source *revised_file(const Revision *revision, const char *name) {
    for (uint32_t i = 0; i < revision->files.count; i++) {
        if (strcmp(revision->files.items[i].name, name) == 0) return &revision->files.items[i];
    }
    return NULL;
}

static const char *read_revised(void *user, const char *path, ploy_file *file) {
    const ploy_source *source = revised_file(user, path);
    if (source) ploy_file_add(file, source->text, source->length);
    return source ? NULL : "the game does not have it, and the studio has not sent it";
}

static void hear_revision_error(void *user, const ploy_diagnostic *diagnostic) {
    Revision *revision = user;
    const ploy_place *place = &diagnostic->place;
    if (diagnostic->severity != PLOY_SEVERITY_ERROR || revision->errors.count == MOST_LINES_TOLD) return;
    const char *line = place->line ? pl_arena_print(revision->arena, "%s:%lu:%lu: %s", place->file,
                                                    (unsigned long)place->line, (unsigned long)place->column,
                                                    diagnostic->message)
                                   : pl_arena_print(revision->arena, "%s", diagnostic->message);
    (void)PL_PUSH(revision->arena, revision->errors, line);
}

static void hear_revision_change(void *user, const ploy_change *change) {
    Revision *revision = user;
    if (revision->report.count < MOST_LINES_TOLD)
        (void)PL_PUSH(revision->arena, revision->report, pl_arena_print(revision->arena, "%s", change->text));
}

// Loads `base` again, with the revision's files in the place of its own. Only the files that the game once
// named are sources, so one that is no longer imported goes.
static ploy_status revise(Debugger *d, Loaded *base, Revision *revision, ploy_error *error) {
    World *world = d->world;
    PL_ARRAY(ploy_source) sources = {0};
    for (uint32_t i = 0; i < base->program->files.count; i++) {
        const SourceFile *file = base->files_as_read[i];
        if (file->is_module) continue;
        if (file->is_given) (void)PL_PUSH(revision->arena, sources, (ploy_source){file->name});
        (void)PL_PUSH(revision->arena, revision->files, (ploy_source){file->name, file->text, file->length});
    }
    if (revision->arena->starved) return pl_error(error, PLOY_ERROR_MEMORY, "out of memory");
    const ploy_script_def def = {sizeof def,
                                 sources.count,
                                 sources.items,
                                 read_revised,
                                 revision,
                                 hear_revision_error,
                                 revision,
                                 .stand_ins = base->allows_stand_ins,
                                 .max_source_bytes = base->max_source_bytes,
                                 .max_task_bytes = base->max_task_bytes,
                                 .max_setup_steps = base->max_setup_steps,
                                 .max_effects = base->max_effects,
                                 .report = hear_revision_change,
                                 .report_user = revision};
    *error = (ploy_error){0};
    world->worker.error = (ploy_error){.message = "the game has refused them"};
    pl_program_hold(base);
    ploy_status status = d->def.reload ? d->def.reload(d->def.user, &world->host, &def, error)
                                       : ploy_script_reload(&world->host, &def);
    pl_program_let_go(world, base);
    d->has_jumped |= !status || status == PLOY_ERROR_MEMORY;
    if (!status) return PLOY_OK;
    ploy_error cause = *error->message ? *error : world->worker.error;
    return pl_error(error, status, "%s", pl_without_function(cause.message));
}

bool pl_take_newest_scripts(Debugger *d) {
    if (!pl_has_older_scripts(d)) return true;
    Arena arena = {*pl_debugger_allocator(d)};
    ploy_status status = revise(d, d->newest.program, &(Revision){&arena}, &d->trouble);
    pl_arena_free(&arena);
    return !status;
}

static void take_given_files(Question *q, Revision *revision) {
    const Json *files = pl_given(q, q->takes, "files", JSON_ARRAY);
    if (files->count > MOST_FILES) pl_refuse(q, "A program has %d files at most.", MOST_FILES);
    for (const Json *file = files->first; file && !q->refusal; file = file->next) {
        const char *name = pl_path_resolve(q->arena, "", pl_given_text(q, file, "name"));
        const Json *text = pl_given(q, file, "text", JSON_STRING);
        (void)PL_PUSH(q->arena, revision->files, (ploy_source){name, text->string, text->count});
    }
}

static void refuse_revision(Question *q, const Revision *revision, const ploy_error *error) {
    size_t size = 1;
    for (uint32_t i = 0; i < revision->errors.count; i++) size += strlen(revision->errors.items[i]) + 1;
    Text text = pl_text(pl_arena_take(q->arena, size, 1), size);
    for (uint32_t i = 0; i < revision->errors.count; i++)
        pl_text_add(&text, i ? "\n%s" : "%s", revision->errors.items[i]);
    if (text.bytes && text.length)
        pl_refuse(q, "%s", text.bytes);
    else
        pl_refuse(q, "The scripts cannot be reloaded: %s.", error->message);
}

void pl_on_reload(Debugger *d, Question *q) {
    Revision revision = {q->arena};
    take_given_files(q, &revision);
    uint32_t count = 0;
    const Breakpoint *breakpoints =
        pl_is_given(q->takes, "breakpoints") ? pl_given_breakpoints(q, &count) : NULL;
    Loaded *base = pl_has_older_scripts(d) ? d->newest.program : d->world->program;
    if (!base) pl_refuse(q, "This game has no scripts.");
    if (q->refusal || !base) return;
    ploy_error error;
    if (revise(d, base, &revision, &error)) {
        refuse_revision(q, &revision, &error);
        return;
    }
    d->trouble.status = PLOY_OK;
    if (breakpoints) pl_set_breakpoints(d, q, breakpoints, count);
    pl_json_object(q->out, "status");
    pl_write_status(d, q->out);
    pl_json_end_object(q->out);
    pl_json_array(q->out, "report");
    for (uint32_t i = 0; i < revision.report.count; i++)
        pl_json_string(q->out, NULL, revision.report.items[i]);
    pl_json_end_array(q->out);
}
