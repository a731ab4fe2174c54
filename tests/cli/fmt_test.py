"""ploy fmt. The layout itself is the library's, and is tested there."""
import os
import stat

from harness import Case, main

UNTIDY = "const   A=1 // one\n"
TIDY = "const A = 1 // one\n"
BROKEN = "const   A = (1\n"


class Fmt(Case):
    def test_it_rewrites_a_folder_in_silence(self):
        paths = [self.write(name, UNTIDY) for name in ("in/a.ploy", "in/deeper/b.ploy", "in/c.txt")]
        done = self.ploy("fmt", "in")
        self.assertEqual(done.stdout + done.stderr, "")
        self.assertEqual([path.read_text() for path in paths], [TIDY, TIDY, UNTIDY])
        self.assertEqual(sorted(os.listdir(self.folder / "in")), ["a.ploy", "c.txt", "deeper"])

    def test_check_lists_the_untidy_and_changes_nothing(self):
        self.write("a.ploy", TIDY)
        untidy = self.write("b.ploy", UNTIDY)
        self.assertEqual(self.ploy("fmt", "--check", "a.ploy").stdout, "")
        self.assertEqual(self.ploy("fmt", "--check", "b.ploy", "a.ploy", status=1).stdout, "b.ploy\n")
        self.assertEqual(untidy.read_text(), UNTIDY)

    def test_standard_input_goes_to_standard_output(self):
        for given, result in (UNTIDY, TIDY), (TIDY, TIDY), ("", ""):
            self.assertEqual(self.ploy("fmt", "-", given=given).stdout, result)
        self.assertEqual(self.ploy("fmt", "-", given=BROKEN, status=1).stdout, "")
        self.assertEqual(self.ploy("fmt", "--check", "-", given=UNTIDY, status=1).stdout, "<stdin>\n")

    def test_a_tidy_file_is_not_touched(self):
        path = self.write("a.ploy", TIDY)
        os.utime(path, (1, 1))
        self.ploy("fmt", "a.ploy")
        self.assertEqual(path.stat().st_mtime, 1)

    def test_a_file_that_does_not_parse_stays_and_stops_no_other(self):
        for text in BROKEN.encode(), b"const   A = 1\n\0const B = 2\n", UNTIDY.encode("utf-16"):
            broken, untidy = self.write("a.ploy", text), self.write("b.ploy", UNTIDY)
            self.assertRegex(self.ploy("fmt", "a.ploy", "b.ploy", status=1).stderr, "(?s)a.ploy.*error.*left as it is")
            self.assertEqual((broken.read_bytes(), untidy.read_text()), (text, TIDY))

    def test_the_mode_and_a_link_are_kept(self):
        real, link = self.write("real/a.ploy", UNTIDY), self.folder / "link.ploy"
        real.chmod(0o751)
        link.symlink_to("real/a.ploy")
        self.ploy("fmt", "link.ploy")
        self.assertTrue(link.is_symlink())
        self.assertEqual((real.read_text(), stat.S_IMODE(real.stat().st_mode)), (TIDY, 0o751))

    def test_a_write_that_fails_loses_nothing(self):
        text = UNTIDY * 100
        path = self.write("a.ploy", text)
        self.assertIn("cannot write a.ploy", self.ploy("fmt", "a.ploy", most_file_bytes=500, status=1).stderr)
        self.assertEqual((path.read_text(), os.listdir(self.folder)), (text, ["a.ploy"]))

    def test_a_read_only_file_is_refused(self):
        path = self.write("a.ploy", UNTIDY)
        path.chmod(0o444)
        self.assertIn("cannot write a.ploy", self.ploy("fmt", "a.ploy", status=1).stderr)
        self.assertEqual(path.read_text(), UNTIDY)

    def test_a_pipe_is_never_replaced(self):
        self.assertIn("cannot write /dev/stdin", self.ploy("fmt", "/dev/stdin", given=UNTIDY, status=1).stderr)


main()
