// An allocator for tests: it counts, checks the sizes that it is told, finds leaks, and fails on request.
//
//     test_allocator memory = {.fail_at = n};
//     ploy_allocator allocator = test_allocator_hook(&memory);
//     ... make and free something; memory.failures says whether allocation n was reached ...
//     test_allocator_assert_clean(&memory);
#ifndef TEST_SUPPORT_ALLOCATOR_H
#define TEST_SUPPORT_ALLOCATOR_H

#include <ploy/base/types.h>

// Zeroed, it is ready and never fails. A test may change the first two members at any time.
typedef struct test_allocator {
    size_t fail_at;    // the value of `allocations` at which to fail, so 1 is the first; 0 for never
    bool keep_failing; // also fail every allocation after that one

    size_t allocations; // requests for a new or resized block, failed ones included
    size_t failures;    // how many of those were made to fail
    size_t live_blocks, live_bytes, peak_bytes;
    size_t misuses; // calls with a wrong `old_size`, or with a block of another allocator
} test_allocator;

// The hook to give to Ploy. New bytes are filled with rubbish, and a resized block always moves, so that code
// which relies on zeroes or keeps a pointer across growth is caught.
ploy_allocator test_allocator_hook(test_allocator *memory);

// Fails the running test if a block is still allocated or the allocator was misused.
void test_allocator_assert_clean(const test_allocator *memory);

#endif
