// Filling in errors, and reading definition structs of any age.
#ifndef PL_BASE_ERROR_H
#define PL_BASE_ERROR_H

#include <ploy/base/types.h>
#include <stdarg.h>

#include "base/compiler.h"

// Writes `error`, which may be NULL, and returns `status`. A message names the function, the misuse and,
// where it is not plain, the remedy.
ploy_status pl_error(ploy_error *error, ploy_status status, const char *format, ...) PL_PRINTF(3, 4);

// The same, for a caller that has the arguments in a list.
void pl_error_from_list(ploy_error *error, ploy_status status, const char *format, va_list arguments)
    PL_PRINTF(3, 0);

// Copies a definition struct, whose first member is `uint32_t size`, into one of this build's size. Members
// that an older caller lacks become 0, as do all when `def` is NULL. It fails if the size is not set, or if a
// newer caller has set members that this build does not know. `function` is for the message.
ploy_status pl_def_read(void *into, size_t size, const void *def, const char *function, ploy_error *error);

#endif
