// The texts of strings, whose values are hashes. A program has those of its source and of the saves that it
// was loaded with, and the world those that the host has interned.
#include "runtime/crew.h"
#include "vm/scripts.h"

// The index at which a string is, or belongs.
static uint32_t index_of_string(const KnownStrings *known, uint64_t value) {
    uint32_t low = 0, high = known->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (known->items[middle].value < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *text_among(const KnownStrings *known, uint64_t value) {
    uint32_t at = index_of_string(known, value);
    return at < known->count && known->items[at].value == value ? known->items[at].text : "";
}

// False if memory is short.
static bool add_string(Arena *arena, KnownStrings *known, KnownString string) {
    if (!*string.text || *text_among(known, string.value)) return true;
    uint32_t at = index_of_string(known, string.value);
    arena->starved = false;
    string.text = pl_arena_text(arena, string.text, strlen(string.text));
    bool is_added = *string.text && PL_PUSH(arena, *known, string);
    arena->starved = false;
    if (!is_added) return false;
    memmove(known->items + at + 1, known->items + at, (known->count - 1 - at) * sizeof *known->items);
    known->items[at] = string;
    return true;
}

const char *pl_loaded_string(const Loaded *loaded, uint64_t value) {
    const char *text = text_among(&loaded->bytecode.strings, value);
    return *text ? text : text_among(loaded->interned, value);
}

bool pl_loaded_learn_string(Loaded *loaded, KnownString string) {
    return add_string(&loaded->arena, &loaded->bytecode.strings, string);
}

// In think other workers may be reading what is known. False if memory is short.
static bool intern_later(World *world, const char *text) {
    size_t size = strlen(text) + 1;
    pl_crew_lock(world);
    char *copy = pl_buffer_add(&world->def.allocator, &world->scripts->from_think, size);
    if (copy) memcpy(copy, text, size);
    pl_crew_unlock(world);
    return copy != NULL;
}

// If memory is short they all stay, for the next time.
void pl_strings_catch_up(World *world) {
    Scripts *scripts = world->scripts;
    for (size_t at = 0; at < scripts->from_think.count;) {
        const char *text = (const char *)scripts->from_think.items + at;
        if (!add_string(&scripts->arena, &scripts->interned, (KnownString){pl_string_value(text), text}))
            return;
        at += pl_padded(strlen(text) + 1);
    }
    scripts->from_think.count = 0;
}

uint64_t ploy_string(const char *text) {
    return text ? pl_string_value(text) : 0;
}

uint64_t ploy_string_intern(ploy_context *context, const char *text) {
    World *world = context ? context->actor.world : NULL;
    Scripts *scripts = world ? world->scripts : NULL;
    uint64_t value = ploy_string(text);
    if (!value || !scripts || *text_among(&scripts->interned, value)) return value;
    bool is_kept = world->phase == PHASE_THINK
                       ? intern_later(world, text)
                       : add_string(&scripts->arena, &scripts->interned, (KnownString){value, text});
    if (!is_kept) pl_fail(context, PLOY_ERROR_MEMORY, "ploy_string_intern: out of memory");
    return value;
}

const char *ploy_string_text(ploy_context *context, uint64_t string) {
    const World *world = context ? context->actor.world : NULL;
    if (!world || !world->scripts) return "";
    return world->program ? pl_loaded_string(world->program, string)
                          : text_among(&world->scripts->interned, string);
}
