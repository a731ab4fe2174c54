#include "view/inspector_source.h"

#include <string.h>

// The language reserves few of these, but scripts seldom use them for anything else.
static const char keywords[] = " agent all and as await born break by claim commit const cooldown cost defer "
                               "destroy direct doing else emit "
                               "enum event every fail false first fn for fragile goto guard host idle if "
                               "import in interrupt is let listen "
                               "loop none not on only or order override pick prefer priority private queued "
                               "race release repeat restartable "
                               "retry return score self send spawn state states strategy tick ticks timeout "
                               "to true try until utility var "
                               "wait weight when where while with ";

static bool is_among(const char *words, Token token) {
    size_t length = (size_t)(token.end - token.start);
    for (const char *space = words; space[1]; space = strchr(space + 1, ' ')) {
        if (strncmp(space + 1, token.start, length) == 0 && space[1 + length] == ' ') return true;
    }
    return false;
}

static bool is_between(char character, char low, char high) {
    return character >= low && character <= high;
}

static bool is_of_word(char character) {
    return is_between(character, 'a', 'z') || is_between(character, 'A', 'Z') ||
           is_between(character, '0', '9') || character == '_' || (unsigned char)character >= 0x80;
}

static Token word_token(const char *text) {
    Token token = {TOKEN_NAME, text, text};
    bool is_number = is_between(*text, '0', '9'), has_lower_case = false;
    for (; is_of_word(*token.end) || (is_number && *token.end == '.' && token.end[1] != '.'); token.end++)
        has_lower_case |= is_between(*token.end, 'a', 'z');
    if (is_between(*text, 'A', 'Z')) token.kind = has_lower_case ? TOKEN_CAPITALISED : TOKEN_LITERAL;
    if (is_number) token.kind = TOKEN_LITERAL;
    if (is_among(keywords, token)) token.kind = TOKEN_KEYWORD;
    return token;
}

Token source_token(const char *text) {
    size_t spaces = strspn(text, " \t\r");
    if (spaces || !*text || *text == '\n') return (Token){TOKEN_SPACE, text, text + spaces};
    if (text[0] == '/' && text[1] == '/') return (Token){TOKEN_COMMENT, text, text + strcspn(text, "\n")};
    if (is_of_word(*text)) return word_token(text);
    if (*text != '"') return (Token){TOKEN_SIGN, text, text + 1};
    const char *end = text + 1 + strcspn(text + 1, "\"\n");
    return (Token){TOKEN_LITERAL, text, end + (*end == '"')};
}

const char *source_next_line(const char *text) {
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

// How many more brackets a line opens than it closes.
static int64_t count_opened(const char *line) {
    int64_t opened = 0;
    for (Token token = source_token(line); token.end > token.start; token = source_token(token.end)) {
        if (token.kind == TOKEN_SIGN)
            opened +=
                (*token.start == '{' || *token.start == '(') - (*token.start == '}' || *token.start == ')');
    }
    return opened;
}

static bool declares(const char *line, const char *name, size_t length) {
    bool is_declaration = false;
    Token token = source_token(line);
    for (; token.end > token.start; token = source_token(token.end)) {
        if (token.kind == TOKEN_SPACE) continue;
        if (is_declaration) break;
        is_declaration = is_among(" agent const enum event fn strategy ", token);
        if (!is_declaration && !is_among(" host override private ", token)) return false;
    }
    return is_declaration && (size_t)(token.end - token.start) == length &&
           memcmp(token.start, name, length) == 0;
}

bool source_find(const char *text, const char *name, size_t length, Declaration *found) {
    *found = (Declaration){.doc = text, .start = text, .line = 1};
    for (int64_t depth = 0; depth > 0 || !declares(found->start, name, length); found->line++) {
        if (!*found->start) return false;
        bool is_doc = strncmp(found->start, "///", 3) == 0;
        depth += count_opened(found->start);
        found->start = source_next_line(found->start);
        if (!is_doc) found->doc = found->start;
    }
    int64_t depth = 0;
    found->end = found->start;
    do {
        depth += count_opened(found->end);
        found->end = source_next_line(found->end);
    } while (depth > 0 && *found->end);
    return true;
}
