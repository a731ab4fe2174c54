// Optional test data, such as large maps, in the folder that the environment variable PLOY_SHARED names.
#ifndef TEST_SUPPORT_SHARED_H
#define TEST_SUPPORT_SHARED_H

typedef struct test_path {
    char text[4096];
} test_path;

// The path of a file such as "maps/arena.map". Without that file it skips the running test, says why, and
// does not return: call it before allocating anything.
test_path test_shared_file(const char *name);

#endif
