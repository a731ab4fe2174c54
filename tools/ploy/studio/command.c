// ploy studio: beginning, the main thread's rounds, and ending.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "commands.h"
#include "console.h"
#include "project.h"
#include "real_time.h"
#include "sample.h"

#ifdef __APPLE__
#define OPENER "open"
#else
#define OPENER "xdg-open"
#endif

enum { ROUND_MILLISECONDS = 250, TICKET_SECONDS = 120 };

// It outlives this file's functions, as do the server's threads.
static Studio the_studio = {
    .files_lock = PTHREAD_MUTEX_INITIALIZER,
    .tabs = {.relay = &the_studio.relay, .lock = PTHREAD_MUTEX_INITIALIZER},
    .relay = {.lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER},
    .own_run = {.relay = &the_studio.relay, .lock = PTHREAD_MUTEX_INITIALIZER},
};

static atomic_bool is_interrupted;

// Waking

// A pipe that is full wakes it too.
void wake_studio(const Studio *studio) {
    if (write(studio->alarm[1], "", 1) < 0) return;
}

static void note_interruption(int number) {
    int error = errno;
    (void)number;
    is_interrupted = true;
    wake_studio(&the_studio);
    errno = error;
}

static bool set_alarms(Studio *studio) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    if (pipe(studio->alarm) != 0) {
        complain("cannot make a pipe: %s", strerror(errno));
        return false;
    }
    for (int i = 0; i < 2; i++) {
        fcntl(studio->alarm[i], F_SETFD, FD_CLOEXEC);
        fcntl(studio->alarm[i], F_SETFL, O_NONBLOCK);
    }
    struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESTART}, before;
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        bool is_under_nohup =
            endings[i] == SIGHUP && !sigaction(SIGHUP, NULL, &before) && before.sa_handler == SIG_IGN;
        if (!is_under_nohup) sigaction(endings[i], &action, NULL);
    }
    signal(SIGPIPE, SIG_IGN);
    return true;
}

static void await_round(const Studio *studio) {
    char bytes[256];
    poll(&(struct pollfd){.fd = studio->alarm[0], .events = POLLIN}, 1, ROUND_MILLISECONDS);
    while (read(studio->alarm[0], bytes, sizeof bytes) > 0) continue;
}

// Beginning. Those that can fail are false after a message.

static void *allocate_for_json(size_t size) {
    return must(malloc(size));
}

static bool open_named_folder(Folder *folder, const char *path) {
    int error = open_folder(folder, path);
    if (error == ENOTDIR && is_script_name(path))
        complain("%s is a file; name the folder that it is in", path);
    else if (error)
        complain("cannot open the folder %s: %s", path, strerror(error));
    return !error;
}

static bool open_folders(Studio *studio) {
    const Options *options = studio->options;
    if (options->pages && !open_named_folder(&studio->pages, options->pages)) return false;
    if (options->paths.count) return open_named_folder(&studio->folder, options->paths.items[0]);
    studio->is_sample = open_sample(&studio->folder);
    return studio->is_sample;
}

static bool start_game(const Words *command, const char *address, pid_t *game) {
    if (!command->count) return true;
    const char **arguments = allocate(command->count + 1, sizeof *arguments);
    memcpy(arguments, command->items, command->count * sizeof *arguments);
    char *setting = text_of("PLOY_STUDIO=%s", address);
    int error = start_process(&(ProcessDef){.arguments = arguments, .setting = setting}, game);
    if (error) complain("cannot start %s: %s", arguments[0], strerror(error));
    free(setting);
    free(arguments);
    return !error;
}

static pid_t open_browser(Studio *studio) {
    const char *opener = getenv("BROWSER");
    if (!opener || !*opener) opener = OPENER;
    char *address = address_with(studio->port, &studio->ticket);
    pid_t browser = 0;
    studio->is_ticket_good = true;
    int error =
        start_process(&(ProcessDef){(const char *[]){opener, address, NULL}, .is_apart = true}, &browser);
    if (error) complain("cannot start %s (%s); open the address in a browser", opener, strerror(error));
    free(address);
    return browser;
}

// Running

static void report_end(const char *who, int status, const char *advice) {
    char *fate = describe_status(status);
    complain("%s %s; %s", who, fate, advice);
    free(fate);
}

static void do_rounds(Studio *studio, pid_t *game) {
    pid_t browser = studio->options->no_open ? 0 : open_browser(studio);
    for (double start = seconds_now(); !is_interrupted; await_round(studio)) {
        int status = 0;
        if (tend_tabs(&studio->tabs)) watch_project(studio);
        if (seconds_now() > start + TICKET_SECONDS) studio->is_ticket_good = false;
        if (reap_process(&browser, &status) && status && studio->is_ticket_good)
            report_end("the browser", status, "open the address in one");
        if (reap_own_run(&studio->own_run, &status)) report_end("the run", status, "the studio goes on");
        if (reap_process(game, &status) && !is_interrupted)
            report_end(studio->options->game.items[0], status, "the studio goes on");
    }
}

// Gives the exit status.
static int serve(Studio *studio) {
    char *address = address_with(studio->port, &studio->token);
    printf("%s\n", address);
    fflush(stdout);
    pid_t game = 0;
    bool well = !output_failed() && start_game(&studio->options->game, address, &game);
    free(address);
    if (!well) return EXIT_FAULTS;

    complain("the studio has opened %s%s; Ctrl-C ends it", studio->is_sample ? "the sample project, in " : "",
             studio->folder.path);
    do_rounds(studio, &game);
    end_process(&game);
    return EXIT_FINE;
}

int perform_studio(const Options *options) {
    Studio *studio = &the_studio;
    studio->options = options;
    studio->token = make_key();
    studio->ticket = make_key();
    json_set_alloc_funcs(allocate_for_json, free);
    json_object_seed(0);
    if (!set_alarms(studio) || !open_folders(studio)) return EXIT_FAULTS;
    int status = start_server(studio) ? serve(studio) : EXIT_FAULTS;

    // civetweb takes seconds to stop its threads, so they end with the process. With these locks, none of
    // them is starting a run or writing a file.
    stop_own_run_for_good(&studio->own_run);
    pthread_mutex_lock(&studio->files_lock);
    if (studio->is_sample) close_sample(&studio->folder);
    exit(close_console() || status ? status : EXIT_FAULTS);
}
