"""ploy check"""
import json

from harness import AWKWARD, HELLO, Case, main

TWO_ERRORS = """
    agent Unit { var speed: float }
    strategy Go() for Unit {
        self.sped = 1
        Og()
    }
"""
WARNS = 'setup { print("{2147483648}") }\n'


class Check(Case):
    def as_json(self, *arguments, status):
        return json.loads(self.ploy("check", "--json", *arguments, status=status).stdout)

    def test_a_sound_file_is_passed_in_silence_and_not_run(self):
        self.write("a.ploy", HELLO + "host fn luck() -> int\n")
        done = self.ploy("check", "a.ploy", "--strict")
        self.assertEqual(done.stdout + done.stderr, "")
        self.assertEqual(self.as_json("a.ploy", status=0),
                         {"passed": True, "errors": 0, "warnings": 0, "diagnostics": []})

    def test_all_errors_come_at_once_with_their_lines(self):
        self.write("a.ploy", TWO_ERRORS)
        self.assertRegex(self.ploy("check", "a.ploy", status=1).stderr,
                         r"(?s)a.ploy:3:10: error: .*self.sped = 1.*did you mean `speed`.*"
                         r"a.ploy:4:5: error: .*2 errors, 0 warnings\n\Z")

    def test_json_has_each_part_of_a_diagnostic(self):
        self.write("a.ploy", TWO_ERRORS)
        result = self.as_json("a.ploy", status=1)
        self.assertEqual((result["passed"], result["errors"], len(result["diagnostics"])), (False, 2, 2))
        first = result["diagnostics"][0]
        self.assertIn("sped", first.pop("message"))
        self.assertRegex(first.pop("code"), r"\A[a-z-]+\Z")
        self.assertEqual(first, {"file": "a.ploy", "line": 3, "column": 10, "end_line": 3, "end_column": 14,
                                 "severity": "error", "hint": "did you mean `speed`?",
                                 "source_line": "    self.sped = 1", "other": None})

    def test_json_has_the_other_place(self):
        self.write("a.ploy", "event E()\n")
        self.write("b.ploy", "\nevent F()\nevent E()\n")
        [twice] = self.as_json("a.ploy", "b.ploy", status=1)["diagnostics"]
        self.assertEqual([(place["file"], place["line"]) for place in (twice, twice["other"])],
                         [("b.ploy", 2), ("a.ploy", 1)])

    def test_json_is_valid_whatever_the_bytes(self):
        for junk in b"\xff", b"\xc0\x80", b"\xed\xa0\x80", b"\xf4\x90\x80\x80", b"\xe2\x82", b"\x00", b'\x1b"\\':
            self.write_awkward(b"const A = " + junk + b" 1\n")
            first = self.as_json(AWKWARD, status=1)["diagnostics"][0]
            self.assertEqual(first["file"], AWKWARD.replace("\udcff", "\ufffd"))

    def test_json_tells_of_what_cannot_be_read(self):
        (self.folder / "empty").mkdir()
        self.assertEqual(self.as_json("absent.ploy", status=1)["diagnostics"][0]["code"], "unreadable-file")
        self.assertFalse(self.as_json("empty", status=1)["passed"])

    def test_warnings_fail_only_when_strict(self):
        self.write("a.ploy", WARNS)
        self.assertIn("0 errors, 1 warning\n", self.ploy("check", "a.ploy").stderr)
        self.assertFalse(self.as_json("a.ploy", "--strict", status=1)["passed"])

    def test_a_folder_has_its_scripts_in_any_case_of_the_ending(self):
        self.write("minds/a.ploy", "")
        self.write("minds/B.PLOY", WARNS)
        self.assertIn("B.PLOY", self.ploy("check", "minds").stderr)

    def test_each_file_can_be_a_program_of_its_own(self):
        self.write("levels/a.ploy", "agent Boss {}\n")
        self.write("levels/b.ploy", "agent Boss {}\n")
        self.ploy("check", "levels", status=1)
        self.ploy("check", "levels", "--each")

    def test_each_goes_on_after_an_error_and_shows_a_shared_one_once(self):
        self.write("shared.ploy", "const A = B\n")
        self.write("levels/a.ploy", 'import "../shared.ploy"\n')
        self.write("levels/b.ploy", 'import "../shared.ploy"\nconst C = D\n')
        found = self.as_json("levels/", "--each", status=1)["diagnostics"]
        self.assertEqual([one["file"] for one in found], ["shared.ploy", "levels/b.ploy"])

    def test_a_misspelt_module_gets_a_suggestion(self):
        self.assertIn("did you mean `stock`", self.ploy("check", "-", given="import stok\n", status=1).stderr)

    def test_files_from_other_systems_read_like_clean_ones(self):
        clean = 'setup {\n    print("é")\n}\n'
        for text in "\ufeff" + clean, clean.replace("\n", "\r\n"), clean.replace("    ", "\t"), clean.rstrip():
            self.assertEqual(self.run_text(text.encode()).stdout, "0 setup: é\n")
        self.write("wide.ploy", clean.encode("utf-16"))
        self.assertIn("UTF-16", self.ploy("check", "wide.ploy", status=1).stderr)


main()
