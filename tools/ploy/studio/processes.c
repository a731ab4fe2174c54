#include "processes.h"

#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "options.h"
#include "real_time.h"

extern char **environ;

static Words environment_with(const char *setting) {
    Words words = {0};
    for (char **old = environ; *old; old++) {
        if (!setting || strncmp(*old, setting, strcspn(setting, "=") + 1) != 0) APPEND(words, *old);
    }
    if (setting) APPEND(words, setting);
    APPEND(words, NULL);
    return words;
}

int start_process(const ProcessDef *def, pid_t *process) {
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_t actions;
    if (posix_spawnattr_init(&attributes) != 0 || posix_spawn_file_actions_init(&actions) != 0)
        out_of_memory();

    // A child would inherit that the studio ignores these.
    sigset_t ignored;
    sigemptyset(&ignored);
    sigaddset(&ignored, SIGPIPE);
    sigaddset(&ignored, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &ignored);
    posix_spawnattr_setflags(&attributes,
                             (short)(POSIX_SPAWN_SETSIGDEF | (def->is_apart ? POSIX_SPAWN_SETPGROUP : 0)));
    if (def->is_apart) {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, def->errors ? def->errors : STDOUT_FILENO, STDERR_FILENO);
    }

    Words environment = environment_with(def->setting);
    int error = posix_spawnp(process, def->program ? def->program : def->arguments[0], &actions, &attributes,
                             (char *const *)def->arguments, (char *const *)environment.items);
    if (error) *process = 0;
    free(environment.items);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return error;
}

bool reap_process(pid_t *process, int *status) {
    *status = 0;
    if (!*process || waitpid(*process, status, WNOHANG) == 0) return false;
    *process = 0;
    return true;
}

int end_process(pid_t *process) {
    enum { PATIENCE_SECONDS = 3, PAUSE_NANOSECONDS = 2000000 };
    int status = 0;
    if (*process) kill(*process, SIGTERM);
    for (double end = seconds_now() + PATIENCE_SECONDS; *process && !reap_process(process, &status);) {
        if (seconds_now() > end) kill(*process, SIGKILL);
        nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    }
    return status;
}

char *describe_status(int status) {
    if (WIFSIGNALED(status)) return text_of("was ended by signal %d", WTERMSIG(status));
    return text_of("exited with %d", WEXITSTATUS(status));
}
