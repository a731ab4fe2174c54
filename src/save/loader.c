#include "save/loader.h"

#include "base/error.h"
#include "save/vocabulary.h"

Loader pl_loader_open(World *world, Document *d, Report *report) {
    Meaning *meanings = pl_alloc(&world->def.allocator, d->names.count, sizeof *meanings);
    return (Loader){world, d, report, meanings, .starved = !meanings};
}

void pl_loader_close(Loader *l) {
    const ploy_allocator *allocator = &l->world->def.allocator;
    pl_free(allocator, l->meanings, l->d->names.count, sizeof *l->meanings);
    PL_ARRAY_FREE(allocator, l->sketches);
    PL_ARRAY_FREE(allocator, l->ranks);
    PL_ARRAY_FREE(allocator, l->spare);
    PL_ARRAY_FREE(allocator, l->aftermath);
}

ploy_status pl_loader_status(const Loader *l, const char *function) {
    ploy_error *error = &l->world->worker.error;
    if (l->starved || l->report->arena.starved)
        return pl_error(error, PLOY_ERROR_MEMORY, "%s: out of memory", function);
    return l->d->fault ? pl_document_refuse(l->d, function, error) : PLOY_OK;
}

const Strategy *pl_strategy_named(Loader *l, const Item *name) {
    Meaning *meaning = &l->meanings[name->number];
    if (!meaning->knows_strategy)
        meaning->strategy =
            (const Strategy *)pl_catalog_find_name(&l->world->strategies, pl_item_name(l->d, name));
    meaning->knows_strategy = true;
    return meaning->strategy;
}

const Event *pl_event_named(Loader *l, const Item *name) {
    Meaning *meaning = &l->meanings[name->number];
    if (!meaning->knows_event)
        meaning->event = (const Event *)pl_catalog_find_name(&l->world->events, pl_item_name(l->d, name));
    meaning->knows_event = true;
    return meaning->event;
}

const Event *pl_load_event(Loader *l, const Record *record) {
    const Item *name = pl_get(record, "event", TAG_NAME);
    const Event *event = pl_event_named(l, name);
    if (!event && pl_insist(l->d, name->tag, "event"))
        pl_report_add(l->report, PLOY_CHANGE_DROPPED, pl_item_name(l->d, name), NULL, PLOY_NONE, 1);
    return event;
}

uint32_t pl_load_flags(const Record *record, const FlagWord *words) {
    uint32_t flags = 0;
    for (; words->key; words++) flags |= pl_get_yes(record, words->key) ? words->flag : 0;
    return flags;
}
