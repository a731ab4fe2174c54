// The debugger's chains of causes, in the game's own minds.
#include <stdio.h>

#include "debug/probe.h"
#include "scene.h"

typedef struct Asker {
    Night *night;
    Probe *probe;
    JsonWriter json;
    Arena arena;
} Asker;

static void open_asker(Asker *a) {
    *a = (Asker){.night = scene_open(), .json.allocator = &a->arena.allocator};
    a->probe = pl_probe_create(a->night->world->actor.world, 1 << 20);
    assert_non_null(a->probe);
}

static void close_asker(Asker *a) {
    pl_probe_free(a->probe);
    pl_json_writer_free(&a->json);
    pl_arena_free(&a->arena);
    scene_close(a->night);
}

static JsonWriter *begin_answer(Asker *a) {
    pl_json_clear(&a->json);
    pl_json_object(&a->json, NULL);
    return &a->json;
}

static const Json *first_of_answer(Asker *a, const char *key) {
    pl_json_end_object(&a->json);
    return pl_json_member(pl_json_read(&a->arena, a->json.text.items, a->json.text.count, NULL), key)->first;
}

// About the agent's last run of a strategy.
static void expect_why(Asker *a, ploy_agent agent, const char *strategy, const char *expected) {
    pl_probe_write_timeline(a->probe, begin_answer(a), agent, 0, INT32_MAX);
    double ending = 0;
    for (const Json *run = first_of_answer(a, "runs"); run; run = run->next) {
        if (!strcmp(pl_json_member(run, "name")->string, strategy))
            ending = pl_json_member(run, "ending")->number;
    }
    pl_probe_write_why(a->probe, begin_answer(a), (uint64_t)ending);
    char bytes[1024];
    Text text = pl_text(bytes, sizeof bytes);
    for (const Json *sentence = first_of_answer(a, "sentences"); sentence; sentence = sentence->next) {
        for (const Json *phrase = sentence->first; phrase; phrase = phrase->next) {
            const char *quote = pl_json_member(phrase, "isCode") ? "`" : "";
            pl_text_add(&text, "%s%s%s", quote, pl_json_member(phrase, "text")->string, quote);
        }
        pl_text_add(&text, "\n");
    }
    assert_string_equal(bytes, expected);
}

static int line_in_mind(const char *name, const char *statement) {
    char line[1024];
    snprintf(line, sizeof line, "%s/../games/nightwatch/minds/%s", PLOY_TESTS_DIR, name);
    FILE *file = fopen(line, "r");
    assert_non_null(file);
    int number = 1;
    while (fgets(line, sizeof line, file) && !strstr(line, statement)) number++;
    fclose(file);
    return number;
}

static int number_of(ploy_agent agent) {
    return (int)ploy_agent_number(agent);
}

// Only a bonus with two slots has two peons on their way to it.
static void a_peon_learns_who_has_grabbed_his_bonus(void **state) {
    (void)state;
    Asker a;
    open_asker(&a);
    ploy_world *world = a.night->world;
    ploy_agent far = spawn_townsman(a.night, KIND_PEON, AT(5, 10)),
               near = spawn_townsman(a.night, KIND_PEON, AT(24, 10));
    ploy_agent bonus =
        ploy_spawn(world, ploy_type_find(world, "Bonus"), PLOY_DEF(ploy_spawn_def, .claim_slots = 2));
    scene_set(a.night, bonus, "position", PLOY_VEC2(AT(20, 10)));
    scene_until(a.night, 5, !ploy_alive(world, bonus));

    char expected[256];
    snprintf(
        expected, sizeof expected,
        "`MoveTo` was cancelled because `Fetch` lost Bonus#%d, which Peon#%d destroyed in `Grab`, peon.ploy "
        "line %d.\n",
        number_of(bonus), number_of(near), line_in_mind("peon.ploy", "destroy bonus"));
    expect_why(&a, far, "MoveTo", expected);
    close_asker(&a);
}

static void a_footmans_chase_is_traced_to_the_archer(void **state) {
    (void)state;
    Asker a;
    open_asker(&a);
    ploy_agent footman = spawn_townsman(a.night, KIND_FOOTMAN, AT(10, 10));
    ploy_agent archer = spawn_townsman(a.night, KIND_ARCHER, AT(18, 10)),
               zombie = scene_dummy(a.night, AT(15, 10), 1);
    scene_until(a.night, 5, !ploy_alive(a.night->world, zombie));

    char expected[512];
    int dead = number_of(zombie), arrow = dead + 1;
    snprintf(
        expected, sizeof expected,
        "`Chase` was cancelled because `Duel` lost Zombie#%d, which destroyed itself in a handler of `Hurt`, "
        "mortal.ploy line %d.\n"
        "Zombie#%d did that on hearing `Hurt`, which Arrow#%d sent in `Suicide`, archer.ploy line %d.\n"
        "Arrow#%d was doing `Fly` because Archer#%d spawned it for that in `Shoot`, archer.ploy line %d, at "
        "tick 1.\n",
        dead, line_in_mind("mortal.ploy", "destroy self"), dead, arrow,
        line_in_mind("archer.ploy", "send Hurt"), arrow, number_of(archer),
        line_in_mind("archer.ploy", "spawn Arrow"));
    expect_why(&a, footman, "Chase", expected);
    close_asker(&a);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_peon_learns_who_has_grabbed_his_bonus),
        cmocka_unit_test(a_footmans_chase_is_traced_to_the_archer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
