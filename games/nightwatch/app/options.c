#include "app/options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "files/files.h"
#include "sim/horde.h"
#include "sim/scenes.h"

// JSON readers take whole numbers as signed.
#define MOST ((uint64_t)INT64_MAX)

enum { SCENE_TICKS = 20 * NIGHT_TICKS_PER_SECOND }; // without a window, as a scene never ends

void print_help(void) {
    printf("Usage: nightwatch [OPTION...]\n"
           "\n"
           "Zombies come by night for a walled town, which must be held for five nights.\n"
           "\n"
           "  --headless     play without a window, and end with a report\n"
           "  --map FILE     play on this Moving AI map, and not on the built-in one\n"
           "  --minds DIR    load " NIGHT_MINDS_FILE " from this folder, and not the built-in scripts\n"
           "  --zombies N    not the game, but one night's siege by 0 to %d zombies\n"
           "  --horde        a siege by %d, on a land that is large enough\n"
           "  --scene NAME   a small scene that shows one idea of the minds\n"
           "  --ticks N      stop after N more ticks, if the game lasts; a second has %d\n"
           "  --seed N       the same seed gives the same game (default 1)\n"
           "  --threads N    from 1 to %d (default 1); the game is the same with any number\n"
           "  --json         print the report as one JSON object\n"
           "  --help         print this help\n"
           "  --version      print the version\n"
           "\n"
           "The window, where F1 lists the keys (--ticks, --json and --sync-test open none):\n"
           "  --screenshot FILE  write a PNG after --ticks, and exit; needs no display\n"
           "  --size WxH         at least 960x600\n"
           "  --show WORD,...    any of " SHOW_WORDS "\n"
           "  --select WHO       inspect one of a type, such as Zombie, or Zombie#12\n"
           "  --zoom N           points to a tile\n"
           "  --font FILE        use this font for all text\n"
           "  --watch DIR        reload the built-in minds from their folder when it changes\n"
           "  --journal          print a line for all that the player does and is told\n"
           "\n"
           "The studio, with its editor and debugger:\n"
           "  --studio          start `ploy studio` on the minds, and play in real time under it\n"
           "  --studio=ADDRESS  join one that runs, as the game also does if PLOY_STUDIO is set\n"
           "  --port N          for the studio that it starts\n"
           "  --no-open         and have that start no browser\n"
           "\n"
           "Balancing:\n"
           "  --set NAME=VALUE  override a rule or a constant of the minds; can be repeated\n"
           "  --list            list those, with their values and meanings\n"
           "  --player WHO      builtin or none; builtin by default if there is no window\n"
           "\n"
           "Saves and recordings, which have their map and minds in them:\n"
           "  --save FILE    write the night there at the end; in the window, on F5\n"
           "  --load FILE    go on from a save; --minds are reloaded into it\n"
           "  --record FILE  write the whole run there\n"
           "  --replay FILE  play a recording, and check each tick against it\n"
           "  --seek TICK    go to that tick of the recording; --ticks plays on\n"
           "  --sync-test    after each tick save, load into a fresh night, and compare\n"
           "\n"
           "Examples:\n"
           "  nightwatch --headless --seed 7\n"
           "  nightwatch --headless --map arena.map --zombies 500 --json\n"
           "  nightwatch --headless --set ARCHER_RELOAD=1.2s --set last_horde=2000\n"
           "  nightwatch --headless --ticks 2700 --save midnight.save\n"
           "  nightwatch --headless --load midnight.save --minds games/nightwatch/minds\n"
           "\n"
           "Exit status: 0 if the night was played, however it ended; 1 if it could not be,\n"
           "has diverged or could not be written; 2 for a wrong argument.\n",
           NIGHT_MAX_ZOMBIES, HORDE_ZOMBIES, NIGHT_TICKS_PER_SECOND, PLOY_MAX_WORKERS);
}

// An option sets one of `flag`, `text` and `number`. A flag can have a text too, after `=`.
typedef struct Option {
    const char *name;
    bool *flag;
    const char **text;
    const char *what; // the text is
    size_t room;      // for texts, if it can be repeated
    uint64_t *number;
    uint64_t least, most;
    bool is_given;
} Option;

static bool read_number(const char *text, uint64_t most, uint64_t *number) {
    *number = 0;
    for (const char *digit = text; *digit; digit++) {
        if (*digit < '0' || *digit > '9') return false;
        uint64_t value = (uint64_t)(*digit - '0');
        if (*number > (most - value) / 10) return false;
        *number = *number * 10 + value;
    }
    return true;
}

static bool add_text(const Option *option, const char *text) {
    size_t at = 0;
    while (at < option->room && option->text[at]) at++;
    if (option->room && at == option->room) {
        fprintf(stderr, "nightwatch: %s can be given %zu times at most\n", option->name, option->room);
        return false;
    }
    option->text[at] = text;
    return true;
}

