#include "runtime/watches.h"

#include "runtime/script_hooks.h"

static size_t watchers_size(const Shard *shard) {
    return sizeof(Watchers) + shard->capacity * (sizeof(uint64_t) + sizeof(Recheck));
}

bool pl_shard_add_watchers(const ploy_allocator *allocator, Shard *shard) {
    if (shard->watchers) return true;
    shard->watchers = pl_alloc(allocator, 1, watchers_size(shard));
    if (!shard->watchers) return false;
    shard->watchers->marks = (uint64_t *)(shard->watchers + 1);
    shard->watchers->rechecks = (Recheck *)(shard->watchers->marks + shard->capacity);
    shard->tracks_writes = true;
    return true;
}

void pl_watchers_free(const ploy_allocator *allocator, Shard *shard) {
    pl_free(allocator, shard->watchers, 1, watchers_size(shard));
}

void pl_watch_self(const Actor *actor, uint64_t marks, Recheck recheck) {
    Agent *agent = pl_agent(actor);
    if (PL_UNLIKELY(!actor->shard->watchers) && !pl_shard_add_watchers(pl_allocator(actor), actor->shard)) {
        agent->flags |= AGENT_POLLING;
        return;
    }
    Watchers *watchers = actor->shard->watchers;
    bool is_first = !(agent->flags & AGENT_WATCHING);
    watchers->marks[actor->row] = is_first ? marks : watchers->marks[actor->row] | marks;
    watchers->rechecks[actor->row] = is_first ? recheck : (Recheck){RECHECK_IN_TURN, 0};
    // What was written before this is in the answer that it has just had.
    if (is_first) pl_rows_remove(&watchers->suspects, actor->row);
    agent->flags |= AGENT_WATCHING;
}

void pl_watchers_recheck(ploy_context *context) {
    Shard *shard = context->actor.shard;
    Worker *worker = context->actor.worker;
    const Recheck *rechecks = shard->watchers->rechecks;
    uint16_t *rows = worker->rows;
    uint32_t count = pl_rows_take(&shard->watchers->suspects, rows), testable = 0;
    for (uint32_t i = 0; i < count; i++) {
        PL_PREFETCH(&rechecks[rows[i]]);
        PL_PREFETCH(shard->fields + (size_t)rows[i] * shard->stride);
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t answer = rechecks[rows[i]].answer;
        if (answer == RECHECK_IN_TURN) pl_rows_add(&shard->awake, rows[i]);
        // One that is awake may have lost its frames since.
        if (answer && !pl_rows_have(&shard->awake, rows[i])) rows[testable++] = rows[i];
    }
    if (testable) worker->awake += context->actor.world->script_hooks->recheck(context, rows, testable);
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
        for (; actor.shard->watchers && actor.row < actor.shard->used; actor.row++)
            pl_agent_wrote(&actor, marks);
    }
}
