"""The runner of tests/scripts passes what is right, and fails each thing that is wrong."""
import subprocess
import sys

import runner
from harness import HELLO, PLOY, Case, main

WRAPS = "const A = 2147483648 "
UNREADABLE = 'import "absent.ploy" '
STORM = "agent A { idle { spawn A() } }\nsetup { spawn A() }\n//$ --max-agents 9\n"


class Runner(Case):
    def expect(self, *cases):
        """Each case is a script, and a part of the complaint about it or None."""
        for text, complaint in cases:
            problems = "\n".join(runner.problems_of(PLOY, self.write("a.ploy", text)))
            if complaint:
                self.assertIn(complaint, problems, text)
            else:
                self.assertEqual(problems, "", text)

    def test_output_must_be_the_same_lines_in_order(self):
        two = 'setup { print("a"); print("b") }\n'
        self.expect((two + "//> 0 setup: a\n//> 0 setup: b", None),
                    (two + "//> 0 setup: b\n//> 0 setup: a", "+0 setup: a"),
                    (two + "//> 0 setup: a", "+0 setup: b"),
                    (HELLO + "//> 0 setup: hello\n//> 1 setup: more", "-1 setup: more"),
                    (HELLO, "+0 setup: hello"))

    def test_diagnostics_must_be_the_same_on_each_line(self):
        self.expect((UNREADABLE + "//! error unreadable-file", None),
                    (UNREADABLE + "//! error unreadable-file: absent.ploy", None),
                    (UNREADABLE + "//! error unreadable-file: other words", "missing"),
                    (UNREADABLE + "//! error import-cycle", "missing"),
                    (UNREADABLE + "//! warning unreadable-file", "missing"),
                    (UNREADABLE + "\n//! error unreadable-file", "missing"),
                    (UNREADABLE + "//! error unreadable-file //! error unreadable-file", "missing"),
                    (UNREADABLE + "//! eror unreadable-file", "write `//! error"),
                    (UNREADABLE, "unexpected"),
                    (WRAPS, "unexpected"),
                    (WRAPS + "+ 2147483649 //! warning number-wraps //! warning number-wraps", None))

    def test_the_comments_of_an_import_count(self):
        self.write("_b.ploy", WRAPS + "//! warning number-wraps")
        self.write("_c.ploy", "//! warning number-wraps")
        self.expect(('import "_b.ploy"', None), ('import "_c.ploy"', "missing"))

    def test_standard_error_must_have_its_parts(self):
        trips = "strategy Trip() { fail }\nsetup { spawn Agent() doing Trip() }\n"
        self.expect((trips + "//? 1 task failed", None), (trips + "//? 2 tasks failed", "standard error lacks"))

    def test_options_follow_the_default_of_40_ticks(self):
        late = 'agent A { idle { if tick() >= 40 { print("late") } } }\nsetup { spawn A() }\n'
        self.expect((late + "//> 40 A#1: late", None), (late + "//$ --ticks 39", None),
                    (late + "//$ --tocks 39", "should exit with 0, not 2"))

    def test_a_run_may_stop_only_if_that_is_expected(self):
        self.expect((STORM, "should exit with 0, not 1"), (STORM + "//? stopped in tick", None))

    def test_test_blocks_must_pass(self):
        self.expect(('test "t" { wait 1s; expect tick() == 2 }\n//$ --ticks 1 --rate 2', None),
                    ('test "t" { expect false }', "unexpected"),
                    ('test "t" { expect false } //! error test-failed', None),
                    ('test "t" { expect true } //! error test-failed', "missing"))

    def test_its_exit_status_tells_of_one_failure_or_no_files(self):
        def status():
            return subprocess.run([sys.executable, runner.__file__, PLOY, self.folder], capture_output=True).returncode
        self.write("_imported.ploy", "not a program")
        self.assertEqual(status(), 1)
        self.write("in/good.ploy", "")
        self.assertEqual(status(), 0)
        self.write("in/bad.ploy", HELLO)
        self.assertEqual(status(), 1)


main()
