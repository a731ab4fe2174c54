// The exact text that edits of a tree's shape leave.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as model from "../src/model";
import type { Edit, Position, Tree } from "../src/model";
import { edited, find, template, treeOf } from "./support/model";
import { startStudio, type Studio } from "./support/studio";

let studio: Studio;
before(async () => void (studio = await startStudio()));
after(() => studio.stop());

type Editor = (tree: Tree) => Edit;

/** "" is the file. */
function place(tree: Tree, label: string, index: number): Position {
    return { parent: label ? find(tree, label) : tree.root, index };
}

const insert =
    (title: string, parent: string, index: number): Editor =>
    (tree) =>
        model.insert(tree, template(tree, title), place(tree, parent, index));
const move =
    (label: string, parent: string, index: number): Editor =>
    (tree) =>
        model.move(tree, find(tree, label), place(tree, parent, index));
const paste =
    (text: string, parent: string, index: number): Editor =>
    (tree) =>
        model.paste(tree, text, place(tree, parent, index));
const remove =
    (...labels: string[]): Editor =>
    (tree) =>
        model.remove(
            tree,
            labels.map((label) => find(tree, label)),
        );
const wrap =
    (title: string, ...labels: string[]): Editor =>
    (tree) =>
        model.wrap(
            tree,
            labels.map((label) => find(tree, label)),
            template(tree, title),
        );
const unwrap =
    (label: string): Editor =>
    (tree) =>
        model.unwrap(tree, find(tree, label));
const comment =
    (label: string, text: string): Editor =>
    (tree) =>
        model.setComment(tree, find(tree, label), text);

async function expectTexts(
    cases: [before: string, editor: Editor, after: string][],
    around = (code: string): string => code,
): Promise<void> {
    for (const [text, editor, wanted] of cases) {
        const tree = await treeOf(studio, around(text));
        assert.equal((await edited(studio, tree, editor(tree))).text, around(wanted));
    }
}

const inStrategy = (code: string): string => `strategy S() {\n${code.replace(/^(?=.)/gm, "    ")}\n}\n`;

test("a block on one line opens up for a new child, and closes when it is empty", () =>
    expectTexts(
        [
            ["loop {}", insert("fail", "loop", 0), "loop {\n    fail\n}"],
            [
                "loop { if a { A(); B() } }",
                insert("fail", "if", 1),
                "loop {\n    if a {\n        A()\n        fail\n        B()\n    }\n}",
            ],
            ["loop { A(); B(); C() }", remove("B"), "loop { A(); C() }"],
            ["loop { A(); B(); C() }", remove("A", "C"), "loop { B() }"],
            ["loop { A() }", remove("A"), "loop {}"],
            ["loop {\n    A()\n}", remove("A"), "loop {}"],
            ["loop { A() }", move("A", "S", 0), "A()\nloop {}"],
            [
                "loop { A(); try { B() } }",
                move("A", "try", 1),
                "loop {\n    try {\n        B()\n        A()\n    }\n}",
            ],
            ["A(); B(); C()", remove("B"), "A()\nC()"],
        ],
        inStrategy,
    ));

test("an else if chain keeps its layout", () =>
    expectTexts(
        [
            [
                "if a {\n    A()\n} else {\n    B()\n}",
                insert("else if", "if", 1),
                "if a {\n    A()\n} else if true {}\nelse {\n    B()\n}",
            ],
            [
                "if a { A() } else { B() }",
                insert("fail", "if", 1),
                "if a {\n    A()\n    fail\n} else { B() }",
            ],
            [
                "if a { A() } else { B() }",
                insert("fail", "else", 0),
                "if a { A() }\nelse {\n    fail\n    B()\n}",
            ],
            [
                "if a {} else if b { B() } else if c { C() }",
                move("else if c", "if", 0),
                "if a {} else if c { C() } else if b { B() }",
            ],
            [
                "if a {\n    A()\n} else if b {\n    B()\n} else {\n    C()\n}",
                remove("else if"),
                "if a {\n    A()\n} else {\n    C()\n}",
            ],
            [
                "if a {}\nprefer {\n    when b { B() }\n    else {}\n}",
                move("when", "if", 0),
                "if a {} else if b { B() }\nprefer {\n    else {}\n}",
            ],
            ["if a { A() } // Mostly.\nelse { B() }", remove("else"), "if a { A() } // Mostly."],
        ],
        inStrategy,
    ));

test("a node's own comments travel with it, and no others", () =>
    expectTexts(
        [
            [
                "// A's.\nA() // Too.\nloop {}",
                move("A", "loop", 0),
                "loop {\n    // A's.\n    A() // Too.\n}",
            ],
            ["// Free.\n\n// A's.\nA() // Too.\nB()", remove("A"), "// Free.\n\nB()"],
            ["A()\n\nB()\n\nC()", remove("B"), "A()\n\nC()"],
            ["loop { // Why.\n    A()\n    // To do.\n}", remove("A"), "loop { // Why.\n    // To do.\n}"],
            ["A()\n// Between.\n\nB()\nC()", remove("A", "B"), "// Between.\n\nC()"],
            [
                "// A's.\nA()\n\nB() // B's.",
                wrap("try", "A", "B"),
                "try {\n    // A's.\n    A()\n\n    B() // B's.\n}",
            ],
            [
                "// Above.\nloop { // Why.\n    A()\n} // After.",
                unwrap("loop"),
                "// Above.\n// Why.\nA()\n// After.",
            ],
            ["loop { A() }", comment("A", "Hm."), "loop {\n    // Hm.\n    A()\n}"],
            ["A() // Old.", comment("A", "New."), "A() // New."],
            ["// Old.\nA()", comment("A", ""), "A()"],
        ],
        inStrategy,
    ));

