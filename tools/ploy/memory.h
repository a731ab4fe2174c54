// The program's memory. Unlike the library, it ends with a message when there is no more.
#ifndef PLOY_TOOL_MEMORY_H
#define PLOY_TOOL_MEMORY_H

#include <stddef.h>

#ifdef __GNUC__
#define LIKE_PRINTF(text, arguments) __attribute__((format(printf, text, arguments)))
#else
#define LIKE_PRINTF(text, arguments)
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

_Noreturn void out_of_memory(void);

// Gives back what an allocating function returned, unless that is NULL.
void *must(void *block);

// These give blocks to free(): `count` zeroed items, and a text.
void *allocate(size_t count, size_t item_size);
char *text_of(const char *format, ...) LIKE_PRINTF(1, 2);

// A growable array of T, which is empty when zeroed. free() its items.
#define LIST(T)                                                                                              \
    struct {                                                                                                 \
        T *items;                                                                                            \
        size_t count, capacity;                                                                              \
    }

#define APPEND(list, ...)                                                                                    \
    ((list).items = with_room((list).items, &(list).capacity, (list).count + 1, sizeof *(list).items),       \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

// The rest keep their order.
#define REMOVE_AT(list, index)                                                                               \
    memmove((list).items + (index), (list).items + (index) + 1,                                              \
            (--(list).count - (index)) * sizeof *(list).items)

void *with_room(void *items, size_t *capacity, size_t needed, size_t item_size);

// Sorts a LIST with a function as for qsort.
#define SORT(list, compare)                                                                                  \
    ((list).count ? qsort((list).items, (list).count, sizeof *(list).items, compare) : (void)0)

// Texts that the list owns.
typedef LIST(char *) Texts;

void free_texts(Texts *texts);

#endif
