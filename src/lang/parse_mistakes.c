// Words that begin nothing where they stand, but that the writer had a reason to try.
#include <string.h>

#include "lang/parser.h"

typedef struct KnownWords {
    const char *words; // each between spaces
    const char *advice;
} KnownWords;

static const KnownWords foreign_words[] = {
    {" elif elsif elseif ", "write `else if`"},
    {" continue ", "put the rest of the pass in an `if`"},
    {" switch match case ", "write `if` and `else if`"},
    {" catch except ", "write `try { } else { }`"},
    {" finally ", "write `defer { }` before the code that it cleans up after"},
    {" throw raise ", "write `fail`, or `emit` for an event"},
    {" do forever ", "write `loop { }` or `while c { }`"},
    {" foreach ", "write `for x in list { }`"},
    {" yield sleep ", "write `wait 1 tick` or `wait 1s`"},
    {" pass ", "a block can be empty"},
    {" end ", "a block is written between `{` and `}`"},
    {" local auto ", "write `let` or `var`"},
    {" def func function void ", "write `fn`, or `strategy` for what takes time"},
    {" class struct ", "write `agent`"},
    {" include require use using ", "write `import \"file.ploy\"`"},
};

static const KnownWords placed_words[] = {
    {" when ", "at the top of a state, before its statements, or in a `prefer`"},
    {" score ", "directly in a `utility`"},
    {" weight ", "directly in a `pick`"},
    {" state ", "directly in `states`"},
    {" idle born slots ", "directly in an `agent`"},
    {" every ", "directly in an `agent`, or after a condition"},
    {" override ", "at the top of a file, or directly in a `test`"},
};

static const char *advice_in_table(const KnownWords *known, size_t count, const char *spaced_word) {
    for (size_t i = 0; i < count; i++)
        if (strstr(known[i].words, spaced_word)) return known[i].advice;
    return NULL;
}

bool pl_explain_word(Parser *parser) {
    if (!pl_is_at(parser, TOKEN_NAME)) return false;
    const char *word = pl_peek_text(parser), *spaced = pl_arena_print(parser->arena, " %s ", word);
    const char *instead = advice_in_table(foreign_words, PL_COUNT(foreign_words), spaced);
    if (instead) {
        pl_hint(parser->diagnostics,
                pl_syntax_error(parser, PROBLEM_FOREIGN_SYNTAX, "there is no `%s` in Ploy", word), "%s",
                instead);
        return true;
    }
    const char *place = advice_in_table(placed_words, PL_COUNT(placed_words), spaced);
    if (!place && pl_is_declaration_word(parser)) place = "at the top of a file";
    if (!place && pl_is_statement_word(parser))
        place = pl_peek_is_word(parser, 0, "var") || pl_peek_is_word(parser, 0, "on")
                    ? "in an `agent`, or in code such as that of a `strategy`"
                    : "in code, such as that of a `strategy`, `idle` or `setup`";
    if (!place) return false;
    Diagnostic *diagnostic = pl_syntax_error(parser, PROBLEM_MISPLACED_WORD, "`%s` belongs %s", word, place);
    if (strcmp(word, "every") == 0)
        pl_hint(parser->diagnostics, diagnostic, "to repeat in a strategy, write `loop { ...; wait 1s }`");
    return true;
}
