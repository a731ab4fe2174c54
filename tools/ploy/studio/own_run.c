#include "own_run.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "real_time.h"

enum { JOINING_SECONDS = 60 };

// Passes the child's errors on to the terminal, and keeps the first of them for the page.
static void *listen_to_errors(void *argument) {
    OwnRun *run = argument;
    char piece[1024];
    size_t kept = 0;
    for (ssize_t count; (count = read(run->errors, piece, sizeof piece)) > 0;) {
        size_t room = sizeof run->first_errors - 1 - kept,
               taken = (size_t)count < room ? (size_t)count : room;
        memcpy(run->first_errors + kept, piece, taken);
        kept += taken;
        fwrite(piece, 1, (size_t)count, stderr);
    }
    while (kept && run->first_errors[kept - 1] == '\n') kept--;
    run->first_errors[kept] = '\0';
    note_own_game_ended(run->relay);
    return NULL;
}

// Gives 0 or an errno.
static int launch(OwnRun *run, const RunDef *def) {
    static const char this_program[] = "/proc/self/exe"; // even if a build has replaced the file since
    int ends[2];
    if (pipe(ends) != 0) return errno;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);

    Key key = expect_own_game(run->relay);
    char *address = address_with(def->port, &key), *seed = text_of("%" JSON_INTEGER_FORMAT, def->seed);
    // With these spellings no name of a file can pass for an option.
    char *script = text_of("./%s", def->script), *map = def->map ? text_of("--map=%s", def->map) : NULL;
    const char *arguments[] = {def->program, "run",    script, "--inside", def->folder, "--studio",
                               address,      "--seed", seed,   map,        NULL};
    int error = start_process(&(ProcessDef){.arguments = arguments,
                                            .program = access(this_program, X_OK) == 0 ? this_program : NULL,
                                            .is_apart = true,
                                            .errors = ends[1]},
                              &run->process);
    close(ends[1]);
    run->errors = ends[0];
    if (error)
        close(ends[0]);
    else
        run->listener = start_thread(listen_to_errors, run);
    free(address);
    free(seed);
    free(script);
    free(map);
    return error;
}

static void clean_up(OwnRun *run) {
    pthread_join(run->listener, NULL);
    close(run->errors);
    await_own_game_gone(run->relay);
}

// Gives its status.
static int finish(OwnRun *run) {
    if (!run->process) return 0;
    int status = end_process(&run->process);
    clean_up(run);
    return status;
}

bool reap_own_run(OwnRun *run, int *status) {
    if (pthread_mutex_trylock(&run->lock) != 0) return false;
    bool has_ended = reap_process(&run->process, status);
    if (has_ended) clean_up(run);
    pthread_mutex_unlock(&run->lock);
    return has_ended;
}

static Reply await_joining(OwnRun *run, unsigned wish) {
    static const double glance = 0.1;
    double end = seconds_now() + JOINING_SECONDS;
    bool has_ended = false;
    while (!has_ended && run->wishes == wish && seconds_now() < end) {
        json_t *entry = await_own_game(run->relay, glance, &has_ended);
        if (entry) return answer(entry);
    }
    int status = finish(run);
    if (!has_ended && run->wishes != wish) return refuse(REFUSED_GONE, "The run was stopped as it began.");
    if (!has_ended) return refuse(REFUSED_TIMEOUT, "The run has not begun in %d s.", JOINING_SECONDS);
    if (*run->first_errors) return refuse(REFUSED_ERRORS, "%s", run->first_errors);
    char *fate = describe_status(status);
    Reply reply = refuse(REFUSED_FAILED, "The run %s as it began.", fate);
    free(fate);
    return reply;
}

Reply start_own_run(OwnRun *run, const RunDef *def) {
    unsigned wish = ++run->wishes;
    pthread_mutex_lock(&run->lock);
    finish(run);
    int error = launch(run, def);
    Reply reply = error ? refuse(REFUSED_FAILED, "Cannot start %s: %s.", def->program, strerror(error))
                        : await_joining(run, wish);
    pthread_mutex_unlock(&run->lock);
    return reply;
}

void stop_own_run_for_good(OwnRun *run) {
    run->wishes++;
    pthread_mutex_lock(&run->lock);
    finish(run);
}

void stop_own_run(OwnRun *run) {
    stop_own_run_for_good(run);
    pthread_mutex_unlock(&run->lock);
}
