#include "runtime/members.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/hash.h"
#include "base/maths_bits.h"
#include "runtime/world.h"

enum { MOST_PRINTED_ITEMS = 16 };

static const struct {
    const char *name;
    uint8_t size, alignment;
} kind_facts[] = {
    [PLOY_KIND_NONE] = {"none", 0, 1},
    [PLOY_KIND_BOOL] = {"bool", sizeof(bool), 1},
    [PLOY_KIND_BYTE] = {"byte", 1, 1},
    [PLOY_KIND_INT8] = {"int8", 1, 1},
    [PLOY_KIND_INT16] = {"int16", 2, 2},
    [PLOY_KIND_UINT16] = {"uint16", 2, 2},
    [PLOY_KIND_INT] = {"int", 4, 4},
    [PLOY_KIND_UINT] = {"uint", 4, 4},
    [PLOY_KIND_INT64] = {"int64", 8, 8},
    [PLOY_KIND_UINT64] = {"uint64", 8, 8},
    [PLOY_KIND_FLOAT] = {"float", 4, 4},
    [PLOY_KIND_DOUBLE] = {"double", 8, 8},
    [PLOY_KIND_VEC2] = {"vec2", sizeof(ploy_vec2), 4},
    [PLOY_KIND_VEC3] = {"vec3", sizeof(ploy_vec3), 4},
    [PLOY_KIND_AGENT] = {"agent", sizeof(ploy_agent), 8},
    [PLOY_KIND_TICKET] = {"ticket", sizeof(ploy_ticket), 8},
};

size_t pl_kind_size(ploy_kind kind) {
    return (size_t)kind < PL_COUNT(kind_facts) ? kind_facts[kind].size : 0;
}

uint32_t pl_kind_alignment(ploy_kind kind) {
    return kind_facts[kind].alignment;
}

const char *pl_kind_name(ploy_kind kind) {
    return (size_t)kind < PL_COUNT(kind_facts) ? kind_facts[kind].name : "unknown";
}

const char *pl_kind_explained(ploy_kind kind) {
    return kind == PLOY_KIND_UINT64 ? "uint64 (a string or a host type)" : pl_kind_name(kind);
}

bool pl_name_is_valid(const char *name) {
    size_t length = 0;
    for (; name && name[length]; length++) {
        unsigned char byte = (unsigned char)name[length];
        if (byte <= ' ' || byte == 127 || length == PLOY_MAX_NAME) return false;
    }
    return length > 0;
}

size_t pl_members_count(const ploy_member *members) {
    size_t count = 0;
    while (members && members[count].name) count++;
    return count;
}

const ploy_member *pl_member_find(const ploy_member *members, const char *name) {
    for (; members && members->name; members++) {
        if (strcmp(members->name, name) == 0) return members;
    }
    return NULL;
}

// What is wrong with one member by itself, or NULL.
static const char *member_fault(const ploy_member *members, const ploy_member *member, uint32_t start,
                                uint32_t size) {
    size_t item = pl_kind_size(member->kind);
    if (!item) return "has a type that Ploy cannot store, such as a pointer or a struct; see ploy_kind";
    if (!member->size || member->size % item) return "has a size that does not fit its kind";
    if (member->offset < start) return "lies in the base's struct; list only the members that the base lacks";
    if (member->offset > size || member->size > size - member->offset) return "lies outside the struct";
    if ((size_t)member->role > PLOY_ROLE_WEAK_PARAM) return "has an unknown role";
    if (member->type && member->kind != PLOY_KIND_AGENT) return "names an agent type but is not an agent";
    for (const ploy_member *other = members; other != member; other++) {
        if (strcmp(other->name, member->name) == 0) return "is listed twice";
        if (other->offset < member->offset + member->size && member->offset < other->offset + other->size)
            return "overlaps another member";
    }
    return NULL;
}

// The member that begins first at or after `offset`, or NULL.
static const ploy_member *member_from(const ploy_member *members, uint32_t offset) {
    const ploy_member *first = NULL;
    for (; members && members->name; members++) {
        if (members->offset >= offset && (!first || members->offset < first->offset)) first = members;
    }
    return first;
}

ploy_status pl_members_check(const ploy_member *members, uint32_t start, uint32_t size, const char *owner,
                             const char *function, ploy_error *error) {
    uint32_t widest = start % 8 ? 4 : start ? 8 : 1; // a base's alignment is not known, only bounded
    for (const ploy_member *member = members; member && member->name; member++) {
        if (!pl_name_is_valid(member->name))
            return pl_error(error, PLOY_ERROR_ARGUMENT,
                            "%s: a member of %s needs a name of 1 to %d bytes without spaces", function,
                            owner, PLOY_MAX_NAME);
        const char *fault = member_fault(members, member, start, size);
        if (fault)
            return pl_error(error, PLOY_ERROR_ARGUMENT, "%s: %s.%s %s", function, owner, member->name, fault);
        if (kind_facts[member->kind].alignment > widest) widest = kind_facts[member->kind].alignment;
    }
    for (uint32_t at = start; at < size;) {
        const ploy_member *next = member_from(members, at);
        uint32_t end = next ? next->offset : size;
        if (end - at >= (next ? kind_facts[next->kind].alignment : widest))
            return pl_error(error, PLOY_ERROR_ARGUMENT,
                            "%s: bytes %u to %u of %s are in no member; list every member in PLOY_MEMBERS",
                            function, (unsigned)at, (unsigned)end - 1, owner);
        at = next ? end + next->size : size;
    }
    return PLOY_OK;
}

