// Starting `ploy studio` on the game's minds, and stopping it.
#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/complaints.h"
#include "app/studio.h"
#include "files/files.h"
#include "sim/minds.h"

#ifdef _WIN32

bool launch_studio(OwnStudio *studio, Options *options, const char *program) {
    (void)program;
    *studio = (OwnStudio){0};
    return !options->studio || options->studio_address || complain("--studio", "here it needs an address");
}

void stop_studio(OwnStudio *studio) {
    (void)studio;
}

#else
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

// ---- A copy of the built-in minds

typedef struct Path {
    char text[FILENAME_MAX];
} Path;

static Path path_in_copy(const OwnStudio *studio, const ploy_source *mind) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%s", studio->copy, mind->name);
    return path;
}

static size_t length_of(const ploy_source *mind) {
    return mind->length ? mind->length : strlen(mind->text);
}

static bool copy_minds(OwnStudio *studio) {
    const char *parent = getenv("TMPDIR");
    if (!parent || !*parent) parent = "/tmp";
    snprintf(studio->copy, sizeof studio->copy, "%s/nightwatch-XXXXXX", parent);
    if (!mkdtemp(studio->copy)) {
        studio->copy[0] = '\0';
        return cannot("make a folder in", parent, strerror(errno));
    }
    for (const ploy_source *mind = default_minds; mind->name; mind++) {
        Path path = path_in_copy(studio, mind);
        const char *fault = file_replace(path.text, mind->text, length_of(mind));
        if (fault) return cannot("write", path.text, fault);
    }
    return true;
}

// A copy that has been worked on stays.
static void remove_copy(const OwnStudio *studio) {
    bool is_edited = false;
    for (const ploy_source *mind = default_minds; mind->name; mind++) {
        FileBytes file;
        if (!file_read(path_in_copy(studio, mind).text, FILE_MOST_BYTES, &file))
            is_edited |= file.size != length_of(mind) || memcmp(file.data, mind->text, file.size) != 0;
        free(file.data);
    }
    for (const ploy_source *mind = default_minds; !is_edited && mind->name; mind++)
        remove(path_in_copy(studio, mind).text);
    if (is_edited || rmdir(studio->copy) != 0)
        fprintf(stderr, "nightwatch: your edits are kept in %s; --minds plays with them\n", studio->copy);
}

// ---- The process

// The `ploy` beside this program, or else the one on the PATH.
static Path find_ploy(const char *program) {
    const char *slash = strrchr(program, '/');
    Path path;
    snprintf(path.text, sizeof path.text, "%.*sploy", slash ? (int)(slash + 1 - program) : 0, program);
    return access(path.text, X_OK) == 0 ? path : (Path){"ploy"};
}

// In the child. Where the system can, it ends the studio even if the game has crashed.
static _Noreturn void become_studio(char **arguments, int output) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM);
#endif
    if (dup2(output, STDOUT_FILENO) >= 0) execvp(arguments[0], arguments);
    cannot("start", "`ploy`, which must be beside the game or on the PATH", strerror(errno));
    _exit(EXIT_FAILURE);
}

static bool spawn_studio(OwnStudio *studio, const Options *options, const char *program, const char *folder) {
    Path ploy = find_ploy(program), place;
    char port[32];
    snprintf(place.text, sizeof place.text, "%s%s", *folder == '-' ? "./" : "", folder);
    snprintf(port, sizeof port, "--port=%u", (unsigned)options->port);
    char *arguments[6] = {ploy.text, "studio", place.text}, **more = arguments + 3;
    if (options->has_port) *more++ = port;
    if (options->no_open) *more = "--no-open";

    int ends[2];
    if (pipe(ends) != 0) return cannot("start", ploy.text, strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t process = fork();
    if (!process) become_studio(arguments, ends[1]);
    if (process < 0) cannot("start", ploy.text, strerror(errno));
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    studio->process = process;
    studio->output = ends[0];
    return true;
}

// If it ends without one, it has said why.
static bool read_address(OwnStudio *studio) {
    char said[4096] = "";
    for (size_t length = 0;;) {
        const char *address = strstr(said, "http://");
        size_t span = address ? strcspn(address, " \r\n") : 0;
        if (address && address[span])
            return snprintf(studio->address, sizeof studio->address, "%.*s", (int)span, address) > 0;
        ssize_t count = read(studio->output, said + length, sizeof said - 1 - length);
        if (count <= 0) return complain("--studio", "the studio has not started");
        length += (size_t)count;
    }
}

bool launch_studio(OwnStudio *studio, Options *options, const char *program) {
    *studio = (OwnStudio){0};
    if (!options->studio || options->studio_address) return true;
    if (!options->minds && !options->watch) {
        if (!copy_minds(studio)) return false;
        options->watch = studio->copy;
    }
    if (!spawn_studio(studio, options, program, options->minds ? options->minds : options->watch) ||
        !read_address(studio))
        return false;
    options->studio_address = studio->address;
    fprintf(options->json ? stderr : stdout, "The studio is at %s\n", studio->address);
    fflush(stdout);
    return true;
}

void stop_studio(OwnStudio *studio) {
    if (studio->process) {
        kill((pid_t)studio->process, SIGTERM);
        waitpid((pid_t)studio->process, NULL, 0);
        close(studio->output);
    }
    if (*studio->copy) remove_copy(studio);
}

#endif
