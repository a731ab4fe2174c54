// Making a program's types, events and strategies the world's. They are registered as a game's are, from
// descriptions, and then given what only a script's have.
#include "runtime/descriptions.h"
#include "vm/entries.h"
#include "vm/values.h"

typedef struct Installer {
    Registrar registrar;
    Loaded *loaded;
    Arena *arena;
    Diagnostics *diagnostics;
} Installer;

// Returns false, having said why registering a symbol has failed. It is NULL for none in particular.
static bool report_refusal(const Installer *in, const Symbol *symbol) {
    const ploy_error *error = in->registrar.error;
    if (error->status == PLOY_ERROR_MEMORY) in->arena->starved = true;
    if (in->arena->starved) return false;
    const char *why = strchr(error->message, ' ') ? strchr(error->message, ' ') + 1 : error->message;
    if (symbol)
        pl_report_name(in->diagnostics, PROBLEM_TOO_MUCH_STATE, symbol->syntax, "%s", why);
    else
        pl_report_at(in->diagnostics, PROBLEM_TOO_MUCH_STATE, NULL, (Span){0}, "%s", why);
    return false;
}

// NULL for `Agent`.
static const ploy_type *type_description(const Symbol *agent) {
    return agent->bound ? &((const Type *)agent->bound)->def : NULL;
}

// A list is its count and its items.
static const ploy_member *describe_members(const Installer *in, const Symbol *owner) {
    size_t count = 1;
    for (const Symbol *symbol = owner->members; symbol; symbol = symbol->next)
        count += symbol->type.capacity ? 2 : 1;
    ploy_member *members = pl_arena_take(in->arena, count, sizeof *members), *member = members;
    for (const Symbol *symbol = owner->members; members && symbol; symbol = symbol->next) {
        ValueType type = symbol->type;
        bool is_parameter = owner->kind == SYMBOL_STRATEGY;
        bool is_held = is_parameter && type.is_held;
        ploy_role role = !is_parameter                          ? PLOY_ROLE_FIELD
                         : type.kind == VALUE_AGENT && !is_held ? PLOY_ROLE_WEAK_PARAM
                                                                : PLOY_ROLE_PARAM;
        uint32_t skipped = type.capacity ? pl_list_items_offset(type) : 0;
        if (type.capacity)
            *member++ = (ploy_member){pl_arena_print(in->arena, "%s.count", symbol->name), PLOY_KIND_INT,
                                      role, symbol->slot.offset, sizeof(int32_t)};
        *member++ = (ploy_member){symbol->name,
                                  pl_host_kind(type),
                                  role,
                                  symbol->slot.offset + skipped,
                                  pl_type_size(type) - skipped,
                                  is_held ? type_description(type.named) : NULL,
                                  symbol->syntax->doc};
    }
    return members;
}

// The address of a description is its key, so each lives as long as the program.
static void *keep_description(const Installer *in, const void *description, size_t size) {
    void *kept = pl_arena_take(in->arena, 1, size);
    return kept && !in->arena->starved ? memcpy(kept, description, size) : NULL;
}

static bool install_event(const Installer *in, Symbol *symbol) {
    ploy_event def = {sizeof def, symbol->size, symbol->name, symbol->syntax->doc,
                      .members = describe_members(in, symbol)};
    const ploy_event *kept = keep_description(in, &def, sizeof def);
    Event *event = kept ? pl_registrar_add_event(&in->registrar, kept) : NULL;
    if (!event) return report_refusal(in, symbol);
    event->symbol = symbol;
    symbol->bound = event;
    return true;
}

static bool install_type(const Installer *in, Symbol *agent) {
    const Mind *mind = agent->mind;
    ploy_handler *handlers = pl_arena_take(in->arena, mind->handlers.count + 1, sizeof *handlers);
    for (uint32_t i = 0; handlers && i < mind->handlers.count; i++)
        handlers[i] =
            (ploy_handler){&((const Event *)mind->handlers.items[i].event->bound)->def, pl_script_hear};
    ploy_type def = {.size = sizeof def,
                     .fields_size = agent->size,
                     .name = agent->name,
                     .doc = agent->syntax->doc,
                     .members = describe_members(in, agent),
                     .base = type_description(agent->base),
                     .handlers = handlers,
                     .born = mind->born || mind->clauses.count ? pl_script_born : NULL,
                     .claim_slots = (uint32_t)mind->slots,
                     .private_fields = agent->is_private};
    const ploy_type *kept = keep_description(in, &def, sizeof def);
    Type *type = kept ? pl_registrar_add_type(&in->registrar, kept) : NULL;
    if (!type) return report_refusal(in, agent);
    type->symbol = agent;
    type->has_beats = mind->beats.count || (type->base && type->base->has_beats);
    for (uint32_t i = 0, first = type->handler_count - mind->handlers.count; i < mind->handlers.count; i++)
        type->handlers[first + i].code = mind->handlers.items[i].entry;
    agent->bound = type;
    return true;
}

