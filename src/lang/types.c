// Writing a type as a script does.
#include "lang/program.h"

const char *pl_type_text(Arena *arena, ValueType type) {
#define PL_AS_VALUE_TEXT(name, text, size, alignment) text,
    static const char *const kind_texts[] = {PL_VALUE_KINDS(PL_AS_VALUE_TEXT)};
    const char *text = type.named                 ? type.named->name
                       : type.kind == VALUE_AGENT ? "none"
                                                  : kind_texts[type.kind];
    const char *mark = type.kind == VALUE_AGENT && type.named && !type.is_held ? "?" : "";
    if (type.capacity) return pl_arena_print(arena, "%s%s[%u]", text, mark, (unsigned)type.capacity);
    return *mark ? pl_arena_print(arena, "%s?", text) : text;
}
