#include "runtime/heap.h"

enum { MOST_PAGES = UINT32_MAX / HEAP_PAGE_UNITS };

static bool add_page(const ploy_allocator *allocator, Heap *heap) {
    uint32_t index = heap->pages.count;
    if (index == MOST_PAGES || !PL_RESERVE(allocator, heap->pages, index + 1)) return false;
    unsigned char *page = pl_alloc(allocator, HEAP_PAGE_UNITS, HEAP_UNIT);
    if (!page) return false;
    PL_POISON(page, HEAP_PAGE_UNITS * HEAP_UNIT);
    heap->pages.items[heap->pages.count++] = page;
    heap->top = index ? index * HEAP_PAGE_UNITS : 1;
    return true;
}

Ref pl_heap_extend(const ploy_allocator *allocator, Heap *heap, uint32_t size_class) {
    uint32_t units = pl_heap_units(size_class);
    if (heap->top + units > heap->pages.count * HEAP_PAGE_UNITS && !add_page(allocator, heap)) return 0;
    Ref ref = heap->top;
    heap->top += units;
    PL_UNPOISON(pl_heap_at(heap, ref), units * HEAP_UNIT);
    return ref;
}

void pl_heap_free(const ploy_allocator *allocator, Heap *heap) {
    for (uint32_t i = 0; i < heap->pages.count; i++) {
        PL_UNPOISON(heap->pages.items[i], HEAP_PAGE_UNITS * HEAP_UNIT);
        pl_free(allocator, heap->pages.items[i], HEAP_PAGE_UNITS, HEAP_UNIT);
    }
    PL_ARRAY_FREE(allocator, heap->pages);
}
