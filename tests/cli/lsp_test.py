"""The language server's protocol and corners. editors/ has the tests with real clients."""
import json
import os
import random
import subprocess

from harness import ENVIRONMENT, PLOY, ROOT, Case, main


class Session(Case):
    def begin(self, encodings=None, is_in_folder=True):
        self.server = subprocess.Popen([PLOY, "lsp", "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT)
        self.addCleanup(self.end, self.server)
        self.shown = {}
        capabilities = {"general": {"positionEncodings": encodings}} if encodings else {}
        return self.ask("initialize", rootUri=self.folder.as_uri() if is_in_folder else None, capabilities=capabilities)

    def end(self, server):
        self.server = server
        self.assertEqual(self.ask("shutdown"), None)
        self.tell("exit")
        server.communicate()
        self.assertEqual(server.returncode, 0)

    def send(self, body):
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        length = int(self.server.stdout.readline().partition(b":")[2])
        message = json.loads(self.server.stdout.read(length + 2))
        if "method" in message:
            self.shown[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def tell(self, method, **params):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method, **params):
        """The result, or else the error."""
        self.send(json.dumps({"jsonrpc": "2.0", "id": "q", "method": method, "params": params}).encode())
        while "id" not in (message := self.receive()):
            pass
        return message["error"] if "error" in message else message["result"]

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def open(self, name, text):
        self.tell("textDocument/didOpen", textDocument={"uri": self.uri(name), "text": text})

    def at(self, method, name, line=0, character=0, **more):
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri(name)},
                        position={"line": line, "character": character}, **more)

    def diagnostics(self, name):
        self.shown.pop(self.uri(name), None)
        while self.uri(name) not in self.shown:
            self.receive()
        return self.shown[self.uri(name)]


def columns(place):
    return place["range"]["start"]["line"], place["range"]["start"]["character"], place["range"]["end"]["character"]