// `value` is NULL if none was given.
static bool set_option(const Option *option, const char *value) {
    if (option->flag) *option->flag = true;
    if (option->flag && !(value && option->text)) {
        if (value) fprintf(stderr, "nightwatch: %s takes no value\n", option->name);
        return !value;
    }
    if (!value || !*value) {
        fprintf(stderr, "nightwatch: %s needs %s\n", option->name, option->text ? option->what : "a number");
        return false;
    }
    if (option->text) return add_text(option, value);
    if (read_number(value, option->most, option->number) && *option->number >= option->least) return true;
    fprintf(stderr, "nightwatch: %s needs a whole number from %llu to %llu, not '%s'\n", option->name,
            (unsigned long long)option->least, (unsigned long long)option->most, value);
    return false;
}

// Finds "--name" or "--name=value" in a list that ends with a zeroed entry.
static Option *find_option(Option *known, const char *argument) {
    size_t length = strcspn(argument, "=");
    for (; known->name; known++) {
        if (strlen(known->name) == length && strncmp(known->name, argument, length) == 0) return known;
    }
    fprintf(stderr, "nightwatch: unknown %s '%s'\n", *argument == '-' ? "option" : "argument", argument);
    return NULL;
}

// ---- Options that do not go together

static bool is_given(Option *known, const char *name) {
    return find_option(known, name)->is_given;
}

static bool are_compatible(Option *known) {
    static const struct {
        const char *option, *others[8], *reason;
    } clashes[] = {
        {"--replay", {"--load"}, "a recording has its own start"},
        {"--replay",
         {"--map", "--zombies", "--horde", "--seed", "--minds", "--set", "--list"},
         "a recording has its own"},
        {"--replay", {"--record", "--sync-test"}, "a replay only plays what was recorded"},
        {"--load", {"--map", "--zombies", "--horde", "--seed", "--set", "--list"}, "a save has its own"},
        {"--list", {"--save", "--record", "--screenshot"}, "nothing is played"},
        {"--scene",
         {"--map", "--zombies", "--horde", "--load", "--replay", "--set", "--list"},
         "a scene has its own stage"},
        {"--screenshot", {"--sync-test"}, "that has two nights"},
        {"--studio", {"--screenshot", "--sync-test", "--list"}, "the studio needs one night that goes on"},
    };
    for (size_t i = 0; i < sizeof clashes / sizeof clashes[0]; i++) {
        for (const char *const *other = clashes[i].others; *other; other++) {
            if (!is_given(known, clashes[i].option) || !is_given(known, *other)) continue;
            fprintf(stderr, "nightwatch: %s does not go with %s: %s\n", *other, clashes[i].option,
                    clashes[i].reason);
            return false;
        }
    }
    if ((is_given(known, "--port") || is_given(known, "--no-open")) && !is_given(known, "--studio")) {
        fputs("nightwatch: --port and --no-open need --studio\n", stderr);
        return false;
    }
    if (!is_given(known, "--seek") || is_given(known, "--replay")) return true;
    fputs("nightwatch: --seek needs --replay\n", stderr);
    return false;
}

// A save may take the place of the one that was loaded. No other file is written over.
static bool write_over_nothing(Option *known) {
    static const char *const pairs[][2] = {
        {"--save", "--record"},     {"--save", "--replay"},       {"--save", "--map"},
        {"--record", "--load"},     {"--record", "--map"},        {"--screenshot", "--save"},
        {"--screenshot", "--load"}, {"--screenshot", "--record"}, {"--screenshot", "--replay"},
        {"--screenshot", "--map"},  {"--screenshot", "--font"}};
    for (size_t i = 0; i < sizeof pairs / sizeof pairs[0]; i++) {
        if (!file_is_same(*find_option(known, pairs[i][0])->text, *find_option(known, pairs[i][1])->text))
            continue;
        fprintf(stderr, "nightwatch: %s and %s name the same file\n", pairs[i][0], pairs[i][1]);
        return false;
    }
    return true;
}

// ---- All together

static bool read_arguments(int count, char **arguments, Option *known) {
    for (int i = 1; i < count; i++) {
        Option *option = find_option(known, arguments[i]);
        const char *equals = strchr(arguments[i], '='), *value = equals ? equals + 1 : NULL;
        if (option && !option->flag && !value && i + 1 < count && strncmp(arguments[i + 1], "--", 2) != 0)
            value = arguments[++i];
        if (!option || !set_option(option, value)) return false;
        option->is_given = true;
    }
    return true;
}

static bool is_player(const char *name) {
    if (!name || strcmp(name, "builtin") == 0 || strcmp(name, "none") == 0) return true;
    fprintf(stderr, "nightwatch: --player needs builtin or none, not '%s'\n", name);
    return false;
}

static bool is_scene(const char *name) {
    if (!name || scene_find(name)) return true;
    fprintf(stderr, "nightwatch: there is no scene '%s'. These are the scenes:\n", name);
    for (uint32_t i = 0; scene_at(i); i++)
        fprintf(stderr, "  %-9s %s\n", scene_at(i)->name, scene_at(i)->title);
    return false;
}

