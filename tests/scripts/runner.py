#!/usr/bin/env python3
"""Usage: runner.py PLOY PATH...

Checks and runs each .ploy file, or each under a folder, against what its comments expect:

  //> TEXT                 the next line of standard output; there must be no others
  //? TEXT                 a part of standard error
  //$ OPTIONS              options, after the default of --ticks 40; paths begin at the file's folder
  //! error CODE: TEXT     a diagnostic on this line, with TEXT in its message or hint; there must be no others
  //! warning CODE         `: TEXT` is optional, and a line can have several

A run must exit with 0, unless an error is expected or a //? line has the word "stopped". `test` blocks must pass,
except where `//! error test-failed` stands. A file whose name begins with _ is only there to be imported.
"""
import difflib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

sys.dont_write_bytecode = True
import tap

TEST_FAILED = "test-failed"
OPTIONS_OF_TESTS = ("--seed", "--rate", "--map", "--max-")

# A sanitizer would exit with 1, as an error in a script does.
ENVIRONMENT = os.environ | {name: os.environ.get(name, "") + ":exitcode=99"
                            for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS")}


class Diagnostic(NamedTuple):
    file: str  # from the folder of the test
    line: int
    severity: str
    code: str
    text: str

    def fits(self, found):
        return self[:4] == found[:4] and self.text in found.text

    def __str__(self):
        return f"{self.file}:{self.line}: {self.severity} {self.code}: {self.text}"


def read_lines(path):
    data = path.read_bytes()
    encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
    return re.split(r"\r\n|\r|\n", data.decode(encoding, "replace"))


def marked(lines, mark):
    return [line.partition(mark)[2].removeprefix(" ").rstrip() for line in lines if mark in line]


def expected_diagnostics(path):
    """Those of a file and of all that it imports. A ValueError is a comment that cannot be read."""
    expected, names = [], [path.name]
    for name in names:
        for number, line in enumerate(read_lines(path.parent / name), 1):
            for comment in line.split("//!")[1:]:
                match = re.fullmatch(r" *(error|warning) +([a-z0-9-]+)(?::(.*))?", comment.rstrip())
                if not match:
                    raise ValueError(f"{name}:{number}: write `//! error CODE: TEXT`, not `//!{comment}`")
                expected.append(Diagnostic(name, number, match[1], match[2], (match[3] or "").strip()))
            if match := re.match(r'\s*import +"([^"\0]{1,200})"', line):
                imported = os.path.normpath(os.path.join(os.path.dirname(name), match[1]))
                if imported not in names and (path.parent / imported).is_file():
                    names.append(imported)
    return expected


def compare_diagnostics(expected, found):
    problems, left = [], list(found)
    for wanted in sorted(expected, key=lambda wanted: -len(wanted.text)):  # the choosiest first
        match = next((one for one in left if wanted.fits(one)), None)
        if match:
            left.remove(match)
        else:
            problems.append(f"missing:    {wanted}")
    return problems + [f"unexpected: {one}" for one in left]


class Script:
    def __init__(self, ploy, path):
        self.ploy, self.path, self.lines = os.path.abspath(ploy), path, read_lines(path)
        self.options = shlex.split(" ".join(marked(self.lines, "//$")))
        expected = expected_diagnostics(path)
        self.failures = [one for one in expected if one.code == TEST_FAILED]
        self.diagnostics = [one for one in expected if one.code != TEST_FAILED]
        self.loads = all(one.severity != "error" for one in self.diagnostics)

    def call(self, command, *options):
        return subprocess.run([self.ploy, command, *options, "--", self.path.name], cwd=self.path.parent, timeout=120,
                              env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")

    @staticmethod
    def compare_status(done, status):
        if done.returncode == status:
            return []
        return [f"ploy {done.args[1]} should exit with {status}, not {done.returncode}", done.stderr]

    def check(self):
        done = self.call("check", "--json")
        if done.returncode not in (0, 1):
            return self.compare_status(done, int(not self.loads))
        found = [Diagnostic(one["file"] or self.path.name, one["line"] or 1, one["severity"], one["code"],
                            f"{one['message']}; {one['hint']}") for one in json.loads(done.stdout)["diagnostics"]]
        return compare_diagnostics(self.diagnostics, found) or self.compare_status(done, int(not self.loads))

    def run(self):
        done = self.call("run", "--ticks", "40", *self.options)
        parts = marked(self.lines, "//?")
        problems = self.compare_status(done, int(not self.loads or any("stopped" in part for part in parts)))
        printed = [line.rstrip() for line in done.stdout.split("\n")[:-1]]
        problems += difflib.unified_diff(marked(self.lines, "//>"), printed, "expected", "printed", lineterm="")
        problems += [f"standard error lacks: {part}" for part in parts if part not in done.stderr]
        return problems + [done.stderr] if problems and done.stderr not in problems else problems

    def test(self):
        if not self.loads or not (self.failures or any(re.match(r'\s*test +"', line) for line in self.lines)):
            return []
        options = re.split(r" (?=--)", shlex.join(self.options))
        done = self.call("test", *shlex.split(" ".join(one for one in options if one.startswith(OPTIONS_OF_TESTS))))
        pattern = rf"^ *(\S+):(\d+):\d+: error: (.*) \[{TEST_FAILED}\]\n((?:.+\n)*)"
        found = [Diagnostic(file, int(line), "error", TEST_FAILED, "; ".join([message, *re.findall("hint: (.*)", rest)]))
                 for file, line, message, rest in re.findall(pattern, done.stdout, re.MULTILINE)]
        problems = compare_diagnostics(self.failures, found) + self.compare_status(done, int(bool(self.failures)))
        return problems + [done.stdout] if problems else []


def problems_of(ploy, path):
    """How a file differs from what it expects, as lines for people."""
    try:
        script = Script(ploy, path)
        return script.check() or script.run() + script.test()
    except (ValueError, OSError, subprocess.TimeoutExpired) as error:
        return [str(error)]


def scripts_under(paths):
    found = [file for path in map(Path, paths) for file in (sorted(path.rglob("*.ploy")) if path.is_dir() else [path])]
    return [file for file in found if not file.name.startswith("_")]


def main(arguments):
    if len(arguments) < 2:
        sys.exit(__doc__)
    files = scripts_under(arguments[1:])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        tap.report(zip(map(os.path.relpath, files), pool.map(lambda file: problems_of(arguments[0], file), files)))


if __name__ == "__main__":
    main(sys.argv[1:])
