#include "sim/host.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *night_alloc(const ploy_allocator *allocator, size_t size, ploy_error *error) {
    void *block = allocator->resize ? allocator->resize(allocator->user, NULL, 0, size) : malloc(size);
    if (!block) night_error(error, PLOY_ERROR_MEMORY, "out of memory");
    return block;
}

void night_give_back(const ploy_allocator *allocator, void *block, size_t size) {
    if (!allocator->resize) {
        free(block);
    } else if (block) {
        allocator->resize(allocator->user, block, size, 0);
    }
}

ploy_status night_error(ploy_error *error, ploy_status status, const char *format, ...) {
    if (!error) return status;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): it is, just above
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

ploy_status night_world_error(ploy_world *world, ploy_error *error) {
    const ploy_error *cause = ploy_last_error(world);
    if (cause->status == PLOY_OK) return night_error(error, PLOY_ERROR_MEMORY, "out of memory");
    return night_error(error, cause->status, "%s", cause->message);
}
