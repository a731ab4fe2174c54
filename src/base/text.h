// Building text in a caller's buffer, with the manners of snprintf.
#ifndef PL_BASE_TEXT_H
#define PL_BASE_TEXT_H

#include <stddef.h>

#include "base/compiler.h"

// `length` counts all that was added, whether it fitted or not. What fitted always ends with a NUL.
typedef struct Text {
    char *bytes;
    size_t size, length;
} Text;

Text pl_text(char *bytes, size_t size);
void pl_text_add(Text *text, const char *format, ...) PL_PRINTF(2, 3);

#endif
