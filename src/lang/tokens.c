// The spelling of tokens, and the lines and columns of a file.
#include "lang/tokens.h"

#include <string.h>

enum { BYTES_PER_CHARACTER_COUNT = 128 };

const char *pl_token_spelling(TokenKind kind) {
#define PL_AS_TOKEN_SPELLING(name, text) [TOKEN_##name] = (text),
    static const char *const spellings[TOKEN_KINDS] = {[TOKEN_END] = "the end of the file",
                                                       [TOKEN_BAD] = "something unreadable",
                                                       [TOKEN_NAME] = "a name",
                                                       [TOKEN_INT] = "a whole number",
                                                       [TOKEN_FLOAT] = "a number",
                                                       [TOKEN_DURATION] = "a duration",
                                                       [TOKEN_STRING] = "a string",
                                                       [TOKEN_TEXT_HEAD] = "a string",
                                                       [TOKEN_TEXT_MIDDLE] = "the rest of the string",
                                                       [TOKEN_TEXT_TAIL] = "the rest of the string",
                                                       PL_PUNCTUATION(PL_AS_TOKEN_SPELLING)
                                                           PL_RESERVED_WORDS(PL_AS_TOKEN_SPELLING)};
    return spellings[kind];
}

Character pl_character_at(const char *text) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const Character none = {NO_CHARACTER, 1};
    uint32_t lead = (uint8_t)text[0];
    if (lead < 0x80) return (Character){lead, 1};
    if (lead < 0xC0 || lead >= 0xF8) return none;

    uint32_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    uint32_t point = lead & (0x7Fu >> length);
    for (uint32_t i = 1; i < length; i++) {
        if (!pl_continues_character(text[i])) return none;
        point = point << 6 | ((uint8_t)text[i] & 0x3Fu);
    }
    bool is_surrogate = point >= 0xD800 && point <= 0xDFFF;
    if (point < least[length] || point >= NO_CHARACTER || is_surrogate) return none;
    return (Character){point, length};
}

bool pl_file_index(Arena *arena, SourceFile *file) {
    const char *text = file->text;
    uint32_t after_mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    file->characters_before =
        pl_arena_take(arena, file->length / BYTES_PER_CHARACTER_COUNT + 1, sizeof(uint32_t));
    if (!file->characters_before || !PL_PUSH(arena, file->line_starts, after_mark)) return false;

    uint32_t characters = 0;
    for (uint32_t at = 0; at <= file->length; at++) {
        if (at % BYTES_PER_CHARACTER_COUNT == 0)
            file->characters_before[at / BYTES_PER_CHARACTER_COUNT] = characters;
        characters += !pl_continues_character(text[at]);
        bool ends_line = text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n');
        if (ends_line && !PL_PUSH(arena, file->line_starts, at + 1)) return false;
    }
    return true;
}

uint32_t pl_file_line(const SourceFile *file, uint32_t offset) {
    uint32_t low = 1, high = file->line_starts.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (file->line_starts.items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint32_t characters_up_to(const SourceFile *file, uint32_t offset) {
    uint32_t count = file->characters_before[offset / BYTES_PER_CHARACTER_COUNT];
    for (uint32_t at = offset - offset % BYTES_PER_CHARACTER_COUNT; at < offset; at++)
        count += !pl_continues_character(file->text[at]);
    return count;
}

static uint32_t column_in_line(const SourceFile *file, uint32_t line, uint32_t offset) {
    uint32_t start = file->line_starts.items[line - 1];
    return offset <= start ? 1 : characters_up_to(file, offset) - characters_up_to(file, start) + 1;
}

ploy_place pl_file_place(const SourceFile *file, Span span) {
    if (!file) return (ploy_place){.file = ""};
    if (!file->line_starts.count) return (ploy_place){.file = file->name};
    uint32_t line = pl_file_line(file, span.start), end_line = pl_file_line(file, span.end);
    return (ploy_place){file->name, line, column_in_line(file, line, span.start), end_line,
                        column_in_line(file, end_line, span.end)};
}
