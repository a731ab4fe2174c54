// The syntax tree. All nodes are one struct, and the table below says which members each kind uses.
//
// A tree with errors keeps this shape: a part that is missing or cannot be read is a SYNTAX_ERROR (a missing
// block is an empty one, and a missing name is ""). Only the parts in [ ] can be NULL, and `items`.
#ifndef PL_LANG_SYNTAX_H
#define PL_LANG_SYNTAX_H

#include "lang/tokens.h"
#include "lang/types.h"

// clang-format off
#define PL_SYNTAX_KINDS(X)                                                                                   \
    X(ERROR)                                                                                                 \
    X(FILE)        /* items: declarations */                                                                 \
    /* Declarations. Each can have a `doc`. */                                                               \
    X(IMPORT)      /* name: the path, or with IS_MODULE the module */                                        \
    X(CONST)       /* name [declared] value */                                                               \
    X(ENUM)        /* name, items: ENUM_VALUE */                                                             \
    X(ENUM_VALUE)  /* name [value: an INT, which may be negative] */                                         \
    X(OPAQUE)      /* name; IS_HOST */                                                                       \
    X(EVENT)       /* name, items: PARAMETER; IS_HOST */                                                     \
    X(COMMAND)     /* name, items: PARAMETER; IS_HOST */                                                     \
    X(AGENT)       /* name [target: TYPE, the base], items: FIELD DEFAULT ON IDLE BORN EVERY SLOTS; IS_HOST IS_PRIVATE */ \
    X(STRATEGY)    /* name, items: PARAMETER [declared: result] [target: TYPE after `for`] [body]; IS_HOST IS_OVERRIDE */ \
    X(FUNCTION)    /* the same, and [extra: READS]. Only a host's can lack a body. */                        \
    X(SETUP)       /* body */                                                                                \
    X(TEST)        /* name: its text, body, whose items can also be a STRATEGY or FUNCTION with IS_OVERRIDE */ \
    X(PARAMETER)   /* name declared [value: the default] */                                                  \
    X(READS)       /* items: MEMBER of SELF or of a NAME; IS_ANNOUNCED. Neither for `reads nothing`. */      \
    X(TYPE)        /* name; IS_WEAK; IS_LIST with `number` */                                                \
    X(FIELD)       /* name declared [value] */                                                               \
    X(DEFAULT)     /* name value */                                                                          \
    X(IDLE)        /* body */                                                                                \
    X(BORN)        /* body */                                                                                \
    X(EVERY)       /* value: TIME, body */                                                                   \
    X(SLOTS)       /* number */                                                                              \
    /* Statements. A CALL or a METHOD is one too. */                                                         \
    X(BLOCK)       /* items */                                                                               \
    X(LET)         /* name [declared] [value: an expression or SPAWN]; IS_VAR */                             \
    X(ASSIGN)      /* target, token: ASSIGN or the binary operator, value: an expression or SPAWN */         \
    X(WAIT)        /* value: TIME */                                                                         \
    X(WAIT_UNTIL)  /* value [extra: TIME after `every`] */                                                   \
    X(FAIL)                                                                                                  \
    X(RETURN)      /* [value] */                                                                             \
    X(BREAK)                                                                                                 \
    X(GOTO)        /* name */                                                                                \
    X(PRINT)       /* items: STRING for the text, and the expressions between */                             \
    X(IF)          /* items: ARM [otherwise] */                                                              \
    X(FIRST)       /* items: statements */                                                                   \
    X(RACE)        /* items: statements */                                                                   \
    X(ALL)         /* items: statements */                                                                   \
    X(PREFER)      /* [extra: TIME] items: ARM [otherwise] */                                                \
    X(UTILITY)     /* [value: the margin] [extra: TIME] items: ARM */                                        \
    X(PICK)        /* items: ARM */                                                                          \
    X(ARM)         /* value: a condition, score or weight; body */                                           \
    X(LOOP)        /* body */                                                                                \
    X(WHILE)       /* value body */                                                                          \
    X(FOR)         /* name, value: the start or the list [extra: the end] body */                            \
    X(REPEAT)      /* value body */                                                                          \
    X(RETRY)       /* value body */                                                                          \
    X(STATES)      /* [extra: TIME] items: STATE */                                                          \
    X(STATE)       /* name, items: TRANSITION, body: the statements after those */                           \
    X(TRANSITION)  /* value, target: GOTO */                                                                 \
    X(GUARD)       /* value [extra: TIME] body */                                                            \
    X(UNTIL)       /* value [extra: TIME] body */                                                            \
    X(TIMEOUT)     /* value: TIME, body */                                                                   \
    X(TRY)         /* body [otherwise] */                                                                    \
    X(WITH)        /* name value body [otherwise]. For `with x`, IS_SHORT, and the value is the NAME. */     \
    X(CLAIM)       /* [name] value [extra: the cost] body; IS_QUEUED */                                      \
    X(COOLDOWN)    /* value: TIME, body */                                                                   \
    X(RESTARTABLE) /* body */                                                                                \
    X(FRAGILE)     /* body */                                                                                \
    X(COMMIT)      /* body */                                                                                \
    X(DEFER)       /* body */                                                                                \
    X(RELEASE)     /* value: NAME */                                                                         \
    X(SEND)        /* value: CALL, target */                                                                 \
    X(EMIT)        /* value: CALL */                                                                         \
    X(ON)          /* name, items: BINDING [target: after `from`] body; IS_SHORT without brackets */         \
    X(AWAIT)       /* name, items: BINDING [target] [value: after `where`]; IS_SHORT */                      \
    X(LISTEN)      /* name [target] number: after `keep`, or IS_SHORT */                                     \
    X(BINDING)     /* name, which may be `_` */                                                              \
    X(ORDER)       /* target, value: CALL [extra: after `overriding`]; IS_QUEUED */                          \
    X(DIRECT)      /* target, value: CALL */                                                                 \
    X(INTERRUPT)   /* value: CALL [extra: the priority]; IS_QUEUED IS_REPLACING */                           \
    X(SPAWN)       /* name, items: ARGUMENT [value: CALL after `doing`]; IS_ONLY */                          \
    X(DESTROY)     /* value */                                                                               \
    X(EXPECT)      /* value [extra: TIME after `within`, or with IS_LASTING after `for`] */                  \
    X(TIME)        /* value; IS_TICKS IS_WORLD_TIME */                                                       \
    /* Expressions. */                                                                                       \
    X(INT)         /* number */                                                                              \
    X(FLOAT)       /* real */                                                                                \
    X(DURATION)    /* real, in seconds */                                                                    \
    X(BOOL)        /* number */                                                                              \
    X(STRING)      /* name: the text that it stands for */                                                   \
    X(NONE)                                                                                                  \
    X(SELF)                                                                                                  \
    X(NAME)        /* name */                                                                                \
    X(LIST)        /* items */                                                                               \
    X(GROUP)       /* value, in brackets */                                                                  \
    X(UNARY)       /* token value */                                                                         \
    X(BINARY)      /* target token value: left, operator, right */                                           \
    X(CHOICE)      /* target value otherwise: `if target then value else otherwise` */                       \
    X(IS)          /* target, declared: TYPE; IS_NEGATED */                                                  \
    X(AS)          /* target, declared: TYPE */                                                              \
    X(IS_DOING)    /* target name; IS_NEGATED */                                                             \
    X(MEMBER)      /* target name */                                                                         \
    X(INDEX)       /* target value */                                                                        \
    X(CALL)        /* name, items: ARGUMENT */                                                               \
    X(METHOD)      /* target name, items: ARGUMENT */                                                        \
    X(ARGUMENT)    /* [name] value */
