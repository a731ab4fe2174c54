// The parts of the editor that need no browser: exact bytes, following statements, and the layout.
import { history, redo, undo } from "@codemirror/commands";
import { EditorState, type Transaction } from "@codemirror/state";
import assert from "node:assert/strict";
import { test } from "node:test";

import { exactText, keepExact, offsetIn, plainText, positionsIn } from "../src/editor/files/exact";
import { follow } from "../src/editor/files/follow";
import { layOut, overlap } from "../src/editor/tree/layout";
import type { Tree, TreeNode } from "../src/model";

/** Gives a whole number below its argument. */
function seeded(seed: number): (limit: number) => number {
    let state = seed;
    return (limit) => (state = (state * 48271) % 0x7fffffff) % limit;
}

function open(text: string): EditorState {
    return EditorState.create({ doc: plainText(text), extensions: [history(), keepExact(text)] });
}

const AWKWARD = [
    "",
    "\uFEFF",
    "a",
    "a\r\n",
    "\uFEFFa\r\n\tb\n\n🙂\rc\r\r\nd",
    "\n\r\n\r",
    "\uFEFF\uFEFFa \t",
];

test("a text comes back from its document with every byte", () => {
    for (const text of AWKWARD) assert.equal(exactText(open(text)), text);
});

test("offsets in a text and positions in its document name the same characters", () => {
    for (const text of AWKWARD) {
        const plain = plainText(text);
        for (let position = 0; position <= plain.length; position++) {
            const offset = offsetIn(text, position);
            assert.equal(plainText(text.slice(0, offset)), plain.slice(0, position));
            assert.equal(positionsIn(text)(offset), position);
        }
    }
});

test("a new line ends as the line does in which it is typed", () => {
    const changes = [1, 3, 5].map((from) => ({ from, insert: "\nx" }));
    assert.equal(exactText(open("a\r\nb\nc").update({ changes }).state), "a\r\nx\r\nb\nx\nc\nx");
    const emptied = open("a\r\nb").update({ changes: { from: 0, to: 3 } }).state;
    assert.equal(exactText(emptied.update({ changes: { from: 0, insert: "x\ny" } }).state), "x\r\ny");
});

test("after any typing the text has the document's lines, and undo and redo restore the bytes", () => {
    const random = seeded(7);
    for (let round = 0; round < 200; round++) {
        const text = AWKWARD[4] ?? "";
        let state = open(text);
        for (let step = 0; step < 8; step++) {
            const from = random(state.doc.length + 1);
            const to = Math.min(from + random(4), state.doc.length);
            const insert = ["", "x", "\n", "y\n\nz"][random(4)];
            state = state.update({ changes: { from, to, insert }, userEvent: "input.type" }).state;
            assert.equal(plainText(exactText(state)), state.doc.toString());
        }
        const typed = exactText(state);
        const dispatch = (step: Transaction): void => void (state = step.state);
        while (undo({ state, dispatch }));
        assert.equal(exactText(state), text);
        while (redo({ state, dispatch }));
        assert.equal(exactText(state), typed);
    }
});

/** Both texts have a `@` before the statement, unless it has gone. */
function assertFollows(before: string, after: string): void {
    const spotOf = (text: string): { line: number; column: number } => {
        const lines = plainText(text.slice(0, text.indexOf("@"))).split("\n");
        return { line: lines.length, column: [...(lines.at(-1) ?? "")].length + 1 };
    };
    const found = follow(before.replace("@", ""), after.replace("@", ""), spotOf(before));
    assert.deepEqual(found, after.includes("@") ? spotOf(after) : null, after);
}

test("a statement is followed as lines come and go, and as it is wrapped, moved or rewritten", () => {
    const before = "idle {\n    Look()\n    @wait 1s\n    Walk()\n}\n";
    assertFollows(before, "idle {\n    Look()\n    wait 2s\n    @wait 1s\n    Walk()\n}\n");
    assertFollows(before, "\uFEFFidle {\r\n\t@wait 1s\r\n}");
    assertFollows(before, "idle {\n    Look()\n    loop {\n        @wait 1s\n    }\n    Walk()\n}\n");
    assertFollows(before, "idle {\n    Look()\n    Walk()\n}\nborn {\n  @wait 1s\n}\n");
    assertFollows(before, "idle {\n    Look()\n    @wait 5 ticks\n    Walk()\n}\n");
    assertFollows(before, "idle {\n    Look()\n    Run()\n    @wait 3s\n    Walk()\n}\n");
    assertFollows(before, "idle {\n    Look()\n    Walk()\n}\n");
});

test("a statement that shares its line is followed too", () => {
    const before = 'idle { print("🙂"); @Walk() }\n';
    assertFollows(before, 'idle { print("🙂🙂"); @Walk() }\n');
    assertFollows(before, 'idle {\n    print("🙂")\n    @Walk()\n    Rest()\n}\n');
});

function randomNode(random: (limit: number) => number, parent: TreeNode | null, depth: number): TreeNode {
    const words = {
        title: "t".repeat(1 + random(20)),
        detail: "d".repeat(random(3) * random(40)),
        comment: "",
    };
    const node = { ...words, parent, takes: "statement", children: [] } as Partial<TreeNode> as TreeNode;
    node.children = Array.from({ length: parent ? random(depth + 1) : 4 }, () =>
        randomNode(random, node, depth - 1),
    );
    return node;
}

test("no cards overlap, siblings keep their order, and children lie beyond their parent", () => {
    const random = seeded(3);
    for (let round = 0; round < 20; round++) {
        const tree = { root: randomNode(random, null, 5) } as Tree;
        const isRight = round % 2 === 0;
        const cards = [
            ...layOut(tree, new Set(), isRight ? "right" : "down", (text) => 7 * text.length).cards.values(),
        ];
        cards.forEach((card, index) => {
            for (const earlier of cards.slice(0, index)) {
                assert.ok(!overlap(card, earlier));
                if (earlier === card.parent) assert.ok(isRight ? card.x > earlier.x : card.y > earlier.y);
                if (earlier.parent === card.parent)
                    assert.ok(isRight || !card.parent ? card.y > earlier.y : card.x > earlier.x);
            }
        });
    }
});
