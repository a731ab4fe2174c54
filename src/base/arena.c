#include "base/arena.h"

#include <stdio.h>
#include <string.h>

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    uint64_t size; // of what follows
} ArenaBlock;

enum { ARENA_BLOCK_SIZE = 16384, FIRST_ARENA_ITEMS = 8 };

static void *arena_starves(Arena *arena) {
    arena->starved = true;
    return NULL;
}

void *pl_arena_take(Arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size) return arena_starves(arena);
    size_t size = (count * item_size + 7) & ~(size_t)7;
    if (size > arena->room || !arena->blocks) {
        // A large piece gets a block of its own, behind the one that is being used up.
        bool is_large = size > ARENA_BLOCK_SIZE / 4;
        size_t block_size = is_large ? size : ARENA_BLOCK_SIZE;
        ArenaBlock *block = pl_alloc(&arena->allocator, 1, sizeof *block + block_size);
        if (!block) return arena_starves(arena);
        ArenaBlock **at = is_large && arena->blocks ? &arena->blocks->next : &arena->blocks;
        *block = (ArenaBlock){*at, block_size};
        *at = block;
        if (is_large) return block + 1;
        arena->room = block_size;
    }
    arena->room -= size;
    return (char *)(arena->blocks + 1) + (arena->blocks->size - arena->room - size);
}

const char *pl_arena_text(Arena *arena, const char *bytes, size_t length) {
    char *text = pl_arena_take(arena, length + 1, 1);
    if (text && length) memcpy(text, bytes, length);
    return text ? text : "";
}

const char *pl_arena_print_list(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started it
    int length = vsnprintf(NULL, 0, format, arguments);
    char *text = length < 0 ? NULL : pl_arena_take(arena, (size_t)length + 1, 1);
    if (text) (void)vsnprintf(text, (size_t)length + 1, format, again);
    // NOLINTEND(clang-analyzer-valist.Uninitialized)
    va_end(again);
    return text ? text : "";
}

const char *pl_arena_print(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = pl_arena_print_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

bool pl_arena_grow(Arena *arena, void *items, uint32_t *capacity, size_t item_size) {
    if (*capacity > UINT32_MAX / 2) return arena_starves(arena);
    uint32_t larger = *capacity ? *capacity * 2 : FIRST_ARENA_ITEMS;
    void *old, *moved = pl_arena_take(arena, larger, item_size);
    if (!moved) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(moved, old, *capacity * item_size);
    memcpy(items, &moved, sizeof moved);
    *capacity = larger;
    return true;
}

void pl_arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        pl_free(&arena->allocator, block, 1, sizeof *block + (size_t)block->size);
    }
    arena->room = 0;
}
