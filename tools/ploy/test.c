// ploy test
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "console.h"
#include "junit.h"

typedef struct Testing {
    const Options *options;
    ploy_grid *map;
    Verdicts verdicts;
    size_t filtered_out;
    FILE *load_errors; // of the program at hand
} Testing;

static void on_diagnostic(void *user, const ploy_diagnostic *diagnostic) {
    const Testing *testing = user;
    show_diagnostic(stderr, diagnostic);
    if (diagnostic->severity == PLOY_SEVERITY_ERROR) fputs(diagnostic->text, testing->load_errors);
}

static void record(Testing *testing, Verdict verdict) {
    const Verdicts *verdicts = &testing->verdicts;
    if (!verdicts->count || strcmp(verdicts->items[verdicts->count - 1].file, verdict.file) != 0) {
        say(stdout, BOLD, "%s", verdict.file);
        putchar('\n');
    }
    say(stdout, verdict.failure ? RED : GREEN, "  %-6s", verdict.failure ? "FAILED" : "ok");
    say(stdout, PLAIN, " %s\n", verdict.is_load ? verdict.failure : verdict.name);
    if (verdict.failure && !verdict.is_load) {
        putchar('\n');
        say_indented(stdout, 4, verdict.details);
        putchar('\n');
    }
    APPEND(testing->verdicts, verdict);
}

static void run_tests(Testing *testing, const Stage *stage) {
    ploy_world *world = stage->world;
    const char *filter = testing->options->filter;
    for (uint32_t i = 0; ploy_script_declaration(world, i) && !output_failed(); i++) {
        const ploy_declaration *test = ploy_script_declaration(world, i);
        if (test->kind != PLOY_DECLARED_TEST || !is_named_file(stage->def.script, test->place.file)) continue;
        if (filter && !strstr(test->name, filter))
            testing->filtered_out++;
        else
            record(testing, judge_test(&stage->def, test));
    }
}

// A first load shows what is wrong with the program, or else lists its tests.
static void test_program(Testing *testing, char *const *paths, size_t count) {
    Script script;
    Stage stage;
    char *errors;
    size_t length;
    open_script(&script, paths, count);
    testing->load_errors = must(open_memstream(&errors, &length));
    StageDef def = {.options = testing->options,
                    .script = &script,
                    .map = testing->map,
                    .diagnose = on_diagnostic,
                    .user = testing};
    bool loads = open_stage(&stage, &def);
    if (fclose(testing->load_errors) != 0) out_of_memory();
    if (loads) {
        free(errors);
        run_tests(testing, &stage);
    } else {
        record(testing, (Verdict){.file = text_of("%s", paths[0]),
                                  .name = text_of("loading"),
                                  .is_load = true,
                                  .failure = text_of("the program does not load"),
                                  .details = errors});
    }
    close_stage(&stage);
    close_script(&script);
}

static bool sum_up(const Testing *testing) {
    size_t count = testing->verdicts.count, failed = 0;
    for (size_t i = 0; i < count; i++) failed += testing->verdicts.items[i].failure != NULL;
    if (count) {
        say(stdout, failed ? RED : GREEN, "%zu passed, %zu failed", count - failed, failed);
        if (testing->filtered_out) printf(", %zu filtered out", testing->filtered_out);
        putchar('\n');
    } else if (testing->filtered_out) {
        complain("no test has '%s' in its name", testing->options->filter);
    } else {
        complain("these files have no test; write one as: test \"name\" { ... }");
    }
    return count && !failed;
}

int perform_test(const Options *options) {
    if (options->junit && is_script_name(options->junit)) {
        complain("--junit would overwrite %s; it needs a file such as results.xml", options->junit);
        return EXIT_MISUSE;
    }
    Testing testing = {.options = options};
    Texts paths = {0};
    bool well = find_scripts(&options->paths, &paths) && load_map(options, &testing.map);
    if (well) {
        size_t step = options->each ? 1 : paths.count;
        for (size_t i = 0; i < paths.count; i += step) test_program(&testing, paths.items + i, step);
        well = sum_up(&testing);
    }
    if (options->junit) well &= write_junit(options->junit, &testing.verdicts);

    for (size_t i = 0; i < testing.verdicts.count; i++) free_verdict(&testing.verdicts.items[i]);
    free(testing.verdicts.items);
    ploy_grid_free(testing.map);
    free_texts(&paths);
    return well ? EXIT_FINE : EXIT_FAULTS;
}
