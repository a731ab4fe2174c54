// The script maths.ploy, from the current folder. What it prints counts as much as its world.
#include <inttypes.h>
#include <ploy/script.h>
#include <stdio.h>

#include "scene.h"

typedef struct Printed {
    uint64_t hash;
    uint64_t lines;
} Printed;

static ploy_world *world;
static Printed printed;

static void hash_byte(unsigned char byte) {
    printed.hash = (printed.hash ^ byte) * UINT64_C(0x100000001b3); // FNV-1a
}

static void hear(void *user, const ploy_trace *trace) {
    (void)user;
    if (trace->kind != PLOY_TRACE_PRINT) ploy_log_to_file(stderr, trace);
    for (const char *at = trace->text; *at; at++) hash_byte((unsigned char)*at);
    hash_byte('\n');
    printed.lines++;
}

static bool went_well(ploy_status status, ploy_error *error) {
    if (status != PLOY_OK) *error = *ploy_last_error(world);
    return status == PLOY_OK;
}

static ploy_world *open_maths(const Split *split, ploy_error *error) {
    printed = (Printed){.hash = UINT64_C(0xcbf29ce484222325)};
    // With the usual first run, a world this small would stay on one worker.
    world = ploy_world_create(PLOY_DEF(ploy_world_def, .seed = 1, .log = hear, .first_run = 1,
                                       .workers = split->workers, .parallel = split->parallel,
                                       .parallel_user = split->parallel_user),
                              error);
    const ploy_keeper_def *keeper =
        PLOY_DEF(ploy_keeper_def, .name = "printed", .user = &printed, .byte_count = sizeof printed);
    bool ready = world && went_well(ploy_keeper_register(world, keeper), error) &&
                 went_well(ploy_script_load_file(world, "maths.ploy"), error);
    return ready ? world : NULL;
}

static bool tick_maths(ploy_error *error) {
    return went_well(ploy_world_tick(world, 1.0 / 60), error);
}

static void describe_maths(char line[SCENE_LINE]) {
    snprintf(line, SCENE_LINE, "hash %016" PRIx64 ", %" PRIu64 " lines printed with the hash %016" PRIx64,
             ploy_world_hash(world), printed.lines, printed.hash);
}

static void close_maths(void) {
    ploy_world_free(world);
}

const Scene maths_scene = {"maths", 600, open_maths, tick_maths, describe_maths, close_maths};
