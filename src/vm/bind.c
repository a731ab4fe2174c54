// What the host offers to scripts before they are loaded: functions and modules. And strings.
#include "runtime/crew.h"
#include "runtime/watches.h"
#include "runtime/witness.h"
#include "vm/scripts.h"

_Static_assert((int)PLOY_MAX_FUNCTION_PARAMS == MOST_HOST_FUNCTION_PARAMS, "one limit");

// The world's scripts; or NULL, having reported why nothing can be bound.
static Scripts *open_for_binding(ploy_world *world, const char *function) {
    Scripts *scripts = pl_scripts_of(world->actor.world, function);
    if (scripts) scripts->arena.starved = false;
    if (!scripts || !world->actor.world->program) return scripts;
    pl_fail(world, PLOY_ERROR_REFUSED, "%s: the scripts are loaded already; call this before", function);
    return NULL;
}

const Syntax *pl_parse_binding(ploy_world *world, Arena *arena, const char *word, const char *declaration,
                               const char *example, const char *function) {
    Diagnostics diagnostics = {.arena = arena};
    const char *text = pl_arena_print(arena, "host %s %s", word, declaration);
    const SourceFile *file = pl_parse(&diagnostics, "", text, strlen(text));
    if (arena->starved) {
        pl_starve(&world->actor, function);
        return NULL;
    }
    const Syntax *syntax = file->syntax->items;
    if (!diagnostics.errors && !syntax->next &&
        (syntax->kind != SYNTAX_FUNCTION || (syntax->declared && !syntax->body)))
        return syntax;
    pl_fail(world, PLOY_ERROR_FORMAT, "%s: `%.80s` is not like `%s`%s%.100s", function, declaration, example,
            diagnostics.errors ? ": " : "", diagnostics.errors ? diagnostics.list.items[0]->message : "");
    return NULL;
}

ploy_status ploy_function_bind(ploy_world *world, const char *declaration, ploy_function_fn *function,
                               void *user) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    if (!declaration || !function)
        return pl_fail(world, PLOY_ERROR_ARGUMENT,
                       "ploy_function_bind: the declaration or the function is NULL");
    Scripts *scripts = open_for_binding(world, __func__);
    const Syntax *syntax = scripts ? pl_parse_binding(world, &scripts->arena, "fn", declaration,
                                                      "name(x: int) -> bool", __func__)
                                   : NULL;
    if (!syntax) return ploy_last_error(world)->status;

    for (uint32_t i = 0; i < scripts->functions.count; i++) {
        const Binding *other = scripts->functions.items[i];
        if (strcmp(other->syntax->name, syntax->name) != 0) continue;
        if (other->function == function && other->user == user &&
            strcmp(other->declaration, declaration) == 0)
            return PLOY_OK;
        return pl_fail(world, PLOY_ERROR_ARGUMENT, "ploy_function_bind: another `%s` is bound already",
                       syntax->name);
    }
    Binding *binding = PL_NEW(&scripts->arena, Binding);
    if (!binding || !PL_PUSH(&scripts->arena, scripts->functions, binding))
        return pl_starve(&world->actor, __func__);
    *binding = (Binding){syntax, syntax->file->text + strlen("host fn "), function, user};
    return PLOY_OK;
}

ploy_status ploy_module_bind(ploy_world *world, const char *name, const char *text) {
    ploy_status status = pl_needs_whole_world(world, __func__);
    if (status) return status;
    if (!name || !*name || !text)
        return pl_fail(world, PLOY_ERROR_ARGUMENT, "ploy_module_bind: it needs a name and a text");
    Scripts *scripts = open_for_binding(world, __func__);
    if (!scripts) return ploy_last_error(world)->status;

    for (uint32_t i = 0; i < scripts->modules.count; i++) {
        const ploy_source *other = &scripts->modules.items[i];
        if (strcmp(other->name, name) != 0) continue;
        if (strcmp(other->text, text) == 0) return PLOY_OK;
        return pl_fail(world, PLOY_ERROR_ARGUMENT, "ploy_module_bind: another `%.100s` is bound already",
                       name);
    }
    Arena *arena = &scripts->arena;
    ploy_source module = {pl_arena_text(arena, name, strlen(name)), pl_arena_text(arena, text, strlen(text)),
                          0};
    return !arena->starved && PL_PUSH(arena, scripts->modules, module) ? PLOY_OK
                                                                       : pl_starve(&world->actor, __func__);
}

ploy_status ploy_announce(ploy_context *context) {
    ploy_status status = pl_may_change_now(context, __func__);
    if (status) return status;
    pl_watchers_stir_all(context->actor.world, UINT64_C(1) << MARK_ANNOUNCED);
    pl_witness(context->actor.world, DEED_ANNOUNCE, NULL);
    return PLOY_OK;
}

uint64_t ploy_string(const char *text) {
    return text ? pl_string_value(text) : 0;
}

// In think other workers may be reading what the program knows. False if memory is short.
static bool learn_later(World *world, const char *text) {
    size_t size = strlen(text) + 1;
    pl_crew_lock(world);
    char *copy = pl_buffer_add(&world->def.allocator, &world->scripts->unlearned, size);
    if (copy) memcpy(copy, text, size);
    pl_crew_unlock(world);
    return copy != NULL;
}

// If memory is short they all stay, for the next time.
void pl_strings_catch_up(World *world) {
    Buffer *texts = &world->scripts->unlearned;
    if (!world->program) return;
    for (size_t at = 0; at < texts->count;) {
        const char *text = (const char *)texts->items + at;
        if (!pl_loaded_learn_string(world->program, (KnownString){ploy_string(text), text})) return;
        at += pl_padded(strlen(text) + 1);
    }
    texts->count = 0;
}

uint64_t ploy_string_intern(ploy_context *context, const char *text) {
    uint64_t value = ploy_string(text);
    if (!value || !context || !context->actor.world->scripts || *ploy_string_text(context, value))
        return value;
    World *world = context->actor.world;
    bool is_kept = world->program && world->phase != PHASE_THINK
                       ? pl_loaded_learn_string(world->program, (KnownString){value, text})
                       : learn_later(world, text);
    if (!is_kept) pl_fail(context, PLOY_ERROR_MEMORY, "ploy_string_intern: out of memory");
    return value;
}

const char *ploy_string_text(ploy_context *context, uint64_t string) {
    const Loaded *loaded = context ? context->actor.world->program : NULL;
    return loaded ? pl_loaded_string(loaded, string) : "";
}
