// Describing the game's types, events and strategies by their declarations, for hosts without C's macros.
#include "base/error.h"
#include "runtime/members.h"
#include "vm/scripts.h"

// One declaration on its way to a description. That lies in the arena, since its address is its handle.
typedef struct Declaring {
    ploy_world *world;
    Arena *arena;
    const char *function;
    const Syntax *syntax;
    ploy_member *members;
    uint32_t count, size, alignment;
} Declaring;

static ploy_status refuse_declaration(const Declaring *d, const Syntax *part, const char *fault) {
    return pl_fail(d->world, PLOY_ERROR_FORMAT, "%s: `%.100s` %s", d->function, part->name, fault);
}

static const Syntax *body_items(const Syntax *syntax) {
    return syntax->body ? syntax->body->items : NULL;
}

static ploy_status begin_declaring(Declaring *d, const char *word, const char *declaration,
                                   const char *example) {
    ploy_status status = pl_needs_whole_world(d->world, d->function);
    if (status) return status;
    if (!declaration) {
        pl_fail(d->world, PLOY_ERROR_ARGUMENT, "%s: the declaration is NULL", d->function);
        return PLOY_ERROR_ARGUMENT;
    }
    Scripts *scripts = pl_scripts_of(d->world->actor.world, d->function);
    if (!scripts) return PLOY_ERROR_MEMORY;
    d->arena = &scripts->arena;
    d->arena->starved = false;
    d->syntax = pl_parse_binding(d->world, d->arena, word, declaration, example, d->function);
    if (!d->syntax) return d->arena->starved ? PLOY_ERROR_MEMORY : PLOY_ERROR_FORMAT;
    size_t most = pl_syntax_count(d->syntax->items) + pl_syntax_count(body_items(d->syntax));
    d->members = pl_arena_take(d->arena, most + 1, sizeof *d->members);
    d->alignment = 1;
    return d->members ? PLOY_OK : pl_starve(&d->world->actor, d->function);
}

static ploy_kind kind_named(const char *name) {
    static const struct {
        const char *name;
        ploy_kind kind;
    } kinds[] = {{"bool", PLOY_KIND_BOOL},      {"int", PLOY_KIND_INT},      {"float", PLOY_KIND_FLOAT},
                 {"duration", PLOY_KIND_FLOAT}, {"vec2", PLOY_KIND_VEC2},    {"vec3", PLOY_KIND_VEC3},
                 {"string", PLOY_KIND_UINT64},  {"ticket", PLOY_KIND_TICKET}};
    for (size_t i = 0; i < PL_COUNT(kinds); i++) {
        if (strcmp(kinds[i].name, name) == 0) return kinds[i].kind;
    }
    return PLOY_KIND_AGENT;
}

// The game's type that a TYPE names, or NULL. A script's could change under the description.
static const ploy_type *host_type_named(const Declaring *d, const Syntax *type) {
    const Entry *entry = type ? pl_catalog_find_name(&d->world->actor.world->types, type->name) : NULL;
    return entry && !entry->of_script ? &((const Type *)entry)->def : NULL;
}

static void align_for(Declaring *d, uint32_t alignment) {
    if (alignment > d->alignment) d->alignment = alignment;
    d->size = (d->size + alignment - 1) / alignment * alignment;
}

static const char *fault_of_default(const Declaring *d, ploy_role role) {
    if (role == PLOY_ROLE_PARAM) return "cannot have a default here; give it one in the script's declaration";
    if (d->syntax->kind == SYNTAX_AGENT)
        return "cannot have a default here; a script's type that is derived from this can give it one";
    return "cannot have a default here";
}

