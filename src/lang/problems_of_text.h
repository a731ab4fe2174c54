// What can be wrong with a file before anything asks what it means: its bytes, its syntax and its imports.
#ifndef PL_LANG_PROBLEMS_OF_TEXT_H
#define PL_LANG_PROBLEMS_OF_TEXT_H

// clang-format off
#define PL_PROBLEMS_OF_TEXT(ERROR, WARNING)                                                                  \
    ERROR(BAD_ENCODING, "bad-encoding")                                                                      \
    ERROR(BAD_CHARACTER, "bad-character")                                                                    \
    ERROR(FOREIGN_SYNTAX, "foreign-syntax")                                                                  \
    ERROR(NAME_TOO_LONG, "name-too-long")                                                                    \
    ERROR(BAD_NUMBER, "bad-number")                                                                          \
    ERROR(NUMBER_TOO_LARGE, "number-too-large")                                                              \
    WARNING(NUMBER_WRAPS, "number-wraps")                                                                    \
    ERROR(UNCLOSED_STRING, "unclosed-string")                                                                \
    ERROR(BRACE_IN_STRING, "brace-in-string")                                                                \
    ERROR(UNEXPECTED_TOKEN, "unexpected-token")                                                              \
    ERROR(RESERVED_WORD, "reserved-word")                                                                    \
    ERROR(UNCLOSED_BRACKET, "unclosed-bracket")                                                              \
    ERROR(STRAY_BRACE, "stray-brace")                                                                        \
    ERROR(NOT_A_STATEMENT, "not-a-statement")                                                                \
    ERROR(NOT_A_DECLARATION, "not-a-declaration")                                                            \
    ERROR(MISPLACED_WORD, "misplaced-word")                                                                  \
    ERROR(ASSIGNMENT_AS_VALUE, "assignment-as-value")                                                        \
    ERROR(CONFLICTING_WORDS, "conflicting-words")                                                            \
    ERROR(BLOCKS_TOO_DEEP, "blocks-too-deep")                                                                \
    ERROR(EXPRESSION_TOO_DEEP, "expression-too-deep")                                                        \
    ERROR(BAD_IMPORT_PATH, "bad-import-path")                                                                \
    ERROR(UNREADABLE_FILE, "unreadable-file")                                                                \
    ERROR(UNKNOWN_MODULE, "unknown-module")                                                                  \
    ERROR(IMPORT_CYCLE, "import-cycle")                                                                      \
    ERROR(TOO_MANY_FILES, "too-many-files")                                                                  \
    ERROR(TOO_MUCH_SOURCE, "too-much-source")
// clang-format on

#endif
