// The saves in kept/ load in this build with nothing lost, and go on as they did. See the note there.
#include <inttypes.h>
#include <stdlib.h>

#include "lang/bytecode.h"
#include "save/document.h"
#include "save/vocabulary.h"
#include "support/fair.h"

#define KEPT PLOY_TESTS_DIR "/save/kept/"

enum { TICKS_AFTER = 50, MOST_SAVE_BYTES = 1 << 15 };

// What the saves must have between them

// Each key of the format, after the nearest key around it. A save of a script's test also has `scripts.test`.
static const char keys[] =
    ".tick .time .tick_length .elapsed .seed .births .draws .connections .arrivals .first_run .limits "
    ".scripts .constants .runs .agents .shapes .events .paused .posts .keepers "
    "limits.max_agents limits.max_depth limits.max_steps limits.max_tasks limits.max_orders "
    "limits.max_deliveries limits.max_backlog limits.max_chain "
    "scripts.files scripts.stand_ins scripts.max_source_bytes scripts.max_task_bytes scripts.max_setup_steps "
    "scripts.max_effects files.name files.text runs.type runs.bases runs.capacity runs.clauses "
    "agents.id agents.fields agents.draws agents.host_value agents.stack agents.queue agents.waiting "
    "agents.claim_slots agents.tickets agents.links agents.pace agents.paced_since posts.pace "
    "task.kind task.priority task.admission task.covered task.queued task.only task.tag task.director "
    "task.frames frames.strategy frames.level frames.is_test frames.started frames.spare frames.holding "
    "frames.awaiting frames.covered frames.woken frames.bereft frames.state frames.statement frames.rest "
    "frames.nth frames.variables frames.arm frames.arm_may_fail frames.failed_arms frames.wait "
    "frames.outcome frames.notes frames.event frames.due frames.memo frames.links "
    "links.kind links.target links.of_await links.waited links.answered links.rank links.event "
    "links.connection links.number links.room links.tick links.cost links.key links.in_ticks links.due "
    "links.serial links.notes notes.event notes.sender notes.payload notes.ending notes.arrival "
    "ending.outcome ending.result ending.strategy ending.file ending.line ending.place ending.other "
    "ending.cause ending.cause_strategy "
    "events.event events.sender events.receiver events.payload events.last_connection events.last_birth "
    "paused.last_connection paused.last_birth paused.agent paused.handler paused.connection paused.arrival "
    "posts.tick posts.call posts.target posts.type posts.fields posts.host_value posts.tag posts.claim_slots "
    "posts.only posts.frames posts.field posts.value posts.kind posts.priority posts.admission posts.queued "
    "posts.edit posts.index posts.to posts.serial posts.ending posts.event posts.receiver posts.payload ";

typedef struct Checklist {
    char words[256][48];
    bool is_met[256];
    size_t count, met;
} Checklist;

static void want_words(Checklist *list, const char *key, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        // A link for a spawn ends within its tick.
        if (words[i] && words + i != &link_words[LINK_SPAWN])
            (void)snprintf(list->words[list->count++], sizeof *list->words, "%s=%s", key, words[i]);
    }
}

static int compare_words(const void *a, const void *b) {
    return strcmp(a, b);
}

static void begin_checklist(Checklist *list) {
#define AS_WORD(NAME, word) word,
    static const char *const rests[] = {PL_RESTS(AS_WORD)};
    memset(list, 0, sizeof *list);
    for (const char *key = keys; *key; key += strcspn(key, " ") + 1)
        memcpy(list->words[list->count++], key, strcspn(key, " "));
    want_words(list, "frames.rest", rests, PL_COUNT(rests));
    want_words(list, "frames.wait", wait_words, PL_COUNT(wait_words));
    want_words(list, "task.kind", task_words, PL_COUNT(task_words));
    want_words(list, "links.kind", link_words, PL_COUNT(link_words));
    want_words(list, "posts.call", effect_words, PL_COUNT(effect_words));
    want_words(list, "posts.edit", edit_words, PL_COUNT(edit_words));
    qsort(list->words, list->count, sizeof *list->words, compare_words);
}

static bool tick_off(Checklist *list, const char *word) {
    char(*found)[sizeof *list->words] =
        bsearch(word, list->words, list->count, sizeof *list->words, compare_words);
    if (!found) return false;
    list->met += !list->is_met[found - list->words];
    return list->is_met[found - list->words] = true;
}

