#include "runtime/descriptions.h"

#include "base/error.h"
#include "runtime/crew.h"
#include "runtime/members.h"
#include "runtime/shelf.h"

enum { MOST_BASES = 32 };

void *pl_registrar_starved(const Registrar *r) {
    pl_error(r->error, PLOY_ERROR_MEMORY, "%s: out of memory", r->function);
    return NULL;
}

static void *registrar_refuses(const Registrar *r, const char *name, const char *fault) {
    pl_error(r->error, PLOY_ERROR_ARGUMENT, "%s: %.60s %s", r->function, name, fault);
    return NULL;
}

static bool fits_limit(const Registrar *r, const char *name, const char *what, size_t amount, size_t most) {
    if (amount <= most) return true;
    pl_error(r->error, PLOY_ERROR_LIMIT, "%s: %.60s would make %zu %s, and the limit is %zu", r->function,
             name, amount, what, most);
    return false;
}

// Reads a description of any kind into `def`.
static bool read_description(const Registrar *r, void *def, size_t size, const void *description,
                             ploy_described kind) {
    if (!description) return registrar_refuses(r, "the description", "is NULL");
    if (pl_def_read(def, size, description, r->function, r->error)) return false;
    if (!pl_name_is_valid(pl_description_name(def)))
        return registrar_refuses(r, "the description", "needs a name of 1 to 127 bytes without spaces");
    if (!r->for_script && pl_description_is_vacant(r->world, description))
        return registrar_refuses(r, pl_description_name(def),
                                 "was a script's, and the scripts have it no more");
    if (pl_description_kind(def) && pl_description_kind(def) != kind)
        return registrar_refuses(r, pl_description_name(def),
                                 "is another kind of description than is needed here");
    return true;
}

// The entry that this very description was registered as, or NULL.
static Entry *known_entry(const Catalog *catalog, const void *description, const char *name) {
    Entry *entry = pl_catalog_find(catalog, description);
    return entry && strcmp(entry->name, name) == 0 ? entry : NULL;
}

static Entry *add_entry(const Registrar *r, Catalog *catalog, size_t size, size_t copy_offset,
                        const void *description, const char *name) {
    if (pl_catalog_find_name(catalog, name))
        return registrar_refuses(r, name, "is the name of another description; define each only once");
    Entry *entry = r->for_script ? pl_catalog_reoccupy(catalog, description, name) : NULL;
    if (entry) return entry;
    if (!fits_limit(r, name, "of its kind", catalog->entries.count + 1, PLOY_MAX_REGISTERED)) return NULL;
    entry = pl_catalog_add(r->allocator, catalog, size, copy_offset, description, name);
    if (entry) entry->of_script = r->for_script;
    return entry ? entry : pl_registrar_starved(r);
}

// Checks a list of members, and gives the entry its own copy, after those that it inherits.
static const ploy_member *own_members(const Registrar *r, Entry *entry, const ploy_member *inherited,
                                      uint32_t start, const ploy_member *members, uint32_t size) {
    if (!r->for_script && pl_members_check(members, start, size, entry->name, r->function, r->error))
        return NULL;
    size_t first = pl_members_count(inherited), count = pl_members_count(members);
    ploy_member *all = pl_entry_own(r->allocator, entry, NULL, (first + count + 1) * sizeof *all);
    if (!all) return pl_registrar_starved(r);
    pl_copy_or_zero(all, inherited, first * sizeof *all);
    pl_copy_or_zero(all + first, members, count * sizeof *all);
    for (size_t i = first; i < first + count; i++) {
        if (!r->for_script && pl_member_find(inherited, all[i].name))
            return registrar_refuses(r, all[i].name, "is the name of a field of the base too");
        if (!pl_entry_own_text(r->allocator, entry, &all[i].name) ||
            !pl_entry_own_text(r->allocator, entry, &all[i].doc))
            return pl_registrar_starved(r);
    }
    return all;
}

