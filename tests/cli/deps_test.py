"""ploy deps"""
import re
import shutil
import subprocess
from xml.etree import ElementTree

from harness import AWKWARD, Case, main

TOWN = """
    event Hurt(amount: int)
    event Alarm()
    event Retire()
    host command Play(sound: string)
    agent Bonus { var worth: int }
    agent Arrow {}
    agent Peon {
        var gold: int
        on Hurt(amount) { emit Alarm() }
    }
    agent Chief {
        var worker: Peon?
        var prize: Bonus?
        on Alarm { Play("horn"); spawn Arrow() only doing Fly(self.worker) }
        idle {
            order self.worker to Fetch(self.prize)
            direct self.worker to Report(self)
        }
    }
    strategy Fetch(bonus: Bonus) for Peon { claim bonus { self.gold += worth_of(bonus); destroy bonus } }
    fn worth_of(bonus: Bonus) -> int { return bonus.worth * count(Peon) }
    strategy Report(chief: Chief?) { await Retire from chief }
    strategy Fly(target: Peon?) for Arrow { with target { send Hurt(1) to target } }
    setup { spawn Chief() }
"""

POLLED = "Conditions that are polled on every tick"
TIMED = "Conditions that are checked on a timer"
WATCHED = "Conditions that are watched"
LOOSE = "Events with a loose end"


