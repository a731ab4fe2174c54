// The query for all points within a radius. The caller's array serves as a heap with the furthest hit on top,
// and `distance` is squared until the end.
#include "space/crowd_search.h"

typedef struct hit_heap {
    ploy_crowd_hit *hits;
    uint32_t capacity;
    uint32_t seen;
} hit_heap;

static bool hit_comes_before(const ploy_crowd_hit *a, const ploy_crowd_hit *b) {
    if (a->distance != b->distance) return a->distance < b->distance;
    if (a->key != b->key) return a->key < b->key;
    if (a->party != b->party) return a->party < b->party;
    if (a->position.x != b->position.x) return a->position.x < b->position.x;
    return a->position.y < b->position.y;
}

static void sift_hit_down(ploy_crowd_hit *hits, uint32_t count, uint32_t at, ploy_crowd_hit hit) {
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count) child += hit_comes_before(&hits[child], &hits[child + 1]);
        if (!hit_comes_before(&hit, &hits[child])) break;
        hits[at] = hits[child];
    }
    hits[at] = hit;
}

static void keep_hit_if_near(void *user, const ploy_crowd_hit *hit) {
    hit_heap *heap = user;
    uint32_t at = heap->seen++;
    if (at < heap->capacity) {
        for (; at && hit_comes_before(&heap->hits[(at - 1) / 2], hit); at = (at - 1) / 2)
            heap->hits[at] = heap->hits[(at - 1) / 2];
        heap->hits[at] = *hit;
    } else if (heap->capacity && hit_comes_before(hit, &heap->hits[0])) {
        sift_hit_down(heap->hits, heap->capacity, 0, *hit);
    }
}

uint32_t ploy_crowd_within(const ploy_crowd *crowd, ploy_vec2 at, float radius, uint32_t parties,
                           ploy_crowd_hit *hits, uint32_t capacity) {
    hit_heap heap = {hits, hits ? capacity : 0, 0};
    pl_crowd_search search = {.crowd = crowd, .at = at, .collect = keep_hit_if_near, .user = &heap};
    pl_crowd_search_parties(&search, radius, parties);
    if (!hits) return heap.seen;

    for (uint32_t count = heap.seen < capacity ? heap.seen : capacity; count-- > 0;) {
        ploy_crowd_hit furthest = hits[0];
        sift_hit_down(hits, count, 0, hits[count]);
        furthest.distance = sqrtf(furthest.distance);
        hits[count] = furthest;
    }
    return heap.seen;
}
