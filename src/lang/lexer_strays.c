// What is not Ploy: other encodings, characters from word processors, and the habits of other languages.
#include <string.h>

#include "lang/lexer.h"

// UTF-16 and UTF-32 show by their byte order mark, or by the zeros around the first characters.
static const char *wide_encoding_of(const uint8_t *bytes, uint32_t length) {
    if (length < 2) return NULL;
    if (length >= 4 && ((!bytes[0] && !bytes[1] && bytes[3]) || (bytes[0] && !bytes[2] && !bytes[3])))
        return "UTF-32";
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] == 0xFE && bytes[1] == 0xFF)) return "UTF-16";
    if (!bytes[0] == !bytes[1]) return NULL;
    return length < 4 || (!bytes[0] == !bytes[2] && !bytes[1] == !bytes[3]) ? "UTF-16" : NULL;
}

bool pl_lex_encoding(Lexer *lexer) {
    const SourceFile *file = lexer->file;
    const char *encoding = wide_encoding_of((const uint8_t *)file->text, file->length);
    uint32_t nul = (uint32_t)strlen(file->text);
    if (!encoding && nul == file->length) return true;

    Diagnostic *diagnostic =
        encoding ? pl_report_at(lexer->diagnostics, PROBLEM_BAD_ENCODING, file, (Span){0, 0},
                                "this file is in %s", encoding)
                 : pl_report_at(lexer->diagnostics, PROBLEM_BAD_ENCODING, file, (Span){nul, nul + 1},
                                "this file has a NUL byte, so it is no text");
    pl_hint(lexer->diagnostics, diagnostic, "save it as plain text in UTF-8");
    return false;
}

static void skip_foreign_comment(Lexer *lexer) {
    const char *text = lexer->text;
    while (text[lexer->at] && !(text[lexer->at] == '*' && text[lexer->at + 1] == '/'))
        lexer->line.begins_line |= pl_is_line_end(text[lexer->at++]);
    if (text[lexer->at]) lexer->at += 2;
}

bool pl_lex_habit(Lexer *lexer) {
    static const struct {
        const char *text, *instead;
        TokenKind meant; // TOKEN_END for a comment
    } habits[] = {
        {"&&", "and", TOKEN_AND},         {"||", "or", TOKEN_OR},      {"===", "==", TOKEN_EQUAL},
        {"!==", "!=", TOKEN_UNEQUAL},     {"~=", "!=", TOKEN_UNEQUAL}, {"<>", "!=", TOKEN_UNEQUAL},
        {"!", "not", TOKEN_NOT},          {":=", "=", TOKEN_ASSIGN},   {"::", ".", TOKEN_DOT},
        {"**", "pow(x, y)", TOKEN_TIMES}, {"/*", "//", TOKEN_END},     {"#", "//", TOKEN_END},
    };
    uint32_t start = lexer->at;
    const char *here = lexer->text + start;
    if (here[0] == '!' && here[1] == '=' && here[2] != '=') return false;

    for (size_t i = 0; i < PL_COUNT(habits); i++) {
        const char *text = habits[i].text;
        if (text[0] != here[0] || strncmp(here, text, strlen(text)) != 0) continue;
        lexer->at += (uint32_t)strlen(text);
        Diagnostic *diagnostic =
            pl_lexer_error(lexer, PROBLEM_FOREIGN_SYNTAX, start, "there is no `%s` in Ploy", text);
        pl_hint(lexer->diagnostics, diagnostic, "write `%s`", habits[i].instead);
        if (habits[i].meant != TOKEN_END)
            pl_lexer_add(lexer, habits[i].meant, start);
        else if (*here == '#')
            pl_lexer_skip_line(lexer);
        else
            skip_foreign_comment(lexer);
        return true;
    }
    return false;
}

typedef enum StrayKind {
    STRAY_LETTER, // or anything else outside ASCII
    STRAY_SIGN,
    STRAY_QUOTE,
    STRAY_DASH,
    STRAY_SPACE,
    STRAY_INVISIBLE,
    STRAY_CONTROL,
    STRAY_BYTE,
} StrayKind;

static StrayKind stray_kind_of(uint32_t point) {
    static const struct {
        uint32_t first, last;
        StrayKind kind;
    } ranges[] = {
        {0x00, 0x1F, STRAY_CONTROL},       {'\'', '\'', STRAY_QUOTE},
        {'`', '`', STRAY_QUOTE},           {0x20, 0x7E, STRAY_SIGN},
        {0x7F, 0x9F, STRAY_CONTROL},       {0xA0, 0xA0, STRAY_SPACE},
        {0xAB, 0xAB, STRAY_QUOTE},         {0xAD, 0xAD, STRAY_INVISIBLE},
        {0xBB, 0xBB, STRAY_QUOTE},         {0x2000, 0x200A, STRAY_SPACE},
        {0x200B, 0x200F, STRAY_INVISIBLE}, {0x2010, 0x2015, STRAY_DASH},
        {0x2018, 0x201F, STRAY_QUOTE},     {0x2028, 0x202E, STRAY_INVISIBLE},
        {0x202F, 0x202F, STRAY_SPACE},     {0x2060, 0x2069, STRAY_INVISIBLE},
        {0x2212, 0x2212, STRAY_DASH},      {0x3000, 0x3000, STRAY_SPACE},
        {0xFEFF, 0xFEFF, STRAY_INVISIBLE}, {NO_CHARACTER, NO_CHARACTER, STRAY_BYTE},
    };
    for (size_t i = 0; i < PL_COUNT(ranges); i++)
        if (point >= ranges[i].first && point <= ranges[i].last) return ranges[i].kind;
    return STRAY_LETTER;
}

