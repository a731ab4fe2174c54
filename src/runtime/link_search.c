// Most frames have a few links, and a search goes through their list. Those of a frame with many are marked
// LINK_INDEXED and put in the shard's `link_index`, an open hash table by frame and target. New links join a
// frame's list at the front, so the indexed ones are always its tail.
//
// A link that ends only loses its mark, and its slot is stale until it is taken again. The table can always
// be made from the marks, so it is not world state: with a `count` of 0 it is void, and the marks mean
// nothing yet.
#include "runtime/link_search.h"

#include "base/hash.h"

enum { MOST_UNINDEXED = 16 };

static LinkId *slot_at(const Shard *shard, Ref frame, ploy_agent target, uint32_t probes) {
    uint64_t slot = (pl_hash(frame, target.bits) + probes) % shard->link_index.capacity;
    return &shard->link_index.items[slot];
}

static void enter_link(Shard *shard, LinkId id) {
    const Link *link = pl_link_in(shard, id);
    LinkId *slot = slot_at(shard, link->frame, link->target, 0);
    for (uint32_t probes = 1; *slot && *slot != id && (pl_link_in(shard, *slot)->flags & LINK_INDEXED);)
        slot = slot_at(shard, link->frame, link->target, probes++);
    shard->link_index.count += !*slot;
    *slot = id;
}

// With room for all links of the shard three times over, so that many must be entered before it is made
// again.
static void remake_index(const ploy_allocator *allocator, Shard *shard) {
    shard->link_index.count = 0;
    if (!PL_RESERVE(allocator, shard->link_index, 3 * shard->links.count)) return;
    memset(shard->link_index.items, 0, shard->link_index.capacity * sizeof(LinkId));
    for (uint32_t i = 1; i < shard->links.count; i++) {
        if (shard->links.items[i].flags & LINK_INDEXED)
            enter_link(shard, (LinkId)shard->index << LINK_BITS | i);
    }
}

void pl_links_index(const Actor *actor, const Frame *frame) {
    Shard *shard = actor->shard;
    uint32_t count = 0;
    for (LinkId id = frame->links; id && !pl_link_is_indexed(shard, pl_link_in(shard, id)); count++)
        id = pl_link_in(shard, id)->next_in_frame;
    if (count <= MOST_UNINDEXED) return;

    bool has_room =
        shard->link_index.count && shard->link_index.count + count < shard->link_index.capacity / 2;
    for (LinkId id = frame->links; count--; id = pl_link_in(shard, id)->next_in_frame) {
        pl_link_in(shard, id)->flags |= LINK_INDEXED;
        if (has_room) enter_link(shard, id);
    }
    if (!has_room) remake_index(pl_allocator(actor), shard);
}

LinkId pl_link_search_index(LinkSearch *search) {
    for (;;) {
        LinkId id = *slot_at(search->shard, search->frame, search->target, search->probes++);
        if (!id) return search->next = 0;
        const Link *link = pl_link_in(search->shard, id);
        if ((link->flags & LINK_INDEXED) && link->frame == search->frame &&
            ploy_same(link->target, search->target))
            return id;
    }
}
