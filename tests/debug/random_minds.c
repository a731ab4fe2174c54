#include "random_minds.h"

#include <stdio.h>

#include "base/hash.h"
#include "support/check.h"

enum { MIND_STRATEGIES = 3, MIND_DEPTH = 3 };

typedef struct Grower {
    RandomMind *mind;
    Text script, counting;
    uint64_t dice;
    bool is_countable;
    uint32_t line, column, names;
    uint32_t strategy; // it may call those below this
} Grower;

// What a statement may do where it stands.
enum { MAY_WAIT = 1, MAY_BREAK = 2, MAY_RETURN = 4, MAY_GOTO = 8, MAY_DEFER = 16, MAY_CALL = 32 };

// In a form, `#` is a new name, `?` a condition and `%` a small number. `@` is a place whose statement is the
// block that comes next. A block is a capital: B is plain, L a repeat's, S a state's, H a handler's and D a
// defer's; and A is an arm that is one statement.
typedef struct Form {
    const char *text;
    uint32_t needs;
    bool is_uncountable;
} Form;

static const Form leaves[] = {
    {"self.x = (self.x + %) & 3"},
    {"self.x = self.x"},
    {"self.seen.clear()"},
    {"send Ping(%) to self.other"},
    {"emit Pong()"},
    {"if chance(0.1) { destroy self.other }"},
    {"if chance(0.2) { order self.other to Do0(%) }"},
    {"if chance(0.2) { interrupt Do0(%) }"},
    {"fail"},
    {"{ }"},
    {"bump()", MAY_CALL},
    {"busy()", MAY_CALL},
    {"break", MAY_BREAK},
    {"return", MAY_RETURN},
    {"goto one", MAY_GOTO},
    {"goto two", MAY_GOTO},
    {"wait 1 tick", MAY_WAIT},
    {"wait 1 tick", MAY_WAIT},
    {"wait % ticks", MAY_WAIT},
    {"wait until ?", MAY_WAIT},
    {"wait until ? every 2 ticks", MAY_WAIT},
    {"await Pong", MAY_WAIT},
    {"await Ping(#) from self.other where ?", MAY_WAIT},
    {"$", MAY_WAIT},
    {"$", MAY_WAIT},
    {"$", MAY_WAIT},
    {"self.x = Answer()", MAY_WAIT},
    {"direct self.other to Do0(%)", MAY_WAIT},
    {"Act(%, false)", MAY_WAIT, true},
    {"Act(%, false)", MAY_WAIT, true},
    {"Act(1, ?)", MAY_WAIT, true},
};

// These cannot be arms.
static const Form openers[] = {
    {"let # = self.x"},
    {"var #: int"},
    {"let #: float = Answer()", MAY_WAIT},
    {"let # = spawn Spark()", MAY_WAIT},
    {"listen Pong", MAY_WAIT},
    {"@on Ping H", MAY_WAIT},
    {"@defer D", MAY_DEFER},
};

static const Form branches[] = {
    {"if ? B"},
    {"if ? B else @if ? B else @B"},
    {"first {\nA\nA\n}"},
    {"race {\nA\nA\n}"},
    {"all {\nA\nA\n}"},
    {"prefer {\n@when ? B\n@when ? B\n@else B\n}"},
    {"utility {\n@score self.x B\n@score 1.5 B\n}"},
    {"pick {\n@weight 1 B\n@weight % B\n}"},
    {"for # in 0..% L"},
    {"for # in [1, 2] L"},
    {"repeat % L"},
    {"retry % L"},
    {"while chance(0.6) L"},
    {"guard ? B"},
    {"until ? B"},
    {"timeout % ticks B"},
    {"try B"},
    {"try B else @B"},
    {"with # = self.other B @else B"},
    {"restartable B"},
    {"fragile B"},
    {"commit B", 0, true},
    {"cooldown 2 ticks B", MAY_DEFER},
    {"claim self.other B", MAY_WAIT},
    {"loop L", MAY_WAIT},
    {"loop L", MAY_WAIT},
    {"states {\n@state one S\n@state two {\nwhen ? goto one\nwait 1 tick\n}\n}", MAY_WAIT},
};

static uint32_t below(Grower *g, size_t limit) {
    return (uint32_t)(pl_mix(++g->dice) % limit);
}

static void put(Grower *g, const char *text) {
    pl_text_add(&g->script, "%s", text);
    pl_text_add(&g->counting, "%s", text);
    for (; *text; text++) {
        g->line += *text == '\n';
        g->column = *text == '\n' ? 1 : g->column + 1;
    }
}

static void put_numbered(Grower *g, const char *before, uint32_t number, const char *after) {
    char text[64];
    snprintf(text, sizeof text, "%s%u%s", before, (unsigned)number, after);
    put(g, text);
}