// clang-format on

#define PL_AS_SYNTAX_KIND(name) SYNTAX_##name,
typedef enum SyntaxKind { PL_SYNTAX_KINDS(PL_AS_SYNTAX_KIND) SYNTAX_KINDS } SyntaxKind;

enum {
    IS_HOST = 1 << 0,
    IS_OVERRIDE = 1 << 1,
    IS_PRIVATE = 1 << 2,
    IS_MODULE = 1 << 3,
    IS_ANNOUNCED = 1 << 4,
    IS_WEAK = 1 << 5,
    IS_LIST = 1 << 6,
    IS_VAR = 1 << 7,
    IS_SHORT = 1 << 8,
    IS_QUEUED = 1 << 9,
    IS_REPLACING = 1 << 10,
    IS_ONLY = 1 << 11,
    IS_TICKS = 1 << 12,
    IS_WORLD_TIME = 1 << 13,
    IS_LASTING = 1 << 14,
    IS_NEGATED = 1 << 15,
    IS_ASKED = 1 << 16, // by the checker: a GOTO in a handler, and the STATE that it is in
};

typedef struct Syntax {
    uint8_t kind, token;
    uint32_t flags;
    union {
        int32_t number;
        float real;
    };
    const SourceFile *file;
    uint32_t first_token, last_token;
    Span name_span;
    const char *name, *doc;
    struct Syntax *next; // among the `items` of its parent
    struct Syntax *items, *declared, *target, *value, *extra, *body, *otherwise;

    // What the checker has found: see program.h.
    ValueType type;
    struct Symbol *symbol;
    union {
        const struct Operation *operation;
        struct Syntax *left; // for a RETURN or BREAK
    };
} Syntax;

// From its first token to its last.
static inline Span pl_syntax_span(const Syntax *syntax) {
    const Token *tokens = syntax->file->tokens.items;
    return (Span){tokens[syntax->first_token].span.start, tokens[syntax->last_token].span.end};
}

static inline uint32_t pl_syntax_count(const Syntax *list) {
    uint32_t count = 0;
    for (; list; list = list->next) count++;
    return count;
}

#endif
