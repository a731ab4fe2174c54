"""Runs Nightwatch as a player would. The environment variables NIGHTWATCH and PLOY name the programs."""
import json
import os
import queue
import re
import secrets
import shutil
import struct
import subprocess
import tempfile
import threading
import unittest
from pathlib import Path

from runner import ENVIRONMENT

NIGHTWATCH = os.path.abspath(os.environ["NIGHTWATCH"])
PLOY = os.path.abspath(os.environ["PLOY"])
MINDS = Path(__file__).resolve().parents[2] / "games/nightwatch/minds"
PATIENCE = 90  # seconds; only a failure takes that long

# All that leads to the user's own desktop.
DESKTOP = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_CURRENT_DESKTOP", "XMODIFIERS", "SDL_VIDEODRIVER")


class Case(unittest.TestCase):
    """Each test has an empty folder, which is its working directory and its home."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {name: value for name, value in ENVIRONMENT.items() if name not in DESKTOP}
        self.environment |= {"HOME": folder.name, "XDG_DATA_HOME": folder.name, "CFFIXED_USER_HOME": folder.name}

    def run_program(self, *command, status=0):
        done = subprocess.run([str(word) for word in command], cwd=self.folder, env=self.environment, timeout=PATIENCE,
                              stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace")
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,),
                      f"{command}\n{done.stdout}\n{done.stderr}")
        return done

    def nightwatch(self, *arguments, status=0):
        return self.run_program(NIGHTWATCH, *arguments, status=status)

    def report(self, *arguments):
        return json.loads(self.nightwatch("--headless", "--json", *arguments).stdout)

    def report_on(self, save):
        return self.report("--load", save, "--ticks", 0)

    def diff(self, first, second):
        return self.run_program(PLOY, "diff", "--all", first, second, status=(0, 1))

    def copy_minds(self):
        return Path(shutil.copytree(MINDS, self.folder / "minds"))


class WindowCase(Case):
    """Has an X server of its own too, which only this test may use."""

    def setUp(self):
        missing = [tool for tool in ("Xvfb", "xdotool") if not shutil.which(tool)]
        if missing:
            self.skipTest(f"{' and '.join(missing)} not found (Debian: xvfb xdotool)")
        super().setUp()
        # One entry for any address and display: the family, and four fields that each follow their length.
        fields = (b"", b"", b"MIT-MAGIC-COOKIE-1", secrets.token_bytes(16))
        authority = self.folder / "authority"
        authority.write_bytes(b"\xff\xff" + b"".join(struct.pack(">H", len(field)) + field for field in fields))
        server = self.start(["Xvfb", "-displayfd", "1", "-auth", authority, "-nolisten", "tcp", "-noreset",
                             "-screen", "0", "1400x900x24"], stderr=subprocess.DEVNULL)
        number = server.stdout.readline().strip()
        self.assertTrue(number, "Xvfb has not started")
        self.environment |= {"DISPLAY": f":{number}", "XAUTHORITY": str(authority), "SDL_VIDEODRIVER": "x11",
                             "SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0",
                             "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

    def start(self, command, **how):
        process = subprocess.Popen([str(word) for word in command], cwd=self.folder, env=self.environment,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8", **how)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def open(self, *arguments):
        """Starts the game at its least size, and waits for the first picture."""
        self.game = self.start([NIGHTWATCH, "--journal", "--size", "960x600", *arguments], stderr=subprocess.STDOUT)
        self.addCleanup(self.game.kill)  # One that hangs would not hear a request.
        self.lines, self.heard = queue.Queue(), []

        def listen(output, lines):
            for line in output:
                lines.put(line.rstrip())
            lines.put(None)
        threading.Thread(target=listen, args=(self.game.stdout, self.lines), daemon=True).start()
        self.expect("drawing at 960x600")
        self.window = self.xdotool("search", "--sync", "--name", "^Nightwatch$").split()[0]
        self.xdotool("windowfocus", "--sync", self.window)

    def expect(self, pattern):
        """Waits for the next line of the journal that matches, and notes its tick."""
        while True:
            try:
                line = self.lines.get(timeout=PATIENCE)
            except queue.Empty:
                line = None
            if line is None:
                self.fail("\n".join([f"no line matches '{pattern}':", *self.heard]))
            self.heard.append(line)
            if (entry := re.match(r"tick (\d+): (.*)", line)) and (found := re.search(pattern, entry[2])):
                self.tick = int(entry[1])
                return found

    def xdotool(self, *words):
        return self.run_program("xdotool", *words).stdout

    def move(self, point):
        return ("mousemove", "--window", self.window, round(point[0]), round(point[1]))

    def press(self, key, pattern):
        self.xdotool("key", key)
        return self.expect(pattern)

    def click(self, point, pattern, button=1, shift=False):
        click = ("keydown", "shift", "click", button, "keyup", "shift") if shift else ("click", button)
        self.xdotool(*self.move(point), *click)
        return self.expect(pattern)

    def drag(self, start, end, button=1):
        self.xdotool(*self.move(start), "mousedown", button, *self.move(end), "mouseup", button)

    def save(self, name):
        """Keeps a copy of a quick save."""
        self.press("F5", "^Saved")
        return shutil.copy(next(self.folder.rglob("quick.save")), self.folder / name)

    def quit(self):
        self.press("ctrl+q", "^quit")
        self.expect_exit()

    def expect_exit(self):
        status = self.game.wait(PATIENCE)
        self.assertEqual(status, 0, "\n".join([*self.heard, *iter(self.lines.get, None)]))
