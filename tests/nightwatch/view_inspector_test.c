// The window into the minds: what it reads, remembers and says, and how it lays that out.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mod.h"
#include "sim/saves.h"
#include "sim/scenes.h"
#include "view/inspector_parts.h"
#include "view/inspector_source.h"

static const Box panel_room = {600, 20, INSPECTOR_WIDTH, 560};

static SDL_Surface *surface;
static SDL_Renderer *renderer;
static Canvas *canvas;
static Field *field;
static Inspector *inspector;
static Night *night;
static ploy_agent subject;
static int mistakes;

static void hear(void *user, const ploy_trace *trace) {
    (void)user;
    mistakes += trace->kind != PLOY_TRACE_ENDED;
    inspector_hear(inspector, trace);
}

static void look(bool has_jumped) {
    field_observe(field, night, has_jumped, true);
    inspector_observe(inspector, night, subject, has_jumped);
}

static void watch(ploy_agent agent) {
    subject = agent;
    look(false);
}

static void play(int ticks) {
    for (int i = 0; i < ticks; i++) {
        scene_tick(night, 1);
        look(false);
    }
}

static void open_night(Minds minds) {
    night = night_create(&(NightDef){.grid = scene_field(), .seed = 1, .log = hear, .minds = minds}, NULL);
    assert_non_null(night);
    night->owns_grid = true;
    look(true);
}

