"""--screenshot, and what the program does where there is no display."""
import json
import re
import struct

from tap import report_cases
from window_harness import Case


class Screenshot(Case):
    def shoot(self, *arguments):
        """Returns the picture and the report."""
        done = self.nightwatch("--screenshot", "a.png", "--size", "960x600", "--json", *arguments)
        self.assertEqual(done.stderr, "")
        picture = (self.folder / "a.png").read_bytes()
        self.assertEqual(picture[:8], b"\x89PNG\r\n\x1a\n")
        return picture, json.loads(done.stdout)

    def test_without_a_display_it_says_so_and_plays(self):
        for driver in ({}, {"SDL_VIDEODRIVER": "offscreen"}, {"SDL_VIDEODRIVER": "dummy"}):
            self.environment |= driver
            done = self.nightwatch("--zombies", 0, "--set", "night_length=1")
            self.assertEqual(done.stderr, "nightwatch: there is no display, so it plays headless\n")
            self.assertIn("stood", done.stdout)

    def test_drawing_changes_no_hash(self):
        self.nightwatch("--headless", "--ticks", 20, "--save", "a.save", "--record", "a.recording")
        for night in (["--seed", 3], ["--zombies", 200], ["--horde", "--zombies", 500], ["--scene", "duel"],
                      ["--load", "a.save"], ["--replay", "a.recording", "--seek", 5]):
            _, report = self.shoot(*night, "--ticks", 40, "--show", "overlay", "--select", "Footman")
            self.assertEqual(report, self.report(*night, "--ticks", 40), night)

    def test_each_screen_has_a_picture_of_its_own(self):
        listed = self.nightwatch("--scene", "nonsense", status=2).stderr
        scenes = re.findall(r"(?m)^  (\w+) ", listed)
        self.assertEqual(scenes, ["duel", "forward", "arrow", "bonus"])
        screens = [[], ["--select", "Peon"], ["--zoom", 40], ["--zombies", 0, "--set", "night_length=0.1"],
                   *(["--show", word] for word in ("title", "help", "overlay", "meter", "bare")),
                   *(["--scene", name] for name in scenes)]
        pictures = {self.shoot(*screen, "--ticks", 5)[0] for screen in screens}
        self.assertEqual(len(pictures), len(screens))

    def test_a_picture_has_the_size_that_is_asked_for_and_is_repeatable(self):
        picture, _ = self.shoot("--size", "1001x777", "--ticks", 10)
        self.assertEqual(struct.unpack(">II", picture[16:24]), (1001, 777))
        self.assertEqual(picture, self.shoot("--size", "1001x777", "--ticks", 10)[0])
        self.assertEqual([path.name for path in self.folder.iterdir()], ["a.png"])

    def test_what_is_wrong_is_said(self):
        for arguments, status, message in (
                (["--screenshot", "absent/a.png"], 1, "cannot write absent/a.png"),
                (["--font", "absent.ttf"], 1, "absent.ttf"),
                (["--load", "absent.save"], 1, "cannot read absent.save"),
                (["--minds", "absent"], 1, "absent/night.ploy"),
                (["--select", "Dragon"], 1, "Dragon: there is none"),
                (["--set", "nonsense=1"], 2, "nonsense"),
                (["--size", "959x600"], 2, "--size needs a size from 960x600"),
                (["--size", "1000"], 2, "--size needs"),
                (["--show", "help,me"], 2, "not 'me'"),
                (["--load", "a.png"], 2, "name the same file"),
                (["--scene", "duel", "--horde"], 2, "does not go with --scene")):
            self.assertIn(message, self.nightwatch("--screenshot", "a.png", *arguments, status=status).stderr)
            self.assertFalse((self.folder / "a.png").exists())


if __name__ == "__main__":
    report_cases()
