// What the compiler tells the editor.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { applyEdit, buildTree, rename } from "../src/model";
import { nodesWithin, syntaxWithin } from "../src/model/syntax";
import type { Analysis, Diagnostic, References } from "../src/protocol/language";
import { ploy, repository, startStudio, type Studio } from "./support/studio";

const EVERYTHING = readFileSync(join(repository, "studio/tests/scripts/everything.ploy"), "utf8");

const FILES = {
    "game.ploy":
        'import "minds/orc.ploy"\nimport "shared.ploy"\nsetup { spawn Orc(hp: 1) doing Roar(times: 2) }\n',
    "minds/orc.ploy": `import "../shared.ploy"
agent Orc {
    var hp: int = HEALTH
    on Hit(by) { self.hp -= 1; with by { send Hit(self) to by } }
}
/// Scares everyone.
strategy Roar(times: int = 1) for Orc { guard tick() > times { emit Noise() } }
`,
    "shared.ploy": "const HEALTH = 3\nevent Hit(by: Orc?)\nevent Noise()\n",
    "alone.ploy": 'import "shared.ploy"\nagent Orc {}\n',
    "ring/a.ploy": 'import "b.ploy"\n',
    "ring/b.ploy": 'import "a.ploy"\n',
    "mistaken.ploy": 'const A = 1 +\nagent X { var a: nothing }\n// é🧟\nfn f() { print("🧟"); Unknown() }\n',
    "careless.ploy": "fn f() { let unused = 1 }\n",
    "huge.ploy": "event Big(a: vec3[200])\nsetup { emit Big([]) }\n",
    "unlike.ploy": 'import stock\nimport "gone.ploy"\n',
};

let studio: Studio;
before(async () => void (studio = await startStudio({ files: FILES })));
after(() => studio.stop());

function analyse(text: string, path = "draft.ploy"): Promise<Analysis> {
    return studio.call("analyse", { path, drafts: [{ path, text }] });
}

/** At the `|`. */
async function labelsAt(marked: string): Promise<string[]> {
    const [path, offset, text] = ["draft.ploy", marked.indexOf("|"), marked.replace("|", "")];
    const { items } = await studio.call("complete", { path, drafts: [{ path, text }], offset });
    return items.map(({ label }) => label);
}

test("a file is checked as part of the largest program that has it", async () => {
    const rootOf = async (path: string): Promise<string> =>
        (await studio.call("analyse", { path, drafts: [] })).root;
    assert.equal(await rootOf("minds/orc.ploy"), "game.ploy");
    assert.equal(await rootOf("shared.ploy"), "game.ploy");
    assert.equal(await rootOf("alone.ploy"), "alone.ploy");
    assert.equal(await rootOf("ring/b.ploy"), "ring/b.ploy");
});

test("drafts stand in for files, in imports and in the search for the root", async () => {
    const drafts = [
        { path: "shared.ploy", text: FILES["shared.ploy"].replace("HEALTH", "VIGOUR") },
        { path: "new.ploy", text: 'import "game.ploy"' },
    ];
    const { root, diagnostics } = await studio.call("analyse", { path: "shared.ploy", drafts });
    assert.equal(root, "new.ploy");
    assert.deepEqual(
        diagnostics.map(({ path, code }) => [path, code]),
        [["minds/orc.ploy", "unknown-name"]],
    );
});

test("the diagnostics are those of ploy check, with those that only loading finds", async () => {
    for (const path of ["mistaken.ploy", "careless.ploy", "huge.ploy", "ring/a.ploy"]) {
        const { stdout } = spawnSync(ploy, ["check", "--json", path], {
            cwd: studio.folder,
            encoding: "utf8",
        });
        const brief = ({ line, column, severity, code, message, hint }: Diagnostic): unknown[] => [
            line,
            column,
            severity,
            code,
            message,
            hint,
        ];
        const wanted = (JSON.parse(stdout) as { diagnostics: Diagnostic[] }).diagnostics;
        assert.ok(wanted.length, path);
        assert.deepEqual(
            (await studio.call("analyse", { path, drafts: [] })).diagnostics.map(brief),
            wanted.map(brief),
        );
    }
});

test("only an error of syntax in the file itself keeps it from parsing", async () => {
    assert.equal((await studio.call("analyse", { path: "unlike.ploy", drafts: [] })).parses, true);
    assert.equal((await analyse('import "mistaken.ploy"')).parses, true);
    assert.equal((await studio.call("analyse", { path: "mistaken.ploy", drafts: [] })).parses, false);
});