static int open_canvas(void **state) {
    (void)state;
    surface = SDL_CreateRGBSurfaceWithFormat(0, LEAST_WIDTH, LEAST_HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    renderer = SDL_CreateSoftwareRenderer(surface);
    canvas = canvas_create(renderer, NULL, NULL);
    field = canvas ? field_create(canvas) : NULL;
    return !field;
}

static int close_canvas(void **state) {
    (void)state;
    field_free(field);
    canvas_free(canvas);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return 0;
}

static int begin(void **state) {
    (void)state;
    inspector = inspector_create(canvas);
    night = NULL;
    subject = PLOY_NONE;
    mistakes = 0;
    canvas_begin(canvas, (Colour){0, 0, 0, 255});
    return !inspector;
}

static int end(void **state) {
    (void)state;
    canvas_end(canvas);
    night_free(night);
    inspector_free(inspector);
    return 0;
}

// ---- Ways of asking

// The names of a card's rows, each after as many dots as it is deep.
static const char *outline(uint32_t index) {
    static Words text;
    const Card *card = &inspector->mind.cards[index];
    assert_true(index < inspector->mind.card_count);
    *text = '\0';
    for (uint32_t i = 0; i < card->row_count; i++) {
        const Row *row = &inspector->mind.rows[card->first_row + i];
        say_more(text, " ", "%.*s%s", (int)row->depth, "..........", row->name);
    }
    return text;
}

static const Tale *tale_of(const char *words) {
    for (uint32_t i = 0; i < inspector->tale_count; i++) {
        if (strcmp(inspector->tales[i].words, words) == 0) return &inspector->tales[i];
    }
    return NULL;
}

static bool has_thread(ThreadKind kind, ploy_agent agent) {
    for (uint32_t i = 0; i < inspector->mind.thread_count; i++) {
        const Thread *thread = &inspector->mind.threads[i];
        if (thread->kind == kind && ploy_same(thread->agent, agent)) return true;
    }
    return false;
}

// How many pixels have been drawn on inside a box, or outside it. It begins a new picture.
static int count_drawn(Box box, bool inside) {
    canvas_end(canvas);
    SDL_RenderFlush(renderer);
    int count = 0;
    for (int i = 0; i < LEAST_WIDTH * LEAST_HEIGHT; i++) {
        int x = i % LEAST_WIDTH, y = i / LEAST_WIDTH;
        bool is_drawn = ((const uint32_t *)surface->pixels)[i] & 0xFFFFFF;
        count += is_drawn && box_has(box, (Point){(float)x, (float)y}) == inside;
    }
    canvas_begin(canvas, (Colour){0, 0, 0, 255});
    return count;
}

// Peon#1, on his way to Bonus#2.
static ploy_agent stage_errand(void) {
    open_night((Minds){0});
    ploy_agent peon = scene_spawn(night, "Peon", AT(10, 10)), bonus = scene_spawn(night, "Bonus", AT(28, 10));
    watch(peon);
    play(10);
    return bonus;
}

// ---- Stacks

static void frames_are_nested_without_their_blocks(void **state) {
    (void)state;
    ploy_agent bonus = stage_errand();
    assert_int_equal(inspector->mind.card_count, 1);
    assert_string_equal(outline(0), "Peon.idle .all ..Gather ...Fetch ....claim .....MoveTo ..Beware");
    const Row *rows = inspector->mind.rows;
    assert_string_equal(rows[3].remark, "holds Bonus#2");
    assert_int_equal(strncmp(rows[3].place, "peon.ploy:", 10), 0);
    assert_string_equal(rows[4].remark, "has claimed Bonus#2");
    assert_string_equal(rows[5].arguments, "goal: (28, 10)");
    assert_true(rows[5].is_leaf && !rows[5].is_waiting && rows[6].is_waiting && !rows[3].is_leaf);
    assert_non_null(strstr(inspector->gist, "MoveTo is running inside Fetch, which holds Bonus#2"));
    assert_true(has_thread(THREAD_HOLDS, bonus) && has_thread(THREAD_CLAIMS, bonus));

    ploy_agent peon = subject;
    watch(bonus);
    assert_true(has_thread(THREAD_HELD_BY, peon));
}

static void an_interrupt_is_a_card_on_top_of_the_errand(void **state) {
    (void)state;
    stage_errand();
    ploy_agent zombie = scene_dummy(night, AT(14, 10), 1);
    play(SECOND / 3);
    const Mind *mind = &inspector->mind;
    assert_int_equal(mind_stack_height(mind), 2);
    assert_string_equal(outline(0), "Flee");
    assert_true(mind->cards[0].kind == PLOY_TASK_INTERRUPT && mind->cards[0].priority == 1);
    assert_non_null(strstr(inspector->gist, "Flee has interrupted Fetch"));
    assert_true(mind->sense == constant(night, "PEON_FRIGHT"));
    assert_true(has_thread(THREAD_SENSES, zombie));
    play(SECOND);
    assert_false(has_thread(THREAD_SENSES, zombie));
}

static void queued_orders_follow_the_stack_and_lead_from_goal_to_goal(void **state) {
    (void)state;
    open_night((Minds){0});
    watch(scene_spawn(night, "Footman", AT(5, 5)));
    ploy_agent zombie = scene_dummy(night, AT(35, 35), 1);
    PLOY_ORDER(night->world, subject, PLOY_SCRIPT(night->world, "March", PLOY_VEC2({9, 5})));
    PLOY_ORDER(night->world, subject, PLOY_SCRIPT(night->world, "March", PLOY_VEC2({9, 8})), .queued = true);
    PLOY_ORDER(night->world, subject, PLOY_SCRIPT(night->world, "Duel", PLOY_AGENT(zombie)), .queued = true);
    play(2);
    const Mind *mind = &inspector->mind;
    assert_true(mind->card_count == 3 && mind_stack_height(mind) == 1);
    assert_string_equal(outline(2), "Duel");
    assert_int_equal(mind->thread_count, 3);
    assert_true(mind->threads[0].place.y == 5 && mind->threads[1].place.y == 8);
    assert_true(has_thread(THREAD_GOES, zombie));
}

static void one_who_dies_stays_with_the_last_stack_and_its_end(void **state) {
    (void)state;
    open_night((Minds){0});
    ploy_agent zombie = scene_dummy(night, AT(19, 10), 100);
    scene_spawn(night, "Archer", AT(10, 10));
    play(5);
    list_by_age(night, KIND_ARROW, &subject, 1);
    play(1);
    ploy_destroy(night->world, zombie);
    play(20 * SECOND);
    assert_true(inspector->mind.is_gone);
    assert_string_equal(outline(0), "Fly .MoveTo");
    assert_string_equal(inspector->gist,
                        "Fly lost Zombie#1, which was taken away; that was the end of Arrow#3.");
    assert_int_equal(mistakes, 0);
}

// ---- Endings

static void endings_are_there_on_selection_with_their_cause_and_the_newest_first(void **state) {
    (void)state;
    ploy_agent bonus = stage_errand(), peon = subject;
    watch(PLOY_NONE);
    PLOY_ORDER(night->world, scene_spawn(night, "Peon", AT(30, 30)),
               PLOY_SCRIPT(night->world, "Grab", PLOY_AGENT(bonus)));
    play(1);
    watch(peon);
    assert_int_equal(inspector->tale_count, 2);
    assert_string_equal(inspector->tales[0].words, "Fetch lost Bonus#2, destroyed by Peon#3 in Grab");
    assert_string_equal(inspector->tales[1].words, "MoveTo cancelled");
}

static void routine_endings_fold_and_do_not_flush_a_loss(void **state) {
    (void)state;
    History *history = inspector->history;
    ploy_trace trace = {PLOY_TRACE_ENDED,    PLOY_LOST,          .agent = {1 << 30},
                        .strategy = "Fetch", .other = {1 << 29}, .cause_strategy = "",
                        .file = ""};
    history_note(history, &trace, 1, PLOY_NONE);
    trace.outcome = PLOY_SUCCEEDED;
    for (int i = 0; i < 300; i++) {
        Words name;
        say(name, "Chore%d", i / 3);
        trace.strategy = name;
        history_note(history, &trace, 2 + i, PLOY_NONE);
    }
    const Ending *endings;
    assert_int_equal(history_recall(history, trace.agent, &endings), HISTORY_LENGTH);
    assert_string_equal(endings[0].strategy, "Chore99");
    assert_int_equal(endings[0].count, 3);
    assert_string_equal(endings[HISTORY_LENGTH - 1].strategy, "Fetch");
}

static void a_rewind_forgets_what_it_undoes_and_keeps_the_rest(void **state) {
    (void)state;
    ploy_agent bonus = stage_errand();
    PLOY_INTERRUPT(night->world, subject, PLOY_SCRIPT(night->world, "Halt", NULL));
    play(3);
    ploy_snapshot *snapshot = ploy_snapshot_create(night->world);
    ploy_snapshot_take(night->world, snapshot);
    ploy_destroy(night->world, bonus); // between this tick and the next
    PLOY_INTERRUPT(night->world, subject, PLOY_SCRIPT(night->world, "Halt", NULL));
    play(3);
    assert_non_null(tale_of("Fetch lost Bonus#2, which was taken away"));
    assert_int_equal(tale_of("Halt succeeded")->count, 2);

    for (int death = 0; death < 2; death++) {
        assert_int_equal(ploy_snapshot_restore(night->world, snapshot), PLOY_OK);
        look(true);
        assert_false(inspector->mind.is_gone);
        assert_int_equal(inspector->tale_count, 1);
        assert_int_equal(tale_of("Halt succeeded")->count, 1);
        ploy_destroy(night->world, subject);
        play(1);
        assert_true(inspector->mind.is_gone);
    }
}

static void ticks_that_nobody_observed_are_remembered_and_a_load_forgets(void **state) {
    (void)state;
    stage_errand();
    scene_tick(night, 10 * SECOND);
    look(true);
    assert_non_null(tale_of("Fetch succeeded"));

    // A save of a later moment may be of any course of events.
    Night *other = scene_open();
    scene_spawn(other, "Peon", AT(10, 10));
    scene_tick(other, 11 * SECOND);
    ploy_bytes save;
    assert_int_equal(night_save(other, &save, NULL), PLOY_OK);
    assert_int_equal(night_load(night, save, NULL, NULL, NULL), PLOY_OK);
    scene_close(other);
    look(true);
    assert_false(inspector->mind.is_gone);
    assert_int_equal(inspector->tale_count, 0);
}

static void another_night_has_none_of_the_last_ones_endings(void **state) {
    (void)state;
    ploy_agent bonus = stage_errand();
    ploy_destroy(night->world, bonus);
    look(false);
    assert_true(inspector->tale_count > 0);
    night_free(night);
    stage_errand();
    assert_int_equal(inspector->tale_count, 0);
}

static void in_a_horde_only_the_selected_is_followed(void **state) {
    (void)state;
    open_night((Minds){0});
    ploy_agent other = PLOY_NONE;
    for (int i = 0; i <= HISTORY_AGENTS; i++) {
        other = subject;
        subject = spawn_zombie(night, AT(5, 5), 0, 0.1f);
    }
    look(false);
    play(6);
    assert_non_null(tale_of("Slumber succeeded"));
    watch(other);
    assert_int_equal(inspector->tale_count, 0);
}

static void watching_changes_nothing(void **state) {
    (void)state;
    Night *unwatched = scene_create(scene_find("bonus"), &(NightDef){0}, NULL);
    night = scene_create(scene_find("bonus"), &(NightDef){.log = hear}, NULL);
    watch(scene_star(night));
    play(30 * SECOND);
    scene_tick(unwatched, 30 * SECOND);
    assert_int_equal(night_hash(night), night_hash(unwatched));
    assert_non_null(tale_of("Flee succeeded"));
    night_free(unwatched);
}

// ---- Layout

static void the_panel_does_not_twitch_through_a_duel(void **state) {
    (void)state;
    night = scene_create(scene_find("duel"), &(NightDef){.log = hear}, NULL);
    watch(scene_star(night));
    float height = 0;
    for (int tick = 0; tick < 18 * SECOND; tick++) {
        play(1);
        float cards = measure_cards(inspector);
        assert_true(cards >= height);
        height = cards;
    }
    assert_non_null(tale_of("Strike cancelled"));
}

static void a_name_on_the_panel_picks_its_agent_until_it_has_scrolled_away(void **state) {
    (void)state;
    ploy_agent bonus = stage_errand();
    Box room = {600, 20, INSPECTOR_WIDTH, 250}, taken = inspector_draw(inspector, field, room);
    assert_true(taken.h == room.h);
    assert_int_equal(count_drawn(box_inset(room, -1), false), 0);

    Point name = {0, 0};
    for (int i = 0; i < 340 * 110; i++) {
        int x = i % 340, y = i / 340;
        Point at = {room.x + (float)x, room.y + room.h - 110 + (float)y};
        if (ploy_same(inspector_pick(inspector, at), bonus)) name = at;
    }
    assert_true(name.x > 0);
    inspector_scroll(inspector, 1e9F);
    inspector_draw(inspector, field, room);
    assert_false(inspector_pick(inspector, name).bits);
    inspector_scroll(inspector, -1e9F);
    inspector_draw(inspector, field, room);
    assert_int_equal(inspector_pick(inspector, name).bits, bonus.bits);
}

static void a_mods_long_names_deep_frames_and_wild_numbers_stay_within_the_panel(void **state) {
    (void)state;
    enum { DEPTH = 150 };
    static char text[DEPTH * 512];
    int length = 0;
    for (int i = 0; i < DEPTH; i++)
        length += snprintf(text + length, sizeof text - (size_t)length,
                           "strategy S%099d(a: string, b: vec2) { S%099d(a, b) }\n", i, i + 1);
    snprintf(text + length, sizeof text - (size_t)length,
             "strategy S%099d(a: string, b: vec2) { wait 1000s }\n"
             "strategy Deep() { S%099d(\"%%s%%n \xC3\xBC\xE2\x82\xAC #1 Peon#1 \"\", 1.25 %0300d\", "
             "vec2(1e38, -1e38)) }\n"
             "const PEON_FRIGHT = 1e30",
             DEPTH, 0, 7);
    open_night(mod_with("const PEON_FRIGHT = 4.0", text));
    watch(scene_spawn(night, "Peon", AT(5, 5)));
    for (int i = 0; i < 60; i++)
        PLOY_ORDER(night->world, subject, PLOY_SCRIPT(night->world, "Deep", NULL), .queued = true);
    play(2);
    assert_int_equal(inspector->mind.row_count, MOST_ROWS);
    Box taken = inspector_draw(inspector, field, panel_room);
    assert_true(taken.h == panel_room.h);
    assert_int_equal(count_drawn(box_inset(taken, -1), false), 0);
    inspector_draw_lines(inspector, field, &(Camera){canvas_box(canvas), {5, 5}, 20});
}

static void a_mods_agent_without_a_body_or_a_mind_is_shown_too(void **state) {
    (void)state;
    open_night(mod_with("const ZOMBIES = 1", "const ZOMBIES = 1\nagent Ghost {}"));
    watch(ploy_spawn(night->world, ploy_type_find(night->world, "Ghost"), NULL));
    play(2);
    assert_non_null(strstr(inspector->gist, "runs no strategy"));
    assert_true(inspector_draw(inspector, field, panel_room).h > 0);
    assert_int_equal(mistakes, 0);
}

static void lines_lead_to_what_is_held_and_a_ring_shows_the_sense(void **state) {
    (void)state;
    stage_errand();
    Camera camera = {canvas_box(canvas), {20, 10}, 20};
    Point midway = camera_point(&camera, AT(22, 10));
    Point above = camera_point(
        &camera, ploy_vec2_add(place_of(night, subject), AT(0, -constant(night, "PEON_FRIGHT"))));
    const Box patches[] = {{midway.x, midway.y - 2, 4, 4}, {above.x - 8, above.y - 3, 16, 6}};
    for (int i = 0; i < 2; i++) {
        inspector_draw_lines(inspector, field, &camera);
        assert_true(count_drawn(patches[i], true) > 0);
    }
    ploy_destroy(night->world, subject);
    look(false);
    inspector_draw_lines(inspector, field, &camera);
    assert_int_equal(count_drawn(canvas_box(canvas), true), 0);
}

// ---- Colours

static void the_strategies_that_share_a_field_have_colours_far_apart(void **state) {
    (void)state;
    static const char *const names[] = {"",       "Shamble", "Chase", "Strike", "Pillage",     "Slumber",
                                        "MoveTo", "Flee",    "Shoot", "Wander", "Archer.idle", "Bonus.idle",
                                        "Guard"};
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        for (size_t k = 0; k < i; k++) {
            Colour a = inspector_colour_of(inspector, names[i]), b = inspector_colour_of(inspector, names[k]);
            if (abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) < 80)
                fail_msg("%s and %s", names[i], names[k]);
        }
    }
}

