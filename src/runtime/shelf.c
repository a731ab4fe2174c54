#include "runtime/shelf.h"

#include "base/error.h"
#include "runtime/plans.h"

typedef union Described {
    Entry entry;
    Type type;
    Strategy strategy;
    Event event;
} Described;

typedef struct Shelved {
    Entry *place;
    ploy_described kind;
    Described stowed;
} Shelved;

static const ploy_described catalog_kinds[] = {PLOY_DESCRIBES_TYPE, PLOY_DESCRIBES_STRATEGY,
                                               PLOY_DESCRIBES_EVENT};

static Catalog *catalog_of(World *world, ploy_described kind) {
    if (kind == PLOY_DESCRIBES_TYPE) return &world->types;
    return kind == PLOY_DESCRIBES_STRATEGY ? &world->strategies : &world->events;
}

// Overwrites an entry, but for what it has of the world's state.
static void redescribe(Entry *entry, ploy_described kind, Described with) {
    if (kind == PLOY_DESCRIBES_TYPE) {
        Type *type = (Type *)entry;
        with.type.living = type->living;
        with.type.shards = type->shards;
        with.type.first_with_room = type->first_with_room;
        *type = with.type;
    } else if (kind == PLOY_DESCRIBES_EVENT) {
        Event *event = (Event *)entry;
        with.event.audience = event->audience;
        with.event.host_listeners = event->host_listeners;
        with.event.host_listener_count = event->host_listener_count;
        *event = with.event;
    } else {
        *(Strategy *)entry = with.strategy;
    }
}

// Its description stays readable, with a name and no members.
static void vacate_entry(Entry *entry, ploy_described kind) {
    static const ploy_member none[1];
    Described blank;
    memset(&blank, 0, sizeof blank);
    blank.entry = *entry;
    blank.entry.key = blank.entry.user = blank.entry.owned = NULL;
    blank.entry.is_vacant = true;
    if (kind == PLOY_DESCRIBES_TYPE)
        blank.type.def = (ploy_type){sizeof(ploy_type), 0, entry->name, .describes = kind, .members = none};
    else if (kind == PLOY_DESCRIBES_EVENT)
        blank.event.def =
            (ploy_event){sizeof(ploy_event), 0, entry->name, .describes = kind, .members = none};
    else
        blank.strategy.def =
            (ploy_strategy){sizeof(ploy_strategy), 0, entry->name, .describes = kind, .members = none};
    redescribe(entry, kind, blank);
}

static void reindex_catalogs(World *world) {
    world->has_vacant_entries = true;
    for (size_t i = 0; i < PL_COUNT(catalog_kinds); i++)
        pl_catalog_reindex(catalog_of(world, catalog_kinds[i]));
}

bool pl_shelf_create(World *world, Shelf *shelf) {
    for (size_t i = 0; i < PL_COUNT(catalog_kinds); i++) {
        const Catalog *catalog = catalog_of(world, catalog_kinds[i]);
        for (uint32_t at = 0; at < catalog->entries.count; at++) {
            Entry *entry = catalog->entries.items[at];
            if (!entry->of_script || entry->is_vacant) continue;
            if (!PL_RESERVE(&world->def.allocator, *shelf, shelf->count + 1)) return false;
            shelf->items[shelf->count++] = (Shelved){entry, catalog_kinds[i]};
        }
    }
    return true;
}

void pl_shelf_stow(World *world, Shelf *shelf) {
    for (Shelved *item = shelf->items; item < shelf->items + shelf->count; item++) {
        memcpy(&item->stowed, item->place, (size_t)(item->place->name - (const char *)item->place));
        vacate_entry(item->place, item->kind);
    }
    reindex_catalogs(world);
}

void pl_shelf_unstow(World *world, Shelf *shelf) {
    for (Shelved *item = shelf->items; item < shelf->items + shelf->count; item++) {
        redescribe(item->place, item->kind, item->stowed);
        item->stowed.entry.owned = NULL;
    }
    reindex_catalogs(world);
}

void pl_shelf_free(World *world, Shelf *shelf) {
    for (uint32_t i = 0; i < shelf->count; i++)
        pl_entry_disown(&world->def.allocator, &shelf->items[i].stowed.entry);
    PL_ARRAY_FREE(&world->def.allocator, *shelf);
}

bool pl_description_is_vacant(World *world, const void *description) {
    for (size_t i = 0; world->has_vacant_entries && i < PL_COUNT(catalog_kinds); i++) {
        const Catalog *catalog = catalog_of(world, catalog_kinds[i]);
        for (uint32_t at = 0; at < catalog->entries.count; at++) {
            if (catalog->entries.items[at]->copy == description) return catalog->entries.items[at]->is_vacant;
        }
    }
    return false;
}

static bool plan_runs_script(const World *world, const FlatPlan *plan) {
    for (size_t at = 0; plan && at < plan->size;) {
        const Strategy *strategy =
            pl_strategy(world, ((const FlatPlan *)((const char *)plan + at))->strategy);
        if (strategy->entry.of_script) return true;
        at += pl_flat_head_size(strategy);
    }
    return false;
}

ploy_status pl_shelf_may_switch(World *world, const char *function) {
    for (uint32_t id = 1; id <= world->types.entries.count; id++) {
        const Type *type = pl_type(world, id);
        bool is_derived = type->base && type->base->entry.of_script;
        if (!type->entry.of_script && (is_derived || plan_runs_script(world, type->idle)))
            return pl_error(
                &world->worker.error, PLOY_ERROR_REFUSED,
                "%s: the scripts cannot change, since the game's type %s %s", function, type->entry.name,
                is_derived ? "is derived from one of theirs" : "has one of their strategies in its idle");
    }
    return PLOY_OK;
}

void pl_script_entries_drop(World *world) {
    for (size_t i = 0; i < PL_COUNT(catalog_kinds); i++) {
        const Catalog *catalog = catalog_of(world, catalog_kinds[i]);
        for (uint32_t at = 0; at < catalog->entries.count; at++) {
            Entry *entry = catalog->entries.items[at];
            if (!entry->of_script) continue;
            pl_entry_disown(&world->def.allocator, entry);
            vacate_entry(entry, catalog_kinds[i]);
        }
    }
    reindex_catalogs(world);
}
