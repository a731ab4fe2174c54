// The tree, its palette and its forms.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import * as model from "../src/model";
import { nodesWithin } from "../src/model/syntax";
import { edited, errorsOf, find, labelOf, outline, template, treeOf } from "./support/model";
import { repository, startStudio, type Studio } from "./support/studio";

const EVERYTHING = readFileSync(join(repository, "studio/tests/scripts/everything.ploy"), "utf8");

let studio: Studio;
before(async () => void (studio = await startStudio({ files: { "other.ploy": "" } })));
after(() => studio.stop());

test("every declaration and statement of the compiler has a node and a template", async () => {
    const header = readFileSync(join(repository, "src/lang/syntax.h"), "utf8");
    const listed = header.slice(header.indexOf("/* Declarations."), header.indexOf("/* Expressions."));
    const inForms = ["PARAMETER", "READS", "TYPE", "BINDING", "TIME"];
    const kinds = [...listed.matchAll(/X\((\w+)\)/g)]
        .map(([, kind = ""]) => kind)
        .filter((kind) => !inForms.includes(kind));
    const wanted = [...kinds, "CALL", "METHOD", "ELSE"].sort();
    const tree = await treeOf(studio, EVERYTHING);
    const nodes = nodesWithin(tree.root).slice(1);
    const kindsOf = (all: { kind: string }[]): string[] => [...new Set(all.map(({ kind }) => kind))].sort();
    assert.deepEqual(errorsOf(tree), []);
    assert.deepEqual(kindsOf(nodes), wanted);
    assert.deepEqual(
        kindsOf(model.templates(tree.analysis).filter(({ source }) => source === "language")),
        wanted,
    );
    assert.deepEqual(
        nodes.filter(({ title, category }) => !title || category === "error"),
        [],
    );
    for (const node of nodes) assert.equal(model.nodeByKey(tree, node.key), node);
});

test("blocks are folded away, and a node shows its heading", async () => {
    const tree = await treeOf(studio, EVERYTHING);
    assert.deepEqual(outline(find(tree, "Unit agent")), [
        "speed = 2", "hp int = 10", "mood Mood", "enemy Unit?", "posts vec2[4]", "slots 2",
        "born", "  self.posts.add self.position",
        "on Hurt(amount, by)", "  set self.hp -= amount", "  set self.enemy = by",
        "  if self.hp <= 0", "    destroy self", "    else", "      interrupt Rest(1s) priority 2 queued",
        "every 1s", "  set self.hp += 1",
        "idle", "  prefer every 250ms",
        "    when self.hp < 3", "      Rest 2s", "    when self.enemy != none", "      Fight self.enemy", "    else", "      Live",
    ]); // prettier-ignore
    assert.deepEqual(
        ["Rest 2s", "interrupt", "let hit", 'Play "horn', "send"].map((label) => find(tree, label).calls),
        ["Rest", "Rest", "Swing", null, null],
    );
    assert.deepEqual(
        ["hp int", "enemy Unit", "import", "race"].map((label) => find(tree, label).comment),
        ["What it can still take.", "The last to hurt it.", "", "The race is over."],
    );
});

test("what cannot be read still shows, with its error, and can be mended", async () => {
    const tree = await treeOf(
        studio,
        "strategy S() {\n    guard {\n        wait 1s\n    }\n    yield now\n    Lost()\n}\n",
    );
    assert.deepEqual(outline(tree.root), [
        "S strategy",
        "  guard",
        "    wait 1s",
        "  unreadable yield now",
        "  Lost",
    ]);
    const troubled = [...model.diagnosticsByNode(tree).keys()].map(
        (key) => model.nodeByKey(tree, key)?.title,
    );
    assert.deepEqual(troubled, ["guard", "unreadable", "Lost"]);
    assert.throws(() => model.wrap(tree, [find(tree, "guard")], template(tree, "loop")), /cannot be read/);
    const better = await edited(studio, tree, model.setSlot(tree, find(tree, "guard"), "condition", "true"));
    const good = await edited(
        studio,
        better,
        model.setSlot(better, find(better, "unreadable"), "text", "fail"),
    );
    assert.equal(
        good.text,
        "strategy S() {\n    guard true {\n        wait 1s\n    }\n    fail\n    Lost()\n}\n",
    );
});

