"""ploy diff"""
import os
import shlex

from harness import AWKWARD, HELLO, Case, main

CROWD = """
    const LATE = 1
    const COUNT = 1
    agent A { var n: int; idle { if tick() == 5 { self.n = LATE } } }
    setup { repeat COUNT { spawn A() } }
"""


class Diff(Case):
    def make(self, option, name, *options):
        self.run_text(CROWD, "--ticks", "9", option, name, *options)

    def test_equal_saves_give_no_output_whatever_the_threads(self):
        self.make("--save", "a", "--set", "COUNT=70")
        self.make("--save", "b", "--set", "COUNT=70", "--threads", "3")
        done = self.ploy("diff", "a", "b")
        self.assertEqual((done.stdout, done.stderr), ("", ""))

    def test_it_names_the_agent_and_the_field(self):
        self.make("--save", "a")
        self.run_text(CROWD.replace("LATE = 1", "LATE = 2"), "--ticks", "9", "--save", "b")
        self.assertEqual(self.ploy("diff", "a", "b", status=1).stdout,
                         'file a.ploy, line 1: "const LATE = 1" vs "const LATE = 2"\nA#1, field n: 1 vs 2\n')

    def test_it_shows_the_first_twenty_unless_all_are_asked_for(self):
        for name, late in ("a", 1), ("b", 2):
            self.run_text(CROWD.replace("COUNT = 1", "COUNT = 50").replace("LATE = 1", f"LATE = {late}"), "--save", name)
        every = self.ploy("diff", "--all", "a", "b", status=1).stdout.splitlines()
        self.assertEqual(every[1:], [f"A#{number}, field n: 1 vs 2" for number in range(1, 51)])
        self.assertEqual(self.ploy("diff", "a", "b", status=1).stdout.splitlines(),
                         every[:20] + ["and 31 more; --all shows them"])

    def test_for_recordings_it_names_the_tick_and_commands_that_work(self):
        self.make("--record", "it's mine")
        self.run_text(CROWD.replace("n = LATE", "n = 7"), "--ticks", "9", "--record=./-b")
        headline, *commands = self.ploy("diff", "--", "it's mine", "-b", status=1).stdout.splitlines()
        self.assertIn("worlds first differ after tick 5.", headline)
        first, second, third = (shlex.split(command)[1:] for command in commands)
        self.ploy(*first)
        self.ploy(*second)
        self.assertIn("A#1, field n: 1 vs 7\n", self.ploy(*third, status=1).stdout)

    def test_recordings_agree_on_the_ticks_that_both_have(self):
        self.make("--record", "a", "--save", "s")
        self.make("--record", "b", "--threads", "2")
        self.assertEqual(self.ploy("diff", "a", "b").stdout, "")
        self.make("--record", "b", "--ticks", "4")
        self.assertEqual(self.ploy("diff", "a", "b").stdout,
                         "a goes from tick 0 to 9.\nb goes from tick 0 to 4.\nThey agree on all ticks that both have.\n")
        self.ploy("run", "--load", "s", "--record", "later")
        self.assertIn("no tick in common", self.ploy("diff", "b", "later", status=2).stderr)

    def test_a_recording_that_began_from_a_save_agrees_with_the_whole(self):
        self.run_text(CROWD.replace("setup {", 'setup { print("hello");'), "--ticks", "9", "--record", "whole")
        self.ploy("run", "--replay", "whole", "--seek", "0", "--save", "s")
        self.ploy("run", "--load", "s", "--ticks", "9", "--record", "part")
        self.ploy("diff", "whole", "part")

    def test_trouble_exits_with_2(self):
        self.make("--save", "s", "--record", "r")
        self.write("cut", (self.folder / "s").read_bytes()[:-1])
        for line, complaint in [("s r", "s is a save and r a recording"), ("r s", "s is a save and r a recording"),
                                ("s cut", "cannot read cut: it is cut short"), ("a.ploy s", "not a Ploy save"),
                                ("s absent", "No such file"), (". s", "it is a folder"), ("s", "needs two"),
                                ("s s s", "needs two")]:
            done = self.ploy("diff", *line.split(), status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn(complaint, done.stderr)

    def test_output_that_cannot_be_written_is_trouble(self):
        if not os.path.exists("/dev/full"):
            self.skipTest("there is no /dev/full")
        self.make("--save", "a")
        self.make("--save", "b", "--seed", "1")
        with open("/dev/full", "wb") as full:
            self.ploy("diff", "a", "b", stdout=full, status=2)

    def test_a_name_in_a_save_cannot_steer_the_terminal(self):
        self.write_awkward(HELLO)
        self.ploy("run", AWKWARD, "--save", "a")
        self.run_text(HELLO, "--save", "b")
        self.assertIn("\\x1B[31m %s \\xFF é.ploy: a script vs nothing\n", self.ploy("diff", "a", "b", status=1).stdout)


main()
