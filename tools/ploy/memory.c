#include "memory.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

void out_of_memory(void) {
    fputs("ploy: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *must(void *block) {
    if (!block) out_of_memory();
    return block;
}

void *allocate(size_t count, size_t item_size) {
    return must(calloc(count ? count : 1, item_size));
}

char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);

    char *text = allocate(size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *with_room(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) return items;
    if (needed > SIZE_MAX / 2 / item_size) out_of_memory();
    *capacity = 2 * needed;
    return must(realloc(items, *capacity * item_size));
}

void free_texts(Texts *texts) {
    for (size_t i = 0; i < texts->count; i++) free(texts->items[i]);
    free(texts->items);
    *texts = (Texts){0};
}