// The game's own calls still reach a strategy of its own that a script overrides.
static bool install_strategy(const Installer *in, Symbol *symbol) {
    const Routine *routine = symbol->routine;
    Symbol *original = symbol->overrides ? symbol->overrides : symbol;
    ploy_strategy def = {.size = sizeof def,
                         .state_size = symbol->size,
                         .name = original->bound ? pl_arena_print(in->arena, "%s.override", symbol->name)
                                                 : symbol->name,
                         .doc = original->syntax->doc,
                         .members = describe_members(in, symbol),
                         .for_type = type_description(symbol->base),
                         .update = pl_script_update,
                         .cleanup = routine->has_defers ? pl_script_cleanup : NULL};
    const ploy_strategy *kept = keep_description(in, &def, sizeof def);
    Strategy *strategy = kept ? pl_registrar_add_strategy(&in->registrar, kept, NULL) : NULL;
    if (!strategy) return report_refusal(in, symbol);
    strategy->routine = routine;
    strategy->symbol = symbol;
    strategy->def.state_size = routine->vars_size;
    strategy->frame_class = pl_heap_class(sizeof(Frame) + routine->vars_size);
    symbol->bound = original->bound = strategy;
    return true;
}

// Its flat form is made when the registration is finished.
static bool install_idle(const Installer *in, const Symbol *agent) {
    const Strategy *idle = agent->mind->idle->bound;
    ((Type *)agent->bound)->def.idle =
        keep_description(in, &(ploy_plan){.strategy = &idle->def}, sizeof(ploy_plan));
    return !in->arena->starved;
}

static bool install_nodes(const Installer *in) {
#define PL_AS_NODE_DESCRIPTION(NAME, name) &ploy_##name##_strategy,
    static const ploy_strategy *const built_in[] = {PL_BUILT_IN_NODES(PL_AS_NODE_DESCRIPTION)};
    static const ploy_member born[] = {PLOY_FIELD(Spawning, born), {0}};
    static const ploy_strategy inner[] = {
        {sizeof *inner, sizeof(Check), "{check}"},
        {sizeof *inner, sizeof(Block), "{block}", .update = pl_block_update, .cleanup = pl_script_cleanup},
        {sizeof *inner, sizeof(Spawning), "{spawn}", .members = born, .update = pl_block_update},
    };
    static const Routine of_no_strategy = {.pc_offset = offsetof(Block, pc)};
    const Registrar *r = &in->registrar;
    for (size_t kind = 0; kind < NODE_CHECK; kind++)
        in->loaded->nodes[kind] = (const Strategy *)pl_catalog_find(&r->world->strategies, built_in[kind]);
    for (size_t kind = NODE_CHECK; kind < NODE_KINDS; kind++) {
        Strategy *strategy = pl_registrar_add_strategy(r, &inner[kind - NODE_CHECK],
                                                       kind == NODE_CHECK ? &pl_check_node : NULL);
        if (!strategy) return report_refusal(in, NULL);
        strategy->routine = &of_no_strategy;
        strategy->is_unnamed = true;
        in->loaded->nodes[kind] = strategy;
    }
    return true;
}

// `Agent` is no type of the world, and agents of the game are one too. Only a plain one needs a type, and
// every program has that, since an earlier one may have spawned some.
static bool install_plain_agent(const Installer *in) {
    static const ploy_type usual = {sizeof usual, .name = "Agent"},
                           other = {sizeof other, .name = "Agent.plain"};
    const Entry *namesake = pl_catalog_find_name(&in->registrar.world->types, usual.name);
    Type *plain = pl_registrar_add_type(&in->registrar, namesake ? &other : &usual);
    if (!plain) return report_refusal(in, NULL);
    const Bytecode *bytecode = &in->loaded->bytecode;
    for (Packing *packing = bytecode->packings.items;
         packing < bytecode->packings.items + bytecode->packings.count; packing++) {
        if (packing->symbol == in->loaded->program->agent) packing->bound = plain;
    }
    return true;
}

static bool install_all(const Installer *in) {
    const Program *program = in->loaded->program;
    bool ok = install_nodes(in) && install_plain_agent(in);
    for (uint32_t i = 0; ok && i < program->declarations.count; i++) {
        Symbol *symbol = program->declarations.items[i];
        if ((symbol->kind == SYMBOL_EVENT || symbol->kind == SYMBOL_COMMAND) && !symbol->bound)
            ok = install_event(in, symbol);
    }
    for (uint32_t i = 0; ok && i < program->agents.count; i++) {
        if (program->agents.items[i]->mind) ok = install_type(in, program->agents.items[i]);
    }
    for (uint32_t i = 0; ok && i < program->callables.count; i++) {
        Symbol *symbol = program->callables.items[i];
        if (symbol->kind == SYMBOL_STRATEGY && symbol->routine && symbol->routine->symbol == symbol)
            ok = install_strategy(in, symbol);
    }
    for (uint32_t i = 0; ok && i < program->agents.count; i++) {
        const Symbol *agent = program->agents.items[i];
        if (agent->mind && agent->mind->idle) ok = install_idle(in, agent);
    }
    return ok;
}

bool pl_install(World *world, Loaded *loaded, Diagnostics *diagnostics) {
    ploy_error error = {0};
    Installer in = {pl_registration_begin(world, "install", &error), loaded, diagnostics->arena, diagnostics};
    in.registrar.for_script = true;
    bool ok = install_all(&in);
    if (!pl_registration_finish(&in.registrar, ok)) return ok && report_refusal(&in, NULL);
    for (uint32_t i = 0; i < loaded->bytecode.packings.count; i++) {
        Packing *packing = &loaded->bytecode.packings.items[i];
        if (packing->symbol && !packing->bound) packing->bound = packing->symbol->bound;
    }
    return true;
}
