#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

Text pl_text(char *bytes, size_t size) {
    if (bytes && size) bytes[0] = '\0';
    return (Text){bytes, bytes ? size : 0, 0};
}

void pl_text_add(Text *text, const char *format, ...) {
    size_t room = text->length < text->size ? text->size - text->length : 0;
    va_list arguments;
    va_start(arguments, format);
    int added = vsnprintf(room ? text->bytes + text->length : NULL, room, format, arguments);
    va_end(arguments);
    if (added > 0) text->length += (size_t)added;
}
