"""ploy test"""
import re
from xml.etree import ElementTree

from harness import AWKWARD, HELLO, Case, main

SCENES = """
    agent Guard {
        var hp: int = 3
        idle { print("on duty"); Rest(17) }
    }
    agent Cat { idle { Nap() } }
    strategy Rest(depth: int) { wait 100s }
    strategy Nap() { wait 100s }
    setup { spawn Guard() }

    test "begins alone" {
        expect count(Guard) == 0
        spawn Guard()
    }
    test "heals" {
        spawn Cat()
        let guard = spawn Guard()
        wait 2 ticks
        expect guard.hp == 5
    }
    test "is alone again" { expect count(Guard) == 0 }
"""


def verdicts(done):
    return re.findall(r"^  (ok|FAILED) +(.*)", done.stdout, re.MULTILINE)


class Test(Case):
    def junit(self, *arguments, status):
        self.ploy("test", *arguments, "--junit", "results.xml", status=status)
        return ElementTree.parse(self.folder / "results.xml").getroot()

    def test_each_block_has_a_fresh_world_without_setup(self):
        self.write("a.ploy", SCENES)
        done = self.ploy("test", "a.ploy", status=1)
        self.assertEqual(verdicts(done), [("ok", "begins alone"), ("FAILED", "heals"), ("ok", "is alone again")])
        self.assertTrue(done.stdout.endswith("\n2 passed, 1 failed\n"))

    def test_a_failure_shows_the_agents_that_it_is_about(self):
        self.write("a.ploy", SCENES)
        output = self.ploy("test", "a.ploy", status=1).stdout
        self.assertRegex(output, r"(?s)a.ploy:18:\d+: error: .*expect guard.hp == 5.*after 2 ticks.*Guard#2.*Rest.*17.*"
                                 r"Recent trace:.*tick 1: Guard#2: started Rest.*Recent prints:\s+1 Guard#2: on duty")
        self.assertNotIn("Nap", output)

    def test_a_failure_about_nobody_shows_a_few_of_the_living(self):
        self.write("a.ploy", """
            agent Cat {}
            test "crowd" { repeat 50 { spawn Cat() }; print("staged"); expect count(Cat) == 0 }
        """)
        output = self.ploy("test", "a.ploy", status=1).stdout
        self.assertEqual(re.findall(r"^ *Cat#(\d+)", output, re.MULTILINE), ["1", "2", "3"])
        self.assertRegex(output, "(?s)and 47 more.*0 test: staged")

    def test_the_filter_picks_tests_by_name(self):
        self.write("a.ploy", SCENES)
        done = self.ploy("test", "a.ploy", "--filter", "alone")
        self.assertEqual(verdicts(done), [("ok", "begins alone"), ("ok", "is alone again")])
        self.assertIn("2 passed, 0 failed, 1 filtered out", done.stdout)
        self.assertIn("no test has 'flies'", self.ploy("test", "a.ploy", "--filter", "flies", status=1).stderr)

    def test_no_tests_at_all_is_a_failure(self):
        self.write("a.ploy", HELLO)
        self.assertIn("have no test", self.ploy("test", "a.ploy", status=1).stderr)

    def test_the_tests_of_an_import_are_left_out(self):
        self.write("a.ploy", SCENES)
        self.write("in/b.ploy", 'import "../a.ploy"\ntest "mine" { expect true }\n')
        self.assertEqual(verdicts(self.ploy("test", "./in//b.ploy")), [("ok", "mine")])

    def test_each_goes_on_after_a_program_that_does_not_load(self):
        self.write("in/a.ploy", 'test "t" { expect nothing }\n')
        self.write("in/b.ploy", HELLO)
        self.write("in/c.ploy", 'test "t" { expect true }\n')
        done = self.ploy("test", "in", "--each", status=1)
        self.assertEqual(verdicts(done), [("FAILED", "the program does not load"), ("ok", "t")])
        self.assertIn("in/a.ploy:1:19: error", done.stderr)
        root = self.junit("in", "--each", status=1)
        self.assertEqual([(suite.get("name"), suite.get("errors")) for suite in root],
                         [("in/a.ploy", "1"), ("in/c.ploy", "0")])
        self.assertIn("nothing", root.find(".//error").text)

    def test_a_warning_is_shown_once(self):
        done = self.ploy("test", "-", given='test "a" { expect 2147483648 < 0 }\ntest "b" { expect true }\n')
        self.assertEqual(done.stderr.count("warning:"), 1)

    def test_a_test_that_never_ends_is_stopped(self):
        done = self.ploy("test", "-", given='test "t" { while true { wait 1 tick } }', status=1)
        self.assertRegex(done.stdout, "(?s)has not ended.*--max-ticks.*after 100000 ticks")
        self.ploy("test", "-", "--max-ticks", "5", given='test "t" { wait 5 ticks }')
        self.ploy("test", "-", "--max-ticks", "5", given='test "t" { wait 6 ticks }', status=1)

    def test_a_storm_fails_only_its_own_test(self):
        script = 'agent A { idle { spawn A() } }\ntest "a" { spawn A(); wait 99 ticks }\ntest "b" { expect true }'
        for limit in "--max-agents=100", "--max-memory=4":
            done = self.ploy("test", "-", limit, given=script, status=1)
            self.assertEqual(verdicts(done), [("FAILED", "a"), ("ok", "b")])
            self.assertRegex(done.stdout, rf"(?s)stopped in tick.*{limit.partition('=')[0]}.*A#1")

    def test_the_rate_and_the_map_apply(self):
        self.write("wall.map", "type octile\nheight 1\nwidth 3\nmap\n.@.\n")
        self.write("a.ploy", 'import stock\ntest "t" { wait 1s; expect tick() == 4; expect not is_open(vec2(1, 0)) }')
        self.ploy("test", "a.ploy", "--rate", "4", "--map", "wall.map")
        self.ploy("test", "a.ploy", "--rate", "4", status=1)
        self.ploy("test", "a.ploy", "--map", "wall.map", status=1)

    def test_the_trace_can_be_followed(self):
        self.write("a.ploy", SCENES)
        self.assertIn("started Nap", self.ploy("test", "a.ploy", "--trace", status=1).stderr)

    def test_junit_has_each_test_and_its_failure(self):
        self.write("a.ploy", SCENES)
        root = self.junit("a.ploy", status=1)
        self.assertEqual([root.get(name) for name in ("tests", "failures", "errors")], ["3", "1", "0"])
        self.assertEqual([(case.get("name"), case.get("line"), len(case)) for case in root.iter("testcase")],
                         [("begins alone", "10", 0), ("heals", "14", 1), ("is alone again", "20", 0)])
        self.assertIn("Recent trace", root.find(".//failure").text)

    def test_junit_is_well_formed_whatever_the_text(self):
        self.write_awkward('test "<a> & ""b"" ]]> é \uffff" { print("</failure>"); expect 1 > 2 }')
        case = self.junit(AWKWARD, status=1).find(".//testcase")
        self.assertEqual(case.get("name"), '<a> & "b" ]]> é \ufffd')
        self.assertEqual(case.get("file"), re.sub("[\x1b\udcff]", "\ufffd", AWKWARD))
        self.assertIn("test: </failure>", case.find("failure").text)

    def test_junit_that_cannot_be_written_is_a_failure(self):
        self.write("a.ploy", 'test "t" { expect true }')
        self.assertIn("cannot write no/r.xml", self.ploy("test", "a.ploy", "--junit", "no/r.xml", status=1).stderr)
        self.assertIn("cannot write", self.ploy("test", "a.ploy", "--junit", "r.xml", most_file_bytes=9, status=1).stderr)

    def test_junit_never_overwrites_a_script(self):
        path = self.write("a.ploy", HELLO)
        self.ploy("test", "--junit", "a.ploy", "b.ploy", status=2)
        self.assertEqual(path.read_text(), HELLO)


main()