test("wrapping and unwrapping keep what the statements mean", () =>
    expectTexts(
        [
            ["A()", wrap("prefer", "A"), "prefer {\n    when true {\n        A()\n    }\n}"],
            ["prefer { when a { A() } else {} }", unwrap("prefer"), "A()"],
            [
                "race {\n    loop { A(); B() }\n    C()\n}",
                unwrap("loop"),
                "race {\n    {\n        A()\n        B()\n    }\n    C()\n}",
            ],
        ],
        inStrategy,
    ));

test("declarations and members stand apart or together as people write them", () =>
    expectTexts([
        [
            "// The file.\nimport stock\n",
            insert("agent", "", 1),
            "// The file.\nimport stock\n\nagent NewAgent {}\n",
        ],
        ["// The file.\nimport stock\nagent A {}\n", remove("import"), "// The file.\n\nagent A {}\n"],
        ["// The file.\nimport stock\n", comment("import", "Why."), "// The file.\nimport stock // Why.\n"],
        ["// Only this.", insert("setup", "", 0), "// Only this.\n\nsetup {}"],
        [
            "const A = 1\n\nsetup {}\n",
            insert("constant", "", 1),
            "const A = 1\nconst NEW_CONSTANT = 1.0\n\nsetup {}\n",
        ],
        ["agent A { var a: int }\n", insert("idle", "A", 1), "agent A {\n    var a: int\n\n    idle {}\n}\n"],
        ["enum E { a, b }\n", insert("value", "E", 1), "enum E { a, value, b }\n"],
        ["enum E { a, b }\n", comment("b", "Last."), "enum E {\n    a,\n    /// Last.\n    b,\n}\n"],
        ["agent A {}\n\nagent B {}", move("B", "", 0), "agent B {}\n\nagent A {}"],
        [
            "\uFEFFsetup {\r\n\tfail\r\n}",
            wrap("try", "fail"),
            "\uFEFFsetup {\r\n\ttry {\r\n\t\tfail\r\n\t}\r\n}",
        ],
        [
            "\uFEFFsetup {\r  fail\r}\r",
            insert("agent", "", 0),
            "\uFEFFagent NewAgent {}\r\rsetup {\r  fail\r}\r",
        ],
        ["setup\n{\n  fail\n}\n", insert("print", "setup", 0), 'setup\n{\n  print("Hello")\n  fail\n}\n'],
    ]));

test("pasted text takes the file's indentation and line ends", () => {
    const wanted = "A()\nloop {\n    // Hm.\n    try {\n        B()\n    }\n}";
    return expectTexts(
        [
            [
                "A()",
                paste(
                    "\t\tloop {\r\n\t\t\t// Hm.\r\n\t\t\ttry {\r\n\t\t\t\tB()\r\n\t\t\t}\r\n\t\t}\r\n",
                    "S",
                    1,
                ),
                wanted,
            ],
            ["A()", paste("\n\nloop {\n  // Hm.\n  try {  \n    B()\n  }\n}", "S", 1), wanted],
            [
                "A()",
                paste(
                    "loop {\n            // Hm.\n            try {\n                B()\n            }\n        }",
                    "S",
                    1,
                ),
                wanted,
            ],
            ["A()", paste("B()\n        C()", "S", 0), "B()\nC()\nA()"],
            ["A()", paste("let b = 1\n    + 2", "S", 0), "let b = 1\n    + 2\nA()"],
        ],
        inStrategy,
    );
});

test("a wrap only adds to the lines inside it, so that marks in them stay", async () => {
    const tree = await treeOf(studio, inStrategy("A()\nloop {\n    B()\n}"));
    const { changes } = wrap("try", "A", "loop")(tree);
    assert.deepEqual(
        changes.filter(({ from, to }) => from < to),
        [],
    );
});

test("an edit that cannot be made says why", async () => {
    const tree = await treeOf(
        studio,
        "agent A { idle {} }\nstrategy S() {\n    loop { B() }\n    if a { C() } else { D() }\n    pick { weight 1 {} }\n    fail\n}\n",
    );
    const cases: [Editor, RegExp][] = [
        [move("loop", "loop", 0), /inside itself/],
        [move("loop", "", 0), /belongs in code/],
        [move("weight", "if", 1), /another kind/],
        [move("else", "loop", 0), /Only `if`/],
        [move("fail", "if", 2), /comes last/],
        [insert("idle", "A", 0), /already one `idle`/],
        [insert("wait", "fail", 0), /no children/],
        [wrap("try", "loop", "pick"), /next to each other/],
        [wrap("wait", "fail"), /cannot go around/],
        [wrap("try", "idle"), /Only statements/],
        [unwrap("if"), /several branches/],
        [paste("agent B {}", "loop", 0), /top of a file/],
        [paste("A() }", "loop", 0), /closes nothing/],
        [paste(" // Nothing.\n", "loop", 0), /no script/],
        [paste("Dear all, hello", "loop", 0), /not be readable/],
        [paste("let a = 1 +", "S", 3), /swallow the `fail`/],
    ];
    for (const [editor, reason] of cases)
        await assert.rejects(async () => edited(studio, tree, editor(tree)), reason);
});
