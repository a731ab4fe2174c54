#include <ploy/base/types.h>

#include <string.h>

int main(void) {
    return strcmp(ploy_status_name(PLOY_OK), "ok") != 0;
}