static void the_legend_counts_by_name_and_keeps_a_row_that_has_just_emptied(void **state) {
    (void)state;
    open_night((Minds){0});
    for (int i = 0; i < 3; i++) spawn_zombie(night, AT(5, 5), 0, i ? 1 : 0);
    play(3);
    float height = inspector_draw_legend(inspector, field, panel_room).h;
    const LegendRow *rows = inspector->legend.rows;
    assert_int_equal(inspector->legend.count, 2);
    assert_string_equal(rows[0].strategy, "Shamble");
    assert_true(rows[0].agents == 1 && rows[1].agents == 2);
    play(2 * SECOND);
    assert_true(inspector_draw_legend(inspector, field, panel_room).h == height);
    assert_true(rows[0].agents == 3 && rows[1].agents == 0);
}

// ---- Texts and scripts

static void numbers_are_rounded_and_strings_left_alone(void **state) {
    (void)state;
    Words words;
    say_arguments(words, "goal: (12.4263, 0), within: 0, say: \"1.25, x: 0\", huge: 1.5e+38, is: false",
                  true);
    assert_string_equal(words, "goal: (12.4, 0), say: \"1.25, x: 0\", huge: 1.5e+38");
    say_arguments(words, "within: 0", false);
    assert_string_equal(words, "within: 0");
}

