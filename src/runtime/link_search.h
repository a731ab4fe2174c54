// Finds the links of one frame to one target, in a time that does not grow with the frame's other links.
//
//     LinkSearch search = pl_link_search(actor, frame, target);
//     for (LinkId id; (id = pl_link_search_next(&search)) != 0;) ...
//
// They come in no fixed order. The one that was just found may be ended, but none may be made meanwhile.
#ifndef PL_RUNTIME_LINK_SEARCH_H
#define PL_RUNTIME_LINK_SEARCH_H

#include "runtime/links.h"

typedef struct LinkSearch {
    const Shard *shard;
    ploy_agent target;
    Ref frame;
    LinkId next;     // in the frame's list; it stays at the first that is indexed
    uint32_t probes; // of the index
} LinkSearch;

// If the frame has many links that are not indexed, indexes them. Without memory for that they stay as they
// are, which is only slower.
void pl_links_index(const Actor *actor, const Frame *frame);

// The next in the index, or 0.
LinkId pl_link_search_index(LinkSearch *search);

static inline bool pl_link_is_indexed(const Shard *shard, const Link *link) {
    return (link->flags & LINK_INDEXED) && shard->link_index.count;
}

static inline LinkSearch pl_link_search(const Actor *actor, Ref ref, ploy_agent target) {
    const Frame *frame = pl_frame(actor, ref);
    if (frame->links && pl_link_in(actor->shard, frame->links)->next_in_frame) pl_links_index(actor, frame);
    return (LinkSearch){actor->shard, target, ref, frame->links, 0};
}

static inline LinkId pl_link_search_next(LinkSearch *search) {
    while (search->next && !search->probes) {
        LinkId id = search->next;
        const Link *link = pl_link_in(search->shard, id);
        if (pl_link_is_indexed(search->shard, link)) break;
        search->next = link->next_in_frame;
        if (ploy_same(link->target, search->target)) return id;
    }
    return search->next ? pl_link_search_index(search) : 0;
}

#endif
