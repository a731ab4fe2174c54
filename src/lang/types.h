// The types of the language.
#ifndef PL_LANG_TYPES_H
#define PL_LANG_TYPES_H

#include <stdbool.h>
#include <stdint.h>

// With their sizes and alignments, which are those of C.
// clang-format off
#define PL_VALUE_KINDS(X)                                                                                    \
    X(VOID, "nothing", 0, 1)  X(UNKNOWN, "unknown", 0, 1) /* after an error; it fits anywhere */             \
    X(BOOL, "bool", 1, 1)  X(INT, "int", 4, 4)  X(FLOAT, "float", 4, 4)  X(DURATION, "duration", 4, 4)       \
    X(VEC2, "vec2", 8, 4)  X(VEC3, "vec3", 12, 4)  X(STRING, "string", 8, 8)  X(ENUM, "enum", 4, 4)          \
    X(OPAQUE, "host type", 8, 8)  X(AGENT, "agent", 8, 8)
// clang-format on

#define PL_AS_VALUE_KIND(name, text, size, alignment) VALUE_##name,
typedef enum ValueKind { PL_VALUE_KINDS(PL_AS_VALUE_KIND) } ValueKind;

typedef struct ValueType {
    struct Symbol *named; // the enum, opaque or agent type; NULL for the type of `none`
    uint16_t capacity;    // above 0 for a list of what the other members say
    uint8_t kind;
    bool is_held;
} ValueType;

static inline ValueType pl_item_type(ValueType list) {
    list.capacity = 0;
    return list;
}

static inline uint32_t pl_type_alignment(ValueType type) {
#define PL_AS_VALUE_ALIGNMENT(name, text, size, alignment) alignment,
    static const uint8_t alignments[] = {PL_VALUE_KINDS(PL_AS_VALUE_ALIGNMENT)};
    return type.capacity && alignments[type.kind] < 4 ? 4 : alignments[type.kind];
}

// A list is its count, an int, and after that its items. Those past the count are zero.
static inline uint32_t pl_list_items_offset(ValueType list) {
    return pl_type_alignment(list);
}

static inline uint32_t pl_type_size(ValueType type) {
#define PL_AS_VALUE_SIZE(name, text, size, alignment) size,
    static const uint8_t sizes[] = {PL_VALUE_KINDS(PL_AS_VALUE_SIZE)};
    return type.capacity ? pl_list_items_offset(type) + type.capacity * (uint32_t)sizes[type.kind]
                         : sizes[type.kind];
}

#endif