// Spaces of the wrong kind come by the hundred when code is pasted, so only the first is reported.
static void report_odd_space(Lexer *lexer, uint32_t start, uint32_t point, StrayKind kind) {
    if (!lexer->has_met_odd_space) {
        const char *name = point == 0xA0 || point == 0x202F ? "a non-breaking space"
                           : kind == STRAY_SPACE            ? "a typographic space"
                                                            : "a zero-width character";
        Diagnostic *diagnostic = pl_lexer_error(lexer, PROBLEM_BAD_CHARACTER, start,
                                                "there is %s (U+%04X) here", name, (unsigned)point);
        pl_hint(lexer->diagnostics, diagnostic, "%s, and any others in the file",
                kind == STRAY_SPACE ? "put a plain space in its place" : "delete it");
    }
    lexer->has_met_odd_space = true;
    pl_lexer_suspect_line(lexer);
}

// The character is the one that the lexer has just passed.
static void report_stray(Lexer *lexer, Character character, StrayKind kind) {
    uint32_t start = lexer->at - character.length;
    const char *text = lexer->text + start, *hint = "";
    int length = (int)character.length;
    unsigned point = character.point;
    Diagnostic *diagnostic = NULL;
    if (kind == STRAY_SPACE || kind == STRAY_INVISIBLE) {
        report_odd_space(lexer, start, point, kind);
    } else if (kind == STRAY_BYTE) {
        diagnostic = pl_lexer_error(lexer, PROBLEM_BAD_ENCODING, start, "the byte 0x%02X is not valid UTF-8",
                                    (uint8_t)*text);
        hint = "save the file as UTF-8";
    } else if (kind == STRAY_CONTROL) {
        diagnostic = pl_lexer_error(lexer, PROBLEM_BAD_CHARACTER, start,
                                    "there is a control character (U+%04X) here", point);
        hint = "delete it";
    } else if (kind == STRAY_QUOTE && point < 0x80) {
        diagnostic = pl_lexer_error(lexer, PROBLEM_FOREIGN_SYNTAX, start, "a string needs double quotes");
        hint = "write `\"text\"`";
    } else if (kind == STRAY_QUOTE || kind == STRAY_DASH) {
        diagnostic =
            pl_lexer_error(lexer, PROBLEM_BAD_CHARACTER, start, "`%.*s` (U+%04X) is a typographic %s", length,
                           text, point, kind == STRAY_DASH ? "dash" : "quote");
        hint = kind == STRAY_DASH ? "write a plain `-`" : "write a plain `\"` at both ends";
    } else {
        diagnostic =
            pl_lexer_error(lexer, PROBLEM_BAD_CHARACTER, start,
                           "`%.*s` (U+%04X) can only be in a string or a comment", length, text, point);
        if (kind == STRAY_LETTER) hint = "a name has only ASCII letters, digits and `_`";
        if (point == '\\') hint = "there are no backslash escapes; for a quote in a string, write `\"\"`";
    }
    pl_hint(lexer->diagnostics, diagnostic, "%s", hint);
}

// Goes past the next quote of any kind, or to the end of the line.
static void skip_misquoted_string(Lexer *lexer) {
    while (lexer->text[lexer->at] && !pl_is_line_end(lexer->text[lexer->at])) {
        Character character = pl_character_at(lexer->text + lexer->at);
        lexer->at += character.length;
        bool is_apostrophe = pl_is_name_byte(lexer->text[lexer->at]);
        if (character.point == '"' || (stray_kind_of(character.point) == STRAY_QUOTE && !is_apostrophe))
            return;
    }
}

static void skip_foreign_word(Lexer *lexer) {
    for (;;) {
        Character character = pl_character_at(lexer->text + lexer->at);
        StrayKind kind = stray_kind_of(character.point);
        if (!pl_is_name_byte(lexer->text[lexer->at]) && kind != STRAY_LETTER && kind != STRAY_BYTE) return;
        lexer->at += character.length;
    }
}

void pl_lex_stray(Lexer *lexer, uint32_t start) {
    Character character = pl_character_at(lexer->text + lexer->at);
    StrayKind kind = stray_kind_of(character.point);
    bool is_in_word = start < lexer->at;
    lexer->at += character.length;
    report_stray(lexer, character, kind);

    bool is_blank = kind == STRAY_SPACE || kind == STRAY_INVISIBLE || kind == STRAY_CONTROL;
    if (is_blank && !is_in_word) return;
    if (kind == STRAY_QUOTE && !is_in_word)
        skip_misquoted_string(lexer);
    else if (kind != STRAY_DASH)
        skip_foreign_word(lexer);
    pl_lexer_add(lexer, kind == STRAY_DASH && !is_in_word ? TOKEN_MINUS : TOKEN_BAD, start);
}

void pl_lex_string_character(Lexer *lexer) {
    Character character = pl_character_at(lexer->text + lexer->at);
    lexer->at += character.length;
    if (character.point == NO_CHARACTER) report_stray(lexer, character, STRAY_BYTE);
    if (character.point < ' ' && character.point != '\t') report_stray(lexer, character, STRAY_CONTROL);
}