test("offsets count UTF-16 units in the exact text", async () => {
    const text = '\uFEFF// é 🧟\r\nsetup {\r\n\tprint("🧟€"); Missing() // ü\r}';
    const { tree, comments, diagnostics, tokens } = await analyse(text);
    const slice = ({ from, to }: { from: number; to: number }): string => text.slice(from, to);
    assert.deepEqual(comments.map(slice), ["// é 🧟", "// ü"]);
    assert.deepEqual(tree.items?.[0]?.body?.items?.map(slice), ['print("🧟€")', "Missing()"]);
    assert.deepEqual(diagnostics.map(slice), ["Missing"]);
    assert.deepEqual([tokens[0], tokens.at(-1)], [text.indexOf("setup"), text.length]);
});

test("declarations have their docs, members and defaults, wherever they come from", async () => {
    const { declarations } = await analyse(
        'import stock\nimport "minds/orc.ploy"\n/// Beeps.\nhost command Beep()',
    );
    const named = (wanted: string): object | undefined => declarations.find(({ name }) => name === wanted);
    const from = FILES["minds/orc.ploy"].indexOf("strategy");
    assert.deepEqual(named("Roar"), {
        kind: "strategy",
        name: "Roar",
        doc: "Scares everyone.",
        isHost: false,
        path: "minds/orc.ploy",
        base: "Orc",
        range: { from, to: FILES["minds/orc.ploy"].length - 1 },
        members: [{ name: "times", type: "int", default: "1", doc: "" }],
    });
    const [beep, moveTo] = ["Beep", "MoveTo"].map((wanted) =>
        declarations.find(({ name }) => name === wanted),
    );
    assert.deepEqual([beep?.isHost, beep?.doc, beep?.path], [true, "Beeps.", "draft.ploy"]);
    assert.deepEqual([moveTo?.isHost, moveTo?.path, moveTo?.members[0]?.type], [true, null, "vec2"]);
    assert.match(moveTo?.doc ?? "", /^Walks/);
});

test("a half-written file has a tree whose parts lie in their wholes, with a form for each", async () => {
    const cuts = Array.from({ length: 40 }, (_, index) =>
        Math.floor((EVERYTHING.length * (index + 0.5)) / 40),
    );
    for (const cut of cuts) {
        for (const text of [EVERYTHING.slice(0, cut), EVERYTHING.slice(0, cut) + EVERYTHING.slice(cut + 9)]) {
            const analysis = await analyse(text);
            for (const whole of syntaxWithin(analysis.tree))
                for (const { from, to } of syntaxWithin(whole))
                    assert.ok(whole.from <= from && from <= to && to <= whole.to);
            for (const { slots } of nodesWithin(buildTree(text, analysis).root))
                assert.ok(slots.every(({ range }) => range.from <= range.to));
            await labelsAt(`${text.slice(0, cut).replaceAll("|", " ")}|${text.slice(cut)}`);
        }
    }
});

test("the deepest text is answered", async () => {
    const text = `setup ${"{ ".repeat(150)} let a = ${"(".repeat(300)}b${".c".repeat(5000)}.|`;
    assert.equal((await analyse(text)).parses, false);
    assert.deepEqual(await labelsAt(text), []);
    const legal = `setup ${"{ ".repeat(100)} let _a = ${"-".repeat(240)}1 ${"}".repeat(100)}`;
    assert.equal((await analyse(legal)).parses, true);
});

test("a malformed request is refused with its cause", async () => {
    const good = { path: "game.ploy", drafts: [], offset: 0 };
    for (const bad of [{ drafts: 3 }, { drafts: [{ path: "a.ploy" }] }, { offset: -1 }, { offset: "1" }])
        await assert.rejects(studio.call("complete", { ...good, ...bad } as typeof good), {
            code: "malformed",
        });
    await assert.rejects(studio.call("analyse", { path: "gone.ploy", drafts: [] }), { code: "missing" });
    assert.ok((await studio.call("complete", { ...good, offset: 1e15 })).items.length);
});

const WORLD = `enum Mood { calm, wary }
const SIGHT = 4
event Hurt(amount: int, by: Unit?)
host command Play(sound: string)
agent Body { var position: vec2 }
agent Unit: Body { var mood: Mood; var friends: Unit?[4] }
agent Rock {}
strategy Rest(mood: Mood, time: duration = 1s) for Unit {}
strategy Roll() for Rock {}
fn nearest() -> Unit? { return none }
`;

