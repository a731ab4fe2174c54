// A script's values as C has them, as text, and in a hash.
#ifndef PL_VM_VALUES_H
#define PL_VM_VALUES_H

#include "vm/scripts.h"

// The kind of a value of this type, or of its items.
static inline ploy_kind pl_host_kind(ValueType type) {
    static const uint8_t kinds[] = {
        [VALUE_BOOL] = PLOY_KIND_BOOL,      [VALUE_INT] = PLOY_KIND_INT,   [VALUE_FLOAT] = PLOY_KIND_FLOAT,
        [VALUE_DURATION] = PLOY_KIND_FLOAT, [VALUE_VEC2] = PLOY_KIND_VEC2, [VALUE_VEC3] = PLOY_KIND_VEC3,
        [VALUE_STRING] = PLOY_KIND_UINT64,  [VALUE_ENUM] = PLOY_KIND_INT,  [VALUE_OPAQUE] = PLOY_KIND_UINT64,
        [VALUE_AGENT] = PLOY_KIND_AGENT};
    return (ploy_kind)kinds[type.kind];
}

// Whether C may keep a value of this type, which is no list, as that kind; and if so, how it then differs.
bool pl_storage_for(ValueType type, ploy_kind kind, uint8_t *storage);

// These two are not for lists. The second stores zero and returns false if the value is of another type.
ploy_value pl_value_load(const void *from, ValueType type);
bool pl_value_store(void *to, ValueType type, const ploy_value *value);

typedef struct List {
    ValueType type;
    unsigned char *items;
    uint32_t count;
    size_t item_size;
} List;

// The count is kept within the room, whatever C may have written there.
static inline List pl_list(const void *at, ValueType type) {
    uint32_t count;
    memcpy(&count, at, sizeof count);
    return (List){type, (unsigned char *)at + pl_list_items_offset(type),
                  count < type.capacity ? count : type.capacity, pl_type_size(pl_item_type(type))};
}

// As `print` shows it; with `quotes`, a string is put between them.
void pl_script_value_print(const World *world, Text *text, ValueType type, const void *value, bool quotes);

uint64_t pl_script_value_hash(uint64_t hash, ValueType type, const void *value);

#endif