static void a_declaration_is_found_with_its_doc_whatever_strings_and_comments_say(void **state) {
    (void)state;
    static const char text[] = "// strategy Walk() {\n"
                               "test \"{\" {\n"
                               "    override strategy Walk() {}\n"
                               "}\n"
                               "strategy Walker() {}\n"
                               "/// Walks.\r\n"
                               "override strategy Walk() { // }\n"
                               "    print(\"}\")\n"
                               "}\n"
                               "const AFTER = 1";
    Declaration found;
    assert_true(source_find(text, "Walk and more", 4, &found));
    assert_int_equal(found.line, 7);
    assert_ptr_equal(found.doc, strstr(text, "///"));
    assert_ptr_equal(found.end, strstr(text, "const"));
    assert_true(source_find(text, "AFTER", 5, &found));
    assert_false(source_find(text, "Run", 3, &found));
}

static void the_script_lights_the_line_at_which_the_agent_rests(void **state) {
    (void)state;
    open_night(mod_with("// The footman guards", "strategy Nap() {\n    wait 1s\n    wait 9s\n}\n//"));
    watch(scene_spawn(night, "Footman", AT(5, 5)));
    PLOY_ORDER(night->world, subject, PLOY_SCRIPT(night->world, "Nap", NULL));
    static const char text[] = "strategy Nap() {\n    wait 1s\n    wait 9s\n}\n";
    for (uint32_t line = 2; line <= 3; line++) {
        play(2 * SECOND / 3);
        inspector_draw_script(inspector, panel_room, "mod/footman.ploy", text, "Nap");
        assert_int_equal(inspector->script.line, line);
    }
    inspector_draw_script(inspector, panel_room, "peon.ploy", text, "Nap");
    assert_int_equal(inspector->script.line, 0);
}