static ploy_status add_members(Declaring *d, const Syntax *items, ploy_role role) {
    for (const Syntax *item = items; item; item = item->next) {
        const Syntax *type = item->declared;
        bool is_variable = item->kind == SYNTAX_FIELD || (item->kind == SYNTAX_LET && (item->flags & IS_VAR));
        if ((!is_variable && item->kind != SYNTAX_PARAMETER) || !type)
            return refuse_declaration(d, d->syntax, "can have only lines like `var name: int` in its braces");
        if (item->value) return refuse_declaration(d, item, fault_of_default(d, role));
        if (type->flags & IS_LIST) return refuse_declaration(d, item, "cannot be a list here");
        ploy_kind kind = kind_named(type->name);
        if (kind == PLOY_KIND_AGENT && type->name[0] >= 'a' && !host_type_named(d, type))
            return refuse_declaration(d, type, "is no type");

        align_for(d, pl_kind_alignment(kind));
        ploy_member *member = &d->members[d->count++];
        *member =
            (ploy_member){item->name, kind, role, d->size, (uint32_t)pl_kind_size(kind), NULL, item->doc};
        d->size += member->size;
        if (kind != PLOY_KIND_AGENT || role != PLOY_ROLE_PARAM) continue;
        if (type->flags & IS_WEAK)
            member->role = PLOY_ROLE_WEAK_PARAM;
        else
            member->type = host_type_named(d, type);
    }
    return PLOY_OK;
}

// Ends the struct, and gives room for its description; or NULL, having reported that memory is short.
static void *finish_declaring(Declaring *d, size_t description_size) {
    align_for(d, d->alignment);
    void *description = pl_arena_take(d->arena, 1, description_size);
    if (!description) pl_starve(&d->world->actor, d->function);
    return description;
}

ploy_status ploy_type_bind(ploy_world *world, const char *declaration) {
    Declaring d = {.world = world, .function = __func__};
    ploy_status status = begin_declaring(&d, "agent", declaration, "Unit: Base { var hp: int }");
    if (status) return status;
    const ploy_type *base = host_type_named(&d, d.syntax->target);
    if (d.syntax->target && !base) return refuse_declaration(&d, d.syntax->target, "is no type of the game");
    for (const ploy_member *member = base ? base->members : NULL; member && member->name; member++)
        align_for(&d, pl_kind_alignment(member->kind));
    d.size = base ? base->fields_size : 0;
    if ((status = add_members(&d, d.syntax->items, PLOY_ROLE_FIELD)) != PLOY_OK) return status;

    ploy_type *type = finish_declaring(&d, sizeof *type);
    if (!type) return PLOY_ERROR_MEMORY;
    *type = (ploy_type){sizeof *type, d.size, d.syntax->name, .members = d.members, .base = base};
    return ploy_type_register(world, type, NULL);
}

ploy_status ploy_event_bind(ploy_world *world, const char *declaration) {
    Declaring d = {.world = world, .function = __func__};
    ploy_status status = begin_declaring(&d, "event", declaration, "Landed(speed: float)");
    if (!status) status = add_members(&d, d.syntax->items, PLOY_ROLE_FIELD);
    if (status) return status;

    ploy_event *event = finish_declaring(&d, sizeof *event);
    if (!event) return PLOY_ERROR_MEMORY;
    *event = (ploy_event){sizeof *event, d.size, d.syntax->name, .members = d.members};
    return ploy_event_register(world, event);
}

ploy_status ploy_strategy_bind(ploy_world *world, const char *declaration, const ploy_strategy *rest,
                               void *user) {
    Declaring d = {.world = world, .function = __func__};
    ploy_status status =
        begin_declaring(&d, "strategy", declaration, "Walk(goal: int) for Unit { var steps: int }");
    if (!status) status = add_members(&d, d.syntax->items, PLOY_ROLE_PARAM);
    if (!status) status = add_members(&d, body_items(d.syntax), PLOY_ROLE_FIELD);
    if (status) return status;

    ploy_strategy *strategy = finish_declaring(&d, sizeof *strategy);
    if (!strategy) return PLOY_ERROR_MEMORY;
    ploy_error error;
    if (pl_def_read(strategy, sizeof *strategy, rest, __func__, &error))
        return pl_fail(world, error.status, "%s", error.message);
    if (strategy->state_size && strategy->state_size != d.size)
        return pl_fail(world, PLOY_ERROR_ARGUMENT, "%s: the state of `%.100s` has %u bytes, and not %u",
                       __func__, d.syntax->name, (unsigned)d.size, (unsigned)strategy->state_size);
    strategy->size = sizeof *strategy;
    strategy->state_size = d.size;
    strategy->name = d.syntax->name;
    strategy->members = d.members;
    strategy->for_type = host_type_named(&d, d.syntax->target);
    return ploy_strategy_register(world, strategy, user);
}
