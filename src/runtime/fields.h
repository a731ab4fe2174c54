// Reading and writing agents' fields (T2).
#ifndef PL_RUNTIME_FIELDS_H
#define PL_RUNTIME_FIELDS_H

#include "runtime/effect_bodies.h"

// False, having reported why, if the value cannot go into that field.
bool pl_field_plan_write(ploy_context *context, const Type *type, const char *name, const ploy_value *value,
                         FieldWrite *write, const char *function);

#endif
