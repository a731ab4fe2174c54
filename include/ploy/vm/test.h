// Running a script's `test` block, in a game or a tool.
//
// Make a world, load the program with ploy_script_def.test set, and then:
//
//     while (ploy_test_step(world) == PLOY_TEST_WAITING) tick_the_game();
#ifndef PLOY_VM_TEST_H
#define PLOY_VM_TEST_H

#include <ploy/lang/source.h>
#include <ploy/runtime/values.h>

typedef enum ploy_test_state { PLOY_TEST_WAITING, PLOY_TEST_PASSED, PLOY_TEST_FAILED } ploy_test_state;

// Runs the test until it waits for a tick or ends. Misuse, such as a world without a test, is a failure too,
// with its cause in ploy_last_error.
PLOY_API ploy_test_state ploy_test_step(ploy_world *world);

// Why the test has failed, with the values that an `expect` compared; NULL if it has not. Good as long as the
// program is.
PLOY_API const ploy_diagnostic *ploy_test_failure(ploy_world *world);

// The agents that the failure is about, in turn: those that its statement names, or else all that the test's
// variables do. They may be gone. None past the last.
PLOY_API ploy_agent ploy_test_agent(ploy_world *world, uint32_t index);

#endif
