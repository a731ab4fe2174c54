// `ploy studio` in a build that lacks it. CMake compiles this in the place of the rest of the folder.
#include "commands.h"
#include "console.h"

int perform_studio(const Options *options) {
    (void)options;
    complain("this program was built without the studio: %s", WHY_NO_STUDIO);
    return EXIT_FAULTS;
}