Event *pl_registrar_add_event(const Registrar *r, const ploy_event *description) {
    ploy_event def;
    if (!read_description(r, &def, sizeof def, description, PLOY_DESCRIBES_EVENT)) return NULL;
    Catalog *catalog = &r->world->events;
    Event *event = (Event *)known_entry(catalog, description, def.name);
    if (event) return event;
    if (!fits_limit(r, def.name, "bytes of payload", def.payload_size, PLOY_MAX_PAYLOAD)) return NULL;
    event = (Event *)add_entry(r, catalog, sizeof *event, offsetof(Event, def), description, def.name);
    if (!event) return NULL;

    def.size = sizeof def;
    def.describes = PLOY_DESCRIBES_EVENT;
    def.name = event->entry.name;
    def.members = own_members(r, &event->entry, NULL, 0, def.members, def.payload_size);
    if (!def.members) return NULL;
    if (!pl_entry_own_text(r->allocator, &event->entry, &def.doc)) return pl_registrar_starved(r);
    event->def = def;
    return event;
}

static size_t count_handlers(const ploy_handler *handlers) {
    size_t count = 0;
    while (handlers && (handlers[count].event || handlers[count].hear || handlers[count].where)) count++;
    return count;
}

// Completes one handler of `type`, or else of a strategy with these members.
static bool own_handler(const Registrar *r, Entry *entry, const Type *type, const ploy_member *members,
                        ploy_handler *def, Handler *handler) {
    if (!def->event) return registrar_refuses(r, entry->name, "has a handler without an event");
    if (!def->hear == !def->where)
        return registrar_refuses(r, entry->name, "has a handler that needs one of `hear` and `where`");
    if (type && (def->where || def->from || def->manual))
        return registrar_refuses(r, entry->name,
                                 "is a type; `where`, `from` and `manual` are for strategies");
    const ploy_member *from = def->from ? pl_member_find(members, def->from) : NULL;
    if (def->from && (!from || from->kind != PLOY_KIND_AGENT || from->size != sizeof(ploy_agent)))
        return registrar_refuses(r, entry->name,
                                 "has a handler whose `from` is no agent member of its state");
    const Event *event = pl_registrar_add_event(r, def->event);
    if (!event) return false;
    def->event = &event->def;
    def->from = from ? from->name : NULL;
    *handler =
        (Handler){def->hear,   def->where, type, event->entry.id, from ? (uint16_t)from->offset : NO_OFFSET,
                  def->manual, 0};
    return true;
}

// Replaces *list with the entry's own copy, which begins with its base's, and returns their working form.
static Handler *own_handlers(const Registrar *r, Entry *entry, const Type *type, const ploy_member *members,
                             const ploy_handler **list, uint32_t *count) {
    const Type *base = type ? type->base : NULL;
    size_t first = base ? base->handler_count : 0, total = first + count_handlers(*list);
    if (!fits_limit(r, entry->name, "handlers", total, PLOY_MAX_HANDLERS)) return NULL;
    ploy_handler *defs = pl_entry_own(r->allocator, entry, NULL, (total + 1) * sizeof *defs);
    Handler *handlers = pl_entry_own(r->allocator, entry, NULL, total * sizeof *handlers);
    if (!defs || !handlers) return pl_registrar_starved(r);
    for (size_t i = 0; i < total; i++) {
        defs[i] = i < first ? base->def.handlers[i] : (*list)[i - first];
        if (i < first)
            handlers[i] = base->handlers[i];
        else if (!own_handler(r, entry, type, members, &defs[i], &handlers[i]))
            return NULL;
    }
    *list = defs;
    *count = (uint32_t)total;
    return handlers;
}

static bool complete_type(const Registrar *r, Type *type, ploy_type def) {
    static const Type no_base = {.def = {.claim_slots = 1}};
    const Type *base = type->base ? type->base : &no_base;
    Entry *entry = &type->entry;
    if (!def.fields_size) def.fields_size = base->def.fields_size;
    if (def.fields_size < base->def.fields_size)
        return registrar_refuses(r, entry->name,
                                 "is smaller than its base; begin its struct with the base's");
    if (!fits_limit(r, entry->name, "bytes of fields", def.fields_size, PLOY_MAX_FIELDS)) return false;

    def.size = sizeof def;
    def.describes = PLOY_DESCRIBES_TYPE;
    def.name = entry->name;
    def.base = type->base ? &base->def : NULL;
    def.private_fields = def.private_fields || base->def.private_fields;
    if (!def.claim_slots) def.claim_slots = base->def.claim_slots;
    def.members =
        own_members(r, entry, base->def.members, base->def.fields_size, def.members, def.fields_size);
    if (!def.members) return false;
    type->handlers = own_handlers(r, entry, type, NULL, &def.handlers, &type->handler_count);
    if (!type->handlers) return false;

    void *defaults = pl_entry_own(r->allocator, entry, def.defaults, def.fields_size);
    if (!defaults || !pl_entry_own_text(r->allocator, entry, &def.doc)) return pl_registrar_starved(r);
    if (!def.defaults) pl_copy_or_zero(defaults, base->def.defaults, base->def.fields_size);
    def.defaults = defaults;
    type->shared_size = def.private_fields ? base->shared_size : def.fields_size;
    type->has_born = def.born || base->has_born;
    type->def = def;
    return true;
}

