// What stands in for this folder in a build without SDL.
#include <stdlib.h>

#include "app/complaints.h"
#include "window/window.h"

const char *window_lack(const Options *options) {
    (void)options;
    return "this build has no window";
}

int window_play(const Options *options) {
    complain("", window_lack(options));
    return EXIT_FAILURE;
}

int window_screenshot(const Options *options) {
    cannot("write", options->screenshot, "this build cannot draw, since SDL2 was not found");
    return EXIT_FAILURE;
}
