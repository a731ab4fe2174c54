#include "base/sort.h"

#include <string.h>

enum { FEW_TO_SORT = 32, DIGIT_BITS = 9, DIGITS = 1 << DIGIT_BITS };

static void sort_by_insertion(Keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
        items[at] = item;
    }
}

static void sort_by_digit(const Keyed *from, Keyed *to, size_t count, uint32_t shift) {
    uint32_t starts[DIGITS] = {0}, sum = 0;
    for (size_t i = 0; i < count; i++) starts[(from[i].key >> shift) % DIGITS]++;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        uint32_t here = starts[digit];
        starts[digit] = sum;
        sum += here;
    }
    for (size_t i = 0; i < count; i++) to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
}

// Sorts `items`, with as much room at `spare`, and returns whichever of the two holds the result.
static Keyed *sort_run(Keyed *items, Keyed *spare, size_t count, uint32_t ignored_bits) {
    if (count <= FEW_TO_SORT) {
        sort_by_insertion(items, count);
        return items;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) varying |= items[i].key ^ items[0].key;
    for (uint32_t shift = ignored_bits; shift < 64 && varying >> shift; shift += DIGIT_BITS) {
        sort_by_digit(items, spare, count, shift);
        Keyed *sorted = spare;
        spare = items;
        items = sorted;
    }
    return items;
}

bool pl_sort_keyed(const ploy_allocator *allocator, KeyedArray *array, KeyedArray *spare,
                   uint32_t ignored_bits) {
    // Most arrays are sorted but for a tail, so only that is sorted, and then merged in from the back.
    Keyed *items = array->items;
    size_t head = 1;
    while (head < array->count && items[head - 1].key <= items[head].key) head++;
    if (head >= array->count) return true;

    size_t tail = array->count - head;
    if (!PL_RESERVE(allocator, *spare, array->capacity)) return false;
    if (sort_run(items + head, spare->items, tail, ignored_bits) != spare->items)
        memcpy(spare->items, items + head, tail * sizeof *items);
    for (size_t end = array->count; tail;) {
        bool from_head = head && items[head - 1].key > spare->items[tail - 1].key;
        items[--end] = from_head ? items[--head] : spare->items[--tail];
    }
    return true;
}

uint32_t pl_keyed_find(const Keyed *items, uint32_t count, uint64_t key) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
