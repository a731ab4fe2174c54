#include "runtime/watches.h"

// Without memory for the marks, every write counts.
static PL_COLD void begin_watching(const Actor *actor) {
    Shard *shard = actor->shard;
    shard->tracks_writes = shard->has_watchers = true;
    shard->watched_marks = pl_alloc(pl_allocator(actor), shard->capacity, sizeof *shard->watched_marks);
}

void pl_watch_self(const Actor *actor, uint64_t marks) {
    Agent *agent = pl_agent(actor);
    if (PL_UNLIKELY(!actor->shard->has_watchers)) begin_watching(actor);
    uint64_t *column = actor->shard->watched_marks;
    if (column) column[actor->row] = agent->flags & AGENT_WATCHING ? column[actor->row] | marks : marks;
    agent->flags |= AGENT_WATCHING;
}

void pl_watch_others(const Actor *actor, Ref ref, Watch *watches, uint32_t count) {
    for (LinkId id = pl_frame(actor, ref)->links, next; id; id = next) {
        Link *link = pl_link_in(actor->shard, id);
        next = link->next_in_frame;
        if (link->kind != LINK_WATCH) continue;
        uint32_t at = count;
        while (at && !ploy_same(watches[at - 1].agent, link->target)) at--;
        if (at) {
            link->serial = watches[at - 1].marks;
            watches[at - 1] = watches[--count];
        } else {
            pl_link_end(actor, id);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        Link *link = pl_link_create(actor, ref, LINK_WATCH, watches[i].agent, 0);
        if (link) link->serial = watches[i].marks;
    }
}

void pl_watchers_compare(World *world, const Shard *shard, uint32_t row) {
    if (!shard->ties[row].watchers) return;
    const Type *type = shard->type;
    const unsigned char *now = shard->fields + (size_t)row * shard->stride;
    const unsigned char *before = shard->published + (size_t)row * type->shared_size;
    uint64_t changed = 0;
    for (uint32_t i = 0; type->def.members[i].name; i++) {
        const ploy_member *field = &type->def.members[i];
        if (field->offset < type->shared_size &&
            memcmp(now + field->offset, before + field->offset, field->size) != 0)
            changed |= pl_marks_of_field(i);
    }
    for (LinkId id = changed ? shard->ties[row].watchers : 0; id; id = pl_link(world, id)->next) {
        Actor watcher = pl_link_owner(world, id);
        if (pl_link(world, id)->serial & changed) pl_agent_stir(&watcher);
    }
}

void pl_watchers_dismiss(const Actor *doomed) {
    for (const Ties *ties = pl_ties(doomed); ties->watchers;) {
        Actor watcher = pl_link_owner(doomed->world, ties->watchers);
        pl_agent_stir(&watcher);
        pl_link_end(&watcher, ties->watchers);
    }
}

void pl_watchers_stir_all(World *world, uint64_t marks) {
    for (uint32_t i = 0; i < world->shards.count; i++) {
        Actor actor = {world, &world->worker, world->shards.items[i], 0};
        for (; actor.shard->has_watchers && actor.row < actor.shard->used; actor.row++) {
            if (pl_agent_watches(&actor, marks)) pl_agent_stir(&actor);
        }
    }
}
