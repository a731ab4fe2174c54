// The members of a struct: checking their description, and printing and hashing their values.
#ifndef PL_RUNTIME_MEMBERS_H
#define PL_RUNTIME_MEMBERS_H

#include <ploy/runtime/define.h>

#include "base/text.h"

struct World;

// The bytes in one value of a kind; 0 if there is no such kind.
size_t pl_kind_size(ploy_kind kind);
uint32_t pl_kind_alignment(ploy_kind kind); // of one that there is
const char *pl_kind_name(ploy_kind kind);

// For telling a host that a value is of the wrong kind: the name, with what scripts keep in that kind.
const char *pl_kind_explained(ploy_kind kind);

// A value as it goes where `wanted` is: an int will do for a float. Any other stays as it is.
static inline ploy_value pl_value_for(ploy_kind wanted, const ploy_value *value) {
    return wanted == PLOY_KIND_FLOAT && value->kind == PLOY_KIND_INT ? *PLOY_FLOAT((float)value->as.i32)
                                                                     : *value;
}

// Whether a name has 1 to PLOY_MAX_NAME bytes, and no spaces or control characters.
bool pl_name_is_valid(const char *name);

size_t pl_members_count(const ploy_member *members);
const ploy_member *pl_member_find(const ploy_member *members, const char *name);

// Checks that a list describes bytes `start` to `size` of `owner`'s struct, each byte once, padding aside.
ploy_status pl_members_check(const ploy_member *members, uint32_t start, uint32_t size, const char *owner,
                             const char *function, ploy_error *error);

uint64_t pl_value_hash(uint64_t hash, ploy_kind kind, const void *value);
uint64_t pl_members_hash(uint64_t hash, const ploy_member *members, const void *data);

void pl_value_print(const struct World *world, Text *text, ploy_kind kind, const void *value);

// Prints one member of the struct at `data` as `name: value`.
void pl_member_print(const struct World *world, Text *text, const ploy_member *member, const void *data);

// Prints the parameters, or else the other members, in that way and with commas between.
void pl_members_print(const struct World *world, Text *text, const ploy_member *members, const void *data,
                      bool params);

#endif
