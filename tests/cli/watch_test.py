"""ploy run --watch. A test waits for lines of the program, and never for a time."""
import signal
import subprocess
import threading

from harness import ENVIRONMENT, PLOY, Case, main

MAIN = """
    import "words.ploy"
    agent A {}
    strategy Talk() for A {
        defer { print("stops") }
        var n = 0
        loop { n += 1; print("{WORD} {n}"); wait 1 tick }
    }
    setup { spawn A() doing Talk() }
"""


class Watch(Case):
    def start(self, *arguments):
        self.write("minds/main.ploy", MAIN)
        self.say("old")
        self.process = subprocess.Popen([PLOY, "run", "--watch", *arguments], cwd=self.folder, env=ENVIRONMENT,
                                        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8")
        give_up = threading.Timer(120, self.process.kill)
        give_up.start()
        for cleanup in self.process.stdout.close, self.process.wait, self.process.kill, give_up.cancel:
            self.addCleanup(cleanup)
        self.lines = []
        self.until("1 A#1: old 1")

    def say(self, word, name="minds/words.ploy"):
        return self.write(name, f'const WORD = "{word}"\n')

    def until(self, text):
        """Reads up to a line with this in it, and gives that."""
        for line in self.process.stdout:
            self.lines.append(line)
            if text in line:
                return line
        return self.fail(f"it ended without {text!r}:\n{''.join(self.lines[-20:])}")

    def assert_unbroken(self, word):
        """The count is the tick's as long as the frame has never restarted."""
        tick, _, _, count = self.until(f"A#1: {word} ").split()
        self.assertEqual(tick, count)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.lines += self.process.stdout.readlines()
        self.assertEqual(self.process.wait(), 0)

    def test_a_changed_import_is_reloaded_and_the_frame_kept(self):
        self.start("minds/main.ploy")
        self.say("new")
        self.until("ploy: reloaded after tick")
        self.until("  Talk: kept")
        self.assert_unbroken("new")

    def test_a_frame_of_another_shape_restarts_after_its_cleanup(self):
        self.start("minds/main.ploy")
        self.write("minds/main.ploy", MAIN.replace("var n = 0", 'print("anew"); var n = 0'))
        for text in "A#1: stops", "  Talk: restarted", "A#1: anew", "A#1: old 1\n":
            self.until(text)

    def test_an_editor_may_move_the_file_away_and_rename_another(self):
        self.start("minds")
        words, fresh = self.folder / "minds/words.ploy", self.say("new", "minds/words.tmp")
        words.rename(self.folder / "minds/words.ploy~")
        self.assert_unbroken("old")
        fresh.rename(words)
        self.assert_unbroken("new")

    def test_after_an_error_the_old_scripts_go_on_until_it_is_mended(self):
        self.start("minds/main.ploy")
        words = self.folder / "minds/words.ploy"
        for spoil in lambda: words.write_text("const WORD = \n"), words.unlink, words.touch:
            spoil()
            self.until("error")
            self.until("ploy: the old scripts go on")
            self.assert_unbroken("old")
        self.say("new")
        self.assert_unbroken("new")
        self.assertEqual(sum("the old scripts go on" in line for line in self.lines), 3)

    def test_an_import_is_watched_before_it_exists(self):
        self.start("minds/main.ploy")
        self.write("minds/words.ploy", 'import "../later.ploy"\n')
        self.until("ploy: the old scripts go on")
        self.say("later", "later.ploy")
        self.assert_unbroken("later")

    def test_a_new_file_in_a_folder_joins_the_program(self):
        self.start("minds")
        self.write("minds/more.ploy", "agent B {}\n")
        self.until("ploy: reloaded")

    def test_a_setting_outlasts_a_reload(self):
        self.start("minds", "--set", "WORD=old")
        self.say("new")
        self.until("ploy: reloaded")
        self.assertIn("old", self.until("A#1: "))

    def test_an_interrupt_still_saves_and_the_recording_has_the_reload(self):
        for how in signal.SIGINT, signal.SIGTERM:
            self.start("minds", "--save", "s", "--record", "r")
            self.write("minds/main.ploy", MAIN.replace("var n = 0", 'print("anew"); var n = 0'))
            self.until("A#1: anew")
            self.stop(how)
            done = self.ploy("run", "--replay", "r", "--save", "replayed")
            self.assertEqual((done.stdout, done.stderr), ("".join(line for line in self.lines if line[0].isdigit()), ""))
            self.ploy("diff", "s", "replayed")

    def test_it_ends_after_the_ticks_if_they_are_given(self):
        self.start("minds", "--ticks", "3")
        self.assertEqual(self.process.stdout.read(), "2 A#1: old 2\n3 A#1: old 3\n")
        self.assertEqual(self.process.wait(), 0)


main()