class Deps(Case):
    def sections(self, text):
        """The lines under each heading, without their places."""
        self.write("a.ploy", text)
        self.output = self.ploy("deps", "a.ploy").stdout
        parts = [re.sub(r" +(a\.ploy|stock):.*", "", part).replace("\n      ", " | ") for part in self.output.split("\n\n")]
        return {lines[0]: [line.strip() for line in lines[1:]] for lines in map(str.splitlines, parts)}

    def drawn(self, name):
        """The texts of each arrow, and all texts, as Graphviz draws them."""
        if not shutil.which("dot"):
            self.skipTest("Graphviz is needed")
        done = subprocess.run(["dot", "-Tsvg"], input=self.ploy("deps", name, "--dot").stdout.encode(),
                              capture_output=True, check=True)
        self.assertEqual(done.stderr, b"")
        root = ElementTree.fromstring(done.stdout)

        def texts(element):
            return [" ".join(text.text.split()) for text in element.iterfind(".//{*}text")]
        return {edge.find("{*}title").text: texts(edge) for edge in root.iterfind(".//*[@class='edge']")}, texts(root)

    def test_each_deed_is_listed_under_the_type_that_does_it(self):
        self.assertEqual(self.sections(TOWN), {
            "Arrow": ["holds Peon", "sends Hurt to Peon"],
            "Peon": ["reads Bonus.worth", "counts Peon", "holds Bonus", "holds Chief", "claims Bonus", "hears Hurt",
                     "hears Retire from Chief", "emits Alarm to Chief", "destroys Bonus"],
            "Chief": ["hears Alarm", "orders Peon to Fetch", "directs Peon to Report", "spawns Arrow doing Fly",
                      "commands the game: Play"],
            "setup": ["spawns Chief"],
            LOOSE: ["nobody raises Retire"],
        })
        self.assertRegex(self.output, r"reads Bonus.worth +a.ploy:21 in worth_of\n")

    def test_a_strategy_counts_only_for_the_types_that_run_it(self):
        found = self.sections("""
            agent Mark {}
            agent Unit {}
            agent Archer: Unit { born { interrupt Shoot() } }
            agent Monk: Unit { idle { order self to Pray() } }
            agent Peon: Unit {}
            strategy Shoot() for Unit { spawn Mark() }
            strategy Pray() { destroy mark() }
            host fn mark() -> Mark?
        """)
        self.assertEqual(found, {"Archer: Unit": ["spawns Mark"], "Monk: Unit": ["destroys Mark"]})

    def test_handlers_and_orders_are_inherited_but_not_a_replaced_idle_or_a_first_order(self):
        found = self.sections("""
            agent A {}
            agent B {}
            agent C {}
            agent Base { born { spawn A() }; idle { spawn B() } }
            agent Heir: Base { born { spawn C() } }
            agent Rebel: Base { idle { wait 1s } }
            agent Plain {}
            agent Child: Plain {}
            strategy MakeA() { spawn A() }
            strategy MakeB() { spawn B() }
            setup {
                let plain = spawn Plain() doing MakeA()
                order plain to MakeB()
            }
        """)
        self.assertEqual(found["Base"], ["spawns A", "spawns B"])
        self.assertEqual(found["Heir: Base"], ["does all that Base does", "spawns C"])
        self.assertEqual(found["Rebel: Base"], ["spawns A"])
        self.assertEqual(found["Plain"], ["spawns A", "spawns B"])
        self.assertEqual(found["Child: Plain"], ["spawns B"])

    def test_what_no_script_starts_is_left_to_the_game(self):
        self.sections("""
            agent Peon {}
            agent Chief {}
            strategy Work() for Peon { spawn Chief() }
            strategy Lead(peon: Peon?) for Chief { order peon to Work() }
            strategy Again() for Chief { spawn Peon(); order self to Again() }
        """)
        self.assertRegex(self.output, r"Peon\n  spawns Chief .* if the game starts Lead\n")
        self.assertRegex(self.output, r"spawns Peon .* if the game starts Again\n")

    def test_tests_stand_ins_and_overridden_code_do_not_count(self):
        found = self.sections("""
            agent A { idle { Act(); Swing() } }
            agent B {}
            agent C {}
            host strategy Swing() { spawn B() }
            strategy Act() { spawn B() }
            override strategy Act() { spawn A() }
            override strategy Act() { spawn C(); spawn C() }
            test "t" { spawn B(); wait until tick() > 1 }
        """)
        self.assertEqual(found, {"A": ["spawns C"]})
        self.assertIn("in Act and 1 more", self.output)

    def test_the_declarations_of_the_host_and_the_stock_count(self):
        found = self.sections("""
            import stock
            host fn is_near(other: Body) -> bool for Body reads self.position, other.position
            agent Hound: Body {
                idle { with prey = nearest_enemy(9) { if not is_near(prey) { Flee(prey) } } }
            }
            agent Pup: Body { var mother: Hound?; idle { Follow(self.mother) } }
        """)
        self.assertEqual(found, {"Hound: Body": ["reads Body.position", "holds Body"], "Pup: Body": ["holds Body"]})

    def test_events_with_a_loose_end(self):
        found = self.sections("""
            event Unheard()
            event Unraised()
            event Unused()
            event Misdirected()
            host event FromGame()
            host event ToGame()
            agent Cat {}
            agent Dog {
                var cat: Cat?
                on Unraised {}
                on FromGame {}
                on Misdirected {}
                on Destroyed {}
                idle { emit Unheard(); emit ToGame(); send Misdirected() to self.cat; send Misdirected() to self }
            }
        """)
        self.assertEqual(found[LOOSE], ["nobody hears Unheard", "nobody raises Unraised", "nobody raises or hears Unused",
                                        "Misdirected is sent to Cat, which does not hear it"])
        self.assertEqual(found["Dog"][-4:], ["sends Misdirected to Cat", "sends Misdirected to itself",
                                             "emits ToGame to the game", "emits Unheard to nobody"])

    def test_a_condition_is_polled_timed_or_watched(self):
        found = self.sections("""
            const LOW = 3
            host fn is_dark() -> bool
            host fn is_open() -> bool reads announced
            host fn is_near(other: Unit) -> bool for Unit reads self.x, other.x
            host fn root(n: int) -> int reads nothing
            fn is_late() -> bool { return is_after(5s) }
            fn is_after(age: duration) -> bool { return time() > age }
            fn is_weak() -> bool for Unit { var hp = self.hp; hp -= 1; return hp < LOW }
            agent Unit { var hp: int; var x: int; var friend: Unit? }
            strategy Act(other: Unit) for Unit {
                var turns = 0
                turns += 1
                guard tick() < 9 and self.hp > 0 { wait until is_dark() }
                until is_late() { wait until count(Unit) > 1 or dt() > 1 }
                prefer every 250ms { when is_dark() { wait until is_dark() every 5 ticks } }
                utility { score root(turns) { wait 1s } }
                states every 1s { state a { when is_dark() goto b }; state b {} }
                guard is_weak() and // why
                    is_near(other) { wait until self.friend == none or is_open() }
                if tick() > 1 { wait until root(4) > 1 }
            }
        """)
        self.assertEqual(found[POLLED], [
            "guard tick() < 9 and self.hp > 0 | calls tick()",
            "wait until is_dark() | calls is_dark(), a host fn without `reads`",
            "until is_late() | calls time(), through is_late()",
            "wait until count(Unit) > 1 or dt() > 1 | calls count(); dt()"])
        self.assertEqual(found[TIMED], [
            "when is_dark() | every 250ms", "wait until is_dark() | every 5 ticks", "when is_dark() | every 1s"])
        self.assertEqual(found[WATCHED], [
            "score root(turns) | on turns",
            "guard is_weak() and is_near(other) | on self.hp, self.x, Unit.x, LOW",
            "wait until self.friend == none or is_open() | on self.friend, the death of its Unit, "
            "what the game announces for is_open()",
            "wait until root(4) > 1 | on nothing: it cannot change"])
        self.assertRegex(self.output, r"until is_late\(\) +a.ploy:14 in Act\n")

    def test_instant_code_has_deeds_but_no_watched_conditions(self):
        found = self.sections("""
            event E()
            agent A {
                on E { guard tick() > 1 { Act() } }
                every 1s { guard tick() > 2 { emit E() } }
                idle { defer { guard tick() > 3 { Act() } }; wait until tick() > 4 }
            }
            fn Act() { guard tick() > 5 { print("late") } }
        """)
        self.assertEqual(found, {"A": ["hears E", "emits E to A"], POLLED: ["wait until tick() > 4 | calls tick()"]})

    def test_an_error_is_shown_in_the_place_of_a_result(self):
        done = self.ploy("deps", "-", "--dot", given="agent A { idle { Nothing() } }", status=1)
        self.assertEqual(done.stdout, "")
        self.assertIn("error", done.stderr)

    def test_a_program_without_dependencies_says_so(self):
        self.assertEqual(self.ploy("deps", "-").stdout, "No agent depends on another.\n")

    def test_a_long_chain_with_many_ways_through_it_is_followed(self):
        links = [f"strategy S{i}() {{ S{i + 1}(); S{i + 1}() }}" for i in range(30000)]
        found = self.sections("\n".join(["agent A { idle { S0() } }", *links, "strategy S30000() { spawn A() }"]))
        self.assertEqual(found, {"A": ["spawns A"]})

    def test_graphviz_draws_an_arrow_for_each_pair(self):
        self.write("a.ploy", TOWN)
        arrows, texts = self.drawn("a.ploy")
        self.assertEqual(arrows, {
            "Arrow->Peon": ["holds", "sends Hurt"],
            "Peon->Bonus": ["reads worth", "holds", "claims", "destroys"],
            "Peon->Chief": ["holds", "hears Retire"],
            "Peon->Peon": ["counts"],
            "Peon->(event Alarm)": ["emits"],
            "(event Alarm)->Chief": [],
            "Chief->Peon": ["orders Fetch", "directs Report"],
            "Chief->Arrow": ["spawns doing Fly"],
            "Chief->(the game)": ["commands Play"],
            "(setup)->Chief": ["spawns"],
        })
        self.assertIn("nobody raises Retire (a.ploy:22)", texts)

    def test_graphviz_shows_any_text_as_it_is(self):
        self.write_awkward('host fn sees(what: string) -> bool\nagent node { idle { wait until sees("\\N &lt; \\") } }')
        _, texts = self.drawn(AWKWARD)
        name = re.sub("[\x1b\udcff]", "\ufffd", AWKWARD)
        self.assertIn(f'wait until sees("\\N &lt; \\") ({name}:2)', texts)
        self.assertIn("node", texts)


main()
