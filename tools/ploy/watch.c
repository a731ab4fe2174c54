#include "watch.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "console.h"
#include "real_time.h"

// In seconds.
#define BETWEEN_LOOKS 0.1
#define PATIENCE 1.0 // with a file that has gone or is empty, as one is while some editors save it
#define MOST_BEHIND 0.25

// FNV-1a.
static uint64_t hash_step(uint64_t hash, uint64_t value) {
    return (hash ^ value) * 0x100000001b3;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) hash = hash_step(hash, ((const unsigned char *)bytes)[i]);
    return hash;
}

Glimpse glimpse_of(const Script *script) {
    Glimpse glimpse = {0xcbf29ce484222325, 0};
    for (size_t i = 0; i < script->read.count; i++) {
        const ReadFile *file = &script->read.items[i];
        glimpse.hash = hash_bytes(glimpse.hash, file->path, strlen(file->path) + 1);
        glimpse.hash =
            hash_step(hash_step(glimpse.hash, (uint64_t)file->contents.error), file->contents.length);
        glimpse.hash = hash_bytes(glimpse.hash, file->contents.bytes, file->contents.length);
        glimpse.filled += !file->contents.error && file->contents.length;
    }
    return glimpse;
}

void begin_watch(Watch *watch, Stage *stage, Glimpse loaded) {
    double now = seconds_now();
    *watch = (Watch){stage, loaded, loaded, now, now + BETWEEN_LOOKS, now};
    catch_interruptions();
    complain("watching the scripts; Ctrl-C ends the run");
}

static void keep_change(void *lines, const ploy_change *change) {
    APPEND(*(Texts *)lines, text_of("%s", change->text));
}

static void reload(Stage *stage, Script *script) {
    static const char failure[] = "the old scripts go on";
    Texts lines = {0};
    if (!script->sources.count) {
        complain("%s: there is no .ploy file now", failure);
    } else if (imports_module(script) && !stage->stock) {
        complain("%s: a run that began without the stock cannot import it", failure);
    } else if (reload_stage(stage, script, keep_change, &lines, failure)) {
        complain("reloaded after tick %" PRId64, ploy_now(stage->world));
        for (size_t i = 0; i < lines.count; i++) say_indented(stderr, 2, lines.items[i]);
    }
    free_texts(&lines);
}

// A change counts once two looks in a row have seen it, so that a file is not taken half written.
static void look_at_files(Watch *watch, double now) {
    Texts paths = {0};
    Script script;
    find_scripts_quietly(&watch->stage->def.options->paths, &paths);
    open_script(&script, paths.items, paths.count);
    Glimpse glimpse = glimpse_of(&script);
    // However large the scripts are, the run keeps most of the time.
    watch->next_look = now + BETWEEN_LOOKS + 10 * (seconds_now() - now);
    if (glimpse.hash != watch->seen.hash) {
        watch->seen = glimpse;
        watch->seen_since = now;
    } else if (glimpse.hash != watch->tried.hash &&
               (glimpse.filled >= watch->tried.filled || now - watch->seen_since >= PATIENCE)) {
        watch->tried = glimpse;
        reload(watch->stage, &script);
    }
    close_script(&script);
    free_texts(&paths);
}

void look_if_due(Watch *watch) {
    double now = seconds_now();
    if (now >= watch->next_look) look_at_files(watch, now);
}

bool await_tick(Watch *watch) {
    // A world that cannot keep up runs slower, and does not race afterwards.
    if (watch->next_tick < seconds_now() - MOST_BEHIND) watch->next_tick = seconds_now();
    watch->next_tick += 1.0 / (double)watch->stage->def.options->rate;
    while (!is_run_interrupted()) {
        double now = seconds_now();
        look_if_due(watch);
        fflush(stdout);
        if (now >= watch->next_tick) return true;
        double rest = (watch->next_look < watch->next_tick ? watch->next_look : watch->next_tick) - now;
        nanosleep(&(struct timespec){.tv_nsec = (long)((rest < BETWEEN_LOOKS ? rest : BETWEEN_LOOKS) * 1e9)},
                  NULL);
    }
    return false;
}
