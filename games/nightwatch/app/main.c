// The program `nightwatch`: plays a game or a siege, and reports on it.
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "app/complaints.h"
#include "app/play.h"
#include "app/report.h"
#include "window/window.h"

static bool play_and_report(Stage *stage, const Options *options) {
    ploy_status status = play(stage, options);
    Night *night = stage->twin ? stage->twin : stage->night;
    // Where a night has diverged is where `ploy diff` needs a save of it.
    bool is_worth_saving = status == PLOY_OK || status == PLOY_ERROR_DIVERGED;
    bool is_saved = !options->save || (is_worth_saving && write_save(night, options->save));
    if (status != PLOY_OK) return false;

    if (!options->json) {
        print_report(night);
    } else if (!print_json_report(night)) {
        return complain("", "out of memory");
    }
    return is_saved;
}

static int run(const Options *options) {
#ifdef SIGXFSZ
    signal(SIGXFSZ, SIG_IGN); // as file_replace asks
#endif
    if (options->screenshot) return window_screenshot(options);
    if (!options->headless && !options->list) {
        const char *lack = window_lack(options);
        if (!lack) return window_play(options);
        fprintf(stderr, "nightwatch: %s, so it plays headless\n", lack);
    }
    Stage stage;
    bool is_played = stage_open(&stage, options, NULL) && (options->list || play_and_report(&stage, options));
    if (stage_close(&stage, options) && is_played) return EXIT_SUCCESS;
    return stage.is_misused ? EXIT_USAGE : EXIT_FAILURE;
}

int main(int count, char **arguments) {
    Options options;
    if (!read_options(count, arguments, &options)) return EXIT_USAGE;

    int status = EXIT_SUCCESS;
    if (options.help) {
        print_help();
    } else if (options.version) {
        printf("nightwatch %s\n", ploy_version());
    } else {
        OwnStudio studio;
        status = launch_studio(&studio, &options, arguments[0]) ? run(&options) : EXIT_FAILURE;
        stop_studio(&studio);
    }
    if (fflush(stdout) == 0 && !ferror(stdout)) return status;
    complain("cannot write the output", strerror(errno));
    return EXIT_FAILURE;
}
