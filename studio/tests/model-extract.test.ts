// Extracting statements as a strategy.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { applyEdit, CannotEdit, type Edit, extract, type Tree } from "../src/model";
import { nodesWithin } from "../src/model/syntax";
import { edited, find, treeOf } from "./support/model";
import { Dice } from "./support/random-edits";
import { ploy, repository, startStudio, type Studio } from "./support/studio";

let studio: Studio;
before(async () => void (studio = await startStudio()));
after(() => studio.stop());

function outputOf(text: string): string {
    const { status, stdout, stderr } = spawnSync(ploy, ["run", "--ticks", "600", "-"], {
        input: text,
        encoding: "utf8",
    });
    assert.equal(status, 0, stderr);
    return stdout;
}

test("free variables become typed parameters, and the comments go along", async () => {
    const tree = await treeOf(
        studio,
        `agent Unit { var hp: int }

strategy Duel(enemy: Unit, friend: Unit?) for Unit {
    var blows = [1.5, 2]
    // Strike.
    let force = blows[0] * self.hp
    with friend { print("{force} {friend.hp} {enemy.hp}") } // Loudly.
    wait 1s
}

setup {}
`,
    );
    const result = await edited(
        studio,
        tree,
        extract(tree, [find(tree, "with"), find(tree, "let")], "Strike"),
    );
    assert.equal(
        result.text,
        `agent Unit { var hp: int }

strategy Duel(enemy: Unit, friend: Unit?) for Unit {
    var blows = [1.5, 2]
    Strike(blows, friend, enemy)
    wait 1s
}

strategy Strike(blows: float[2], friend: Unit?, enemy: Unit) for Unit {
    // Strike.
    let force = blows[0] * self.hp
    with friend { print("{force} {friend.hp} {enemy.hp}") } // Loudly.
}

setup {}
`,
    );
});

test("what a call could not do is refused, with the reason", async () => {
    const cases: [code: string, label: string, reason: RegExp][] = [
        ["loop { if true { break } }", "if", /`break` leads out/],
        ["if true { return }", "if", /`return` leads out/],
        ["states { state a { if true { goto a } } }", "if", /`goto` leads out/],
        ["var a = vec2(0, 0); if true { a.x = 1 }", "if", /assigns `a`/],
        ["var a: int[2]; if true { a.add(1) }", "if", /assigns `a`/],
        ["var a = false; on E { a = true }; wait until a", "wait", /`a` can change/],
        ["var a = false; all { wait until a; a = true }", "wait", /`a` can change/],
        ["let a = 1; wait a ticks", "let", /`a` is used after/],
        ['defer { print("a") }; wait 1s', "defer", /lasts until the end/],
        ["states { state a { on E {} } }", "on", /lasts until the end/],
        ["listen E; wait 1s; await E", "await", /`listen` outside/],
        ["release other", "release", /own strategy/],
        ['on E { print("a") }', "print", /in an instant/],
        ["wait unknown", "wait", /has errors/],
    ];
    for (const [code, label, reason] of cases) {
        const tree = await treeOf(studio, `event E()\nstrategy S(other: Agent) { ${code} }`);
        assert.throws(() => extract(tree, [find(tree, label)]), reason, code);
    }
    const tree = await treeOf(studio, "strategy S() -> int { if true { return 1 }; fail }");
    assert.throws(() => extract(tree, [find(tree, "fail")]), /without a result/);
    assert.throws(() => extract(tree, [find(tree, "fail")], "S"), /already a `S`/);
});

function someExtraction(tree: Tree, dice: Dice): Edit {
    const statements = nodesWithin(tree.root).filter(({ family }) => family === "statement");
    for (;;) {
        const first = dice.pick(statements);
        const siblings = first.parent?.children ?? [];
        try {
            return extract(tree, siblings.slice(siblings.indexOf(first)).slice(0, 1 + dice.below(4)));
        } catch (error) {
            if (!(error instanceof CannotEdit)) throw error;
        }
    }
}

test("the examples print the same after any number of extractions", async () => {
    const dice = new Dice(Number(process.env.PLOY_SEED ?? 1));
    for (const name of ["boss", "duel", "guard", "squad", "tree", "villager", "worker"]) {
        const original = readFileSync(join(repository, `examples/scripts/${name}.ploy`), "utf8");
        let text = original;
        for (let count = Number(process.env.PLOY_EDITS ?? 10); count > 0; count--)
            text = applyEdit(text, someExtraction(await treeOf(studio, text), dice));
        assert.ok(outputOf(original), name);
        assert.equal(outputOf(text), outputOf(original), text);
    }
});