static bool is_among(const char *key, const char *words) {
    char padded[64];
    (void)snprintf(padded, sizeof padded, " %s ", key);
    return strstr(words, padded) != NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as a document
static void tick_off_items(Checklist *list, const Document *d, Item rest, const char *within) {
    if (is_among(within, " fields state variables payload constants shapes keepers ")) return; // the game's
    if (is_among(within, " stack queue waiting ")) within = "task";
    for (Item item; pl_take_item(d, &rest, &item);) {
        char word[128];
        int length = snprintf(word, sizeof word, "%s.%s", within, item.key);
        if (*item.key && !tick_off(list, word)) fail_msg("`%s` is not in the list of keys", word);
        if (item.tag == TAG_NAME) {
            (void)snprintf(word + length, sizeof word - (size_t)length, "=%s", pl_item_name(d, &item));
            tick_off(list, word);
        }
        if (item.tag >= TAG_RECORD) tick_off_items(list, d, item, *item.key ? item.key : within);
    }
}

static void tick_off_save(Checklist *list, ploy_bytes save) {
    const ploy_allocator of_the_c_library = {0};
    Document d;
    OK(pl_document_open(&d, &of_the_c_library, save.data, save.size, PL_SAVE_MAGIC, "", NULL));
    tick_off_items(list, &d, d.root, "");
    pl_document_close(&d);
}

// The files

// Good until the next call.
static const char *kept_path(int number, const char *ending) {
    static char path[sizeof KEPT + 32];
    (void)snprintf(path, sizeof path, KEPT "%d.%s", number, ending);
    return path;
}

// Good until the next call. It is empty if there is no such file.
static ploy_bytes read_kept(int number, const char *ending) {
    static char bytes[MOST_SAVE_BYTES];
    FILE *file = fopen(kept_path(number, ending), "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes - 1, file) : 0;
    if (file) assert_int_equal(fclose(file), 0);
    bytes[size] = '\0';
    return (ploy_bytes){bytes, size};
}

static void write_kept(int number, const char *ending, ploy_bytes bytes) {
    FILE *file = fopen(kept_path(number, ending), "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes.data, 1, bytes.size, file), bytes.size);
    assert_int_equal(fclose(file), 0);
}

// What comes of a fair, as a line. Good until the next call.
static const char *future_of(fair *f) {
    static char line[64];
    uint64_t digest = 0;
    for (int i = 0; i < TICKS_AFTER; i++) digest = digest * 31 + fair_tick(f);
    (void)snprintf(line, sizeof line, "digest %016" PRIx64 " hash %016" PRIx64 "\n", digest,
                   ploy_world_hash(f->world));
    return line;
}

static void expect_only_kept(void *user, const ploy_change *change) {
    (void)user;
    if (change->kind != PLOY_CHANGE_KEPT) fail_msg("%s", change->text);
}

static void open_with_kept(fair *f, int number) {
    ploy_bytes save = read_kept(number, "save");
    fair_open(f, (fair_def){.scripts = FAIR_UNSCRIPTED, .is_reordered = number % 2, .is_quiet = true});
    OK(ploy_world_load(f->world, save.data, save.size, PLOY_DEF(ploy_load_def, expect_only_kept)));
}

TEST(each_loads_with_nothing_restarted_and_goes_on_as_it_did) {
    for (int number = 1; number == 1 || read_kept(number, "save").size; number++) {
        fair f;
        open_with_kept(&f, number);
        assert_string_equal(future_of(&f), read_kept(number, "expected").data);
        fair_close(&f);
    }
}

TEST(between_them_they_have_every_key_and_word_of_the_format) {
    static Checklist list;
    begin_checklist(&list);
    for (int number = 1; read_kept(number, "save").size; number++)
        tick_off_save(&list, read_kept(number, "save"));
    for (size_t i = 0; i < list.count; i++) {
        if (!list.is_met[i]) print_error("no kept save has `%s`\n", list.words[i]);
    }
    assert_int_equal(list.met, list.count);
}

// Making them anew

typedef struct Moment {
    uint64_t seed;
    int tick;
    bool is_met[256];
} Moment;

static ploy_bytes save_of(fair *f) {
    ploy_bytes save;
    OK(ploy_world_save(f->world, &save));
    return save;
}

static size_t news_in(const Moment *moment, const Checklist *list) {
    size_t news = 0;
    for (size_t i = 0; i < list->count; i++) news += moment->is_met[i] && !list->is_met[i];
    return news;
}

static void pin_future(int number, fair *f) {
    const char *future = future_of(f);
    write_kept(number, "expected", (ploy_bytes){future, strlen(future)});
}

static void repin(void) {
    for (int number = 1; read_kept(number, "save").size; number++) {
        fair f;
        open_with_kept(&f, number);
        pin_future(number, &f);
        fair_close(&f);
    }
}

// Of many moments, takes the one that has most of what is still lacking, until none has any.
static void regenerate(void) {
    enum { SEEDS = 150, TICKS = 40 };
    static Moment moments[SEEDS * TICKS];
    static Checklist list;
    fair f;
    for (Moment *moment = moments; moment < moments + PL_COUNT(moments); moment++) {
        *moment = (Moment){3 * (uint64_t)((moment - moments) / TICKS), (int)((moment - moments) % TICKS) + 1};
        if (moment->tick == 1) fair_open(&f, (fair_def){moment->seed, FAIR_SCRIPTED, .is_quiet = true});
        fair_tick(&f);
        begin_checklist(&list);
        tick_off_save(&list, save_of(&f));
        memcpy(moment->is_met, list.is_met, sizeof list.is_met);
        if (moment->tick == TICKS) fair_close(&f);
    }
    for (int number = 1; remove(kept_path(number, "save")) == 0; number++)
        remove(kept_path(number, "expected"));
    begin_checklist(&list);
    for (int number = 1;; number++) {
        const Moment *best = moments;
        for (const Moment *moment = moments; moment < moments + PL_COUNT(moments); moment++) {
            if (news_in(moment, &list) > news_in(best, &list)) best = moment;
        }
        if (!news_in(best, &list)) return;
        fair_open(&f, (fair_def){best->seed, FAIR_SCRIPTED, .is_quiet = true});
        fair_run(&f, best->tick);
        tick_off_save(&list, save_of(&f));
        write_kept(number, "save", save_of(&f));
        pin_future(number, &f); // of a world that has never been loaded
        fair_close(&f);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_loads_with_nothing_restarted_and_goes_on_as_it_did),
        cmocka_unit_test(between_them_they_have_every_key_and_word_of_the_format),
    };
    if (argc == 2 && strcmp(argv[1], "--regenerate") == 0) regenerate();
    if (argc == 2 && strcmp(argv[1], "--repin") == 0) repin();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
