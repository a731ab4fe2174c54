#include "escape.h"

#include <string.h>

#include "lang/tokens.h"
#include "memory.h"

#define REPLACEMENT "\xEF\xBF\xBD"

// What to write in the place of a character; NULL if it can stay.
static const char *substitute(uint32_t code, Escaping escaping) {
    bool is_xml = escaping == AS_XML, is_dot = escaping == AS_DOT;
    switch (code) {
    case '\t': return NULL;
    case '\n': return escaping == AS_LINE ? REPLACEMENT : is_dot ? "\\n" : NULL;
    case '&': return is_xml || is_dot ? "&amp;" : NULL;
    case '<': return is_xml ? "&lt;" : NULL;
    case '>': return is_xml ? "&gt;" : NULL;
    case '"': return is_xml ? "&quot;" : is_dot ? "\\\"" : NULL;
    case '\\': return is_dot ? "\\\\" : NULL;
    case NO_CHARACTER:
    case 0xFFFE:
    case 0xFFFF: return REPLACEMENT;
    default: return code < 0x20 || (code >= 0x7F && code <= 0x9F) ? REPLACEMENT : NULL;
    }
}

void write_escaped(FILE *file, const char *text, Escaping escaping) {
    const char *unwritten = text;
    while (*text) {
        Character character = pl_character_at(text);
        const char *other = substitute(character.point, escaping);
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
        Character character = pl_character_at(text);
        bool is_valid = character.point != NO_CHARACTER;
        size_t length = is_valid ? character.length : sizeof REPLACEMENT - 1;
        memcpy(end, is_valid ? text : REPLACEMENT, length);
        end += length;
        text += character.length;
    }
    return copy;
}
