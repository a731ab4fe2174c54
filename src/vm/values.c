#include "vm/values.h"

#include <inttypes.h>
#include <stdio.h>

#include "base/hash.h"
#include "base/maths_bits.h"
#include "runtime/members.h"
#include "vm/machine.h"

// To and from C

bool pl_storage_for(ValueType type, ploy_kind kind, uint8_t *storage) {
    static const struct {
        uint8_t usual, other, storage;
    } others[] = {
        {PLOY_KIND_INT, PLOY_KIND_UINT, STORED_PLAINLY},
        {PLOY_KIND_INT, PLOY_KIND_BYTE, STORED_UINT8},
        {PLOY_KIND_INT, PLOY_KIND_INT8, STORED_INT8},
        {PLOY_KIND_INT, PLOY_KIND_UINT16, STORED_UINT16},
        {PLOY_KIND_INT, PLOY_KIND_INT16, STORED_INT16},
        {PLOY_KIND_FLOAT, PLOY_KIND_DOUBLE, STORED_DOUBLE},
        {PLOY_KIND_UINT64, PLOY_KIND_INT64, STORED_PLAINLY},
    };
    *storage = STORED_PLAINLY;
    if (kind == pl_host_kind(type)) return true;
    for (size_t i = 0; i < PL_COUNT(others); i++) {
        *storage = others[i].storage;
        if (others[i].usual == pl_host_kind(type) && others[i].other == kind) return true;
    }
    return false;
}

// C leaves the conversion of a double that is too large undefined.
static float float_of_double(double value) {
    if (value > FLT_MAX || value < -FLT_MAX)
        return pl_float_from_bits(value < 0 ? PL_FLOAT_INFINITY | PL_FLOAT_SIGN : PL_FLOAT_INFINITY);
    return (float)value;
}

void pl_widen(void *to, const void *from, Storage storage) {
    static const uint8_t sizes[] = {4, 1, 1, 2, 2, 8};
    ploy_value stored, wide = {0};
    memcpy(&stored.as, from, sizes[storage]);
    switch (storage) {
    case STORED_PLAINLY: wide.as.i32 = stored.as.i32; break;
    case STORED_UINT8: wide.as.i32 = stored.as.byte; break;
    case STORED_INT8: wide.as.i32 = (stored.as.byte ^ 0x80) - 0x80; break;
    case STORED_UINT16: wide.as.i32 = stored.as.u16; break;
    case STORED_INT16: wide.as.i32 = stored.as.i16; break;
    case STORED_DOUBLE: wide.as.f32 = float_of_double(stored.as.f64); break;
    }
    memcpy(to, &wide.as, 4);
}

// An int that does not fit wraps.
void pl_narrow(void *to, const void *from, Storage storage) {
    ploy_value wide;
    memcpy(&wide.as, from, 4);
    if (storage == STORED_DOUBLE)
        memcpy(to, &(double){wide.as.f32}, sizeof(double));
    else if (storage == STORED_UINT16 || storage == STORED_INT16)
        memcpy(to, &(uint16_t){(uint16_t)wide.as.u32}, sizeof(uint16_t));
    else
        *(uint8_t *)to = (uint8_t)wide.as.u32;
}

ploy_value pl_value_load(const void *from, ValueType type) {
    ploy_value value = {.kind = pl_host_kind(type)};
    memcpy(&value.as, from, pl_type_size(pl_item_type(type)));
    return value;
}

bool pl_value_store(void *to, ValueType type, const ploy_value *value) {
    uint8_t storage;
    ploy_value given = pl_value_for(pl_host_kind(type), value);
    if (!pl_storage_for(type, given.kind, &storage)) {
        memset(to, 0, pl_type_size(type));
        return false;
    }
    if (storage)
        pl_widen(to, &given.as, (Storage)storage);
    else
        memcpy(to, &given.as, pl_type_size(type));
    return true;
}

// As text

// The same in any locale, and for any NaN.
static void print_float(Text *text, const char *before, float value, const char *after) {
    char digits[32] = "nan";
    if (pl_float_magnitude(value) <= PL_FLOAT_INFINITY)
        (void)snprintf(digits, sizeof digits, "%g", value == 0 ? 0 : (double)value);
    char *comma = strchr(digits, ',');
    if (comma) *comma = '.';
    pl_text_add(text, "%s%s%s", before, digits, after);
}

static void print_enum(Text *text, const Symbol *type, int32_t number) {
    const Symbol *value = pl_enum_value(type, number);
    if (value)
        pl_text_add(text, "%s", value->name);
    else
        pl_text_add(text, "%s(%" PRId32 ")", type->name, number);
}

static void print_string(const World *world, Text *text, uint64_t value, bool quotes) {
    const char *words = pl_loaded_string(world->program, value);
    if (value && !*words)
        pl_text_add(text, "<unknown string>");
    else
        pl_text_add(text, quotes ? "\"%s\"" : "%s", words);
}

static void print_single(const World *world, Text *text, ValueType type, const void *at, bool quotes) {
    ploy_value v = pl_value_load(at, type);
    switch (type.kind) {
    case VALUE_FLOAT: print_float(text, "", v.as.f32, ""); break;
    case VALUE_DURATION: print_float(text, "", v.as.f32, "s"); break;
    case VALUE_VEC2:
    case VALUE_VEC3:
        print_float(text, "(", v.as.vec3.x, "");
        print_float(text, ", ", v.as.vec3.y, type.kind == VALUE_VEC2 ? ")" : "");
        if (type.kind == VALUE_VEC3) print_float(text, ", ", v.as.vec3.z, ")");
        break;
    case VALUE_STRING: print_string(world, text, v.as.u64, quotes); break;
    case VALUE_ENUM: print_enum(text, type.named, v.as.i32); break;
    case VALUE_OPAQUE: pl_text_add(text, "%s(%" PRIu64 ")", type.named->name, v.as.u64); break;
    case VALUE_AGENT:
        pl_agent_print_name(world, text, pl_shard_of(world, v.as.agent) ? v.as.agent : PLOY_NONE);
        break;
    default: pl_value_print(world, text, v.kind, at); break;
    }
}

void pl_script_value_print(const World *world, Text *text, ValueType type, const void *value, bool quotes) {
    if (!type.capacity) {
        print_single(world, text, type, value, quotes);
        return;
    }
    List list = pl_list(value, type);
    pl_text_add(text, "[");
    for (uint32_t i = 0; i < list.count; i++) {
        if (i) pl_text_add(text, ", ");
        print_single(world, text, pl_item_type(type), list.items + i * list.item_size, quotes);
    }
    pl_text_add(text, "]");
}

// In a hash

uint64_t pl_script_value_hash(uint64_t hash, ValueType type, const void *value) {
    if (!type.capacity) return pl_value_hash(hash, pl_host_kind(type), value);
    List list = pl_list(value, type);
    for (uint32_t i = 0; i < list.count; i++)
        hash = pl_value_hash(hash, pl_host_kind(type), list.items + i * list.item_size);
    return pl_hash(hash, list.count);
}
