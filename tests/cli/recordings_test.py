"""ploy run with --record and --replay"""
import os
import struct

from harness import ROOT, Case, main

DICE = """
    const SIDES = 6
    agent A { var sum: int; idle { self.sum += random(0, SIDES); print("{self.sum}") } }
    setup { print("begins"); spawn A() }
"""


def pieces_of(recording):
    """Each is a document, with its length at byte 12."""
    pieces = []
    while recording:
        length, = struct.unpack_from("<I", recording, 12)
        pieces.append(recording[:length])
        recording = recording[length:]
    return pieces


class Recordings(Case):
    def record(self, ticks, *options):
        """Gives the lines that were printed, of which the nth is that of tick n."""
        printed = self.run_text(DICE, "--record", "r", "--ticks", str(ticks), *options).stdout
        return printed.splitlines(keepends=True)

    def replay(self, *options, status=0):
        return self.ploy("run", "--replay", "r", *options, status=status)

    def test_a_replay_prints_all_that_the_run_did_and_needs_no_other_file(self):
        lines = self.record(700, "--seed", "3", "--set", "SIDES=20", "--rate", "9")
        (self.folder / "a.ploy").unlink()
        done = self.replay("--threads", "2")
        self.assertEqual((len(lines), done.stdout, done.stderr), (701, "".join(lines), ""))

    def test_a_run_without_ticks_replays_too(self):
        self.record(0, "--sync-test")
        self.assertEqual(self.replay().stdout, "0 setup: begins\n")

    def test_the_examples_replay(self):
        for path in sorted(ROOT.glob("examples/scripts/*.ploy")):
            done = self.ploy("run", path, "--ticks", "150", "--record", "r", "--save", "end")
            self.assertEqual(self.replay("--save", "replayed").stdout, done.stdout)
            self.ploy("diff", "end", "replayed")

    def test_a_seek_is_silent_and_ticks_play_on_from_there(self):
        lines = self.record(700)
        self.assertEqual(self.replay("--seek", "650").stdout, "")
        self.assertEqual(self.replay("--seek", "650", "--ticks", "2").stdout, "".join(lines[651:653]))
        self.assertEqual(self.replay("--seek", "698", "--ticks", "99").stdout, "".join(lines[699:]))
        self.assertEqual(self.replay("--seek", "0", "--ticks", "1").stdout, lines[1])
        self.assertEqual(self.replay("--ticks", "2").stdout, "".join(lines[:3]))

    def test_a_save_has_the_state_that_was_reached(self):
        lines = self.record(700)
        for tick in 0, 1, 600, 699:
            self.replay("--seek", str(tick), "--save", "sought")
            self.run_text(DICE, "--ticks", str(tick), "--save", "ran")
            self.ploy("diff", "sought", "ran")
            self.assertEqual(self.ploy("run", "--load", "sought", "--ticks", "1").stdout, lines[tick + 1])

    def test_a_tick_that_it_lacks_is_an_error(self):
        self.record(5)
        self.assertIn("no tick 6; it goes from 0 to 5", self.replay("--seek", "6", "--save", "s", status=1).stderr)
        self.assertFalse((self.folder / "s").exists())

    def test_a_divergence_is_an_error_that_names_the_tick(self):
        pieces = []
        for value in 1, 2:
            self.run_text(f"agent A {{ var n: int; idle {{ if tick() > 3 {{ self.n = {value} }} }} }}\n"
                          "setup { spawn A() }", "--record", "r")
            pieces.append(pieces_of((self.folder / "r").read_bytes()))
        self.write("r", b"".join(pieces[0][:1] + pieces[1][1:]))  # as if another build had computed something else
        self.assertRegex(self.replay(status=1).stderr, r"the replay diverges from r: after tick 4 ")

    def test_a_recording_that_is_cut_short_plays_as_far_as_it_goes(self):
        lines = self.record(9)
        pieces = pieces_of((self.folder / "r").read_bytes())
        self.write("r", b"".join(pieces[:-2]) + pieces[-2][:-3])  # The last is the end, and before it is tick 9.
        done = self.replay()
        self.assertEqual((done.stdout, done.stderr), ("".join(lines[:9]), "ploy: r is cut short after tick 8\n"))

    def test_a_bad_recording_is_one_clear_error(self):
        self.record(9, "--save", "s")
        good = (self.folder / "r").read_bytes()
        middle = len(pieces_of(good)[0]) + 30
        for bad, complaint in [
            (b"", "it is empty"),
            (good[:100], "it is cut short"),
            (good[:middle] + bytes([good[middle] ^ 1]) + good[middle + 1:], "it is damaged"),
            (good[:8] + struct.pack("<I", 99) + good[12:], "newer format version 99"),
            ((self.folder / "s").read_bytes(), "it is a save, not a recording"),
            (DICE.encode(), "it is not a Ploy recording"),
        ]:
            self.write("r", bad)
            done = self.replay(status=1)
            self.assertEqual(done.stdout, "")
            self.assertRegex(done.stderr, rf"\Aploy: cannot replay r: .*{complaint}.*\n\Z")

    def test_a_full_disk_ends_the_recording_but_not_the_run(self):
        lines = self.record(300)
        done = self.ploy("run", "a.ploy", "--ticks=300", "--record=r", "--save=s", status=1, most_file_bytes=4000)
        self.assertEqual(done.stdout, "".join(lines))
        self.assertIn("cannot write all of r: File too large", done.stderr)
        self.ploy("run", "--load", "s", "--ticks", "0")
        replayed = self.replay().stdout
        self.assertTrue(done.stdout.startswith(replayed) and "\n1 A#1" in replayed)

    def test_a_path_that_cannot_be_written_is_found_before_the_first_tick(self):
        for path in ["no/r", *filter(os.path.exists, ["/dev/full"])]:
            done = self.run_text(DICE, "--record", path, status=1)
            self.assertNotIn("A#1", done.stdout)
            self.assertRegex(done.stderr, f"cannot write {path}: No s")

    def test_a_script_with_an_error_leaves_the_previous_recording(self):
        lines = self.record(3)
        self.run_text("setup { nothing() }", "--record", "r", status=1)
        self.assertEqual(self.replay().stdout, "".join(lines))


main()
