#include <ploy/base/types.h>

const char *ploy_version(void) {
    return PLOY_VERSION_TEXT;
}
