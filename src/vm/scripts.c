#include "vm/scripts.h"

#include "base/hash.h"
#include "runtime/observer.h"
#include "vm/entries.h"
#include "vm/saving.h"

static const char *script_file_name(const World *world, uint32_t index) {
    const Loaded *loaded = world->program;
    return loaded && index < loaded->program->files.count ? loaded->files_as_read[index]->name : "";
}

void pl_program_hold(Loaded *program) {
    if (program) program->holders++;
}

void pl_program_let_go(World *world, Loaded *program) {
    if (!program || --program->holders) return;
    pl_shelf_free(world, &program->shelf);
    pl_arena_free(&program->arena);
    pl_free(&world->def.allocator, program, 1, sizeof *program);
}

void pl_program_switch_to(World *world, Loaded *program) {
    Loaded *before = world->program;
    if (program == before) return;
    if (before) pl_shelf_stow(world, &before->shelf);
    if (program) pl_shelf_unstow(world, &program->shelf);
    world->program = program;
    pl_program_hold(program);
    PL_SHOW(world->observer, program_switched, world);
    pl_program_let_go(world, before);
}

static void free_scripts(World *world) {
    pl_program_switch_to(world, NULL);
    pl_arena_free(&world->scripts->arena);
    PL_ARRAY_FREE(&world->def.allocator, world->scripts->from_think);
    pl_free(&world->def.allocator, world->scripts, 1, sizeof *world->scripts);
}

static const ScriptHooks script_hooks = {
    .goes_on = pl_script_goes_on,
    .update_lane = pl_script_update_lane,
    .recheck = pl_script_recheck,
    .beat = pl_script_beat,
    .hear = pl_script_hear_clause,
    .filter = pl_script_filter,
    .hash_frame = pl_script_hash_frame,
    .hash_constants = pl_constants_hash,
    .describe_frame = pl_script_describe_frame,
    .print_fields = pl_script_print_fields,
    .hold = pl_program_hold,
    .let_go = pl_program_let_go,
    .switch_to = pl_program_switch_to,
    .constants = pl_constants_bytes,
    .restore_constants = pl_constants_restore,
    .catch_up_on_strings = pl_strings_catch_up,
    .file_name = script_file_name,
    .free = free_scripts,
    .parts = &pl_script_saving,
};

Scripts *pl_scripts_of(World *world, const char *function) {
    if (world->scripts) return world->scripts;
    world->scripts = pl_alloc(&world->def.allocator, 1, sizeof *world->scripts);
    if (!world->scripts) {
        pl_starve(&world->host.actor, function);
        return NULL;
    }
    world->scripts->arena.allocator = world->def.allocator;
    world->script_hooks = &script_hooks;
    return world->scripts;
}

Loaded *pl_loaded_for(const ploy_context *context, const char *function) {
    if (context && context->actor.world->program) return context->actor.world->program;
    if (context)
        pl_fail(context, PLOY_ERROR_ARGUMENT, "%s: the world has no scripts; call ploy_script_load",
                function);
    return NULL;
}

Symbol *pl_loaded_find(const Loaded *loaded, SymbolKind kind, const char *name) {
    if (!name) return NULL;
    const KeyedArray *names = &loaded->names;
    uint64_t key = pl_hash_text(name);
    for (uint32_t at = pl_keyed_find(names->items, names->count, key);
         at < names->count && names->items[at].key == key; at++) {
        Symbol *symbol = loaded->program->declarations.items[names->items[at].value];
        if (symbol->kind == kind && strcmp(symbol->name, name) == 0) return symbol;
    }
    return NULL;
}

const ploy_declaration *ploy_script_declaration(ploy_context *context, uint32_t index) {
    const Loaded *loaded = context ? context->actor.world->program : NULL;
    return loaded && index < loaded->declarations.count ? &loaded->declarations.items[index] : NULL;
}