const inCode = (code: string): string => `${WORLD}strategy Main(enemy: Unit) for Unit {\n    ${code}\n}\n`;

test("after a dot come the members of what is before it", async () => {
    const fields = ["mood", "friends", "position"];
    const cases: [string, string[]][] = [
        ["self.|", fields],
        ["self.mo|\n    wait 1s", fields],
        ["if enemy.|", fields],
        ['print("🧟 {enemy.|}")', fields],
        ["self.position.|", ["x", "y"]],
        ["let a = (self.position * 2).|", ["x", "y"]],
        ["self.friends[0].|", fields],
        ["nearest().|", fields],
        ["self.friends.|", ["count", "add", "remove", "remove_at", "clear", "contains"]],
        ["guard self.mood == Mood.| { wait 1s }", ["calm", "wary"]],
        ["let Mood = self\n    Mood.|", fields],
        ["self.mood.|", []],
    ];
    for (const [code, wanted] of cases) assert.deepEqual(await labelsAt(inCode(code)), wanted, code);
});

test("a word that needs a kind of name gets only those", async () => {
    const cases: [string, string[]][] = [
        ["send |", ["Destroyed", "Hurt"]],
        ["await Hu|", ["Destroyed", "Hurt"]],
        ["interrupt |", ["Rest", "Main"]],
        ["order enemy to |", ["Rest", "Roll", "Main"]],
        ["spawn |", ["Agent", "Body", "Unit", "Rock"]],
        ["if enemy is not |", ["Agent", "Body", "Unit", "Rock"]],
        ["spawn Body(|)", ["position: "]],
        ["states { state a { goto | } state b {} }", ["a", "b"]],
        ["prefer {\n        |\n    }", ["when", "else"]],
        ["let |", []],
        ["on Hurt(|) {}", []],
        ["// self.|", []],
        ['print("self.|")', []],
    ];
    for (const [code, wanted] of cases) assert.deepEqual(await labelsAt(inCode(code)), wanted, code);
});

test("completion offers what is in scope, and nothing that is not", async () => {
    const cases: [text: string, offered: string, withheld: string][] = [
        [
            inCode("let a = 1\n    let b = |\n    let c = 3"),
            "a enemy SIGHT self self.mood nearest min",
            "b c Rest while sender oldest",
        ],
        [inCode("{ let a = 1 }\n    wait |"), "enemy until", "a"],
        [inCode("for i in 0..3 { if | {} }"), "i", ""],
        [inCode("for i in 0..| {}"), "enemy", "i"],
        [inCode("with other = nearest() {} else { wait | }"), "enemy", "other"],
        [inCode("claim other = nearest() by cost | {}"), "other", ""],
        [inCode("try {} else { if | }"), "reason", ""],
        [inCode("try { if | } else {}"), "enemy", "reason"],
        [inCode("await Hurt(amount, _) where |"), "amount sender", "_"],
        [inCode("await Hurt(amount, _)\n    wait |"), "amount", "sender"],
        [inCode("on Hurt(amount, by) { if | }"), "amount by sender enemy", ""],
        [inCode("on Hurt(amount, by) { | }"), "Play interrupt", "Rest"],
        [inCode("var a = 1; let b = 2\n    |"), "a Rest Play guard self", "b Roll nearest agent"],
        [inCode("Rest(Mood.calm, |)"), "time: enemy", "Mood.calm"],
        [inCode("send Hurt(1, self) |"), "to", "enemy"],
        [inCode("var a: |"), "int Mood Unit", "enemy"],
        [`${WORLD}strategy Open(a: int) {\n    loop {\n        let b = 1\n        wait |`, "a b", ""],
        [`${WORLD}fn f() { if | }`, "SIGHT", "self"],
        [`${WORLD}test "t" { let a = 1; expect | }`, "a oldest raised", "self"],
        [`${WORLD}agent Orc: Unit {\n    |\n}`, "var idle mood", "guard"],
        [`${WORLD}agent Orc: |`, "Unit", "int"],
        [`${WORLD}strategy S(a: |) {}`, "int Unit", "SIGHT"],
        [`${WORLD}strategy S() for |`, "Unit", "int"],
        [`${WORLD}const B = |`, "SIGHT min", "tick nearest"],
        [`${WORLD}|`, "agent strategy import", "guard"],
    ];
    for (const [text, offered, withheld] of cases) {
        const labels = (await labelsAt(text)).map((label) => label.trim());
        const what = text.slice(WORLD.length);
        assert.deepEqual(
            offered.split(" ").filter((label) => !labels.includes(label)),
            [],
            what,
        );
        assert.deepEqual(
            withheld.split(" ").filter((label) => labels.includes(label)),
            [],
            what,
        );
    }
});

