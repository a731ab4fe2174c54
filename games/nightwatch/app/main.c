// The program `nightwatch`: plays one night, and reports on it.
#define _POSIX_C_SOURCE 200809L

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

#include "app/options.h"
#include "app/report.h"

enum { EXIT_USAGE = 2 };

static const char built_in_map[] = "(built-in)";

// One line on stderr, rewritten about ten times a second.
static void show_progress(const Night *night, int64_t last_tick, clock_t *shown) {
    if (clock() - *shown < CLOCKS_PER_SEC / 10) return;
    *shown = clock();
    enum { BAR = 24 };
    int done = (int)(BAR * ploy_now(night->world) / last_tick);
    fprintf(stderr, "\r[%-*.*s] %7u zombies, %6u footmen, %6u archers", BAR, done,
            "========================", (unsigned)night_count(night, KIND_ZOMBIE),
            (unsigned)night_count(night, KIND_FOOTMAN), (unsigned)night_count(night, KIND_ARCHER));
}

static bool play(Night *night, const Options *options, ploy_error *error) {
    int64_t last_tick =
        night_dawn(night) < (int64_t)options->ticks ? night_dawn(night) : (int64_t)options->ticks;
    bool watched = isatty(fileno(stdout)) && isatty(fileno(stderr)), well = true;
    clock_t shown = -CLOCKS_PER_SEC;
    while (well && night->state.outcome == NIGHT_UNDECIDED && ploy_now(night->world) < last_tick) {
        if (watched) show_progress(night, last_tick, &shown);
        well = night_tick(night, error) == PLOY_OK;
    }
    if (watched) fprintf(stderr, "\r%78s\r", "");
    return well;
}

static int complain(const char *subject, const char *message) {
    fprintf(stderr, "nightwatch: %s%s%s\n", subject, *subject ? ": " : "", message);
    return EXIT_FAILURE;
}

static int play_and_report(Night *night, const Options *options) {
    const char *map = options->map ? options->map : built_in_map;
    ploy_error error;
    // The town has a size once the map has been found fit. A failure after that is not the map's.
    if (night_populate(night, (uint32_t)options->zombies, 1, &error) != PLOY_OK)
        return complain(night->town_radius > 0 ? "" : map, error.message);
    Report report = begin_report(night, map, options->seed);
    if (!play(night, options, &error)) return complain("", error.message);

    if (options->json) return print_json_report(&report) ? EXIT_SUCCESS : complain("", "out of memory");
    print_report(&report);
    return EXIT_SUCCESS;
}

static void show_diagnostic(void *errors, const ploy_diagnostic *diagnostic) {
    fputs(diagnostic->text, stderr);
    *(int *)errors += diagnostic->severity == PLOY_SEVERITY_ERROR;
}

// Returns NULL if it cannot, having said why.
static Night *open_night(ploy_grid *grid, ploy_pool *pool, const Options *options) {
    char path[FILENAME_MAX];
    int errors_shown = 0;
    NightDef def = {.grid = grid,
                    .seed = options->seed,
                    .log = ploy_log_to_file,
                    .workers = (uint32_t)options->threads,
                    .parallel = ploy_pool_run,
                    .parallel_user = pool};
    if (options->minds) {
        if (snprintf(path, sizeof path, "%s/" NIGHT_MINDS_FILE, options->minds) >= (int)sizeof path) {
            complain("--minds", "the folder's name is too long");
            return NULL;
        }
        def.minds = (Minds){.path = path,
                            .read = ploy_read_from_disk,
                            .diagnose = show_diagnostic,
                            .diagnose_user = &errors_shown};
    }
    ploy_error error;
    Night *night = night_create(&def, &error);
    if (!night) complain("", errors_shown ? "cannot load the minds" : error.message);
    return night;
}

static int run(const Options *options) {
    if (!options->headless) fputs("nightwatch: this build has no window, so it plays headless\n", stderr);
    ploy_error error;
    ploy_grid *grid = options->map ? ploy_grid_load_map(options->map, NULL, &error)
                                   : ploy_grid_parse_map(default_map, default_map_size, NULL, &error);
    if (!grid) return complain("", error.message);
    ploy_pool *pool =
        ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = (uint32_t)options->threads), &error);
    if (!pool) complain("--threads", error.message);
    Night *night = pool ? open_night(grid, pool, options) : NULL;
    int status = night ? play_and_report(night, options) : EXIT_FAILURE;
    night_free(night);
    ploy_pool_free(pool);
    ploy_grid_free(grid);
    return status;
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
        status = run(&options);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) return complain("cannot write the output", strerror(errno));
    return status;
}
