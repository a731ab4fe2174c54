// Usage: pinned PINS | pinned --print
//
// Plays each scene in several ways, and compares its hashes along the way with the lines of the file PINS.
// With --print it prints those lines instead. Run it in its own source folder.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "scene.h"

// Stated here and not asked of the library, so that a pool that cannot start is a failure.
#if defined(__wasm__) && !defined(_REENTRANT)
#define HAS_THREADS false
#else
#define HAS_THREADS true
#endif

enum { STAGES = 6, PIN_LINE = SCENE_LINE + 40 };

// A scene's lines: as it begins, and after each stage.
typedef struct Pins {
    char lines[STAGES + 1][PIN_LINE];
} Pins;

typedef struct Way {
    const char *name;
    uint32_t workers;
    bool rewinds;
} Way;

static const Scene *const scenes[] = {&night_scene, &maths_scene};
static const Way ways[] = {
    {"on 1 worker", 1, false},
    {"on 2 workers", 2, false},
    {"on 7 workers", 7, false},
    {"on 2 workers, across a snapshot", 2, true},
};
enum { SCENE_COUNT = sizeof scenes / sizeof scenes[0], WAY_COUNT = sizeof ways / sizeof ways[0] };

// --- Playing ---

typedef struct Crew {
    ploy_pool *pool; // NULL where there are no threads
    uint32_t most_jobs;
} Crew;

// Without threads the jobs run last to first, which no result may show either.
static void run_jobs(void *user, ploy_job_fn *job, void *data, uint32_t count) {
    Crew *crew = user;
    if (count > crew->most_jobs) crew->most_jobs = count;
    if (crew->pool) {
        ploy_pool_run(crew->pool, job, data, count);
    } else {
        while (count > 0) job(data, --count);
    }
}

static bool play_stage(const Scene *scene, ploy_error *error) {
    for (int tick = 0; tick < scene->ticks / STAGES; tick++)
        if (!scene->tick(error)) return false;
    return true;
}

static bool play_stage_and_undo(const Scene *scene, ploy_world *world, ploy_error *error) {
    ploy_snapshot *snapshot = ploy_snapshot_create(world);
    bool undone = snapshot && ploy_snapshot_take(world, snapshot) == PLOY_OK && play_stage(scene, error) &&
                  ploy_snapshot_restore(world, snapshot) == PLOY_OK;
    if (!undone && error->status == PLOY_OK) *error = *ploy_last_error(world);
    ploy_snapshot_free(snapshot);
    return undone;
}

static bool play_stages(const Scene *scene, ploy_world *world, bool rewinds, Pins *pins, ploy_error *error) {
    for (int stage = 0; stage <= STAGES; stage++) {
        if (stage > 0 && !play_stage(scene, error)) return false;
        if (rewinds && stage == STAGES / 2 && !play_stage_and_undo(scene, world, error)) return false;
        char description[SCENE_LINE];
        scene->describe(description);
        snprintf(pins->lines[stage], PIN_LINE, "%s, tick %d: %s", scene->name, (int)ploy_now(world),
                 description);
    }
    return true;
}

// Fills `pins`, or says on stderr why it cannot.
static bool play(const Scene *scene, const Way *way, Pins *pins) {
    ploy_error error = {0};
    Crew crew = {0};
    if (HAS_THREADS) crew.pool = ploy_pool_create(PLOY_DEF(ploy_pool_def, .threads = way->workers), &error);
    bool played = false;
    if (crew.pool || !HAS_THREADS) {
        ploy_world *world = scene->open(&(Split){way->workers, run_jobs, &crew}, &error);
        played = world && play_stages(scene, world, way->rewinds, pins, &error);
        scene->close();
    }
    ploy_pool_free(crew.pool);

    bool split = way->workers == 1 || crew.most_jobs > 1;
    if (!played || !split) fprintf(stderr, "%s: %s\n", scene->name, played ? "never split" : error.message);
    return played && split;
}

// --- Pins ---

static int print_pins(void) {
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        Pins pins;
        if (!play(scenes[scene], &ways[0], &pins)) return EXIT_FAILURE;
        for (int stage = 0; stage <= STAGES; stage++) puts(pins.lines[stage]);
    }
    return EXIT_SUCCESS;
}

static void read_pins(FILE *file, Pins *pins) {
    for (int stage = 0; stage <= STAGES; stage++) {
        char *line = pins->lines[stage];
        if (!fgets(line, PIN_LINE, file)) snprintf(line, PIN_LINE, "nothing");
        line[strcspn(line, "\r\n")] = '\0';
    }
}

// Shows only the first difference, since the later ones follow from it.
static bool agree(const Pins *pinned, const Pins *got) {
    for (int stage = 0; stage <= STAGES; stage++) {
        if (strcmp(pinned->lines[stage], got->lines[stage]) == 0) continue;
        printf("# pinned: %s\n# got:    %s\n", pinned->lines[stage], got->lines[stage]);
        return false;
    }
    return true;
}

static int check_pins(FILE *file) {
    int checks = 0, failures = 0;
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        Pins pinned, got;
        read_pins(file, &pinned);
        for (const Way *way = ways; way < ways + WAY_COUNT; way++) {
            bool same = play(scenes[scene], way, &got) && agree(&pinned, &got);
            failures += !same;
            printf("%s %d - %s %s%s\n", same ? "ok" : "not ok", ++checks, scenes[scene]->name, way->name,
                   HAS_THREADS ? "" : ", without threads");
            fflush(stdout);
        }
    }
    printf("1..%d\n", checks);
    if (!failures) return EXIT_SUCCESS;
    puts("# If you changed a mind, a rule or the hash on purpose, run ./dev pin and commit pins.txt.\n"
         "# If only some platforms or ways differ, that is a bug: see docs/platforms.md.");
    return EXIT_FAILURE;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("Usage: pinned PINS | pinned --print\n", stderr);
        return 2;
    }
    if (strcmp(arguments[1], "--print") == 0) return print_pins();
    FILE *file = fopen(arguments[1], "r");
    if (!file) {
        perror(arguments[1]);
        return EXIT_FAILURE;
    }
    int status = check_pins(file);
    fclose(file);
    return status;
}
