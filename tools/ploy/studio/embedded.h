// The files that are built into the program. cmake/embed.cmake writes the lists.
#ifndef PLOY_TOOL_STUDIO_EMBEDDED_H
#define PLOY_TOOL_STUDIO_EMBEDDED_H

#include <stddef.h>

typedef struct EmbeddedFile {
    const char *name; // NULL ends a list
    const char *bytes;
    size_t length;
} EmbeddedFile;

extern const EmbeddedFile embedded_pages[], embedded_sample[];

#endif
