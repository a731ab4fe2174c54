// Memory and errors, for the parts of the simulation that set a night up.
#ifndef NIGHTWATCH_HOST_H
#define NIGHTWATCH_HOST_H

#include <ploy/ploy.h>

// A block that is not zeroed, or NULL with `error` written.
void *night_alloc(const ploy_allocator *allocator, size_t size, ploy_error *error);

// NULL is fine.
void night_give_back(const ploy_allocator *allocator, void *block, size_t size);

// Writes `error`, which may be NULL, and returns `status`.
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
ploy_status
night_error(ploy_error *error, ploy_status status, const char *format, ...);

// The same, with the last failure of a call on the world. If there was none, memory has run out elsewhere.
ploy_status night_world_error(ploy_world *world, ploy_error *error);

#endif
