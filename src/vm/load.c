// Loading a program: parsing, checking, linking, generating and installing it, and running its `setup`.
#include <stdlib.h>

#include "base/error.h"
#include "base/hash.h"
#include "runtime/crew.h"
#include "runtime/witness.h"
#include "vm/machine.h"
#include "vm/saving.h"

enum { USUAL_TASK_BYTES = 1 << 20, USUAL_SETUP_STEPS = 100000000 };

static ploy_status read_script_def(ploy_world *world, ploy_script_def *own, const ploy_script_def *def,
                                   const char *function) {
    ploy_status status = pl_needs_whole_world(world, function);
    if (!status) status = pl_def_for(world, own, sizeof *own, def, function);
    if (status) return status;
    bool has_sources = own->sources && own->source_count;
    for (uint32_t i = 0; has_sources && i < own->source_count; i++)
        has_sources = own->sources[i].name != NULL;
    if (!has_sources)
        return pl_fail(world, PLOY_ERROR_ARGUMENT,
                       "%s: it needs `sources`, each with a name, and their count", function);
    if (own->max_source_bytes > MOST_SOURCE_BYTES)
        return pl_fail(world, PLOY_ERROR_ARGUMENT, "%s: max_source_bytes can be 1 GiB at most", function);
    if (!own->max_source_bytes) own->max_source_bytes = USUAL_SOURCE_BYTES;
    if (!own->max_task_bytes) own->max_task_bytes = USUAL_TASK_BYTES;
    if (!own->max_setup_steps) own->max_setup_steps = USUAL_SETUP_STEPS;
    return pl_scripts_of(world->actor.world, function) ? PLOY_OK : PLOY_ERROR_MEMORY;
}

// What the host can look up

static int compare_keys(const void *a, const void *b) {
    const Keyed *first = a, *second = b;
    // A later declaration hides a built-in one.
    if (first->key == second->key) return (first->value < second->value) - (first->value > second->value);
    return first->key > second->key ? 1 : -1;
}

static void list_declarations(Loaded *loaded) {
    static const ploy_declared kinds[] = {
        [SYMBOL_AGENT] = PLOY_DECLARED_AGENT,       [SYMBOL_ENUM] = PLOY_DECLARED_ENUM,
        [SYMBOL_OPAQUE] = PLOY_DECLARED_OPAQUE,     [SYMBOL_EVENT] = PLOY_DECLARED_EVENT,
        [SYMBOL_COMMAND] = PLOY_DECLARED_COMMAND,   [SYMBOL_STRATEGY] = PLOY_DECLARED_STRATEGY,
        [SYMBOL_FUNCTION] = PLOY_DECLARED_FUNCTION, [SYMBOL_CONSTANT] = PLOY_DECLARED_CONSTANT,
        [SYMBOL_TEST] = PLOY_DECLARED_TEST};
    const Symbols *symbols = &loaded->program->declarations;
    for (uint32_t i = 0; i < symbols->count; i++) {
        const Symbol *symbol = symbols->items[i];
        const Syntax *syntax = symbol->syntax;
        if (symbol->kind == SYMBOL_SETUP || symbol->overrides || symbol->is_built_in) continue;
        (void)PL_PUSH(&loaded->arena, loaded->names, (Keyed){pl_hash_text(symbol->name), i});
        ploy_declaration declaration = {kinds[symbol->kind], symbol->is_host, symbol->name,
                                        syntax->doc ? syntax->doc : "",
                                        pl_file_place(syntax->file, syntax->name_span)};
        (void)PL_PUSH(&loaded->arena, loaded->declarations, declaration);
    }
    if (loaded->names.count) qsort(loaded->names.items, loaded->names.count, sizeof(Keyed), compare_keys);
}

// Compiling

static void make_room_for_scenes(World *world, Loaded *loaded) {
    uint32_t most = 0;
    for (uint32_t i = 0; i < loaded->program->declarations.count; i++) {
        const Symbol *symbol = loaded->program->declarations.items[i];
        bool is_scene = symbol->kind == SYMBOL_SETUP || symbol->kind == SYMBOL_TEST;
        if (is_scene && symbol->routine && symbol->routine->vars_size > most)
            most = symbol->routine->vars_size;
    }
    loaded->scene_vars = pl_arena_take(&loaded->arena, most, 1);
    size_t most_events = world->events.entries.count + loaded->program->declarations.count;
    if (loaded->test.symbol)
        loaded->test.raised = pl_arena_take(&loaded->arena, most_events + 1, sizeof(int32_t));
    PL_FOR_EACH_WORKER(world, worker) {
        if (!worker->spent_in_lane)
            worker->spent_in_lane = pl_alloc(&world->def.allocator, SHARD_ROWS, sizeof(Spent));
        loaded->arena.starved |= !worker->spent_in_lane;
    }
}