static ploy_value load_value(ploy_kind kind, const void *bytes) {
    ploy_value value = {.kind = kind};
    memcpy(&value.as, bytes, pl_kind_size(kind));
    return value;
}

// Platforms make different NaNs, so all count as one.
static uint64_t hash_real(uint64_t hash, double real) {
    bool is_number = real == real; // NOLINT(misc-redundant-expression): false for NaN
    return pl_hash(hash, is_number ? pl_double_bits(real) : UINT64_MAX);
}

uint64_t pl_value_hash(uint64_t hash, ploy_kind kind, const void *value) {
    ploy_value v = load_value(kind, value);
    switch (kind) {
    case PLOY_KIND_NONE: return hash;
    case PLOY_KIND_BOOL:
    case PLOY_KIND_INT8:
    case PLOY_KIND_BYTE: return pl_hash(hash, v.as.byte);
    case PLOY_KIND_INT16:
    case PLOY_KIND_UINT16: return pl_hash(hash, v.as.u16);
    case PLOY_KIND_INT:
    case PLOY_KIND_UINT: return pl_hash(hash, v.as.u32);
    case PLOY_KIND_INT64:
    case PLOY_KIND_UINT64: return pl_hash(hash, v.as.u64);
    case PLOY_KIND_FLOAT: return hash_real(hash, v.as.f32);
    case PLOY_KIND_DOUBLE: return hash_real(hash, v.as.f64);
    case PLOY_KIND_VEC2: return hash_real(hash_real(hash, v.as.vec2.x), v.as.vec2.y);
    case PLOY_KIND_VEC3: return hash_real(hash_real(hash_real(hash, v.as.vec3.x), v.as.vec3.y), v.as.vec3.z);
    case PLOY_KIND_AGENT: return pl_hash(hash, pl_agent_mark(v.as.agent));
    case PLOY_KIND_TICKET:
        return pl_hash(pl_hash(hash, pl_agent_mark(v.as.ticket.agent)), v.as.ticket.serial);
    }
    return hash;
}

uint64_t pl_members_hash(uint64_t hash, const ploy_member *members, const void *data) {
    for (const ploy_member *member = members; member->name; member++) {
        for (size_t at = 0; at < member->size; at += pl_kind_size(member->kind))
            hash = pl_value_hash(hash, member->kind, (const char *)data + member->offset + at);
    }
    return hash;
}

void pl_value_print(const World *world, Text *text, ploy_kind kind, const void *value) {
    ploy_value v = load_value(kind, value);
    switch (kind) {
    case PLOY_KIND_NONE: pl_text_add(text, "none"); break;
    case PLOY_KIND_BOOL: pl_text_add(text, v.as.byte ? "true" : "false"); break;
    case PLOY_KIND_BYTE: pl_text_add(text, "%u", (unsigned)v.as.byte); break;
    case PLOY_KIND_INT8: pl_text_add(text, "%d", v.as.i8); break;
    case PLOY_KIND_INT16: pl_text_add(text, "%d", v.as.i16); break;
    case PLOY_KIND_UINT16: pl_text_add(text, "%u", (unsigned)v.as.u16); break;
    case PLOY_KIND_INT: pl_text_add(text, "%" PRId32, v.as.i32); break;
    case PLOY_KIND_UINT: pl_text_add(text, "%" PRIu32, v.as.u32); break;
    case PLOY_KIND_INT64: pl_text_add(text, "%" PRId64, v.as.i64); break;
    case PLOY_KIND_UINT64: pl_text_add(text, "%" PRIu64, v.as.u64); break;
    case PLOY_KIND_FLOAT: pl_text_add(text, "%g", (double)v.as.f32); break;
    case PLOY_KIND_DOUBLE: pl_text_add(text, "%g", v.as.f64); break;
    case PLOY_KIND_VEC2: pl_text_add(text, "(%g, %g)", (double)v.as.vec2.x, (double)v.as.vec2.y); break;
    case PLOY_KIND_VEC3:
        pl_text_add(text, "(%g, %g, %g)", (double)v.as.vec3.x, (double)v.as.vec3.y, (double)v.as.vec3.z);
        break;
    case PLOY_KIND_AGENT:
        pl_agent_print_name(
            world, text, pl_is_anyone(v.as.agent) || pl_shard_of(world, v.as.agent) ? v.as.agent : PLOY_NONE);
        break;
    case PLOY_KIND_TICKET:
        pl_text_add(text, v.as.ticket.serial ? "ticket %" PRIu64 : "none", v.as.ticket.serial);
        break;
    }
}

void pl_member_print(const World *world, Text *text, const ploy_member *member, const void *data) {
    const char *value = (const char *)data + member->offset;
    size_t item = pl_kind_size(member->kind), count = item ? member->size / item : 0;
    pl_text_add(text, count > 1 ? "%s: [" : "%s: ", member->name);
    for (size_t i = 0; i < count && i < MOST_PRINTED_ITEMS; i++) {
        if (i) pl_text_add(text, ", ");
        pl_value_print(world, text, member->kind, value + i * item);
    }
    if (count > 1) pl_text_add(text, count > MOST_PRINTED_ITEMS ? ", ...]" : "]");
}

void pl_members_print(const World *world, Text *text, const ploy_member *members, const void *data,
                      bool params) {
    const char *before = "";
    for (const ploy_member *member = members; member->name; member++) {
        if ((member->role != PLOY_ROLE_FIELD) != params) continue;
        pl_text_add(text, "%s", before);
        pl_member_print(world, text, member, data);
        before = ", ";
    }
}
