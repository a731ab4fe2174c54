// The parts of the debugger that need no browser.
import assert from "node:assert/strict";
import { test } from "node:test";

import { layOutBars } from "../src/debugger/dock/bars";
import { layOutGraph } from "../src/debugger/dock/graph";
import { Pacer } from "../src/debugger/session/pacer";
import { breakpointOf, matchScripts, pointOf, resolveImport } from "../src/debugger/session/scripts";
import type { Run } from "../src/protocol/game";

function pairs(names: string[], paths: string[]): Record<string, string> {
    const scripts = matchScripts(
        names.map((name) => ({ name, text: "" })),
        paths.map((path) => ({ path, text: "" })),
    );
    return Object.fromEntries(scripts.map(({ name, path }) => [name, path]));
}

test("a game's files are found in the project by their common ending", () => {
    assert.deepEqual(pairs(["peon.ploy", "stock"], ["minds/peon.ploy", "minds/old_peon.ploy"]), {
        "peon.ploy": "minds/peon.ploy",
    });
    assert.deepEqual(pairs(["C:\\game\\b\\main.ploy", "/game/a/main.ploy"], ["a/main.ploy", "b/main.ploy"]), {
        "C:\\game\\b\\main.ploy": "b/main.ploy",
        "/game/a/main.ploy": "a/main.ploy",
    });
});

test("a file of the project stands for one file of the game at most", () => {
    assert.deepEqual(pairs(["x/main.ploy", "x/a/main.ploy"], ["a/main.ploy"]), {
        "x/a/main.ploy": "a/main.ploy",
    });
});

test("of two files with the game's name, the one with its text is meant", () => {
    const saved = [
        { path: "old/a.ploy", text: "// old\n" },
        { path: "newer/a.ploy", text: "\uFEFF// new\r\n" },
    ];
    assert.deepEqual(matchScripts([{ name: "a.ploy", text: "// new\n" }], saved), [
        { name: "a.ploy", path: "newer/a.ploy", isSame: true },
    ]);
});

test("no place or breakpoint passes between texts that differ", () => {
    const scripts = matchScripts([{ name: "a.ploy", text: "x" }], [{ path: "a.ploy", text: "\nx" }]);
    assert.equal(pointOf(scripts, { file: "a.ploy", line: 1, column: 1 }), null);
    assert.equal(breakpointOf(scripts, { path: "a.ploy", line: 2, column: 1 }), null);
});

test("an import is named from the folder of its importer", () => {
    assert.equal(resolveImport("night.ploy", "./new.ploy"), "new.ploy");
    assert.equal(resolveImport("/game/minds/night.ploy", "../lib//new.ploy"), "/game/lib/new.ploy");
    assert.equal(resolveImport("../night.ploy", "../new.ploy"), "../../new.ploy");
});

function run(name: string, parent: number | null, start: number | null, end: number | null): Run {
    return { name, parent, start, end, depth: 0, outcome: null, ending: null, covered: [] };
}

test("bars lie under their parents, and what runs side by side gets rows of its own", () => {
    const { bars, rows } = layOutBars([
        run("idle", null, null, null),
        run("Gather", 0, 1, null),
        run("Beware", 0, 1, null),
        run("Fetch", 1, 1, 9),
        run("MoveTo", 3, 1, 9),
        run("Grab", 3, 9, 9),
        run("Deliver", 1, 9, null),
        run("Flee", null, 12, 15),
    ]);
    assert.deepEqual(Object.fromEntries(bars.map((bar) => [bar.run.name, bar.row])), {
        idle: 0,
        Gather: 1,
        Fetch: 2,
        Deliver: 2,
        MoveTo: 3,
        Grab: 3,
        Beware: 4,
        Flee: 5,
    });
    assert.equal(rows, 6);
});

test("runs that begin and end in one tick do not hide each other", () => {
    const { bars } = layOutBars([run("A", null, 4, 4), run("B", null, 4, 4), run("C", null, 5, 5)]);
    assert.deepEqual(
        bars.map(({ row }) => row),
        [0, 1, 0],
    );
});

test("the graph has one arrow for a pair of types, whatever they are called", () => {
    const edge = { details: [], places: [] };
    const { nodes, arrows } = layOutGraph(
        ["constructor", "__proto__"],
        [
            { ...edge, from: "constructor", to: "__proto__", kind: "reads" },
            { ...edge, from: "constructor", to: "__proto__", kind: "holds" },
            { ...edge, from: "__proto__", to: "__proto__", kind: "counts" },
        ],
    );
    assert.deepEqual(
        arrows.map(({ kinds }) => kinds),
        [["reads", "holds"], ["counts"]],
    );
    assert.ok(nodes[0] && nodes[1] && nodes[0].x < nodes[1].x);
    assert.doesNotMatch(arrows.map(({ path }) => path).join(), /NaN|undefined/);
});

test("requests that come while a question is in flight make one more question", async () => {
    const flights: (() => void)[] = [];
    const pacer = new Pacer(() => new Promise((land) => flights.push(land)));
    // Timers of one length fire in the order in which they were set.
    const settle = async (): Promise<void> => {
        for (let turn = 0; turn < 3; turn++) await new Promise((wake) => setTimeout(wake));
    };
    pacer.now();
    await settle();
    for (let request = 0; request < 5; request++) pacer.now();
    await settle();
    assert.equal(flights.length, 1);

    flights[0]?.();
    await settle();
    flights[1]?.();
    await settle();
    assert.equal(flights.length, 2);
});