static ploy_status check_sources(World *world, Loaded *loaded, const ploy_script_def *def,
                                 Diagnostics *diagnostics) {
    const Scripts *scripts = world->scripts;
    Origins origins = {def->sources, scripts->modules.items, def->source_count,    scripts->modules.count,
                       def->read,    def->read_user,         def->max_source_bytes};
    SourceFiles files = pl_parse_all(diagnostics, &origins);
    if (files.lacks_source) return PLOY_ERROR_FILE;
    const Program *program = loaded->program = loaded->arena.starved ? NULL : pl_check(diagnostics, files);
    if (!program || loaded->arena.starved || diagnostics->errors) return PLOY_ERROR_FORMAT;

    loaded->files_as_read = pl_arena_take(&loaded->arena, files.count, sizeof *loaded->files_as_read);
    for (uint32_t i = 0; loaded->files_as_read && i < files.count; i++)
        loaded->files_as_read[files.items[i]->index] = files.items[i];
    list_declarations(loaded);
    Symbol *test = def->test ? pl_loaded_find(loaded, SYMBOL_TEST, def->test) : NULL;
    if (def->test && !test) return PLOY_ERROR_ARGUMENT;
    loaded->test.symbol = test;
    pl_choose_overrides(program, test);
    return PLOY_OK;
}

static bool generate_into(World *world, Loaded *loaded, const ploy_script_def *def,
                          Diagnostics *diagnostics) {
    const Program *program = loaded->program;
    Symbol *test = (Symbol *)loaded->test.symbol;
    pl_link_to_host(world, program, def->stand_ins, diagnostics);
    const Bytecode *bytecode =
        diagnostics->errors ? NULL : pl_generate(diagnostics, program, test, def->max_task_bytes);
    if (!bytecode) return false;

    loaded->bytecode = *bytecode;
    pl_check_private_reads(bytecode, diagnostics);
    make_room_for_scenes(world, loaded);
    return !diagnostics->errors && !loaded->arena.starved;
}

// Compiles and installs a program, and leaves its entries on its shelf.
static ploy_status compile_and_shelve(World *world, Loaded *loaded, const ploy_script_def *def,
                                      Diagnostics *diagnostics) {
    ploy_status status = check_sources(world, loaded, def, diagnostics);
    if (status) return status;
    // No hook is called while the world's own program is out of the way.
    if (world->program) pl_shelf_stow(world, &world->program->shelf);
    if (!generate_into(world, loaded, def, diagnostics) || !pl_install(world, loaded, diagnostics)) {
        status = PLOY_ERROR_FORMAT;
    } else if (pl_shelf_create(world, &loaded->shelf)) {
        pl_shelf_stow(world, &loaded->shelf);
    } else {
        pl_script_entries_drop(world);
        loaded->arena.starved = true;
    }
    if (world->program) pl_shelf_unstow(world, &world->program->shelf);
    return status;
}