static void any_bytes_in_a_script_stay_within_its_column(void **state) {
    (void)state;
    static const char *const pieces[] = {
        "\n", " ",    "\t",
        "{",  "(",    "\"",
        "//", "///",  "wait",
        "1.", "\xFF", "\xE2\x82",
        "\r", "%s",   "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"};
    Box column = {100, 100, 420, 300};
    uint32_t seed = 1;
    for (int round = 0; round < 20; round++) {
        char text[4000] = "/// \xC3\nstrategy A() {";
        for (int i = 0; i < 300; i++) {
            seed = seed * 1664525U + 1013904223U;
            SDL_strlcat(text, pieces[(seed >> 16) % SDL_arraysize(pieces)], sizeof text);
        }
        assert_true(inspector_draw_script(inspector, column, "a.ploy", text, " A  B").h > 0);
    }
    assert_int_equal(count_drawn(box_inset(column, -1), false), 0);
}

#define STAGED(test) cmocka_unit_test_setup_teardown(test, begin, end)

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGED(frames_are_nested_without_their_blocks),
        STAGED(an_interrupt_is_a_card_on_top_of_the_errand),
        STAGED(queued_orders_follow_the_stack_and_lead_from_goal_to_goal),
        STAGED(one_who_dies_stays_with_the_last_stack_and_its_end),
        STAGED(endings_are_there_on_selection_with_their_cause_and_the_newest_first),
        STAGED(routine_endings_fold_and_do_not_flush_a_loss),
        STAGED(a_rewind_forgets_what_it_undoes_and_keeps_the_rest),
        STAGED(ticks_that_nobody_observed_are_remembered_and_a_load_forgets),
        STAGED(another_night_has_none_of_the_last_ones_endings),
        STAGED(in_a_horde_only_the_selected_is_followed),
        STAGED(watching_changes_nothing),
        STAGED(the_panel_does_not_twitch_through_a_duel),
        STAGED(a_name_on_the_panel_picks_its_agent_until_it_has_scrolled_away),
        STAGED(a_mods_long_names_deep_frames_and_wild_numbers_stay_within_the_panel),
        STAGED(a_mods_agent_without_a_body_or_a_mind_is_shown_too),
        STAGED(lines_lead_to_what_is_held_and_a_ring_shows_the_sense),
        STAGED(the_strategies_that_share_a_field_have_colours_far_apart),
        STAGED(the_legend_counts_by_name_and_keeps_a_row_that_has_just_emptied),
        STAGED(numbers_are_rounded_and_strings_left_alone),
        STAGED(a_declaration_is_found_with_its_doc_whatever_strings_and_comments_say),
        STAGED(the_script_lights_the_line_at_which_the_agent_rests),
        STAGED(any_bytes_in_a_script_stay_within_its_column),
    };
    return cmocka_run_group_tests(tests, open_canvas, close_canvas);
}
