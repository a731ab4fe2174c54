"""ploy run"""
import re
import subprocess

from harness import HELLO, Case, main

TICKER = """
    agent Clock { idle { print("{tick()}") } }
    setup { spawn Clock() }
"""

WALKER = """
    import stock
    strategy Go(goal: vec2) for Body {
        try { MoveTo(goal); print("there") } else { print("no way") }
    }
    setup { spawn Body(position: vec2(0.5, 0.5), speed: 600) doing Go(GOAL) }
    const GOAL = vec2(2.5, 0.5)
"""

TUNABLE = """
    enum Mood { calm, angry }
    const COUNT = 1
    const TWICE = COUNT * 2
    const SPEED = 1.5
    const PAUSE = 1s
    const BOLD = false
    const MOOD = Mood.calm
    const HOME = vec2(0, 0)
    const NAME = "nobody"
    const STEPS = [1, 2]
    setup {
        print("{TWICE} {int(SPEED)} {int(seconds(PAUSE) * 100)} {BOLD} {int(MOOD)} {int(HOME.y)} {NAME} {STEPS.count}")
    }
"""


class Run(Case):
    def test_standard_output_has_only_the_prints(self):
        done = self.run_text(TICKER + '    const UNUSED = 0xFFFFFFFF\n', "--ticks", "2", "--trace", "--stacks")
        self.assertEqual(done.stdout, "1 Clock#1: 1\n2 Clock#1: 2\n")

    def test_a_quiet_run_leaves_standard_error_empty(self):
        done = self.run_text(HELLO, "--ticks", "0")
        self.assertEqual((done.stdout, done.stderr), ("0 setup: hello\n", ""))

    def test_it_runs_600_ticks_by_default(self):
        self.assertEqual(self.run_text(TICKER).stdout.splitlines()[-1], "600 Clock#1: 600")

    def test_a_print_is_never_cut_short_or_read_as_a_format(self):
        text = "%s %n é 龍 \\n " * 500
        self.assertEqual(self.run_text(f'setup {{ print("{text}.") }}').stdout, f"0 setup: {text}.\n")

    def test_all_files_are_one_program(self):
        self.write("b.ploy", 'const WORD = "b"\nsetup { print("b") }')
        self.write("more/z.ploy", 'import "../b.ploy"\nsetup { print("z {WORD}") }')
        self.write("more/inner/y.ploy", 'setup { print("y") }')
        self.write("more/.hidden/x.ploy", "not a script")
        self.write("more/notes.txt", "not a script")
        (self.folder / "more/again").symlink_to(".")
        done = self.ploy("run", "more", "./b.ploy", "-", given='setup { print("given {WORD}") }')
        self.assertEqual(re.findall("setup: (.*)", done.stdout), ["y", "b", "z b", "given b"])

    def test_an_error_stops_it_before_anything_runs(self):
        done = self.run_text('setup { print("early"); nothing() }', status=1)
        self.assertEqual(done.stdout, "")
        self.assertRegex(done.stderr, r"a.ploy:1:25: error: .*nothing")

    def test_a_warning_goes_to_standard_error(self):
        done = self.run_text('setup { print("{2147483648}") }')
        self.assertEqual(done.stdout, "0 setup: -2147483648\n")
        self.assertIn("warning:", done.stderr)

    def test_threads_change_neither_the_prints_nor_the_trace_nor_the_stacks(self):
        script = """
            import stock
            agent Ant: Body {
                party = 1
                speed = 20
                idle {
                    MoveTo(vec2(random(0, 30), random(0, 30)))
                    with other = nearest(1, 9) { print("{other} {10 / random(0, 3)}") }
                }
            }
            setup { repeat 20 { spawn Ant() } }
        """
        one, *others = (self.run_text(script, "--trace", "--stacks", "--threads", n) for n in ("1", "2", "7"))
        self.assertIn("Ant#20: ", one.stdout)
        for other in others:
            self.assertEqual((other.stdout, other.stderr), (one.stdout, one.stderr))

    def test_the_seed_decides_the_random_numbers(self):
        def draw(seed):
            return self.run_text('setup { print("{random(0, 1000000000)}") }', "--seed", seed).stdout
        self.assertEqual(draw("7"), draw("7"))
        self.assertNotEqual(draw("7"), draw("8"))

    def test_the_rate_is_the_ticks_in_a_second(self):
        script = 'agent A { idle { wait 1s; print("up"); wait 1000s } }\nsetup { spawn A() }'
        self.assertEqual(self.run_text(script).stdout, "61 A#1: up\n")
        self.assertEqual(self.run_text(script, "--rate", "8").stdout, "9 A#1: up\n")

    def test_the_game_is_stood_in_for(self):
        done = self.run_text("""
            host agent Unit { var hp: int }
            host strategy Swing() for Unit
            host fn luck() -> int
            host command Play(sound: string)
            strategy Fight() for Unit { Play("horn"); Swing(); print("{luck()}") }
            setup { spawn Unit() doing Fight() }
        """)
        self.assertEqual((done.stdout, done.stderr), ("2 Unit#1: 0\n", ""))

    def test_the_names_of_the_stock_are_free_unless_it_is_imported(self):
        done = self.run_text('agent Body {}\nstrategy MoveTo() { print("mine") }\nsetup { spawn Body() doing MoveTo() }')
        self.assertEqual(done.stdout, "1 Body#1: mine\n")

    def test_the_stock_has_open_ground_or_a_map(self):
        self.write("wall.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n")
        self.assertIn("there", self.run_text(WALKER).stdout)
        self.assertIn("there", self.run_text(WALKER, "--set", "GOAL=255.5,255.5").stdout)
        self.assertIn("no way", self.run_text(WALKER, "--set", "GOAL=256.5,0.5").stdout)
        self.assertIn("no way", self.run_text(WALKER, "--map", "wall.map").stdout)

    def test_the_stock_finds_who_is_near_on_each_tick(self):
        done = self.run_text("""
            import stock
            agent Scout: Body { idle { wait until nearest_enemy(5) != none; print("seen"); wait 100s } }
            strategy Later() { wait 3 ticks; spawn Body(party: 2) }
            setup { spawn Scout(party: 1); spawn Agent() doing Later() }
        """)
        self.assertEqual((done.stdout, done.stderr), ("5 Scout#1: seen\n", ""))

    def test_a_bad_map_is_named_with_its_line(self):
        self.write("short.map", "type octile\nheight 2\nwidth 3\nmap\n...\n..\n")
        self.assertIn("short.map:6: ", self.run_text(WALKER, "--map", "short.map", status=1).stderr)
        self.assertIn("absent.map", self.run_text(WALKER, "--map", "absent.map", status=1).stderr)

    def test_constants_are_set_before_setup(self):
        self.assertEqual(self.run_text(TUNABLE).stdout, "0 setup: 2 1 100 false 0 0 nobody 2\n")
        settings = ["COUNT=-4", "SPEED=3", "PAUSE=250ms", "BOLD=true", "MOOD=angry", "HOME=1,7", 'NAME=a "{b}"']
        done = self.run_text(TUNABLE, *[f"--set={setting}" for setting in settings])
        self.assertEqual((done.stdout, done.stderr), ('0 setup: -8 3 25 true 1 7 a "{b}" 2\n', ""))

    def test_a_setting_is_written_as_in_a_script(self):
        settings = ["COUNT=0x10", "SPEED=COUNT / 2", "MOOD=Mood.angry", "HOME=vec2(1, 2)", 'NAME="x"']
        done = self.run_text(TUNABLE, *[f"--set={setting}" for setting in settings])
        self.assertEqual(done.stdout, "0 setup: 32 8 100 false 1 2 x 2\n")

    def test_a_wrong_setting_is_misuse(self):
        for setting, complaint in [
            ("COUNT", "needs NAME=VALUE"),
            ("SPEDE=1", "did you mean `SPEED`"),
            ("COUNT=1.5", "--set COUNT=1.5: .*`?int"),
            ("PAUSE=2", "--set PAUSE=2: .*duration"),
            ("MOOD=angy", "did you mean `.*angry`"),
            ("COUNT=", "--set COUNT=: "),
            ("COUNT=(1", r"--set COUNT=\(1: "),
            ("STEPS=[3]", "is a list"),
        ]:
            done = self.run_text(TUNABLE, "--set", "BOLD=true", "--set", setting, status=2)
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, complaint)

    def test_failures_are_counted_and_traced(self):
        script = """
            strategy Trip() { fail }
            setup { spawn Agent() doing Trip(); spawn Agent() doing Trip() }
        """
        self.assertEqual(self.run_text(script).stderr, "ploy: 2 tasks failed; --trace shows where and why\n")
        traced = self.run_text(script, "--trace").stderr
        self.assertRegex(traced, "tick 1: Agent#2: started Trip")
        self.assertRegex(traced, "tick 1: Agent#2: task failed in Trip.*a.ploy:1")

    def test_dropped_interrupts_are_counted(self):
        done = self.run_text("""
            strategy Rest() { wait 100s }
            agent A { born { interrupt Rest() priority 2; interrupt Rest() } }
            setup { spawn A() }
        """)
        self.assertIn("1 order or interrupt was dropped", done.stderr)

    def test_the_trace_stays_in_order_with_the_prints(self):
        self.write("a.ploy", TICKER)
        both = self.ploy("run", "a.ploy", "--ticks", "3", "--trace", stderr=subprocess.STDOUT).stdout
        ticks = re.findall(r"^(?:tick )?(\d+)", both, re.MULTILINE)
        self.assertGreater(len(ticks), 3)
        self.assertEqual(ticks, sorted(ticks))

    def test_a_flood_of_errors_is_summed_up_and_hides_no_other(self):
        done = self.run_text("""
            agent A {
                var zero: int
                idle {
                    self.zero = 1 / self.zero
                    if tick() == 90 { self.zero = 2 % self.zero }
                }
            }
            setup { spawn A() }
        """, "--ticks", "100")
        self.assertEqual(re.findall(r"^tick (\d+): .*a.ploy:(\d)", done.stderr, re.MULTILINE),
                         [("1", "4"), ("2", "4"), ("3", "4"), ("90", "5")])
        self.assertIn("97 more like", done.stderr)

    def test_a_runaway_is_reported_and_the_run_goes_on(self):
        done = self.run_text("""
            strategy Spin() { while true {} }
            strategy Speak() { wait 1 tick; print("still here") }
            setup { spawn Agent() doing Spin(); spawn Agent() doing Speak() }
        """)
        self.assertEqual(done.stdout, "2 Agent#2: still here\n")
        self.assertRegex(done.stderr, "Agent#1: .*Spin.*max_steps")

    def test_the_steps_of_a_tick_can_be_raised(self):
        script = 'strategy Count() { repeat 200000 {}; print("done") }\nsetup { spawn Agent() doing Count() }'
        self.assertEqual(self.run_text(script).stdout, "")
        self.assertEqual(self.run_text(script, "--max-steps", "300000").stdout, "1 Agent#1: done\n")

    def test_a_storm_stops_the_run_and_names_its_option(self):
        breeding = "agent A { idle { spawn A() } }\nsetup { spawn A() }"
        for script, option, value in [
            (breeding, "--max-agents", "1000"),
            (breeding, "--max-memory", "4"),
            ("agent A { born { spawn A() } }\nsetup { spawn A() }", "--max-chain", "1000"),
            ("event E()\nagent A { on E { emit E(); emit E() } }\nsetup { spawn A(); emit E() }", "--max-backlog", "1000"),
        ]:
            done = self.run_text(script, option, value, status=1)
            self.assertRegex(done.stderr, rf"ploy: stopped in tick \d+: .*{option}")
            self.assertLess(len(done.stderr.splitlines()), 12)

    def test_a_storm_is_stopped_within_its_tick(self):
        done = self.run_text("""
            agent A { born { print("born") } }
            strategy Breed() { spawn A(); spawn A(); destroy self; spawn A() }
            setup { spawn Agent() doing Breed() }
        """, "--max-agents", "2", status=1)
        self.assertEqual(done.stdout, "1 A#2: born\n")

    def test_deliveries_beyond_the_cap_wait(self):
        done = self.run_text("""
            event E()
            agent A { on E { print("heard") } }
            strategy Call() { emit E() }
            setup { spawn A() doing Call(); spawn A() }
        """, "--max-deliveries", "1")
        self.assertEqual(done.stdout, "1 A#1: heard\n2 A#2: heard\n")

    def test_stacks_show_the_living_oldest_first(self):
        done = self.run_text("""
            agent A { var hp: int = 77 }
            agent B {}
            strategy Rest(depth: int) { wait 100s }
            setup { spawn A(); spawn B() doing Rest(42); spawn A() }
        """, "--stacks")
        self.assertRegex(done.stderr, r"(?s)A#1.*77.*B#2.*Rest.*42.*A#3")


main()