static uint32_t add_place(Grower *g) {
    assert_true(g->mind->place_count < MOST_MIND_PLACES);
    g->mind->places[g->mind->place_count] = (Breakpoint){{"minds/a.ploy", g->line, g->column}};
    return g->mind->place_count++;
}

static void count_place(Grower *g, uint32_t place) {
    if (place) pl_text_add(&g->counting, "print(\"%u\")\n", (unsigned)place);
}

// NOLINTBEGIN(misc-no-recursion): statements nest MIND_DEPTH deep
static void grow_form(Grower *g, const char *form, uint32_t may, int depth);

static void grow_statement(Grower *g, uint32_t may, int depth, bool is_arm) {
    const Form *form;
    do {
        uint32_t roll = below(g, 8);
        form = roll < 4 && depth               ? &branches[below(g, PL_COUNT(branches))]
               : roll == 7 && !is_arm && depth ? &openers[below(g, PL_COUNT(openers))]
                                               : &leaves[below(g, PL_COUNT(leaves))];
    } while ((form->needs & ~may) || (form->is_uncountable && g->is_countable));
    if (is_arm) pl_text_add(&g->counting, "{\n");
    if (*form->text != '@') count_place(g, add_place(g));
    grow_form(g, form->text, may, depth - 1);
    if (is_arm) pl_text_add(&g->counting, "\n}");
}

static void grow_block(Grower *g, uint32_t place, uint32_t may, int depth) {
    put(g, "{\n");
    count_place(g, place);
    for (uint32_t left = below(g, 4) + (depth == MIND_DEPTH); left; left--) {
        grow_statement(g, may, depth, false);
        put(g, "\n");
    }
    put(g, "}");
}

static void grow_form(Grower *g, const char *form, uint32_t may, int depth) {
    uint32_t place = 0;
    for (const char *at = form; *at; at++) {
        bool is_block = strchr("BLSHDA", *at) && (at[1] < 'a' || at[1] > 'z');
        uint32_t inner = *at == 'L'   ? may | MAY_BREAK
                         : *at == 'S' ? may | MAY_BREAK | MAY_GOTO
                         : *at == 'H' ? MAY_RETURN | MAY_DEFER | MAY_CALL | (may & MAY_GOTO)
                         : *at == 'D' ? MAY_CALL
                                      : may;
        if (is_block && *at == 'A')
            grow_statement(g, may, depth, true);
        else if (is_block)
            grow_block(g, place, inner, depth);
        else if (*at == '@')
            place = strncmp(at, "@state two", strlen("@state two")) ? add_place(g) : 0;
        else if (*at == '#')
            put_numbered(g, "v", g->names++, "");
        else if (*at == '?')
            put_numbered(g, below(g, 3) ? "self.x != " : "self.x == ", below(g, 4), "");
        else if (*at == '%')
            put_numbered(g, "", below(g, 4), "");
        else if (*at == '$' && g->strategy)
            put_numbered(g, "Do", below(g, g->strategy), "(1)");
        else
            put(g, *at == '$' ? "Answer()" : (char[]){*at, '\0'});
        if (is_block) place = 0;
    }
}
// NOLINTEND(misc-no-recursion)

void random_mind_grow(RandomMind *mind, uint64_t seed, bool is_countable) {
    const uint32_t in_strategy = MAY_WAIT | MAY_RETURN | MAY_DEFER | MAY_CALL;
    Grower *g = &(Grower){mind,
                          pl_text(mind->script, sizeof mind->script),
                          pl_text(mind->counting, sizeof mind->counting),
                          seed << 32,
                          is_countable,
                          1,
                          1};
    mind->place_count = 1;
    put(g, "host strategy Act(ticks: int, fails: bool)\nevent Ping(n: int)\nevent Pong()\n"
           "agent Spark { idle { destroy self } }\n"
           "strategy Answer() -> int { wait 1 tick; return 2 }\n"
           "setup { var last: Imp? = none; for i in 0..10 { last = spawn Imp(x: i / 3, other: last) } }\n"
           "fn bump() for Imp {\n");
    count_place(g, add_place(g));
    put(g, "self.x = (self.x + 1) & 3\n}\n");
    grow_form(g, "@fn busy() for Imp B\n", MAY_RETURN, 1);
    for (; g->strategy < MIND_STRATEGIES; g->strategy++) {
        uint32_t place = add_place(g);
        put_numbered(g, "strategy Do", g->strategy, "(n: int) for Imp ");
        grow_block(g, place, in_strategy, MIND_DEPTH);
        put(g, "\n");
    }
    put(g, "agent Imp {\nvar x: int\nvar other: Imp?\nvar seen: int[2]\n");
    grow_form(g, "@born D\n@every 3 ticks H\n@on Ping(n) H\n", 0, 1);
    put(g, "idle {\ntry { Do2(1) }\ntry { Do1(2) }\nDo0(3)\n}\n}\n");
    assert_true(g->script.length < g->script.size && g->counting.length < g->counting.size);
}
