#include "escape.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "memory.h"

#define REPLACEMENT "\xEF\xBF\xBD"

// A character of the text, or one byte that begins none.
typedef struct Character {
    uint32_t code;
    size_t length;
    bool is_valid;
} Character;

static Character character_at(const char *text) {
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    const Character stray = {.length = 1};
    if (bytes[0] < 0x80) return (Character){bytes[0], 1, true};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return stray;

    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    uint32_t code = bytes[0] & (0x7Fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return stray;
        code = code << 6 | (bytes[i] & 0x3Fu);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    if (code < least_code[length] || code > 0x10FFFF || is_surrogate) return stray;
    return (Character){code, length, true};
}

// What to write in the place of a character; NULL if it can stay.
static const char *substitute(Character character, Escaping escaping) {
    if (!character.is_valid) return REPLACEMENT;
    uint32_t code = character.code;
    bool is_xml = escaping == AS_XML, is_dot = escaping == AS_DOT;
    switch (code) {
    case '\t': return NULL;
    case '\n': return escaping == AS_LINE ? REPLACEMENT : is_dot ? "\\n" : NULL;
    case '&': return is_xml || is_dot ? "&amp;" : NULL;
    case '<': return is_xml ? "&lt;" : NULL;
    case '>': return is_xml ? "&gt;" : NULL;
    case '"': return is_xml ? "&quot;" : is_dot ? "\\\"" : NULL;
    case '\\': return is_dot ? "\\\\" : NULL;
    case 0xFFFE:
    case 0xFFFF: return REPLACEMENT;
    default: return code < 0x20 || (code >= 0x7F && code <= 0x9F) ? REPLACEMENT : NULL;
    }
}

void write_escaped(FILE *file, const char *text, Escaping escaping) {
    const char *unwritten = text;
    while (*text) {
        Character character = character_at(text);
        const char *other = substitute(character, escaping);
        if (other) {
            fwrite(unwritten, 1, (size_t)(text - unwritten), file);
            fputs(other, file);
            unwritten = text + character.length;
        }
        text += character.length;
    }
    fputs(unwritten, file);
}

char *valid_utf8(const char *text) {
    char *copy = allocate(strlen(text) + 1, sizeof REPLACEMENT - 1), *end = copy;
    while (*text) {
        Character character = character_at(text);
        size_t length = character.is_valid ? character.length : sizeof REPLACEMENT - 1;
        memcpy(end, character.is_valid ? text : REPLACEMENT, length);
        end += length;
        text += character.length;
    }
    return copy;
}
