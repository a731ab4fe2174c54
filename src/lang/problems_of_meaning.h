// What the checker finds wrong with a program that can be read.
#ifndef PL_LANG_PROBLEMS_OF_MEANING_H
#define PL_LANG_PROBLEMS_OF_MEANING_H

// clang-format off
#define PL_PROBLEMS_OF_MEANING(ERROR, WARNING)                                                               \
    ERROR(UNKNOWN_NAME, "unknown-name")                                                                      \
    ERROR(UNKNOWN_TYPE, "unknown-type")                                                                      \
    ERROR(UNKNOWN_EVENT, "unknown-event")                                                                    \
    ERROR(UNKNOWN_MEMBER, "unknown-member")                                                                  \
    ERROR(UNKNOWN_STATE, "unknown-state")                                                                    \
    ERROR(DUPLICATE, "duplicate")                                                                            \
    ERROR(WRONG_KIND, "wrong-kind")                                                                          \
    ERROR(BAD_TYPE, "bad-type")                                                                              \
    ERROR(NEEDS_TYPE, "needs-type")                                                                          \
    ERROR(TYPE_MISMATCH, "type-mismatch")                                                                    \
    ERROR(BAD_OPERANDS, "bad-operands")                                                                      \
    ERROR(BAD_ARGUMENTS, "bad-arguments")                                                                    \
    ERROR(BAD_PATTERN, "bad-pattern")                                                                        \
    ERROR(WEAK_AGENT, "weak-agent")                                                                          \
    ERROR(PRIVATE_FIELD, "private-field")                                                                    \
    ERROR(WRONG_AGENT, "wrong-agent")                                                                        \
    ERROR(NO_SELF, "no-self")                                                                                \
    ERROR(NOT_ASSIGNABLE, "not-assignable")                                                                  \
    ERROR(NOT_CONSTANT, "not-constant")                                                                      \
    ERROR(NO_RESULT, "no-result")                                                                            \
    ERROR(UNUSED_RESULT, "unused-result")                                                                    \
    ERROR(MISSING_RESULT, "missing-result")                                                                  \
    ERROR(CANNOT_WAIT, "cannot-wait")                                                                        \
    ERROR(MISPLACED, "misplaced")                                                                            \
    ERROR(BAD_JUMP, "bad-jump")                                                                              \
    ERROR(BAD_ARMS, "bad-arms")                                                                              \
    ERROR(IMPURE_FUNCTION, "impure-function")                                                                \
    ERROR(IMPURE_CONDITION, "impure-condition")                                                              \
    ERROR(EFFECT_IN_WITH, "effect-in-with")                                                                  \
    ERROR(RECURSION, "recursion")                                                                            \
    ERROR(CIRCULAR, "circular")                                                                              \
    ERROR(BAD_OVERRIDE, "bad-override")                                                                      \
    ERROR(BAD_HOST, "bad-host")                                                                              \
    ERROR(PAST_LIMIT, "past-limit")                                                                          \
    WARNING(REDECLARED, "redeclared")                                                                        \
    WARNING(UNUSED, "unused")                                                                                \
    WARNING(NEVER_ASSIGNED, "never-assigned")                                                                \
    WARNING(UNREACHABLE, "unreachable")                                                                      \
    WARNING(DESTROYS_HELD, "destroys-held")                                                                  \
    WARNING(FAILS_UNSEEN, "fails-unseen")                                                                    \
    WARNING(ENDLESS_WHILE, "endless-while")                                                                  \
    WARNING(HEARS_NOTHING, "hears-nothing")                                                                  \
    WARNING(NEEDLESS_DEFER, "needless-defer")                                                                \
    WARNING(FIXED_CONDITION, "fixed-condition")                                                              \
    WARNING(EXTRA_PASS, "extra-pass")                                                                        \
    WARNING(CHOOSES_ONCE, "chooses-once")                                                                    \
    WARNING(CANCELS_ITSELF, "cancels-itself")                                                                \
    WARNING(STATES_RESTART, "states-restart")                                                                \
    WARNING(LOW_PRIORITY, "low-priority")                                                                    \
    WARNING(ZERO_DIVISOR, "zero-divisor")                                                                    \
    WARNING(WHOLE_DIVISION, "whole-division")                                                                \
    WARNING(NEVER_NONE, "never-none")
// clang-format on

#endif