test("a node is found by its line and column, in code points", async () => {
    const tree = await treeOf(studio, '\uFEFFsetup { print("🧟"); fail }\r\nsetup {\r\n\tfail\r\n}');
    assert.deepEqual(model.pointOf(tree, find(tree, "fail")), { line: 1, column: 21 });
    for (const node of nodesWithin(tree.root).slice(1)) {
        const { line, column } = model.pointOf(tree, node);
        assert.equal(model.nodeAtPoint(tree, line, column), node);
    }
    assert.equal(model.nodeAtPoint(tree, 9, 1), tree.root);
});

test("the palette has the project's and the host's strategies, commands and events, with their docs", async () => {
    const tree = await treeOf(
        studio,
        "import stock\n/// Naps.\nstrategy Nap() {}\nhost command Beep()\n/// Ouch.\nevent Hurt()",
    );
    const brief = (title: string): string[] => [
        template(tree, title).source,
        template(tree, title).doc.slice(0, 5),
    ];
    assert.deepEqual(["Nap", "MoveTo", "Beep", "send Hurt", "on Hurt"].map(brief), [
        ["project", "Naps."],
        ["host", "Walks"],
        ["host", ""],
        ["project", "Ouch."],
        ["project", "Ouch."],
    ]);
});

test("every template makes a node that checks, where there is anything for it to use", async () => {
    const tree = await treeOf(
        studio,
        `import stock
event Hurt(amount: int, by: Unit?)
host command Play(sound: string)
enum Mood { calm }
agent Unit: Body { var hp: int; var posts: vec2[4] }
strategy Rest(mood: Mood, time: duration = 1s) for Unit {}
strategy Main(enemy: Unit) for Unit {
    states { state one {} }
    if true {}
    prefer { when true {} }
    utility { score 1 {} }
    pick { weight 1 {} }
}
test "it" {}
`,
    );
    const homes = nodesWithin(tree.root).filter((node) => node.kind !== "STRATEGY");
    const ranked = [find(tree, "one state"), ...homes];
    for (const one of model
        .templates(tree.analysis)
        .filter(({ title }) => !["Main", "import stock"].includes(title))) {
        const parent =
            one.kind === "EXPECT"
                ? find(tree, "test")
                : ranked.find((node) =>
                      model.canPlace(tree, one, { parent: node, index: node.children.length }),
                  );
        assert.ok(parent, one.id);
        const edit = model.insert(tree, one, { parent, index: parent.children.length });
        const result = await edited(studio, tree, edit);
        assert.deepEqual(errorsOf(result), [], one.id);
        assert.equal(model.nodeAt(result, edit.select ?? 0).kind, one.kind, one.id);
    }
});

test("new names are unique", async () => {
    let tree = await treeOf(studio, "");
    for (const title of ["agent", "agent", "strategy", "strategy"])
        tree = await edited(
            studio,
            tree,
            model.insert(tree, template(tree, title), {
                parent: tree.root,
                index: tree.root.children.length,
            }),
        );
    assert.equal(
        tree.text,
        "agent NewAgent {}\n\nagent NewAgent2 {}\n\nstrategy NewStrategy() for NewAgent {}\n\nstrategy NewStrategy2() for NewAgent {}\n",
    );
});