static bool read_size(const char *text, Options *options) {
    enum { LEAST_WIDTH = 960, LEAST_HEIGHT = 600, MOST_PIXELS = 8192 };
    if (!text) return true;
    const char *cross = strchr(text, 'x');
    char width[8];
    snprintf(width, sizeof width, "%.*s", (int)strcspn(text, "x"), text);
    if (cross && cross - text < (int)sizeof width && read_number(width, MOST_PIXELS, &options->width) &&
        read_number(cross + 1, MOST_PIXELS, &options->height) && options->width >= LEAST_WIDTH &&
        options->height >= LEAST_HEIGHT)
        return true;
    fprintf(stderr, "nightwatch: --size needs a size from %dx%d to %dx%d, not '%s'\n", LEAST_WIDTH,
            LEAST_HEIGHT, MOST_PIXELS, MOST_PIXELS, text);
    return false;
}

// 0 if it is no word of the list.
static unsigned bit_of_word(const char *text, size_t length) {
    const char *word = SHOW_WORDS;
    for (unsigned bit = 1; *word; bit <<= 1) {
        size_t word_length = strcspn(word, ",");
        if (word_length == length && strncmp(word, text, length) == 0) return bit;
        word += word_length + strspn(word + word_length, ", ");
    }
    return 0;
}

static bool read_show(const char *text, Options *options) {
    while (text) {
        size_t length = strcspn(text, ",");
        unsigned bit = bit_of_word(text, length);
        if (!bit) {
            fprintf(stderr, "nightwatch: --show needs any of " SHOW_WORDS ", not '%.*s'\n", (int)length,
                    text);
            return false;
        }
        options->show |= bit;
        text = text[length] ? text + length + 1 : NULL;
    }
    return true;
}

bool has_builtin_player(const Options *options, bool has_window) {
    return options->player ? strcmp(options->player, "builtin") == 0 : !has_window;
}

bool read_options(int count, char **arguments, Options *options) {
    *options = (Options){.zombies = HORDE_ZOMBIES, .ticks = MOST, .seed = 1, .threads = 1};
    const char *size = NULL, *show = NULL;
    Option known[] = {
        {"--headless", .flag = &options->headless},
        {"--map", .text = &options->map, .what = "a file"},
        {"--minds", .text = &options->minds, .what = "a folder"},
        {"--zombies", .number = &options->zombies, .most = NIGHT_MAX_ZOMBIES},
        {"--horde", .flag = &options->horde},
        {"--set", .text = options->settings, .what = "NAME=VALUE", .room = MOST_SETTINGS},
        {"--list", .flag = &options->list},
        {"--player", .text = &options->player, .what = "builtin or none"},
        {"--ticks", .number = &options->ticks, .most = MOST},
        {"--seed", .number = &options->seed, .most = MOST},
        {"--threads", .number = &options->threads, .least = 1, .most = PLOY_MAX_WORKERS},
        {"--save", .text = &options->save, .what = "a file"},
        {"--load", .text = &options->load, .what = "a file"},
        {"--record", .text = &options->record, .what = "a file"},
        {"--replay", .text = &options->replay, .what = "a file"},
        {"--seek", .number = &options->seek, .most = MOST},
        {"--scene", .text = &options->scene, .what = "a name"},
        {"--screenshot", .text = &options->screenshot, .what = "a file"},
        {"--size", .text = &size, .what = "a size, such as 1280x800"},
        {"--show", .text = &show, .what = "a word"},
        {"--select", .text = &options->select, .what = "a type"},
        {"--zoom", .number = &options->zoom, .least = 1, .most = 72},
        {"--font", .text = &options->font, .what = "a file"},
        {"--watch", .text = &options->watch, .what = "a folder"},
        {"--journal", .flag = &options->journal},
        {"--studio", .flag = &options->studio, .text = &options->studio_address, .what = "an address"},
        {"--port", .number = &options->port, .most = UINT16_MAX},
        {"--no-open", .flag = &options->no_open},
        {"--sync-test", .flag = &options->sync_test},
        {"--json", .flag = &options->json},
        {"--help", .flag = &options->help},
        {"-h", .flag = &options->help},
        {"--version", .flag = &options->version},
        {0},
    };
    if (!read_arguments(count, arguments, known) || !are_compatible(known) || !write_over_nothing(known) ||
        !is_player(options->player) || !is_scene(options->scene) || !read_size(size, options) ||
        !read_show(show, options)) {
        fputs("Try 'nightwatch --help'.\n", stderr);
        return false;
    }
    options->has_zombies = is_given(known, "--zombies");
    options->has_ticks = is_given(known, "--ticks");
    options->has_threads = is_given(known, "--threads");
    if (options->scene && !options->has_ticks) options->ticks = SCENE_TICKS;
    options->has_seek = is_given(known, "--seek");
    options->has_port = is_given(known, "--port");
    const char *address = getenv("PLOY_STUDIO");
    bool can_join = !options->screenshot && !options->sync_test && !options->list;
    if (!options->studio_address && can_join && address && *address) options->studio_address = address;
    return true;
}
