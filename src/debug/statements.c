#include "debug/statements.h"

#include "vm/resting.h"

Place pl_syntax_place(const Syntax *syntax) {
    if (!syntax) return (Place){0};
    ploy_place place = pl_file_place(syntax->file, syntax->file->tokens.items[syntax->first_token].span);
    return (Place){place.file, place.line, place.column};
}

Place pl_frame_place(const Actor *actor, const Frame *frame) {
    if (!pl_frame_strategy(actor, frame)->routine) return (Place){0};
    Resting resting = pl_resting_place(actor, frame);
    return pl_syntax_place(resting.bytecode->sites.items[resting.pc].syntax);
}

static bool has_token(const Syntax *syntax, uint32_t token) {
    return syntax && syntax->first_token <= token && token <= syntax->last_token;
}

// The next node on the way down to a token, or NULL. It stays out of expressions but for arguments.
static const Syntax *part_with_token(const Syntax *syntax, uint32_t token) {
    for (const Syntax *item = syntax->items; item; item = item->next) {
        if (has_token(item, token)) return item;
    }
    if (has_token(syntax->body, token)) return syntax->body;
    return has_token(syntax->otherwise, token) ? syntax->otherwise : NULL;
}

// The index of the token that begins there, or the count of them.
static uint32_t token_at(const SourceFile *file, Place place) {
    uint32_t low = 0, high = file->tokens.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        ploy_place found = pl_file_place(file, file->tokens.items[middle].span);
        if (found.line == place.line && found.column == place.column) return middle;
        if (found.line < place.line || (found.line == place.line && found.column < place.column))
            low = middle + 1;
        else
            high = middle;
    }
    return file->tokens.count;
}

static bool is_aside(const Syntax *s) {
    return s->kind == SYNTAX_ON || s->kind == SYNTAX_DEFER || s->kind == SYNTAX_BORN ||
           s->kind == SYNTAX_EVERY;
}

static bool is_routine(const Syntax *s) {
    return s->kind == SYNTAX_STRATEGY || s->kind == SYNTAX_FUNCTION || s->kind == SYNTAX_IDLE ||
           s->kind == SYNTAX_SETUP || s->kind == SYNTAX_TEST;
}

const Syntax *pl_statement_at(const Program *program, Place place) {
    for (uint32_t i = 0; i < program->files.count; i++) {
        const SourceFile *file = program->files.items[i];
        uint32_t token = strcmp(file->name, place.file) ? file->tokens.count : token_at(file, place);
        if (token == file->tokens.count) continue;
        token += file->tokens.items[token].kind == TOKEN_ELSE;
        const Syntax *s = part_with_token(file->syntax, token);
        while (s && s->first_token != token) s = part_with_token(s, token);
        return s && (is_aside(s) || is_routine(s) || s->kind == SYNTAX_ARM) ? s->body : s;
    }
    return NULL;
}

Enclosure pl_enclosure_of(const Syntax *statement) {
    Enclosure around = {""};
    for (const Syntax *s = statement->file->syntax; s && s != statement;) {
        if (is_aside(s)) around.aside = s;
        if (is_routine(s) || s->kind == SYNTAX_AGENT)
            around.name = s->kind == SYNTAX_SETUP  ? "setup"
                          : s->kind == SYNTAX_IDLE ? s->symbol->name
                                                   : s->name;
        s = part_with_token(s, statement->first_token);
    }
    return around;
}

// Variables

typedef struct Visible {
    const Symbol **symbols;
    uint32_t count;
} Visible;

// It takes the place of one that it hides, or else of the outermost if there is no room.
static void make_visible(Visible *v, const Symbol *symbol) {
    if (!symbol) return;
    uint32_t gone = 0;
    while (gone < v->count && strcmp(v->symbols[gone]->name, symbol->name) != 0) gone++;
    if (gone == MOST_VISIBLE) gone = 0;
    if (gone < v->count)
        memmove(v->symbols + gone, v->symbols + gone + 1, (--v->count - gone) * sizeof(Symbol *));
    v->symbols[v->count++] = symbol;
}

static void make_items_visible(Visible *v, const Syntax *syntax) {
    for (const Syntax *item = syntax->items; item; item = item->next) make_visible(v, item->symbol);
}

// Adds what a node declares for one of its parts.
static void look_from_part(Visible *v, const Syntax *s, const Syntax *part) {
    if (is_routine(s)) v->count = 0;
    if (is_routine(s) || s->kind == SYNTAX_ON) make_items_visible(v, s);
    bool names_body = s->kind == SYNTAX_FOR || s->kind == SYNTAX_WITH || s->kind == SYNTAX_CLAIM;
    if (names_body ? part == s->body : s->kind == SYNTAX_TRY && part == s->otherwise)
        make_visible(v, s->symbol);
    for (const Syntax *before = s->items; s->kind == SYNTAX_BLOCK && before != part; before = before->next) {
        if (before->kind == SYNTAX_LET) make_visible(v, before->symbol);
        if (before->kind == SYNTAX_AWAIT) make_items_visible(v, before);
    }
}

uint32_t pl_visible_symbols(const Syntax *statement, const Symbol *symbols[MOST_VISIBLE]) {
    Visible visible = {symbols, 0};
    for (const Syntax *s = statement->file->syntax, *part; s != statement; s = part) {
        part = part_with_token(s, statement->first_token);
        if (!part) break;
        look_from_part(&visible, s, part);
    }
    return visible.count;
}