test("a call's form has the callee's parameters, with their types and defaults", async () => {
    const tree = await treeOf(studio, EVERYTHING);
    const brief = (label: string): unknown[] =>
        find(tree, label).slots.map(({ key, text, type, placeholder, isOptional }) => [
            key,
            text,
            type,
            placeholder,
            isOptional,
        ]);
    assert.deepEqual(brief("Rest 2s"), [
        ["name", "Rest", undefined, undefined, false],
        ["argument.time", "2s", "duration", undefined, false],
        ["argument.is_deep", "", "bool", "false", true],
    ]);
    const slot = (label: string, wanted: string): model.Slot | undefined =>
        find(tree, label).slots.find(({ key }) => key === wanted);
    assert.equal(slot("spawn", "argument.hp")?.doc, "What it can still take.");
    assert.deepEqual(slot("spawn", "argument.mood")?.choices, ["Mood.calm", "Mood.wary", "Mood.angry"]);
    assert.deepEqual(slot("goto", "state")?.choices, ["working", "resting"]);
    assert.deepEqual(
        [slot("Rest strategy", "name")?.declares, slot("Rest 2s", "name")?.declares],
        [true, false],
    );
});

const PRELUDE = `event Hurt(amount: int, by: Agent?)
event Bell()
host command Say(text: string, times: int = 1, loud: bool = false)
strategy Go(to: vec2, times: int = 1) {}
agent Orc { var hp: int }
`;

test("a slot writes its part, and adds or removes its clause", async () => {
    const cases: [before: string, key: string, text: string, after: string][] = [
        ["guard a {}", "every", "2 ticks", "guard a every 2 ticks {}"],
        ["guard a every 1s {}", "every", "", "guard a {}"],
        ["timeout 1s {}", "worldTime", "on", "timeout 1s in world time {}"],
        ["wait 1s in world time", "time", "3 ticks", "wait 3 ticks in world time"],
        ["try { fail }", "else", "on", "try { fail } else {}"],
        ["if a {} else if b {} else { fail }", "else", "", "if a {} else if b {}"],
        ["utility every 1s { score 1 {} }", "margin", "0.5", "utility margin 0.5 every 1s { score 1 {} }"],
        ["claim a by cost 2 {}", "queued", "on", "claim a queued by cost 2 {}"],
        ["claim a queued by cost queued {}", "cost", "", "claim a queued {}"],
        ["claim a.b {}", "name", "c", "claim c = a.b {}"],
        ["with a {}", "agent", "self.b", "with a = self.b {}"],
        ["for i in 0..3 {}", "end", "", "for i in 0 {}"],
        ["let a = 1", "var", "on", "var a = 1"],
        ["let a = 1", "type", "float", "let a: float = 1"],
        ["await Hurt from a", "part.1", "who", "await Hurt(_, who) from a"],
        ["await Hurt(a, b) where a > 1", "from", "c", "await Hurt(a, b) from c where a > 1"],
        ["on Hurt(a, b) {}", "name", "Bell", "on Bell {}"],
        ["listen Bell keep 2", "from", "a", "listen Bell from a keep 2"],
        ["emit Bell()", "name", "Hurt", "emit Hurt(0, self)"],
        ['Say("a", 2, true)', "argument.times", "", 'Say("a", loud: true)'],
        ['Say("a")', "argument.loud", "true", 'Say("a", loud: true)'],
        ['Say("a", 2)', "name", "Go", "Go(vec2(0, 0), times: 2)"],
        ['Say("a")', "argument.text", 'a "b" {c', 'Say("a ""b"" {{c")'],
        ['Say("a")', "argument.text", "{self.name}", "Say(self.name)"],
        ['print("a")', "text", '"{self.hp}" } {a == "b"}', 'print("""{self.hp}"" }} {a == "b"}")'],
        ["spawn Orc()", "argument.hp", "3", "spawn Orc(hp: 3)"],
        ["spawn Orc()", "doing", "Go", "spawn Orc() doing Go(vec2(0, 0))"],
        ["spawn Orc() only doing Go(a)", "doing", "", "spawn Orc()"],
        ["order queued to Go(a) overriding 1", "queued", "on", "order queued to Go(a) queued overriding 1"],
        ["interrupt Go(a) queued", "manner", "replacing", "interrupt Go(a) replacing"],
        ["expect a within 1s", "for", "2s", "expect a for 2s"],
        ["a.add(1)", "name", "clear", "a.clear()"],
        ["wait until a // why\n        and b", "condition", "c", "// why\n    wait until c"],
    ];
    const around = (code: string): string => `${PRELUDE}strategy S() {\n    ${code}\n}\n`;
    for (const [code, key, text, wanted] of cases) {
        const tree = await treeOf(studio, around(code));
        const node = find(tree, "S strategy").children[0] ?? assert.fail(code);
        assert.equal((await edited(studio, tree, model.setSlot(tree, node, key, text))).text, around(wanted));
    }
});

