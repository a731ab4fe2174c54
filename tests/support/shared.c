#include "support/shared.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

test_path test_shared_file(const char *name) {
    test_path path = {{0}};
    const char *folder = getenv("PLOY_SHARED");
    if (!folder || !*folder) {
        print_message("Skipping: %s is needed, and PLOY_SHARED is not set\n", name);
        skip();
        return path;
    }

    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, name);
    assert_in_range(length, 1, sizeof path.text - 1);
    FILE *file = fopen(path.text, "rb");
    if (file) {
        fclose(file);
    } else {
        print_message("Skipping: %s cannot be read\n", path.text);
        skip();
    }
    return path;
}
