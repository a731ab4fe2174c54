// Marks: the bits of a mask that says what an agent has written, or what a condition has read. The compiler
// and the runtime must agree on them.
#ifndef PL_BASE_MARKS_H
#define PL_BASE_MARKS_H

#include <stdint.h>

enum {
    MARK_NONE,
    MARK_VARIABLE,  // any `var` of a script
    MARK_ANNOUNCED, // any constant, and whatever the host announces
    FIRST_FIELD_MARK,
    MARKS = 64
};

#define PL_ALL_MARKS UINT64_MAX

// The mark of a type's member, counted from its first base's first. Those of a large type share marks.
static inline uint8_t pl_mark_of_field(uint32_t index) {
    return (uint8_t)(FIRST_FIELD_MARK + index % (MARKS - FIRST_FIELD_MARK));
}

static inline uint64_t pl_marks_of_field(uint32_t index) {
    return UINT64_C(1) << pl_mark_of_field(index);
}

#endif
