"""The sweep, as a designer uses it. The arguments are the sweep and the program `nightwatch`."""

import csv
import fcntl
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

SWEEP, PROGRAM = (Path(argument).resolve() for argument in sys.argv[1:3])
GAME = SWEEP.parent

# One short night against a town without soldiers, which stands if the zombies do no damage.
SHORT = [f"--set={setting}" for setting in "nights=1 evening_length=0 first_night=25 first_horde=30 wall_radius=4 "
         "horde_distance=3 first_footmen=0 first_archers=0 first_peons=0 first_gold=0".split()]
VARIED = ["--vary", "ZOMBIE_DAMAGE=0,1000", "--seeds", "3"]


class Sweep(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.work = Path(folder.name)
        self.out = self.work / "out"
        self.program = PROGRAM
        self.environment = {**os.environ, "PARALLEL_HOME": str(self.work)}

    def command(self, *arguments):
        return [sys.executable, SWEEP, "--program", self.program, "--out", self.out, "--jobs=2", *SHORT, *arguments]

    def sweep(self, *arguments, status=0):
        result = subprocess.run(self.command(*arguments), cwd=self.work, env=self.environment, capture_output=True,
                                text=True, timeout=300, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def script(self, name, text):
        path = self.work / name
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return path

    def wrap_program(self, prelude):
        """Runs some shell code before each game, with $seed set, and notes the game in the file `played`."""
        self.program = self.script("wrapped", f"""
            for last; do :; done
            case $last in --seed=*)
                seed=${{last#*=}}; work={shlex.quote(str(self.work))}
                {prelude}
                echo "$seed" >> "$work/played"
            esac
            exec {shlex.quote(str(PROGRAM))} "$@" """)

    def played(self):
        return sorted((self.work / "played").read_text().split())

    def assert_table_is_right(self):
        with open(self.out / "table.csv", encoding="utf-8") as file:
            rows = [[row[key] for key in ("ZOMBIE_DAMAGE", "games", "wins", "low", "high")]
                    for row in csv.DictReader(file)]
        # With no win in n games, Wilson's interval ends at z^2 / (n + z^2).
        self.assertEqual([[float(cell) for cell in row] for row in rows],
                         [[0, 3, 3, 43.9, 100], [1000, 3, 0, 0, 56.1]])

    def wait_for(self, condition):
        for _ in range(6000):
            if condition():
                return
            time.sleep(0.02)
        self.fail("it never came to that")

    def test_it_ends_with_a_table_a_plot_and_the_report_of_each_game(self):
        self.assertRegex(self.sweep(*VARIED).stdout, r"ZOMBIE_DAMAGE +player +games +wins.*\n +0 +builtin +3 +3 ")
        self.assert_table_is_right()
        self.assertRegex((self.out / "win-rate.svg").read_text(), r"(?s)ZOMBIE_DAMAGE.*</svg>")
        alone = subprocess.run([PROGRAM, "--headless", "--json", *SHORT, "--set=ZOMBIE_DAMAGE=1000", "--seed=2"],
                               capture_output=True, check=True).stdout
        self.assertEqual((self.out / "results/5.json").read_bytes(), alone)

    def test_it_resumes_after_a_kill_and_plays_no_finished_game_again(self):
        self.wrap_program("""if [ "$seed" = 3 ] && mkdir "$work/stalled" 2> /dev/null; then
            printf '{"outcome": "fell", "tic'; echo $$ > "$work/pid"; mv "$work/pid" "$work/stalled"; exec sleep 200; fi""")
        command = self.command(*VARIED, "--jobs=1")
        with subprocess.Popen(command, cwd=self.work, env=self.environment, start_new_session=True) as sweep:
            self.wait_for(lambda: (self.work / "stalled/pid").exists() and (self.out / "results/2.json").exists())
            rival = subprocess.run(command, env=self.environment, capture_output=True, text=True, check=False)
            os.killpg(sweep.pid, signal.SIGKILL)
        # GNU parallel gives each job a process group of its own.
        os.kill(int((self.work / "stalled/pid").read_text()), signal.SIGKILL)
        self.assertIn("another sweep is running", rival.stderr)
        with open(self.out / "lock", encoding="utf-8") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
        self.assertEqual(sorted(path.name for path in (self.out / "results").iterdir()), ["1.json", "2.json"])

        # As a power cut might leave them.
        with open(self.out / "joblog", "a", encoding="utf-8") as joblog:
            joblog.write("3\t:\t17")
        (self.out / "results/1.json").write_text("")
        self.assertIn("resuming, with 1 of 6", self.sweep(*VARIED).stderr)
        self.assert_table_is_right()
        self.sweep(*VARIED)
        self.assertEqual(self.played(), ["1", "1", "1", "2", "2", "3", "3"])

    def test_a_game_that_fails_is_reported_and_played_on_the_next_run(self):
        self.wrap_program('if [ "$seed" = 2 ] && mkdir "$work/failed" 2> /dev/null; then exit 1; fi')
        self.assertIn("1 of 6 games have no result", self.sweep(*VARIED, status=1).stderr)
        self.assertFalse((self.out / "table.csv").exists())
        self.sweep(*VARIED)
        self.assert_table_is_right()
        self.assertEqual(self.played(), ["1", "1", "2", "2", "3", "3"])

    def test_it_does_not_resume_with_other_arguments_or_files(self):
        mod = shutil.copytree(GAME / "minds", self.work / "mod")
        self.sweep("--seeds=1", "--minds=mod")
        self.assertIn("another --seeds", self.sweep("--seeds=2", "--minds=mod", status=2).stderr)
        self.assertIn("another --set", self.sweep("--seeds=1", "--minds=mod", "--set=GLANCE=1s", status=2).stderr)
        with open(mod / "night.ploy", "a", encoding="utf-8") as file:
            file.write("const MORE = 1\n")
        self.assertIn("another --minds", self.sweep("--seeds=1", "--minds=mod", status=2).stderr)

    def test_another_machine_gets_the_program_map_and_minds_whatever_their_names(self):
        home = self.work / "home"
        home.mkdir()
        ssh = self.script("stand-in-ssh", f"""
            while [ "$1" != elsewhere ]; do shift; done; shift; [ "$1" = -- ] && shift
            cd {shlex.quote(str(home))} && HOME=$PWD SHELL=/bin/sh exec sh -c "$*" """)
        odd = "a b'\"$(touch made);{} `touch made`"
        self.out = self.work / f"out {odd}"
        shutil.copy(GAME / "maps/ford.map", self.work / f"{odd}.map")
        mod = shutil.copytree(GAME / "minds", self.work / odd)
        (mod / f"{odd}.ploy").write_text("")
        self.wrap_program('pwd -P >> "$work/places"')
        self.sweep(*VARIED, f"--map={odd}.map", f"--minds={odd}", f"--sshlogin=2/{ssh} elsewhere")
        self.assert_table_is_right()
        self.assertEqual(set((self.work / "places").read_text().splitlines()), {str(home.resolve())})
        self.assertIn("land.map", json.loads((self.out / "results/1.json").read_text())["map"])
        self.assertEqual([path for path in home.rglob("*") if path.is_file()], [])
        self.assertEqual(list(self.work.rglob("made")), [])

    def test_wrong_arguments_are_refused_before_anything_is_written(self):
        for argument, words, status in [("--vary=ZOMBIE_SPEAD=1,2", "did you mean ZOMBIE_SPEED", 2),
                                        ("--vary=GLANCE=1s,$(true)", "needs a duration", 2),
                                        ("--vary=GLANCE=1s,1s", "a value twice", 2),
                                        ("--vary=nights=1,2", "given twice", 2),
                                        ("--vary=GLANCE", "NAME=VALUE", 2),
                                        ("--player=builtin,me", "builtin or none", 2),
                                        ("--seeds=0", "a count", 2),
                                        ("--seeds=99999999999", "more than", 2),
                                        ("--map=absent.map", "absent.map: No such file", 1)]:
            self.assertIn(words, self.sweep(argument, status=status).stderr)
        self.assertFalse(self.out.exists())
        self.out = self.work
        (self.work / "mine").write_text("")
        self.assertIn("other files", self.sweep(status=1).stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[3:])