test("the values of an enum come first where one is wanted", async () => {
    for (const code of [
        "if self.mood == |",
        "self.mood = |",
        "Rest(|)",
        "Rest(time: 1s, mood: |)",
        "var m: Mood = |",
    ])
        assert.deepEqual((await labelsAt(inCode(code))).slice(0, 2), ["Mood.calm", "Mood.wary"], code);
});

function referencesIn(path: keyof typeof FILES, word: string): Promise<References> {
    return studio.call("references", { path, drafts: [], offset: FILES[path].indexOf(word) });
}

test("a rename reaches every use in every file, and no other name", async () => {
    const renamed = async (path: keyof typeof FILES, word: string): Promise<Record<string, string>> => {
        const edits = [...rename(await referencesIn(path, word), "fresh")];
        return Object.fromEntries(
            edits.map(([file, edit]) => [file, applyEdit(FILES[file as typeof path], edit)]),
        );
    };
    const replaced = (word: string, ...paths: (keyof typeof FILES)[]): Record<string, string> =>
        Object.fromEntries(
            paths.map((path) => [path, FILES[path].replace(new RegExp(`\\b${word}\\b`, "g"), "fresh")]),
        );
    assert.deepEqual(
        await renamed("game.ploy", "Orc("),
        replaced("Orc", "game.ploy", "minds/orc.ploy", "shared.ploy"),
    );
    assert.deepEqual(await renamed("minds/orc.ploy", "hp"), replaced("hp", "game.ploy", "minds/orc.ploy"));
    assert.deepEqual(
        await renamed("minds/orc.ploy", "times"),
        replaced("times", "game.ploy", "minds/orc.ploy"),
    );
    assert.deepEqual(await renamed("minds/orc.ploy", "by"), replaced("by", "minds/orc.ploy"));
    assert.deepEqual(await renamed("shared.ploy", "Hit"), replaced("Hit", "minds/orc.ploy", "shared.ploy"));
});

test("a rename is refused if the name is taken, or is the host's, or a use could be missed", async () => {
    const at = (marked: string): Promise<References> =>
        studio.call("references", {
            path: "d.ploy",
            drafts: [{ path: "d.ploy", text: marked.replace("|", "") }],
            offset: marked.indexOf("|"),
        });
    const cases: [string, string, RegExp][] = [
        ['fn f(a: int) { let |b = 1; print("{a} {b}") }', "a", /already/],
        ["const |A = 1\nfn f(b: int) -> int { return A + b }", "b", /already/],
        ["agent A { var |x: int }\nagent B: A { var y: int }", "y", /already/],
        ["fn |f() {}", "min", /already/],
        ["fn |f() {}", "self", /reserved/],
        ["import stock\nagent A: |Body {}", "B", /not the script's/],
        ["host command Play(|sound: string)", "s", /not the script's/],
        ["const |A = 1\nconst B = = A", "C", /cannot be read/],
        ["| const A = 1", "C", /no name/],
    ];
    for (const [text, name, reason] of cases) {
        const references = await at(text);
        assert.throws(() => rename(references, name), reason, text);
    }
});

test("the dependencies have each relation, loose end and polled condition", async () => {
    const { types, edges, unheard, unraised, polled } = await studio.call("dependencies", {
        path: "shared.ploy",
        drafts: [],
    });
    assert.deepEqual(types, ["Orc", "(setup)"]);
    assert.deepEqual(
        edges.map(({ from, kind, details, to }) => `${from} ${kind} ${details.join()} ${to}`),
        ["Orc holds  Orc", "Orc sends Hit Orc", "(setup) spawns Roar Orc"],
    );
    assert.deepEqual(edges[1]?.places, [{ path: "minds/orc.ploy", line: 4 }]);
    assert.deepEqual([unheard, unraised], [["Noise"], []]);
    assert.deepEqual(polled, [
        { path: "minds/orc.ploy", line: 7, condition: "guard tick() > times", reason: "calls tick()" },
    ]);
    await assert.rejects(studio.call("dependencies", { path: "mistaken.ploy", drafts: [] }), {
        code: "errors",
    });
});
