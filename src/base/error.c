#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DEF_SIZE = 1024 };

const char *ploy_status_name(ploy_status status) {
    static const char *const names[] = {
        [PLOY_OK] = "ok",
        [PLOY_ERROR_ARGUMENT] = "argument",
        [PLOY_ERROR_GONE] = "gone",
        [PLOY_ERROR_REFUSED] = "refused",
        [PLOY_ERROR_LIMIT] = "limit",
        [PLOY_ERROR_MEMORY] = "memory",
        [PLOY_ERROR_FORMAT] = "format",
        [PLOY_ERROR_FILE] = "file",
        [PLOY_ERROR_BROKEN] = "broken",
        [PLOY_ERROR_DIVERGED] = "diverged",
    };
    return (size_t)status < PL_COUNT(names) ? names[status] : "unknown";
}

void pl_error_from_list(ploy_error *error, ploy_status status, const char *format, va_list arguments) {
    if (!error) return;
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
}

ploy_status pl_error(ploy_error *error, ploy_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pl_error_from_list(error, status, format, arguments);
    va_end(arguments);
    return status;
}

ploy_status pl_def_read(void *into, size_t size, const void *def, const char *function, ploy_error *error) {
    memset(into, 0, size);
    if (!def) return PLOY_OK;

    uint32_t given;
    memcpy(&given, def, sizeof given);
    if (given < sizeof given || given > MAX_DEF_SIZE)
        return pl_error(error, PLOY_ERROR_ARGUMENT,
                        "%s: the definition's `size` is %u; set it to the sizeof its struct", function,
                        (unsigned)given);
    for (size_t at = size; at < given; at++) {
        if (((const unsigned char *)def)[at])
            return pl_error(error, PLOY_ERROR_ARGUMENT,
                            "%s: the definition uses members that Ploy %s lacks; link a newer library",
                            function, ploy_version());
    }
    memcpy(into, def, given < size ? given : size);
    return PLOY_OK;
}