Type *pl_registrar_add_type(const Registrar *r, const ploy_type *description) {
    const ploy_type *lineage[MOST_BASES + 1];
    ploy_type def;
    size_t count = 0;
    for (const ploy_type *next = description; !count || next; next = def.base) {
        if (!read_description(r, &def, sizeof def, next, PLOY_DESCRIBES_TYPE)) return NULL;
        if (!fits_limit(r, def.name, "bases", count, MOST_BASES)) return NULL;
        lineage[count++] = next;
    }
    Type *type = NULL;
    while (count--) {
        const Type *base = type;
        read_description(r, &def, sizeof def, lineage[count], PLOY_DESCRIBES_TYPE);
        type = (Type *)known_entry(&r->world->types, lineage[count], def.name);
        if (type) continue;
        type = (Type *)add_entry(r, &r->world->types, sizeof *type, offsetof(Type, def), lineage[count],
                                 def.name);
        if (!type) return NULL;
        type->base = base;
        if (!complete_type(r, type, def)) return NULL;
    }
    return type;
}

static const char *strategy_fault(const ploy_strategy *def) {
    bool runs = def->update || def->update_batch;
    bool notified =
        def->start || def->cleanup || def->covered || def->uncovered || count_handlers(def->handlers);
    if (def->test) return runs || notified ? "has a `test`, and so can have no other callback" : NULL;
    return runs ? NULL : "needs an `update`, an `update_batch` or a `test`";
}

void pl_renew_plain_start(const World *world, Strategy *strategy) {
    strategy->starts_plainly = !strategy->node && !strategy->def.start && !strategy->def.set_up_by &&
                               !strategy->handler_count && !pl_logs(world, PLOY_TRACE_STARTED);
}

Strategy *pl_registrar_add_strategy(const Registrar *r, const ploy_strategy *description, const Node *node) {
    ploy_strategy def;
    if (!read_description(r, &def, sizeof def, description, PLOY_DESCRIBES_STRATEGY)) return NULL;
    World *world = r->world;
    Strategy *strategy = (Strategy *)known_entry(&world->strategies, description, def.name);
    if (strategy) return strategy;
    if (!node && strategy_fault(&def)) return registrar_refuses(r, def.name, strategy_fault(&def));
    if (!fits_limit(r, def.name, "bytes of state", def.state_size, PLOY_MAX_STATE)) return NULL;
    strategy = (Strategy *)add_entry(r, &world->strategies, sizeof *strategy, offsetof(Strategy, def),
                                     description, def.name);
    if (!strategy) return NULL;

    Entry *entry = &strategy->entry;
    def.size = sizeof def;
    def.describes = PLOY_DESCRIBES_STRATEGY;
    def.name = entry->name;
    def.members = own_members(r, entry, NULL, 0, def.members, def.state_size);
    if (!def.members) return NULL;
    strategy->handlers = own_handlers(r, entry, NULL, def.members, &def.handlers, &strategy->handler_count);
    if (!strategy->handlers) return NULL;
    if (!pl_entry_own_text(r->allocator, entry, &def.doc) ||
        !pl_entry_own_text(r->allocator, entry, &def.set_up_by))
        return pl_registrar_starved(r);
    PL_FOR_EACH_WORKER(world, worker) {
        if (!PL_RESERVE(r->allocator, worker->started, entry->id + 1U)) return pl_registrar_starved(r);
        if (entry->id > r->strategies) worker->started.items[entry->id] = 0;
    }
    strategy->node = def.test ? &pl_condition_node : node;
    strategy->args_size = def.state_size;
    strategy->frame_class = pl_heap_class(sizeof(Frame) + def.state_size);
    strategy->def = def;
    pl_renew_plain_start(world, strategy);
    strategy->ends_plainly = !def.cleanup;
    return strategy;
}