test("a declaration's heading is edited in its form", async () => {
    const cases: [before: string, key: string, text: string, after: string][] = [
        ["strategy S() for A {}", "result", "int", "strategy S() -> int for A {}"],
        ["strategy S() -> int {}", "for", "A", "strategy S() -> int for A {}"],
        ["strategy S(a: int) {}", "parameter.new", "b", "strategy S(a: int, b: int) {}"],
        ["event E(a: int, b: int)", "parameter.0.name", "", "event E(b: int)"],
        ["event E(a: int)", "parameter.0.default", "3", "event E(a: int = 3)"],
        ["host fn f() -> int reads nothing", "prefix", "", "fn f() -> int {}"],
        ["host strategy S()", "body", "on", "host strategy S() {}"],
        ["agent A {}", "base", "Body", "agent A: Body {}"],
        ["agent A {}", "prefix", "private", "private agent A {}"],
        ["import stock", "name", "a b.ploy", 'import "a b.ploy"'],
        ['test "a" {}', "name", '"b" {}', 'test """b"" {{}}" {}'],
    ];
    for (const [code, key, text, wanted] of cases) {
        const tree = await treeOf(studio, code);
        const node = tree.root.children[0] ?? assert.fail(code);
        assert.equal((await edited(studio, tree, model.setSlot(tree, node, key, text))).text, wanted);
    }
});

test("text that would reach out of its slot is refused", async () => {
    const tree = await treeOf(studio, 'strategy S() {\n    let a = 1\n    S()\n    print("a")\n}\n');
    const set = async (label: string, key: string, text: string): Promise<unknown> =>
        edited(studio, tree, model.setSlot(tree, find(tree, label), key, text));
    for (const text of [
        "",
        "1 }",
        "1; fail",
        "1 // a",
        "(1",
        "1)",
        '"a',
        "1, 2",
        "1 +",
        "1 2",
        "b is",
        "if c then",
        "\0",
    ])
        await assert.rejects(set("let", "value", text), model.CannotEdit, text);
    for (const text of ["", "a b", "1a", "else", "é", "a".repeat(101)])
        await assert.rejects(set("let", "name", text), model.CannotEdit, text);
    await assert.rejects(set("let", "type", "int = 2"), model.CannotEdit);
    await assert.rejects(set("print", "text", "a\nb"), model.CannotEdit);
    const swallowing = await treeOf(studio, "strategy S() {\n    let a = 1\n    S()\n}\n");
    const edit = model.setSlot(swallowing, find(swallowing, "let"), "value", "if");
    await assert.rejects(edited(studio, swallowing, edit), model.CannotEdit);
});

test("unfinished text in a slot is completed in that slot's scope", async () => {
    const tree = await treeOf(studio, `${PRELUDE}strategy S() for Orc { await Hurt(amount, by) }`);
    const labels = async (typed: string): Promise<string[]> => {
        const { text, offset } = model.slotDraft(tree, find(tree, "await"), "where", typed, typed.length);
        const { items } = await studio.call("complete", {
            path: "main.ploy",
            drafts: [{ path: "main.ploy", text }],
            offset,
        });
        return items.map(({ label }) => label);
    };
    assert.deepEqual(await labels("amount > self."), ["hp"]);
    assert.deepEqual((await labels("")).slice(0, 2), ["by", "amount"]);
    assert.equal(labelOf(find(tree, "await")), "await Hurt(amount, by)");
});
