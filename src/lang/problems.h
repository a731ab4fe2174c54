// Every kind of error and warning, with the code that tools show.
#ifndef PL_LANG_PROBLEMS_H
#define PL_LANG_PROBLEMS_H

#include "lang/problems_of_meaning.h"
#include "lang/problems_of_text.h"

// clang-format off
#define PL_PROBLEMS_OF_LOADING(ERROR, WARNING)                                                               \
    ERROR(TOO_MUCH_STATE, "too-much-state")                                                                  \
    ERROR(NOT_IN_HOST, "not-in-host")                                                                        \
    ERROR(HOST_MISMATCH, "host-mismatch")                                                                    \
    ERROR(NAME_IN_HOST, "name-in-host")                                                                      \
    ERROR(TEST_FAILED, "test-failed")
// clang-format on

#define PL_PROBLEMS(ERROR, WARNING)                                                                          \
    PL_PROBLEMS_OF_TEXT(ERROR, WARNING)                                                                      \
    PL_PROBLEMS_OF_MEANING(ERROR, WARNING) PL_PROBLEMS_OF_LOADING(ERROR, WARNING)

#define PL_AS_PROBLEM(name, code) PROBLEM_##name,
typedef enum Problem { PL_PROBLEMS(PL_AS_PROBLEM, PL_AS_PROBLEM) PROBLEM_COUNT } Problem;

#endif
