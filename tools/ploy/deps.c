// ploy deps
#include "commands.h"
#include "console.h"
#include "deps/print.h"
#include "script.h"

int perform_deps(const Options *options) {
    Texts paths = {0};
    Program *program = NULL;
    if (find_scripts(&options->paths, &paths)) {
        Script script;
        open_script(&script, paths.items, paths.count);
        program = check_script(&script);
        pl_diagnostics_deliver(&script.diagnostics, show_diagnostic, stderr, NULL);
        if (program) {
            Analysis analysis = analyse_program(program);
            (options->dot ? print_as_dot : print_as_text)(&analysis);
            free_analysis(&analysis);
        }
        close_script(&script);
    }
    free_texts(&paths);
    return program ? EXIT_FINE : EXIT_FAULTS;
}
