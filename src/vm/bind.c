// What the host offers to scripts before they are loaded: functions and modules.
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