class Lsp(Session):
    def test_positions_are_in_the_units_that_were_agreed(self):
        for offered, chosen, column in (None, "utf-16", 23), (["koi8", "utf-8"], "utf-8", 26), (["utf-32"], "utf-32", 22):
            self.assertEqual(self.begin(offered)["capabilities"]["positionEncoding"], chosen)
            self.open("a.ploy", 'const N = 1\r\nsetup {\r\n\tprint("é🐔"); print("{N} {M}")\r\n}')
            self.assertEqual(columns(self.diagnostics("a.ploy")[0]), (2, column + 4, column + 5))
            self.assertEqual(columns(self.at("definition", "a.ploy", 2, column)), (0, 6, 7))

    def test_byte_order_mark_counts_only_if_the_editor_has_sent_it(self):
        self.write("b.ploy", b"\xef\xbb\xbfconst N = 1")
        self.begin()
        self.open("a.ploy", '\ufeffimport "b.ploy"; const M = N')
        self.assertEqual(columns(self.at("definition", "a.ploy", 0, 28)), (0, 6, 7))
        self.assertEqual(columns(self.at("definition", "a.ploy", 0, 24)), (0, 24, 25))

    def test_rename_reaches_each_program_that_shares_the_file(self):
        self.write("lib/shared.ploy", "const SPEED = 1")
        self.write("one.ploy", 'import "lib/shared.ploy"\nconst A = SPEED')
        self.write("two 100%.ploy", 'import "lib/shared.ploy"\nconst B = SPEED + SPEED')
        self.begin()
        changes = self.at("rename", "one.ploy", 1, 12, newName="PACE")["changes"]
        self.assertEqual({uri: len(edits) for uri, edits in changes.items()},
                         {self.uri("lib/shared.ploy"): 1, self.uri("one.ploy"): 1, self.uri("two 100%.ploy"): 2})
        self.assertEqual(len(self.at("references", "one.ploy", 1, 12, context={"includeDeclaration": False})), 3)
        self.assertIn("already a `B`", self.at("rename", "one.ploy", 1, 12, newName="B")["message"])
        self.open("two 100%.ploy", 'import "lib/shared.ploy"\nconst B = (')
        self.assertIn("could be missed", self.at("rename", "one.ploy", 1, 12, newName="PACE")["message"])

    def test_rename_refuses_what_would_break_the_script(self):
        self.begin()
        self.open("a.ploy", "host fn fear() -> int\nfn flee() { print(\"{fear()}\") }")
        for name in "", "two words", "9lives", "é", "self", "wait", "_", "a" * 101, "a // b", 7:
            self.assertIn("cannot be its name", self.at("rename", "a.ploy", 1, 4, newName=name)["message"], name)
        self.assertIn("not the script's", self.at("prepareRename", "a.ploy", 1, 21)["message"])
        self.assertIn("no name here", self.at("prepareRename", "a.ploy", 1, 0)["message"])

    def test_rename_is_refused_if_a_use_could_be_missed_or_edited_twice(self):
        use = 'import "lib.ploy"\nconst %s = SPEED\n'
        self.write("lib.ploy", "const SPEED = 1")
        self.write("plain.ploy", use % "A")
        self.write("hen.ploy", use % "B")

        def rename(name="PACE"):
            self.begin()
            return self.at("rename", "lib.ploy", 0, 7, newName=name)

        self.assertEqual(set(rename()["changes"]), {self.uri(f"{name}.ploy") for name in ("lib", "plain", "hen")})
        for word in "if", "until":
            self.assertIn("cannot be its name", rename(word)["message"])
        for target in "plain.ploy", "lib.ploy":
            (self.folder / "link.ploy").symlink_to(target)
            self.assertIn("are one file", rename()["message"])
            (self.folder / "link.ploy").unlink()
        self.write("egg.ploy", 'import "hen.ploy"')
        self.write("hen.ploy", 'import "egg.ploy"\n' + use % "B")
        self.assertIn("do not parse", rename()["message"])
        self.write("hen.ploy", "")
        for i in range(4096):
            self.write(f"more/{i}.ploy", "")
        self.assertIn("too many files", rename()["message"])

    def test_no_edit_is_made_from_a_text_that_may_be_out_of_date(self):
        self.begin()
        document = {"uri": self.uri("a.ploy")}
        change = json.dumps({"method": "textDocument/didChange",
                             "params": {"textDocument": document, "contentChanges": [{"text": "const  A = B // @"}]}}).encode()
        piece = {"range": {"start": {"line": 0, "character": 0}, "end": {"line": 0, "character": 0}}, "text": "\n"}
        for is_read, mishap in [(True, lambda: self.send(change.replace(b"@", b"\xe9"))),
                                (True, lambda: self.send(change.replace(b"@", b"\\ud83d"))),
                                (False, lambda: (self.send(change[:-1]), self.receive())),
                                (False, lambda: self.tell("textDocument/didChange", textDocument=document, contentChanges=[piece]))]:
            self.open("a.ploy", "const  A = 1")
            self.assertEqual(self.diagnostics("a.ploy"), [])
            self.assertEqual(self.at("formatting", "a.ploy")[0]["newText"], "const A = 1\n")
            mishap()
            if is_read:
                self.assertEqual(self.diagnostics("a.ploy")[0]["code"], "unknown-name")
            for method in "formatting", "rename":
                self.assertIn("not have arrived whole", self.at(method, "a.ploy", 0, 7, newName="C")["message"])

    def test_errors_are_the_same_in_whatever_order_files_are_opened(self):
        texts = {"lib.ploy": "const A = K", "k.ploy": "const K = 1", "small.ploy": 'import "lib.ploy"',
                 "big.ploy": 'import "lib.ploy"; import "k.ploy"'}
        for name, text in texts.items():
            self.write(name, text)
        for names in ("lib.ploy", "small.ploy"), ("small.ploy", "lib.ploy"), ("big.ploy", "small.ploy"):
            self.begin()
            for name in names:
                self.open(name, texts[name])
                self.diagnostics(name)
            self.at("hover", "lib.ploy")  # by its answer all have been published
            self.assertEqual([each["code"] for each in self.shown[self.uri("lib.ploy")]], ["unknown-name"], names)

    def test_file_that_the_errors_of_others_hide_does_not_look_clean(self):
        self.write("main.ploy", 'import "a.ploy"; import "b.ploy"')
        self.write("a.ploy", "".join(f"fn f{i}() -> int {{ return nope{i} }}\n" for i in range(150)))
        self.begin()
        uri = self.uri("b.ploy").replace("file:///", "file:/")
        self.open(uri, "fn g() -> int { return oops }")
        self.assertIn("too many errors", self.diagnostics(uri)[0]["message"])

    def test_errors_of_an_import_are_shown_and_taken_back(self):
        self.write("b.ploy", "const N = M")
        self.begin()
        self.open("a.ploy", 'import "b.ploy"')
        self.assertEqual(self.diagnostics("b.ploy")[0]["code"], "unknown-name")
        self.tell("textDocument/didClose", textDocument={"uri": self.uri("a.ploy")})
        self.assertEqual(self.diagnostics("b.ploy"), [])

    def test_file_outside_any_folder_finds_its_importer_and_one_without_a_name_is_checked(self):
        self.write("main.ploy", 'import "part.ploy"\nconst N = 1')
        self.begin(is_in_folder=False)
        self.open("part.ploy", "const M = N")
        self.assertEqual(self.diagnostics("part.ploy"), [])
        self.open("untitled:Untitled-1", "const A = 1\nconst A = 2")
        self.assertEqual(self.diagnostics("untitled:Untitled-1")[0]["relatedInformation"][0]["location"]["uri"],
                         "untitled:Untitled-1")

    def test_import_of_a_pipe_is_an_error_and_no_wait(self):
        os.mkfifo(self.folder / "pipe.ploy")
        self.begin()
        self.open("a.ploy", 'import "pipe.ploy"')
        self.assertIn("pipe.ploy", self.diagnostics("a.ploy")[0]["message"])

    def test_stock_and_built_in_functions_are_explained(self):
        self.begin()
        self.open("a.ploy", "import stock\nagent A: Body { idle { MoveTo(rotate(self.position, 1)) } }")
        self.assertIn("strategy MoveTo(goal: vec2", self.at("hover", "a.ploy", 1, 25)["contents"]["value"])
        self.assertIn("rotate(vec2, float) -> vec2", self.at("hover", "a.ploy", 1, 32)["contents"]["value"])
        self.assertEqual(self.at("definition", "a.ploy", 1, 25), None)
        self.assertEqual(self.at("signatureHelp", "a.ploy", 1, 52)["activeParameter"], 1)

    def test_formatting_changes_only_the_lines_that_differ(self):
        self.begin()
        for text, edits in [("const A = 1\n", []), ("const A = (", None),
                            ("const A = 1\nconst  B=2\nconst C = 3\n", [(1, 2, "const B = 2\n")])]:
            self.open("a.ploy", text)
            got = self.at("formatting", "a.ploy")
            self.assertEqual(got and [(e["range"]["start"]["line"], e["range"]["end"]["line"], e["newText"]) for e in got], edits)

    def test_wrong_message_gets_an_error_and_the_server_goes_on(self):
        self.begin()
        for body, code in (b"{", -32700), (b"\xff", -32700), (b"[]", -32600), (b'{"id": 1}', -32600), (b" " * (64 << 20) + b"1", -32600):
            self.send(body)
            self.assertEqual(self.receive()["error"]["code"], code)
        self.tell("textDocument/didChange", textDocument=7, contentChanges=[])
        self.tell("$/cancelRequest", id=1)
        self.assertEqual(self.ask("initialize")["code"], -32600)
        self.assertEqual(self.ask("textDocument/dance")["code"], -32601)
        self.assertEqual(self.ask("textDocument/hover")["code"], -32602)
        self.assertEqual(self.at("hover", "a.ploy", -1)["code"], -32602)
        self.assertIn("No such file", self.at("hover", "a.ploy")["message"])

    def test_end_without_a_shutdown_is_a_failure(self):
        self.ploy("lsp", status=1)
        self.assertIn("Content-Length", self.ploy("lsp", given="hello\n\n", status=1).stderr)
        request = '{"id": 1, "method": "shutdown"}'
        self.assertIn("-32002", self.ploy("lsp", given=f"Content-Length: {len(request)}\r\n\r\n{request}", status=1).stdout)
        self.assertIn("takes no files", self.ploy("lsp", "a.ploy", status=2).stderr)

    def test_any_place_in_a_damaged_script_gets_an_answer_within_the_text(self):
        self.begin()
        chance = random.Random(1)
        for path in sorted((ROOT / "examples/scripts").glob("*.ploy")) * 4:
            text = path.read_text()
            cut = chance.randrange(len(text))
            text = text[:cut] + chance.choice(["", "é", "(", '"', "."]) + text[cut + chance.choice([1, 9, len(text)]):]
            lines = text.split("\n")
            self.open("a.ploy", text)
            for symbol in self.at("documentSymbol", "a.ploy"):
                self.assertTrue(symbol["name"] and symbol["range"]["end"]["line"] < len(lines))
            for _ in range(5):
                line = min(text[:cut].count("\n") + chance.randrange(-2, 2), len(lines) - 1) % len(lines)
                place = ("a.ploy", line, chance.randrange(len(lines[line]) + 3))
                self.assertIsInstance(self.at("completion", *place), list)
                for method in "signatureHelp", "definition":
                    self.assertNotIn("code", self.at(method, *place) or {})
                if hover := self.at("hover", *place):
                    self.assertRegex(lines[line][slice(*columns(hover)[1:])], r"^\w+$")
                self.assertIsInstance(self.at("references", *place), list)


main()
