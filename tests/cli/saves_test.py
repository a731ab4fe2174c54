"""ploy run with --save, --load and --sync-test"""
import os
import signal
import stat
import struct
import subprocess
import zlib

from harness import ENVIRONMENT, HELLO, PLOY, ROOT, Case, main

COUNTER = """
    const STEP = 1
    agent A { var total: int }
    strategy Count() for A {
        defer { print("stops") }
        var n = 0
        loop { n += STEP; print("{n}"); wait 1 tick }
    }
    setup { print("begins"); spawn A() doing Count() }
"""

# What it prints depends on the map, the rate, the seed and the index of bodies.
ROAMER = """
    import stock
    agent Roamer: Body {
        idle { MoveTo(vec2(float(random(0, 4)) + 0.5, 0.5)); print("{self.position} {nearest_enemy(9)}") }
    }
    setup { repeat 2 { spawn Roamer(position: vec2(0.5, 0.5), speed: 9, party: 1 + random(0, 30)) } }
"""
MAP = "type octile\nheight 3\nwidth 4\nmap\n.@..\n.@..\n....\n"


def with_checksum(save):
    return save[:-4] + struct.pack("<I", zlib.crc32(save[:-4]))


class Saves(Case):
    def saved(self, text=COUNTER, *options):
        self.run_text(text, "--ticks", "2", "--save", "s", *options)
        return (self.folder / "s").read_bytes()

    def files(self):
        return sorted(path.name for path in self.folder.iterdir())

    def test_after_a_load_ticks_are_so_many_more_and_no_setup_runs(self):
        self.saved()
        for scripts in [], ["a.ploy"]:
            done = self.ploy("run", *scripts, "--load", "s", "--ticks", "2")
            self.assertEqual((done.stdout, done.stderr), ("3 A#1: 3\n4 A#1: 4\n", ""))

    def test_a_save_needs_no_other_file_or_option(self):
        self.write("m.map", MAP)
        options = ["--map", "m.map", "--rate", "7", "--seed", "5"]
        whole = self.run_text(ROAMER, *options, "--ticks", "90", "--save", "whole").stdout
        first = self.run_text(ROAMER, *options, "--ticks", "40", "--save", "s").stdout
        for name in "a.ploy", "m.map":
            (self.folder / name).unlink()
        second = self.ploy("run", "--load", "s", "--save", "s", "--ticks", "50", "--threads", "2").stdout
        self.assertTrue(first and second)
        self.assertEqual(first + second, whole)
        self.ploy("diff", "whole", "s")

    def test_a_limit_is_the_saves_unless_it_is_given(self):
        self.saved("agent A { idle { spawn A() } }\nsetup { spawn A() }", "--max-agents", "10")
        self.assertIn("raise --max-agents", self.ploy("run", "--load", "s", "--ticks", "3", status=1).stderr)
        self.assertIn("raise --max-agents", self.ploy("run", "--load", "s", "--max-steps", "999", status=1).stderr)
        self.ploy("run", "--load", "s", "--ticks", "3", "--max-agents", "32")

    def test_settings_are_saved_and_can_be_changed(self):
        self.saved(COUNTER, "--set", "STEP=10")
        for arguments, printed in ([], 30), (["a.ploy"], 30), (["a.ploy", "--set", "STEP=1"], 21):
            self.assertEqual(self.ploy("run", *arguments, "--load", "s", "--ticks=1").stdout, f"3 A#1: {printed}\n")

    def test_a_save_goes_on_in_changed_scripts_and_what_restarts_is_reported(self):
        self.saved()
        done = self.run_text(COUNTER.replace("STEP = 1", "STEP = 5"), "--load", "s", "--ticks", "1")
        self.assertEqual((done.stdout, done.stderr), ("3 A#1: 7\n", ""))
        done = self.run_text(COUNTER.replace("var n = 0", 'print("anew"); var n = 0'), "--load", "s", "--ticks", "1")
        self.assertEqual(done.stdout, "2 A#1: stops\n3 A#1: anew\n3 A#1: 1\n")
        self.assertRegex(done.stderr, r"\Aploy: Count: restarted.*A#1\)\n\Z")

    def test_scripts_may_gain_or_lose_the_stock(self):
        for old, new in (COUNTER, "    import stock" + COUNTER), ("    import stock" + COUNTER, COUNTER):
            self.saved(old)
            self.assertEqual(self.run_text(new, "--load", "s", "--ticks", "1").stdout, "3 A#1: 3\n")

    def test_scripts_that_lack_a_living_type_are_refused(self):
        self.saved()
        self.assertRegex(self.run_text(HELLO, "--load", "s", status=1).stderr, r"\Aploy: cannot load s: .*\bA\b.*\n\Z")

    def test_a_bad_save_is_one_clear_error(self):
        good = self.saved(COUNTER, "--record", "r")
        middle = len(good) // 2
        for bad, complaint in [
            (b"", "it is empty"),
            (good[:5], "it is cut short"),
            (good[:middle], "it is cut short"),
            (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1:], "it is damaged"),
            (good + b"\n", "it is damaged"),
            (good.replace(b"\r\n", b"\n"), "it is damaged: its line ends"),
            (COUNTER.encode(), "it is not a Ploy save"),
            ((self.folder / "r").read_bytes(), "it is a recording, not a save"),
            (with_checksum(good[:8] + struct.pack("<I", 99) + good[12:]), "it is of the newer format version 99"),
            (with_checksum(good.replace(b"ploy_run\0", b"any_game\0")), "`ploy run` has not made it"),
            (with_checksum(good.replace(struct.pack("<QQQ", 0, 0, 60), bytes(24))), "it is damaged"),
        ]:
            self.write("bad", bad)
            done = self.ploy("run", "--load", "bad", "--save", "s", status=1)
            self.assertEqual((done.stdout, done.stderr.count("\n")), ("", 1))
            self.assertIn(f"cannot load bad: {complaint}", done.stderr)
            self.assertEqual((self.folder / "s").read_bytes(), good)

    def test_what_is_no_file_of_a_fit_size_is_refused_unread(self):
        with open(self.folder / "huge", "wb") as huge:
            huge.truncate(2**31 + 1)
        for path, complaint in (".", "a folder"), ("/dev/zero", "not an ordinary file"), ("huge", "too large"), ("no", "No such"):
            self.assertIn(complaint, self.ploy("run", "--load", path, status=1).stderr)

    def test_a_save_can_come_through_a_pipe(self):
        done = subprocess.run([PLOY, "run", "--load", "/dev/stdin", "--ticks", "1"], input=self.saved(),
                              capture_output=True, env=ENVIRONMENT, check=True)
        self.assertEqual(done.stdout, b"3 A#1: 3\n")

    def test_a_bad_path_is_found_before_the_run(self):
        self.write("locked", "old").chmod(0o444)
        for path, complaint in ("no/s", "No such"), (".", "it is a folder"), ("locked", "denied"), ("/dev/null", "ordinary"):
            done = self.run_text(HELLO, "--save", path, status=1)
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, f"cannot write {path}: .*{complaint}")

    def test_no_output_overwrites_an_input(self):
        self.saved()
        self.write("b.ploy", 'import "a.ploy"')
        self.write("m.map", MAP)
        (self.folder / "link").symlink_to("a.ploy")
        before = {name: (self.folder / name).read_bytes() for name in self.files()}
        for line in ["a.ploy --save link", "a.ploy --record link", "--save a.ploy b.ploy", "b.ploy --save link",
                     "a.ploy --map m.map --save ./m.map", "--load s --record s", "--replay s --save s",
                     "a.ploy --save new --record ./new", "a.ploy --save -"]:
            self.ploy("run", *line.split(), status=2)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in self.files()}, before)

    def test_the_mode_and_links_stay(self):
        (self.folder / "saves").mkdir()
        (self.folder / "s").symlink_to("saves/real")
        real = self.folder / "saves/real"
        self.addCleanup(os.umask, os.umask(0o027))
        old = self.saved()
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)
        real.chmod(0o604)
        self.assertNotEqual(self.saved(HELLO), old)
        self.assertEqual((stat.S_IMODE(real.stat().st_mode), (self.folder / "s").is_symlink()), (0o604, True))

    def test_a_full_disk_leaves_the_previous_save_and_nothing_else(self):
        old = self.saved()
        done = self.ploy("run", "--load", "s", "--save", "s", status=1, most_file_bytes=100)
        self.assertIn("cannot write s, so it is left as it is: File too large", done.stderr)
        self.assertEqual(((self.folder / "s").read_bytes(), self.files()), (old, ["a.ploy", "s"]))

    def test_a_kill_in_the_middle_of_the_write_leaves_the_previous_save(self):
        self.write("big.ploy", "agent A { var at: vec3 }\nsetup { repeat 200000 { spawn A() } }")

        def is_writing():
            try:
                return any(path.stat().st_size for path in self.folder.glob(".ploy-*"))
            except FileNotFoundError:
                return False

        # A file that is left behind shows that the kill came in time. If it did not, try again.
        for _ in range(20):
            old = self.saved()
            with subprocess.Popen([PLOY, "run", "big.ploy", "--ticks", "0", "--save", "s"], cwd=self.folder,
                                  env=ENVIRONMENT) as process:
                while process.poll() is None and not is_writing():
                    pass
                process.send_signal(signal.SIGKILL)
            if is_writing():
                return self.assertEqual((self.folder / "s").read_bytes(), old)
            self.ploy("run", "--load", "s", "--ticks", "0")
        return self.skipTest("the write was always over before the kill")

    def test_a_run_that_fails_leaves_the_previous_save(self):
        old = self.saved()
        done = self.run_text("agent A { idle { spawn A() } }\nsetup { spawn A() }", "--max-agents=9", "--save=s", status=1)
        self.assertIn("s is not written", done.stderr)
        self.assertEqual((self.folder / "s").read_bytes(), old)

    def test_a_sync_test_shows_just_what_a_plain_run_does(self):
        self.write("m.map", MAP)
        self.write("counter.ploy", COUNTER)
        self.write("roamer.ploy", ROAMER)
        for arguments in [["counter.ploy", "--set", "STEP=3", "--trace"], ["roamer.ploy", "--map", "m.map", "--rate", "9"],
                          *([path] for path in sorted(ROOT.glob("examples/scripts/*.ploy")))]:
            arguments += ["--ticks", "70", "--stacks"]
            plain = self.ploy("run", *arguments, "--save", "plain")
            tested = self.ploy("run", *arguments, "--save", "tested", "--sync-test", "--threads", "2")
            self.assertEqual((tested.stdout, tested.stderr), (plain.stdout, plain.stderr))
            self.ploy("diff", "plain", "tested")

    def test_a_sync_test_can_go_on_from_a_save_and_record(self):
        self.saved()
        done = self.ploy("run", "--load", "s", "--sync-test", "--record", "r", "--ticks", "2")
        self.assertEqual(done.stdout, "3 A#1: 3\n4 A#1: 4\n")
        self.assertEqual(self.ploy("run", "--replay", "r").stdout, done.stdout)


main()
