// Checks one text, for the tests of the checker.
#ifndef TEST_LANG_CHECK_FIXTURE_H
#define TEST_LANG_CHECK_FIXTURE_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "lang/program.h"
#include "support/allocator.h"

// Begin with it zeroed.
typedef struct Checked {
    test_allocator memory;
    Arena arena;
    Diagnostics diagnostics;
    SourceFile *file;
    Program *program;
    bool lacks_import;
} Checked;

static inline void parse_text(Checked *checked, const char *text) {
    checked->arena = (Arena){.allocator = test_allocator_hook(&checked->memory)};
    checked->diagnostics = (Diagnostics){.arena = &checked->arena};
    checked->file = pl_parse(&checked->diagnostics, "test.ploy", text, strlen(text));
    assert_non_null(checked->file);
}

static inline void check_parsed(Checked *checked) {
    SourceFiles files = {.items = &checked->file, .count = 1, .lacks_import = checked->lacks_import};
    checked->program = pl_check(&checked->diagnostics, files);
}

static inline void check_text(Checked *checked, const char *text) {
    parse_text(checked, text);
    check_parsed(checked);
}

static inline void check_correct_text(Checked *checked, const char *text) {
    check_text(checked, text);
    for (uint32_t i = 0; i < checked->diagnostics.list.count && checked->diagnostics.errors; i++)
        print_error("%s\n", checked->diagnostics.list.items[i]->message);
    assert_int_equal(checked->diagnostics.errors, 0);
    assert_non_null(checked->program);
}

static inline void free_checked(Checked *checked) {
    pl_arena_free(&checked->arena);
    test_allocator_assert_clean(&checked->memory);
}

// A correct program with every kind of node, in which there is nothing to warn of.
static const char whole_language[] =
    "const FAR = NEAR * 2; const NEAR: float = 3\n"
    "enum Mood { calm, wary = 10, angry }\n"
    "host type Path\n"
    "host agent Body { var at: vec2 }\n"
    "host command Play(sound: string = \"horn\")\n"
    "host fn sees(other: Body?) -> bool for Body reads self.at, other.at\n"
    "host strategy Walk(route: vec2[4]) -> Path for Body\n"
    "event Hurt(amount: int, by: Unit?)\n"
    "private agent Peon: Unit { var load: int; hp = 5; idle { Work(self.pals[0]) } }\n"
    "agent Unit: Body {\n"
    "    var hp: int = 10; var pals: Unit[4] = [none]; var mood: Mood; slots 2\n"
    "    born { defer { Play() }; self.pals.add(self) }\n"
    "    every NEAR * 1s { self.hp += 1; return }\n"
    "    on Hurt(amount, _) from self { self.hp -= amount; interrupt Rest() priority 2; return }\n"
    "}\n"
    "fn danger(of: Unit) -> float { if of is Peon { return -1 } else { return min(of.hp, FAR) } }\n"
    "fn cheer() for Unit { for pal in self.pals { send Hurt(by: self, amount: 1) to pal } }\n"
    "strategy Rest(span: duration = 1s) -> int { wait span in world time; return 1 }\n"
    "override strategy Rest(span: duration) -> int { loop { wait 1 tick } }\n"
    "strategy Work(boss: Unit) for Unit {\n"
    "    listen Hurt keep 2\n"
    "    var n = Rest()\n"
    "    first { guard sees(boss) every 2 ticks { Walk([vec2(1, 2)]) }; timeout 1s { Rest(2s) } }\n"
    "    race { await Hurt(amount, by) from boss where amount > n and sender() != by; wait until n > 1 }\n"
    "    all { cheer(); repeat 2 { retry 3 { fail } }; for i in 0..n { n += i } }\n"
    "    prefer { when not (boss.hp < 3) { commit { Rest() } } else { fragile { Rest() } } }\n"
    "    utility margin 0.1 { score danger(boss) { restartable { cooldown 1s { n = Rest() } } } }\n"
    "    pick { weight 1 { until self.pals.contains(boss) { while true { break } } } }\n"
    "    try { claim boss queued by cost self.at.x { release boss } } else { print(\"{reason}!\") }\n"
    "    with peon = boss as Peon { direct peon to Rest() } else { order boss to Rest() queued }\n"
    "    let child = spawn Peon(load: self.pals.count) only doing Work(self)\n"
    "    states {\n"
    "        state calm { when self.mood == Mood.wary goto wary; on Destroyed { goto wary } }\n"
    "        state wary { destroy if n > 0 then child else self }\n"
    "    }\n"
    "}\n"
    "setup { let unit = spawn Unit(); with unit { print(\"{unit.hp}\") }; emit Hurt(~1, unit) }\n"
    "test \"peons work\" {\n"
    "    override fn sees(other: Body?) -> bool for Body { return other == oldest(Peon) }\n"
    "    let peon = spawn Peon()\n"
    "    peon.load = 1; NEAR += PI; wait 2 ticks\n"
    "    expect peon is doing Work or raised(Play) == count(Unit) within 1s\n"
    "}\n";

#endif