Loaded *pl_program_build(World *world, const ploy_script_def *def, const char *function) {
    ploy_error error = {0};
    Loaded *loaded = pl_alloc(&world->def.allocator, 1, sizeof *loaded);
    if (!loaded) {
        pl_error(&world->worker.error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
        return NULL;
    }
    *loaded = (Loaded){.arena.allocator = world->def.allocator,
                       .interned = &world->scripts->interned,
                       .max_source_bytes = def->max_source_bytes,
                       .max_task_bytes = def->max_task_bytes,
                       .max_setup_steps = def->max_setup_steps,
                       .max_effects = def->max_effects,
                       .allows_stand_ins = def->stand_ins,
                       .holders = 1};
    Diagnostics diagnostics = {.arena = &loaded->arena};
    // The hooks must not change the world under the compiler.
    bool was_loading = world->loading;
    world->loading = true;
    ploy_status status = compile_and_shelve(world, loaded, def, &diagnostics);
    if (!loaded->arena.starved)
        pl_diagnostics_deliver(&diagnostics, def->diagnose, def->diagnose_user, &error);
    world->loading = was_loading;
    if (!status && !loaded->arena.starved) return loaded;

    if (loaded->arena.starved)
        pl_error(&error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    else if (status == PLOY_ERROR_ARGUMENT)
        pl_error(&error, status, "%s: the scripts have no test \"%.100s\"", function, def->test);
    else
        error.status = status;
    world->worker.error = error;
    pl_program_let_go(world, loaded);
    return NULL;
}

ploy_status pl_program_refuse(World *world, const ploy_script_def *def) {
    ploy_status status = world->worker.error.status;
    // With a hook of its own, the host has heard it all.
    bool is_told = def->diagnose && (status == PLOY_ERROR_FORMAT || status == PLOY_ERROR_FILE);
    return is_told ? status : pl_fail_as_set(&world->host);
}

// Running `setup`

static ploy_status run_setups(World *world) {
    const Loaded *loaded = world->program;
    ploy_status status = PLOY_OK;
    world->worker.starved = false;
    for (uint32_t i = 0; i < loaded->program->declarations.count; i++) {
        const Symbol *setup = loaded->program->declarations.items[i];
        if (setup->kind != SYMBOL_SETUP) continue;
        ploy_context context = world->host;
        Scratch scratch;
        Machine m;
        pl_machine_begin(&m, &context, &scratch, &(Spent){0});
        m.bases[SPACE_VARS] = loaded->scene_vars;
        m.most_steps = loaded->max_setup_steps;
        pl_machine_run(&m, m.code + setup->routine->entry);
        if (m.ending.outcome == PLOY_MISUSED) {
            world->broken = true;
            return pl_fail(&world->host, PLOY_ERROR_MEMORY,
                           "out of memory in the middle of `setup`; the world is broken, and must be "
                           "restored, loaded or freed");
        }
        if (m.ending.outcome) pl_trace(&context.actor, PLOY_TRACE_FAILED, &m.ending, NULL);
        if (m.ending.outcome == PLOY_RUNAWAY)
            status = pl_error(&world->worker.error, PLOY_ERROR_LIMIT,
                              "`setup` has gone past max_setup_steps or max_agents");
    }
    return status;
}

ploy_status ploy_script_setup(ploy_world *world) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    const Loaded *loaded = pl_loaded_for(world, __func__);
    if (loaded && loaded->test.symbol)
        return pl_fail(world, PLOY_ERROR_REFUSED, "ploy_script_setup: this world is for a test");
    return loaded ? run_setups(world->actor.world) : PLOY_ERROR_ARGUMENT;
}

ploy_status ploy_script_load(ploy_world *handle, const ploy_script_def *def) {
    ploy_script_def own;
    ploy_status status = read_script_def(handle, &own, def, __func__);
    if (status) return status;
    World *world = handle->actor.world;

    if (world->program)
        return pl_fail(handle, PLOY_ERROR_REFUSED,
                       "ploy_script_load: the world has its program; load all files in one call, or call "
                       "ploy_script_reload");
    Loaded *loaded = pl_program_build(world, &own, __func__);
    if (!loaded) return pl_program_refuse(world, &own);
    pl_witness(world, DEED_PREPARE, NULL);
    pl_program_switch_to(world, loaded);
    pl_program_let_go(world, loaded);
    pl_constants_compute(world);
    pl_witness(world, DEED_RELOAD, NULL);
    if (own.test || own.skip_setup) return PLOY_OK;
    return run_setups(world) == PLOY_ERROR_MEMORY ? PLOY_ERROR_MEMORY : PLOY_OK;
}

ploy_status ploy_script_reload(ploy_world *handle, const ploy_script_def *def) {
    ploy_script_def own;
    ploy_status status = read_script_def(handle, &own, def, __func__);
    if (status) return status;
    World *world = handle->actor.world;
    if (pl_shelf_may_switch(world, __func__)) return pl_fail_as_set(handle);
    if (own.test || (world->program && world->program->test.symbol))
        return pl_fail(handle, PLOY_ERROR_REFUSED, "ploy_script_reload: a test needs a world of its own");
    Loaded *loaded = pl_program_build(world, &own, __func__);
    if (!loaded) return pl_program_refuse(world, &own);

    Report report = pl_report_begin(world, own.report, own.report_user);
    if (!own.destroy_unknown) status = pl_script_may_reload(world, loaded, __func__);
    if (!status) {
        pl_witness(world, DEED_PREPARE, NULL);
        status = pl_script_reload(world, loaded, &report, __func__);
        pl_witness(world, status ? DEED_LOAD : DEED_RELOAD, NULL);
    }
    pl_program_let_go(world, loaded);
    pl_report_end(world, &report, !status);
    return status ? pl_fail_as_set(handle) : PLOY_OK;
}

ploy_status ploy_script_enable(ploy_world *world) {
    ploy_status status = pl_needs_host(world, __func__);
    return status || pl_scripts_of(world->actor.world, __func__) ? status : PLOY_ERROR_MEMORY;
}

// An error is an entry of the trace. A warning is shown as one, but is not counted.
static void diagnose_to_log(void *user, const ploy_diagnostic *diagnostic) {
    World *world = user;
    char text[1000];
    size_t length = strlen(diagnostic->text);
    Text lines = pl_text(text, sizeof text);
    pl_text_add(&lines, "%.*s", (int)(length ? length - 1 : 0), diagnostic->text);
    world->worker.traced[PLOY_TRACE_ERROR] += diagnostic->severity == PLOY_SEVERITY_ERROR;
    if (pl_logs(world, PLOY_TRACE_ERROR))
        pl_trace_log(&world->host.actor, PLOY_TRACE_ERROR, &(Ending){0}, text);
}

static ploy_script_def def_for_file(ploy_world *world, const ploy_source *source) {
    return (ploy_script_def){sizeof(ploy_script_def),
                             1,
                             source,
                             ploy_read_from_disk,
                             .diagnose = diagnose_to_log,
                             .diagnose_user = world ? world->actor.world : NULL};
}

ploy_status ploy_script_load_file(ploy_world *world, const char *path) {
    ploy_source source = {.name = path};
    ploy_script_def def = def_for_file(world, &source);
    return ploy_script_load(world, &def);
}

ploy_status ploy_script_reload_file(ploy_world *world, const char *path, ploy_report_fn *report,
                                    void *report_user) {
    ploy_source source = {.name = path};
    ploy_script_def def = def_for_file(world, &source);
    def.report = report;
    def.report_user = report_user;
    return ploy_script_reload(world, &def);
}
