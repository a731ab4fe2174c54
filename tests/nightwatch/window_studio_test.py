"""Plays in the real window under a studio that the game starts, and asks it what the pages would."""
import http.client
import json
import re
import time
from urllib.parse import urlsplit

from tap import report_cases
from window_harness import PATIENCE, WindowCase


class UnderTheStudio(WindowCase):
    def open_with_studio(self, *arguments):
        self.environment["TMPDIR"] = str(self.folder)
        self.open("--studio", "--port", 0, "--no-open", "--show", "paused", *arguments)
        self.address = urlsplit(re.search(r"The studio is at (\S+)", "\n".join(self.heard))[1])
        self.game_id = None
        self.await_game()

    def call(self, name, **takes):
        connection = http.client.HTTPConnection(self.address.netloc, timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.request("POST", f"{self.address.path}api/{name}", json.dumps(takes),
                           {"Content-Type": "application/json", "Origin": f"http://{self.address.netloc}"})
        answer = json.load(connection.getresponse())
        self.assertNotIn("error", answer)
        return answer

    def ask(self, question, **takes):
        return self.call("ask", game=self.game_id, question={"ask": question, **takes})

    def eventually(self, look):
        end = time.monotonic() + PATIENCE
        while not (found := look()):
            self.assertLess(time.monotonic(), end)
            time.sleep(0.01)
        return found

    def await_game(self):
        """One that has joined since the last."""
        self.game_id = self.eventually(
            lambda: [game["id"] for game in self.call("project")["games"] if game["id"] != self.game_id])[0]

    def step(self, count):
        return [self.ask("step") for _ in range(count)][-1]

    def test_the_window_and_the_studio_share_one_pause_and_one_past(self):
        self.open_with_studio()
        self.assertEqual(self.step(12)["tick"], 12)
        self.assertEqual(self.ask("seek", tick=3)["tick"], 3)
        self.press("period", "^stepped")
        self.eventually(lambda: self.ask("status")["tick"] == 4)
        self.assertEqual(self.ask("status")["lastTick"], 12)

        self.ask("resume")
        self.expect("^resumed by the studio")
        self.eventually(lambda: self.ask("status")["tick"] > 20)
        self.press("space", "^paused")
        self.eventually(lambda: self.ask("status")["paused"])
        paused_at = self.tick

        self.press("r", "^rewound")
        self.assertLess(self.tick, paused_at)
        self.assertEqual(self.ask("status")["lastTick"], self.tick)
        status = self.ask("seek", tick=2)
        self.assertEqual((status["tick"], status["problem"]), (2, None))
        self.quit()
        self.assertEqual(list(self.folder.glob("nightwatch-*")), [])

    def test_a_saved_edit_outlasts_a_quick_load_and_the_game(self):
        self.open_with_studio()
        self.step(3)
        self.press("F5", "^Saved")
        file = self.call("read", path="zombie.ploy")
        self.call("write", path="zombie.ploy", text=file["text"] + "\nconst EDITED = 1\n", version=file["version"])
        self.expect("^Minds reloaded")

        self.press("F9", "^Loaded")
        self.await_game()
        self.assertEqual(self.ask("status")["tick"], 3)
        self.assertIn("EDITED", [constant["name"] for constant in self.ask("program")["constants"]])
        self.quit()
        self.assertIn("EDITED", next(self.folder.glob("nightwatch-*/zombie.ploy")).read_text())


if __name__ == "__main__":
    report_cases()
